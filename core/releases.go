package core

import (
	"reflect"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Compare runs a program on each release.
func Compare(request api.Request) api.Comparison {
	comparison := api.Comparison{Same: true}
	request.SkipFixes, request.Trace, request.Inspect = true, false, nil
	for _, r := range release.All {
		request.Release = r.String()
		answer := Run(request)
		comparison.Answers = append(comparison.Answers, answer)
		first := comparison.Answers[0]
		hasVerdict := answer.Outcome == api.Ran || answer.Outcome == api.Rejected
		comparison.Same = comparison.Same && hasVerdict && answer.Outcome == first.Outcome && answer.RowCount == first.RowCount &&
			reflect.DeepEqual([]any{answer.Schema, answer.Rows, answer.Error}, []any{first.Schema, first.Rows, first.Error})
	}
	return comparison
}

// compareReleases warns where a program that runs would compile on another release and then do something else.
// The way that types and values print differs for nearly every program, and does not count.
func (r *run) compareReleases() {
	if r.outcome() != api.Ran || r.result == nil || r.result.final == nil || r.result.count > trialChanges || r.readsLongStream() {
		return
	}
	for _, other := range neighboursOf(r.job.Release) {
		request := *r.job.Request
		request.Release, request.Language, request.Table = other.String(), r.job.Language, ""
		if r.table != r.job.Result() {
			request.Table = r.job.Request.Table
		}
		trial := try(request)
		if trial.cutShort || trial.failure != nil && trial.failure.Stage == diag.Compile {
			return
		}
		if note := r.differenceFrom(trial); note != nil {
			r.job.Note(note)
			return
		}
	}
}

// neighboursOf returns the releases that a job is likely to move to, the likeliest first. Nobody moves back to 1.11.
func neighboursOf(r release.Release) []release.Release {
	switch r {
	case release.V1_11:
		return []release.Release{release.V1_20, release.Default}
	case release.Default:
		return []release.Release{release.Latest, release.V1_20}
	}
	return []release.Release{release.Default}
}

func (r *run) readsLongStream() bool {
	return slices.ContainsFunc(r.job.Streams, func(stream *api.StreamInfo) bool {
		return stream.Reading != nil && stream.Reading.Records > trialRecords
	})
}

func (r *run) differenceFrom(trial *run) *diag.Note {
	other, at := trial.job.Release, r.table.Range
	switch trial.outcome() {
	case api.Rejected:
		headline, _, _ := strings.Cut(trial.failure.Error(), "\n")
		if !trial.failure.Range.IsZero() {
			at = trial.failure.Range
		}
		if trial.failure.Check == diag.SinkKey {
			return diag.Inform(at, "differs-by-release.insert", "release", other, "why", trial.failure.Text)
		}
		return diag.Inform(at, "differs-by-release.fails", "release", other, "error", headline)
	case api.Ran:
	default:
		return nil
	}
	if ours, theirs := types.Names(r.result.columns), types.Names(trial.result.columns); !slices.Equal(ours, theirs) {
		return diag.Warn(at, "differs-by-release.columns", "release", other, "ours", ours, "theirs", theirs)
	}
	if trial.result.final == nil {
		return nil
	}
	ours, theirs := r.result.rowsNotIn(trial.result), trial.result.rowsNotIn(r.result)
	if len(ours)+len(theirs) == 0 {
		return nil
	}
	return diag.Warn(at, "differs-by-release", "release", other, "ours", ours, "theirs", theirs)
}

// rowsNotIn returns the first final row that the other result lacks, as text, or nothing.
func (res *result) rowsNotIn(other *result) []string {
	keyOf := func(row value.Row, columns []types.Field) string {
		var key []byte
		for i, v := range row {
			// A class's fields come in another order, and fractions that do not print are kept, on one release only.
			switch {
			case columns[i].Type.Root == types.Structured || columns[i].Type.Root == types.Raw:
			case v.Kind() == value.TimestampKind:
				key = value.AppendKey(key, value.Int(v.Int()))
			case columns[i].Type.Root == types.Time && !v.IsNull():
				key = value.AppendKey(key, value.Int(v.Int()/1000))
			default:
				key = value.AppendKey(key, v)
			}
		}
		return string(key)
	}
	counts := map[string]int{}
	for _, row := range other.final.list(0) {
		counts[keyOf(row, other.columns)]++
	}
	for _, row := range res.final.list(0) {
		key := keyOf(row, res.columns)
		if counts[key]--; counts[key] < 0 {
			var texts []string
			for _, cell := range res.printer.Print(row) {
				texts = append(texts, "NULL")
				if cell != nil {
					texts[len(texts)-1] = *cell
				}
			}
			return []string{strings.Join(texts, ", ")}
		}
	}
	return nil
}
