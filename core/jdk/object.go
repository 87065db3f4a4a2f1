package jdk

import (
	"strings"

	"tableplay/core/host"
	"tableplay/core/job"
	"tableplay/core/typeinfo"
)

func objectClasses() []host.Class {
	return []host.Class{
		class(host.ObjectClass, declareObject),
		class("java.util.Objects", declareObjects),
		class(host.ClassLiteralClass, declareClass),
		class("java.lang.Enum", func(m *host.Members) {
			on(m, "name() String", func(e host.Enum, _ *host.Call) host.Value { return e.Name })
			on(m, "ordinal() int", func(e host.Enum, _ *host.Call) host.Value { return int32(e.Ordinal) })
		}),
		class("java.lang.Throwable", func(m *host.Members) {
			on(m, "getMessage() String; getLocalizedMessage() String", func(e *host.Exception, _ *host.Call) host.Value {
				return e.Failure.Message
			})
			pure(m, "printStackTrace(); getCause()", nothing)
		}),
	}
}

type plainObject struct{ _ byte }

// JavaClass implements [host.Native].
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
	pure(m, "equals(Object) boolean", func(c *host.Call) host.Value { return host.Equal(c.Receiver, c.Arg(0)) })
	pure(m, "hashCode() int", func(c *host.Call) host.Value { return host.HashCode(c.Receiver) })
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
	pure(m, "static equals(Object, Object) boolean", func(c *host.Call) host.Value { return host.Equal(c.Arg(0), c.Arg(1)) })
	pure(m, "static isNull(Object) boolean", func(c *host.Call) host.Value { return c.Arg(0) == nil })
	pure(m, "static requireNonNullElse(Object, Object)", func(c *host.Call) host.Value {
		if c.Arg(0) == nil {
			return c.Arg(1)
		}
		return c.Arg(0)
	})
	pure(m, "static nonNull(Object) boolean", func(c *host.Call) host.Value { return c.Arg(0) != nil })
	pure(m, "static hashCode(Object) int", func(c *host.Call) host.Value { return host.HashCode(c.Arg(0)) })
	pure(m, "static hash(Object...) int", func(c *host.Call) host.Value {
		hash := int32(1)
		for _, arg := range c.Args {
			hash = 31*hash + host.HashCode(arg.Value)
		}
		return hash
	})
	pure(m, "static toString(Object) String; static toString(Object, String) String", func(c *host.Call) host.Value {
		if c.Arg(0) == nil && len(c.Args) == 2 {
			return c.Arg(1)
		}
		return host.ToString(c.Arg(0))
	})
	m.Methods("static requireNonNull(?, ?...); static requireNonNullElse(?, ?)", func(c *host.Call) (host.Value, error) {
		switch {
		case c.Arg(0) != nil:
			return c.Arg(0), nil
		case c.Name == "requireNonNullElse":
			return c.Arg(1), nil
		}
		return nil, host.NullPointer()
	})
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

// printStream is System.out or System.err.
type printStream struct{}

// JavaClass implements [host.Native].
func (printStream) JavaClass() string { return "java.io.PrintStream" }

func systemClasses() []host.Class {
	return []host.Class{
		class("java.lang.System", func(m *host.Members) {
			m.Constant("out", printStream{})
			m.Constant("err", printStream{})
			pure(m, "static currentTimeMillis() long", func(c *host.Call) host.Value { return c.Now() })
			pure(m, "static nanoTime() long", func(c *host.Call) host.Value { return c.Now() * 1_000_000 })
			pure(m, "static lineSeparator() String", func(*host.Call) host.Value { return "\n" })
			pure(m, "static getProperty(String, String) String", func(c *host.Call) host.Value { return c.Arg(1) })
			m.Method("static exit(?)", func(*host.Call) (host.Value, error) { return nil, host.ErrExit })
			m.Method("static arraycopy(Object, int, Object, int, int)", arraycopy)
			m.Dynamic(foreignMembers("System"))
		}),
		class("java.io.PrintStream", func(m *host.Members) { declarePrinting(m, "") }),
		class("java.lang.Thread", func(m *host.Members) {
			pure(m, "static sleep(?)", func(c *host.Call) host.Value { return sleep(c, c.Long(0)) })
			m.Dynamic(foreignMembers("Thread"))
		}),
	}
}

func sleep(c *host.Call, millis int64) host.Value {
	c.Slept += millis
	c.PassOver("setup.waiting")
	return nil
}

func arraycopy(c *host.Call) (host.Value, error) {
	from, _ := host.Items(c.Arg(0))
	to, _ := host.Items(c.Arg(2))
	start, at, length := c.Int(1), c.Int(3), c.Int(4)
	if start < 0 || at < 0 || length < 0 || start+length > len(from) || at+length > len(to) {
		return nil, host.Throw("java.lang.ArrayIndexOutOfBoundsException", "arraycopy: out of bounds")
	}
	return nil, c.Spend(copy(to[at:], from[start:start+length]))
}

// declarePrinting declares print and its kin. What is printed goes to the job's console.
func declarePrinting(m *host.Members, prefix string) {
	write := func(c *host.Call, text string) error {
		const mostPrints = 10_000
		if c.Phase == host.Building && len(c.Job.Prints) < mostPrints {
			c.Job.Prints = append(c.Job.Prints, job.Print{Text: text})
		} else if c.Phase == host.Running && c.Job.Console != nil {
			c.Job.Console(c.Range, text)
		}
		return c.Allocate(int64(len(text)))
	}
	m.Methods(prefix+"println(Object...);"+prefix+"print(Object)", func(c *host.Call) (host.Value, error) {
		text := ""
		if len(c.Args) == 1 {
			text = host.ToString(c.Arg(0))
		} else if len(c.Args) > 1 {
			text = host.ToString(&host.Tuple{Scala: true, Items: c.Values(0)})
		}
		if c.Name == "println" {
			text += "\n"
		}
		return nil, write(c, text)
	})
	m.Method(prefix+"printf(String, Object...)", func(c *host.Call) (host.Value, error) {
		text, err := format(c, c.Text(0), c.Values(1))
		if err != nil {
			return nil, err
		}
		return nil, write(c, host.ToString(text))
	})
	pure(m, prefix+"flush()", nothing)
}
