package api

// FeedRequest asks whether a job can take more live input: the given events, or records that the engine makes up.
type FeedRequest struct {
	Request  Request   `json:"request"`
	Events   []Event   `json:"events,omitempty"`
	Generate *Generate `json:"generate,omitempty"`
}

// Generate asks for records like those that a stream has had. Each moves event time and the clock on by about a second.
type Generate struct {
	Stream string `json:"stream"`
	Count  int    `json:"count"`
	// Keys is the number of different keys. Zero keeps those of the stream's own records.
	Keys int `json:"keys,omitempty"`
	// Disorder is the number of seconds by which a record may lag behind the newest.
	Disorder int `json:"disorder,omitempty"`
}

// Feed is live input that a job can take. Append it to the request's events.
type Feed struct {
	Events []Event `json:"events"`
	// Newest is the latest event time that the stream had reached before generated records, if it keeps event time.
	Newest *int64 `json:"newest,omitempty"`
}

// RefusedEvent is live input that a run left out.
type RefusedEvent struct {
	// Input is its place among the request's events, from 1.
	Input  int    `json:"input"`
	Reason string `json:"reason"`
}

// LateRecord is a row that a step dropped because it came after the watermark.
type LateRecord struct {
	// Stream is the source of the record. It is empty for a row that an earlier step held back and then emitted.
	Stream string `json:"stream,omitempty"`
	// Record is its place among the stream's records and Line the line of the data on which it starts, if the data has
	// lines. Live input has Input instead, its place among the request's events. All count from 1.
	Record int `json:"record,omitempty"`
	Line   int `json:"line,omitempty"`
	Input  int `json:"input,omitempty"`
	// Place says the same in words.
	Place string `json:"place"`
	Step  int    `json:"step"`
	// Values are the record's fields, or else the row's.
	Values []*string `json:"values"`
	Reason string    `json:"reason"`
}
