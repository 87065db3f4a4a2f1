package core_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

const (
	inFile  = `'connector' = 'filesystem', 'path' = 't', `
	inTopic = `'topic' = 't', 'properties.bootstrap.servers' = 'localhost:9092', `
	kafka   = `'connector' = 'kafka', 'scan.startup.mode' = 'earliest-offset', ` + inTopic
	upserts = `'connector' = 'upsert-kafka', 'key.format' = 'json', 'value.format' = 'json', ` + inTopic + `'value.fields-include' = 'EXCEPT_KEY'`
)

func onPayload(columns, options, selected, data string) api.Request {
	return api.Request{
		Program: fmt.Sprintf("CREATE TABLE t (%s) WITH (%s);\nSELECT %s FROM t;", columns, options, selected), Language: api.SQL,
		Streams: []api.StreamInput{{Name: "t", Text: data}},
	}
}

func changesOf(answer *api.Answer) string {
	if answer.Outcome != api.Ran {
		return string(answer.Outcome) + ": " + answer.Diagnostics[0].Message
	}
	var changes []string
	for _, change := range answer.Rows {
		cells := make([]string, len(change.Values))
		for i, cell := range change.Values {
			cells[i] = "NULL"
			if cell != nil {
				cells[i] = *cell
			}
		}
		changes = append(changes, change.Kind+" "+strings.Join(cells, ","))
	}
	return strings.Join(changes, "; ")
}

func TestTopicsAreReadAsTheConsoleConsumerPrintsThem(t *testing.T) {
	for _, c := range []struct{ columns, options, data, want string }{
		{"a INT", kafka + "'format' = 'json'", "{\n  \"a\": 1\n}\n\nnull\n{\"a\": 2}", "+I 1; +I 2"},
		{"a INT", kafka + "'format' = 'json'", "[\n  {\"a\": 1},\n  {\n\"a\": 2}\n]\n", "+I 1; +I 2"},
		{"a INT", kafka + "'format' = 'json', 'json.ignore-parse-errors' = 'true'", "{\"a\": 1\n{\"a\": 2}", "+I 2"},
		{"line STRING", kafka + "'format' = 'raw'", "a,b\n{\"c\": 1}", "+I a,b; +I {\"c\": 1}"},
		{
			"id INT, n INT, PRIMARY KEY (id) NOT ENFORCED", upserts,
			"{\"id\":1}\t{\"n\":5}\n{\"id\":1}\t{\"n\":6}\n{\"id\":1}\tnull\n{\"id\":2,\"n\":7}", "+I 1,5; -U 1,5; +U 1,6; -D 1,6; +I 2,7",
		},
		{
			"k_id STRING, n INT", kafka + "'key.format' = 'raw', 'key.fields' = 'k_id', 'key.fields-prefix' = 'k_', 'value.format' = 'json', " +
				"'value.fields-include' = 'EXCEPT_KEY'",
			"ann\t{\"n\":5}\nnull\t{\"n\":6}", "+I ann,5; +I NULL,6",
		},
		{
			"a INT, ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', o BIGINT METADATA FROM 'offset' VIRTUAL", kafka + "'format' = 'json'",
			"CreateTime:1000\tOffset:41\t{\"a\":1}\n{\"a\":2,\"ts\":\"2024-01-31T09:00:00Z\"}", "+I 1,1970-01-01 00:00:01.000,41; +I 2,2024-01-31 09:00:00.000,1",
		},
		{
			"db STRING METADATA FROM 'value.source.database' VIRTUAL, id INT, made TIMESTAMP(3) METADATA FROM 'value.ingestion-timestamp' VIRTUAL",
			kafka + "'value.format' = 'debezium-json'",
			`{"before":{"id":1},"op":"d","ts_ms":2000,"source":{"db":"shop"}}` + "\nnull", "-D shop,1,1970-01-01 00:00:02.000",
		},
	} {
		if got := changesOf(core.Run(onPayload(c.columns, c.options, "*", c.data))); got != c.want {
			t.Errorf("%q gives %s, want %s", c.data, got, c.want)
		}
	}
}

func TestTheAnswerSaysHowTheDataWasRead(t *testing.T) {
	for _, c := range []struct {
		options, data string
		read          api.ReadOptions
		as, want      string
	}{
		{inFile + "'format' = 'csv'", "name,id\nann,1", api.ReadOptions{}, "payload", "rejected: Line 1 of `t` fails the job. The line is a header"},
		{inFile + "'format' = 'csv'", "name,id\nann,1", api.ReadOptions{As: "values"}, "values", "+I 1,ann"},
		{inFile + "'format' = 'csv'", "name,id\nann,1", api.ReadOptions{Header: "yes"}, "values", "+I 1,ann"},
		{inFile + "'format' = 'csv'", `{"ID": 1, "name": "ann"}`, api.ReadOptions{}, "values", "+I 1,ann"},
		{inFile + "'format' = 'csv'", "1,ann", api.ReadOptions{As: "both"}, "both", "bad-input"},
		{kafka + "'format' = 'csv'", "name,id\nann,1", api.ReadOptions{}, "values", "+I 1,ann"},
		{kafka + "'format' = 'csv'", "1, ann", api.ReadOptions{As: "payload"}, "payload", "+I 1, ann"},
		{kafka + "'format' = 'json'", `{"ID": 1, "name": "ann"}`, api.ReadOptions{}, "payload", "+I NULL,ann"},
		{kafka + "'format' = 'json'", "id,name\n1,ann", api.ReadOptions{}, "values", "+I 1,ann"},
		{kafka + "'format' = 'debezium-json'", `{"op": "-D", "id": 1, "name": "ann"}`, api.ReadOptions{}, "values", "-D 1,ann"},
	} {
		request := onPayload("id INT, name STRING", c.options, "*", c.data)
		request.Streams[0].Read = c.read
		answer := core.Run(request)
		if got, as := changesOf(answer), answer.Streams[0].Reading.Options.As; !strings.HasPrefix(got, c.want) || as != c.as {
			t.Errorf("%q with %+v is read as %s, and gives %s", c.data, c.read, as, got)
		}
		if assumed := strings.Contains(fmt.Sprint(answer.Assumptions), "The data for `t`"); assumed != (c.read.As == "") {
			t.Errorf("%q with %+v assumes %v", c.data, c.read, answer.Assumptions)
		}
	}
}

func TestFixesOfPayloadsKeepTheMeaning(t *testing.T) {
	const stamp, instant = "v TIMESTAMP(3)", "+I 2024-01-31 09:15:30.000"
	for _, c := range []struct{ column, format, data, cause, want string }{
		{"v INT", "json", `{"V":1}`, "The key is `V`", "+I 1"},
		{"v INT", "json", `{"outer":{"v":1}}`, "stands at `outer.v`", "+I 1"},
		{"v INT", "json", `{"after":{"v":1},"op":"c"}`, "format `debezium-json`", "+I 1"},
		{"v INT", "json", `{"payload":{"after":{"v":1},"op":"c"}}`, "format `debezium-json`", "+I 1"},
		{"v INT", "debezium-json", `{"payload":{"after":{"v":1},"op":"c"}}`, "`schema-include`", "+I 1"},
		{"v INT", "json", `{"v":3000000000}`, "too large", "+I 3000000000"},
		{"v DECIMAL(3, 1)", "json", `{"v":123.4}`, "more digits", "+I 123.4"},
		{"v DATE", "json", `{"v":19753}`, "days since 1970", "+I 2024-01-31"},
		{stamp, "json", `{"v":"2024-01-31T09:15:30"}`, "ISO-8601", instant},
		{stamp, "json", `{"v":"2024-01-31T09:15:30Z"}`, "TIMESTAMP_LTZ(3)", instant},
		{stamp, "json", `{"v":"2024-01-31T17:15:30+08:00"}`, "offset", instant},
		{stamp, "json", `{"v":1706692530}`, "is the number", instant},
		{stamp, "json", `{"v":1706692530000000}`, "is the number", instant},
		{stamp, "csv", "2024-01-31T09:15:30Z", "no option for a `T`", instant},
		{"v INT, w INT", "csv", "1\t2", "separated by `\\t`", "+I 1"},
		{"w INT, v INT", "csv", "1,", "is empty", "+I NULL"},
	} {
		request := onPayload(c.column, inFile+"'format' = '"+c.format+"'", "v", c.data)
		found := core.Run(request).Diagnostics
		if len(found) == 0 || !strings.Contains(found[0].Message, c.cause) || len(found[0].Fixes) == 0 {
			t.Errorf("%s is explained as %+v", c.data, found)
			continue
		}
		fixed, _ := core.Apply(request, found[0].Fixes[0])
		if got := changesOf(core.Run(fixed)); got != c.want {
			t.Errorf("%s gives %s after the fix:\n%s", c.data, got, fixed.Program)
		}
	}
}

func TestARenamedColumnIsRenamedInTheTableAPIToo(t *testing.T) {
	request := api.Request{
		Program: `tEnv.executeSql("CREATE TABLE t (ts TIMESTAMP(3)) WITH (` + inFile + `'format' = 'json')");` + "\n" +
			`Table result = tEnv.from("t").select($("ts"));`,
		Streams: []api.StreamInput{{Name: "t", Text: `{"ts":1706692530000}`}},
	}
	fix := core.Run(request).Diagnostics[0].Fixes[0]
	fixed, _ := core.Apply(request, fix)
	if got := changesOf(core.Run(fixed)); got != "+I 2024-01-31 09:15:30.000" || !strings.Contains(fix.Title, "`BIGINT`") {
		t.Errorf("%q gives %s:\n%s", fix.Title, got, fixed.Program)
	}
}

func TestALongPayloadIsReadInPieces(t *testing.T) {
	const records = 20000
	for options, record := range map[string]string{
		inFile + "'format' = 'csv'": "1,\"é\r\n\"\r\n", inFile + "'format' = 'json'": "{\"n\":1,\r\"s\":\"é\"} \n\n", kafka + "'format' = 'json'": "{\"n\":1,\n \"s\":\"é\"}\n",
	} {
		request := onPayload("n INT, s STRING", options, "*", "")
		text := strings.Repeat(record, records) + "oops\n"
		request.Streams[0].Open = func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
		answer := core.Run(request)
		if want := fmt.Sprintf("rejected: Line %d of", 2*records+1); !strings.HasPrefix(changesOf(answer), want) || answer.Streams[0].Reading.Records != records {
			t.Errorf("%q: %d records, and then %s", record, answer.Streams[0].Reading.Records, changesOf(answer))
		}
	}
}

func TestLiveInputTakesMessagesAndValues(t *testing.T) {
	request := onPayload("id INT, n INT", kafka+"'format' = 'debezium-json'", "*", `{"after":{"id":1,"n":1},"op":"c"}`)
	for _, text := range []string{`{"before":{"id":1,"n":1},"after":{"id":1,"n":2},"op":"u"}`, `{"id": 2, "n": 3}`} {
		request.Events = append(request.Events, api.Event{Kind: api.RecordEvent, Stream: "t", Text: text})
	}
	if got, want := changesOf(core.Run(request)), "+I 1,1; -U 1,1; +U 1,2; +I 2,3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
