package tableapi

import (
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// descriptor is a TableDescriptor, a FormatDescriptor, or a builder of either.
type descriptor struct {
	class   string
	schema  *streambind.Schema
	options map[string]string
}

func (d *descriptor) JavaClass() string { return apiPackage + d.class }

func descriptorClasses() []host.Class {
	var classes []host.Class
	for _, name := range []string{"TableDescriptor", "TableDescriptor$Builder", "FormatDescriptor", "FormatDescriptor$Builder"} {
		classes = append(classes, listed(apiPackage+name, release.SchemaConversions, byName(descriptorMethods)),
			host.Class{Name: apiPackage + name, Declare: func(m *host.Members) {
				if strings.HasSuffix(name, "Builder") { // the key is a connector's constant
					m.Tolerant("option(ConfigOption, ?) Self", descriptorMethods()["option"])
				}
			}})
	}
	return classes
}

func descriptorMethods() map[string]host.Func {
	start := func(class, option string) host.Func {
		return func(c *host.Call) (host.Value, error) {
			return &descriptor{class: class + "$Builder", options: map[string]string{option: c.Text(0)}}, nil
		}
	}
	return map[string]host.Func{
		"forConnector": start("TableDescriptor", "connector"), "forFormat": start("FormatDescriptor", "format"),
		"schema": on(func(d *descriptor, c *host.Call) (host.Value, error) {
			given, _ := c.Arg(0).(schema)
			d.schema = given.Schema
			return d, nil
		}),
		"option": on(func(d *descriptor, c *host.Call) (host.Value, error) {
			if _, unknown := c.Arg(0).(*host.Unknown); !unknown {
				d.options[host.ToString(c.Arg(0))] = host.ToString(c.Arg(1))
			}
			return d, nil
		}),
		"format": on(func(d *descriptor, c *host.Call) (host.Value, error) {
			d.options["format"] = c.Text(0)
			if format, ok := c.Arg(len(c.Args) - 1).(*descriptor); ok {
				d.options["format"] = format.options["format"]
			}
			return d, nil
		}),
		"comment partitionedBy distributedBy distributedByHash distributedByRange distributedInto": passOver,
		"build toBuilder": on(func(d *descriptor, c *host.Call) (host.Value, error) {
			class, building := strings.CutSuffix(d.class, "$Builder")
			if !building {
				class += "$Builder"
			}
			return &descriptor{class, d.schema, maps.Clone(d.options)}, nil
		}),
	}
}

// orColumnsOf returns the descriptor with a table's columns, if it declares no physical ones.
func (d *descriptor) orColumnsOf(node logical.Node) *descriptor {
	filled := streambind.Schema{}
	if d.schema != nil {
		filled = *d.schema
	}
	if slices.ContainsFunc(filled.Columns, func(column streambind.Column) bool { return column.Expr == nil && !column.Metadata }) {
		return d
	}
	var physical []streambind.Column
	for _, column := range plainColumns(node.Info().Columns) {
		physical = append(physical, streambind.Column{Name: column.Name, Type: column.Type})
	}
	filled.Columns = append(physical, filled.Columns...)
	return &descriptor{d.class, &filled, d.options}
}

// declare makes the described table, and enters it in the catalog if it has a name.
func (d *descriptor) declare(c *host.Call, name string) (*catalog.View, error) {
	if d.schema == nil {
		return nil, diag.Validation("Missing schema in TableDescriptor. A schema is typically required. " +
			"It can only be omitted at certain documented locations.").At(c.FromName()).Explain("schema-builder.missing")
	}
	definition := &sqlbind.Definition{Name: name, Temporary: c.Name != "createTable", Options: d.options, Range: c.FromName()}
	resolver := func(node *expr.Node) sqlbind.Resolver {
		return func(columns []types.Field) (*typed.Expr, error) { return tablebind.Expression(c.Job, node, columns) }
	}
	for _, column := range d.schema.Columns {
		declared := sqlbind.Column{Name: column.Name, Type: column.Type, Metadata: column.Metadata, Virtual: column.Virtual,
			Range: column.Range}
		if column.Expr != nil {
			declared.Compute = resolver(column.Expr)
		} else if column.TypeName != nil {
			var err error
			if declared.Type, err = sqlbind.ParseType(c.Job, *column.TypeName); err != nil {
				return nil, err
			}
		}
		definition.Columns = append(definition.Columns, declared)
	}
	for _, watermark := range d.schema.Watermarks {
		definition.Rowtime, definition.Watermark = watermark.Column, resolver(watermark.Expr)
		definition.WatermarkRange = watermark.Range
	}
	if key := d.schema.PrimaryKey; key != nil {
		definition.PrimaryKey, definition.BadKey = key.Columns, d.schema.CheckKey(c.Job)
	}
	return sqlbind.Declare(c.Job, definition)
}

func (*environment) createTable(c *host.Call) (host.Value, error) {
	path, err := pathArgument(c, 0)
	if err != nil {
		return nil, err
	}
	if c.Bool(2) && sqlbind.Find(c.Job, path.String()) != nil {
		return false, nil
	}
	described, err := argument[*descriptor](c, 1)
	if err != nil {
		blockView(c, keyOf(c, path), diag.AsFailure(err))
		return nil, err
	}
	_, err = described.declare(c, path.String())
	return true, err
}
