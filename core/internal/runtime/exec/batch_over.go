package exec

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

// batchOver sorts all rows by partition and order, and then computes each call with its whole partition in view.
type batchOver struct {
	waitingRows
	plan             *physical.OverAggregate
	comparePartition func(a, b value.Row) int
	within           [2]function.Eval
	calls            []overCall
	pair, row        value.Row
}

// overCall is one call, with the rows from one place up to another in its tally.
type overCall struct {
	*calls
	tally    tally
	from, to int
}

// position is where the current row stands in its partition.
type position struct {
	rows []timed
	at   int
	// Its peers, which tie with it, and its frame each run from one place up to another. Rank counts the sets of peers.
	peersFrom, peersTo, from, to, rank int
}

func newBatchOver(s *step, plan *physical.OverAggregate) *batchOver {
	partition := lists.Map(plan.Keys, func(key *typed.Expr) physical.OrderKey { return physical.OrderKey{Value: key, NullsFirst: true} })
	o := &batchOver{
		waitingRows: waitingRows{step: s, compare: rowOrder(slices.Concat(partition, plan.Order))}, plan: plan, comparePartition: rowOrder(partition),
		within: [2]function.Eval{s.compile(plan.Frame.Within[0]), s.compile(plan.Frame.Within[1])}, pair: make(value.Row, 2),
	}
	for i := range plan.Calls {
		o.calls = append(o.calls, overCall{calls: callsOf(s, plan.Calls[i:i+1])})
	}
	return o
}

// countsRows reports whether any result depends on the order among rows that tie.
func (o *batchOver) countsRows() bool {
	return slices.ContainsFunc(o.plan.Calls, func(call physical.Call) bool {
		return o.plan.Frame.Rows || call.DependsOnOrder() || call.Func.NeedsOver && !call.Func.IsRanking()
	})
}

// runEnd returns the end of the rows that are equal to the one at a place.
func runEnd(rows []timed, from int, compare func(a, b value.Row) int) int {
	to := from + 1
	for to < len(rows) && compare(rows[from].row, rows[to].row) == 0 {
		to++
	}
	return to
}

func (o *batchOver) finish() error {
	o.sort()
	rows := o.rows
	o.rows = nil
	for len(rows) > 0 {
		size := runEnd(rows, 0, o.comparePartition)
		if err := o.emitPartition(rows[:size]); err != nil {
			return err
		}
		rows = rows[size:]
	}
	return nil
}

func (o *batchOver) emitPartition(rows []timed) error {
	p := &position{rows: rows}
	for ; p.at < len(rows); p.at++ {
		if p.at == p.peersTo {
			p.peersFrom, p.peersTo, p.rank = p.at, runEnd(rows, p.at, o.compare), p.rank+1
			o.hasTies = o.hasTies || p.peersTo > p.at+1
		}
		o.moveFrame(p)
		o.row = append(o.row[:0], rows[p.at].row...)
		for i := range o.calls {
			result, err := o.calls[i].result(p)
			if err != nil {
				return err
			}
			o.row = append(o.row, result)
		}
		if err := o.emit(change{o.row, rows[p.at].from, value.Insert}); err != nil {
			return err
		}
	}
	return nil
}

// moveFrame moves the ends of the frame on. As in Flink neither moves back, which shows where the order's key is null.
func (o *batchOver) moveFrame(p *position) {
	frame, size := o.plan.Frame, int64(len(p.rows))
	place := func(offset int64) int { return int(max(0, min(size, int64(p.at)+offset))) }
	switch {
	case frame.Rows || frame.Following == logical.Unbounded:
		p.to = place(min(size, frame.Following) + 1)
	case o.within[1] == nil:
		p.to = p.peersTo
	default:
		for p.to < len(p.rows) && o.isWithin(p, 1, p.to) {
			p.to++
		}
	}
	switch {
	case frame.Rows || frame.Preceding == logical.Unbounded:
		p.from = min(p.to, place(-max(-size, frame.Preceding)))
	case o.within[0] == nil:
		p.from = min(p.to, p.peersFrom)
	default:
		for p.from < p.to && !o.isWithin(p, 0, p.from) {
			p.from++
		}
	}
}

// isWithin reports whether a row lies on the inner side of one end of a RANGE frame. Two nulls are no distance apart.
func (o *batchOver) isWithin(p *position, end, other int) bool {
	key := o.plan.Order[0].Value.Index
	o.pair[0], o.pair[1] = p.rows[other].row[key], p.rows[p.at].row[key]
	if o.pair[0].IsNull() && o.pair[1].IsNull() {
		return [...]int64{o.plan.Frame.Preceding, o.plan.Frame.Following}[end] >= 0
	}
	return o.within[end](o.pair).Bool()
}

func (c *overCall) result(p *position) (value.Value, error) {
	switch c.plan[0].Func.Kind {
	case aggregate.RowNumber:
		return value.Int(int64(p.at + 1)), nil
	case aggregate.Rank:
		return value.Int(int64(p.peersFrom + 1)), nil
	case aggregate.DenseRank:
		return value.Int(int64(p.rank)), nil
	case aggregate.PercentRank:
		return value.Float(float64(p.peersFrom) / float64(max(1, len(p.rows)-1))), nil
	case aggregate.CumeDist:
		return value.Float(float64(p.peersTo) / float64(len(p.rows))), nil
	case aggregate.Ntile:
		return c.tile(p)
	case aggregate.Lag:
		return c.shifted(p, -1), nil
	case aggregate.Lead:
		return c.shifted(p, 1), nil
	}
	return c.overFrame(p)
}

// tile deals the rows into buckets, of which the first ones take the remainder.
func (c *overCall) tile(p *position) (value.Value, error) {
	buckets, rows, at := c.args[0].of(p.rows[p.at].row)[0].Int(), int64(len(p.rows)), int64(p.at)
	if buckets <= 0 {
		return value.Null, diag.Reject("java.lang.ArithmeticException", "/ by zero").At(c.plan[0].Range).Explain("batch-over.buckets")
	}
	size, larger := rows/buckets, rows%buckets
	if at < larger*(size+1) {
		return value.Int(at/(size+1) + 1), nil
	}
	return value.Int((at-larger)/size + 1), nil
}

func (c *overCall) shifted(p *position, direction int64) value.Value {
	args, offset, result := c.args[0].of(p.rows[p.at].row), int64(1), value.Null
	if len(args) > 1 {
		offset = args[1].Int()
	}
	if len(args) > 2 {
		result = args[2]
	}
	if other := int64(p.at) + direction*offset; other >= 0 && other < int64(len(p.rows)) {
		result = c.args[0].of(p.rows[other].row)[0]
	}
	if result.IsNull() && c.plan[0].Type.NotNull {
		return c.inPlaceOfNull(&c.plan[0])
	}
	return result
}

// inPlaceOfNull returns what Flink's generated code holds for a null, which shows where a call's type says NOT NULL.
func (c *calls) inPlaceOfNull(call *physical.Call) value.Value {
	if call.Func.NeedsOver && !c.lostNull {
		c.lostNull = true
		c.step.run.job.Note(diag.Warn(call.Range, "lag-loses-null", "function", call.Func.SQL[0]))
	}
	switch t := call.Type; {
	case t.Is(types.Integers | 1<<types.Date | 1<<types.Time):
		return value.Int(-1)
	case t.Is(types.Approximates):
		return value.Float(-1)
	case t.Is(types.CharacterStrings):
		return value.String("")
	case t.Root == types.Boolean:
		return value.Bool(false)
	}
	return value.Null
}

// overFrame brings the tally to the current frame. A call that cannot withdraw rows starts anew when one leaves.
func (c *overCall) overFrame(p *position) (value.Value, error) {
	if p.at == 0 || p.from >= c.to && c.from < c.to || p.from > c.from && (!c.plan[0].Retracts || c.from == c.to) {
		c.tally, c.from, c.to = c.start(), p.from, p.from
	}
	err := c.step.spend(p.from - c.from + p.to - c.to)
	for ; c.from < p.from && err == nil; c.from++ {
		err = c.apply(&c.tally, change{row: p.rows[c.from].row, kind: value.Delete})
	}
	for ; c.to < p.to && err == nil; c.to++ {
		err = c.apply(&c.tally, change{row: p.rows[c.to].row, kind: value.Insert})
	}
	return c.appendResults(nil, &c.tally)[0], err
}
