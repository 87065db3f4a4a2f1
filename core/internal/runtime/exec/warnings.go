package exec

import (
	"regexp"
	"slices"
	"time"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

func (r *run) warnOfOverflows() {
	for _, s := range r.steps {
		if s.node == nil {
			continue
		}
		for _, call := range s.node.Calls {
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
		// The body of a one-expression assigner, as a lambda or as a method.
		body := regexp.MustCompile(`(?:->|=>|return)\s*([\w.]+(?:\(\))?)\s*[);}]`)
		if found := body.FindStringSubmatchIndex(j.Code(s.place())); found != nil && s.stream != nil {
			note.WithFix(diag.Say("seconds-as-milliseconds.multiply"), source.Insert(s.place().Start+found[3], " * 1000L"))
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
	switch {
	case n.Window.Counted:
		return diag.Say("empty-result.count-window", "size", n.Window.Size)
	case len(s.timers) > 0 && n.Clock == types.Proctime:
		return diag.Say("empty-result.clock", "operation", n.Label, "wait", time.Duration(s.timers[0].at-s.run.clock)*time.Millisecond)
	case len(s.timers) > 0 && s.watermark == logical.NoTime:
		return diag.Say("empty-result.no-watermark", "operation", n.Label)
	case len(s.timers) > 0:
		return diag.Say("empty-result.watermark", "operation", n.Label, "watermark", s.timeText(s.watermark), "due", s.timeText(s.timers[0].at))
	case s.late.count == count:
		return diag.Say("empty-result.late", "operation", n.Label)
	case n.Op == physical.Filter:
		return diag.Say("empty-result.filter", "operation", n.Label, "count", count)
	case len(s.inputs) == 2 && n.Op != physical.Union:
		return diag.Say("empty-result.join", "operation", n.Label, "left", count, "right", s.inputs[1].emitted)
	}
	return diag.Say("empty-result", "operation", n.Label, "count", count)
}
