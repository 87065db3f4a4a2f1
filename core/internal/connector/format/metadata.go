package format

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/types"
)

// of returns the metadata, given the value of its field.
func (m Metadata) of(v value.Value) (value.Value, *Fault) {
	if m.property != "" {
		entries := v.Entries()
		v = value.Null
		if at := slices.IndexFunc(entries, func(entry value.Entry) bool { return entry.Key.Str() == m.property }); at >= 0 {
			v = entries[at].Value
		}
	}
	switch {
	case v.IsNull() || m.Type.Root != types.TimestampLTZ:
		return v, nil
	case v.Kind() == value.IntKind:
		return value.Timestamp(v.Int()*m.millis, 0), nil
	case m.millis > 0:
		millis, err := javanum.ParseInt(v.Str(), 64)
		return value.Timestamp(millis, 0), notANumber(err)
	}
	// GoldenGate writes the time of the operation with a space, and its own with a T. Flink keeps only milliseconds.
	at, failure := javatime.ParseTimestamp(strings.Replace(v.Str(), "T", " ", 1))
	if failure != nil || strings.Contains(v.Str(), "T") != (m.field == "current_ts") {
		return value.Null, notModelled("the time '" + v.Str() + "' in " + m.field)
	}
	return value.Timestamp(at.UnixMilli(), 0), nil
}
