package core

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/plan/logical"
)

// mappings returns the traces for the diagram: those of streams, and then those of declared tables.
func (r *run) mappings() []*api.Mapping {
	j := r.job
	feeding := map[logical.Node]bool{}
	if r.table != nil && r.table.Node != nil {
		walkPlan(r.table.Node, func(node logical.Node) { feeding[node] = true }, func(*logical.Stream) {})
	}
	var all []*api.Mapping
	for _, traced := range slices.Concat(j.Mappings, j.TableMappings) {
		traced.Feeds = traced.Failed || feeding[traced.Node]
		traced.Reason = j.Word(traced.Why)
		for i, column := range traced.Columns {
			traced.Columns[i].Code = j.Code(column.Range)
		}
		if !traced.Watermark.IsZero() {
			traced.Columns[traced.Rowtime].Watermark = j.Code(traced.Watermark)
		}
		all = append(all, &traced.Mapping)
	}
	return all
}
