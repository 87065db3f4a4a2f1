package streambind

import (
	"slices"
	"strings"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Target is what a table is converted to.
type Target struct {
	Kind logical.SinkKind
	// Info is the class or type information given to toAppendStream, toRetractStream or toDataStream; nil for none.
	Info *typeinfo.Type
	// Type is the data type given to toDataStream, if any.
	Type *types.Type
	// Schema and Mode are those given to toChangelogStream, if any.
	Schema *catalog.Schema
	Mode   logical.ChangelogMode
	// OnConflict is its last argument, if it has four.
	OnConflict logical.OnConflict
}

// ToStream is toAppendStream, toRetractStream, toDataStream or toChangelogStream. It records the sink in the context.
func ToStream(ctx *bind.Context, table logical.Node, target Target, call Call) (*logical.Stream, error) {
	if err := chargeSchema(ctx, target.Schema); err != nil {
		return nil, err
	}
	o := &output{ctx: ctx, table: table, call: call, target: target, columns: table.Info().Columns}
	o.sink = &logical.Sink{Kind: target.Kind, Input: table, Range: call.Range, NameRange: call.NameRange, Args: call.Args}
	prepare := o.prepareExternal
	if o.isLegacy() {
		prepare = o.prepareLegacy
	}
	failure := prepare()
	if failure == nil {
		failure = o.plan()
	}
	if failure != nil {
		_ = bind.OfferStrategies(failure, func(word string) diag.Intent {
			if target.Mode == 0 {
				return fix.AddArgument{Call: call.Range, Code: fix.List(fix.Plain("ChangelogMode.upsert()"), fix.ConflictStrategy(word))}
			}
			return fix.AddArgument{Call: call.Range, Code: fix.ConflictStrategy(word)}
		})
		return nil, failure.At(call.NameRange).During(diag.Build)
	}
	ctx.AddSink(call.Name, table, o.sink)
	return o.stream(), nil
}

// output is one table on its way to a stream.
type output struct {
	ctx     *bind.Context
	table   logical.Node
	columns []types.Field
	call    Call
	target  Target
	sink    *logical.Sink
	// info is the type of the elements, without toRetractStream's flag.
	info *typeinfo.Type
	// stored is the number of the sink's columns that make an element. A last one may be the timestamp.
	stored int
}

func (o *output) isLegacy() bool {
	return o.target.Kind == logical.AppendStream || o.target.Kind == logical.RetractStream
}

func (o *output) wantsRows() bool {
	info := o.target.Info
	return o.target.Type == nil && (info == nil || info.Kind == typeinfo.Generic && info.Class == typeinfo.RowClass)
}

// plainColumns are the table's columns as a stream has them.
func (o *output) plainColumns() []types.Field {
	columns := slices.Clone(o.columns)
	for i := range columns {
		columns[i].Type = columns[i].Type.WithAttribute(types.Regular)
		if o.isLegacy() {
			columns[i].Type = plannerType(columns[i].Type)
		}
	}
	return columns
}

func (o *output) prepareLegacy() *diag.Failure {
	o.sink.Accepts, o.info, o.stored = logical.InsertOnly, o.target.Info, len(o.columns)
	if o.target.Kind == logical.RetractStream {
		o.sink.Accepts = logical.AllChanges
	}
	var wanted []types.Field
	switch {
	case o.wantsRows():
		o.info = typeinfo.OfColumn(types.RowOf(o.plainColumns()...), knownTypes(o.table))
		return nil
	case o.info.Kind == typeinfo.Generic && strings.HasPrefix(o.info.Class, "org.apache.flink.api.java.tuple.Tuple"):
		return o.bareTuple()
	case o.info.Kind == typeinfo.POJO:
		for _, column := range o.columns {
			i := o.info.IndexOf(column.Name)
			if i < 0 {
				return o.noSuchField(column.Name)
			}
			wanted = append(wanted, types.Field{Name: column.Name, Type: o.info.Fields[i].Type.LegacyType()})
		}
	case o.info.IsComposite():
		wanted = o.info.LegacyType().Fields
	default:
		wanted = []types.Field{{Name: "f0", Type: o.info.LegacyType()}}
	}
	return o.castTo(wanted, nil)
}

func (o *output) prepareExternal() *diag.Failure {
	o.sink.Identifier, o.sink.Accepts = "*anonymous_datastream_sink$1*", o.target.Mode
	if o.target.Kind == logical.DataStream {
		o.sink.Accepts = logical.InsertOnly
	}
	switch {
	case o.wantsRows():
		return o.prepareRows()
	case o.target.Type != nil:
		known := knownTypes(o.table)
		if o.target.Info != nil {
			known[o.target.Info.Class] = o.target.Info
		}
		o.info = typeinfo.OfColumn(o.target.Type, known)
		o.info.External = true
	case o.target.Info.External:
		o.info = o.target.Info
	default:
		var err error
		if o.info, err = typeinfo.Reflect(typeinfo.Ref{Name: o.target.Info.Class, Class: o.target.Info.Declared}); err != nil {
			return diag.AsFailure(err).At(o.call.Args[len(o.call.Args)-1])
		}
	}
	wanted := o.info.Table.Fields
	if !o.info.IsComposite() {
		wanted = []types.Field{{Name: "f0", Type: o.info.Table}}
	}
	o.stored = len(wanted)
	return o.castTo(wanted, matchByName(types.Names(o.columns), types.Names(wanted)))
}

// matchByName returns the column for each field if the names are the same, or the same but for letter case; else nil.
func matchByName(columns, fields []string) []int {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		var order []int
		for _, field := range fields {
			if i := slices.IndexFunc(columns, func(column string) bool { return same(column, field) }); i >= 0 && !slices.Contains(order, i) {
				order = append(order, i)
			}
		}
		if len(order) == len(fields) && len(order) == len(columns) {
			return order
		}
	}
	return nil
}

// prepareRows is toDataStream or toChangelogStream to rows, which a schema may rename, retype or key.
func (o *output) prepareRows() *diag.Failure {
	resolved := resolvedSchema{ctx: o.ctx, declared: o.target.Schema}
	if resolved.declared == nil {
		resolved.declared = &catalog.Schema{}
	}
	resolved.Schema = *resolved.declared
	if !slices.ContainsFunc(resolved.Columns, catalog.Column.IsPhysical) {
		derived := o.plainColumns()
		stamps := slices.ContainsFunc(resolved.Columns, func(column catalog.Column) bool { return column.Metadata && !column.Virtual })
		if stamps && len(derived) > 0 && derived[len(derived)-1].Type.Is(types.Timestamps) {
			derived = derived[:len(derived)-1]
		}
		resolved.Columns = nil
		for _, column := range derived {
			resolved.Columns = append(resolved.Columns, catalog.Column{Name: column.Name, Type: column.Type})
		}
		resolved.Columns = append(resolved.Columns, resolved.declared.Columns...)
	}
	if failure := resolved.resolve(); failure != nil {
		return failure
	}
	var wanted, stored []types.Field
	for i, column := range resolved.Fields {
		switch declared := resolved.Columns[i]; {
		case declared.IsPhysical() && len(wanted) == len(stored):
			wanted, stored = append(wanted, column), append(stored, column)
		case declared.Expr == nil && !declared.Virtual && declared.Key() == "rowtime" && len(wanted) == len(stored):
			wanted = append(wanted, column)
		case declared.Expr == nil && !declared.Virtual:
			return diag.Unsupported("columnByMetadata(%q) in toChangelogStream", declared.Name).At(declared.Range)
		}
	}
	o.sink.PrimaryKey, o.stored = resolved.Key, len(stored)
	o.sink.Stated, o.sink.OnConflict = o.target.Mode, o.target.OnConflict
	if schema := o.target.Schema; schema != nil && schema.PrimaryKey != nil {
		o.sink.KeyRange = schema.PrimaryKey.Range
	}
	o.info = typeinfo.OfColumn(types.RowOf(stored...).WithNotNull(true), knownTypes(o.table))
	o.info.External = true
	if o.target.Schema == nil {
		return nil
	}
	return o.castTo(wanted, nil)
}

// castTo puts the casts on the table that its sink needs. Order gives the column for each, if not the one in its place.
func (o *output) castTo(wanted []types.Field, order []int) *diag.Failure {
	exprs := make([]*typed.Expr, len(o.columns))
	found := slices.Clone(o.columns)
	for i := range exprs {
		from := i
		if order != nil {
			from = order[i]
		}
		exprs[i], found[i] = typed.NewColumn(o.columns, from, o.call.Range), o.columns[from]
	}
	if position := firstMismatch(found, wanted); position != fits {
		return o.mismatch(found, wanted, position, order == nil)
	}
	changes := order != nil && !slices.IsSorted(order)
	for i, field := range wanted {
		column := found[i].Type
		if !types.NeedsNoCast(plannerType(column), sinkType(field.Type)) && !column.IsComposite() && column.Root != types.Raw {
			exprs[i], changes = function.Cast(exprs[i], sinkType(field.Type).WithNotNull(column.NotNull)), true
		}
		found[i].Type = exprs[i].Type
		if !o.isLegacy() {
			found[i].Type = found[i].Type.WithNotNull(field.Type.NotNull)
			changes = changes || field.Type.NotNull != column.NotNull
		}
		found[i].Name = field.Name
	}
	if changes {
		base := logical.Base{Columns: found, Inputs: []logical.Node{o.table}, Label: o.call.Name, Range: o.call.Range}
		o.sink.Input = &logical.Project{Base: base, Exprs: exprs}
	}
	return nil
}

// plan has the table planned at once, as Flink does. The old conversions then take the names from the optimised plan.
func (o *output) plan() *diag.Failure {
	pipeline, err := rules.Plan(o.ctx.Session, o.ctx.Log, o.sink)
	if err != nil || !o.isLegacy() {
		return diag.AsFailure(err)
	}
	names := pipeline.ColumnNames()
	if project, ok := o.sink.Input.(*logical.Project); ok && project.Aliases {
		// Table.as leaves its aliases in the plan, so the optimiser does not see that the step is idle.
		names = types.Names(o.columns)
	}
	for i, field := range o.info.Fields {
		if o.info.Kind == typeinfo.POJO && !slices.Contains(names, field.Name) {
			return o.noSuchColumn(field, names)
		}
		if o.wantsRows() {
			o.info.Fields[i].Name = names[i]
		}
	}
	switch {
	case o.info.Kind == typeinfo.Atomic && o.info.Root() != types.Varchar:
		// Flink hands on its internal rows as they are, under the wrong type.
		return diag.Unsupported("%s(table, %s.class)", o.call.Name, o.info.Code(false))
	case o.losesRetractions() && pipeline.Root.Updates():
		o.ctx.Note(diag.Warn(o.targetArgument(), "retractions-lost", "class", o.info.Code(false)))
	}
	return nil
}

// losesRetractions is true where Flink forgets the row kind while it sorts the columns into a POJO's order.
func (o *output) losesRetractions() bool {
	return o.target.Kind == logical.RetractStream && o.info.Kind == typeinfo.POJO && o.ctx.Has(release.POJOsLoseRetractions)
}

func (o *output) stream() *logical.Stream {
	element := types.RowOf(o.sink.Input.Info().Columns[:o.stored]...)
	convert := outward(element, o.info)
	if o.info.External && o.info.IsComposite() {
		convert = nil
	}
	info, isRetracting := o.info, o.target.Kind == logical.RetractStream
	if isRetracting && o.call.ScalaTypes {
		info = typeinfo.ScalaTupleOf(typeinfo.Boolean, o.info)
	} else if isRetracting {
		info = typeinfo.TupleOf(typeinfo.Boolean, o.info)
	}
	toElement := func(kind value.RowKind, row value.Row) (element logical.Element, err error) {
		switch {
		case o.isLegacy() && o.info == typeinfo.String:
			return element, o.stringAtom()
		case o.info.IsComposite():
			element.Value, err = convert.apply(value.List(slices.Clone(row[:o.stored])))
		default:
			element.Value = row[0]
		}
		if len(row) > o.stored && !row[o.stored].IsNull() {
			element.Timestamp, element.HasTimestamp = row[o.stored].Int(), true
		}
		if isRetracting {
			element.Value = value.List([]value.Value{value.Bool(kind.Adds() || o.losesRetractions()), element.Value})
		}
		element.Kind = kind
		return element, err
	}
	return &logical.Stream{Label: o.call.Name, Range: o.call.Range, Type: info, Op: &logical.FromTable{Sink: o.sink, Convert: toElement}}
}

// knownTypes collects, by class, the type information of all that a table is made from.
func knownTypes(table logical.Node) map[string]*typeinfo.Type {
	known, seen := map[string]*typeinfo.Type{}, map[logical.Node]bool{}
	var infos []*typeinfo.Type
	for nodes := []logical.Node{table}; len(nodes) > 0; nodes = nodes[1:] {
		if scan, ok := nodes[0].(*logical.Scan); ok {
			infos = append(infos, scan.Stream.Type)
		} else if !seen[nodes[0]] {
			seen[nodes[0]], nodes = true, append(nodes, nodes[0].Info().Inputs...)
		}
	}
	for ; len(infos) > 0; infos = infos[1:] {
		if info := infos[0]; info != nil {
			known[info.Class], infos = info, append(infos, info.Elem, info.Key)
			for _, field := range info.Fields {
				infos = append(infos, field.Type)
			}
		}
	}
	return known
}
