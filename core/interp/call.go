package interp

import (
	"slices"

	"tableplay/core/diag"
	"tableplay/core/host"
	"tableplay/core/typeinfo"
	"tableplay/grammar/jvm"
)

// evalCall evaluates a call. More are the arguments of Scala's further parameter lists.
func (in *Interpreter) evalCall(x *jvm.Call, s *scope, assigning *host.Variable, more []jvm.Expr) (Value, error) {
	c := in.call(x, x.Name.Name, x.Name.Range)
	c.Parens, c.TypeArgs, c.Assigning = x.Parens, in.typeRefs(x.TypeArgs, s), assigning
	written := x.Args
	if len(more) > 0 {
		written = slices.Concat(written, more)
	}
	var target Value
	var err error
	if x.X != nil {
		if target, err = in.qualifier(x.X, s); err != nil {
			return nil, err
		}
		c.ReceiverRange = x.X.Span()
	}
	if in.scala && len(written) == 1 {
		if v, ok, err := in.callByName(target, x, s); ok {
			return v, err
		}
	}
	if c.Args, err = in.args(written, s); err != nil {
		return nil, err
	}
	if x.X == nil {
		return in.callBare(c, s)
	}
	if in.Phase == host.Building {
		c.Receiver = in.narrowed(target, x, s)
		if unknown := c.Unknown(); unknown != nil && unknown.Foreign {
			in.observer.Supply(c)
		}
		target, c.Receiver = c.Receiver, nil
	}
	return in.send(target, c, s)
}

// narrowed returns an Unknown of a variable's declared type, if that type lacks a method that its value may well have.
func (in *Interpreter) narrowed(target Value, x *jvm.Call, s *scope) Value {
	name, ok := x.X.(*jvm.Name)
	if _, native := target.(host.Native); !ok || !native || in.scala {
		return target
	}
	if found, ok, _ := in.findSlot(name.Name, s); ok && found.typ != nil && found.typ.Name != host.ClassOf(target) &&
		in.Library.Lacks(found.typ.Name, x.Name.Name) {
		return &host.Unknown{Type: *found.typ}
	}
	return target
}

// callByName makes the Scala calls that do not always evaluate their argument first.
func (in *Interpreter) callByName(target Value, x *jvm.Call, s *scope) (Value, bool, error) {
	_, inPackage := target.(packageRef)
	switch option, _ := target.(*host.List); {
	case len(x.Args) != 1:
	case x.Name.Name == "Try" && (x.X == nil || inPackage):
		v, err := in.evalTry(x.Args[0], s)
		return v, true, err
	case x.Name.Name == "getOrElse" && option != nil && len(option.Items) == 1 && !isUnknown(option.Items[0]):
		return option.Items[0], true, nil
	}
	return nil, false, nil
}

// callBare calls a name without a receiver.
func (in *Interpreter) callBare(c *host.Call, s *scope) (Value, error) {
	if in.scala {
		if found, ok, err := in.findSlot(c.Name, s); err != nil {
			return nil, err
		} else if ok {
			return in.apply(*found.value, c, s)
		}
	}
	methods, this, err := in.findMethods(c.Name, s)
	switch {
	case err != nil:
		return nil, err
	case len(methods) > 0:
		return in.callMethods(methods, this, c)
	}
	if class := in.visibleClass(c.Name, s); class != nil {
		return in.applyClass(class, c, s)
	}
	if classes := in.importing(c.Name); len(classes) > 0 {
		return in.callStatic(c, classes...)
	}
	if in.scala && isCapitalized(c.Name) {
		return in.apply(libraryRef{in.className(c.Name)}, c, s)
	}
	return in.callInherited(c, s)
}

// callInherited calls a method that a native parent gives to an enclosing object.
func (in *Interpreter) callInherited(c *host.Call, s *scope) (Value, error) {
	for inside := s; inside != nil; inside = inside.parent {
		if v := inside.own(implicitReceiver); v != nil {
			return in.send(v.value, c, s)
		}
		if inside.this != nil && (in.Library.Responds(inside.this, c.Name) || c.Name == "copy" && inside.class.isCase()) {
			return in.send(inside.this, c, s)
		}
	}
	if in.mayComeFromElsewhere(c.Name, s) {
		c.Receiver = host.Foreign(typeinfo.Ref{}, c.Name)
		return in.callForeign(typeinfo.Ref{}, c, typeinfo.Ref{})
	}
	names := in.Library.ImportedNames()
	if inside := s.enclosing(); inside != nil {
		names = append(names, inside.class.memberNames()...)
	}
	if in.scala && diag.Nearest(c.Name, names) == "" { // Predef and the implicits hold more than we declare
		return in.absorb(diag.Unsupported("%s", c.Name), c.NameRange, typeinfo.Ref{})
	}
	return in.absorb(in.notFound("method", c.Name, c.NameRange, names), c.NameRange, typeinfo.Ref{})
}

func (in *Interpreter) callMethods(methods []*method, this *object, c *host.Call) (Value, error) {
	m := in.choose(methods, c.Args)
	if m != nil {
		return in.invokeWith(m, this, c.Args)
	}
	if parameterless := in.choose(methods, nil); parameterless != nil && in.scala {
		v, err := in.invokeWith(parameterless, this, nil)
		if err != nil {
			return nil, err
		}
		return in.apply(v, c, methods[0].lexical())
	}
	if methods[0].owner == nil {
		return in.absorb(diag.Unsupported("%s(%s)", c.Name, c.ArgTypes(typeinfo.SimpleName)), c.NameRange, typeinfo.Ref{})
	}
	return in.absorb(in.inapplicable(methods[0].owner, methods, c), c.NameRange, methods[0].resultType())
}

// send calls a member of whatever stood before the dot.
func (in *Interpreter) send(target Value, c *host.Call, s *scope) (Value, error) {
	if in.scala && len(c.TypeArgs) == 1 && c.Name == "asInstanceOf" {
		return in.cast(target, c.TypeArgs[0], c.Range)
	} else if in.scala && len(c.TypeArgs) == 1 && c.Name == "isInstanceOf" && !isUnknown(target) {
		return in.isInstance(target, c.TypeArgs[0]), nil
	}
	switch target := target.(type) {
	case nil:
		return in.absorb(host.NullPointer().At(c.ReceiverRange), c.NameRange, typeinfo.Ref{})
	case *object:
		return in.sendToObject(target, c, s)
	case classRef:
		return in.sendToClass(target.class, c, s)
	case libraryRef:
		return in.sendToLibrary(target.name, c, s)
	case packageRef:
		if member := in.inPackage(target, c.Name, s); isCapitalized(c.Name) {
			return in.apply(member, c, s)
		}
		return in.callForeign(typeinfo.Ref{Name: target.path}, c, typeinfo.Ref{})
	case superRef:
		if parent := target.class.super; parent != nil && len(parent.methods[c.Name]) > 0 {
			return in.callMethods(parent.methods[c.Name], target.this, c)
		}
		if c.Name == "toString" {
			return target.class.name + host.Identity, nil
		}
		return nil, nil // the open and close of Flink's own functions do nothing
	case *host.Unknown:
		return in.sendToUnknown(target, c, s)
	case host.Function:
		if !in.Library.Responds(target, c.Name) {
			return in.callFunction(target, c)
		}
	}
	c.Receiver = target
	if field, ok := readField(target, c.Name); ok && in.scala && len(c.Args) > 0 {
		return in.apply(field, c, s)
	}
	return in.callNative(c)
}

func (in *Interpreter) sendToObject(o *object, c *host.Call, s *scope) (Value, error) {
	methods := o.class.methods[c.Name]
	_, bare := c.Syntax.(*jvm.Select)
	switch {
	case len(methods) > 0 && bare && in.scala:
		return in.mention(methods, o, c.Syntax)
	case len(methods) > 0 && !bare:
		return in.callMethods(methods, o, c)
	case c.Name == "copy" && o.class.isCase():
		return in.copyCase(o, c), nil
	}
	if v, ok := o.Field(c.Name); ok && in.scala {
		return in.apply(v, c, s)
	}
	if found, ok, _ := in.staticSlot(o.class, c.Name); ok && bare {
		return *found.value, nil
	}
	if c.Receiver = o; in.Library.Responds(o, c.Name) {
		return in.callNative(c)
	}
	return in.absorb(in.missing(o.class, c), c.NameRange, typeinfo.Ref{})
}

func (in *Interpreter) copyCase(o *object, c *host.Call) *object {
	made := *o
	made.values = slices.Clone(o.values)
	for i, arg := range c.Args {
		if arg.Name == "" && i < len(o.class.decl.Params) {
			arg.Name = o.class.decl.Params[i].Name.Name
		}
		made.SetField(arg.Name, arg.Value)
	}
	return &made
}

func (in *Interpreter) sendToClass(class *class, c *host.Call, s *scope) (Value, error) {
	if nested := in.memberClass(class, c.Name); nested != nil {
		return in.applyClass(nested, c, s)
	}
	if c.Name == "apply" && in.scala {
		return in.applyClass(class, c, s)
	}
	if class.companion != nil && !class.isObject() {
		class = class.companion
	}
	statics, err := in.staticsOf(class)
	if err != nil {
		return nil, err
	}
	return in.sendToObject(statics, c, s)
}

func (in *Interpreter) sendToLibrary(class string, c *host.Call, s *scope) (Value, error) {
	switch {
	case in.Library.HasStatic(class, singletonName) && !in.Library.HasStatic(class, c.Name):
		singleton, err := in.asValue(libraryRef{class}, &jvm.Name{At: jvm.At{Range: c.ReceiverRange}})
		if err != nil {
			return nil, err
		}
		return in.send(singleton, c, s)
	case in.Library.Declares(class):
		return in.callStatic(c, class)
	}
	if failure := in.misspeltClass(class, c); failure != nil {
		return in.absorb(failure, c.ReceiverRange, typeinfo.Ref{})
	}
	return in.callForeign(typeinfo.Ref{Name: class}, c, typeinfo.Ref{})
}

// misspeltClass refuses a class that is not imported, if a native of nearly that name has the member.
func (in *Interpreter) misspeltClass(class string, c *host.Call) *diag.Failure {
	if in.Phase != host.Building || class != typeinfo.SimpleName(class) || len(in.imports.named) > 0 {
		return nil
	}
	nearest := diag.Nearest(class, in.Library.Names())
	if nearest == "" || !in.Library.HasStatic(in.Library.Find(nearest), c.Name) {
		return nil
	}
	return in.notFound("variable", class, c.ReceiverRange, []string{nearest})
}

func (in *Interpreter) sendToUnknown(unknown *host.Unknown, c *host.Call, s *scope) (Value, error) {
	c.Receiver = unknown
	t := unknown.Type
	switch {
	case t.Dims > 0 || in.Library.Declares(host.Box(t.Name)):
		return in.callNative(c)
	case t.Class != nil:
		class := in.byInfo[t.Class]
		if m := in.choose(class.methods[c.Name], c.Args); m != nil && m.generated == nil && in.Phase != host.Rehearsing {
			return c.Derive(m.resultType()), nil
		}
		c.Receiver = nil
		return in.sendToObject(in.standIn(unknown), c, s)
	case len(in.Library.Overloads(host.ObjectClass, c.Name)) > 0 && len(c.Args) <= 1:
		return in.callNative(c)
	}
	return in.callForeign(t, c, in.conventionalResult(c.Name))
}

// conventionalResult returns the type that a method of this name gives on whatever has it, as Scala's toLong does.
func (in *Interpreter) conventionalResult(name string) typeinfo.Ref {
	if methods := in.Library.Overloads(host.StringClass, name); len(methods) > 0 && name != "apply" {
		return in.Library.Result(methods[0])
	}
	return typeinfo.Ref{}
}

// callNative calls a method of c.Receiver.
func (in *Interpreter) callNative(c *host.Call) (Value, error) {
	result, method, err := in.CallMethod(c)
	return in.nativeResult(c, result, method, err)
}

// callStatic calls a static member or a constructor of one of the native classes.
func (in *Interpreter) callStatic(c *host.Call, classes ...string) (Value, error) {
	if releases := in.Library.Releases(classes[0]); !in.Job.Has(releases) {
		return in.nativeResult(c, nil, nil, c.NotInRelease(typeinfo.SimpleName(classes[0]), releases))
	}
	c.Receiver = nil
	result, method, err := in.CallStatic(c, classes...)
	return in.nativeResult(c, result, method, err)
}

func (in *Interpreter) nativeResult(c *host.Call, result Value, method *host.Method, err error) (Value, error) {
	if err != nil {
		// A call on a value whose type we only half know must not hide why that value is unknown.
		if cause := c.Unknown(); cause != nil && cause.Failure != nil && diag.AsFailure(err).Verdict == diag.NotSupported {
			result = c.Derive(in.likelyResult(c, method))
		} else if result, err = in.absorb(err, c.NameRange, in.likelyResult(c, method)); err != nil {
			return nil, err
		} else if unknown, ok := result.(*host.Unknown); ok {
			unknown.Step, unknown.Operands = c.Name, append([]Value{c.Receiver}, c.Values(0)...)
		}
	}
	if unknown, ok := result.(*host.Unknown); ok && in.Phase == host.Building {
		in.observer.Blocked(c, unknown)
	}
	return result, nil
}

// likelyResult returns the type of a failed call: its overload's, or else that of any overload of its name.
func (in *Interpreter) likelyResult(c *host.Call, method *host.Method) typeinfo.Ref {
	if t := in.Library.Result(method); t.Name != "" {
		return t
	}
	for _, other := range in.Library.Overloads(host.ClassOf(c.Receiver), c.Name) {
		if t := in.Library.Result(other); method == nil && t.Name != "" {
			return t
		}
	}
	return typeinfo.Ref{}
}

func (in *Interpreter) evalApply(x *jvm.Apply, s *scope, assigning *host.Variable) (Value, error) {
	if first, ok := x.X.(*jvm.Call); ok && in.isCurried(first, s) {
		return in.evalCall(first, s, assigning, x.Args)
	}
	target, err := in.eval(x.X, s)
	if err != nil {
		return nil, err
	}
	c := in.call(x, "apply", x.Parens)
	c.Parens, c.ReceiverRange, c.Assigning = x.Parens, x.X.Span(), assigning
	if c.Args, err = in.args(x.Args, s); err != nil {
		return nil, err
	}
	return in.apply(target, c, s)
}

// isCurried reports whether a call is of one of the program's methods that has several parameter lists.
func (in *Interpreter) isCurried(x *jvm.Call, s *scope) bool {
	var methods []*method
	if x.X == nil {
		methods, _, _ = in.findMethods(x.Name.Name, s)
	} else if name, ok := jvm.Dotted(x.X); ok {
		if class := in.findClass(name, s); class != nil {
			methods, _, _ = in.staticMethods(class, x.Name.Name)
		}
	}
	return len(methods) > 0 && methods[0].decl != nil && len(methods[0].decl.Lists) > 1
}

// apply is Scala's target(args).
func (in *Interpreter) apply(target Value, c *host.Call, s *scope) (Value, error) {
	c.Name = "apply"
	switch t := target.(type) {
	case host.Function:
		return in.callFunction(t, c)
	case libraryRef:
		if !in.Library.Declares(t.name) {
			c.Name = "new"
			return in.callForeign(typeinfo.Ref{Name: t.name}, c, typeinfo.Ref{Name: t.name})
		}
	}
	if _, array := target.(*host.Array); len(c.Args) == 1 && (array || isUnknown(target) && host.RefOf(target).Dims > 0) {
		return in.element(target, c.Arg(0), c.Range)
	}
	return in.send(target, c, s)
}

// applyClass is Scala's Name(args): the apply of an object, or the constructor of a case class.
func (in *Interpreter) applyClass(class *class, c *host.Call, s *scope) (Value, error) {
	methods, this, err := in.staticMethods(class, "apply")
	if err != nil {
		return nil, err
	}
	if class.isObject() && class.companion != nil {
		class = class.companion
	}
	in.link(class)
	if m := in.choose(methods, c.Args); m != nil {
		if !class.isCase() || in.choose(class.constructors, c.Args) == nil || len(m.params) != len(class.decl.Params) {
			return in.invokeWith(m, this, c.Args)
		}
	}
	return in.newObject(class, c, s)
}

func (in *Interpreter) callFunction(f host.Function, c *host.Call) (Value, error) {
	v, err := f.Call(c.Values(0)...)
	if _, native := f.(*host.NativeFunction); native && err != nil {
		return in.absorb(err, c.Range, typeinfo.Ref{})
	}
	return v, err
}
