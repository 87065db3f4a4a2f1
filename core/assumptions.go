package core

import (
	"cmp"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
)

// assumptionOrder puts first what is most likely to mislead.
var assumptionOrder = []api.AssumptionKind{
	api.AssumedRows, api.AssumedClass, api.AssumedStandIn, api.AssumedReading, api.AssumedOptions, api.AssumedZone, api.AssumedTiming,
	api.AssumedOrder, api.AssumedCompiles,
}

// assumptions returns those that bear on the answer's table.
func (r *run) assumptions() []api.Assumption {
	j := r.job
	if r.failure != nil && r.failure.Verdict != diag.Rejected {
		return nil
	}
	boxes, tables, classes := r.inputsOfTable()
	made := j.Assumptions
	if r.result != nil && (r.failure == nil || r.failure.Stage == diag.Run) {
		made = slices.Concat(r.madeUpRows(boxes), made, r.result.Assumptions)
	}
	var listed []api.Assumption
	for _, a := range made {
		if (a.Stream == "" || boxes[a.Stream]) && (a.Table == "" || tables[a.Table]) && (a.Class == "" || classes[a.Class] || r.failure != nil) {
			listed = append(listed, api.Assumption{Kind: a.Kind, Message: j.Word(a.Text), Stream: a.Stream, Range: a.Range})
		}
	}
	slices.SortStableFunc(listed, func(a, b api.Assumption) int {
		return slices.Index(assumptionOrder, a.Kind) - slices.Index(assumptionOrder, b.Kind)
	})
	return listed
}

// madeUpRows names in one sentence those of the boxes whose records we made up.
func (r *run) madeUpRows(boxes map[string]bool) []session.Assumption {
	var names []string
	rows := session.Assumption{Kind: api.AssumedRows}
	for _, box := range r.job.Streams {
		explained := slices.ContainsFunc(r.job.Assumptions, func(a session.Assumption) bool { return a.Kind == api.AssumedRows && a.Stream == box.Name })
		if box.Origin == api.MadeUpData && !explained && boxes[box.Name] && !slices.Contains(names, box.Name) {
			names, rows.Stream, rows.Range = append(names, box.Name), cmp.Or(rows.Stream, box.Name), cmp.Or(rows.Range, box.Range)
		}
	}
	if len(names) == 0 {
		return nil
	}
	rows.Text = diag.Say("assumed.rows", "streams", names)
	return []session.Assumption{rows}
}

// inputsOfTable returns the sample-stream boxes that the answer's table reads, the tables that it reads or writes, and
// the simple names of the classes of its streams' records.
func (r *run) inputsOfTable() (boxes, tables, classes map[string]bool) {
	boxes, tables, classes = map[string]bool{}, map[string]bool{}, map[string]bool{}
	if r.table == nil || r.table.Node == nil {
		return boxes, tables, classes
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
		addClasses(classes, stream.Type)
	})
	return boxes, tables, classes
}

func addClasses(classes map[string]bool, t *typeinfo.Type) {
	if t == nil {
		return
	}
	classes[typeinfo.SimpleName(t.Class)] = true
	for _, field := range t.Fields {
		classes[typeinfo.SimpleName(field.Type.Class)] = true
	}
}
