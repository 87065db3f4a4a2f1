package core

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/stored"
)

// finishSubmissions runs the jobs that the program waits for, since the first that fails is its outcome, whichever table
// is shown. One that tableplay cannot run is only reported.
func (r *run) finishSubmissions() {
	j := r.job
	if r.failure != nil && (r.failure.Stage == diag.Compile || r.failure.Verdict == diag.BadInput || r.failure.Verdict == diag.PastLimit) || j.HasTests {
		return
	}
	rejected := r.failure != nil && r.failure.Verdict == diag.Rejected
	for i, submission := range j.Submissions {
		shown := submission.Table == r.table && r.result != nil
		if shown && !submission.Finished && r.shownFailure != nil {
			submission.Finished, submission.Failure = true, r.shownFailure
		}
		if rejected && r.failsBefore(i) {
			return
		}
		if submission.Wait == catalog.NoWait || submission.Sink == nil || shown && submission.Failure == nil {
			continue
		}
		if submission.Failure == nil {
			submission.Failure = withdrawUnfounded(j, stored.Finish(j, submission))
		}
		switch failure := submission.Failure; {
		case failure == nil, failure == r.failure:
		case failure.Verdict == diag.Rejected, failure.Verdict == diag.BadInput:
			if r.failure != nil {
				j.Fail(r.failure)
			}
			r.failure = failure
			return
		case failure.Verdict == diag.PastLimit:
			j.Note(diag.Warn(submission.Sink.Range, "statement-not-run", "reason", failure.Text))
			return
		default:
			j.Fail(failure)
		}
	}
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
	return r.job.Language == api.SQL || slices.ContainsFunc(r.job.Submissions, isOfInsert)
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
