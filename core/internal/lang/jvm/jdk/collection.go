package jdk

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
)

const (
	collectionClass = "java.util.Collection"
	arrayListClass  = "java.util.ArrayList"
	fixedListClass  = "java.util.Arrays$ArrayList"
	iteratorClass   = "java.util.Iterator"
)

func collectionClasses() []host.Class {
	classes := []host.Class{
		class(collectionClass, declareCollection, "Iterable"),
		class(host.ListClass, declareList, collectionClass),
		class(host.ListClass, declareListFactories),
		class("java.util.Arrays", declareArrays),
		class("java.util.Collections", declareCollections),
		class("com.google.common.collect.Lists", func(m *host.Members) {
			pure(m, "static newArrayList(?...) java.util.List", func(c *host.Call) host.Value {
				return listOfArgs(arrayListClass, c)
			})
		}),
		class(iteratorClass, declareIterator),
		class(host.JavaArrayClass, func(m *host.Members) {
			linear(m, "clone() Self", func(c *host.Call) host.Value {
				a := as[*host.Array](c.Receiver)
				return &host.Array{Elem: a.Elem, Items: slices.Clone(a.Items)}
			})
		}),
	}
	for _, name := range []string{arrayListClass, "java.util.LinkedList", "java.util.ArrayDeque", "java.util.Vector",
		"java.util.concurrent.CopyOnWriteArrayList"} {
		classes = append(classes, class(name, func(m *host.Members) {
			linear(m, "new(); new(int); new(Collection)", func(c *host.Call) host.Value {
				return &host.List{Class: name, Items: slices.Clone(itemsOf(c.Arg(0)))}
			})
		}, host.ListClass))
	}
	for _, name := range []string{fixedListClass, "java.util.Collections$SingletonList", "java.util.Collections$EmptyList",
		"java.util.ImmutableCollections$List12", "java.util.ImmutableCollections$ListN"} {
		classes = append(classes, class(name, nil, host.ListClass))
	}
	return slices.Concat(classes, mapClasses(), streamClasses())
}

func itemsOf(v host.Value) []host.Value {
	if iterable, ok := v.(host.Iterable); ok {
		return iterable.Items()
	}
	if text, ok := host.Text(v); ok {
		return host.Chars(text)
	}
	items, _ := host.Items(v)
	return items
}

// listOfArgs returns a list of the arguments. An unknown array stands for one unknown element.
func listOfArgs(class string, c *host.Call) *host.List {
	if unknown, ok := c.Arg(0).(*host.Unknown); ok && len(c.Args) == 1 && unknown.Type.Dims > 0 {
		return &host.List{Class: class, Items: []host.Value{unknown.Element()}}
	}
	return &host.List{Class: class, Items: c.Values(0)}
}

// overItems declares a method whose work is in proportion to the size of its receiver.
func overItems(m *host.Members, signatures string, do func(items []host.Value, c *host.Call) (host.Value, error)) {
	m.Methods(signatures, func(c *host.Call) (host.Value, error) {
		items := itemsOf(c.Receiver)
		if err := c.Spend(len(items) / 4); err != nil {
			return nil, err
		}
		return do(items, c)
	})
}

func position(items []host.Value, v host.Value) int {
	if object, ok := v.(host.Instance); ok {
		return slices.IndexFunc(items, object.Equals)
	}
	key := host.Key(v)
	return slices.IndexFunc(items, func(item host.Value) bool { return host.Key(item) == key })
}

func size(c *host.Call) int {
	if entries, ok := c.Receiver.(*host.Map); ok {
		return entries.Len()
	}
	return len(itemsOf(c.Receiver))
}

// grow adds to a list or a set, and reports whether that changed it.
func grow(c *host.Call, items []host.Value) (host.Value, error) {
	switch target := c.Receiver.(type) {
	case *host.List:
		const mostItems = limit.ValueBytes / 16
		if len(target.Items)+len(items) > mostItems {
			return nil, limit.ValueTooLarge()
		}
		target.Items = append(target.Items, items...)
	case *host.Map:
		before := target.Len()
		for _, item := range items {
			putItem(target, item)
		}
		return target.Len() > before, c.Spend(len(items))
	}
	return true, c.Spend(len(items))
}

// putItem adds an element to a set, or a pair to a map.
func putItem(target *host.Map, item host.Value) {
	if pair, ok := item.(*host.Tuple); ok && !target.IsSet && len(pair.Items) == 2 {
		target.Put(pair.Items[0], pair.Items[1])
	} else {
		target.Put(item, nil)
	}
}

func declareCollection(m *host.Members) {
	pure(m, "size() int", func(c *host.Call) host.Value { return int32(size(c)) })
	pure(m, "isEmpty() boolean", func(c *host.Call) host.Value { return size(c) == 0 })
	m.Methods("add(?) boolean; offer(?) boolean; addLast(?)", func(c *host.Call) (host.Value, error) {
		return grow(c, c.Values(0))
	})
	m.Method("addAll(Collection) boolean", func(c *host.Call) (host.Value, error) { return grow(c, itemsOf(c.Arg(0))) })
	m.Method("contains(Object) boolean", contains)
	overItems(m, "toArray(Object...)", func(items []host.Value, c *host.Call) (host.Value, error) {
		return &host.Array{Items: slices.Clone(items)}, nil
	})
	overItems(m, "stream() Self", func(items []host.Value, _ *host.Call) (host.Value, error) {
		return &host.List{Class: streamClass, Items: items}, nil
	})
	overItems(m, "iterator() Iterator", func(items []host.Value, _ *host.Call) (host.Value, error) { return &iterator{items}, nil })
	overItems(m, "forEach(Function) Mapped", forEach)
	pure(m, "clear()", func(c *host.Call) host.Value {
		if set, ok := c.Receiver.(*host.Map); ok {
			set.Clear()
		} else {
			as[*host.List](c.Receiver).Items = nil
		}
		return nil
	})
}

func contains(c *host.Call) (host.Value, error) {
	if entries, ok := c.Receiver.(*host.Map); ok {
		_, has := entries.Get(c.Arg(0))
		return has, nil
	}
	items := itemsOf(c.Receiver)
	return position(items, c.Arg(0)) >= 0, c.Spend(len(items))
}

func checkIndex(c *host.Call, length int) error {
	switch i := c.Int(0); {
	case i >= 0 && i < length:
		return nil
	case host.ClassOf(c.Receiver) == fixedListClass:
		return c.OutOfBounds(int64(i), length)
	case strings.HasPrefix(host.ClassOf(c.Receiver), "scala."):
		return host.Throw("java.lang.IndexOutOfBoundsException", "%d", i)
	case c.Job.Has(release.IndexErrorsGiveLength):
		return host.Throw("java.lang.IndexOutOfBoundsException", "Index %d out of bounds for length %d", i, length)
	}
	return host.Throw("java.lang.IndexOutOfBoundsException", "Index: %d, Size: %d", c.Int(0), length)
}

// atIndex declares a method of a list whose first argument is an index into it.
func atIndex(m *host.Members, signatures string, do func(list *host.List, i int, c *host.Call) host.Value) {
	m.Methods(signatures, func(c *host.Call) (host.Value, error) {
		list := as[*host.List](c.Receiver)
		if c.Phase == host.DryRun && len(list.Items) == 1 {
			if element := firstUnknown(list.Items...); element != nil && element.Step == host.EachStep {
				c.Receiver = element.Operands[0]
				return c.Derive(element.Type), nil
			}
		}
		if err := checkIndex(c, len(list.Items)); err != nil {
			return nil, err
		}
		return do(list, c.Int(0), c), nil
	})
}

func setItem(list *host.List, i int, c *host.Call) host.Value {
	previous := list.Items[i]
	list.Items[i] = c.Arg(1)
	return previous
}

// transformInPlace declares a method that gives a list other items, and reports whether their number changed.
func transformInPlace(m *host.Members, signatures string, do func(items []host.Value, c *host.Call) ([]host.Value, error)) {
	overItems(m, signatures, func(items []host.Value, c *host.Call) (host.Value, error) {
		changed, err := do(items, c)
		if err == nil {
			as[*host.List](c.Receiver).Items = changed
		}
		return len(changed) != len(items), err
	})
}

// takeEnd serves a queue's methods, whose names say which end they read, whether they remove it, and whether they may give null.
func takeEnd(items []host.Value, c *host.Call) (host.Value, error) {
	is := func(verb string) bool { return strings.HasPrefix(c.Name, verb) }
	if len(items) == 0 && (is("peek") || is("poll")) {
		return nil, nil
	} else if len(items) == 0 {
		return nil, noSuchElement("")
	}
	end, rest := items[0], items[1:]
	if strings.HasSuffix(c.Name, "Last") {
		end, rest = items[len(items)-1], slices.Clip(items[:len(items)-1])
	}
	if !is("peek") && !is("get") {
		as[*host.List](c.Receiver).Items = rest
	}
	return end, nil
}

func declareList(m *host.Members) {
	atIndex(m, "get(int) Element", func(list *host.List, i int, _ *host.Call) host.Value { return list.Items[i] })
	atIndex(m, "set(int, ?) Element", setItem)
	transformInPlace(m, "add(int, ?)", func(items []host.Value, c *host.Call) ([]host.Value, error) {
		if c.Int(0) < 0 || c.Int(0) > len(items) {
			return nil, host.Throw("java.lang.IndexOutOfBoundsException", "Index: %d, Size: %d", c.Int(0), len(items))
		}
		return slices.Insert(slices.Clone(items), c.Int(0), c.Arg(1)), nil
	})
	atIndex(m, "remove(int) Element", func(list *host.List, i int, c *host.Call) host.Value {
		removed := list.Items[i]
		list.Items = slices.Delete(slices.Clone(list.Items), i, i+1)
		c.Job.Budget.Spend(len(list.Items) / 8)
		return removed
	})
	overItems(m, "remove(Object) boolean", func(items []host.Value, c *host.Call) (host.Value, error) {
		at := position(items, c.Arg(0))
		if at >= 0 {
			as[*host.List](c.Receiver).Items = slices.Delete(slices.Clone(items), at, at+1)
		}
		return at >= 0, nil
	})
	overItems(m, "indexOf(Object) int", func(items []host.Value, c *host.Call) (host.Value, error) {
		return int32(position(items, c.Arg(0))), nil
	})
	overItems(m, "subList(int, int) Self", func(items []host.Value, c *host.Call) (host.Value, error) {
		if c.Int(0) < 0 || c.Int(0) > c.Int(1) || c.Int(1) > len(items) {
			return nil, host.Throw("java.lang.IndexOutOfBoundsException", "toIndex = %d", c.Int(1))
		}
		return &host.List{Class: arrayListClass, Items: slices.Clone(items[c.Int(0):c.Int(1)]),
			Limits: host.ViewOf(c.Receiver, host.ClassOf(c.Receiver)+"$SubList")}, nil
	})
	transformInPlace(m, "removeIf(Function) boolean", func(items []host.Value, c *host.Call) ([]host.Value, error) {
		return sift(items, c, false)
	})
	transformInPlace(m, "push(?); addFirst(?)", func(items []host.Value, c *host.Call) ([]host.Value, error) {
		return append(c.Values(0), items...), nil
	})
	overItems(m, "peek() Element; peekFirst() Element; peekLast() Element; poll() Element; pollFirst() Element; pollLast() Element;"+
		"getFirst() Element; getLast() Element; pop() Element; removeFirst() Element; removeLast() Element", takeEnd)
	overItems(m, "sort(Function)", func(items []host.Value, c *host.Call) (host.Value, error) {
		return nil, sortItems(c, items, c.Arg(0))
	})
}

// declareListFactories declares what came with Java 9. Flink 1.11 also ran on Java 11, so every release has it.
func declareListFactories(m *host.Members) {
	m.Method("static of(?...) java.util.List", func(c *host.Call) (host.Value, error) {
		if len(c.Args) == 1 || len(c.Args) == 2 {
			return listOfArgs("java.util.ImmutableCollections$List12", c), refuseNulls(c)
		}
		return listOfArgs("java.util.ImmutableCollections$ListN", c), refuseNulls(c)
	})
}

func refuseNulls(c *host.Call) error {
	if slices.ContainsFunc(c.Args, func(arg host.Arg) bool { return arg.Value == nil }) {
		return host.NullPointer()
	}
	return nil
}

func declareArrays(m *host.Members) {
	pure(m, "static asList(?...) java.util.List", func(c *host.Call) host.Value {
		if c.Unpacked != nil && c.Unpacked.Elem.Dims == 0 && typeinfo.IsPrimitive(c.Unpacked.Elem.Name) {
			return &host.List{Class: fixedListClass, Items: []host.Value{c.Unpacked}}
		}
		if c.Unpacked != nil { // the list and the array see each other's changes
			return &host.List{Class: fixedListClass, Items: c.Unpacked.Items}
		}
		return listOfArgs(fixedListClass, c)
	})
	pure(m, "static stream(?...) Stream", func(c *host.Call) host.Value {
		if array, ok := c.Arg(0).(*host.Array); ok && len(c.Args) == 1 {
			return &host.List{Class: streamClass, Items: array.Items}
		}
		return listOfArgs(streamClass, c)
	})
	linear(m, "static toString(Object) String; static deepToString(Object) String", func(c *host.Call) host.Value {
		return host.DeepString(c.Arg(0))
	})
	linear(m, "static fill(Object, Object)", func(c *host.Call) host.Value {
		if array, ok := c.Arg(0).(*host.Array); ok {
			for i := range array.Items {
				array.Items[i] = host.Cast(c.Arg(1), array.Elem.Name)
			}
		}
		return nil
	})
	m.Method("static sort(Object)", func(c *host.Call) (host.Value, error) { return nil, sortItems(c, itemsOf(c.Arg(0)), nil) })
	m.Method("static copyOfRange(Object, int, int)", func(c *host.Call) (host.Value, error) {
		array, ok := c.Arg(0).(*host.Array)
		if !ok || c.Int(1) < 0 || c.Int(1) > c.Int(2) || c.Int(2) > len(array.Items) {
			return nil, illegalArgument("%d > %d", c.Int(1), c.Int(2))
		}
		return &host.Array{Elem: array.Elem, Items: slices.Clone(array.Items[c.Int(1):c.Int(2)])}, c.Spend(c.Int(2) / 8)
	})
}

func declareCollections(m *host.Members) {
	const prefix = "java.util.Collections$"
	pure(m, "static singletonList(?) java.util.List", func(c *host.Call) host.Value {
		return &host.List{Class: prefix + "SingletonList", Items: c.Values(0)}
	})
	pure(m, "static emptyList() java.util.List", func(*host.Call) host.Value { return &host.List{Class: prefix + "EmptyList"} })
	pure(m, "static singletonMap(?, ?) java.util.Map", func(c *host.Call) host.Value { return mapOfArgs(prefix+"SingletonMap", c) })
	pure(m, "static emptyMap() java.util.Map", func(c *host.Call) host.Value { return mapOfArgs(prefix+"EmptyMap", c) })
	pure(m, "static singleton(?) java.util.Set; static emptySet() java.util.Set", func(c *host.Call) host.Value {
		return setOf(host.SetClass, c.Values(0))
	})
	pure(m, "static unmodifiableList(?); static unmodifiableMap(?); static unmodifiableSet(?)", func(c *host.Call) host.Value {
		view := c.Arg(0)
		switch original := view.(type) {
		case *host.List:
			view = &host.List{Class: original.Class, Items: original.Items}
		case *host.Map:
			view = new(*original)
		}
		if limits := host.LimitsOf(view); limits != nil {
			*limits = host.ViewOf(c.Arg(0), prefix+"U"+c.Name[1:])
			limits.ReadOnly = true
		}
		return view
	})
	m.Methods("static sort(List); static sort(List, Function)", func(c *host.Call) (host.Value, error) {
		return nil, sortItems(c, itemsOf(c.Arg(0)), c.Arg(1))
	})
	m.Methods("static max(Collection); static min(Collection)", func(c *host.Call) (host.Value, error) {
		items := itemsOf(c.Arg(0))
		c.Args = nil
		return pickOne(items, c)
	})
	linear(m, "static reverse(List)", func(c *host.Call) host.Value {
		slices.Reverse(itemsOf(c.Arg(0)))
		return nil
	})
	m.Method("static addAll(Collection, ?...)", func(c *host.Call) (host.Value, error) {
		c.Receiver = c.Arg(0)
		return grow(c, c.Values(1))
	})
}

type iterator struct{ rest []host.Value }

func (*iterator) JavaClass() string { return iteratorClass }

// Items implements [host.Iterable].
func (it *iterator) Items() []host.Value { return it.rest }

func noSuchElement(message string) error {
	return host.Throw("java.util.NoSuchElementException", "%s", message)
}

func takeNext[T any](rest *[]T) (host.Value, error) {
	if len(*rest) == 0 {
		return nil, noSuchElement("")
	}
	next := (*rest)[0]
	*rest = (*rest)[1:]
	return next, nil
}

func declareIterator(m *host.Members) {
	on(m, "hasNext() boolean", func(it *iterator, _ *host.Call) host.Value { return len(it.rest) > 0 })
	m.Method("next() Element", func(c *host.Call) (host.Value, error) { return takeNext(&as[*iterator](c.Receiver).rest) })
	overItems(m, "forEachRemaining(Function) Mapped", forEach)
}
