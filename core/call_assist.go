package core

import (
	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/core/internal/tool/assist"
)

// Assist answers the editor's questions about a place in a program.
func Assist(request api.AssistRequest) api.Assistance {
	j := job.New(&request.Request)
	if checkRequest(j) != nil {
		return api.Assistance{}
	}
	j = buildProgram(j)
	return assist.At(j, max(0, min(request.Offset, len(j.Text))))
}
