package core

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/program"
	"tableplay/core/internal/lang/script"
	"tableplay/core/release"
)

// buildProgram hands an empty job to the front end of its language, and returns the job with all that the program builds.
// A script is taken for one whatever the request says, since Java's syntax errors would say nothing of it.
func buildProgram(j *job.Job) *job.Job {
	text := j.Request.Program
	isScript := guess.IsScript(text)
	if !isScript && j.Language != api.SQL {
		j = program.Build(j)
		if len(j.Failures) == 0 && len(j.Tables) > 0 {
			return j
		}
	}
	if !isScript {
		if python := guess.Python(text); python != nil {
			return refusedAs(j, python)
		}
	}
	switch failsToCompile := slices.ContainsFunc(j.Failures, func(f *diag.Failure) bool { return f.Stage == diag.Compile }); {
	case isScript, j.Language == api.SQL:
	case failsToCompile && j.Request.Language == "" && guess.HasStatement(text): // a script that starts with something else
		j = j.Successor()
	default:
		return j
	}
	j.Language = api.SQL
	script.Build(j)
	// A script that runs is Flink's, whatever words it uses.
	if len(j.Failures) > 0 {
		if other := guess.OtherSQL(text); other != nil {
			return refusedAs(j, other)
		}
	}
	listSources(j)
	return j
}

// refusedAs returns a job that has only the refusal of its language.
func refusedAs(j *job.Job, foreign *diag.Failure) *job.Job {
	j = j.Successor()
	j.Release, _ = release.Parse(j.Request.Release)
	j.ReleaseReason = diag.Text{}
	j.Fail(foreign)
	return j
}
