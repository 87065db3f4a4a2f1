package exec

import (
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

const tableRuntimeException = "org.apache.flink.table.api.TableRuntimeException"

// changelogFunction writes each change's kind in a column, or takes it from one.
type changelogFunction struct {
	*step
	plan *logical.ChangelogFunction
	row  value.Row
}

func (f *changelogFunction) receive(_ int, c change) error {
	if f.plan.ToRows {
		for _, code := range f.plan.Codes {
			if code.Kind == c.kind {
				f.row = append(append(f.row[:0], value.String(code.Text)), c.row...)
				return f.emit(change{row: f.row, from: c.from, kind: value.Insert})
			}
		}
		return f.drop(c, "changelog-function.unmapped")
	}
	column := f.plan.CodeColumn
	if c.row[column].IsNull() {
		return diag.Reject(tableRuntimeException, "Received NULL op code. Every changelog row must carry an operation code.").
			At(f.place()).Explain("changelog-function.null")
	}
	for _, code := range f.plan.Codes {
		if code.Text == c.row[column].Str() {
			f.row = append(append(f.row[:0], c.row[:column]...), c.row[column+1:]...)
			return f.emit(change{row: f.row, from: c.from, kind: code.Kind})
		}
	}
	return f.refuseCode(c.row[column].Str())
}

func (f *changelogFunction) refuseCode(text string) error {
	// Flink copies a map of strings into one of its own values, which hash otherwise.
	names := value.NameOrder(lists.Map(f.plan.Codes, func(code logical.OpCode) string { return code.Text }), 0)
	entries := lists.Map(names, func(name string) value.Entry { return value.Entry{Key: value.String(name)} })
	known := lists.Map(value.HashOrder(entries, types.String(), 0), func(entry value.Entry) string { return entry.Key.Str() })
	return diag.Reject(tableRuntimeException, "Received invalid op code '%s'. Defined op codes are: [%s].", text, strings.Join(known, ", ")).
		At(f.place()).Explain("changelog-function.unknown-code", "code", text, "known", known)
}
