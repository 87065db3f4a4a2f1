package job

import (
	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Search charges the budget for comparing with so many names. Lists are searched from end to end, so this is what
// bounds the width of a table and the number of tables. If the caller ignores the error, the next to spend meets it.
func (j *Job) Search(names int) error {
	const namesPerStep = 16
	if !j.Budget.Spend(names / namesPerStep) {
		return limit.Exhausted()
	}
	return nil
}

// Parsing charges the budget for parsing SQL or a string expression, which a program may have computed.
func (j *Job) Parsing(text string) *diag.Failure {
	const stepsPerByte = 4
	switch {
	case len(text) > api.MaxProgramBytes:
		return diag.OverLimit(diag.Say("limit.text", "size", api.MaxProgramBytes>>20))
	case !j.Budget.Spend(stepsPerByte * len(text)):
		return limit.Exhausted()
	}
	return nil
}

// Bounded returns a type after charging the budget for its size, which a loop could double at each turn.
func (j *Job) Bounded(t *types.Type) (*types.Type, error) {
	level := []*types.Type{t}
	for depth := 0; len(level) > 0; depth++ {
		if depth > source.MaxDepth {
			return nil, limit.TooDeep(source.MaxDepth)
		}
		const workPerType = 100
		if !j.Budget.Spend(workPerType * len(level)) {
			return nil, limit.Exhausted()
		}
		var next []*types.Type
		for _, parent := range level {
			next = append(next, parent.Children()...)
		}
		level = next
	}
	return t, nil
}
