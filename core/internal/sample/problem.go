package sample

import (
	"cmp"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
)

// problem is something wrong with the data, not yet tied to a place in it.
type problem struct {
	text diag.Text
	// option, if set, is the reading option that settles the problem with one of the choices.
	option  string
	choices []string
	// field is the path within a nested record.
	field string
	// linesAhead, if set, places the problem in text that no reader has reached: 1 is the reader's own line.
	linesAhead int
}

func newProblem(key string, args ...any) *problem { return &problem{text: diag.Say(key, args...)} }

func ambiguity(option string, choices []string, key string, args ...any) *problem {
	return &problem{text: diag.Say(key, args...), option: option, choices: choices}
}

// sentence says what the problem is, where it is, and which option settles it.
func (p *problem) sentence(stream string, line int, field string) diag.Text {
	what := p.text
	switch p.option {
	case "":
	case "encoding":
		what = diag.Say("sample-data.settle-encoding", "problem", what, "name", stream, "choices", p.choices)
	default:
		what = diag.Say("sample-data.settle", "problem", what, "option", p.option, "choices", p.choices)
	}
	switch {
	case line > 0 && field != "":
		return diag.Say("sample-data", "name", stream, "line", line, "field", field, "problem", what)
	case line > 0:
		return diag.Say("sample-data.on-line", "name", stream, "line", line, "problem", what)
	}
	return diag.Say("sample-data.anywhere", "name", stream, "problem", what)
}

func (d *data) warn(line int, field string, p *problem) {
	d.warnings = append(d.warnings, d.report(line, field, p))
}

func (d *data) fail(line int, field string, p *problem) *diag.Failure {
	return diag.Invalid(d.report(line, field, p)).At(d.spec.Range)
}

// report lists a problem in the stream's box, and returns it as a sentence that names its place.
func (d *data) report(line int, field string, p *problem) diag.Text {
	if p.linesAhead > 0 {
		line = max(line, 1) + p.linesAhead - 1
	}
	field = cmp.Or(p.field, field)
	if isNumbered(field) {
		field = d.shownName(field)
	}
	listed := api.DataProblem{Line: line, Field: field, Message: p.text.In(d.session.Locale), Option: p.option, Choices: p.choices}
	same := func(other api.DataProblem) bool { return other.Line == line && other.Message == listed.Message }
	if !slices.ContainsFunc(d.reading.Problems, same) {
		d.reading.Problems = append(d.reading.Problems, listed)
	}
	return p.sentence(d.spec.Name, line, field)
}
