package exec

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
)

// feedEvents plays the live input. An event that the job cannot take is left out with a warning, and blocks no later one.
func (r *run) feedEvents() error {
	var first diag.Text
	ended := false
	for i, event := range r.job.Events {
		r.input = i + 1
		refusal, err := diag.Say("live-input.ended"), error(nil)
		if !ended {
			refusal, err = r.feedEvent(event)
		}
		if err != nil {
			r.result.FailedInput = r.input
			return err
		}
		ended = ended || event.Kind == api.EndEvent
		if refusal.IsZero() {
			continue
		}
		r.result.Refused = append(r.result.Refused, api.RefusedEvent{Input: r.input, Reason: refusal.In(r.job.Locale)})
		if first.IsZero() {
			first = refusal
		}
	}
	if refused := r.result.Refused; len(refused) > 0 {
		key := "live-input"
		if len(refused) > 1 {
			key += ".several"
		}
		r.job.Note(&diag.Note{Severity: diag.Warning, Text: diag.Say(key, "input", refused[0].Input, "count", len(refused), "reason", first)})
	}
	return nil
}

// feedEvent returns why the job cannot take an event, if it cannot. It passes over one for a stream that this table does not read.
func (r *run) feedEvent(event api.Event) (refusal diag.Text, err error) {
	const longestWait = 1 << 50
	wait := func() error { return r.advanceClock(min(max(event.Millis, 0), longestWait)) }
	f := r.feedNamed(event.Stream)
	switch {
	case event.Kind == api.ClockEvent:
		return refusal, r.tick(event.Kind, "", wait)
	case event.Kind == api.EndEvent:
		return refusal, r.end(r.feeds...)
	case f == nil:
		return refusal, nil
	case event.Kind == api.WatermarkEvent:
		return refusal, r.tick(event.Kind, event.Stream, func() error { return r.forceWatermark(event) })
	case event.Kind != api.RecordEvent || f.source.Parse == nil:
		return refusal, diag.Invalid(diag.Say("running.bad-event", "kind", event.Kind, "stream", f.name()))
	}
	elements, err := parseTyped(f.source, event.Text)
	if err != nil {
		if failure := diag.AsFailure(err); failure.Verdict == diag.BadInput {
			return failure.Text, nil
		}
		return refusal, err
	}
	f.element = elements[0]
	return refusal, r.record(f, func() error {
		// What the wait lets go does not come of this record.
		from := r.from
		r.pushing = nil
		if err := wait(); err != nil {
			return err
		}
		for _, f.element = range elements {
			r.from, r.pushing = from, f
			if err := f.push(); err != nil {
				return err
			}
		}
		return nil
	})
}

// parseTyped reads a record that was typed in, which is two for a message that updates a row.
func parseTyped(source *logical.Source, text string) ([]logical.Element, error) {
	if source.ParseChanges != nil {
		if changes := source.ParseChanges(text); changes != nil {
			return changes, nil
		}
	}
	element, err := source.Parse(text)
	return []logical.Element{element}, err
}

// forceWatermark has each assigner after a stream, or after any if the event names none, send a watermark.
func (r *run) forceWatermark(event api.Event) error {
	reached := map[*step]bool{}
	for _, f := range r.feeds {
		reached[f.step] = event.Stream == "" || f.name() == event.Stream
	}
	for _, s := range r.steps {
		reached[s] = reached[s] || slices.ContainsFunc(s.inputs, func(input *step) bool { return reached[input] })
		if reached[s] && slices.Contains(r.assigners, s) {
			if err := s.send(event.Millis); err != nil {
				return err
			}
		}
	}
	return nil
}
