package jdk

import (
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
)

func objectClasses() []host.Class {
	return []host.Class{
		class(host.ObjectClass, declareObject),
		class("java.util.Objects", declareObjects),
		class("org.apache.flink.util.Preconditions", declarePreconditions),
		class("com.google.common.base.Preconditions", declarePreconditions),
		class(host.ClassLiteralClass, declareClass),
		class("java.lang.Enum", func(m *host.Members) {
			on(m, "name() String", func(e host.Enum, _ *host.Call) host.Value { return e.Name })
			on(m, "ordinal() int", func(e host.Enum, _ *host.Call) host.Value { return int32(e.Ordinal) })
		}),
		class("java.lang.Throwable", func(m *host.Members) {
			on(m, "getMessage() String; getLocalizedMessage() String", func(e *host.Exception, _ *host.Call) host.Value {
				switch {
				case e.HasMessage || e.Failure.Message != "":
					return e.Failure.Message
				case !e.IsMade && e.Failure.Class == host.NullPointer().Class: // whose text describes the bytecode
					return host.Foreign(typeinfo.Ref{Name: host.StringClass}, "NullPointerException.getMessage")
				}
				return nil
			})
			on(m, "getCause()", func(e *host.Exception, _ *host.Call) host.Value { return e.Cause })
			on(m, "getClass() Class", func(e *host.Exception, _ *host.Call) host.Value {
				return host.ClassLiteral{Type: typeinfo.Ref{Name: e.Failure.Class}}
			})
			pure(m, "printStackTrace()", nothing)
		}),
	}
}

type plainObject struct{ _ byte }

func (*plainObject) JavaClass() string { return host.ObjectClass }

func declareObject(m *host.Members) {
	pure(m, "new()", func(*host.Call) host.Value { return &plainObject{} })
	m.Method("toString() String", func(c *host.Call) (host.Value, error) {
		if _, isText := host.Text(c.Receiver); isText {
			return c.Receiver, nil
		}
		text := host.ToString(c.Receiver)
		return text, c.Allocate(int64(len(text)))
	})
	linear(m, "equals(Object) boolean", func(c *host.Call) host.Value { return host.Equal(c.Receiver, c.Arg(0)) })
	linear(m, "hashCode() int", func(c *host.Call) host.Value { return host.HashCode(c.Receiver) })
	pure(m, "getClass() Class", func(c *host.Call) host.Value { return host.ClassLiteral{Type: host.RefOf(c.Receiver)} })
}

// declareComparable declares compareTo, for a class whose values host.Compare orders.
func declareComparable(m *host.Members) {
	m.Method("compareTo(Object) int", func(c *host.Call) (host.Value, error) {
		if order, ok := host.Compare(c.Receiver, c.Arg(0)); ok {
			return int32(order), nil
		}
		return nil, host.NullPointer()
	})
}

func declareObjects(m *host.Members) {
	linear(m, "static equals(Object, Object) boolean", func(c *host.Call) host.Value { return host.Equal(c.Arg(0), c.Arg(1)) })
	pure(m, "static isNull(Object) boolean", func(c *host.Call) host.Value { return c.Arg(0) == nil })
	pure(m, "static requireNonNullElse(Object, Object)", func(c *host.Call) host.Value {
		if c.Arg(0) == nil {
			return c.Arg(1)
		}
		return c.Arg(0)
	})
	pure(m, "static nonNull(Object) boolean", func(c *host.Call) host.Value { return c.Arg(0) != nil })
	linear(m, "static hashCode(Object) int", func(c *host.Call) host.Value { return host.HashCode(c.Arg(0)) })
	linear(m, "static hash(Object...) int", func(c *host.Call) host.Value {
		hash := int32(1)
		for _, arg := range c.Args {
			hash = 31*hash + host.HashCode(arg.Value)
		}
		return hash
	})
	linear(m, "static toString(Object) String; static toString(Object, String) String", func(c *host.Call) host.Value {
		if c.Arg(0) == nil && len(c.Args) == 2 {
			return c.Arg(1)
		}
		return host.ToString(c.Arg(0))
	})
	m.Method("static requireNonNull(?, ?...)", notNull)
}

// notNull returns its first argument, or throws with the message that may follow.
func notNull(c *host.Call) (host.Value, error) {
	if c.Arg(0) != nil {
		return c.Arg(0), nil
	}
	failure := host.NullPointer()
	failure.Message = complaint(c)
	return nil, failure
}

// complaint returns the message of a check: its second argument, with the others in place of each %s.
func complaint(c *host.Call) string {
	message := c.Text(1)
	for _, arg := range c.Values(2) {
		message = strings.Replace(message, "%s", host.ToString(arg), 1)
	}
	return message
}

func declarePreconditions(m *host.Members) {
	m.Method("static checkNotNull(?, ?...)", notNull)
	for name, class := range map[string]string{"checkArgument": "IllegalArgumentException", "checkState": "IllegalStateException"} {
		m.Method("static "+name+"(boolean, Object...)", func(c *host.Call) (host.Value, error) {
			if c.Bool(0) {
				return nil, nil
			}
			return nil, host.Throw("java.lang."+class, "%s", complaint(c))
		})
	}
}

func declareClass(m *host.Members) {
	on(m, "getName() String", func(l host.ClassLiteral, _ *host.Call) host.Value { return l.Type.Name })
	on(m, "getCanonicalName() String", func(l host.ClassLiteral, _ *host.Call) host.Value {
		return strings.ReplaceAll(l.Type.Name, "$", ".")
	})
	on(m, "getSimpleName() String", func(l host.ClassLiteral, _ *host.Call) host.Value { return typeinfo.SimpleName(l.Type.Name) })
	m.Dynamic(foreignMembers("Class"))
}

// foreignMembers makes every undeclared member of a class a value from outside the program.
func foreignMembers(owner string) func(*host.Call) (host.Func, bool) {
	return func(*host.Call) (host.Func, bool) {
		return func(c *host.Call) (host.Value, error) {
			foreign := host.Foreign(typeinfo.Ref{}, owner+"."+c.Name)
			foreign.Failure.At(c.Range)
			return foreign, nil
		}, true
	}
}
