package api

import "tableplay/grammar/source"

// AssumptionKind says what sort of thing was assumed.
type AssumptionKind string

// The kinds of assumption, in the order in which an answer lists them.
const (
	// AssumedRows are records that were made up.
	AssumedRows AssumptionKind = "made-up-rows"
	// AssumedClass is a class that was drafted from its uses.
	AssumedClass AssumptionKind = "drafted-class"
	// AssumedStandIn is something put in place of code or a value that is not there.
	AssumedStandIn AssumptionKind = "stand-in"
	// AssumedReading is a guess at how data is laid out.
	AssumedReading AssumptionKind = "reading"
	// AssumedOptions are options that were not checked.
	AssumedOptions AssumptionKind = "unchecked-options"
	// AssumedZone is the time zone of the JVM.
	AssumedZone AssumptionKind = "time-zone"
	// AssumedTiming is when watermarks, timers and records come, which on Flink depends on the wall clock.
	AssumedTiming AssumptionKind = "timing"
	// AssumedOrder is the order of a batch job's rows, where the query leaves it open.
	AssumedOrder AssumptionKind = "row-order"
	// AssumedCompiles says that a whole file was taken to compile.
	AssumedCompiles AssumptionKind = "not-compiled"
)

// Assumption is something that the answer rests on, and that neither the program nor the request states.
type Assumption struct {
	Kind    AssumptionKind `json:"kind"`
	Message string         `json:"message"`
	// Stream is the sample-stream box that it concerns, if any.
	Stream string       `json:"stream,omitempty"`
	Range  source.Range `json:"range,omitzero"`
}
