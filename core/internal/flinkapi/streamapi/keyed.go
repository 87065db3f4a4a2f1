package streamapi

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
)

func declareKeyed(m *host.Members) {
	m.Method("reduce(?) SingleOutputStreamOperator", onAPI((*API).reduce))
	for _, name := range []string{"sum", "min", "max", "minBy", "maxBy"} {
		m.Methods(name+"(Object) SingleOutputStreamOperator;"+name+"(Object, boolean) SingleOutputStreamOperator", onAPI((*API).aggregate))
	}
}

// fieldIndex returns the position of a field that is given by position or by name, or -1.
func fieldIndex(t *typeinfo.Type, field host.Value) int {
	if t == nil {
		return -1
	}
	if name, ok := host.Text(field); ok {
		return t.IndexOf(strings.TrimSpace(name))
	}
	if i, ok := host.Integer(field); ok && i >= 0 && int(i) < len(t.Fields) && t.Kind != typeinfo.POJO {
		return int(i)
	}
	return -1
}

func (a *API) keyBy(c *host.Call) (host.Value, error) {
	switch {
	case len(c.Args) == 0 && c.Scala():
		return nil, diag.Unsupported("keyBy without a key").At(c.Range)
	case len(c.Args) == 0:
		return nil, c.NoSuchMethod(host.DataStreamClass)
	}
	input := streamOf(c)
	if err := cmp.Or(input.use(), checkSerializable(c)); err != nil {
		return nil, err
	}
	s := input.thenSame(c, keyedClass)
	a.operators-- // keyBy is no operator of its own
	_, byName := host.Text(c.Arg(0))
	if _, byPosition := host.Integer(c.Arg(0)); !byName && !byPosition {
		f := a.newFunction(c, c.Args[0], input)
		f.dryRun(input)
		selector := &running{function: f, value: f.value, phase: host.Running}
		s.key = func(record host.Value) (host.Value, error) { return selector.call(record) }
		return s, nil
	}
	fields := c.Values(0)
	s.key = func(record host.Value) (host.Value, error) {
		key := &host.Tuple{}
		for _, field := range fields {
			at := fieldIndex(s.typ, field)
			if at < 0 {
				return nil, diag.Unsupported("keyBy(%s)", host.ToString(field)).At(s.at)
			}
			item, err := fieldOf(record, s.typ, at)
			if err != nil {
				return nil, err
			}
			key.Items = append(key.Items, item)
		}
		return key, nil
	}
	return s, nil
}

// rolling returns a step that emits, for each record, what combine makes of it and the last result for its key.
func (a *API) rolling(c *host.Call, f *function,
	combine func(run *running, last logical.Element, next logical.Element) (logical.Element, error)) *stream {
	s := streamOf(c).thenSame(c, operatorClass)
	s.operator = func(s *stream) logical.StreamOp {
		step := f.eachRecord(s, func(run *running, _ host.Value, in logical.Element, emit func(logical.Element) error) error {
			state := keyedState{context: run.context}
			out := in
			if last, ok := state.get().(logical.Element); ok {
				var err error
				if out, err = combine(run, last, in); err != nil {
					return err
				}
			}
			if out.Value.Kind() == value.ListKind {
				out.Value = value.List(slices.Clone(out.Value.List()))
			}
			out.HasTimestamp, out.Timestamp = in.HasTimestamp, in.Timestamp
			state.set(out)
			return run.pass(out, emit)
		})
		step.Rolls = true
		return step
	}
	return s
}

func (a *API) reduce(c *host.Call) (host.Value, error) {
	input := streamOf(c)
	if err := checkSerializable(c); err != nil {
		return nil, err
	}
	return a.rolling(c, a.newFunction(c, c.Args[0], input), func(run *running, last, next logical.Element) (logical.Element, error) {
		first, err := a.decode(last, input.typ)
		if err != nil {
			return last, err
		}
		second, err := a.decode(next, input.typ)
		if err != nil {
			return last, err
		}
		reduced, err := run.call(first, second)
		if err != nil {
			return last, err
		}
		return a.encode(reduced, input.typ)
	}), nil
}

// aggregate is sum, min, max, minBy and maxBy. The first three keep the other fields of the key's first record.
func (a *API) aggregate(c *host.Call) (host.Value, error) {
	t, name := streamOf(c).typ, c.Name
	at := fieldIndex(t, c.Arg(0))
	if at < 0 {
		return nil, diag.Unsupported("%s(%s)", name, host.ToString(c.Arg(0)))
	}
	fieldType, keepsFirst := t.Fields[at].Type, len(c.Args) == 1 || c.Bool(1)
	if name == "sum" && fieldType != nil && !slices.Contains([]string{"byte", "short", "int", "long", "float", "double"}, host.Unbox(fieldType.Class)) {
		return nil, cannotSum(c, t.Fields[at].Name, fieldType)
	}
	f := &function{api: a, label: name, at: c.NameRange}
	return a.rolling(c, f, func(_ *running, last, next logical.Element) (logical.Element, error) {
		if last.Value.IsNull() || next.Value.IsNull() {
			return last, nullElement(t)
		}
		x, _ := a.FromValue(last.Value.List()[at], fieldType)
		y, _ := a.FromValue(next.Value.List()[at], fieldType)
		order, comparable := host.Compare(y, x)
		if !comparable {
			return last, host.NullPointer()
		}
		if strings.HasPrefix(name, "min") {
			order = -order
		}
		switch {
		case strings.HasSuffix(name, "By") && (order > 0 || order == 0 && !keepsFirst):
			return next, nil
		case name == "sum":
			y = host.Sum(x, y)
		case order <= 0:
			return last, nil
		}
		fields := slices.Clone(last.Value.List())
		var err error
		fields[at], err = a.ToValue(y, fieldType)
		return logical.Element{Value: value.List(fields)}, err
	}), nil
}

func cannotSum(c *host.Call, field string, t *typeinfo.Type) error {
	class := typeinfo.SimpleName(t.Class)
	return diag.Reject("java.lang.RuntimeException", "DataStream cannot be summed because the class %s does not support the + operator.", class).
		At(c.FromName()).Explain("keyed-sum", "field", field, "class", class)
}
