package export

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// jsonLines writes a source's records as SampleRecords.java reads them, and reports whether any is not an insert.
func jsonLines(origin *logical.Source, t *typeinfo.Type) (lines string, updates bool, err error) {
	if class := opaqueClass(t); class != "" {
		return "", false, cannot(diag.Say("export.opaque", "stream", origin.Name, "class", class))
	}
	reader, err := origin.Open()
	var out []byte
	for more := err == nil; more; {
		var record logical.Element
		if more, err = reader.Next(&record); err != nil || !more {
			break
		}
		out = appendJSON(out, record.Value, t)
		if record.Kind != value.Insert && t.Kind == typeinfo.Row {
			out, updates = append(out[:len(out)-1], `, "$kind": `+strconv.Itoa(int(record.Kind))+"}"...), true
		}
		out = append(out, '\n')
	}
	return string(out), updates, err
}

// opaqueClass returns a class in t whose values cannot be written as data, or "".
func opaqueClass(t *typeinfo.Type) string {
	if t == nil {
		return ""
	}
	if t.Kind == typeinfo.Generic || t.Class == typeinfo.UtilDate.Class {
		return typeinfo.SimpleName(t.Class)
	}
	class := opaqueClass(t.Key) + opaqueClass(t.Elem)
	for i := 0; class == "" && i < len(t.Fields); i++ {
		class = opaqueClass(t.Fields[i].Type)
	}
	return class
}

func appendJSON(out []byte, v value.Value, t *typeinfo.Type) []byte {
	separate := func(i int) {
		if i > 0 {
			out = append(out, ", "...)
		}
	}
	switch {
	case v.IsNull():
		return append(out, "null"...)
	case t.IsComposite():
		out = append(out, '{')
		for i, field := range v.List() {
			separate(i)
			out = appendJSON(append(appendText(out, t.Fields[i].Name), ": "...), field, t.Fields[i].Type)
		}
		return append(out, '}')
	case v.Kind() == value.ListKind || v.Kind() == value.MapKind:
		out = append(out, '[')
		for i, element := range v.List() {
			separate(i)
			out = appendJSON(out, element, t.Elem)
		}
		for i, entry := range v.Entries() {
			separate(i)
			out = append(appendJSON(append(appendJSON(append(out, '['), entry.Key, t.Key), ", "...), entry.Value, t.Elem), ']')
		}
		return append(out, ']')
	}
	return appendAtom(out, v, t.Root())
}

func appendAtom(out []byte, v value.Value, root types.Root) []byte {
	const millisPerDay = 86_400_000
	switch kind := v.Kind(); {
	case root == types.Date:
		return appendText(out, time.UnixMilli(v.Int()*millisPerDay).UTC().Format(time.DateOnly))
	case root == types.Time:
		return appendText(out, time.UnixMilli(v.Int()).UTC().Format("15:04:05.999"))
	case root == types.Varbinary || root == types.Binary:
		return appendText(out, base64.StdEncoding.EncodeToString([]byte(v.Str())))
	case kind == value.TimestampKind:
		return appendText(out, time.UnixMilli(v.Int()).Add(time.Duration(v.Nanos())).UTC().Format("2006-01-02T15:04:05.999999999"))
	case kind == value.BoolKind:
		return strconv.AppendBool(out, v.Bool())
	case kind == value.IntKind:
		return strconv.AppendInt(out, v.Int(), 10)
	case kind == value.FloatKind && !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0):
		return append(out, javanum.FormatDouble(v.Float())...)
	case kind == value.FloatKind:
		return appendText(out, javanum.FormatDouble(v.Float()))
	case kind == value.DecimalKind:
		return appendText(out, javanum.PlainString(v.Decimal()))
	case kind == value.ObjectKind:
		return appendText(out, v.Object().String())
	default:
		return appendText(out, v.Str())
	}
}

func appendText(out []byte, text string) []byte {
	quoted, _ := json.Marshal(strings.ToValidUTF8(text, "\ufffd"))
	return append(out, quoted...)
}
