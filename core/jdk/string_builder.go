package jdk

import (
	"slices"
	"strings"

	"tableplay/core/host"
)

// builder is a StringBuilder. It keeps its parts, so that a query that is built with it keeps its places.
type builder struct{ parts []host.Value }

// JavaClass implements [host.Native].
func (*builder) JavaClass() string { return "java.lang.StringBuilder" }

func (b *builder) String() string {
	var text strings.Builder
	for i := 0; i < len(b.parts) && text.Len() < 1<<24; i++ {
		text.WriteString(host.ToString(b.parts[i]))
	}
	return text.String()
}

func declareBuilder(m *host.Members) {
	pure(m, "new(); new(int)", func(*host.Call) host.Value { return &builder{} })
	pure(m, "new(?)", func(c *host.Call) host.Value { return &builder{c.Values(0)} })
	on(m, "append(?) Self; ++=(?) Self", func(b *builder, c *host.Call) host.Value {
		part := c.Arg(0)
		if _, isText := host.Text(part); !isText && firstUnknown(part) == nil {
			part = host.ToString(part)
		}
		b.parts = append(b.parts, part)
		return b
	})
	m.Method("toString() String", func(c *host.Call) (host.Value, error) {
		return join(c, as[*builder](c.Receiver).parts, "", "", "")
	})
	m.Methods("length() int; substring(int, int) String; substring(int) String; charAt(int) char; deleteCharAt(int) Self;"+
		"setLength(int); reverse() Self",
		func(c *host.Call) (host.Value, error) {
			b := as[*builder](c.Receiver)
			whole, err := join(c, b.parts, "", "", "")
			s, known := host.Text(whole)
			if err != nil || !known {
				return whole, err
			}
			n, i := length(s), c.Int(0)
			switch c.Receiver = s; c.Name {
			case "reverse":
				runes := []rune(s)
				slices.Reverse(runes)
				b.parts = []host.Value{string(runes)}
			case "deleteCharAt", "setLength":
				if i < 0 || i > n || i == n && c.Name != "setLength" {
					return nil, outOfString(c, i, "")
				}
				if b.parts = []host.Value{cut(s, 0, i)}; c.Name == "deleteCharAt" {
					b.parts = append(b.parts, cut(s, i+1, n))
				}
			default:
				result, _, err := c.CallMethod(c)
				return result, err
			}
			return b, nil
		})
}
