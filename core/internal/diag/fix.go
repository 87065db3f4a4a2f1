package diag

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// Fix is a change that may mend a note. It is offered only after the engine has run the changed program,
// so propose every plausible one, the likeliest first.
type Fix struct {
	Title Text
	// Intents come from the stages, which see no text, and Edits from the front ends and grammars, which own it.
	Intents []Intent
	Edits   []source.Edit
	// Release, if set, is a release to switch to, such as "1.11".
	Release string
}

// Intent is what a fix must achieve. Package fix has them.
type Intent interface {
	// Edits returns none if the program has no place for the change.
	Edits(p *Program) []source.Edit
}

// Code is an argument of a [Text] that is written in the program's language, or quoted from it. Package fix makes them.
type Code interface{ Spell(p *Program) string }

// Program is what intents and code are rendered against.
type Program struct {
	*source.Files
	Language api.Language
	Release  release.Release
	// Expressions and Queries are the parts of the text that hold string expressions and SQL.
	Expressions, Queries []source.Mapped
}

// Render returns all the edits of a fix.
func (f Fix) Render(p *Program) []source.Edit {
	edits := slices.Clone(f.Edits)
	for _, intent := range f.Intents {
		if intent != nil {
			edits = append(edits, intent.Edits(p)...)
		}
	}
	return edits
}

// Propose adds a fix that achieves the intents, unless all are nil.
func (n *Note) Propose(title Text, intents ...Intent) *Note {
	if slices.ContainsFunc(intents, func(intent Intent) bool { return intent != nil }) {
		n.Fixes = append(n.Fixes, Fix{Title: title, Intents: intents})
	}
	return n
}

// WithFix adds a fix that a front end has written, unless it has no edits.
func (n *Note) WithFix(title Text, edits ...source.Edit) *Note {
	if len(edits) > 0 {
		n.Fixes = append(n.Fixes, Fix{Title: title, Edits: edits})
	}
	return n
}

// Propose adds a fix that achieves the intents, unless all are nil.
func (f *Failure) Propose(title Text, intents ...Intent) *Failure {
	f.Note.Propose(title, intents...)
	return f
}

// WithFix adds a fix that a front end has written, unless it has no edits.
func (f *Failure) WithFix(title Text, edits ...source.Edit) *Failure {
	f.Note.WithFix(title, edits...)
	return f
}

// Spelled returns the text with its arguments of [Code] written out.
func (t Text) Spelled(p *Program) Text {
	t.Args = slices.Clone(t.Args)
	for i, arg := range t.Args {
		switch arg := arg.(type) {
		case Text:
			t.Args[i] = arg.Spelled(p)
		case Code:
			t.Args[i] = arg.Spell(p)
		}
	}
	return t
}

// ProposeRelease adds a fix that switches to another release.
func (f *Failure) ProposeRelease(key string, r release.Release) *Failure {
	f.Fixes = append(f.Fixes, Fix{Title: Say(key, "release", r), Release: r.String()})
	return f
}
