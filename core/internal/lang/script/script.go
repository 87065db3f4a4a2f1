// Package script is the front end for SQL. It takes a script as Flink's SQL client does: it cuts it into statements,
// carries out the client's own commands, and hands each of the others to the binder by itself.
//
// The client stops at the first statement that fails. Here the rest are still read, so that all mistakes show at once,
// and what tableplay lacks blocks only what depends on it. Start reading at [Build].
package script

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/program"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session/option"
	"tableplay/core/internal/stored"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// Build runs the script of an empty job, and leaves in the job all that it builds and all that goes wrong.
func Build(j *job.Job) {
	if failure := j.Budget.Parsing(j.Text); failure != nil {
		j.Fail(failure)
		return
	}
	statements := deployedStatements(j.Files)
	c := &client{job: j}
	c.recordFacts(statements)
	c.dialect = sqldialect.Of(j.Release)
	c.warnOfLines(statements)
	var last Statement
	for i, s := range statements {
		if s.Quits() {
			c.passOverRest(statements[i+1:])
			break
		}
		last, c.isLast = s, i == len(statements)-1
		if failure := c.take(s); failure != nil && failure.Verdict == diag.PastLimit {
			return
		}
	}
	c.warnOfOpenSet()
	c.pickAnswer(last)
	guess.LetClockRun(j)
}

// client is one session of the SQL client.
type client struct {
	job     *job.Job
	dialect sql.Dialect
	// set holds BEGIN STATEMENT SET and the inserts after it, until their END.
	set    []Statement
	isLast bool
	// unseen is the first failure of a statement that may have added to the catalog, under names that we cannot tell.
	unseen *diag.Failure
	// unknownOption is the failure of a SET that may bear on every later job.
	unknownOption *diag.Failure
	loadFunction  func(*catalog.Function)
	// queries counts them. The tables are the latest of their kind, where a listing is the result of SHOW and its kin.
	queries                int
	query, insert, listing *catalog.Table
}

// take carries out a statement, and records its failure.
func (c *client) take(s Statement) *diag.Failure {
	var failure *diag.Failure
	switch {
	case c.set != nil || s.opensClientSet() || s.is(0, "END") && len(s.words) == 1:
		return c.takeInSet(s)
	case s.IsForScreen():
		c.passOver(s.Range, "script.client-command")
	case s.is(0, "SET", "RESET"):
		failure = c.configure(s)
	default:
		return c.submit(s)
	}
	return c.fail(s, failure)
}

func (c *client) fail(s Statement, failure *diag.Failure) *diag.Failure {
	if failure != nil && !slices.Contains(c.job.Failures, failure) {
		c.job.Fail(failure.At(s.Range))
		if failure.Thrown.IsZero() {
			failure.Thrown = s.Range
		}
	}
	return failure
}

// submit hands a statement to Flink, and lists what it gives or writes as tables.
func (c *client) submit(s Statement) *diag.Failure {
	j, known := c.job, len(c.job.Submissions)
	var rows logical.Node
	failure := c.obstacle(s)
	if failure != nil {
		sqlbind.Block(c.call(s), s.text, failure)
	} else {
		known := slices.Clone(j.Functions)
		var err error
		rows, err = sqlbind.Execute(c.call(s), s.withUnseenOptions())
		failure = c.reconsider(s, diag.AsFailure(err))
		c.loadFunctions(known)
	}
	failure = c.fail(s, failure)
	for _, insert := range j.Submissions[known:] {
		insert.Wait = catalog.Awaits
		if insert.Table == nil {
			insert.Table = j.AddBlocked(insert.Into.Key(), "INSERT INTO", insert.Failure, s.Range)
		}
		insert.Table.Name, c.insert = insert.Into.Key(), insert.Table
	}
	if rows != nil || s.isQuery() || failure != nil && s.is(0, "SHOW", "DESCRIBE", "DESC") {
		return c.show(s, rows, failure)
	}
	return failure
}

// loadFunctions looks among the added files for the class of a function that the last statement has created.
func (c *client) loadFunctions(known []*catalog.Function) {
	all := c.job.Functions
	if len(all) == 0 || len(c.job.Request.Files) == 0 || slices.Contains(known, all[len(all)-1]) {
		return
	}
	if c.loadFunction == nil {
		c.loadFunction = program.FunctionLoader(c.job)
	}
	c.loadFunction(all[len(all)-1])
}

// obstacle returns why tableplay cannot tell what Flink would be handed, if it cannot.
func (c *client) obstacle(s Statement) *diag.Failure {
	if failure := c.checkPlaceholders(s); failure != nil {
		return failure
	}
	if c.unknownOption != nil && !s.is(0, "CREATE", "USE", "DROP", "ALTER") {
		return c.unknownOption
	}
	if s.is(0, "SOURCE") && c.job.Has(release.ClientHasSource) {
		return diag.Unsupported("SOURCE").At(s.Range)
	}
	if c.job.Is(option.Dialect, "hive") {
		return diag.Unsupported("'%s' = 'hive'", option.Dialect).At(s.Range)
	}
	return nil
}

// show lists the rows of a query, or of a statement such as SHOW, as a table.
func (c *client) show(s Statement, rows logical.Node, failure *diag.Failure) *diag.Failure {
	j := c.job
	name, use, latest := s.opening(), strings.ToUpper(s.words[0].text), &c.listing
	if s.isQuery() {
		c.queries++
		name, use, latest = "query "+strconv.Itoa(c.queries), "SELECT", &c.query
	}
	if failure == nil {
		*latest = j.AddTable(name, rows, s.Range)
		sink, err := streambind.Collect(j.Context(), rows, streambind.Call{Range: s.Range, NameRange: s.Range})
		if err == nil {
			(*latest).Use = use
			j.Prints = append(j.Prints, catalog.Print{Sink: sink})
			j.Submissions = append(j.Submissions, &catalog.Submission{Sink: sink, Table: *latest, Wait: catalog.ReadsRows})
		} else {
			j.Tables = slices.DeleteFunc(j.Tables, func(t *catalog.Table) bool { return t == *latest })
			failure = c.fail(s, diag.AsFailure(err))
			if !c.isLast { // It keeps the rest of the script from being built.
				failure.During(diag.Build)
			}
		}
	}
	if failure != nil {
		*latest = j.AddBlocked(name, use, failure, s.Range)
	}
	if c.isLast {
		c.query = *latest
	}
	return failure
}

func (c *client) call(s Statement) sqlbind.Call {
	return sqlbind.Call{
		Context: c.job.Context(), At: s.Range, PassOver: func() { c.passOver(s.Range, "sql.passed-over") },
		Sample: func(d *catalog.Definition) (*logical.Stream, error) { return stored.Sample(c.job, d) },
	}
}

func (c *client) passOver(at source.Range, reason string) {
	c.job.PassedOver = append(c.job.PassedOver, api.PassedOver{Range: at, Reason: c.job.Say(reason)})
}

func (c *client) passOverRest(rest []Statement) {
	if len(rest) > 0 {
		c.passOver(rest[0].Range.To(rest[len(rest)-1].Range), "script.after-quit")
	}
}

// pickAnswer makes the answer that of the last query, or else of the last insert, listing or view.
func (c *client) pickAnswer(last Statement) {
	j := c.job
	j.Answer = cmp.Or(c.query, c.insert, c.listing)
	if len(j.Tables) > 0 || len(j.Failures) > 0 || c.set != nil {
		return
	}
	note := j.Note(diag.Inform(source.Range{}, "no-table.script"))
	const mostOffers = 3
	for _, view := range slices.Backward(j.Views[max(0, len(j.Views)-mostOffers):]) {
		if d := view.Definition; d != nil {
			query := "SELECT * FROM " + c.dialect.Quote(d.ID[2])
			note.Propose(diag.Say("no-table.query", "table", d.ID[2]), last.addAfter(query))
		}
	}
}
