package script

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/guess"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// reconsider looks at a statement's failure in the light of the whole script, and returns the one to report.
func (c *client) reconsider(s Statement, failure *diag.Failure) *diag.Failure {
	if failure == nil || slices.Contains(c.job.Failures, failure) {
		return failure
	}
	blamePlaceholder(s, failure)
	lacksObject := failure.Because(diag.MissingObject) || strings.HasSuffix(failure.Class, ".CatalogException")
	if c.unseen != nil && failure.Verdict == diag.Rejected && lacksObject {
		if c.unseen.Verdict == diag.Rejected {
			c.replaceFailure(failure, c.unseen)
			return c.unseen
		}
		failure.Explain("unsupported.earlier", "what", c.unseen.Message, "exception", failure.Error()).Withdraw(c.unseen.Message)
	}
	_, slip := sql.ParseStatements(s.text.Text, c.dialect)
	if slip != nil && failure.Verdict == diag.Rejected {
		c.explainSlip(s, failure, slip)
	}
	namesItsTable := slices.ContainsFunc([]int{1, 2, 3}, func(i int) bool { return s.is(i, "TABLE", "VIEW") })
	addsNothing := s.isQuery() || s.isInsert() || s.is(0, "EXECUTE", "BEGIN", "EXPLAIN", "SHOW", "DESCRIBE", "DESC", "DROP")
	if c.unseen == nil && !addsNothing && (slip != nil || !namesItsTable) {
		c.unseen = failure
	}
	return failure
}

// replaceFailure blames what a failure has blocked on its cause.
func (c *client) replaceFailure(failure, cause *diag.Failure) {
	for _, view := range c.job.Views {
		if view.Blocked == failure {
			view.Blocked = cause
		}
	}
	for _, submission := range c.job.Submissions {
		if submission.Failure == failure {
			submission.Failure = cause
		}
	}
}

// explainSlip covers the syntax errors that only a script can have.
func (c *client) explainSlip(s Statement, failure *diag.Failure, slip *sql.Error) {
	if s.is(0, "SOURCE") {
		failure.Fixes, failure.Range = nil, s.Range
		failure.Explain("sql-client.source")
		return
	}
	starts := c.unmarkedStarts(s)
	// The parser may take the first word of the next statement for an alias, and stop only at the second.
	if len(starts) == 0 || s.words[min(starts[0]+1, len(s.words)-1)].at.End <= s.text.Locate(slip.Range).Start {
		return
	}
	var semicolons []diag.Intent
	for _, i := range starts {
		semicolons = append(semicolons, fix.Insert(s.words[i-1].at.End, fix.Plain(";")))
	}
	first := s.words[starts[0]]
	failure.Fixes, failure.Range = nil, first.at
	failure.Explain("sql-client.semicolon", "word", first.text).Propose(diag.Say("sql-syntax.add", "code", ";"), semicolons...)
}

// unmarkedStarts returns the positions of the words that start a line and a new statement, after a whole one.
func (c *client) unmarkedStarts(s Statement) (starts []int) {
	from := 0
	for i := 1; i < len(s.words); i++ {
		if !s.is(i, "CREATE", "INSERT", "SELECT", "DROP", "ALTER", "USE", "SHOW", "DESCRIBE", "SET", "EXECUTE", "BEGIN") ||
			!strings.Contains(c.job.Code(source.Range{Start: s.words[i-1].at.End, End: s.words[i].at.Start}), "\n") {
			continue
		}
		head := Statement{words: s.words[from:i]}.oneLine().Text
		if c.job.Budget.Parsing(head) != nil {
			break
		}
		if _, slip := sql.ParseStatements(head, c.dialect); slip == nil {
			starts, from = append(starts, i), i
		}
	}
	return starts
}

// warnOfLines says where the SQL client would cut the script otherwise. It ends a statement only at a semicolon that ends a line.
func (c *client) warnOfLines(statements []Statement) {
	text := c.job.Text
	var breaks []diag.Intent
	var first source.Range
	for _, s := range statements {
		rest := strings.TrimLeft(text[s.semicolon.End:], " \t;")
		if s.semicolon.IsZero() || rest == "" || rest[0] == '\n' || rest[0] == '\r' {
			continue
		}
		if breaks == nil {
			first = s.semicolon
		}
		breaks = append(breaks, fix.Rename(source.Range{Start: s.semicolon.End, End: len(text) - len(rest)}, "\n"))
	}
	if breaks != nil && !guess.IsSession(text) {
		c.job.Note(diag.Inform(first, "sql-client").Propose(diag.Say("sql-client.break"), breaks...))
	}
}
