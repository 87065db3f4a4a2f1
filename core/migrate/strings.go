package migrate

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// stringOverloads returns the overloads of a method that take expressions as strings.
func stringOverloads(class, name string) []surface.Method {
	if class == "GroupWindowedTable" && name == "select" {
		class = table
	}
	return slices.DeleteFunc(surface.Overloads(class, name), func(m surface.Method) bool {
		return !m.WentWithStrings() || !slices.Contains(m.Params, text) || name == "insertInto" || class == environment
	})
}

// fieldList returns the position at which a call's list of a stream's fields starts, or 0 if it has none.
func fieldList(c call) int {
	start := 0
	switch c.name.Name {
	case "fromDataStream", "fromDataSet":
		start = 1
	case "createTemporaryView", "registerDataStream", "registerDataSet":
		start = 2
	}
	if c.receiver == nil || start >= len(c.args) {
		return 0
	}
	return start
}

// expressionArguments returns the arguments of a call that Flink 1.11 would take as string expressions.
func (r *rewriter) expressionArguments(c call, class string) []jvm.Expr {
	if start := fieldList(c); start > 0 {
		return c.args[start:]
	}
	var args []jvm.Expr
	for _, m := range stringOverloads(class, c.name.Name) {
		for i, param := range m.Params {
			if param == text && len(m.Params) == len(c.args) {
				args = append(args, c.args[i])
			}
		}
	}
	return args
}

func (r *rewriter) migrateCall(c call) {
	if c.receiver == nil || r.schema && r.migrateToSchema(c) {
		return
	}
	class := r.classOf(c.receiver)
	if class == table && c.name.Name == "as" && len(c.args) == 1 {
		r.migrateNames(c)
	}
	for _, arg := range r.expressionArguments(c, cmp.Or(class, table)) {
		switch {
		case r.classOf(arg) != text:
		case class != "" || fieldList(c) > 0:
			r.migrateString(c, arg)
		case r.usesTables():
			r.leave(c.name.Range, diag.Say("migrate.receiver", "method", c.name.Name))
		}
	}
}

func (r *rewriter) usesTables() bool {
	return len(r.file.Imports) == 0 || r.imports("org.apache.flink.table")
}

// stringValue returns the value of a string, if that can be told without running the program.
func (r *rewriter) stringValue(x jvm.Expr) (source.Mapped, bool) {
	parts := 1000
	return r.constant(x, &parts)
}

// parseArgument reads a string argument, or else says why it is left as it is.
func (r *rewriter) parseArgument(arg jvm.Expr) []*expr.Node {
	value, ok := r.stringValue(arg)
	if !ok {
		r.leave(arg.Span(), diag.Say("migrate.built"))
		return nil
	}
	nodes, err := exprtext.ParseString(value)
	if err != nil {
		r.leave(arg.Span(), diag.Say("migrate.invalid", "reason", diag.AsFailure(err).Text))
	}
	return nodes
}

func (r *rewriter) migrateString(c call, arg jvm.Expr) {
	nodes := r.parseArgument(arg)
	items := make([]string, len(nodes))
	for i, n := range nodes {
		if fieldList(c) == 0 {
			n = r.keepMeaning(n, arg.Span())
		}
		items[i], r.printedDSL = r.printer.Print(n), true
	}
	if len(items) > 0 {
		r.replaceArgument(c, arg, r.layOut(arg, nodes, items))
	}
}

// migrateNames splits as("a, b"), which later releases take for one name.
func (r *rewriter) migrateNames(c call) {
	value, known := r.stringValue(c.args[0])
	if !known && r.classOf(c.args[0]) == text {
		r.remark(c.args[0].Span(), diag.Say("migrate.built-names"))
	}
	if !strings.Contains(value.Text, ",") || !known {
		return
	}
	nodes := r.parseArgument(c.args[0])
	items := make([]string, len(nodes))
	for i, n := range nodes {
		if items[i] = exprtext.Quote(n.Name); n.Kind != expr.Ref {
			r.leave(c.args[0].Span(), diag.Say("migrate.not-names"))
			return
		}
	}
	if len(items) > 0 {
		r.replaceArgument(c, c.args[0], r.layOut(c.args[0], nodes, items))
	}
}

func (r *rewriter) replaceArgument(c call, arg jvm.Expr, list string) {
	if c.bare && strings.Contains(list, " ") {
		list = "(" + list + ")"
	}
	r.replace(arg.Span(), list)
}

// layOut joins the items with the line breaks and the comments that stood between them in the argument.
func (r *rewriter) layOut(arg jvm.Expr, nodes []*expr.Node, items []string) string {
	var out strings.Builder
	span, comments := arg.Span(), r.commentsIn(arg.Span())
	for i, item := range items {
		start := nodes[i].Range.Start
		if i > 0 {
			out.WriteString(",")
			separator := " "
			between := source.Range{Start: nodes[i-1].Range.Start, End: start}
			if span.Contains(between.Start) && span.Contains(start) && strings.Contains(between.In(r.Text), "\n") {
				separator = r.newline() + r.indentAt(start)
			}
			for len(comments) > 0 && comments[0].Start < start {
				out.WriteString(" " + comments[0].In(r.Text))
				if comments = comments[1:]; len(comments) > 0 && comments[0].Start < start {
					out.WriteString(separator)
				}
			}
			out.WriteString(separator)
		}
		out.WriteString(item)
	}
	for _, comment := range comments {
		out.WriteString(" " + comment.In(r.Text))
		if strings.HasPrefix(comment.In(r.Text), "//") {
			out.WriteString(r.newline() + r.indentAt(span.End))
		}
	}
	return out.String()
}
