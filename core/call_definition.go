package core

import (
	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/core/internal/tool/assist"
	"tableplay/grammar/source"
)

// Definition returns where the table, view, column or function at a place is declared, in the program or in an added file.
func Definition(request api.AssistRequest) (at source.Range, found bool) {
	j := job.New(&request.Request)
	if checkRequest(j) != nil {
		return at, false
	}
	at = assist.Definition(buildProgram(j), request.Offset)
	return at, !at.IsZero()
}
