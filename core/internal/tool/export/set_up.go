package export

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// replaceSetUp makes the job run as tableplay simulates it: one task, with a watermark after every record.
func (e *editor) replaceSetUp() {
	for _, s := range e.statements {
		if stmt, ok := s.(*jvm.ExprStmt); ok && e.isPassedOver(stmt) {
			e.remove(stmt.Range)
		}
	}
	for _, n := range e.nodes {
		if x, ok := n.(jvm.Expr); ok && makesEnvironment(x) && e.usesScalaStreams() {
			e.replace(x.Span(), "new StreamExecutionEnvironment("+e.sampleData()+".environment())")
		} else if ok && makesEnvironment(x) {
			e.replace(x.Span(), e.sampleData()+".environment()")
		}
	}
	for _, call := range e.calls("setParallelism", "setAutoWatermarkInterval") {
		if len(call.Args) == 1 {
			e.replace(call.Args[0].Span(), "1")
		}
	}
	if e.Request.Options.WatermarkAtEnd {
		return
	}
	for _, call := range e.calls("assignTimestampsAndWatermarks", "assignAscendingTimestamps") {
		switch {
		case len(call.Args) != 1 || e.isGone(call.Name.Range):
		case call.Name.Name == "assignAscendingTimestamps":
			e.replace(call.Name.Range, "assignAscendingAfterEveryRecord")
			e.imports, e.usesAscending = append(e.imports, "sample.SampleStreams._"), true
		default:
			e.wrap(call.Args[0].Span(), e.sampleData()+".afterEveryRecord(", ")")
		}
	}
}

// fillLeftOut makes the environments that are written "env = ...", and ends such declarations, as documentation may not.
func (e *editor) fillLeftOut() {
	for _, s := range e.statements {
		decl, ok := s.(*jvm.Var)
		if !ok {
			continue
		}
		if value, _ := jvm.Dotted(decl.Value); !jvm.IsPlaceholder(value) {
			continue
		}
		if ofTables, isEnvironment := e.Environments[decl.Name.Name]; isEnvironment {
			e.sampleData()
			e.replace(decl.Value.Span(), newEnvironment(e.Language, ofTables))
		}
		if end := decl.Value.Span().End; !strings.HasPrefix(strings.TrimSpace(e.text[end:]), ";") {
			e.edits = append(e.edits, source.Insert(end, terminator(e.Language)))
		}
	}
}

// isPassedOver reports whether a statement is only set-up that the engine did not need.
func (e *editor) isPassedOver(stmt *jvm.ExprStmt) bool {
	code := stmt.Range.In(e.text)
	if slices.ContainsFunc([]string{"execute", "print", "addSink", "sinkTo", "register", "create"}, func(word string) bool {
		return strings.Contains(code, "."+word)
	}) {
		return false
	}
	return slices.ContainsFunc(e.PassedOver, func(p api.PassedOver) bool {
		return p.Range.Start < stmt.X.Span().End && stmt.X.Span().End <= p.Range.End
	})
}

func makesEnvironment(x jvm.Expr) bool {
	var owner jvm.Expr
	var name string
	switch x := x.(type) {
	case *jvm.Call:
		owner, name = x.X, x.Name.Name
	case *jvm.Select:
		owner, name = x.X, x.Name.Name
	}
	class, _ := jvm.Dotted(owner)
	return jvm.SimpleName(class) == "StreamExecutionEnvironment" && (name == "getExecutionEnvironment" || strings.HasPrefix(name, "create"))
}
