package logical

import (
	"math/rand/v2"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/grammar/source"
)

// Element is one record of a DataStream. Its value is held as package typeinfo says.
type Element struct {
	Value value.Value
	// Kind is a Row's row kind.
	Kind         value.RowKind
	HasTimestamp bool
	Timestamp    int64
}

// Stream is a DataStream.
type Stream struct {
	// Name is the variable that holds the stream, if any.
	Name string
	// Label is the call that made it: "fromElements", "map".
	Label  string
	Range  source.Range
	Type   *typeinfo.Type
	Inputs []*Stream
	Op     StreamOp
}

// StreamOp is what makes a stream of its inputs: a *Source, *Step, *Watermarks, *Union or *FromTable.
type StreamOp interface{ streamOp() }

// Source is inline or sample data.
type Source struct {
	// Name is the sample-stream box that shows the data, and that live events address.
	Name string
	// Open starts a reading. A job may be run several times.
	Open func() (Reader, error)
	// Expect, if set, hears what the next reading is for.
	Expect func(Need)
	// ParseChanges, if set, is asked before Parse. It returns the changes of a typed message that wraps some, or else nil.
	ParseChanges func(text string) []Element
	// Parse reads one record that the user typed while the job runs.
	Parse func(text string) (Element, error)
	// Generator starts to make up records for Parse.
	Generator func() Generator
	// Writers are the inserts whose rows it may read back. One that could not be built is nil.
	Writers []*Sink
	// Replace, which only a made-up source has, gives it other records.
	Replace func(records []value.Value)
	// Computed says that the records come from the program itself, so that reading them has no effects.
	Computed bool
	// Random says that a connector draws the values.
	Random bool
	// Boundedness says whether the DataStream source that it stands for ends.
	Boundedness Boundedness
	// Demand, if set, tells a source that is cut short how many records a LIMIT asks for.
	Demand func(records int64)
	// Watch, if set, sees each record with the event time that the job gave it, or NoTime.
	Watch func(record Element, timestamp int64)
}

// Boundedness says whether a source ends, as batch mode demands.
type Boundedness uint8

// A source is MaybeBounded if that depends on a connector's settings.
const (
	Bounded Boundedness = iota
	MaybeBounded
	Endless
)

// Need is what a job wants of a table's source. The zero value is every column, to be passed on as it is.
type Need struct {
	// Unread holds the positions of the columns that nothing reads. A format that skips them cannot fail on them.
	Unread []int
	// Order holds columns that are decoded before the rest, which decides the failure where several have bad values.
	Order []int
	// Computes says that the values go into expressions or state, where Flink takes NOT NULL on trust.
	Computes bool
}

// Generator makes up live records like those that it has seen.
type Generator interface {
	// See learns from a record, and from the event time that the job gave it or NoTime.
	See(record Element, timestamp int64)
	// Starters returns records made from the types alone, if it has seen none.
	Starters() []string
	// Make returns records that carry on from those seen, and from a watermark or NoTime.
	Make(wanted api.Generate, watermark int64, random *rand.Rand) []string
}

// LineReader is a [Reader] of data that has lines.
type LineReader interface {
	// Line is the one on which the latest record starts.
	Line() int
}

// Reader yields a source's records one by one, so that a long file need not be in memory.
type Reader interface {
	// Next fills in the next record. The reader may reuse a composite's list: whoever keeps it copies it.
	Next(into *Element) (ok bool, err error)
}

// Step is a function of the user's, such as a map or a filter.
type Step struct {
	// Open returns the function with fresh state. It calls emit for each output; timestamps are its to carry over.
	Open func() (StepFunc, error)
	// Key, which a step on a keyed stream has, gives a record's key as text. Rolls marks a reduce, a sum and their kin.
	Key   func(Element) (string, error)
	Rolls bool
}

// StepFunc handles one record.
type StepFunc func(in Element, emit func(Element) error) error

// Watermarks assigns timestamps and watermarks.
type Watermarks struct {
	// Open returns the assigner with fresh state.
	Open func() (Assigner, error)
	// AssignsTimestamps is false for a strategy without a timestamp assigner.
	AssignsTimestamps bool
	// StandsIn marks the timestamps that tableplay gives to sample records, as a real source would.
	StandsIn bool
}

// Assigner returns a record's timestamp, and the watermark after it. NoTime stands for none.
type Assigner func(in Element) (timestamp, watermark int64, err error)

// NoTime is Long.MIN_VALUE: no timestamp, or no watermark yet.
const NoTime = -1 << 63

// Union merges the inputs.
type Union struct{}

// FromTable is a table converted to a stream.
type FromTable struct {
	Sink *Sink
	// Convert makes an element's value of a change. The timestamp is the table's rowtime, if it has one.
	Convert func(kind value.RowKind, row value.Row) (Element, error)
}

func (*Source) streamOp()     {}
func (*Step) streamOp()       {}
func (*Watermarks) streamOp() {}
func (*Union) streamOp()      {}
func (*FromTable) streamOp()  {}
