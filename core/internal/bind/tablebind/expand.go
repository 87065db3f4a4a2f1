package tablebind

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

const (
	illegalArgument = "java.lang.IllegalArgumentException"
	outOfBounds     = "java.lang.IndexOutOfBoundsException"
)

// expand looks calls up, and replaces * and the column functions with the references that they stand for.
func (s *scope) expand(nodes []*expr.Node) ([]*expr.Node, error) {
	nodes, err := s.lookUp(nodes)
	if err != nil {
		return nil, err
	}
	if nodes, err = rewriteAll(nodes, s.expandStar); err != nil {
		return nil, err
	}
	return rewriteAll(nodes, s.expandColumnFunction)
}

func isStar(node *expr.Node) bool { return node.Kind == expr.Ref && node.Name == "*" }

func (s *scope) expandStar(node *expr.Node) ([]*expr.Node, error) {
	switch {
	case isStar(node):
		return refsTo(s.columns, node), nil
	case s.Has(release.StarInCalls):
		return rewriteArgs(node, s.expandStar)
	}
	return []*expr.Node{node}, nil
}

// refsTo returns references to columns, all placed at the expression that stands for them.
func refsTo(columns []types.Field, origin *expr.Node) []*expr.Node {
	return lists.Map(columns, func(column types.Field) *expr.Node {
		return &expr.Node{Kind: expr.Ref, Syntax: origin.Syntax, Name: column.Name, Range: origin.Range}
	})
}

func unplaced() *expr.Node { return expr.NewRef("*", source.Range{}) }

func (s *scope) expandColumnFunction(node *expr.Node) ([]*expr.Node, error) {
	if node.IsCall("withColumns") || node.IsCall("withoutColumns") {
		named, err := rewriteAll(node.Args, s.namedColumns)
		if err != nil || node.Name == "withColumns" {
			return named, err
		}
		return slices.DeleteFunc(refsTo(s.columns, node), func(column *expr.Node) bool {
			return slices.ContainsFunc(named, func(ref *expr.Node) bool { return ref.Name == column.Name })
		}), nil
	}
	expanded, err := rewriteArgs(node, s.expandColumnFunction)
	if err != nil || !node.IsCall("as") {
		return expanded, err
	}
	args := expanded[0].Args
	if len(args) > 0 && slices.ContainsFunc(args[1:], func(arg *expr.Node) bool { return arg.Kind != expr.Literal }) {
		return nil, diag.Validation("Invalid AS, parameters are: [%s].", summarizeAll(args)).At(node.Range).
			Explain("column-selection.alias", "code", quote(node.Args[0]))
	}
	return expanded, nil
}

// namedColumns returns the columns that one argument of a column function names.
func (s *scope) namedColumns(arg *expr.Node) ([]*expr.Node, error) {
	if position, ok := intLiteral(arg); ok {
		if position < 1 || position > len(s.columns) {
			return nil, s.badSelection(arg, s.indexOutOfBounds(position-1))
		}
		return refsTo(s.columns[position-1:position], arg), nil
	}
	switch {
	case isStar(arg):
		return refsTo(s.columns, arg), nil
	case arg.Kind == expr.Ref:
		return []*expr.Node{arg}, nil
	case arg.IsCall("rangeTo") && len(arg.Args) == 2 && arg.Args[0].Kind == arg.Args[1].Kind && arg.Args[0].Kind <= expr.Literal:
		return s.columnRange(arg)
	}
	failure := diag.Validation("The parameters of withColumns() or withoutColumns() only accept column names or column indices.")
	if text, ok := arg.StringLiteral(); ok {
		failure.Propose(diag.Say("string-not-reference.refer", "name", text), fix.Replace(arg.Range, fix.Column(text)))
	}
	return nil, failure.At(arg.Range).Explain("column-selection.argument", "code", quote(arg))
}

func (s *scope) indexOutOfBounds(index int) *diag.Failure {
	switch {
	case s.Has(release.IndexErrorsGiveLength):
		return diag.Reject(outOfBounds, "Index %d out of bounds for length %d", index, len(s.columns))
	case index < 0:
		return diag.Reject("java.lang.ArrayIndexOutOfBoundsException", "%d", index)
	}
	return diag.Reject(outOfBounds, "Index: %d, Size: %d", index, len(s.columns))
}

func (s *scope) columnRange(node *expr.Node) ([]*expr.Node, error) {
	from, to := node.Args[0], node.Args[1]
	first, last := types.IndexOf(s.columns, from.Name)+1, types.IndexOf(s.columns, to.Name)+1
	reversed := diag.Reject(illegalArgument,
		"The start name:%s of withColumns() or withoutColumns() should not behind the end:%s.", from.Name, to.Name)
	if from.Kind == expr.Literal {
		var firstOK, lastOK bool
		first, firstOK = intLiteral(from)
		last, lastOK = intLiteral(to)
		if !firstOK || !lastOK {
			return nil, s.badSelection(node, diag.Validation("Constant integer value expected."))
		}
		reversed = diag.Reject(illegalArgument,
			"The start:%d of withColumns() or withoutColumns() should not bigger than end:%d.", first, last)
	}
	switch {
	case first > last:
		return nil, s.badSelection(node, reversed)
	case first < 1:
		return nil, s.badSelection(node, diag.Reject(outOfBounds, "fromIndex = %d", first-1))
	case last > len(s.columns):
		return nil, s.badSelection(node, diag.Reject(outOfBounds, "toIndex = %d", last))
	}
	return refsTo(s.columns[first-1:last], node), nil
}

func (s *scope) badSelection(node *expr.Node, failure *diag.Failure) *diag.Failure {
	return failure.At(node.Range).
		Explain("column-selection", "code", quote(node), "columns", types.Names(s.columns), "count", len(s.columns))
}

func intLiteral(node *expr.Node) (n int, ok bool) {
	if !isLiteralOf(node, types.Integer) {
		return 0, false
	}
	return int(node.Value.Int()), true
}

func isLiteralOf(node *expr.Node, root types.Root) bool {
	return node.Kind == expr.Literal && node.Type != nil && node.Type.Root == root && !node.Value.IsNull()
}
