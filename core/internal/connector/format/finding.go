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

// part is a place in the type of a message: the message itself, a column, a field of a row, or the items of a collection.
type part struct {
	name string
	t    *types.Type
	// path and column are a finding's Field and Column. The parts of an envelope have no path.
	path   string
	column int
	// slot is the position in the row that holds the part. Fields may be fewer than the type's, if some are not read.
	slot   int
	fields []*part
	byName map[string]*part
	items  *part
	// sparse says that it is usual for the row's keys to be missing.
	sparse bool
}

// newPart describes a type and all that is in it.
func newPart(name string, t *types.Type, path string, column int) *part {
	p := &part{name: name, t: t, path: path, column: column}
	switch t.Root {
	case types.Row:
		for slot, field := range t.Fields {
			p.add(newPart(field.Name, field.Type, path+"."+field.Name, column), slot)
		}
	case types.Array, types.Map:
		p.items = newPart(name, t.Elem, path, column)
	case types.Multiset:
		p.items = newPart(name, types.Of(types.Integer), path, column)
	}
	return p
}

// rowPart describes the physical columns, of which only some may be read.
func rowPart(name string, columns []types.Field, read []int) *part {
	p := &part{name: name, t: types.RowOf(columns...)}
	for _, slot := range read {
		p.add(newPart(columns[slot].Name, columns[slot].Type, columns[slot].Name, slot), slot)
	}
	return p
}

func (p *part) add(field *part, slot int) {
	if p.byName == nil {
		p.byName = map[string]*part{}
	}
	field.slot, p.fields, p.byName[field.name] = slot, append(p.fields, field), field
}

func (p *part) holds(root types.Root) bool {
	for _, field := range p.fields {
		if field.holds(root) {
			return true
		}
	}
	return p.t.Root == root || p.items != nil && p.items.holds(root)
}

func (p *part) finding(trouble Trouble, text string) Finding {
	return Finding{Trouble: trouble, Field: p.path, Type: p.t, Column: p.column, Text: text}
}

// blame makes a fault one of this part's value.
func (p *part) blame(fault *Fault, s scalar) *Fault {
	if fault != nil && fault.Trouble == BadValue && fault.Type == nil {
		fault.Finding = p.finding(BadValue, s.text)
		fault.Quoted = s.kind == stringToken
	}
	return fault
}
