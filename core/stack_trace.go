package core

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// traceOrQuoted finds, as its group, a line that only a stack trace or a build's log has. Its other branches use up
// comments and strings, in which a program may quote one.
var traceOrQuoted = sync.OnceValue(func() *regexp.Regexp {
	const (
		comment   = `(?s:/\*.*?\*/)|(?://|--).*`
		quoted    = `(?s:""".*?""")|"(?:\\.|[^"\\\n])*"|'[^'\n]*'`
		frame     = `\bat [\w$./<>]+\(\w+\.(?:java|scala):\d+\)`
		exception = `^[ \t]*(?:Exception in thread |Caused by: |(?:[a-z]\w*\.){2,}[\w$]+(?:Exception|Error): ).*`
		buildLog  = `^\[ERROR\] .*|^\S+\.(?:java|scala):\d+: error: .*`
	)
	return regexp.MustCompile(`(?m)(` + frame + `|` + exception + `|` + buildLog + `)|` + comment + `|` + quoted)
})

// checkNotStackTrace refuses the output of a job where its program belongs. A syntax error there would pass for Flink's verdict.
func checkNotStackTrace(text string) *diag.Failure {
	signs := []string{".java:", ".scala:", "Exception: ", "Error: ", "Exception in thread ", "Caused by: ", "[ERROR] "}
	if !slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) }) {
		return nil
	}
	for _, match := range traceOrQuoted().FindAllStringSubmatchIndex(text, -1) {
		if match[2] >= 0 {
			return diag.Invalid(diag.Say("stack-trace")).At(source.Range{Start: match[2], End: match[3]})
		}
	}
	return nil
}
