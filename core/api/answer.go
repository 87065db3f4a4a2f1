package api

import "tableplay/grammar/source"

// Outcome is how a run ended.
type Outcome string

// The outcomes. Only Ran and Rejected speak for Flink.
const (
	Ran         Outcome = "ran"
	Rejected    Outcome = "rejected"
	Unsupported Outcome = "unsupported"
	OverLimit   Outcome = "limit"
	BadInput    Outcome = "bad-input"
	// NoTable is a program that builds no table.
	NoTable Outcome = "no-table"
)

// Answer is the result of a run. Outcome, Schema, Rows, Error and Unsupported concern the one table named by Table.
type Answer struct {
	Outcome     Outcome  `json:"outcome"`
	Table       string   `json:"table,omitempty"`
	Schema      []Column `json:"schema,omitzero"`
	PrintSchema string   `json:"printSchema,omitempty"`
	// Rows is the changelog.
	Rows  []Change    `json:"rows,omitzero"`
	Error *FlinkError `json:"error,omitempty"`
	// Unsupported is what tableplay lacks, or the limit that was passed.
	Unsupported string       `json:"unsupported,omitempty"`
	Diagnostics []Diagnostic `json:"diagnostics"`
	// Assumptions are those that bear on the table.
	Assumptions []Assumption `json:"assumptions,omitempty"`

	Language Language `json:"language"`
	Release  string   `json:"release"`
	// ReleaseReason says why the release was picked, if the request named none.
	ReleaseReason string `json:"releaseReason,omitempty"`
	// Batch says that the program itself asks for batch mode, whatever Options.Mode made of it.
	Batch bool `json:"batch,omitempty"`
	// CheckedAgainst says what this release's behaviour was checked against.
	CheckedAgainst string `json:"checkedAgainst"`

	// RowCount and FinalCount are the full lengths of Rows and Final, which MaxRows may have cut.
	RowCount   int `json:"rowCount"`
	FinalCount int `json:"finalCount,omitempty"`
	// Final is the table that the changelog leaves.
	Final [][]*string `json:"final,omitempty"`

	Tables     []TableInfo  `json:"tables,omitempty"`
	Streams    []StreamInfo `json:"streams,omitempty"`
	Mappings   []*Mapping   `json:"mappings,omitempty"`
	PassedOver []PassedOver `json:"passedOver,omitempty"`
	Drafts     []Draft      `json:"drafts,omitempty"`
	// Console is what the job itself would print.
	Console    string      `json:"console,omitempty"`
	Highlights []Highlight `json:"highlights,omitempty"`
	Steps      []Step      `json:"steps,omitempty"`
	Trace      *Trace      `json:"trace,omitempty"`
	State      []StatePart `json:"state,omitempty"`
	// StepRows are the first 10,000 rows that the inspected step had emitted.
	StepRows []Change `json:"stepRows,omitempty"`

	// Late lists the records that were dropped as late. LateCount is its full length, which MaxLate may have cut.
	Late      []LateRecord `json:"late,omitempty"`
	LateCount int          `json:"lateCount,omitempty"`
	// Refused is the live input that was left out.
	Refused []RefusedEvent `json:"refused,omitempty"`
}

// Column is a column, with its type as Flink summarises it.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// Change is one row of a changelog. Its values are as Flink prints them, and null for NULL.
type Change struct {
	Kind   string    `json:"kind"`
	Values []*string `json:"values"`
}

// FlinkError is Flink's refusal.
type FlinkError struct {
	// Stage is "compile", "build", "plan" or "run".
	Stage   string     `json:"stage"`
	Line    int        `json:"line,omitempty"`
	Class   string     `json:"class,omitempty"`
	Message string     `json:"message"`
	Cause   *Exception `json:"cause,omitempty"`
}

// Exception is a Java exception.
type Exception struct {
	Class   string `json:"class"`
	Message string `json:"message"`
}

// Severity says how much a diagnostic matters.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)

// Diagnostic is one thing said about one place.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Code     string   `json:"code"`
	// File is set for a place in an added file. Line and Column count from 1, and are 0 where there is no place.
	File   string       `json:"file,omitempty"`
	Line   int          `json:"line"`
	Column int          `json:"column"`
	Range  source.Range `json:"range"`
	Title  string       `json:"title"`
	// Message is our explanation.
	Message string `json:"message"`
	// Flink is Flink's own exception, if Flink rejects this.
	Flink *FlinkError `json:"flink,omitempty"`
	// Unsupported marks a gap of ours.
	Unsupported bool      `json:"unsupported,omitempty"`
	Related     []Related `json:"related,omitempty"`
	Fixes       []Fix     `json:"fixes"`
	// Missing marks the refusal of a table, a view or a function that is not in the catalog.
	Missing bool `json:"-"`
}

// Related is another place that bears on a diagnostic.
type Related struct {
	Range   source.Range `json:"range"`
	Line    int          `json:"line"`
	Message string       `json:"message"`
}

// Fix is a change that the engine has tried.
type Fix struct {
	Title string        `json:"title"`
	Edits []source.Edit `json:"edits"`
	// Release, if set, is the release to switch to.
	Release string `json:"release,omitempty"`
	// Mode, if set, is the runtime mode to switch to: see [Options].
	Mode Mode `json:"mode,omitempty"`
	// Runs is false if the change mends this error, and another stands behind it.
	Runs bool `json:"runs"`
}

// TableInfo is a table that the program builds. The printed ones come first.
type TableInfo struct {
	ID    string       `json:"id"`
	Range source.Range `json:"range"`
	// Use is the call that prints, converts or inserts it, if any.
	Use    string   `json:"use,omitempty"`
	Schema []Column `json:"schema,omitempty"`
	// Blocked is the outcome that keeps it from running, if one is known before it runs.
	Blocked Outcome `json:"blocked,omitempty"`
	// Kind, Statement and Line are set in a script.
	Kind      TableKind    `json:"kind,omitempty"`
	Statement source.Range `json:"statement,omitzero"`
	Line      int          `json:"line,omitempty"`
}

// TableKind says what one of a script's tables is.
type TableKind string

// The kinds. A sink's rows are those that one insert writes to it.
const (
	SourceTable TableKind = "source"
	ViewTable   TableKind = "view"
	QueryTable  TableKind = "query"
	SinkTable   TableKind = "sink"
)

// StreamOrigin says where a stream's records come from.
type StreamOrigin string

// The origins.
const (
	// InlineData is written in the program.
	InlineData StreamOrigin = "inline"
	// GivenData came with the request.
	GivenData StreamOrigin = "given"
	// MadeUpData stands in for a source that was given no data.
	MadeUpData StreamOrigin = "made-up"
	// DerivedData is a later stream variable, or a table that reads what the program inserts. Data could be bound to it.
	DerivedData StreamOrigin = "derived"
)

// StreamInfo is a sample-stream box.
type StreamInfo struct {
	Name   string       `json:"name"`
	Range  source.Range `json:"range"`
	Origin StreamOrigin `json:"origin"`
	// Source is the call or connector that the data stands in for.
	Source string `json:"source,omitempty"`
	// Type is the element type, as the program's language writes it.
	Type string `json:"type"`
	// TypeInferred says that the program declares no type, so the data or the user decides it.
	TypeInferred bool     `json:"typeInferred,omitempty"`
	Fields       []Column `json:"fields,omitempty"`
	// Text is inline or made-up data in a form that can be edited and sent back.
	Text    string   `json:"text,omitempty"`
	Reading *Reading `json:"reading,omitempty"`
}

// Reading says how data was read.
type Reading struct {
	// Options are the settings that applied, given or detected.
	Options ReadOptions `json:"options"`
	Summary string      `json:"summary"`
	Records int         `json:"records"`
	// TableFormat is the format of the table that the data is for, such as "debezium-json", if tableplay can decode it.
	TableFormat string `json:"tableFormat,omitempty"`
	// Preview is the first records, field by field.
	Preview  [][]*string   `json:"preview,omitempty"`
	Problems []DataProblem `json:"problems,omitempty"`
}

// DataProblem is a bad record, or an ambiguity.
type DataProblem struct {
	Line    int    `json:"line,omitempty"`
	Field   string `json:"field,omitempty"`
	Message string `json:"message"`
	// Silent says that Flink would go on without a word, though a value or a record is lost or changed.
	Silent bool `json:"silent,omitempty"`
	// Option is the key of ReadOptions that settles it, with the values to choose from.
	Option  string   `json:"option,omitempty"`
	Choices []string `json:"choices,omitempty"`
}

// PassedOver is code that was not run, since it cannot change the result.
type PassedOver struct {
	Range  source.Range `json:"range"`
	Reason string       `json:"reason"`
}

// Draft is a guess at a class that the program uses and does not declare. Sent back as a File, it can be edited.
type Draft struct {
	Class string `json:"class"`
	File  File   `json:"file"`
}
