package jdk

import (
	"slices"
	"strings"

	"tableplay/core/internal/lang/jvm/host"
)

func declareIterable(m *host.Members) {
	pure(m, "size() int; length() int", func(c *host.Call) host.Value { return int32(size(c)) })
	pure(m, "nonEmpty() boolean; isDefined() boolean; isSuccess() boolean", func(c *host.Call) host.Value { return size(c) > 0 })
	m.Method("contains(Object) boolean", contains)
	m.Method("indices() Seq", func(c *host.Call) (host.Value, error) {
		return numberRange(c, host.SeqClass, 0, int64(size(c)), "int")
	})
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
		transform(m, signatures, func(items []host.Value, c *host.Call) ([]host.Value, error) {
			return do(slices.Clone(items), c), nil
		})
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
	overItems(m, "sliding(int); grouped(int)", func(items []host.Value, c *host.Call) (host.Value, error) {
		size, parts := max(c.Int(0), 1), &host.List{Class: host.SeqClass}
		step := size
		if c.Name == "sliding" {
			step = 1
		}
		for from := 0; from < len(items); from += step {
			to := min(from+size, len(items))
			parts.Items = append(parts.Items, like(c, items[from:to:to]))
			if to == len(items) {
				break
			}
		}
		return parts, c.Spend(len(items))
	})
	overItems(m, "partition(Function)", func(items []host.Value, c *host.Call) (host.Value, error) {
		passed, err := sift(items, c, true)
		failed, _ := sift(items, c, false)
		return &host.Tuple{Scala: true, Items: []host.Value{like(c, passed), like(c, failed)}}, err
	})
	transform(m, "sortWith(Function) Self", func(items []host.Value, c *host.Call) ([]host.Value, error) {
		items = slices.Clone(items)
		return items, sortItems(c, items, &host.NativeFunction{Do: func(pair ...host.Value) (host.Value, error) {
			before, err := host.Apply(c.Arg(0), "apply", pair...)
			if before == true {
				return int32(-1), err
			}
			return int32(0), err
		}})
	})
	overItems(m, "toList() Self; toSeq() Self; toVector() Self; toBuffer() Self; toIterator() Self; iterator() Self;"+
		"toIterable() Self; result() Self",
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
		return &host.NativeFunction{Do: func(args ...host.Value) (host.Value, error) {
			return fold(items, c.Arg(0), append(args, nil)[0])
		}}, nil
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
		key = identity
	}
	if strings.HasPrefix(c.Name, "max") {
		sign = -1
	}
	sorted := slices.Clone(items)
	err := sortItems(c, sorted, byKey(key, sign))
	return sorted[0], err
}
