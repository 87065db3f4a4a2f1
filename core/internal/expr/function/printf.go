package function

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javafmt"
	"tableplay/core/types"
)

func printf(s *site, args []value.Value) value.Value {
	objects := make([]any, len(args)-1)
	for i, v := range args[1:] {
		switch t := s.typeOf(i + 1); {
		case v.IsNull():
		case t.Is(types.Constructed | types.BinaryStrings):
			return s.raise(diag.Unsupported("PRINTF of a %s, which shows an address", t.Root))
		default:
			objects[i] = internalObject(v, t)
		}
	}
	text, failure := javafmt.Format(args[0].Str(), objects...)
	if failure != nil && failure.Verdict != diag.Rejected {
		return s.raise(failure)
	}
	if failure != nil || args[0].IsNull() {
		return value.Null
	}
	return value.String(text)
}

// internalObject is a value as generated code holds it, where a date is just an int.
func internalObject(v value.Value, t *types.Type) any {
	switch t.Root {
	case types.Boolean:
		return v.Bool()
	case types.TinyInt:
		return int8(v.Int())
	case types.SmallInt:
		return int16(v.Int())
	case types.Integer, types.Date, types.Time, types.IntervalYearMonth:
		return int32(v.Int())
	case types.BigInt, types.IntervalDayTime:
		return v.Int()
	case types.Float:
		return float32(v.Float())
	case types.Double:
		return v.Float()
	case types.Timestamp, types.TimestampLTZ:
		return javafmt.Object{Text: value.Printer{}.Java(v, types.Sized(types.Timestamp, 9))}
	}
	return javafmt.Object{Text: value.Printer{}.Cast(v, t)}
}
