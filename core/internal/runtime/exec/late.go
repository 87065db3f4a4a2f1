package exec

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
)

// namedLate is how many late records a warning names. The answer lists them all.
const namedLate = 10

// lateness counts the rows that a step dropped as late, and keeps the reason for the first and the places of the first few.
type lateness struct {
	count int
	// early counts those of the streams' own records, which are late only if a watermark gets ahead of them.
	early  int
	first  diag.Text
	places []diag.Text
}

func (s *step) dropLate(c change, reason func() diag.Text) error {
	r := s.run
	s.late.count++
	r.result.LateCount++
	if r.input == 0 {
		s.late.early++
	}
	if s.late.count == 1 {
		s.late.first = reason()
	}
	listed := r.job.MaxLate == 0 || len(r.result.Late) < r.job.MaxLate
	if listed || s.late.count <= namedLate {
		late, place := s.lateRecord(c)
		if s.late.count <= namedLate {
			s.late.places = append(s.late.places, place)
		}
		if listed {
			late.Place, late.Reason = place.In(r.job.Locale), reason().In(r.job.Locale)
			r.result.Late = append(r.result.Late, late)
		}
	}
	if r.tracer != nil {
		r.tracer.drop(s, c.from, reason(), true)
	}
	return nil
}

// lateRecord names the record that is on its way. A row that a timer let go has none, and is named by its values.
func (s *step) lateRecord(c change) (api.LateRecord, diag.Text) {
	r, f := s.run, s.run.pushing
	if f == nil || f.source == nil {
		return api.LateRecord{Step: s.id, Values: r.texts(c.row, s.inputs[0].columns())}, diag.Say("late-records.held")
	}
	late := api.LateRecord{Step: s.id, Stream: f.name(), Input: r.input, Values: r.texts(f.step.rowOf(f.element), f.step.columns())}
	if late.Input > 0 {
		return late, diag.Say("late-records.input", "input", late.Input)
	}
	late.Record = f.taken
	if lines, ok := f.reader.(logical.LineReader); ok {
		late.Line = lines.Line()
		return late, diag.Say("late-records.line", "line", late.Line, "stream", late.Stream)
	}
	return late, diag.Say("late-records.record", "record", late.Record, "stream", late.Stream)
}

// dropBehind drops a row whose time is not after a mark.
func (s *step) dropBehind(c change, key string, time, mark int64) error {
	return s.dropLate(c, func() diag.Text { return diag.Say(key, "time", s.timeText(time), "mark", s.timeText(mark)) })
}

func (r *run) warnOfLateRecords() {
	for _, s := range r.steps {
		if s.late.count == 0 {
			continue
		}
		places := s.late.places[0]
		for _, place := range slices.CompactFunc(slices.Clone(s.late.places), sameText)[1:] {
			places = diag.Say("late-records.next", "places", places, "place", place)
		}
		if more := s.late.count - len(s.late.places); more > 0 {
			places = diag.Say("late-records.more", "places", places, "count", more)
		}
		key := "late-records"
		if s.late.count == 1 {
			key += ".one"
		}
		note := diag.Warn(s.place(), key, "count", s.late.count, "operation", s.node.Label, "places", places, "reason", s.late.first)
		for _, assigner := range r.assigners {
			note.See(assigner.place(), diag.Say("late-records.watermark"))
		}
		r.job.Note(note)
	}
}

// sameText tells that two late rows came from one record, as those of a ROLLUP do.
func sameText(a, b diag.Text) bool { return a.In(api.English) == b.In(api.English) }
