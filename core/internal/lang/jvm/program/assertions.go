package program

import (
	"math"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// assertionClasses are the everyday assertions of JUnit 4, JUnit 5 and AssertJ.
func assertionClasses() []host.Class {
	return []host.Class{
		{Name: "org.junit.Assert", Declare: func(m *host.Members) { declareJUnit(m, true) }},
		{Name: "org.junit.jupiter.api.Assertions", Declare: func(m *host.Members) { declareJUnit(m, false) }},
		{Name: "org.assertj.core.api.Assertions", Declare: func(m *host.Members) {
			m.Tolerant("static assertThat(?)", func(c *host.Call) (host.Value, error) { return subject{c.Arg(0)}, nil })
		}},
		{Name: subject{}.JavaClass(), Declare: declareAssertJ},
		{Name: "org.apache.flink.util.CollectionUtil", Declare: func(m *host.Members) {
			m.Method("static iteratorToList(Object) List", func(c *host.Call) (host.Value, error) {
				iterator, known := c.Arg(0).(host.Iterable)
				if !known {
					return nil, diag.Unsupported("CollectionUtil.iteratorToList")
				}
				return &host.List{Class: "java.util.ArrayList", Items: slices.Clone(iterator.Items())}, nil
			})
		}},
	}
}

// declareJUnit declares the assertions. JUnit 4 takes their message first, and JUnit 5 last.
func declareJUnit(m *host.Members, messageFirst bool) {
	declare := func(name string, count int, check func(c *host.Call, args []host.Arg) error) {
		m.Tolerant("static "+name+"(?...)", func(c *host.Call) (host.Value, error) {
			args := c.Args
			if c.Unpacked != nil { // An array was taken for the list of arguments.
				args = append(slices.Clone(args[:len(args)-len(c.Unpacked.Items)]), host.Arg{Value: c.Unpacked})
			}
			if len(args) > count {
				message := len(args) - 1
				if messageFirst {
					message = 0
				}
				// Of three numbers, the last is a tolerance.
				if _, isNumber := host.Number(args[message].Value); !isNumber {
					args = slices.Delete(slices.Clone(args), message, message+1)
				}
			}
			if len(args) < count || slices.ContainsFunc(args, func(arg host.Arg) bool { return isUnknown(arg.Value) }) {
				return nil, cannotCheck(c)
			}
			return nil, check(c, args)
		})
	}
	for name, wanted := range map[string]host.Value{"assertTrue": true, "assertFalse": false, "assertNull": nil} {
		declare(name, 1, func(c *host.Call, args []host.Arg) error {
			return expect(c, host.Equal(wanted, args[0].Value), wanted, args[0].Value)
		})
	}
	declare("assertNotNull", 1, func(c *host.Call, args []host.Arg) error { return holds(c, args[0].Value != nil) })
	declare("fail", 0, func(c *host.Call, _ []host.Arg) error { return holds(c, false) })
	for _, name := range []string{"assertEquals", "assertNotEquals"} {
		declare(name, 2, func(c *host.Call, args []host.Arg) error {
			equal, known := argumentsEqual(args)
			switch {
			case !known:
				return cannotCheck(c)
			case name == "assertNotEquals":
				return holds(c, !equal)
			}
			return expect(c, equal, args[0].Value, args[1].Value)
		})
	}
}

// argumentsEqual compares as the overload does that Java picks: by value if a number is primitive, and else with equals.
func argumentsEqual(args []host.Arg) (equal, known bool) {
	a, b := args[0].Value, args[1].Value
	x, isNumber := host.Number(a)
	y, bothNumbers := host.Number(b)
	switch bothNumbers = bothNumbers && isNumber; {
	case len(args) > 2:
		tolerance, isTolerance := host.Number(args[2].Value)
		return math.Abs(x-y) <= tolerance, bothNumbers && isTolerance
	case !bothNumbers || x != y || host.ClassOf(a) == host.ClassOf(b):
		return deepEqual(a, b), true
	case args[0].Declared == nil || args[1].Declared == nil:
		return false, false
	}
	first, second := args[0].Declared.Name, args[1].Declared.Name
	return host.Unbox(host.Box(first)) != "" && host.Unbox(host.Box(second)) != "" && (typeinfo.IsPrimitive(first) || typeinfo.IsPrimitive(second)), true
}

// deepEqual is equals, which inside a row also tells 1 from 1L.
func deepEqual(a, b host.Value) bool {
	if !host.Equal(a, b) {
		return false
	}
	switch a := a.(type) {
	case *host.Row:
		other, isRow := b.(*host.Row)
		return isRow && a.NamedOnly == other.NamedOnly && (a.NamedOnly || slices.EqualFunc(a.Items, other.Items, deepEqual))
	case *host.List:
		other, isList := b.(*host.List)
		return !isList || a.View != nil || slices.EqualFunc(a.Items, other.Items, deepEqual)
	}
	return true
}

// subject is what AssertJ's assertThat is given.
type subject struct{ actual host.Value }

func (subject) JavaClass() string { return "org.assertj.core.api.AbstractAssert" }

func declareAssertJ(m *host.Members) {
	declare := func(signature string, check func(c *host.Call, actual host.Value, items []host.Value) error) {
		m.Tolerant(signature, func(c *host.Call) (host.Value, error) {
			this, known := c.Receiver.(subject)
			items, isList := host.Items(this.actual)
			if !known || isUnknown(this.actual) || slices.ContainsFunc(c.Values(0), isUnknown) || !isList && !strings.HasPrefix(c.Name, "is") {
				return nil, cannotCheck(c)
			}
			return this, check(c, this.actual, items)
		})
	}
	declare("isEqualTo(?)", func(c *host.Call, actual host.Value, _ []host.Value) error {
		equal, known := argumentsEqual([]host.Arg{{Value: c.Arg(0)}, {Value: actual}})
		if _, isArray := actual.(*host.Array); !known || isArray {
			return cannotCheck(c)
		}
		return expect(c, equal, c.Arg(0), actual)
	})
	declare("isTrue()", func(c *host.Call, actual host.Value, _ []host.Value) error {
		return expect(c, actual == true, true, actual)
	})
	declare("isFalse()", func(c *host.Call, actual host.Value, _ []host.Value) error {
		return expect(c, actual == false, false, actual)
	})
	declare("hasSize(int)", func(c *host.Call, _ host.Value, items []host.Value) error {
		return expect(c, len(items) == c.Int(0), c.Arg(0), int32(len(items)))
	})
	declare("containsExactly(?...)", func(c *host.Call, actual host.Value, items []host.Value) error {
		return expect(c, slices.EqualFunc(c.Values(0), items, deepEqual), &host.List{Items: c.Values(0)}, actual)
	})
	declare("containsExactlyInAnyOrder(?...)", func(c *host.Call, actual host.Value, items []host.Value) error {
		missing := c.Values(0)
		for _, item := range items {
			if i := slices.IndexFunc(missing, func(wanted host.Value) bool { return deepEqual(wanted, item) }); i >= 0 {
				missing = slices.Delete(missing, i, i+1)
			}
		}
		return expect(c, len(missing) == 0 && len(items) == len(c.Args), &host.List{Items: c.Values(0)}, actual)
	})
	m.Dynamic(func(*host.Call) (host.Func, bool) {
		return func(c *host.Call) (host.Value, error) { return nil, cannotCheck(c) }, true
	})
}

// isUnknown also looks into a list, whose items or whose contents may be unknown.
func isUnknown(v host.Value) bool {
	_, unknown := v.(*host.Unknown)
	list, isList := v.(*host.List)
	return unknown || host.Unreadable(v) != nil || isList && slices.ContainsFunc(list.Items, func(item host.Value) bool {
		_, unknown := item.(*host.Unknown)
		return unknown
	})
}

func holds(c *host.Call, condition bool) error {
	if condition {
		return nil
	}
	return failedAssertion(c.Range)
}

func failedAssertion(at source.Range) *diag.Failure {
	return diag.Reject("java.lang.AssertionError", "").At(at).Explain("assertion-failed")
}

func expect(c *host.Call, equal bool, wanted, actual host.Value) error {
	if equal {
		return nil
	}
	key := "assertion-failed.differs"
	if host.DeepString(wanted) == host.DeepString(actual) {
		key = "assertion-failed.types"
	}
	return failedAssertion(c.Range).Explain(key, "wanted", host.DeepString(wanted), "actual", host.DeepString(actual))
}

// cannotCheck is nil in a dry run, whose values are never known.
func cannotCheck(c *host.Call) error {
	if c.Phase == host.DryRun {
		return nil
	}
	failure := uncheckedAssertion(c.Range)
	if c.Phase == host.Building {
		// The interpreter would keep quiet about a call that is handed something foreign.
		c.Job.Fail(failure)
	}
	return failure
}

func uncheckedAssertion(at source.Range) *diag.Failure {
	return diag.Unsupported("an assertion").At(at).Explain("assertion-unchecked")
}

// watchAssertion hears of a call that was not made. In a test, one of another library's assertions must not pass for one that holds.
func (r *run) watchAssertion(c *host.Call, result *host.Unknown) {
	if r.inTest && (strings.HasPrefix(c.Name, "assert") || c.Name == "fail") && (result.Failure == nil || !result.Failure.Because(diag.Assertion)) {
		r.job.Fail(uncheckedAssertion(c.Range))
	}
}

// settleAssertions keeps the first assertion that fails in an entry, since JUnit stops there. It is no verdict if something
// failed before it, whose exception the test may catch, or if it may be about rows that we made up or never gave to a sink.
func (r *run) settleAssertions(e entry, known int) {
	j := r.job
	isAssertion := func(f *diag.Failure) bool { return f.Because(diag.Assertion) }
	var unrun source.Range
	if e.test {
		jvm.Walk(e.method, func(node jvm.Node) bool {
			call, isCall := node.(*jvm.Call)
			_, isKeyword := node.(*jvm.Assert)
			fillsSink := r.clues.Called["addSink"] || r.clues.Called["sinkTo"]
			if unrun.IsZero() && (isKeyword || isCall && (call.Name.Name == "assert" || fillsSink && strings.HasPrefix(call.Name.Name, "assert"))) {
				unrun = node.Span()
			}
			return true
		})
	}
	first := known + slices.IndexFunc(j.Failures[known:], isAssertion)
	if first < known {
		if !unrun.IsZero() {
			j.Fail(uncheckedAssertion(unrun))
		}
		return
	}
	j.Failures = append(j.Failures[:first+1], slices.DeleteFunc(j.Failures[first+1:], isAssertion)...)
	isMadeUp := func(s *api.StreamInfo) bool { return s.Origin == api.MadeUpData }
	if first > known || r.clues.Called["addSink"] || r.clues.Called["sinkTo"] || slices.ContainsFunc(j.Streams, isMadeUp) {
		*j.Failures[first] = *uncheckedAssertion(j.Failures[first].Range)
	}
}
