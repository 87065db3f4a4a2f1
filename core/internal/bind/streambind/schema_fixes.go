package streambind

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/types"
)

func (r *resolvedSchema) declareKeyNotNull() diag.Intent {
	var changes fix.All
	for i, column := range r.Columns {
		switch {
		case !slices.Contains(r.PrimaryKey.Columns, column.Name) || r.Fields[i].Type.NotNull:
		case column.TypeRange.IsZero():
			return nil
		case column.TypeName != nil:
			changes = append(changes, fix.Replace(column.TypeRange, fix.Text(column.TypeName.Text+" NOT NULL")))
		default:
			changes = append(changes, fix.AddStep(column.TypeRange, fix.Call("notNull")))
		}
	}
	return changes
}

// delayOf returns what a watermark expression subtracts, in SQL. A bare number is taken for milliseconds.
func delayOf(watermark *catalog.Expression) string {
	amount := ""
	if watermark.Kind == expr.SQL {
		_, amount, _ = strings.Cut(watermark.Text.Text, "-")
	} else if watermark.IsCall("minus") && watermark.Args[1].Kind == expr.Literal {
		amount = strconv.FormatInt(watermark.Args[1].Value.Int(), 10)
	}
	amount = strings.TrimSpace(amount)
	millis, err := strconv.ParseInt(amount, 10, 64)
	switch {
	case amount == "":
		return ""
	case err != nil:
		return " - " + amount
	case millis%60_000 == 0:
		return fmt.Sprintf(" - INTERVAL '%d' MINUTE", millis/60_000)
	}
	return " - INTERVAL '" + strconv.FormatFloat(float64(millis)/1000, 'f', -1, 64) + "' SECOND"
}

func replaceWatermark(w catalog.Watermark, code string) diag.Intent {
	return fix.Replace(w.Range, fix.Plainf("watermark(%q, %q)", w.Column, code))
}

// explainTimeColumn says why a column cannot carry a watermark, and offers one that can.
func (r *resolvedSchema) explainTimeColumn(failure *diag.Failure, w catalog.Watermark, i int) {
	found, name := r.Fields[i].Type, types.Quote(w.Column)
	key, conversion := "watermark-column", ""
	switch {
	case found.Root == types.BigInt:
		key, conversion = "watermark-column.number", "TO_TIMESTAMP_LTZ("+name+", 3)"
	case found.Root == types.Integer:
		key, conversion = "watermark-column.number", "TO_TIMESTAMP_LTZ("+name+", 0)"
	case found.Is(types.CharacterStrings):
		conversion = "TO_TIMESTAMP(" + name + ")"
	case found.Is(types.Timestamps):
		key, conversion = "watermark-column.precision", "CAST("+name+" AS "+types.Sized(found.Root, 3).String()+")"
		failure.Propose(diag.Say("watermark-column.declare", "name", w.Column), r.declareAs(w, i, types.Sized(found.Root, 3), found.Conversion))
	case found.Root == types.Raw && found.Class == typeinfo.LocalDateTime.Class:
		key = "watermark-column.raw"
		failure.Propose(diag.Say("watermark-column.declare", "name", w.Column), r.declareAs(w, i, types.Sized(types.Timestamp, 3), ""))
	}
	failure.Explain(key, "name", w.Column, "type", found.Summary(r.ctx.Release))
	fresh := freshName(w.Column+"_time", types.Regular, types.Names(r.Fields))
	code := fresh + delayOf(w.Expr)
	if r.usesSourceWatermark() {
		code = "SOURCE_WATERMARK()"
	}
	if conversion != "" {
		failure.Propose(diag.Say("watermark-column.compute", "name", fresh, "code", conversion),
			fix.Replace(w.Range, fix.Plainf("columnByExpression(%q, %q).watermark(%[1]q, %[3]q)", fresh, conversion, code)))
	}
}

// declareAs gives a field another type. Declaring one field selects it alone, so all the others are declared too.
func (r *resolvedSchema) declareAs(w catalog.Watermark, field int, wanted *types.Type, conversion string) diag.Intent {
	if conversion != "" || !r.Columns[field].IsPhysical() {
		return nil
	}
	if at := r.Columns[field].TypeRange; !at.IsZero() {
		return fix.Replace(at, fix.Text(wanted.String()))
	}
	if slices.ContainsFunc(r.declared.Columns, catalog.Column.IsPhysical) {
		return fix.Insert(w.Range.Start, fix.Plainf("column(%q, %s).", w.Column, declaration(wanted)))
	}
	code := ""
	for i, column := range r.Columns {
		declared := declaration(r.Fields[i].Type)
		if i == field {
			declared = declaration(wanted)
		}
		if column.IsPhysical() && declared == "" {
			return nil
		}
		if column.IsPhysical() {
			code += fmt.Sprintf("column(%q, %s).", column.Name, declared)
		}
	}
	return fix.Insert(w.Range.Start, fix.Plain(code))
}

// sourceWatermarkInExpression is the failure of a job that computes with the marker for the stream's own watermarks.
func sourceWatermarkInExpression(w catalog.Watermark) *diag.Failure {
	failure := diag.Table("SOURCE_WATERMARK() is a declarative marker function and doesn't have concrete runtime implementation. "+
		"It can only be used as a single expression in a WATERMARK FOR clause in the CREATE TABLE DDL. The declaration will be pushed "+
		"down into a table source that implements the 'org.apache.flink.table.connector.source.abilities.SupportsSourceWatermark' "+
		"interface. The source will emit system-defined watermarks afterwards. Please check the documentation whether the connector "+
		"supports source watermarks.").During(diag.Run).Explain("watermark-column.marker", "name", w.Column)
	code := types.Quote(w.Column) + delayOf(w.Expr)
	return failure.Propose(diag.Say("fix.write", "code", code), replaceWatermark(w, code))
}

// explainOldAttribute is for the proctime() and rowtime() of a field list, carried over into a computed column.
func explainOldAttribute(failure *diag.Failure, column catalog.Column) {
	var code string
	switch {
	case column.Expr.IsCall("proctime"):
		code = fmt.Sprintf(`columnByExpression(%q, "PROCTIME()")`, column.Name)
	case column.Expr.IsCall("rowtime"):
		code = fmt.Sprintf(`columnByMetadata(%q, DataTypes.TIMESTAMP_LTZ(3), "rowtime").watermark(%[1]q, "SOURCE_WATERMARK()")`, column.Name)
	default:
		return
	}
	failure.Fixes = nil
	failure.Explain("not-time-attribute.in-schema", "method", column.Expr.Name, "code", code).
		Propose(diag.Say("fix.write", "code", code), fix.Rename(column.Range, code))
}
