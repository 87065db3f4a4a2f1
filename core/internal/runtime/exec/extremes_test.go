package exec_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/release"
)

// A record with no timestamp has the least one, and the arithmetic of windows and joins wraps round there.
func TestTheEndsOfTimeAreNoFault(t *testing.T) {
	jobs := []string{}
	for _, query := range queries {
		jobs = append(jobs, query)
	}
	for _, window := range []string{"TUMBLE(%s, %s)", "HOP(%s, INTERVAL '4' SECOND, %s)", "CUMULATE(%s, INTERVAL '4' SECOND, %s)"} {
		for _, size := range []string{"INTERVAL '12' SECOND", "INTERVAL '12' SECOND, INTERVAL '3' SECOND", "INTERVAL '12' SECOND, INTERVAL '-3' SECOND"} {
			from := " FROM TABLE(" + fmt.Sprintf(window, "TABLE plays, DESCRIPTOR(ts)", size) + ")"
			jobs = append(jobs, "SELECT window_end"+from, "SELECT window_end, COUNT(DISTINCT n)"+from+" GROUP BY window_start, window_end")
		}
	}
	for _, times := range [][]int64{
		{math.MinInt64, math.MinInt64, 1000}, {math.MinInt64 + 1, math.MinInt64 + 5000, math.MinInt64 + 13_000},
		{1000, math.MaxInt64, math.MaxInt64}, {math.MaxInt64 - 13_000, math.MaxInt64 - 5000, math.MinInt64, math.MaxInt64 - 1},
	} {
		var records []string
		for i, time := range times {
			records = append(records, fmt.Sprintf("a,%d,%d", i, time))
		}
		for _, query := range jobs {
			for _, r := range release.All {
				request := requestFor(query, records...)
				request.Release, request.Detail, request.Trace, request.Work = r.String(), true, true, 100_000
				checkNoFault(t, request)
			}
		}
	}
}

func checkNoFault(t *testing.T, request api.Request) {
	t.Helper()
	for _, d := range core.Run(request).Diagnostics {
		if d.Code == "engine-fault" {
			t.Errorf("%s on %s with %q: %s", strings.TrimPrefix(request.Program, prelude), request.Release, request.Streams[0].Text, d.Message)
		}
	}
}
