package core

import (
	"tableplay/core/api"
	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/runtime/exec"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/core/internal/stored"
	"tableplay/core/release"
	"tableplay/core/types"
)

// result is what running a table gave, up to its failure if it failed.
type result struct {
	// sink is the one that the table was run through, once it has one.
	sink    *logical.Sink
	columns []types.Field
	printer *streambind.Printer
	changes []api.Change
	count   int
	// final is kept only where it is shown or compared.
	final     *finalTable
	finalRows [][]*string
	exec.Result
}

// sinkOf returns the sink that a table is shown through. One that the program inserts or converts to a changelog
// shows what that consumer gets; the variable result is always what execute() gives.
func sinkOf(j *job.Job, table *catalog.Table) (*logical.Sink, error) {
	switch sink := table.Sink; {
	case sink == nil, table.Name == "result" && sink.Kind != logical.Collect && j.Language != api.SQL:
		return streambind.CollectSink(j.Context(), table.Node)
	case sink.Kind == logical.Collect || sink.Kind == logical.Insert:
		return sink, nil
	}
	uncast := *table.Sink
	if uncast.Input = table.Node; len(uncast.Input.Info().Columns) != len(table.Sink.Input.Info().Columns) {
		uncast.PrimaryKey = nil
	}
	return &uncast, nil
}

func valuePrinter(j *job.Job) value.Printer {
	zone, _ := javatime.ZoneID(j.TimeZone())
	return value.Printer{Release: j.Release, Zone: zone, Legacy: j.Is(option.LegacyCasts, "ENABLED")}
}

func (r *run) runTable() error {
	j, res := r.job, r.result
	res.columns = r.table.Node.Info().Columns
	sink, err := sinkOf(j, r.table)
	if err != nil {
		return err
	}
	err = stored.Run(j, sink, func() error { return r.runSink(sink) })
	if sink == r.table.Sink {
		r.shownFailure = withdrawUnfounded(j, diag.AsFailure(err))
		if r.shownFailure != nil {
			return r.shownFailure
		}
	}
	return err
}

func (r *run) runSink(sink *logical.Sink) error {
	j, res := r.job, r.result
	res.sink = sink
	res.columns, res.printer = sink.Input.Info().Columns, streambind.NewPrinter(j.Context(), sink, valuePrinter(j))
	pipeline, err := rules.Plan(j.Session, j.Log, sink)
	if err != nil {
		return diag.AsFailure(err).At(r.table.Range)
	}
	if pipeline.Root.Updates() {
		if r.table.Sink == nil && !j.Has(release.PrintTakesUpdates) {
			j.Assume(session.Assumption{Kind: api.AssumedStandIn, Text: diag.Say("assumed.retract-stream")})
		}
		res.printer.ShowUpdates(pipeline.Root.Columns)
	}
	if r.out != nil {
		if err := r.out.Begin(j.Release, res.columns, schemaOf(j, res.columns)); err != nil {
			return err
		}
	}
	res.changes, res.final = []api.Change{}, newFinalTable(pipeline, j.Request.MaxRows)
	listed := j.Request.MaxRows
	if r.out != nil {
		listed = 0
	}
	res.Result, err = exec.RunListing(j.Runtime(), pipeline, listed, r.take)
	res.count += res.Unlisted
	return err
}

// take receives one change of the table.
func (r *run) take(kind value.RowKind, row value.Row) error {
	res, request := r.result, r.job.Request
	if err := res.printer.Check(row); err != nil {
		return err
	}
	if res.count++; res.count > trialChanges && !request.Detail {
		res.final = nil
	}
	if res.final != nil {
		res.final.apply(kind, row)
	}
	switch {
	case r.out != nil:
		return r.out.Change(api.Change{Kind: kind.String(), Values: res.printer.Print(row)})
	case r.recordLimit == 0 && (request.MaxRows == 0 || len(res.changes) < request.MaxRows):
		printed := res.printer.Print(row)
		if failure := r.list(printed); failure != nil {
			return failure
		}
		res.changes = append(res.changes, api.Change{Kind: kind.String(), Values: printed})
	}
	return nil
}
