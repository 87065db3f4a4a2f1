package jdk

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/internal/lang/jvm/host"
)

// builder is a StringBuilder. It keeps its parts, so that a query that is built with it keeps its places.
type builder struct{ parts []host.Value }

func (*builder) JavaClass() string { return "java.lang.StringBuilder" }

// Clone implements [host.Cloner].
func (b *builder) Clone() host.Native { return &builder{slices.Clone(b.parts)} }

func (b *builder) String() string {
	var text strings.Builder
	for i := 0; i < len(b.parts) && text.Len() < limit.ValueBytes; i++ {
		text.WriteString(host.ToString(b.parts[i]))
	}
	return text.String()
}

// addPart appends the call's argument as the text that it has now, since it may change later.
func addPart(c *host.Call, parts *[]host.Value) error {
	part := c.Arg(0)
	if _, isText := host.Text(part); isText || firstUnknown(part) != nil {
		*parts = append(*parts, part)
		return nil
	}
	if host.IsHalfOfPair(part) {
		return host.HalfOfPair()
	}
	text := host.ToString(part)
	if array, ok := part.(*host.Array); ok && array.Elem.Name == "char" {
		text = textOfChars(array)
	}
	*parts = append(*parts, text)
	return c.Allocate(int64(len(text)))
}

func textOfChars(array *host.Array) string {
	units := make([]uint16, len(array.Items))
	for i, item := range array.Items {
		units[i] = uint16(as[host.Char](item))
	}
	return javaregex.Text(units)
}

// text joins the parts. It keeps the result in their place, since a loop may ask for the length at every turn.
func (b *builder) text(c *host.Call) (host.Value, error) {
	whole, err := join(c, b.parts, "", "", "")
	if _, known := host.Text(whole); known {
		b.parts = []host.Value{whole}
	}
	return whole, err
}

func declareBuilder(m *host.Members) {
	pure(m, "new(); new(int)", func(*host.Call) host.Value { return &builder{} })
	m.Method("new(?)", func(c *host.Call) (host.Value, error) {
		b := &builder{}
		return b, addPart(c, &b.parts)
	})
	m.Methods("append(?) Self; ++=(?) Self", func(c *host.Call) (host.Value, error) {
		return c.Receiver, addPart(c, &as[*builder](c.Receiver).parts)
	})
	m.Method("toString() String", func(c *host.Call) (host.Value, error) {
		return as[*builder](c.Receiver).text(c)
	})
	m.Methods("length() int; substring(int, int) String; substring(int) String; charAt(int) char; deleteCharAt(int) Self;"+
		"setLength(int); reverse() Self",
		func(c *host.Call) (host.Value, error) {
			b := as[*builder](c.Receiver)
			whole, err := b.text(c)
			s, known := host.Text(whole)
			if err != nil || !known {
				return whole, err
			}
			n, i := length(s), c.Int(0)
			c.Receiver = s
			switch c.Name {
			case "reverse":
				runes := []rune(s)
				slices.Reverse(runes)
				b.parts = []host.Value{string(runes)}
			case "deleteCharAt", "setLength":
				if i < 0 || i > n || i == n && c.Name != "setLength" {
					return nil, outOfString(c, i, "")
				}
				b.parts = []host.Value{cut(s, 0, i)}
				if c.Name == "deleteCharAt" {
					b.parts = append(b.parts, cut(s, i+1, n))
				}
			default:
				result, _, err := c.CallMethod(c)
				return result, err
			}
			return b, nil
		})
}
