package tablebind

import (
	"strconv"
	"strings"

	"tableplay/core/internal/expr"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// The functions here write fixes in the syntax of an expression that the user wrote.
// Each returns no edits for what stands nowhere in the program, which withdraws the fix.

func replace(at source.Range, text string) []source.Edit {
	if at.IsZero() {
		return nil
	}
	return []source.Edit{source.Replace(at, text)}
}

func surround(at source.Range, before, after string) []source.Edit {
	switch {
	case at.IsZero():
		return nil
	case before == "":
		return []source.Edit{source.Insert(at.End, after)}
	}
	return []source.Edit{source.Insert(at.Start, before), source.Insert(at.End, after)}
}

func nameRange(node *expr.Node) source.Range {
	if node.NameRange.IsZero() {
		return node.Range
	}
	return node.NameRange
}

// code returns an expression as the user wrote it.
func (op Op) code(node *expr.Node) string {
	const longest = 120
	if code := op.Job.Code(node.Range); code != "" && len(code) <= longest {
		return strings.Join(strings.Fields(code), " ")
	}
	return Summarize(node)
}

// rename puts another name in a reference or a call.
func (op Op) rename(node *expr.Node, name string) []source.Edit {
	if node.Kind == expr.Ref && (op.Job.Code(node.NameRange) != node.Name || !expr.IsIdentifier(name)) {
		return replace(node.Range, op.refCode(node, name))
	}
	return replace(node.NameRange, name)
}

// refCode returns a reference to a column, written like its neighbour.
func (op Op) refCode(like *expr.Node, name string) string {
	switch {
	case like.Syntax == expr.String:
		return name
	case like.Syntax == expr.Java:
		return "$(" + strconv.Quote(name) + ")"
	case strings.HasPrefix(op.Job.Code(like.Range), "'") && expr.IsIdentifier(name):
		return "'" + name
	}
	return "$" + strconv.Quote(strings.ReplaceAll(name, "$", "$$"))
}

// listCode returns arguments for a method that takes a list of expressions.
func listCode(like *expr.Node, items ...string) string {
	list := strings.Join(items, ", ")
	if like.Syntax == expr.String {
		return strconv.Quote(list)
	}
	return list
}

// aliasSuffix is what follows an expression to name it.
func aliasSuffix(like *expr.Node, name string) string {
	switch like.Syntax {
	case expr.String:
		return " as " + name
	case expr.Scala:
		return " as " + strconv.Quote(name)
	default:
		return ".as(" + strconv.Quote(name) + ")"
	}
}

// method returns a call without arguments.
func method(like *expr.Node, name string) string {
	if like.Syntax == expr.Java {
		return "." + name + "()"
	}
	return "." + name
}

// castSuffix returns a cast to STRING, DOUBLE or BIGINT.
func castSuffix(like *expr.Node, target string) string {
	if like.Syntax == expr.String {
		return ".cast(" + strings.Replace(target, "BIGINT", "LONG", 1) + ")"
	}
	return ".cast(DataTypes." + target + "())"
}

// chain appends a method call to an expression, with the brackets that this needs.
func (op Op) chain(node *expr.Node, suffix string) []source.Edit {
	code := op.Job.Code(node.Range)
	switch {
	case node.Kind == expr.Literal && node.Syntax != expr.String && !strings.Contains(code, "lit("):
		return surround(node.Range, "lit(", ")"+suffix)
	case op.isInfix(node):
		return surround(node.Range, "(", ")"+suffix)
	}
	return surround(node.Range, "", suffix)
}

// isInfix reports whether a call was written with an operator, or in Scala's infix form.
func (op Op) isInfix(node *expr.Node) bool {
	if node.Syntax == expr.Java || len(node.Args) == 0 || node.NameRange.IsZero() {
		return false
	}
	before := strings.TrimSpace(op.Job.Code(source.Range{Start: node.Range.Start, End: node.NameRange.Start}))
	return !strings.HasSuffix(before, ".") && (before != "" || !expr.IsIdentifier(op.Job.Code(node.NameRange)))
}

// appendArgument adds an argument to a call that ends in a bracket, inside its string if it takes its list as one.
func (op Op) appendArgument(call source.Range, argument func(like *expr.Node) string, like *expr.Node) []source.Edit {
	inside, closed := strings.CutSuffix(op.Job.Code(call), ")")
	if !closed {
		return nil
	}
	inside = strings.TrimRight(inside, " \t\r\n")
	end := call.Start + len(inside)
	switch {
	case strings.HasSuffix(inside, "("):
		return []source.Edit{source.Insert(end, listCode(like, argument(like)))}
	case strings.HasSuffix(inside, `"`) && !strings.Contains(inside, `$"`) && op.Job.Has(release.StringExpressions):
		like, end = &expr.Node{Syntax: expr.String}, end-1
	case like.Syntax == expr.String:
		like = &expr.Node{Syntax: expr.Java}
	}
	return []source.Edit{source.Insert(end, ", "+argument(like))}
}

// appendReference adds a reference to the arguments of a call.
func (op Op) appendReference(call source.Range, like *expr.Node, name string) []source.Edit {
	return op.appendArgument(call, func(like *expr.Node) string { return op.refCode(like, name) }, like)
}

// freeName returns the name, or the name with the lowest number that is not taken.
func freeName(name string, taken func(string) bool) string {
	free := name
	for n := 2; taken(free); n++ {
		free = name + strconv.Itoa(n)
	}
	return free
}
