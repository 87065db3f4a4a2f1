package jdk

import (
	"slices"

	"tableplay/core/internal/lang/jvm/host"
)

// The operations here serve Java's streams and Optional, and Scala's sequences, arrays, options, sets and maps alike.

// like returns items as a collection of the receiver's kind.
func like(c *host.Call, items []host.Value) host.Value {
	switch model := c.Receiver.(type) {
	case *host.Array:
		if len(items) == 0 || c.Name != "map" && c.Name != "flatMap" && c.Name != "collect" && c.Name != "zip" &&
			c.Name != "zipWithIndex" {
			return &host.Array{Elem: model.Elem, Items: items}
		}
		return &host.Array{Items: items}
	case *host.List:
		if model.Class == rangeClass {
			return &host.List{Class: "scala.collection.immutable.Vector", Items: items}
		}
		return &host.List{Class: model.Class, Items: items, Thrown: model.Thrown}
	case *host.Map:
		if pair, _ := append(items, nil)[0].(*host.Tuple); model.IsSet || len(items) == 0 || pair != nil && len(pair.Items) == 2 {
			made := &host.Map{Class: model.Class, Order: model.Order, IsSet: model.IsSet}
			for _, item := range items {
				putItem(made, item)
			}
			return made
		}
	default:
		if !slices.ContainsFunc(items, func(item host.Value) bool { _, char := item.(host.Char); return !char }) {
			text, _ := join(c, items, "", "", "")
			return text
		}
	}
	return &host.List{Class: host.SeqClass, Items: items}
}

func mapItems(items []host.Value, function host.Value) ([]host.Value, error) {
	mapped := make([]host.Value, len(items))
	for i, item := range items {
		var err error
		if mapped[i], err = host.Apply(function, "apply", item); err != nil {
			return nil, err
		}
	}
	return mapped, nil
}

func forEach(items []host.Value, c *host.Call) (host.Value, error) {
	_, err := mapItems(items, c.Arg(0))
	return nil, err
}

// holds applies the predicate that is the call's argument. In a dry run, an unknown answer counts as true.
func holds(c *host.Call, item host.Value) (bool, error) {
	verdict, err := host.Apply(c.Arg(0), "test", item)
	if unknown, ok := verdict.(*host.Unknown); ok && c.Phase != host.DryRun {
		return false, unknown.Err()
	}
	return verdict != false, err
}

// sift returns the items for which the predicate gives the verdict.
func sift(items []host.Value, c *host.Call, verdict bool) ([]host.Value, error) {
	var kept []host.Value
	for _, item := range items {
		if passes, err := holds(c, item); err != nil {
			return nil, err
		} else if passes == verdict || c.Phase == host.DryRun {
			kept = append(kept, item)
		}
	}
	return kept, nil
}

func sortItems(c *host.Call, items []host.Value, comparator host.Value) (err error) {
	const comparisons = 8
	if err := c.Spend(len(items) * comparisons); err != nil {
		return err
	}
	slices.SortStableFunc(items, func(a, b host.Value) int {
		if comparator == nil {
			order, _ := host.Compare(a, b)
			return order
		}
		var result host.Value
		if err == nil {
			result, err = host.Apply(comparator, "compare", a, b)
		}
		order, _ := host.Integer(result)
		return int(order)
	})
	return err
}

// byKey returns the comparator of what a function gives for each item.
func byKey(function host.Value, sign int32) *host.NativeFunction {
	return &host.NativeFunction{Do: func(args ...host.Value) (host.Value, error) {
		keys, err := mapItems(args, function)
		if err != nil || len(keys) != 2 {
			return nil, err
		}
		order, _ := host.Compare(keys[0], keys[1])
		return sign * int32(order), nil
	}}
}

var identity = &host.NativeFunction{Do: func(args ...host.Value) (host.Value, error) { return args[0], nil }}

func fold(items []host.Value, total, function host.Value) (host.Value, error) {
	var err error
	for i := 0; i < len(items) && err == nil; i++ {
		total, err = host.Apply(function, "apply", total, items[i])
	}
	return total, err
}

func clamp(n, length int) int { return min(max(n, 0), length) }

// transform declares a method that gives a collection of the receiver's kind.
func transform(m *host.Members, signatures string, do func(items []host.Value, c *host.Call) ([]host.Value, error)) {
	overItems(m, signatures, func(items []host.Value, c *host.Call) (host.Value, error) {
		items, err := do(items, c)
		if err != nil {
			return nil, err
		}
		return like(c, items), c.AllocateItems(int64(len(items)))
	})
}

// declareSequence declares what has one meaning in both languages, under the names that either gives it.
func declareSequence(m *host.Members) {
	transform(m, "map(Function) Mapped; mapToObj(Function) Mapped; mapToInt(Function) Mapped; mapToLong(Function) Mapped;"+
		"mapToDouble(Function) Mapped", func(items []host.Value, c *host.Call) ([]host.Value, error) {
		return mapItems(items, c.Arg(0))
	})
	transform(m, "flatMap(Function); flatten()", func(items []host.Value, c *host.Call) (flat []host.Value, err error) {
		if len(c.Args) > 0 {
			items, err = mapItems(items, c.Arg(0))
		}
		for i := 0; i < len(items) && err == nil; i++ {
			if unknown, ok := items[i].(*host.Unknown); ok {
				flat = append(flat, unknown.Element())
			}
			flat, err = append(flat, itemsOf(items[i])...), c.Spend(len(itemsOf(items[i])))
		}
		return flat, err
	})
	transform(m, "filter(Function) Self; withFilter(Function) Self; filterNot(Function) Self",
		func(items []host.Value, c *host.Call) ([]host.Value, error) {
			return sift(items, c, c.Name != "filterNot")
		})
	transform(m, "take(long) Self; limit(long) Self", func(items []host.Value, c *host.Call) ([]host.Value, error) {
		return slices.Clone(items[:clamp(c.Int(0), len(items))]), nil
	})
	transform(m, "drop(long) Self; skip(long) Self", func(items []host.Value, c *host.Call) ([]host.Value, error) {
		return slices.Clone(items[clamp(c.Int(0), len(items)):]), nil
	})
	transform(m, "takeWhile(Function) Self; dropWhile(Function) Self", func(items []host.Value, c *host.Call) ([]host.Value, error) {
		n := 0
		for ; n < len(items); n++ {
			if passes, err := holds(c, items[n]); err != nil {
				return nil, err
			} else if !passes {
				break
			}
		}
		if c.Name == "takeWhile" || c.Phase == host.DryRun {
			return slices.Clone(items[:n]), nil
		}
		return slices.Clone(items[n:]), nil
	})
	transform(m, "distinct() Self", func(items []host.Value, _ *host.Call) ([]host.Value, error) {
		return setOf("", items).Items(), nil
	})
	transform(m, "sorted() Self; sorted(Function) Self; sortBy(Function) Self",
		func(items []host.Value, c *host.Call) ([]host.Value, error) {
			sorted, comparator := slices.Clone(items), c.Arg(0)
			if c.Name == "sortBy" {
				comparator = byKey(comparator, 1)
			}
			return sorted, sortItems(c, sorted, comparator)
		})
	overItems(m, "foreach(Function) Mapped; forEach(Function) Mapped; ifPresent(Function) Mapped", forEach)
	overItems(m, "exists(Function) boolean; anyMatch(Function) boolean; noneMatch(Function) boolean; forall(Function) boolean;"+
		"allMatch(Function) boolean", func(items []host.Value, c *host.Call) (host.Value, error) {
		found, err := sift(items, c, c.Name != "forall" && c.Name != "allMatch")
		return len(found) > 0 == (c.Name == "exists" || c.Name == "anyMatch"), err
	})
	overItems(m, "sum() Element", func(items []host.Value, _ *host.Call) (host.Value, error) {
		if unknown := firstUnknown(items...); unknown != nil {
			return unknown, nil
		}
		var total host.Value = int32(0)
		for i, item := range items {
			if i == 0 {
				total = item
			} else {
				total = add(total, item)
			}
		}
		return total, nil
	})
	overItems(m, "toArray(Function...) Self", func(items []host.Value, _ *host.Call) (host.Value, error) {
		return &host.Array{Items: slices.Clone(items)}, nil
	})
	pure(m, "isEmpty() boolean", func(c *host.Call) host.Value { return size(c) == 0 })
}

// option returns an Optional or an Option of a value, which is empty for null.
func option(class string, v host.Value) *host.List {
	if v == nil {
		return &host.List{Class: class}
	}
	return &host.List{Class: class, Items: []host.Value{v}}
}

func orElse(items []host.Value, c *host.Call) (host.Value, error) {
	switch thrown := as[*host.List](c.Receiver).Thrown; {
	case len(items) > 0:
		return items[0], nil
	case c.Name == "orElseGet":
		return host.Apply(c.Arg(0), "get")
	case len(c.Args) > 0 || c.Name == "orNull":
		return c.Arg(0), nil
	case thrown != nil:
		return nil, thrown.Failure
	case c.Scala():
		return nil, noSuchElement("None.get")
	}
	return nil, noSuchElement("No value present")
}

func declareOptional(m *host.Members) {
	pure(m, "static of(?) Optional; static ofNullable(?) Optional; static empty() Optional",
		func(c *host.Call) host.Value { return option(host.OptionalClass, c.Arg(0)) })
	pure(m, "isPresent() boolean", func(c *host.Call) host.Value { return size(c) > 0 })
	overItems(m, "get() Element; orElse(?) Element; orElseGet(Function) Element; orElseThrow() Element;"+
		"getAsInt() int; getAsLong() long; getAsDouble() double", orElse)
}
