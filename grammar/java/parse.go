// Package java reads Java 8 to 21 into the tree of package jvm.
//
// It takes whole files, and snippets that mix statements, methods and classes. It is more lenient than javac
// about what may stand where, and checks nothing but syntax.
//
// Text passes through scanner.go (tokens), cut.go (statements) and grammar.go (productions). The other files lower those.
package java

import (
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Parse reads a file or a snippet. Every range is moved right by offset.
// It never fails: what cannot be read becomes a jvm.Bad, listed in the file's Errors.
func Parse(text string, offset int) *jvm.File {
	tokens, comments := tokenize(text, offset)
	file := &jvm.File{At: at(source.Range{End: len(text)}.Shift(offset)), Language: jvm.Java, Comments: comments}
	file.Body = reader{state: &state{Reading: syntax.NewReading(text), file: file}}.statements(tokens)
	return file
}

// ParseExpressions reads a list of expressions separated by commas.
func ParseExpressions(text string) ([]jvm.Expr, *source.SyntaxError) {
	tokens, _ := tokenize(text, 0)
	r := reader{state: &state{Reading: syntax.NewReading(text), file: &jvm.File{}}}
	list := r.list(syntax.Run{Tokens: tokens})
	if r.Err == nil && len(r.file.Errors) > 0 {
		return nil, r.file.Errors[0]
	}
	return list, r.Err
}

type state struct {
	syntax.Reading
	file *jvm.File
}

// reader lowers the productions that were parsed from one run.
type reader struct {
	*state
	run syntax.Run
}

// parse applies a rule to a run, and returns the reader for its result. On an error the production is nil.
func parse[T any](r reader, rule *syntax.Rule[rules, T], run syntax.Run) (*T, reader) {
	r.run = run
	if nesting(run.Tokens) > source.MaxDepth || syntax.HasLongChain(run.Tokens) {
		r.Fail(&source.SyntaxError{Range: run.Range(), TooDeep: true})
	}
	if r.Err != nil {
		return nil, r
	}
	production, err := rule.Parse(run)
	r.Fail(err)
	return production, r
}

// parseOptional is parse for a list that may be empty.
func parseOptional[T any](r reader, rule *syntax.Rule[rules, T], run syntax.Run) (*T, reader) {
	if len(run.Tokens) == 0 {
		return nil, r
	}
	return parse(r, rule, run)
}

// nesting bounds how deeply the grammar can recurse in a run, where no brackets limit it.
func nesting(tokens []syntax.Token) int {
	if len(tokens) <= source.MaxDepth {
		return 0
	}
	statements, angles, deepest := 0, 0, 0
	for i := range tokens {
		switch word := tokens[i].Word; word {
		case "if", "for", "while", "do", "synchronized":
			if i == 0 || word != "if" || tokens[i-1].Word != "else" {
				statements++
			}
		case ":":
			if i < 2 || tokens[i-2].Word != "?" {
				statements++
			}
		case "<", "extends", "super":
			angles++
		case ">":
			if i+1 == len(tokens) || tokens[i+1].Word != "." {
				angles = max(0, angles-1)
			}
		case "&&", "||", ";", "=":
			angles = 0
		}
		deepest = max(deepest, statements+angles)
	}
	return deepest
}

func at(r source.Range) jvm.At { return jvm.At{Range: r} }

func (r reader) span(e extent) jvm.At { return at(r.run.Of(e).Range()) }

func (r reader) ident(name ref) jvm.Ident {
	t := r.run.At(name)
	return jvm.Ident{At: at(t.Range), Name: t.Text}
}

func (r reader) directive(run syntax.Run) {
	d, r := parse(r, &directiveRule, run)
	if d == nil {
		return
	}
	name := run.Of(d.Name.extent).Text()
	if d.Package {
		r.file.Package = name
		return
	}
	r.file.Imports = append(r.file.Imports, &jvm.Import{At: at(run.Range()), Path: name, Static: d.Static, Wildcard: d.All})
}
