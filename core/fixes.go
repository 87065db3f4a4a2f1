package core

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/diag"
	"tableplay/core/job"
	"tableplay/core/limit"
	"tableplay/grammar/source"
)

// A trial run reads only the start of each stream, and one answer pays for only so many.
const (
	trialRecords = 500
	trialChanges = 5000
	trialWork    = limit.Work / 10
	maxTrials    = 16
)

// try runs a variant of the request, quietly and briefly.
func try(request api.Request) *run {
	request.Detail, request.Trace, request.Inspect, request.SkipFixes, request.MaxRows = false, false, nil, true, 0
	trial := &run{job: job.New(&request), recordLimit: trialRecords}
	trial.job.Budget = limit.NewBudget(trialWork)
	trial.execute()
	return trial
}

// Apply returns a request with a fix made, in the program or in the added files.
func Apply(request api.Request, fix api.Fix) (fixed api.Request, ok bool) {
	j, fixed, applied := job.New(&request), request, 0
	fixed.Files = slices.Clone(request.Files)
	for i, file := range j.Sources {
		var edits []source.Edit
		for _, edit := range fix.Edits {
			if file.Range.Contains(edit.Range.Start) {
				edits = append(edits, source.Edit{Range: edit.Range.Shift(-file.Range.Start), Text: edit.Text})
			}
		}
		text, fits := source.Apply(file.Range.In(j.Text), edits)
		if applied += len(edits); !fits {
			return request, false
		}
		if i == 0 {
			fixed.Program = text
		} else {
			fixed.Files[i-1].Text = text
		}
	}
	if fix.Release != "" {
		fixed.Release = fix.Release
	}
	return fixed, applied == len(fix.Edits)
}

// trials runs the fixes that the stages propose, and keeps those that work.
type trials struct {
	original *run
	made     int
	// absorbed are the warnings that turned out to be the cause of an error.
	absorbed []*diag.Note
}

// fixesFor returns a finding's working fixes. Those after which the program runs leave no room for lesser ones.
func (t *trials) fixesFor(f finding, all []finding) []api.Fix {
	if slices.Contains(t.absorbed, f.Note) {
		return []api.Fix{}
	}
	working := t.working(f, f.Fixes)
	if f.failure == nil || f.failure != t.original.failure || f.failure.Verdict != diag.Rejected {
		return working
	}
	// An error may only be the symptom of what a warning says: a class that is no POJO leaves its columns unknown.
	for _, other := range all {
		if other.failure != nil || other.Severity != diag.Warning {
			continue
		}
		if cures := t.working(f, other.Fixes); len(cures) > 0 && cures[0].Runs {
			t.absorbed = append(t.absorbed, other.Note)
			f.Text, f.Related = diag.Say(other.Text.Key, other.Text.Args...), other.Related
			if len(f.Related) == 0 && other.Range != f.Range {
				f.See(other.Range, diag.Say("fix.cause"))
			}
			return cures
		}
	}
	return working
}

func (t *trials) working(f finding, proposed []diag.Fix) []api.Fix {
	j := t.original.job
	running, partial := []api.Fix{}, []api.Fix{}
	for _, candidate := range proposed {
		fix := api.Fix{Title: candidate.Title.In(j.Locale), Edits: withImports(j, append([]source.Edit{}, candidate.Edits...)), Release: candidate.Release}
		hasTitle := func(other api.Fix) bool { return other.Title == fix.Title }
		request := *j.Request
		request.Release, request.Language = j.Release.String(), j.Language
		request, applies := Apply(request, fix)
		if !applies || t.made == maxTrials || slices.ContainsFunc(running, hasTitle) {
			continue
		}
		t.made++
		switch trial := try(request); {
		case !t.mends(f, fix, trial):
		case trial.outcome() == api.Ran:
			fix.Runs = true
			running = append(running, fix)
		case !slices.ContainsFunc(partial, hasTitle):
			partial = append(partial, fix)
		}
	}
	if len(running) > 0 {
		return running
	}
	return partial
}

// mends reports whether a trial is rid of the finding, without a new failure that the fix may have caused.
func (t *trials) mends(f finding, fix api.Fix, trial *run) bool {
	before, after := t.original.findings(), trial.findings()
	sameKind := func(other finding) bool {
		return other.Text.Code() == f.Text.Code() && (f.failure == nil || other.failure != nil && other.failure.Message == f.failure.Message)
	}
	if count(after, sameKind) >= count(before, sameKind) {
		return false
	}
	failure := trial.failure
	if failure == nil || slices.ContainsFunc(before, func(old finding) bool { return old.failure != nil && old.failure.Message == failure.Message }) {
		return trial.table != nil || t.original.table == nil
	}
	// An error that was hidden behind this one lies further on, clear of the edits.
	end := f.Range.End
	for _, edit := range fix.Edits {
		end = max(end, edit.Range.End)
	}
	end += len(trial.job.Text) - len(t.original.job.Text)
	return f.failure != nil && failure.Range.Start > end
}

func count[T any](items []T, test func(T) bool) int {
	n := 0
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}
