// Package migrate rewrites programs: from what Flink has removed to what replaced it, and from one syntax to another.
//
// It works on the text, so a program need not run, and it edits only what it converts. What it leaves, and what
// may now mean something else, it lists as remarks.
//
// [Migrate] and [ToStrings] make edits with a rewriter. [ToDSL] migrates first, and then writes the whole program anew
// if the language changes.
package migrate

import (
	"cmp"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/job"
	"tableplay/core/release"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/scala"
	"tableplay/grammar/source"
)

// Program is a text to rewrite.
type Program struct {
	Text     string
	Language api.Language
	// Built is the program as it was built on the release that it was written for. It supplies the types of
	// columns and the mappings of streams, as far as it got, and may be nil.
	Built *job.Job
	// Old says that it was written for 1.11, where the same DSL can mean something else.
	Old bool
}

// Options say how to migrate.
type Options struct {
	// Target is the release that the result is for.
	Target release.Release
	// Schema asks for field lists, which are deprecated, to become a Schema.
	Schema bool
}

// Result is a rewritten program.
type Result struct {
	Text string
	// Edits turn the original into Text.
	Edits   []source.Edit
	Remarks []Remark
}

// Remark is a sentence about a place in the original.
type Remark struct {
	Range source.Range
	Text  diag.Text
	// Left marks code that was not converted, and still needs a person.
	Left bool
	// Doubtful marks what a person should check. [Auditor.Audit] sets it.
	Doubtful bool
}

// Migrate turns string expressions into the DSL, and drops or renames the set-up that later releases lack.
// Migrating its own result changes nothing.
func Migrate(program Program, options Options) Result {
	r := newRewriter(program, options.Target)
	r.schema = options.Schema
	r.eachCall(func(c call) {
		r.migrateCall(c)
		r.migrateDSL(c)
		r.migrateSetUp(c)
	})
	r.migrateStreamAPI()
	r.migrateImports()
	return r.finish()
}

// rewriter gathers the edits of one program.
type rewriter struct {
	Program
	*names
	file       *jvm.File
	printer    *exprtext.Printer
	schema     bool
	types      *columnTypes
	edits      []source.Edit
	printedDSL bool
	remarks    []Remark
	// statements holds the statement that each expression is, if that stands in a block and so can be removed.
	statements map[jvm.Expr]*jvm.ExprStmt
}

func parse(text string, language api.Language) *jvm.File {
	if language == api.Scala {
		return scala.Parse(text, 0)
	}
	return java.Parse(text, 0)
}

func newRewriter(program Program, target release.Release) *rewriter {
	syntax := expr.Java
	if program.Language == api.Scala {
		syntax = expr.Scala
	}
	r := &rewriter{Program: program, file: parse(program.Text, program.Language), statements: map[jvm.Expr]*jvm.ExprStmt{}}
	r.names, r.types = gatherNames(r.file), newColumnTypes(program.Built)
	r.printer = &exprtext.Printer{Syntax: syntax, Release: target, UserFunction: r.isUserFunction, Hidden: r.hides}
	for _, err := range r.file.Errors {
		r.leave(err.Range, diag.Say("migrate.unreadable"))
	}
	return r
}

func (r *rewriter) eachCall(visit func(call)) {
	jvm.Walk(r.file, func(n jvm.Node) bool {
		r.declare(n)
		switch n.(type) {
		case *jvm.File, *jvm.Block, *jvm.Class, *jvm.Case:
			for _, child := range jvm.Children(n) {
				if stmt, ok := child.(*jvm.ExprStmt); ok {
					r.statements[stmt.X] = stmt
				}
			}
		}
		if c, ok := r.asCall(n); ok {
			r.inferReceiver(c)
			visit(c)
		}
		return true
	})
}

func (r *rewriter) code(n jvm.Node) string { return n.Span().In(r.Text) }

func (r *rewriter) replace(at source.Range, text string) {
	r.edits = append(r.edits, source.Replace(at, text))
}

func (r *rewriter) remark(at source.Range, text diag.Text) {
	r.remarks = append(r.remarks, Remark{Range: at, Text: text})
}

func (r *rewriter) leave(at source.Range, text diag.Text) {
	r.remarks = append(r.remarks, Remark{Range: at, Text: text, Left: true})
}

func (r *rewriter) finish() Result {
	slices.SortStableFunc(r.remarks, func(a, b Remark) int { return a.Range.Start - b.Range.Start })
	edits := withoutOverlaps(r.edits)
	text, _ := source.Apply(r.Text, edits)
	return Result{Text: text, Edits: edits, Remarks: slices.CompactFunc(r.remarks, func(a, b Remark) bool {
		return a.Range == b.Range && a.Text.Key == b.Text.Key
	})}
}

// withoutOverlaps sorts edits, and drops those inside text that another replaces.
func withoutOverlaps(edits []source.Edit) []source.Edit {
	slices.SortStableFunc(edits, func(a, b source.Edit) int {
		return cmp.Or(a.Range.Start-b.Range.Start, a.Range.End-b.Range.End)
	})
	end := 0
	return slices.DeleteFunc(edits, func(edit source.Edit) bool {
		inside := edit.Range.Start < end
		end = max(end, edit.Range.End)
		return inside
	})
}
