package core

import (
	"errors"
	"math/rand/v2"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
)

const (
	maxKeys     = 1000
	maxDisorder = 24 * 60 * 60
	// generatedPause is the processing time that passes before a generated record, in milliseconds.
	generatedPause = 1000
)

// Feed returns live input that a job can take next: the events asked about, or generated records. It refuses a record that
// cannot be read or that would fail the job, and any input after the end or past [api.MaxEvents]. A job that has events
// and does not stay open has ended too.
func Feed(asked api.FeedRequest) (api.Feed, error) {
	request := asked.Request
	refuse := func(text diag.Text) (api.Feed, error) {
		return api.Feed{}, errors.New(text.In(job.New(&request).Locale))
	}
	room := api.MaxEvents - len(request.Events)
	isEnd := func(event api.Event) bool { return event.Kind == api.EndEvent }
	switch {
	case slices.ContainsFunc(request.Events, isEnd), len(request.Events) > 0 && !request.Options.StaysOpen:
		return refuse(diag.Say("live-input.ended"))
	case len(asked.Events) == 1 && isEnd(asked.Events[0]):
		return api.Feed{Events: asked.Events}, nil
	case room < max(len(asked.Events), 1):
		return refuse(diag.Say("live-input.full", "count", api.MaxEvents))
	}
	feed := api.Feed{Events: asked.Events}
	var refusal diag.Text
	if wanted := asked.Generate; wanted != nil {
		feed, refusal = generate(request, api.Generate{
			Stream: wanted.Stream, Count: min(max(wanted.Count, 1), room),
			Keys: min(max(wanted.Keys, 0), maxKeys), Disorder: min(max(wanted.Disorder, 0), maxDisorder),
		})
	} else {
		refusal = checkEvents(request, asked.Events)
	}
	if !refusal.IsZero() {
		return refuse(refusal)
	}
	return feed, nil
}

// runLive runs a job with further events and leaves its streams open. Prepare, if set, sees each source first.
func runLive(request api.Request, events []api.Event, prepare func(*logical.Source)) (r *run) {
	request.Events, request.Options.StaysOpen = slices.Concat(request.Events, events), true
	request.Detail, request.Trace, request.Inspect, request.MaxRows, request.MaxLate = false, false, nil, 1, 1
	r = &run{job: job.New(&request)}
	defer r.surviveFault()
	r.build()
	if r.failure != nil || r.table == nil {
		return r
	}
	walkPlan(r.table.Node, func(logical.Node) {}, func(stream *logical.Stream) {
		if source, ok := stream.Op.(*logical.Source); ok && prepare != nil {
			prepare(source)
		}
	})
	r.result = &result{}
	r.failure = diag.AsFailure(r.runTable())
	return r
}

// checkEvents returns why a job cannot take further events, if it cannot.
func checkEvents(request api.Request, events []api.Event) diag.Text {
	r := runLive(request, events, nil)
	known := len(request.Events)
	if r.outcome() != api.Ran {
		if r.result == nil || r.result.FailedInput <= known {
			return r.whyNotLive()
		}
		return diag.Say("live-input.would-fail", "reason", r.findings()[0].Text)
	}
	if refused := r.result.Refused; len(refused) > 0 && refused[len(refused)-1].Input > known {
		return diag.Say("live-input.unreadable", "reason", refused[len(refused)-1].Reason)
	}
	return diag.Text{}
}

func (r *run) whyNotLive() diag.Text {
	if r.result != nil && r.result.FailedInput > 0 {
		return diag.Say("live-input.has-failed", "input", r.result.FailedInput)
	}
	return diag.Say("live-input.not-running")
}

func generate(request api.Request, wanted api.Generate) (api.Feed, diag.Text) {
	var generator logical.Generator
	newest := int64(logical.NoTime)
	watch := func(source *logical.Source) {
		if source.Name != wanted.Stream || source.Generator == nil {
			return
		}
		if generator == nil {
			generator = source.Generator()
		}
		source.Watch = func(record logical.Element, timestamp int64) {
			generator.See(record, timestamp)
			newest = max(newest, timestamp)
		}
	}
	if r := runLive(request, nil, watch); r.outcome() != api.Ran {
		return api.Feed{}, r.whyNotLive()
	}
	if generator == nil {
		return api.Feed{}, diag.Say("live-input.not-read", "stream", wanted.Stream)
	}
	// A stream without records has shown neither its values nor which of them is the event time, so made-up ones are tried.
	if starters := generator.Starters(); len(starters) > 0 {
		runLive(request, recordEvents(wanted.Stream, starters), watch)
	}
	var feed api.Feed
	if newest != logical.NoTime {
		for _, event := range request.Events {
			if event.Kind == api.WatermarkEvent && (event.Stream == "" || event.Stream == wanted.Stream) {
				newest = max(newest, event.Millis)
			}
		}
		feed.Newest = &newest
	}
	refusal := diag.Say("live-input.no-model", "stream", wanted.Stream)
	// A program may know only its own keys, so the second attempt keeps to them.
	for _, keys := range slices.Compact([]int{wanted.Keys, 0}) {
		wanted.Keys = keys
		random := rand.New(rand.NewPCG(uint64(request.Options.Seed), uint64(len(request.Events))))
		if feed.Events = recordEvents(wanted.Stream, generator.Make(wanted, newest, random)); len(feed.Events) == 0 {
			break
		}
		if refusal = checkEvents(request, feed.Events); refusal.IsZero() {
			break
		}
	}
	return feed, refusal
}

func recordEvents(stream string, texts []string) []api.Event {
	events := make([]api.Event, len(texts))
	for i, text := range texts {
		events[i] = api.Event{Kind: api.RecordEvent, Stream: stream, Text: text, Millis: generatedPause}
	}
	return events
}
