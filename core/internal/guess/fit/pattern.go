package fit

import (
	"slices"

	"tableplay/core/internal/plan/logical"
)

// pattern is a MATCH_RECOGNIZE, with the places of its input's columns.
type pattern struct {
	*logical.Match
	inputs []*place
}

// shortRun returns the variables of a short match, one for each row. A repetition goes round so many times if it may.
func shortRun(p *logical.Pattern, times int) (run []string) {
	switch p.Kind {
	case logical.PatternVariable:
		return []string{p.Variable}
	case logical.PatternRepetition:
		if p.Most >= 0 {
			times = min(times, p.Most)
		}
		run = slices.Repeat(shortRun(p.Parts[0], times), min(max(p.Least, times), mostRows+1))
		return run[:min(len(run), mostRows+1)]
	default:
		for _, part := range p.Parts {
			run = append(run, shortRun(part, times)...)
		}
		return run
	}
}

// match turns the first rows of a source into a match: they share a partition, and each meets its variable's condition.
func (f *fitter) match(p pattern) {
	first := slices.IndexFunc(p.inputs, func(input *place) bool { return input != nil })
	if first < 0 {
		return
	}
	// Two rows let a condition look back, but take time.
	u, run := p.inputs[first].use, shortRun(p.Pattern, 2)
	if p.Within != nil || len(run) > len(u.passing) {
		run = shortRun(p.Pattern, 0)
	}
	if u.Replace == nil || len(run) > len(u.passing) || slices.ContainsFunc(p.inputs, func(input *place) bool { return input != nil && input.use != u }) {
		return
	}
	rows := u.passing[:len(run)]
	for n, r := range rows {
		for _, column := range p.Partition {
			if key := p.inputs[column]; key != nil && !r.pinned[key.name()] && !slices.Contains(u.key, key.field) {
				shared, _ := f.read(key, rows[0])
				f.write(key, r, shared)
				pin([]cell{{key, r}})
			}
		}
		if condition := p.Conditions[run[n]]; condition != nil {
			places, cells := f.readings(condition, p.inputs, run[:n+1], rows)
			f.solve(f.puzzles(condition.Value, places), cells, func(other *row) bool { return other == r })
			pin(cells)
		}
	}
}

// readings returns what a condition reads, once the first rows have been taken by the variables of a run. Aggregates are left to chance.
func (f *fitter) readings(condition *logical.Formula, inputs []*place, run []string, rows []*row) (places []*place, cells []cell) {
	for _, reading := range condition.Readings {
		var c cell
		if reading.Kind == logical.ReadLast || reading.Kind == logical.ReadFirst {
			c.place = f.placeOf(reading.Value, inputs)
		}
		var taken []*row
		for n, variable := range run {
			if variable == reading.Variable || reading.Variable == logical.AnyVariable {
				taken = append(taken, rows[n])
			}
		}
		if reading.Kind == logical.ReadLast {
			slices.Reverse(taken)
		}
		if c.place != nil && reading.Offset >= 0 && reading.Offset < len(taken) {
			c.row = taken[reading.Offset]
		}
		places, cells = append(places, c.place), append(cells, c)
	}
	return places, cells
}
