// Package core is the engine: a request goes in, and the answer that Flink would give comes out.
// It does no I/O of its own; data, the clock and the random seed come with the request.
package core

import (
	"tableplay/core/api"
	"tableplay/core/job"
)

// Run runs a program.
func Run(request api.Request) *api.Answer {
	j := job.New(&request)
	return &api.Answer{Outcome: api.Unsupported, Release: j.Release.String()}
}
