package exec

import (
	"slices"
	"time"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

func (r *run) warnOfOverflows() {
	for _, s := range r.steps {
		if s.node == nil {
			continue
		}
		for _, call := range s.node.Calls() {
			if key := "sum-overflow"; call.Overflowed {
				if call.NarrowSum {
					key += ".mean"
				}
				r.job.Note(diag.Warn(call.Range, key, "type", call.Type.WithNotNull(false)))
			}
		}
	}
}

// checkFirstTimestamp warns of a stream that has no event time, or one that looks like seconds since 1970.
func (s *step) checkFirstTimestamp(timestamp int64, assigned bool) {
	const year2001, year2100 = 1_000_000_000, 4_102_444_800
	switch j := s.run.job; {
	case !assigned && timestamp == logical.NoTime:
		j.Note(diag.Warn(s.place(), "no-timestamp-assigner"))
	case timestamp >= year2001 && timestamp < year2100:
		note := diag.Warn(s.place(), "seconds-as-milliseconds", "value", timestamp,
			"taken", time.UnixMilli(timestamp).UTC().Format(time.DateTime), "meant", time.Unix(timestamp, 0).UTC().Format(time.DateTime))
		if s.stream != nil {
			note.Propose(diag.Say("seconds-as-milliseconds.multiply"), fix.ScaleToMilliseconds(s.place()))
		}
		j.Note(note)
	}
}

// explainEmptyResult names the first step from which nothing came out.
func (r *run) explainEmptyResult(last *sink) {
	if last.emitted > 0 {
		if last.rows == 0 {
			r.job.Note(diag.Inform(last.inputs[0].place(), "empty-result.withdrawn"))
		}
		return
	}
	s := last.inputs[0]
	for {
		i := slices.IndexFunc(s.inputs, func(input *step) bool { return input.emitted == 0 })
		if i < 0 {
			break
		}
		s = s.inputs[i]
	}
	text := s.whyEmpty()
	r.job.Note(diag.Inform(s.place(), text.Key, text.Args...))
}

func (s *step) whyEmpty() diag.Text {
	if s.node != nil && s.node.IsEmpty() {
		return diag.Say("empty-result.never", "operation", s.node.Label)
	}
	if len(s.inputs) == 0 {
		return diag.Say("empty-result.no-input")
	}
	count, n := s.inputs[0].emitted, s.node
	if n == nil {
		return diag.Say("empty-result", "operation", s.stream.Label, "count", count)
	}
	windows, counts := s.op.(*countWindows)
	switch {
	case counts:
		return diag.Say("empty-result.count-window", "size", windows.plan.Window.Size)
	case len(s.timers) > 0 && n.Clock == types.Proctime:
		return diag.Say("empty-result.clock", "operation", n.Label, "wait", time.Duration(s.timers[0].at-s.run.clock)*time.Millisecond)
	case len(s.timers) > 0 && s.watermark == logical.NoTime:
		return diag.Say("empty-result.no-watermark", "operation", n.Label)
	case len(s.timers) > 0:
		return diag.Say("empty-result.watermark", "operation", n.Label, "watermark", s.timeText(s.watermark), "due", s.timeText(s.timers[0].at))
	case s.late.count == count:
		return diag.Say("empty-result.late", "operation", n.Label)
	case physical.Is[*physical.Filter](n):
		return diag.Say("empty-result.filter", "operation", n.Label, "count", count)
	case n.Joining() != nil && s.readsRandomValues():
		return diag.Say("empty-result.random-join", "operation", n.Label, "left", count, "right", s.inputs[1].emitted)
	case n.Joining() != nil:
		return diag.Say("empty-result.join", "operation", n.Label, "left", count, "right", s.inputs[1].emitted)
	}
	return diag.Say("empty-result", "operation", n.Label, "count", count)
}

// readsRandomValues reports whether a step's first input leads back to a source that draws its values.
func (s *step) readsRandomValues() bool {
	for len(s.inputs) > 0 {
		s = s.inputs[0]
	}
	if s.stream == nil {
		return false
	}
	origin, isSource := s.stream.Op.(*logical.Source)
	return isSource && origin.Random
}
