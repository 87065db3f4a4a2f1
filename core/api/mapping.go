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

// MappingRole tells the mappings of a declared table from that of a stream, which has none.
type MappingRole string

// The roles.
const (
	// SourceMapping leads from a payload's keys to the columns of the table that reads it.
	SourceMapping MappingRole = "source"
	// SinkMapping leads from a query's columns to those of the table that it is inserted into.
	SinkMapping MappingRole = "sink"
)

// Mapping is the trace of one conversion from a stream to a table. If that failed, it reaches to the failing expression.
// With a Role, its fields are a payload's keys or a query's columns.
type Mapping struct {
	Role MappingRole `json:"role,omitempty"`
	// Range is the call or the statement.
	Range source.Range `json:"range"`
	// Stream and Table are variables or view names, where there are any.
	Stream string `json:"stream,omitempty"`
	Table  string `json:"table,omitempty"`
	// Type is the element type as Java writes it, and Kind its family: "tuple", "pojo", "row", "case-class", "atomic", "generic".
	// With a Role, Type is the table's connector, and Kind the format that decodes the payload, if one does.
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
	// Metadata says that it is a key of the connector's metadata, and no part of the payload.
	Metadata bool `json:"metadata,omitempty"`
	// Example is one of a key's values, as the payload writes it.
	Example string `json:"example,omitempty"`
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
	// Cast is a sink's column of another type than the query's, and Unfilled a column that nothing fills, so that it is NULL.
	Cast     Fate = "cast"
	Unfilled Fate = "unfilled"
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
	// Watermark is the expression of the watermark that is declared for it.
	Watermark string `json:"watermark,omitempty"`
	// Remark is a few words on a surprise: "holds the record's timestamp, not f1".
	Remark string `json:"remark,omitempty"`
}
