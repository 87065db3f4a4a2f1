package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/grammar/sql"
)

// addChangelogFunction adds the table that TO_CHANGELOG or FROM_CHANGELOG gives.
func (j *joinBinder) addChangelogFunction(call *sql.Expr) error {
	args, err := j.changelogArguments(call)
	if err != nil {
		return err
	}
	input, err := j.tableArgument(call, args[0])
	if err != nil {
		return err
	}
	if !j.Has(release.ChangelogFunctions) {
		return j.noChangelogFunctions(call, input)
	}
	if args[0].Kind == sql.Table && len(args[0].Args) > 0 {
		return j.invalid(call.Range, "Only tables with set semantics may be partitioned. Invalid PARTITION BY clause in the 0-th operand of "+
			"table function '%s'", call.Op).Explain("changelog-function.partitioned", "function", call.Op)
	}
	node, err := j.finishedArgument(input, args[0])
	if err != nil {
		return err
	}
	c := &bind.ChangelogCall{Name: call.Op, Base: j.base(call.Op, call.Range, nil, node)}
	if err = j.readChangelogOptions(c, args); err != nil {
		return err
	}
	function, failure := c.Node()
	if failure != nil {
		return j.wrapped(failure)
	}
	return j.addTable(&table{node: function, fields: function.Columns})
}

// changelogArguments puts each argument in its parameter's place, which is nil if it has none.
func (b *binder) changelogArguments(call *sql.Expr) ([]*sql.Expr, error) {
	args := make([]*sql.Expr, len(bind.ChangelogParameters))
	for i, arg := range call.Args {
		if (arg.Kind == sql.Named) != (call.Args[0].Kind == sql.Named) || arg.Kind != sql.Named && i >= len(args) {
			return nil, b.unsupported(arg.Range, "this way of passing the arguments of %s", call.Op)
		}
		if arg.Kind == sql.Named {
			name := arg.Range
			name.End = name.Start + len(arg.Text)
			i = slices.Index(bind.ChangelogParameters, arg.Text)
			if hint := didYouMean(arg.Text, bind.ChangelogParameters); i < 0 && hint != "" {
				f := b.invalid(name, "Param '%s' not found in function '%s'%s", arg.Text, call.Path.Last().Text, hint)
				return nil, b.replace(f.Explain("changelog-function.parameter", "name", arg.Text), name, strings.ToLower(arg.Text))
			} else if i < 0 {
				b.Note(diag.Warn(b.locate(name), "ignored-argument", "name", arg.Text, "function", call.Op))
				continue
			}
			arg = arg.Args[0]
		}
		args[i] = arg
	}
	if args[0] == nil || args[3] != nil {
		return nil, b.unsupported(call.Range, "%s without an input, or with on_time", call.Op)
	}
	return args, nil
}

// finishedArgument returns the node of a table argument, with just the table's columns.
func (b *binder) finishedArgument(input *table, arg *sql.Expr) (logical.Node, error) {
	if len(input.hidden) > 0 {
		return nil, b.unsupported(arg.Range, "a table with hidden columns as an argument")
	}
	return b.finish(input, arg.Range)
}

func (b *binder) readChangelogOptions(c *bind.ChangelogCall, args []*sql.Expr) error {
	isOther := func(kind sql.Kind) func(*sql.Expr) bool { return func(e *sql.Expr) bool { return e.Kind != kind } }
	if op := args[1]; op != nil {
		if op.Kind != sql.Call || op.Op != "DESCRIPTOR" || slices.ContainsFunc(op.Args, isOther(sql.Column)) {
			return b.unsupported(op.Range, "%s in place of a DESCRIPTOR", b.code(op.Outer))
		}
		c.Op, c.OpRange = mapEach(op.Args, func(column *sql.Expr) string { return column.Path.Last().Text }), b.locate(op.Range)
	}
	if mapping := args[2]; mapping != nil {
		if mapping.Kind != sql.List || mapping.Op != "MAP" || slices.ContainsFunc(mapping.Args, isOther(sql.String)) {
			return b.unsupported(mapping.Range, "an op_mapping that is not a MAP of strings in quotes")
		}
		bound, err := b.over(&scope{}).value(mapping)
		if err != nil {
			return err
		}
		c.Mapping, c.MappingType, c.MappingRange = mapEach(mapping.Args, func(text *sql.Expr) string { return text.Text }), bound.Type, b.locate(mapping.Range)
	}
	if uid := args[4]; uid != nil && uid.Kind != sql.String {
		return b.unsupported(uid.Range, "a uid that is not a string in quotes")
	}
	return nil
}

// noChangelogFunctions is the refusal of a release that lacks the function, which lists the arguments' types.
func (b *binder) noChangelogFunctions(call *sql.Expr, input *table) error {
	first := release.ChangelogFunctions.Releases()[0]
	var listed []string
	for i, arg := range call.Args {
		label, name := "", "COLUMN_LIST"
		if arg.Kind == sql.Named {
			label, arg = arg.Text+" => ", arg.Args[0]
		}
		switch {
		case arg.Kind == sql.Table || i == 0:
			name = b.recordName(input.fields)
		case arg.Op == "DESCRIPTOR" && !b.Has(release.ColumnListDescriptors):
			return b.unsupported(call.Range, "%s before Flink %s", call.Op, first)
		case arg.Op != "DESCRIPTOR":
			bound, err := b.over(&scope{}).value(arg)
			if err != nil {
				return err
			}
			name = function.SQLFamily(bound.Type)
		}
		listed = append(listed, label+"<"+name+">")
	}
	return b.invalid(call.Range, "No match found for function signature %s(%s)", call.Path.Last().Text, strings.Join(listed, ", ")).
		Explain("unknown-sql-function.later", "name", call.Op, "release", first).ProposeRelease("unknown-sql-function.switch", first)
}
