package api

import "tableplay/grammar/source"

// MappingMode is the way a stream's fields were matched with columns.
type MappingMode string

// The modes.
const (
	ByName     MappingMode = "by-name"
	ByPosition MappingMode = "by-position"
	// Derived takes every field as it is: no field list was given.
	Derived MappingMode = "derived"
	// BySchema follows a Schema.
	BySchema MappingMode = "schema"
	// AsAtom makes one column of the whole element.
	AsAtom MappingMode = "atomic"
)

// Mapping is the trace of one conversion from a stream to a table. If that failed, it reaches to the failing expression.
type Mapping struct {
	// Range is the call.
	Range source.Range `json:"range"`
	// Stream and Table are variables or view names, where there are any.
	Stream string `json:"stream,omitempty"`
	Table  string `json:"table,omitempty"`
	// Type is the element type as Java writes it, and Kind its family: "tuple", "pojo", "row", "case-class", "atomic", "generic".
	Type string      `json:"type"`
	Kind string      `json:"kind"`
	Mode MappingMode `json:"mode"`
	// Reason says why Flink chose the mode, and Decider is the expression that decided, if one did.
	Reason  string         `json:"reason"`
	Decider source.Range   `json:"decider"`
	Fields  []MappedField  `json:"fields"`
	Columns []MappedColumn `json:"columns"`
	Failed  bool           `json:"failed,omitempty"`
	// Feeds says that the answer's table depends on this mapping.
	Feeds bool `json:"feeds,omitempty"`
}

// MappedField is a field of the stream's elements.
type MappedField struct {
	Name string `json:"name"`
	Type string `json:"type"`
	// Range is its declaration in a class.
	Range source.Range `json:"range"`
	// Dropped says that no column holds it.
	Dropped bool `json:"dropped,omitempty"`
}

// Fate is the way a column came about.
type Fate string

// The fates. Pending is an expression after the one that failed.
const (
	Kept     Fate = "kept"
	Renamed  Fate = "renamed"
	Rowtime  Fate = "rowtime"
	Proctime Fate = "proctime"
	Computed Fate = "computed"
	Metadata Fate = "metadata"
	Failed   Fate = "failed"
	Pending  Fate = "pending"
)

// MappedColumn is a column of the table, or the expression that was to give one.
type MappedColumn struct {
	Name string `json:"name"`
	Type string `json:"type,omitempty"`
	Fate Fate   `json:"fate"`
	// Field is the position of the stream field that it takes or replaces, or -1.
	Field int `json:"field"`
	// Uses lists the stream fields that a computed column reads.
	Uses []int `json:"uses,omitempty"`
	// Code and Range are the expression as written.
	Code  string       `json:"code,omitempty"`
	Range source.Range `json:"range"`
	// Remark is a few words on a surprise: "holds the record's timestamp, not f1".
	Remark string `json:"remark,omitempty"`
}
