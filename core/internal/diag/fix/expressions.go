package fix

import (
	"fmt"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// This file holds the goals that concern the Table API's expressions, calls and statements.

// Chain wraps an expression in code that holds [It] as a receiver, with the brackets or the lit(..) that this needs.
func Chain(node *expr.Node, code Code) diag.Intent {
	return Replace(node.Range, read(func(p *diag.Program, r renderer) string {
		receiver := holeMark
		if node.Kind == expr.Literal && node.Syntax != expr.String && !strings.Contains(p.Code(node.Range), "lit(") {
			receiver = "lit(" + holeMark + ")"
		} else if isInfix(p, node) {
			receiver = "(" + holeMark + ")"
		}
		return strings.Replace(code.spell(p, r), holeMark, receiver, 1)
	}))
}

// Operand is an expression as it is written, in brackets if a method could not follow it.
func Operand(node *expr.Node) Code {
	return read(func(p *diag.Program, _ renderer) string {
		if isInfix(p, node) {
			return "(" + p.Code(node.Range) + ")"
		}
		return p.Code(node.Range)
	})
}

// isInfix reports whether a call was written with an operator, or in Scala's infix form.
func isInfix(p *diag.Program, node *expr.Node) bool {
	if node.Syntax == expr.Java || len(node.Args) == 0 || node.NameRange.IsZero() {
		return false
	}
	before := strings.TrimSpace(p.Code(source.Range{Start: node.Range.Start, End: node.NameRange.Start}))
	return !strings.HasSuffix(before, ".") && (before != "" || !expr.IsIdentifier(p.Code(node.NameRange)))
}

// UseName puts another name in a reference or a call.
func UseName(node *expr.Node, name string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		if node.Kind == expr.Ref && (p.Code(node.NameRange) != node.Name || !expr.IsIdentifier(name)) {
			return Replace(node.Range, Column(name))
		}
		return Rename(node.NameRange, name)
	})
}

// RenameAlias puts another name in place of the one that an alias gives, in its quotes.
func RenameAlias(alias *expr.Node, name string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		old := alias.Value.Str()
		return Rename(found(alias.Range.Start, strings.LastIndex(p.Code(alias.Range), old), len(old)), name)
	})
}

// TestNonZero turns a number into a condition.
func TestNonZero(node *expr.Node) diag.Intent {
	if node.Syntax == expr.String {
		return Replace(node.Range, Format("%s != 0", It))
	}
	return Chain(node, Method(It, "isNotEqual", Plain("0")))
}

// AddOver makes an aggregate run over a window.
func AddOver(aggregate source.Range, window Code) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		if strings.HasSuffix(p.Code(aggregate), ")") {
			return Replace(aggregate, Method(It, "over", window))
		}
		return Replace(aggregate, Format("%s over %s", It, window))
	})
}

// CastLiteral casts the literal at a range, whose value Java prints as shown.
func CastLiteral(at source.Range, shown string, from, to *types.Type) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		if rendererAt(p, at) != (javaRenderer{}) {
			return Replace(at, Cast(It, to))
		}
		// The literal may or may not stand in lit(..), so it is written anew.
		literal := Plain(shown)
		switch from.Root {
		case types.Char, types.Varchar:
			literal = Text(shown)
		case types.BigInt:
			literal = Plain(shown + "L")
		case types.Boolean, types.Integer, types.Double:
		default:
			return nil
		}
		return Replace(at, Cast(Call("lit", literal), to))
	})
}

// ArrayOf is array(..) with the elements of the Java array that is written at a range.
func ArrayOf(at source.Range) Code {
	return read(func(p *diag.Program, _ renderer) string {
		_, elements, listed := strings.Cut(p.Code(at), "{")
		if !listed {
			return lackMark
		}
		return "array(" + strings.TrimRight(elements, ")}") + ")"
	})
}

// NextMethod is the name of the method that is called on an expression.
func NextMethod(node *expr.Node) Code {
	return read(func(p *diag.Program, _ renderer) string { return p.Code(nextMethod(p, node)) })
}

func nextMethod(p *diag.Program, node *expr.Node) source.Range {
	rest, dotted := strings.CutPrefix(p.Code(source.Range{Start: node.Range.End, End: len(p.Text)}), ".")
	name, _ := expr.CutIdentifier(rest)
	if !dotted || name == "" || node.NameRange.IsZero() {
		return source.Range{}
	}
	return found(node.Range.End, 1, len(name))
}

// SwapWithNextMethod makes a call change places with the one that follows it.
func SwapWithNextMethod(node *expr.Node) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent { return Swap(node.NameRange, nextMethod(p, node)) })
}

// MoveToStep takes a call's arguments from an offset on, and gives them to a further step, such as where.
func MoveToStep(call source.Range, from int, step string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		before := p.Code(source.Range{Start: call.Start, End: from})
		comma := strings.LastIndexByte(before, ',')
		rest := strings.TrimLeft(before[comma+1:], " ")
		return Rename(found(call.Start, comma, len(before)-len(rest)-comma), ")."+step+"(")
	})
}

// MergeSteps gives a call the arguments of the step that directly follows it, whose name is at a range.
func MergeSteps(call, next source.Range) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		gap := source.Range{Start: call.End - 1, End: next.End + 1}
		if strings.Join(strings.Fields(p.Code(gap)), "") != ")."+p.Code(next)+"(" {
			return nil
		}
		return Rename(gap, ", ")
	})
}

// RenameSecondOfPair changes a comparison of a name with itself in the rest of a statement, which was never run.
func RenameSecondOfPair(from int, name, fresh string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		rest, _, _ := strings.Cut(p.Text[from:], ";")
		for _, between := range []string{`").isEqual($("`, `" === $"`, ` === '`, ` = `, ` == `, ` === `, `=`} {
			if at := strings.Index(rest, name+between+name); at >= 0 {
				return Rename(found(from, at+len(name+between), len(name)), fresh)
			}
		}
		return nil
	})
}

// SelectRowtime changes the window's start or end that gets a name, in a select after an offset, to its rowtime.
func SelectRowtime(from int, name string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		for _, property := range []string{"end", "start"} {
			for _, alias := range []string{`().as("%s")`, ` as %s`, ` as '%s`, ` as "%s"`, `.as("%s")`} {
				if at := strings.Index(p.Text[from:], "."+property+fmt.Sprintf(alias, name)); at >= 0 {
					return Rename(found(from, at+1, len(property)), "rowtime")
				}
			}
		}
		return nil
	})
}

// DeclareColumn adds a physical column to the Schema that a conversion takes.
func DeclareColumn(conversion source.Range, name, sqlType string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		const opening = "newBuilder()"
		builder := found(0, strings.LastIndex(p.Text[:conversion.End], opening), len(opening))
		return AddStep(builder, Call("column", Text(name), Text(sqlType)))
	})
}

// InsertStatement adds a statement before the one that starts at an offset.
func InsertStatement(before int, code Code) diag.Intent {
	return writer(func(p *diag.Program) []source.Edit {
		line, statement := p.Text[strings.LastIndexByte(p.Text[:before], '\n')+1:before], code.Spell(p)
		if p.Language == api.Java {
			statement += ";"
		}
		return []source.Edit{source.Insert(before, statement+"\n"+line[:len(line)-len(strings.TrimLeft(line, " \t"))])}
	})
}

// PassClass gives a class to the call of a method: in Java as a last argument, and in Scala as a type argument.
func PassClass(name, lastArgument source.Range, class string) diag.Intent {
	return goal(func(p *diag.Program) diag.Intent {
		if p.Language == api.Scala {
			return Insert(name.End, Plain("["+class+"]"))
		}
		return Insert(lastArgument.End, Plain(", "+class+".class"))
	})
}
