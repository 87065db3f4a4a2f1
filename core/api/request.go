// Package api holds the requests and answers of the engine, as the command line, the page and the Worker exchange
// them in JSON. Programs rely on these shapes: add to them, and never rename or remove.
//
// Every range is a span of UTF-8 bytes in the program. Added files follow the program in the same offsets,
// each after one newline. In texts for people, code stands in Markdown's code spans and nothing else is markup.
//
// The engine's calls, by the names that the browser build takes:
//
//	run         Request        Answer
//	compare     Request        Comparison
//	feed        FeedRequest    Feed
//	assist      AssistRequest  Assistance
//	convert     ConvertRequest Conversion
//	export      Request        Project
//	download    DownloadRequest Download
//	lookup      LookupRequest  Lookup
//	encodeLink  State          Link
//	decodeLink  Link           State
//	blankSecrets State         Secrets
//
// A call that cannot be served answers with a [Refusal].
package api

import "io"

// Language is the language of a program.
type Language string

// The languages.
const (
	Java  Language = "java"
	Scala Language = "scala"
	SQL   Language = "sql"
)

// IsKnown reports whether it is one of the languages, or is left to be told from the code.
func (l Language) IsKnown() bool { return l == "" || l == Java || l == Scala || l == SQL }

// Request is a program with its data, and what is wanted of the run.
type Request struct {
	Program string `json:"program"`
	// Language and Release ("1.11", "1.20", "2.2", "2.3") are taken from the code when empty.
	Language Language `json:"language,omitempty"`
	Release  string   `json:"release,omitempty"`
	// BuiltFor is the version that the project's build names, if that is from 1.12 to 1.15 and Release is empty. Java and Scala
	// then run on 1.20, with the calls of 1.11 too.
	BuiltFor string `json:"-"`
	// Locale is a language tag such as "zh-CN".
	Locale  string        `json:"locale,omitempty"`
	Files   []File        `json:"files,omitempty"`
	Streams []StreamInput `json:"streams,omitempty"`
	Options Options       `json:"options,omitzero"`
	// Events are fed after the streams' own records.
	Events []Event `json:"events,omitempty"`
	// Table is the ID of the table to run. By default it is result, else the last printed or converted, else the last.
	// In a script it is the last query, else the last insert.
	Table string `json:"table,omitempty"`
	// MaxRows caps the changes and the final rows that the answer lists. Zero lists all.
	MaxRows int `json:"maxRows,omitempty"`
	// MaxLate caps the late records that the answer lists. Zero lists all.
	MaxLate int `json:"maxLate,omitempty"`
	// Detail asks for what the page draws: records, steps, the final table, the console.
	Detail bool `json:"detail,omitempty"`
	// Trace asks for the player's trace.
	Trace   bool     `json:"trace,omitempty"`
	Inspect *Inspect `json:"inspect,omitempty"`
	// SkipFixes leaves out the fixes and the comparison with other releases, each of which costs a further run.
	SkipFixes bool `json:"skipFixes,omitempty"`
	// PlanOnly keeps the program's jobs from running, in the trials of its fixes too. core.Check sets it.
	PlanOnly bool `json:"-"`
	// Work, if set, replaces the usual budget of work. Only the host can set it.
	Work int64 `json:"-"`
	// AnswerBytes, if set, replaces the usual bound on the size of the rows that the answer lists. Only the host can set it.
	AnswerBytes int `json:"-"`
	// Stop, if set, is asked now and then as records are read. If it says yes, the run ends with the outcome limit.
	Stop func() bool `json:"-"`
}

// File is a further source file, such as an element class, or a resource. A script runs after the .sql files, and takes
// the values of its ${name} from the .properties files.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// StreamInput is sample data for one stream.
type StreamInput struct {
	// Name is the stream variable, or the table of a CREATE TABLE.
	Name string `json:"name"`
	Text string `json:"text"`
	// Attachment, counting from 1, names a byte array passed beside the request in place of Text.
	Attachment int `json:"attachment,omitempty"`
	// Open, if set, supplies the data in place of Text, once for each reading.
	Open func() (io.ReadCloser, error) `json:"-"`
	// Type is the element type picked in the page, as Java writes it: "Tuple2<String, Long>". It serves where the
	// program declares none.
	Type string      `json:"type,omitempty"`
	Read ReadOptions `json:"read,omitzero"`
}

// ReadOptions settle how data is read. What is left empty is detected.
type ReadOptions struct {
	// Format is "csv", "json" or "text".
	Format    string `json:"format,omitempty"`
	Delimiter string `json:"delimiter,omitempty"`
	// Encoding is a WHATWG label, and is never detected: without it or a byte order mark, bytes must be UTF-8.
	// It does not apply to a Text that is valid UTF-8.
	Encoding string `json:"encoding,omitempty"`
	// Header is "yes" or "no".
	Header string `json:"header,omitempty"`
	// Decimal is "." or ",".
	Decimal string `json:"decimal,omitempty"`
	// Epoch is "seconds", "milliseconds", or "none" where digits are a date such as 202401310915.
	Epoch string `json:"epoch,omitempty"`
	// DateOrder is "dmy", "mdy" or "ymd".
	DateOrder string `json:"dateOrder,omitempty"`
	// As is for a table with a format: "payload" decodes the data as that format does, and "values" reads it as a plain table.
	As string `json:"as,omitempty"`
}

// Options are the switches of a run.
type Options struct {
	// Mode, if set, is the runtime mode of every job, whatever the program says.
	Mode Mode `json:"mode,omitempty"`
	// StaysOpen withholds the final watermark, as a stream that has not ended does.
	StaysOpen bool `json:"staysOpen,omitempty"`
	// WatermarkAtEnd sends no watermark between records, as when all arrive within one watermark interval.
	WatermarkAtEnd bool `json:"watermarkAtEnd,omitempty"`
	// TimeZone is the session's, unless the program sets one. By default it is the JVM's.
	TimeZone string `json:"timeZone,omitempty"`
	// JVMTimeZone is the one that java.sql dates, SimpleDateFormat and ZoneId.systemDefault() use. It is UTC by default.
	JVMTimeZone string `json:"jvmTimeZone,omitempty"`
	// Interleave is "alternate", "sequence" (one stream after the other) or "time" (by timestamp).
	Interleave string `json:"interleave,omitempty"`
	// Order lists stream names, one for each record to take, before Interleave applies to the rest.
	Order []string `json:"order,omitempty"`
	// Clock is the processing time at the start, in milliseconds since 1970.
	Clock int64 `json:"clock,omitempty"`
	Seed  int64 `json:"seed,omitempty"`
}

// Mode is a runtime mode.
type Mode string

// The runtime modes.
const (
	StreamingMode Mode = "streaming"
	BatchMode     Mode = "batch"
)

// EventKind is a kind of input.
type EventKind string

// The kinds of input. EndEvent sends the final watermark to every stream, and nothing is taken after it.
const (
	RecordEvent    EventKind = "record"
	WatermarkEvent EventKind = "watermark"
	ClockEvent     EventKind = "clock"
	EndEvent       EventKind = "end"
)

// Event is live input.
type Event struct {
	Kind   EventKind `json:"kind"`
	Stream string    `json:"stream,omitempty"`
	// Text is a record, in the stream's format.
	Text string `json:"text,omitempty"`
	// Millis is a watermark, or the amount by which the clock advances: by itself, or before a record.
	Millis int64 `json:"millis,omitempty"`
}

// Inspect asks for a step's state and, in a request without Trace, for its rows.
type Inspect struct {
	Step int `json:"step"`
	// After is the number of ticks played.
	After int `json:"after"`
}

// State is what a link or a draft holds.
type State struct {
	Program  string        `json:"program"`
	Language Language      `json:"language,omitempty"`
	Release  string        `json:"release,omitempty"`
	Files    []File        `json:"files,omitempty"`
	Streams  []StreamInput `json:"streams,omitempty"`
	Options  Options       `json:"options,omitzero"`
	Events   []Event       `json:"events,omitempty"`
	Table    string        `json:"table,omitempty"`
	// Position is the number of ticks played, if the player is not at the end.
	Position *int `json:"position,omitempty"`
	// View is the tab of the result that is open, if it is not the first.
	View string `json:"view,omitempty"`
}

// Request returns the request that runs the state.
func (s State) Request() Request {
	return Request{
		Program: s.Program, Language: s.Language, Release: s.Release, Files: s.Files,
		Streams: s.Streams, Options: s.Options, Events: s.Events, Table: s.Table,
	}
}
