package secrets

import (
	"slices"
	"sort"
	"strings"

	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// unknown stands in a string for a part that the program computes.
const unknown = "\x00"

// part is a piece of a string that a program puts together: written text, or else a computed value.
type part struct {
	text     source.Mapped
	computed jvm.Expr
}

// visitString looks inside a string as a whole, however many literals and variables it is made of.
func (c *code) visitString(x jvm.Expr) {
	parts := c.partsOf(x)
	if !slices.ContainsFunc(parts, func(p part) bool { return p.computed == nil }) {
		return
	}
	var whole strings.Builder
	ends := make([]int, len(parts))
	for i, p := range parts {
		whole.WriteString(p.text.Text)
		ends[i] = whole.Len()
	}
	for _, secret := range inString(whole.String()) {
		first := true
		for i := sort.SearchInts(ends, secret.Start+1); i < len(parts); i++ {
			p := parts[i]
			start := ends[i] - len(p.text.Text)
			within := source.Range{Start: max(secret.Start, start), End: min(secret.End, ends[i])}.Shift(-start)
			if start >= secret.End {
				break
			}
			switch {
			case p.computed != nil:
				c.mark(p.computed, certain)
			case within.Start == within.End:
			case isNumber(secret.In(whole.String())) && strings.HasSuffix(strings.TrimRight(whole.String()[:secret.Start], " "), `":`):
				// The string holds JSON, which asterisks in place of a number would spoil.
				c.edits = append(c.edits, source.Replace(p.text.Locate(within), "0"))
			default:
				c.blankPart(p.text, within, first)
				first = false
			}
		}
	}
}

// partsOf takes apart a concatenation, an interpolation, a chain of appends or a call of format.
func (c *code) partsOf(root jvm.Expr) []part {
	var parts []part
	for stack := []jvm.Expr{root}; len(stack) > 0; {
		x := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		operands := c.operandsOf(x)
		literal, isLiteral := x.(*jvm.String)
		switch {
		case isLiteral:
			parts = append(parts, part{text: literal.Value})
		case operands == nil:
			parts = append(parts, c.computedPart(x))
			continue
		}
		c.joined[x] = true
		slices.Reverse(operands)
		stack = append(stack, operands...)
	}
	return parts
}

// computedPart spells out a constant that holds a secret's name, so that the value after it is found.
func (c *code) computedPart(x jvm.Expr) part {
	if text, ok := c.constant(x); ok && suspectKey(text) != harmless {
		return part{source.Unmapped(text), x}
	}
	return part{source.Unmapped(unknown), x}
}

// operandsOf returns the expressions whose values x joins, or nil.
func (c *code) operandsOf(x jvm.Expr) []jvm.Expr {
	switch x := x.(type) {
	case *jvm.Paren:
		return []jvm.Expr{x.X}
	case *jvm.Binary:
		if x.Op.Name == "+" {
			return []jvm.Expr{x.Left, x.Right}
		}
	case *jvm.Interpolated:
		operands := []jvm.Expr{&jvm.String{Value: x.Parts[0]}}
		for i, arg := range x.Args {
			operands = append(operands, arg, &jvm.String{Value: x.Parts[i+1]})
		}
		return operands
	case *jvm.Call:
		switch name := x.Name.Name; {
		case x.X == nil:
		case (name == "append" || name == "concat") && len(x.Args) == 1:
			return []jvm.Expr{x.X, x.Args[0]}
		case name == "format" && nameOf(x.X) == "String" && len(x.Args) > 0:
			return c.formatted(x.Args[0], x.Args[1:])
		case name == "format" || name == "formatted":
			return c.formatted(x.X, x.Args)
		}
	}
	return nil
}

var specifier = pattern(`%[-#+ 0,(\d.]*[a-mo-zA-Z]`)

// formatted returns the pieces of a format string, with the arguments between them.
func (c *code) formatted(format jvm.Expr, args []jvm.Expr) []jvm.Expr {
	var operands []jvm.Expr
	for stack := []jvm.Expr{format}; len(stack) > 0; {
		x := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch x := x.(type) {
		case *jvm.Binary:
			c.joined[x] = true
			stack = append(stack, x.Right, x.Left)
		case *jvm.Select:
			stack = append(stack, x.X)
		case *jvm.String:
			c.joined[x] = true
			done := 0
			for _, at := range specifier().FindAllStringIndex(x.Value.Text, len(args)) {
				operands = append(operands, &jvm.String{Value: x.Value.Slice(done, at[0])}, args[0])
				done, args = at[1], args[1:]
			}
			operands = append(operands, &jvm.String{Value: x.Value.Slice(done, len(x.Value.Text))})
		default:
			operands = append(operands, x)
		}
	}
	return operands
}
