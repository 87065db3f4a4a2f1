package export

import (
	"cmp"
	"encoding/json"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/stored"
	"tableplay/grammar/source"
)

// standIn is what StandIn.java needs to know of a table's own connector.
type standIn struct {
	Place    string `json:"place"`
	Database bool   `json:"database,omitempty"`
	Lookup   bool   `json:"lookup,omitempty"`
	// Reads and Writes are "inserts" or "upserts", or else empty for all changes.
	Reads  string `json:"reads,omitempty"`
	Writes string `json:"writes,omitempty"`
	Data   string `json:"data,omitempty"`
}

var modeNames = map[logical.ChangelogMode]string{logical.InsertOnly: "inserts", logical.Upsert: "upserts"}

// replaceWithStandIns gives the tables that wanted accepts the connector 'stand-in'. It returns the edits that name it.
func (p *project) replaceWithStandIns(wanted func(*catalog.Definition) bool) (edits []source.Edit, err error) {
	tables := map[string]*standIn{}
	declare := func(d *catalog.Definition) *standIn {
		if d == nil || !p.isObserved(d) && (d.Options.Connector().SinkOnly || !wanted(d)) {
			return nil
		}
		at := d.Options["connector"].Range
		switch edit := source.Replace(source.Range{Start: at.Start + 1, End: at.End - 1}, "stand-in"); {
		case !wanted(d): // replaceConnectors gives it the connector, wherever its options are written
		case edit.Range.Start >= edit.Range.End || edit.Range.End > len(p.Request.Program) || p.Code(edit.Range) != d.Options.ConnectorName():
			err = cannot(diag.Say("export.connector", "table", d.ID[2])).At(d.Range)
		case !slices.Contains(edits, edit):
			edits = append(edits, edit)
		}
		if tables[d.ID.String()] == nil {
			hasKey := len(d.KeyColumns()) > 0
			table := &standIn{Lookup: d.Options.Connector().Lookup, Reads: modeNames[d.Options.SourceMode(hasKey)], Writes: modeNames[d.Options.SinkMode(hasKey)]}
			table.Place, table.Database = stored.Address(d)
			table.Place = cmp.Or(table.Place, d.ID.String())
			tables[d.ID.String()] = table
		}
		return tables[d.ID.String()]
	}
	for _, submission := range p.Submissions {
		declare(submission.Target)
	}
	for _, read := range p.Reads {
		if table := declare(read.Table); table != nil && err == nil {
			err = p.addSample(read, table)
		}
	}
	if len(tables)+len(p.Observed) == 0 || err != nil {
		return nil, err
	}
	facts, _ := json.MarshalIndent(tables, "", "  ")
	p.add("src/main/resources/data/tables.json", string(facts)+"\n")
	p.usesTables, p.usesStandIns = true, true
	return edits, nil
}

// addSample writes the data that a table is given, or that was made up for it.
func (p *project) addSample(read *catalog.TableRead, table *standIn) error {
	origin, isSource := read.Stream.Op.(*logical.Source)
	if !isSource {
		return cannot(diag.Say("export.connector", "table", read.Table.ID[2])).At(read.Table.Range)
	}
	if slices.ContainsFunc(p.Streams, func(box *api.StreamInfo) bool { return box.Name == origin.Name && box.Origin == api.DerivedData }) {
		return nil
	}
	if read.Sample != nil {
		origin = read.Sample
	}
	lines, _, err := jsonLines(origin, read.Stream.Type)
	if err != nil {
		return diag.AsFailure(err).At(read.Table.Range)
	}
	table.Data = safeName(read.Table.ID.Key(), "-.") + ".jsonl"
	name := "src/main/resources/data/" + table.Data
	switch known := slices.IndexFunc(p.files, func(file api.File) bool { return file.Name == name }); {
	case known < 0:
		p.add(name, lines)
	case p.files[known].Text != lines:
		return cannot(diag.Say("export.two-samples", "table", read.Table.ID[2])).At(read.Table.Range)
	}
	if read.Sample == nil {
		// Nothing is inserted there, and another table of the place may have other columns and other data.
		table.Place = read.Table.ID.String()
	}
	return nil
}

// isReadBack reports whether a table shares its place with one that is written and one that is read.
func (p *project) isReadBack(d *catalog.Definition) bool {
	address, _ := stored.Address(d)
	return slices.ContainsFunc(p.Reads, func(read *catalog.TableRead) bool {
		other, _ := stored.Address(read.Table)
		return read.Sample != nil && other == address
	})
}
