package sqlbind

import (
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// A statement that fails blocks what it would have declared, changed or written. Whatever uses that then has the same
// failure, and no second one. The names are read off the tokens, since the statement may have no tree.

// Block records that a statement which is not handed to Flink has failed.
func Block(call Call, text source.Mapped, failure *diag.Failure) {
	b := newBinder(call, text)
	b.block(b.words(), failure)
}

// words is a statement's tokens without its comments.
type words struct {
	text   string
	tokens []sql.Token
}

func (b *binder) words() words {
	isComment := func(t sql.Token) bool { return t.Kind == sql.CommentToken }
	return words{b.text.Text, slices.DeleteFunc(sql.Tokens(b.text.Text, b.dialect), isComment)}
}

// is reports whether the token at a position is one of some keywords or signs.
func (w words) is(i int, choices ...string) bool {
	return i >= 0 && i < len(w.tokens) && slices.ContainsFunc(choices, func(choice string) bool {
		return strings.EqualFold(choice, w.tokens[i].Range.In(w.text))
	})
}

func (w words) within(r source.Range) words {
	w.tokens = slices.DeleteFunc(slices.Clone(w.tokens), func(t sql.Token) bool { return t.Range.Start < r.Start || t.Range.End > r.End })
	return w
}

// path returns the dotted name that starts at a position.
func (w words) path(i int) (names []string) {
	for ; i < len(w.tokens); i += 2 {
		name := w.tokens[i].Range.In(w.text)
		if name[0] != '`' && !source.IsWordByte(name[0]) {
			break
		}
		names = append(names, strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(name, "`"), "`"), "``", "`"))
		if !w.is(i+1, ".") {
			break
		}
	}
	return names
}

// subject returns the table or view that a CREATE, REPLACE, ALTER or DROP is about, or nothing.
func (w words) subject() []string {
	i := 1
	for w.is(i, "OR", "REPLACE", "ALTER", "TEMPORARY", "TEMP", "MATERIALIZED", "EXTERNAL") {
		i++
	}
	if !w.is(i, "TABLE", "VIEW") || w.is(0, "SHOW", "DESCRIBE", "DESC", "EXPLAIN", "ANALYZE", "TRUNCATE") {
		return nil
	}
	for w.is(i+1, "IF", "NOT", "EXISTS") {
		i++
	}
	return w.path(i + 1)
}

// targets returns the tables whose rows the statement changes.
func (w words) targets() (paths [][]string) {
	for i := range w.tokens {
		inserts := w.is(i-2, "INSERT", "UPSERT", "MERGE") && w.is(i-1, "INTO", "OVERWRITE")
		if inserts && w.is(i, "TABLE") {
			i++
		}
		if inserts || i == 1 && w.is(0, "UPDATE") || i == 2 && w.is(0, "DELETE", "TRUNCATE") {
			paths = append(paths, w.path(i))
		}
	}
	if w.is(0, "EXPLAIN", "COMPILE") {
		return nil
	}
	return slices.DeleteFunc(paths, func(path []string) bool { return path == nil })
}

func (b *binder) block(w words, failure *diag.Failure) {
	subject, targets := w.subject(), w.targets()
	for _, path := range targets {
		b.blockInsert(b.Namespace.Qualify(path...), failure)
	}
	if subject == nil {
		return
	}
	id := b.Namespace.Qualify(subject...)
	replaces := w.is(0, "ALTER", "REPLACE") || w.is(1, "OR")
	if exists := b.LookUp(id) != nil; exists && replaces || !exists && !w.is(0, "DROP", "ALTER") {
		b.blockName(id, failure)
	}
	// CREATE TABLE AS is an insert too.
	if !w.is(0, "DROP", "ALTER") && !w.is(1, "VIEW") && !w.is(2, "VIEW") && slices.ContainsFunc(lists.Span(1, len(w.tokens)), func(i int) bool {
		return w.is(i-1, "AS") && w.is(i, "SELECT", "WITH")
	}) {
		b.blockInsert(id, failure)
	}
	for i := range w.tokens {
		if w.is(i-2, "RENAME") && w.is(i-1, "TO") && w.path(i) != nil {
			b.blockName(b.Namespace.Qualify(w.path(i)...), failure)
		}
	}
}

func (b *binder) blockName(id catalog.Identifier, failure *diag.Failure) {
	b.Views = slices.DeleteFunc(b.Views, func(v *catalog.View) bool { return v.Name == id.Key() })
	view := &catalog.View{Name: id.Key(), Range: b.At, Blocked: failure}
	view.Read = func() (logical.Node, error) { return nil, view.Blocked }
	b.Views = append(b.Views, view)
}

// blockInsert records that a table's rows are not known from here on.
func (b *binder) blockInsert(id catalog.Identifier, failure *diag.Failure) {
	submission := &catalog.Submission{Into: id, Finished: true, Failure: failure}
	if view := b.LookUp(id); view != nil {
		submission.Target = view.Definition
	}
	b.Submissions = append(b.Submissions, submission)
}

// blockerOf returns the failure of a blocked table that the statement uses, if there is one.
func (b *binder) blockerOf(w words) *diag.Failure {
	for i := range w.tokens {
		if !w.is(i-1, "FROM", "JOIN", "TABLE", "VIEW", "EXISTS", "INTO", "OVERWRITE", "LIKE", "DESCRIBE", "DESC", "UPDATE") || w.path(i) == nil {
			continue
		}
		if view := b.LookUp(b.Namespace.Qualify(w.path(i)...)); view != nil && view.Blocked != nil {
			return view.Blocked
		}
	}
	return nil
}

// guarded binds the statement, unless it uses something that is blocked. If it fails, it blocks what depends on it.
func (b *binder) guarded(bind func(*sql.Statement) (logical.Node, error)) (node logical.Node, err error) {
	known := len(b.Submissions)
	statement, err := b.statement()
	if err == nil {
		node, err = b.unlessBlocked(statement, bind)
	}
	catalog.SubmitTogether(b.Submissions[known:])
	failure := diag.AsFailure(err)
	if failure == nil {
		return node, nil
	}
	if b.lackedCall && failure.Verdict == diag.NotSupported {
		query, wrapping := queryOf(statement)
		failure = b.mistakeBehind(query, statement.Insert, wrapping, failure)
	}
	if len(b.Submissions) == known && b.Method != "sqlQuery" {
		b.block(b.words(), failure)
	}
	return nil, failure
}

func (b *binder) unlessBlocked(statement *sql.Statement, bind func(*sql.Statement) (logical.Node, error)) (logical.Node, error) {
	isBlocked := func(v *catalog.View) bool { return v.Blocked != nil }
	// The inserts of a set are blocked one by one.
	if statement.Inserts != nil || b.Budget.Search(len(b.Views)) != nil || !slices.ContainsFunc(b.Views, isBlocked) {
		return bind(statement)
	}
	w := b.words()
	if subject := w.subject(); subject != nil && w.is(0, "CREATE", "DROP") {
		// The program is done with the blocked table, or declares it afresh.
		known, key := len(b.Views), b.Namespace.Qualify(subject...).Key()
		b.Views = slices.DeleteFunc(b.Views, func(v *catalog.View) bool { return isBlocked(v) && v.Name == key })
		if len(b.Views) < known && w.is(0, "DROP") {
			return nil, nil
		}
	}
	if failure := b.blockerOf(w); failure != nil {
		return nil, failure
	}
	return bind(statement)
}
