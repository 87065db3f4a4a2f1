package streamapi_test

import (
	"fmt"
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/program"
)

// TestStreams stops before any table: it checks the type that a stream gets, where its records come from, and what is refused.
func TestStreams(t *testing.T) {
	const pairs = `var s = env.fromElements(Tuple2.of("a", 1), Tuple2.of("b", 2))`
	for code, want := range map[string]string{
		pairs + `.filter(p -> p.f1 > 1)`:                         "Java Tuple2<String, Integer> from " + string(api.InlineData),
		pairs + `.map(p -> p.f1 * 0.5)`:                          "Double from " + string(api.InlineData),
		pairs + `.keyBy(p -> p.f0).sum(1).project(1)`:            "Java Tuple1<Integer> from " + string(api.InlineData),
		`var s = env.socketTextStream("host", 1)`:                "String from " + string(api.MadeUpData),
		pairs + `.map(p -> Tuple2.of(p.f1, p.f0))`:               "erased-lambda-type",
		pairs + `.keyBy(p -> p.f1).sum(0)`:                       "keyed-sum",
		pairs + `.union(env.fromElements(1))`:                    "stream-union-types",
		`var s = env.fromElements(1, "a")`:                       "bad-elements",
		`var s = 1; /* attachAsDataStream */ env.execute("job")`: "no-operators",
	} {
		if !strings.Contains(code, "execute") {
			code += "; s.print()"
		}
		j := program.Build(job.New(&api.Request{Program: code + ";"}))
		var got string
		switch {
		case len(j.Failures) > 0:
			got = j.Failures[0].Text.Code()
		case len(j.Prints) == 1 && j.Prints[0].Stream != nil:
			got = fmt.Sprint(j.Prints[0].Stream.Type, " from ", j.Streams[0].Origin)
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", code, got, want)
		}
	}
}
