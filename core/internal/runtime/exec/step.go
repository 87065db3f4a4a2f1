package exec

import (
	"math"
	"slices"

	"tableplay/core/api"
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
	if n.Op == physical.Scan {
		inputs = append(inputs, r.addStream(n.Source.Stream, depth+1))
	}
	for _, input := range n.Inputs {
		inputs = append(inputs, r.addTable(input, depth+1))
	}
	s := r.addStep(&step{node: n}, inputs...)
	s.op = newOperator(s)
	if n.Op != physical.Scan {
		for side, input := range inputs {
			input.next, input.side = s.op, side
		}
	}
	if n.Clock == types.Proctime {
		r.clocked = append(r.clocked, s)
	}
	return s
}

func newOperator(s *step) operator {
	switch n := s.node; n.Op {
	case physical.Scan:
		return newScan(s)
	case physical.Values:
		s.run.addValues(s)
		return nil
	case physical.Project:
		if !n.IsRenaming() {
			return &projection{step: s, projections: []*evaluator{s.evaluator(n.Exprs)}}
		}
	case physical.Expand:
		return newExpand(s)
	case physical.Filter:
		return &filter{step: s, condition: s.compile(n.Condition)}
	case physical.Watermark:
		return newWatermarkAssigner(s)
	case physical.DropUpdateBefore:
		return dropUpdateBefore{s}
	case physical.Unnest, physical.Replicate:
		return &unnest{step: s, argument: s.compile(n.Argument)}
	case physical.Union:
	default:
		return newStatefulOperator(s)
	}
	return passage{s}
}

func newStatefulOperator(s *step) operator {
	switch n := s.node; n.Op {
	case physical.GroupAggregate:
		return newGroupAggregate(s)
	case physical.WindowAggregate, physical.WindowTable:
		return newWindow(s)
	case physical.Over:
		return newOver(s)
	case physical.Rank:
		return newTopN(s)
	case physical.WindowRank:
		return newWindowRank(s)
	case physical.Deduplicate:
		return &deduplicate{step: s, rows: newKeyed[latest](s, n.Keys)}
	case physical.Normalize:
		return &normalize{step: s, rows: newKeyed[change](s, n.Keys), condition: s.compile(n.Condition)}
	case physical.Materialize:
		return &materialize{step: s, rows: newKeyed[ordered.Arrivals[held]](s, n.Keys), identity: wholeRow(n.Columns)}
	case physical.Sort:
		return newTemporalSort(s)
	}
	return newJoin(s)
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

func (s *step) exhausted() error { return limit.Exhausted().At(s.place()) }

// hear takes note that an input's watermark has risen. It fires the timers that are due, and passes the watermark on.
func (s *step) hear() error {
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
	if watermark <= s.sent {
		return nil
	}
	s.sent = watermark
	for _, consumer := range s.consumers {
		if err := consumer.hear(); err != nil {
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
