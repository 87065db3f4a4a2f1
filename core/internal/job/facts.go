package job

import "tableplay/grammar/source"

// Facts are what the front end reads off a program's syntax, for code that needs to know it before the statement in
// question has run. That code must not search the program's text, where a comment could mislead it.
type Facts struct {
	// ReadsRecordTime says that the program may have a use for the timestamps of records.
	ReadsRecordTime bool
	// DeclaresWatermark says that a schema or a CREATE TABLE has a watermark.
	DeclaresWatermark bool
	// DeclaresTimeAttribute says that a TableSource is given a rowtime or proctime attribute.
	DeclaresTimeAttribute bool
	// AttachesStatements says that a statement set is attached to the stream environment.
	AttachesStatements bool
	// NamesTupleField says that the first field of a tuple is named: "f0" or '_1.
	NamesTupleField bool
	// StreamEnvironment is the first variable that is given a StreamExecutionEnvironment, if any.
	StreamEnvironment string
	// Outline is for guesses at sample data and at the types of columns, and for telling whether two pieces of code are the same.
	Outline *source.Outline
}
