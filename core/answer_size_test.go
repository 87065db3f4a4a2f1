package core

import (
	"strings"
	"testing"

	"tableplay/core/api"
)

func TestHugeAnswerIsRefused(t *testing.T) {
	const program = `Table result = tEnv.fromDataStream(env.fromSequence(1,100)).select(lit("a").repeat(10000000));`
	for _, request := range []api.Request{{}, {MaxRows: 1000, Detail: true}, {MaxRows: 1, AnswerBytes: 1 << 20}} {
		request.Program = program
		if answer := Run(request); answer.Outcome != api.OverLimit || answer.Rows != nil || answer.Final != nil {
			t.Errorf("%+v gives %s with %d rows", request, answer.Outcome, len(answer.Rows))
		}
	}
	if answer := Run(api.Request{Program: program, MaxRows: 2}); answer.Outcome != api.Ran || answer.RowCount != 100 {
		t.Errorf("two rows of it give %s, and count %d", answer.Outcome, answer.RowCount)
	}
}

func TestHostCanStopARun(t *testing.T) {
	answer := Run(api.Request{
		Program: `DataStream<Long> s = env.addSource(new Numbers()); Table result = tEnv.fromDataStream(s).distinct();`,
		Streams: []api.StreamInput{{Name: "s", Text: strings.Repeat("1\n", 100_000)}}, Stop: func() bool { return true },
	})
	if answer.Outcome != api.OverLimit || !strings.Contains(answer.Unsupported, "server") {
		t.Errorf("got %s: %s", answer.Outcome, answer.Unsupported)
	}
}
