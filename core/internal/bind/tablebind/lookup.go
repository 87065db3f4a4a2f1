package tablebind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// structural names the built-in functions that shape an operation, and are never evaluated.
func structural() []string {
	return []string{
		"as", "asc", "desc", "over", "distinct", "flatten", "withColumns", "withoutColumns", "rangeTo",
		"start", "end", "rowtime", "proctime", "unboundedRow", "unboundedRange", "currentRow", "currentRange",
	}
}

// lookUp replaces each call by name with a call of the built-in function. It is the first walk over any tree,
// so it also bounds the tree's height and size.
func (op Op) lookUp(nodes []*expr.Node) ([]*expr.Node, error) {
	depth := 0
	var rule func(*expr.Node) ([]*expr.Node, error)
	rule = func(node *expr.Node) ([]*expr.Node, error) {
		if depth++; depth > limit.CallDepth {
			return nil, limit.TooDeep(limit.CallDepth).At(node.Range)
		}
		defer func() { depth-- }()
		const workPerNode = 50
		if !op.Budget.Spend(workPerNode) {
			return nil, limit.Exhausted().At(node.Range)
		}
		if node.Kind == expr.Lookup && node.Object == nil {
			var err error
			if node, err = op.lookUpCall(node); err != nil {
				return nil, err
			}
		}
		return rewriteArgs(node, rule)
	}
	return rewriteAll(nodes, rule)
}

// lookUpCall returns a Call whose Text is the name as typed, or a Lookup whose Object is a temporal table function.
func (op Op) lookUpCall(node *expr.Node) (*expr.Node, error) {
	path, err := ParsePath(node.Name)
	if err != nil {
		return nil, diag.AsFailure(err).At(nameRange(node))
	}
	found := *node
	found.Text = source.Unmapped(node.Name)
	if registered := op.Function(path.Name()); registered != nil {
		if registered.User != nil {
			found.Kind, found.Name, found.Object = expr.Call, typed.UserPrefix+registered.Name, registered.User
			return &found, nil
		}
		if registered.Temporal == nil {
			return nil, diag.UserFunction(node.Name).At(nameRange(node))
		}
		found.Object = registered.Temporal
		return &found, nil
	}
	name, known := builtIn(path.Name(), op.Release)
	if !known || len(path) > 1 {
		return nil, op.explainUnknownFunction(node)
	}
	found.Kind, found.Name = expr.Call, name
	return &found, nil
}

func builtIn(name string, r release.Release) (definition string, known bool) {
	if i := slices.IndexFunc(structural(), func(s string) bool { return strings.EqualFold(s, name) }); i >= 0 {
		return structural()[i], true
	}
	if f := aggregate.Lookup(name, r); f != nil {
		return f.Name, true
	}
	return scalarNamed(name, r)
}

// FunctionNames lists the names that a string expression or call(..) can use in a release.
func FunctionNames(ctx *bind.Context) []string {
	names := append(structural(), scalarNames(ctx.Release)...)
	for _, f := range aggregate.All() {
		if ctx.Has(f.InAPI) {
			names = append(names, f.Name)
		}
	}
	for _, f := range ctx.Functions {
		names = append(names, f.Name)
	}
	return names
}

func (op Op) explainUnknownFunction(node *expr.Node) *diag.Failure {
	failure := diag.Validation("Undefined function: %s", node.Name).At(nameRange(node))
	for _, r := range release.All[release.Default:] {
		if _, later := builtIn(node.Name, r); later {
			return failure.Explain("unknown-function.later", "name", node.Name, "release", op.Release).
				ProposeRelease("method-of-other-release.switch", r)
		}
	}
	near := diag.Nearest(node.Name, FunctionNames(op.Context))
	if meant, known := builtIn(behindMethod(cmp.Or(UsualName(node.Name), node.Name)), op.Release); known {
		near = meant
	}
	failure.Explain("unknown-function", "name", node.Name)
	if function.LookupSQL(node.Name, op.Release) != nil || aggregate.LookupSQL(node.Name, op.Release) != nil {
		failure.Explain("unknown-function.sql", "name", node.Name)
	}
	dotted := node.Syntax == expr.String && len(node.Args) == 1 && node.Args[0].Kind == expr.Ref &&
		node.Range.End == node.NameRange.End
	if dotted {
		failure.Explain("unknown-function.dotted", "name", node.Name, "owner", node.Args[0].Name).
			Propose(diag.Say("unknown-function.get", "name", node.Name), fix.UseName(node, "get('"+node.Name+"')")).
			Propose(diag.Say("unknown-function.use", "near", node.Name), fix.Rename(node.Range, node.Name))
	}
	if near != "" {
		if !dotted || !op.isOffered(node.Name) {
			failure.Explain("unknown-function.misspelt", "name", node.Name, "near", near)
		}
		failure.Propose(diag.Say("unknown-function.use", "near", near), fix.UseName(node, near))
	}
	return failure
}

// isOffered reports whether the operation's input has a column of that name, or a column with such a field.
func (op Op) isOffered(name string) bool {
	has := func(column types.Field) bool {
		return column.Name == name || types.IndexOf(column.Type.Fields, name) >= 0
	}
	return slices.ContainsFunc(op.Scopes, func(s session.Scope) bool {
		return s.Range == op.Range && slices.ContainsFunc(s.Columns, has)
	})
}

// UsualName returns the Table API's name for an expression method that Java, SQL or Spark call otherwise, or "".
func UsualName(foreign string) string {
	const pairs = ` touppercase:upperCase upper:upperCase tolowercase:lowerCase lower:lowerCase length:charLength len:charLength
		size:cardinality mean:avg average:avg alias:as eq:isEqual equalto:isEqual equals:isEqual isequalto:isEqual
		notequal:isNotEqual ne:isNotEqual gt:isGreater greaterthan:isGreater isgreaterthan:isGreater lt:isLess
		lessthan:isLess islessthan:isLess geq:isGreaterOrEqual gte:isGreaterOrEqual leq:isLessOrEqual lte:isLessOrEqual
		add:plus subtract:minus multiply:times mul:times divide:dividedBy div:dividedBy isin:in pow:power
		first:firstValue last:lastValue getfield:get getitem:at concat:plus `
	for pair := range strings.FieldsSeq(pairs) {
		if from, to, _ := strings.Cut(pair, ":"); strings.EqualFold(from, foreign) {
			return to
		}
	}
	return ""
}

func (op Op) isAggregate(node *expr.Node) bool {
	if f := userFunction(node); f != nil {
		return f.Aggregates
	}
	return node.Kind == expr.Call && (node.Name == "distinct" || aggregate.Lookup(node.Name, op.Release) != nil)
}

func isWindowProperty(node *expr.Node) bool {
	return node.IsCall("start") || node.IsCall("end") || node.IsCall("rowtime") || node.IsCall("proctime")
}
