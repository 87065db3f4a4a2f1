package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session/option"
	"tableplay/core/types"
)

// duration writes milliseconds in the largest unit that divides them.
func duration(millis int64) string {
	for i, unit := range [...]int64{86_400_000, 3_600_000, 60_000, 1000} {
		if millis%unit == 0 && millis != 0 {
			return fmt.Sprint(millis/unit, " ", [...]string{"d", "h", "min", "s"}[i])
		}
	}
	return fmt.Sprint(millis, " ms")
}

// windowText writes a table function's window, after the terms that say how a row finds it. Keys are a session's.
func windowText(w logical.Window, keys []string, terms ...string) string {
	terms = append(terms, term([...]string{"size", "size", "gap", "max_size"}[w.Kind], duration(w.Size)))
	switch w.Kind {
	case logical.Slide:
		terms = append(terms, term("slide", duration(w.Step)))
	case logical.Cumulate:
		terms = append(terms, term("step", duration(w.Step)))
	case logical.Session, logical.Tumble:
	}
	if w.Offset != 0 {
		terms = append(terms, term("offset", duration(w.Offset)))
	}
	if w.Kind == logical.Session && len(keys) > 0 {
		terms = append(terms, term("partition keys", keys...))
	}
	return [...]string{"TUMBLE", "HOP", "SESSION", "CUMULATE"}[w.Kind] + "(" + joined(terms) + ")"
}

func (p *printer) windowTable(n *physical.Node, op *physical.WindowTableFunction) *operator {
	input := p.give(n.Input(), whole(n.Input()))
	keys := p.texts(op.Keys, input.names())
	if op.Window.Kind == logical.Session {
		input = exchange(input, n.Input().Mode, keys...)
	}
	window := windowText(op.Window, keys, term("time_col", p.text(op.Time, input.names())))
	return above("WindowTableFunction", input).add("window", window).appendOwn(n)
}

// withProperties gives an aggregate some properties of its window as its last columns, and returns how they are selected.
func (g *grouping) withProperties(alias string, own, properties []logical.WindowProperty, names []string) (selected []string) {
	first := len(g.columns) - len(own)
	mine := slices.Clone(g.columns[first:])
	g.columns = g.columns[:first:first]
	for i, property := range properties {
		selected = append(selected, [...]string{"start", "end", "rowtime", "proctime"}[property]+"('"+alias+") AS "+names[i])
		g.columns = append(g.columns, types.Field{Name: names[i], Type: types.Sized(types.Timestamp, 3)})
	}
	for i, property := range own {
		at := first + max(0, slices.Index(properties, property))
		g.columns[at].Type = mine[i].Type
		g.results[first+i] = typed.NewColumn(g.columns, at, g.node.Range)
	}
	return selected
}

func (p *printer) windowAggregate(n *physical.Node, op *physical.WindowAggregate) (*operator, []*typed.Expr) {
	times := op.Attached
	if times == nil {
		times = []*typed.Expr{op.Time}
	}
	g := p.groupingOf(n, &op.Aggregation, times...)
	if n.IsGroupWindow() {
		return g.groupWindow(op), g.results
	}
	properties, names := []logical.WindowProperty{logical.WindowStart, logical.WindowEnd}, []string{"window_start", "window_end"}
	if last := slices.Max(op.Properties); last > logical.WindowEnd {
		properties, names = append(properties, last), append(names, "window_time")
	}
	selected := g.withProperties("w$", op.Properties, properties, names)
	found, slice, sliceTerm := []string{term("time_col", g.nameOf(times[0]))}, "$slice_end", "slice_end"
	if op.Attached != nil {
		found, slice, sliceTerm = []string{term("win_start", g.nameOf(times[0])), term("win_end", g.nameOf(times[1]))}, "$window_end", "win_end"
	}
	window := []string{term("window", windowText(op.Window, g.keys, found...))}
	merges := !slices.ContainsFunc(op.Calls, func(call physical.Call) bool { return !call.Func.Merges() && !call.GivesKey })
	if p.quoted || !merges || n.Clock != types.Rowtime || op.Window.Kind == logical.Session || p.Is(option.AggregatePhases, "ONE_PHASE") || n.Final ||
		len(g.keys) == 0 && strings.HasSuffix(g.input.name, "Limit") {
		return g.single("WindowAggregate", window, selected), g.results
	}
	sliced := []string{term("window", windowText(op.Window, nil, term(sliceTerm, slice)))}
	return g.twoPhases("WindowAggregate", [2][]string{window, sliced}, [2][]string{{"slice_end('w$) AS " + slice}, selected}), g.results
}

// groupWindow is the older kind of window. SQL gives it all of its properties, if it asks for any.
func (g *grouping) groupWindow(op *physical.WindowAggregate) *operator {
	n, w := g.node, op.Window
	alias, properties, names := cmp.Or(w.Alias, "w"), op.Properties, types.Names(n.Columns[len(n.Columns)-len(op.Properties):])
	if n.IsClause() {
		alias = "w$"
	}
	if n.IsClause() && len(properties) > 0 {
		properties = []logical.WindowProperty{logical.WindowStart, logical.WindowEnd, logical.WindowRowtime, logical.WindowProctime}
		names = []string{"w$start", "w$end", "w$rowtime", "w$proctime"}
		if n.Clock == types.Proctime {
			properties, names = slices.Delete(properties, 2, 3), slices.Delete(names, 2, 3)
		}
	}
	window := fmt.Sprintf("%sGroupWindow('%s, %s, %d", [...]string{"Tumbling", "Sliding", "Session", ""}[w.Kind], alias, g.nameOf(op.Time), w.Size)
	if w.Kind == logical.Slide {
		window += fmt.Sprint(", ", w.Step)
	}
	terms := []string{term("window", window+")")}
	if len(names) > 0 {
		terms = append(terms, term("properties", names...))
	}
	name := map[bool]string{false: "GroupWindowAggregate", true: "GroupWindowTableAggregate"}[op.GivesRows()]
	return g.single(name, terms, g.withProperties(alias, op.Properties, properties, names))
}
