package tablebind

import (
	"slices"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// The calls that only stand among the arguments of a process table function.
const (
	// Descriptor holds the names of columns.
	Descriptor = "descriptor"
	// NamedArgument holds a parameter's name and its argument.
	NamedArgument = "asArgument"
)

// ChangelogFunction is toChangelog and fromChangelog.
func (op Op) ChangelogFunction(input logical.Node, args []*expr.Node) (logical.Node, error) {
	c := &bind.ChangelogCall{Name: "TO_CHANGELOG", Base: op.base(nil, input)}
	if op.Method == "fromChangelog" {
		c.Name = "FROM_CHANGELOG"
	}
	c.UIDType = types.Sized(types.Char, len(c.Name)).WithNotNull(true) // the function's name is the default
	for i, arg := range args {
		position := i + 1
		if arg.IsCall(NamedArgument) {
			name, _ := arg.Args[0].StringLiteral()
			position, arg = slices.Index(bind.ChangelogParameters, name), arg.Args[1]
		}
		switch {
		case position == 1 && arg.IsCall(Descriptor):
			c.Op, c.OpRange = []string{}, arg.Range
			for _, column := range arg.Args {
				c.Op = append(c.Op, column.Value.Str())
			}
		case position == 2 && arg.IsCall("map"):
			// Flink 2.3.0 does not see the constant in a call of map(..), and so refuses every one.
			selected, err := op.Select(input, []*expr.Node{arg})
			if err != nil {
				return nil, err
			}
			c.MappingType, c.MappingRange, c.Computed = columnsOf(selected)[0].Type, arg.Range, true
		default:
			return nil, diag.Unsupported("this argument of %s", op.Method).At(arg.Range)
		}
	}
	node, failure := c.Node()
	if failure != nil {
		return nil, failure
	}
	return node, nil
}
