package format

import (
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/types"
)

// CheckTypes returns Flink's refusal of the physical columns that the format is to read or write, or nil. Flink throws it
// bare, when it translates the plan. [Use.NewDecoder] and [Use.NewEncoder] check this themselves.
func (u Use) CheckTypes(columns []types.Field, writing bool) *diag.Failure {
	if u.syntax == rawSyntax {
		return u.checkRawColumns(columns)
	}
	for _, column := range columns {
		failure := u.checkJSONType(column.Type, writing)
		if u.syntax == csvSyntax {
			failure = u.checkCSVType(column)
		}
		if failure != nil {
			reason := failure.Text
			return failure.Explain("format-type", "format", u.Name, "column", column.Name, "type", column.Type, "reason", reason)
		}
	}
	return nil
}

func (u Use) checkRawColumns(columns []types.Field) *diag.Failure {
	if len(columns) != 1 {
		listed := lists.Map(columns, func(c types.Field) string { return types.Quote(c.Name) + " " + c.Type.Summary(u.Release) })
		return diag.Validation("The 'raw' format only supports single physical column. However the defined schema contains multiple physical columns: [%s]",
			strings.Join(listed, ", ")).Explain("format-type.raw-columns", "columns", types.Names(columns))
	}
	if _, supported := rawWidths[columns[0].Type.Root]; !supported {
		return diag.Validation("The 'raw' format doesn't supports '%s' as column type.", columns[0].Type.Summary(u.Release)).
			Explain("format-type", "format", u.Name, "column", columns[0].Name, "type", columns[0].Type, "reason", diag.Say("format-type.raw"))
	}
	return nil
}

func isPlain(t *types.Type) bool { return t.Root <= types.TimestampLTZ }

func (u Use) checkCSVType(column types.Field) *diag.Failure {
	t := column.Type
	if !isPlain(t) && t.Root != types.Array && t.Root != types.Row {
		return diag.Reject(illegalArgument, "Unsupported type '%s' for field '%s'.", t.Summary(u.Release), column.Name).Explain("format-type.csv")
	}
	for _, part := range t.Children() {
		if !isPlain(part) {
			return diag.Reject(illegalArgument, "Only simple types are supported in the second level nesting of fields '%s' but was: %s",
				column.Name, part.Summary(u.Release)).Explain("format-type.csv")
		}
	}
	return nil
}

func (u Use) checkJSONType(t *types.Type, writing bool) *diag.Failure {
	switch {
	case t.Root == types.Map && !t.Key.Is(types.CharacterStrings), t.Root == types.Multiset && !t.Elem.Is(types.CharacterStrings):
		return diag.Reject(unsupportedOperation, "JSON format doesn't support non-string as key type of map. The type is: %s",
			t.Summary(u.Release)).Explain("format-type.json-keys")
	case t.Root > types.Row && writing:
		return diag.Reject(unsupportedOperation, "Not support to parse type: %s", t.Summary(u.Release)).Explain("format-type.json")
	case t.Root > types.Row:
		return diag.Reject(unsupportedOperation, "Unsupported type: %s", t.Summary(u.Release)).Explain("format-type.json")
	}
	for _, part := range t.Children() {
		if failure := u.checkJSONType(part, writing); failure != nil {
			return failure
		}
	}
	return nil
}
