package streamapi

import (
	"slices"
	"strings"
	"sync"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/sample"
	"tableplay/core/release"
)

// inline is the elements that the program lists.
type inline struct {
	elements []host.Arg
	// stamped is for the sources of the newer interface, which give each record the least timestamp where older ones give none.
	stamped bool
	// sequence is set where the elements are only the start of one.
	sequence *sequence
}

func (a *API) fromElements(c *host.Call) (host.Value, error) {
	elements, stated := c.Args, (*typeinfo.Type)(nil)
	if c.TypeOf(c.Arg(0)) != nil {
		elements, stated = elements[1:], c.TypeOf(c.Arg(0))
	}
	if len(elements) == 0 && !a.Scala() {
		return nil, illegalElements("%s needs at least one element as argument", c.Name).Explain("bad-elements")
	}
	return a.inlineSource(c, elements, stated)
}

func (a *API) fromCollection(c *host.Call) (host.Value, error) {
	items, ok := host.Items(c.Arg(0))
	if iterable, isIterable := c.Arg(0).(host.Iterable); isIterable {
		items, ok = iterable.Items(), true
	}
	if !ok || len(c.Args) > 1 && c.TypeOf(c.Arg(1)) == nil {
		return nil, diag.Unsupported("%s(%s)", c.Name, c.ArgTypes(typeinfo.SimpleName))
	}
	if len(items) == 0 && len(c.Args) == 1 && !a.Scala() {
		return nil, illegalElements("Collection must not be empty").Explain("bad-elements")
	}
	if err := c.Spend(len(items)); err != nil {
		return nil, err
	}
	elements := make([]host.Arg, len(items))
	for i, item := range items {
		elements[i] = host.Arg{Value: item, Range: c.Args[0].Range}
	}
	return a.inlineSource(c, elements, c.TypeOf(c.Arg(1)))
}

func illegalElements(format string, args ...any) *diag.Failure {
	return diag.Reject("java.lang.IllegalArgumentException", format, args...)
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
	s.typ, s.inline = t, &inline{elements: elements, stamped: c.Name == "fromData"}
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
		return illegalElements("The collection contains a null element").Explain("bad-elements.null")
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
	return illegalElements("The elements in the collection are not all subclasses of %s", strings.ReplaceAll(t.Class, "$", ".")).
		Explain("bad-elements.mixed", "first", typeinfo.SimpleName(t.Class), "other", typeinfo.SimpleName(class))
}

// serialize converts the elements, failing as Flink's serializers do.
func (in *inline) serialize(a *API, t *typeinfo.Type) ([]logical.Element, *diag.Failure) {
	records := make([]logical.Element, len(in.elements))
	for i, element := range in.elements {
		var err error
		if records[i], err = a.encode(element.Value, t); err != nil {
			failure := diag.AsFailure(err).At(element.Range)
			failure.Message = strings.Replace(failure.Message, "Row arity of from", "Row arity of record", 1)
			return nil, failure
		}
		if in.stamped {
			records[i].HasTimestamp, records[i].Timestamp = true, logical.NoTime
		}
		if at := nullField(records[i].Value, t); at >= 0 {
			return nil, diag.Reject("org.apache.flink.types.NullFieldException", "Field %d is null, but expected to hold a value.",
				at).
				Explain("bad-elements.null-field", "field", t.Fields[at].Name, "type", t.Fields[at].Type.Code(a.Scala())).
				At(element.Range)
		}
	}
	return records, nil
}

// nullField returns the first field of a tuple that is null and whose serializer cannot write null, or -1.
func nullField(v value.Value, t *typeinfo.Type) int {
	if t.Kind == typeinfo.Tuple {
		for i, field := range v.List() {
			if fieldType := t.Fields[i].Type; field.IsNull() &&
				(host.Unbox(fieldType.Class) != "" || fieldType.Kind == typeinfo.Tuple) {
				return i
			}
		}
	}
	return -1
}

func (in *inline) node(s *stream, box string) *logical.Stream {
	a := s.api
	if box == "" || a.hasBox(box) {
		box = a.freeBox("elements")
	}
	records, failure := in.serialize(a, s.typ)
	switch {
	case failure == nil || failure.Verdict != diag.Rejected:
	case a.Job.Has(release.LateSourceSerialization):
		failure.Wrap("java.io.UncheckedIOException", "java.io.IOException: Serializing the source elements failed: %s",
			failure.Message).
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
	if in.sequence != nil {
		in.sequence.explainCut(a, info)
	}
	typed := sync.OnceValue(func() *logical.Source { return a.sourceLike(box, records, s.typ) })
	return &logical.Stream{Name: s.name, Label: s.label, Range: s.at, Type: s.typ, Op: &logical.Source{
		Name: box, Computed: true,
		Open: func() (logical.Reader, error) {
			if failure != nil {
				return nil, failure
			}
			if in.sequence != nil {
				return new(*in.sequence), nil
			}
			return &listReader{records}, nil
		},
		Parse:     func(text string) (logical.Element, error) { return typed().Parse(text) },
		Generator: func() logical.Generator { return typed().Generator() },
	}}
}

// sourceLike returns a source that takes live records in the format in which inline records are shown.
func (a *API) sourceLike(name string, records []logical.Element, t *typeinfo.Type) *logical.Source {
	scratch := job.New(&api.Request{Release: a.Job.Release.String(), Locale: a.Job.Request.Locale})
	spec := sample.Spec{Name: name, Type: t, Object: a.objectOf, Fallback: a.recordsText(records[:min(len(records), 5)], t)}
	// Binding fails only where it has to find the type.
	node, _ := sample.Bind(scratch, spec)
	return node.Op.(*logical.Source)
}

type listReader struct{ records []logical.Element }

// Next implements [logical.Reader].
func (r *listReader) Next(into *logical.Element) (bool, error) {
	if len(r.records) == 0 {
		return false, nil
	}
	*into, r.records = r.records[0], r.records[1:]
	return true, nil
}

func readAll(source *logical.Source) ([]logical.Element, error) {
	reader, err := source.Open()
	var records []logical.Element
	for more := err == nil; more; {
		var record logical.Element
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
