package host

import (
	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Func is the body of a native method. A failure without a range is put at the method's name.
type Func func(c *Call) (Value, error)

// Call is one call of a native method, constructor, field or Scala operator.
type Call struct {
	*Machine
	// Receiver is nil for a static member. After an implicit conversion it is the converted value.
	Receiver      Value
	ReceiverRange source.Range
	// Name is the method's, or "new", or an operator: "===", "unary_!".
	Name string
	// Range is the whole call with its receiver. Parens is from ( to ), and zero if none are written.
	Range, NameRange, Parens source.Range
	// Args are flat: an array or a Scala xs: _* that is passed for a variadic parameter arrives item by item.
	Args     []Arg
	TypeArgs []typeinfo.Ref
	// Unpacked is that array, if one was passed.
	Unpacked *Array
	// Unmade is set once the call has been left out, since it met an [Unknown].
	Unmade bool
	// Assigning is the variable that the result goes straight into, if any.
	Assigning *Variable
	// Syntax is the call as written: a *jvm.Call, Select, Binary, Unary, New, Name or Interpolated. It may be nil.
	Syntax jvm.Expr
}

// Arg is one argument.
type Arg struct {
	Value Value
	Range source.Range
	// Name is set for Scala's name = value.
	Name string
	// Spread marks Scala's xs: _*, until the overload is picked. Whole marks Java's (Object) xs, which is never spread.
	Spread, Whole bool
	// Declared is the type that javac gives it. It is set only where that may pick another overload than its value would.
	Declared *typeinfo.Ref
}

// Machine is what natives share for the length of a job.
type Machine struct {
	Job     *job.Job
	Library *Library
	Program Program
	// WrapStream makes a DataStream of a node. The package that declares the class sets it.
	WrapStream func(*logical.Stream) Value
	// Older, if set, serves the methods that Library refuses. It is for code that was written for a release between the two.
	Older *Library
	// Phase is what the interpreter is doing now.
	Phase Phase
	// Collector takes the rows of the table function that is running.
	Collector Value
	// Tested gathers the conditions that a dry run could not decide.
	Tested []Value
	// Slept is the milliseconds that the program has waited, by which its clock has moved on.
	Slept int64

	readsClock bool
	states     []any
}

// Phase is a reason for running a program's code.
type Phase uint8

// The phases.
const (
	// Building runs main, which builds streams and tables.
	Building Phase = iota
	// DryRun runs a function on an [Unknown] record, to learn what it reads and returns. Nothing may be recorded.
	DryRun
	// Running runs a function on a real record.
	Running
)

// Program is what natives may ask of the interpreter.
type Program interface {
	// Blank returns an object whose fields hold their defaults, as a deserializer makes it.
	Blank(class *typeinfo.Class) (Instance, error)
	// Namesake returns the program's class of a binary name, or else one of the same simple name, or nil.
	Namesake(name string) *typeinfo.Class
	// Constant returns the constant of one of the program's enums, or nil.
	Constant(enum *typeinfo.Class, name string) Value
	// Copy returns a function or a function object with state of its own, as serializing it does.
	Copy(function Value) Value
	// Unserializable returns what keeps Java from serializing a function or a function object, or nil.
	Unserializable(function Value) *Flaw
	// SyntaxAt returns the expression that is written at a range, or the declaration whose name is, or nil.
	SyntaxAt(at source.Range) jvm.Node
}

// Scala reports whether the program is in Scala.
func (m *Machine) Scala() bool { return m.Library.scala }

// Now returns the simulated time in milliseconds.
func (m *Machine) Now() int64 {
	if !m.readsClock {
		m.readsClock = true
		m.Job.Assume(session.Assumption{Kind: api.AssumedTiming, Text: diag.Say("assumed.wall-clock")})
	}
	return m.Job.Request.Options.Clock + m.Slept
}

// Extract returns the type information that Flink makes of a type.
func (m *Machine) Extract(ref typeinfo.Ref) *typeinfo.Type {
	return typeinfo.Extract(ref, m.Job.Release)
}

// TypeOf returns the type behind a class literal or a TypeInformation, or nil for any other value.
func (m *Machine) TypeOf(v Value) *typeinfo.Type {
	switch v := v.(type) {
	case TypeInformation:
		return v.Type
	case ClassLiteral:
		return m.Extract(v.Type)
	}
	return nil
}

// Arg returns the value of an argument, or nil past the last.
func (c *Call) Arg(i int) Value {
	if i < len(c.Args) {
		return c.Args[i].Value
	}
	return nil
}

// Text returns a String argument; null is "".
func (c *Call) Text(i int) string {
	text, _ := Text(c.Arg(i))
	return text
}

// Mapped returns a String argument with the places where it was written.
func (c *Call) Mapped(i int) source.Mapped {
	text, _ := Mapped(c.Arg(i))
	return text
}

// Long returns an integer argument.
func (c *Call) Long(i int) int64 {
	n, _ := Integer(c.Arg(i))
	return n
}

// Int returns an integer argument.
func (c *Call) Int(i int) int { return int(c.Long(i)) }

// Double returns a numeric argument.
func (c *Call) Double(i int) float64 {
	n, _ := Number(c.Arg(i))
	return n
}

// Bool returns a boolean argument.
func (c *Call) Bool(i int) bool { return c.Arg(i) == true }

// Values returns the values of the arguments from the given one on.
func (c *Call) Values(from int) []Value {
	values := make([]Value, 0, max(0, len(c.Args)-from))
	for i := from; i < len(c.Args); i++ {
		values = append(values, c.Args[i].Value)
	}
	return values
}

// Stream returns the node behind a DataStream, which is an argument's value or the receiver.
func (c *Call) Stream(v Value) (*logical.Stream, error) {
	switch v := v.(type) {
	case Stream:
		return v.Plan()
	case *Unknown:
		if v.Failure != nil {
			return nil, v.Failure
		}
	}
	return nil, diag.Unsupported("%s(%s)", c.Name, ClassOf(v))
}

// Blocked returns the failure of the first [Unknown] among the receiver and the arguments, or nil.
// Only a method declared with [Members.Tolerant] or [Members.Rejected] can meet one.
func (c *Call) Blocked() *diag.Failure {
	if unknown := c.Unknown(); unknown != nil {
		return unknown.Failure
	}
	return nil
}

// Unknown returns the first [Unknown] among the receiver and the arguments, preferring one that has a failure.
func (c *Call) Unknown() *Unknown {
	found, _ := c.Receiver.(*Unknown)
	for i := range c.Args {
		if unknown, ok := c.Args[i].Value.(*Unknown); ok && (found == nil || found.Failure == nil && unknown.Failure != nil) {
			found = unknown
		}
	}
	return found
}

// FromName returns the range from the method's name to the end of the call.
func (c *Call) FromName() source.Range {
	if c.NameRange.IsZero() {
		return c.Range
	}
	return source.Range{Start: c.NameRange.Start, End: max(c.Range.End, c.NameRange.End)}
}

// PassOver shows the call as set-up that does not change the result. The reason is a key of the catalogue,
// such as "setup.other"; the arguments are those of [diag.Say].
func (c *Call) PassOver(reason string, args ...any) {
	at := c.Range
	if _, chained := c.Receiver.(Stream); chained {
		at = c.FromName()
	}
	c.PassOverAt(at, reason, args...)
}
