package interp

import (
	"errors"
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
)

func (m *method) variadic() bool {
	return len(m.params) > 0 && m.params[len(m.params)-1].decl != nil && m.params[len(m.params)-1].decl.Variadic
}

func (m *method) abstract() bool { return m.generated == nil && m.decl.Body == nil }

func (p param) optional() bool {
	return p.decl != nil && (p.decl.Default != nil || p.decl.Variadic || p.decl.Has("implicit"))
}

// choose returns the overload that the arguments fit best, or nil.
func (in *Interpreter) choose(methods []*method, args []host.Arg) *method {
	var best *method
	least := 0
	for _, m := range methods {
		if cost := in.cost(m, args); cost >= 0 && (best == nil || cost < least || cost == least && best.abstract()) {
			best, least = m, cost
		}
	}
	return best
}

func (in *Interpreter) cost(m *method, args []host.Arg) int {
	if len(args) > len(m.params) && !m.variadic() {
		return -1
	}
	total, given := 0, 0
	for i, arg := range args {
		at := m.position(i, arg)
		if at < 0 {
			return -1
		}
		t := m.params[at].typ
		if m.variadic() && at == len(m.params)-1 {
			t, total = typeinfo.Ref{}, total+1
		}
		cost := in.fits(arg.Value, t)
		if cost < 0 {
			return -1
		}
		total += cost + in.declaredMisfit(arg.Declared, t)
		if !m.params[at].optional() {
			given++
		}
	}
	for _, p := range m.params {
		if !p.optional() {
			given--
		}
	}
	if given < 0 {
		return -1
	}
	return total
}

// declaredMisfit returns what to add to the cost of an argument, given its declared type. Javac boxes and unboxes only if it
// must, and does not know that a value is of a subclass.
func (in *Interpreter) declaredMisfit(declared *typeinfo.Ref, param typeinfo.Ref) int {
	const boxing, ruledOut = 100, 10_000
	switch {
	case declared == nil || param.Name == "":
	case declared.Name == host.ObjectClass && declared.Dims == 0 && param.Name != host.ObjectClass && len(param.Name) > 1,
		declared.Class != nil && param.Class != nil && !in.byInfo[declared.Class].descendsFrom(in.byInfo[param.Class]):
		return ruledOut
	case isPrimitive(*declared) != isPrimitive(param):
		return boxing
	}
	return 0
}

// position returns the parameter that an argument is for, or -1.
func (m *method) position(i int, arg host.Arg) int {
	if arg.Name != "" {
		return slices.IndexFunc(m.params, func(p param) bool { return p.name == arg.Name })
	}
	return min(i, len(m.params)-1)
}

// arrange returns a value for each parameter: named ones in place, defaults filled in, variadic ones packed.
func (in *Interpreter) arrange(m *method, args []host.Arg) ([]Value, error) {
	values := make([]Value, len(m.params))
	if m.variadic() {
		last := len(m.params) - 1
		values[last], args = in.pack(m.params[last].typ, args[min(last, len(args)):]), args[:min(last, len(args))]
	}
	for i, p := range m.params {
		if p.decl == nil || len(args) == len(m.params) {
			continue
		}
		if p.decl.Has("implicit") {
			values[i] = in.implicitFor(p)
		} else if p.decl.Default != nil {
			var err error
			if values[i], err = in.eval(p.decl.Default, m.lexical()); err != nil {
				return nil, err
			}
		}
	}
	for i, arg := range args {
		values[m.position(i, arg)] = arg.Value
	}
	return values, nil
}

func (in *Interpreter) implicitFor(p param) Value {
	return in.observer.Assigned(host.Variable{Name: p.name, Range: p.decl.Name.Range, Type: p.typ}, host.Foreign(p.typ, p.name))
}

func (m *method) lexical() *scope {
	if m.captured != nil {
		return m.captured
	}
	return m.owner.scope
}

func (in *Interpreter) pack(t typeinfo.Ref, args []host.Arg) Value {
	if len(args) == 1 && (args[0].Spread || !in.scala && dimsOf(args[0].Value) == t.Dims) {
		return args[0].Value
	}
	t.Dims = max(0, t.Dims-1)
	array := &host.Array{Elem: t}
	for _, arg := range args {
		array.Items, array.Ranges = append(array.Items, in.coerce(arg.Value, &t)), append(array.Ranges, arg.Range)
	}
	return array
}

func (in *Interpreter) invokeWith(m *method, this *object, args []host.Arg) (Value, error) {
	values, err := in.arrange(m, args)
	if err != nil {
		return nil, err
	}
	return in.invoke(m, this, values)
}

// invoke calls a method with a value for each of its parameters.
func (in *Interpreter) invoke(m *method, this *object, args []Value) (Value, error) {
	const dryRunDepth = 12 // on unknown arguments recursion has no base case
	switch {
	case in.Phase == host.DryRun && in.calls > dryRunDepth:
		return &host.Unknown{Type: m.resultType(), Step: m.name}, nil
	case in.calls >= limit.CallDepth:
		return nil, limit.TooDeep(limit.CallDepth)
	case m.abstract():
		return in.absorb(diag.Unsupported("%s", m.name), m.decl.Name.Range, m.resultType())
	}
	for i, arg := range args {
		if arg == nil && i < len(m.params) && in.unboxes(&m.params[i].typ) {
			return nil, in.lastNullUnboxed()
		}
	}
	in.calls++
	defer func() { in.calls-- }()
	if m.generated != nil {
		return m.generated(this, args)
	}
	frame := in.frame(m, this, args)
	if in.Phase == host.Building {
		in.entered[m.decl] = true
		in.announceParams(m, frame)
	}
	result, err := in.body(func() (Value, error) {
		if m.constructing {
			return nil, in.construct(m, frame)
		}
		last, err := in.run(m.decl.Body.Stmts, frame)
		if m.owner != nil && !m.owner.scala {
			last = nil
		}
		return last, err
	})
	if result == nil && err == nil && in.unboxes(m.result) {
		return nil, in.lastNullUnboxed()
	}
	return in.coerce(result, m.result), err
}

// unboxes reports whether null throws when it is stored as a type.
func (in *Interpreter) unboxes(t *typeinfo.Ref) bool {
	return in.Phase == host.Running && !in.scala && t != nil && isPrimitive(*t) && t.Name != "void"
}

// announceParams lets the observer name or replace a stream that arrives as an argument.
func (in *Interpreter) announceParams(m *method, frame *scope) {
	for i, p := range m.params {
		if unknown, ok := frame.vars[i].value.(*host.Unknown); ok && unknown.Foreign {
			variable := host.Variable{Name: p.name, Range: p.decl.Name.Range, Implicit: p.decl.Has("implicit"), Type: p.typ}
			frame.vars[i].value = in.observer.Assigned(variable, unknown)
		}
	}
}

func (m *method) resultType() typeinfo.Ref {
	if m.result == nil {
		return typeinfo.Ref{}
	}
	return *m.result
}

func (in *Interpreter) frame(m *method, this *object, args []Value) *scope {
	var frame *scope
	switch {
	case m.captured != nil:
		frame = m.captured.child()
	case m.static:
		frame = in.inside(m.owner, nil)
	default:
		frame = in.inside(m.owner, this)
	}
	if m.decl != nil && len(m.decl.TypeParams) > 0 {
		frame.declarations().typeParams = m.decl.TypeParams
	}
	const roomForLocals = 2
	frame.vars = make([]variable, len(m.params), len(m.params)+roomForLocals)
	for i := range m.params {
		p := &m.params[i]
		frame.vars[i] = variable{name: p.name, value: in.coerce(args[i], &p.typ), typ: &p.typ}
	}
	return frame
}

// body runs the body of a method or a lambda, and returns what it returns.
func (in *Interpreter) body(run func() (Value, error)) (Value, error) {
	outerMaybe := in.maybe
	in.maybe = nil
	result, err := run()
	if errors.Is(err, errReturn) {
		result, err = in.carried, nil
	}
	if in.maybe != nil && !isFatal(err) {
		result, err = merge(in.maybe, result), nil
	}
	in.maybe = outerMaybe
	return result, err
}

// inapplicable is the refusal of arguments that fit none of the program's own overloads.
func (in *Interpreter) inapplicable(c *class, methods []*method, call *host.Call) *diag.Failure {
	if len(methods) == 0 || !in.fullyKnown(c) {
		return diag.Unsupported("%s.%s(%s)", c.decl.Name.Name, call.Name, call.ArgTypes(typeinfo.SimpleName))
	}
	overloads := make([]string, len(methods))
	for i, m := range methods {
		params := make([]string, len(m.params))
		for j, p := range m.params {
			params[j] = typeinfo.SimpleName(p.typ.Name) + strings.Repeat("[]", p.typ.Dims)
		}
		overloads[i] = m.name + "(" + strings.Join(params, ", ") + ")"
	}
	call.Name = methods[0].name
	return call.Inapplicable(c.name, overloads).
		Explain("wrong-arguments.own", "call", call.Name+"("+call.ArgTypes(typeinfo.SimpleName)+")", "overloads", overloads)
}

// missing is the refusal of a member that one of the program's classes does not have.
func (in *Interpreter) missing(c *class, call *host.Call) *diag.Failure {
	if !in.fullyKnown(c) {
		return diag.Unsupported("%s.%s", typeinfo.SimpleName(c.name), call.Name)
	}
	failure := call.Missing(c.name, c.memberNames())
	if len(failure.Fixes) == 0 {
		failure.Explain("no-such-method.own", "class", c.decl.Name.Name, "name", call.Name)
	}
	return failure
}
