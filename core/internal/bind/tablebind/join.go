package tablebind

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Join is Table.join and the outer joins. The predicate may be nil. The right table was written at rightAt.
// As in Flink, the columns of an outer join keep their NOT NULL.
func (op Op) Join(left, right logical.Node, rightAt source.Range, kind logical.JoinKind, predicate *expr.Node) (logical.Node, error) {
	s := op.scope(left, right)
	condition, err := s.joinCondition(predicate, false)
	if err != nil {
		if failure := diag.AsFailure(err); failure.Because(diag.SharedNames) {
			s.proposeRenaming(failure, rightAt, predicate)
		}
		return nil, err
	}
	return &logical.Join{Base: s.node(s.columns, left, right), Kind: kind, Condition: condition}, nil
}

func alwaysTrue() *typed.Expr {
	return typed.NewLiteral(value.Bool(true), types.Of(types.Boolean).WithNotNull(true), source.Range{})
}

func isTrue(e *typed.Expr) bool {
	return e.Kind == typed.Literal && e.Type.Root == types.Boolean && e.Value.Bool()
}

func (s *scope) joinCondition(predicate *expr.Node, outerLateral bool) (*typed.Expr, error) {
	condition := item{typed: alwaysTrue()}
	if predicate != nil {
		var err error
		if condition, err = s.resolveOne(predicate); err != nil {
			return nil, err
		}
	}
	if condition.typed.Type.Root != types.Boolean {
		return nil, s.explainCondition(diag.Validation("Filter operator requires a boolean expression as input, but %s is of type %s",
			s.summary(condition.typed), s.typeName(condition.typed.Type)), condition)
	}
	if shared := s.sharedNames(); len(shared) > 0 {
		failure := diag.Validation("join relations with ambiguous names: [%s]",
			strings.Join(HashOrder(shared, len(columnsOf(s.inputs[0]))), ", "))
		return nil, s.explainAmbiguity(failure.At(s.Range), shared[0])
	}
	switch {
	case isTrue(condition.typed):
	case outerLateral:
		return nil, diag.Validation("Predicate for lateral left outer join with table function can only be empty or literal true.").
			At(predicate.Range).Explain("join-condition.lateral").
			Propose(diag.Say("join-condition.inner"), fix.Rename(s.nameRange(), "joinLateral"))
	case !s.hasEquiPredicate(condition.typed):
		return nil, s.noEquiPredicate(condition)
	}
	return s.lower(condition.typed), nil
}

func (s *scope) sharedNames() []string {
	return slices.DeleteFunc(types.Names(columnsOf(s.inputs[0])), func(name string) bool {
		return types.IndexOf(columnsOf(s.inputs[1]), name) < 0
	})
}

// hasEquiPredicate looks, as Flink does, only at bare columns and only at the first two operands of an and.
func (s *scope) hasEquiPredicate(e *typed.Expr) bool {
	if e.IsCall("and") {
		return s.hasEquiPredicate(e.Args[0]) || s.hasEquiPredicate(e.Args[1])
	}
	if !e.IsCall("equals") {
		return false
	}
	a, b, width := e.Args[0], e.Args[1], len(columnsOf(s.inputs[0]))
	return a.Kind == typed.Column && b.Kind == typed.Column && a.Index < width != (b.Index < width)
}

func (s *scope) noEquiPredicate(condition item) *diag.Failure {
	at := condition.node.Range
	failure := diag.Validation("Invalid join condition: %s. At least one equi-join predicate is required.",
		s.summary(condition.typed)).
		At(at).Explain("join-condition", "code", quote(condition.node))
	if s.Method != "join" || at.Start < s.Range.Start || at.End > s.Range.End {
		return failure
	}
	return failure.Propose(diag.Say("join-condition.where"), fix.MoveToStep(s.Range, at.Start, "where"))
}

func (s *scope) explainAmbiguity(failure *diag.Failure, name string) *diag.Failure {
	if len(s.inputs) != 2 {
		return failure.Explain("duplicate-column", "name", name)
	}
	return failure.Explain("join-names", "names", s.sharedNames())
}

// proposeRenaming renames the right table's columns, and in each comparison of a name with itself, the second of the two.
func (s *scope) proposeRenaming(failure *diag.Failure, rightAt source.Range, predicate *expr.Node) {
	var renamings []fix.Code
	var fresh []string
	var comparisons fix.All
	for _, name := range s.sharedNames() {
		free := diag.FreeName("right_"+name, func(name string) bool { return types.IndexOf(s.columns, name) >= 0 })
		renamings, fresh = append(renamings, fix.Alias(fix.Column(name), free)), append(fresh, free)
		comparisons = append(comparisons, fix.RenameSecondOfPair(rightAt.End, name, free))
	}
	title, step := diag.Say("join-names.rename", "names", fresh), fix.Step("renameColumns", renamings...)
	isShared := func(n *expr.Node) bool { return n.Kind == expr.Ref && slices.Contains(s.sharedNames(), n.Name) }
	switch {
	case predicate == nil:
		failure.Propose(title, fix.AddStep(rightAt, fix.Usual(step)), comparisons)
	case find([]*expr.Node{predicate}, isShared) == nil:
		failure.Propose(title, fix.AddStep(rightAt, fix.Like(predicate.Range, step)), comparisons)
	default:
		failure.Propose(title, fix.Together(fix.AddStep(rightAt, fix.Like(predicate.Range, step)), comparisons))
	}
}

// explainCondition explains a filter or a join condition that is not a boolean.
func (s *scope) explainCondition(failure *diag.Failure, condition item) *diag.Failure {
	node := condition.node
	failure.At(node.Range).Explain("condition-type", "operation", s.Method, "code", quote(node), "type", condition.typed.Type)
	if text, ok := node.StringLiteral(); ok && node.Syntax != expr.String {
		return failure.Explain("condition-type.string", "text", text).
			Propose(diag.Say("string-not-reference.convert"), s.convertText(text, node))
	}
	if condition.typed.Type.Is(types.Numbers) {
		return failure.Propose(diag.Say("condition-type.non-zero"), fix.TestNonZero(node))
	}
	return failure
}
