package core_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

const countByWindow = `
Table result = tEnv.sqlQuery("SELECT name, window_end, COUNT(*) AS n FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '10' SECOND)) " +
    "GROUP BY name, window_start, window_end");`

// clicksTable counts the clicks of a table with these columns, of which ts is the event time.
func clicksTable(columns string) string {
	return `tEnv.executeSql("CREATE TABLE clicks (name STRING, ` + columns + `, WATERMARK FOR ts AS ts) WITH ('connector' = 'kafka', 'topic' = 't', 'properties.bootstrap.servers' = 'kafka:9092', 'properties.group.id' = 'g', 'format' = 'json')");` + countByWindow
}

// clicksStream counts a stream of names and times in milliseconds.
func clicksStream(declaration string) string {
	return declaration + `
tEnv.createTemporaryView("clicks", tEnv.fromDataStream(pairs.assignTimestampsAndWatermarks(
    WatermarkStrategy.<Tuple2<String, Long>>forMonotonousTimestamps().withTimestampAssigner((e, t) -> e.f1)), $("name"), $("ts").rowtime()));` + countByWindow
}

func parsedLines(millis string) string {
	return clicksStream(`DataStream<String> clicks = env.socketTextStream("localhost", 9999);
DataStream<Tuple2<String, Long>> pairs = clicks.map(line -> { String[] f = line.split(","); return Tuple2.of(f[0], ` + millis + `); })
    .returns(Types.TUPLE(Types.STRING, Types.LONG));`)
}

var typedPairs = clicksStream(`DataStream<Tuple2<String, Long>> clicks = env.addSource(new Clicks());
DataStream<Tuple2<String, Long>> pairs = clicks;`)

func liveJob(program, data string) api.Request {
	return api.Request{Program: program, Release: "1.20", Streams: []api.StreamInput{{Name: "clicks", Text: data}}, Options: api.Options{StaysOpen: true}}
}

// ascending returns records a tenth of a second apart.
func ascending(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "ann,%d\n", i*100)
	}
	return text.String()
}

func record(text string) api.Event {
	return api.Event{Kind: api.RecordEvent, Stream: "clicks", Text: text}
}

func withGenerated(t *testing.T, request api.Request, wanted api.Generate) api.Request {
	t.Helper()
	wanted.Stream = "clicks"
	feed, err := core.Feed(api.FeedRequest{Request: request, Generate: &wanted})
	if err != nil {
		t.Fatal(err)
	}
	request.Events = slices.Concat(request.Events, feed.Events)
	return request
}

func TestGeneratedRecordsCarryOnFromTheSample(t *testing.T) {
	inline := liveJob(clicksStream(`DataStream<Tuple2<String, Long>> clicks = env.fromElements(Tuple2.of("ann", 1000L));
DataStream<Tuple2<String, Long>> pairs = clicks;`), "")
	inline.Streams = nil
	afterWatermark := liveJob(typedPairs, "ann,1000")
	afterWatermark.Events = []api.Event{{Kind: api.WatermarkEvent, Millis: 60_000}}
	slashes := `new java.text.SimpleDateFormat("yyyy/M/d HH:mm:ss").parse(f[1]).getTime()`
	for name, c := range map[string]struct {
		request api.Request
		first   string
	}{
		"slashes":          {liveJob(clicksTable("ts TIMESTAMP(3)"), "ann,2024/3/1 10:00:04"), `,2024-03-01 10:00:05$`},
		"offset":           {liveJob(clicksTable("ts TIMESTAMP_LTZ(3)"), "ann,2024-03-01T10:00:04+08:00"), `,2024-03-01 02:00:05Z$`},
		"slashes as text":  {liveJob(parsedLines(slashes), "ann,2024/3/1 23:59:59"), `,2024/3/2 00:00:00$`},
		"offset as text":   {liveJob(parsedLines(`Timestamp.valueOf(f[1].substring(0, 19)).getTime()`), "ann,2024-03-01 10:00:04.5+08:00"), `,2024-03-01 10:00:05\.5\+08:00$`},
		"computed time":    {liveJob(clicksTable("t STRING, ts AS TO_TIMESTAMP(t)"), `{"name": "ann", "t": "2024-03-01 10:00:04"}`), `"t": "2024-03-01 10:00:05"}$`},
		"seconds":          {liveJob(parsedLines(`Long.parseLong(f[1]) * 1000`), "ann,7"), `,8$`},
		"amount like time": {liveJob(clicksTable("n INT, t BIGINT, ts AS TO_TIMESTAMP_LTZ(t, 3)"), "ann,1,1000"), `,1,2000$`},
		"other order":      {liveJob(clicksTable("ts TIMESTAMP(3)"), "ts;extra;name\n2024-03-01 10:00:04;x;ann"), `2024-03-01 10:00:05`},
		"nested":           {liveJob(clicksTable("tags ARRAY<STRING>, o ROW<t BIGINT>, ts AS TO_TIMESTAMP_LTZ(o.t, 3)"), `{"name":"ann","tags":["a"],"o":{"t":5000}}`), `"tags": \["a"\], "o": {"t": 6000}}$`},
		"long sample":      {liveJob(typedPairs, ascending(3000)), `,300\d\d\d$`},
		"empty":            {liveJob(typedPairs, ""), `,\d+$`},
		"empty lines":      {liveJob(parsedLines(`Long.parseLong(f[1])`), ""), `,\d+$`},
		"header only":      {liveJob(clicksTable("ts TIMESTAMP(3)"), "name,ts\n"), `,2024-`},
		"inline":           {inline, `,2000$`},
		"after watermark":  {afterWatermark, `,61000$`},
	} {
		t.Run(name, func(t *testing.T) {
			before := core.Run(c.request)
			request := withGenerated(t, withGenerated(t, c.request, api.Generate{Count: 20, Keys: 3}), api.Generate{Count: 40, Keys: 3})
			if first := request.Events[len(c.request.Events)].Text; !regexp.MustCompile(c.first).MatchString(first) {
				t.Errorf("the first record is %s", first)
			}
			after, keys := core.Run(request), map[string]bool{}
			for _, row := range after.Rows {
				keys[*row.Values[0]] = true
			}
			if after.LateCount > 0 || after.Refused != nil || len(keys) != 3 || after.RowCount < before.RowCount+4 {
				t.Errorf("%d rows with the keys %v, and %v, from %v", after.RowCount, keys, after.Diagnostics, request.Events)
			}
		})
	}
}

func TestDisorderMakesSomeRecordsLate(t *testing.T) {
	answer := core.Run(withGenerated(t, liveJob(typedPairs, "ann,100000"), api.Generate{Count: 90, Disorder: 15}))
	if answer.LateCount == 0 || answer.LateCount > 45 || answer.Late[0].Input == 0 {
		t.Errorf("the late records are %v", answer.Late)
	}
}

func TestGeneratedRecordsMoveTheClock(t *testing.T) {
	request := liveJob(`DataStream<String> clicks = env.socketTextStream("localhost", 9999);
tEnv.createTemporaryView("clicks", tEnv.fromDataStream(clicks, $("name"), $("ts").proctime()));`+countByWindow, "ann")
	if answer := core.Run(withGenerated(t, request, api.Generate{Count: 25})); answer.RowCount != 2 {
		t.Errorf("the windows are %v", answer.Rows)
	}
}

func TestInputThatAJobCannotTakeIsRefused(t *testing.T) {
	ended, full := liveJob(typedPairs, "ann,1000"), liveJob(typedPairs, "ann,1000")
	ended.Events = []api.Event{{Kind: api.EndEvent}}
	full.Events = slices.Repeat([]api.Event{record("ann,1000")}, api.MaxEvents)
	for want, asked := range map[string]api.FeedRequest{
		"`soon`":         {Request: liveJob(typedPairs, "ann,1000"), Events: []api.Event{record("bob,soon")}},
		"would fail":     {Request: liveJob(parsedLines(`Long.parseLong(f[1])`), "ann,1000"), Events: []api.Event{record("bob,soon")}},
		"has ended":      {Request: ended, Events: []api.Event{record("bob,2000")}},
		"at most 5000":   {Request: full, Generate: &api.Generate{Stream: "clicks"}},
		"must run":       {Request: liveJob(typedPairs+"}{", "ann,x"), Generate: &api.Generate{Stream: "clicks"}},
		"not read `tap`": {Request: liveJob(typedPairs, "ann,1000"), Generate: &api.Generate{Stream: "tap"}},
	} {
		if _, err := core.Feed(asked); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestStoredInputThatIsRefusedChangesNothingElse(t *testing.T) {
	request := liveJob(typedPairs, "ann,1000")
	request.Detail, request.Events = true, []api.Event{record("bob,12000"), {Kind: api.EndEvent}}
	want := core.Run(request)
	request.Events = []api.Event{record("bob,soon"), record("bob,12000"), {Kind: api.EndEvent}, record("bob,13000")}
	got := core.Run(request)
	if want.RowCount != 2 || !reflect.DeepEqual(got.Rows, want.Rows) || len(got.Streams[0].Reading.Problems) > 0 {
		t.Errorf("got %v with %v", got.Rows, got.Diagnostics)
	}
	warned := slices.ContainsFunc(got.Diagnostics, func(d api.Diagnostic) bool { return d.Code == "live-input" })
	if len(got.Refused) != 2 || got.Refused[0].Input != 1 || got.Refused[1].Input != 4 || !warned {
		t.Errorf("refused %v", got.Refused)
	}
}

func TestLateRecordsAreNamedByLine(t *testing.T) {
	table := clicksTable("t BIGINT, ts AS TO_TIMESTAMP_LTZ(t, 3)")
	for name, c := range map[string]struct {
		request api.Request
		lines   []int
	}{
		"past the trace": {liveJob(typedPairs, ascending(3000)+"bob,5\n\nann,400000\ncy,6\n"), []int{3001, 3004}},
		"quoted breaks":  {liveJob(table, "name,t\n\"a\nb\",20000\n\n\"c\nd\",5\ne,6"), []int{5, 7}},
		"json":           {liveJob(table, "[\n{\"name\": \"a\",\n\"t\": 20000},\n{\"name\": \"b\",\n\"t\": 5}\n]"), []int{4}},
		"text":           {liveJob(parsedLines(`Long.parseLong(f[1])`), "a,20000\n\nb,5\n"), []int{3}},
	} {
		c.request.Trace = true
		answer := core.Run(c.request)
		var lines []int
		for _, late := range answer.Late {
			lines = append(lines, late.Line)
		}
		named := func(d api.Diagnostic) bool {
			return strings.Contains(d.Message, fmt.Sprintf("line %d of `clicks`", c.lines[0]))
		}
		if !slices.Equal(lines, c.lines) || !slices.ContainsFunc(answer.Diagnostics, named) {
			t.Errorf("%s: lines %v, and %v", name, lines, answer.Diagnostics)
		}
	}
}

func TestAStepIsInspectedPastTheTrace(t *testing.T) {
	request := liveJob(typedPairs, ascending(3000))
	request.Inspect = &api.Inspect{Step: 0, After: 2500}
	if answer := core.Run(request); len(answer.StepRows) != 2500 {
		t.Errorf("the source has emitted %d rows", len(answer.StepRows))
	}
}
