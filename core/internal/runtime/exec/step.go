package exec

import (
	"fmt"
	"math"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

// endOfTime is the watermark that ends a stream.
const endOfTime = math.MaxInt64

// change is a row on its way. The row is lent for one call: an operator that holds it on calls kept.
type change struct {
	row  value.Row
	from *origin
	kind value.RowKind
}

func (c change) kept() change {
	c.row = slices.Clone(c.row)
	return c
}

func (c change) as(kind value.RowKind) change {
	c.kind = kind
	return c
}

// sign is 1 for a change that adds its row, and -1 for one that withdraws it.
func (c change) sign() int64 {
	if c.kind.Adds() {
		return 1
	}
	return -1
}

// operator takes the changes of a table step's inputs. Side is the position of the input.
type operator interface {
	receive(side int, c change) error
}

// stateful is an operator that can show what it holds.
type stateful interface{ state() []api.StatePart }

// step is one operator's place in the running job: its neighbours, its time and its counts. Operators embed it.
type step struct {
	run *run
	id  int
	// A step is for a table's node, for a stream, or else a sink.
	node   *physical.Node
	stream *logical.Stream
	sink   *logical.Sink
	op     operator

	inputs, consumers []*step
	// next takes a table step's rows, on one of its sides, and readers take a stream step's elements.
	next    operator
	side    int
	readers []func(logical.Element) error

	// watermark is the least of the inputs'. Sent is the last that went on, which lags by delay.
	watermark, sent, delay int64
	// ownTime says that of the inputs' watermarks only the last goes on. Pending is the next of the step's own.
	ownTime bool
	pending int64
	timers  timerQueue
	// beforeWatermark, if set, sees each new watermark before the step's own moves.
	beforeWatermark func(int64) error

	emitted int
	late    lateness
	// fields caches the columns of a stream step.
	fields []types.Field
	// need is what the scans of a stream want of it, if it has any.
	need *logical.Need
}

func (r *run) addStep(s *step, inputs ...*step) *step {
	s.run, s.id, s.inputs = r, len(r.steps), inputs
	s.watermark, s.sent, s.pending = logical.NoTime, logical.NoTime, logical.NoTime
	for _, input := range inputs {
		input.consumers = append(input.consumers, s)
	}
	r.steps = append(r.steps, s)
	return s
}

// addTable adds the steps of a node and all beneath it.
func (r *run) addTable(n *physical.Node, depth int) *step {
	var inputs []*step
	scan, isScan := n.Op.(*physical.Scan)
	if isScan {
		inputs = append(inputs, r.addStream(scan.Source.Stream, depth+1))
		inputs[0].addNeed(scan.Need)
	}
	for _, input := range n.Inputs {
		inputs = append(inputs, r.addTable(input, depth+1))
	}
	s := r.addStep(&step{node: n}, inputs...)
	s.op = newOperator(s)
	if !isScan {
		receiver := s.receiver()
		for side, input := range inputs {
			input.next, input.side = receiver, side
		}
	}
	if n.Clock == types.Proctime {
		r.clocked = append(r.clocked, s)
	}
	return s
}

// newOperator returns what runs a table step's node.
func newOperator(s *step) operator {
	if s.node.Final {
		return newFinalOperator(s)
	}
	switch plan := s.node.Op.(type) {
	case *physical.Scan:
		return newScan(s, plan.Source)
	case *physical.Values:
		s.run.addValues(s, plan)
	case *physical.Project:
		if !s.node.IsRenaming() {
			return &projection{step: s, projections: []*evaluator{s.evaluator(plan.Exprs)}}
		}
	case *physical.Expand:
		return &projection{step: s, projections: lists.Map(plan.Rows, s.evaluator)}
	case *physical.Filter:
		return &filter{step: s, condition: s.compile(plan.Condition)}
	case *physical.WatermarkAssigner:
		return newWatermarkAssigner(s, plan)
	case *physical.ChangelogNormalize:
		return &normalize{step: s, rows: newKeyed[change](s, plan.Keys), condition: s.compile(plan.Condition)}
	case *physical.DropUpdateBefore:
		return dropUpdateBefore{s}
	case *physical.Unnest:
		return &unnest{step: s, plan: plan, argument: s.compile(plan.Collection)}
	case *physical.Replicate:
		return &unnest{step: s, argument: s.compile(plan.Times)}
	case *physical.Union:
	case *physical.GroupAggregate:
		return &groupAggregate{step: s, plan: plan, calls: newCalls(s), groups: newKeyed[group](s, plan.Keys)}
	case *physical.WindowAggregate:
		return newWindowAggregate(s, plan)
	case *physical.WindowTableFunction:
		return newWindowTable(s, plan)
	case *physical.OverAggregate:
		return newOver(s, plan)
	case *physical.Rank:
		return newTopN(s, plan)
	case *physical.Deduplicate:
		return &deduplicate{step: s, order: plan.Order[0], rows: newKeyed[latest](s, plan.Keys)}
	case *physical.WindowRank:
		return newWindowRank(s, plan)
	case *physical.Match:
		return newMatcher(s, plan)
	case *physical.TemporalSort:
		return &temporalSort{step: s, time: plan.Order[0].Value, compare: rowOrder(plan.Order[1:]), emittedUpTo: logical.NoTime}
	case *physical.Join:
		if plan.ProjectsRight() {
			return &regularJoin{newJoining(s, plan.RowKeys)}
		}
		return &semiJoin{newJoining(s, plan.RowKeys), plan.KeysDecide()}
	case *physical.IntervalJoin:
		return newIntervalJoin(s, plan)
	case *physical.WindowJoin:
		return &windowJoin{newJoining(s, [2][]int{}), plan.Ends}
	case *physical.TemporalJoin:
		if plan.Lookup {
			return &lookupJoin{newJoining(s, [2][]int{})}
		}
		return &temporalJoin{timedJoining: newTimedJoining(s, [2]*typed.Expr{plan.Time, plan.RightTime})}
	case *physical.ProcessTableFunction:
		return &changelogFunction{step: s, plan: plan.ChangelogFunction}
	case *physical.UpsertMaterialize:
		if plan.Strategy.WaitsForWatermarks() {
			return newConflictResolver(s, plan)
		}
		return &materialize{step: s, rows: newKeyed[ordered.Arrivals[held]](s, plan.Keys), identity: wholeRow(s.node.Columns)}
	default:
		panic(fmt.Sprintf("exec: no operator runs a %T", plan))
	}
	return passage{s}
}

// emit passes a change to the step's consumer, unless an expression or an aggregate's result failed in making it.
func (s *step) emit(c change) error {
	if s.run.scalars.Failure != nil {
		return s.checked()
	}
	s.emitted++
	if !s.run.budget.Spend(1) {
		return s.exhausted()
	}
	if s.run.tracer != nil {
		s.run.tracer.emission(s, c)
	}
	return s.next.receive(s.side, c)
}

// update emits the replacement of one row by another, with its -U if the consumer needs it.
func (s *step) update(before, after change) error {
	if s.node.SendsBefore() {
		if err := s.emit(before.as(value.UpdateBefore)); err != nil {
			return err
		}
	}
	return s.emit(after.as(value.UpdateAfter))
}

// drop notes that a change goes no further. The key names the reason, which takes no arguments.
func (s *step) drop(c change, key string) error {
	if s.run.tracer != nil {
		s.run.tracer.drop(s, c.from, diag.Say(key), false)
	}
	return nil
}

func (s *step) spend(units int) error {
	if !s.run.budget.Spend(units) {
		return s.exhausted()
	}
	return nil
}

func (s *step) spendOnWindows(units int) error {
	s.run.budget.SpendOn(limit.Windows, units)
	return s.spend(0)
}

func (s *step) exhausted() error { return limit.Exhausted().At(s.place()) }

// receiveWatermark is called when an input's watermark has risen. It fires the timers that are due, and passes the watermark on.
func (s *step) receiveWatermark() error {
	watermark := int64(endOfTime)
	for _, input := range s.inputs {
		watermark = min(watermark, input.sent)
	}
	if watermark <= s.watermark {
		return nil
	}
	if s.beforeWatermark != nil {
		if err := s.beforeWatermark(watermark); err != nil {
			return err
		}
	}
	s.watermark = watermark
	if s.node == nil || s.node.Clock != types.Proctime {
		if err := s.timers.fire(watermark); err != nil {
			return err
		}
	}
	switch {
	case watermark == endOfTime:
		return s.send(endOfTime)
	case s.ownTime || watermark < logical.NoTime+s.delay:
		return nil
	}
	return s.send(watermark - s.delay)
}

func (s *step) send(watermark int64) error {
	if watermark <= s.sent || s.holdsBack(watermark) {
		return nil
	}
	s.sent = watermark
	for _, consumer := range s.consumers {
		if err := consumer.receiveWatermark(); err != nil {
			return err
		}
	}
	return nil
}

// now is the time that the step's timers go by.
func (s *step) now() int64 {
	if s.node.Clock == types.Proctime {
		return s.run.clock
	}
	return s.watermark
}

// timeOf returns a row's event time, given where it stands, or else the processing time.
func (s *step) timeOf(row value.Row, column *typed.Expr) int64 {
	if s.node.Clock == types.Proctime {
		return s.run.clock
	}
	return row[column.Index].Int()
}
