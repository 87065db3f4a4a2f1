package jdk

import (
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/session"
)

const entryClass = "java.util.Map$Entry"

type mapEntry struct{ host.Entry }

func (*mapEntry) JavaClass() string { return entryClass }

func mapClasses() []host.Class {
	classes := []host.Class{
		class(host.MapClass, declareMap),
		class(host.SetClass, func(m *host.Members) {
			m.Method("static of(?...) java.util.Set", func(c *host.Call) (host.Value, error) {
				set := setOf(host.SetClass, nil)
				for _, item := range c.Values(0) {
					if _, had := set.Put(item, nil); had {
						return nil, illegalArgument("duplicate element: %s", host.ToString(item))
					}
				}
				set.ReadOnly = true
				return set, refuseNulls(c)
			})
			m.Method("remove(Object) boolean", func(c *host.Call) (host.Value, error) {
				_, had := as[*host.Map](c.Receiver).Remove(c.Arg(0))
				return had, c.Spend(size(c) / 4)
			})
		}, collectionClass),
		class(entryClass, func(m *host.Members) {
			on(m, "getKey()", func(e *mapEntry, _ *host.Call) host.Value { return e.Key })
			on(m, "getValue()", func(e *mapEntry, _ *host.Call) host.Value { return e.Value })
		}),
		class("java.util.Properties", declareProperties, host.MapClass),
	}
	orders := []struct {
		prefix string
		order  host.Order
	}{
		{"Hash", host.HashOrder}, {"LinkedHash", host.InsertionOrder}, {"Tree", host.KeyOrder},
		{"concurrent.ConcurrentHash", host.HashOrder},
	}
	for _, kind := range orders {
		for _, parent := range []string{host.MapClass, host.SetClass} {
			name := "java.util." + kind.prefix + parent[len("java.util."):]
			classes = append(classes, class(name, func(m *host.Members) {
				m.Methods("new(); new(int); new(Map); new(Collection)", func(c *host.Call) (host.Value, error) {
					made, items := &host.Map{Class: name, Order: kind.order, IsSet: parent == host.SetClass}, itemsOf(c.Arg(0))
					if capacity, ok := c.Arg(0).(int32); ok {
						made.Reserve(int(capacity))
					} else if capacity := len(items)*4/3 + 1; len(items) > 0 && (!made.IsSet || capacity > 16) {
						made.Reserve(capacity)
					}
					c.Receiver = made
					_, err := grow(c, items)
					return c.Receiver, err
				})
			}, parent))
		}
	}
	for _, name := range []string{"Collections$SingletonMap", "Collections$EmptyMap", "ImmutableCollections$Map1",
		"ImmutableCollections$MapN"} {
		classes = append(classes, class("java.util."+name, nil, host.MapClass))
	}
	return classes
}

func mapOfArgs(class string, c *host.Call) *host.Map {
	made := &host.Map{Class: class}
	for i := 0; i+1 < len(c.Args); i += 2 {
		made.Put(c.Arg(i), c.Arg(i+1))
	}
	return made
}

func setOf(class string, items []host.Value) *host.Map {
	set := &host.Map{Class: class, IsSet: true}
	for _, item := range items {
		set.Put(item, nil)
	}
	return set
}

func getOrDefault(entries *host.Map, c *host.Call) host.Value {
	if v, ok := entries.Get(c.Arg(0)); ok {
		return v
	}
	return c.Arg(1)
}

func put(entries *host.Map, c *host.Call) host.Value {
	previous, _ := entries.Put(c.Arg(0), c.Arg(1))
	return previous
}

// view declares a method that lists something of each entry of a map.
func view(m *host.Members, signatures, class string, of func(host.Entry) host.Value) {
	m.Methods(signatures, func(c *host.Call) (host.Value, error) {
		list := &host.List{Class: class}
		if owner := host.ClassOf(c.Receiver); strings.HasPrefix(owner, "java.util.") {
			list.Limits = host.ViewOf(c.Receiver, owner+"$"+capitalized(c.Name))
		}
		for _, entry := range as[*host.Map](c.Receiver).Entries() {
			list.Items = append(list.Items, of(entry))
		}
		return list, c.Spend(len(list.Items))
	})
}

func declareMap(m *host.Members) {
	pure(m, "static of(?...) java.util.Map", func(c *host.Call) host.Value {
		if len(c.Args) == 2 {
			return mapOfArgs("java.util.ImmutableCollections$Map1", c)
		}
		return mapOfArgs("java.util.ImmutableCollections$MapN", c)
	})
	on(m, "get(Object); getOrDefault(Object, Object)", getOrDefault)
	on(m, "put(?, ?)", put)
	on(m, "putIfAbsent(?, ?)", func(entries *host.Map, c *host.Call) host.Value {
		if v, _ := entries.Get(c.Arg(0)); v != nil {
			return v
		}
		return put(entries, c)
	})
	m.Method("putAll(Map)", func(c *host.Call) (host.Value, error) { return grow(c, itemsOf(c.Arg(0))) })
	m.Method("containsKey(Object) boolean", contains)
	m.Method("remove(Object)", func(c *host.Call) (host.Value, error) {
		previous, _ := as[*host.Map](c.Receiver).Remove(c.Arg(0))
		return previous, c.Spend(size(c) / 4)
	})
	on(m, "size() int", func(entries *host.Map, _ *host.Call) host.Value { return int32(entries.Len()) })
	on(m, "isEmpty() boolean", func(entries *host.Map, _ *host.Call) host.Value { return entries.Len() == 0 })
	on(m, "clear()", func(entries *host.Map, _ *host.Call) host.Value {
		entries.Clear()
		return nil
	})
	view(m, "keySet() Collection", arrayListClass, func(e host.Entry) host.Value { return e.Key })
	view(m, "values() Collection", arrayListClass, func(e host.Entry) host.Value { return e.Value })
	view(m, "entrySet() Collection", arrayListClass, func(e host.Entry) host.Value { return &mapEntry{e} })
	overItems(m, "forEach(Function)", func(items []host.Value, c *host.Call) (host.Value, error) {
		for _, item := range items {
			if _, err := host.Apply(c.Arg(0), "accept", as[*host.Tuple](item).Items...); err != nil {
				return nil, err
			}
		}
		return nil, nil
	})
	m.Methods("computeIfAbsent(Object, Function); merge(Object, Object, Function)", func(c *host.Call) (host.Value, error) {
		entries := as[*host.Map](c.Receiver)
		v, _ := entries.Get(c.Arg(0))
		var err error
		switch {
		case c.Name != "merge" && v == nil:
			v, err = host.Apply(c.Arg(1), "apply", c.Arg(0))
		case c.Name == "merge" && v == nil:
			v = c.Arg(1)
		case c.Name == "merge":
			v, err = host.Apply(c.Arg(2), "apply", v, c.Arg(1))
		}
		if v == nil {
			entries.Remove(c.Arg(0))
		} else {
			entries.Compute(c.Arg(0), v)
		}
		return v, err
	})
}

// declareProperties shows what is put in a Properties as passed over, since they serve to set up connectors.
func declareProperties(m *host.Members) {
	pure(m, "new()", func(c *host.Call) host.Value {
		c.PassOver("setup.other")
		return &host.Map{Class: "java.util.Properties", Order: host.HashOrder}
	})
	on(m, "setProperty(?, ?); put(?, ?)", func(entries *host.Map, c *host.Call) host.Value {
		c.PassOver("setup.other")
		return put(entries, c)
	})
	on(m, "getProperty(String) String; getProperty(String, String) String", func(entries *host.Map, c *host.Call) host.Value {
		if v := getOrDefault(entries, c); v != nil {
			return v
		}
		return host.Foreign(c.Library.Type("String"), c.Text(0)) // it may have been loaded from a file
	})
	pure(m, "load(?)", func(c *host.Call) host.Value {
		c.Job.Assume(session.Assumption{Kind: api.AssumedStandIn, Text: diag.Say("assumed.no-file"), Range: c.Range})
		return nil
	})
}
