package core

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/job"
	"tableplay/core/release"
)

// checkRequest refuses what is wrong with a request before its program is read.
func checkRequest(j *job.Job) *diag.Failure {
	request := j.Request
	invalid := func(option, given string, choices ...string) *diag.Failure {
		return diag.Invalid(diag.Say("bad-request.option", "option", option, "value", given, "choices", choices))
	}
	_, knownRelease := release.Parse(request.Release)
	switch interleavings := []string{"alternate", "sequence", "time"}; {
	case len(j.Text) > api.MaxProgramBytes:
		return diag.OverLimit(diag.Say("limit.program", "size", api.MaxProgramBytes>>20))
	case request.Release != "" && !knownRelease:
		return invalid("release", request.Release, release.Names(release.All)...)
	case !request.Language.IsKnown():
		return invalid("language", string(request.Language), "java", "scala", "sql")
	case request.Options.Mode != "" && request.Options.Mode != api.StreamingMode && request.Options.Mode != api.BatchMode:
		return invalid("mode", string(request.Options.Mode), string(api.StreamingMode), string(api.BatchMode))
	case request.Options.Interleave != "" && !slices.Contains(interleavings, request.Options.Interleave):
		return invalid("interleave", request.Options.Interleave, interleavings...)
	}
	if _, known := javatime.ZoneID(cmp.Or(request.Options.JVMTimeZone, "UTC")); !known {
		return invalid("jvmTimeZone", request.Options.JVMTimeZone, "UTC", "Asia/Shanghai", "GMT+08:00")
	}
	if _, known := javatime.ZoneID(j.TimeZone()); !known {
		return invalid("timeZone", j.TimeZone(), "UTC", "Asia/Shanghai", "GMT+08:00")
	}
	for _, input := range request.Streams {
		if len(input.Text) > api.MaxStreamBytes {
			return diag.OverLimit(diag.Say("limit.stream", "name", input.Name, "size", api.MaxStreamBytes>>20))
		}
	}
	// A session that declares its tables can be run. Of any other, only the error can be looked up.
	if guess.IsSession(request.Program) && strings.Contains(strings.ToUpper(request.Program), "CREATE ") {
		return nil
	}
	return checkNotStackTrace(request.Program)
}

// checkNames refuses a file that is bound to no stream of the program. Data in a page may outlive its variable while the
// user types, and so may the choice of a table: those are only noted.
func checkNames(j *job.Job, tables []string) *diag.Failure {
	var streams []string
	for _, stream := range j.Streams {
		streams = append(streams, stream.Name)
	}
	for _, input := range j.Request.Streams {
		// A table that no statement reads has no stream, but its data is no mistake.
		if slices.Contains(streams, input.Name) || j.View(input.Name) != nil && j.View(input.Name).Definition != nil {
			continue
		}
		text := diag.Say("bad-request.stream", "name", input.Name, "streams", streams)
		if input.Open != nil {
			return diag.Invalid(text)
		}
		if strings.TrimSpace(input.Text) != "" {
			j.Note(&diag.Note{Severity: diag.Info, Text: text})
		}
	}
	if j.Request.Table != "" && !slices.Contains(tables, j.Request.Table) && !j.Request.Detail {
		return diag.Invalid(diag.Say("bad-request.table", "name", j.Request.Table, "tables", tables))
	}
	return nil
}
