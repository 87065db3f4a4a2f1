package program

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// reportUnreadable reports the syntax errors that the run did not meet. In a whole file they stop nothing, unless they
// spoil a class that the job is built from.
func (r *run) reportUnreadable() {
	rejected := slices.ContainsFunc(r.job.Failures, isRejection)
	for _, file := range r.files() {
		for _, err := range file.Errors {
			if r.unreadable[err] != nil {
				continue
			}
			failure := exprtext.SyntaxFailure(err)
			// A repair shows that the error is a slip, and not code that the grammar lacks.
			isSlip := len(err.Repair) > 0
			switch {
			case file != r.main && (isSlip || rejected), isSlip && rejected && r.amongMembers(err.Range):
				r.failInstead(failure)
			case r.snippet != nil || len(r.job.Tables) == 0:
				r.job.Fail(failure)
			default:
				failure.Severity = diag.Warning
				r.job.Note(&failure.Note)
			}
		}
	}
}

func isRejection(failure *diag.Failure) bool {
	return failure != nil && failure.Verdict == diag.Rejected && failure.Text.Code() != "syntax"
}

// failInstead puts a syntax error in place of Flink's rejections. The compiler would stop before any of them, and they
// may only come of the member that was not read.
func (r *run) failInstead(syntax *diag.Failure) {
	r.job.Failures = slices.DeleteFunc(r.job.Failures, isRejection)
	for _, table := range r.job.Tables {
		if isRejection(table.Blocked) {
			table.Blocked = syntax
		}
	}
	r.job.Fail(syntax)
}

// amongMembers reports whether a place in the program lies between the members of a class other than the job's own.
func (r *run) amongMembers(at source.Range) (among bool) {
	jvm.Walk(r.main, func(n jvm.Node) bool {
		switch n := n.(type) {
		case *jvm.Class:
			if n.Span().Contains(at.Start) {
				among = !slices.ContainsFunc(n.Members, func(member jvm.Stmt) bool {
					method, ok := member.(*jvm.Method)
					return ok && (method == r.snippet || method.Name.Name == "main")
				})
			}
		case *jvm.Block:
			among = among && !n.Span().Contains(at.Start)
		}
		return true
	})
	return among
}
