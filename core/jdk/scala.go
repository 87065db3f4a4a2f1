package jdk

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/host"
	"tableplay/core/typeinfo"
	"tableplay/grammar/source"
)

const (
	iterableClass = "scala.collection.Iterable"
	rangeClass    = "scala.collection.immutable.Range"
	singleton     = "MODULE$"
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
			pure(m, "static apply(?) Option", func(c *host.Call) host.Value { return &host.List{Class: host.OptionClass, Items: c.Values(0)} })
		}),
		class("scala.None", func(m *host.Members) { m.Constant(singleton, option(host.OptionClass, nil)) }),
		class("scala.Nil", func(m *host.Members) { m.Constant(singleton, &host.List{Class: host.SeqClass}) }),
		class(host.ScalaMapClass, declareScalaMap(false), iterableClass),
		class(host.ScalaSetClass, declareScalaMap(true), iterableClass),
		class("scala.collection.mutable.HashMap", declareScalaMap(false), host.ScalaMapClass),
		class("scala.collection.mutable.HashSet", declareScalaMap(true), host.ScalaSetClass),
		class(host.SeqClass, declareSeq, iterableClass),
		class(rangeClass, func(m *host.Members) {
			m.Method("static apply(int, int) Seq", func(c *host.Call) (host.Value, error) { return numberRange(c, rangeClass, c.Long(0), c.Long(1), "int") })
		}, host.SeqClass),
		class(host.StringClass, declareStringOps),
		class(collectionClass, declareConverters), class(host.MapClass, declareConverters),
		class("scala.math.BigDecimal", declareDecimal, typeinfo.BigDecimal.Class),
		class("scala.Symbol", func(m *host.Members) {
			pure(m, "static apply(String) Symbol", func(c *host.Call) host.Value { return host.Symbol{Name: c.Text(0), Range: c.Range} })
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
	pure(m, "static apply(?...) Seq; static empty() Seq; new()", func(c *host.Call) host.Value { return &host.List{Class: class, Items: widened(c)} })
	m.Method("static range(int, int) Seq", func(c *host.Call) (host.Value, error) { return numberRange(c, class, c.Long(0), c.Long(1), "int") })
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

func declareIterable(m *host.Members) {
	pure(m, "size() int; length() int", func(c *host.Call) host.Value { return int32(size(c)) })
	pure(m, "nonEmpty() boolean; isDefined() boolean; isSuccess() boolean", func(c *host.Call) host.Value { return size(c) > 0 })
	m.Method("contains(Object) boolean", contains)
	m.Method("indices() Seq", func(c *host.Call) (host.Value, error) { return numberRange(c, host.SeqClass, 0, int64(size(c)), "int") })
	m.Methods("+=(?...) Self; append(?...); add(?); enqueue(?...); ++=(Object) Self", func(c *host.Call) (host.Value, error) {
		items := c.Values(0)
		if c.Name == "++=" {
			items = itemsOf(c.Arg(0))
		} else if entries, ok := c.Receiver.(*host.Map); len(items) > 1 && (!ok || !entries.IsSet) && c.Name == "+=" {
			items = []host.Value{&host.Tuple{Scala: true, Items: items}}
		}
		_, err := grow(c, items)
		return c.Receiver, err
	})
	edit := func(signatures string, do func(items []host.Value, c *host.Call) []host.Value) {
		transform(m, signatures, func(items []host.Value, c *host.Call) ([]host.Value, error) { return do(slices.Clone(items), c), nil })
	}
	edit(":+(?) Self; +(Tuple2) Self", func(items []host.Value, c *host.Call) []host.Value { return append(items, c.Arg(0)) })
	edit("+:(?) Self; ::(?) Self", func(items []host.Value, c *host.Call) []host.Value { return append(c.Values(0), items...) })
	edit("++(Object) Self", func(items []host.Value, c *host.Call) []host.Value { return append(items, itemsOf(c.Arg(0))...) })
	edit(":::(Object) Self", func(items []host.Value, c *host.Call) []host.Value { return slices.Concat(itemsOf(c.Arg(0)), items) })
	edit("tail() Self", func(items []host.Value, _ *host.Call) []host.Value { return items[min(1, len(items)):] })
	edit("init() Self", func(items []host.Value, _ *host.Call) []host.Value { return items[:max(0, len(items)-1)] })
	edit("takeRight(int) Self", func(items []host.Value, c *host.Call) []host.Value {
		return items[len(items)-clamp(c.Int(0), len(items)):]
	})
	edit("dropRight(int) Self", func(items []host.Value, c *host.Call) []host.Value {
		return items[:len(items)-clamp(c.Int(0), len(items))]
	})
	edit("slice(int, int) Self", func(items []host.Value, c *host.Call) []host.Value {
		end := clamp(c.Int(1), len(items))
		return items[clamp(c.Int(0), end):end]
	})
	edit("reverse() Self", func(items []host.Value, _ *host.Call) []host.Value {
		slices.Reverse(items)
		return items
	})
	edit("zipWithIndex(); zip(Object)", func(items []host.Value, c *host.Call) []host.Value {
		others := itemsOf(c.Arg(0))
		for i, item := range items {
			if c.Name != "zip" {
				others = append(others, int32(i))
			} else if i == len(others) {
				return items[:i]
			}
			items[i] = &host.Tuple{Scala: true, Items: []host.Value{item, others[i]}}
		}
		return items
	})
	transform(m, "collect(Function) Mapped", func(items []host.Value, c *host.Call) (kept []host.Value, err error) {
		partial, _ := c.Arg(0).(host.Lambda)
		for i := 0; i < len(items) && err == nil && partial != nil; i++ {
			var applies bool
			if applies, err = partial.Applies(items[i]); applies {
				kept = append(kept, items[i])
			}
		}
		if err != nil {
			return nil, err
		}
		return mapItems(kept, c.Arg(0))
	})
	overItems(m, "toList() Self; toSeq() Self; toVector() Self; toBuffer() Self; toIterator() Self; iterator() Self; toIterable() Self; result() Self",
		func(items []host.Value, _ *host.Call) (host.Value, error) {
			return &host.List{Class: host.SeqClass, Items: slices.Clone(items)}, nil
		})
	overItems(m, "toSet() Self; toMap()", func(items []host.Value, c *host.Call) (host.Value, error) {
		return scalaMap(c.Name == "toSet", items), nil
	})
	overItems(m, "asJava()", func(items []host.Value, c *host.Call) (host.Value, error) {
		if entries, ok := c.Receiver.(*host.Map); ok && !entries.IsSet {
			converted := entries.Clone()
			converted.Class = host.MapClass
			return converted, nil
		}
		return &host.List{Class: arrayListClass, Items: items}, nil
	})
}

func declareReductions(m *host.Members) {
	overItems(m, "mkString(String...) String", func(items []host.Value, c *host.Call) (host.Value, error) {
		if len(c.Args) == 3 {
			return join(c, items, c.Text(0), c.Text(1), c.Text(2))
		}
		return join(c, items, "", c.Text(0), "")
	})
	overItems(m, "count(Function) int", func(items []host.Value, c *host.Call) (host.Value, error) {
		found, err := sift(items, c, true)
		return int32(len(found)), err
	})
	overItems(m, "indexOf(Object) int", func(items []host.Value, c *host.Call) (host.Value, error) {
		return int32(position(items, c.Arg(0))), nil
	})
	overItems(m, "find(Function) Option; headOption() Option; lastOption() Option; lift(int) Option; toOption() Option",
		func(items []host.Value, c *host.Call) (_ host.Value, err error) {
			switch c.Name {
			case "find":
				items, err = sift(items, c, true)
			case "lastOption":
				items = items[max(0, len(items)-1):]
			case "lift":
				items = items[clamp(c.Int(0), len(items)):]
			}
			return &host.List{Class: host.OptionClass, Items: items[:min(1, len(items))]}, err
		})
	overItems(m, "head() Element; last() Element; max() Element; min() Element; maxBy(Function) Element; minBy(Function) Element;"+
		"reduce(Function) Element; reduceLeft(Function) Element", pickOne)
	overItems(m, "foldLeft(?); fold(?)", func(items []host.Value, c *host.Call) (host.Value, error) {
		return &host.NativeFunction{Do: func(args ...host.Value) (host.Value, error) { return fold(items, c.Arg(0), append(args, nil)[0]) }}, nil
	})
}

func pickOne(items []host.Value, c *host.Call) (host.Value, error) {
	switch {
	case len(items) == 0:
		return nil, noSuchElement(c.Name + " of empty list")
	case c.Name == "head":
		return items[0], nil
	case c.Name == "last":
		return items[len(items)-1], nil
	case strings.HasPrefix(c.Name, "reduce"):
		return fold(items[1:], items[0], c.Arg(0))
	}
	key, sign := c.Arg(0), int32(1)
	if key == nil {
		key = &host.NativeFunction{Do: func(args ...host.Value) (host.Value, error) { return args[0], nil }}
	}
	if strings.HasPrefix(c.Name, "max") {
		sign = -1
	}
	sorted := slices.Clone(items)
	err := sortItems(c, sorted, byKey(key, sign))
	return sorted[0], err
}

func declareOption(m *host.Members) {
	pure(m, "static apply(?) Option; static empty() Option", func(c *host.Call) host.Value { return option(host.OptionClass, c.Arg(0)) })
	pure(m, "isFailure() boolean", func(c *host.Call) host.Value { return size(c) == 0 })
	overItems(m, "get() Element; getOrElse(?) Element; orNull() Element", orElse)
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

// declareStringOps declares what Scala adds to strings.
func declareStringOps(m *host.Members) {
	for _, n := range numerics {
		m.Method("to"+n.title+"() "+n.primitive, func(c *host.Call) (host.Value, error) { return parseNumber(c.Receiver, n.primitive) })
	}
	m.Method("toBoolean() boolean", func(c *host.Call) (host.Value, error) {
		if text := strings.ToLower(textOf(c.Receiver)); text == "true" || text == "false" {
			return text == "true", nil
		}
		return nil, illegalArgument(`For input string: "%s"`, textOf(c.Receiver))
	})
	m.Method("apply(int) char", charAt)
	m.Method("*(int) String", repeat)
	m.Method("format(Object...) String", func(c *host.Call) (host.Value, error) { return formatWritten(c, c.Receiver, c.Values(0)) })
	ofText(m, "stripMargin(char...) String", stripMargin)
	ofText(m, "stripPrefix(String) String", func(s string, c *host.Call) host.Value { return strings.TrimPrefix(s, c.Text(0)) })
	ofText(m, "stripSuffix(String) String", func(s string, c *host.Call) host.Value { return strings.TrimSuffix(s, c.Text(0)) })
	ofText(m, "capitalize() String", func(s string, _ *host.Call) host.Value {
		first := min(1, length(s))
		return strings.ToUpper(cut(s, 0, first)) + cut(s, first, length(s))
	})
	for _, op := range []string{"<", "<=", ">", ">="} {
		ofText(m, op+"(String) boolean", func(s string, c *host.Call) host.Value {
			return s == c.Text(0) && len(op) == 2 || s != c.Text(0) && s < c.Text(0) == (op[0] == '<')
		})
	}
	// A string is also a sequence of chars.
	m.Methods("nonEmpty() boolean; size() int; head() char; last() char; tail() String; init() String; reverse() String; take(int) String;"+
		"drop(int) String; takeRight(int) String; dropRight(int) String; slice(int, int) String; filter(Function) String;"+
		"filterNot(Function) String; forall(Function) boolean; exists(Function) boolean; count(Function) int; foreach(Function);"+
		"map(Function); toList(); mkString(String...) String", func(c *host.Call) (host.Value, error) {
		c.Receiver = &host.List{Class: host.SeqClass, Items: itemsOf(c.Receiver)}
		result, _, err := c.CallMethod(c)
		if list, ok := result.(*host.List); ok && c.Name != "toList" {
			c.Receiver = ""
			result = like(c, list.Items)
		}
		return result, err
	})
}

func stripMargin(s string, c *host.Call) host.Value {
	margin := "|"
	if len(c.Args) > 0 {
		margin = host.ToString(c.Arg(0))
	}
	whole, _ := host.Mapped(c.Receiver)
	var lines []source.Mapped
	at := 0
	for line := range strings.Lines(s) {
		start := at
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t"), margin); ok {
			start += len(line) - len(rest)
		}
		at += len(line)
		lines = append(lines, whole.Slice(start, at))
	}
	return computed(c, source.Join(lines...))
}
