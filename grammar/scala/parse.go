// Package scala reads Scala 2 into the tree of package jvm.
//
// It takes whole files, and snippets that mix statements and definitions. It checks nothing but syntax.
// XML literals, macros, and structural and infix types are not read.
//
// Text passes through scanner.go (tokens), cut.go (statements) and grammar.go (productions). The other files lower those.
package scala

import (
	"strings"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Parse reads a file or a snippet. Every range is moved right by offset.
// It never fails: what cannot be read becomes a jvm.Bad, listed in the file's Errors.
func Parse(text string, offset int) *jvm.File {
	tokens, comments := tokenize(text, offset)
	file := &jvm.File{At: at(source.Range{End: len(text)}.Shift(offset)), Language: jvm.Scala, Comments: comments}
	file.Body = reader{state: &state{Reading: syntax.NewReading(text), file: file}}.statements(tokens)
	return file
}

// ParseExpressions reads a list of expressions separated by commas.
func ParseExpressions(text string) ([]jvm.Expr, *source.SyntaxError) {
	tokens, _ := tokenize(text, 0)
	r := reader{state: &state{Reading: syntax.NewReading(text), file: &jvm.File{}}}
	list := r.list(syntax.Run{Tokens: tokens})
	r.requireNoPlaceholder()
	if r.Err == nil && len(r.file.Errors) > 0 {
		return nil, r.file.Errors[0]
	}
	return list, r.Err
}

type state struct {
	syntax.Reading
	file *jvm.File
	// placeholders are the underscores that no function has claimed yet.
	placeholders []placeholder
	aliases      map[string]*jvm.Type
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
	depth, deepest := 0, 0
	for i := range tokens {
		switch tokens[i].Word {
		case "if":
			if i == 0 || tokens[i-1].Word != "else" {
				depth++
			}
		case "while", "for", "do", "try", "throw", "return", "=", "=>", "<:", ">:", "@":
			depth++
		case ",":
			depth = 0
		}
		deepest = max(deepest, depth)
	}
	return deepest
}

func at(r source.Range) jvm.At { return jvm.At{Range: r} }

func (r reader) span(e extent) jvm.At { return at(r.run.Of(e).Range()) }

func identOf(t *syntax.Token) jvm.Ident {
	return jvm.Ident{At: at(t.Range), Name: strings.Trim(t.Text, "`")}
}

func (r reader) ident(name ref) jvm.Ident { return identOf(r.run.At(name)) }

func dotted(run syntax.Run) string { return strings.ReplaceAll(run.Text(), "`", "") }

// packaging reads a package clause, and the statements in its braces if it has any.
func (r reader) packaging(tokens []syntax.Token) []jvm.Stmt {
	last := &tokens[len(tokens)-1]
	name := tokens[1:]
	if last.Kind == syntax.Braces {
		name = tokens[1 : len(tokens)-1]
	}
	for i := range name {
		if (name[i].Kind == syntax.Ident) != (i%2 == 0) {
			r.Fail(name[i].Unexpected("a name"))
			return nil
		}
	}
	r.file.Package = strings.TrimPrefix(r.file.Package+"."+dotted(syntax.Run{Tokens: name}), ".")
	return r.statements(last.Inner)
}

func (r reader) imports(run syntax.Run) {
	parsed, r := parse(r, &importsRule, run)
	if parsed == nil {
		return
	}
	add := func(prefix, name, alias string) {
		imported := &jvm.Import{At: at(run.Range()), Path: strings.TrimPrefix(prefix, "_root_."), Wildcard: name == "_", Alias: alias}
		if name != "" && name != "_" {
			imported.Path += "." + name
		}
		r.file.Imports = append(r.file.Imports, imported)
	}
	for _, clause := range parsed.Clauses {
		prefix := dotted(run.Of(clause.Path.extent))
		if !syntax.Has(clause.Last) {
			add(prefix, "", "")
		} else if last := run.At(clause.Last); last.Kind != syntax.Braces {
			add(prefix, last.Text, "")
		} else if list, in := parse(r, &selectorsRule, last.Inside()); list != nil {
			for _, s := range list.Selectors {
				alias := ""
				if syntax.Has(s.Alias) {
					alias = in.ident(s.Alias).Name
				}
				add(prefix, in.ident(s.Name).Name, alias)
			}
		}
	}
}
