package exec

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/plan/physical"
)

// pairing is what all joins share: the keys of both sides, and the means to test and emit a pair of rows.
type pairing struct {
	*step
	plan       *physical.Joining
	keys       [2]*evaluator
	strictKeys []int
	condition  function.Eval
	// pair is a left row followed by a right one, which starts at width.
	pair  value.Row
	width int
}

func newPairing(s *step) pairing {
	n, plan := s.node, s.node.Joining()
	width := len(n.Inputs[0].Columns)
	return pairing{
		step: s, plan: plan, keys: [2]*evaluator{s.evaluator(plan.Keys), s.evaluator(plan.RightKeys)},
		strictKeys: n.StrictKeys(), condition: s.compile(plan.Condition), pair: make(value.Row, width+len(n.Inputs[1].Columns)), width: width,
	}
}

// canMatch reports whether any two rows with a key can meet. Real data has many nulls, and testing each pair of them is slow.
func (j *pairing) canMatch(key value.Row) bool {
	for _, i := range j.strictKeys {
		if key[i].IsNull() {
			return false
		}
	}
	return true
}

// place puts a row on its side of the pair. A nil row is all nulls.
func (j *pairing) place(side int, row value.Row) {
	half := j.pair[:j.width]
	if side == 1 {
		half = j.pair[j.width:]
	}
	copy(half, row)
	if row == nil {
		clear(half)
	}
}

// meets puts two rows in the pair and tests them. Failures and spent work show at the next check.
func (j *pairing) meets(side int, row, other value.Row) bool {
	j.place(side, row)
	j.place(1-side, other)
	return j.run.budget.SpendOn(limit.Joins, 1) && (j.condition == nil || j.condition(j.pair).Bool()) && j.run.scalars.Failure == nil
}

// check returns what [pairing.meets] left: the failure of the condition, or a spent budget.
func (j *pairing) check() error {
	if err := j.checked(); err != nil {
		return err
	}
	return j.spend(0)
}

// emitPair emits two rows side by side. The other may be the zero change, to pad with nulls.
func (j *pairing) emitPair(kind value.RowKind, side int, c, other change) error {
	j.place(side, c.row)
	j.place(1-side, other.row)
	return j.emit(change{j.pair, c.from.with(other.from), kind})
}

// sideParts starts the display of what each side holds.
func (j *pairing) sideParts() [2]*statePart {
	return [2]*statePart{
		j.statePart("running.left-rows", j.node.Inputs[0].Columns), j.statePart("running.right-rows", j.node.Inputs[1].Columns),
	}
}
