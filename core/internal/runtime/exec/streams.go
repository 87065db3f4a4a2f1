package exec

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/types"
)

// addStream returns the step of a stream. One that several tables read runs only once.
func (r *run) addStream(stream *logical.Stream, depth int) *step {
	if known := r.streams[stream]; known != nil {
		return known
	}
	if depth > 2*limit.CallDepth {
		r.fail(limit.TooDeep(2 * limit.CallDepth).At(stream.Range))
		return r.addStep(&step{stream: stream})
	}
	var s *step
	if conversion, ok := stream.Op.(*logical.FromTable); ok {
		s = r.addConversion(stream, conversion, depth)
	} else {
		var inputs []*step
		for _, input := range stream.Inputs {
			inputs = append(inputs, r.addStream(input, depth+1))
		}
		s = r.addStep(&step{stream: stream}, inputs...)
		read := s.openStream()
		for _, input := range inputs {
			input.readers = append(input.readers, read)
		}
	}
	r.streams[stream] = s
	return s
}

// openStream returns what takes the elements of the step's inputs.
func (s *step) openStream() func(logical.Element) error {
	switch op := s.stream.Op.(type) {
	case *logical.Source:
		s.run.addSource(s, op)
	case *logical.Step:
		function, err := op.Open()
		s.run.fail(err)
		if s.run.inBatch && op.Key != nil {
			return s.keyByKey(op, function)
		}
		return s.userFunction(function)
	case *logical.Watermarks:
		assign, err := op.Open()
		s.run.fail(err)
		return s.timestampAssigner(assign, op.AssignsTimestamps)
	}
	return s.pass
}

// pass gives an element to all that read the stream.
func (s *step) pass(element logical.Element) error {
	s.emitted++
	if !s.run.budget.Spend(1) {
		return s.exhausted()
	}
	from := s.run.from
	if s.run.tracer != nil {
		s.run.tracer.element(s, element)
	}
	for _, read := range s.readers {
		s.run.from = from
		if err := read(element); err != nil {
			return err
		}
	}
	return nil
}

func (s *step) userFunction(function logical.StepFunc) func(logical.Element) error {
	pass := s.pass
	return func(element logical.Element) error {
		before := s.emitted
		err := function(element, pass)
		if s.run.tracer != nil && s.emitted == before && err == nil {
			s.run.tracer.drop(s, s.run.from, diag.Say("running.user-function", "operation", s.stream.Label), false)
		}
		return err
	}
}

func (s *step) timestampAssigner(assign logical.Assigner, assignsTimestamps bool) func(logical.Element) error {
	s.ownTime = true
	s.run.assigners = append(s.run.assigners, s)
	return func(element logical.Element) error {
		timestamp, watermark, err := assign(element)
		if err != nil {
			return err
		}
		if s.emitted == 0 {
			s.checkFirstTimestamp(timestamp, assignsTimestamps)
		}
		element.HasTimestamp, element.Timestamp = true, timestamp
		s.pending = max(s.pending, watermark)
		s.run.sawTime(timestamp)
		return s.pass(element)
	}
}

func (r *run) addConversion(stream *logical.Stream, conversion *logical.FromTable, depth int) *step {
	pipeline, err := rules.Plan(r.job.Session, r.job.Log, conversion.Sink)
	if err != nil {
		r.fail(err)
		return r.addStep(&step{stream: stream})
	}
	rowtime := -1
	for i, column := range pipeline.Root.Columns {
		if column.Type.Attribute == types.Rowtime {
			rowtime = i
		}
	}
	table := r.addTable(pipeline.Root, depth+1)
	s := r.addStep(&step{stream: stream}, table)
	table.next = newSink(s, pipeline, func(c change) error {
		element, err := conversion.Convert(c.kind, c.row)
		if err != nil {
			return err
		}
		if rowtime >= 0 {
			element.HasTimestamp, element.Timestamp = true, c.row[rowtime].Int()
		}
		r.from = c.from
		return s.pass(element)
	})
	return s
}

// scan makes rows of a stream's elements.
type scan struct {
	passage
	source *logical.Scan
	row    value.Row
	// whole says that an element's fields are the row.
	whole bool
}

func newScan(s *step, source *logical.Scan) *scan {
	sc := &scan{passage: passage{s}, source: source, row: make(value.Row, len(source.Fields)), whole: source.Convert == nil}
	for i, field := range source.Fields {
		sc.whole = sc.whole && int(field) == i
	}
	s.ownTime = !source.Watermarked || s.run.inBatch
	s.inputs[0].readers = append(s.inputs[0].readers, sc.read)
	return sc
}

func (s *scan) read(element logical.Element) error {
	source, fields := s.source, element.Value.List()
	if source.Check != nil {
		if err := source.Check(element); err != nil {
			return err
		}
	}
	if source.Mode == logical.InsertOnly {
		element.Kind = value.Insert
	}
	if s.whole && len(fields) >= len(s.row) {
		return s.emit(change{fields[:len(s.row)], s.run.from, element.Kind})
	}
	for i, field := range source.Fields {
		switch field {
		case logical.WholeElement:
			s.row[i] = element.Value
		case logical.ProcessingTime:
			s.row[i] = value.Timestamp(s.run.clock, 0)
		case logical.RecordTimestamp:
			s.row[i] = value.Timestamp(element.Timestamp, 0)
		default:
			if int(field) >= len(fields) {
				return diag.Unsupported("a null or short element in a stream of %s", source.Stream.Type.Class).At(s.place())
			}
			s.row[i] = fields[field]
		}
	}
	if source.Convert != nil {
		if err := source.Convert(s.row); err != nil {
			return err
		}
	}
	return s.emit(change{s.row, s.run.from, element.Kind})
}
