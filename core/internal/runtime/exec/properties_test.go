package exec_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/release"
)

const prelude = `DataStream<Tuple3<String, Integer, Long>> stream = env.addSource(new Plays());
DataStream<Tuple3<String, Integer, Long>> timed = stream.assignTimestampsAndWatermarks(WatermarkStrategy
    .<Tuple3<String, Integer, Long>>forBoundedOutOfOrderness(Duration.ofSeconds(2)).withTimestampAssigner((e, t) -> e.f2));
tEnv.createTemporaryView("plays", timed, $("name"), $("n"), $("ts").rowtime(), $("pt").proctime());
tEnv.executeSql("CREATE TEMPORARY VIEW totals AS SELECT name, SUM(n) AS n, COUNT(*) AS c FROM plays GROUP BY name");
`

func top(window, from, columns, places string) string {
	return fmt.Sprintf("SELECT %s FROM (SELECT *, ROW_NUMBER() OVER (%s) AS place FROM %s) WHERE place %s", columns, window, from, places)
}

// queries reach every operator that holds state, and run on every release.
var queries = map[string]string{
	"aggregate":       "SELECT MOD(n, 3), MIN(n), COUNT(DISTINCT c) FROM totals WHERE n > 2 GROUP BY MOD(n, 3)",
	"tumble":          "SELECT name, SUM(n) FROM plays GROUP BY name, TUMBLE(ts, INTERVAL '5' SECOND)",
	"slide":           "SELECT name, MAX(n) FROM plays GROUP BY name, HOP(ts, INTERVAL '2' SECOND, INTERVAL '5' SECOND)",
	"session":         "SELECT name, COUNT(DISTINCT n) FROM plays GROUP BY name, SESSION(ts, INTERVAL '3' SECOND)",
	"over rows":       "SELECT n, MIN(n) OVER (PARTITION BY name ORDER BY ts ROWS 2 PRECEDING) FROM plays",
	"over range":      "SELECT n, SUM(n) OVER (ORDER BY ts RANGE INTERVAL '3' SECOND PRECEDING) FROM plays",
	"over unbounded":  "SELECT n, SUM(n) OVER (PARTITION BY name ORDER BY ts) FROM plays",
	"sort":            "SELECT name, n FROM (SELECT name, n, ts FROM plays) ORDER BY ts",
	"top of rows":     top("PARTITION BY name ORDER BY n DESC", "plays", "name, n, place", "<= 3"),
	"top of sums":     top("ORDER BY n", "totals", "name, n, place", "BETWEEN 2 AND 3"),
	"top of counts":   top("ORDER BY c DESC", "totals", "name, c, place", "<= 3"),
	"last row":        top("PARTITION BY name ORDER BY pt DESC", "plays", "name, n", "= 1"),
	"limit":           "SELECT name, n FROM totals ORDER BY n DESC LIMIT 2",
	"outer join":      "SELECT a.name, b.name FROM totals a FULL JOIN totals b ON a.c = b.n",
	"anti join":       "SELECT name FROM totals WHERE n NOT IN (SELECT c FROM totals)",
	"set operation":   "SELECT n FROM plays EXCEPT ALL SELECT n FROM totals",
	"join by time":    "SELECT a.n, b.n FROM plays a LEFT JOIN plays b ON a.name = b.name AND b.ts > a.ts AND b.ts < a.ts + INTERVAL '4' SECOND",
	"grouping by set": "SELECT name, n, COUNT(*) FROM plays GROUP BY ROLLUP (name, n)",
}

func requestFor(query string, records ...string) api.Request {
	return api.Request{
		Program: prelude + fmt.Sprintf("Table result = tEnv.sqlQuery(%q);", query), Release: "2.2", SkipFixes: true,
		Streams: []api.StreamInput{{Name: "stream", Text: strings.Join(records, "\n"), Read: api.ReadOptions{Format: "csv", Header: "no"}}},
	}
}

// plainRequestFor adds the view "plain", which has no time attribute and so can take the bulk run.
func plainRequestFor(query string, records ...string) api.Request {
	request := requestFor(query, records...)
	request.Program = strings.Replace(request.Program, "Table result", `tEnv.createTemporaryView("plain", stream); Table result`, 1)
	return request
}

func mustRun(t *testing.T, request api.Request) *api.Answer {
	t.Helper()
	answer := core.Run(request)
	if answer.Outcome != api.Ran {
		t.Fatalf("%s on %s: %+v", answer.Outcome, request.Release, answer.Diagnostics)
	}
	return answer
}

func rowText(values []*string) string {
	text, _ := json.Marshal(values)
	return string(text)
}

func changelog(answer *api.Answer) (changes []string) {
	for _, change := range answer.Rows {
		changes = append(changes, change.Kind+rowText(change.Values))
	}
	return changes
}

// forEachJob checks each query on each release, with seeded records that are somewhat out of order.
func forEachJob(t *testing.T, check func(t *testing.T, request func(records ...string) api.Request, records []string)) {
	for name, query := range queries {
		t.Run(name, func(t *testing.T) {
			for seed := range 2 * len(release.All) {
				random := rand.New(rand.NewPCG(uint64(seed), uint64(len(query))))
				records := make([]string, 30)
				for i := range records {
					records[i] = fmt.Sprintf("%c,%d,%d", 'a'+random.IntN(5), random.IntN(9)-2, 1+1000*i+500*random.IntN(12))
				}
				check(t, func(records ...string) api.Request {
					request := requestFor(query, records...)
					request.Release = release.All[seed%len(release.All)].String()
					return request
				}, records)
			}
		})
	}
}

func TestSteppingGivesTheBulkRun(t *testing.T) {
	forEachJob(t, func(t *testing.T, request func(...string) api.Request, records []string) {
		bulk := changelog(mustRun(t, request(records...)))

		live := request(records[0])
		live.Trace = true
		for _, record := range records[1:] {
			live.Events = append(live.Events, api.Event{Kind: api.RecordEvent, Stream: "stream", Text: record})
		}
		stepped := mustRun(t, live)
		var traced []string
		for _, tick := range stepped.Trace.Ticks {
			for _, emission := range tick.Emissions {
				if emission.Step == len(stepped.Steps)-1 {
					traced = append(traced, emission.Kind+rowText(emission.Values))
				}
			}
		}
		if !slices.Equal(changelog(stepped), bulk) || !slices.Equal(traced, bulk) {
			t.Fatalf("bulk %v\nlive %v\ntraced %v", bulk, changelog(stepped), traced)
		}

		half := request(records[:len(records)/2]...)
		half.Options.StaysOpen = true
		if sofar := changelog(mustRun(t, half)); len(sofar) > len(bulk) || !slices.Equal(sofar, bulk[:len(sofar)]) {
			t.Fatalf("half the records gave %v, which does not start %v", sofar, bulk)
		}
	})
}

func TestAChangelogRetractsOnlyWhatItEmitted(t *testing.T) {
	forEachJob(t, func(t *testing.T, request func(...string) api.Request, records []string) {
		changes, present := changelog(mustRun(t, request(records...))), map[string]int{}
		if len(changes) == 0 {
			t.Fatal("the job emitted nothing")
		}
		for i, change := range changes {
			if row := change[len("+I"):]; change[0] == '+' {
				present[row]++
			} else if present[row]--; present[row] < 0 {
				t.Fatalf("nothing to retract at the end of %v", changes[:i+1])
			}
		}
	})
}

func TestInspectingAStepChangesNothing(t *testing.T) {
	forEachJob(t, func(t *testing.T, request func(...string) api.Request, records []string) {
		asked := request(records...)
		asked.Detail = true
		plain, shown := mustRun(t, asked), 0
		for _, step := range plain.Steps {
			if !slices.Contains([]string{"aggregate", "window", "rank", "join"}, step.Kind) {
				continue
			}
			asked.Inspect = &api.Inspect{Step: step.ID, After: len(records) / 2}
			inspected := mustRun(t, asked)
			for _, part := range inspected.State {
				for _, row := range part.Rows {
					shown++
					if len(row) != len(part.Columns) {
						t.Fatalf("%s has the row %s under %v", part.Title, rowText(row), part.Columns)
					}
				}
			}
			if !slices.Equal(changelog(inspected), changelog(plain)) {
				t.Fatalf("inspecting %s changed the result", step.Operator)
			}
		}
		if shown == 0 {
			t.Fatal("no step showed any state")
		}
	})
}

func TestListingFewChangesKeepsTheirCountAndTheTable(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	records := make([]string, 300)
	for i := range records {
		records[i] = fmt.Sprintf("k%d,%d,%d", random.IntN(40), random.IntN(50), i)
	}
	for _, query := range []string{
		"SELECT f0, COUNT(*), SUM(f1) FROM plain WHERE f1 > 10 GROUP BY f0",
		"SELECT MAX(twice), f0 FROM (SELECT f0, 2 * f1 AS twice FROM plain) GROUP BY f0",
		"SELECT DISTINCT f1 FROM plain",
		"SELECT COUNT(DISTINCT f0) FROM plain",
		"SELECT f0, COLLECT(NULLIF(MOD(f1, 3), 0)) FROM plain GROUP BY f0",
		"SELECT f0, LISTAGG(REPEAT('x', MOD(f1, 2)), '') FROM plain GROUP BY f0",
		"SELECT MOD(f1, 3), LISTAGG(DISTINCT f0), MAX(f1) FROM plain GROUP BY MOD(f1, 3)",
		"SELECT f0, ARRAY_AGG(DISTINCT MOD(f1, 4)) FROM plain GROUP BY f0",
	} {
		request := plainRequestFor(query, records...)
		request.Detail, request.Events = true, []api.Event{{Kind: api.RecordEvent, Text: "k1,99,0"}}
		summary := func(answer *api.Answer) string {
			text, _ := json.Marshal([]any{answer.RowCount, answer.FinalCount, answer.Final[:min(len(answer.Final), 20)], answer.Steps})
			return string(text)
		}
		whole := summary(mustRun(t, request))
		request.MaxRows = 20
		if cut := summary(mustRun(t, request)); cut != whole {
			t.Errorf("%s\nlisting all gave %s\nlisting 20 gave %s", query, whole, cut)
		}
	}
}
