package core

import (
	"tableplay/core/api"
	"tableplay/core/assist"
	"tableplay/core/job"
	"tableplay/core/program"
)

// Assist answers the editor's questions about a place in a program.
func Assist(request api.AssistRequest) api.Assistance {
	r := &run{job: job.New(&request.Request)}
	if checkRequest(r.job) != nil {
		return api.Assistance{}
	}
	program.Build(r.job)
	return assist.At(r.job, max(0, min(request.Offset, len(r.job.Text))))
}
