package streambind

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/bind"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// plannerType returns a column's type as the planner has it, where a legacy class is a row of its fields,
// and nothing is bridged to a Java class.
func plannerType(t *types.Type) *types.Type {
	planned := *mapChildren(t, plannerType)
	if planned.Legacy != "" && planned.Root == types.Structured {
		planned.Root, planned.Class = types.Row, ""
	}
	planned.Legacy, planned.Conversion = "", ""
	return &planned
}

// sinkType returns a type as a sink takes it: nullable throughout, and not legacy.
func sinkType(t *types.Type) *types.Type {
	if t.Modern != nil && t.Root != types.Raw {
		t = t.Modern
	}
	taken := *mapChildren(t, sinkType)
	taken.NotNull, taken.Legacy, taken.Attribute = false, "", types.Regular
	return &taken
}

func mapChildren(t *types.Type, change func(*types.Type) *types.Type) *types.Type {
	children := slices.Clone(t.Children())
	for i, child := range children {
		children[i] = change(child)
	}
	if len(children) == 0 {
		return t
	}
	return t.WithChildren(children)
}

// The results of firstMismatch that are no position.
const (
	fits = -1 - iota
	differentCount
)

func firstMismatch(columns, wanted []types.Field) int {
	if len(columns) != len(wanted) {
		return differentCount
	}
	for i := range columns {
		if !fitsInto(plannerType(columns[i].Type), sinkType(wanted[i].Type)) {
			return i
		}
	}
	return fits
}

// fitsInto is an implicit cast, where rows and classes match field by field.
func fitsInto(column, wanted *types.Type) bool {
	switch {
	case column.Root == types.Raw || wanted.Root == types.Raw:
		return column.Root == wanted.Root && column.Class == wanted.Class
	case column.IsComposite() && wanted.IsComposite(), column.Root == wanted.Root && len(column.Children()) > 0:
		return slices.EqualFunc(column.Children(), wanted.Children(), fitsInto)
	}
	return types.CastsImplicitly(column, wanted)
}

// sinkMismatch returns Flink's refusal of a table whose columns do not fit a sink's.
func sinkMismatch(ctx *bind.Context, sink string, columns, wanted []types.Field, position int) *diag.Failure {
	list := func(fields []types.Field, as func(*types.Type) *types.Type) string {
		parts := make([]string, len(fields))
		for i, field := range fields {
			summary := as(field.Type).Summary(ctx.Release)
			if !ctx.Has(release.SinkErrorsNameTheCause) {
				summary = strings.NewReplacer("STRING", "VARCHAR(2147483647)", " *ROWTIME*", "", " *PROCTIME*", "").Replace(summary)
			}
			parts[i] = field.Name + ": " + summary
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	if !ctx.Has(release.SinkErrorsNameTheCause) {
		if slices.ContainsFunc(append(slices.Clone(columns), wanted...), func(field types.Field) bool { return field.Type.Root == types.Raw }) {
			// Flink fails while it words the message.
			return diag.Table("A raw type backed by type information has no serializable string representation. " +
				"It needs to be resolved into a proper raw type.")
		}
		return diag.Validation("Field types of query result and registered TableSink  do not match.\nQuery schema: %s\nSink schema: %s",
			list(columns, plannerType), list(wanted, sinkType))
	}
	cause := "Different number of columns."
	if position >= 0 {
		cause = fmt.Sprintf("Incompatible types for sink column '%s' at position %d.", wanted[position].Name, position)
	}
	return diag.Validation("Column types of query result and sink for '%s' do not match.\nCause: %s\n\nQuery schema: %s\nSink schema:  %s",
		sink, cause, list(columns, plannerType), list(wanted, sinkType))
}

func (o *output) targetArgument() source.Range {
	if len(o.call.Args) < 2 {
		return o.call.NameRange
	}
	return o.call.Args[1]
}

// afterTable calls a method on the table that is converted.
func (o *output) afterTable(step fix.Code) diag.Intent {
	if o.call.OnTable {
		return fix.Insert(o.call.NameRange.Start, fix.Format("%s.", step))
	}
	return fix.AddStep(o.call.Args[0], step)
}

func (o *output) mismatch(columns, wanted []types.Field, position int, byPosition bool) *diag.Failure {
	identifier := o.sink.Identifier
	if o.isLegacy() {
		identifier = "null"
	}
	failure := sinkMismatch(o.ctx, identifier, columns, wanted, position).At(o.targetArgument())
	switch {
	case len(o.info.Flaws) > 0:
		explainFlaws(&failure.Note, "stream-type-mismatch.not-a-pojo", o.info, o.info.Flaws)
		return failure
	case position == differentCount:
		return failure.Explain("stream-type-mismatch.count", "columns", types.Names(columns), "fields", types.Names(wanted))
	}
	column, field := columns[position], wanted[position]
	key, target := "stream-type-mismatch", sinkType(field.Type)
	if byPosition && column.Name != field.Name {
		key = "stream-type-mismatch.by-position"
		failure.Propose(diag.Say("stream-type-mismatch.reorder"), o.reorderByType(wanted))
	}
	printer := exprtext.Printer{Release: o.ctx.Release}
	cast := fix.Format("addOrReplaceColumns(%s.cast(%s).as(%s))", fix.Column(column.Name), fix.Plain(printer.Type(target)), fix.Text(column.Name))
	return failure.Explain(key, "column", column.Name, "type", column.Type.Summary(o.ctx.Release), "field", field.Name, "wanted", target).
		Propose(diag.Say("stream-type-mismatch.cast", "column", column.Name, "wanted", target), o.afterTable(cast))
}

// reorderByType selects for each field the one column that fits it, if there is just one.
func (o *output) reorderByType(wanted []types.Field) diag.Intent {
	var refs []fix.Code
	for _, field := range wanted {
		fitting := slices.DeleteFunc(slices.Clone(o.columns), func(column types.Field) bool {
			return plannerType(column.Type).Root != sinkType(field.Type).Root
		})
		if len(fitting) != 1 {
			return nil
		}
		refs = append(refs, fix.Method(fix.Column(fitting[0].Name), "as", fix.Text(field.Name)))
	}
	return o.afterTable(fix.Step("select", refs...))
}

func (o *output) noSuchField(column string) *diag.Failure {
	failure := diag.Table("%s is not found in %s", column, o.info).At(o.targetArgument()).
		Explain("stream-type-mismatch.no-field", "class", typeinfo.SimpleName(o.info.Class), "column", column, "fields", o.info.Names())
	names := types.Names(o.columns)
	free := slices.DeleteFunc(o.info.Names(), func(name string) bool { return slices.Contains(names, name) })
	for i, name := range names {
		if near := diag.Nearest(name, free); o.info.IndexOf(name) < 0 && near != "" {
			names[i] = near
		} else if o.info.IndexOf(name) < 0 && len(free) == 1 {
			names[i] = free[0]
		} else if o.info.IndexOf(name) < 0 && i < len(o.info.Fields) {
			names[i] = o.info.Fields[o.info.WrittenOrder()[i]].Name
		}
	}
	return failure.Propose(diag.Say("stream-type-mismatch.rename"), o.afterTable(fix.Call("as", lists.Map(names, fix.Text)...)))
}

func (o *output) noSuchColumn(field typeinfo.Field, planned []string) *diag.Failure {
	failure := diag.Table("%s is not found in %s", field.Name, strings.Join(planned, ", ")).At(o.targetArgument())
	args := []any{"class", typeinfo.SimpleName(o.info.Class), "field", field.Name, "columns", planned}
	if types.IndexOf(o.columns, field.Name) < 0 {
		return failure.Explain("stream-type-mismatch.no-column", args...)
	}
	return failure.Explain("stream-type-mismatch.lost-name", args...).
		Propose(diag.Say("fix.write", "code", "Row.class"), fix.InJava(fix.Rename(o.targetArgument(), "Row.class")))
}

func (o *output) bareTuple() *diag.Failure {
	class := typeinfo.SimpleName(o.info.Class)
	failure := diag.Validation("Could not convert query: %s to a DataStream of class %s", o.table.Info().Label, class).
		CausedBy("org.apache.flink.api.common.functions.InvalidTypesException", "Tuple needs to be parameterized by using generics.").
		At(o.targetArgument()).Explain("stream-type-mismatch.bare-tuple", "class", class)
	var constants []string
	for _, column := range o.columns {
		constants = append(constants, "Types."+typesConstants[typeinfo.DefaultClass(column.Type)])
	}
	if code := "Types.TUPLE(" + strings.Join(constants, ", ") + ")"; !slices.Contains(constants, "Types.") {
		failure.Propose(diag.Say("fix.write", "code", code), fix.Rename(o.targetArgument(), code))
	}
	return failure
}

// stringAtom is the failure of toAppendStream(table, String.class), whose generated code takes the row for the string.
func (o *output) stringAtom() *diag.Failure {
	return diag.Reject("org.codehaus.commons.compiler.CompileException",
		`Cannot cast "org.apache.flink.table.data.RowData" to "org.apache.flink.table.data.binary.BinaryStringData"`).
		During(diag.Run).At(o.targetArgument()).Explain("stream-type-mismatch.atom")
}

// checkConverter refuses a POJO, at any depth, whose converter Flink cannot generate.
func checkConverter(ctx *bind.Context, info *typeinfo.Type, column *types.Type) *diag.Failure {
	if info.External {
		return nil
	}
	if member, accessor := info.Unreachable(types.Names(column.Fields)); member != nil {
		advice, remedy := "writable (via public visibility, setter, or full constructor)", typeinfo.AddSetter
		if accessor == "getter" {
			advice, remedy = "readable (via public visibility or getter)", typeinfo.AddGetter
		}
		failure := diag.Table("Could not create converter for structured type '%s'.", column.Summary(ctx.Release)).
			CausedBy("java.lang.IllegalStateException", "Could not find a %s for field '%s' in class '%s'. Make sure that the field is %s.",
				accessor, member.Name, info.Class, advice).At(member.NameRange)
		args := []any{"class", typeinfo.SimpleName(info.Class), "field", member.Name, "accessor", accessor}
		return failure.Explain("unusable-pojo-field", args...).Propose(diag.Say("unusable-pojo-field.add", args...),
			fix.MakePOJO(typeinfo.Flaw{Remedy: remedy, Class: info.Declared, Members: []typeinfo.Member{*member}}))
	}
	for _, field := range info.Fields {
		if failure := checkConverter(ctx, field.Type, field.Type.ColumnType()); failure != nil {
			return failure
		}
	}
	return nil
}
