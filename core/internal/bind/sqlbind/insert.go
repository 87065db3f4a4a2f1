package sqlbind

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

func (p *planner) insert(written *sql.Insert) error {
	id := p.identify(written.Table)
	if p.job.Has(release.InsertColumnLists) {
		p.wording = inInsert
	}
	query, err := p.orderedQuery(written.Query, nil, anyTies, true)
	if p.wording = inQuery; err != nil {
		return err
	}
	view := p.job.LookUp(id)
	if view == nil {
		return p.unknownSink(written.Table, id)
	}
	if sink := view.Definition; sink != nil {
		if written.Mode == "OVERWRITE" && sink.Options.Connector().NoOverwrite {
			return p.cannotOverwrite(written, sink)
		}
		if query, err = p.arranged(written, query, writtenColumns(sink)); err != nil {
			return err
		}
	}
	node, err := p.finish(query, written.Query.Range())
	if err != nil {
		return err
	}
	if _, err = Insert(p.job, "INSERT INTO", true, node, view, p.at); err != nil {
		return p.withSinkFixes(diag.AsFailure(err), query, view)
	}
	return nil
}

func (p *planner) unknownSink(path sql.Path, id catalog.Identifier) error {
	if p.job.IsExternal(id) {
		return p.unsupported(path.Range(), "the table %s, which is kept in the catalog %s", path, id[0])
	}
	return p.explainUnknownTable(p.job.MissingSink(p.job.Release, id).At(p.locate(path.Range())), path)
}

func (p *planner) cannotOverwrite(written *sql.Insert, sink *catalog.Definition) error {
	f := diag.Validation("INSERT OVERWRITE requires that the underlying DynamicTableSink of table '%s' implements the "+
		"SupportsOverwrite interface.", sink.ID)
	if !p.job.Has(release.ResolvedCatalogTables) {
		f = diag.Validation("INSERT OVERWRITE requires %s DynamicTableSink to implement SupportsOverwrite interface.", sink.Options.Connector().Summary)
	}
	word := sql.Span{Tokens: written.Tokens[1:2]}.Range()
	return p.replace(f.At(p.locate(word)).Explain("sql-connector.overwrite", "connector", sink.Options.ConnectorName()), word, "INTO")
}

// writtenColumns returns the columns that an insert fills.
func writtenColumns(d *catalog.Definition) []types.Field {
	return slices.DeleteFunc(slices.Clone(d.Stored), func(field types.Field) bool {
		return slices.ContainsFunc(d.Columns, func(c catalog.Column) bool { return c.Name == field.Name && c.Virtual })
	})
}

// arranged puts a query's columns where the insert's column list says, with static partitions and NULLs between them.
func (p *planner) arranged(written *sql.Insert, query *table, sink []types.Field) (*table, error) {
	listed := written.Columns
	if !p.job.Has(release.InsertColumnLists) {
		listed = nil
	}
	if len(listed) == 0 && len(written.Partition) == 0 {
		return query, nil
	}
	exprs, given := make([]*typed.Expr, len(sink)), references(columnsOf(query.node))
	for _, partition := range written.Partition {
		i, err := p.targetColumn(partition.Column, sink)
		if err != nil {
			return nil, err
		}
		constant, err := (&binder{planner: p, scope: &scope{}}).value(partition.Value)
		if err != nil {
			return nil, err
		}
		exprs[i] = converted(constant, sink[i].Type)
	}
	var targets []int
	for _, name := range listed {
		i, err := p.targetColumn(name, sink)
		if err != nil {
			return nil, err
		}
		targets = append(targets, i)
	}
	for i := range sink {
		if len(listed) == 0 && exprs[i] == nil {
			targets = append(targets, i)
		}
	}
	if len(targets) != len(given) {
		return nil, p.invalid(written.Query.Range(), "Number of columns must match number of query columns").
			Explain("sql-query-shape.aliases", "count", len(targets), "columns", types.Names(query.fields))
	}
	for i, target := range targets {
		exprs[target] = given[i]
	}
	for i, field := range sink {
		if exprs[i] == nil && field.Type.NotNull {
			f := p.invalid(source.Range{}, "Column '%s' has no default value and does not allow NULLs", field.Name)
			f.Range = p.locate(namesRange(listed))
			return nil, f.Explain("sql-sink-mismatch.required", "column", field.Name)
		} else if exprs[i] == nil {
			exprs[i] = nullOf(field.Type)
		}
	}
	node := p.project(query.node, "INSERT INTO", written.Table.Range(), types.Names(sink), exprs)
	return &table{node: node, fields: columnsOf(node)}, nil
}

func (p *planner) targetColumn(name sql.Name, sink []types.Field) (int, error) {
	if i := types.IndexOf(sink, name.Text); i >= 0 {
		return i, nil
	}
	f := p.invalid(name.Range, "Unknown target column '%s'", name.Text).
		Explain("sql-unknown-column", "column", name.Text, "columns", types.Names(sink))
	return 0, p.suggest(f, name.Range, diag.Nearest(name.Text, types.Names(sink)))
}

// withSinkFixes offers to cast the columns of a query that do not fit its sink.
func (p *planner) withSinkFixes(f *diag.Failure, query *table, view *catalog.View) error {
	sink := view.Definition
	if sink == nil || f.Text.Key != "sql-sink-mismatch" {
		return f
	}
	var edits []source.Edit
	for i, field := range writtenColumns(sink) {
		place := query.place(i, source.Range{})
		if !fitsSink(query.fields[i].Type, field.Type) && !place.IsZero() && !strings.HasSuffix(p.code(place), "*") {
			if len(edits) == 0 {
				f.Range = p.locate(place)
			}
			edits = append(edits, source.Insert(place.Start, "CAST("), source.Insert(place.End, " AS "+typeText(field.Type)+")"))
		}
	}
	return p.fix(f, diag.Say("sql-sink-mismatch.cast"), edits...)
}

// fitsSink leaves NULLs to be found while the job runs.
func fitsSink(given, wanted *types.Type) bool { return types.CastsImplicitly(given, nullable(wanted)) }

func nullable(t *types.Type) *types.Type {
	children := t.Children()
	for i, child := range children {
		children[i] = nullable(child)
	}
	return t.WithChildren(children).WithNotNull(false)
}

// Insert checks a table against a declared one, and records in the job what the sink would get. Use names the call.
func Insert(j *job.Job, use string, isStatement bool, node logical.Node, target *catalog.View, at source.Range) (*logical.Sink, error) {
	t := target.Definition
	if t == nil {
		if _, err := target.Read(); err != nil { // the table's own declaration could not be followed
			return insertUnchecked(j, use, node, diag.AsFailure(err), at)
		}
		id := j.Namespace.Qualify(strings.Split(target.Name, ".")...)
		f := diag.Table("Sink '%s' does not exists", id)
		if !j.Has(release.ResolvedCatalogTables) {
			f = diag.Table("Sink %s does not exists", id.Quoted())
		}
		return nil, f.At(at).Explain("sql-connector.view", "table", target.Name)
	}
	if t.Options.Connector().SourceOnly {
		return nil, unusable(t, "sink for writing").At(at).Explain("sql-connector.source-only", "table", t.ID[2], "connector", t.Options.ConnectorName())
	} else if lacksConnector(j, t) {
		return nil, unusable(t, "sink for writing").At(at)
	}
	columns, exprs := writtenColumns(t), references(columnsOf(node))
	if err := checkSinkColumns(j, t, columnsOf(node), columns); err != nil {
		return nil, err.At(at).See(t.Range, diag.Say("sql-connector.declared"))
	}
	for i, e := range exprs {
		exprs[i] = converted(e, columns[i].Type)
	}
	conformed := &logical.Project{Base: logical.Base{Columns: columns, Inputs: []logical.Node{node}, Label: use, Range: at, Clause: isStatement}, Exprs: exprs}
	sink := &logical.Sink{
		Kind: logical.Insert, Input: conformed, Identifier: t.ID.String(), Range: at,
		Accepts: t.Options.SinkMode(len(t.KeyColumns()) > 0), PrimaryKey: keyPositions(t, columns),
	}
	if _, err := rules.Plan(j.Session, j.Log, sink); err != nil { // an insert is planned by the call itself
		return nil, diag.AsFailure(err).During(diag.Build).At(at)
	}
	if t.Options.Connector().Prints {
		j.Prints = append(j.Prints, catalog.Print{Sink: sink, Label: t.Options["print-identifier"].Value})
	}
	j.AddSink(use, node, sink)
	return sink, nil
}

// insertUnchecked records what a sink would get whose columns are not known, for the reason given.
func insertUnchecked(j *job.Job, use string, node logical.Node, unknown *diag.Failure, at source.Range) (*logical.Sink, error) {
	if unknown.Verdict != diag.NotSupported {
		return nil, unknown
	}
	sink := &logical.Sink{Kind: logical.Insert, Input: node, Range: at}
	j.Note(diag.Warn(at, "unknown-class.sink", "what", unknown.Message))
	j.AddSink(use, node, sink)
	return sink, nil
}

func checkSinkColumns(j *job.Job, t *catalog.Definition, given, wanted []types.Field) *diag.Failure {
	cause := "Different number of columns."
	text := diag.Say("sql-sink-mismatch.count", "table", t.ID[2], "given", types.Names(given), "wanted", types.Names(wanted))
	if len(given) == len(wanted) {
		i := 0
		for i < len(given) && fitsSink(given[i].Type, wanted[i].Type) {
			i++
		}
		if i == len(given) {
			return nil
		}
		cause = "Incompatible types for sink column '" + wanted[i].Name + "' at position " + strconv.Itoa(i) + "."
		text = diag.Say("sql-sink-mismatch", "table", t.ID[2], "column", given[i].Name, "type", given[i].Type,
			"target", wanted[i].Name, "wanted", wanted[i].Type)
	}
	f := diag.Validation("Column types of query result and sink for '%s' do not match.\nCause: %s\n\nQuery schema: [%s]\nSink schema:  [%s]",
		t.ID, cause, schemaText(given), schemaText(wanted))
	if !j.Has(release.ResolvedCatalogTables) {
		spelt := strings.NewReplacer(": STRING", ": VARCHAR(2147483647)")
		f = diag.Validation("Field types of query result and registered TableSink %s do not match.\nQuery schema: [%s]\nSink schema: [%s]",
			t.ID, spelt.Replace(schemaText(given)), spelt.Replace(schemaText(wanted)))
	}
	f.Text = text
	return f
}

func schemaText(fields []types.Field) string {
	parts := make([]string, len(fields))
	for i, field := range fields {
		parts[i] = field.Name + ": " + field.Type.String()
	}
	return strings.Join(parts, ", ")
}
