package physical

import (
	"regexp"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// replacing returns an edit for each match of a pattern within a range, which puts text in the place of its one group.
func replacing(j *job.Job, within source.Range, pattern, text string) (edits []source.Edit) {
	for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(j.Code(within), -1) {
		edits = append(edits, source.Replace(source.Range{Start: found[2], End: found[3]}.Shift(within.Start), text))
	}
	return edits
}

// dataTypeCode writes a type that has no parts as a call of DataTypes.
func dataTypeCode(t *types.Type) string {
	name := t.WithNotNull(false).WithAttribute(types.Regular).String()
	if !strings.HasSuffix(name, ")") {
		name += "()"
	}
	return "DataTypes." + name
}

func referenceCode(j *job.Job, column string) string {
	if j.Language == api.Scala {
		return "$" + strconv.Quote(column)
	}
	return "$(" + strconv.Quote(column) + ")"
}

// ExplainNull says how a null got into a NOT NULL column of a node's result, and how to let the column hold it.
func ExplainNull(j *job.Job, failure *diag.Failure, n *Node, column int, name string) *diag.Failure {
	title := diag.Say("null-in-not-null.nullable", "column", name)
	join := paddedBy(n, column)
	if join == nil {
		declared := regexp.QuoteMeta(name) + "[\"`]?,?\\s+\"?\\w+(?:\\([\\d, ]*\\))?"
		inCode := regexp.QuoteMeta(name) + `",\s*DataTypes\.\w+\([\d, ]*\)`
		whole := source.Range{End: len(j.Text)}
		return failure.At(sourceOf(n, column).Range).Explain("null-in-not-null", "column", name).
			WithFix(title, replacing(j, whole, `\b`+declared+`( (?i:NOT NULL))`, "")...).
			WithFix(title, replacing(j, whole, `"`+inCode+`(\.notNull\(\))`, "")...)
	}
	var casts []string
	info := join.origin.Info()
	for i, field := range info.Columns {
		if onRight := i >= len(info.Inputs[0].Info().Columns); field.Type.NotNull && (onRight && join.Pads(0) || !onRight && join.Pads(1)) {
			casts = append(casts, referenceCode(j, field.Name)+".tryCast("+dataTypeCode(field.Type)+").as("+strconv.Quote(field.Name)+")")
		}
	}
	return failure.At(join.Range).Explain("null-in-not-null.padded", "column", name, "operation", join.Label).
		WithFix(title, source.Insert(join.Range.End, ".addOrReplaceColumns("+joined(casts)+")"))
}
