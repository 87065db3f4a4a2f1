package exec_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

// BenchmarkRows is for profiling the operators. The figures beside the peers come from "make bench".
func BenchmarkRows(b *testing.B) {
	const rows = 1_000_000
	const declarations = `DataStream<Tuple3<String, Integer, Long>> stream = env.addSource(new Orders());
tEnv.createTemporaryView("orders", tEnv.fromDataStream(stream).as("buyer", "amount", "ts"));
tEnv.createTemporaryView("timed", stream, Schema.newBuilder()
    .columnByExpression("rt", "TO_TIMESTAMP_LTZ(f2, 3)").watermark("rt", "rt - INTERVAL '1' SECOND").build());
`
	var csv strings.Builder
	random := rand.New(rand.NewPCG(1, 1))
	for i := range rows {
		fmt.Fprintf(&csv, "user%d,%d,%d\n", random.IntN(1000), random.IntN(1000), 1_700_000_000_000+10*i)
	}
	for name, query := range map[string]string{
		"group":  "SELECT buyer, COUNT(*), SUM(amount) FROM orders WHERE amount > 100 GROUP BY buyer",
		"window": "SELECT f0, SUM(f1) FROM timed GROUP BY f0, TUMBLE(rt, INTERVAL '10' SECOND)",
		"join":   "SELECT a.buyer, b.amount FROM orders a JOIN orders b ON a.ts = b.ts",
		"top":    top("PARTITION BY buyer ORDER BY amount DESC", "orders", "buyer, amount, place", "<= 3"),
	} {
		request := api.Request{
			Program: declarations + fmt.Sprintf("Table result = tEnv.sqlQuery(%q);", query),
			Streams: []api.StreamInput{{Name: "stream", Text: csv.String()}}, MaxRows: 10_000, Detail: true, SkipFixes: true,
		}
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if answer := core.Run(request); answer.Outcome != api.Ran {
					b.Fatal(answer.Diagnostics)
				}
			}
		})
	}
}
