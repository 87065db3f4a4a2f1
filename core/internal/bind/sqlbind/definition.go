package sqlbind

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/sample"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Definition declares a table with a connector.
type Definition struct {
	// Name may be qualified, or empty for a table that is not put in the catalog.
	Name       string
	Temporary  bool
	Columns    []Column
	PrimaryKey []string
	// BadKey is Flink's refusal of the key, which CREATE TABLE raises before it has a definition.
	BadKey *diag.Failure
	// Rowtime names the column that Watermark is for, if there is one.
	Rowtime               string
	Watermark             Resolver
	Options               map[string]string
	Range, WatermarkRange source.Range
}

// Resolver types an expression against a table's columns.
type Resolver func(columns []types.Field) (*typed.Expr, error)

// Column is a declared column. It has a Type, or is computed.
type Column struct {
	Name              string
	Type              *types.Type
	Compute           Resolver
	Metadata, Virtual bool
	Range             source.Range
}

// connectorTable is a definition that has been checked.
type connectorTable struct {
	*Definition
	id catalog.Identifier
	// stored are the physical and metadata columns, which a sample stream supplies; exprs make all columns of them.
	stored, columns []types.Field
	exprs           []*typed.Expr
	watermark       *typed.Expr
}

// Declare checks a definition, and enters it in the catalog if it has a name.
func Declare(j *job.Job, definition *Definition) (*catalog.View, error) {
	if definition.Name == "" {
		return declare(j, catalog.Identifier{}, definition, false)
	}
	return declare(j, identifyText(j, definition.Name), definition, false)
}

func declare(j *job.Job, id catalog.Identifier, definition *Definition, ifNotExists bool) (*catalog.View, error) {
	if err := j.Budget.Search(len(definition.Columns) * len(definition.Columns)); err != nil {
		return nil, err
	}
	if failure := definition.BadKey; failure != nil && definition.Temporary {
		return nil, failure
	} else if failure != nil {
		return nil, failure.Wrap(diag.TableException, cannotCreate, id.Quoted())
	}
	t := &connectorTable{Definition: definition, id: id}
	if err := t.resolveColumns(); err != nil {
		return nil, err
	}
	if err := t.resolveWatermark(j); err != nil {
		return nil, err
	}
	var node logical.Node
	view := &catalog.View{Range: t.Range, Definition: t, Temporary: t.Temporary, Read: func() (read logical.Node, err error) {
		if node == nil {
			node, err = t.read(j)
		}
		return node, err
	}}
	if id[2] == "" {
		return view, nil
	}
	if t.connector() == "" && !t.Temporary && !IsExternal(j, id) && j.Has(release.ManagedTables) {
		return nil, diag.Table(cannotCreate, id.Quoted()).At(t.Range).
			Explain("sql-connector", "table", id[2])
	}
	return view, register(j, id, view, ifNotExists)
}

func (t *connectorTable) resolveColumns() error {
	for _, column := range t.Columns {
		if column.Compute == nil {
			kept := declared(column.Type).WithNotNull(column.Type.NotNull || slices.Contains(t.PrimaryKey, column.Name))
			t.stored = append(t.stored, types.Field{Name: column.Name, Type: kept})
		}
	}
	for _, name := range t.PrimaryKey {
		if types.IndexOf(t.stored, name) < 0 {
			return diag.Unsupported("a primary key on %s, which is not a physical column", name).At(t.Range)
		}
	}
	for _, column := range t.Columns {
		var e *typed.Expr
		if column.Compute == nil {
			e = typed.NewColumn(t.stored, types.IndexOf(t.stored, column.Name), column.Range)
		} else {
			var err error
			if e, err = column.Compute(t.stored); err != nil {
				return err
			}
		}
		t.exprs, t.columns = append(t.exprs, e), append(t.columns, types.Field{Name: column.Name, Type: e.Type})
	}
	return nil
}

func (t *connectorTable) resolveWatermark(j *job.Job) (err error) {
	rowtime := types.IndexOf(t.columns, t.Rowtime)
	if t.Watermark == nil || rowtime < 0 {
		return nil
	}
	if t.watermark, err = t.Watermark(t.columns); err != nil {
		return err
	}
	const rule = "Invalid data type of %s for watermark definition. The field must be of type TIMESTAMP(p) or TIMESTAMP_LTZ(p), " +
		"the supported precision 'p' is from 0 to 3, but the %s type is %s"
	modern, at := j.Has(release.ResolvedCatalogTables), cmp.Or(t.WatermarkRange, t.Range)
	fits := func(c *types.Type) bool {
		return modern && c.Is(types.Timestamps) && c.Precision <= 3 || !modern && c.Root == types.Timestamp
	}
	switch field := t.columns[rowtime].Type; {
	case !fits(field):
		f := diag.Validation(rule, "time field", "time field", field)
		if !modern {
			f = diag.Validation("Rowtime attribute '%s' must be of type TIMESTAMP but is of type '%s'.", t.Rowtime, field)
		}
		return f.At(at).Explain("sql-table-definition", "column", t.Rowtime, "type", field)
	case modern && field.Attribute == types.Proctime:
		return diag.Validation("A watermark can not be defined for a processing-time attribute.").
			At(at).Explain("sql-table-definition.proctime", "column", t.Rowtime)
	case !fits(t.watermark.Type):
		f := diag.Validation(rule, "expression", "watermark expression", t.watermark.Type)
		if !modern {
			f = diag.Validation("Watermark strategy '%s' must be of type TIMESTAMP but is of type '%s'.", j.Code(t.watermark.Range), t.watermark.Type)
		}
		return f.At(at).Explain("sql-table-definition.strategy", "column", t.Rowtime, "type", t.watermark.Type)
	}
	return nil
}

func (t *connectorTable) connector() string {
	return cmp.Or(t.Options["connector"], t.Options["connector.type"])
}

// isDatabase reports whether rows can be looked up in the table by key, as they cannot in a log, a file or a generator.
func (t *connectorTable) isDatabase() bool {
	streams := []string{"kafka", "upsert-kafka", "pulsar", "upsert-pulsar", "kinesis", "filesystem", "datagen", "socket"}
	return !slices.Contains(streams, t.connector()) && !strings.HasSuffix(t.connector(), "-cdc")
}

// hasChangeFormat reports whether the table's format encodes updates and deletes.
func (t *connectorTable) hasChangeFormat() bool {
	format, _, _ := strings.Cut(cmp.Or(t.Options["format"], t.Options["value.format"]), "-")
	return slices.Contains([]string{"debezium", "canal", "maxwell", "ogg", "changelog"}, format)
}

// unusable is Flink's refusal to make a source or a sink of the table.
func (t *connectorTable) unusable(role string) *diag.Failure {
	var options []string
	for key, option := range t.Options {
		if strings.Contains(key, "password") || strings.Contains(key, "secret") {
			option = "******"
		}
		options = append(options, "'"+key+"'='"+option+"'")
	}
	slices.Sort(options)
	f := diag.Validation("Unable to create a %s table '%s'.\n\nTable options are:\n\n%s", role, t.id, strings.Join(options, "\n"))
	return f.See(t.Range, diag.Say("sql-connector.declared")).Explain("sql-connector", "table", t.id[2])
}

// read stands a sample stream in for the connector.
func (t *connectorTable) read(j *job.Job) (logical.Node, error) {
	switch connector := t.connector(); {
	case connector == "print" || connector == "blackhole":
		return nil, t.unusable("source for reading").Explain("sql-connector.sink-only", "table", t.id[2], "connector", connector)
	case connector == "" && !IsExternal(j, t.id):
		return nil, t.unusable("source for reading")
	}
	stream, err := sample.Bind(j, sample.Spec{
		Name: cmp.Or(t.id[2], t.connector()), Source: t.connector(), Range: t.Range,
		Type: typeinfo.OfColumn(types.RowOf(t.stored...), nil), Order: types.Names(t.stored), Fallback: t.sequences(),
	})
	if err != nil {
		return nil, err
	}
	base := func(label string, columns []types.Field, inputs ...logical.Node) logical.Base {
		return logical.Base{Columns: columns, Inputs: inputs, Label: label, Range: t.Range}
	}
	scan := &logical.Scan{Base: base("CREATE TABLE", t.stored), Stream: stream, Mode: t.sourceMode(), Identifier: t.id.String()}
	for i := range t.stored {
		scan.Fields = append(scan.Fields, logical.ScanField(i))
	}
	for _, name := range t.PrimaryKey {
		scan.PrimaryKey = append(scan.PrimaryKey, types.IndexOf(t.stored, name))
	}
	var node logical.Node = scan
	if len(t.columns) > len(t.stored) {
		node = &logical.Project{Base: base("computed columns", t.columns, node), Exprs: t.exprs}
	}
	if t.watermark != nil {
		columns, rowtime := slices.Clone(t.columns), types.IndexOf(t.columns, t.Rowtime)
		columns[rowtime].Type = columns[rowtime].Type.WithAttribute(types.Rowtime)
		node = &logical.WatermarkAssign{Base: base("WATERMARK", columns, node), Rowtime: rowtime, Watermark: t.watermark}
	}
	return node, nil
}

func (t *connectorTable) sourceMode() logical.ChangelogMode {
	switch {
	case strings.HasPrefix(t.connector(), "upsert-") && len(t.PrimaryKey) > 0:
		return logical.Upsert
	case t.hasChangeFormat() || strings.HasSuffix(t.connector(), "-cdc"):
		return logical.AllChanges
	}
	return logical.InsertOnly
}

// sequences returns the rows of a datagen table whose every field counts up, which are not random. Otherwise it is empty.
func (t *connectorTable) sequences() string {
	const mostRows = 1000
	rows := int64(mostRows + 1)
	if limit, err := strconv.ParseInt(t.Options["number-of-rows"], 10, 64); err == nil {
		rows = limit
	}
	var starts []int64
	for _, field := range t.stored {
		prefix := "fields." + field.Name
		start, badStart := strconv.ParseInt(t.Options[prefix+".start"], 10, 32)
		end, badEnd := strconv.ParseInt(t.Options[prefix+".end"], 10, 32)
		if t.connector() != "datagen" || t.Options[prefix+".kind"] != "sequence" || badStart != nil || badEnd != nil {
			return ""
		}
		starts, rows = append(starts, start), min(rows, end-start+1)
	}
	if rows > mostRows {
		return ""
	}
	var text strings.Builder
	text.WriteString(strings.Join(types.Names(t.stored), ","))
	for row := range rows {
		separator := "\n"
		for _, start := range starts {
			text.WriteString(separator + strconv.FormatInt(start+row, 10))
			separator = ","
		}
	}
	return text.String()
}
