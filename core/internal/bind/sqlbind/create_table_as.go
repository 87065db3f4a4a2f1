package sqlbind

import (
	"cmp"
	"slices"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

// createAs carries out CREATE TABLE AS and REPLACE TABLE AS: it declares the table, and inserts the query's rows.
func (s *tableCreator) createAs(c *sql.Create) error {
	if err := s.checkClauses(c); err != nil {
		return err
	}
	query, err := s.orderedQuery(s.written.Query, nil, true)
	if err != nil {
		return err
	}
	node, err := s.finish(query, s.written.Query.Range())
	if err != nil {
		return err
	}
	if err := s.define(func() error { return s.mergeColumns(columnsOf(node)) }); err != nil {
		return err
	}
	d := s.definition
	if c.Replace || c.MustExist {
		if err := s.dropReplaced(c.MustExist); err != nil {
			return err
		}
	}
	if _, err := Declare(s.Call, d, false, s.written.Object.IfNotExists); err != nil {
		return err
	}
	if columns := d.Written(); !slices.Equal(types.Names(columns), types.Names(columnsOf(node))) {
		given := references(columnsOf(node))
		node = s.project(node, "SELECT", s.written.Query.Range(), types.Names(columns), mapEach(columns, func(column types.Field) *typed.Expr {
			if i := types.IndexOf(columnsOf(node), column.Name); i >= 0 {
				return given[i]
			}
			return nullOf(column.Type)
		}))
	}
	return Insert(s.Context, cmp.Or(s.Method, "CREATE TABLE AS"), s.Method == "", node, s.LookUp(d.ID), logical.OnConflict{}, s.At)
}

// checkClauses refuses the clauses that cannot stand with AS.
func (s *tableCreator) checkClauses(c *sql.Create) error {
	w, verb, old := s.written, "CREATE", !s.Has(release.TableAsWithSchema)
	temporary, partitioned := "to create temporary table", "to create partitioned table"
	if c.Replace || c.MustExist {
		verb, temporary = map[bool]string{true: "CREATE OR REPLACE", false: "REPLACE"}[c.Replace], "temporary table"
	}
	var clause, problem string
	switch {
	case verb != "CREATE" && w.Object.IfNotExists:
		clause, problem = "IF NOT EXISTS", "IF NOT EXISTS statements"
	case c.Temporary:
		clause, problem = "TEMPORARY", temporary
	case !old:
		return nil
	case slices.ContainsFunc(w.Elements, func(e *sql.TableElement) bool { return e.Column != nil }):
		clause, problem = "(..)", "to specify explicit columns"
	case s.rowtime != nil:
		clause, problem = "WATERMARK", "to specify explicit watermark"
	case w.Distribution != nil:
		clause, problem = "DISTRIBUTED", "creating distributed tables"
	case w.PartitionBy != nil:
		clause, problem = "PARTITIONED BY", partitioned
	case s.key != nil:
		clause, problem = "PRIMARY KEY", "primary key constraints"
	default:
		return nil
	}
	f := diag.Reject(validateException, "%s TABLE AS SELECT syntax does not support %s yet.", verb, problem).
		At(s.definition.Range).Explain("sql-table-definition.with-query", "clause", clause)
	if !c.Temporary && !w.Object.IfNotExists {
		f.Fixes = append(f.Fixes, switchTo(release.TableAsWithSchema.Releases()[0]))
	}
	return f
}

func (s *tableCreator) dropReplaced(mustExist bool) error {
	id, path := s.definition.ID, s.written.Object.Path
	switch i := s.Entry(id, false); {
	case i < 0 && mustExist && !s.IsExternal(id):
		f := diag.Table("The table %s to be replaced doesn't exist. You can try to use CREATE TABLE AS statement or "+
			"CREATE OR REPLACE TABLE AS statement.", id.Quoted())
		return s.missing(s.write(f, "CREATE OR REPLACE", fix.Rename(s.words().tokens[0].Range, "CREATE OR REPLACE")),
			path, s.tableNames(), false)
	case i < 0:
	case s.Views[i].Definition == nil && s.Views[i].Blocked == nil:
		return s.otherKind(diag.Validation("Table with identifier '%s' does not exist.", id), path, s.Views[i])
	default:
		s.Remove(s.Views[i])
	}
	return nil
}

// mergeColumns puts the declared columns before the query's. One that both have stays in the query's place.
func (s *tableCreator) mergeColumns(fields []types.Field) error {
	selected := mapEach(fields, func(f types.Field) catalog.Column {
		return catalog.Column{Name: f.Name, Type: f.Type.WithAttribute(types.Regular)}
	})
	if s.written.Order != nil {
		return s.reorder(selected)
	}
	if err := s.addColumns(); err != nil {
		return err
	}
	var added []catalog.Column
	for position, column := range s.definition.Columns {
		i := types.IndexOf(fields, column.Name)
		var f *diag.Failure
		switch stored := column.Expr == nil && !column.Virtual; {
		case i < 0 && stored && (column.Type.NotNull || s.key != nil && slices.Contains(textsOf(s.key.Columns), column.Name)):
			f = diag.Validation("Column '%s' has no default value and does not allow NULLs.", column.Name).
				Explain("sql-sink-mismatch.required", "column", column.Name)
		case i < 0:
			added = append(added, column)
		case !stored:
			f = diag.Validation("A column named '%s' already exists in the source schema. %s columns cannot overwrite columns from source.",
				column.Name, map[bool]string{true: "Virtual metadata", false: "Computed"}[column.Virtual]).Explain("sql-query-shape.repeated", "name", column.Name)
		case !fitsSink(selected[i].Type, column.Type):
			if s.Has(release.RewordedTableErrors) {
				position++
			}
			f = diag.Validation("Incompatible types for sink column '%s' at position %d. The source column has type '%s', while the "+
				"target column has type '%s'.", column.Name, position, selected[i].Type, column.Type).Explain("sql-sink-mismatch",
				"table", s.definition.ID[2], "column", column.Name, "type", selected[i].Type, "target", column.Name, "wanted", column.Type)
		default:
			selected[i] = column
		}
		if f != nil {
			return f.At(column.Range)
		}
	}
	s.definition.Columns = append(added, selected...)
	return nil
}

// reorder gives the table the query's columns in the order of a list of their names.
func (s *tableCreator) reorder(selected []catalog.Column) error {
	d, order := s.definition, s.written.Order
	d.Columns = selected
	if len(order) != len(selected) {
		return diag.Validation("The number of columns in the column list must match the number of columns in the source schema.").
			At(s.locate(namesRange(order))).Explain("sql-query-shape.aliases", "count", len(order), "columns", d.Names())
	}
	ordered := make([]catalog.Column, len(order))
	for position, name := range order {
		i := d.IndexOf(name.Text)
		if i < 0 {
			return s.unknownColumn(diag.Validation("Column '%s' not found in the source schema. ", name.Text), name)
		}
		ordered[position] = selected[i]
	}
	d.Columns = ordered
	return nil
}
