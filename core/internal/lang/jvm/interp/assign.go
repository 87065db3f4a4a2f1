package interp

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// declareVar runs the declaration of a variable.
func (in *Interpreter) declareVar(decl *jvm.Var, s *scope) error {
	if len(s.vars) >= searchedVariables && s.ends == nil {
		s.index()
	}
	typ := in.declaredType(decl.Type, s)
	if in.Phase == host.Building && !in.scala {
		in.checkDeclaration(decl, typ, s)
	}
	if decl.Value == nil {
		var zero Value
		if typ != nil {
			zero = host.Zero(*typ)
		}
		s.declare(decl.Name.Name, zero, typ)
		return nil
	}
	var target *host.Variable
	if in.Phase == host.Building && decl.Pattern == nil {
		target = &host.Variable{Name: decl.Name.Name, Range: decl.Name.Range, Statement: decl.Range, Implicit: decl.Has("implicit")}
		if typ != nil {
			target.Type, target.TypeRange = *typ, decl.Type.Range
		}
	}
	v, err := in.evalInto(decl.Value, s, target)
	if err != nil {
		return err
	}
	if decl.Pattern != nil {
		return in.destructure(decl.Pattern, v, s)
	}
	if typ != nil && !in.scala && in.Phase != host.Running {
		in.checkTypeArguments(decl, *typ, s)
	}
	if typ == nil && !in.scala && rankOfValue(v) > 0 && in.givesPrimitive(decl.Value, s) {
		typ = &typeinfo.Ref{Name: host.Unbox(host.ClassOf(v))}
	}
	if v, err = in.stored(v, typ, target, decl.Value.Span()); err != nil {
		return err
	}
	var id identity
	if !in.scala && typ != nil && isFinalClass(*typ) {
		id = in.declaredIdentity(decl, s)
		if id.origin == interned && !decl.Has("final") { // its value says as much, until it is deserialized
			id.origin = anywhere
		}
	}
	s.declare(decl.Name.Name, v, typ)
	s.vars[len(s.vars)-1].identity = id
	return nil
}

// stored returns what a variable holds once a value is put in it. The target is nil unless the program is building.
func (in *Interpreter) stored(v Value, typ *typeinfo.Ref, target *host.Variable, at source.Range) (Value, error) {
	var err error
	if typ != nil && in.Phase != host.Running {
		if failure := in.incompatible(v, *typ); failure != nil {
			if v, err = in.absorb(failure, at, *typ); err != nil {
				return nil, err
			}
		}
	}
	if v == nil && typ != nil && typ.Dims == 0 && host.Unbox(typ.Name) == typ.Name && in.Phase == host.Running && !in.scala {
		return in.absorb(in.lastNullUnboxed(), at, *typ)
	}
	v = in.coerce(v, typ)
	if target == nil {
		return v, nil
	}
	if assignable, ok := v.(host.Assignable); ok {
		t := host.RefOf(v)
		if v, err = assignable.Assigned(*target); err != nil {
			if v, err = in.absorb(err, target.Range, t); err != nil {
				return nil, err
			}
		}
	}
	v = in.observer.Assigned(*target, v)
	in.passOver(v, target.Statement, true)
	return v, nil
}

// place is the left side of an assignment, once its parts are evaluated.
type place struct {
	get func() (Value, error)
	set func(Value) error
	typ *typeinfo.Ref
}

func (in *Interpreter) slotPlace(found slot) place {
	return place{typ: found.typ, get: func() (Value, error) { return *found.value, nil }, set: func(v Value) error {
		if found.identity != nil {
			*found.identity = identity{}
		}
		switch {
		case in.Phase == host.DryRun && found.shared:
		case in.Phase == host.DryRun && in.guessing > 0:
			*found.value = merge(v, *found.value)
		default:
			*found.value = v
		}
		return nil
	}}
}

// constantPlace ignores what is put in it.
func constantPlace(v Value) place {
	return place{get: func() (Value, error) { return v, nil }, set: func(Value) error { return nil }}
}

// failedPlace is the place of a target that could not be evaluated.
func failedPlace(v Value, err error) (place, error) { return constantPlace(v), err }

func (in *Interpreter) placeOf(target jvm.Expr, s *scope) (place, error) {
	switch x := jvm.Unparen(target).(type) {
	case *jvm.Name:
		found, ok, err := in.findSlot(x.Name, s)
		if err != nil {
			return place{}, err
		}
		if !ok { // a field that a parent or the rest of a snippet declares
			in.top.declare(x.Name, nil, nil)
			found, _, _ = in.findSlot(x.Name, in.top)
		}
		return in.slotPlace(found), nil
	case *jvm.Select:
		return in.fieldPlace(x, s)
	case *jvm.Index:
		return in.elementPlace(x.X, []jvm.Expr{x.Index}, x, s)
	case *jvm.Apply:
		return in.elementPlace(x.X, x.Args, x, s)
	case *jvm.Call:
		var container jvm.Expr = &jvm.Name{At: x.Name.At, Name: x.Name.Name}
		if x.X != nil {
			container = &jvm.Select{At: x.At, X: x.X, Name: x.Name}
		}
		return in.elementPlace(container, x.Args, x, s)
	}
	return failedPlace(in.absorb(diag.Unsupported("%s =", in.Job.Code(target.Span())), target.Span(), typeinfo.Ref{}))
}

func (in *Interpreter) fieldPlace(x *jvm.Select, s *scope) (place, error) {
	owner, err := in.qualifier(x.X, s)
	if err != nil {
		return place{}, err
	}
	if found, ok := fieldSlot(in.asDeclared(owner, x.X, s), x.Name.Name); ok {
		in.checkFieldAccess(owner, x, s)
		return in.slotPlace(found), nil
	}
	c := in.call(x, x.Name.Name, x.Name.Range)
	switch owner := owner.(type) {
	case classRef:
		if found, ok, err := in.staticSlot(owner.class, x.Name.Name); ok || err != nil {
			return in.slotPlace(found), err
		}
	case *host.Unknown:
		current, _ := readField(owner, x.Name.Name)
		if current == nil {
			current = derive(typeinfo.Ref{}, host.FieldStep, owner, x.Name.Name)
		}
		unknown := constantPlace(current)
		unknown.set = func(v Value) error {
			if owner.Type.Class == nil && owner.Type.Name != "" && !in.Library.Declares(owner.Type.Name) {
				c.Name, c.Args = c.Name+"=", []host.Arg{{Value: v}}
				in.observer.Foreign(owner.Type.Name, c)
			}
			return nil
		}
		return unknown, nil
	}
	return failedPlace(in.send(owner, c, s))
}

func (in *Interpreter) elementPlace(containerSyntax jvm.Expr, indexes []jvm.Expr, whole jvm.Expr, s *scope) (place, error) {
	container, err := in.eval(containerSyntax, s)
	if err != nil {
		return place{}, err
	}
	args, err := in.args(indexes, s)
	if err != nil {
		return place{}, err
	}
	array, isArray := container.(*host.Array)
	if in.scala && !isArray || len(args) != 1 {
		call := func(name string, more ...host.Arg) (Value, error) {
			c := in.call(whole, name, whole.Span())
			c.Args = append(args[:len(args):len(args)], more...)
			return in.send(container, c, s)
		}
		return place{
			get: func() (Value, error) { return call("apply") },
			set: func(v Value) error { _, err := call("update", host.Arg{Value: v}); return err },
		}, nil
	}
	value, err := in.arraySlot(container, args[0].Value)
	if err != nil || isUnknown(args[0].Value) {
		return failedPlace(in.element(container, args[0].Value, whole.Span()))
	}
	element := in.slotPlace(slot{value: value, typ: &array.Elem})
	return place{typ: element.typ, get: element.get, set: func(v Value) error {
		if in.misfitsArray(v, array.Elem) {
			return host.Throw("java.lang.ArrayStoreException", "%s", host.ClassOf(v)).At(whole.Span())
		}
		return element.set(v)
	}}, nil
}

// misfitsArray reports whether a value is surely not of an array's class, which a variable of a wider type lets it reach.
func (in *Interpreter) misfitsArray(v Value, elem typeinfo.Ref) bool {
	isFinal := func(class string) bool { return class == host.StringClass || isBox(typeinfo.Ref{Name: class}) }
	return !in.scala && v != nil && !isUnknown(v) && elem.Dims == 0 && isFinal(elem.Name) && isFinal(host.ClassOf(v)) &&
		(elem.Name == host.StringClass) != (host.ClassOf(v) == host.StringClass)
}

func (in *Interpreter) evalAssign(x *jvm.Assign, s *scope) (Value, error) {
	target, err := in.placeOf(x.Target, s)
	if err != nil {
		return nil, err
	}
	var variable *host.Variable
	if name, ok := jvm.Dotted(x.Target); ok && in.Phase == host.Building && x.Op == "" {
		variable = &host.Variable{Name: jvm.SimpleName(name), Range: x.Target.Span(), Statement: x.Range}
		if target.typ != nil {
			variable.Type = *target.typ
		}
	}
	if x.Op != "" {
		return in.evalUpdate(x, target, s)
	}
	v, err := in.evalInto(x.Value, s, variable)
	if err != nil {
		return nil, err
	}
	if v, err = in.stored(v, target.typ, variable, x.Value.Span()); err != nil {
		return nil, err
	}
	// Evaluating the value may have declared pattern variables, and so moved the scope's variables.
	if _, local := x.Target.(*jvm.Name); local {
		if target, err = in.placeOf(x.Target, s); err != nil {
			return nil, err
		}
	}
	return v, target.set(v)
}

// evalUpdate is target op= operand, which reads the target first.
func (in *Interpreter) evalUpdate(x *jvm.Assign, target place, s *scope) (Value, error) {
	current, err := target.get()
	if err != nil {
		return nil, err
	}
	operand, err := in.eval(x.Value, s)
	if err != nil {
		return nil, err
	}
	return in.update(x, target, current, operand, s)
}

func (in *Interpreter) update(x *jvm.Assign, target place, current, operand Value, s *scope) (Value, error) {
	var err error
	if current == nil && target.typ != nil && target.typ.Name == host.StringClass {
		current = "null"
	}
	var result Value
	operator := jvm.Ident{At: x.At, Name: x.Op}
	if c := in.call(x, x.Op, x.Range); in.scala && !isPlain(current) || !isBuiltIn(x.Op) {
		c.Args = []host.Arg{{Value: operand, Range: x.Value.Span()}}
		if in.Library.Responds(current, x.Op+"=") {
			c.Name += "="
			return in.send(current, c, s)
		}
		result, err = in.send(current, c, s)
	} else {
		result, err = in.operate(&jvm.Binary{At: x.At, Op: operator, Left: x.Target, Right: x.Value}, current, operand, s)
	}
	if err != nil {
		return nil, err
	}
	result = host.Cast(result, host.Unbox(host.ClassOf(current)))
	return result, target.set(result)
}

func (in *Interpreter) evalIncrement(x *jvm.Unary, s *scope) (Value, error) {
	target, err := in.placeOf(x.X, s)
	if err != nil {
		return nil, err
	}
	before, err := target.get()
	if err != nil {
		return nil, err
	}
	after, err := in.update(&jvm.Assign{At: x.At, Op: x.Op[:1], Target: x.X, Value: x.X}, target, before, int32(1), s)
	if x.Postfix {
		return before, err
	}
	return after, err
}
