package fix

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// Marks in rendered code, which no program holds: the place of [It], and something that the language cannot say.
const holeMark, lackMark = "\uFDD0", "\uFDD1"

// renderer writes the kinds of code that differ between languages. It gets their arguments already written.
type renderer interface {
	render(c Code, args []string) string
}

// rendererAt returns the renderer for what stands at a range.
func rendererAt(p *diag.Program, at source.Range) renderer {
	holds := func(part source.Mapped) bool { return part.Holds(at.Start) && part.Holds(at.End) }
	switch {
	case p.Language == api.SQL, slices.ContainsFunc(p.Queries, holds):
		return sqlRenderer{p.Release}
	case slices.ContainsFunc(p.Expressions, holds):
		return stringRenderer{}
	case p.Language == api.Scala:
		return scalaRenderer{symbols: strings.HasPrefix(p.Code(at), "'")}
	}
	return javaRenderer{}
}

// Spell writes the code in the program's language.
func (c Code) Spell(p *diag.Program) string { return c.spell(p, rendererAt(p, source.Range{})) }

func (c Code) spell(p *diag.Program, r renderer) string {
	switch {
	case c.kind == like:
		r = rendererAt(p, c.at)
	case c.kind == usual && p.Language != api.Scala && len(p.Expressions) > 0 && p.Release.Has(release.StringExpressions):
		r = stringRenderer{}
	}
	args, operands := make([]string, len(c.args)), make([]any, len(c.args))
	for i, arg := range c.args {
		args[i] = arg.spell(p, r)
		operands[i] = args[i]
	}
	switch c.kind {
	case plain:
		return c.name
	case format:
		return fmt.Sprintf(c.name, operands...)
	case list, like, usual:
		return strings.Join(args, ", ")
	case hole:
		return holeMark
	case fromText:
		return c.read(p, r)
	default:
		return r.render(c, args)
	}
}
