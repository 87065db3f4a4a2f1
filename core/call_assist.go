package core

import (
	"tableplay/core/api"
	"tableplay/core/assist"
	"tableplay/core/job"
	"tableplay/core/program"
)

// Assist answers the editor's questions about a place in a program.
func Assist(request api.AssistRequest) api.Assistance {
	j := job.New(&request.Request)
	if checkRequest(j) != nil {
		return api.Assistance{}
	}
	program.Build(j)
	return assist.At(j, max(0, min(request.Offset, len(j.Text))))
}
