package explain

import (
	"fmt"
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/release"
	"tableplay/core/types"
)

// order writes sort keys, each column once.
func (p *printer) order(keys []physical.OrderKey, names []string) (texts []string) {
	values := p.texts(orderValues(keys), names)
	for i, key := range keys {
		if slices.Index(values, values[i]) == i {
			texts = append(texts, values[i]+map[bool]string{false: " ASC", true: " DESC"}[key.Descending])
		}
	}
	return texts
}

func (p *printer) sort(n *physical.Node, name string, order []physical.OrderKey) *operator {
	o := p.keyed(name, n, nil)
	return o.addAny("orderBy", p.order(order, o.names())...)
}

// strategy is given the position in Flink's row of each input column.
func (p *printer) strategy(op *physical.Rank, positions []int) string {
	if p.quoted {
		return "UndefinedStrategy"
	}
	key := lists.Pick(positions, op.RowKey)
	slices.Sort(key)
	return [...]string{"AppendFastStrategy", "UpdateFastStrategy[" + numbers(key, ",") + "]", "RetractStrategy"}[op.Strategy]
}

func (p *printer) limit(n *physical.Node, op *physical.Rank) *operator {
	offset, fetch := fmt.Sprint(op.Top.First-1), fmt.Sprint(op.Top.Last-op.Top.First+1)
	if len(op.Order) > 0 {
		strategy := p.strategy(op, lists.Span(0, len(n.Columns)))
		return p.sort(n, "SortLimit", op.Order).add("offset", offset).add("fetch", fetch).add("strategy", strategy)
	}
	wanted := whole(n.Input())
	wanted.limit = op.Top.Last
	return above("Limit", exchange(p.give(n.Input(), wanted), n.Input().Mode)).add("offset", offset).add("fetch", fetch)
}

func keptRow(rank physical.Ranking) string {
	if rank.Order[0].Descending {
		return "LastRow"
	}
	return "FirstRow"
}

func clockName(clock types.Attribute) string {
	if clock == types.Proctime {
		return "PROCTIME"
	}
	return "ROWTIME"
}

// rank gives a Top-N or a deduplication, within windows or not.
func (p *printer) rank(n *physical.Node, rank physical.Ranking) (*operator, []*typed.Expr) {
	numberName := p.numberName(n)
	input, row := p.windowInput(n)
	names := p.texts(row, input.names())
	keys, order := p.texts(rank.Keys, names), p.order(rank.Order, names)
	o := above("Rank", exchange(input, n.Input().Mode, keys...))
	var clock types.Attribute
	if len(rank.Order) == 1 {
		clock = rank.Order[0].Value.Type.Attribute
	}
	switch op := n.Op.(type) {
	case *physical.WindowRank:
		bounds := p.texts(op.Attached, names)
		o.name = "WindowRank"
		o.add("window", windowText(op.Window, nil, term("win_start", bounds[0]), term("win_end", bounds[1])))
		if rank.KeepsOneRow() && clock != types.Regular {
			o.name = "WindowDeduplicate"
			return o.add("keep", keptRow(rank)).add("partitionKeys", keys...).add("orderKey", p.text(rank.Order[0].Value, names)).add("order", clockName(clock)), row
		}
	case *physical.Deduplicate:
		// The job has a Deduplicate even where the plan has a Rank.
		if !p.Has(release.DeduplicationInRank) || p.alone && !p.quoted {
			o.name = "Deduplicate"
			return o.add("keep", keptRow(rank)).add("key", keys...).add("order", clockName(n.Clock)), row
		}
		o.add("strategy", p.strategy(&physical.Rank{}, nil))
	case *physical.Rank:
		o.add("strategy", p.strategy(op, rowexpr.Positions(row)))
	}
	if clock == types.Rowtime && p.Has(release.DeduplicationInRank) && o.name == "Rank" {
		order[0] = "ROWTIME " + order[0]
	}
	places := fmt.Sprintf("rankStart=%d, rankEnd=%d", rank.Top.First, rank.Top.Last)
	if rank.Top.LastFrom != nil {
		places = "rankEnd=" + p.text(rank.Top.LastFrom, names)
	}
	function := "ROW_NUMBER"
	if rank.Top.Function == aggregate.Rank || rank.Top.Function == aggregate.DenseRank {
		function = aggregate.Of(rank.Top.Function).SQL[0]
	}
	if rank.Numbered {
		o.columns = append(slices.Clone(o.columns), types.Field{Name: numberName, Type: rowexpr.BigInt()})
		row = append(row, typed.NewColumn(o.columns, len(o.columns)-1, n.Range))
	}
	return o.add("rankType", function).add("rankRange", places).add("partitionBy", keys...).add("orderBy", order...).add("select", o.names()...), row
}

// numberName is the user's name for a row's number, which is lost if the query only passes on what the window's select list has.
func (p *printer) numberName(n *physical.Node) string {
	selected := p.selectLists[n.Origin]
	if p.alone || selected == nil || p.losesNames(n) {
		return "w0$o0"
	}
	if i := slices.Index(rowexpr.Positions(selected.Exprs), len(n.Origin.Info().Columns)-1); i >= 0 {
		return selected.Columns[i].Name
	}
	return "w0$o0"
}

// losesNames reports whether the select list of n's window only picks columns, and nothing more is wanted of it.
func (p *printer) losesNames(n *physical.Node) bool {
	selected := p.selectLists[n.Origin]
	_, isOver := n.Origin.(*logical.Over)
	return isOver && selected != nil && n.IsClause() && len(p.wanted.where) == 0 && !slices.Contains(rowexpr.Positions(p.wanted.exprs), -1) &&
		slices.Equal(p.wanted.names, types.Names(selected.Columns))
}
