package stored

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
)

// transfer makes the rows that one table is given into those that a table of the same place reads.
type transfer struct {
	job            *job.Job
	writer, reader *catalog.Definition
	kind           placeKind
	read           *catalog.TableRead
	need           logical.Need
}

// carry returns what the reader gets for the changes of an insert, which the place holds from an offset on.
// The columns of a message pass through the two tables' formats. All others are matched by name.
func (t transfer) carry(changes []catalog.Change, offset int) ([]catalog.Change, error) {
	readsChanges := t.reader.Options.SourceMode(len(t.reader.KeyColumns()) > 0) != logical.InsertOnly
	if t.kind != database && readsUpserts(t.writer) && !readsChanges {
		// The message that deletes a key is empty, and is passed over.
		changes = slices.DeleteFunc(slices.Clone(changes), func(c catalog.Change) bool { return !c.Kind.Adds() })
	}
	decoded, inMessage, err := t.throughFormats(changes)
	if err != nil {
		return nil, err
	}
	if len(decoded) != len(changes) && (len(inMessage) < len(t.reader.Stored) || readsUpserts(t.writer)) {
		return nil, diag.Unsupported("reading back the metadata or the keys of messages that do not each give one row")
	}
	carried := make([]catalog.Change, len(decoded))
	for i, change := range decoded {
		carried[i] = catalog.Change{Kind: change.Kind, Row: make(value.Row, len(t.reader.Stored))}
		for k, slot := range inMessage {
			carried[i].Row[slot] = change.Row[k]
		}
		if t.kind != database && readsUpserts(t.writer) {
			carried[i].Kind = kindOfMessage(changes[i].Kind)
		}
		if t.kind != database && readsUpserts(t.reader) && carried[i].Kind.Adds() {
			carried[i].Kind = value.UpdateAfter
		}
	}
	for slot := range t.reader.Stored {
		if slices.Contains(inMessage, slot) || slices.Contains(t.need.Unread, slot) && t.kind == files && len(t.reader.PartitionKeys) == 0 {
			continue
		}
		fill, err := t.filler(slot)
		for i := 0; i < len(carried) && err == nil; i++ {
			carried[i].Row[slot], err = fill(changes[i].Row, offset+i)
		}
		if err != nil {
			return nil, err
		}
	}
	return carried, nil
}

// kindOfMessage returns the kind that is read back from a message, which tells only whether it adds or withdraws a row.
func kindOfMessage(written value.RowKind) value.RowKind {
	if written.Adds() {
		return value.Insert
	}
	return value.Delete
}

// throughFormats encodes the changes and decodes them again. InMessage holds the positions of the decoded columns among
// the reader's. Where the place has no format that we know, it is empty, and the changes have only their kinds.
func (t transfer) throughFormats(changes []catalog.Change) (decoded []format.Change, inMessage []int, err error) {
	j := t.job
	writing, writes := t.writer.Options.ValueFormat(j.Release)
	reading, reads := t.reader.Options.ValueFormat(j.Release)
	if t.kind == database || !writes || !reads {
		formatOf := func(d *catalog.Definition) string { return d.Options["format"].Value + d.Options["value.format"].Value }
		if t.kind != database && formatOf(t.writer) != formatOf(t.reader) {
			return nil, nil, diag.Unsupported("reading back as %s what was written as %s", formatOf(t.reader), formatOf(t.writer))
		}
		for _, change := range changes {
			if t.kind != database {
				change.Kind = kindOfMessage(change.Kind)
			}
			decoded = append(decoded, format.Change{Kind: change.Kind})
		}
		return decoded, nil, nil
	}
	written := t.writer.Written()
	from, inMessage := messageColumns(t.writer, written), messageColumns(t.reader, t.reader.Stored)
	messages, failure := writing.Write(lists.Pick(written, from), lists.Map(changes, func(c catalog.Change) format.Change {
		return format.Change{Kind: c.Kind, Row: lists.Pick(c.Row, from)}
	}))
	if failure != nil {
		return nil, nil, failure
	}
	table := format.Table{Name: t.reader.ID[2], Range: t.reader.Range, Columns: lists.Pick(t.reader.Stored, inMessage)}
	for _, field := range table.Columns {
		column := t.reader.Column(field.Name)
		table.Places, table.Taken = append(table.Places, format.Place{Name: column.Range, Type: column.TypeRange}), append(table.Taken, field.Name)
	}
	how := format.Reading{Budget: j.Budget, Read: reading.ColumnsRead(inMessage, t.need)}
	decoded, notes, failure := reading.ReadBack(table, how, messages)
	for _, note := range notes {
		if note != nil {
			j.Note(note)
		}
	}
	if failure != nil {
		return nil, nil, failure
	}
	return decoded, inMessage, nil
}

// messageColumns returns the positions, among some of a table's columns, of those that its value format holds. A
// partition's columns are in the name of its folder, and a key's may be in the message's key alone.
func messageColumns(d *catalog.Definition, columns []types.Field) []int {
	elsewhere := slices.Clone(d.PartitionKeys)
	if placeOf(d).kind != files {
		elsewhere = nil
	}
	if strings.EqualFold(d.Options["value.fields-include"].Value, "EXCEPT_KEY") {
		elsewhere = append(strings.Split(d.Options["key.fields"].Value, ";"), d.KeyColumns()...)
	}
	return slices.DeleteFunc(lists.Span(0, len(columns)), func(i int) bool {
		return !d.Column(columns[i].Name).IsPhysical() || slices.Contains(elsewhere, columns[i].Name)
	})
}

// filler gives a column's value from the row that was written, and from its offset in the place.
type filler func(written value.Row, offset int) (value.Value, error)

// filler returns that of one of the reader's stored columns.
func (t transfer) filler(slot int) (filler, error) {
	field, written := t.reader.Stored[slot], t.writer.Written()
	wanted := t.reader.Column(field.Name)
	from := slices.IndexFunc(written, func(f types.Field) bool {
		given := t.writer.Column(f.Name)
		return given.Metadata == wanted.Metadata && given.Key() == wanted.Key()
	})
	switch {
	case from < 0 && wanted.Metadata:
		supplied := t.metadata(slot)
		return func(_ value.Row, offset int) (value.Value, error) { return supplied(offset), nil }, nil
	case from < 0:
		return nil, diag.Unsupported("reading back %s, which %s does not write", field.Name, t.writer.ID[2])
	case !holdsSameValues(written[from].Type, field.Type):
		return nil, diag.Unsupported("reading back %s, written as %s, as %s", field.Name, written[from].Type, field.Type)
	}
	namesFolder := t.kind == files && slices.Contains(t.reader.PartitionKeys, field.Name)
	return func(row value.Row, _ int) (value.Value, error) {
		if v := row[from]; namesFolder && (v.IsNull() || v.Kind() == value.StringKind && v.Str() == "") {
			return v, diag.Unsupported("reading back a partition whose %s is NULL or empty", field.Name)
		}
		return row[from], nil
	}, nil
}

// holdsSameValues reports whether each value of a type is one of another as it is.
func holdsSameValues(given, wanted *types.Type) bool {
	whole := []types.Root{types.TinyInt, types.SmallInt, types.Integer, types.BigInt}
	switch from := slices.Index(whole, given.Root); {
	case from >= 0:
		return from <= slices.Index(whole, wanted.Root)
	case given.Root == types.Char || given.Root == types.Varchar:
		return wanted.Root == types.Char || wanted.Root == types.Varchar
	case given.Root == types.Timestamp || given.Root == types.TimestampLTZ:
		return given.Root == wanted.Root && given.Precision <= wanted.Precision
	}
	return types.EqualIfNullable(given.WithAttribute(types.Regular), wanted.WithAttribute(types.Regular))
}

// metadata returns what fills a column that the connector supplies. What only a real server could tell is made up.
func (t transfer) metadata(column int) func(offset int) value.Value {
	j, read, field := t.job, t.read, t.reader.Stored[column]
	key := t.reader.Column(field.Name).Key()
	isWhole, isTime := field.Type.Root == types.BigInt || field.Type.Root == types.Integer, field.Type.Root == types.TimestampLTZ || field.Type.Root == types.Timestamp
	if t.kind == topic && key == "topic" && field.Type.Root == types.Varchar {
		return func(int) value.Value { return value.String(t.writer.Options["topic"].Value) }
	}
	j.Assume(session.Assumption{
		Kind: api.AssumedRows, Text: diag.Say("stored.metadata", "table", t.reader.ID[2], "column", field.Name),
		Range: t.reader.Column(field.Name).Range, Stream: read.Stream.Name,
	})
	switch {
	case t.kind == topic && key == "offset" && isWhole:
		return func(offset int) value.Value { return value.Int(int64(offset)) }
	case t.kind == topic && key == "partition" && isWhole:
		return func(int) value.Value { return value.Int(0) }
	case isTime:
		return func(offset int) value.Value { return value.Timestamp(j.Options.Clock+int64(offset), 0) }
	}
	example := value.Null
	var first logical.Element
	if reader, err := read.Sample.Open(); err == nil {
		if found, _ := reader.Next(&first); found {
			example = value.Keep(first.Value.List())[column]
		}
	}
	return func(int) value.Value { return example }
}
