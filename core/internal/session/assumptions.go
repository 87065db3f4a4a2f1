package session

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// Assumption is something that an answer rests on, and that neither the program nor the request states.
type Assumption struct {
	Kind api.AssumptionKind
	// Text is one short sentence.
	Text  diag.Text
	Range source.Range
	// Stream, if set, is a sample-stream box. The assumption then bears only on the tables that read it.
	Stream string
	// Table, if set, is the Identifier of a logical.Scan or logical.Sink. The assumption then bears only on the plans that hold it.
	Table string
	// Class, if set, is a simple name. The assumption then bears only on the tables made of records of that class.
	Class string
}

// Assume records an assumption, unless the same was recorded of the same place.
func (s *Session) Assume(a Assumption) {
	same := func(b Assumption) bool {
		return a.Text.Key == b.Text.Key && a.Range == b.Range && a.Stream == b.Stream && a.Table == b.Table
	}
	if !slices.ContainsFunc(s.Assumptions, same) {
		s.Assumptions = append(s.Assumptions, a)
	}
}

// StandIn records that something was put in place of code or a value, for the whole program.
func (s *Session) StandIn(at source.Range, text diag.Text) {
	s.Assume(Assumption{Kind: api.AssumedStandIn, Text: text, Range: at})
}
