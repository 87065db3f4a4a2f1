package streamapi

import (
	"encoding/csv"
	"errors"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
)

// recordsText writes records as sample data that reads back the same: lines, CSV, or JSON Lines if they nest.
func (a *API) recordsText(records []logical.Element, t *typeinfo.Type) string {
	const most = 1000
	nests := slices.ContainsFunc(t.Fields, func(f typeinfo.Field) bool { return f.Type.IsComposite() || f.Type.Elem != nil })
	var text strings.Builder
	table := csv.NewWriter(&text)
	var order []int
	if t.IsComposite() && !nests {
		order = t.WrittenOrder()
		header := make([]string, len(order))
		for i, at := range order {
			header[i] = t.Fields[at].Name
		}
		_ = table.Write(header) // a strings.Builder cannot fail
	}
	for _, record := range records[:min(len(records), most)] {
		switch {
		case len(order) > 0 && !record.Value.IsNull():
			cells := make([]string, len(order))
			for i, at := range order {
				cells[i] = a.cell(record.Value.List()[at], t.Fields[at].Type)
			}
			_ = table.Write(cells)
		case t.IsComposite() || t.Elem != nil:
			text.WriteString(a.json(record.Value, t) + "\n")
		default:
			text.WriteString(a.cell(record.Value, t) + "\n")
		}
	}
	table.Flush()
	return text.String()
}

func (a *API) cell(v value.Value, t *typeinfo.Type) string {
	object, _ := a.FromValue(v, t)
	if date, ok := object.(host.Temporal); ok && date.Class == typeinfo.UtilDate.Class {
		return javatime.TimestampString(date.Time)
	}
	if object == nil {
		return ""
	}
	return host.DeepString(object)
}

func (a *API) json(v value.Value, t *typeinfo.Type) string {
	var parts []string
	switch v.Kind() {
	case value.NullKind:
		return "null"
	case value.ListKind:
		for i, item := range v.List() {
			if t.Elem != nil {
				parts = append(parts, a.json(item, t.Elem))
			} else {
				parts = append(parts, host.QuoteJSON(t.Fields[i].Name)+": "+a.json(item, t.Fields[i].Type))
			}
		}
		if t.Elem != nil {
			return "[" + strings.Join(parts, ", ") + "]"
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case value.MapKind:
		for _, entry := range v.Entries() {
			parts = append(parts, host.QuoteJSON(a.cell(entry.Key, t.Key))+": "+a.json(entry.Value, t.Elem))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	if host.Unbox(t.Class) != "" && t.Class != typeinfo.Character.Class || v.Kind() == value.DecimalKind {
		return a.cell(v, t)
	}
	return host.QuoteJSON(a.cell(v, t))
}

// objectOf makes, of a cell of sample data, a value that tables cannot look into.
func (a *API) objectOf(t *typeinfo.Type, text string) (value.Value, error) {
	var object host.Value = text
	switch {
	case t.Kind == typeinfo.Enum && t.Declared != nil:
		if object = a.Program.Constant(t.Declared, strings.TrimSpace(text)); object == nil {
			return value.Null, errors.New("no constant of " + typeinfo.SimpleName(t.Class))
		}
	case t.Class == typeinfo.Character.Class && text != "":
		object = host.Chars(text)[0]
	case t.Class == typeinfo.BigInteger.Class:
		if n, ok := new(big.Int).SetString(strings.TrimSpace(text), 10); ok {
			object = n
		}
	case t.Class == typeinfo.UtilDate.Class || strings.HasPrefix(t.Class, "java.time.Local"):
		if at, ok := readTime(strings.TrimSpace(text)); ok {
			object = host.Temporal{Class: t.Class, Time: at}
		}
	}
	return value.Opaque(host.Opaque{Value: object}), nil
}

func readTime(text string) (time.Time, bool) {
	if millis, err := strconv.ParseInt(text, 10, 64); err == nil {
		return javatime.At(millis, 0), true
	}
	if at, err := time.Parse(time.DateTime, "1970-01-01 "+text); err == nil {
		return at, true
	}
	at, failure := javatime.ParseTimestamp(strings.Replace(text, "T", " ", 1))
	return at, failure == nil
}

var errEnough = errors.New("enough records")

// generated runs the program's own SourceFunction or GeneratorFunction for its first records, and returns them as sample data, or "".
func (a *API) generated(source *external, t *typeinfo.Type) string {
	const wanted, work, pace = 12, 100_000, 7
	var records []logical.Element
	out := &collector{collect: func(v host.Value) error {
		record, err := a.encode(v, t)
		records = append(records, record)
		if err != nil {
			records = nil
			return err
		}
		a.Slept += pace
		if len(records) >= wanted {
			return errEnough
		}
		return nil
	}}
	end, slept := a.trial(work), a.Slept
	// What a function emitted before it stopped is all that matters.
	if source.generator != nil && source.generator.Has("run") {
		if run, err := (&function{api: a, value: source.generator, kind: "run"}).start(); err == nil {
			_, _ = run.call(out)
		}
	} else if source.count > 0 {
		run, err := (&function{api: a, value: source.mapper, kind: "map"}).start()
		for n := int64(0); n < source.count && err == nil; n++ {
			run.out = *out
			err = run.produce(n)
		}
	}
	end()
	a.Slept = slept
	if len(records) == 0 {
		return ""
	}
	return a.recordsText(records, t)
}
