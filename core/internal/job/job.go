// Package job joins the parts of one program being built. Only the front ends, which fill it, and the facade and its
// tools, which read it, hold the whole. The stages below them get the parts that they need.
package job

import (
	"cmp"

	"tableplay/core/api"
	"tableplay/core/internal/bind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/runtime/exec"
	"tableplay/core/internal/session"
	"tableplay/grammar/source"
)

// Job is one program being built.
type Job struct {
	*session.Session
	*catalog.Catalog
	*catalog.Results
	*session.Symbols
	*source.Files
	*diag.Log

	Request *api.Request
	// Language and the session's release are the request's, or else set by whoever reads the program, before it is run.
	Language      api.Language
	ReleaseReason diag.Text
	Facts         Facts
	// Running is the sink whose job is being run.
	Running *logical.Sink
	// Console, if set, gets what the call at a place prints for a record.
	Console func(at source.Range, text string)
	// Environment is the table environment whose views the catalog holds now. Its maker understands it.
	Environment any
	// Environments are the variables that the program uses as environments and never makes, with true for a table's.
	Environments map[string]bool

	Streams    []*api.StreamInfo
	PassedOver []api.PassedOver
	Drafts     []api.Draft
}

// New returns the empty job of a request.
func New(request *api.Request) *Job { return newJob(request, request.SourceFiles(), nil) }

func newJob(request *api.Request, files *source.Files, budget *limit.Budget) *Job {
	s, log := session.New(request), &diag.Log{}
	s.Budget = cmp.Or(budget, s.Budget)
	return &Job{
		Session: s, Catalog: catalog.New(s.Budget), Results: catalog.NewResults(s.Budget, log), Symbols: &session.Symbols{},
		Facts: Facts{Outline: &source.Outline{}},
		Files: files, Log: log, Request: request, Language: request.Language, Environments: map[string]bool{},
	}
}

// Successor returns an empty job in which to run the same program again. It keeps what was settled before the program
// ran, and shares the budget.
func (j *Job) Successor() *Job {
	next := newJob(j.Request, j.Files, j.Budget)
	next.Release, next.ReleaseReason, next.Language, next.Facts = j.Release, j.ReleaseReason, j.Language, j.Facts
	return next
}

// Input returns the data that the request binds to a stream, or nil.
func (j *Job) Input(name string) *api.StreamInput {
	for i := range j.Request.Streams {
		if j.Request.Streams[i].Name == name {
			return &j.Request.Streams[i]
		}
	}
	return nil
}

// Context returns the parts that a binder gets.
func (j *Job) Context() *bind.Context {
	return &bind.Context{Session: j.Session, Catalog: j.Catalog, Results: j.Results, Symbols: j.Symbols, Log: j.Log}
}

// Runtime returns the parts that a run gets.
func (j *Job) Runtime() *exec.Context {
	r := j.Request
	return &exec.Context{Session: j.Session, Log: j.Log, Events: r.Events, Detail: r.Detail, Trace: r.Trace, Inspect: r.Inspect, MaxLate: r.MaxLate}
}

// Program returns what fixes, and the code in messages, are rendered against.
func (j *Job) Program() *diag.Program {
	p := &diag.Program{Files: j.Files, Language: j.Language, Release: j.Release}
	for _, embedded := range j.Embedded {
		if embedded.SQL {
			p.Queries = append(p.Queries, embedded.Text)
		} else {
			p.Expressions = append(p.Expressions, embedded.Text)
		}
	}
	return p
}

// Word returns a sentence in the user's language, with its code in the program's.
func (j *Job) Word(text diag.Text) string { return text.Spelled(j.Program()).In(j.Locale) }
