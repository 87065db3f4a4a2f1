package jdk

import (
	"slices"
	"strconv"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
)

const (
	iterableClass = "scala.collection.Iterable"
	rangeClass    = "scala.collection.immutable.Range"
)

func scalaClasses() []host.Class {
	classes := []host.Class{
		{Name: "scala.Predef", Imported: true, Declare: declarePredef},
		{Name: "scala.math.package", Declare: declareMath},
		class(iterableClass, declareSequence), class(iterableClass, declareIterable), class(iterableClass, declareReductions),
		class(host.ScalaArrayClass, declareScalaArray, iterableClass),
		class(host.OptionClass, declareOption, iterableClass),
		class(host.TryClass, declareOption, iterableClass),
		class("scala.Some", func(m *host.Members) {
			pure(m, "static apply(?) Option", func(c *host.Call) host.Value {
				return &host.List{Class: host.OptionClass, Items: c.Values(0)}
			})
		}),
		class("scala.None", declareEmpty(host.OptionClass)),
		class("scala.Nil", declareEmpty(host.SeqClass)),
		class(host.ScalaMapClass, declareScalaMap(false), iterableClass),
		class(host.ScalaSetClass, declareScalaMap(true), iterableClass),
		class("scala.collection.mutable.HashMap", declareScalaMap(false), host.ScalaMapClass),
		class("scala.collection.mutable.HashSet", declareScalaMap(true), host.ScalaSetClass),
		class(host.SeqClass, declareSeq, iterableClass),
		class(rangeClass, func(m *host.Members) {
			m.Method("static apply(int, int) Seq", func(c *host.Call) (host.Value, error) {
				return numberRange(c, rangeClass, c.Long(0), c.Long(1), "int")
			})
		}, host.SeqClass),
		class(host.StringClass, declareStringOps),
		class(collectionClass, declareConverters), class(host.MapClass, declareConverters),
		class("scala.math.BigDecimal", declareDecimal, typeinfo.BigDecimal.Class),
		class("scala.Symbol", func(m *host.Members) {
			pure(m, "static apply(String) Symbol", func(c *host.Call) host.Value {
				return host.Symbol{Name: c.Text(0), Range: c.Range}
			})
			on(m, "name() String", func(s host.Symbol, _ *host.Call) host.Value { return s.Name })
		}),
	}
	for _, name := range []string{"Seq", "immutable.List", "immutable.Vector", "IndexedSeq", "Iterator", "mutable.ListBuffer",
		"mutable.ArrayBuffer", "mutable.MutableList", "mutable.Buffer", "mutable.Queue"} {
		name = "scala.collection." + name
		classes = append(classes, class(name, func(m *host.Members) { declareSeqFactories(m, name) }, host.SeqClass))
	}
	const widestTuple = 22
	for arity := 1; arity <= widestTuple; arity++ {
		classes = append(classes, class(host.ScalaTuplePrefix+strconv.Itoa(arity), declareScalaTuple))
	}
	return classes
}

func declarePredef(m *host.Members) {
	declarePrinting(m, "static ")
	pure(m, "static require(?...); static assert(?...)", nothing)
	pure(m, "static identity(?)", func(c *host.Call) host.Value { return c.Arg(0) })
	pure(m, "static identity()", func(*host.Call) host.Value { return identity })
}

func declareScalaTuple(m *host.Members) {
	pure(m, "static apply(?...); new(?...); static of(?...)", func(c *host.Call) host.Value {
		return &host.Tuple{Scala: c.Name != "of", Items: c.Values(0)}
	})
	on(m, "swap()", func(t *host.Tuple, _ *host.Call) host.Value {
		swapped := &host.Tuple{Scala: true, Items: slices.Clone(t.Items)}
		slices.Reverse(swapped.Items)
		return swapped
	})
}

// widened returns the arguments of Seq(..) or Array(..) as the element type that Scala gives them.
func widened(c *host.Call) []host.Value {
	items, primitive := c.Values(0), ""
	for _, wider := range []string{"long", "double"} {
		if slices.ContainsFunc(items, func(item host.Value) bool { return host.ClassOf(item) == host.Box(wider) }) {
			primitive = wider
		}
	}
	if slices.ContainsFunc(items, func(item host.Value) bool { _, numeric := host.Number(item); return !numeric }) {
		primitive = ""
	}
	if len(c.TypeArgs) == 1 {
		primitive = c.TypeArgs[0].Name
	}
	for i, item := range items {
		items[i] = host.Cast(item, primitive)
	}
	return items
}

func declareSeqFactories(m *host.Members, class string) {
	pure(m, "static apply(?...) Seq; static empty() Seq; new()", func(c *host.Call) host.Value {
		return &host.List{Class: class, Items: widened(c)}
	})
	m.Method("static range(int, int) Seq", func(c *host.Call) (host.Value, error) {
		return numberRange(c, class, c.Long(0), c.Long(1), "int")
	})
}

func declareScalaArray(m *host.Members) {
	pure(m, "static apply(?...); static empty()", func(c *host.Call) host.Value {
		array := &host.Array{Items: widened(c)}
		if len(c.TypeArgs) == 1 {
			array.Elem = c.TypeArgs[0]
		} else if len(array.Items) > 0 {
			array.Elem = typeinfo.Ref{Name: host.Unbox(host.ClassOf(array.Items[0]))}
		}
		for _, arg := range c.Args {
			array.Ranges = append(array.Ranges, arg.Range)
		}
		return array
	})
}

func declareSeq(m *host.Members) {
	atIndex(m, "apply(int) Element", func(list *host.List, i int, _ *host.Call) host.Value { return list.Items[i] })
	atIndex(m, "update(int, ?)", setItem)
	transform(m, "by(int) Self", func(items []host.Value, c *host.Call) (kept []host.Value, _ error) {
		for i := 0; i < len(items); i += max(1, c.Int(0)) {
			kept = append(kept, items[i])
		}
		return kept, nil
	})
}

func declareOption(m *host.Members) {
	pure(m, "static apply(?) Option; static empty() Option", func(c *host.Call) host.Value {
		return option(host.OptionClass, c.Arg(0))
	})
	pure(m, "isFailure() boolean", func(c *host.Call) host.Value { return size(c) == 0 })
	overItems(m, "get() Element; getOrElse(?) Element; orNull() Element", orElse)
	overItems(m, "fold(?)", func(items []host.Value, c *host.Call) (host.Value, error) {
		return &host.NativeFunction{Do: func(args ...host.Value) (host.Value, error) {
			if len(items) == 0 || len(args) == 0 {
				return c.Arg(0), nil
			}
			return host.Apply(args[0], "apply", items[0])
		}}, nil
	})
	overItems(m, "orElse(?) Self", func(items []host.Value, c *host.Call) (host.Value, error) {
		if len(items) > 0 {
			return c.Receiver, nil
		}
		return c.Arg(0), nil
	})
}

func scalaMap(isSet bool, items []host.Value) *host.Map {
	made := &host.Map{Class: host.ScalaMapClass}
	if isSet {
		made = &host.Map{Class: host.ScalaSetClass, IsSet: true}
	}
	for _, item := range items {
		putItem(made, item)
	}
	return made
}

func declareScalaMap(isSet bool) func(*host.Members) {
	return func(m *host.Members) {
		pure(m, "static apply(?...); static empty(); new()", func(c *host.Call) host.Value { return scalaMap(isSet, c.Values(0)) })
		if isSet {
			m.Method("apply(Object) boolean", contains)
			return
		}
		m.Method("apply(Object)", func(c *host.Call) (host.Value, error) {
			if v, ok := as[*host.Map](c.Receiver).Get(c.Arg(0)); ok {
				return v, nil
			}
			return nil, noSuchElement("key not found: " + host.ToString(c.Arg(0)))
		})
		on(m, "get(Object) Option", func(entries *host.Map, c *host.Call) host.Value {
			return option(host.OptionClass, getOrDefault(entries, c))
		})
		on(m, "getOrElse(Object, Object)", getOrDefault)
		on(m, "put(?, ?); update(?, ?)", put)
		view(m, "keys(); keySet()", host.SeqClass, func(e host.Entry) host.Value { return e.Key })
		view(m, "values()", host.SeqClass, func(e host.Entry) host.Value { return e.Value })
	}
}

func declareConverters(m *host.Members) {
	overItems(m, "asScala()", func(items []host.Value, c *host.Call) (host.Value, error) {
		if entries, ok := c.Receiver.(*host.Map); ok {
			return scalaMap(entries.IsSet, items), nil
		}
		return &host.List{Class: host.SeqClass, Items: items}, nil
	})
}

// declareEmpty makes the value anew each time, since nothing here stops a program from adding to it.
func declareEmpty(class string) func(*host.Members) {
	return func(m *host.Members) {
		m.Field("static "+host.SingletonName, func(*host.Call) (host.Value, error) { return &host.List{Class: class}, nil })
	}
}
