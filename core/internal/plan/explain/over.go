package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// split is the projection that Calcite cuts from beneath a select list with OVER. The columns that are read as they are
// come first, under the names that they have beneath all projections. Each other value follows, named by its position.
type split struct {
	// values holds each column of the window's input, over the row beneath all projections.
	values   []*typed.Expr
	plain    []int
	computed []*typed.Expr
}

// selectLists returns the projection that follows each OVER window of a table.
func selectLists(table logical.Node) map[logical.Node]*logical.Project {
	found := map[logical.Node]*logical.Project{}
	logical.Walk(table, func(n logical.Node) {
		if project, ok := n.(*logical.Project); ok {
			found[project.Inputs[0]] = project
		}
	}, func(*logical.Stream) {})
	return found
}

// beneathProjections returns a table's columns over the first row that no projection makes. To Calcite, a name that the Table API
// gives is a call, and so is the property of a group window.
func (p *printer) beneathProjections(table logical.Node) []*typed.Expr {
	project, ok := table.(*logical.Project)
	if !ok || p.inVersions && project.Aliases || declaresProctime(project) {
		columns := columnsOf(table.Info().Columns)
		if window, ok := table.(*logical.WindowAggregate); ok && window.Clause {
			for i := len(columns) - len(window.Properties); i < len(columns); i++ {
				columns[i] = rowexpr.Call("AS", columns[i].Type, columns[i])
			}
		}
		return columns
	}
	beneath := p.beneathProjections(project.Inputs[0])
	exprs := calc{exprs: project.Exprs}.over(beneath).exprs
	for i, e := range exprs {
		if e.IsLargerThan(largestCalc) {
			return columnsOf(project.Columns)
		}
		if written := project.Exprs[i]; i < project.Named || !project.Clause && written.Kind == typed.Column && written.Name != project.Columns[i].Name {
			exprs[i] = rowexpr.Call("AS", e.Type, e)
		}
	}
	return exprs
}

// declaresProctime reports whether a projection is a table's computed columns, with processing time among them.
func declaresProctime(project *logical.Project) bool {
	_, overScan := project.Inputs[0].(*logical.Scan)
	return overScan && !project.Clause && slices.ContainsFunc(project.Exprs, func(e *typed.Expr) bool { return e.Type.Attribute == types.Proctime && e.Kind == typed.Call })
}

func (p *printer) newSplit(over *logical.Over, selected *logical.Project) *split {
	s := &split{values: p.beneathProjections(over.Inputs[0])}
	width := len(s.values)
	var note func(e *typed.Expr)
	note = func(e *typed.Expr) {
		switch {
		case e.Kind == typed.Column && e.Index >= width:
			for _, arg := range over.Calls[e.Index-width].Args {
				note(arg)
			}
			for _, key := range over.Order {
				s.note(s.values[key.Column])
			}
			for _, key := range over.Partition {
				s.note(s.values[key])
			}
		case rowexpr.Uses(e, width, logical.Unbounded):
			for _, arg := range e.Args {
				note(arg)
			}
		default:
			s.note(calc{exprs: []*typed.Expr{e}}.over(s.values).exprs[0])
		}
	}
	all := columnsOf(over.Columns)
	if selected != nil {
		all = slices.Concat(selected.Exprs, all[width:])
	}
	for _, e := range all {
		note(e)
	}
	slices.Sort(s.plain)
	s.plain = slices.Compact(s.plain)
	return s
}

func (s *split) note(value *typed.Expr) {
	if value.Kind == typed.Column {
		s.plain = append(s.plain, value.Index)
	} else if at, _ := s.find(value); at < 0 && value.Kind != typed.Literal {
		s.computed = append(s.computed, value)
	}
}

// find returns a value's position and name, or -1 if the select list has no use for it.
func (s *split) find(value *typed.Expr) (int, string) {
	if value.Kind == typed.Column {
		return slices.Index(s.plain, value.Index), value.Name
	}
	i := slices.IndexFunc(s.computed, func(e *typed.Expr) bool { return typed.Same(e, value) })
	if i < 0 {
		return -1, ""
	}
	return len(s.plain) + i, "$" + strconv.Itoa(len(s.plain)+i)
}

// windowInput builds the input of an OVER window or of a rank that was one, with a column for each of some further
// values. Row gives the node's input columns, and then those values, over what it builds.
func (p *printer) windowInput(n *physical.Node, further ...*typed.Expr) (input *operator, row []*typed.Expr) {
	wanted := whole(n.Input())
	places := lists.Map(slices.Concat(wanted.exprs, further), func(e *typed.Expr) int { return wanted.place(e, "$", 0) })
	order := lists.Span(0, len(wanted.exprs))
	if over, ok := n.Origin.(*logical.Over); ok && !p.alone {
		s, written := p.newSplit(over, p.selectLists[over]), over.Inputs[0].Info().Columns
		positions := make([]int, len(order))
		for i, e := range wanted.exprs {
			value := e.ReplaceColumns(func(column *typed.Expr) *typed.Expr {
				if at := types.IndexOf(written, n.Input().Columns[column.Index].Name); at >= 0 {
					return s.values[at]
				}
				return column
			})
			var name string
			if positions[i], name = s.find(value); positions[i] >= 0 {
				wanted.names[i] = name
			}
		}
		// An OVER window takes no column that it has no use for.
		if physical.Is[*physical.OverAggregate](n) {
			needed := mentioned(slices.Concat(p.wanted.exprs, p.wanted.where, n.Keys(), orderValues(n.Op.(*physical.OverAggregate).Order)))
			order = slices.DeleteFunc(order, func(i int) bool {
				return positions[i] < 0 && !slices.Contains(needed, i) && !slices.Contains(places[len(n.Input().Columns):], i)
			})
		}
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(uint(positions[a]), uint(positions[b])) })
	}
	input = p.give(n.Input(), calc{exprs: lists.Pick(wanted.exprs, order), names: lists.Pick(wanted.names, order), renames: true})
	return input, lists.Map(places, func(place int) *typed.Expr {
		return typed.NewColumn(input.columns, max(0, slices.Index(order, place)), n.Range).WithType(wanted.exprs[place].Type)
	})
}

func orderValues(keys []physical.OrderKey) []*typed.Expr {
	return lists.Map(keys, func(key physical.OrderKey) *typed.Expr { return key.Value })
}

// overAggregate spells a SUM of SQL that may be null as Calcite does: as a count, and a sum that starts at zero.
func (p *printer) overAggregate(n *physical.Node, op *physical.OverAggregate) (*operator, []*typed.Expr) {
	var args []*typed.Expr
	for _, call := range op.Calls {
		args = append(args, slices.DeleteFunc(slices.Clone(call.Args), func(arg *typed.Expr) bool { return arg.Kind == typed.Literal })...)
	}
	input, row := p.windowInput(n, args...)
	width, names := len(n.Input().Columns), p.texts(row, input.names())
	o := above("OverAggregate", exchange(input, n.Input().Mode, p.texts(op.Keys, names)...))
	o.columns = slices.Clone(o.columns)
	var calls []string
	result := func(function string, call physical.Call, t *types.Type) *typed.Expr {
		text := joined(lists.Map(call.Args, func(arg *typed.Expr) string {
			if arg.Kind == typed.Literal {
				return p.constant(arg)
			}
			return names[width+slices.Index(args, arg)]
		}))
		if call.Distinct {
			text = "DISTINCT " + text
		}
		text = function + "(" + cmp.Or(text, "*") + ")"
		if !slices.Contains(calls, text) {
			calls, o.columns = append(calls, text), append(o.columns, types.Field{Name: "w0$o" + strconv.Itoa(len(calls)), Type: t})
		}
		return typed.NewColumn(o.columns, len(input.columns)+slices.Index(calls, text), n.Range)
	}
	results := row[:width:width]
	for _, call := range op.Calls {
		if call.Func.Kind != aggregate.Sum || call.Type.NotNull || !n.IsClause() {
			results = append(results, result(functionName(call), call, call.Type))
			continue
		}
		hasRows := rowexpr.Test("greaterThan", result("COUNT", call, rowexpr.BigInt()), rowexpr.Integer(0))
		results = append(results, rowexpr.Case(hasRows, result("$SUM0", call, call.Type), rowexpr.Null(call.Type)))
	}
	selected := input.names()
	for i, call := range calls {
		selected = append(selected, call+" AS "+o.columns[len(input.columns)+i].Name)
	}
	return o.addAny("partitionBy", p.texts(op.Keys, names)...).addAny("orderBy", p.order(op.Order, names)...).
		add("window", p.frameText(op.Frame)).add("select", selected...), results
}

func (p *printer) frameText(frame physical.Frame) string {
	unit := "RANG"
	if frame.Rows {
		unit = "ROWS"
	} else if p.Has(release.RangeSpeltInPlans) {
		unit = "RANGE"
	}
	bound := func(distance int64, side string) string {
		switch distance {
		case 0:
			return "CURRENT ROW"
		case logical.Unbounded:
			return "UNBOUNDED " + side
		}
		return fmt.Sprint(distance, " ", side)
	}
	return " " + unit + " BETWEEN " + bound(frame.Preceding, "PRECEDING") + " AND " + bound(frame.Following, "FOLLOWING")
}
