// Package program is the front end for Java and Scala. It parses a job, records the facts of its syntax, finds where it
// starts, stands in for what a snippet or a single file leaves out, and runs the interpreter with all the natives.
// Start reading at [Build].
package program

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/flinkapi/streamapi"
	"tableplay/core/internal/guess"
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

// Build runs the program of an empty job, and returns a job with all that it builds and all that goes wrong.
// That is another one if the program had to be run again, on another release or with drafted classes.
func Build(empty *job.Job) (built *job.Job) {
	b := &builder{job: empty}
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *diag.Failure: // a limit that was met where no error can be returned
			b.job.Fail(fault)
		default:
			panic(fault)
		}
		built = b.job
	}()
	b.read()
	b.Run()
	b.reconsiderRelease()
	b.clues.DraftClasses(b.job, b.missing, b)
	guess.LetClockRun(b.job)
	return b.job
}

// parsed is a program as it was read. It can be run several times.
type parsed struct {
	// main is the program itself, in which a snippet has become a class. Added are the further files.
	main  *jvm.File
	added []*jvm.File
	// snippet is the method that holds a snippet's statements, or nil.
	snippet *jvm.Method
	// loneCall says what was supplied, if the program is one unfinished call.
	loneCall *diag.Note
	clues    *guess.Clues
	// pick is zero if the request names the release.
	pick guess.Pick
}

func (p *parsed) files() []*jvm.File { return append([]*jvm.File{p.main}, p.added...) }

// builder runs a program until its guesses are settled.
type builder struct {
	parsed
	// job and missing are those of the latest run.
	job     *job.Job
	missing []guess.MissingClass
}

func (b *builder) read() {
	j := b.job
	if j.Language == "" {
		j.Language = guess.Language(j.Request.Program)
	}
	for i, file := range j.Files.List {
		if (api.File{Name: file.Name}).IsResource() {
			continue
		}
		code := j.Code(file.Range)
		isScala := j.Language == api.Scala && (i == 0 || guess.Language(code) == api.Scala)
		tree := parse(code, file.Range.Start, isScala)
		if i > 0 {
			b.added = append(b.added, tree)
			continue
		}
		if lone, note := readLoneCall(code, tree); lone != nil {
			tree, b.loneCall = lone, note
		}
		b.main, b.snippet = wrapSnippet(tree)
	}
	j.Facts.Outline = source.NewOutline(j.Text, withoutImports(j.Text, jvm.Tokens(j.Text, b.main.Language)))
	b.recordFacts(&j.Facts)
	b.clues = guess.Read(b.main, j.Facts.Outline)
	if j.Request.Release == "" {
		b.pick = b.clues.Release(b.snippet != nil)
		// Code for 1.12 that has the customs of 1.11 is nearer to that.
		if built := j.Request.BuiltFor; built != "" && (b.pick.Release != release.V1_11 || !strings.HasPrefix(built, "1.12")) {
			b.pick = guess.Pick{Release: release.V1_20, Between: true, Reason: diag.Say("detect.built", "version", j.Request.BuiltFor)}
		}
		j.Release, j.ReleaseReason = b.pick.Release, b.pick.Reason
	}
}

// NewJob implements [guess.Runner].
func (b *builder) NewJob() *job.Job {
	b.job = b.job.Successor()
	return b.job
}

// Run implements [guess.Runner].
func (b *builder) Run() []guess.MissingClass {
	r := newRun(b.job, &b.parsed)
	r.start()
	b.missing = r.streams.MissingClasses()
	return b.missing
}

func parse(code string, offset int, isScala bool) *jvm.File {
	if isScala {
		return scala.Parse(code, offset)
	}
	return java.Parse(code, offset)
}

// run is one run of a program.
type run struct {
	*parsed
	job         *job.Job
	machine     *host.Machine
	streams     *streamapi.API
	interpreter *interp.Interpreter
	// environment and tableEnvironment are those that the program takes for granted.
	environment, tableEnvironment host.Value
	unreadable                    map[*source.SyntaxError]*diag.Failure
	// unseen is the first code that we cannot see and that may have added tables or functions to the catalog.
	unseen *diag.Failure
	// unseenIsGap says that it is in the paste, and that we do not support it.
	unseenIsGap bool
	// unseenChange is the first such code that was handed an object that it may have changed.
	unseenChange *diag.Failure
	// inTest says that the entry which is running is a test method.
	inTest bool
}

func newRun(j *job.Job, p *parsed) *run {
	machine := &host.Machine{Job: j}
	r := host.JobState[run](machine)
	*r = run{parsed: p, job: j, machine: machine, unreadable: map[*source.SyntaxError]*diag.Failure{}}
	r.streams = streamapi.New(machine, r, p.clues)
	// Code for a release that we do not have runs on the nearest, unless the user picked the release.
	allowsAncient := j.Request.Release == "" && j.Has(release.NearestToAncientCode)
	if allowsAncient && p.pick.ImpliesEventTime {
		j.Config[session.TimeCharacteristicKey] = "EventTime"
	}
	machine.Library = newLibrary(dialect{j.Release, j.Language == api.Scala, allowsAncient})
	if p.pick.Between {
		machine.Older = newLibrary(dialect{release.V1_11, j.Language == api.Scala, allowsAncient})
	}
	r.interpreter = interp.New(machine, r)
	for _, file := range p.files() {
		r.interpreter.Load(file)
	}
	for _, draft := range j.Drafts {
		r.interpreter.Load(parse(draft.File.Text, len(j.Text)+1, strings.HasSuffix(draft.File.Name, ".scala")))
	}
	return r
}

func (r *run) start() {
	if r.loneCall != nil {
		r.job.Note(r.loneCall)
	}
	r.checkImports()
	r.checkSyntax()
	for _, entry := range r.entries() {
		if entry.fallback && (len(r.job.Tables) > 0 && !entry.test || r.interpreter.Entered(entry.method)) {
			continue
		}
		if entry.test {
			r.job.Views = nil
		}
		known := len(r.job.Failures)
		r.inTest = entry.test
		err := r.interpreter.Start(entry.class, entry.method, r.arguments(entry), entry.setUp)
		if failure := diag.AsFailure(err); failure != nil {
			r.job.Fail(failure)
			if failure.Verdict == diag.PastLimit {
				r.withdrawUnfounded()
				return
			}
		}
		r.settleAssertions(entry, known)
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
	r.assumeCompiles()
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
