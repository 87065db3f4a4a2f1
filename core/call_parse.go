package core

import (
	"fmt"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// Parsed is a list of expressions as trees, or the reason that it has none.
type Parsed struct {
	Trees []string
	// Error is Flink's refusal, and Unsupported ours.
	Error       *api.FlinkError
	Unsupported string
	// Explanation says where and why, in English lines.
	Explanation string
}

// ParseExpressions reads a list of expressions in the syntax "string", "java", "scala" or "sql".
func ParseExpressions(text, syntax string) (Parsed, error) {
	var parsed Parsed
	var failure *diag.Failure
	if syntax == "sql" {
		parsed.Trees, failure = parseSQLTrees(text)
	} else if known, ok := map[string]expr.Syntax{"string": expr.String, "java": expr.Java, "scala": expr.Scala}[syntax]; ok {
		nodes, err := exprtext.Parse(text, known)
		for _, node := range nodes {
			parsed.Trees = append(parsed.Trees, exprtext.Notation(node))
		}
		failure = diag.AsFailure(err)
	} else {
		return parsed, fmt.Errorf("the syntaxes are string, java, scala and sql")
	}
	switch {
	case failure == nil:
		return parsed, nil
	case failure.Verdict == diag.Rejected:
		parsed.Error = &api.FlinkError{Class: failure.Class, Message: failure.Message}
	default:
		parsed.Unsupported = failure.Message
	}
	parsed.Explanation = describeParseFailure(text, failure)
	return parsed, nil
}

func parseSQLTrees(text string) (trees []string, failure *diag.Failure) {
	items, err := sql.ParseSelectList(text, sqldialect.Of(release.Latest))
	switch {
	case err != nil && err.TooDeep:
		return nil, exprtext.SyntaxFailure(&err.SyntaxError)
	case err != nil:
		return nil, diag.Reject("org.apache.flink.table.api.SqlParserException", "SQL parse failed. %s", err.Message).At(err.Range)
	}
	for _, item := range items {
		trees = append(trees, item.Tree())
	}
	return trees, nil
}

func describeParseFailure(text string, failure *diag.Failure) string {
	line, column := source.Position(text, failure.Range.Start)
	if failure.Text.IsZero() {
		return fmt.Sprintf("%d:%d: %v\n", line, column, failure)
	}
	description := fmt.Sprintf("%d:%d: %s\n", line, column, failure.Text.In(api.English))
	if failure.Class != "" {
		description += failure.Error() + "\n"
	}
	for _, fix := range failure.Fixes {
		description += "help: " + fix.Title.In(api.English) + "\n"
	}
	return description
}
