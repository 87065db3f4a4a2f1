package format

import (
	"fmt"

	"tableplay/core/internal/diag"
	"tableplay/core/types"
)

// Trouble is a kind of thing that is wrong with a message.
type Trouble uint8

// The troubles.
const (
	// BadValue is a value that its type cannot take. The field is NULL if parse errors are ignored.
	BadValue Trouble = iota
	// MissingKey is a field for which a JSON object has no key.
	MissingKey
	// Malformed is text that is not JSON, or not CSV.
	Malformed
	// NotAnObject is JSON of another kind where a message should be an object.
	NotAnObject
	// TooFewCells and TooManyCells are of a line of CSV.
	TooFewCells
	TooManyCells
	// NoOperation, UnknownOperation, NoBefore and NoRow are of an envelope.
	NoOperation
	UnknownOperation
	NoBefore
	NoRow
	// Filtered is a message of a database or table that the options leave out.
	Filtered
	// WrongSize is a message of the format raw that is not as long as its number.
	WrongSize

	// TooManyDigits is a decimal that becomes NULL. It and the rest never fail a job.
	TooManyDigits
	// NotTrue is text that becomes FALSE, though it does not say "false".
	NotTrue
	// FractionLost is a number that is cut to fit an integer.
	FractionLost
	// NoSuchDay is a date such as 30 February, which becomes another.
	NoSuchDay
	// TextAfter is text that follows a message's first JSON value, and is not read.
	TextAfter
	// NullInNotNull is NULL in a column that is declared NOT NULL, which no format checks.
	NullInNotNull
	// OldOfAnotherRow is a column that an update's old row has as NULL, since it changed in another row of the message.
	OldOfAnotherRow
	// HeaderRow is a first line of CSV that holds the columns' names.
	HeaderRow
)

// Finding is something wrong with a message, which Flink either fails on or passes over in silence.
type Finding struct {
	Trouble Trouble
	// Field is the path to a part of the row, as in "address.city", with its type. Column is the position of the column that holds it.
	// A finding about the whole message has no Field.
	Field  string
	Type   *types.Type
	Column int
	// Text is what stands in the message, and Quoted says that it is a JSON string.
	Text   string
	Quoted bool
	// Dropped says that the message gave no rows, or no more, since parse errors are ignored.
	Dropped bool
}

// Fault is a finding that stops the reading.
type Fault struct {
	Finding
	// Exception is the innermost one. Without a class, Message names something that is not modelled.
	diag.Exception
}

const (
	ioException           = "java.io.IOException"
	runtimeException      = "java.lang.RuntimeException"
	nullPointerException  = "java.lang.NullPointerException"
	illegalStateException = "java.lang.IllegalStateException"
	numberFormatException = "java.lang.NumberFormatException"
	flinkJSONException    = "org.apache.flink.formats.json.JsonParseException"
	jackson               = "org.apache.flink.shaded.jackson2.com.fasterxml.jackson."
)

func newFault(trouble Trouble, class, format string, args ...any) *Fault {
	return &Fault{Finding{Trouble: trouble}, diag.Exception{Class: class, Message: fmt.Sprintf(format, args...)}}
}

func notModelled(what string) *Fault { return newFault(Malformed, "", "%s", what) }

func (f *Fault) isFlinks() bool { return f.Class != "" }

func (f *Fault) about(text string) *Fault {
	f.Text = text
	return f
}
