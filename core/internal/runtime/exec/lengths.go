package exec

import (
	"strings"
	"unicode/utf8"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/session/option"
	"tableplay/core/types"
)

// limitedColumns returns the columns whose declared length the session has a sink enforce.
func (k *sink) limitedColumns() (limited []int) {
	j := k.run.job
	for i, column := range k.columns {
		t := column.Type
		if t.Is(types.CharacterStrings|types.BinaryStrings) && t.Precision < types.MaxLength &&
			j.IsSet(option.LengthEnforcer) && !j.Is(option.LengthEnforcer, "IGNORE") {
			limited = append(limited, i)
		}
	}
	return limited
}

// enforceLengths cuts and pads the values of a row to their declared lengths, or else refuses them.
func (k *sink) enforceLengths(row value.Row) error {
	for _, i := range k.limited {
		t, text := k.columns[i].Type, row[i].Str()
		length, padding := utf8.RuneCountInString(text), " "
		if t.Is(types.BinaryStrings) {
			length, padding = len(text), "\x00"
		}
		switch {
		case row[i].IsNull() && t.Root == types.Char:
			// Flink does not look for NULL here: it pads whatever lies in the row's memory, or crashes.
			return diag.Unsupported("NULL in the CHAR column %s under '%s'", k.columns[i].Name, option.LengthEnforcer).At(k.run.job.PlaceOf(option.LengthEnforcer))
		case row[i].IsNull(), length == t.Precision, length < t.Precision && t.Root != types.Char && t.Root != types.Binary:
		case k.run.job.Is(option.LengthEnforcer, "ERROR"):
			name, declared := k.columns[i].Name, t.WithNotNull(false)
			return diag.Reject(enforcerException, "Column '%s' is %s, however, a string of length %d is being written into it. You can set "+
				"job configuration '%s' to control this behaviour.", name, declared, length, option.LengthEnforcer).
				At(k.run.job.PlaceOf(option.LengthEnforcer)).Explain("length-enforcer", "column", name, "type", declared, "length", length)
		case length < t.Precision:
			if err := k.spend(t.Precision / 64); err != nil {
				return err
			}
			row[i] = value.String(text + strings.Repeat(padding, t.Precision-length))
		case t.Is(types.BinaryStrings):
			row[i] = value.String(text[:t.Precision])
		default:
			row[i] = value.String(string([]rune(text)[:t.Precision]))
		}
	}
	return nil
}
