package script

import (
	"testing"

	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/release"
	"tableplay/grammar/sql"
)

// FuzzStatements cuts any text into statements, which must lie in order inside it, and hands each to every release's grammar.
func FuzzStatements(f *testing.F) {
	f.Add("SET a.b = file://x; -- c;\nCREATE TABLE t (a INT, b AS a + 1) WITH ('k' = ';') LIKE u (EXCLUDING ALL);;SELECT `a;` FROM t")
	f.Add("BEGIN STATEMENT SET; INSERT INTO t /*+ OPTIONS('a' = 'b') */ VALUES (1); END; EXECUTE STATEMENT SET BEGIN INSERT INTO t TABLE u; END")
	f.Add("Flink SQL> ALTER TABLE t MODIFY (a BIGINT AFTER b);\nSHOW CREATE TABLE t; /* open")
	f.Fuzz(func(t *testing.T, program string) {
		end := 0
		for _, s := range Statements(program) {
			if s.Range.Start < end || s.Range.End > len(program) || len(s.words) == 0 {
				t.Fatalf("the statement at %v is out of place", s.Range)
			}
			end = s.Range.End
			for _, r := range release.All {
				if _, err := sql.ParseStatements(s.text.Text, sqldialect.Of(r)); err != nil && err.Range.End > len(s.text.Text) {
					t.Errorf("the error %v lies outside its statement", err)
				}
			}
		}
	})
}
