package sample

import (
	"slices"

	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/session"
	"tableplay/grammar/source"
)

// The keys of so many messages are listed for the diagram, and no more keys than this.
const (
	surveyedMessages = 20
	maxListedKeys    = 200
)

// newKeySurvey returns the record of a payload's keys, which its readers fill.
func (p *payload) newKeySurvey() *session.Payload {
	survey := &session.Payload{Format: p.use.Format, Filled: make([]bool, len(p.table.Stored))}
	if p.job.Payloads == nil {
		p.job.Payloads = map[source.Range]*session.Payload{}
	}
	p.job.Payloads[p.table.Range] = survey
	return survey
}

// surveyKeys lists the keys of the first messages, and of any later one that is the first to fill a column.
func (r *payloadReader) surveyKeys(changes []format.Change) {
	survey, wanted := r.payload.survey, r.messages < surveyedMessages
	for _, change := range changes {
		for i, slot := range r.payload.slots {
			if !survey.Filled[slot] && !change.Row[i].IsNull() {
				survey.Filled[slot], wanted = true, true
			}
		}
	}
	if !wanted {
		return
	}
	survey.Read = true
	for _, key := range r.report.Keys() {
		if key.Column == "" && len(survey.Keys) >= maxListedKeys {
			continue
		}
		if !slices.ContainsFunc(survey.Keys, func(known format.Key) bool { return known.Name == key.Name }) {
			survey.Keys = append(survey.Keys, key)
		}
	}
}
