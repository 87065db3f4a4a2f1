package program

import (
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
)

// reconsiderRelease tries the release that a compile error points to, if we picked the present one.
func (b *builder) reconsiderRelease() {
	refusal := compileError(b.job)
	if refusal == nil || b.job.Request.Release != "" || b.job.Request.BuiltFor != "" {
		return
	}
	at := slices.IndexFunc(refusal.Fixes, func(fix diag.Fix) bool { return fix.Release != "" })
	if at < 0 {
		return
	}
	compilesOn := func(r release.Release, reason diag.Text) bool {
		b.clues.ForgetRuns()
		b.NewJob()
		b.job.Release, b.job.ReleaseReason = r, reason
		b.Run()
		return compileError(b.job) == nil
	}
	other, _ := release.Parse(refusal.Fixes[at].Release)
	code, _, _ := strings.Cut(b.job.Facts.Outline.Code(refusal.Range), "(")
	if compilesOn(other, diag.Say("detect.compiles", "code", code, "release", b.pick.Release)) {
		return
	}
	if b.snippet == nil && !b.pick.Between && min(b.pick.Release, other) == release.V1_11 {
		b.pick.Between = true
		if compilesOn(release.V1_20, diag.Say("detect.between", "code", code)) {
			return
		}
		b.pick.Between = false
	}
	compilesOn(b.pick.Release, b.pick.Reason)
}

func compileError(j *job.Job) *diag.Failure {
	for _, failure := range j.Failures {
		if failure.Verdict == diag.Rejected && failure.Stage == diag.Compile {
			return failure
		}
	}
	return nil
}

// excuseAncientExecute lets env.execute() run the inserts of code for 1.10 or earlier, as it did then.
func (r *run) excuseAncientExecute() {
	inserts := slices.ContainsFunc(r.job.Tables, func(t *catalog.Table) bool { return t.Sink != nil && t.Sink.Kind == logical.Insert })
	r.job.Failures = slices.DeleteFunc(r.job.Failures, func(failure *diag.Failure) bool {
		excused := r.pick.Ancient && inserts && failure.Because(diag.NoOperators)
		if excused {
			r.job.Note(diag.Warn(failure.Range, "no-operators.ancient"))
		}
		return excused
	})
}

// checkImports refuses the import of a class that the release does not have, and warns that Flink 2 has no Scala streams.
func (r *run) checkImports() {
	if r.job.Has(release.LegacyStreamAPI) {
		return
	}
	for _, imported := range r.main.Imports {
		c := &host.Call{Machine: r.machine, NameRange: imported.Range}
		if guess.IsRemovedIn2(imported.Path) {
			r.job.Fail(c.NotInRelease("class "+jvm.SimpleName(imported.Path), release.LegacyStreamAPI))
			return
		}
		if imported.Path == "org.apache.flink.streaming.api.scala" {
			r.job.Note(diag.Warn(imported.Range, "not-in-release.passed", "what", imported.Path, "release", r.job.Release))
		}
	}
}
