// Package program turns the text of a job into its tables. It settles the language and the release, finds where the
// job starts, supplies what a snippet or a single file leaves out, and runs the interpreter with all the natives.
// Start reading at [Build].
package program

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/flinkapi/streamapi"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/lang/jvm/interp"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/scala"
	"tableplay/grammar/source"
)

// Build runs a job's program, and records in the job all that it builds and all that goes wrong.
func Build(j *job.Job) {
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *diag.Failure: // a limit that was met where no error can be returned
			j.Fail(fault)
		default:
			panic(fault)
		}
	}()
	text := read(j)
	text.settleRelease(j)
	first := newRun(j, text)
	first.start()
	draftMissingClasses(j, text, reconsiderRelease(j, text, first))
	letClockRun(j)
}

// text is a parsed program. It does not change, so it can be run several times.
type text struct {
	scala bool
	// main is the program itself, in which a snippet has become a class. Added are the further files.
	main  *jvm.File
	added []*jvm.File
	// snippet is the method that holds a snippet's statements, or nil.
	snippet *jvm.Method
	// loneCall says what was supplied, if the program is one unfinished call.
	loneCall *diag.Note
	usage    *usage
	// lenient says that we picked the release. Between says that the code needs parts of both 1.11 and 1.20,
	// ancient that it is older than both, and impliesEventTime that it counts on event time being the default.
	lenient, between, ancient, impliesEventTime bool
	drafts                                      []*jvm.File
	// rowFields holds, by variable, the drafted fields of a stream of rows.
	rowFields map[string][]string
}

func read(j *job.Job) *text {
	if j.Language == "" {
		j.Language = detectLanguage(j.Request.Program)
	}
	t := &text{scala: j.Language == api.Scala}
	for i, file := range j.Files.List {
		code := j.Code(file.Range)
		isScala := t.scala && (i == 0 || detectLanguage(code) == api.Scala)
		if parsed := parse(code, file.Range.Start, isScala); i == 0 {
			if lone, note := readLoneCall(code); lone != nil && !isScala {
				parsed, t.loneCall = lone, note
			}
			t.main, t.snippet = wrapSnippet(parsed)
		} else {
			t.added = append(t.added, parsed)
		}
	}
	t.usage = scanUsage(t.main)
	return t
}

func parse(code string, offset int, isScala bool) *jvm.File {
	if isScala {
		return scala.Parse(code, offset)
	}
	return java.Parse(code, offset)
}

// run is one run of a program.
type run struct {
	*text
	job         *job.Job
	machine     *host.Machine
	streams     *streamapi.API
	interpreter *interp.Interpreter
	// environment and tableEnvironment are those that the program takes for granted.
	environment, tableEnvironment host.Value
	unreadable                    map[*source.SyntaxError]*diag.Failure
	evidence                      evidence
	// unseen is the first code that we cannot see and that may have added tables or functions to the catalog.
	unseen *diag.Failure
	// unseenIsGap says that it is in the paste, and that we do not support it.
	unseenIsGap bool
	// unseenChange is the first such code that was handed an object that it may have changed.
	unseenChange *diag.Failure
}

func newRun(j *job.Job, t *text) *run {
	machine := &host.Machine{Job: j}
	r := host.JobState[run](machine)
	*r = run{
		text: t, job: j, machine: machine,
		unreadable: map[*source.SyntaxError]*diag.Failure{}, evidence: evidence{},
	}
	r.streams = streamapi.New(r.machine, r)
	// Code for a release that we do not have runs on the nearest, unless the user picked the release.
	allowing := t.lenient && !j.Has(release.EventTimeByDefault)
	if allowing && t.impliesEventTime {
		j.Config[session.TimeCharacteristicKey] = "EventTime"
	}
	if machine.Library = newLibrary(dialect{j.Release, t.scala, allowing}); t.between {
		machine.Older = newLibrary(dialect{release.V1_11, t.scala, allowing})
	}
	r.interpreter = interp.New(r.machine, r)
	for _, file := range slices.Concat([]*jvm.File{t.main}, t.added, t.drafts) {
		r.interpreter.Load(file)
	}
	return r
}

func (r *run) start() {
	if r.loneCall != nil {
		r.job.Note(r.loneCall)
	}
	r.checkImports()
	for _, entry := range r.entries() {
		if entry.fallback && (len(r.job.Tables) > 0 && !entry.test || r.interpreter.Entered(entry.method)) {
			continue
		}
		if entry.test {
			r.job.Views = nil
		}
		known := len(r.job.Failures)
		err := r.interpreter.Start(entry.class, entry.method, r.arguments(entry), entry.setUp)
		if failure := diag.AsFailure(err); failure != nil {
			if r.job.Fail(failure); failure.Verdict == diag.PastLimit {
				r.withdrawUnfounded()
				return
			}
		}
		for _, failure := range r.job.Failures[known:] {
			failure.OfOneTest = entry.test && failure.Stage != diag.Compile
		}
		r.job.HasTests = r.job.HasTests || entry.test
	}
	r.streams.Finish()
	r.excuseAncientExecute()
	r.withdrawUnfounded()
	r.reportUnreadable()
	r.settlePassedOver()
}

// settlePassedOver puts what was passed over in the order of the text, without what a table turned out to need.
func (r *run) settlePassedOver() {
	passed := slices.DeleteFunc(r.job.PassedOver, func(p api.PassedOver) bool {
		return slices.ContainsFunc(r.job.Tables, func(t *catalog.Table) bool {
			return t.Blocked != nil && p.Range.Start <= t.Blocked.Range.Start && t.Blocked.Range.End <= p.Range.End
		})
	})
	slices.SortStableFunc(passed, func(a, b api.PassedOver) int { return a.Range.Start - b.Range.Start })
	r.job.PassedOver = passed
}

// reportUnreadable reports the syntax errors that the run did not meet. In a whole file they stop nothing.
func (r *run) reportUnreadable() {
	for _, file := range append([]*jvm.File{r.main}, r.added...) {
		for _, err := range file.Errors {
			if r.unreadable[err] != nil {
				continue
			}
			if failure := exprtext.SyntaxFailure(err); r.snippet != nil || len(r.job.Tables) == 0 {
				r.job.Fail(failure)
			} else {
				failure.Severity = diag.Warning
				r.job.Note(&failure.Note)
			}
		}
	}
}

// letClockRun advances the processing-time clock after made-up records, since the source that they stand for would not end
// and so its windows would close. Data that the user gives ends as it does on Flink.
func letClockRun(j *job.Job) {
	madeUp := slices.ContainsFunc(j.Streams, func(s *api.StreamInfo) bool { return s.Origin == api.MadeUpData })
	code := strings.ToLower(j.Text)
	usesWindow := slices.ContainsFunc([]string{"tumble", "slide", "session", "hop(", "hop (", "cumulate"},
		func(word string) bool { return strings.Contains(code, word) })
	if madeUp && usesWindow && strings.Contains(code, "proctime") && len(j.Request.Events) == 0 && len(j.Request.Streams) == 0 {
		const day = 24 * 60 * 60 * 1000
		request := *j.Request
		request.Events = []api.Event{{Kind: api.ClockEvent, Millis: day}}
		j.Request = &request
	}
}
