package interp

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// object is an object of one of the program's classes, or the static fields of one.
type object struct {
	in     *Interpreter
	class  *class
	layout []*field
	values []Value
	// captured is where an object of an inner, local or anonymous class was made.
	captured *scope
	// constant is set for the constant of an enum.
	constant host.Enum
	// superArgs are what its constructor passed to that of a native parent.
	superArgs []Value
	// exception is set if that parent is a Throwable.
	exception *host.Exception
}

// allocate returns an object whose fields are zero.
func (in *Interpreter) allocate(c *class, captured *scope) *object {
	in.link(c)
	return in.withFields(c, c.layout, captured)
}

func (in *Interpreter) withFields(c *class, layout []*field, captured *scope) *object {
	o := &object{in: in, class: c, layout: layout, values: make([]Value, len(layout)), captured: captured}
	for i, f := range layout {
		if f.typ != nil {
			o.values[i] = host.Zero(*f.typ)
		}
	}
	return o
}

// index returns the position of a field, the subclass's if two have the name, or -1.
func (o *object) index(name string) int {
	for i := len(o.layout) - 1; i >= 0; i-- {
		if o.layout[i].name == name {
			return i
		}
	}
	return -1
}

func (o *object) setAll(fields []*field, values []Value) {
	for i, f := range fields {
		o.SetField(f.name, values[i])
	}
}

// Class implements [host.Instance].
func (o *object) Class() *typeinfo.Class { return o.in.describe(o.class) }

// Supertypes implements [host.Instance].
func (o *object) Supertypes() []typeinfo.Ref { return o.class.supers }

// SuperArgs implements [host.Instance].
func (o *object) SuperArgs() []Value { return o.superArgs }

// Field implements [host.Instance].
func (o *object) Field(name string) (Value, bool) {
	if i := o.index(name); i >= 0 {
		return o.values[i], true
	}
	return nil, false
}

// Values implements [host.Instance].
func (o *object) Values() []Value { return o.values }

// SetField implements [host.Instance].
func (o *object) SetField(name string, v Value) bool {
	i := o.index(name)
	if i >= 0 {
		o.values[i] = o.in.coerce(v, o.layout[i].typ)
	}
	return i >= 0
}

// Has implements [host.Instance].
func (o *object) Has(method string) bool { return len(o.class.methods[method]) > 0 }

// Invoke implements [host.Instance].
func (o *object) Invoke(name string, values ...Value) (Value, error) {
	methods := o.class.methods[name]
	if len(methods) == 1 && len(methods[0].params) == len(values) {
		return o.in.invoke(methods[0], o, values)
	}
	args := make([]host.Arg, len(values))
	for i, v := range values {
		args[i].Value = v
	}
	m := o.in.choose(methods, args)
	if m == nil {
		return nil, diag.Unsupported("%s.%s", typeinfo.SimpleName(o.class.name), name)
	}
	return o.in.invokeWith(m, o, args)
}

func (o *object) String() string {
	// A generated toString has no statement that would notice the end of the budget, and objects may hold each other.
	if budget := o.in.Job.Budget; o.Has("toString") && budget.Spend(1) {
		text, err := o.Invoke("toString")
		if unknown, ok := text.(*host.Unknown); ok {
			err = unknown.Err()
		}
		if err == nil {
			return host.ToString(text)
		}
		o.in.unprinted = err
		if isFatal(err) { // the caller takes no error, but its next step meets the same limit
			budget.Exhaust()
		}
	}
	if o.exception != nil {
		return o.exception.String()
	}
	return o.class.name + host.Identity
}

// withoutText is the outcome of a step that printed an object whose toString failed. If we only could not run that, the
// text is unknown, which does no harm where it is just logged.
func (in *Interpreter) withoutText(t typeinfo.Ref) (Value, error) {
	failure := diag.AsFailure(in.unprinted)
	in.unprinted = nil
	if failure.Verdict == diag.NotSupported {
		return &host.Unknown{Type: t, Failure: failure, Step: "toString"}, nil
	}
	return in.absorb(failure, failure.Range, t)
}

// seenAs returns an object as the code of one of its classes sees it: without the fields by which subclasses hide that one's.
func (o *object) seenAs(c *class) *object {
	if !o.class.hides || c == o.class || o == o.class.statics || c.decl.Kind == jvm.Interface || !o.class.descendsFrom(c) {
		return o
	}
	view := *o
	view.layout = o.layout[:min(len(c.layout), len(o.layout))]
	return &view
}

// asDeclared is seenAs for the type of the expression that gave a value.
func (in *Interpreter) asDeclared(v Value, x jvm.Expr, s *scope) Value {
	if o, ok := v.(*object); ok && o.class.hides {
		if c := in.byInfo[in.staticType(x, s).Class]; c != nil {
			return o.seenAs(c)
		}
	}
	return v
}
