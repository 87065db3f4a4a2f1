package sqlbind

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/grammar/sql"
)

// refuseOrdered returns the failure to read a view whose query ends in ORDER BY or a limit, on the release that stores those
// clauses twice and then cannot parse its own text. The message has a line of that text.
func (v *storedView) refuseOrdered() *diag.Failure {
	q := v.written.Query
	for len(q.OrderBy)+len(q.Paging)+len(q.Rest) == 0 && q.First.Nested != nil {
		q = q.First.Nested
	}
	if !v.Has(release.OrderedViewsBreak) || len(q.OrderBy)+len(q.Paging) == 0 || len(q.Rest) > 0 {
		return nil
	}
	name := v.written.Object.Path
	failure := diag.Unsupported("reading the view %s, which ends in ORDER BY or a limit", name)
	if body := v.expanded(&sql.Query{Span: q.Span, First: q.First}); body != "" {
		word, line := "FETCH", strings.Count(body, "\n")+len(q.Paging)+2
		if len(q.OrderBy) > 0 {
			word, line = "ORDER", line+1
		} else if strings.Contains(strings.ToUpper(v.code(q.Paging[0].Range().To(q.Paging[len(q.Paging)-1].Range()))), "OFFSET") {
			word = "OFFSET"
		}
		failure = diag.Reject(parserException, "SQL parse failed. Encountered \"%s\" at line %d, column 1.", word, line)
	}
	return v.surround(failure.At(v.locate(name.Range())).Explain("ordered-view", "name", name, "release", v.Release), q.Range(), "SELECT * FROM (", ")")
}
