package core

import (
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/session/option"
	"tableplay/grammar/source"
)

// otherMode offers batch mode for what only streaming refuses, and the reverse, if the program then runs.
func (t *trials) otherMode(f finding) []api.Fix {
	j := t.original.job
	mode, reason := api.BatchMode, diag.StreamingOnly
	if j.InBatch() {
		mode, reason = api.StreamingMode, diag.BatchOnly
	}
	if f.failure == nil || f.failure != t.original.failure || f.failure.Verdict != diag.Rejected || !f.failure.Because(reason) {
		return nil
	}
	fix := api.Fix{Title: j.Say("batch-mode.use-" + string(mode)), Edits: modeEdits(j, mode), Runs: true}
	if len(fix.Edits) == 0 {
		fix.Mode = mode
	}
	request := *j.Request
	request.Release, request.Language = j.Release.String(), j.Language
	if request, ok := Apply(request, fix); !ok || try(request).outcome() != api.Ran {
		return nil
	}
	return []api.Fix{fix}
}

// modeEdits writes a mode into a program. There are none if it has no place for one, or if the request overrules it.
func modeEdits(j *job.Job, mode api.Mode) []source.Edit {
	name := string(mode)
	switch value := j.ConfigPlaces[option.RuntimeMode]; {
	case j.Options.Mode != "":
	case !j.ModePlace.IsZero():
		return []source.Edit{source.Replace(j.ModePlace, "in"+strings.ToUpper(name[:1])+name[1:]+"Mode")}
	case j.Language == api.SQL && !value.IsZero():
		return []source.Edit{source.Replace(value, name)}
	case j.Language == api.SQL:
		return []source.Edit{{Text: "SET '" + option.RuntimeMode + "' = '" + name + "';\n"}}
	}
	return []source.Edit{}
}

// writtenMode returns the mode that the program asks for at the point where it runs the answer's table.
func (r *run) writtenMode() api.Mode {
	then := *r.job.Session
	if r.table != nil && r.table.Sink != nil && r.table.Sink.Moment != nil {
		then.Settings = r.table.Sink.Moment.Settings
	}
	return then.WrittenMode()
}

// withModeWritten returns a request whose program says what its options did. It reports false if the program has no place for that.
func withModeWritten(request api.Request) (api.Request, bool) {
	mode := request.Options.Mode
	if mode == "" {
		return request, true
	}
	request.Options.Mode = ""
	asWritten := try(request)
	if asWritten.writtenMode() == mode {
		return request, true
	}
	edits := modeEdits(asWritten.job, mode)
	request, ok := Apply(request, api.Fix{Edits: edits})
	return request, ok && len(edits) > 0
}
