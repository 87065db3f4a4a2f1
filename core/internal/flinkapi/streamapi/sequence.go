package streamapi

import (
	"tableplay/core/api"
	"tableplay/core/internal/connector/generate"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
)

// sequence reads the numbers of fromSequence without holding them.
type sequence struct {
	next, left int64
	// last is where it ends on Flink, and cut says that it ends sooner here.
	last int64
	cut  bool
}

func (a *API) fromSequence(c *host.Call) (host.Value, error) {
	// shown is how many numbers the stream's box lists.
	const shown = 1000
	from, to := c.Long(0), c.Long(1)
	if from > to {
		return nil, illegalElements("Start of sequence must not be greater than the end").Explain("bad-elements.sequence", "from", from, "to", to)
	}
	numbers := &sequence{next: from, left: to - from + 1, last: to}
	if numbers.left <= 0 || generate.TooLong(numbers.left, numbers.left) {
		numbers.left, numbers.cut = generate.SampleRows, true
	}
	s := a.newSource(c)
	s.typ, s.inline = typeinfo.Long, &inline{stamped: true, sequence: numbers}
	for n := range min(numbers.left, shown) {
		s.inline.elements = append(s.inline.elements, host.Arg{Value: from + n})
	}
	return s, c.Spend(len(s.inline.elements))
}

func (s *sequence) explainCut(a *API, box *api.StreamInfo) {
	if s.cut {
		text := diag.Say("connector.long-sequence", "stream", box.Name, "last", s.last, "count", s.left)
		a.Job.Assume(session.Assumption{Kind: api.AssumedRows, Text: text, Stream: box.Name, Range: box.Range})
	}
}

// Next implements [logical.Reader].
func (s *sequence) Next(into *logical.Element) (bool, error) {
	if s.left == 0 {
		return false, nil
	}
	*into = logical.Element{Value: value.Int(s.next), HasTimestamp: true, Timestamp: logical.NoTime}
	s.next++
	s.left--
	return true, nil
}
