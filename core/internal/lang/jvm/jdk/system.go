package jdk

import (
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
)

// printStream is System.out or System.err.
type printStream struct{}

func (printStream) JavaClass() string { return "java.io.PrintStream" }

func systemClasses() []host.Class {
	return []host.Class{
		class("java.lang.System", func(m *host.Members) {
			m.Constant("out", printStream{})
			m.Constant("err", printStream{})
			pure(m, "static currentTimeMillis() long", func(c *host.Call) host.Value { return c.Now() })
			pure(m, "static nanoTime() long", func(c *host.Call) host.Value { return c.Now() * 1_000_000 })
			pure(m, "static lineSeparator() String", func(*host.Call) host.Value { return "\n" })
			declareSystemProperties(m)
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

// systemProperties are those that the program sets.
type systemProperties struct{ host.Map }

func declareSystemProperties(m *host.Members) {
	pure(m, "static getProperty(String, String...) String", func(c *host.Call) host.Value {
		if v, ok := host.JobState[systemProperties](c.Machine).Get(c.Arg(0)); ok {
			return v
		}
		if len(c.Args) == 2 {
			return c.Arg(1)
		}
		return host.Foreign(c.Library.Type("String"), "System.getProperty")
	})
	m.Method("static setProperty(String, ?)", func(c *host.Call) (host.Value, error) {
		if c.Text(0) == "user.timezone" { // which takes effect only if nothing has read it yet
			return nil, diag.Unsupported(`System.setProperty("user.timezone")`)
		}
		host.JobState[systemProperties](c.Machine).Put(c.Arg(0), c.Arg(1))
		c.PassOver("setup.other")
		return nil, nil
	})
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
			c.Job.Prints = append(c.Job.Prints, catalog.Print{Text: text})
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
