// Package assist answers an editor's questions about a place in a program: what could be typed there, what stands
// there and of which type, and which call's arguments are being written.
//
// It reads the scopes that building the job recorded. Where half-typed text kept the job from getting that far,
// it builds a copy of the program with the text at the cursor closed off. In SQL it reads the statement's tokens
// instead (sql_site.go). Start reading at [At].
package assist

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/program"
	"tableplay/core/internal/session"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// place is a cursor in a built job.
type place struct {
	site
	job *job.Job
}

func placeAt(j *job.Job, offset int) *place {
	text := j.Files.List[0].Range.In(j.Text)
	p := &place{site: siteAt(text, min(max(offset, 0), len(text))), job: j}
	if j.Language != api.SQL {
		p.scanCode(j.Language == api.Scala)
	}
	return p
}

// At returns all that is known of an offset in a built job's program.
func At(j *job.Job, offset int) api.Assistance {
	p := placeAt(j, offset)
	if inSQL := p.inSQL(); inSQL != nil {
		return inSQL.assist()
	}
	answer := api.Assistance{Replace: p.word}
	if p.inComment {
		return answer
	}
	answer.Hover, answer.Tree = p.hover(), p.tree()
	answer.Signature = p.signature()
	answer.Completions = p.completions()
	return answer
}

// scopesAt returns the innermost scopes round an offset. An operation records several: its input's, and its result's.
func scopesAt(j *job.Job, offset int) []session.Scope {
	var found []session.Scope
	for _, scope := range j.Scopes {
		switch size := length(scope.Range); {
		case !covers(scope.Range, offset):
		case len(found) == 0 || size < length(found[0].Range):
			found = []session.Scope{scope}
		case size == length(found[0].Range):
			found = append(found, scope)
		}
	}
	return found
}

func length(r source.Range) int { return r.End - r.Start }

// columnsAt returns the columns that can be named at an offset, or the stream's fields inside a field list.
func columnsAt(j *job.Job, offset int) []types.Field {
	var columns []types.Field
	for _, scope := range scopesAt(j, offset) {
		for _, column := range scope.Columns {
			if types.IndexOf(columns, column.Name) < 0 && !isMadeUp(column.Name) {
				columns = append(columns, column)
			}
		}
	}
	return columns
}

func isMadeUp(name string) bool {
	return strings.HasPrefix(name, "EXPR$") || strings.Contains(name, "(")
}

// knows reports whether a job got as far as the operation round an offset.
func knows(j *job.Job, offset int) bool {
	return len(scopesAt(j, offset)) > 0 || mappingAt(j, offset) != nil
}

func mappingAt(j *job.Job, offset int) *session.Mapping {
	i := slices.IndexFunc(j.Mappings, func(m *session.Mapping) bool { return m.Range.Contains(offset) })
	if i < 0 {
		return nil
	}
	return j.Mappings[i]
}

// probe builds the program with a filler in place of a range, and returns the first build that reaches the range.
// The second try also drops the rest of the line, and closes the brackets that are open.
func (p *place) probe(cut source.Range, filler string) *job.Job {
	lineEnd := len(p.text)
	if i := strings.IndexByte(p.text[cut.End:], '\n'); i >= 0 {
		lineEnd = cut.End + i
	}
	open := slices.DeleteFunc(slices.Clone(p.calls), func(c openCall) bool { return c.open >= cut.Start })
	for _, rest := range []string{p.text[cut.End:], strings.Repeat(")", len(open)) + ";" + p.text[lineEnd:]} {
		request := *p.job.Request
		request.Program, request.Language, request.Release = p.text[:cut.Start]+filler+rest, p.job.Language, p.job.Release.String()
		if built := program.Build(job.New(&request)); knows(built, cut.Start) {
			return built
		}
	}
	return p.job
}

// reaching returns a job that gets as far as the cursor, with a filler in place of a range if that is needed.
func (p *place) reaching(cut source.Range, filler string) *job.Job {
	if len(p.calls) == 0 || knows(p.job, p.offset) {
		return p.job
	}
	return p.probe(cut, filler)
}
