package core

import (
	"errors"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/script"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/stored"
	"tableplay/core/internal/tool/export"
	"tableplay/core/migrate"
	"tableplay/core/release"
)

// ExportError says why a program was not exported, in the request's language.
type ExportError struct {
	// Outcome is that of the program, or else Unsupported.
	Outcome api.Outcome
	Reason  string
}

func (e *ExportError) Error() string { return e.Reason }

// Exportable returns a request as it is exported: for Flink 1.20 or later, and migrated if it must be.
func Exportable(request api.Request) (exported api.Request, notes []string) {
	written := try(request)
	target := release.WithDSLAlone(written.job.Release)
	if request.Language = written.job.Language; request.Language == api.Scala && request.Release == "" {
		target = release.WithScalaStreams(target)
	}
	request.Release = target.String()
	if request.Language == api.SQL {
		var scripts []string
		for _, deployed := range script.Deployed(request.SourceFiles()) {
			scripts = append(scripts, deployed.Text)
		}
		request.Program = strings.Join(scripts, "\n;\n")
		request.Files = slices.DeleteFunc(slices.Clone(request.Files), api.File.IsResource)
		return request, nil
	}
	if written.outcome() == api.Ran && written.job.Release == target {
		return request, nil
	}
	migrated := Migrate(request, migrate.Options{Target: target})
	if request.Program = migrated.Text; len(migrated.Edits) > 0 {
		notes = append(notes, diag.Say("export.migrated").In(api.English))
	}
	for _, remark := range migrated.Remarks {
		notes = append(notes, remark.Text.In(api.English))
	}
	return request, notes
}

// Export returns a Maven project that runs a program on real Flink, with its sample data.
func Export(request api.Request) (api.Project, error) { return exportWith(request, nil) }

// exportWith asks observe, if it is set, which results of the built job the project's tests look at.
func exportWith(request api.Request, observe func(*run) []export.Observed) (api.Project, error) {
	request, notes := Exportable(request)
	request, modeIsWritten := withModeWritten(request)
	trial := try(request)
	refuse := func(outcome api.Outcome, reason diag.Text) (api.Project, error) {
		return api.Project{}, &ExportError{outcome, trial.job.Word(reason)}
	}
	placeholder := slices.IndexFunc(trial.job.Failures, func(f *diag.Failure) bool { return f.Because(diag.Unfilled) })
	switch outcome := trial.outcome(); {
	case request.Language == api.Scala && release.WithScalaStreams(trial.job.Release) != trial.job.Release:
		return refuse(api.Unsupported, diag.Say("export.scala"))
	case !modeIsWritten:
		return refuse(api.Unsupported, diag.Say("batch-mode.export"))
	case outcome == api.NoTable:
		return refuse(api.BadInput, diag.Say("export.no-table"))
	case placeholder >= 0:
		return refuse(api.Unsupported, trial.job.Failures[placeholder].Text)
	// What tableplay cannot run is a good reason to go to Flink itself.
	case outcome != api.Ran && (outcome != api.Unsupported || trial.table == nil):
		return refuse(outcome, diag.Say("export.fails", "release", trial.job.Release, "reason", trial.findings()[0].Text))
	}
	if request.Options.StaysOpen {
		notes = append(notes, diag.Say("export.stays-open").In(api.English))
	}
	// A trial's sources are cut short, so the job is built afresh.
	whole := &run{job: job.New(&request)}
	whole.build()
	if request.Language == api.SQL && len(whole.job.Failures) > 0 {
		readAllTables(whole.job)
	}
	exported := export.Job{Job: whole.job, Table: whole.table, Notes: notes, Timed: map[string]bool{}}
	if observe != nil {
		exported.Observed = observe(whole)
	}
	gatherSources(&exported)
	project, err := export.Project(exported)
	if failure, ok := errors.AsType[*diag.Failure](err); ok {
		if failure.Verdict == diag.BadInput {
			return refuse(api.BadInput, failure.Text)
		}
		return refuse(api.Unsupported, failure.Text)
	}
	return project, err
}

// readAllTables gives sample data to the tables that only a statement which tableplay cannot run would read.
func readAllTables(j *job.Job) {
	for _, view := range j.Views {
		if view.Definition != nil {
			_, _ = view.Read() // A table that cannot be read needs no data.
		}
	}
	stored.Connect(j)
}

// gatherSources finds the streams from which the job's tables and prints start.
func gatherSources(j *export.Job) {
	visit := func(stream *logical.Stream) {
		if _, isSource := stream.Op.(*logical.Source); isSource && !slices.Contains(j.Sources, stream) {
			j.Sources = append(j.Sources, stream)
		}
		if assigner, ok := stream.Op.(*logical.Watermarks); ok && assigner.StandsIn {
			j.Timed[stream.Name] = true
		}
	}
	for _, table := range j.Tables {
		if table.Node != nil {
			walkPlan(table.Node, func(logical.Node) {}, visit)
		}
	}
	for _, printed := range j.Prints {
		if printed.Stream != nil {
			walkPlan(&logical.Scan{Stream: printed.Stream}, func(logical.Node) {}, visit)
		}
	}
}
