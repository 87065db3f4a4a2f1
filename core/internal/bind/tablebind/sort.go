package tablebind

import (
	"slices"
	"strconv"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Ordering is a table after orderBy, offset or fetch, which further such calls refine.
type Ordering struct {
	sort logical.Sort
	// above are the projections over the sort, lowest first. The first drops any computed keys.
	above     []*logical.Project
	hasOffset bool
	// fetchAt is the call that set the number of rows.
	fetchAt source.Range
}

// OrderBy is Table.orderBy.
func (op Op) OrderBy(input logical.Node, fields []*expr.Node) (*Ordering, error) {
	s := op.scope(input)
	items, err := s.resolve(fields)
	if err != nil {
		return nil, err
	}
	if err = op.checkStreamingSort(); err != nil {
		return nil, err
	}
	s.warnOfConstants(items)
	keys, exprs := make([]logical.SortKey, len(items)), make([]*typed.Expr, len(items))
	for i, it := range items {
		exprs[i], keys[i].Descending = sortDirection(it.typed)
		keys[i].NullsFirst = keys[i].Descending
	}
	widened, positions := s.asColumns(input, exprs)
	for i, position := range positions {
		keys[i].Column = position
	}
	ordering := &Ordering{sort: logical.Sort{Base: s.node(columnsOf(widened), widened), Keys: keys, Fetch: -1}}
	if narrowed, ok := op.keepLeading(widened, len(s.columns)).(*logical.Project); ok && widened != input {
		ordering.above = []*logical.Project{narrowed}
	}
	return ordering, nil
}

func (op Op) checkStreamingSort() error {
	if op.Has(release.StreamingSort) || op.InBatch() {
		return nil
	}
	return diag.Validation("A limit operation on unbounded tables is currently not supported.").At(op.Range).
		Explain("batch-only.sort", "operation", op.Method, "release", op.Release).
		ProposeRelease("method-of-other-release.switch", release.Default)
}

func sortDirection(key *typed.Expr) (value *typed.Expr, descending bool) {
	if key.IsCall("asc") || key.IsCall("desc") {
		return key.Args[0], key.Name == "desc"
	}
	return key, false
}

// asColumns returns the position of each expression in the input, to which it appends those that are not columns.
func (s *scope) asColumns(input logical.Node, exprs []*typed.Expr) (logical.Node, []int) {
	columns := slices.Clone(columnsOf(input))
	projected := references(columns, 0, len(columns))
	positions := make([]int, len(exprs))
	for i, e := range s.lowerAll(exprs) {
		positions[i] = e.Index
		if e.Kind != typed.Column {
			positions[i] = len(columns)
			columns = append(columns, types.Field{Name: "$f" + strconv.Itoa(len(columns)), Type: e.Type})
			projected = append(projected, e)
		}
	}
	if len(columns) == len(columnsOf(input)) {
		return input, positions
	}
	return &logical.Project{Base: s.base(columns, input), Exprs: projected}, positions
}

// keepLeading returns the first so many columns of a table.
func (op Op) keepLeading(input logical.Node, width int) logical.Node {
	columns := columnsOf(input)
	if len(columns) == width {
		return input
	}
	return &logical.Project{Base: op.base(columns[:width:width], input), Exprs: references(columns, 0, width)}
}

// Node returns the ordered table.
func (o *Ordering) Node() logical.Node {
	sort := o.sort
	var node logical.Node = &sort
	for _, project := range o.above {
		moved := *project
		moved.Inputs = []logical.Node{node}
		node = &moved
	}
	return node
}

// orderingUnder returns the ordering that a limit on a table belongs to. The planner moves a limit down through
// projections into a sort that has none; otherwise it starts a sort without keys.
func (op Op) orderingUnder(input logical.Node) *Ordering {
	var above []*logical.Project
	node := input
	for project, ok := node.(*logical.Project); ok; project, ok = node.(*logical.Project) {
		above, node = slices.Insert(above, 0, project), project.Inputs[0]
	}
	if sort, ok := node.(*logical.Sort); ok && sort.Fetch < 0 && sort.Offset == 0 {
		return &Ordering{sort: *sort, above: above}
	}
	return &Ordering{sort: logical.Sort{Base: op.base(columnsOf(input), input), Fetch: -1}}
}

// Offset is Table.offset. The ordering is the one that gave the input, or nil.
func (op Op) Offset(input logical.Node, ordering *Ordering, offset int64) (*Ordering, error) {
	next, err := op.refine(input, ordering)
	switch {
	case err != nil:
		return nil, err
	case offset < 0:
		return nil, diag.Validation("Offset should be greater or equal 0").At(op.Range).
			Explain("row-limit.negative", "count", offset)
	case next.hasOffset:
		return nil, diag.Validation("OFFSET already defined").At(op.Range).Explain("row-limit.offset")
	}
	next.sort.Offset, next.hasOffset = offset, true
	return next, nil
}

// Fetch is Table.fetch. The ordering is the one that gave the input, or nil.
func (op Op) Fetch(input logical.Node, ordering *Ordering, count int64) (*Ordering, error) {
	if count < 0 {
		return nil, diag.Validation("FETCH count must be equal or larger than 0.").At(op.Range).
			Explain("row-limit.negative", "count", count)
	}
	next, err := op.refine(input, ordering)
	if err != nil {
		return nil, err
	}
	next.sort.Fetch, next.fetchAt = count, op.Range
	return next, nil
}

// refine returns a copy of the ordering that an offset or a fetch is to change.
func (op Op) refine(input logical.Node, ordering *Ordering) (*Ordering, error) {
	if err := op.checkStreamingSort(); err != nil {
		return nil, err
	}
	if ordering == nil {
		return op.orderingUnder(input), nil
	}
	if ordering.sort.Fetch >= 0 {
		failure := diag.Validation("FETCH is already defined.").At(op.Range).
			Explain("row-limit", "operation", op.Method, "count", ordering.sort.Fetch)
		if op.Method == "offset" {
			failure.Propose(diag.Say("row-limit.swap"), fix.Swap(ordering.fetchAt, op.Range))
		}
		return nil, failure
	}
	next := *ordering
	if next.sort.Range.End == op.Receiver.End {
		next.sort.Range = next.sort.Range.To(op.Range)
	}
	return &next, nil
}
