package fix

import (
	"regexp"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
)

// SetOption sets an option for the whole program: at the start of a script or a snippet, or once the table environment is made.
func SetOption(key, value string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		if p.Language == api.SQL {
			return InsertStatement(0, Plainf("SET '%s' = '%s';", key, value))
		}
		call := `.getConfig().getConfiguration().setString("` + key + `", "` + value + `")`
		made := regexp.MustCompile(`(?m)^([ \t]*)[^\n=]*?(\w+)\s*(?::\s*\w+\s*)?=\s*\w*TableEnvironment\s*\.\s*create\((?:[^();]|\([^()]*\))*\)(;?)`)
		at := made.FindStringSubmatchIndex(p.Text)
		if at == nil {
			return InsertStatement(0, Plain("tEnv"+call))
		}
		return Insert(at[1], Plain(string(made.ExpandString(nil, "\n$1$2"+call+"$3", p.Text, at))))
	})
}
