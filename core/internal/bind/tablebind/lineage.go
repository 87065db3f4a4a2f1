package tablebind

import (
	"slices"

	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// origin is the operation that first gave a column its values.
type origin struct {
	node   logical.Node
	column int
	// computed is the expression, if the operation computes the column.
	computed *typed.Expr
}

// originOf follows a column upstream for as long as operations only pass it on.
func originOf(node logical.Node, column int) origin {
	for {
		inputs, position := node.Info().Inputs, column
		var source *typed.Expr
		switch n := node.(type) {
		case *logical.Project:
			source = n.Exprs[column]
		case *logical.Aggregate:
			source = keyAt(n.Keys, column)
			inputs = inputs[:min(len(inputs), max(len(n.Keys)-column, 0))]
		case *logical.WindowAggregate:
			source = keyAt(n.Keys, column)
			inputs = inputs[:min(len(inputs), max(len(n.Keys)-column, 0))]
		}
		if source != nil {
			if source.Kind != typed.Column {
				return origin{node, column, source}
			}
			position = source.Index
		}
		for len(inputs) > 0 && position >= len(columnsOf(inputs[0])) {
			inputs, position = inputs[1:], position-len(columnsOf(inputs[0]))
		}
		if len(inputs) == 0 {
			return origin{node: node, column: column}
		}
		node, column = inputs[0], position
	}
}

func keyAt(keys []*typed.Expr, column int) *typed.Expr {
	if column < len(keys) {
		return keys[column]
	}
	return nil
}

// originOf is the origin of one of the scope's columns. Its node is nil if the scope has no input.
func (s *scope) originOf(column int) origin {
	for _, input := range s.inputs {
		if column < len(columnsOf(input)) {
			return originOf(input, column)
		}
		column -= len(columnsOf(input))
	}
	return origin{}
}

// lastHolder returns the nearest operation upstream whose input has a column of that name, and that input.
func lastHolder(nodes []logical.Node, name string) (operation, input logical.Node) {
	const mostVisited = 500
	queue := slices.Clone(nodes)
	for i := 0; i < len(queue) && i < mostVisited; i++ {
		for _, input := range queue[i].Info().Inputs {
			if types.IndexOf(columnsOf(input), name) >= 0 {
				return queue[i], input
			}
			queue = append(queue, input)
		}
	}
	return nil, nil
}
