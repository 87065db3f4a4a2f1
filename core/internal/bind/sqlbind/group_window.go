package sqlbind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// windowFunction is TUMBLE, HOP, CUMULATE or SESSION.
type windowFunction struct {
	name      string
	kind      logical.WindowKind
	intervals []string // the names of its interval parameters as a table function
}

var windowFunctions = [...]windowFunction{
	{"TUMBLE", logical.Tumble, []string{"SIZE"}},
	{"HOP", logical.Slide, []string{"SLIDE", "SIZE"}},
	{"SESSION", logical.Session, []string{"GAP"}},
	{"CUMULATE", logical.Cumulate, []string{"STEP", "SIZE"}},
}

var propertySuffixes = [...]string{
	logical.WindowStart: "START", logical.WindowEnd: "END", logical.WindowRowtime: "ROWTIME", logical.WindowProctime: "PROCTIME",
}

func windowFunctionOf(name string) *windowFunction {
	for i := range windowFunctions {
		if windowFunctions[i].name == name {
			return &windowFunctions[i]
		}
	}
	return nil
}

// groupWindowOf returns the window function that a name such as TUMBLE or HOP_START belongs to, or nil.
func groupWindowOf(name string) *windowFunction {
	name, suffix, hasSuffix := strings.Cut(name, "_")
	if name == "CUMULATE" || hasSuffix && !slices.Contains(propertySuffixes[:], suffix) {
		return nil
	}
	return windowFunctionOf(name)
}

// window returns the window that the function makes of its intervals.
func (f *windowFunction) window(intervals []*typed.Expr) logical.Window {
	window := logical.Window{Kind: f.kind, Size: intervals[len(f.intervals)-1].Value.Int()}
	if len(f.intervals) == 2 {
		window.Step = intervals[0].Value.Int()
	}
	return window
}

// groupWindow is a window function in GROUP BY. Its arguments are the time and then the intervals.
type groupWindow struct {
	function *windowFunction
	written  *sql.Expr
	args     []*typed.Expr
}

// operatorName is the name of a group function in Flink's messages.
func (b *binder) operatorName(f *windowFunction) string {
	if f.kind == logical.Tumble || b.Has(release.GroupWindowsHaveInnerNames) {
		return "$" + f.name
	}
	return f.name
}

// argumentsOf returns a call's arguments with their parentheses, on one line.
func (b *binder) argumentsOf(call *sql.Expr) string {
	return b.oneLine(source.Range{Start: call.Path.Range().End, End: call.Range.End})
}

func (b *exprBinder) windowArguments(e *sql.Expr, name string) ([]*typed.Expr, error) {
	args, err := b.values(e.Args)
	if err != nil {
		return nil, err
	}
	f := groupWindowOf(e.Op)
	required := 1 + len(f.intervals)
	usage := e.Op + "(time, " + strings.ToLower(strings.Join(f.intervals, ", ")) + ")"
	if len(args) < required || len(args) > required+1 {
		return nil, b.wrongCount(name, e.Range, required).Explain("sql-window.usage", "usage", usage)
	}
	wrong := slices.IndexFunc(args[1:required], func(arg *typed.Expr) bool { return !arg.Type.Is(types.Intervals) })
	if args[0].Type.Is(types.Datetimes) && wrong < 0 && (len(args) == required || args[required].Type.Root == types.Time) {
		return args, nil
	}
	form := "'" + name + "(<DATETIME>" + strings.Repeat(", <DATETIME_INTERVAL>", len(f.intervals))
	failure := b.cannotApply(name, e.Range, b.typeNames(args), form+")'\n"+form+", <TIME>)'")
	if !args[0].Type.Is(types.Datetimes) {
		return nil, b.notATime(failure, b.scope, e.Args[0].Outer, args[0].Type)
	}
	failure.Explain("sql-window.usage", "usage", usage)
	if wrong >= 0 && e.Args[wrong+1].Kind == sql.Number {
		b.surround(failure, e.Args[wrong+1].Outer, "INTERVAL '", "' SECOND")
	}
	return nil, failure
}

// notATime explains a window over something that is no time attribute, and offers those that the table has.
func (b *binder) notATime(f *diag.Failure, s *scope, at source.Range, t *types.Type) *diag.Failure {
	f.Range = b.locate(at)
	f.Explain("sql-window", "column", b.code(at), "type", t)
	for _, column := range s.columns {
		if column.Type.Attribute != types.Regular {
			b.write(f, column.Name, b.renamedInWindows(b.code(at), column.Name)...)
		}
	}
	return f
}

// renamedInWindows replaces the time in every window function of the statement, since they must agree.
func (b *binder) renamedInWindows(old, name string) (intents []diag.Intent) {
	tokens := sql.Tokens(b.text.Text, b.dialect)
	for i := 2; i < len(tokens); i++ {
		callee := strings.ToUpper(b.code(tokens[i-2].Range))
		if b.code(tokens[i].Range) == old && (groupWindowOf(callee) != nil || callee == "DESCRIPTOR") {
			intents = append(intents, fix.Replace(tokens[i].Range, fix.Column(name)))
		}
	}
	return intents
}

func (b *exprBinder) bindGroupWindow(g *grouping, e *sql.Expr) error {
	f := groupWindowOf(e.Op)
	args, err := b.windowArguments(e, b.operatorName(f))
	if err != nil {
		return err
	}
	refuse := func(kind logical.FlawKind) {
		g.flaw = cmp.Or(g.flaw, &logical.Flaw{Kind: kind, Range: b.locate(e.Range), Function: f.name})
	}
	if g.window != nil {
		refuse(logical.SecondGroupWindow)
		return nil
	}
	g.window = &groupWindow{f, e, args}
	if len(args) > 1+len(f.intervals) {
		refuse(logical.AlignedWindow)
	}
	for _, interval := range args[1 : 1+len(f.intervals)] {
		if interval.Kind != typed.Literal {
			refuse(logical.ComputedInterval)
		} else if interval.Type.Root == types.IntervalYearMonth {
			refuse(logical.IntervalOfMonths)
		}
	}
	return nil
}

// windowProperty binds TUMBLE_START and its kin, and refuses TUMBLE itself outside GROUP BY.
func (b *exprBinder) windowProperty(e *sql.Expr) (*typed.Expr, error) {
	f := groupWindowOf(e.Op)
	_, suffix, _ := strings.Cut(e.Op, "_")
	if suffix == "" {
		failure := b.invalid(e.Range, "Group function '%s' can only appear in GROUP BY clause", b.operatorName(f))
		return nil, b.replace(failure.Explain("sql-window.outside", "function", f.name), e.Path.Range(), f.name+"_START")
	}
	args, err := b.windowArguments(e, e.Op)
	if err != nil {
		return nil, err
	}
	property, t := logical.WindowProperty(slices.Index(propertySuffixes[:], suffix)), args[0].Type
	if property <= logical.WindowEnd && b.Has(release.PlainWindowBounds) {
		t = types.Sized(types.Timestamp, 3).WithNotNull(true)
	}
	if b.grouping == nil {
		argumentTypes := args[0].Type.WithAttribute(types.Regular).String() + strings.Repeat(", INTERVAL SECOND(3) NOT NULL", len(f.intervals))
		b.flaw = &logical.Flaw{Kind: logical.UngroupedProperty, Range: b.locate(e.Range), Function: f.name, Property: e.Op, ArgumentTypes: argumentTypes}
		return typed.NewLiteral(nullOf(t).Value, t, e.Range), nil
	}
	if window := b.grouping.window; window == nil || window.function != f || !slices.EqualFunc(window.args, args, same) {
		return nil, b.unmatchedProperty(e, f, suffix)
	}
	return b.placeholder(propertyMark, suffix, property, t, e.Range), nil
}

func (b *exprBinder) unmatchedProperty(e *sql.Expr, f *windowFunction, suffix string) error {
	failure := b.invalid(e.Range, "Call to auxiliary group function '%s' must have matching call to group function '%s' in GROUP BY clause",
		e.Op, b.operatorName(f))
	g := b.grouping
	if g.window == nil {
		failure.Explain("sql-window.ungrouped", "property", e.Op, "function", f.name)
		call, before, at := f.name+b.argumentsOf(e), " GROUP BY ", b.fromEnd
		if g.clause != nil {
			before, at = ", ", g.clause.Range().End
		}
		return b.propose(failure, diag.Say("sql-not-grouped.add", "column", call), insertSQL(at, before+call))
	}
	failure.Explain("sql-window.mismatch", "property", e.Op, "window", g.window.written.Op+b.argumentsOf(g.window.written))
	return b.replace(failure, e.Range, g.window.written.Op+"_"+suffix+b.argumentsOf(g.window.written))
}

func (b *binder) windowAggregate(input logical.Node, window *groupWindow, node *logical.WindowAggregate, properties []*typed.Expr) logical.Node {
	at, time := window.written.Range, window.args[0]
	input, positions := b.withColumns(input, window.function.name, at, time)
	node.Inputs, node.Window = []logical.Node{input}, window.function.window(window.args[1:])
	node.Window.Time, node.Window.Range = positions[0], b.locate(at)
	for _, placeholder := range properties {
		property := meaningOf[logical.WindowProperty](b, placeholder)
		node.Properties = append(node.Properties, property)
		if property == logical.WindowRowtime && time.Type.Attribute == types.Proctime {
			node.Flaw = &logical.Flaw{Kind: logical.RowtimeOfProctimeWindow, Range: b.locate(placeholder.Range), Function: window.function.name}
		}
	}
	return node
}
