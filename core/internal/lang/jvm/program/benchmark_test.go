package program_test

import (
	"fmt"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

func BenchmarkSplitAndParse(b *testing.B) {
	const program = `
public static class Trip {
    public String zone;
    public double fare;
    public long at;
    public Trip() {}
    public Trip(String zone, double fare, long at) { this.zone = zone; this.fare = fare; this.at = at; }
}
DataStream<String> lines = env.socketTextStream("localhost", 9999);
DataStream<Trip> trips = lines.filter(line -> !line.isEmpty()).map(line -> {
    String[] f = line.split(",");
    return new Trip(f[0].trim(), Double.parseDouble(f[1]), Long.parseLong(f[2]) * 1000);
});
Table result = tEnv.fromDataStream(trips).where($("fare").isLess(0));`
	const records = 50_000
	var lines strings.Builder
	for i := range records {
		fmt.Fprintf(&lines, "zone-%d,%d.5,%d\n", i%7, i%90, 1_700_000_000+i)
	}
	request := api.Request{Program: program, SkipFixes: true, Streams: []api.StreamInput{{Name: "lines", Text: lines.String()}}}
	for b.Loop() {
		if answer := core.Run(request); answer.Outcome != api.Ran {
			b.Fatal(answer.Diagnostics)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*records), "ns/record")
}

func BenchmarkSmallJob(b *testing.B) {
	request := api.Request{SkipFixes: true, Program: `
DataStream<Tuple2<String, Long>> stream = env.fromElements(Tuple2.of("hello", 1L), Tuple2.of("world", 2L));
Table result = tEnv.fromDataStream(stream, $("f0").as("word")).select($("word").upperCase());`}
	for b.Loop() {
		if answer := core.Run(request); answer.Outcome != api.Ran {
			b.Fatal(answer.Diagnostics)
		}
	}
}
