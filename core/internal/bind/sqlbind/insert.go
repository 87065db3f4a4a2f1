package sqlbind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// insertAll binds a statement set. An insert that tableplay lacks something for blocks only its own table.
func (b *binder) insertAll(set *sql.StatementSet) error {
	w, known := b.words(), len(b.Submissions)
	// EXPLAIN, EXECUTE and STATEMENT SET each validate what they hold, and wrap its errors once more.
	wrapping := inInsert
	for i, t := range w.tokens {
		if t.Range.Start < set.Inserts[0].Range().Start && w.is(i, "EXPLAIN", "EXECUTE", "STATEMENT") {
			wrapping++
		}
	}
	var gap error
	for _, written := range set.Inserts {
		failure := b.blockerOf(w.within(written.Range()))
		if failure == nil {
			failure = diag.AsFailure(b.insert(written, wrapping))
		}
		if failure != nil && b.lackedCall && failure.Verdict == diag.NotSupported {
			failure = b.mistakeBehind(written.Query, written, wrapping, failure)
		}
		switch {
		case failure == nil:
		case failure.Verdict == diag.NotSupported:
			b.Fail(failure.At(b.locate(written.Range())))
			b.blockInsert(b.identify(written.Table), failure)
			gap = cmp.Or(gap, error(failure))
		default:
			b.withdraw(known)
			return failure
		}
	}
	return gap
}

// withdraw takes back the inserts of a set that Flink refuses as a whole.
func (b *binder) withdraw(known int) {
	for _, submission := range b.Submissions[known:] {
		b.Tables = slices.DeleteFunc(b.Tables, func(t *catalog.Table) bool { return t == submission.Table })
		b.Prints = slices.DeleteFunc(b.Prints, func(p catalog.Print) bool { return p.Sink != nil && p.Sink == submission.Sink })
	}
	b.Submissions = b.Submissions[:known]
}

func (b *binder) insert(written *sql.Insert, wrapping int) error {
	id := b.identify(written.Table)
	if b.Has(release.InsertColumnLists) {
		// With a list of columns, the query is validated early, before the insert wraps its errors.
		b.wrapping = wrapping - min(len(written.Columns), 1)
	}
	query, err := b.orderedQuery(written.Query, nil, true)
	b.wrapping = inQuery
	if err != nil {
		return err
	}
	view := b.LookUp(id)
	if view == nil && b.IsExternal(id) {
		return b.externalTable(written.Table, id)
	} else if view == nil {
		return b.explainUnknownTable(b.MissingSink(b.Release, id).At(b.locate(written.Table.Range())), written.Table)
	}
	if view.Definition != nil {
		view = b.withOptions(view, id, written.Hints, false)
	}
	if sink := view.Definition; sink != nil {
		b.traceInsert(written, query, sink)
		if query, err = b.arranged(written, query, sink.Written()); err != nil {
			return err
		}
	}
	node, err := b.finish(query, written.Query.Range())
	if err != nil {
		return err
	}
	if view.Definition != nil {
		if err = b.checkClauses(written, view.Definition); err != nil {
			return err
		}
	}
	at := b.At
	if b.Method == "" {
		at = b.locate(written.Range())
	}
	var conflict logical.OnConflict
	if clause := written.OnConflict; clause != nil {
		conflict = logical.OnConflict{Strategy: logical.ConflictStrategy(clause.Action), Range: b.locate(clause.Range())}
	}
	if err = insertWritten(b.Context, "INSERT INTO", true, node, view, conflict, at, b.locate(written.Range())); err != nil {
		addClause := func(word string) diag.Intent {
			return b.inQuery(insertSQL(written.Range().End, " ON CONFLICT DO "+word))
		}
		return b.withSinkFixes(bind.OfferStrategies(diag.AsFailure(err), addClause), query, view)
	}
	if view.Definition != nil {
		b.Submissions[len(b.Submissions)-1].Sink.TargetColumns = mapEach(written.Columns, func(name sql.Name) int {
			return types.IndexOf(view.Definition.Written(), name.Text)
		})
	}
	if written.Mode != "OVERWRITE" || view.Definition == nil {
		return nil
	}
	b.Submissions[len(b.Submissions)-1].Overwrite = true
	if view.Definition.Options.OverwritesInBatchAlone() && !b.InBatch() {
		b.withdraw(len(b.Submissions) - 1)
		word := sql.Span{Tokens: written.Tokens[1:2]}.Range()
		f := diag.Reject("java.lang.IllegalStateException", "Streaming mode not support overwrite.")
		return b.replace(f.At(b.locate(word)).Explain("overwrite-in-streaming"), word, "INTO")
	}
	return nil
}

// checkPartitions refuses a static partition by a column that the table is not partitioned by.
func (b *binder) checkPartitions(written *sql.Insert, sink *catalog.Definition) error {
	for _, partition := range written.Partition {
		name := partition.Column
		if types.IndexOf(sink.Written(), name.Text) < 0 || slices.Contains(sink.PartitionKeys, name.Text) {
			continue
		}
		return diag.Validation("Static partition column '%s' should be in the partition keys list [%s] for table '%s'.",
			name.Text, strings.Join(sink.PartitionKeys, ", "), sink.ID).
			At(b.locate(name.Range)).Explain("sql-sink-mismatch.partition", "column", name.Text, "table", sink.ID[2])
	}
	return nil
}

// arranged puts a query's columns where the insert's column list says, with static partitions and NULLs between them.
func (b *binder) arranged(written *sql.Insert, query *table, sink []types.Field) (*table, error) {
	listed := written.Columns
	if !b.Has(release.InsertColumnLists) {
		listed = nil
	}
	if len(listed) == 0 && len(written.Partition) == 0 {
		return query, nil
	}
	exprs, given := make([]*typed.Expr, len(sink)), references(columnsOf(query.node))
	for _, partition := range written.Partition {
		i, err := b.targetColumn(partition.Column, sink)
		if err != nil {
			return nil, err
		}
		constant, err := b.over(&scope{}).value(partition.Value)
		if err != nil {
			return nil, err
		}
		exprs[i] = converted(constant, sink[i].Type)
	}
	var targets []int
	for _, name := range listed {
		i, err := b.targetColumn(name, sink)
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
		return nil, b.invalid(written.Query.Range(), "Number of columns must match number of query columns").
			Explain("sql-query-shape.aliases", "count", len(targets), "columns", types.Names(query.fields))
	}
	for i, target := range targets {
		exprs[target] = given[i]
	}
	for i, field := range sink {
		if exprs[i] == nil && field.Type.NotNull {
			f := b.invalid(source.Range{}, "Column '%s' has no default value and does not allow NULLs", field.Name)
			f.Range = b.locate(namesRange(listed))
			return nil, f.Explain("sql-sink-mismatch.required", "column", field.Name)
		} else if exprs[i] == nil {
			exprs[i] = nullOf(field.Type)
		}
	}
	node := b.project(query.node, "INSERT INTO", written.Table.Range(), types.Names(sink), exprs)
	return &table{node: node, fields: columnsOf(node)}, nil
}

func (b *binder) targetColumn(name sql.Name, sink []types.Field) (int, error) {
	if i := types.IndexOf(sink, name.Text); i >= 0 {
		return i, nil
	}
	f := b.invalid(name.Range, "Unknown target column '%s'", name.Text).
		Explain("sql-unknown-column", "column", name.Text, "columns", types.Names(sink))
	return 0, b.suggest(f, name.Range, diag.Nearest(name.Text, types.Names(sink)))
}

// withSinkFixes offers to cast the columns of a query that do not fit its sink.
func (b *binder) withSinkFixes(f *diag.Failure, query *table, view *catalog.View) error {
	if f.Check != diag.SinkTypes {
		return f
	}
	var intents []diag.Intent
	for i, field := range view.Definition.Written() {
		place := query.place(i, source.Range{})
		if !fitsSink(query.fields[i].Type, field.Type) && !place.IsZero() && !strings.HasSuffix(b.code(place), "*") {
			if len(intents) == 0 {
				f.Range = b.locate(place)
			}
			intents = append(intents, fix.Replace(place, castOf(fix.It, field.Type)))
		}
	}
	return b.propose(f, diag.Say("sql-sink-mismatch.cast"), intents...)
}

// fitsSink ignores NOT NULL, which Flink checks only while the job runs.
func fitsSink(given, wanted *types.Type) bool { return types.CastsImplicitly(given, nullable(wanted)) }

func nullable(t *types.Type) *types.Type {
	return t.WithChildren(mapEach(t.Children(), nullable)).WithNotNull(false)
}

// Insert checks a table against a declared one, and records what the sink would get. Use names the call.
func Insert(ctx *bind.Context, use string, isStatement bool, node logical.Node, target *catalog.View, conflict logical.OnConflict, at source.Range) error {
	return insertWritten(ctx, use, isStatement, node, target, conflict, at, at)
}

// insertWritten is [Insert] for a statement that may be written elsewhere than the call that runs it.
func insertWritten(ctx *bind.Context, use string, isStatement bool, node logical.Node, target *catalog.View, conflict logical.OnConflict, at, written source.Range) error {
	err := submit(ctx, use, isStatement, node, target, conflict, at, written)
	if failure := diag.AsFailure(err); failure != nil && !isStatement {
		ctx.Submissions = append(ctx.Submissions, &catalog.Submission{Target: target.Definition, Finished: true, Failure: failure})
	}
	return err
}

func submit(ctx *bind.Context, use string, isStatement bool, node logical.Node, target *catalog.View, conflict logical.OnConflict, at, written source.Range) error {
	t := target.Definition
	if target.Blocked != nil {
		return target.Blocked
	}
	if t == nil {
		if _, err := target.Read(); err != nil { // we could not read the declaration, so it may be a table
			return insertUnchecked(ctx, use, node, diag.AsFailure(err), at)
		}
		id := ctx.Namespace.Qualify(strings.Split(target.Name, ".")...)
		f := diag.Table("Sink '%s' does not exists", id)
		if !ctx.Has(release.InsertErrorsNameTheTable) {
			f = diag.Table("Sink %s does not exists", id.Quoted())
		}
		return f.At(at).Explain("sql-connector.view", "table", target.Name)
	}
	verdict := checkConnector(ctx, t, true)
	if verdict.Refusal != nil {
		return verdict.Refusal.See(at, diag.Say("sql-connector.used"))
	}
	if !isStatement {
		newSinkTrace(ctx, t, &table{node: node, fields: columnsOf(node)}, at).pairInOrder()
	}
	columns, exprs := t.Written(), references(columnsOf(node))
	if err := checkSinkColumns(ctx, t, columnsOf(node), columns); err != nil {
		return err.At(at).See(t.Range, diag.Say("sql-connector.declared"))
	}
	for i, e := range exprs {
		exprs[i] = converted(e, columns[i].Type)
	}
	conformed := &logical.Project{Base: logical.Base{Columns: columns, Inputs: []logical.Node{node}, Label: use, Range: at, Clause: isStatement}, Exprs: exprs}
	sink := &logical.Sink{
		Kind: logical.Insert, Input: conformed, Identifier: t.FlinkName(), Range: at, Moment: ctx.Now(),
		Accepts: t.Options.SinkMode(len(t.KeyColumns()) > 0), PrimaryKey: keyPositions(t, columns), Check: t.RowCheck(ctx.Release),
	}
	sink.Stated, sink.OnConflict = t.Options.StatedSinkMode(), conflict
	if t.PrimaryKey != nil {
		sink.KeyRange = t.PrimaryKey.Range
	}
	sink.Statement, sink.Stores, sink.AppendsUpdates = cmp.Or(written, at), t.Options.Stores(), t.Options.AppendsUpdates()
	planned, err := rules.Plan(ctx.Session, ctx.Log, sink) // an insert is planned by the call itself
	if err != nil {
		return offerChanges(ctx, diag.AsFailure(err), t, *sink).During(diag.Build).At(at)
	}
	if failure := verdict.Build(sinkUse(planned.Root, columns)); failure != nil {
		return failure.At(at)
	}
	if t.Options.Connector().Prints {
		ctx.Prints = append(ctx.Prints, catalog.Print{Sink: sink, Label: t.Options["print-identifier"].Value})
	}
	if isStatement {
		node = conformed // The query may be a view that is listed already.
	}
	ctx.Submissions = append(ctx.Submissions, &catalog.Submission{Sink: sink, Table: ctx.AddSink(use, node, sink), Into: t.ID, Target: t})
	return nil
}

// insertUnchecked records what a sink would get whose columns are not known, for the reason given.
func insertUnchecked(ctx *bind.Context, use string, node logical.Node, unknown *diag.Failure, at source.Range) error {
	if unknown.Verdict != diag.NotSupported {
		return unknown
	}
	sink := &logical.Sink{Kind: logical.Insert, Input: node, Range: at}
	ctx.Note(diag.Warn(at, "unknown-class.sink", "what", unknown.Message))
	ctx.AddSink(use, node, sink)
	return nil
}

func checkSinkColumns(ctx *bind.Context, t *catalog.Definition, given, wanted []types.Field) *diag.Failure {
	cause, check := "Different number of columns.", diag.Check(0)
	text := diag.Say("sql-sink-mismatch.count", "table", t.ID[2], "given", types.Names(given), "wanted", types.Names(wanted))
	if len(given) == len(wanted) {
		i := 0
		for i < len(given) && fitsSink(given[i].Type, wanted[i].Type) {
			i++
		}
		if i == len(given) {
			return nil
		}
		cause, check = fmt.Sprintf("Incompatible types for sink column '%s' at position %d.", wanted[i].Name, i), diag.SinkTypes
		text = diag.Say("sql-sink-mismatch", "table", t.ID[2], "column", given[i].Name, "type", given[i].Type,
			"target", wanted[i].Name, "wanted", wanted[i].Type)
	}
	f := diag.Validation("Column types of query result and sink for '%s' do not match.\nCause: %s\n\nQuery schema: [%s]\nSink schema:  [%s]",
		t.ID, cause, schemaText(given), schemaText(wanted))
	if !ctx.Has(release.InsertErrorsNameTheTable) {
		spelt := strings.NewReplacer(": STRING", ": VARCHAR(2147483647)")
		f = diag.Validation("Field types of query result and registered TableSink %s do not match.\nQuery schema: [%s]\nSink schema: [%s]",
			t.ID, spelt.Replace(schemaText(given)), spelt.Replace(schemaText(wanted)))
	}
	f.Text, f.Check = text, check
	return f
}

func schemaText(fields []types.Field) string {
	return strings.Join(mapEach(fields, func(f types.Field) string { return f.Name + ": " + f.Type.String() }), ", ")
}
