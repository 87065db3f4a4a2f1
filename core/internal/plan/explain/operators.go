package explain

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/types"
)

// operatorOf returns Flink's operator for a node. Where their columns differ, it also gives each of the node's in terms of the operator's.
func (p *printer) operatorOf(n *physical.Node) (o *operator, columns []*typed.Expr) {
	switch op := n.Op.(type) {
	case *physical.Values:
		o = p.tuples(n.Columns, op.Rows)
	case *physical.Union:
		// Flink joins the inputs two at a time.
		o = p.give(n.Input(), whole(n.Input()))
		for _, input := range n.Inputs[1:] {
			o = union([]*operator{o, p.give(input, whole(input))}, modeText(n.Mode))
		}
	case *physical.DropUpdateBefore:
		o = above("DropUpdateBefore", placeholder(n.Input()))
	case *physical.UpsertMaterialize:
		o = above("SinkMaterializer", placeholder(n.Input())).add("key", p.texts(op.Keys, nil)...)
	case *physical.ChangelogNormalize:
		o = p.normalize(n, op)
	case *physical.Expand:
		o = p.expand(n, op)
	case *physical.Unnest:
		if calls := n.Input().Calls(); len(calls) == 1 && calls[0].Code != nil && calls[0].Code.GivesRows && !p.alone {
			o, columns = p.tableAggregate(n, op)
		} else {
			o = p.unnest(n, op)
		}
	case *physical.Replicate:
		o, columns = p.replicate(n, op)
	case *physical.GroupAggregate:
		o, columns = p.groupAggregate(n, op)
	case *physical.WindowAggregate:
		o, columns = p.windowAggregate(n, op)
	case *physical.WindowTableFunction:
		o = p.windowTable(n, op)
	case *physical.OverAggregate:
		o, columns = p.overAggregate(n, op)
	case *physical.Rank:
		if op.Limit {
			o = p.limit(n, op)
		} else {
			o, columns = p.rank(n, op.Ranking)
		}
	case *physical.Deduplicate:
		o, columns = p.rank(n, op.Ranking)
	case *physical.WindowRank:
		o, columns = p.rank(n, op.Ranking)
	case *physical.TemporalSort:
		o = p.sort(n, "TemporalSort", op.Order)
		if n.Clock == types.Regular || op.Order[0].Descending {
			o.name = "Sort"
		}
	case *physical.Sort:
		o = p.sort(n, "Sort", op.Order)
		if op.Offset > 0 || op.Fetch >= 0 {
			o.name = map[bool]string{true: "Limit", false: "SortLimit"}[len(op.Order) == 0]
			o.add("offset", fmt.Sprint(op.Offset)).add("fetch", fmt.Sprint(op.Fetch))
		}
	case *physical.Match:
		o = p.match(n, op)
	case *physical.ProcessTableFunction:
		o = above("ProcessTableFunction", p.give(n.Input(), whole(n.Input())))
		o.columns = n.Columns
		o.add("invocation", op.Invocation).add("uid", "null").add("select", strings.Join(o.names(), ",")).add("rowType", rowType(o.columns))
	default:
		if n.Joining() == nil {
			o = p.keyed(Name(n), n, nil)
			o.columns = n.Columns
			break
		}
		o, columns = p.join(n, n.Joining())
	}
	o.mode = modeText(n.Mode)
	return o, columns
}

// keyed returns an operator that takes all of n's input, shuffled by some of its columns.
func (p *printer) keyed(name string, n *physical.Node, keys []*typed.Expr) *operator {
	input := p.give(n.Input(), whole(n.Input()))
	return above(name, exchange(input, n.Input().Mode, p.texts(keys, input.names())...))
}

// appendOwn adds the columns that n has beyond its input's.
func (o *operator) appendOwn(n *physical.Node) *operator {
	o.columns = withUniqueNames(slices.Concat(o.columns, n.Columns[len(n.Input().Columns):]))
	return o
}

// withUniqueNames numbers each name that an earlier column has.
func withUniqueNames(columns []types.Field) []types.Field {
	columns, taken := slices.Clone(columns), map[string]bool{}
	for i, column := range columns {
		for suffix := 0; taken[columns[i].Name]; suffix++ {
			columns[i].Name = column.Name + strconv.Itoa(suffix)
		}
		taken[columns[i].Name] = true
	}
	return columns
}

func (p *printer) normalize(n *physical.Node, op *physical.ChangelogNormalize) *operator {
	o := p.keyed("ChangelogNormalize", n, op.Keys)
	if shuffle := o.inputs[0]; shuffle.name == "Exchange" {
		shuffle.mode = shuffle.inputs[0].mode
	}
	o.add("key", p.texts(op.Keys, o.names())...)
	if op.Condition != nil && !p.quoted {
		o.add("condition", p.text(op.Condition, o.names()))
	}
	return o
}

func (p *printer) unnest(n *physical.Node, op *physical.Unnest) *operator {
	o := above("Correlate", p.give(n.Input(), whole(n.Input())))
	variable := "$cor" + strconv.Itoa(p.unnests) + "."
	p.unnests++
	names := lists.Map(o.names(), func(name string) string { return variable + name })
	call := p.text(op.Collection, names)
	o.appendOwn(n)
	if code := op.Collection.Code; code != nil && code.GivesRows {
		if n.IsClause() {
			return correlate(o, call, call, op.Outer)
		}
		return correlate(o, p.text(op.Collection, positionNames(len(names))), p.text(op.Collection, o.names()), op.Outer)
	}
	call = map[bool]string{false: "$UNNEST_ROWS$1(", true: "$UNNEST_ROWS_WITH_ORDINALITY$1("}[op.Numbered] + call + ")"
	if own := o.columns[len(names):]; len(own) == 1 && op.Collection.Type.Elem.Root != types.Row {
		own[0].Name = "f0"
		o.columns = withUniqueNames(o.columns)
	}
	return correlate(o, call, call, op.Outer)
}

func correlate(o *operator, invocation, call string, outer bool) *operator {
	return o.add("invocation", invocation).add("correlate", "table("+call+")").add("select", strings.Join(o.names(), ",")).
		add("rowType", rowType(o.columns)).add("joinType", map[bool]string{false: "INNER", true: "LEFT"}[outer])
}

// replicate gives the function the count and then the row, and takes the row from what it gives.
func (p *printer) replicate(n *physical.Node, op *physical.Replicate) (*operator, []*typed.Expr) {
	width := len(n.Origin.Info().Columns)
	wanted := picking(n.Input(), lists.Span(0, width))
	wanted.exprs, wanted.names = slices.Insert(wanted.exprs, 0, op.Times), slices.Insert(wanted.names, 0, "$f0")
	if op.Times.Kind == typed.Column {
		wanted.names[0], wanted.where = op.Times.Name, []*typed.Expr{rowexpr.Test("greaterThan", op.Times, rowexpr.Integer(0).WithType(types.Of(types.Integer)))}
	}
	o := above("Correlate", p.give(n.Input(), wanted))
	call := "$REPLICATE_ROWS$1(" + strings.Join(o.names(), ",") + ")"
	invocation := "$REPLICATE_ROWS$1(" + joined(positionNames(width+1)) + ")"
	o.columns = withUniqueNames(slices.Concat(o.columns, o.columns[1:]))
	all := columnsOf(o.columns)
	return correlate(o, invocation, call, false), slices.Concat(all[width+1:], all[:1], all[:1])
}

// expand is an Expand as tableplay runs it. In a whole plan, [grouping.expanded] gives Flink's.
func (p *printer) expand(n *physical.Node, op *physical.Expand) *operator {
	o := above("Expand", p.give(n.Input(), whole(n.Input())))
	names := o.names()
	o.columns = n.Columns
	return o.add("projects", lists.Map(op.Rows, func(row []*typed.Expr) string {
		texts := p.texts(row, names)
		for i, e := range row {
			if e.Kind == typed.Literal {
				texts[i] = p.constant(e)
			}
			texts[i] = named(texts[i], n.Columns[i].Name)
		}
		return "{" + joined(texts) + "}"
	})...)
}

func (p *printer) match(n *physical.Node, op *physical.Match) *operator {
	o := p.keyed("Match", n, op.Keys)
	names, written := o.names(), n.Origin.(*logical.Match)
	o.columns = n.Columns
	var measures, conditions []string
	for i, measure := range op.Measures {
		measures = append(measures, "FINAL("+p.formula(measure, names, "")+") AS "+n.Columns[len(op.Keys)+i].Name)
	}
	positions := positionNames(len(names))
	for _, variable := range op.Variables {
		if variable.Condition != nil {
			conditions = append(conditions, variable.Name+"="+p.formula(variable.Condition, positions, variable.Name))
		}
	}
	skip := [...]string{"SKIP TO NEXT ROW", "SKIP PAST LAST ROW", "SKIP TO FIRST ", "SKIP TO LAST "}[op.Skip.Kind] + op.Skip.Variable
	return o.addAny("partitionBy", p.texts(op.Keys, names)...).add("orderBy", p.order(op.Order, names)...).addAny("measures", measures...).
		add("rowsPerMatch", "ONE ROW PER MATCH").add("after", skip).add("pattern", Pattern(written.Pattern)).add("define", "{"+joined(conditions)+"}")
}
