package exec_test

import (
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
)

const (
	byEventTime = "SELECT SUM(n) FROM plays GROUP BY TUMBLE(ts, INTERVAL '10' SECOND)"
	byClock     = "SELECT SUM(n) FROM plays GROUP BY TUMBLE(pt, INTERVAL '10' SECOND)"
)

// The last of these is late, unless the watermark waits for the end.
var plays = []string{"a,1,1000", "b,2,13000", "a,4,2000"}

func TestSwitchesAndLiveEvents(t *testing.T) {
	open := api.Options{StaysOpen: true}
	tests := []struct {
		name, query string
		options     api.Options
		events      []api.Event
		want        []string
		// says is a part of the one diagnostic, if there is to be one.
		says string
	}{
		{name: "a late record", query: byEventTime, want: []string{`+I["1"]`, `+I["2"]`}, says: "dropped a late record"},
		{name: "watermark at the end", query: byEventTime, options: api.Options{WatermarkAtEnd: true}, want: []string{`+I["5"]`, `+I["2"]`}},
		{name: "an open stream", query: byEventTime, options: open, want: []string{`+I["1"]`}, says: "dropped a late record"},
		{
			name: "no watermark at all", query: byEventTime, options: api.Options{StaysOpen: true, WatermarkAtEnd: true},
			says: "waits for a watermark",
		},
		{
			name: "a watermark by hand", query: byEventTime, options: api.Options{StaysOpen: true, WatermarkAtEnd: true},
			events: []api.Event{{Kind: api.WatermarkEvent, Millis: 9999}}, want: []string{`+I["5"]`},
		},
		{
			name: "a watermark too early", query: strings.Replace(byEventTime, "'10'", "'20'", 1), options: open,
			says: "to reach 1970-01-01 00:00:19.999, and it stands at 1970-01-01 00:00:10.999",
		},
		{name: "the clock stands", query: byClock, says: "waits for the clock"},
		{name: "the clock moves", query: byClock, events: []api.Event{{Kind: api.ClockEvent, Millis: 10_000}}, want: []string{`+I["7"]`}},
		{name: "a filter that nothing meets", query: "SELECT COUNT(*) FROM plays WHERE n > 9", says: "meets its condition"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			request := requestFor(test.query, plays...)
			request.Options, request.Events = test.options, test.events
			answer := mustRun(t, request)
			if got := changelog(answer); !slices.Equal(got, test.want) {
				t.Errorf("got %v, want %v", got, test.want)
			}
			said := ""
			for _, diagnostic := range answer.Diagnostics {
				said += diagnostic.Message
			}
			if !strings.Contains(said, test.says) || (said == "") != (test.says == "") {
				t.Errorf("said %q, want %q", said, test.says)
			}
		})
	}
}

func TestTraceFollowsEachRecord(t *testing.T) {
	request := requestFor(byEventTime, "a,1,1000", "b,8,3000", "b,2,13000", "a,4,2000")
	request.Trace = true
	ticks := mustRun(t, request).Trace.Ticks
	if len(ticks) != 5 || !ticks[4].Ended {
		t.Fatalf("want four records and the end, got %+v", ticks)
	}
	closing := ticks[2]
	if window := closing.Windows[len(closing.Windows)-1]; !window.Fired || window.End != 10_000 || window.Count != 2 {
		t.Errorf("the third record should fire the first window, got %+v", window)
	}
	if from := closing.Emissions[len(closing.Emissions)-1].From; !slices.Equal(from, []int{0, 1}) {
		t.Errorf("the first result came from the ticks %v", from)
	}
	if *closing.Timestamp != 13_000 || *closing.Watermark != 10_999 {
		t.Errorf("the time is %d and the watermark %d", *closing.Timestamp, *closing.Watermark)
	}
	if drops := ticks[3].Drops; len(drops) != 1 || !drops[0].Late || !slices.Equal(drops[0].From, []int{3}) {
		t.Errorf("the last record should be late, got %+v", drops)
	}
}

func TestInterleaving(t *testing.T) {
	const program = `WatermarkStrategy<Long> own = WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((e, t) -> e);
DataStream<Long> left = env.fromElements(1L, 2L, 6L);
DataStream<Long> right = env.fromElements(3L, 4L, 5L);
Table result = tEnv.fromDataStream(left.assignTimestampsAndWatermarks(own))
    .unionAll(tEnv.fromDataStream(right.assignTimestampsAndWatermarks(own)));`
	for want, options := range map[string]api.Options{
		"132465": {},
		"126345": {Interleave: "sequence"},
		"123456": {Interleave: "time"},
		"341265": {Interleave: "sequence", Order: []string{"right", "right"}},
	} {
		got := ""
		for _, row := range mustRun(t, api.Request{Program: program, Options: options}).Rows {
			got += *row.Values[0]
		}
		if got != want {
			t.Errorf("%+v gave %s, want %s", options, got, want)
		}
	}
}
