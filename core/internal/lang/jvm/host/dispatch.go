package host

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/grammar/jvm"
)

// CallMethod calls c.Name on c.Receiver. It also returns the overload, if one fits, even when the call fails.
func (m *Machine) CallMethod(c *Call) (Value, *Method, error) {
	class := m.Library.classFor(c.Receiver)
	method := m.Library.pick(m.Library.Overloads(class, c.Name), c, false)
	if m.Older != nil && (method == nil || method.rejected) {
		if old := m.Older.pick(m.Older.Overloads(class, c.Name), c, false); old != nil && !old.rejected {
			c.NoteOtherRelease()
			method = old
		}
	}
	if method == nil {
		if do := m.Library.dynamic(class, c); do != nil {
			method = &Method{Signature: c.Name + "(?...)", Class: class, name: c.Name, do: do, tolerant: true, isDynamic: true}
		} else if converted, err := m.convertReceiver(c); err != nil {
			return nil, nil, err
		} else if converted {
			method = m.Library.pick(m.Library.Overloads(m.Library.classFor(c.Receiver), c.Name), c, false)
		}
	}
	if method == nil {
		return nil, nil, c.noOverload(m.Library.classFor(c.Receiver))
	}
	result, err := m.perform(method, c)
	return result, method, err
}

// CallStatic calls a static member or a constructor of the first of the classes that has a fitting one.
func (m *Machine) CallStatic(c *Call, classes ...string) (Value, *Method, error) {
	methods := m.Library.Overloads(classes[0], c.Name)
	for _, class := range classes[1:] {
		methods = slices.Concat(methods, m.Library.Overloads(class, c.Name))
	}
	method := m.Library.pick(methods, c, true)
	if method == nil {
		do := m.Library.dynamic(classes[0], c)
		if do == nil {
			return nil, nil, c.noOverload(classes[0])
		}
		method = &Method{Signature: c.Name + "(?...)", Class: classes[0], name: c.Name, do: do, tolerant: true, isDynamic: true}
	}
	result, err := m.perform(method, c)
	return result, method, err
}

// Responds reports whether a value has a native member of this name, of its own or by an implicit conversion.
func (l *Library) Responds(v Value, name string) bool {
	return len(l.Overloads(l.classFor(v), name)) > 0 ||
		l.bestConversion(v, func(class string) bool { return len(l.Overloads(class, name)) > 0 }) != nil
}

// Result returns the declared type of a method's result.
func (l *Library) Result(method *Method) typeinfo.Ref {
	if method == nil {
		return typeinfo.Ref{}
	}
	return l.Type(method.signature().result)
}

// The classes that declare the members of arrays.
const (
	JavaArrayClass  = "java.lang.reflect.Array"
	ScalaArrayClass = "scala.Array"
)

// classFor returns the class whose members a value has.
func (l *Library) classFor(v Value) string {
	isArray := false
	switch v := v.(type) {
	case *Array:
		isArray = true
	case *Unknown:
		isArray = v.Type.Dims > 0
	case Instance:
		for _, super := range v.Supertypes() {
			// Other natives take their receiver for a value of their own.
			if l.Declares(super.Name) && (strings.HasSuffix(super.Name, "Function") || strings.HasSuffix(super.Name, "TypeHint") ||
				strings.HasSuffix(super.Name, "WatermarkStrategy")) {
				return super.Name
			}
		}
	}
	switch {
	case isArray && l.scala:
		return ScalaArrayClass
	case isArray:
		return JavaArrayClass
	}
	return ClassOf(v)
}

func (l *Library) dynamic(class string, c *Call) Func {
	found := l.byName[class]
	if found == nil || len(l.Overloads(class, c.Name)) > 0 {
		return nil
	}
	for _, ancestor := range found.lineage {
		for _, find := range l.membersOf(ancestor).dynamic {
			if do, ok := find(c); ok {
				return do
			}
		}
	}
	return nil
}

// convertReceiver applies the implicit conversion, if any, that gives the receiver the method.
func (m *Machine) convertReceiver(c *Call) (bool, error) {
	conversion := m.Library.bestConversion(c.Receiver, func(class string) bool {
		return slices.ContainsFunc(m.Library.Overloads(class, c.Name), func(method *Method) bool { return !method.Static })
	})
	if conversion == nil {
		return false, nil
	}
	converted, err := m.convert(conversion, Arg{Value: c.Receiver, Range: c.ReceiverRange})
	c.Receiver = converted
	return err == nil, err
}

func (m *Machine) convert(conversion *Method, arg Arg) (Value, error) {
	return m.perform(conversion, &Call{Machine: m, Range: arg.Range, NameRange: arg.Range, Args: []Arg{arg}})
}

// perform brings the arguments into the declared form, and runs the body unless it would meet an Unknown.
func (m *Machine) perform(method *Method, c *Call) (Value, error) {
	s := method.signature()
	if m.Library.passesArray(s, c.Args) && !method.isDynamic {
		c.Unpacked, _ = c.Args[len(c.Args)-1].Value.(*Array)
		c.Args = spread(c.Args)
		m.Job.Budget.Spend(len(c.Args))
	}
	if unknown := Unreadable(c.Receiver); unknown != nil {
		c.Receiver = unknown
	} else if err := c.checkChange(); err != nil {
		return nil, err
	}
	_, blocked := c.Receiver.(*Unknown)
	blocked = blocked && !method.rejected
	for i := range c.Args {
		arg, param := &c.Args[i], s.params[min(i, len(s.params)-1)]
		if unknown := Unreadable(arg.Value); unknown != nil {
			arg.Value = unknown
		}
		if _, unknown := arg.Value.(*Unknown); unknown {
			blocked = blocked || param != "?" && !method.tolerant
			continue
		}
		var err error
		if arg.Value, err = m.adapt(*arg, param); err != nil {
			return nil, err
		}
	}
	switch {
	case blocked:
		c.Unmade = true
		return c.blockedResult(method)
	case method.do == nil:
		return nil, diag.Unsupported("%s.%s", typeinfo.SimpleName(method.Class), c.Name)
	}
	return method.do(c)
}

func (m *Machine) adapt(arg Arg, param string) (Value, error) {
	switch param {
	case "Object", "?":
		return arg.Value, nil
	case "int", "long", "double", "float", "short", "byte", "boolean", "char":
		if arg.Value == nil {
			return nil, NullPointer().At(arg.Range)
		}
		return Cast(arg.Value, param), nil
	}
	if m.Library.scala && m.Library.fit(arg.Value, param) == misfit {
		if conversion := m.Library.conversion(arg.Value, param); conversion != nil {
			return m.convert(conversion, arg)
		}
	}
	return arg.Value, nil
}

// blockedResult returns the result of a call that is not made, with the type that the method declares.
func (c *Call) blockedResult(method *Method) (Value, error) {
	receiver := RefOf(c.Receiver)
	switch method.signature().result {
	case "Self":
		return c.Derive(receiver), nil
	case "Element":
		return c.Derive(ElementType(receiver)), nil
	case "Mapped":
		function, isFunction := c.Arg(0).(Function)
		if collection, ok := c.Receiver.(*Unknown); ok && isFunction && c.Phase == DryRun {
			mapped, err := function.Call(collection.Element())
			if t := RefOf(mapped); receiver.Dims > 0 {
				t.Dims++
				return c.Derive(t), err
			}
			return c.Derive(typeinfo.Ref{Name: receiver.Name, Args: []typeinfo.Ref{RefOf(mapped)}}), err
		}
	}
	return c.Derive(c.Library.Result(method)), nil
}

// Derive returns the Unknown result of a call that met an Unknown.
func (c *Call) Derive(result typeinfo.Ref) *Unknown {
	derived := &Unknown{Type: result, Step: c.Name, Operands: append([]Value{c.Receiver}, c.Values(0)...)}
	if cause := c.Unknown(); cause != nil {
		derived.Failure, derived.Foreign = cause.Failure, cause.Foreign
	}
	return derived
}

func spread(args []Arg) []Arg {
	last := args[len(args)-1]
	items, known := Items(last.Value)
	if !known {
		return args
	}
	args = slices.Clone(args[:len(args)-1])
	for i, item := range items {
		at := last.Range
		if array, ok := last.Value.(*Array); ok && i < len(array.Ranges) {
			at = array.Ranges[i]
		}
		args = append(args, Arg{Value: item, Range: at})
	}
	return args
}

func (c *Call) readsField() bool {
	switch c.Syntax.(type) {
	case *jvm.Select, *jvm.Name:
		return true
	}
	return false
}
