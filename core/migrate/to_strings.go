package migrate

import (
	"cmp"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// ToStrings writes a program's DSL expressions as the string expressions of Flink 1.11, in the same language.
func ToStrings(program Program) Result {
	r := newRewriter(program, release.V1_11)
	reader := exprtext.Reader{Syntax: r.printer.Syntax, Code: func(x jvm.Expr) string { return r.code(x) }}
	r.eachCall(func(c call) {
		if c.receiver == nil {
			return
		}
		if c.name.Name == "fromData" && r.classOf(c.receiver) != table {
			r.replace(c.name.Range, "fromElements")
		}
		class := cmp.Or(r.classOf(c.receiver), table)
		overloads := stringOverloads(class, c.name.Name)
		switch start := fieldList(c); {
		case start > 0 && !r.takesSchema(c):
			r.writeAsString(c, reader, c.args[start:])
		case len(overloads) == 0 || len(c.args) == 0:
		case len(overloads[0].Params) == 1 && !strings.Contains(c.name.Name, "Lateral"):
			r.writeAsString(c, reader, c.args)
		case overloads[0].Params[0] == table:
			r.writeAsString(c, reader, c.args[1:])
		default:
			// Either every argument becomes a string or none does, since no overload mixes them.
			before := len(r.edits)
			for i := range c.args {
				r.writeAsString(c, reader, c.args[i:i+1])
			}
			if len(r.edits) < before+len(c.args) {
				r.edits = r.edits[:before]
			}
		}
	})
	r.switchOnEventTime()
	return r.finish()
}

// switchOnEventTime adds what 1.11 needs before a rowtime, where the program makes its own environment.
func (r *rewriter) switchOnEventTime() {
	const setting = ".setStreamTimeCharacteristic("
	if !strings.Contains(r.Text, ".rowtime") || strings.Contains(r.Text, setting) {
		return
	}
	jvm.Walk(r.file, func(n jvm.Node) bool {
		if v, ok := n.(*jvm.Var); ok && v.Value != nil && strings.HasPrefix(r.code(v.Value), "StreamExecutionEnvironment.") {
			code := v.Name.Name + setting + "org.apache.flink.streaming.api.TimeCharacteristic.EventTime)"
			if r.file.Language == jvm.Java {
				code += ";"
			}
			r.edits = append(r.edits, source.Insert(v.Range.End, r.newline()+r.indentAt(v.Range.Start)+code))
		}
		return true
	})
}

func (r *rewriter) writeAsString(c call, reader exprtext.Reader, args []jvm.Expr) {
	printer := exprtext.Printer{Syntax: expr.String, Release: release.V1_11}
	items, anyDSL := make([]string, len(args)), false
	for i, arg := range args {
		n, isDSL := reader.Read(arg)
		items[i], anyDSL = printer.Print(n), anyDSL || isDSL || n.Kind == expr.Literal && r.classOf(arg) != text
	}
	if !anyDSL {
		return
	}
	if len(printer.Lacking) > 0 {
		at := cmp.Or(printer.Lacking[0].Range, c.name.Range)
		r.leave(at, diag.Say("migrate.no-string", "code", at.In(r.Text)))
		return
	}
	list := source.Range{Start: args[0].Span().Start, End: args[len(args)-1].Span().End}
	var out strings.Builder
	line := items[0]
	for i := 1; i < len(args); i++ {
		between := source.Range{Start: args[i-1].Span().End, End: args[i].Span().Start}
		line += ", "
		if strings.Contains(between.In(r.Text), "\n") || len(r.commentsIn(between)) > 0 {
			// The comma becomes a plus, and what else stood between the arguments stays.
			out.WriteString(exprtext.Quote(line) + strings.Replace(between.In(r.Text), ",", " +", 1))
			line = ""
		}
		line += items[i]
	}
	r.replace(list, out.String()+exprtext.Quote(line))
}
