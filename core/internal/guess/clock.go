package guess

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/job"
)

// LetClockRun advances the processing-time clock after made-up records, since the source that they stand for would not end
// and so its windows would close. Data that the user gives ends as it does on Flink.
func LetClockRun(j *job.Job) {
	madeUp := slices.ContainsFunc(j.Streams, func(s *api.StreamInfo) bool { return s.Origin == api.MadeUpData })
	if !madeUp || len(j.Request.Events) > 0 || len(j.Request.Streams) > 0 {
		return
	}
	code := strings.ToLower(j.Facts.Outline.Text())
	usesWindow := slices.ContainsFunc([]string{"tumble", "slide", "session", "hop(", "hop (", "cumulate"},
		func(word string) bool { return strings.Contains(code, word) })
	if usesWindow && strings.Contains(code, "proctime") {
		const day = 24 * 60 * 60 * 1000
		request := *j.Request
		request.Events = []api.Event{{Kind: api.ClockEvent, Millis: day}}
		j.Request = &request
	}
}
