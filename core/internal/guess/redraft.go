package guess

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/session"
)

// mostRuns bounds the runs that drafting takes, each of which finds one more field.
const mostRuns = 40

// Runner runs a program again.
type Runner interface {
	// NewJob returns the empty job of the next run.
	NewJob() *job.Job
	// Run runs the program with that job's drafts, and returns the classes that are still missing.
	Run() []MissingClass
}

// drafter searches for drafts with which a program runs.
type drafter struct {
	*Clues
	runner Runner
	// job is that of the latest run.
	job    *job.Job
	drafts []*draft
	runs   int
}

// DraftClasses runs the program again with drafts of the classes that a run found missing.
// Queries name fields that no code does, so each field that Flink then misses is added, and the program run again.
func (k *Clues) DraftClasses(j *job.Job, missing []MissingClass, runner Runner) {
	s := &drafter{Clues: k, runner: runner, job: j, drafts: k.newDrafts(j, missing)}
	if len(s.drafts) == 0 {
		return
	}
	s.addMissedFields()
	for s.runs < mostRuns && s.retype() {
		s.addMissedFields()
	}
	// If Flink refuses the program with longs and with ints alike, the second attempt is undone.
	for range 2 {
		if firstRefusal(s.job) != nil && slices.ContainsFunc(s.drafts, func(d *draft) bool { return d.given != nil }) {
			for _, d := range s.drafts {
				d.narrow = !d.narrow
			}
			s.runUntilStable()
		}
	}
	s.withdrawRefusals()
}

func (s *drafter) run() {
	s.runs++
	s.job, s.rowFields = s.runner.NewJob(), map[string][]string{}
	for _, d := range s.drafts {
		if d.Name == typeinfo.RowClass {
			s.rowFields[d.Streams[0]] = d.names
			continue
		}
		fields := d.fields(s.outline.Text())
		s.job.Drafts = append(s.job.Drafts, api.Draft{Class: d.simpleName(), File: d.file(fields, s.job.Language == api.Scala)})
		s.job.Note(diag.Warn(d.Range, "drafted-class", "class", d.simpleName(), "fields", fieldList(fields)))
		s.job.Assume(session.Assumption{
			Kind: api.AssumedClass, Text: diag.Say("assumed.class", "class", d.simpleName()), Range: d.Range, Class: d.simpleName(),
		})
	}
	missing := s.runner.Run()
	// Rows that came of a table may have their fields by now.
	s.drafts = slices.DeleteFunc(s.drafts, func(d *draft) bool {
		return d.Name == typeinfo.RowClass && !slices.ContainsFunc(missing, func(m MissingClass) bool { return slices.Equal(m.Streams, d.Streams) })
	})
	for _, d := range s.drafts {
		if d.Name == typeinfo.RowClass {
			s.job.Note(diag.Warn(d.Range, "drafted-class.row", "stream", d.Streams[0]))
			s.job.Assume(session.Assumption{
				Kind: api.AssumedClass, Text: diag.Say("assumed.fields", "stream", d.Streams[0]), Range: d.Range, Stream: d.Streams[0],
			})
		}
	}
}

// runUntilStable repeats the run, since with a draft in place more of the program runs, and may show more of the class.
func (s *drafter) runUntilStable() {
	for grew := true; grew && s.runs < 2*mostRuns; {
		s.run()
		grew = false
		for _, d := range s.drafts {
			grew = d.absorbUses() || grew
		}
	}
}

// nextMiss runs the program, and returns the first failure to find a field. It is nil once the runs are used up.
func (s *drafter) nextMiss() *diag.Failure {
	if s.runs >= mostRuns {
		return nil
	}
	s.runUntilStable()
	for _, failure := range s.job.Failures {
		if isIdentifier(failure.MissingField) && failure.Verdict == diag.Rejected {
			return failure
		}
	}
	return nil
}

// addMissedFields gives each field that Flink misses to the first draft with which the program then gets further.
func (s *drafter) addMissedFields() {
	drafts := slices.Clone(s.drafts)
	for miss := s.nextMiss(); miss != nil; {
		mended := false
		for _, d := range drafts {
			if mended || d.given != nil || slices.Contains(d.names, miss.MissingField) {
				continue
			}
			d.names = append(d.names, miss.MissingField)
			next := s.nextMiss()
			mended = next == nil || next.MissingField != miss.MissingField || next.Class != miss.Class || next.Range != miss.Range
			if mended {
				miss = next
			} else {
				d.names = d.names[:len(d.names)-1]
			}
		}
		if !mended {
			_ = s.nextMiss() // only to undo the last attempt
			break
		}
	}
}

// retype tries other types for the guessed fields that the first refusal mentions, and reports whether one gets further.
func (s *drafter) retype() bool {
	refusal := firstRefusal(s.job)
	if refusal == nil || refusal.Stage == diag.Compile {
		return false
	}
	const reach, mostFields = 24, 3
	code, tried := s.outline.Around(refusal.Range, reach), 0
	for _, d := range slices.Clone(s.drafts) {
		for _, field := range d.fields(s.outline.Text()) {
			if d.given != nil || d.Name == typeinfo.RowClass || d.retyped[field.Name] != nil || tried == mostFields ||
				!strings.Contains(code, field.Name) || !isAboutTypes(refusal) {
				continue
			}
			tried++
			for _, t := range []*typeinfo.Type{typeinfo.Long, typeinfo.SQLTimestamp, typeinfo.String, typeinfo.Boolean,
				typeinfo.Integer, typeinfo.Double} {
				d.retyped[field.Name] = t
				if t != field.Type {
					s.run()
					if next := firstRefusal(s.job); next == nil || next.Range.Start > refusal.Range.End {
						return true
					}
				}
			}
			delete(d.retyped, field.Name)
		}
	}
	if tried > 0 {
		s.run()
	}
	return false
}

func isAboutTypes(failure *diag.Failure) bool {
	return failure.NoOverload || failure.Because(diag.FieldTypes)
}

func firstRefusal(j *job.Job) *diag.Failure {
	for _, failure := range j.Failures {
		if failure.Verdict == diag.Rejected || failure.NoOverload {
			return failure
		}
	}
	return nil
}

// withdrawRefusals keeps a refusal that a wrong guess of ours may have caused from passing for Flink's verdict.
func (s *drafter) withdrawRefusals() {
	for _, failure := range s.job.Failures {
		for _, d := range s.drafts {
			if failure.Verdict == diag.Rejected && failure.Stage != diag.Compile &&
				(isAboutTypes(failure) || d.given == nil && strings.Contains(failure.Message, d.simpleName())) {
				failure.Explain("drafted-class.refused", "class", d.simpleName(), "exception", failure.Error()).
					Withdraw("class " + d.simpleName())
			}
		}
	}
}
