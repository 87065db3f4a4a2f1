package interp

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// lambda is a function literal with the scope that it closes over, or a reference to a method.
type lambda struct {
	in       *Interpreter
	syntax   jvm.Expr
	captured *scope
	// forward makes the call that a reference stands for.
	forward  func(*host.Call) (Value, error)
	declared typeinfo.Ref
	// receiver is the object that a reference is bound to, if any.
	receiver       Value
	receiverSyntax jvm.Expr
}

func (in *Interpreter) callback(x jvm.Expr, forward func(*host.Call) (Value, error)) *lambda {
	return &lambda{in: in, syntax: x, forward: forward}
}

// Declared implements [host.Lambda].
func (l *lambda) Declared() typeinfo.Ref { return l.declared }

// Arity implements [host.Lambda].
func (l *lambda) Arity() int {
	if literal, ok := l.syntax.(*jvm.Lambda); ok {
		return len(literal.Params)
	}
	return -1
}

// Applies implements [host.Lambda].
func (l *lambda) Applies(arg Value) (bool, error) {
	partial, ok := l.syntax.(*jvm.CaseLambda)
	if !ok || isUnknown(arg) {
		return true, nil
	}
	for _, arm := range partial.Cases {
		if matches, err := l.in.matchCase(arm, arg, l.captured.child()); matches || err != nil {
			return matches, err
		}
	}
	return false, nil
}

// Call implements [host.Function].
func (l *lambda) Call(args ...Value) (Value, error) {
	in := l.in
	if in.calls >= limit.CallDepth {
		return nil, limit.TooDeep(limit.CallDepth).At(l.syntax.Span())
	}
	in.calls++
	v, err := in.body(func() (Value, error) { return l.run(args) })
	in.calls--
	return v, err
}

func (l *lambda) run(args []Value) (Value, error) {
	in := l.in
	switch x := l.syntax.(type) {
	case *jvm.Lambda:
		frame := &scope{parent: l.captured, vars: make([]variable, len(x.Params), len(x.Params)+2)}
		for i, p := range x.Params {
			frame.vars[i].name = p.Name.Name
			if i < len(args) {
				frame.vars[i].typ = in.declaredType(p.Type, l.captured)
				frame.vars[i].value = in.coerce(args[i], frame.vars[i].typ)
			}
		}
		block, isBlock := x.Body.(*jvm.Block)
		if !isBlock {
			return in.eval(x.Body, frame)
		}
		last, err := in.run(block.Stmts, frame)
		if !in.scala {
			last = nil
		}
		return last, err
	case *jvm.CaseLambda:
		var subject Value = &host.Tuple{Scala: true, Items: args}
		if len(args) == 1 {
			subject = args[0]
		}
		return in.runCases(x.Cases, subject, l.captured, x.Range)
	}
	// The syntax is that of a call, so that a native does not take it for the reading of a field.
	c := in.call(&jvm.Call{At: jvm.At{Range: l.syntax.Span()}}, "apply", l.syntax.Span())
	for _, arg := range args {
		c.Args = append(c.Args, host.Arg{Value: arg, Range: c.Range})
	}
	return l.forward(c)
}

func (in *Interpreter) evalMethodRef(x *jvm.MethodRef, s *scope) (Value, error) {
	var target Value
	if x.Type == nil {
		var err error
		if target, err = in.qualifier(x.X, s); err != nil {
			return nil, err
		}
	} else if t := in.typeRef(x.Type, s); t.Dims > 0 {
		return in.callback(x, func(c *host.Call) (Value, error) { return in.filledArray(t, []Value{c.Arg(0)}) }), nil
	} else if target = (libraryRef{t.Name}); t.Class != nil {
		target = classRef{in.byInfo[t.Class]}
	}
	reference := in.callback(x, func(c *host.Call) (Value, error) {
		c.Name, c.NameRange = x.Name.Name, x.Name.Range
		switch ref := target.(type) {
		case classRef:
			if c.Name == "new" {
				return in.newObject(ref.class, c, s)
			}
			in.link(ref.class)
			if m := in.choose(ref.class.methods[c.Name], c.Args); m != nil && m.static {
				return in.send(target, c, s)
			}
		case libraryRef:
			if c.Name == "new" && !in.Library.Declares(ref.name) {
				return in.callForeign(typeinfo.Ref{Name: ref.name}, c, typeinfo.Ref{Name: ref.name})
			}
			if in.Library.HasStatic(ref.name, c.Name) || !in.Library.Declares(ref.name) && host.ClassOf(c.Arg(0)) != ref.name {
				return in.send(target, c, s)
			}
		default:
			return in.send(target, c, s)
		}
		receiver := c.Arg(0)
		c.Args = c.Args[min(1, len(c.Args)):]
		return in.send(receiver, c, s)
	})
	switch target.(type) {
	case classRef, libraryRef, packageRef, superRef:
	default:
		reference.receiver, reference.receiverSyntax = target, x.X
	}
	return reference, nil
}
