package migrate

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/job"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// ToDSL writes a program in a language, with its expressions in that language's DSL.
// Between languages it translates what Table API jobs usually hold, and leaves the rest with a remark.
func ToDSL(program Program, language api.Language, target release.Release) Result {
	migrated := Migrate(program, Options{Target: target})
	if language == program.Language {
		return migrated
	}
	t := &translator{rewriter: newRewriter(Program{Text: migrated.Text, Language: program.Language}, target), built: program.Built}
	t.comments, t.expected = t.file.Comments, map[jvm.Expr]bool{}
	t.eachCall(t.markExpressions)
	t.reader = exprtext.Reader{Syntax: t.printer.Syntax, Code: func(x jvm.Expr) string { return t.host(x) }}
	var text string
	if language == api.Scala {
		t.printer.Syntax, t.printer.Hidden = expr.Scala, nil
		text = newScalaWriter(t).write()
	} else {
		t.printer.Syntax = expr.Java
		text = newJavaWriter(t).write()
	}
	for _, remark := range t.remarks {
		if remark.Text.Key != "migrate.unreadable" {
			remark.Range = originalRange(remark.Range, migrated.Edits)
			migrated.Remarks = append(migrated.Remarks, remark)
		}
	}
	if language == api.Java {
		// What Flink 2 removed from the DataStream API is migrated in Java alone.
		streams := Migrate(Program{Text: text, Language: language}, Options{Target: target})
		for _, remark := range streams.Remarks {
			code := remark.Range.In(text)
			at := strings.Index(program.Text, code)
			said := slices.ContainsFunc(migrated.Remarks, func(r Remark) bool { return r.Text.Key == remark.Text.Key })
			if at >= 0 && !said && remark.Text.Key != "migrate.unreadable" {
				remark.Range = source.Range{Start: at, End: at + len(code)}
				migrated.Remarks = append(migrated.Remarks, remark)
			}
		}
		text = streams.Text
	}
	return Result{Text: text, Edits: []source.Edit{source.Replace(source.Range{End: len(program.Text)}, text)}, Remarks: migrated.Remarks}
}

// originalRange finds a range of edited text in the text as it was.
func originalRange(r source.Range, edits []source.Edit) source.Range {
	back := func(offset int) int {
		for _, edit := range edits {
			if offset > edit.Range.Start {
				offset = max(edit.Range.Start, offset-len(edit.Text)+edit.Range.End-edit.Range.Start)
			}
		}
		return offset
	}
	return source.Range{Start: back(r.Start), End: back(r.End)}
}

// translator holds what the writers of both languages share: layout, comments, and the DSL.
type translator struct {
	*rewriter
	built  *job.Job
	reader exprtext.Reader
	// host writes what is not DSL.
	host func(jvm.Expr) string
	// statement writes one in the other language.
	statement func(jvm.Stmt) string
	// rename, if set, gives a column's name in the other language.
	rename func(string) string

	// unit is one level of indentation.
	unit, indent string
	needs        []string       // imports
	comments     []source.Range // not yet written
	expected     map[jvm.Expr]bool
}

// markExpressions notes the arguments that are surely expressions of the DSL.
func (t *translator) markExpressions(c call) {
	if c.receiver != nil && len(stringOverloads(t.classOf(c.receiver), c.name.Name)) > 0 {
		for _, arg := range c.args {
			t.expected[arg] = true
		}
	}
}

func (t *translator) expression(x jvm.Expr) string {
	if !t.expected[x] && !exprtext.MentionsColumn(x) {
		return t.host(x)
	}
	n, isDSL := t.reader.Read(x)
	switch {
	case n.Kind == expr.Code:
		return n.Name
	case !isDSL && t.classOf(x) == text:
		return t.host(x)
	}
	return t.printer.Print(t.renamed(n))
}

func (t *translator) renamed(n *expr.Node) *expr.Node {
	if n.Kind == expr.Ref && t.rename != nil {
		n.Name = t.rename(n.Name)
	}
	for _, arg := range n.Args {
		t.renamed(arg)
	}
	return n
}

// breakBetween returns a new, further indented line if the original has one between two offsets.
func (t *translator) breakBetween(from, to int) string {
	if from > to || !strings.Contains(source.Range{Start: from, End: to}.In(t.Text), "\n") {
		return ""
	}
	var comments string
	for len(t.comments) > 0 && t.comments[0].Start >= from && t.comments[0].End <= to {
		comments, t.comments = comments+" "+t.comments[0].In(t.Text), t.comments[1:]
	}
	return comments + "\n" + t.indent + t.unit
}

// arguments writes a list that starts after an offset, with the original's line breaks.
func (t *translator) arguments(after int, args []jvm.Expr, write func(jvm.Expr) string) string {
	var out strings.Builder
	outer := t.indent
	if after < len(t.Text) && strings.HasPrefix(strings.TrimSpace(t.lineAt(after).In(t.Text)), ".") {
		t.indent += t.unit
	}
	for i, arg := range args {
		separator := t.breakBetween(after, arg.Span().Start)
		if i > 0 {
			separator = "," + cmp.Or(separator, " ")
		}
		out.WriteString(separator + write(arg))
		after = arg.Span().End
	}
	t.indent = outer
	return out.String()
}

// lines writes statements one a line, with the comments and blank lines before them, and the comments up to end.
func (t *translator) lines(stmts []jvm.Stmt, start, end int, write func(jvm.Stmt) string) string {
	var out strings.Builder
	add := func(span source.Range, code string) {
		gap := source.Range{Start: start, End: span.Start}.In(t.Text)
		switch {
		case out.Len() == 0:
			out.WriteString(t.indent)
		case strings.Count(gap, "\n") > 1:
			out.WriteString("\n\n" + t.indent)
		case !strings.Contains(gap, "\n") && strings.HasPrefix(code, "/"):
			out.WriteString(" ")
		default:
			out.WriteString("\n" + t.indent)
		}
		out.WriteString(code)
		start = max(start, span.End)
	}
	flush := func(before int) {
		for ; len(t.comments) > 0 && t.comments[0].Start < before; t.comments = t.comments[1:] {
			add(t.comments[0], t.comments[0].In(t.Text))
		}
	}
	for _, stmt := range stmts {
		flush(stmt.Span().Start)
		if code := write(stmt); code != "" {
			add(stmt.Span(), code)
		}
	}
	flush(end)
	return out.String()
}

// braced writes what body returns between braces, one level deeper.
func (t *translator) braced(body func() string) string {
	outer := t.indent
	t.indent += t.unit
	inner := body()
	t.indent = outer
	if inner == "" {
		return "{}"
	}
	return "{\n" + inner + "\n" + outer + "}"
}

// block writes a statement as a block.
func (t *translator) block(s jvm.Stmt, write func(jvm.Stmt) string) string {
	stmts := []jvm.Stmt{s}
	if block, ok := s.(*jvm.Block); ok {
		stmts = block.Stmts
	}
	return t.braced(func() string { return t.lines(stmts, s.Span().Start, s.Span().End, write) })
}

// body writes a block, with a writer of its own for the last statement.
func (t *translator) body(s jvm.Stmt, last func(jvm.Stmt) string) string {
	return t.block(s, func(stmt jvm.Stmt) string {
		if block, ok := s.(*jvm.Block); !ok || stmt == block.Stmts[len(block.Stmts)-1] {
			return last(stmt)
		}
		return t.statement(stmt)
	})
}

func (t *translator) ifElse(s *jvm.If, last func(jvm.Stmt) string) string {
	code := "if (" + t.expression(s.Cond) + ") " + t.body(s.Then, last)
	if next, ok := s.Else.(*jvm.If); ok {
		return code + " else " + t.ifElse(next, last)
	} else if s.Else != nil {
		return code + " else " + t.body(s.Else, last)
	}
	return code
}

// untranslated returns code as it was, with a remark.
func (t *translator) untranslated(n jvm.Node, language string) string {
	first, _, _ := strings.Cut(t.code(n), "\n")
	t.leave(n.Span(), diag.Say("migrate.untranslated", "code", strings.TrimSpace(first), "language", language))
	t.comments = slices.DeleteFunc(slices.Clone(t.comments), func(c source.Range) bool { return n.Span().Contains(c.Start) })
	return t.code(n)
}

// header writes the package and the imports.
func (t *translator) header(end string, imports []string) string {
	var head string
	if t.file.Package != "" {
		head = "package " + t.file.Package + end + "\n\n"
	}
	slices.Sort(imports)
	for _, imported := range slices.Compact(imports) {
		head += "import " + imported + end + "\n"
	}
	if len(imports) > 0 {
		head += "\n"
	}
	return head
}

// isWhole reports whether the program is a file, and not a snippet whose imports are implied.
func (t *translator) isWhole() bool { return t.imports("org.apache.flink.table") }

// listed writes each item, with commas between them.
func listed[T any](items []T, write func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = write(item)
	}
	return strings.Join(texts, ", ")
}

// enclosed gives nothing at all for an empty list.
func enclosed(open, inner, closer string) string {
	if inner == "" {
		return ""
	}
	return open + inner + closer
}

func identName(name jvm.Ident) string { return name.Name }
