package exec

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session"
)

// runSettled runs a batch job that is planned as a stream, and emits only the rows that its changelog leaves.
func runSettled(j *Context, pipeline *physical.Pipeline, emit Emit) (Result, error) {
	var rows []value.Row
	var key []byte
	places := map[string][]int{}
	// The row of an update takes the place of the one that it withdrew.
	vacated := -1
	asStream := *pipeline
	asStream.Settles = false
	result, err := Run(j, &asStream, func(kind value.RowKind, row value.Row) error {
		key = key[:0]
		for _, v := range row {
			key = value.AppendKey(key, v)
		}
		known := places[string(key)]
		switch {
		case kind.Adds() && vacated >= 0:
			rows[vacated], places[string(key)], vacated = value.Keep(row), append(known, vacated), -1
		case kind.Adds():
			rows, places[string(key)] = append(rows, value.Keep(row)), append(known, len(rows))
		case len(known) > 1:
			rows[known[0]], places[string(key)], vacated = nil, known[1:], known[0]
		case len(known) == 1:
			rows[known[0]], vacated = nil, known[0]
			delete(places, string(key))
		}
		return nil
	})
	rows = slices.DeleteFunc(rows, func(row value.Row) bool { return row == nil })
	// A stream computes with rows that a batch job never has, and totals no input to no row.
	if failure := diag.AsFailure(err); failure != nil && failure.Verdict == diag.Rejected || err == nil && pipeline.HasTotal && len(rows) == 0 {
		return result, session.BatchMode().At(pipeline.Root.Range)
	}
	for i := 0; i < len(rows) && err == nil; i++ {
		err = emit(value.Insert, rows[i])
	}
	return result, err
}
