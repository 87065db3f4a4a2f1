package format

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// maxEntries bounds the work of explaining, which reads the message again for each.
const maxEntries = 50

// Table is what the explanations of a payload point at, and what their fixes change.
type Table struct {
	Name    string
	Range   source.Range
	Columns []types.Field
	// Places has one for each column, or is nil.
	Places []Place
	// Taken holds the names of all the table's columns, also of those that are not physical.
	Taken []string
	// Advice, if set, is a last sentence for what might be cured by reading the data in another way.
	Advice diag.Text
}

// Place is where a column is declared. Type is zero unless that is in SQL.
type Place struct{ Name, Type source.Range }

// Report gathers the findings of one reading of a payload, and explains the first of each kind.
type Report struct {
	use   Use
	table Table
	// line and message are the current ones, and messages counts those that have had keys to miss.
	line     int
	message  string
	messages int
	entries  []*Entry
	byKind   map[entryKind]*Entry
	// header is the line that holds the columns' names, if one does.
	header int
}

type entryKind struct {
	trouble Trouble
	field   string
}

// Entry is the first finding of its kind.
type Entry struct {
	Finding
	Line int
	// Problem says what is wrong, and Note says that with the place and the fixes.
	Problem diag.Text
	Note    *diag.Note
	// Rereadable says that the data may just not be meant as the payload.
	Rereadable bool

	count int
	// unexplained says that a key is missing, and that the message gives no sign of why.
	unexplained bool
}

// NewReport returns an empty report.
func (u Use) NewReport(table Table) *Report {
	return &Report{use: u, table: table, byKind: map[entryKind]*Entry{}}
}

// Begin says which message the next findings are about.
func (r *Report) Begin(line int, message string) { r.line, r.message = line, message }

// Count adds to the number of rows that have been read.
func (r *Report) Count(changes []Change) {
	for _, change := range changes {
		if change.Kind.Adds() {
			r.messages++
		}
	}
}

// Notice is a decoder's [Reading.Notice].
func (r *Report) Notice(finding Finding) {
	if finding.Trouble == HeaderRow {
		r.header = r.line
	} else if r.line == r.header {
		return
	}
	kind := entryKind{finding.Trouble, finding.Field}
	if known := r.byKind[kind]; known != nil {
		known.count++
		return
	}
	if len(r.byKind) == maxEntries {
		return
	}
	entry := r.explain(finding)
	r.byKind[kind], r.entries = entry, append(r.entries, entry)
}

// Kinds returns how many kinds of finding there have been.
func (r *Report) Kinds() int { return len(r.byKind) }

// Entries returns what there is to say so far. A key that some records lack, and that no other resembles, is only worth a note.
func (r *Report) Entries() []*Entry {
	var entries []*Entry
	var optional []string
	var first *Entry
	for _, entry := range r.entries {
		if entry.unexplained && (entry.count < r.messages || strings.Contains(entry.Field, ".") && r.messages > 1) {
			optional = append(optional, entry.Field)
			if first == nil {
				first = entry
			}
			continue
		}
		// All the columns of a message that is wrapped in an envelope are missing for the one reason.
		sameCause := func(other *Entry) bool { return other.Field == "" && other.Problem.Key == entry.Problem.Key }
		if !slices.ContainsFunc(entries, sameCause) {
			entries = append(entries, entry)
		}
	}
	if first != nil {
		text := diag.Say("payload-null.optional", "name", r.table.Name, "fields", optional, "line", first.Line)
		entries = append(entries, &Entry{Note: &diag.Note{Severity: diag.Info, Range: r.table.Range, Text: text}})
	}
	return entries
}

func (r *Report) place(finding Finding) source.Range {
	if finding.Field != "" && r.table.Places != nil && !r.table.Places[finding.Column].Name.IsZero() {
		return r.table.Places[finding.Column].Name
	}
	return r.table.Range
}

// explain makes the entry of a finding that does not stop the job.
func (r *Report) explain(finding Finding) *Entry {
	entry, fixes := r.diagnose(finding)
	if r.use.InFiles && r.use.IsCSV() && r.use.isSet(ignoreErrors) && !r.use.flag(ignoreErrors) &&
		!r.use.Release.Has(release.CSVFilesReadIgnoreErrors) && (finding.Dropped || finding.Trouble == BadValue) {
		entry.Problem = diag.Say("payload.and", "first", entry.Problem, "second", diag.Say("payload.even-false", "option", r.use.Prefix()+ignoreErrors))
	}
	args := []any{"name", r.table.Name, "line", r.line, "field", entry.Field, "problem", r.withAdvice(entry)}
	note := diag.Warn(r.place(entry.Finding), "payload-null.silent", args...)
	switch {
	case finding.Dropped:
		note.Text = diag.Say("payload-null.dropped", args...)
	case entry.Field != "" && slices.Contains([]Trouble{BadValue, Malformed}, finding.Trouble):
		note.Text = diag.Say("payload-null.ignored", args...)
	case entry.Field != "" && slices.Contains([]Trouble{MissingKey, TooManyDigits}, finding.Trouble):
		note.Text = diag.Say("payload-null", args...)
	case finding.Trouble == Filtered:
		note.Severity = diag.Info
	}
	note.Fixes, entry.Note = fixes, note
	return entry
}

func (r *Report) withAdvice(entry *Entry) diag.Text {
	if !entry.Rereadable || r.table.Advice.IsZero() {
		return entry.Problem
	}
	return diag.Say("payload.and", "first", entry.Problem, "second", r.table.Advice)
}

// Fail returns the failure of the job at a fault, with its entry. The entries that it makes needless are dropped.
func (r *Report) Fail(fault *Fault) (*diag.Failure, *Entry) {
	finding := fault.Finding
	if r.line == r.header {
		finding = Finding{Trouble: HeaderRow}
	}
	r.entries = slices.DeleteFunc(r.entries, func(entry *Entry) bool { return entry.Line == r.line })
	if !fault.isFlinks() {
		failure := diag.Unsupported("%s", fault.Message).At(r.table.Range)
		return failure, &Entry{Line: r.line, Problem: failure.Text, Rereadable: true}
	}
	entry, fixes := r.diagnose(finding)
	args := []any{"name", r.table.Name, "line", r.line, "problem", r.withAdvice(entry)}
	failure := diag.Reject(fault.Class, "%s", fault.Message).During(diag.Run).Explain("payload-failure", args...)
	switch {
	case !r.use.Release.Has(release.RecordedFormats):
		failure = diag.Unsupported("the exception of the format %s on Flink %s", r.use.Name, r.use.Release).Explain("payload-failure.unrecorded", args...)
	case finding.Trouble == NoBefore && !r.use.envelope.differences:
		failure.Explain("cdc-null-before", args...)
	}
	failure.Fixes = fixes
	return failure.At(r.place(entry.Finding)), entry
}

// FailOnNull returns our refusal to go on after a column that is NOT NULL has been given NULL.
func (r *Report) FailOnNull(finding Finding) *diag.Failure {
	return diag.Unsupported("computing with NULL in the NOT NULL column %s", finding.Field).At(r.place(finding)).
		Explain("payload-failure.not-null", "name", r.table.Name, "line", r.line, "field", finding.Field)
}
