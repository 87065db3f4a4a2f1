package tablebind

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// GroupWindow is what Tumble, Slide or Session builds.
type GroupWindow struct {
	// Op is the call of Table.window.
	Op   Op
	Kind logical.WindowKind
	// Size is also a session's gap.
	Size, Step, Time, Alias *expr.Node
}

// GroupByWindow is the groupBy after a group window, which must name the window once.
func (op Op) GroupByWindow(input logical.Node, window *GroupWindow, fields []*expr.Node) (Grouping, error) {
	op.offerWindow(input, window.Alias)
	fields, err := op.lookUp(fields)
	if err != nil {
		return Grouping{}, err
	}
	keys := slices.DeleteFunc(slices.Clone(fields), func(field *expr.Node) bool { return sameTree(field, window.Alias) })
	if len(keys) == len(fields)-1 {
		return Grouping{Op: op, Input: input, Keys: keys, Window: window}, nil
	}
	alias := window.Alias.Name
	failure := diag.Validation("GroupBy must contain exactly one window alias.").At(op.Range).
		Explain("group-window", "window", alias).See(window.Alias.Range, diag.Say("group-window.declared"))
	if len(keys) < len(fields) {
		return Grouping{}, failure
	}
	like := window.Time
	for _, key := range keys {
		like = key
		if key.Kind == expr.Ref && (sameTree(key, window.Time) || types.IndexOf(columnsOf(input), key.Name) < 0) {
			failure.Propose(diag.Say("group-window.group", "window", alias), fix.UseName(key, alias))
		}
	}
	return Grouping{}, failure.Propose(diag.Say("group-window.group", "window", alias),
		fix.AddArgument{Call: op.Range, Code: fix.Column(alias), Like: like.Range})
}

func (w *GroupWindow) resolve(input logical.Node) (logical.Window, error) {
	if w.Alias.Kind != expr.Ref {
		return logical.Window{}, diag.Validation("Only unresolved reference supported for alias of a group window.").
			At(w.Alias.Range).Explain("column-operation.alias", "code", quote(w.Alias))
	}
	s := w.Op.scope(input)
	s.Range = s.Range.To(w.Time.Range)
	time, err := s.windowTime(w.Time)
	if err != nil {
		return logical.Window{}, err
	}
	if err = w.checkSizes(); err != nil {
		return logical.Window{}, err
	}
	window := logical.Window{Kind: w.Kind, Time: time, Size: w.Size.Value.Int(), Alias: w.Alias.Name, Range: w.Op.Range}
	window.Counted = w.Size.Type.Root == types.BigInt
	if w.Kind == logical.Slide {
		window.Step = w.Step.Value.Int()
	}
	s.warnOfDayWindow(w, window)
	return window, nil
}

func (s *scope) windowTime(node *expr.Node) (position int, err error) {
	items, err := s.resolve([]*expr.Node{node})
	switch {
	case err != nil:
		return 0, err
	case len(items) != 1:
		return 0, diag.Validation("A group window only supports a single time field column.").At(node.Range).
			Explain("column-selection.several", "code", quote(node), "count", len(items))
	case items[0].typed.Kind != typed.Column:
		return 0, s.explainTimeAttribute(diag.Validation("A group window expects a time attribute for grouping."), items[0].node)
	case s.DeclaresBatch():
		if t := items[0].typed.Type; !t.Is(types.Timestamps) && t.Root != types.BigInt {
			return 0, diag.Validation("A group window expects a time attribute for grouping in a batch environment.").At(node.Range).
				Explain("batch-window", "column", items[0].typed.Name, "type", t)
		}
	case items[0].typed.Type.Attribute == types.Regular:
		return 0, s.explainTimeAttribute(
			diag.Validation("A group window expects a time attribute for grouping in a stream environment."), items[0].node)
	}
	return items[0].typed.Index, nil
}

func (w *GroupWindow) checkSizes() error {
	notLiteral := [...]string{
		logical.Tumble:  "A tumble window expects a size value literal.",
		logical.Slide:   "A sliding window expects a size value literal.",
		logical.Session: "A session window expects a gap value literal.",
	}
	wrongType := [...]string{
		logical.Tumble:  "Tumbling window expects a size literal of a day-time interval or BIGINT type.",
		logical.Slide:   "A sliding window expects a size literal of a day-time interval or BIGINT type.",
		logical.Session: "A session window expects a gap literal of a day-time interval type.",
	}
	switch {
	case w.Size.Kind != expr.Literal:
		return w.Op.badSize(w.Size, notLiteral[w.Kind])
	case w.Kind == logical.Slide && w.Step.Kind != expr.Literal:
		return w.Op.badSize(w.Step, "A sliding window expects a slide value literal.")
	case !isLiteralOf(w.Size, types.IntervalDayTime) && (w.Kind == logical.Session || !isLiteralOf(w.Size, types.BigInt)):
		return w.Op.badSize(w.Size, wrongType[w.Kind])
	case w.Kind == logical.Slide && (w.Step.Type == nil || !types.Equal(w.Step.Type, w.Size.Type)):
		return w.Op.badSize(w.Step, "A sliding window expects the same type of size and slide.").
			Explain("window-size.mixed", "size", quote(w.Size), "slide", quote(w.Step))
	}
	return nil
}

func (op Op) badSize(size *expr.Node, message string) *diag.Failure {
	failure := diag.Validation("%s", message).At(size.Range).Explain("window-size", "code", quote(size))
	if isLiteralOf(size, types.IntervalYearMonth) {
		return failure.Explain("window-size.months", "code", quote(size))
	}
	if count, ok := intLiteral(size); ok {
		failure.Explain("window-size.unitless", "code", quote(size)).
			Propose(diag.Say("window-size.seconds", "count", count), fix.Chain(size, fix.Method(fix.It, "seconds"))).
			Propose(diag.Say("window-size.rows", "count", count), fix.Replace(size.Range, fix.Interval(int64(count), "ROW")))
	}
	return failure
}

// typeWindowProperty types start, end, rowtime and proctime. From 1.20 on they take any timestamp, not only a window.
func (s *scope) typeWindowProperty(node *expr.Node, args []*typed.Expr) (*types.Type, error) {
	if len(args) != 1 {
		return nil, s.invalidCall(node, args, "Invalid number of arguments.").
			Explain("column-selection.several", "code", quote(node), "count", len(args))
	}
	old, of := s.Has(release.PlannerTypesCalls), args[0].Type
	switch {
	case old && !args[0].IsCall(windowMarker):
		return nil, s.explainProperty(diag.Validation("Expected LocalReferenceExpression. Got: %s", s.summary(args[0])), node)
	case node.Name == "rowtime" && of.Attribute == types.Proctime:
		const cause = "A proctime window cannot provide a rowtime attribute."
		failure := s.invalidCall(node, args, cause)
		if old {
			failure = diag.Validation(cause)
		}
		return nil, failure.At(nameRange(node)).Explain("window-property.proctime", "code", quote(node.Args[0])).
			Propose(diag.Say("window-property.use", "code", "proctime"), fix.UseName(node, "proctime"))
	case node.Name == "proctime" && of.Attribute == types.Regular, !of.Is(types.Timestamps) && of.Root != types.BigInt:
		return nil, s.explainProperty(s.invalidCall(node, args, "Reference to a rowtime or proctime window required."), node)
	case node.Name == "rowtime" && of.Is(types.Timestamps):
		return of, nil
	case node.Name == "rowtime":
		return types.Sized(types.Timestamp, 3).WithNotNull(of.NotNull), nil
	case node.Name == "proctime" && old:
		return types.Sized(types.Timestamp, 3).WithAttribute(types.Proctime), nil
	case node.Name == "proctime":
		return types.Sized(types.TimestampLTZ, 3).WithAttribute(types.Proctime).WithNotNull(true), nil
	case old:
		return types.Sized(types.Timestamp, 3).WithConversion("java.sql.Timestamp"), nil
	}
	return types.Sized(types.Timestamp, 3), nil
}

// explainProperty explains a property of something that is not a window.
func (s *scope) explainProperty(failure *diag.Failure, node *expr.Node) *diag.Failure {
	switch {
	case s.window != nil:
		return failure.At(node.Args[0].Range).
			Explain("window-property.owner", "property", node.Name, "code", quote(node.Args[0]), "window", s.window.Name).
			Propose(diag.Say("window-property.use", "code", s.window.Name),
				fix.Replace(node.Args[0].Range, fix.Column(s.window.Name)))
	case node.Name == "rowtime" || node.Name == "proctime":
		return s.explainTimeAttribute(failure, node)
	}
	return failure.At(node.Range).Explain("window-property", "code", quote(node), "property", node.Name)
}

// strayProperty is the failure of a window's property in a select that has no group window.
func (s *scope) strayProperty(node *expr.Node) *diag.Failure {
	failure := diag.Validation("Window properties can only be used on windowed tables.")
	if s.over != nil {
		failure = diag.Validation("Window start and end properties are not available for Over windows.")
	}
	if len(node.Args) != 1 {
		return failure.At(node.Range).Explain("window-property", "code", quote(node), "property", node.Name)
	}
	return s.explainProperty(failure, node)
}

func (s *scope) windowProperties(w *GroupWindow, window logical.Window, properties []item) ([]logical.WindowProperty, error) {
	if window.Counted && len(properties) > 0 {
		kind := map[logical.WindowKind]string{logical.Tumble: "tumble", logical.Slide: "slide"}[w.Kind]
		return nil, diag.Validation("Window start and Window end cannot be selected for a row-count %s window.", kind).
			At(properties[0].node.Range).Explain("window-property.counted", "size", quote(w.Size)).
			See(w.Size.Range, diag.Say("group-window.declared"))
	}
	kinds := make([]logical.WindowProperty, len(properties))
	for i, property := range properties {
		kinds[i] = map[string]logical.WindowProperty{
			"start": logical.WindowStart, "end": logical.WindowEnd, "rowtime": logical.WindowRowtime, "proctime": logical.WindowProctime,
		}[withoutAlias(property.typed).Name]
	}
	return kinds, nil
}
