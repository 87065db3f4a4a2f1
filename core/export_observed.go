package core

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/stored"
	"tableplay/core/internal/tool/export"
)

// ExportObserved is [Export] for a project whose tests look at the results of some names, as [Observer.Contents] does here.
// It also returns the full identifier of each that is a sink, or "" if the name stands for one of a sink's several inserts.
func ExportObserved(request api.Request, names []string) (project api.Project, sinks map[string]string, err error) {
	sinks = map[string]string{}
	project, err = exportWith(request, func(r *run) (observed []export.Observed) {
		for _, name := range names {
			o, whole := r.observedAs(name)
			switch {
			case !whole:
				sinks[name] = ""
				continue
			case o.Sink != nil:
				sinks[name] = o.Sink.ID.String()
			}
			observed = append(observed, o)
		}
		return observed
	})
	return project, sinks, err
}

// observedAs finds what a name stands for. It reports false for only a part of what a sink gets.
func (r *run) observedAs(name string) (o export.Observed, whole bool) {
	j := r.job
	o.Name = name
	picked := slices.Index(r.tableIDs, strings.TrimSuffix(name, firstInsert))
	insert := slices.IndexFunc(j.Submissions, func(s *catalog.Submission) bool { return s.Target != nil && targetOf(s) == name })
	if insert < 0 && picked >= 0 && j.Tables[picked].Blocked == nil {
		// A table that is inserted shows what its sink gets.
		sink, err := sinkOf(j, j.Tables[picked])
		if err == nil && sink.Kind == logical.Insert {
			insert = slices.IndexFunc(j.Submissions, func(s *catalog.Submission) bool { return s.Sink == sink })
		}
		if insert >= 0 && slices.ContainsFunc(j.Submissions, func(s *catalog.Submission) bool { return s.Target == j.Submissions[insert].Target && s.Sink != sink }) {
			return o, false
		}
	}
	switch view := j.View(name); {
	case insert >= 0:
		o.Sink = j.Submissions[insert].Target
		o.Range = o.Sink.Range
	case view != nil:
		o.Range = view.Range
		// A table that no statement reads needs its data all the same.
		if node, err := view.Read(); err == nil && picked < 0 {
			stored.Connect(j)
			j.Tables = append(j.Tables, &catalog.Table{Name: name, Range: view.Range, Node: node})
		}
	case picked >= 0:
		o.Variable, o.Range = j.Tables[picked].Name, j.Tables[picked].Range
	}
	return o, true
}
