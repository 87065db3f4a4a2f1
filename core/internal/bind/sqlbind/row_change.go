package sqlbind

import (
	"cmp"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// batchOnly refuses a statement that only batch mode has.
func (b *binder) batchOnly(at source.Range, kind, message string) error {
	if b.InBatch() {
		return b.unsupported(at, "%s in batch mode", kind)
	}
	return diag.Table("%s", message).At(b.locate(at)).Explain("sql-statement.batch-only", "kind", kind)
}

// cannotChange returns the refusal of a change in batch mode, if the table's connector is a declared one. None of those can make it.
func (b *binder) cannotChange(path sql.Path, kind string) *diag.Failure {
	view := b.LookUp(b.identify(path))
	if !b.InBatch() || view == nil || view.Definition == nil {
		return nil
	}
	d := view.Definition
	if _, declared := d.Options.Bounded(); !declared || d.Options.Connector().SourceOnly {
		return nil
	}
	const abilities = "org.apache.flink.table.connector.sink.abilities."
	f := diag.Reject("java.lang.UnsupportedOperationException", "Can't perform %s operation of the table %s because the corresponding "+
		"dynamic table sink has not yet implemented %sSupportsRowLevel%s.", strings.ToLower(kind), d.ID, abilities, kind[:1]+strings.ToLower(kind[1:]))
	if kind == "TRUNCATE TABLE" {
		f = diag.Table("TRUNCATE TABLE statement is not supported for the table %s since the table hasn't implemented the interface "+
			"%sSupportsTruncate.", d.ID, abilities)
	}
	return f.At(b.locate(path.Range())).Explain("sql-statement.cannot-change", "kind", kind, "connector", d.Options.ConnectorName())
}

// changeRows validates UPDATE, DELETE or TRUNCATE, and then refuses it as Flink does.
func (b *binder) changeRows(c *sql.RowChange) error {
	if c.Truncated != nil {
		return b.truncate(c)
	}
	kind, target := "UPDATE", cmp.Or(c.Updated, c.Deleted)
	s := &scope{}
	ref := &sql.TableRef{Span: target.Span, Source: &sql.TableSource{Span: target.Span, Named: &sql.NamedTable{Path: target.Path}}, Alias: target.Alias}
	if err := b.from(s, &sql.From{Span: target.Span, First: ref}); err != nil {
		return err
	}
	if _, err := b.over(s).condition("WHERE", c.Where); err != nil {
		return err
	}
	for i, assignment := range c.Assignments {
		if err := b.checkAssignment(s, assignment, i); err != nil {
			return err
		}
	}
	if c.Deleted != nil {
		kind = "DELETE"
	}
	if view := b.LookUp(b.identify(target.Path)); view != nil && view.Definition != nil {
		table := view.Definition.ForConnector()
		refusal := table.Check(b.Release, false).Refusal
		if c.Deleted != nil { // Flink first asks the sink whether it can delete by itself
			refusal = cmp.Or(table.Check(b.Release, true).Refusal, refusal)
		}
		if refusal != nil {
			return refusal.See(b.locate(target.Range()), diag.Say("sql-connector.used"))
		}
	}
	if f := b.cannotChange(target.Path, kind); f != nil {
		return f
	}
	return b.batchOnly(c.Range(), kind, kind+" statement is not supported for streaming mode now.")
}

func (b *binder) checkAssignment(s *scope, assignment *sql.Partition, position int) error {
	i, err := b.targetColumn(assignment.Column, s.columns)
	if err != nil {
		return err
	}
	given, err := b.over(s).bind(assignment.Value)
	if err != nil {
		return err
	}
	wanted := s.columns[i]
	if given.Type.Is(types.CharacterStrings) && wanted.Type.Is(types.Numbers) {
		return b.invalid(assignment.Value.Range, "Cannot assign to target field '%s' of type %s from source field 'EXPR$%d' of type %s",
			wanted.Name, b.typeName(wanted.Type), position, b.typeName(given.Type)).Explain("sql-statement.batch-only", "kind", "UPDATE")
	}
	return nil
}

func (b *binder) truncate(c *sql.RowChange) error {
	path := *c.Truncated
	id := b.identify(path)
	switch view := b.LookUp(id); {
	case !b.Has(release.TruncateLooksUpFirst), view == nil && b.IsExternal(id):
	case view == nil:
		return b.explainUnknownTable(b.MissingSink(b.Release, id).At(b.locate(path.Range())), path)
	case view.Blocked != nil:
		return view.Blocked
	case view.Definition == nil:
		return b.otherKind(diag.Validation("TRUNCATE TABLE for a view is not allowed"), path, view)
	}
	if f := b.cannotChange(path, "TRUNCATE TABLE"); f != nil {
		return f
	}
	return b.batchOnly(c.Range(), "TRUNCATE TABLE", "TRUNCATE TABLE statement is not supported in streaming mode.")
}
