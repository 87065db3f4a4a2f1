package jdk

import (
	"slices"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
)

// writeJSON prints a value, and stops once that is more than a string may hold. Fastjson sorts an object's fields and
// leaves out nulls. A value that nests too deeply ends the run, as in [host.ToString].
func writeJSON(v host.Value, fastjson bool) string {
	w := jsonWriter{fastjson: fastjson}
	w.write(v, deepestJSON)
	return w.String()
}

type jsonWriter struct {
	strings.Builder
	fastjson bool
}

func (w *jsonWriter) write(v host.Value, depth int) {
	switch v := v.(type) {
	case *jsonNode:
		w.write(v.value, depth)
	case *host.List, *host.Array:
		items := itemsOf(v)
		w.join("[", "]", len(items), depth, func(i int) { w.write(items[i], depth-1) })
	case *host.Map:
		w.writeObject(v.Entries(), depth)
	case host.Instance:
		if v.Class().Form == typeinfo.EnumClass {
			w.WriteString(host.QuoteJSON(v.String()))
			return
		}
		var fields []host.Entry
		for _, member := range membersOf(v.Class()) {
			if field, _ := v.Field(member.Name); field != nil || !w.fastjson {
				fields = append(fields, host.Entry{Key: member.Name, Value: field})
			}
		}
		if w.fastjson {
			slices.SortFunc(fields, func(a, b host.Entry) int { return strings.Compare(textOf(a.Key), textOf(b.Key)) })
		}
		w.writeObject(fields, depth)
	case nil, bool, int8, int16, int32, int64, float32, float64, *apd.Decimal:
		w.WriteString(host.ToString(v))
	default:
		w.WriteString(host.QuoteJSON(host.ToString(v)))
	}
}

func (w *jsonWriter) writeObject(entries []host.Entry, depth int) {
	w.join("{", "}", len(entries), depth, func(i int) {
		w.WriteString(host.QuoteJSON(host.ToString(entries[i].Key)) + ":")
		w.write(entries[i].Value, depth-1)
	})
}

func (w *jsonWriter) join(open, end string, count, depth int, each func(i int)) {
	if depth == 0 {
		panic(limit.TooDeep(deepestJSON))
	}
	w.WriteString(open)
	for i := 0; i < count && w.Len() <= limit.ValueBytes; i++ {
		if i > 0 {
			w.WriteByte(',')
		}
		each(i)
	}
	w.WriteString(end)
}

// toJSON is writeJSON, counted as work.
func toJSON(c *host.Call, v host.Value, fastjson bool) (host.Value, error) {
	if object, ok := v.(host.Instance); ok {
		if err := checkJSONAnnotations(c, object.Class(), true); err != nil {
			return nil, err
		}
	}
	text := writeJSON(v, fastjson)
	return text, c.Allocate(int64(len(text)))
}
