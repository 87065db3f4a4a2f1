package limit

import (
	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Search charges the budget for comparing with so many names. Lists are searched from end to end, so this is what
// bounds the width of a table and the number of tables. If the caller ignores the error, the next to spend meets it.
func (b *Budget) Search(names int) error {
	const namesPerStep = 16
	if !b.Spend(names / namesPerStep) {
		return Exhausted()
	}
	return nil
}

// Parsing charges the budget for parsing SQL or a string expression, which a program may have computed.
func (b *Budget) Parsing(text string) *diag.Failure {
	const stepsPerByte = 4
	switch {
	case len(text) > api.MaxProgramBytes:
		return diag.OverLimit(diag.Say("limit.text", "size", api.MaxProgramBytes>>20))
	case !b.Spend(stepsPerByte * len(text)):
		return Exhausted()
	}
	return nil
}

// Bounded returns a type after charging the budget for its size, which a loop could double at each turn.
func (b *Budget) Bounded(t *types.Type) (*types.Type, error) {
	level := []*types.Type{t}
	for depth := 0; len(level) > 0; depth++ {
		if depth > source.MaxDepth {
			return nil, TooDeep(source.MaxDepth)
		}
		const workPerType = 100
		if !b.Spend(workPerType * len(level)) {
			return nil, Exhausted()
		}
		var next []*types.Type
		for _, parent := range level {
			next = append(next, parent.Children()...)
		}
		level = next
	}
	return t, nil
}
