package sqlbind

import (
	"cmp"
	"slices"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Declare resolves a table's definition, and enters it in the catalog if it has a name.
func Declare(call Call, d *catalog.Definition, temporary, ifNotExists bool) (*catalog.View, error) {
	if err := call.Budget.Search(len(d.Columns) * len(d.Columns)); err != nil {
		return nil, err
	}
	if fault := d.Resolve(call.Release, TypeParser(call.Context)); fault != nil {
		f := explainDefinition(fault, d).At(d.Range)
		if call.Method == "createTable" && fault.Kind != catalog.UnreadableType { // a descriptor is resolved by the catalog
			f.Wrap(diag.TableException, catalog.CannotCreate, d.ID.Quoted())
		}
		return nil, f
	}
	call.Declared++
	d.Serial = call.Declared
	view := tableEntry(call, d, temporary)
	if d.ID[2] == "" {
		return view, nil
	}
	if !temporary && lacksConnector(call.Context, d) && call.Has(release.ManagedTables) {
		return nil, diag.Table(catalog.CannotCreate, d.ID.Quoted()).At(d.Range).Explain("sql-connector", "table", d.ID[2]).
			CausedBy(diag.ValidationException, "Table options do not contain an option key 'connector' for discovering a connector. Therefore, Flink "+
				"assumes a managed table. However, a managed table factory that implements org.apache.flink.table.factories.ManagedTableFactory is "+
				"not in the classpath.")
	}
	return view, call.Register(d.ID, view, ifNotExists)
}

func tableEntry(call Call, d *catalog.Definition, temporary bool) *catalog.View {
	var node logical.Node
	var inBatch bool
	return &catalog.View{Range: d.Range, Definition: d, Temporary: temporary, Read: func() (read logical.Node, err error) {
		if node == nil || inBatch != call.InBatch() {
			inBatch = call.InBatch()
			node, err = readTable(call, d)
			traceSource(call.Context, d, node)
		}
		return node, err
	}}
}

func explainDefinition(fault *catalog.Fault, d *catalog.Definition) *diag.Failure {
	switch column := d.Fields[fault.Column:]; fault.Kind {
	case catalog.TimeColumnType:
		fault.Explain("sql-table-definition", "column", column[0].Name, "type", column[0].Type)
		if column[0].Type.Is(types.Timestamps) {
			fault.Propose(diag.Say("sql-table-definition.milliseconds"), fix.DeclareMilliseconds(d.Columns[fault.Column].Range))
		}
	case catalog.WatermarkOnProctime:
		fault.Explain("sql-table-definition.proctime", "column", column[0].Name)
	case catalog.WatermarkType:
		fault.Explain("sql-table-definition.strategy", "column", column[0].Name, "type", d.Watermark.Type)
		if d.Watermark.Type.Is(types.Timestamps) && d.Watermark.Type.Root != column[0].Type.Root {
			fault.Explain("sql-table-definition.other-kind", "column", column[0].Name, "type", d.Watermark.Type, "wanted", column[0].Type)
			at, cast := d.Watermarks[0].Expr.Range, " AS "+column[0].Type.WithNotNull(false).String()+")"
			fault.Propose(diag.Say("sql.write", "code", "CAST(.."+cast), insertSQL(at.Start, "CAST("), insertSQL(at.End, cast))
		}
	case catalog.RepeatedMetadata:
		return fault.Explain("sql-table-definition.metadata", "column", column[0].Name, "other", fault.Name)
	case catalog.NullableKeyColumn:
		if at := d.Columns[fault.Column].TypeRange; !at.IsZero() {
			fault.Propose(diag.Say("primary-key.not-null", "name", column[0].Name), insertSQL(at.End, " NOT NULL"))
		}
		return fault.Explain("sql-table-definition.nullable-key", "column", column[0].Name)
	default:
		return fault.Failure
	}
	fault.Range = cmp.Or(d.Watermarks[0].Range, d.Range)
	return fault.Failure
}

func lacksConnector(ctx *bind.Context, d *catalog.Definition) bool {
	return d.Options.ConnectorName() == "" && !ctx.IsExternal(d.ID)
}

// keyPositions returns where the columns of a table's primary key stand among some of its columns.
func keyPositions(d *catalog.Definition, columns []types.Field) (positions []int) {
	for _, name := range d.KeyColumns() {
		positions = append(positions, types.IndexOf(columns, name))
	}
	return positions
}

// readTable plans a table's source, in which a sample stream stands in for the connector.
func readTable(call Call, d *catalog.Definition) (logical.Node, error) {
	stored, verdict := types.Names(d.Stored), checkConnector(call.Context, d, false)
	if d.Watermark != nil && d.Watermark.IsCall(sourceWatermark) && verdict.Refusal == nil {
		return nil, diag.Unsupported("SOURCE_WATERMARK() of the connector %s", d.Options.ConnectorName()).At(d.Watermarks[0].Range)
	}
	stream, err := call.Sample(d)
	if err != nil {
		return nil, err
	}
	call.Reads = append(call.Reads, &catalog.TableRead{Table: d, Stream: stream})
	base := func(label string, columns []types.Field, inputs ...logical.Node) logical.Base {
		return logical.Base{Columns: columns, Inputs: inputs, Label: label, Range: d.Range}
	}
	scan := &logical.Scan{
		Base: base("CREATE TABLE", d.Stored), Stream: stream, Identifier: d.FlinkName(), Metadata: d.MetadataNames(),
		Mode: d.Options.SourceMode(len(d.KeyColumns()) > 0), PrimaryKey: keyPositions(d, d.Stored),
	}
	scan.Endless, scan.Origins = d.Options.IsEndless(), d.OriginNames()
	scan.Untranslatable = verdict.Refusal
	d.Options.Describe(call.Release, scan, func(column string) string { return cmp.Or(d.Column(column).MetadataKey, column) })
	scan.HintedOptions = d.HintedOptions
	if call.InBatch() && scan.Untranslatable == nil {
		scan.Untranslatable = checkBatchSource(call.Context, d, scan)
	}
	scan.Build = func(isRead func(string) bool, lookedUp bool) *diag.Failure {
		return verdict.Build(connector.Use{Reads: isRead, LookedUp: lookedUp})
	}
	for i := range stored {
		scan.Fields = append(scan.Fields, logical.ScanField(i))
	}
	var node logical.Node = scan
	if len(d.Fields) > len(stored) {
		exprs := slices.Clone(d.Exprs)
		for i, column := range d.Columns {
			if column.Expr == nil {
				exprs[i] = typed.NewColumn(d.Stored, slices.Index(stored, column.Name), column.Range)
			}
		}
		node = &logical.Project{Base: base("computed columns", d.Fields, node), Exprs: exprs}
	}
	if d.Rowtime >= 0 && !call.DeclaresBatch() {
		node = &logical.WatermarkAssign{
			Base: base("WATERMARK", d.WithRowtime(), node), Rowtime: d.Rowtime, Watermark: d.Watermark, IdleAfter: d.Options.IdleAfter(call.Release),
		}
	}
	return node, nil
}
