package core

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/guess"
	"tableplay/core/migrate"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// Migrate rewrites what later releases have removed from a program. Where it can run both versions, it checks
// that they give the same rows.
func Migrate(request api.Request, options migrate.Options) migrate.Result {
	if request.Language == api.SQL || guess.IsScript(request.Program) {
		return migrate.Result{Text: request.Program, Remarks: []migrate.Remark{{Text: diag.Say("migrate.script")}}}
	}
	program := migrate.Program{Text: request.Program, Language: request.Language}
	unaided := migrate.Migrate(program, migrate.Options{Target: options.Target})
	if len(unaided.Edits) == 0 && !options.Schema {
		return unaided
	}
	before := tryAsWritten(request, options.Target)
	program.Built, program.Old = before.job, len(unaided.Edits) > 0 && before.job.Has(release.StringExpressions)
	result := migrate.Migrate(program, options)
	if len(result.Edits) > 0 {
		checkRewrite(before, &result, request.Language, options.Target)
	}
	return result
}

// tryAsWritten runs a program on the last release that has string expressions, unless it does not compile there.
func tryAsWritten(request api.Request, otherwise release.Release) *run {
	request.Release = release.V1_11.String()
	trial := try(request)
	if trial.failure != nil && trial.failure.Stage == diag.Compile {
		request.Release = otherwise.String()
		trial = try(request)
	}
	return trial
}

// checkRewrite adds a remark if a program that ran no longer does, or gives other rows. It reports whether Flink rejects it.
func checkRewrite(before *run, result *migrate.Result, language api.Language, target release.Release) (rejected bool) {
	if before.outcome() != api.Ran {
		return false
	}
	request := *before.job.Request
	request.Program, request.Language, request.Release = result.Text, language, target.String()
	remark := migrate.Remark{Range: before.table.Range}
	after := try(request)
	switch {
	case slices.ContainsFunc(result.Remarks, func(r migrate.Remark) bool { return r.Left }):
	case after.outcome() == api.Rejected:
		remark.Text = diag.Say("migrate.fails", "release", target, "reason", after.findings()[0].Text)
	case after.outcome() != api.Ran:
		remark.Text = diag.Say("migrate.unchecked")
	case before.result.final == nil || after.result.final == nil:
	case len(before.result.rowsNotIn(after.result))+len(after.result.rowsNotIn(before.result)) > 0:
		remark.Text = diag.Say("migrate.other-rows", "release", target)
	}
	if !remark.Text.IsZero() {
		result.Remarks = append(result.Remarks, remark)
	}
	return after.outcome() == api.Rejected
}

// toNewestDSL converts a program for the default release, or its own if that is newer, since people convert in order to upgrade.
// If Flink rejects the result there, it settles for the newest release that takes it, and says what stands in the way.
func toNewestDSL(before *run, program migrate.Program, language api.Language) (migrate.Result, release.Release) {
	newest := max(release.Default, before.job.Release)
	if language == api.Scala && (program.Language != api.Scala || before.job.Release != newest) {
		newest = release.WithScalaStreams(newest)
	}
	best := migrate.ToDSL(program, language, newest)
	if !checkRewrite(before, &best, language, newest) {
		return best, newest
	}
	for _, older := range slices.Backward(release.All) {
		if older >= newest {
			continue
		}
		result := migrate.ToDSL(program, language, older)
		if !checkRewrite(before, &result, language, older) {
			obstacles := slices.DeleteFunc(best.Remarks, func(r migrate.Remark) bool { return !r.Left && r.Text.Key != "migrate.fails" })
			result.Remarks = append(result.Remarks, obstacles...)
			return result, older
		}
	}
	return best, newest
}

// Convert writes a program with string expressions for 1.11, or in the Java DSL or Scala for the newest release that can run it.
func Convert(request api.ConvertRequest) (api.Conversion, error) {
	if len(request.Request.Program) > api.MaxProgramBytes {
		return api.Conversion{}, fmt.Errorf("the program is longer than the limit of %d KB", api.MaxProgramBytes>>10)
	}
	before := try(request.Request)
	current, language := before.job.Release, before.job.Language
	if language == api.SQL {
		return api.Conversion{}, errors.New(before.job.Say("migrate.script-syntax"))
	}
	if before.usesRemovedAPI() {
		before = tryAsWritten(*before.job.Request, current)
	}
	program := migrate.Program{Text: request.Request.Program, Language: language, Built: before.job, Old: before.job.Has(release.StringExpressions)}
	var result migrate.Result
	var target release.Release
	switch request.Syntax {
	case "string":
		result, target = migrate.ToStrings(program), release.V1_11
		checkRewrite(before, &result, language, target)
	case "java", "scala":
		language = api.Language(request.Syntax)
		result, target = toNewestDSL(before, program, language)
	default:
		return api.Conversion{}, fmt.Errorf("there is no syntax named %q", request.Syntax)
	}
	conversion := api.Conversion{Program: result.Text, Language: language}
	if target != current {
		conversion.Release = target.String()
	}
	for _, remark := range result.Remarks {
		line, _ := source.Position(program.Text, remark.Range.Start)
		conversion.Remarks = append(conversion.Remarks, api.Remark{Range: remark.Range, Line: line, Message: remark.Text.In(before.job.Locale)})
	}
	return conversion, nil
}

// usesRemovedAPI reports whether the program fails to compile for want of something that another release has.
func (r *run) usesRemovedAPI() bool {
	if r.failure == nil || r.failure.Stage != diag.Compile {
		return false
	}
	code := r.failure.Text.Code()
	return code == "string-expression-removed" || code == "not-in-release" || strings.HasSuffix(code, "other-release")
}

// proposeMigration offers to migrate the whole program, since mending one removed call leaves the next to fail.
func (r *run) proposeMigration() {
	if !r.usesRemovedAPI() {
		return
	}
	j := r.job
	request := *j.Request
	request.Language = j.Language
	built := tryAsWritten(request, j.Release).job
	program := migrate.Program{Text: request.Program, Language: j.Language, Built: built, Old: built.Has(release.StringExpressions)}
	edits := migrate.Migrate(program, migrate.Options{Target: j.Release}).Edits
	same := func(fix diag.Fix) bool { return slices.Equal(fix.Render(j.Program()), edits) }
	if len(edits) > 0 && !slices.ContainsFunc(r.failure.Fixes, same) {
		fix := diag.Fix{Title: diag.Say("migrate.whole", "release", j.Release), Edits: edits}
		r.failure.Fixes = slices.Insert(r.failure.Fixes, 0, fix)
	}
}
