package core

import (
	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/program"
	"tableplay/core/internal/lang/script"
)

// buildProgram hands an empty job to the front end of its language, and returns the job with all that the program builds.
func buildProgram(j *job.Job) *job.Job {
	if j.Language == api.SQL {
		script.Build(j)
		listSources(j)
		return j
	}
	return program.Build(j)
}
