package tablebind

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// scope resolves the expressions of one operation against the columns of its inputs.
type scope struct {
	Op
	// takesRows says that a function that gives a table is in its place here.
	takesRows bool
	inputs    []logical.Node
	columns   []types.Field
	// local says that the columns are a schema's own, which Flink does not list as input fields.
	local bool
	// window is a group window's alias, which stands for its time attribute.
	window *types.Field
	over   *OverWindow
	// grouping is the groupBy that the input comes from, for explanations.
	grouping *Grouping
	// keyed says that aggregates run over groups, which are never empty.
	keyed bool
	// subqueries are the tables that markers of that kind index.
	subqueries []logical.Node
	// spelled holds the names of calls as the user typed them, where they were looked up by name.
	spelled map[*typed.Expr]string
	// written holds the expressions of the whole operation, for fixes that must suit them all.
	written []*expr.Node
	// partial holds the arguments of the calls that could not be typed, for the editor.
	partial []item
	// refusal is the first thing found that Flink refuses only on planning.
	refusal *diag.Failure
}

// item is an expression before and after it got its type.
type item struct {
	node  *expr.Node
	typed *typed.Expr
}

func (op Op) scope(inputs ...logical.Node) *scope {
	s := &scope{Op: op, inputs: inputs}
	for _, input := range inputs {
		s.columns = append(s.columns, columnsOf(input)...)
	}
	return s
}

// resolve applies Flink's rules in Flink's order, each to the whole list, since that decides which error comes first.
func (s *scope) resolve(nodes []*expr.Node) ([]item, error) {
	var items []item
	defer func() { s.record(append(items[:len(items):len(items)], s.partial...)) }()
	s.written = append(s.written, nodes...)
	nodes, err := s.expand(nodes)
	if err != nil {
		return nil, err
	}
	if nodes, err = rewriteAll(nodes, s.attachWindow); err != nil {
		return nil, err
	}
	for _, node := range nodes {
		if err = s.checkNames(node); err != nil {
			return nil, err
		}
	}
	for _, node := range nodes {
		found, err := s.typeOf(node)
		if err != nil {
			return nil, err
		}
		items = append(items, found...)
	}
	return items, nil
}

func (s *scope) resolveOne(node *expr.Node) (item, error) {
	items, err := s.resolve([]*expr.Node{node})
	if err != nil {
		return item{}, err
	}
	if len(items) != 1 {
		return item{}, diag.Validation("Expected single expression").At(node.Range).
			Explain("column-selection.several", "code", quote(node), "count", len(items))
	}
	return items[0], nil
}

func (s *scope) record(items []item) {
	recorded := session.Scope{Range: s.Range, Columns: s.columns}
	if s.window != nil {
		recorded.Columns = append(slices.Clone(s.columns), *s.window)
	}
	for _, it := range items {
		recorded.Exprs = append(recorded.Exprs, it.typed)
	}
	s.Scopes = append(s.Scopes, recorded)
}

// checkNames finds the first reference that names no column, view or window.
func (s *scope) checkNames(node *expr.Node) error {
	if node.Kind != expr.Ref {
		for _, arg := range node.Args {
			if err := s.checkNames(arg); err != nil {
				return err
			}
		}
		return nil
	}
	if err := s.Budget.Search(len(s.columns)); err != nil {
		return diag.AsFailure(err).At(node.Range)
	}
	first := types.IndexOf(s.columns, node.Name)
	switch {
	case first >= 0 && types.IndexOf(s.columns[first+1:], node.Name) >= 0:
		return s.explainAmbiguity(diag.Validation("Ambiguous column name: %s", node.Name).At(nameRange(node)), node.Name)
	case first >= 0, s.View(node.Name) != nil, s.window != nil && s.window.Name == node.Name:
		return nil
	}
	listed := ""
	if !s.local {
		listed = strings.Join(types.Names(s.columns), ", ")
	}
	failure := diag.Validation("Cannot resolve field [%s], input field list:[%s].", node.Name, listed).Lacking(node.Name)
	return s.explainUnknownField(failure.At(nameRange(node)), node)
}

// refuseLater keeps a failure that Flink meets only when it plans the table.
func (s *scope) refuseLater(failure *diag.Failure) {
	if s.refusal == nil {
		s.refusal = failure.During(diag.Plan)
	}
}

// node returns the base of the operation's node, with the refusal that it carries.
func (s *scope) node(columns []types.Field, inputs ...logical.Node) logical.Base {
	base := s.base(columns, inputs...)
	base.Untranslatable = s.refusal
	return base
}

// rewriteAll replaces each node by the nodes that a rule gives for it.
func rewriteAll(nodes []*expr.Node, rule func(*expr.Node) ([]*expr.Node, error)) ([]*expr.Node, error) {
	rewritten := make([]*expr.Node, 0, len(nodes))
	for _, node := range nodes {
		replacements, err := rule(node)
		if err != nil {
			return nil, err
		}
		rewritten = append(rewritten, replacements...)
	}
	return rewritten, nil
}

// rewriteArgs returns the node with a rule applied to its arguments.
func rewriteArgs(node *expr.Node, rule func(*expr.Node) ([]*expr.Node, error)) ([]*expr.Node, error) {
	args, err := rewriteAll(node.Args, rule)
	return []*expr.Node{withArgs(node, args)}, err
}

func withArgs(node *expr.Node, args []*expr.Node) *expr.Node {
	if slices.Equal(node.Args, args) {
		return node
	}
	changed := *node
	changed.Args = args
	return &changed
}

// find returns the first node of the trees that passes a test, or nil.
func find(nodes []*expr.Node, test func(*expr.Node) bool) *expr.Node {
	for _, node := range nodes {
		if test(node) {
			return node
		}
		if found := find(node.Args, test); found != nil {
			return found
		}
	}
	return nil
}

func nameRange(node *expr.Node) source.Range {
	if node.NameRange.IsZero() {
		return node.Range
	}
	return node.NameRange
}
