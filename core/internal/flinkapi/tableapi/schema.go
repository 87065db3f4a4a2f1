package tableapi

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// schema is a Schema.
type schema struct{ *catalog.Schema }

func (schema) JavaClass() string { return apiPackage + "Schema" }

// schemaBuilder is a Schema.Builder. Like Flink's, it changes in place.
type schemaBuilder struct{ catalog.Schema }

func (*schemaBuilder) JavaClass() string { return apiPackage + "Schema$Builder" }

// changelogMode is a ChangelogMode.
type changelogMode struct{ kinds logical.ChangelogMode }

func (changelogMode) JavaClass() string { return tablePackage + "connector.ChangelogMode" }

type changelogModeBuilder struct{ changelogMode }

func (*changelogModeBuilder) JavaClass() string {
	return tablePackage + "connector.ChangelogMode$Builder"
}

func schemaClasses() []host.Class {
	return []host.Class{
		listed(apiPackage+"Schema", release.SchemaConversions, byName(schemaMethods)),
		listed(apiPackage+"Schema$Builder", release.SchemaConversions, byName(schemaMethods)),
		listed(tablePackage+"connector.ChangelogMode", release.Always, byName(changelogModeMethods)),
		listed(tablePackage+"connector.ChangelogMode$Builder", release.Always, byName(changelogModeMethods)),
	}
}

func schemaMethods() map[string]host.Func {
	building := func(change func(*schemaBuilder, *host.Call) error) host.Func {
		return on(func(b *schemaBuilder, c *host.Call) (host.Value, error) { return b, change(b, c) })
	}
	return map[string]host.Func{
		"newBuilder": func(*host.Call) (host.Value, error) { return &schemaBuilder{}, nil },
		"derived":    func(*host.Call) (host.Value, error) { return schema{&catalog.Schema{}}, nil },
		"column columnByExpression columnByMetadata": building((*schemaBuilder).column),
		"withComment":                building((*schemaBuilder).comment),
		"watermark":                  building((*schemaBuilder).watermark),
		"primaryKey primaryKeyNamed": building((*schemaBuilder).primaryKey),
		"fromSchema fromResolvedSchema fromRowDataType fromFields": building((*schemaBuilder).adopt),
		"build": on(func(b *schemaBuilder, _ *host.Call) (host.Value, error) {
			built := b.Schema
			built.Columns, built.Watermarks = slices.Clone(b.Columns), slices.Clone(b.Watermarks)
			return schema{&built}, nil
		}),
	}
}

// computation returns the argument at a position, which is an expression or a piece of SQL.
func computation(c *host.Call, i int) (*catalog.Expression, error) {
	if _, isSQL := host.Text(c.Arg(i)); isSQL {
		return schemaExpression(c, sqlNode(c, i, c.Args[i].Range)), nil
	}
	node, err := oneExpression(c, i)
	return schemaExpression(c, node), err
}

func schemaExpression(c *host.Call, node *expr.Node) *catalog.Expression {
	j := c.Job
	return &catalog.Expression{Node: node, Bind: func(columns []types.Field) (*typed.Expr, error) {
		return tablebind.Expression(j.Context(), node, columns)
	}}
}

func (b *schemaBuilder) column(c *host.Call) (err error) {
	column := catalog.Column{
		Name: c.Text(0), Metadata: c.Name == "columnByMetadata", MetadataKey: c.Text(2), Virtual: c.Bool(len(c.Args) - 1),
		Range: c.FromName(), NameRange: c.Args[0].Range, TypeRange: c.Args[1].Range,
	}
	if c.Name == "columnByExpression" {
		column.Expr, err = computation(c, 1)
	} else {
		err = setType(c, &column, c.Arg(1))
	}
	b.Columns = append(b.Columns, column)
	return err
}

// setType leaves a type's name unread, since Flink reads it only when the schema is used.
func setType(c *host.Call, column *catalog.Column, v host.Value) (err error) {
	if name, ok := host.Mapped(v); ok {
		column.TypeName = &name
	} else if t, ok := v.(dataType); ok && t.name != nil {
		column.TypeName = t.name
	} else {
		column.Type, err = typeOf(c, v)
	}
	return err
}

func (b *schemaBuilder) comment(c *host.Call) error {
	if len(b.Columns) == 0 {
		return diag.Reject("java.lang.IllegalArgumentException",
			"Method 'withComment(...)' must be called after a column definition, "+
				"but there is no preceding column defined.").Explain("schema-builder.comment")
	}
	b.Columns[len(b.Columns)-1].Comment = c.Text(0)
	return nil
}

func (b *schemaBuilder) watermark(c *host.Call) error {
	strategy, err := computation(c, 1)
	b.Watermarks = append(b.Watermarks, catalog.Watermark{Column: c.Text(0), Expr: strategy, Range: c.FromName(),
		NameRange: c.Args[0].Range})
	return err
}

func (b *schemaBuilder) primaryKey(c *host.Call) error {
	key := &catalog.PrimaryKey{Columns: texts(c, 0), Range: c.FromName()}
	if c.Name == "primaryKeyNamed" {
		key.Name, key.Columns = c.Text(0), texts(c, 1)
	}
	switch {
	case b.PrimaryKey != nil:
		failure := diag.Reject("java.lang.IllegalStateException", "Multiple primary keys are not supported.").At(c.FromName()).
			Explain("schema-builder").See(b.PrimaryKey.Range, diag.Say("schema-builder.first"))
		return mergeKeys(failure, c, b.PrimaryKey)
	case c.Name == "primaryKeyNamed" && strings.TrimSpace(key.Name) == "":
		return diag.Reject("java.lang.IllegalArgumentException", "Primary key constraint name must not be empty.").
			Explain("schema-builder")
	case len(key.Columns) == 0:
		return diag.Reject("java.lang.IllegalArgumentException",
			"Primary key constraint must be defined for at least a single column.").
			Explain("schema-builder")
	}
	b.PrimaryKey = key
	return nil
}

// mergeKeys offers to move the columns of a second primaryKey into the first.
func mergeKeys(failure *diag.Failure, c *host.Call, first *catalog.PrimaryKey) *diag.Failure {
	if len(c.Args) == 0 || c.Name != "primaryKey" || !c.ReceiverRange.Contains(first.Range.Start) {
		return failure
	}
	columns := fix.Written(c.Args[0].Range.To(c.Args[len(c.Args)-1].Range))
	return failure.Propose(diag.Say("schema-builder.merge"), fix.Insert(first.Range.End-1, fix.Format(", %s", columns)),
		fix.Remove(source.Range{Start: c.ReceiverRange.End, End: c.Range.End}))
}

// adopt takes the columns of a schema, of a row type, or of two lists.
func (b *schemaBuilder) adopt(c *host.Call) error {
	var columns []types.Field
	switch given := c.Arg(0).(type) {
	case schema:
		const workPerCopy = 50 // a loop could double a schema at each turn
		if !c.Job.Budget.Spend(workPerCopy * (len(given.Columns) + len(given.Watermarks))) {
			return limit.Exhausted()
		}
		b.Columns, b.Watermarks = append(b.Columns, given.Columns...), append(b.Watermarks, given.Watermarks...)
		b.PrimaryKey = cmp.Or(given.PrimaryKey, b.PrimaryKey)
	case tableSchema:
		columns = plainColumns(given.columns)
	case dataType:
		if given.resolved == nil || given.resolved.Root != types.Row {
			return diag.Reject("java.lang.IllegalArgumentException", "Data type of ROW expected.").Explain("schema-builder.row")
		}
		columns = given.resolved.Fields
	default:
		names, _ := host.Items(given)
		kinds, _ := host.Items(c.Arg(1))
		if len(names) != len(kinds) {
			return diag.Reject("java.lang.IllegalArgumentException", "Field names and field data types must have the same length.").
				Explain("schema-builder.lengths", "names", len(names), "types", len(kinds))
		}
		for i, name := range names {
			t, err := typeOf(c, kinds[i])
			if err != nil {
				return err
			}
			columns = append(columns, types.Field{Name: host.ToString(name), Type: t})
		}
	}
	for _, column := range columns {
		b.Columns = append(b.Columns, catalog.Column{Name: column.Name, Type: column.Type, Range: c.FromName()})
	}
	return nil
}

func changelogModeMethods() map[string]host.Func {
	return map[string]host.Func{
		"insertOnly": host.Returning(changelogMode{logical.InsertOnly}), "upsert": host.Returning(changelogMode{logical.Upsert}),
		"all":        host.Returning(changelogMode{logical.AllChanges}),
		"newBuilder": func(*host.Call) (host.Value, error) { return &changelogModeBuilder{}, nil },
		"addContainedKind": on(func(b *changelogModeBuilder, c *host.Call) (host.Value, error) {
			kind, err := argument[host.Enum](c, 0)
			b.kinds |= 1 << kind.Ordinal
			return b, err
		}),
		"build": on(func(b *changelogModeBuilder, _ *host.Call) (host.Value, error) { return b.changelogMode, nil }),
		"contains containsOnly": on(func(m changelogMode, c *host.Call) (host.Value, error) {
			kind, err := argument[host.Enum](c, 0)
			return m.kinds == 1<<kind.Ordinal || c.Name == "contains" && m.kinds&(1<<kind.Ordinal) != 0, err
		}),
	}
}
