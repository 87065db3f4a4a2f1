package streamapi

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/diag"
	"tableplay/core/host"
	"tableplay/core/job"
	"tableplay/core/plan"
	"tableplay/core/release"
	"tableplay/core/sample"
	"tableplay/core/typeinfo"
	"tableplay/core/value"
)

// external is a source outside the program, or a stream that sample data replaces.
type external struct {
	// generator is the program's own SourceFunction, if that is what the source is.
	generator host.Instance
	// timed says that the real records may come with timestamps, as Kafka's do.
	timed bool
	// class is the name of the source's class or variable, which suggests one for its records.
	class string
	// unused is why the program's own inline records could not be computed, if sample data stands in for those.
	unused *diag.Failure
}

func (a *API) newSource(c *host.Call) *stream {
	return a.add(&stream{class: sourceClass, label: c.Name, at: c.FromName()})
}

func (a *API) textSource(c *host.Call) (host.Value, error) {
	s := a.newSource(c)
	s.typ, s.external = typeinfo.String, &external{}
	c.PassOverAt(c.FromName(), "setup.source")
	return s, nil
}

// connectorSource is addSource, fromSource, readFile and createInput.
func (a *API) connectorSource(c *host.Call) (host.Value, error) {
	s := a.newSource(c)
	s.external = &external{timed: true, class: typeinfo.SimpleName(host.ClassOf(c.Arg(0)))}
	s.external.generator, _ = c.Arg(0).(host.Instance)
	for _, arg := range c.Args {
		if info, ok := arg.Value.(host.TypeInformation); ok {
			s.typ = info.Type
		}
	}
	if s.typ == nil {
		s.typ = a.queriedType(c.Arg(0))
	}
	if len(c.TypeArgs) > 0 {
		s.expect(c.TypeArgs[0])
	}
	s.expect(a.producedType(c.Arg(0)))
	c.PassOverAt(c.FromName(), "setup.source")
	strategy := host.Arg{}
	if c.Name == "fromSource" && len(c.Args) > 1 {
		strategy = c.Args[1]
	}
	trace(c.Arg(0), func(v host.Value) {
		if connector, ok := v.(*host.Unknown); ok && a.connectorStrategies[connector].Value != nil {
			strategy = a.connectorStrategies[connector]
		}
	})
	if own, ok := strategy.Value.(*watermarkStrategy); strategy.Value == nil || ok && own.isEmpty() {
		return s, nil
	}
	timed, err := a.assignTimestamps(s, c, strategy)
	if timed != nil {
		timed.class, timed.label = sourceClass, "watermarks"
	}
	return timed, err
}

// queriedType returns the type that a function, a source or its deserializer states through getProducedType, or nil.
func (a *API) queriedType(v host.Value) *typeinfo.Type {
	var stated *typeinfo.Type
	trace(v, func(part host.Value) {
		if object, ok := part.(host.Instance); ok && stated == nil && object.Has("getProducedType") {
			produced, _ := object.Invoke("getProducedType") // its failure is already in the job
			stated = a.TypeOf(produced)
		}
	})
	return stated
}

// textSchemas are the formats and deserializers that give strings.
var textSchemas = []string{"SimpleStringSchema", "TextLineInputFormat", "TextLineFormat", "TextInputFormat", "StringDeserializer",
	"StringDebeziumDeserializationSchema", "JsonDebeziumDeserializationSchema"}

// producedType looks through all that went into a source for the type of its records.
func (a *API) producedType(source host.Value) typeinfo.Ref {
	var found typeinfo.Ref
	trace(source, func(v host.Value) {
		var clue typeinfo.Ref
		literal, isLiteral := v.(host.ClassLiteral)
		stated := !isLiteral || !literal.Qualifier
		switch v := v.(type) {
		case host.Instance:
			for _, super := range v.Supertypes() {
				if super.Class == nil && len(super.Args) > 0 {
					clue = super.Args[0]
				}
			}
		case host.ClassLiteral:
			if clue = v.Type; slices.Contains(textSchemas, typeinfo.SimpleName(clue.Name)) {
				clue = typeinfo.Ref{Name: host.StringClass}
			}
		case *host.List:
			if clue = host.ElementType(host.RefOf(v)); clue.Name == host.StringClass { // topics, most likely
				clue = typeinfo.Ref{}
			}
		case host.TypeInformation:
			clue = host.RefOfType(v.Type)
		case *host.Unknown:
			if len(v.Type.Args) > 0 {
				clue = v.Type.Args[0]
			}
		}
		isRecord := clue.Class != nil || clue.Name == host.StringClass || isTuple(clue) || host.Unbox(clue.Name) != ""
		if found.Name == "" && (isRecord && a.isKnown(clue) || stated && len(a.undeclaredIn(clue)) > 0) {
			found = clue
		}
	})
	return found
}

// withRecordTimestamps gives sample records the timestamps that a connector would, if the program has any use for them.
func (a *API) withRecordTimestamps(node *plan.Stream) *plan.Stream {
	if text := a.Job.Text; !strings.Contains(text, "rowtime") && !strings.Contains(text, "SOURCE_WATERMARK") {
		return node
	}
	a.Job.Note(diag.Inform(node.Range, "sample-timestamps", "stream", node.Name))
	const first, apart = 1_735_725_600_000, 1000 // 2025-01-01 10:00 UTC
	return &plan.Stream{
		Name: node.Name, Label: "record timestamps", Range: node.Range, Type: node.Type, Inputs: []*plan.Stream{node},
		Op: &plan.Watermarks{AssignsTimestamps: true, Open: func() (plan.Assigner, error) {
			next := int64(first - apart)
			return func(plan.Element) (int64, int64, error) {
				next += apart
				return next, next - 1, nil
			}, nil
		}},
	}
}

// inline is the elements that the program lists.
type inline struct {
	elements []host.Arg
}

func (a *API) fromElements(c *host.Call) (host.Value, error) {
	elements, stated := c.Args, (*typeinfo.Type)(nil)
	if len(elements) > 1 && c.TypeOf(c.Arg(0)) != nil {
		elements, stated = elements[1:], c.TypeOf(c.Arg(0))
	}
	if len(elements) == 0 && !a.Scala() {
		return nil, illegalElements("none", "%s needs at least one element as argument", c.Name)
	}
	return a.inlineSource(c, elements, stated)
}

func (a *API) fromCollection(c *host.Call) (host.Value, error) {
	items, ok := host.Items(c.Arg(0))
	if iterable, isIterable := c.Arg(0).(host.Iterable); isIterable {
		items, ok = iterable.Items(), true
	}
	if !ok {
		return nil, diag.Unsupported("%s(%s)", c.Name, c.ArgTypes(typeinfo.SimpleName))
	}
	if len(items) == 0 && len(c.Args) == 1 && !a.Scala() {
		return nil, illegalElements("none", "Collection must not be empty")
	}
	elements := make([]host.Arg, len(items))
	for i, item := range items {
		elements[i] = host.Arg{Value: item, Range: c.Args[0].Range}
	}
	return a.inlineSource(c, elements, c.TypeOf(c.Arg(1)))
}

func (a *API) fromSequence(c *host.Call) (host.Value, error) {
	s := a.newSource(c)
	s.typ = typeinfo.Long
	const most = 100_000
	from, to := c.Long(0), c.Long(1)
	if from > to || uint64(to-from) >= most {
		s.external = &external{}
		c.PassOverAt(c.FromName(), "setup.source")
		return s, nil
	}
	s.inline = &inline{}
	for n := range to - from + 1 {
		s.inline.elements = append(s.inline.elements, host.Arg{Value: from + n})
	}
	return s, c.Spend(len(s.inline.elements))
}

func illegalElements(why, format string, args ...any) *diag.Failure {
	failure := diag.Reject("java.lang.IllegalArgumentException", format, args...)
	switch why {
	case "none":
		return failure.Explain("bad-elements")
	case "null":
		return failure.Explain("bad-elements.null")
	}
	return failure
}

func (a *API) inlineSource(c *host.Call, elements []host.Arg, t *typeinfo.Type) (host.Value, error) {
	if failure := a.checkDeclaredElements(c, elements); failure != nil {
		return nil, failure
	}
	if t == nil {
		var err error
		if t, err = a.elementType(c, elements); err != nil {
			return nil, err
		}
	}
	for _, element := range elements {
		if failure := a.checkElement(element, t); failure != nil {
			return nil, failure.At(element.Range)
		}
	}
	s := a.newSource(c)
	s.typ, s.inline = t, &inline{elements: elements}
	if !a.Job.Has(release.LateSourceSerialization) {
		if _, failure := s.inline.serialize(a, t); failure != nil && failure.Verdict == diag.Rejected {
			return nil, failure.Wrap("java.lang.RuntimeException", "Serializing the source elements failed: %s", failure.Message)
		}
	}
	return s, nil
}

func (a *API) checkElement(element host.Arg, t *typeinfo.Type) *diag.Failure {
	switch v := element.Value.(type) {
	case nil:
		return illegalElements("null", "The collection contains a null element")
	case *host.Unknown:
		return v.Err()
	case host.Instance:
		if slices.ContainsFunc(v.Supertypes(), func(super typeinfo.Ref) bool { return super.Name == t.Class }) {
			return nil
		}
	}
	class := host.ClassOf(element.Value)
	if a.Scala() || t.Kind == typeinfo.Array || t.Class == host.ObjectClass || a.Library.IsA(class, t.Class) {
		return nil
	}
	return illegalElements("", "The elements in the collection are not all subclasses of %s", strings.ReplaceAll(t.Class, "$", ".")).
		Explain("bad-elements.mixed", "first", typeinfo.SimpleName(t.Class), "other", typeinfo.SimpleName(class))
}

// serialize converts the elements, failing as Flink's serializers do.
func (in *inline) serialize(a *API, t *typeinfo.Type) ([]plan.Element, *diag.Failure) {
	records := make([]plan.Element, len(in.elements))
	for i, element := range in.elements {
		var err error
		if records[i], err = a.encode(element.Value, t); err != nil {
			failure := diag.AsFailure(err).At(element.Range)
			failure.Message = strings.Replace(failure.Message, "Row arity of from", "Row arity of record", 1)
			return nil, failure
		}
		if at := nullField(records[i].Value, t); at >= 0 {
			return nil, diag.Reject("org.apache.flink.types.NullFieldException", "Field %d is null, but expected to hold a value.", at).
				Explain("bad-elements.null-field", "field", t.Fields[at].Name, "type", t.Fields[at].Type.Code(a.Scala())).At(element.Range)
		}
	}
	return records, nil
}

// nullField returns the first field of a tuple that is null and whose serializer cannot write null, or -1.
func nullField(v value.Value, t *typeinfo.Type) int {
	if t.Kind == typeinfo.Tuple {
		for i, field := range v.List() {
			if fieldType := t.Fields[i].Type; field.IsNull() && (host.Unbox(fieldType.Class) != "" || fieldType.Kind == typeinfo.Tuple) {
				return i
			}
		}
	}
	return -1
}

func (in *inline) node(s *stream, box string) *plan.Stream {
	a := s.api
	if box == "" || a.hasBox(box) {
		box = a.freeBox("elements")
	}
	records, failure := in.serialize(a, s.typ)
	switch {
	case failure == nil || failure.Verdict != diag.Rejected:
	case a.Job.Has(release.LateSourceSerialization):
		failure.Wrap("java.io.UncheckedIOException", "java.io.IOException: Serializing the source elements failed: %s", failure.Message).
			During(diag.Plan)
	default:
		failure.During(diag.Run).Message = strings.Replace(failure.Message, "Row arity of record", "Row arity of from", 1)
	}
	info := &api.StreamInfo{Name: box, Range: s.at, Origin: api.InlineData, Source: s.label, Type: a.spell(s.typ)}
	for _, field := range s.typ.Fields {
		info.Fields = append(info.Fields, api.Column{Name: field.Name, Type: a.spell(field.Type)})
	}
	if a.Job.Request.Detail {
		info.Text = a.recordsText(records, s.typ)
	}
	a.Job.Streams = append(a.Job.Streams, info)
	return &plan.Stream{Name: s.name, Label: s.label, Range: s.at, Type: s.typ, Op: &plan.Source{
		Name: box,
		Open: func() (plan.Reader, error) {
			if failure != nil {
				return nil, failure
			}
			return &listReader{records}, nil
		},
		Parse: func(text string) (plan.Element, error) { return a.parseLike(records, s.typ, text) },
	}}
}

// parseLike reads a record that the user typed in the format in which inline records are shown.
func (a *API) parseLike(records []plan.Element, t *typeinfo.Type, text string) (plan.Element, error) {
	scratch := job.New(&api.Request{Release: a.Job.Release.String(), Locale: a.Job.Request.Locale})
	spec := sample.Spec{Name: "elements", Type: t, Object: a.objectOf, Fallback: a.recordsText(records[:min(len(records), 5)], t)}
	node, err := sample.Bind(scratch, spec)
	if err != nil {
		return plan.Element{}, err
	}
	if source, ok := node.Op.(*plan.Source); ok {
		return source.Parse(text)
	}
	return plan.Element{}, diag.Unsupported("%s", a.spell(t))
}

type listReader struct{ records []plan.Element }

// Next implements [plan.Reader].
func (r *listReader) Next(into *plan.Element) (bool, error) {
	if len(r.records) == 0 {
		return false, nil
	}
	*into, r.records = r.records[0], r.records[1:]
	return true, nil
}

func readAll(source *plan.Source) ([]plan.Element, error) {
	reader, err := source.Open()
	var records []plan.Element
	for more := err == nil; more; {
		var record plan.Element
		if more, err = reader.Next(&record); err != nil || !more {
			break
		}
		if record.Value.Kind() == value.ListKind {
			record.Value = value.List(slices.Clone(record.Value.List()))
		}
		records = append(records, record)
	}
	return records, err
}
