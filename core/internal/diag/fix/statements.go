package fix

import (
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// statement is code that goes on a line of its own.
type statement struct {
	before int
	code   Code
}

// InsertStatement adds a statement before the one that starts at an offset.
func InsertStatement(before int, code Code) diag.Intent { return statement{before, code} }

func (s statement) Edits(p *diag.Program) []source.Edit {
	line := p.Text[strings.LastIndexByte(p.Text[:s.before], '\n')+1 : s.before]
	code := s.code.Spell(p)
	if p.Language == api.Java {
		code += ";"
	}
	return []source.Edit{source.Insert(s.before, code+"\n"+line[:len(line)-len(strings.TrimLeft(line, " \t"))])}
}

// classArgument is a class that a call is told of.
type classArgument struct {
	name, lastArgument source.Range
	class              string
}

// PassClass gives a class to the call of a method: in Java as a last argument, and in Scala as a type argument.
func PassClass(name, lastArgument source.Range, class string) diag.Intent {
	return classArgument{name, lastArgument, class}
}

func (a classArgument) Edits(p *diag.Program) []source.Edit {
	if p.Language == api.Scala {
		return []source.Edit{source.Insert(a.name.End, "["+a.class+"]")}
	}
	return []source.Edit{source.Insert(a.lastArgument.End, ", "+a.class+".class")}
}
