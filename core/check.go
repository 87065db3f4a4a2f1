package core

import (
	"cmp"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/session/option"
	"tableplay/core/types"
)

// Check builds a program and plans each of its jobs, without reading any data.
func Check(request api.Request) *api.Plans {
	request.Streams, request.Events, request.Table, request.PlanOnly = nil, nil, "", true
	r := &run{job: job.New(&request)}
	r.execute()
	j := r.job
	plans := &api.Plans{Language: j.Language, Release: j.Release.String(), Inserts: r.describeInserts()}
	r.withdrawGuesses()
	for _, note := range j.OptionWarnings(append([]*diag.Failure{cmp.Or(r.failure, &diag.Failure{})}, j.Failures...)) {
		j.Note(note)
	}
	j.Notes = slices.DeleteFunc(j.Notes, func(note *diag.Note) bool { return slices.Contains(aboutData, note.Text.Code()) })
	plans.Diagnostics = r.diagnostics()
	for i := range plans.Diagnostics {
		d := &plans.Diagnostics[i]
		d.Unsupported = d.Unsupported || d.Severity == api.SeverityError && d.Flink == nil || slices.Contains(guesses, d.Code)
	}
	for _, a := range j.Assumptions {
		if a.Kind == api.AssumedOptions || a.Kind == api.AssumedStandIn {
			plans.Assumptions = append(plans.Assumptions, api.Assumption{Kind: a.Kind, Message: j.Word(a.Text), Range: a.Range})
		}
	}
	return plans
}

// planResult plans a snippet's result, which stands for a table that is printed. Every other job was planned as it was made.
func (r *run) planResult() {
	if r.failure != nil || r.table == nil || r.table.Sink != nil || r.table.Name != "result" || r.job.Language == api.SQL {
		return
	}
	sink, err := sinkOf(r.job, r.table)
	if err == nil {
		_, err = rules.Plan(r.job.Session, r.job.Log, sink)
	}
	if err != nil {
		r.failure = diag.AsFailure(err).At(r.table.Range)
	}
}

// Of the notes, aboutData concern only a run or repeat an assumption, and guesses say that a part of the program was not seen.
var (
	aboutData = []string{"sample-data", "sample-timestamps", "no-table", "sql-client", "assumed-condition"}
	guesses   = []string{"drafted-class", "unknown-class", "sample-for-undeclared", "left-out"}
)

// withdrawGuesses keeps from passing for Flink's verdict what comes of made-up rows or of a drafted class.
// It also fails a program in which nothing was found to check.
func (r *run) withdrawGuesses() {
	j := r.job
	for _, failure := range append([]*diag.Failure{r.failure}, j.Failures...) {
		switch {
		case failure == nil || failure.Verdict != diag.Rejected:
		case failure.Stage == diag.Run:
			failure.Explain("not-checked.data", "exception", failure.Error()).Withdraw("data")
		case len(j.Drafts) > 0 && failure.Stage != diag.Compile && (failure.Because(diag.FieldTypes) || failure.MissingField != ""):
			failure.Explain("not-checked.draft", "class", j.Drafts[0].Class, "exception", failure.Error()).Withdraw(j.Drafts[0].Class)
		}
	}
	if r.failure == nil && len(j.Failures) == 0 && len(j.Tables) == 0 && len(j.Views) == 0 && j.Language != api.SQL {
		r.failure = diag.Unsupported("no table").Explain("not-checked")
	}
}

func (r *run) describeInserts() []api.Insert {
	j, inserts := r.job, []api.Insert{}
	defer r.surviveFault()
	settings := j.Settings
	defer func() { j.Settings = settings }()
	for _, submission := range j.Submissions {
		if submission.Sink == nil || submission.Target == nil {
			continue
		}
		j.Settings = submission.Sink.Moment.Settings
		// It was planned when it was made, so only the limit on work can fail it now.
		pipeline, err := rules.Plan(j.Session, &diag.Log{}, submission.Sink)
		if err != nil {
			j.Fail(diag.AsFailure(err))
			break
		}
		inserts = append(inserts, describeInsert(submission, pipeline.Root, j.InBatch()))
	}
	return inserts
}

func describeInsert(submission *catalog.Submission, root *physical.Node, inBatch bool) api.Insert {
	sink := submission.Sink
	names := func(key []int) []string {
		return append([]string{}, types.Names(lists.Pick(sink.Input.Info().Columns, key))...)
	}
	insert := api.Insert{
		Table: cmp.Or(submission.Into[2], sink.Identifier), Range: sink.Statement, Mode: "batch", Kinds: []string{value.Insert.String()},
		PrimaryKey: names(sink.PrimaryKey), State: []api.KeptState{},
	}
	if inBatch {
		return insert
	}
	for _, kind := range []value.RowKind{value.UpdateBefore, value.UpdateAfter, value.Delete} {
		if root.Mode.Has(kind) {
			insert.Kinds = append(insert.Kinds, kind.String())
		}
	}
	query := root
	if physical.Is[*physical.UpsertMaterialize](root) {
		query = root.Input()
	}
	for _, key := range physical.KnownKeys(query) {
		if insert.UpsertKey == nil || lists.ContainsAll(sink.PrimaryKey, key) {
			insert.UpsertKey = names(key)
		}
	}
	switch {
	case !root.Updates():
		insert.Mode = "append"
	case root.SendsBefore() || len(sink.PrimaryKey) == 0 && !root.Mode.Has(value.UpdateAfter):
		insert.Mode = "retract"
	default:
		insert.Mode = "upsert"
	}
	insert.State = append(insert.State, lists.Map(physical.States(root), describeState)...)
	return insert
}

func describeState(state physical.State) api.KeptState {
	n := state.Node
	kept := api.KeptState{Operator: explain.Name(n), Range: n.Range, Keys: lists.Map(state.Keys, explain.Expr), Bound: "input"}
	switch {
	case n.TTL > 0:
		kept.Bound, kept.TTL = "ttl", option.DurationText(n.TTL)
	case state.Growth != physical.Bounded:
		kept.Bound = "none"
	case state.ByTime:
		kept.Bound = "time"
	}
	return kept
}
