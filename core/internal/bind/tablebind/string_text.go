package tablebind

import (
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// dslExample stands in for an expression of the user's where a fix has none to imitate.
func (op Op) dslExample() *expr.Node {
	if op.Job.Language == api.Scala {
		return &expr.Node{Syntax: expr.Scala}
	}
	for _, embedded := range op.Job.Embedded {
		if !embedded.SQL && op.Job.Has(release.StringExpressions) {
			return &expr.Node{Syntax: expr.String}
		}
	}
	return &expr.Node{Syntax: expr.Java}
}

// convertString replaces a string literal with the expressions that 1.11 would have read in it.
func (s *scope) convertString(literal *expr.Node) []source.Edit {
	return s.convertText(literal.Value.Str(), literal)
}

// convertText replaces a node with the expressions that text holds in string syntax, if all their columns exist.
func (s *scope) convertText(text string, node *expr.Node) []source.Edit {
	nodes, err := exprtext.ParseString(source.Unmapped(text))
	if err != nil || find(nodes, func(n *expr.Node) bool { return n.Kind == expr.Ref }) == nil {
		return nil
	}
	columns := s.columns
	if s.grouping != nil {
		columns = columnsOf(s.grouping.Input)
	}
	unknown := func(n *expr.Node) bool {
		for _, column := range columns {
			if column.Name == n.Name {
				return false
			}
		}
		return n.Kind == expr.Ref && !isStar(n)
	}
	if find(nodes, unknown) != nil {
		return nil
	}
	codes := make([]string, len(nodes))
	for i, parsed := range nodes {
		codes[i] = exprtext.Print(parsed, node.Syntax)
	}
	return replace(node.Range, strings.Join(codes, ", "))
}
