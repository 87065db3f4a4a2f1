package conformance

import (
	_ "embed"
	"strings"
)

//go:embed known-differences.txt
var knownText string

// KnownDifferences returns the reason for each case, by its ID, on which tableplay is known to differ from Flink.
func KnownDifferences() map[string]string { return reasonsIn(knownText) }

//go:embed plans/known-differences.txt
var knownPlansText string

// KnownPlanDifferences is [KnownDifferences] for the operators of plans.
func KnownPlanDifferences() map[string]string { return reasonsIn(knownPlansText) }

func reasonsIn(text string) map[string]string {
	known, reason := map[string]string{}, ""
	for line := range strings.Lines(text) {
		switch fields := strings.Fields(line); {
		case len(fields) == 0 || fields[0] == "#":
		case line[0] != ' ':
			reason = strings.TrimSpace(line)
		case len(fields) == 3:
			for release := range strings.SplitSeq(fields[1], ",") {
				known[fields[0]+" "+release+" "+fields[2]] = reason
			}
		}
	}
	return known
}
