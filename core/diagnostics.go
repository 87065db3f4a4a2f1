package core

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/messages"
)

// maxDiagnostics keeps the answer to a badly broken program short.
const maxDiagnostics = 100

// finding is a note, with the failure that it explains, if any.
type finding struct {
	*diag.Note
	failure *diag.Failure
}

// findings returns all there is to say: what decided the answer, the other failures, then the warnings by place.
func (r *run) findings() []finding {
	var found []finding
	for i, failure := range append([]*diag.Failure{r.failure}, r.job.Failures...) {
		if failure == nil || i > 0 && failure == r.failure {
			continue
		}
		if failure.Text.IsZero() {
			failure.Explain("flink-error", "message", failure.Message)
		}
		found = append(found, finding{&failure.Note, failure})
	}
	notes := slices.Clone(r.job.Notes)
	slices.SortStableFunc(notes, func(a, b *diag.Note) int { return a.Range.Start - b.Range.Start })
	for _, note := range notes {
		found = append(found, finding{Note: note})
	}
	return found[:min(len(found), maxDiagnostics)]
}

func (r *run) diagnostics() []api.Diagnostic {
	if !r.job.Request.SkipFixes {
		r.compareReleases()
		r.proposeMigration()
	}
	found, trials := r.findings(), &trials{original: r}
	diagnostics := make([]api.Diagnostic, 0, len(found))
	for _, f := range found {
		fixes := []api.Fix{}
		if !r.job.Request.SkipFixes {
			fixes = trials.fixesFor(f, found)
		}
		// Finding the fixes may reword the finding, so it is described afterwards.
		diagnostic := r.describe(f)
		diagnostic.Fixes = fixes
		diagnostics = append(diagnostics, diagnostic)
	}
	// A warning that has been made part of an error would only repeat it.
	for i, f := range slices.Backward(found) {
		if slices.Contains(trials.absorbed, f.Note) {
			diagnostics = slices.Delete(diagnostics, i, i+1)
		}
	}
	return diagnostics
}

func (r *run) describe(f finding) api.Diagnostic {
	j := r.job
	d := api.Diagnostic{Severity: api.Severity(f.Severity), Code: f.Text.Code(), Range: f.Range, Message: j.Word(f.Text)}
	d.Title, _ = messages.Template(j.Locale, d.Code+".title")
	if f.failure != nil && f.Range.IsZero() {
		d.Range = f.failure.Thrown
	}
	if !d.Range.IsZero() {
		d.File, d.Line, d.Column = j.Position(d.Range.Start)
	}
	for _, label := range f.Related {
		_, line, _ := j.Position(label.Range.Start)
		d.Related = append(d.Related, api.Related{Range: label.Range, Line: line, Message: j.Word(label.Text)})
	}
	if f.failure != nil && f.failure.Verdict == diag.Rejected {
		d.Flink, d.Missing = r.flinkError(f.failure), f.failure.Because(diag.MissingObject)
	}
	d.Unsupported = f.failure != nil && f.failure.Verdict == diag.NotSupported
	return d
}

func (r *run) flinkError(failure *diag.Failure) *api.FlinkError {
	flink := &api.FlinkError{Stage: string(failure.Stage), Class: failure.Class, Message: failure.Message}
	if failure.Cause != nil {
		flink.Cause = &api.Exception{Class: failure.Cause.Class, Message: failure.Cause.Message}
	}
	at := failure.Thrown
	if at.IsZero() && (failure.Stage == diag.Compile || failure.Stage == diag.Build) {
		at = failure.Range
	}
	if !at.IsZero() {
		_, flink.Line, _ = r.job.Position(at.Start)
	}
	r.asAwaited(failure, flink)
	return flink
}
