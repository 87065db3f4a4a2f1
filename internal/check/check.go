// Package check plans every job of a project, and gathers what is found by its place in the project's files.
//
// A refusal counts only if it holds for the job as it is deployed. One that may come of another release than the build's,
// or of a table that another script declares, is listed as not checked (doubts.go).
package check

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/grammar/source"
	"tableplay/internal/project"
)

// Level says what a finding is.
type Level string

// The levels. Only an Error is Flink's verdict.
const (
	Error     Level = "error"
	Unchecked Level = "unchecked"
	Warning   Level = "warning"
	Note      Level = "note"
)

// Place is a span of a file. Lines and columns count from 1, and columns count characters. Line is 0 for the whole file.
type Place struct {
	Path      string `json:"path"`
	Line      int    `json:"line,omitempty"`
	Column    int    `json:"column,omitempty"`
	EndLine   int    `json:"endLine,omitempty"`
	EndColumn int    `json:"endColumn,omitempty"`
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.Path
	}
	return fmt.Sprintf("%s:%d:%d", p.Path, p.Line, p.Column)
}

// Finding is one thing said about one place.
type Finding struct {
	Place
	Level   Level  `json:"level"`
	Code    string `json:"code"`
	Title   string `json:"title"`
	Message string `json:"message"`
	// Flink is the exception of an Error.
	Flink *api.FlinkError `json:"flink,omitempty"`
	// AcceptedBy is the job's own release, if another was asked for and only that one refuses this.
	AcceptedBy string    `json:"acceptedBy,omitempty"`
	Related    []Related `json:"related,omitempty"`
	// Fixes holds the titles of the changes after which the finding was gone.
	Fixes    []string `json:"fixes,omitempty"`
	Silenced bool     `json:"silenced,omitempty"`
	// Excerpt is the line of the place.
	Excerpt string `json:"-"`
}

// Related is another place that bears on a finding.
type Related struct {
	Place
	Message string `json:"message"`
}

// Insert is the plan of an insert, at its place.
type Insert struct {
	Place
	api.Insert
	// Before is its plan on the job's own release, if another was asked for and plans it otherwise.
	Before *api.Insert `json:"before,omitempty"`
}

// Job is all that was found of one job.
type Job struct {
	Path string `json:"path"`
	// Outcome is "rejected", "unchecked" if any part of the job is, or "accepted". Silencing does not change it.
	Outcome string `json:"outcome"`
	// Release is the one that answered. OwnRelease is that of the job's build or code, where another was asked for.
	Release    string `json:"release,omitempty"`
	OwnRelease string `json:"ownRelease,omitempty"`
	// BuiltFor is the version that the build file names.
	BuiltFor string    `json:"builtFor,omitempty"`
	Findings []Finding `json:"findings"`
	Inserts  []Insert  `json:"inserts"`
	Assumed  []Related `json:"assumed,omitempty"`
}

// Options say how to check.
type Options struct {
	// Release, if set, answers in place of each job's own.
	Release string
	Locale  api.Locale
	// Clock is the time, in milliseconds since 1970.
	Clock int64
}

type checker struct {
	Options
	project *project.Project
	// declarations is made when a script first lacks a name.
	declarations func() map[string]string
}

// Jobs checks the jobs of a project, several at a time, and returns them in their order.
func Jobs(p *project.Project, options Options) []Job {
	listed := p.Jobs()
	c := &checker{Options: options, project: p}
	c.declarations = sync.OnceValue(func() map[string]string { return declarationsIn(p) })
	// Each worker may hold a program of the largest size.
	const mostWorkers = 8
	jobs, next := make([]Job, len(listed)), make(chan int)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), mostWorkers) {
		workers.Go(func() {
			for i := range next {
				jobs[i] = c.check(listed[i].Path)
			}
		})
	}
	for i := range listed {
		next <- i
	}
	close(next)
	workers.Wait()
	return jobs
}

func (c *checker) check(path string) Job {
	job := Job{Path: path, Outcome: "unchecked", Findings: []Finding{}, Inserts: []Insert{}}
	program, err := c.project.Load(path)
	if err != nil {
		job.Findings = append(job.Findings, Finding{
			Place: Place{Path: path}, Level: Unchecked, Code: "bad-request", Title: c.say("A file cannot be read", "无法读取文件"), Message: err.Error(),
		})
		return job
	}
	request := program.Request
	request.Locale, request.Options.Clock = string(c.Locale), c.Clock
	plans := c.plan(request, cmp.Or(c.Release, request.Release), true)
	job.Release, job.BuiltFor = plans.Release, program.Build.Version
	var own *api.Plans
	if c.Release != "" && plans.Release != request.Release {
		if own = c.plan(request, request.Release, false); own.Release != plans.Release {
			job.OwnRelease = own.Release
		}
	}
	files := places{request.SourceFiles(), program.Paths}
	doubts := c.doubtsOf(program, request, plans)
	for _, d := range plans.Diagnostics {
		finding := files.finding(d)
		if !doubts.weigh(&finding, d) {
			continue
		}
		if finding.Level == Error && job.OwnRelease != "" && accepts(own, d) {
			finding.AcceptedBy = job.OwnRelease
		}
		job.Findings = append(job.Findings, finding)
	}
	for _, insert := range plans.Inserts {
		job.Inserts = append(job.Inserts, Insert{Place: files.at(insert.Range), Insert: insert, Before: plannedOtherwise(own, insert)})
	}
	for _, a := range plans.Assumptions {
		job.Assumed = append(job.Assumed, Related{files.at(a.Range), a.Message})
	}
	has := func(level Level) bool {
		return slices.ContainsFunc(job.Findings, func(f Finding) bool { return f.Level == level })
	}
	if has(Error) {
		job.Outcome = "rejected"
	} else if !has(Unchecked) {
		job.Outcome = "accepted"
	}
	return job
}

func (c *checker) plan(request api.Request, release string, withFixes bool) *api.Plans {
	request.Release, request.SkipFixes = release, !withFixes
	return core.Check(request)
}

func (c *checker) say(english, chinese string, args ...any) string {
	return Say(c.Locale, english, chinese, args...)
}

// Say formats the sentence of a locale.
func Say(locale api.Locale, english, chinese string, args ...any) string {
	if locale == api.Chinese {
		return fmt.Sprintf(chinese, args...)
	}
	return fmt.Sprintf(english, args...)
}

// accepts reports whether a release gets past the place of another's refusal. It may not have if it stops anywhere before the end of it.
func accepts(plans *api.Plans, refusal api.Diagnostic) bool {
	return !slices.ContainsFunc(plans.Diagnostics, func(d api.Diagnostic) bool {
		return (d.Flink != nil || d.Unsupported) && d.Range.Start <= refusal.Range.End
	})
}

func plannedOtherwise(own *api.Plans, insert api.Insert) *api.Insert {
	if own == nil {
		return nil
	}
	sameState := func(a, b api.KeptState) bool { return a.Operator == b.Operator && slices.Equal(a.Keys, b.Keys) }
	var other *api.Insert
	for _, before := range own.Inserts {
		// A helper method makes many inserts at one place.
		if before.Range != insert.Range || before.Table != insert.Table {
			continue
		}
		if slices.Equal(before.Kinds, insert.Kinds) && slices.EqualFunc(before.State, insert.State, sameState) {
			return nil
		}
		other = &before
	}
	return other
}

// places turns the ranges of a request into places.
type places struct {
	*source.Files
	paths []string
}

func (p places) at(r source.Range) Place {
	if r.IsZero() || r.End > len(p.Text) {
		return Place{Path: p.paths[0]}
	}
	file := p.At(r.Start)
	place := Place{Path: cmp.Or(p.paths[slices.Index(p.List, file)], file.Name)}
	_, place.Line, place.Column = p.Position(r.Start)
	_, place.EndLine, place.EndColumn = p.Position(min(r.End, file.Range.End))
	return place
}

func (p places) finding(d api.Diagnostic) Finding {
	f := Finding{Place: p.at(d.Range), Level: Level(d.Severity), Code: d.Code, Title: d.Title, Message: d.Message, Flink: d.Flink}
	if d.Unsupported {
		f.Level = Unchecked
	}
	for _, related := range d.Related {
		f.Related = append(f.Related, Related{p.at(related.Range), related.Message})
	}
	for _, fix := range d.Fixes {
		f.Fixes = append(f.Fixes, fix.Title)
	}
	f.Excerpt, f.Silenced = readLines(p.Code(p.At(d.Range.Start).Range), f)
	return f
}
