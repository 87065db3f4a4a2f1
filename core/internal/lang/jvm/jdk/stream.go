package jdk

import (
	"slices"

	"tableplay/core/internal/lang/jvm/host"
)

const streamClass = "java.util.stream.Stream"

// collector is one of Collectors: a list, a set, a map by its two functions, or with no class a joining.
type collector struct {
	class, separator, open, end string
	key, value                  host.Value
}

func (collector) JavaClass() string { return "java.util.stream.Collector" }

func streamClasses() []host.Class {
	ranges := func(primitive string) func(*host.Members) {
		return func(m *host.Members) {
			m.Methods("static range(long, long) Stream; static rangeClosed(long, long) Stream",
				func(c *host.Call) (host.Value, error) {
					until := c.Long(1)
					if c.Name == "rangeClosed" {
						until++
					}
					return numberRange(c, streamClass, c.Long(0), until, primitive)
				})
		}
	}
	return []host.Class{
		class(streamClass, declareSequence), class(streamClass, declareStream),
		class("java.util.stream.IntStream", ranges("int"), streamClass),
		class("java.util.stream.LongStream", ranges("long"), streamClass),
		class(host.OptionalClass, declareSequence), class(host.OptionalClass, declareOptional),
		class("java.util.stream.Collectors", func(m *host.Members) {
			pure(m, "static toList()", func(*host.Call) host.Value { return collector{class: arrayListClass} })
			pure(m, "static toSet()", func(*host.Call) host.Value { return collector{class: "java.util.HashSet"} })
			pure(m, "static joining(String...)", func(c *host.Call) host.Value {
				return collector{separator: c.Text(0), open: c.Text(1), end: c.Text(2)}
			})
			pure(m, "static toMap(Function, Function)", func(c *host.Call) host.Value {
				return collector{class: "java.util.HashMap", key: c.Arg(0), value: c.Arg(1)}
			})
		}),
		class("java.util.Comparator", func(m *host.Members) {
			pure(m, "static comparing(Function); static comparingInt(Function); static comparingLong(Function);"+
				"static comparingDouble(Function)",
				func(c *host.Call) host.Value {
					comparator := byKey(c.Arg(0), 1)
					comparator.HoldsLambda = true
					return comparator
				})
			pure(m, "static naturalOrder()", func(*host.Call) host.Value { return byKey(identity, 1) })
			pure(m, "static reverseOrder()", func(*host.Call) host.Value { return byKey(identity, -1) })
		}),
		class(host.FunctionClass, func(m *host.Members) {
			pure(m, "reversed()", func(c *host.Call) host.Value {
				return &host.NativeFunction{Do: func(args ...host.Value) (host.Value, error) {
					slices.Reverse(args)
					return host.Apply(c.Receiver, "compare", args...)
				}}
			})
		}),
	}
}

func declareStream(m *host.Members) {
	pure(m, "static of(?...) Stream", func(c *host.Call) host.Value { return listOfArgs(streamClass, c) })
	pure(m, "boxed() Self; parallel() Self", receiver)
	pure(m, "count() long", func(c *host.Call) host.Value { return int64(size(c)) })
	overItems(m, "findFirst() Optional; findAny() Optional", func(items []host.Value, _ *host.Call) (host.Value, error) {
		return &host.List{Class: host.OptionalClass, Items: items[:min(1, len(items))]}, nil
	})
	overItems(m, "average() Optional", func(items []host.Value, _ *host.Call) (host.Value, error) {
		if unknown := firstUnknown(items...); unknown != nil {
			return nil, unknown.Err()
		} else if len(items) == 0 {
			return option(host.OptionalClass, nil), nil
		}
		// Java carries each sum's rounding error into the next.
		var sum, lost float64
		for _, item := range items {
			n, _ := host.Number(item)
			next := sum + (n - lost)
			sum, lost = next, (next-sum)-(n-lost)
		}
		return option(host.OptionalClass, (sum-lost)/float64(len(items))), nil
	})
	overItems(m, "min(Function) Optional; max(Function) Optional; min() Optional; max() Optional", func(items []host.Value, c *host.Call) (host.Value, error) {
		if items = slices.Clone(items); c.Name == "max" { // of equal items, the first wins
			slices.Reverse(items)
		}
		err := sortItems(c, items, c.Arg(0))
		if c.Name == "max" {
			slices.Reverse(items)
		}
		return &host.List{Class: host.OptionalClass, Items: items[:min(1, len(items))]}, err
	})
	overItems(m, "reduce(Object, Function) Element", func(items []host.Value, c *host.Call) (host.Value, error) {
		return fold(items, c.Arg(0), c.Arg(1))
	})
	overItems(m, "collect(java.util.stream.Collector); toList() Self", func(items []host.Value, c *host.Call) (host.Value, error) {
		into, given := c.Arg(0).(collector)
		switch {
		case !given || into.class == arrayListClass:
			return &host.List{Class: arrayListClass, Items: slices.Clone(items)}, nil
		case into.key != nil:
			return into.toMap(items)
		case into.class == "":
			return join(c, items, into.open, into.separator, into.end)
		}
		set := setOf(into.class, items)
		set.Order = host.HashOrder
		return set, nil
	})
}

func (into collector) toMap(items []host.Value) (host.Value, error) {
	keys, err := mapItems(items, into.key)
	if err != nil {
		return nil, err
	}
	values, err := mapItems(items, into.value)
	made := &host.Map{Class: into.class, Order: host.HashOrder}
	for i, v := range values {
		if previous, had := made.Put(keys[i], v); had {
			return nil, host.Throw("java.lang.IllegalStateException", "Duplicate key %s (attempted merging values %s and %s)",
				host.ToString(keys[i]), host.ToString(previous), host.ToString(v))
		}
	}
	return made, err
}
