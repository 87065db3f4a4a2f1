package sql

import (
	"strings"
	"testing"
)

var modern = Dialect{Switches: inTypeString - 1, Reserved: map[string]bool{"STATEMENT": true}}

func TestTrees(t *testing.T) {
	for text, want := range map[string]string{
		"a + b * -2 AS c":                         "AS(+($a, *($b, -2:INT)), 'c':CHAR)",
		"NOT a = 1 AND b OR c AND d AND e":        "OR(AND(NOT(=($a, 1:INT)), $b), AND($c, $d, $e))",
		"a BETWEEN 1 AND 2.5 AND b IS NOT NULL":   "AND(BETWEEN($a, 1:INT, 2.5:DECIMAL), IS NOT NULL($b))",
		"a NOT LIKE 'x!%' ESCAPE '!'":             "NOT LIKE($a, 'x!%':CHAR, '!':CHAR)",
		"t.a[1].b IN (1, 2e0)":                    "IN(FIELD(ITEM($t.a, 1:INT), 'b':CHAR), 1:INT, 2e0:DOUBLE)",
		"count(DISTINCT a) FILTER (WHERE b)":      "FILTER(DISTINCT(COUNT($a)), $b)",
		"cast(a as decimal(5, 2))":                "CAST($a, type:DECIMAL(5, 2))",
		"ts - INTERVAL '1 2' DAY TO HOUR":         "-($ts, '1 2':INTERVAL DAY TO HOUR)",
		"trim(leading from `a``b`)":               "TRIM(LEADING:SYMBOL, ' ':CHAR, $a`b)",
		"CASE a WHEN 1 THEN 'x' END":              "CASE_OF($a, 1:INT, 'x':CHAR, null:NULL)",
		"((select 1) union select 2)":             "QUERY((SELECT 1) UNION SELECT 2)",
		"((select 1) + 2)":                        "+(QUERY(SELECT 1), 2:INT)",
		"JSON_OBJECT(KEY 'a' VALUE 1, 'b' : key)": "JSON_OBJECT('a':CHAR, 1:INT, 'b':CHAR, $key)",
		`U&'\00e9'`: "'é':CHAR",
	} {
		items, err := ParseSelectList(text, modern)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := items[0].Tree(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestHints(t *testing.T) {
	statements, err := ParseStatements("INSERT INTO s /*+ OPTIONS(k = 'v') */ SELECT /*+ BROADCAST(a, b), x */ 1 FROM a /*+ y('*/') */", modern)
	if err != nil {
		t.Fatal(err)
	}
	insert := statements[0].Insert
	query := insert.Query.First.Select
	if pair := insert.Hints.List[0].Pairs[0]; pair.Key.Text != "k" || pair.Value.Value != "v" {
		t.Errorf("the sink's hint has %+v", pair)
	}
	if hints := query.Hints.List; len(hints) != 2 || len(hints[0].Names) != 2 || hints[1].Name.Text != "x" {
		t.Errorf("the query has the hints %+v", hints)
	}
	if name := query.From.First.Source.Named.Hints.List[0].Names[0]; name.Text != "*/" {
		t.Errorf("the table's hint has %+v", name)
	}
}

func TestDeepTextIsRefused(t *testing.T) {
	for _, unit := range []string{"{- ", "(", "NOT ", "1 + ", "CASE WHEN ", "(SELECT ", "CAST(a AS ARRAY<", "a[1].", "INTERVAL - ", "ARRAY NOT NULL "} {
		if _, err := ParseExpr(strings.Repeat(unit, 5000)+"a", modern); err == nil || !err.TooDeep {
			t.Errorf("%q: got %v", unit, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("SELECT a, COUNT(*) OVER (ORDER BY ts) FROM t JOIN (VALUES (1)) v (x) ON a IN (SELECT 1) GROUP BY ROLLUP (a)")
	f.Add("CREATE TABLE t (a ROW<b INT>, c AS a.b, WATERMARK FOR c AS c - INTERVAL '1' DAY) WITH ('k' = 'v')")
	f.Add("ALTER TABLE t ADD (a INT FIRST, b AS a + 1 AFTER a); SHOW TABLES FROM c.d NOT LIKE 'a%'; EXPLAIN CREATE TABLE u (b, a) AS VALUES 1")
	f.Add("SELECT * FROM t MATCH_RECOGNIZE (MEASURES FINAL LAST(A.x) AS x PATTERN (A{1,}? | B) DEFINE A AS PREV(x) > 0) PIVOT (f(MODEL m))")
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []Dialect{{}, modern} {
			Tokens(text, dialect)
			statements, err := ParseStatements(text, dialect)
			if err != nil && (err.Message == "" || err.Range.End > len(text)) {
				t.Errorf("malformed error %+v", err)
			} else if err == nil && statements[0].Kind() == "" {
				t.Error("the statement has no kind")
			}
		}
	})
}
