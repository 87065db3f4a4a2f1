package script

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

const gatewayException = "org.apache.flink.table.gateway.service.utils.SqlExecutionException"

// lengthOfSet counts the pieces of the first statement. One with STATEMENT SET BEGIN runs to its END or, if that is
// missing, over its inserts.
func lengthOfSet(pieces []Statement) int {
	if pieces[0].afterBegin() < 0 {
		return 1
	}
	for i := 1; i < len(pieces) && pieces[i].afterBegin() < 0; i++ {
		if pieces[i].is(0, "END") {
			return i + 1
		}
	}
	count := 1
	for count < len(pieces) && pieces[count].isInsert() {
		count++
	}
	return count
}

// afterBegin returns the position of the word after STATEMENT SET BEGIN, or -1.
func (s Statement) afterBegin() int {
	for i := range s.words {
		if s.is(i, "BEGIN") && s.is(i-1, "SET") && s.is(i-2, "STATEMENT") {
			return i + 1
		}
	}
	return -1
}

func (s Statement) isInsert() bool { return s.is(0, "INSERT", "UPSERT") }

func (s Statement) opensClientSet() bool {
	return len(s.words) == 3 && s.is(0, "BEGIN") && s.is(1, "STATEMENT") && s.is(2, "SET")
}

// joinSet makes one statement of the pieces of a set. Both spellings reach Flink as EXECUTE STATEMENT SET BEGIN, with
// each insert on a line of its own, as in the recorded cases.
func joinSet(pieces []Statement) Statement {
	first, last := pieces[0], pieces[len(pieces)-1]
	if len(pieces) == 1 {
		return first
	}
	const opening = "EXECUTE STATEMENT SET BEGIN\n"
	parts := []source.Mapped{first.text, source.Unmapped(";\n")}
	if first.opensClientSet() {
		parts = []source.Mapped{source.Unmapped(opening)}
	} else if first.is(0, "EXECUTE") && first.afterBegin() == 4 && len(first.words) > 4 {
		tokens := sql.Tokens(first.text.Text, sql.Dialect{})
		begin := slices.IndexFunc(tokens, func(t sql.Token) bool { return first.text.Locate(t.Range) == first.words[3].at })
		parts = []source.Mapped{source.Unmapped(opening), first.text.Slice(tokens[begin+1].Range.Start, len(first.text.Text)), parts[1]}
	}
	joined := Statement{Range: first.Range.To(last.Range), semicolon: last.semicolon, words: slices.Clone(first.words)}
	for _, piece := range pieces[1:] {
		parts, joined.words = append(parts, piece.text, source.Unmapped(";\n")), append(joined.words, piece.words...)
	}
	joined.text = source.Join(parts[:len(parts)-1]...)
	return joined
}

// takeInSet carries out BEGIN STATEMENT SET, END, and what stands between them.
func (c *client) takeInSet(s Statement) *diag.Failure {
	ends := s.is(0, "END") && len(s.words) == 1
	switch {
	case ends && c.set == nil:
		return c.fail(s, diag.Reject(gatewayException, "No Statement Set to submit. 'END' statement should be used after 'BEGIN STATEMENT SET'.").
			Explain("statement-set.no-begin").Propose(diag.Say("sql-syntax.remove", "code", "END"), fix.Remove(s.Whole())))
	case ends:
		return c.submitSet(s)
	case c.set == nil, s.isInsert():
		c.set = append(c.set, s)
		return nil
	}
	// A statement with a slip in it gets the parser's error, like any other.
	parsed, slip := sql.ParseStatements(s.text.Text, c.dialect)
	if slip != nil && !s.is(0, "SET", "RESET") || slip == nil && parsed[0].Create != nil && parsed[0].Create.Table != nil && parsed[0].Create.Table.Query != nil {
		return c.submit(s)
	}
	failure := diag.Reject(gatewayException, "Only 'INSERT/CREATE TABLE AS' statement is allowed in Statement Set or use 'END' "+
		"statement to submit Statement Set.").At(s.words[0].at).Explain("statement-set", "word", s.words[0].text)
	begin, statement := c.set[0], s.Whole()
	if len(c.set) > 1 {
		failure.Propose(diag.Say("sql-syntax.add", "code", "END;"), c.set[len(c.set)-1].addAfter("END"))
	}
	failure.See(begin.Range, diag.Say("statement-set.begins")).
		Propose(diag.Say("statement-set.move"), fix.Insert(begin.Range.Start, fix.Plain(c.job.Code(statement)+"\n")), fix.Remove(statement))
	failure = c.fail(s, failure)
	// The statement is still carried out, so that what uses it gets no second error.
	open := c.set
	c.set = nil
	_ = c.take(s)
	c.set = open
	return failure
}

func (c *client) submitSet(end Statement) *diag.Failure {
	pieces := append(c.set, end)
	c.set = nil
	if len(pieces) == 2 {
		return nil
	}
	return c.submit(joinSet(pieces))
}

// warnOfOpenSet is for a script that ends before its set does. The client then runs none of the inserts, and says nothing.
func (c *client) warnOfOpenSet() {
	if c.set != nil && len(c.job.Failures) == 0 {
		c.job.Note(diag.Warn(c.set[0].Range, "statement-set.no-end").
			Propose(diag.Say("sql-syntax.add", "code", "END;"), c.set[len(c.set)-1].addAfter("END")))
	}
}
