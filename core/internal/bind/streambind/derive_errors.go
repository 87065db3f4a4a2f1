package streambind

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/types"
)

func (d *derivation) unknownField(column catalog.Column, fields []string) *diag.Failure {
	failure := diag.Validation("Unable to find a field named '%s' in the physical data type derived from the given type information "+
		"for schema declaration. Make sure that the type information is not a generic raw type. Currently available fields are: [%s]",
		column.Name, strings.Join(fields, ", ")).At(cmp.Or(column.NameRange, column.Range)).Lacking(column.Name)
	if len(d.info.Flaws) > 0 {
		explainFlaws(&failure.Note, "not-a-pojo", d.info, d.info.Flaws)
		return failure
	}
	args := []any{"name", column.Name, "type", d.trace.Type, "fields", fields}
	if near := diag.Nearest(column.Name, fields); len(near) > 2 || strings.EqualFold(near, column.Name) {
		failure.Explain("schema-unknown-field.near", append(args, "near", near)...)
		return failure.Propose(diag.Say("fix.write", "code", near), fix.Replace(column.NameRange, fix.Text(near)))
	}
	return failure.Explain("schema-unknown-field", args...).Propose(diag.Say("schema-unknown-field.rename"), d.renameAfterwards(fields))
}

// renameAfterwards declares the fields under their own names, in order, and gives them the user's names with as(..).
func (d *derivation) renameAfterwards(fields []string) diag.Intent {
	var changes fix.All
	var names []fix.Code
	position := 0
	for _, column := range d.declared.Columns {
		names = append(names, fix.Text(column.Name))
		if !column.IsPhysical() {
			continue
		}
		if position >= len(fields) || column.NameRange.IsZero() || d.call.Name == "createTemporaryView" {
			return nil
		}
		if !slices.Contains(fields, column.Name) {
			changes = append(changes, fix.Replace(column.NameRange, fix.Text(fields[position])))
		}
		position++
	}
	return append(changes, fix.AddStep(d.call.Range, fix.Call("as", names...)))
}

// declaredTwice refuses the nth declared column, which repeats an earlier one.
func (d *derivation) declaredTwice(n int) *diag.Failure {
	column := d.declared.Columns[n]
	failure := diag.Validation("Ambiguous column name: %s", column.Name).At(column.Range).Explain("duplicate-field", "name", column.Name)
	for i, field := range d.derivedColumns() {
		if !slices.Contains(d.visible, i) && declaration(field.Type) != "" && !column.TypeRange.IsZero() {
			return failure.Propose(diag.Say("duplicate-field.other-field", "field", field.Name),
				fix.Replace(column.NameRange, fix.Text(field.Name)), fix.Rename(column.TypeRange, declaration(field.Type)))
		}
	}
	return failure
}

// plannerRefusal returns what Flink finds wrong with an accepted schema once it plans the table.
func (d *derivation) plannerRefusal(table string) *diag.Failure {
	failure := d.checkMetadata(table)
	if failure == nil && d.mode.Has(value.UpdateBefore) && !d.mode.Has(value.UpdateAfter) {
		failure = diag.Validation("Invalid source for table '%s'. A ScanTableSource doesn't support a changelog stream that contains "+
			"UPDATE_BEFORE but no UPDATE_AFTER. Please adapt the implementation of class '%s'.", table, externalSource).
			At(d.call.NameRange).Explain("changelog-mode.half-update")
	}
	if failure == nil {
		failure = checkConverter(d.ctx, d.info, d.info.ColumnType())
	}
	if failure != nil {
		failure.During(diag.Plan)
	}
	return failure
}

const externalSource = "org.apache.flink.table.planner.connectors.ExternalDynamicSource"

func (d *derivation) checkMetadata(table string) *diag.Failure {
	for i, column := range d.resolved.Columns {
		declared := d.resolved.Fields[i].Type
		switch key := column.Key(); {
		case !column.Metadata:
		case key != "rowtime":
			failure := diag.Validation("Invalid metadata key '%s' in column '%s' of table '%s'. The DynamicTableSource class '%s' "+
				"supports the following metadata keys for reading:\nrowtime", key, column.Name, table, externalSource)
			// No overload takes a type as a string and a key alone, hence the fourth argument.
			code := fix.Plainf(`columnByMetadata(%q, %q, "rowtime", %t)`, column.Name, declared.WithAttribute(types.Regular), column.Virtual)
			return failure.At(column.Range).Explain("schema-metadata", "name", column.Name, "key", key).
				Propose(diag.Say("schema-metadata.key"), fix.Replace(column.Range, code))
		case declared.Is(types.Numbers):
			return metadataOfWrongType(column, declared, diag.Validation("The cast from TIMESTAMP_LTZ type to NUMERIC type is not allowed."))
		case !types.CastsExplicitly(recordTimestampType(), declared):
			named := ""
			if key != column.Name {
				named = " with metadata key '" + key + "'"
			}
			// Flink names the two types the wrong way round.
			return metadataOfWrongType(column, declared, diag.Validation("Invalid data type for metadata column '%s'%s of table '%s'. "+
				"The column cannot be declared as '%s' because the type must be castable from metadata type '%s'.",
				column.Name, named, table, recordTimestampType(), declared))
		}
	}
	return nil
}

func metadataOfWrongType(column catalog.Column, declared *types.Type, failure *diag.Failure) *diag.Failure {
	failure.At(cmp.Or(column.TypeRange, column.Range)).Explain("schema-metadata.type", "name", column.Name, "type", declared)
	return failure.Propose(diag.Say("fix.write", "code", "TIMESTAMP_LTZ(3)"), fix.Replace(column.TypeRange, fix.Text("TIMESTAMP_LTZ(3)")))
}

func (d *derivation) notInsertOnly(kind value.RowKind) *diag.Failure {
	name := [...]string{value.UpdateBefore: "UPDATE_BEFORE", value.UpdateAfter: "UPDATE_AFTER", value.Delete: "DELETE"}[kind]
	failure := diag.Reject("org.apache.flink.util.FlinkRuntimeException",
		"Error during input conversion. Conversion expects insert-only records but DataStream API record contains: %s", name).During(diag.Run)
	if d.call.Name == "fromChangelogStream" {
		mode := d.call.Args[len(d.call.Args)-1]
		return proposeCode(failure.At(mode).Explain("changelog-mode.declared", "kind", name, "stream", d.streamName()), mode, fix.Plain("ChangelogMode.all()"))
	}
	return proposeCode(failure.At(d.call.NameRange).Explain("changelog-mode", "kind", name, "stream", d.streamName()), d.call.NameRange, fix.Plain("fromChangelogStream"))
}

// classCheck returns the check that fails where a declared type's Java class is not the field's, or nil if all agree.
// A declaration does not cast: Flink takes the field for an object of that class.
func (d *derivation) classCheck() func(value.Value) error {
	for position, column := range d.resolved.Columns[:len(d.fields)] {
		i, declared := d.fieldOf(column), d.resolved.Fields[position].Type
		field, wanted := d.fields[i], typeinfo.ClassOf(declared)
		if column.Range.IsZero() || isAssignable(field.Type.Class, wanted) {
			continue
		}
		return func(element value.Value) error {
			if d.info.IsComposite() {
				element = element.List()[i]
			}
			if d.info.Kind == typeinfo.POJO {
				return d.explainClass(generatedCastFailure(field, wanted, position), column, field, declared)
			}
			if element.IsNull() {
				return nil
			}
			return d.explainClass(typeinfo.CastFailure(field.Type.Class, wanted, d.ctx.Release), column, field, declared)
		}
	}
	return nil
}

// isAssignable leaves a field of type Object to be checked value by value.
func isAssignable(class, wanted string) bool {
	return class == wanted || class == "java.lang.Object" ||
		strings.HasPrefix(class, "java.util.") && strings.HasSuffix(class, strings.TrimPrefix(wanted, "java.util."))
}

// generatedCastFailure is the error of compiling a POJO's converter, which reads each field on a line of its own.
func generatedCastFailure(field typeinfo.Field, wanted string, position int) *diag.Failure {
	const firstLine, castColumn = 11, 68
	from, to := field.Type.Class, typeinfo.CanonicalName(wanted)
	if field.Primitive || field.Type.Kind == typeinfo.Array {
		from = field.Code(false)
	}
	return diag.Reject("org.codehaus.commons.compiler.CompileException", `Line %d, Column %d: Cannot cast "%s" to "%s"`,
		firstLine+position, castColumn+2*len(strconv.Itoa(position))+len(to), from, to).During(diag.Run)
}

func (d *derivation) explainClass(failure *diag.Failure, column catalog.Column, field typeinfo.Field, declared *types.Type) *diag.Failure {
	declared = declared.WithAttribute(types.Regular)
	failure.At(cmp.Or(column.TypeRange, column.Range)).Explain("schema-does-not-cast", "name", column.Name, "type", declared,
		"class", typeinfo.CanonicalName(field.Type.Class), "wanted", typeinfo.CanonicalName(typeinfo.ClassOf(declared)))
	actual := field.Type.ColumnType()
	if column.TypeRange.IsZero() {
		return failure
	}
	if actual.Root == declared.Root || actual.Root == types.BigInt && declared.Root == types.TimestampLTZ {
		code := fmt.Sprintf("DataTypes.of(%q).bridgedTo(%s.class)", declared, typeinfo.CanonicalName(field.Type.Class))
		failure.Propose(diag.Say("schema-does-not-cast.bridge", "class", typeinfo.SimpleName(field.Type.Class)), fix.Rename(column.TypeRange, code))
	}
	conversion := "CAST(" + types.Quote(column.Name) + " AS " + declared.WithNotNull(false).String() + ")"
	if actual.Root == types.BigInt && declared.Is(types.Timestamps) {
		conversion = "CAST(TO_TIMESTAMP_LTZ(" + types.Quote(column.Name) + ", 3) AS " + declared.WithNotNull(false).String() + ")"
	}
	if own := declaration(actual); own != "" && d.call.Name != "createTemporaryView" {
		step := fix.Plainf("addOrReplaceColumns(callSql(%q).as(%q))", conversion, column.Name)
		failure.Propose(diag.Say("schema-does-not-cast.cast", "name", column.Name),
			fix.Rename(column.TypeRange, own), fix.AddStep(d.call.Range, step))
	}
	return failure
}
