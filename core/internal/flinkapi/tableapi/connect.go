package tableapi

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

const descriptorsPackage = tablePackage + "descriptors."

// connection is what connect(..) gives on 1.11. The connector and the format only say where the data would come from.
type connection struct {
	descriptor
	// blocked is why the schema could not be read.
	blocked *diag.Failure
}

func (*connection) JavaClass() string { return descriptorsPackage + "ConnectTableDescriptor" }

// fieldList is the descriptors' own Schema.
type fieldList struct {
	catalog.Schema
	// blocked is why a column is missing from it.
	blocked *diag.Failure
}

// addFields adds a column, or one for each item of an array of names and an array of types.
func (l *fieldList) addFields(c *host.Call, name, dataType host.Value) error {
	names, many := host.Items(name)
	dataTypes, _ := host.Items(dataType)
	if !many {
		names, dataTypes = []host.Value{name}, []host.Value{dataType}
	}
	if len(names) != len(dataTypes) || len(names) == 0 {
		return diag.Unsupported("%s", c.Name)
	}
	columns := make([]types.Field, len(names))
	for i := range names {
		text, ok := host.Text(names[i])
		if !ok {
			return blockedOrNull(names[i])
		}
		t, err := typeOf(c, dataTypes[i])
		if err != nil {
			return err
		}
		columns[i] = types.Field{Name: text, Type: t}
	}
	l.addAll(columns)
	for i := range columns {
		l.Columns[len(l.Columns)-1-i].Range = c.FromName()
	}
	return nil
}

func (l *fieldList) addAll(columns []types.Field) {
	for _, column := range plainColumns(columns) {
		l.Columns = append(l.Columns, catalog.Column{Name: column.Name, Type: column.Type})
	}
}

func (*fieldList) JavaClass() string { return descriptorsPackage + "Schema" }

// rowtime is the descriptors' Rowtime: the field that holds the time, and how far the watermark stays behind it.
type rowtime struct {
	field string
	delay int64
}

func (*rowtime) JavaClass() string { return descriptorsPackage + "Rowtime" }

func connectClasses() []host.Class {
	return []host.Class{
		{Name: descriptorsPackage + "ConnectTableDescriptor", Only: release.ConnectDescriptors, Declare: declareConnection},
		{Name: descriptorsPackage + "StreamTableDescriptor", Only: release.ConnectDescriptors,
			Extends: []string{"ConnectTableDescriptor"}},
		{Name: descriptorsPackage + "Schema", Declare: declareFieldList},
		{Name: descriptorsPackage + "Rowtime", Declare: declareRowtime},
	}
}

func connect(c *host.Call) (host.Value, error) {
	kind := strings.ToLower(typeinfo.SimpleName(host.ClassOf(c.Arg(0))))
	if created, ok := jvm.Root(c.Program.SyntaxAt(c.Args[0].Range)).(*jvm.New); ok {
		kind = strings.ToLower(created.Type.Name)
	}
	c.PassOverAt(c.Args[0].Range, "table-setup.connector")
	return &connection{descriptor: descriptor{options: connector.Options{"connector.type": {Value: cmp.Or(kind, "filesystem")}}}}, nil
}

func declareConnection(m *host.Members) {
	const chained = " ConnectTableDescriptor"
	m.Methods("withFormat(?)"+chained+"; withPartitionKeys(?)"+chained, passOver)
	m.Methods("inAppendMode()"+chained+"; inRetractMode()"+chained+"; inUpsertMode()"+chained,
		on(func(t *connection, c *host.Call) (host.Value, error) {
			t.options["update-mode"] = connector.Option{Value: strings.ToLower(strings.TrimSuffix(c.Name[len("in"):], "Mode"))}
			return t, nil
		}))
	m.Method("withSchema(?)"+chained, on(func(t *connection, c *host.Call) (host.Value, error) {
		if fields, err := argument[*fieldList](c, 0); err != nil {
			t.blocked = diag.AsFailure(err)
		} else {
			t.schema, t.blocked = &fields.Schema, fields.blocked
		}
		return t, nil
	}))
	m.Methods("createTemporaryTable(String); registerTableSource(String); registerTableSink(String); registerTableSourceAndSink(String)",
		on(func(t *connection, c *host.Call) (host.Value, error) {
			path, err := pathArgument(c, 0)
			switch {
			case err != nil:
				return nil, err
			case t.blocked != nil:
				blockView(c, keyOf(c, path), t.blocked)
				return nil, t.blocked
			case t.schema == nil:
				return nil, diag.Table("Table schema must be explicitly defined. To derive schema from the underlying " +
					"connector use registerTableSourceInternal/registerTableSinkInternal/registerTableSourceAndSink.").
					Explain("schema-builder.missing")
			}
			_, err = t.declare(c, path)
			return nil, err
		}))
}

func declareFieldList(m *host.Members) {
	const chained = " descriptors.Schema"
	m.Method("new()", func(*host.Call) (host.Value, error) { return &fieldList{}, nil })
	m.Methods("field(?, ?)"+chained+"; fields(?, ?)"+chained, on(func(l *fieldList, c *host.Call) (host.Value, error) {
		err := l.addFields(c, c.Arg(0), c.Arg(1))
		if err != nil {
			l.blocked = diag.AsFailure(err)
		}
		return l, err
	}))
	m.Method("schema(?)"+chained, on(func(l *fieldList, c *host.Call) (host.Value, error) {
		given, err := argument[tableSchema](c, 0)
		l.addAll(given.columns)
		l.blocked = cmp.Or(l.blocked, diag.AsFailure(err))
		return l, err
	}))
	// The list also serves as TableSchema's builder.
	m.Method("build() TableSchema", on(func(l *fieldList, c *host.Call) (host.Value, error) {
		values := &logical.Values{}
		for _, column := range l.Columns {
			values.Columns = append(values.Columns, types.Field{Name: column.Name, Type: column.Type})
		}
		if l.blocked != nil {
			return nil, l.blocked
		}
		return schemaOf(c, values), nil
	}))
	m.Method("from(String)"+chained, passOver)
	m.Methods("proctime()"+chained+"; rowtime(Rowtime)"+chained, on(func(l *fieldList, c *host.Call) (host.Value, error) {
		if len(l.Columns) == 0 {
			return nil, diag.Validation("No field defined previously. Use field() before.").Explain("schema-builder.comment")
		}
		column := &l.Columns[len(l.Columns)-1]
		time, isRowtime := c.Arg(0).(*rowtime)
		if !isRowtime {
			column.Type, column.Expr = nil, schemaExpression(c, &expr.Node{Kind: expr.SQL, Text: source.Unmapped("PROCTIME()"), Range: c.FromName()})
			return l, nil
		}
		l.addRowtime(c, column, time)
		return l, nil
	}))
}

// addRowtime makes a column the rowtime attribute. A field of epoch milliseconds gives its time to a TIMESTAMP column.
func (l *fieldList) addRowtime(c *host.Call, column *catalog.Column, time *rowtime) {
	at := c.FromName()
	column.Type = types.Sized(types.Timestamp, 3)
	if i := slices.IndexFunc(l.Columns, func(other catalog.Column) bool { return other.Name == time.field }); i >= 0 &&
		time.field != column.Name {
		timestamp := "CAST(" + types.Quote(time.field) + " AS TIMESTAMP(3))"
		if l.Columns[i].Type != nil && l.Columns[i].Type.Root == types.BigInt {
			timestamp = "TO_TIMESTAMP(FROM_UNIXTIME(" + types.Quote(time.field) + " / 1000))"
		}
		column.Type, column.Expr = nil, schemaExpression(c, &expr.Node{Kind: expr.SQL, Text: source.Unmapped(timestamp), Range: at})
	}
	delay := expr.NewLiteral(value.Int(time.delay), types.Millis().WithNotNull(true), at)
	l.Watermarks = append(l.Watermarks,
		catalog.Watermark{Column: column.Name, Expr: schemaExpression(c, expr.NewCall("minus", at, expr.NewRef(column.Name, at), delay)), Range: at})
}

func declareRowtime(m *host.Members) {
	m.Method("new()", func(*host.Call) (host.Value, error) { return &rowtime{}, nil })
	m.Method("timestampsFromField(String) Rowtime", on(func(r *rowtime, c *host.Call) (host.Value, error) {
		r.field = c.Text(0)
		return r, nil
	}))
	m.Methods("watermarksPeriodicAscending() Rowtime; watermarksPeriodicBounded(long) Rowtime",
		on(func(r *rowtime, c *host.Call) (host.Value, error) {
			r.delay = c.Long(0)
			if len(c.Args) == 0 {
				r.delay = 1
			}
			return r, nil
		}))
}
