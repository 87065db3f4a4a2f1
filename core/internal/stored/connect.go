package stored

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
)

// stores is an index of which of a job's statements write and read each place.
type stores struct {
	job *job.Job
	log *diag.Log
	// writers holds positions in the job's submissions.
	writers map[place][]int
	read    map[place]bool
	reads   map[*logical.Stream]*catalog.TableRead
}

// connect puts what the program inserts in front of the sample data of each table that reads it.
func connect(j *job.Job) *stores {
	const workPerStatement = 4
	j.Budget.Spend(workPerStatement * (len(j.Submissions) + len(j.Reads)))
	s := &stores{job: j, log: j.Log, writers: map[place][]int{}, read: map[place]bool{}, reads: map[*logical.Stream]*catalog.TableRead{}}
	for i, submission := range j.Submissions {
		if submission.Target != nil {
			at := placeOf(submission.Target)
			s.writers[at] = append(s.writers[at], i)
		}
	}
	delete(s.writers, place{})
	for _, read := range j.Reads {
		at := placeOf(read.Table)
		origin, isSource := read.Stream.Op.(*logical.Source)
		if !isSource || s.writers[at] == nil {
			continue
		}
		s.read[at], s.reads[read.Stream] = true, read
		if read.Sample == nil {
			read.Sample, origin = origin, new(*origin)
			var need logical.Need
			origin.Expect = func(next logical.Need) { need = next }
			origin.Open = func() (logical.Reader, error) {
				defer func() { need = logical.Need{} }()
				return connect(j).open(read, need)
			}
			read.Stream.Op = origin
		}
		for _, i := range s.writers[at][len(origin.Writers):] {
			origin.Writers = append(origin.Writers, j.Submissions[i].Sink)
		}
	}
	return s
}

// readsOf returns the tables that a sink reads and the program writes.
func (s *stores) readsOf(sink *logical.Sink) (reads []*catalog.TableRead) {
	if len(s.reads) == 0 {
		return nil
	}
	logical.Walk(sink.Input, func(logical.Node) {}, func(stream *logical.Stream) {
		if read := s.reads[stream]; read != nil {
			reads = append(reads, read)
		}
	})
	return reads
}

// visible returns the inserts whose rows a job finds in a table: those that came before it. An insert that reads a
// topic keeps running, and so gets those of the others too.
func (s *stores) visible(table *catalog.Definition, reader *logical.Sink) (inserts []*catalog.Submission) {
	at := placeOf(table)
	_ = s.job.Budget.Search(len(s.writers[at]))
	for _, i := range s.writers[at] {
		insert := s.job.Submissions[i]
		earlier := reader == nil || reader.Moment == nil || i < reader.Moment.Submitted
		if earlier || at.kind == topic && reader.Kind == logical.Insert && insert.Sink != reader && table.Options["scan.bounded.mode"].Value == "" {
			inserts = append(inserts, insert)
		}
	}
	return inserts
}

// Connect is for a job that has been built. It lets its tables read what it inserts, says so in their boxes, and
// records what that assumes.
func Connect(j *job.Job) {
	s := connect(j)
	needsSample := map[string]bool{}
	for _, table := range j.Tables {
		if table.Sink == nil {
			continue
		}
		for _, read := range s.readsOf(table.Sink) {
			needsSample[read.Stream.Name] = needsSample[read.Stream.Name] || len(s.visible(read.Table, table.Sink)) == 0
		}
	}
	for _, read := range j.Reads {
		if s.reads[read.Stream] == nil {
			continue
		}
		s.assumeOrder(read)
		for _, box := range j.Streams {
			if box.Name == read.Stream.Name && box.Origin == api.MadeUpData && !needsSample[box.Name] {
				box.Origin, box.Text, box.Reading = api.DerivedData, "", nil
			}
		}
	}
}

// assumeOrder records that the answer rests on the order of two jobs, where the program does not see to that.
func (s *stores) assumeOrder(read *catalog.TableRead) {
	j, table := s.job, read.Table
	unawaited := slices.ContainsFunc(s.visible(table, nil), func(insert *catalog.Submission) bool {
		if insert.Sink == nil || strings.EqualFold(insert.Sink.Moment.Config[DMLSyncOption], "true") {
			return false
		}
		return insert.Wait == catalog.NoWait || j.Language == api.SQL
	})
	text := diag.Say("stored.finished", "table", table.ID[2])
	switch {
	case placeOf(table).kind == topic && table.Options["scan.startup.mode"].Value != "earliest-offset" && !readsUpserts(table):
		text = diag.Say("stored.from-start", "table", table.ID[2])
	case placeOf(table).kind == topic || !unawaited:
		return
	}
	j.Assume(session.Assumption{Kind: api.AssumedTiming, Text: text, Range: table.Range, Stream: read.Stream.Name})
}

// DMLSyncOption makes each insert wait for its job.
const DMLSyncOption = "table.dml-sync"

func readsUpserts(d *catalog.Definition) bool {
	return d.Options.SourceMode(len(d.KeyColumns()) > 0) == logical.Upsert
}
