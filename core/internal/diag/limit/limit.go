// Package limit bounds what one request may cost. docs/limits.md states the same figures for users.
package limit

import "tableplay/core/internal/diag"

// The sizes past which a request is refused.
const (
	// ValueBytes bounds one string, array or map that a program computes.
	ValueBytes = 16 << 20
	// CallDepth bounds recursion in a pasted program, and the height of an expression or a plan.
	CallDepth = 200
	// ExpressionNodes bounds an expression once BETWEEN, NULLIF and their like are spelt out.
	ExpressionNodes = 200_000
	// LoopWork is the most that one loop of a pasted program may take. Interpreting is slow, and most such loops never end.
	LoopWork = 2_000_000
	// WorkPerRecord is added for each record read, so that a long stream is not mistaken for a runaway job.
	WorkPerRecord = 2_000
)

// Budget counts work in units of about one interpreted operation, or one row through one operator.
type Budget struct {
	// size is what it started with, and records counts those that were read.
	left, size, records int64
	watch               *watch
	loan                loan
	// spentOn is the work of each suspect, by which a refusal is worded.
	spentOn [suspects]int64
}

// NewBudget returns a budget of so many units.
func NewBudget(units int64) *Budget {
	return &Budget{left: units, size: units, loan: loan{shares: sharesAtStart}}
}

// Spend takes units, and reports whether there were enough. If not, the caller returns [Exhausted].
func (b *Budget) Spend(units int) bool {
	b.left -= int64(units)
	return b.left >= 0
}

// Exhaust spends all that is left.
func (b *Budget) Exhaust() { b.left = -1 }

// Grant adds the units that a record earns.
func (b *Budget) Grant(units int) {
	b.records++
	b.loan.shares += sharesPerRecord
	if b.watch == nil {
		b.left += int64(units)
	} else {
		b.left = b.watch.next(b.left, units)
	}
}

// Left returns the units that remain.
func (b *Budget) Left() int64 { return b.left }

// Exhausted is the refusal of a job that has spent its budget.
func Exhausted() *diag.Failure { return diag.OverLimit(diag.Say(unnamedWork)) }

// ValueTooLarge is the refusal to compute a value of more than [ValueBytes].
func ValueTooLarge() *diag.Failure {
	return diag.OverLimit(diag.Say("limit.value", "size", ValueBytes>>20))
}

// TooDeep is the refusal to nest further than depth.
func TooDeep(depth int) *diag.Failure { return diag.OverLimit(diag.Say("limit.depth", "depth", depth)) }
