package core

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
)

// assumptionOrder puts first what is most likely to mislead.
var assumptionOrder = []api.AssumptionKind{
	api.AssumedRows, api.AssumedClass, api.AssumedStandIn, api.AssumedReading, api.AssumedOptions, api.AssumedZone, api.AssumedTiming,
	api.AssumedCompiles,
}

// assumptions returns those that bear on the answer's table.
func (r *run) assumptions() []api.Assumption {
	j := r.job
	if r.failure != nil && r.failure.Verdict != diag.Rejected {
		return nil
	}
	boxes, tables := r.inputsOfTable()
	if r.result != nil && (r.failure == nil || r.failure.Stage == diag.Run) {
		for _, box := range j.Streams {
			explained := slices.ContainsFunc(j.Assumptions, func(a session.Assumption) bool { return a.Kind == api.AssumedRows && a.Stream == box.Name })
			if box.Origin == api.MadeUpData && !explained {
				j.Assume(session.Assumption{
					Kind: api.AssumedRows, Text: diag.Say("assumed.rows", "stream", box.Name), Stream: box.Name, Range: box.Range,
				})
			}
		}
	}
	var listed []api.Assumption
	for _, a := range j.Assumptions {
		if (a.Stream == "" || boxes[a.Stream]) && (a.Table == "" || tables[a.Table]) {
			listed = append(listed, api.Assumption{Kind: a.Kind, Message: j.Word(a.Text), Stream: a.Stream, Range: a.Range})
		}
	}
	slices.SortStableFunc(listed, func(a, b api.Assumption) int {
		return slices.Index(assumptionOrder, a.Kind) - slices.Index(assumptionOrder, b.Kind)
	})
	return listed
}

// inputsOfTable returns the sample-stream boxes that the answer's table reads, and the tables that it reads or writes.
func (r *run) inputsOfTable() (boxes, tables map[string]bool) {
	boxes, tables = map[string]bool{}, map[string]bool{}
	if r.table == nil || r.table.Node == nil {
		return boxes, tables
	}
	if r.table.Sink != nil {
		tables[r.table.Sink.Identifier] = true
	}
	walkPlan(r.table.Node, func(node logical.Node) {
		if scan, ok := node.(*logical.Scan); ok {
			tables[scan.Identifier] = true
		}
	}, func(stream *logical.Stream) {
		if origin, ok := stream.Op.(*logical.Source); ok {
			boxes[origin.Name] = true
		}
	})
	return boxes, tables
}
