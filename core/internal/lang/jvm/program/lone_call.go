package program

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/guess"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// readLoneCall reads a program that is one conversion as prose quotes it: without its semicolon, or its environment.
// The note says what was supplied. For any other program it returns nil.
func readLoneCall(code string, tree *jvm.File) (*jvm.File, *diag.Note) {
	if tree.Language != jvm.Java || len(tree.Body) > 1 && len(tree.Errors) == 0 {
		return nil, nil
	}
	end := 0
	for token := range jvm.Tokens(code, jvm.Java) {
		if sign := token.In(code); sign == "{" || sign == "=" {
			return nil, nil
		}
		end = token.End
	}
	body, closed := strings.CutSuffix(code[:end], ";")
	parsed := java.Parse(body+";", 0)
	if len(parsed.Body) != 1 || len(parsed.Errors) > 0 {
		return nil, nil
	}
	statement, _ := parsed.Body[0].(*jvm.ExprStmt)
	if statement == nil {
		return nil, nil
	}
	written, _ := statement.X.(*jvm.Call)
	if written == nil || guess.RoleOfReceiver(written.Name.Name) != guess.TableEnvironment || closed && written.X != nil {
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
	file.Range.End, file.Body = end, []jvm.Stmt{&jvm.ExprStmt{At: call.At, X: &call}}
	note := diag.Inform(call.Name.Range, "lone-call", "name", call.Name.Name)
	note.Fixes = []diag.Fix{{Title: diag.Say("lone-call.complete"), Edits: missing}}
	return &file, note
}
