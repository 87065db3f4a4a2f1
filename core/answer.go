package core

import (
	"cmp"
	"slices"
	"strconv"

	"tableplay/core/api"
	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/tool/assist"
	"tableplay/core/types"
)

var outcomes = map[diag.Verdict]api.Outcome{
	diag.Rejected: api.Rejected, diag.NotSupported: api.Unsupported, diag.PastLimit: api.OverLimit, diag.BadInput: api.BadInput,
}

func (r *run) outcome() api.Outcome {
	switch {
	case r.failure != nil:
		return outcomes[r.failure.Verdict]
	case r.table == nil:
		return api.NoTable
	}
	return api.Ran
}

func (r *run) answer() *api.Answer {
	j := r.job
	answer := &api.Answer{
		Outcome: r.outcome(), Language: j.Language, Release: j.Release.String(), Console: r.console,
		CheckedAgainst: j.Say("release.checked", "version", j.Release.Recorded()),
	}
	answer.Batch = r.writtenMode() == api.BatchMode
	if !j.ReleaseReason.IsZero() {
		answer.ReleaseReason = j.ReleaseReason.In(j.Locale)
	}
	switch answer.Outcome {
	case api.Rejected:
		answer.Error = r.flinkError(r.failure)
	case api.Unsupported, api.OverLimit:
		answer.Unsupported = r.failure.Message
	case api.NoTable:
		if j.Language != api.SQL { // A script says it in its own words.
			j.Note(&diag.Note{Severity: diag.Info, Text: diag.Say("no-table")})
		}
	}
	for _, note := range j.OptionWarnings(append([]*diag.Failure{cmp.Or(r.failure, &diag.Failure{})}, j.Failures...)) {
		j.Note(note)
	}
	r.describeTable(answer)
	r.describeProgram(answer)
	answer.Assumptions = r.assumptions()
	answer.Diagnostics = r.diagnostics()
	return answer
}

func (r *run) describeTable(answer *api.Answer) {
	j, res := r.job, r.result
	if r.table != nil {
		answer.Table = r.tableIDs[slices.Index(j.Tables, r.table)]
	}
	if res == nil {
		return
	}
	answer.Schema, answer.PrintSchema = schemaOf(j, res.columns), streambind.PrintSchema(j.Context(), r.table.Node)
	answer.RowCount, answer.Steps, answer.Trace, answer.State = res.count, res.Steps, res.Trace, res.State
	answer.StepRows, answer.Late, answer.LateCount, answer.Refused = res.StepRows, res.Late, res.LateCount, res.Refused
	// The rows before a gap of ours are no result; those before Flink's exception help to find its cause.
	if r.out == nil && (r.failure == nil || (r.failure.Verdict == diag.Rejected || r.failure.Because(diag.Assertion)) && j.Request.Detail) {
		answer.Rows = res.changes
	}
	if j.Request.Detail && res.final != nil && answer.Rows != nil {
		answer.FinalCount, answer.Final = res.final.count, res.finalRows
	}
}

func (r *run) describeProgram(answer *api.Answer) {
	j := r.job
	if j.Request.Detail {
		answer.Highlights = assist.Highlights(j)
	}
	for i, id := range r.tableIDs {
		table := j.Tables[i]
		info := api.TableInfo{ID: id, Range: table.Range, Use: table.Use}
		if j.Language == api.SQL {
			info.Kind, info.Statement = tableKind(j, table), statementAt(j, table.Range)
			info.Line = j.Line(table.Range.Start)
		}
		if table.Blocked != nil {
			info.Blocked = outcomes[table.Blocked.Verdict]
		} else {
			info.Schema = schemaOf(j, table.Node.Info().Columns)
		}
		answer.Tables = append(answer.Tables, info)
	}
	// Tables that the program prints, converts or inserts come first.
	slices.SortStableFunc(answer.Tables, func(a, b api.TableInfo) int { return min(len(b.Use), 1) - min(len(a.Use), 1) })

	answer.Mappings = r.mappings()
	for _, stream := range j.Streams {
		// A table that is read again with a hint is bound again, to the same box.
		if !slices.ContainsFunc(answer.Streams, func(s api.StreamInfo) bool { return s.Name == stream.Name && s.Range == stream.Range }) {
			answer.Streams = append(answer.Streams, *stream)
		}
	}
	answer.PassedOver, answer.Drafts = j.PassedOver, j.Drafts
}

// tableIDs returns a distinct name for each table. Of two with one name, the later variable keeps it, and in a
// script the earlier statement.
func tableIDs(j *job.Job) []string {
	ids, taken := make([]string, len(j.Tables)), map[string]int{}
	inOrder := slices.Backward(j.Tables)
	if j.Language == api.SQL {
		inOrder = slices.All(j.Tables)
	}
	for i, table := range inOrder {
		ids[i] = table.Name
		if table.Name == "" {
			ids[i] = "line " + strconv.Itoa(j.Line(table.Range.Start))
		}
		if taken[ids[i]]++; taken[ids[i]] > 1 {
			ids[i] += " (" + strconv.Itoa(taken[ids[i]]) + ")"
		}
	}
	return ids
}

func schemaOf(j *job.Job, columns []types.Field) []api.Column {
	schema := make([]api.Column, len(columns))
	for i, column := range columns {
		schema[i] = api.Column{Name: column.Name, Type: column.Type.Summary(j.Release)}
	}
	return schema
}
