package sql

import (
	"strconv"
	"strings"
)

// Tree prints an expression as nested calls: a column is $name, and an operator is a call of its sign or keywords.
func (e *Expr) Tree() string {
	args := make([]string, 0, len(e.Args))
	for _, arg := range e.Args {
		args = append(args, arg.Tree())
	}
	name := e.Op
	switch e.Kind {
	case Column:
		return "$" + e.Path.String()
	case Star:
		return "$" + strings.Join(append(e.Path.Texts(), "*"), ".")
	case Number:
		return e.Text + ":" + NumberType(e.Text)
	case String:
		return quote(e.Text) + ":CHAR"
	case Binary:
		return "x" + quote(e.Text) + ":BINARY"
	case Boolean:
		return strings.ToLower(e.Text) + ":BOOLEAN"
	case Null:
		return "null:NULL"
	case DateTime:
		return quote(e.Text) + ":" + e.Op
	case Symbol:
		return e.Text + ":SYMBOL"
	case Parameter:
		return "?"
	case Interval:
		if len(args) == 0 {
			return quote(e.Op+e.Text) + ":INTERVAL " + e.Unit.Text()
		}
		name, args = "INTERVAL", append(args, e.Unit.Text()+":SYMBOL")
	case Subquery:
		return "QUERY(" + e.Query.Text() + ")"
	case Case:
		name = "CASE"
		if e.Subject != nil {
			name, args = "CASE_OF", append([]string{e.Subject.Tree()}, args...)
		}
	case Cast:
		args = append(args, "type:"+e.Type.Text())
	case Field:
		name, args = "FIELD", append(args, quote(e.Text)+":CHAR")
	case Table:
		name, args = "TABLE", append([]string{"$" + e.Path.String()}, args...)
	case Model:
		name, args = "MODEL", []string{"$" + e.Path.String()}
	case Named:
		return e.Text + " => " + args[0]
	case Row:
		name = "ROW"
	case Item:
		name = "ITEM"
	case Prefix, Infix, Postfix, Call, Context, List:
	}
	return e.decorate(name, args)
}

// decorate prints a call with the clauses that belong to it.
func (e *Expr) decorate(name string, args []string) string {
	for _, clause := range e.Clauses {
		args = append(args, clause.Words+":SYMBOL")
		if clause.Expr != nil {
			args = append(args, clause.Expr.Tree())
		} else if clause.Type != nil {
			args = append(args, "type:"+clause.Type.Text())
		}
	}
	tree := name + "(" + strings.Join(args, ", ") + ")"
	if e.Distinct {
		tree = "DISTINCT(" + tree + ")"
	}
	if e.Filter != nil {
		tree = "FILTER(" + tree + ", " + e.Filter.Tree() + ")"
	}
	if e.Over != nil {
		tree = "OVER(" + tree + ", " + Span{e.Over.Tokens[1:]}.Text() + ")"
	}
	return tree
}

// Tree prints the item as [Expr.Tree] does, with its alias as a call of AS.
func (s *SelectItem) Tree() string {
	switch {
	case s.Star:
		return "$*"
	case s.Name() != nil:
		return "AS(" + s.Expr.Tree() + ", " + quote(s.Name().Text) + ":CHAR)"
	}
	return s.Expr.Tree()
}

// Text returns the node on one line, with its keywords in upper case and without comments.
func (s Span) Text() string {
	var out strings.Builder
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if i > 0 && rangeOf(&s.Tokens[i-1]).End < t.Pos.Offset {
			out.WriteByte(' ')
		}
		if t.Type == keywordToken {
			out.WriteString(strings.ToUpper(t.Value))
		} else {
			out.WriteString(t.Value)
		}
	}
	return out.String()
}

// NumberType returns INT, BIGINT, DECIMAL or DOUBLE: the type that the spelling of a number gives it.
func NumberType(text string) string {
	if strings.ContainsAny(text, "eE") {
		return "DOUBLE"
	}
	text = strings.TrimSuffix(text, ".")
	if _, err := strconv.ParseInt(text, 10, 32); err == nil {
		return "INT"
	}
	if _, err := strconv.ParseInt(text, 10, 64); err == nil {
		return "BIGINT"
	}
	return "DECIMAL"
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
