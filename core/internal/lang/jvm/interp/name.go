package interp

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// What a name can mean besides a value. These stand only before a dot or a bracket.
type (
	// classRef is one of the program's classes, or a Scala object.
	classRef struct{ class *class }
	// libraryRef is any other class: a native, or one that we do not know.
	libraryRef struct{ name string }
	packageRef struct{ path string }
	superRef   struct {
		this  *object
		class *class
	}
)

// slot is a place that holds a value.
type slot struct {
	value *Value
	typ   *typeinfo.Ref
	// shared marks a static field, which a dry run must leave alone.
	shared bool
	// identity is set for a local variable.
	identity *identity
}

func (o *object) slot(name string) (slot, bool) {
	if i := o.index(name); i >= 0 {
		return slot{value: &o.values[i], typ: o.layout[i].typ, shared: o == o.class.statics}, true
	}
	return slot{}, false
}

// findSlot returns the variable or field that a bare name means.
func (in *Interpreter) findSlot(name string, s *scope) (slot, bool, error) {
	for ; s != nil; s = s.parent {
		if v := s.own(name); v != nil {
			return slot{value: &v.value, typ: v.typ, identity: &v.identity}, true, nil
		}
		if s.class == nil {
			continue
		}
		if s.this != nil {
			if found, ok := s.this.seenAs(s.class).slot(name); ok {
				return found, true, nil
			}
		}
		if found, ok, err := in.staticSlot(s.class, name); ok || err != nil {
			return found, ok, err
		}
	}
	return slot{}, false, nil
}

// staticSlot returns a static field of a class or of its parents, or a field of its Scala object.
func (in *Interpreter) staticSlot(c *class, name string) (slot, bool, error) {
	if c.companion != nil && !c.isObject() {
		c = c.companion
	}
	in.link(c)
	layout := c.staticLayout
	if c.isObject() {
		layout = c.layout
	}
	if slices.ContainsFunc(layout, func(f *field) bool { return f.name == name }) {
		statics, err := in.staticsOf(c)
		found, ok := in.staticsHere(statics, name).slot(name)
		found.shared = true
		return found, ok && err == nil, err
	}
	for _, super := range c.supers {
		if parent := in.byInfo[super.Class]; parent != nil &&
			slices.ContainsFunc(parent.staticLayout, func(f *field) bool { return f.name == name }) {
			return in.staticSlot(parent, name)
		}
	}
	return slot{}, false, nil
}

// findMethods returns the methods that a bare name means, with the object to call them on.
func (in *Interpreter) findMethods(name string, s *scope) ([]*method, *object, error) {
	for ; s != nil; s = s.parent {
		if s.locals != nil && len(s.locals.methods[name]) > 0 {
			return s.locals.methods[name], nil, nil
		}
		if s.class == nil {
			continue
		}
		if own := s.class.methods[name]; s.this != nil && len(own) == 1 && own[0].decl != nil && own[0].decl.Has("private") {
			return own, s.this, nil // which no subclass overrides
		}
		if s.this != nil && s.this.Has(name) {
			return s.this.class.methods[name], s.this, nil
		}
		if methods, this, err := in.staticMethods(s.class, name); len(methods) > 0 {
			return methods, this, err
		}
	}
	for _, c := range in.classes {
		if c.decl.Name.Name != "" && in.importsMember(c, name) {
			if methods, this, err := in.staticMethods(c, name); len(methods) > 0 {
				return methods, this, err
			}
		}
	}
	return nil, nil, nil
}

func (in *Interpreter) staticMethods(c *class, name string) ([]*method, *object, error) {
	if c.companion != nil && !c.isObject() {
		c = c.companion
	}
	in.link(c)
	if len(c.methods[name]) == 0 || c.scala && !c.isObject() {
		return nil, nil, nil
	}
	statics, err := in.staticsOf(c)
	return c.methods[name], statics, err
}

func (in *Interpreter) evalName(x *jvm.Name, s *scope) (Value, error) {
	v, err := in.resolveName(x, s)
	if err != nil {
		return nil, err
	}
	return in.asValue(v, x)
}

// asValue turns what a name means into a value.
func (in *Interpreter) asValue(v Value, x jvm.Expr) (Value, error) {
	switch ref := v.(type) {
	case classRef:
		return in.classAsValue(ref.class, x)
	case libraryRef:
		if in.Library.HasStatic(ref.name, host.SingletonName) {
			return in.callStatic(in.call(x, host.SingletonName, x.Span()), ref.name)
		}
		if in.Library.Declares(ref.name) {
			return in.callback(x, func(c *host.Call) (Value, error) { return in.callStatic(c, ref.name) }), nil
		}
		return in.callForeign(typeinfo.Ref{Name: ref.name}, in.call(x, "new", x.Span()), typeinfo.Ref{Name: ref.name})
	case packageRef:
		return host.Foreign(typeinfo.Ref{}, ref.path), nil
	case superRef:
		return ref.this, nil
	}
	return v, nil
}

// classAsValue returns a Scala object, or the function that a case class's name is.
func (in *Interpreter) classAsValue(c *class, x jvm.Expr) (Value, error) {
	if c.isObject() {
		return in.staticsOf(c)
	}
	return in.callback(x, func(call *host.Call) (Value, error) { return in.applyClass(c, call, c.scope) }), nil
}

func (in *Interpreter) resolveName(x *jvm.Name, s *scope) (Value, error) {
	if isCapitalized(x.Name) && in.classNames[x] != nil {
		return in.classNames[x], nil
	}
	found, ok, err := in.findSlot(x.Name, s)
	switch {
	case err != nil:
		return nil, err
	case ok:
		return *found.value, nil
	case x.Name == "this" || x.Name == "super":
		return in.self(x, s)
	}
	if c := in.visibleClass(x.Name, s); c != nil {
		return classRef{c}, nil
	}
	if in.scala {
		if methods, this, err := in.findMethods(x.Name, s); err != nil {
			return nil, err
		} else if len(methods) > 0 {
			return in.mention(methods, this, x)
		}
	}
	if v, ok, err := in.importedValue(x, s); ok || err != nil {
		return v, err
	}
	if isCapitalized(x.Name) && (in.namesClass(x.Name) || in.Library.Declares(in.className(x.Name))) {
		in.classNames[x] = libraryRef{host.Box(in.className(x.Name))}
		return in.classNames[x], nil
	}
	return in.undeclared(x, s)
}

// namesClass tells Foo from FOO, which is a constant unless it is imported.
func (in *Interpreter) namesClass(name string) bool {
	imported := in.imports.named[name]
	return imported != nil && !imported.Static || imported == nil && name != strings.ToUpper(name)
}

func (in *Interpreter) self(x *jvm.Name, s *scope) (Value, error) {
	inside := s.enclosing()
	switch {
	case inside == nil:
		return nil, nil
	case x.Name == "super":
		return superRef{inside.this, inside.class}, nil
	case inside.this == nil:
		return in.staticsOf(inside.class)
	}
	return inside.this, nil
}

// mention is a Scala method without arguments: a call if it needs none, or else a function.
func (in *Interpreter) mention(methods []*method, this *object, x jvm.Expr) (Value, error) {
	if m := in.choose(methods, nil); m != nil {
		return in.invokeWith(m, this, nil)
	}
	return in.callback(x, func(c *host.Call) (Value, error) { return in.callMethods(methods, this, c) }), nil
}

// qualifier evaluates what stands before a dot, which need not be a value.
func (in *Interpreter) qualifier(x jvm.Expr, s *scope) (Value, error) {
	switch x := x.(type) {
	case *jvm.Name:
		return in.resolveName(x, s)
	case *jvm.Select:
		if err := in.descend(x); err != nil {
			return nil, err
		}
		v, err := in.resolveSelect(x, s, nil)
		in.depth--
		return v, err
	}
	return in.eval(x, s)
}

func (in *Interpreter) evalSelect(x *jvm.Select, s *scope, assigning *host.Variable) (Value, error) {
	v, err := in.resolveSelect(x, s, assigning)
	if err != nil {
		return nil, err
	}
	return in.asValue(v, x)
}

func (in *Interpreter) resolveSelect(x *jvm.Select, s *scope, assigning *host.Variable) (Value, error) {
	name := x.Name.Name
	if root, ok := x.X.(*jvm.Name); ok && !in.scala && isCapitalized(name) && name != strings.ToUpper(name) &&
		!isCapitalized(root.Name) {
		if _, declared, _ := in.findSlot(root.Name, s); !declared && root.Name != "this" {
			return in.inPackage(packageRef{root.Name}, name, s), nil
		}
	}
	target, err := in.qualifier(x.X, s)
	if err != nil {
		return nil, err
	}
	in.checkFieldAccess(target, x, s)
	if v, ok := readField(in.asDeclared(target, x.X, s), name); ok {
		return v, nil
	}
	switch target := target.(type) {
	case packageRef:
		return in.inPackage(target, name, s), nil
	case classRef:
		if v, ok, err := in.classMember(target.class, name, s); ok || err != nil {
			return v, err
		}
	case libraryRef:
		if nested := target.name + "$" + name; in.Library.Declares(nested) {
			return libraryRef{nested}, nil
		} else if !in.Library.HasStatic(target.name, name) && isCapitalized(name) && name != strings.ToUpper(name) &&
			!in.Library.Declares(target.name) {
			return libraryRef{target.name + "." + name}, nil
		}
	}
	c := in.call(x, name, x.Name.Range)
	c.ReceiverRange, c.TypeArgs, c.Assigning = x.X.Span(), in.typeRefs(x.TypeArgs, s), assigning
	return in.send(target, c, s)
}

func (in *Interpreter) inPackage(p packageRef, name string, s *scope) Value {
	path := p.path + "." + name
	if !isCapitalized(name) && !in.Library.Declares(path) {
		return packageRef{path}
	}
	if c := in.findClass(path, s); c != nil {
		return classRef{c}
	}
	return libraryRef{in.className(path)}
}

func (in *Interpreter) classMember(c *class, name string, s *scope) (Value, bool, error) {
	for ; name == "this" && s != nil; s = s.parent {
		if s.class == c && s.this != nil {
			return s.this, true, nil
		}
	}
	if nested := in.memberClass(c, name); nested != nil {
		return classRef{nested}, true, nil
	}
	found, ok, err := in.staticSlot(c, name)
	if !ok {
		return nil, false, err
	}
	return *found.value, true, nil
}
