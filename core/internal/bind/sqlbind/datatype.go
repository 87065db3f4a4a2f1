package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// ParseType reads a type such as "ARRAY<INT NOT NULL>", as Schema.column and DataTypes.of do.
func ParseType(ctx *bind.Context, text source.Mapped) (*types.Type, error) {
	b := newBinder(Call{Context: ctx, At: text.Origin()}, text)
	b.dialect = sqldialect.Of(release.Latest) // the Table API has a parser of its own for types, which knows every name
	written, err := parse(b, sql.ParseDataType, b.typeSyntaxFailure)
	if err != nil {
		return nil, err
	}
	return typeReader{binder: b, inAPI: true}.read(written)
}

// TypeParser returns [ParseType] for the columns of a schema.
func TypeParser(ctx *bind.Context) catalog.TypeParser {
	return func(text source.Mapped) (*types.Type, error) { return ParseType(ctx, text) }
}

func (b *binder) typeSyntaxFailure(syntax *sql.Error) *diag.Failure {
	if syntax.TooDeep {
		return b.syntaxFailure(syntax)
	}
	position, problem := max(syntax.Previous.End-1, 0), "Unexpected end."
	if syntax.Found != "" {
		position, problem = syntax.Range.End-1, "Unexpected token: "+strings.ToUpper(syntax.Found)
	}
	return diag.Validation("Could not parse type at position %d: %s\n Input type string: %s", position, problem, b.text.Text).
		At(b.At).Explain("sql-unknown-type.malformed", "type", b.text.Text)
}

func (b *binder) dataType(written *sql.DataType) (*types.Type, error) {
	return typeReader{binder: b}.read(written)
}

// typeReader gives meaning to a written type. Flink reads the Table API's type strings and SQL's types by different rules.
type typeReader struct {
	*binder
	inAPI bool
	// inCast makes the elements of INT ARRAY not null, unlike those of ARRAY<INT>.
	inCast bool
}

func (r typeReader) read(written *sql.DataType) (*types.Type, error) {
	t, err := r.bare(written)
	if err != nil {
		return nil, err
	}
	if len(written.Suffixes) > source.MaxDepth {
		return nil, limit.TooDeep(source.MaxDepth).At(r.locate(written.Range()))
	}
	for _, suffix := range written.Suffixes {
		switch suffix.Words {
		case "ARRAY":
			t = types.ArrayOf(t.WithNotNull(t.NotNull || r.inCast))
		case "MULTISET":
			t = types.MultisetOf(t.WithNotNull(t.NotNull || r.inCast))
		default:
			t = t.WithNotNull(suffix.Words == "NOT NULL")
		}
	}
	if t.Root == types.Row && !t.NotNull && !r.inAPI && !r.inCast && r.Has(release.ResolvedCatalogTables) && !r.Has(release.NestedNotNull) {
		return withNullableFields(t), nil
	}
	return t, nil
}

func withNullableFields(t *types.Type) *types.Type {
	if t.Root == types.Row {
		t = t.WithChildren(mapEach(t.Children(), withNullableFields))
	}
	return t.WithNotNull(false)
}

func (r typeReader) bare(written *sql.DataType) (*types.Type, error) {
	switch {
	case written.Unknown != nil && strings.EqualFold(written.Unknown.String(), "BITMAP") && r.Has(release.Bitmaps):
		return types.Of(types.Bitmap), nil
	case written.Unknown != nil:
		return nil, r.unknown(*written.Unknown)
	case written.Raw != nil:
		return nil, r.unsupported(written.Range(), "a RAW type written in SQL")
	case written.Interval != nil:
		t, _, err := r.intervalType(written.Interval)
		return t, err
	case written.Generic != "" || written.Row != "" || written.Class != nil:
		return r.constructed(written)
	case written.Name() == "REAL":
		f := diag.Table("Type is not supported: REAL").At(r.locate(written.Range()))
		return nil, r.replace(f.Explain("sql-unknown-type.other", "type", "REAL", "other", "FLOAT"), written.Range(), "FLOAT")
	}
	return r.sized(written)
}

var plainRoots = map[string]types.Root{
	"BOOLEAN": types.Boolean, "TINYINT": types.TinyInt, "SMALLINT": types.SmallInt, "INT": types.Integer,
	"INTEGER": types.Integer, "BIGINT": types.BigInt, "FLOAT": types.Float, "DOUBLE": types.Double,
	"DOUBLE PRECISION": types.Double, "DATE": types.Date, "VARIANT": types.Variant, "NULL": types.Null,
}

func (r typeReader) sized(written *sql.DataType) (*types.Type, error) {
	size := func(i, standard int) int {
		if i < len(written.Sizes) {
			return written.Sizes[i]
		}
		return standard
	}
	unbounded := types.MaxLength
	if r.inAPI && written.Sized != "" {
		unbounded = 1
	}
	name := written.Name()
	if root, ok := plainRoots[name]; ok {
		return types.Of(root), nil
	}
	var t *types.Type
	least, most := 1, types.MaxLength
	switch name {
	case "CHAR", "CHARACTER":
		t = types.Sized(types.Char, size(0, 1))
	case "BINARY":
		t = types.Sized(types.Binary, size(0, 1))
	case "BYTES", "VARBINARY", "BINARY VARYING":
		t = types.Sized(types.Varbinary, size(0, unbounded))
	case "TIME":
		t, least, most = types.Sized(types.Time, size(0, 0)), 0, 9
	case "TIMESTAMP", "TIMESTAMP_LTZ":
		t, least, most = types.Sized(types.Timestamp, size(0, 6)), 0, 9
		if name == "TIMESTAMP_LTZ" || written.Zone == "WITH LOCAL" {
			t.Root = types.TimestampLTZ
		}
	case "DECIMAL", "DEC", "NUMERIC":
		t, most = types.DecimalOf(size(0, 10), size(1, 0)), types.MaxPrecision
	default:
		t = types.Sized(types.Varchar, size(0, unbounded))
	}
	if written.Zone == "WITH" {
		return nil, r.unsupported(written.Range(), "%s WITH TIME ZONE", name)
	}
	if !r.inAPI {
		t.Precision = min(t.Precision, most)
	}
	if t.Precision < least || t.Precision > most || t.Scale > t.Precision {
		return nil, r.badSize(written, t, least, most)
	}
	return t, nil
}

func (r typeReader) badSize(written *sql.DataType, t *types.Type, least, most int) error {
	subject := map[types.Root]string{
		types.Char: "Character string length", types.Varchar: "Variable character string length",
		types.Binary: "Binary string length", types.Varbinary: "Variable binary string length", types.Time: "Time precision",
		types.Timestamp: "Timestamp precision", types.TimestampLTZ: "Timestamp with local time zone precision",
		types.Decimal: "Decimal precision",
	}[t.Root]
	f := diag.Validation("%s must be between %d and %d (both inclusive).", subject, least, most)
	if t.Precision >= least && t.Precision <= most {
		f = diag.Validation("Decimal scale must be between 0 and the precision %d (both inclusive).", t.Precision)
	}
	return f.At(r.locate(written.Range())).Explain("sql-unknown-type.size", "type", written.Text())
}

func (r typeReader) constructed(written *sql.DataType) (*types.Type, error) {
	fields := mapEach(written.Elements, func(element *sql.DataType) *sql.FieldType { return &sql.FieldType{Type: element} })
	var children []types.Field
	for _, field := range slices.Concat(fields, written.Fields, written.Attributes) {
		t, err := r.read(field.Type)
		if err != nil {
			return nil, err
		}
		if name := field.Name; name.Text != "" && types.IndexOf(children, name.Text) >= 0 {
			return nil, diag.Validation("Field names must be unique. Found duplicates: [%s]", name.Text).
				At(r.locate(name.Range)).Explain("sql-query-shape.repeated", "name", name.Text)
		}
		children = append(children, types.Field{Name: field.Name.Text, Type: t})
	}
	switch name := written.Name(); {
	case written.Class != nil:
		return &types.Type{Root: types.Structured, Class: written.Class.Value, Inline: true, Fields: children}, nil
	case name == "ROW":
		return types.RowOf(children...), nil
	case (name == "MAP") != (len(children) == 2):
		return nil, r.unsupported(written.Range(), "the type %s", written.Text())
	case name == "MAP":
		return types.MapOf(children[0].Type, children[1].Type), nil
	case name == "ARRAY":
		return types.ArrayOf(children[0].Type), nil
	}
	return types.MultisetOf(children[0].Type), nil
}

func (r typeReader) unknown(path sql.Path) error {
	name := path.String()
	f := r.invalid(path.Range(), "Unknown identifier '%s'", name)
	if r.inAPI {
		f = diag.Table("User-defined types are not supported yet.").At(f.Range)
	} else if !r.Has(release.UnknownTypesAreInvalid) {
		f = r.wrapped(diag.Reject("java.lang.UnsupportedOperationException", "class org.apache.calcite.sql.SqlIdentifier: %s", name).At(f.Range))
	}
	meant := map[string]string{
		"LONG": "BIGINT", "SHORT": "SMALLINT", "BYTE": "TINYINT", "TEXT": "STRING", "STR": "STRING", "VARCHAR2": "STRING",
		"BOOL": "BOOLEAN", "DATETIME": "TIMESTAMP(3)", "NUMBER": "DOUBLE", "SIGNED": "BIGINT", "BIGDECIMAL": "DECIMAL(38, 18)",
		"TIMESTAMP_LTZ": "TIMESTAMP(3)", "INT64": "BIGINT", "INT32": "INT",
	}[strings.ToUpper(name)]
	if meant == "" {
		meant = diag.Nearest(name, strings.Fields("STRING VARCHAR BOOLEAN INT INTEGER BIGINT FLOAT DOUBLE DECIMAL DATE TIME TIMESTAMP"))
	}
	if meant == "" {
		return f.Explain("sql-unknown-type", "type", name)
	}
	return r.replace(f.Explain("sql-unknown-type.other", "type", name, "other", meant), path.Range(), meant)
}
