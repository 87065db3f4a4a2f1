package conformance

import (
	"slices"
	"testing"

	"tableplay/core"
	"tableplay/core/api"
)

func codesFor(trace string) (codes []string) {
	for _, entry := range core.Lookup(api.LookupRequest{Trace: trace}).Entries {
		codes = append(codes, entry.Code)
	}
	return codes
}

// Flink gives one message for several mistakes, so a trace may have a few entries before its own.
const nearTheTop = 3

func isNearTheTop(code string, codes []string) bool {
	return slices.Contains(codes[:min(len(codes), nearTheTop)], code)
}

func TestRealTracesFindTheirCode(t *testing.T) {
	traces, err := LoadTraces("traces")
	if err != nil {
		t.Fatal(err)
	}
	first := 0
	for _, trace := range traces {
		codes := codesFor(trace.Text)
		if !isNearTheTop(trace.Code(), codes) {
			t.Errorf("%s finds %v:\n%.700s", trace.Name, codes, trace.Text)
		} else if codes[0] == trace.Code() {
			first++
		} else {
			t.Logf("%s finds %v", trace.Name, codes)
		}
	}
	t.Logf("%d of %d traces find their own code first", first, len(traces))
	if first*100 < len(traces)*85 {
		t.Error("that is under 85%")
	}
	refused := RefusedExamples()
	missing := slices.DeleteFunc(slices.Clone(refused), func(entry api.CatalogEntry) bool {
		return slices.ContainsFunc(traces, func(trace Trace) bool { return trace.Code() == entry.Code })
	})
	for _, entry := range missing {
		t.Logf("%s has no trace", entry.Code)
	}
	if len(missing)*10 > len(refused) {
		t.Errorf("%d of %d codes have no trace: run make traces", len(missing), len(refused))
	}
}
