package core

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"tableplay/core/api"
)

// firstFix runs a program, and then the same with the first fix of a diagnostic. That is nil if there is no fix.
func firstFix(t *testing.T, request api.Request, code string) (said string, fixed *api.Answer) {
	t.Helper()
	answer := Run(request)
	checkWording(t, answer)
	d := diagnosticOf(answer, code)
	if d == nil {
		t.Fatalf("no %s: %s", code, summary(answer))
	}
	if len(d.Fixes) == 0 {
		return d.Message, nil
	}
	request, _ = Apply(request, d.Fixes[0])
	return d.Message, Run(request)
}

// Each expression reads a column s that holds the text. An empty want says that any fix would change the meaning.
func TestAFixKeepsTheValue(t *testing.T) {
	for _, c := range []struct{ text, expression, code, want string }{
		{"2007-10-07 23:00:00", "TO_DAYS(s)", "unknown-sql-function", "733321"},
		{"2024-03-01 00:10:00", "DATEDIFF(s, TIMESTAMP '2024-02-28 23:00:00')", "unknown-sql-function", "2"},
		{"2024-03-01", "DATE_SUB(s, 1)", "unknown-sql-function", "2024-02-29"},
		{"2008-02-03", "WEEKDAY(s)", "unknown-sql-function", "6"},
		{"a,b", "SPLIT_PART(s, ',', 2)", "unknown-sql-function", "b"},
		{"ab", "UPER(s)", "unknown-sql-function", "AB"},
		{"2024-03-01", "TO_UNIXTIME(s)", "unknown-sql-function", ""},
		{"2025-02-03T09:15:00Z", "CAST(s AS TIMESTAMP(0))", "cast-failed", "2025-02-03 09:15:00"},
		{"2025-02-03T09:15:00.5", "TRY_CAST(s AS TIMESTAMP(1))", "odd-value", "2025-02-03 09:15:00.5"},
		{"31.01.2025", "CAST(s AS DATE)", "cast-failed", "2025-01-31"},
		{"2025-02-03T09:15:00+08:00", "CAST(s AS TIMESTAMP(0))", "cast-failed", ""},
		{"1,234.5", "CAST(s AS DOUBLE)", "cast-failed", "1234.5"},
		{"3000000000", "CAST(s AS INT)", "cast-failed", ""},
		{"n/a", "CAST(s AS INT)", "cast-failed", "NULL"},
		{"2025/02/03 09:15", "TO_TIMESTAMP(s)", "time-text", "2025-02-03 09:15:00.000"},
		{"20250203", "TO_DATE(s, 'yyyy-MM-dd')", "time-text", "2025-02-03"},
		{"2023-05-06 07:08:09", "DATE_FORMAT(s, '%Y/%m/%dT%H:%M')", "date-pattern", "2023/05/06T07:08"},
		{"2023-05-06 07:08:09", "DATE_FORMAT(s, '%e %M %Y, %H:%i')", "date-pattern", "6 May 2023, 07:08"},
		{`{"at": 1709366400000}`, "JSON_VALUE(s, '$.at' RETURNING INT)", "json-returning", "1709366400000"},
	} {
		query := fmt.Sprintf("SELECT %s FROM (VALUES ('%s'), ('%[2]s')) AS t(s)", c.expression, c.text)
		for language, program := range map[api.Language]string{api.SQL: query + ";", api.Java: "Table result = tEnv.sqlQuery(" + strconv.Quote(query) + ");"} {
			t.Run(string(language)+" "+c.expression, func(t *testing.T) {
				got := ""
				if _, fixed := firstFix(t, api.Request{Program: program, Language: language}, c.code); fixed != nil {
					got = firstCell(fixed)
				}
				if got != c.want {
					t.Errorf("%s gives %q after the fix, want %q", c.text, got, c.want)
				}
			})
		}
	}
}

func firstCell(answer *api.Answer) string {
	if len(answer.Rows) == 0 {
		return summary(answer)
	}
	if cell := answer.Rows[0].Values[0]; cell != nil {
		return *cell
	}
	return "NULL"
}

func TestAdviceOnTimeNamesTheRealCause(t *testing.T) {
	const ticks = `CREATE TABLE ticks (n INT, ts AS TO_TIMESTAMP_LTZ(n, 0), WATERMARK FOR ts AS ts)
WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '3');
CREATE VIEW small AS `
	const again = ";\nSELECT SUM(n) FROM TABLE(TUMBLE(TABLE small, DESCRIPTOR(t), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end;"
	for _, c := range []struct{ view, says, want string }{
		{"SELECT window_end AS t, SUM(n) AS n FROM TABLE(TUMBLE(TABLE ticks, DESCRIPTOR(ts), INTERVAL '2' SECOND)) GROUP BY window_start, window_end", "`window_time`", "6"},
		{"SELECT TUMBLE_START(ts, INTERVAL '2' SECOND) AS t, SUM(n) AS n FROM ticks GROUP BY TUMBLE(ts, INTERVAL '2' SECOND)", "`TUMBLE_ROWTIME`", "6"},
		{"SELECT a.ts AS t, a.n FROM ticks a JOIN ticks b ON a.n = b.n", "`JOIN` made a plain timestamp", ""},
	} {
		said, fixed := firstFix(t, api.Request{Program: ticks + c.view + again, Language: api.SQL}, "needs-time-attribute")
		if !strings.Contains(said, c.says) || c.want != "" && (fixed == nil || firstCell(fixed) != c.want) {
			t.Errorf("%s: %s", c.view, said)
		}
	}
}
