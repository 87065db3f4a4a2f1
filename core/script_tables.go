package core

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/grammar/source"
)

// listSources lets the user pick the tables that a script reads. They come first, so that none becomes the default.
func listSources(j *job.Job) {
	taken := map[string]bool{}
	for _, table := range j.Tables {
		taken[table.Name] = true
	}
	var sources []*catalog.Table
	for _, traced := range j.TableMappings {
		if traced.Role == api.SourceMapping && !taken[traced.Table] {
			taken[traced.Table] = true
			sources = append(sources, &catalog.Table{Name: traced.Table, Range: traced.Range, Node: traced.Node})
		}
	}
	j.Tables = append(sources, j.Tables...)
}

// tableKind tells what one of a script's tables is.
func tableKind(j *job.Job, table *catalog.Table) api.TableKind {
	traces := func(role api.MappingRole, at func(source.Range) bool) bool {
		return slices.ContainsFunc(j.TableMappings, func(m *session.Mapping) bool { return m.Role == role && at(m.Range) })
	}
	switch {
	case table.Sink != nil && table.Sink.Kind == logical.Insert:
		return api.SinkTable
	case table.Use == "" && traces(api.SourceMapping, func(at source.Range) bool { return at == table.Range }):
		return api.SourceTable
	case table.Use == "":
		return api.ViewTable
	case slices.ContainsFunc(j.Submissions, func(s *catalog.Submission) bool { return s.Table == table && s.Wait == catalog.Awaits }):
		return api.SinkTable
	}
	return api.QueryTable
}

// statementAt returns the statement of a script that a place is in, or else the place.
func statementAt(j *job.Job, place source.Range) source.Range {
	for _, statement := range j.Embedded {
		if whole := statement.Text.Origin(); whole.Contains(place.Start) {
			return whole
		}
	}
	return place
}
