package exec_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

// SUM(DISTINCT) merges its panes anew for each window, and here gives the count too.
func TestSlidingCountsAgreeWithMergedPanes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var records []string
	for i := range 300 { // many are late, and fall in panes that have been counted
		records = append(records, fmt.Sprintf("%c,%d,%d", 'a'+random.IntN(2), random.IntN(20), 100_000+i*300-random.IntN(9000)))
	}
	rows := func(count string) []api.Change {
		return mustRun(t, requestFor("SELECT name, MAX(n), "+count+
			" FROM plays GROUP BY name, HOP(ts, INTERVAL '2' SECOND, INTERVAL '12' SECOND)", records...)).Rows
	}
	if !reflect.DeepEqual(rows("COUNT(DISTINCT n)"), rows("MOD(SUM(DISTINCT n * 100 + 1), 100)")) {
		t.Error("the counts differ")
	}
}

func TestADayOfDistinctValuesSlidesByTheMinute(t *testing.T) {
	var records []string
	for i := range 20_000 {
		records = append(records, fmt.Sprintf("a,%d,%d", i, i*4000))
	}
	mustRun(t, requestFor("SELECT COUNT(DISTINCT n) FROM plays GROUP BY HOP(ts, INTERVAL '1' MINUTE, INTERVAL '1' DAY)", records...))
}

func TestADayCumulatesBySeconds(t *testing.T) {
	var records []string
	for i := range 20_000 {
		records = append(records, fmt.Sprintf("a,%d,%d", i, i*4000))
	}
	mustRun(t, requestFor("SELECT SUM(n), COUNT(DISTINCT n) FROM TABLE(CUMULATE(TABLE plays, DESCRIPTOR(ts), "+
		"INTERVAL '4' SECOND, INTERVAL '1' DAY)) GROUP BY window_start, window_end", records...))
}

func TestAJoinOnTimeTakesRowsInReverseOrder(t *testing.T) {
	const count = 40_000
	var records []string
	for i := range count { // all within the watermark's two seconds
		records = append(records, fmt.Sprintf("a,%d,%d", i, 1_000_000-i/21))
	}
	request := requestFor("SELECT a.n FROM plays a, (SELECT * FROM plays WHERE n = 0) b "+
		"WHERE a.name = b.name AND b.ts >= a.ts AND b.ts < a.ts + INTERVAL '4' SECOND", records...)
	request.Work = 1_000_000
	if got := mustRun(t, request).RowCount; got != count {
		t.Errorf("%d rows were joined, want %d", got, count)
	}
}

func TestAFrequentKeyCostsNoMoreThanARareOne(t *testing.T) {
	const count = 40_000
	random := rand.New(rand.NewPCG(1, 2))
	records := make([]string, count)
	for i := range records {
		records[i] = fmt.Sprintf("u%d,%d,%d", random.IntN(count/3), random.IntN(1000), i)
	}
	const sums = "(SELECT f0, SUM(f1) AS s FROM plain GROUP BY f0)"
	for name, query := range map[string]string{
		"a join":     "SELECT f0, s FROM " + sums + " JOIN (VALUES (0), (1)) AS k(odd) ON MOD(s, 2) = odd",
		"IN":         "SELECT f0 FROM plain WHERE MOD(f1, 2) IN (SELECT MOD(f1, 3) FROM plain)",
		"INTERSECT":  "SELECT MOD(f1, 2) FROM plain INTERSECT SELECT MOD(f1, 3) FROM plain",
		"null keys":  "SELECT a.f0 FROM plain a JOIN plain b ON NULLIF(a.f1 / 990, 0) + a.f2 = NULLIF(b.f1 / 990, 0) + b.f2",
		"a long top": top("ORDER BY c DESC", "(SELECT f0, COUNT(*) AS c FROM plain GROUP BY f0)", "f0, c", "<= 5000"),
		"LIMIT":      "SELECT * FROM " + sums + " LIMIT 10",
	} {
		request := plainRequestFor(query, records...)
		request.Work, request.MaxRows = 1_000_000, 1
		t.Run(name, func(t *testing.T) { mustRun(t, request) })
	}
}

func TestWindowsOpenInReverseOrder(t *testing.T) {
	const count = 160_000
	records := make([]string, count)
	for i := range records {
		records[i] = fmt.Sprintf("a,1,%d", 3000*(count-i))
	}
	for _, window := range []string{"TUMBLE", "SESSION"} {
		request := requestFor("SELECT COUNT(*) FROM plays GROUP BY "+window+"(ts, INTERVAL '1' SECOND)", records...)
		request.Program = strings.Replace(request.Program, "ofSeconds(2)", "ofDays(9)", 1)
		request.Work, request.MaxRows = 1_000_000, 1
		if got := mustRun(t, request).RowCount; got != count {
			t.Errorf("%s: %d windows fired, want %d", window, got, count)
		}
	}
}

// A condition on both sides that always holds makes the join test each pair.
func TestASemiJoinOnKeysAgreesWithTestingEachPair(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	records := make([]string, 400)
	for i := range records {
		records[i] = fmt.Sprintf("u%d,%d,%d", random.IntN(150), random.IntN(9), i)
	}
	for _, test := range []string{"EXISTS", "NOT EXISTS"} {
		rows := func(further string) []string {
			return changelog(mustRun(t, requestFor("SELECT name, n FROM (SELECT name, n, MOD(n, 3) AS m FROM totals) a WHERE "+test+" (SELECT 1 FROM (SELECT "+
				"NULLIF(MOD(n, 4), 0) AS k, n FROM totals WHERE c = 2 AND n > 12) b WHERE b.k = a.m"+further+")", records...)))
		}
		if byKeys := rows(""); len(byKeys) < 100 || !slices.Equal(byKeys, rows(" AND b.n > a.m")) {
			t.Errorf("%s: the %d changes differ", test, len(byKeys))
		}
	}
}

func TestRunawayJobsMeetTheLimit(t *testing.T) {
	records := slices.Repeat([]string{"a,1,1000"}, 200)
	for name, query := range map[string]string{
		"an exploding join": "SELECT a.n FROM plays a, plays b, plays c, plays d",
		"a tiny slide":      "SELECT COUNT(*) FROM plays GROUP BY HOP(ts, INTERVAL '0.001' SECOND, INTERVAL '30' DAY)",
	} {
		request := requestFor(query, records...)
		request.MaxRows = 1
		if answer := core.Run(request); answer.Outcome != api.OverLimit {
			t.Errorf("%s: %s, %+v", name, answer.Outcome, answer.Diagnostics)
		}
	}
}

// Nested once for each set, GROUPING overflows WebAssembly's stack on a large CUBE.
func TestGroupingIsOneFlatExpression(t *testing.T) {
	request := requestFor("SELECT GROUPING(name) FROM plays GROUP BY CUBE (name, n)", plays...)
	request.Detail = true
	cases := 0
	for _, step := range mustRun(t, request).Steps {
		cases += strings.Count(step.Operator, "CASE(")
	}
	if cases != 1 {
		t.Errorf("the plan has %d CASE expressions", cases)
	}
}
