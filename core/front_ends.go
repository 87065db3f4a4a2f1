package core

import (
	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/program"
	"tableplay/core/internal/lang/script"
)

// buildProgram hands an empty job to the front end of its language, and returns the job with all that the program builds.
// A script is taken for one whatever the request says, since Java's syntax errors would say nothing of it.
func buildProgram(j *job.Job) *job.Job {
	text := j.Request.Program
	isScript := guess.IsScript(text)
	if isScript || j.Language == api.SQL {
		j.Language = api.SQL
		script.Build(j)
		listSources(j)
	} else {
		j = program.Build(j)
	}
	// Code that runs is Flink's, whatever words it uses.
	if len(j.Failures) == 0 && len(j.Tables) > 0 {
		return j
	}
	var foreign *diag.Failure
	if !isScript {
		foreign = guess.Python(text)
	}
	if foreign == nil && j.Language == api.SQL {
		foreign = guess.OtherSQL(text)
	}
	if foreign != nil {
		j = j.Successor()
		j.ReleaseReason = diag.Text{}
		j.Fail(foreign)
	}
	return j
}
