package sqlbind

import (
	"cmp"
	"slices"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

const validateException = "org.apache.flink.sql.parser.error.SqlValidateException"

// tableBinder turns the elements of CREATE TABLE or ALTER TABLE into parts of a definition.
type tableBinder struct {
	*binder
	elements   []*sql.TableElement
	definition *catalog.Definition
	// modern says that the release checks definitions as it has since 1.13.
	modern bool
	// validates says that Flink stores the text of a computed column after its validation, as CREATE TABLE does.
	validates bool
}

func (s *tableBinder) expression(e *sql.Expr, validated bool) *catalog.Expression {
	node := &expr.Node{Kind: expr.SQL, Text: s.text.Slice(e.Range.Start, e.Range.End), Range: s.locate(e.Range)}
	return &catalog.Expression{
		Node: node, Stored: (&unparser{binder: s.binder, validated: validated}).whole(e),
		Bind: func(columns []types.Field) (*typed.Expr, error) { return s.scalar(e, columns) },
	}
}

func (s *tableBinder) column(written *sql.ColumnDef) (column catalog.Column, err error) {
	column = catalog.Column{Name: written.Name.Text, Comment: written.Comment.String(), Range: s.locate(written.Name.Range)}
	if m := written.Metadata; m != nil {
		column.Metadata, column.MetadataKey, column.Virtual = true, m.Key.String(), m.Virtual
		column.MetadataRange = s.text.Locate(m.Range())
	}
	switch e := written.Computed; {
	case e == nil:
		column.TypeRange = s.locate(written.Type.Range())
		column.Type, err = s.dataType(written.Type)
	case e.Kind == sql.Subquery:
		err = diag.Reject(parserException, "SQL parse failed. Query expression encountered in illegal context").
			At(s.locate(e.Range)).Explain("sql-table-definition.subquery")
	default:
		column.Expr = s.expression(e, s.validates)
	}
	return column, err
}

func (s *tableBinder) writtenWatermark() (found *sql.TableElement, err error) {
	for _, element := range s.elements {
		if element.Watermark != nil && found != nil {
			subject := "statements is"
			if s.Has(release.RewordedTableErrors) {
				subject = "declarations are"
			}
			return nil, diag.Reject(parserException, "SQL parse failed. Multiple WATERMARK %s not supported yet.", subject).
				At(s.locate(element.Range())).Explain("sql-table-definition.twice", "what", "WATERMARK")
		} else if element.Watermark != nil {
			found = element
		}
	}
	return found, nil
}

func (s *tableBinder) watermark(written *sql.TableElement) catalog.Watermark {
	w := catalog.Watermark{Column: written.Watermark.String(), Expr: s.expression(written.Strategy, false), Range: s.locate(written.Range())}
	if isSourceWatermark(written.Strategy) && s.modern {
		w.Expr.Bind = func(columns []types.Field) (*typed.Expr, error) {
			return typed.NewCall(sourceWatermark, columns[types.IndexOf(columns, w.Column)].Type, w.Expr.Range), nil
		}
	}
	return w
}

const sourceWatermark = "SOURCE_WATERMARK"

func isSourceWatermark(e *sql.Expr) bool {
	return e.Kind == sql.Call && e.Op == sourceWatermark && len(e.Args) == 0
}

// FindSourceWatermark reports whether a SQL expression is a call of SOURCE_WATERMARK(), and whether it holds one.
func FindSourceWatermark(in release.Release, text string) (is, holds bool) {
	e, err := sql.ParseExpr(text, sqldialect.Of(in))
	if err != nil {
		return false, false
	}
	e.Walk(func(part *sql.Expr) bool {
		holds = holds || isSourceWatermark(part)
		return !holds
	})
	return isSourceWatermark(e), holds
}

func (s *tableBinder) unknownColumn(f *diag.Failure, name sql.Name) *diag.Failure {
	names := s.definition.Names()
	f.At(s.locate(name.Range)).Explain("sql-unknown-column", "column", name.Text, "columns", names)
	return s.suggest(f, name.Range, diag.Nearest(name.Text, names))
}

// writtenKey returns the one primary key among the elements, with its columns, or nil.
func (s *tableBinder) writtenKey() (found *sql.Constraint, err error) {
	for _, element := range s.elements {
		key := element.Constraint
		if element.Column != nil {
			key = (*sql.Constraint)(element.Column.Constraint)
		}
		if key == nil {
			continue
		}
		if err := s.checkConstraint(key, found != nil); err != nil {
			return nil, err
		}
		whole := *key
		if element.Column != nil {
			whole.Columns = []sql.Name{element.Column.Name}
		}
		found = &whole
	}
	return found, nil
}

func (s *tableBinder) primaryKey(written *sql.Constraint) *catalog.PrimaryKey {
	return &catalog.PrimaryKey{Name: cmp.Or(written.Name, &sql.Name{}).Text, Columns: textsOf(written.Columns), Range: s.locate(written.Range())}
}

// requireKeyColumns makes NOT NULL those of some columns that are part of the key.
func (s *tableBinder) requireKeyColumns(names []string) {
	d := s.definition
	for _, name := range d.KeyColumns() {
		if i := d.IndexOf(name); slices.Contains(names, name) && d.Columns[i].IsPhysical() {
			d.Columns[i].Type = d.Columns[i].Type.WithNotNull(true)
		}
	}
}

func textsOf(names []sql.Name) []string { return sql.Path{Names: names}.Texts() }

func distributionOf(written *sql.Distribution) *catalog.Distribution {
	return &catalog.Distribution{Kind: string(written.Kind), Keys: textsOf(written.Keys), Buckets: written.Buckets}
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
	i, place := s.definition.IndexOf(name.Text), s.start(name.Range)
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
