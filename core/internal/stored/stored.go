// Package stored runs a program's jobs in their order, so that what one inserts a later one reads back.
//
// An insert is run to its end, once, when something first needs it, and under the options of its own moment. Its
// changes then pass through the place that holds them: a log keeps them all, and a database the table that they leave.
// Start at [Run]. place.go says which tables share their rows, and contents.go what a table then reads.
package stored

import (
	"cmp"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/runtime/exec"
)

// MostRows is how many changes one insert may leave for later statements, which are kept in memory.
const MostRows = 1_000_000

// Run calls run, which is to plan and run a sink, with the options and the stored rows of the sink's moment.
// It fails if an insert does whose rows the sink reads.
func Run(j *job.Job, sink *logical.Sink, run func() error) error {
	s := connect(j)
	if failure := s.finishWritersOf(sink); failure != nil {
		return failure
	}
	defer enter(j, sink)()
	return run()
}

// Finish runs a submission to its end, unless that has been done, and returns its failure. It logs none of its warnings.
func Finish(j *job.Job, submission *catalog.Submission) *diag.Failure {
	if !submission.Finished {
		s := connect(j)
		s.log = &diag.Log{}
		if submission.Failure = s.finishWritersOf(submission.Sink); submission.Failure == nil {
			s.finish(submission)
		}
		submission.Finished = true
	}
	return submission.Failure
}

// enter makes a sink the job that is running, until the function that it returns is called.
func enter(j *job.Job, sink *logical.Sink) (leave func()) {
	settings, running := j.Settings, j.Running
	if sink.Moment != nil {
		j.Settings = sink.Moment.Settings
	}
	j.Running = sink
	return func() { j.Settings, j.Running = settings, running }
}

// finishWritersOf runs the inserts whose rows a sink reads, each after those that it reads itself. It keeps a stack of
// its own, since a chain of inserts may be longer than WebAssembly's.
func (s *stores) finishWritersOf(sink *logical.Sink) *diag.Failure {
	type visit struct {
		insert  *catalog.Submission
		waiting []*catalog.Submission
	}
	stack := []visit{{waiting: s.writersOf(sink)}}
	// Inserts may feed each other in a ring, through topics. The one that closes it then finds the first one's topic empty.
	entered := map[*logical.Sink]bool{sink: true}
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		if len(top.waiting) == 0 {
			if top.insert != nil {
				s.finish(top.insert)
			}
			stack = stack[:len(stack)-1]
			continue
		}
		switch next := top.waiting[0]; {
		case next.Failure != nil:
			return next.Failure
		case next.Finished || entered[next.Sink]:
			top.waiting = top.waiting[1:]
		default:
			entered[next.Sink] = true
			stack = append(stack, visit{next, s.writersOf(next.Sink)})
		}
	}
	return nil
}

// writersOf returns the inserts whose rows a sink reads.
func (s *stores) writersOf(sink *logical.Sink) (writers []*catalog.Submission) {
	for _, read := range s.readsOf(sink) {
		writers = append(writers, s.visible(read.Table, sink)...)
	}
	return writers
}

func (s *stores) finish(submission *catalog.Submission) {
	j, sink := s.job, submission.Sink
	defer enter(j, sink)()
	pipeline, err := rules.Plan(j.Session, s.log, sink)
	if err == nil {
		isRead := submission.Target != nil && s.read[placeOf(submission.Target)]
		context := &exec.Context{Session: j.Session, Log: s.log, Events: j.Request.Events, MaxLate: 1}
		_, err = exec.Run(context, pipeline, func(kind value.RowKind, row value.Row) error {
			if len(submission.Changes) == MostRows {
				return tooManyRows(submission.Target)
			}
			if isRead {
				submission.Changes = append(submission.Changes, catalog.Change{Kind: kind, Row: value.Keep(row)})
			}
			return nil
		})
	}
	submission.Finished, submission.Failure = true, diag.AsFailure(err)
	if failure := submission.Failure; failure != nil {
		failure.Thrown = cmp.Or(failure.Thrown, sink.Range)
		failure.At(sink.Range)
	}
}

func tooManyRows(table *catalog.Definition) *diag.Failure {
	return diag.OverLimit(diag.Say("limit.stored", "table", table.ID[2], "count", MostRows))
}
