package core

import (
	"cmp"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/grammar/source"
)

// A trial run reads only the start of each stream, and one answer pays for only so many.
const (
	trialRecords = 500
	trialChanges = 5000
	trialWork    = api.DefaultWork / 10
	maxTrials    = 20
)

// try runs a variant of the request, quietly and briefly.
func try(request api.Request) *run {
	request.Detail, request.Trace, request.Inspect, request.SkipFixes, request.MaxRows = false, false, nil, true, 0
	request.Work = trialWork
	trial := &run{job: job.New(&request), recordLimit: trialRecords}
	trial.execute()
	return trial
}

// Apply returns a request with a fix made, in the program or in the added files.
func Apply(request api.Request, fix api.Fix) (fixed api.Request, ok bool) {
	j, fixed, applied := job.New(&request), request, 0
	fixed.Files = slices.Clone(request.Files)
	for i, file := range j.Files.List {
		var edits []source.Edit
		for _, edit := range fix.Edits {
			if file.Range.Contains(edit.Range.Start) {
				edits = append(edits, source.Edit{Range: edit.Range.Shift(-file.Range.Start), Text: edit.Text})
			}
		}
		text, fits := source.Apply(file.Range.In(j.Text), edits)
		applied += len(edits)
		if !fits {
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
	fixed.Options.Mode = cmp.Or(fix.Mode, fixed.Options.Mode)
	return fixed, applied == len(fix.Edits)
}

// trials runs the fixes that the stages propose, and keeps those that work.
type trials struct {
	original *run
	made     int
	// absorbed are the warnings that turned out to be the cause of an error.
	absorbed []*diag.Note
}

// fixesFor returns a finding's working fixes, and last the other runtime mode if that is one.
func (t *trials) fixesFor(f finding, all []finding) []api.Fix {
	return append(t.fixesInMode(f, all), t.otherMode(f)...)
}

// fixesInMode keeps the runtime mode. Fixes after which the program runs leave no room for lesser ones.
func (t *trials) fixesInMode(f finding, all []finding) []api.Fix {
	if slices.Contains(t.absorbed, f.Note) {
		return []api.Fix{}
	}
	working := t.working(f, f.Fixes, f.failure != nil)
	if f.failure == nil || f.failure != t.original.failure || f.failure.Verdict != diag.Rejected {
		return working
	}
	// An error may only be the symptom of what a warning says: a class that is no POJO leaves its columns unknown.
	for _, other := range all {
		if other.failure != nil || other.Severity != diag.Warning {
			continue
		}
		if cures := t.working(f, other.Fixes, false); len(cures) > 0 && cures[0].Runs {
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

// attempt is a fix with the run that tried it.
type attempt struct {
	fix   api.Fix
	trial *run
}

// attempt tries a fix on the program of a run, unless it does not apply or the trials are used up.
func (t *trials) attempt(on *run, proposed diag.Fix) (made attempt, ok bool) {
	j := on.job
	edits := append([]source.Edit{}, proposed.Render(j.Program())...)
	if len(edits) == 0 && proposed.Release == "" {
		return made, false
	}
	made.fix = api.Fix{Title: j.Word(proposed.Title), Edits: withImports(j, edits), Release: proposed.Release}
	request := *j.Request
	request.Release, request.Language = j.Release.String(), j.Language
	if request, ok = Apply(request, made.fix); !ok || t.made == maxTrials {
		return made, false
	}
	t.made++
	made.trial = try(request)
	made.fix.Runs = made.trial.outcome() == api.Ran
	return made, true
}

// working tries the proposals. With inTwoSteps, one that uncovers a further error may be joined with the fix for that.
func (t *trials) working(f finding, proposed []diag.Fix, inTwoSteps bool) []api.Fix {
	running, partial := []api.Fix{}, []api.Fix{}
	var unfinished []attempt
	for _, candidate := range proposed {
		title := t.original.job.Word(candidate.Title)
		hasTitle := func(other api.Fix) bool { return other.Title == title }
		if slices.ContainsFunc(running, hasTitle) {
			continue
		}
		switch made, ok := t.attempt(t.original, candidate); {
		case !ok || !t.removes(f, made.trial):
		case made.fix.Runs:
			running = append(running, made.fix)
		default:
			unfinished = append(unfinished, made)
			if t.isBlameless(f, made) && !slices.ContainsFunc(partial, hasTitle) {
				partial = append(partial, made.fix)
			}
		}
	}
	if len(running) > 0 {
		return running
	}
	for i := 0; inTwoSteps && i < len(unfinished); i++ {
		if both, ok := t.followUp(unfinished[i]); ok {
			return append([]api.Fix{both}, partial...)
		}
	}
	return partial
}

// followUp joins a fix with one for the error that it uncovers, if the program then runs.
func (t *trials) followUp(first attempt) (api.Fix, bool) {
	if first.trial.outcome() != api.Rejected {
		return api.Fix{}, false
	}
	for _, candidate := range first.trial.failure.Fixes {
		if second, ok := t.attempt(first.trial, candidate); ok && second.fix.Runs && second.fix.Release == "" {
			if first.fix.Title != second.fix.Title {
				first.fix.Title = t.original.job.Say("fix.both", "first", first.fix.Title, "second", second.fix.Title)
			}
			first.fix.Edits, first.fix.Runs = source.Compose(t.original.job.Text, first.fix.Edits, second.fix.Edits), true
			return first.fix, true
		}
	}
	return api.Fix{}, false
}

// removes reports whether a trial is rid of a finding.
func (t *trials) removes(f finding, trial *run) bool {
	sameKind := func(other finding) bool {
		if f.failure != nil {
			return other.failure != nil && other.failure.Message == f.failure.Message
		}
		return other.Text.Code() == f.Text.Code()
	}
	return count(trial.findings(), sameKind) < count(t.original.findings(), sameKind) && (trial.table != nil || t.original.table == nil)
}

// isBlameless reports whether the failure that is left after a fix was there before, or lies further on, clear of the edits.
func (t *trials) isBlameless(f finding, made attempt) bool {
	left := made.trial.failure
	if left == nil || slices.ContainsFunc(t.original.findings(), func(old finding) bool { return old.failure != nil && old.failure.Message == left.Message }) {
		return true
	}
	end := f.Range.End
	for _, edit := range made.fix.Edits {
		end = max(end, edit.Range.End)
	}
	return f.failure != nil && left.Range.Start > end+len(made.trial.job.Text)-len(t.original.job.Text)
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
