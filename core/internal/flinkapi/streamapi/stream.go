package streamapi

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

// The classes of streams.
const (
	streamPackage = "org.apache.flink.streaming.api.datastream."
	operatorClass = streamPackage + "SingleOutputStreamOperator"
	sourceClass   = streamPackage + "DataStreamSource"
	keyedClass    = streamPackage + "KeyedStream"
	sinkClass     = streamPackage + "DataStreamSink"
)

// stream describes a DataStream.
type stream struct {
	api          *API
	class, label string
	at           source.Range
	// name is the first variable that holds the stream, and aliases are any others.
	name      string
	nameRange source.Range
	aliases   []string

	inputs, consumers []*stream
	// height is the length of the longest path from a source, and ways counts the paths, up to mostWays.
	height, ways int
	followsTable bool

	// typ is nil if it is not known. Erased is then Flink's refusal, if it is Flink that does not know it.
	typ      *typeinfo.Type
	erased   *diag.Failure
	typeUsed bool
	// expected is the class of the records, if it is one that nobody declares.
	expected typeinfo.Ref
	// invented says that we made that name up. FeedsTable says that a table has asked for the stream.
	invented, feedsTable bool
	// listed are the fields that the first table made of it names.
	listed []string
	// keepsType marks a step whose output is of its input's type.
	keepsType bool
	// dryResult is what the step gives for an unknown record.
	dryResult host.Value
	// uses are the conditions that it tests on that record, or the timestamp that it takes from it.
	uses []host.Value

	// What makes the records: one of these is set.
	external *external
	inline   *inline
	operator func(s *stream) logical.StreamOp
	blocked  *diag.Failure
	// fixed marks a stream that comes from a table, whose node is given.
	fixed bool

	// timestamps marks a step that assigns timestamps or watermarks.
	timestamps bool
	key        func(record host.Value) (host.Value, error)
	function   *function

	node *logical.Stream
	// failure is that of this step or of one above it.
	failure error
}

func (s *stream) JavaClass() string { return s.class }

func streamOf(c *host.Call) *stream {
	s, _ := c.Receiver.(*stream)
	return s
}

func (s *stream) assign(variable host.Variable) {
	reassigned := s.reaches(upward, func(above *stream) bool { return above != s && above.name == variable.Name })
	switch {
	case variable.Name == "" || reassigned: // data for the variable goes to its first value, so that later steps still run
	case s.name == "":
		s.name, s.nameRange = variable.Name, variable.Range
		if s.node != nil {
			s.node.Name = s.name
		}
	case s.name != variable.Name:
		s.aliases = append(s.aliases, variable.Name)
	}
	if len(variable.Type.Args) > 0 && s.api.Library.IsA(variable.Type.Name, host.DataStreamClass) {
		s.expect(variable.Type.Args[0])
	}
}

// expect gives a stream that has no type the one that its use implies.
func (s *stream) expect(ref typeinfo.Ref) {
	if s.typ == nil && s.erased == nil && s.api.isKnown(ref) && (ref.Name != typeinfo.RowClass || !s.isUnseen()) {
		s.setType(s.api.extract(ref))
	} else if s.typ == nil && len(ref.Name) > 1 {
		if s.invented && s.expected.Name != ref.Name {
			s.api.clues.Renames(s.expected.Name, ref.Name)
		}
		s.expected, s.invented = ref, false
		for s.keepsType && s.inputs[0].typ == nil {
			s = s.inputs[0]
			s.expected, s.invented = ref, false
		}
	}
}

// isUnseen reports whether the records come from code that we cannot see, which may state their type.
func (s *stream) isUnseen() bool {
	for s.keepsType {
		s = s.inputs[0]
	}
	return s.blocked != nil || s.external != nil && s.external.generator == nil
}

// hasUnseenRows reports whether the records are rows whose fields are stated out of sight.
func (s *stream) hasUnseenRows() bool { return s.expected.Name == typeinfo.RowClass }

// setType gives a type to s, and to the streams above it that have the same records and no type yet.
func (s *stream) setType(t *typeinfo.Type) {
	s.typ, s.erased = t, nil
	for s.keepsType && s.inputs[0].typ == nil {
		s = s.inputs[0]
		s.typ = t
	}
}

// use marks the type as read by a later step, which is when Flink finds out that it is missing.
func (s *stream) use() error {
	s.typeUsed = true
	if s.erased != nil {
		return s.erased
	}
	return nil
}

// then returns a step below s.
func (s *stream) then(c *host.Call, class string) *stream {
	s.api.operators++
	return s.api.add(&stream{class: class, label: c.Name, at: c.FromName(), inputs: []*stream{s}})
}

// thenSame returns a step below s that leaves the type alone.
func (s *stream) thenSame(c *host.Call, class string) *stream {
	next := s.then(c, class)
	next.typ, next.expected, next.invented, next.keepsType, next.dryResult = s.typ, s.expected, s.invented, true, s.dryResult
	return next
}

// reaches reports whether the test holds for s or for a stream that can be reached from it.
func (s *stream) reaches(next func(*stream) []*stream, test func(*stream) bool) bool {
	seen := map[*stream]bool{s: true}
	for queue := []*stream{s}; len(queue) > 0; queue = queue[1:] {
		if test(queue[0]) {
			return true
		}
		for _, other := range next(queue[0]) {
			if !seen[other] {
				seen[other], queue = true, append(queue, other)
			}
		}
	}
	return false
}

func upward(s *stream) []*stream   { return s.inputs }
func downward(s *stream) []*stream { return s.consumers }

// streamFor returns the stream that an Unknown stands for: a source if it comes from outside the program,
// or else a step that we cannot run.
func (a *API) streamFor(unknown *host.Unknown, variable host.Variable) *stream {
	s := a.add(&stream{class: operatorClass, label: unknown.Step, at: variable.Range, inputs: streamsBehind(unknown)})
	var listed *host.Unknown
	ofTable := false
	visitOrigins(unknown, func(v host.Value) {
		if step, ok := v.(*host.Unknown); ok {
			if slices.Contains([]string{"fromElements", "fromCollection", "fromData"}, step.Step) {
				listed = step
			}
			ofTable = ofTable || slices.Contains([]string{"toAppendStream", "toRetractStream", "toDataStream", "toChangelogStream"},
				step.Step)
		}
	})
	switch {
	case len(s.inputs) > 0 || listed != nil && a.program.IsSnippet():
		s.blocked = unknown.Failure
	case listed != nil || ofTable:
		s.external = &external{timed: true, class: variable.Name, unused: unknown.Failure}
	default:
		s.label, s.external = unknown.Failure.Message, &external{timed: true, class: variable.Name}
	}
	if stated := statedResult(unknown); stated != nil && len(s.inputs) > 0 {
		s.typ = stated
	} else if len(unknown.Type.Args) > 0 && a.isKnown(unknown.Type.Args[0]) {
		s.expect(unknown.Type.Args[0])
	} else if len(s.inputs) > 0 {
		s.expectResultOf(unknown)
	} else if listed == unknown && len(listed.Operands) > 1 {
		first := listed.Operands[1]
		if items := itemsOf(first); len(items) > 0 {
			first = items[0]
		}
		if ref := host.RefOf(first); ref.Dims == 0 && !a.Library.IsA(ref.Name, "Iterable") {
			s.expect(ref)
		} else {
			s.expect(host.ElementType(ref))
		}
	}
	return s
}

// statedResult returns the type that a step which we cannot run is given, as its last argument or by returns, or nil.
func statedResult(step *host.Unknown) *typeinfo.Type {
	for step != nil && len(step.Operands) > 0 {
		if info, ok := step.Operands[len(step.Operands)-1].(host.TypeInformation); ok {
			return info.Type
		}
		if !slices.Contains([]string{"as", "name", "uid", "setParallelism"}, step.Step) {
			break
		}
		step, _ = step.Operands[0].(*host.Unknown)
	}
	return nil
}

// expectResultOf gives a step that we cannot run, such as a window, the type that its name or its function implies.
func (s *stream) expectResultOf(step *host.Unknown) {
	if slices.Contains([]string{"reduce", "sum", "min", "max", "minBy", "maxBy"}, step.Step) && len(step.Operands) == 2 {
		s.typ, s.expected = s.inputs[0].typ, s.inputs[0].expected
	} else if function, ok := step.Operands[len(step.Operands)-1].(host.Instance); ok {
		for _, super := range function.Supertypes() {
			if super.Class == nil && len(super.Args) > 1 && strings.HasSuffix(super.Name, "WindowFunction") {
				s.expect(super.Args[1])
			} else if super.Class == nil && len(super.Args) > 1 {
				s.expect(super.Args[len(super.Args)-1])
			}
		}
	}
}

// streamsBehind returns the streams that went into an Unknown.
func streamsBehind(unknown *host.Unknown) []*stream {
	var streams []*stream
	visitOrigins(unknown, func(v host.Value) {
		if s, ok := v.(*stream); ok && !slices.Contains(streams, s) {
			streams = append(streams, s)
		}
	})
	return streams
}

// visitOrigins visits a value and all that went into it.
func visitOrigins(v host.Value, visit func(host.Value)) {
	const most = 500
	queue := []host.Value{v}
	for i := 0; i < len(queue) && i < most; i++ {
		visit(queue[i])
		if unknown, ok := queue[i].(*host.Unknown); ok {
			queue = append(queue, unknown.Operands...)
		}
	}
}
