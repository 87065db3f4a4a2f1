package migrate

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/job"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// columnTypes is what a run learned of the types in a program's expressions.
type columnTypes struct {
	byRange map[source.Range]*types.Type
	scopes  []session.Scope
}

func newColumnTypes(built *job.Job) *columnTypes {
	known := &columnTypes{byRange: map[source.Range]*types.Type{}}
	if built == nil {
		return known
	}
	known.scopes = built.Scopes
	var pending []*typed.Expr
	for _, scope := range built.Scopes {
		pending = append(pending, scope.Exprs...)
	}
	for seen := map[*typed.Expr]bool{}; len(pending) > 0; pending = pending[1:] {
		// An implicit cast has the range of its operand, which comes later and so wins.
		if e := pending[0]; e != nil && !seen[e] {
			seen[e], known.byRange[e.Range] = true, e.Type
			pending = append(pending, e.Args...)
		}
	}
	delete(known.byRange, source.Range{})
	return known
}

// of returns the type of an expression in the argument at a place, or nil. Without a run, it knows the plain cases.
func (c *columnTypes) of(n *expr.Node, place source.Range) *types.Type {
	switch name := strings.ToLower(n.Name); {
	case n.Kind == expr.Literal:
		return n.Type
	case n.IsCall("cast") && len(n.Args) == 2:
		return n.Args[1].Type
	case n.Kind == expr.Ref:
		for _, scope := range c.scopes {
			if i := types.IndexOf(scope.Columns, n.Name); i >= 0 && scope.Range.Contains(place.Start) && scope.Range.Contains(place.End) {
				return scope.Columns[i].Type
			}
		}
	case slices.Contains(strings.Fields(textFunctions), name):
		return types.String()
	case slices.Contains(strings.Fields(booleanFunctions), name):
		return types.Of(types.Boolean)
	case name == "plus" && slices.ContainsFunc(n.Args, func(arg *expr.Node) bool { return isText(c.of(arg, place)) }):
		return types.String()
	}
	return c.byRange[n.Range]
}

const (
	textFunctions = `uppercase lowercase upper lower initcap substring trim ltrim rtrim lpad rpad replace regexpreplace regexpextract
		overlay concat concat_ws repeat tobase64 frombase64 md5 sha1 sha224 sha256 sha384 sha512 sha2 bin hex uuid dateformat`
	booleanFunctions = `and or not equals notequals lessthan lessthanorequal greaterthan greaterthanorequal isnull isnotnull
		istrue isfalse isnottrue isnotfalse between notbetween like similar in`
)

func isText(t *types.Type) bool { return t != nil && t.Is(types.CharacterStrings) }

// migrateDSL rewrites the arguments of a call that are DSL already, and that later releases refuse or read differently.
func (r *rewriter) migrateDSL(c call) {
	if !r.Old || c.receiver == nil || fieldList(c) > 0 || len(stringOverloads(r.classOf(c.receiver), c.name.Name)) == 0 {
		return
	}
	reader := exprtext.Reader{Syntax: r.printer.Syntax, Code: func(x jvm.Expr) string { return r.code(x) }}
	// Printing notes the imports that its text needs, so the comparison has a printer of its own.
	comparer := &exprtext.Printer{Syntax: r.printer.Syntax, Release: r.printer.Release}
	for _, arg := range c.args {
		n, isDSL := reader.Read(arg)
		if !isDSL {
			continue
		}
		if kept := r.keepMeaning(n, arg.Span()); comparer.Print(kept) != comparer.Print(n) {
			r.replaceArgument(c, arg, r.printer.Print(kept))
			r.printedDSL = true
		}
	}
}

// keepMeaning returns the tree that means on the target release what n meant on 1.11.
func (r *rewriter) keepMeaning(n *expr.Node, place source.Range) *expr.Node {
	if len(n.Args) == 0 || r.printer.Release.Has(release.StringExpressions) {
		return n
	}
	kept := *n
	kept.Args = make([]*expr.Node, len(n.Args))
	for i, arg := range n.Args {
		kept.Args[i] = r.keepMeaning(arg, place)
	}
	return r.adapt(&kept, place)
}

func (r *rewriter) adapt(n *expr.Node, place source.Range) *expr.Node {
	switch {
	case len(n.Args) != 2:
	case n.IsCall("cast") && n.Args[1].Type != nil:
		return r.cast(n.Args[0], n.Args[1].Type, place)
	case strings.EqualFold(n.Name, "plus") && isText(r.types.of(n, place)):
		// 1.11 turned the other operand into text by itself.
		for i, arg := range n.Args {
			if arg.Kind != expr.Code && !isText(r.types.of(arg, place)) {
				n.Args[i] = r.cast(arg, types.String(), place)
			}
		}
	}
	return n
}

// cast returns what converts x as a cast did on 1.11.
func (r *rewriter) cast(x *expr.Node, to *types.Type, place source.Range) *expr.Node {
	apply := func(function string, args ...*expr.Node) *expr.Node { return expr.NewCall(function, x.Range, args...) }
	target := &expr.Node{Kind: expr.TypeLiteral, Type: to}
	switch from := r.types.of(x, place); {
	case from == nil:
	case from.Root == types.Boolean && isText(to):
		return apply("lowerCase", apply("cast", x, target))
	case isText(from) && !isText(to) && x.Kind != expr.Literal:
		return apply("TRY_CAST", x, target) // text that does not parse gave NULL, and now fails the job
	case from.Is(types.Numbers) && to.Root == types.Timestamp:
		r.remark(place, diag.Say("migrate.epoch-zone", "code", x.Range.In(r.Text)))
		return apply("toTimestamp", apply("fromUnixtime", x))
	case from.Root == types.Timestamp && to.Is(types.Numbers):
		r.remark(place, diag.Say("migrate.epoch-zone", "code", x.Range.In(r.Text)))
		return apply("cast", apply("unixTimestamp", apply("dateFormat", x, exprtext.Text("yyyy-MM-dd HH:mm:ss"))), target)
	}
	return apply("cast", x, target)
}
