package core

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/migrate"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// Migrate rewrites what later releases have removed from a program. Where it can run both versions, it checks
// that they give the same rows.
func Migrate(request api.Request, options migrate.Options) migrate.Result {
	program := migrate.Program{Text: request.Program, Language: request.Language}
	if result := migrate.Migrate(program, options); len(result.Edits) == 0 && !options.Schema {
		return result
	}
	before := tryAsWritten(request, options.Target)
	program.Built = before.job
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

// checkRewrite adds a remark if a program that ran no longer does, or gives other rows.
func checkRewrite(before *run, result *migrate.Result, language api.Language, target release.Release) {
	if before.outcome() != api.Ran || slices.ContainsFunc(result.Remarks, func(r migrate.Remark) bool { return r.Left }) {
		return
	}
	request := *before.job.Request
	request.Program, request.Language, request.Release = result.Text, language, target.String()
	remark := migrate.Remark{Range: before.table.Range}
	switch after := try(request); {
	case after.outcome() == api.Rejected:
		remark.Text = diag.Say("migrate.fails", "release", target, "reason", after.findings()[0].Text)
	case after.outcome() != api.Ran:
		remark.Text = diag.Say("migrate.unchecked")
	case before.result.final == nil || after.result.final == nil:
		return
	case len(before.result.rowsNotIn(after.result))+len(after.result.rowsNotIn(before.result)) > 0:
		remark.Text = diag.Say("migrate.other-rows", "release", target)
	default:
		return
	}
	result.Remarks = append(result.Remarks, remark)
}

// Convert writes a program with string expressions, in the Java DSL, or in Scala.
func Convert(request api.ConvertRequest) (api.Conversion, error) {
	if len(request.Request.Program) > api.MaxProgramBytes {
		return api.Conversion{}, fmt.Errorf("the program is longer than the limit of %d KB", api.MaxProgramBytes>>10)
	}
	before := try(request.Request)
	current, language := before.job.Release, before.job.Language
	if before.failure != nil && before.failure.Text.Code() == removedStrings {
		before = tryAsWritten(*before.job.Request, current)
	}
	program, target := migrate.Program{Text: request.Request.Program, Language: language, Built: before.job}, current
	var result migrate.Result
	switch request.Syntax {
	case "string":
		result, target = migrate.ToStrings(program), release.V1_11
	case "java", "scala":
		if language = api.Language(request.Syntax); language == api.Scala && language != program.Language {
			target = release.WithScalaStreams(target)
		}
		result = migrate.ToDSL(program, language, target)
	default:
		return api.Conversion{}, fmt.Errorf("there is no syntax named %q", request.Syntax)
	}
	if result.Text != program.Text || target != current {
		checkRewrite(before, &result, language, target)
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

const removedStrings = "string-expression-removed"

// proposeMigration offers to migrate the whole program, since mending one removed call leaves the next to fail.
func (r *run) proposeMigration() {
	if r.failure == nil || r.failure.Stage != diag.Compile {
		return
	}
	code, j := r.failure.Text.Code(), r.job
	if code != removedStrings && !strings.HasSuffix(code, "other-release") {
		return
	}
	request := *j.Request
	request.Language = j.Language
	program := migrate.Program{Text: request.Program, Language: j.Language, Built: tryAsWritten(request, j.Release).job}
	edits := migrate.Migrate(program, migrate.Options{Target: j.Release}).Edits
	same := func(fix diag.Fix) bool { return slices.Equal(fix.Edits, edits) }
	if len(edits) > 0 && !slices.ContainsFunc(r.failure.Fixes, same) {
		fix := diag.Fix{Title: diag.Say("migrate.whole", "release", j.Release), Edits: edits}
		r.failure.Fixes = slices.Insert(r.failure.Fixes, 0, fix)
	}
}
