package exprtext

import (
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/scala"
	"tableplay/grammar/source"
)

// Parse reads a list of expressions that stands alone, in any syntax. The error is a *diag.Failure.
func Parse(text string, syntax expr.Syntax) ([]*expr.Node, error) {
	if syntax == expr.String {
		return ParseString(source.Written(text, source.Range{End: len(text)}))
	}
	parse := java.ParseExpressions
	if syntax == expr.Scala {
		parse = scala.ParseExpressions
	}
	list, err := parse(text)
	if err == nil && len(list) == 0 {
		err = &source.SyntaxError{Expected: "an expression"}
	}
	if err != nil {
		return nil, SyntaxFailure(err)
	}
	var unknown *diag.Failure
	nodes := Reader{Syntax: syntax, Code: func(x jvm.Expr) string {
		if unknown == nil {
			unknown = diag.Unsupported("%s", x.Span().In(text)).At(x.Span())
		}
		return ""
	}}.all(list)
	if unknown != nil {
		return nil, unknown
	}
	return nodes, nil
}
