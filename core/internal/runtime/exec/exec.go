// Package exec runs a pipeline as one Flink task would: feed a record, a watermark or the clock, and changes come out.
// Operators push rows to their consumers, so that the player, live input and bulk runs are the same code.
// Sources are pulled one record at a time, and nothing is traced unless the request asks for it.
//
// It sees none of the program's text, and makes no choice that belongs to the planner.
//
// Start at [RunListing]. step.go builds a step with an operator for each node of the plan, and feed.go drives them.
package exec

import (
	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/session"
)

// Result is what a run tells beside its changes. It is filled in as far as the run got, even if that failed.
type Result struct {
	// Steps is there if the request asks for detail, a trace or a step's state.
	Steps []api.Step
	Trace *api.Trace
	State []api.StatePart
	// StepRows are the first rows of the inspected step.
	StepRows []api.Change
	// Late lists the first of LateCount late records.
	Late      []api.LateRecord
	LateCount int
	Refused   []api.RefusedEvent
	// FailedInput is the live event at which the job failed, from 1.
	FailedInput int
	// Assumptions are those of the run itself.
	Assumptions []session.Assumption
	// Unlisted is the number of changes that [RunListing] left out.
	Unlisted int
}

// Emit takes one change of a result. The row is only lent: whoever keeps it copies it.
type Emit func(kind value.RowKind, row value.Row) error

// Context is all that a run knows beside its plan. The plain fields are those of [api.Request].
type Context struct {
	*session.Session
	*diag.Log
	Events        []api.Event
	Detail, Trace bool
	Inspect       *api.Inspect
	MaxLate       int
}

// run is one execution of a job.
type run struct {
	job     *Context
	budget  *limit.Budget
	scalars *function.Session
	printer value.Printer

	// inBatch says that the job runs in batch mode, where all input ends and no watermark comes before that.
	inBatch bool

	// steps holds each step after its inputs.
	steps   []*step
	streams map[*logical.Stream]*step
	feeds   []*feed
	// assigners make watermarks, and clocked steps wait for processing time.
	assigners, clocked []*step
	// bundles hold the changes of mini-batches, which end every batchLatency milliseconds.
	bundles      []*bundle
	batchLatency int64

	// watermark is that of the step whose expressions are being evaluated.
	clock, watermark int64
	ticks            int
	// listed, unless it is zero, is the number of changes that the consumer wants one by one.
	listed int
	// tracer is nil unless the tick is being traced, and from holds the records behind the element that is on its way.
	tracer *tracer
	from   *origin
	result Result
	// isDryRun says that the run only learns the timestamps of records. Feeding is then the source of the current one.
	isDryRun bool
	feeding  *feed
	// pushing is the source whose record is on its way, and timestamp the event time that the record was given.
	pushing   *feed
	timestamp int64
	// input is the latest live event, from 1.
	input int
	// failure is the first that building the steps met.
	failure error
}

func newRun(j *Context) *run {
	r := &run{job: j, budget: j.Budget, clock: j.Options.Clock, watermark: logical.NoTime, streams: map[*logical.Stream]*step{}}
	r.inBatch = j.InBatch()
	r.scalars = rules.Scalars(j.Session, j.Log)
	if r.inBatch {
		r.scalars.Start = new(j.Options.Clock)
	}
	r.printer = value.Printer{Release: j.Release, Zone: r.scalars.Zone, Legacy: r.scalars.LegacyCasts}
	r.scalars.Now = func() int64 { return r.clock }
	r.scalars.Watermark = func() (int64, bool) { return r.watermark, r.watermark != logical.NoTime }
	return r
}

// Run feeds a pipeline with the job's streams and the request's events. It adds warnings to the job.
func Run(j *Context, pipeline *physical.Pipeline, emit Emit) (Result, error) {
	return RunListing(j, pipeline, 0, emit)
}

// RunListing is [Run] for a consumer that lists only so many changes, and of the rest needs just their number and the
// table that they leave. Those may come merged. Zero lists all.
func RunListing(j *Context, pipeline *physical.Pipeline, listed int, emit Emit) (Result, error) {
	build := func() (*run, *sink) {
		r := newRun(j)
		return r, r.addSink(pipeline)
	}
	r, last := build()
	r.listed = listed
	last.deliver = func(c change) error { return emit(c.kind, c.row) }
	if j.Trace {
		r.result.Trace = &api.Trace{Ticks: []api.Tick{}}
		r.tracer = &tracer{run: r}
	} else if j.Inspect != nil {
		r.tracer = &tracer{run: r, only: j.Inspect}
	}
	err := r.play(func() *run { dryRun, _ := build(); return dryRun })
	if err == nil {
		err = r.checkInterval()
	}
	if err == nil {
		r.warnOfLateRecords()
		r.warnOfOverflows()
		r.warnOfHeldMatches()
		r.explainEmptyResult(last)
		r.result.Assumptions = r.assumptions(pipeline)
	}
	if j.Detail || j.Trace || j.Inspect != nil {
		r.result.Steps = r.describeSteps()
	}
	return r.result, err
}

// RunStream gives each element of a stream, as its print() would get them.
func RunStream(j *Context, stream *logical.Stream, emit func(logical.Element) error) error {
	build := func() *run {
		r := newRun(j)
		r.inBatch = runsAsBatch(j, stream)
		r.addStream(stream, 0)
		return r
	}
	r := build()
	if r.failure != nil {
		return r.failure
	}
	r.streams[stream].readers = append(r.streams[stream].readers, emit)
	return r.play(build)
}

func (r *run) fail(err error) {
	if r.failure == nil {
		r.failure = err
	}
}

// duringRun marks a failure as one of the running job.
func duringRun(err error) error {
	if err == nil {
		return nil
	}
	failure := diag.AsFailure(err)
	if failure.Stage == diag.Build {
		failure.During(diag.Run)
	}
	return failure
}
