// Package core is the engine: a request goes in, and the answer that Flink would give comes out.
// It does no I/O of its own; data, the clock and the random seed come with the request.
//
// Start at [Stream]: it builds the program (run.go), runs one of its tables (result.go), and writes the answer
// (answer.go), with the fixes that work (fixes.go). [Call] is the same engine in JSON, for the page.
package core

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/program"
	"tableplay/core/internal/stored"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Run runs a program, and returns its rows with the answer.
func Run(request api.Request) *api.Answer { return Stream(request, nil) }

// Prepare does the part of a first run's work that needs no program. Start it in a goroutine, and a process
// that makes only one run is done sooner.
func Prepare() {
	function.Named("plus")
	library := program.Library(job.New(&api.Request{Release: release.Default.String()}))
	library.Importing("$")
	for _, class := range []string{"StreamTableEnvironment", "Table", "ApiExpression"} {
		library.Overloads(library.Find(class), "")
	}
}

// Output takes a table's rows as they come, so that memory need not hold them.
type Output interface {
	// Begin is called once the table is planned.
	Begin(r release.Release, columns []types.Field, schema []api.Column) error
	Change(change api.Change) error
}

// Stream runs a program. If out is not nil it gets the rows, and the answer only counts them.
func Stream(request api.Request, out Output) *api.Answer {
	r := &run{job: job.New(&request), out: out}
	if request.Stop != nil {
		r.job.Budget.Watch(request.Stop)
	}
	r.execute()
	r.job.Budget.Blame(r.failure)
	if r.failure != nil && r.job.Budget.Stopped() {
		r.failure = diag.OverLimit(diag.Say("limit.host"))
	}
	r.listFinal()
	return r.answer()
}

// run is one request on its way to an answer.
type run struct {
	job *job.Job
	out Output
	// recordLimit, if set, cuts every source short, for a run that only tries something out.
	recordLimit int
	// cutShort says that the limit was reached.
	cutShort bool

	// tableIDs holds a distinct name for each of the job's tables.
	tableIDs []string
	// table is the one that the answer describes, and failure the reason that it has no result.
	table   *catalog.Table
	failure *diag.Failure
	result  *result
	// shownFailure is that of running the table through its own sink.
	shownFailure *diag.Failure
	console      string
	// listedBytes is the size of the rows that the answer lists so far.
	listedBytes int
}

// build reads the program, and decides which table the answer is about.
func (r *run) build() {
	if r.failure = checkRequest(r.job); r.failure != nil {
		return
	}
	r.job = buildProgram(r.job)
	if !r.job.Request.PlanOnly {
		guess.FitMadeUpRows(r.job)
	}
	stored.Connect(r.job)
	r.tableIDs, r.table = tableIDs(r.job), r.job.Result()
	r.pick(slices.Index(r.tableIDs, r.job.Request.Table))
}

// pick makes the answer about the table at a position, or with -1 about the default one, and finds what keeps it from running.
func (r *run) pick(picked int) {
	if picked >= 0 {
		r.table = r.job.Tables[picked]
	}
	r.failure = firstFailure(r.job)
	switch {
	case r.failure != nil && (r.failure.Stage == diag.Compile || picked < 0 || r.table.Blocked != nil || r.decidesForAll(r.failure)):
	case r.table != nil:
		// A table that the user picks is shown even if the program fails after building it.
		r.failure = r.table.Blocked
	case len(r.job.Failures) > 0:
		r.failure = r.job.Failures[0]
	}
	if r.failure == nil {
		r.failure = checkNames(r.job, r.tableIDs)
	}
}

func (r *run) execute() {
	defer r.surviveFault()
	r.build()
	if r.job.Request.PlanOnly {
		r.planResult()
		return
	}
	r.runBuilt()
}

func (r *run) runBuilt() {
	if r.recordLimit > 0 {
		limitSources(r.job, r.recordLimit, &r.cutShort)
	}
	r.finishEarlierSubmissions()
	if r.failure == nil && r.table != nil {
		r.result = &result{}
		r.failure = withdrawUnfounded(r.job, diag.AsFailure(r.runTable()))
	} else if r.job.Request.Detail && r.out == nil && r.printedBeforeFailure() {
		r.result = &result{}
		if r.runTable() != nil {
			r.result = nil
		}
	}
	r.finishSubmissions(r.job.Submissions)
	if r.job.Request.Detail && (r.failure == nil || r.failure.Stage != diag.Compile) {
		r.console = r.printConsole()
	}
}

// withdrawUnfounded keeps an exception that the values of made-up records cause from passing for Flink's verdict on the job.
func withdrawUnfounded(j *job.Job, failure *diag.Failure) *diag.Failure {
	if failure == nil {
		return nil
	}
	madeUp := slices.IndexFunc(j.Streams, func(s *api.StreamInfo) bool { return s.Origin == api.MadeUpData })
	if failure.Verdict != diag.Rejected || failure.Stage != diag.Run || madeUp < 0 || len(j.Request.Streams) > 0 ||
		!failure.Because(diag.RecordValue) {
		return failure
	}
	return diag.Unsupported("made-up data for %s", j.Streams[madeUp].Name).At(failure.Range).
		Explain("sample-for-undeclared.refused", "stream", j.Streams[madeUp].Name, "exception", failure.Error())
}

// printedBeforeFailure reports whether the table is worth showing although the program fails: it has been run by the time
// a needless env.execute() throws or an assertion fails, or the user has picked it.
func (r *run) printedBeforeFailure() bool {
	if r.failure == nil || r.table == nil || r.table.Node == nil {
		return false
	}
	picked := slices.Contains(r.tableIDs, r.job.Request.Table)
	endsAfterIt := r.failure.Because(diag.NoOperators) || r.failure.Because(diag.Assertion)
	return endsAfterIt && r.table.Sink != nil || picked && r.failure.Stage != diag.Compile && r.decidesForAll(r.failure)
}

// firstFailure returns what stops the whole program: the compiler's first error, or else the first exception.
func firstFailure(j *job.Job) *diag.Failure {
	var first *diag.Failure
	for _, failure := range j.Failures {
		switch {
		case failure.Verdict == diag.NotSupported, failure.OfOneTest:
		case first == nil, failure.Stage == diag.Compile && (first.Stage != diag.Compile || failure.Range.Start < first.Range.Start):
			first = failure
		}
	}
	if first == nil {
		return firstAssertion(j)
	}
	return first
}

// firstAssertion returns the first assertion that fails in any test, or else the first that cannot be checked.
func firstAssertion(j *job.Job) (first *diag.Failure) {
	for _, failure := range j.Failures {
		if failure.Because(diag.Assertion) && (first == nil || first.Verdict != diag.Rejected && failure.Verdict == diag.Rejected) {
			first = failure
		}
	}
	return first
}

// surviveFault turns a panic into an answer that takes the blame. It must be deferred.
func (r *run) surviveFault() {
	switch fault := recover().(type) {
	case nil:
	case *diag.Failure: // a limit that was met where no error can be returned
		r.failure = fault
	default:
		r.failure = diag.Unsupported("engine fault: %v", fault).Explain("engine-fault", "fault", fmt.Sprint(fault)+faultPlace())
	}
}

// faultPlace names the line of the engine that panicked, for a bug report. The WebAssembly build does not know its lines.
func faultPlace() string {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		passesOn := strings.HasPrefix(frame.Function, "tableplay/core/internal/lang/jvm/program.Build.")
		if strings.HasPrefix(frame.Function, "tableplay/") && !passesOn {
			return fmt.Sprintf(" (%s:%d)", frame.Function, frame.Line)
		}
	}
	return ""
}
