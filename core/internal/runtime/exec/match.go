package exec

import (
	"cmp"
	"container/heap"
	"fmt"
	"math"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// matcher runs MATCH_RECOGNIZE. Every row may start a candidate, and each candidate takes the next row of its key or dies.
type matcher struct {
	*step
	plan       *physical.Match
	partitions *keyed[partition]
	// compare orders the rows of one instant.
	compare    func(a, b value.Row) int
	conditions []*formula
	measures   []*formula
	// candidates counts those that were ever made.
	candidates int
	row        value.Row
}

// partition is one key's state.
type partition struct {
	key     value.Row
	waiting backlog
	// rows are the latest in order, as far back as a candidate reaches. Skipped counts those before them.
	rows    []timed
	skipped int
	// open holds the unfinished candidates and one that has not started. Complete ones wait for those that started earlier.
	open, complete candidateHeap
}

func (p *partition) row(number int) timed { return p.rows[number-p.skipped] }

// candidate is a run of consecutive rows, dealt to the variables in order.
type candidate struct {
	id int
	// start is the number of its first row within the key, and counts the rows of each variable up to the current one.
	start  int
	counts []int
}

const notStarted = math.MaxInt

// span returns the numbers of a variable's rows.
func (c candidate) span(variable int) (from, to int) {
	from = c.start
	for _, count := range c.counts[:min(variable, len(c.counts))] {
		from += count
	}
	if variable >= len(c.counts) {
		return from, from
	}
	return from, from + c.counts[variable]
}

func (c candidate) end() int {
	end, _ := c.span(len(c.counts))
	return end
}

// taking returns the candidate with one more row, for its current variable or a later one.
func (c candidate) taking(variable, row int) candidate {
	counts := make([]int, variable+1)
	copy(counts, c.counts)
	counts[variable]++
	return candidate{c.id, min(c.start, row), counts}
}

// candidateHeap is ordered by start alone, as Flink's queue is, so that the same one of two with equal starts comes first.
type candidateHeap []candidate

func (h candidateHeap) Len() int           { return len(h) }
func (h candidateHeap) Less(i, j int) bool { return h[i].start < h[j].start }
func (h candidateHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *candidateHeap) Push(c any)        { *h = append(*h, c.(candidate)) }

func (h *candidateHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func newMatcher(s *step, plan *physical.Match) *matcher {
	m := &matcher{step: s, plan: plan, partitions: newKeyed[partition](s, plan.Keys), compare: rowOrder(plan.Order[1:])}
	m.measures = lists.Map(plan.Measures, m.newFormula)
	m.conditions = lists.Map(plan.Variables, func(variable physical.Variable) *formula { return m.newFormula(variable.Condition) })
	return m
}

func (m *matcher) receive(_ int, c change) error {
	time := m.timeOf(c.row, m.plan.Order[0].Value)
	if m.node.Clock == types.Rowtime && time <= m.watermark {
		return m.dropBehind(c, "pattern.late", time, m.watermark)
	}
	p := m.partitions.find(c.row)
	if p == nil {
		p = m.partitions.add(partition{open: candidateHeap{{start: notStarted}}})
		p.key = m.partitions.addedKey()
	}
	if !p.waiting.add(c, time) {
		return nil
	}
	if m.node.Clock == types.Proctime && len(m.plan.Order) == 1 {
		return m.catchUp(p)
	}
	return m.wake(p, time)
}

func (m *matcher) wake(p *partition, time int64) error {
	return m.at(time, func() error { return m.catchUp(p) })
}

// catchUp takes all of a key's rows that time has passed. So matches come key by key, not in the order of time.
func (m *matcher) catchUp(p *partition) error {
	for now := m.now(); p.waiting.isDue(0, now); {
		rows := p.waiting.takeFirst(now)
		slices.SortStableFunc(rows, func(a, b timed) int { return m.compare(a.row, b.row) })
		if err := m.expire(p, rows[0].time); err != nil {
			return err
		}
		for _, row := range rows {
			if err := m.offer(p, row); err != nil {
				return err
			}
		}
	}
	return m.expire(p, m.now())
}

// expire ends the candidates that have outlasted WITHIN, which may free a match that waited for them.
func (m *matcher) expire(p *partition, now int64) error {
	if m.plan.Within == 0 {
		return nil
	}
	m.discard(p, &p.open, func(c candidate) bool { return p.row(c.start).time <= now-m.plan.Within }, diag.Say("pattern.expired"))
	if !m.run.job.Has(release.TimeoutsFreeMatches) {
		return nil
	}
	return m.settle(p, now)
}

// discard removes the started candidates that pass a test.
func (m *matcher) discard(p *partition, from *candidateHeap, test func(candidate) bool, reason diag.Text) {
	before := len(*from)
	*from = slices.DeleteFunc(*from, func(c candidate) bool {
		gone := c.start != notStarted && test(c)
		if gone {
			m.traceCandidate(p, c, api.CandidateDied, reason)
		}
		return gone
	})
	if len(*from) < before {
		heap.Init(from)
	}
}

// offer shows the next row to every candidate.
func (m *matcher) offer(p *partition, row timed) error {
	p.rows = append(p.rows, row)
	number := p.skipped + len(p.rows) - 1
	m.traceRow(p, number)
	var open, complete candidateHeap
	started := false
	for _, c := range p.open {
		successors, refusers := m.successors(p, c, number)
		if err := cmp.Or(m.checked(), m.spend(1+len(successors))); err != nil {
			return err
		}
		for i, next := range successors {
			if i > 0 || c.start == notStarted {
				m.candidates++
				next.id = m.candidates
			}
			if next.complete {
				heap.Push(&complete, next.candidate)
				m.traceCandidate(p, next.candidate, api.CandidateWaiting, diag.Say("pattern.waiting"))
			} else {
				heap.Push(&open, next.candidate)
				m.traceCandidate(p, next.candidate, api.CandidateOpen, diag.Text{})
			}
		}
		if c.start == notStarted {
			started = len(successors) > 0
			heap.Push(&open, c)
		} else if len(successors) == 0 && m.run.tracer != nil {
			m.traceCandidate(p, c, api.CandidateDied, m.refusal(number, refusers))
		}
	}
	p.open = open
	for _, c := range complete {
		heap.Push(&p.complete, c)
	}
	if started && m.plan.Within > 0 {
		if err := m.wake(p, row.time+m.plan.Within); err != nil {
			return err
		}
	}
	return m.settle(p, row.time)
}

type successor struct {
	candidate
	complete bool
}

// successors returns each way in which a candidate can take a row. Asked is the variables that had a say.
func (m *matcher) successors(p *partition, c candidate, row int) (found []successor, asked asking) {
	variables := m.plan.Variables
	asked.first = max(0, len(c.counts)-1)
	for i := asked.first; i < len(variables); i++ {
		variable, next := variables[i], c.taking(i, row)
		count := next.counts[i] - 1
		hasRoom := count < variable.Most
		if !hasRoom && !variable.Greedy {
			asked.first++
			continue
		}
		asked.last = i
		fits := m.holds(i, p, next)
		if fits && hasRoom {
			if count+1 < variable.Most || i+1 < len(variables) {
				found = append(found, successor{next, false})
			}
			if count+1 >= variable.Least && !variable.Greedy && m.restCanBeEmpty(i+1, p, c, row) {
				found = append(found, successor{next, true})
			}
		}
		asked.overflows = fits && !hasRoom
		if count < variable.Least || fits && variable.Greedy {
			break
		}
	}
	return found, asked
}

// restCanBeEmpty reports whether the variables from one on may all go without rows. Flink asks a greedy one about the row just taken.
func (m *matcher) restCanBeEmpty(from int, p *partition, c candidate, row int) bool {
	for i := from; i < len(m.plan.Variables); i++ {
		if variable := m.plan.Variables[i]; variable.Least > 0 || variable.Greedy && m.holds(i, p, c.taking(i, row)) {
			return false
		}
	}
	return true
}

func (m *matcher) holds(variable int, p *partition, c candidate) bool {
	return m.conditions[variable] == nil || m.conditions[variable].of(p, c, p.rows[len(p.rows)-1].time).Bool()
}

// settle emits the complete matches that no earlier candidate can overtake, and drops what each one's skip rules out.
func (m *matcher) settle(p *partition, now int64) error {
	for len(p.complete) > 0 && p.complete[0].start <= p.open[0].start {
		match := heap.Pop(&p.complete).(candidate)
		resume, err := m.resumeAt(p, match)
		if err != nil {
			return err
		}
		m.traceCandidate(p, match, api.CandidateMatched, diag.Text{})
		skipped := func(c candidate) bool { return c.start < resume }
		reason := diag.Say("pattern.skipped", "first", match.start+1, "last", match.end(), "row", resume+1)
		m.discard(p, &p.open, skipped, reason)
		m.discard(p, &p.complete, skipped, reason)
		if err := m.emitMatch(p, match, now); err != nil {
			return err
		}
	}
	keep := min(p.open[0].start, p.skipped+len(p.rows))
	if len(p.complete) > 0 {
		keep = min(keep, p.complete[0].start)
	}
	p.rows, p.skipped = p.rows[keep-p.skipped:], keep
	return nil
}

// resumeAt returns the first row at which another match may start.
func (m *matcher) resumeAt(p *partition, match candidate) (int, error) {
	const exception = "org.apache.flink.util.FlinkRuntimeException"
	skip := m.plan.Skip
	switch skip.Kind {
	case logical.SkipToNextRow:
		return match.start + 1, nil
	case logical.SkipPastLastRow:
		return match.end(), nil
	case logical.SkipToFirst, logical.SkipToLast:
	}
	from, to := match.span(m.variableNamed(skip.Variable))
	resume := from
	if skip.Kind == logical.SkipToLast {
		resume = to - 1
	}
	var failure *diag.Failure
	switch {
	case from == to:
		failure = diag.Reject(exception, "Could not skip to %s. No such element in the found match %s", skip.Variable, m.eventsText(p, match)).
			Explain("pattern-skip", "name", skip.Variable)
	case resume == match.start:
		failure = diag.Reject(exception, "Could not skip to first element of a match.").Explain("pattern-skip.first", "name", skip.Variable)
	default:
		return resume, nil
	}
	for _, strategy := range []string{"AFTER MATCH SKIP PAST LAST ROW", "AFTER MATCH SKIP TO NEXT ROW"} {
		failure.Propose(diag.Say("pattern-skip.use", "code", strategy), fix.Rename(skip.Range, strategy))
	}
	return 0, failure.At(skip.Range).During(diag.Run)
}

// variableNamed returns a variable's place in the pattern, or the place after the last if it is not there.
func (m *matcher) variableNamed(name string) int {
	if i := slices.IndexFunc(m.plan.Variables, func(variable physical.Variable) bool { return variable.Name == name }); i >= 0 {
		return i
	}
	return len(m.plan.Variables)
}

// eventsText prints a match as Flink does, which numbers the rows that share a timestamp.
func (m *matcher) eventsText(p *partition, match candidate) string {
	var variables []string
	for i := range match.counts {
		var events []string
		for row, to := match.span(i); row < to; row++ {
			time, twins := p.row(row).time, 0
			for row-twins > p.skipped && p.row(row-twins-1).time == time {
				twins++
			}
			events = append(events, fmt.Sprintf("EventId{id=%d, timestamp=%d}", twins, time))
		}
		if events != nil {
			variables = append(variables, m.plan.Variables[i].Name+"=["+strings.Join(events, ", ")+"]")
		}
	}
	return "{" + strings.Join(variables, ", ") + "}"
}

func (m *matcher) emitMatch(p *partition, match candidate, now int64) error {
	m.row = append(m.row[:0], p.key...)
	for _, measure := range m.measures {
		m.row = append(m.row, measure.measured(p, match, now))
	}
	var from *origin
	for row := match.start; row < match.end() && m.run.tracer != nil; row++ {
		from = from.with(p.row(row).from)
	}
	return m.emit(change{m.row, from, value.Insert})
}
