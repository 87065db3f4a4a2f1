package core

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
)

// mappings returns the traces for the diagram: those of streams, and then those of declared tables.
func (r *run) mappings() []*api.Mapping {
	j := r.job
	feeding := map[logical.Node]bool{}
	if r.table != nil && r.table.Node != nil {
		walkPlan(r.table.Node, func(node logical.Node) { feeding[node] = true }, func(*logical.Stream) {})
	}
	var all []*api.Mapping
	for _, recorded := range slices.Concat(j.Mappings, j.TableMappings) {
		traced := new(*recorded)
		if payload := j.Payloads[traced.Range]; payload != nil && payload.Read && traced.Role == api.SourceMapping {
			withPayload(j, traced, payload)
		} else if traced.Role == api.SourceMapping {
			traced.Why = originOfRows(j, traced)
		}
		traced.Feeds = traced.Failed || feeding[traced.Node]
		if traced.Role == api.SinkMapping { // Its query may be a view that other statements read too.
			traced.Feeds = traced.Failed || slices.ContainsFunc(j.Submissions, func(s *catalog.Submission) bool {
				return s.Sink != nil && s.Sink.Range.Contains(traced.Range.Start) && (s.Table == r.table || feeding[s.Sink.Input])
			})
		}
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

// originOfRows says where the rows of a table come from that has no payload.
func originOfRows(j *job.Job, traced *session.Mapping) diag.Text {
	i := slices.IndexFunc(j.Streams, func(stream *api.StreamInfo) bool { return stream.Range == traced.Range })
	switch {
	case i < 0 || j.Streams[i].Origin == api.DerivedData:
		return diag.Say("table-mapping.read-back", "table", traced.Table)
	case j.Streams[i].Origin == api.GivenData:
		return diag.Say("table-mapping.values", "connector", traced.Type)
	}
	return diag.Say("table-mapping.made-up", "connector", traced.Type)
}

// withPayload puts the keys of a payload in place of the physical columns that a source's trace starts from.
func withPayload(j *job.Job, traced *session.Mapping, payload *session.Payload) {
	stored, fields := traced.Fields, make([]api.MappedField, len(payload.Keys))
	traced.Kind, traced.Mode, traced.Why = payload.Format.Name, api.ByPosition, diag.Say("table-mapping.by-order", "format", payload.Format.Name)
	if payload.Format.IsJSON() {
		traced.Mode, traced.Why = api.ByName, diag.Say("table-mapping.by-key", "format", payload.Format.Name)
	}
	for i, key := range payload.Keys {
		fields[i] = api.MappedField{Name: key.Name, Example: key.Example, Dropped: key.Column == ""}
	}
	moved := make([]int, len(stored))
	for i, field := range stored {
		moved[i] = slices.IndexFunc(payload.Keys, func(key format.Key) bool { return key.Column == field.Name })
		// A value that no key gave comes from outside the payload: from the message's key, or the connector's metadata.
		if field.Metadata || moved[i] < 0 && payload.Filled[i] {
			moved[i], fields = len(fields), append(fields, field)
		}
	}
	traced.Fields, traced.Columns = fields, slices.Clone(traced.Columns)
	for i := range traced.Columns {
		column := &traced.Columns[i]
		column.Uses = slices.DeleteFunc(lists.Pick(moved, column.Uses), func(field int) bool { return field < 0 })
		if column.Field < 0 {
			continue
		}
		column.Field = moved[column.Field]
		if column.Field < 0 {
			column.Fate, column.Remark = api.Unfilled, j.Say("table-mapping.no-key")
			if near := slices.IndexFunc(payload.Keys, func(key format.Key) bool { return key.Resembles == column.Name }); near >= 0 {
				column.Remark = j.Say("table-mapping.near-key", "key", payload.Keys[near].Name)
			}
		}
	}
}
