package function

import (
	"fmt"
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/release"
	"tableplay/core/types"
)

func arrayFunctions() []Function {
	element := param{name: "ANY", family: everything, fit: fitElement}
	ordered := param{name: "ARRAY", family: array.family, fit: fitElements(types.Numbers | types.Datetimes | anyString.family)}
	texts := param{name: "ARRAY", family: array.family, fit: fitElements(types.CharacterStrings)}
	pair := takes(array, array).where(shareType(0, 1))
	functions := []Function{
		{
			Name: "ARRAY_CONTAINS", DSL: "array.arrayContains(x)", SQL: "ARRAY_CONTAINS(array, x)",
			Example: `array(1, 2).arrayContains(2)`,
			takes:   takes(array, element), gives: nullIfFirst(givesBoolean()), code: ofArray(arrayContains),
		},
		{
			Name: "ARRAY_POSITION", DSL: "array.arrayPosition(x)", SQL: "ARRAY_POSITION(array, x)",
			Example: `array(5, 7).arrayPosition(7)`,
			takes:   takes(array, element), gives: givesInt(),
			code: strict(func(_ *site, args []value.Value) value.Value {
				return value.Int(int64(indexOf(args[0].List(), args[1]) + 1))
			}),
		},
		{
			Name: "ARRAY_APPEND", DSL: "array.arrayAppend(x)", SQL: "ARRAY_APPEND(array, x)", Example: `array(1, 2).arrayAppend(3)`,
			takes: takes(array, element), gives: nullIfAny(extendedType),
			code: ofArray(func(_ *site, args []value.Value) value.Value {
				return value.List(slices.Concat(args[0].List(), args[1:]))
			}),
		},
		{
			Name: "ARRAY_PREPEND", DSL: "array.arrayPrepend(x)", SQL: "ARRAY_PREPEND(array, x)",
			Example: `array(1, 2).arrayPrepend(0)`,
			takes:   takes(array, element), gives: nullIfAny(extendedType),
			code: ofArray(func(_ *site, args []value.Value) value.Value {
				return value.List(slices.Concat(args[1:], args[0].List()))
			}),
		},
		{
			Name: "ARRAY_REMOVE", DSL: "array.arrayRemove(x)", SQL: "ARRAY_REMOVE(array, x)",
			Example: `array(1, 2, 1).arrayRemove(1)`,
			takes:   takes(array, element), gives: likeArg(0),
			code: ofArray(func(_ *site, args []value.Value) value.Value {
				return value.List(slices.DeleteFunc(slices.Clone(args[0].List()), func(v value.Value) bool {
					return sameElement(v, args[1])
				}))
			}),
		},
		{
			Name: "ARRAY_DISTINCT", DSL: "array.arrayDistinct()", SQL: "ARRAY_DISTINCT(array)",
			Example: `array(1, 2, 1).arrayDistinct()`,
			takes:   takes(array), gives: likeArg(0), code: strict(distinctElements),
		},
		{
			Name: "ARRAY_REVERSE", DSL: "array.arrayReverse()", SQL: "ARRAY_REVERSE(array)", Example: `array(1, 2).arrayReverse()`,
			takes: takes(array), gives: likeArg(0),
			code: strict(func(_ *site, args []value.Value) value.Value {
				items := slices.Clone(args[0].List())
				slices.Reverse(items)
				return value.List(items)
			}),
		},
		{
			Name: "ARRAY_SLICE", DSL: "array.arraySlice(first[, last])", SQL: "ARRAY_SLICE(array, first[, last])",
			Example: `array(1, 2, 3, 4).arraySlice(2, -2)`, takes: takes(array, integer).optionally(integer),
			gives: nullIfAny(likeArg(0)), code: strict(sliceArray),
		},
		{
			Name: "ARRAY_CONCAT", DSL: "array.arrayConcat(x, ...)", SQL: "ARRAY_CONCAT(array, ...)",
			Example: `array(1).arrayConcat(2, 3)`,
			takes:   takes(array).andMore().where(shareType(0, 1)), gives: commonType,
			code: strict(func(_ *site, args []value.Value) value.Value { return value.List(allElements(args)) }),
		},
		{
			Name: "ARRAY_UNION", DSL: "array.arrayUnion(other)", SQL: "ARRAY_UNION(array, other)",
			Example: `array(1, 2).arrayUnion(array(2, 3))`,
			takes:   pair, gives: commonType, code: strict(distinctElements),
		},
		{
			Name: "ARRAY_EXCEPT", DSL: "array.arrayExcept(other)", SQL: "ARRAY_EXCEPT(array, other)",
			Example: `array(1, 2).arrayExcept(array(2, 3))`,
			takes:   pair, gives: commonType, code: strict(elementsIn(false)),
		},
		{
			Name: "ARRAY_INTERSECT", DSL: "array.arrayIntersect(other)", SQL: "ARRAY_INTERSECT(array, other)",
			Example: `array(1, 2).arrayIntersect(array(2, 3))`, takes: pair, gives: commonType, code: strict(elementsIn(true)),
		},
		{
			Name: "ARRAY_MAX", DSL: "array.arrayMax()", SQL: "ARRAY_MAX(array)", Example: `array(1, 3, 2).arrayMax()`,
			takes: takes(ordered), gives: elementType, code: strict(extremeElement(1)),
		},
		{
			Name: "ARRAY_MIN", DSL: "array.arrayMin()", SQL: "ARRAY_MIN(array)", Example: `array(2, 1, 3).arrayMin()`,
			takes: takes(ordered), gives: elementType, code: strict(extremeElement(-1)),
		},
		{
			Name: "ARRAY_SORT", SQL: "ARRAY_SORT(array[, ascending[, nullsFirst]])", Example: `call("ARRAY_SORT", array(2, 1, 3))`,
			takes: takes(ordered).optionally(boolean, boolean), gives: nullIfAny(likeArg(0)), code: strict(sortArray),
		},
		{
			Name: "ARRAY_JOIN", SQL: "ARRAY_JOIN(array, separator[, forNull])", Example: `call("ARRAY_JOIN", array("a", "b"), "+")`,
			takes: takes(texts, text).optionally(text), gives: givesText(), code: strict(joinArray),
		},
	}
	for i := range functions {
		functions[i].InAPI, functions[i].shared = release.Since1_20, true
	}
	return functions
}

func fitElement(c *call, i int) (*types.Type, string) {
	elem := c.typeOf(0).Elem
	if elem != nil {
		elem = elem.WithNotNull(elem.NotNull && c.typeOf(i).NotNull)
		if types.CastsImplicitly(c.typeOf(i), elem) {
			return elem, ""
		}
	}
	return nil, invalidInput
}

func fitElements(family types.Family) func(*call, int) (*types.Type, string) {
	return func(c *call, i int) (*types.Type, string) {
		switch t := c.typeOf(i); {
		case t.Root != types.Array:
			return nil, "The argument requires to be an ARRAY type"
		case !t.Elem.Is(family):
			return nil, fmt.Sprintf("Type '%s' should support %s comparison with itself.", c.summary(t.Elem), ordering)
		default:
			return t, ""
		}
	}
}

func extendedType(c *call) *types.Type {
	if elem := c.typeOf(0).Elem; elem.NotNull && !c.typeOf(1).NotNull {
		return types.ArrayOf(elem.WithNotNull(false))
	}
	return c.typeOf(0)
}

// ofArray is code that gives NULL only if the array is NULL.
func ofArray(f body) code {
	return lenient(func(s *site, args []value.Value) value.Value {
		if args[0].IsNull() {
			return value.Null
		}
		return f(s, args)
	})
}

// sameElement is SQL's equality, but for taking two NULLs as the same.
func sameElement(a, b value.Value) bool {
	if a.Kind() == value.FloatKind && b.Kind() == value.FloatKind {
		return a.Float() == b.Float()
	}
	return sameContents(a, b)
}

func indexOf(items []value.Value, wanted value.Value) int {
	return slices.IndexFunc(items, func(v value.Value) bool { return sameElement(v, wanted) })
}

func arrayContains(s *site, args []value.Value) value.Value {
	items := args[0].List()
	found, null := indexOf(items, args[1]), indexOf(items, value.Null)
	if needle := s.typeOf(1); needle.NotNull && needle.Root == types.Integer && null >= 0 && (found < 0 || null < found) &&
		!s.Release.Has(release.NullSafeArrayContains) {
		return s.raise(s.nullDereference(`"java.lang.Integer.intValue()" because the return value of ` +
			`"org.apache.flink.table.data.GenericArrayData.getObject(int)" is null`))
	}
	return value.Bool(found >= 0)
}

func allElements(arrays []value.Value) []value.Value {
	var items []value.Value
	for _, array := range arrays {
		items = append(items, array.List()...)
	}
	return items
}

// keepDistinct keeps the first of equal items, if its key passes a test.
func keepDistinct(items []value.Value, keep func(key string) bool) value.Value {
	seen := map[string]bool{}
	return value.List(slices.DeleteFunc(slices.Clone(items), func(v value.Value) bool {
		key := string(value.AppendKey(nil, v))
		dropped := seen[key] || !keep(key)
		seen[key] = true
		return dropped
	}))
}

func distinctElements(_ *site, args []value.Value) value.Value {
	return keepDistinct(allElements(args), func(string) bool { return true })
}

func elementsIn(wanted bool) body {
	return func(_ *site, args []value.Value) value.Value {
		other := map[string]bool{}
		for _, v := range args[1].List() {
			other[string(value.AppendKey(nil, v))] = true
		}
		return keepDistinct(args[0].List(), func(key string) bool { return other[key] == wanted })
	}
}

func sliceArray(_ *site, args []value.Value) value.Value {
	items := args[0].List()
	count := int64(len(items))
	position := func(n int64) int64 {
		if n < 0 {
			return n + count + 1
		}
		return n
	}
	first, last := max(position(args[1].Int()), 1), position(optional(args, 2, count))
	if last == 0 {
		last = 1
	}
	last = min(last, count)
	if last < first {
		return value.List(nil)
	}
	return value.List(items[first-1 : last])
}

func extremeElement(sign int) body {
	return func(_ *site, args []value.Value) value.Value {
		var best value.Value
		for _, v := range args[0].List() {
			if !v.IsNull() && (best.IsNull() || sign*value.Compare(v, best) > 0) {
				best = v
			}
		}
		return best
	}
}

func sortArray(_ *site, args []value.Value) value.Value {
	ascending := optional(args, 1, 1)
	nullsFirst := optional(args, 2, ascending)
	return value.List(slices.SortedStableFunc(slices.Values(args[0].List()), func(a, b value.Value) int {
		if a.IsNull() || b.IsNull() {
			return int(2*nullsFirst-1) * value.Compare(a, b)
		}
		return int(2*ascending-1) * value.Compare(a, b)
	}))
}

func joinArray(s *site, args []value.Value) value.Value {
	items := slices.Clone(args[0].List())
	for i, item := range items {
		if item.IsNull() && len(args) == 3 {
			items[i] = args[2]
		}
		if !s.afford(size(items[i]) + size(args[1])) {
			return value.Null
		}
	}
	return joined(args[1].Str(), items)
}
