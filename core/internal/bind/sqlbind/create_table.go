package sqlbind

import (
	"cmp"
	"maps"
	"slices"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

const validateException = "org.apache.flink.sql.parser.error.SqlValidateException"

// tableBinder turns CREATE TABLE into a definition.
type tableBinder struct {
	*binder
	written    *sql.CreateTable
	definition *catalog.Definition
	// modern says that the release checks definitions as it has since 1.13.
	modern bool
}

func (b *binder) createTable(written *sql.CreateTable, temporary bool) error {
	path := written.Object.Path
	d := &catalog.Definition{ID: b.identify(path), Options: connector.Options{}, Comment: written.Comment.String(), Range: b.locate(path.Range())}
	s := &tableBinder{b, written, d, b.Has(release.ResolvedCatalogTables)}
	var query *table
	if written.Query != nil {
		var err error
		if query, err = b.orderedQuery(written.Query, nil, anyTies, true); err != nil {
			return err
		}
		if len(written.Elements) > 0 {
			return b.unsupported(written.Elements[0].Range(), "CREATE TABLE AS with columns of its own")
		}
		for _, field := range uniquified(query.fields) {
			d.Columns = append(d.Columns, catalog.Column{Name: field.Name, Type: catalog.DeclaredType(field.Type).WithAttribute(types.Regular)})
		}
	}
	b.wrapping = inDefinition
	for _, step := range []func() error{s.inherit, s.addColumns, s.addWatermark, s.addKey, s.addPartitions} {
		if err := step(); err != nil {
			return err
		}
	}
	maps.Copy(d.Options, b.options(written.Options))
	view, err := Declare(b.Call, d, temporary, written.Object.IfNotExists)
	if err != nil || query == nil {
		return err
	}
	node, err := b.finish(query, written.Query.Range())
	if err != nil {
		return err
	}
	return Insert(b.Context, cmp.Or(b.Method, "CREATE TABLE AS"), b.Method == "", node, view, b.At)
}

// inherit takes over what LIKE includes.
func (s *tableBinder) inherit() error {
	like := s.written.Like
	if like == nil {
		return nil
	}
	id := s.identify(*like)
	view := s.LookUp(id)
	if view == nil {
		f := diag.Validation("Source table '%s' of the LIKE clause not found in the catalog, at %s", id.Quoted(), s.start(like.Range()))
		return s.explainUnknownTable(f.At(s.locate(like.Range())), *like)
	}
	original := view.Definition
	if original == nil {
		return diag.Validation("Source table '%s' of the LIKE clause can not be a VIEW, at %s", id.Quoted(), s.start(like.Range())).
			At(s.locate(like.Range())).Explain("sql-table-definition.like-view", "name", id[2])
	}
	includes := func(feature sql.Words) bool {
		included := true
		for _, target := range []sql.Words{"ALL", feature} {
			for _, option := range s.written.LikeOptions {
				if option.Feature == target {
					included = option.Mode != "EXCLUDING"
				}
			}
		}
		return included
	}
	d := s.definition
	d.Columns = slices.DeleteFunc(slices.Clone(original.Columns), func(c catalog.Column) bool {
		return c.Expr != nil && !includes("GENERATED") || c.Metadata && !includes("METADATA")
	})
	if includes("CONSTRAINTS") {
		d.PrimaryKey = original.PrimaryKey
	}
	if includes("WATERMARKS") && len(original.Watermarks) > 0 {
		d.Watermarks = []catalog.Watermark{{Column: original.Watermarks[0].Column, Expr: original.Watermarks[0].Expr}}
	}
	if includes("PARTITIONS") && len(s.written.PartitionBy) == 0 {
		d.PartitionKeys = original.PartitionKeys
	}
	if includes("OPTIONS") {
		maps.Copy(d.Options, original.Options)
	}
	return nil
}

func (s *tableBinder) expression(e *sql.Expr) *catalog.Expression {
	node := &expr.Node{Kind: expr.SQL, Text: s.text.Slice(e.Range.Start, e.Range.End), Range: s.locate(e.Range)}
	return &catalog.Expression{Node: node, Bind: func(columns []types.Field) (*typed.Expr, error) { return s.scalar(e, columns) }}
}

func (s *tableBinder) indexOf(name string) int {
	return slices.IndexFunc(s.definition.Columns, func(c catalog.Column) bool { return c.Name == name })
}

func (s *tableBinder) names() []string {
	return mapEach(s.definition.Columns, func(c catalog.Column) string { return c.Name })
}

func (s *tableBinder) addColumns() (err error) {
	d := s.definition
	for _, element := range s.written.Elements {
		written := element.Column
		if written == nil {
			continue
		}
		column := catalog.Column{Name: written.Name.Text, Comment: written.Comment.String(), Range: s.locate(written.Name.Range)}
		if written.Computed != nil {
			column.Expr = s.expression(written.Computed)
		} else if column.Type, err = s.dataType(written.Type); err != nil {
			return err
		}
		if written.Type != nil {
			column.TypeRange = s.locate(written.Type.Range())
		}
		if m := written.Metadata; m != nil {
			column.Metadata, column.MetadataKey, column.Virtual = true, m.Key.String(), m.Virtual
		}
		switch earlier := s.indexOf(column.Name); {
		case earlier < 0:
			d.Columns = append(d.Columns, column)
		case !s.modern || s.written.Like != nil && (column.Expr != nil || column.Metadata):
			d.Columns[earlier] = column
		default:
			return diag.Validation("A regular Column named '%s' already exists in the table.", column.Name).
				At(column.Range).Explain("sql-query-shape.repeated", "name", column.Name)
		}
	}
	return nil
}

func (s *tableBinder) addWatermark() error {
	seen := false
	for _, element := range s.written.Elements {
		if element.Watermark == nil {
			continue
		}
		path := *element.Watermark
		switch {
		case seen:
			return diag.Reject(parserException, "SQL parse failed. Multiple WATERMARK statements is not supported yet.").
				At(s.locate(element.Range())).Explain("sql-table-definition.twice", "what", "WATERMARK")
		case len(path.Names) > 1:
			return s.unsupported(path.Range(), "a watermark for a nested field")
		case s.indexOf(path.String()) < 0:
			f := diag.Validation("The rowtime attribute field '%s' is not defined in the table schema, at %s\nAvailable fields: [%s]",
				path, s.start(path.Range()), quotedList(s.names()))
			return s.unknownColumn(f, path.Last())
		}
		seen = true
		s.definition.Watermarks = []catalog.Watermark{{Column: path.String(), Expr: s.expression(element.Strategy), Range: s.locate(element.Range())}}
	}
	return nil
}

func (s *tableBinder) unknownColumn(f *diag.Failure, name sql.Name) error {
	f.At(s.locate(name.Range)).Explain("sql-unknown-column", "column", name.Text, "columns", s.names())
	return s.suggest(f, name.Range, diag.Nearest(name.Text, s.names()))
}

func (s *tableBinder) addKey() error {
	seen := false
	for _, element := range s.written.Elements {
		key, columns := element.Constraint, []sql.Name(nil)
		if element.Column != nil {
			key, columns = element.Column.Constraint, []sql.Name{element.Column.Name}
		}
		if key == nil {
			continue
		}
		if err := s.checkConstraint(key, seen); err != nil {
			return err
		}
		columns = append(columns, key.Columns...)
		for _, name := range columns {
			if err := s.checkKeyColumn(name); err != nil {
				return err
			}
		}
		seen, s.definition.PrimaryKey = true, &catalog.PrimaryKey{Columns: sql.Path{Names: columns}.Texts(), Range: s.locate(key.Range())}
	}
	return nil
}

func (s *tableBinder) checkConstraint(key *sql.Constraint, second bool) error {
	at := s.locate(key.Range())
	switch {
	case second && key.Kind != "UNIQUE":
		return diag.Reject(validateException, "Duplicate primary key definition").At(at).Explain("sql-table-definition.twice", "what", "PRIMARY KEY")
	case key.Kind == "UNIQUE":
		class := validateException
		if !s.modern {
			class = "java.lang.UnsupportedOperationException"
		}
		return diag.Reject(class, "UNIQUE constraint is not supported yet").At(at).Explain("sql-table-definition.unique")
	case key.Enforcement != "NOT ENFORCED" && (s.modern || len(key.Columns) > 0):
		f := diag.Reject(validateException, "Flink doesn't support ENFORCED mode for PRIMARY KEY constraint. ENFORCED/NOT ENFORCED "+
			"controls if the constraint checks are performed on the incoming/outgoing data. Flink does not own the data therefore "+
			"the only supported mode is the NOT ENFORCED mode")
		if !s.modern {
			f = diag.Validation("Flink doesn't support ENFORCED mode for PRIMARY KEY constaint. ENFORCED/NOT ENFORCED  controls if " +
				"the constraint checks are performed on the incoming/outgoing data. Flink does not own the data therefore the only " +
				"supported mode is the NOT ENFORCED mode")
		}
		return s.surround(f.At(at).Explain("sql-table-definition.enforced"), key.Range(), "", " NOT ENFORCED")
	}
	return nil
}

func (s *tableBinder) checkKeyColumn(name sql.Name) error {
	i, place := s.indexOf(name.Text), s.start(name.Range)
	switch {
	case i < 0 && s.modern:
		return s.unknownColumn(diag.Validation("Primary key column '%s' is not defined in the schema at %s", name.Text, place), name)
	case i < 0:
		return s.unknownColumn(diag.Validation("Primary key column '%s' is not defined in the schema, at %s", name.Text, place), name)
	case s.definition.Columns[i].IsPhysical():
		return nil
	}
	message := "Could not create a PRIMARY KEY with column '%s' at %s.\nA PRIMARY KEY constraint must be declared on physical columns."
	if !s.modern {
		message = "Could not create a PRIMARY KEY with a generated column '%s', at %s.\n" +
			"PRIMARY KEY constraint is not allowed on computed columns."
	}
	return diag.Validation(message, name.Text, place).At(s.locate(name.Range)).Explain("sql-table-definition.key", "column", name.Text)
}

func (s *tableBinder) addPartitions() error {
	for _, name := range s.written.PartitionBy {
		if s.indexOf(name.Text) < 0 {
			return s.unknownColumn(diag.Validation("Partition column '%s' not defined in the table schema. Available columns: [%s]",
				name.Text, quotedList(s.names())), name)
		}
		s.definition.PartitionKeys = append(s.definition.PartitionKeys, name.Text)
	}
	return nil
}
