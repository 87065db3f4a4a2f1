package jvm

import "strings"

// SimpleName returns the last part of a dotted name.
func SimpleName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// Dotted returns the text of a.b.c, if x is made of names and selections alone.
func Dotted(x Expr) (name string, ok bool) {
	for {
		switch part := x.(type) {
		case *Name:
			return part.Name + name, true
		case *Select:
			name, x = "."+part.Name.Name+name, part.X
		default:
			return "", false
		}
	}
}

// Unparen returns x without the parentheses round it.
func Unparen(x Expr) Expr {
	for {
		paren, ok := x.(*Paren)
		if !ok {
			return x
		}
		x = paren.X
	}
}

// AsStmt returns x as a statement.
func AsStmt(x Expr) Stmt {
	if stmt, ok := x.(Stmt); ok {
		return stmt
	}
	return &ExprStmt{At{x.Span()}, x}
}

// String spells the type as Java does.
func (t *Type) String() string {
	if t == nil {
		return ""
	}
	text := t.Name
	if len(t.Args) > 0 || t.Diamond {
		args := make([]string, len(t.Args))
		for i, arg := range t.Args {
			args[i] = arg.String()
		}
		text += "<" + strings.Join(args, ", ") + ">"
	}
	return text + strings.Repeat("[]", t.Dims)
}

// Root returns what a chain of calls and selections starts from. It is nil for a call without a receiver.
func Root(x Node) Node {
	for {
		switch part := x.(type) {
		case *Call:
			x = part.X
		case *Select:
			x = part.X
		default:
			return x
		}
	}
}

// RootName returns the name that a chain of calls and selections starts from, or "".
func RootName(x Node) string {
	if name, ok := Root(x).(*Name); ok {
		return name.Name
	}
	return ""
}
