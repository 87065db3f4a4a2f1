package core_test

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

func TestTroubledSubqueriesAreExplainedAndMended(t *testing.T) {
	const tables = `CREATE TABLE a (k INT, g STRING, v INT) WITH ('connector' = 'datagen', 'number-of-rows' = '3');
CREATE TABLE b (k INT, g STRING, w INT) WITH ('connector' = 'datagen', 'number-of-rows' = '3');
`
	for _, test := range []struct{ query, code, fix string }{
		{"SELECT * FROM a, LATERAL (SELECT * FROM b WHERE b.k = a.k ORDER BY w DESC LIMIT 2) t", "sql-subquery", "Number the rows"},
		{"SELECT * FROM a, LATERAL (SELECT w FROM b WHERE b.k = a.k AND w > 0 ORDER BY w DESC LIMIT 2) t", "sql-subquery", "Number the rows"},
		{"SELECT * FROM a LEFT JOIN LATERAL (SELECT * FROM b WHERE b.k = a.k AND w > 0 ORDER BY w DESC LIMIT 2) t ON TRUE", "sql-subquery", "Number the rows"},
		{"SELECT (SELECT w AS x FROM b i WHERE a.k = k ORDER BY x LIMIT 1 OFFSET 1) FROM a", "sql-subquery", "Number the rows"},
		{"SELECT * FROM a WHERE v IN (SELECT w FROM b WHERE b.k = a.k ORDER BY w LIMIT 2)", "sql-subquery-differs", "Number the rows"},
		{"SELECT * FROM a JOIN b ON a.k = b.k AND w IN (SELECT v FROM a)", "sql-subquery", "Move the condition"},
		{"SELECT * FROM a JOIN b ON w = (SELECT MAX(w) FROM b i WHERE i.k = a.k) WHERE v > 0 OR w > 0", "sql-subquery-column", "Move the condition"},
		{"SELECT g, (SELECT COUNT(*) FROM b WHERE b.g = a.g) FROM a GROUP BY g", "sql-subquery-column", "Put the keys first"},
	} {
		answer := core.Run(api.Request{Language: api.SQL, Program: tables + test.query})
		i := slices.IndexFunc(answer.Diagnostics, func(d api.Diagnostic) bool { return d.Code == test.code })
		if i < 0 || len(answer.Diagnostics[i].Fixes) == 0 || !strings.HasPrefix(answer.Diagnostics[i].Fixes[0].Title, test.fix) {
			t.Errorf("%s: got %+v", test.query, answer.Diagnostics)
		}
	}
}
