package core

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/internal/stored"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Observation is what a sink, view or table of a program holds once the program has run.
type Observation struct {
	// Answer is that of the last run that was needed, with the warnings and assumptions of all, and no rows. Unless its outcome is Ran, there are no contents.
	Answer  *api.Answer
	Columns []types.Field
	// Zone is the one in which instants are printed.
	Zone *time.Location
	// Parts has one part for each insert into a sink, in their order, or else the one of the table.
	Parts []ObservedPart
	// Key is the primary key of a sink that keeps one row for each.
	Key []int
	// Unfounded are the assumptions by which the rows rest on something made up, or on code that was not run.
	Unfounded []api.Assumption
}

// ObservedPart is the changelog of one job.
type ObservedPart struct {
	// Table is its ID, as [api.Request.Table] takes it.
	Table   string
	Changes []api.Change
	// Key is the columns that identify a row, if the changelog updates and has such.
	Key []int
	// Overwrites says that it replaces the earlier rows of the partitions that it writes, which Partition tells apart.
	Overwrites bool
	Partition  []int
}

// Names are those by which a program's data is given, and its results are asked for.
type Names struct {
	// Sources take data. Results can be observed. Sinks are the results that the program inserts into.
	Sources, Results, Sinks []string
	// Default is the result that a run shows.
	Default string
}

// NearestName returns the candidate that a name is most likely a misspelling of, or "".
func NearestName(name string, candidates []string) string { return diag.Nearest(name, candidates) }

// Observer runs a program for the contents of its results.
type Observer struct {
	Names
	// Failure is the answer of a program that could not be built to its end, and whose names are therefore not all known.
	Failure *api.Answer

	request api.Request
	// unused is a build that has not run yet. A run leaves its inserts finished, so each result needs a build of its own.
	unused *run
}

// Observe builds a program. Data that names no source is the caller's to refuse.
func Observe(request api.Request) *Observer {
	request.Table, request.Detail, request.Trace, request.Inspect, request.SkipFixes, request.MaxRows = "", false, false, nil, true, 1
	o := &Observer{request: request}
	o.unused = o.build()
	j := o.unused.job
	for _, stream := range j.Streams {
		o.Sources = append(o.Sources, stream.Name)
	}
	for _, submission := range j.Submissions {
		if name := targetOf(submission); name != "" && !slices.Contains(o.Sinks, name) {
			o.Sinks = append(o.Sinks, name)
		}
	}
	o.Results = slices.Concat(o.Sinks, o.unused.tableIDs)
	for _, view := range j.Views {
		o.Results = append(o.Results, view.Name)
		// A table that no statement reads has no stream, but its data is no mistake unless the table is only written.
		if (view.Definition != nil || view.Blocked != nil) && !slices.Contains(o.Sinks, view.Name) {
			o.Sources = append(o.Sources, view.Name)
		}
	}
	o.Sources, o.Results = slices.Compact(slices.Sorted(slices.Values(o.Sources))), slices.Compact(slices.Sorted(slices.Values(o.Results)))
	if shown := slices.Index(j.Tables, o.unused.table); shown >= 0 {
		o.Default = o.unused.tableIDs[shown]
	}
	if failure := o.unused.failure; failure != nil && !o.unused.onlyLacksStream() {
		o.Failure = o.unused.answer()
	}
	return o
}

// onlyLacksStream reports whether a build's failure is that of data which names no stream.
func (r *run) onlyLacksStream() bool {
	return r.failure.Text.Key == "bad-request.stream"
}

func (o *Observer) build() (r *run) {
	if r, o.unused = o.unused, nil; r != nil {
		return r
	}
	request := o.request
	r = &run{job: job.New(&request)}
	defer r.surviveFault()
	r.build()
	return r
}

// targetOf returns the name of the table that a submission inserts into, or "".
func targetOf(submission *catalog.Submission) string {
	switch {
	case submission.Target != nil:
		return submission.Target.ID.Key()
	case submission.Into[2] != "":
		return submission.Into.Key()
	}
	return ""
}

// firstInsert follows a sink's name to ask for its first insert alone, as " (2)" asks for the second.
const firstInsert = " (1)"

// Has reports whether there is a result of that name.
func (o *Observer) Has(name string) bool {
	return slices.Contains(o.Results, name) || slices.Contains(o.Sinks, strings.TrimSuffix(name, firstInsert))
}

// Contents runs the program for one of its results. A sink gets what all its inserts write.
func (o *Observer) Contents(name string) *Observation {
	seen := &Observation{}
	// A table that starts with rows of its own holds them too, which only reading it back shows.
	hasData := slices.ContainsFunc(o.request.Streams, func(input api.StreamInput) bool { return input.Name == name })
	if !slices.Contains(o.Sinks, name) || hasData {
		seen.add(o.build(), func(r *run) {
			r.pickNamed(strings.TrimSuffix(name, firstInsert), hasData && slices.Contains(o.Sinks, name))
		})
		return seen
	}
	for nth, count := 0, 1; nth < count && (nth == 0 || seen.Answer.Outcome == api.Ran); nth++ {
		r := o.build()
		inserts := slices.DeleteFunc(slices.Clone(r.job.Submissions), func(s *catalog.Submission) bool { return targetOf(s) != name })
		insert := inserts[nth]
		count = len(inserts)
		seen.add(r, func(r *run) { r.pickInsert(insert) })
		if seen.Answer.Outcome != api.Ran {
			break
		}
		part, key := &seen.Parts[nth], insert.Target.KeyColumns()
		part.Overwrites, part.Partition = insert.Overwrite, positionsOf(seen.Columns, insert.Target.PartitionKeys)
		if len(key) > 0 && insert.Target.Options.SinkMode(true) == logical.Upsert {
			seen.Key = positionsOf(seen.Columns, key)
		}
	}
	return seen
}

func positionsOf(columns []types.Field, names []string) (positions []int) {
	for _, name := range names {
		if i := types.IndexOf(columns, name); i >= 0 {
			positions = append(positions, i)
		}
	}
	return positions
}

// pickNamed picks a table by its ID or, failing that or if fromCatalog is set, reads the catalog's entry.
func (r *run) pickNamed(name string, fromCatalog bool) {
	j, view := r.job, r.job.View(name)
	if picked := slices.Index(r.tableIDs, name); view == nil || picked >= 0 && !fromCatalog {
		r.pick(picked)
		return
	}
	node, err := view.Read()
	stored.Connect(j)
	r.pickNew(&catalog.Table{Name: name, Range: view.Range, Node: node, Blocked: diag.AsFailure(err)})
}

func (r *run) pickNew(table *catalog.Table) {
	r.job.Tables, r.tableIDs = append(r.job.Tables, table), append(r.tableIDs, table.Name)
	r.pick(len(r.tableIDs) - 1)
}

func (r *run) pickInsert(insert *catalog.Submission) {
	j := r.job
	blocked := cmp.Or(insert.Failure, r.insertOfUnknownTarget())
	switch {
	case blocked != nil:
		r.pickNew(&catalog.Table{Name: targetOf(insert), Range: blocked.Range, Blocked: blocked})
	case insert.Table.Sink == insert.Sink && (insert.Table.Name != "result" || j.Language == api.SQL):
		r.pick(slices.Index(j.Tables, insert.Table))
	default:
		// The table is shown through another use of it, which may get other changes than this sink does.
		insert.Table = &catalog.Table{Range: insert.Table.Range, Node: insert.Table.Node, Sink: insert.Sink, Use: insert.Table.Use}
		r.pickNew(insert.Table)
	}
}

// insertOfUnknownTarget returns the failure of a statement that could not be read, and so may write to any table.
func (r *run) insertOfUnknownTarget() *diag.Failure {
	for _, table := range r.job.Tables {
		isKnown := func(s *catalog.Submission) bool { return s.Failure == table.Blocked }
		if table.Blocked != nil && table.Use == "executeSql" && !slices.ContainsFunc(r.job.Submissions, isKnown) {
			return table.Blocked
		}
	}
	return nil
}

// add runs the table that pick picks, and appends its changelog.
func (seen *Observation) add(r *run, pick func(*run)) {
	part := &partCollector{run: r}
	r.out = part
	func() {
		defer r.surviveFault()
		pick(r)
		r.runBuilt()
		// A table that is picked runs though the program throws after building it, and a job that throws passes no test.
		r.failure = cmp.Or(r.failure, firstFailure(r.job))
	}()
	r.job.Budget.Blame(r.failure)
	earlier := seen.Answer
	seen.Answer = r.answer()
	if seen.Answer.Outcome != api.Ran {
		return
	}
	if earlier != nil {
		answer := seen.Answer
		answer.Refused = merged(earlier.Refused, answer.Refused, func(e api.RefusedEvent) string { return strconv.Itoa(e.Input) })
		answer.Assumptions = merged(earlier.Assumptions, answer.Assumptions, func(a api.Assumption) string { return a.Message })
		answer.Diagnostics = merged(earlier.Diagnostics, answer.Diagnostics, func(d api.Diagnostic) string { return d.Message })
	}
	part.Table = seen.Answer.Table
	seen.Columns, seen.Zone, seen.Parts = r.result.columns, part.zone, append(seen.Parts, part.ObservedPart)
	for _, assumption := range r.assumptions() {
		if r.isUnfounded(assumption) && !slices.Contains(seen.Unfounded, assumption) {
			seen.Unfounded = append(seen.Unfounded, assumption)
		}
	}
}

// merged appends the later items that are not among the earlier ones.
func merged[T any](earlier, later []T, identity func(T) string) []T {
	for _, item := range later {
		if !slices.ContainsFunc(earlier, func(known T) bool { return identity(known) == identity(item) }) {
			earlier = append(earlier, item)
		}
	}
	return earlier
}

// isUnfounded tells an assumption that stands in for data or code from one that only says how the job was run.
func (r *run) isUnfounded(listed api.Assumption) bool {
	return listed.Kind == api.AssumedRows || listed.Kind == api.AssumedClass ||
		listed.Kind == api.AssumedStandIn && slices.ContainsFunc(r.job.Assumptions, func(a session.Assumption) bool {
			return a.Range == listed.Range && slices.Contains([]string{"assumed.timestamps", "assumed.unchanged"}, a.Text.Key)
		})
}

// partCollector is the [Output] that keeps a whole changelog.
type partCollector struct {
	ObservedPart
	run  *run
	zone *time.Location
}

func (c *partCollector) Begin(release.Release, []types.Field, []api.Column) error {
	c.zone = cmp.Or(valuePrinter(c.run.job).Zone, time.UTC)
	return nil
}

func (c *partCollector) Change(change api.Change) error {
	if len(c.Changes) == 0 && c.run.result.final.updates {
		c.Key = c.run.result.final.key
	}
	if len(c.Changes) == stored.MostRows {
		return diag.OverLimit(diag.Say("limit.stored", "table", c.run.table.Name, "count", stored.MostRows))
	}
	c.Changes = append(c.Changes, change)
	return nil
}
