// Package script is the front end for SQL. It takes a script as Flink's SQL client does: it cuts it into statements,
// carries out the client's own commands, and hands each of the others to the binder by itself.
// Start reading at [Build].
package script

import (
	"strconv"

	"tableplay/core/api"
	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/sample"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// Build runs the script of an empty job, and leaves in the job all that it builds and all that goes wrong.
func Build(j *job.Job) {
	if j.Request.Release == "" {
		j.Release = release.Latest
	}
	c := &client{job: j, text: j.Request.Program, dialect: sqldialect.Of(j.Release)}
	if failure := j.Budget.Parsing(c.text); failure != nil {
		j.Fail(failure)
		return
	}
	c.recordFacts()
	for _, statement := range sql.ParseScript(c.text, c.dialect) {
		if failure := diag.AsFailure(c.execute(statement)); failure != nil {
			failure.Thrown = statement.Range
			j.Fail(failure.At(statement.Range))
		}
	}
	guess.LetClockRun(j)
}

// client is one session of the SQL client.
type client struct {
	job     *job.Job
	text    string
	dialect sql.Dialect
	queries int
}

func (c *client) execute(s sql.ScriptStatement) error {
	j := c.job
	if s.Tree != nil && s.Tree.Set != nil {
		if set := s.Tree.Set; set.Value != nil {
			j.Config[set.Key.Value] = set.Value.Value
			j.ConfigPlaces[set.Key.Value] = source.Range{Start: set.Value.Range.Start + 1, End: set.Value.Range.End - 1}.Shift(s.Range.Start)
		}
		return nil
	}
	query, err := sqlbind.InScript(c.call(s.Range), source.Written(s.Range.In(c.text), s.Range), s)
	if s.Tree == nil || s.Tree.Query == nil {
		return err
	}
	c.queries++
	name := "query " + strconv.Itoa(c.queries)
	if err != nil {
		j.AddBlocked(name, "SELECT", diag.AsFailure(err), s.Range)
		return err
	}
	j.AddTable(name, query, s.Range)
	sink, err := streambind.Collect(j.Context(), query, streambind.Call{Range: s.Range, NameRange: s.Range})
	if err != nil {
		return err
	}
	j.AddSink("SELECT", query, sink)
	j.Prints = append(j.Prints, catalog.Print{Sink: sink})
	return nil
}

func (c *client) call(at source.Range) sqlbind.Call {
	j := c.job
	return sqlbind.Call{
		Context: j.Context(), At: at,
		PassOver: func() {
			j.PassedOver = append(j.PassedOver, api.PassedOver{Range: at, Reason: j.Say("sql.passed-over")})
		},
		Sample: func(d *catalog.Definition) (*logical.Stream, error) { return sample.BindTable(j, d) },
	}
}
