package streamapi

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/sample"
)

// Expect implements [host.Stream].
func (s *stream) Expect(fields []string) {
	if len(s.listed) == 0 {
		s.listed = fields
	}
}

// columns returns the names that the program gives to the fields of s, here or below, and the names of their columns.
func (s *stream) columns() (fields, labels []string) {
	s.reaches(sameRecords, func(below *stream) bool {
		if fields = s.api.clues.Columns(below.name); len(fields) == 0 {
			fields = below.listed
		}
		labels = slices.DeleteFunc(slices.Clone(s.api.clues.Labels[below.name]), func(label string) bool { return label == "" })
		return len(fields)+len(labels) > 0
	})
	return fields, labels
}

// Plan implements [host.Stream].
func (s *stream) Plan() (*logical.Stream, error) {
	s.feedsTable = true
	if !s.api.isPositional(s.name) {
		s.inventClass()
	}
	return s.plan()
}

func (s *stream) plan() (*logical.Stream, error) {
	if err := s.use(); err != nil {
		return nil, err
	}
	if s.height > limit.CallDepth {
		return nil, limit.TooDeep(limit.CallDepth)
	}
	if s.ways >= mostWays {
		return nil, limit.Exhausted()
	}
	s.settle("")
	return s.node, s.failure
}

// settle makes the node, once. Box names the sample data of a source that has no variable: it is the nearest variable downstream.
func (s *stream) settle(box string) {
	if s.node != nil || s.failure != nil {
		return
	}
	if s.name == "" {
		s.build(box)
		return
	}
	box = s.name
	for _, alias := range s.aliases {
		if s.api.Job.Input(alias) != nil {
			box = alias
		}
	}
	root := s.unnamedSource()
	parses := root != nil && root.isText() && !s.isText()
	if input := s.api.Job.Input(box); input != nil {
		if parses && s.api.wantsLines(input, root) {
			s.build(box)
		} else {
			s.replace(box)
		}
		return
	}
	hasShape := s.typ != nil || s.hasUnseenRows()
	if root != nil && (!parses || root.lineFormat() == nil) && hasShape {
		s.replace(box)
		return
	}
	boxes := len(s.api.Job.Streams)
	s.build(box)
	if (hasShape || s.typ != nil) && s.external == nil && s.isMadeUp() && !s.passesMadeUpRecords() {
		s.api.Job.Streams = s.api.Job.Streams[:boxes]
		s.forget()
		s.replace(box)
	}
}

// build makes the node of s from those of its inputs.
func (s *stream) build(box string) {
	switch {
	case s.external != nil:
		s.bind(box)
		return
	case s.inline != nil:
		s.node = s.inline.node(s, box)
		return
	}
	node := &logical.Stream{Name: s.name, Label: s.label, Range: s.at}
	s.failure = nil
	for i, input := range s.inputs {
		if i > 0 {
			box = ""
		}
		input.settle(box)
		if s.failure == nil {
			s.failure = input.failure
		}
		if input.node != nil {
			node.Inputs = append(node.Inputs, input.node)
		}
	}
	if s.keepsType {
		s.typ = s.inputs[0].typ
	}
	if s.timestamps && s.blocked != nil && s.failure == nil && (s.isMadeUp() || !s.api.Job.Facts.ReadsRecordTime) {
		s.api.PassOverAt(s.at, "setup.assigner", "what", s.blocked.Message)
		s.node = s.api.withRecordTimestamps(s.inputs[0].node)
		return
	}
	switch {
	case s.blocked != nil:
		s.failure = s.blocked
	case s.typ == nil && s.failure == nil:
		s.failure = s.unknownType()
	}
	if s.typ == nil {
		return
	}
	node.Type = s.typ
	if s.failure != nil {
		failure := s.failure
		node.Inputs, node.Op = nil, &logical.Source{Name: s.name, Open: func() (logical.Reader, error) { return nil, failure }}
	} else if s.operator == nil { // keyBy and its kin, which only move records between tasks
		node = s.inputs[0].node
	} else {
		node.Op = s.operator(s)
	}
	s.node = node
}

func (s *stream) unknownType() *diag.Failure {
	var cause *diag.Failure
	visitOrigins(s.dryResult, func(v host.Value) {
		if unknown, ok := v.(*host.Unknown); ok && cause == nil {
			cause = unknown.Failure
		}
	})
	if cause != nil {
		return cause
	}
	return diag.Unsupported("%s", s.label).At(s.at).Explain("unknown-class.result", "step", s.label)
}

// forget drops the nodes upstream of s whose made-up sample data has been taken out of the job.
func (s *stream) forget() {
	s.reaches(upward, func(above *stream) bool {
		if above.node != nil && above.api.lacksBox(above.node) || above.node == nil {
			above.node, above.failure = nil, nil
		}
		return false
	})
	s.node, s.failure = nil, nil
}

func (a *API) lacksBox(node *logical.Stream) bool {
	for len(node.Inputs) > 0 {
		node = node.Inputs[0]
	}
	source, ok := node.Op.(*logical.Source)
	return ok && !a.hasBox(source.Name)
}

func (a *API) hasBox(name string) bool {
	return slices.ContainsFunc(a.Job.Streams, func(info *api.StreamInfo) bool { return info.Name == name })
}

// replace puts sample data in place of s. The timestamp assigners that end its chain still run, since a table needs them.
func (s *stream) replace(box string) {
	head := s
	for (head.timestamps || head.keepsType && head.operator == nil) && head.inputs[0].name == "" &&
		len(head.inputs[0].consumers) == 1 {
		head = head.inputs[0]
	}
	if head.timestamps { // on a stream that has a name of its own
		above := *head.inputs[0]
		above.name, above.node, above.failure, above.consumers = "", nil, nil, []*stream{head}
		head.inputs = []*stream{&above}
		head = &above
	}
	if head.external == nil {
		head.reaches(upward, func(above *stream) bool {
			if above.external == nil && !above.fixed {
				s.api.PassOverAt(above.at, "setup.skipped", "stream", box)
			}
			return false
		})
		timed := head.reaches(upward, func(above *stream) bool {
			return above.timestamps || above.external != nil && above.external.timed
		})
		head.external = &external{timed: timed}
	}
	head.bind(box)
	if head != s {
		s.build(box)
	}
}

// unnamedSource returns the external source that s comes from in the same statement, if any.
func (s *stream) unnamedSource() *stream {
	for above := s; len(above.inputs) == 1; {
		if above = above.inputs[0]; above.name != "" {
			break
		}
		if above.external != nil {
			return above
		}
	}
	return nil
}

func (s *stream) isText() bool { return s.typ != nil && s.typ.Class == host.StringClass }

// wantsLines reports whether data that is bound to a variable is meant for the text source in its statement.
func (a *API) wantsLines(input *api.StreamInput, root *stream) bool {
	if input.Read.Format == "text" {
		return true
	}
	return !sample.NamesColumns(a.Job, input.Name) && root.lineFormat() != nil
}

// isMadeUp reports whether all the records that reach s are our invention.
func (s *stream) isMadeUp() bool {
	return !s.reaches(upward, func(above *stream) bool {
		return above.inline != nil || above.fixed || above.name != "" && s.api.Job.Input(above.name) != nil
	})
}

// passesMadeUpRecords reports whether made-up records get through the steps that end in s. It runs them, since that is the only way to know.
func (s *stream) passesMadeUpRecords() bool {
	if s.failure != nil {
		return false
	}
	const work = 200_000
	end := s.api.trial(work)
	records, err := drain(s.node)
	end()
	parses := s.typ.IsComposite() && s.reaches(func(above *stream) []*stream {
		if above != s && above.name != "" {
			return nil
		}
		return above.inputs
	}, (*stream).isText)
	return err == nil && (len(records) > 0 || !parses)
}

// trial gives a small budget of its own to code that may fail without harm. Calling end charges the job for the work.
func (a *API) trial(work int64) (end func()) {
	outer := a.Job.Budget
	a.Job.Budget = limit.NewBudget(work)
	return func() {
		outer.Spend(int(work - max(0, a.Job.Budget.Left())))
		a.Job.Budget = outer
	}
}

// drain returns the records of a stream whose sources are small.
func drain(node *logical.Stream) ([]logical.Element, error) {
	var in, out []logical.Element
	for _, input := range node.Inputs {
		records, err := drain(input)
		if err != nil {
			return nil, err
		}
		in = append(in, records...)
	}
	switch op := node.Op.(type) {
	case *logical.Source:
		return readAll(op)
	case *logical.Step:
		step, err := op.Open()
		for i := 0; i < len(in) && err == nil; i++ {
			err = step(in[i], func(e logical.Element) error { out = append(out, e); return nil })
		}
		return out, err
	case *logical.Watermarks:
		assign, err := op.Open()
		for i := 0; i < len(in) && err == nil; i++ {
			in[i].Timestamp, _, err = assign(in[i])
			in[i].HasTimestamp = true
		}
		return in, err
	}
	return in, nil
}

// bind makes s read sample data, which the page shows in a box of this name.
func (s *stream) bind(box string) {
	a := s.api
	if box == "" {
		box = "stream"
	}
	if a.Job.Input(box) == nil {
		box = a.freeBox(box)
	}
	spec := sample.Spec{Name: box, Source: s.label, Range: s.at, Type: s.typ, TypeName: a.spell(s.typ), Object: a.objectOf, MakeUp: s.makeUp}
	if a.Job.Input(box) == nil {
		s.makeUp(&spec)
		if s.external.unused != nil {
			a.Job.Note(diag.Warn(s.at, "sample-for-undeclared.inline", "stream", box, "what", s.external.unused.Message))
		}
	} else if input := a.Job.Input(box); s.typ != nil && s.typ.Class == typeinfo.RowClass && s.typ.Kind == typeinfo.Generic &&
		input.Type != "" {
		spec.Type, spec.TypeName = nil, ""
	}
	spec.Aliases = s.columnAliases(spec.Type)
	if s.node, s.failure = sample.Bind(a.Job, spec); s.failure != nil {
		return
	}
	s.typ = s.node.Type
	if source, ok := s.node.Op.(*logical.Source); ok {
		source.Boundedness = s.external.boundedness
	}
	if s.external.timed && !s.assignedBelow() {
		s.node = a.withRecordTimestamps(s.node)
	}
}

// assignedBelow reports whether timestamps are assigned to the records of s before they reach a table.
func (s *stream) assignedBelow() bool {
	assigns := func(below *stream) bool { return below.timestamps && (below.function != nil || below.blocked != nil) }
	bypassed := s.reaches(func(above *stream) []*stream { return slices.DeleteFunc(slices.Clone(above.consumers), assigns) },
		func(below *stream) bool { return below.feedsTable })
	return !bypassed && s.reaches(downward, assigns)
}
