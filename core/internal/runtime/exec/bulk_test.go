package exec_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

func numbered(count int) (records []string) {
	for i := range count {
		records = append(records, fmt.Sprintf("a,%d,1000", i))
	}
	return records
}

func TestABulkRunStopsWhenItsWorkIsSpent(t *testing.T) {
	records := numbered(4000)
	request := plainRequestFor("SELECT PERCENTILE(f1, ARRAY[0.5"+strings.Repeat(", 0.9", 15)+"]) FROM plain", records...)
	request.MaxRows, request.Work, request.Detail = 1, 100_000, true
	if answer := core.Run(request); answer.Outcome != api.OverLimit || answer.Steps[0].Emitted == len(records) {
		t.Errorf("%s after %d records", answer.Outcome, answer.Steps[0].Emitted)
	}
}

func TestABulkRunBuildsAGrowingResultOnce(t *testing.T) {
	const count = 20_000
	request := plainRequestFor("SELECT COLLECT(f1), ARRAY_AGG(f1), LISTAGG(f0) FROM plain", numbered(count)...)
	request.MaxRows, request.Work = 1, 100_000
	if got := mustRun(t, request).RowCount; got != 2*count-1 {
		t.Errorf("%d changes, want %d", got, 2*count-1)
	}
}

func TestABulkRunRefusesANullThatALaterRowWouldReplace(t *testing.T) {
	records := append(slices.Repeat([]string{"a,50,1000"}, 100), "b,1,1000", "b,50,1000")
	request := plainRequestFor("SELECT f0, ARRAY_AGG(f1) FILTER (WHERE f1 > 30) FROM plain GROUP BY f0", records...)
	whole := core.Run(request)
	request.MaxRows = 5
	if cut := core.Run(request); cut.Outcome != api.Rejected || cut.Outcome != whole.Outcome || cut.RowCount != whole.RowCount {
		t.Errorf("listing 5: %s after %d changes; listing all: %s after %d", cut.Outcome, cut.RowCount, whole.Outcome, whole.RowCount)
	}
}
