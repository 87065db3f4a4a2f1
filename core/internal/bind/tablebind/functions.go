package tablebind

import (
	"cmp"

	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

func scalarNamed(name string, r release.Release) (definition string, known bool) {
	if f := function.Lookup(name, r); f != nil {
		return f.Name, true
	}
	return "", false
}

// behindMethod returns the name of the function that a method of the DSL calls, or the name itself.
func behindMethod(name string) string {
	if f := cmp.Or(function.Method(name), function.Static(name)); f != nil {
		return f.Name
	}
	return name
}

func scalarNames(r release.Release) []string {
	var names []string
	for _, f := range function.All() {
		if function.Lookup(f.Name, r) != nil {
			names = append(append(names, f.Name), f.Aliases...)
		}
	}
	return names
}

func (s *scope) typeScalar(node *expr.Node, args []*typed.Expr) (*typed.Expr, error) {
	f := function.Named(node.Name)
	if f == nil {
		return nil, s.explainUnknownFunction(node)
	}
	// The string parser of 1.11 puts the unit of floor and ceil first.
	if (f.Name == "floor" || f.Name == "ceil") && len(args) == 2 && args[0].Type.Root == types.Symbol {
		args = []*typed.Expr{args[1], args[0]}
	}
	if node.Text.Text != "" {
		asTyped := *node
		asTyped.Kind, asTyped.Name = expr.Lookup, node.Text.Text
		node = &asTyped
	}
	return f.Resolve(s.Release, node, args)
}

func (s *scope) typeSQL(node *expr.Node) (*typed.Expr, error) {
	resolved, err := sqlbind.Expression(s.Context, node.Text, s.columns)
	if err != nil {
		return nil, err
	}
	marker := typed.NewCall(sqlMarker, resolved.Type, node.Range, resolved)
	marker.Value = value.String(node.Text.Text)
	return marker, nil
}
