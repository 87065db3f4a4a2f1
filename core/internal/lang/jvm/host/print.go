package host

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javatime"
	"tableplay/grammar/source"
)

// The classes of a [List] that holds one value or none.
const (
	OptionClass   = "scala.Option"
	TryClass      = "scala.util.Try"
	OptionalClass = "java.util.Optional"
)

// ToString is String.valueOf. Its callers cannot all take an error, so for a value that nests too deeply, as one
// that holds itself does, it panics with the limit's *diag.Failure. The run then ends with that.
func ToString(v Value) string {
	switch v := v.(type) {
	case string:
		return v
	case *source.Mapped:
		return v.Text
	case *List, *Map, *Tuple, *Row, pair:
		var p printer
		p.print(v, source.MaxDepth)
		return p.String()
	}
	return atomString(v)
}

// DeepString is ToString, but shows what arrays hold, as Arrays.deepToString does.
func DeepString(v Value) string {
	var p printer
	p.printDeep(v, source.MaxDepth)
	return p.String()
}

func atomString(v Value) string {
	switch v := v.(type) {
	case nil:
		return "null"
	case Char:
		return string(rune(v))
	case float64:
		return javanum.FormatDouble(v)
	case float32:
		return javanum.FormatFloat(v)
	case bool:
		return strconv.FormatBool(v)
	case *apd.Decimal:
		return javanum.DecimalString(v)
	case time.Duration:
		return javatime.DurationString(v.Milliseconds())
	case Enum:
		return v.Name
	case Symbol:
		return "'" + v.Name
	case ClassLiteral:
		return "class " + v.Type.Name
	case *Array:
		return "[L" + v.Elem.Name + ";" + Identity
	case fmt.Stringer:
		return v.String()
	}
	if n, ok := Integer(v); ok {
		return strconv.FormatInt(n, 10)
	}
	return ClassOf(v) + Identity
}

// Identity stands for the identity hash that Object.toString shows, which differs from run to run.
const Identity = "@1b6d3586"

// pair is a native that embeds an [Entry].
type pair interface{ parts() []Value }

func (e Entry) parts() []Value { return []Value{e.Key, e.Value} }

type printer struct{ strings.Builder }

func (p *printer) print(v Value, depth int) {
	if depth < 0 {
		panic(limit.TooDeep(source.MaxDepth))
	}
	if p.Len() > limit.ValueBytes {
		p.WriteString("...")
		return
	}
	switch v := v.(type) {
	case pair:
		p.join("", "=", "", v.parts(), p.print, depth)
	case *Tuple:
		each := p.printDeep
		if v.Scala {
			each = p.print
		}
		p.join("(", ",", ")", v.Items, each, depth)
	case *Row:
		p.printRow(v, depth)
	case *List:
		p.printList(v, depth)
	case *Map:
		p.printMap(v, depth)
	default:
		p.WriteString(ToString(v))
	}
}

func (p *printer) printDeep(v Value, depth int) {
	if array, ok := v.(*Array); ok && depth >= 0 {
		p.join("[", ", ", "]", array.Items, p.printDeep, depth)
	} else {
		p.print(v, depth)
	}
}

func (p *printer) join(open, separator, end string, items []Value, each func(Value, int), depth int) {
	p.WriteString(open)
	for i, item := range items {
		if p.Len() > limit.ValueBytes {
			break
		}
		if i > 0 {
			p.WriteString(separator)
		}
		each(item, depth-1)
	}
	p.WriteString(end)
}

func (p *printer) printRow(row *Row, depth int) {
	switch {
	case row.Bare:
		p.join("", ",", "", row.Items, p.printDeep, depth)
	case row.NamedOnly:
		fields := &Map{Class: MapClass, Order: HashOrder}
		for i, name := range row.Names {
			fields.Put(name, row.Items[i])
		}
		p.WriteString(row.Kind.String())
		p.printMap(fields, depth)
	default:
		p.join(row.Kind.String()+"[", ", ", "]", row.Items, p.printDeep, depth)
	}
}

func (p *printer) printList(list *List, depth int) {
	switch {
	case list.Class == OptionClass && len(list.Items) == 0:
		p.WriteString("None")
	case list.Class == OptionClass:
		p.join("Some(", "", ")", list.Items, p.print, depth)
	case list.Class == OptionalClass && len(list.Items) == 0:
		p.WriteString("Optional.empty")
	case list.Class == OptionalClass:
		p.join("Optional[", "", "]", list.Items, p.print, depth)
	case list.Class == SeqClass:
		p.join("List(", ", ", ")", list.Items, p.print, depth)
	case strings.HasPrefix(list.Class, "scala."):
		p.join(typeinfo.SimpleName(list.Class)+"(", ", ", ")", list.Items, p.print, depth)
	default:
		p.join("[", ", ", "]", list.Items, p.print, depth)
	}
}

func (p *printer) printMap(m *Map, depth int) {
	open, arrow, end := "{", "=", "}"
	switch scala := strings.HasPrefix(m.Class, "scala."); {
	case scala && m.IsSet:
		open, end = "Set(", ")"
	case scala:
		open, arrow, end = "Map(", " -> ", ")"
	case m.IsSet:
		open, end = "[", "]"
	}
	p.join(open, ", ", end, m.Items(), func(item Value, depth int) {
		if entry, ok := item.(*Tuple); ok && !m.IsSet {
			p.join("", arrow, "", entry.Items, p.print, depth+1)
		} else {
			p.print(item, depth)
		}
	}, depth)
}

func (t Temporal) String() string {
	switch t.Class {
	case typeinfo.LocalDate.Class, typeinfo.SQLDate.Class:
		return javatime.DateString(t.Time)
	case typeinfo.LocalTime.Class:
		return javatime.TimeString(t.Time)
	case typeinfo.LocalDateTime.Class:
		return javatime.DateTimeString(t.Time)
	case typeinfo.Instant.Class:
		return javatime.InstantString(t.Time)
	case typeinfo.SQLTime.Class:
		return t.Time.Format(time.TimeOnly)
	case typeinfo.SQLTimestamp.Class:
		return javatime.TimestampString(t.Time)
	case typeinfo.UtilDate.Class:
		return t.Time.Format("Mon Jan 02 15:04:05 MST 2006")
	}
	text := javatime.DateTimeString(t.Time) + t.Time.Format("Z07:00")
	if zone := t.Time.Location().String(); t.Class == "java.time.ZonedDateTime" && strings.Contains(zone, "/") {
		text += "[" + zone + "]"
	}
	return text
}

func (p Period) String() string {
	text := "P"
	for i, n := range []int32{p.Years, p.Months, p.Days} {
		if n != 0 || i == 2 && text == "P" {
			text += strconv.Itoa(int(n)) + "YMD"[i:i+1]
		}
	}
	return text
}

// QuoteJSON returns text as a JSON string.
func QuoteJSON(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(quoted.String(), "\n")
}

// IsHalfOfPair reports whether a value is a char that is half of a character, such as an emoji. Our strings cannot hold one.
func IsHalfOfPair(v Value) bool {
	char, ok := v.(Char)
	return ok && utf16.IsSurrogate(rune(char))
}

// HalfOfPair is the refusal to put one in a string.
func HalfOfPair() error { return diag.Unsupported("Character.isSurrogate(char)") }
