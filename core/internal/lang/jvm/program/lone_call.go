package program

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// readLoneCall reads a program that is one conversion as prose quotes it: without its semicolon, or its environment.
// The note says what was supplied. For any other program it returns nil.
func readLoneCall(code string) (*jvm.File, *diag.Note) {
	if strings.ContainsAny(code, "{=") {
		return nil, nil
	}
	code = strings.TrimRight(code, " \t\r\n")
	body, closed := strings.CutSuffix(code, ";")
	parsed := java.Parse(body+";", 0)
	if len(parsed.Body) != 1 || len(parsed.Errors) > 0 {
		return nil, nil
	}
	statement, _ := parsed.Body[0].(*jvm.ExprStmt)
	if statement == nil {
		return nil, nil
	}
	written, _ := statement.X.(*jvm.Call)
	if written == nil || roleOfReceiver(written.Name.Name) != tableEnvironmentRole || closed && written.X != nil {
		return nil, nil
	}
	call, missing := *written, []source.Edit{}
	if call.X == nil {
		call.X = &jvm.Name{At: call.Name.At, Name: "tEnv"}
		missing = append(missing, source.Insert(call.Range.Start, "tEnv."))
	}
	if !closed {
		missing = append(missing, source.Insert(call.Range.End, ";"))
	}
	file := *parsed
	file.Range.End, file.Body = len(code), []jvm.Stmt{&jvm.ExprStmt{At: call.At, X: &call}}
	note := diag.Inform(call.Name.Range, "lone-call", "name", call.Name.Name)
	note.Fixes = []diag.Fix{{Title: diag.Say("lone-call.complete"), Edits: missing}}
	return &file, note
}
