package sample

import (
	"slices"
	"strings"

	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
)

// payloadReader yields the changes that a table's format makes of its messages.
type payloadReader struct {
	cursor
	payload *payload
	need    logical.Need
	// reports says that the job hears of the findings.
	reports bool
	report  *format.Report
	// published are the notes of the report when it had so many kinds of finding.
	published []*diag.Note
	kinds     int
	// values decodes a message that has no key, and so must give all the physical columns.
	values *format.Decoder
	// shown, if set, decodes the columns that no query needs, for the page to show.
	shown  *format.Decoder
	unread []int
	keyed  *keyedDecoder
	// nullInNotNull is the first such finding that the query would compute with.
	nullInNotNull *format.Finding
	messages      int
	pending       []logical.Element
	taken         int
}

func (p *payload) newReader(at cursor, need logical.Need, reports bool) (r *payloadReader, failure *diag.Failure) {
	r = &payloadReader{cursor: at, payload: p, need: need, reports: reports, report: p.use.NewReport(p.physical)}
	whole := format.Reading{Columns: p.physical.Columns, Metadata: p.formatMetadata(), Budget: p.job.Budget, Decoded: p.isRecoded()}
	reading := whole
	reading.Notice, reading.Read = r.notice, p.use.ColumnsRead(p.slots, need)
	if request := p.job.Request; reading.Read != nil && (request.Detail || request.Trace) {
		r.unread = slices.DeleteFunc(lists.Span(0, len(p.slots)), func(i int) bool { return slices.Contains(reading.Read, i) })
		r.shown, _ = p.use.NewDecoder(whole)
	}
	if p.key != nil {
		if r.keyed, failure = p.key.newDecoder(p, reading); failure != nil {
			return nil, failure
		}
	}
	r.values, failure = p.use.NewDecoder(reading)
	if failure != nil && r.keyed != nil {
		// The format cannot take the key's columns too, so a message without a key leaves them NULL.
		r.values, failure = nil, nil
	}
	return r, failure
}

func (r *payloadReader) notice(finding format.Finding) {
	if finding.Trouble == format.NullInNotNull && r.need.Computes && !slices.Contains(r.need.Unread, r.payload.slots[finding.Column]) {
		r.nullInNotNull = &finding
		return
	}
	r.report.Notice(finding)
}

func (r *payloadReader) Next(into *logical.Element) (bool, error) {
	for r.taken == len(r.pending) {
		r.pending, r.taken = r.pending[:0], 0
		text, found, err := r.nextMessage()
		if err != nil {
			return r.stop("", err)
		}
		if !found {
			r.publish(nil)
			return r.finish()
		}
		if failure := r.decode(r.payload.splitLine(text)); failure != nil {
			r.close()
			return false, failure
		}
		r.messages++
		// The job may fail further on, and never ask for the end. Only more messages can show that a missing key is optional.
		if kinds := r.report.Kinds(); kinds > r.kinds || kinds > 0 && r.messages&(r.messages-1) == 0 {
			r.kinds = kinds
			r.publish(nil)
		}
	}
	*into = r.pending[r.taken]
	r.taken++
	r.records++
	return true, nil
}

// publish passes on what has been found so far, after the entry of a failure if there is one.
func (r *payloadReader) publish(failed *format.Entry) {
	if !r.reports {
		return
	}
	entries := r.report.Entries()
	if failed != nil {
		entries = slices.Insert(entries, 0, failed)
	}
	r.published = r.payload.publish(entries, r.published)
	r.data.reading.Records = r.records
}

// nextMessage takes the next message. Blank lines between a topic's messages are none.
func (r *payloadReader) nextMessage() (message string, found bool, err *problem) {
	use := r.payload.use
	for {
		rest := r.text[r.pos:]
		var skipped, size int
		switch {
		case use.InFiles:
			message, size = r.values.Cut(rest, r.final)
		case use.IsJSON():
			skipped, size = cutJSONMessage(rest, r.final, r.payload.listed && !r.typed)
			message = strings.TrimSpace(rest[skipped:size])
		default:
			message, size = format.CutLine(rest, r.final)
		}
		if size == 0 && r.final {
			return "", false, nil
		}
		if size == 0 {
			if err = r.extend(); err != nil {
				return "", false, err
			}
			continue
		}
		r.recordLine = r.line + strings.Count(rest[:skipped], "\n")
		r.pos, r.line = r.pos+size, r.line+strings.Count(rest[:size], "\n")
		if use.InFiles || strings.TrimSpace(message) != "" {
			return message, true, nil
		}
	}
}

// decode adds the changes of a message to those pending.
func (r *payloadReader) decode(m message) *diag.Failure {
	p := r.payload
	if p.upserts() && m.tombstone && !m.keyed {
		if r.typed {
			return diag.Invalid(diag.Say("payload.no-key"))
		}
		return p.fail(r.recordLine, "", newProblem("payload.no-key"))
	}
	r.report.Begin(r.recordLine, m.value)
	changes, fault := r.changesOf(m)
	r.surveyKeys(changes)
	if fault != nil {
		failure, entry := r.report.Fail(fault)
		r.publish(entry)
		return failure
	}
	r.report.Count(changes)
	if r.nullInNotNull != nil {
		r.publish(nil)
		return r.report.FailOnNull(*r.nullInNotNull)
	}
	if r.shown != nil {
		r.fillUnread(changes, m.value)
	}
	for _, change := range changes {
		row := change.Row
		if len(p.metadata) > 0 {
			var failure *diag.Failure
			if row, failure = r.withMetadata(row, m); failure != nil {
				return failure
			}
		}
		if p.upserts() && change.Kind == value.Insert {
			change.Kind = value.UpdateAfter
		}
		r.pending = append(r.pending, logical.Element{Value: value.List(row), Kind: change.Kind})
	}
	return nil
}

func (r *payloadReader) changesOf(m message) ([]format.Change, *format.Fault) {
	switch {
	case r.keyed != nil && (m.keyed || r.values == nil):
		return r.keyed.decode(m, r.report, r.recordLine)
	case m.tombstone:
		return r.values.Tombstone(), nil
	case r.keyed != nil && r.reports && r.messages == 0:
		r.payload.assumeKeyInValue()
	}
	return r.values.Decode(m.value)
}

// fillUnread gives the columns that Flink does not look at their values, where they have good ones.
func (r *payloadReader) fillUnread(changes []format.Change, message string) {
	whole, _ := r.shown.Decode(message)
	for i := 0; i < len(changes) && len(whole) == len(changes); i++ {
		for _, column := range r.unread {
			changes[i].Row[column] = whole[i].Row[column]
		}
	}
}
