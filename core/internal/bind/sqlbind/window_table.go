package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// form is the one signature that Flink prints for a window table function.
func (f *windowFunction) form() string {
	if f.kind == logical.Session {
		return "SESSION(TABLE table_name [PARTITION BY (keycols, ...)], DESCRIPTOR(timecol), datetime interval)"
	}
	return f.name + "(TABLE table_name, DESCRIPTOR(timecol)" + strings.Repeat(", datetime interval", len(f.intervals)) +
		"[, datetime interval])"
}

// positional puts arguments that are given by name in their places.
func (b *binder) positional(call *sql.Expr, f *windowFunction) ([]*sql.Expr, error) {
	if len(call.Args) == 0 || call.Args[0].Kind != sql.Named {
		return call.Args, nil
	}
	params := slices.Concat([]string{"DATA", "TIMECOL"}, f.intervals, []string{"OFFSET"})
	args := make([]*sql.Expr, len(params))
	for _, arg := range call.Args {
		i := slices.Index(params, strings.ToUpper(arg.Text))
		if arg.Kind != sql.Named || i < 0 {
			return nil, b.unsupported(arg.Range, "this way of naming the arguments of %s", f.name)
		}
		args[i] = arg.Args[0]
	}
	return slices.DeleteFunc(args, func(arg *sql.Expr) bool { return arg == nil }), nil
}

func (b *binder) windowTable(call *sql.Expr, f *windowFunction) (*table, error) {
	args, err := b.positional(call, f)
	if err != nil {
		return nil, err
	}
	outside := b.over(&scope{})
	required := 2 + len(f.intervals)
	if len(args) == 0 {
		return nil, b.unsupported(call.Range, "%s over anything but a table", f.name)
	}
	input, err := b.tableArgument(call, args[0])
	if err != nil {
		return nil, err
	}
	if !b.Has(release.WindowTableFunctions) {
		return nil, b.noWindowTables(call, f, args[0], input.fields)
	}
	if len(args) < required || len(args) > required+1 {
		return nil, b.wrongCount(f.name, call.Range, required).Explain("sql-window.usage", "usage", f.form())
	}
	inside := &scope{columns: input.fields, relations: []*relation{{fields: input.fields}}, standalone: true}
	time, err := b.descriptor(args[1], inside)
	if err != nil {
		return nil, err
	}
	intervals, err := outside.values(args[2:])
	if err != nil {
		return nil, err
	}
	if err := b.checkWindowTable(call, f, inside, time, intervals); err != nil {
		return nil, err
	}
	partition, err := b.over(inside).values(args[0].Args)
	if err != nil {
		return nil, err
	}
	return b.windowTableNode(call, f, input, time, intervals, partition), nil
}

// tableArgument binds the table or the subquery that a table function is called on.
func (b *binder) tableArgument(call, arg *sql.Expr) (*table, error) {
	switch {
	case arg.Kind == sql.Table && len(arg.Clauses) == 0:
		return b.namedTable(arg.Path, nil)
	case arg.Kind == sql.Subquery:
		return b.query(arg.Query, nil)
	case arg.Kind == sql.Column:
		_, err := b.over(&scope{}).value(arg)
		return nil, b.surround(withoutFixes(err).Explain("sql-window.table", "table", arg.Path), arg.Range, "TABLE ", "")
	}
	return nil, b.unsupported(call.Range, "%s over anything but a table", call.Op)
}

// withoutFixes drops the fixes of a failure, which took the name at fault for a column.
func withoutFixes(err error) *diag.Failure {
	if err == nil {
		return diag.Unsupported("a constant in place of a table or a column")
	}
	f := diag.AsFailure(err)
	f.Fixes = nil
	return f
}

func (b *binder) descriptor(e *sql.Expr, inside *scope) (*typed.Expr, error) {
	if e.Kind == sql.Column {
		_, err := b.over(&scope{}).value(e)
		return nil, b.surround(withoutFixes(err).Explain("sql-window.descriptor", "column", e.Path), e.Range, "DESCRIPTOR(", ")")
	}
	if e.Kind != sql.Call || e.Op != "DESCRIPTOR" || len(e.Args) != 1 || e.Args[0].Kind != sql.Column || len(e.Args[0].Path.Names) > 1 {
		return nil, b.unsupported(e.Range, "%s as the time of a window", b.code(e.Outer))
	}
	return b.over(inside).column(e.Args[0].Path)
}

func (b *binder) checkWindowTable(call *sql.Expr, f *windowFunction, inside *scope, time *typed.Expr, intervals []*typed.Expr) error {
	if wrong := slices.IndexFunc(intervals, func(arg *typed.Expr) bool { return !arg.Type.Is(types.Intervals) }); wrong >= 0 {
		descriptor := "COLUMN_LIST"
		if !b.Has(release.ColumnListDescriptors) {
			descriptor = "RecordType:peek_no_expand(UNKNOWN " + time.Name + ")"
		}
		names := append([]string{b.recordName(inside.columns), descriptor}, b.typeNames(intervals)...)
		failure := b.cannotApply(f.name, call.Range, names, f.form()).Explain("sql-window.usage", "usage", f.form())
		return b.surround(failure, intervals[wrong].Range, "INTERVAL '", "' SECOND")
	}
	if !time.Type.Is(types.Timestamps) {
		failure := diag.Validation("The window function %s requires the timecol to be TIMESTAMP or TIMESTAMP_LTZ, but is %s.\n"+
			"Besides, the timecol must be a time attribute type in streaming mode.", f.form(), b.typeName(time.Type))
		return b.notATime(b.wrapped(failure), inside, time.Range, time.Type)
	}
	return nil
}

// recordName is how Calcite names the type of a table's row.
func (b *binder) recordName(fields []types.Field) string {
	return "RecordType(" + strings.Join(mapEach(fields, func(f types.Field) string { return b.typeName(f.Type) + " " + f.Name }), ", ") + ")"
}

func (b *binder) notOneColumn(at source.Range, fields []types.Field) *diag.Failure {
	return b.cannotApply("$SCALAR_QUERY", at, []string{b.recordName(fields)}, "'$SCALAR_QUERY(<RECORDTYPE(SINGLE FIELD)>)'")
}

// noWindowTables is the refusal of Flink 1.11, which takes the table for a subquery that should give one value.
func (b *binder) noWindowTables(call *sql.Expr, f *windowFunction, data *sql.Expr, fields []types.Field) error {
	var at source.Range
	if data.Kind == sql.Subquery {
		at = data.Range
	}
	failure := b.notOneColumn(at, fields)
	if f.kind == logical.Slide || f.kind == logical.Session {
		failure = diag.Reject("java.lang.AssertionError",
			"Was not expecting value '%s' for enumeration 'org.apache.calcite.sql.SqlKind' in this context", f.name)
	}
	failure.Range = b.locate(call.Path.Range())
	failure.Fixes = append(failure.Fixes, switchTo(release.WindowTableFunctions.Releases()[0]))
	return failure.Explain("sql-window.release", "function", f.name)
}

func (b *binder) windowTableNode(
	call *sql.Expr, f *windowFunction, input *table, time *typed.Expr, intervals, partition []*typed.Expr,
) *table {
	bound := types.Sized(types.Timestamp, 3).WithNotNull(true)
	fields := append(slices.Clone(input.fields), types.Field{Name: "window_start", Type: bound},
		types.Field{Name: "window_end", Type: bound}, types.Field{Name: "window_time", Type: time.Type.WithNotNull(true)})
	node := &logical.WindowTable{Base: b.base(f.name, call.Range, fields, input.node), Window: f.window(intervals)}
	node.Window.Time, node.Window.Range = time.Index, node.Range
	if len(intervals) > len(f.intervals) {
		node.Window.Offset = intervals[len(f.intervals)].Value.Int()
	}
	for _, key := range partition {
		node.Window.Partition = append(node.Window.Partition, key.Index)
	}
	for _, interval := range intervals {
		if interval.Type.Root == types.IntervalYearMonth {
			node.Flaw = &logical.Flaw{Kind: logical.IntervalOfMonths, Range: b.locate(interval.Range)}
		} else if interval.Kind != typed.Literal {
			node.Flaw = &logical.Flaw{Kind: logical.ComputedInterval, Range: b.locate(interval.Range)}
		}
	}
	return &table{node: node, fields: fields, hidden: input.hidden}
}
