package interp

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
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
			return nil, in.unlessLazy(x, err)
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
	in.declareArguments(c.Name, c.Args, written, s)
	if x.X == nil {
		return in.callBare(c, s)
	}
	if in.Phase != host.Running && !in.scala {
		in.checkCall(target, x, s)
	}
	if in.Phase == host.Building {
		target = in.narrowed(target, c, s)
	}
	return in.send(target, c, s)
}

// declareArguments gives the arguments of a Java call their declared types, if those may pick the overload.
func (in *Interpreter) declareArguments(name string, args []host.Arg, written []jvm.Expr, s *scope) {
	if in.scala || len(args) == 0 || !in.overloaded[name] && !strings.HasPrefix(name, "assert") {
		return
	}
	for i := range args {
		if t := in.staticType(written[i], s); t.Name != "" {
			args[i].Declared = &t
		}
	}
}

// unlessLazy withdraws an exception from the steps of a java.util.stream that ends early. We run each step on all the
// elements, and Java may never reach the one that throws.
func (in *Interpreter) unlessLazy(x *jvm.Call, err error) error {
	switch x.Name.Name {
	case "findFirst", "findAny", "anyMatch", "allMatch", "noneMatch", "limit", "takeWhile":
		if !in.scala && in.thrown(err) != nil && jvm.Any(x.X, func(c *jvm.Call) bool { return c.Name.Name == "map" || c.Name.Name == "filter" }) {
			return diag.Unsupported("Stream.%s", x.Name.Name).At(x.Name.Range)
		}
	}
	return err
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
	if in.scala && in.Nearest(c.Name, names) == "" { // Predef and the implicits hold more than we declare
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
	if in.scala && c.Name == "collect" && len(c.Args) > 1 { // Scala makes one tuple of them
		c.Args = []host.Arg{{Value: &host.Tuple{Scala: true, Items: c.Values(0)}, Range: c.Parens}}
	}
	if in.Phase == host.Building {
		c.Receiver = target
		in.observer.Supply(c)
		target, c.Receiver = c.Receiver, nil
	}
	if wrapper := in.implicitClassFor(target, c.Name); wrapper != nil {
		wrapping := *c
		wrapping.Args = []host.Arg{{Value: target, Range: c.ReceiverRange}}
		var err error
		if target, err = in.newObject(wrapper, &wrapping, s); err != nil {
			return nil, err
		}
	}
	switch target := target.(type) {
	case nil:
		return in.absorb(in.nullReceiver(c, s), c.NameRange, typeinfo.Ref{})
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
		switch c.Name {
		case "toString":
			return target.class.name + host.Identity, nil
		case "equals":
			return c.Arg(0) == Value(target.this), nil
		case "hashCode":
			return host.HashCode(target.class.name), nil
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

// implicitClassFor returns the implicit class of the program's that gives a value a method that it lacks, or nil.
func (in *Interpreter) implicitClassFor(v Value, name string) *class {
	for _, c := range in.implicitClasses {
		in.link(c)
		own, _ := v.(*object)
		if len(c.methods[name]) > 0 && len(c.constructors) > 0 && len(c.constructors[0].params) == 1 && (own == nil || !own.Has(name)) &&
			host.ClassOf(v) == host.Box(c.constructors[0].params[0].typ.Name) && !in.Library.Responds(v, name) {
			return c
		}
	}
	return nil
}

func (in *Interpreter) sendToObject(o *object, c *host.Call, s *scope) (Value, error) {
	methods := o.class.methods[c.Name]
	_, bare := c.Syntax.(*jvm.Select)
	switch {
	case len(methods) > 0 && bare && in.scala:
		return in.mention(methods, o, c.Syntax)
	case len(methods) > 0 && !bare:
		return in.callMethods(in.visibleOverloads(methods, o, c, s), o, c)
	case c.Name == "copy" && o.class.isCase():
		return o.copyWith(c.Args), nil
	}
	if v, ok := o.Field(c.Name); ok && in.scala {
		return in.apply(v, c, s)
	}
	if found, ok, _ := in.staticSlot(o.class, c.Name); ok && bare {
		return *found.value, nil
	}
	c.Receiver = o
	if o.exception != nil && len(c.Args) == 0 && in.Library.Responds(o.exception, c.Name) {
		c.Receiver = o.exception
	}
	if in.Library.Responds(c.Receiver, c.Name) {
		return in.callNative(c)
	}
	if in.isDrafted(o.class) && in.Phase != host.Running {
		if o == o.class.statics {
			c.Receiver = nil
		}
		in.observer.Foreign(o.class.name, c)
	}
	return in.absorb(in.missing(o.class, c), c.NameRange, typeinfo.Ref{})
}

// visibleOverloads leaves out the methods that the declared type of a Java call's receiver does not have.
func (in *Interpreter) visibleOverloads(methods []*method, o *object, c *host.Call, s *scope) []*method {
	call, _ := c.Syntax.(*jvm.Call)
	if len(methods) == 1 || in.scala || call == nil || call.X == nil {
		return methods
	}
	declared := in.byInfo[in.staticType(call.X, s).Class]
	if declared == nil || declared == o.class || len(declared.decl.TypeParams) > 0 || len(declared.methods[c.Name]) == 0 {
		return methods
	}
	return slices.DeleteFunc(slices.Clone(methods), func(m *method) bool {
		return !slices.ContainsFunc(declared.methods[c.Name], func(seen *method) bool {
			return slices.EqualFunc(m.params, seen.params, func(a, b param) bool { return a.typ.Name == b.typ.Name || len(b.typ.Name) == 1 })
		})
	})
}

// copyWith is the copy of a case class.
func (o *object) copyWith(args []host.Arg) *object {
	made := *o
	made.values = slices.Clone(o.values)
	for i, arg := range args {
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
	case in.Library.HasStatic(class, host.SingletonName) && !in.Library.HasStatic(class, c.Name):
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
	nearest, known := in.nearestClasses[class]
	if !known {
		nearest = in.Nearest(class, in.Library.Names())
		in.nearestClasses[class] = nearest
	}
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
		if m := in.choose(class.methods[c.Name], c.Args); m != nil && m.generated == nil && in.Phase != host.DryRun {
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
