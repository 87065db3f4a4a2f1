package core

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/stored"
)

// finishEarlierSubmissions runs the jobs before the shown table's own, so that no row is written of a job that never starts.
func (r *run) finishEarlierSubmissions() {
	j := r.job
	if r.failure != nil || r.table == nil || r.table.Sink == nil || r.table.Sink.Moment == nil {
		return
	}
	// The inserts that the table reads go first, since their warnings are its own. A failure stays with its submission.
	_ = stored.Run(j, r.table.Sink, func() error { return nil })
	r.finishSubmissions(j.Submissions[:r.table.Sink.Moment.Submitted])
}

// finishSubmissions runs those that the program waits for of its first jobs, since the first that fails is its outcome,
// whichever table is shown. One that tableplay cannot run is only reported.
func (r *run) finishSubmissions(submissions []*catalog.Submission) {
	j := r.job
	if r.failure != nil && (r.failure.Stage == diag.Compile || r.failure.Verdict == diag.BadInput || r.failure.Verdict == diag.PastLimit) || j.HasTests {
		return
	}
	rejected := r.failure != nil && r.failure.Verdict == diag.Rejected
	for i, submission := range submissions {
		if r.result != nil && submission.Sink != nil && submission.Sink == r.result.sink && !submission.Finished {
			submission.Finished, submission.Failure = true, r.shownFailure
		}
		if rejected && r.failsBefore(i) {
			return
		}
		if submission.Wait == catalog.NoWait || submission.Sink == nil {
			continue
		}
		work := j.Budget.Left()
		submission.Failure = withdrawUnfounded(j, stored.Finish(j, submission))
		switch failure := submission.Failure; {
		case failure == nil, failure == r.failure:
		case failure.Verdict == diag.Rejected, failure.Verdict == diag.BadInput:
			if r.failure != nil {
				j.Fail(r.failure)
			}
			r.failure = failure
			return
		case failure.Verdict == diag.PastLimit && !r.readsFrom(submission):
			j.Note(diag.Warn(submission.Sink.Range, "statement-not-run", "reason", failure.Text))
			// The table that is shown may still have to run.
			j.Budget.Grant(int(work - j.Budget.Left()))
			return
		case failure.Verdict != diag.PastLimit:
			j.Fail(failure)
		}
	}
}

// readsFrom reports whether the table that is shown reads back what an insert writes.
func (r *run) readsFrom(insert *catalog.Submission) (reads bool) {
	if r.table != nil && r.table.Node != nil {
		walkPlan(r.table.Node, func(logical.Node) {}, func(stream *logical.Stream) {
			origin, isSource := stream.Op.(*logical.Source)
			reads = reads || isSource && slices.Contains(origin.Writers, insert.Sink)
		})
	}
	return reads
}

// failsBefore reports whether the run's failure comes before the submission at a position, which then never starts.
func (r *run) failsBefore(position int) bool {
	j, submission := r.job, r.job.Submissions[position]
	if thrown := slices.Index(j.Failures, r.failure); thrown >= 0 && submission.Sink != nil {
		return thrown < submission.Sink.Moment.Failed
	}
	return slices.ContainsFunc(j.Submissions[:position], func(s *catalog.Submission) bool { return s.Failure == r.failure })
}

// decidesForAll reports whether a failure is the outcome even of a table that was built before it, and that the user picks.
func (r *run) decidesForAll(failure *diag.Failure) bool {
	isOfInsert := func(s *catalog.Submission) bool { return s.Failure == failure }
	return r.job.Language == api.SQL || failure.Because(diag.Assertion) || slices.ContainsFunc(r.job.Submissions, isOfInsert)
}

// asAwaited puts round the exception of a running insert what the statement that waits for it throws.
func (r *run) asAwaited(failure *diag.Failure, flink *api.FlinkError) {
	i := slices.IndexFunc(r.job.Submissions, func(s *catalog.Submission) bool { return s.Failure == failure })
	if failure.Stage != diag.Run || i < 0 || r.job.Submissions[i].Wait < catalog.PrintsCount {
		return
	}
	if flink.Cause == nil {
		flink.Cause = &api.Exception{Class: flink.Class, Message: flink.Message}
	}
	flink.Stage, flink.Class, flink.Message = string(diag.Build), diag.TableException, "Failed to wait job finish"
	if r.job.Submissions[i].Wait == catalog.Awaits {
		flink.Class, flink.Message = "java.util.concurrent.ExecutionException", flink.Class+": "+flink.Message
	}
}
