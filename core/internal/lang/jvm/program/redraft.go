package program

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/flinkapi/streamapi"
	"tableplay/core/internal/job"
)

// mostRuns bounds the runs that drafting takes, each of which finds one more field.
const mostRuns = 40

// draftMissingClasses runs the program again with drafts of the classes that the first run found missing.
// Queries name fields that no code does, so each field that Flink then misses is added, and the program run again.
func draftMissingClasses(j *job.Job, t *text, first *run) {
	drafts := first.newDrafts()
	if len(drafts) == 0 {
		return
	}
	runs := 0
	runOnce := func() {
		runs++
		restart(j)
		t.drafts, t.rowFields = nil, map[string][]string{}
		for _, d := range drafts {
			if d.Name == typeinfo.RowClass {
				t.rowFields[d.Streams[0]] = d.names
				continue
			}
			fields := d.fields(j.Text)
			file := d.file(fields, t.scala)
			j.Drafts = append(j.Drafts, api.Draft{Class: d.simpleName(), File: file})
			j.Note(diag.Warn(d.Range, "drafted-class", "class", d.simpleName(), "fields", fieldList(fields)))
			t.drafts = append(t.drafts, parse(file.Text, len(j.Text)+1, strings.HasSuffix(file.Name, ".scala")))
		}
		again := newRun(j, t)
		again.evidence = first.evidence
		again.start()
		// Rows that came of a table may have their fields by now.
		drafts = slices.DeleteFunc(drafts, func(d *draft) bool {
			return d.Name == typeinfo.RowClass && !slices.ContainsFunc(again.streams.MissingClasses(),
				func(m streamapi.MissingClass) bool { return slices.Equal(m.Streams, d.Streams) })
		})
		for _, d := range drafts {
			if d.Name == typeinfo.RowClass {
				j.Note(diag.Warn(d.Range, "drafted-class.row", "stream", d.Streams[0]))
			}
		}
	}
	// With a draft in place more of the program runs, and may show more of the class.
	rerun := func() (missed string, failure *diag.Failure) {
		for grew := true; grew && runs < 2*mostRuns; {
			runOnce()
			grew = false
			for _, d := range drafts {
				grew = d.absorbUses() || grew
			}
		}
		return missedField(j)
	}
	for goesOn := true; goesOn; {
		addMissedFields(slices.Clone(drafts), func() (string, *diag.Failure) {
			if runs >= mostRuns {
				return "", nil
			}
			return rerun()
		})
		goesOn = runs < mostRuns && retype(j, slices.Clone(drafts), runOnce)
	}
	// If Flink refuses the program with longs and with ints alike, the second attempt is undone.
	for range 2 {
		if firstRefusal(j) != nil && slices.ContainsFunc(drafts, func(d *draft) bool { return d.given != nil }) {
			for _, d := range drafts {
				d.narrow = !d.narrow
			}
			_, _ = rerun() // its failures are in the job
		}
	}
	withdrawRefusals(j, drafts)
}

// addMissedFields gives each field that Flink misses to the first draft with which the program then gets further.
func addMissedFields(drafts []*draft, rerun func() (missed string, failure *diag.Failure)) {
	for missed, failure := rerun(); missed != ""; {
		mended := false
		for _, d := range drafts {
			if mended || d.given != nil || slices.Contains(d.names, missed) {
				continue
			}
			d.names = append(d.names, missed)
			next, nextFailure := rerun()
			if mended = next != missed || nextFailure.Class != failure.Class || nextFailure.Range != failure.Range; mended {
				missed, failure = next, nextFailure
			} else {
				d.names = d.names[:len(d.names)-1]
			}
		}
		if !mended {
			_, _ = rerun() // its failures are in the job
			break
		}
	}
}

// retype tries other types for the guessed fields that the first refusal mentions, and reports whether one gets further.
func retype(j *job.Job, drafts []*draft, runOnce func()) bool {
	refusal := firstRefusal(j)
	if refusal == nil || refusal.Stage == diag.Compile {
		return false
	}
	const reach, mostFields = 24, 3
	code, tried := j.Text[max(0, refusal.Range.Start-reach):min(len(j.Text), refusal.Range.End+reach)], 0
	for _, d := range drafts {
		for _, field := range d.fields(j.Text) {
			if d.given != nil || d.Name == typeinfo.RowClass || d.retyped[field.Name] != nil || tried == mostFields ||
				!strings.Contains(code, field.Name) || !isAboutTypes(refusal) {
				continue
			}
			tried++
			for _, t := range []*typeinfo.Type{typeinfo.Long, typeinfo.SQLTimestamp, typeinfo.String, typeinfo.Boolean,
				typeinfo.Integer, typeinfo.Double} {
				if d.retyped[field.Name] = t; t != field.Type {
					runOnce()
					if next := firstRefusal(j); next == nil || next.Range.Start > refusal.Range.End {
						return true
					}
				}
			}
			delete(d.retyped, field.Name)
		}
	}
	if tried > 0 {
		runOnce()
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

// restart empties a job, but for what was settled before it ran and the work that it has spent.
func restart(j *job.Job) {
	fresh := job.New(j.Request)
	*fresh.Budget = *j.Budget
	fresh.Release, fresh.ReleaseReason, fresh.Language = j.Release, j.ReleaseReason, j.Language
	*j = *fresh
}

// missedField returns the first field that Flink looks for in vain.
func missedField(j *job.Job) (string, *diag.Failure) {
	for _, failure := range j.Failures {
		if isIdentifier(failure.MissingField) && failure.Verdict == diag.Rejected {
			return failure.MissingField, failure
		}
	}
	return "", nil
}

// withdrawRefusals keeps a refusal that a wrong guess of ours may have caused from passing for Flink's verdict.
func withdrawRefusals(j *job.Job, drafts []*draft) {
	for _, failure := range j.Failures {
		for _, d := range drafts {
			if failure.Verdict == diag.Rejected && failure.Stage != diag.Compile &&
				(isAboutTypes(failure) || d.given == nil && strings.Contains(failure.Message, d.simpleName())) {
				failure.Explain("drafted-class.refused", "class", d.simpleName(), "exception", failure.Error()).
					Withdraw("class " + d.simpleName())
			}
		}
	}
}
