package tableapi

import (
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// descriptor is a TableDescriptor, a FormatDescriptor, or a builder of either.
type descriptor struct {
	class         string
	schema        *catalog.Schema
	options       connector.Options
	partitionKeys []string
}

func (d *descriptor) JavaClass() string { return apiPackage + d.class }

func descriptorClasses() []host.Class {
	var classes []host.Class
	for _, name := range []string{"TableDescriptor", "TableDescriptor$Builder", "FormatDescriptor", "FormatDescriptor$Builder"} {
		classes = append(classes, listed(apiPackage+name, release.TableDescriptors, byName(descriptorMethods)),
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
			return &descriptor{class: class + "$Builder", options: connector.Options{option: {Value: c.Text(0), Range: c.Args[0].Range}}}, nil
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
			d.options[optionText(c.Arg(0))] = connector.Option{Value: optionText(c.Arg(1)), KeyRange: c.Args[0].Range, Range: c.Args[1].Range}
			return d, nil
		}),
		"format": on(func(d *descriptor, c *host.Call) (host.Value, error) {
			d.options["format"] = connector.Option{Value: c.Text(0), Range: c.Args[0].Range}
			if format, ok := c.Arg(len(c.Args) - 1).(*descriptor); ok {
				for key, option := range format.options {
					if key != "format" {
						key, option.KeyRange = format.options["format"].Value+"."+key, source.Range{}
					}
					d.options[key] = option
				}
			}
			if len(c.Args) > 1 { // the first is a connector's constant, which names the option
				d.options[connector.Unseen] = connector.Option{}
			}
			return d, nil
		}),
		"partitionedBy": on(func(d *descriptor, c *host.Call) (host.Value, error) {
			d.partitionKeys = lists.Map(c.Values(0), host.ToString)
			return d, nil
		}),
		"comment distributedBy distributedByHash distributedByRange distributedInto": passOver,
		"build toBuilder": on(func(d *descriptor, c *host.Call) (host.Value, error) {
			class, building := strings.CutSuffix(d.class, "$Builder")
			if !building {
				class += "$Builder"
			}
			return &descriptor{class, d.schema, maps.Clone(d.options), d.partitionKeys}, nil
		}),
	}
}

// optionText returns a key or a value, of which only text, numbers and booleans can be seen.
func optionText(v host.Value) string {
	_, isText := host.Text(v)
	_, isNumber := host.Number(v)
	if _, isBoolean := v.(bool); !isText && !isNumber && !isBoolean {
		return connector.Unseen
	}
	return host.ToString(v)
}

// orColumnsOf returns the descriptor with a table's columns, if it declares no physical ones.
func (d *descriptor) orColumnsOf(node logical.Node) *descriptor {
	filled := catalog.Schema{}
	if d.schema != nil {
		filled = *d.schema
	}
	if slices.ContainsFunc(filled.Columns, catalog.Column.IsPhysical) {
		return d
	}
	var physical []catalog.Column
	for _, column := range plainColumns(node.Info().Columns) {
		physical = append(physical, catalog.Column{Name: column.Name, Type: column.Type})
	}
	filled.Columns = append(physical, filled.Columns...)
	return &descriptor{d.class, &filled, d.options, d.partitionKeys}
}

// declare makes the described table, and enters it in the catalog if it has a path.
func (d *descriptor) declare(c *host.Call, path tablebind.Path) (*catalog.View, error) {
	if d.schema == nil {
		return nil, diag.Validation("Missing schema in TableDescriptor. A schema is typically required. " +
			"It can only be omitted at certain documented locations.").At(c.FromName()).Explain("schema-builder.missing")
	}
	definition := &catalog.Definition{Options: d.options, PartitionKeys: d.partitionKeys, Range: c.FromName()}
	definition.Schema = *d.schema
	if path != nil {
		definition.ID = c.Job.Namespace.Qualify(path...)
	}
	temporary := c.Name != "createTable"
	if fault := streambind.CheckKey(c.Job.Context(), d.schema); fault != nil {
		if !temporary && fault.Kind != catalog.UnreadableType {
			fault.Wrap(diag.TableException, catalog.CannotCreate, definition.ID.Quoted())
		}
		return nil, fault.Failure
	}
	return sqlbind.Declare(sqlCall(c), definition, temporary, false)
}

func (*environment) createTable(c *host.Call) (host.Value, error) {
	path, err := pathArgument(c, 0)
	if err != nil {
		return nil, err
	}
	if c.Bool(2) && findView(c, path) != nil {
		return false, nil
	}
	described, err := argument[*descriptor](c, 1)
	if err != nil {
		blockView(c, keyOf(c, path), diag.AsFailure(err))
		return nil, err
	}
	_, err = described.declare(c, path)
	return true, err
}
