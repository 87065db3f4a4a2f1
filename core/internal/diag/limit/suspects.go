package limit

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
)

// Suspect is a kind of work that can run away. The step that finds the budget spent is seldom the one that spent it.
type Suspect uint8

// The suspects.
const (
	Functions Suspect = iota
	Patterns
	Joins
	Windows
	Aggregates
	suspects
)

const unnamedWork = "limit.work"

// SpendOn is [Budget.Spend] for the work of a suspect.
func (b *Budget) SpendOn(suspect Suspect, units int) bool {
	b.spentOn[suspect] += int64(units)
	return b.Spend(units)
}

// Blame makes a refusal from [Exhausted] name what spent the budget, if one suspect stands out.
func (b *Budget) Blame(failure *diag.Failure) {
	const usualPerRecord, usualAtStart = 10, 1000
	most := slices.Max(b.spentOn[:])
	if failure == nil || failure.Text.Key != unnamedWork || most < usualAtStart+usualPerRecord*b.records {
		return
	}
	keys := [suspects]string{"limit.function", "limit.pattern", "limit.join", "limit.window", "limit.aggregate"}
	failure.Message = failure.Explain(keys[slices.Index(b.spentOn[:], most)]).Text.In(api.English)
}

// EndlessLoop is the refusal of a loop that has passed its [Budget.LoopFloor].
func EndlessLoop() *diag.Failure {
	return diag.OverLimit(diag.Say("limit.loop", "millions", LoopWork/1_000_000))
}

// Backtracking is the refusal of a match that takes far more steps than its text is long.
func Backtracking() *diag.Failure { return diag.OverLimit(diag.Say("limit.pattern")) }
