package exec

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/physical"
)

// asking is the variables that a row was shown to. Overflows says that the last of them wanted it, and had no room.
type asking struct {
	first, last int
	overflows   bool
}

// refusal says why a candidate could not take a row.
func (m *matcher) refusal(row int, asked asking) diag.Text {
	last := m.plan.Variables[asked.last]
	if asked.overflows {
		return diag.Say("pattern.overflow", "row", row+1, "name", last.Name, "most", last.Most)
	}
	names := lists.Map(m.plan.Variables[min(asked.first, asked.last):asked.last+1], func(variable physical.Variable) string { return variable.Name })
	if len(names) > 1 {
		return diag.Say("pattern.refused-by-all", "row", row+1, "names", names)
	}
	return diag.Say("pattern.refused", "row", row+1, "name", last.Name)
}

func (m *matcher) traceRow(p *partition, number int) {
	if t := m.run.tracer; t != nil && t.fits() {
		row := p.row(number)
		t.tick.PatternRows = append(t.tick.PatternRows, api.PatternRow{
			Step: m.id, Key: m.keyText(p.key), Number: number + 1, Values: m.run.texts(row.row, m.node.Input().Columns), From: row.from.list(),
		})
	}
}

func (m *matcher) traceCandidate(p *partition, c candidate, fate api.CandidateFate, reason diag.Text) {
	t := m.run.tracer
	if t == nil || !t.fits() {
		return
	}
	traced := api.Candidate{Step: m.id, Key: m.keyText(p.key), ID: c.id, First: c.start + 1, Taken: m.taken(c), Fate: fate}
	if !reason.IsZero() {
		traced.Reason = reason.In(m.run.job.Locale)
	}
	t.tick.Candidates = append(t.tick.Candidates, traced)
}

func (m *matcher) taken(c candidate) (taken []api.TakenRows) {
	for i, count := range c.counts {
		if count > 0 {
			taken = append(taken, api.TakenRows{Variable: m.plan.Variables[i].Name, Count: count})
		}
	}
	return taken
}

func (m *matcher) state() []api.StatePart {
	candidates := m.statePart("pattern.candidates", keyColumns(m.plan.Keys), "pattern.first-row", "pattern.taken")
	waiting := m.statePart("running.waiting", m.node.Input().Columns)
	for p := range m.partitions.all() {
		all := slices.Concat(p.open, p.complete)
		slices.SortFunc(all, func(a, b candidate) int { return a.id - b.id })
		for _, c := range all[1:] { // the first has not started
			taken := lists.Map(m.taken(c), func(rows api.TakenRows) string { return fmt.Sprintf("%s × %d", rows.Variable, rows.Count) })
			candidates.add(p.key, c.start+1, strings.Join(taken, ", "))
		}
		for row := range p.waiting.All() {
			waiting.add(row.row)
		}
	}
	return append(candidates.done(), waiting.done()...)
}

// warnOfHeldMatches tells of a complete match that the end of the input has not let go.
func (r *run) warnOfHeldMatches() {
	for _, s := range r.steps {
		m, ok := s.op.(*matcher)
		if !ok || m.watermark != endOfTime {
			continue
		}
		for p := range m.partitions.all() {
			if len(p.complete) > 0 {
				r.job.Note(diag.Warn(m.place(), "pattern-ignored.held", "first", p.complete[0].start+1, "earlier", p.open[0].start+1))
			}
		}
	}
}
