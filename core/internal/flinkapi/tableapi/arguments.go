package tableapi

import (
	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

func syntaxOf(c *host.Call) expr.Syntax {
	if c.Scala() {
		return expr.Scala
	}
	return expr.Java
}

func opOf(c *host.Call) tablebind.Op {
	return tablebind.Op{Context: c.Job.Context(), Method: c.Name, Range: c.FromName(), Receiver: c.ReceiverRange}
}

func placeOf(c *host.Call) streambind.Call {
	place := streambind.Call{Name: c.Name, Range: c.FromName(), NameRange: c.NameRange, ScalaTypes: c.Scala()}
	for _, arg := range c.Args {
		place.Args = append(place.Args, arg.Range)
	}
	_, place.OnTable = c.Receiver.(*table)
	if c.Assigning != nil {
		place.Table = c.Assigning.Name
	}
	return place
}

// variableOf returns the place of the argument that is a stream's variable, or zero.
func variableOf(c *host.Call, stream *logical.Stream) source.Range {
	for _, arg := range c.Args {
		if name, isName := c.Program.SyntaxAt(arg.Range).(*jvm.Name); isName && stream != nil && name.Name == stream.Name {
			return arg.Range
		}
	}
	return source.Range{}
}

// expressionList returns the arguments from a position on. A string gets this far only where the release parses it.
func expressionList(c *host.Call, from int) ([]*expr.Node, error) {
	if _, isText := host.Text(c.Arg(from)); isText {
		return parseArgument(c, from, exprtext.ParseString)
	}
	nodes := make([]*expr.Node, 0, len(c.Args))
	for i := from; i < len(c.Args); i++ {
		e, err := argument[expression](c, i)
		if err != nil {
			return nil, diag.AsFailure(err).At(c.Args[i].Range)
		}
		nodes = append(nodes, e.node)
	}
	return nodes, nil
}

// parseArgument reads a string of expressions with one of the parsers of package exprtext.
func parseArgument[T any](c *host.Call, i int, parse func(source.Mapped) (T, error)) (parsed T, err error) {
	text := c.Mapped(i)
	if failure := c.Job.Budget.Parsing(text.Text); failure != nil {
		return parsed, failure.At(c.Args[i].Range)
	}
	c.Job.Embedded = append(c.Job.Embedded, session.Embedded{Text: text})
	if parsed, err = parse(text); err != nil {
		err = diag.AsFailure(err).At(c.Args[i].Range)
	}
	return parsed, err
}

// oneExpression returns an argument that is an expression, or a string that holds one. Past the last argument it is nil.
func oneExpression(c *host.Call, i int) (*expr.Node, error) {
	if i >= len(c.Args) {
		return nil, nil // An optional predicate is absent.
	}
	if _, isText := host.Text(c.Arg(i)); isText {
		return parseArgument(c, i, exprtext.ParseOne)
	}
	e, err := argument[expression](c, i)
	return e.node, err
}

// texts returns the strings among the arguments from a position on, with those of any list or array.
func texts(c *host.Call, from int) []string {
	var all []string
	for _, v := range c.Values(from) {
		items, isList := host.Items(v)
		if !isList {
			items = []host.Value{v}
		}
		for _, item := range items {
			text, _ := host.Text(item)
			all = append(all, text)
		}
	}
	return all
}

// blockedOrNull says why a value is not the native that was wanted.
func blockedOrNull(v host.Value) error {
	switch unknown, ok := v.(*host.Unknown); {
	case v == nil:
		return host.NullPointer()
	case ok && unknown.Failure != nil:
		return unknown.Failure
	}
	return diag.Unsupported("%s", host.ClassOf(v))
}
