package exec

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// The trace ends after so many ticks or entries, and a row remembers only its latest records.
const (
	maxTicks   = 2000
	maxEntries = 40_000
	maxOrigins = 100
	// maxStepRows bounds the rows of an inspected step.
	maxStepRows = 10_000
)

// origin lists the ticks of the records behind a row, in order. It never changes, and is nil when nothing is traced.
type origin struct{ ticks []int }

func (o *origin) with(other *origin) *origin {
	if other == nil || o == other {
		return o
	}
	if o == nil {
		return other
	}
	ticks := slices.Concat(o.ticks, other.ticks)
	slices.Sort(ticks)
	ticks = slices.Compact(ticks)
	return &origin{ticks[max(0, len(ticks)-maxOrigins):]}
}

func (o *origin) without(other *origin) *origin {
	if o == nil || other == nil {
		return o
	}
	return &origin{slices.DeleteFunc(slices.Clone(o.ticks), func(tick int) bool { return slices.Contains(other.ticks, tick) })}
}

func (o *origin) list() []int {
	if o == nil {
		return nil
	}
	return o.ticks
}

// tracer writes the ticks of the player's trace.
type tracer struct {
	run     *run
	tick    api.Tick
	entries int
	// only, if set, is the step whose rows are kept in place of a trace, however long the run.
	only *api.Inspect
}

func (t *tracer) begin(kind api.EventKind, stream string) {
	if t.only != nil {
		return
	}
	if trace := t.run.result.Trace; len(trace.Ticks) == maxTicks || t.entries > maxEntries {
		trace.Cut, t.run.tracer, t.run.from = true, nil, nil
		return
	}
	t.tick, t.run.from = api.Tick{Kind: kind, Stream: stream}, nil
	if kind == api.RecordEvent {
		t.run.from = &origin{[]int{t.run.ticks}}
	}
}

func (t *tracer) finish() {
	// A tick that did not fit is left out whole, so that the trace ends at one moment.
	if t.only != nil || t.entries > maxEntries {
		return
	}
	t.tick.Clock = t.run.clock
	if watermark := t.run.eventTime(); watermark == endOfTime {
		t.tick.Ended = true
	} else if watermark != logical.NoTime {
		t.tick.Watermark = &watermark
	}
	t.run.result.Trace.Ticks = append(t.run.result.Trace.Ticks, t.tick)
}

// eventTime is the watermark of the first step that waits for one, or else that which reaches the end of the job.
func (r *run) eventTime() int64 {
	for _, s := range r.steps {
		if s.node != nil && s.node.Clock == types.Rowtime {
			return s.watermark
		}
	}
	return r.steps[len(r.steps)-1].watermark
}

// fits counts an entry, and reports whether there is room for it.
func (t *tracer) fits() bool {
	if t.only != nil {
		return false
	}
	t.entries++
	t.run.result.Trace.Cut = t.entries > maxEntries
	return t.entries <= maxEntries
}

func (t *tracer) emission(s *step, c change) {
	if rows := &t.run.result.StepRows; t.only != nil && s.id == t.only.Step && t.run.ticks < t.only.After && len(*rows) < maxStepRows {
		*rows = append(*rows, api.Change{Kind: c.kind.String(), Values: t.run.texts(c.row, s.columns())})
	}
	if t.fits() {
		t.tick.Emissions = append(t.tick.Emissions,
			api.Emission{Step: s.id, Kind: c.kind.String(), Values: t.run.texts(c.row, s.columns()), From: c.from.list()})
	}
}

func (t *tracer) element(s *step, element logical.Element) {
	t.emission(s, change{s.rowOf(element), t.run.from, element.Kind})
}

// rowOf returns a stream step's element, field by field.
func (s *step) rowOf(element logical.Element) value.Row {
	if s.stream.Type != nil && s.stream.Type.IsComposite() {
		return element.Value.List()
	}
	return value.Row{element.Value}
}

func (t *tracer) drop(s *step, from *origin, reason diag.Text, late bool) {
	if t.fits() {
		t.tick.Drops = append(t.tick.Drops, api.Drop{Step: s.id, Late: late, Reason: reason.In(t.run.job.Locale), From: from.list()})
	}
}

func (t *tracer) window(s *step, key value.Row, window span, rows int64, fired bool) {
	if !t.fits() {
		return
	}
	t.tick.Windows = append(t.tick.Windows, api.WindowEvent{
		Step: s.id, Key: s.keyText(key), Start: s.instant(window.start), End: s.instant(window.end), Count: int(rows), Fired: fired,
	})
}

func (s *step) keyText(key value.Row) string {
	var parts []string
	for _, text := range s.run.texts(key, keyColumns(s.node.Keys())) {
		if text == nil {
			text = new("NULL")
		}
		parts = append(parts, *text)
	}
	return strings.Join(parts, ", ")
}

// texts prints the values of a row that has those columns, with nil for NULL. It cuts long ones short.
func (r *run) texts(row value.Row, columns []types.Field) []*string {
	const longest = 500
	texts := make([]*string, len(columns))
	for i, v := range row[:min(len(row), len(columns))] {
		if v.IsNull() {
			continue
		}
		text := r.printer.Print(v, columns[i].Type)
		if len(text) > longest {
			text = strings.ToValidUTF8(text[:longest], "") + "…"
		}
		texts[i] = &text
	}
	return texts
}
