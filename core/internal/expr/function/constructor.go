package function

import (
	"fmt"
	"slices"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

// constructors declares the functions that make rows, arrays and maps, and take them apart.
func constructors() []Function {
	composite := param{name: "ROW", family: 1<<types.Row | 1<<types.Structured}
	fieldKey := param{name: "CHARACTER", family: types.CharacterStrings | 1<<types.Integer, literal: true}
	container := param{name: "ARRAY", family: 1<<types.Array | 1<<types.Map, fit: fitContainer}
	ofMap := func(name, method string, elem func(m *types.Type) *types.Type, item func(value.Entry) value.Value) Function {
		return Function{
			Name: name, DSL: "map." + method + "()", SQL: name + "(map)", InAPI: release.Since1_20, shared: true,
			Example: `map("a", 1).` + method + "()", takes: takes(mapping),
			gives: nullIfAny(func(c *call) *types.Type { return types.ArrayOf(elem(c.typeOf(0))) }),
			code: strict(func(_ *site, args []value.Value) value.Value {
				items := make([]value.Value, len(args[0].Entries()))
				for i, entry := range args[0].Entries() {
					items[i] = item(entry)
				}
				return value.List(items)
			}),
		}
	}
	return []Function{
		{
			Name: "row", DSL: "row(x, ...)", SQL: "ROW(x, ...)", Example: `row("f0", 1)`,
			takes: takes(anything).andMore(), gives: rowType, code: lenient(listOf),
		},
		{
			Name: "array", DSL: "array(x, ...)", SQL: "ARRAY[x, ...]", Example: `array(1, 2, 3)`,
			takes: takes(anything).andMore().where(shareType(0, 1)), gives: arrayType, code: packed(lenient(listOf)),
		},
		{
			Name: "map", DSL: "map(key, value, ...)", SQL: "MAP[key, value, ...]", Example: `map("a", 1)`,
			takes: takes(anything, anything).andMore().where(checkMap), gives: mapType, code: packed(compileMap),
		},
		{
			Name: "get", DSL: "row.get(name) | row.get(index)", Example: `row("a", 1).get("f1")`,
			takes: takes(composite, fieldKey), gives: fieldType, code: compileGet,
		},
		{
			Name: "at", DSL: "array.at(position) | map.at(key)", SQL: "array[position] | map[key]", Example: `array(10, 20).at(1)`,
			takes: takes(container, param{name: "ANY", family: everything, fit: fitIndex}), gives: elementType, code: compileAt,
		},
		{
			Name: "cardinality", DSL: "collection.cardinality()", SQL: "CARDINALITY(collection)",
			Example: `array(10, 20).cardinality()`,
			takes:   takes(param{name: "MULTISET", family: 1 << types.Multiset}).or(array).or(mapping), gives: givesInt(),
			code: compileCardinality,
		},
		{
			Name: "element", DSL: "array.element()", SQL: "ELEMENT(array)", Example: `array(10).element()`,
			takes: takes(array), gives: elementType, code: strict(soleElement),
			sqlGives: func(c *call) *types.Type {
				array := c.typeOf(0)
				return elementType(c).WithNotNull(c.isSQL() && array.NotNull && array.Elem != nil && array.Elem.NotNull)
			},
		},
		ofMap("MAP_KEYS", "mapKeys", func(m *types.Type) *types.Type { return m.Key },
			func(e value.Entry) value.Value { return e.Key }),
		ofMap("MAP_VALUES", "mapValues", func(m *types.Type) *types.Type { return m.Elem },
			func(e value.Entry) value.Value { return e.Value }),
		ofMap("MAP_ENTRIES", "mapEntries",
			func(m *types.Type) *types.Type {
				return types.RowOf(types.Field{Name: "key", Type: m.Key}, types.Field{Name: "value", Type: m.Elem})
			},
			func(e value.Entry) value.Value { return value.List([]value.Value{e.Key, e.Value}) }),
		{
			Name: "MAP_UNION", DSL: "map.mapUnion(map, ...)", SQL: "MAP_UNION(map, ...)", InAPI: release.Since1_20, shared: true,
			Example: `map("a", 1).mapUnion(map("a", 2))`,
			takes:   takes(mapping).andMore().where(shareType(0, 1)), gives: commonType, code: strict(mapUnion),
		},
		{
			Name: "MAP_FROM_ARRAYS", DSL: "mapFromArrays(keys, values)", SQL: "MAP_FROM_ARRAYS(keys, values)",
			InAPI:  release.Since1_20,
			shared: true, Example: `mapFromArrays(array("a", "b"), array(1, 2))`, takes: takes(array, array),
			gives: nullIfAny(func(c *call) *types.Type { return types.MapOf(c.typeOf(0).Elem, c.typeOf(1).Elem) }),
			code:  strict(mapFromArrays),
		},
		{
			Name: "OBJECT_OF", DSL: "objectOf(className, name, value, ...)", SQL: "OBJECT_OF(className, name, value, ...)",
			InAPI: release.Since2_2, shared: true, Example: `objectOf("com.example.User", "name", "Ada")`,
			takes: takes(fixedText, anything).andMore().where(checkFieldPairs).or(fixedText), gives: objectType,
			code: compileObject,
		},
		{
			Name: "OBJECT_UPDATE", DSL: "object.objectUpdate(name, value, ...)", SQL: "OBJECT_UPDATE(object, name, value, ...)",
			InAPI: release.Since2_2, shared: true,
			Example: `objectOf("com.example.User", "name", "Ada").objectUpdate("name", "Bo")`,
			takes: takes(param{name: "STRUCTURED", family: 1 << types.Structured}, anything,
				anything).andMore().where(checkFieldPairs),
			gives: objectType, code: compileObject,
		},
	}
}

// packed stands for a constructor that writes its arguments to arrays. Flink's code for that does not compile if a
// TINYINT or a SMALLINT among them is not a constant.
func packed(otherwise code) code {
	return func(s *site) Eval {
		if slices.ContainsFunc(s.Args, func(e *typed.Expr) bool {
			return isComputed(e) && e.Type.Is(1<<types.TinyInt|1<<types.SmallInt)
		}) {
			return s.brokenCode()
		}
		return s.boundingNested(otherwise(s))
	}
}

// boundingNested pays for all that a deeply nested collection holds. Its parts are shared and cost nothing to build,
// so that array(a, a), applied again and again, would give more than could ever be printed or compared.
func (s *site) boundingNested(eval Eval) Eval {
	const usualNesting = 3
	if nesting(s.Type) <= usualNesting {
		return eval
	}
	return func(row value.Row) value.Value {
		v := eval(row)
		if !s.afford(deepSize(v, limit.ValueBytes)) {
			return value.Null
		}
		return v
	}
}

func nesting(t *types.Type) (levels int) {
	for _, child := range t.Children() {
		levels = max(levels, 1+nesting(child))
	}
	return levels
}

// deepSize is [size] with that of every part. It stops counting once that is more than most.
func deepSize(v value.Value, most int) int {
	bytes := size(v)
	for _, item := range v.List() {
		if bytes <= most {
			bytes += deepSize(item, most-bytes)
		}
	}
	for _, entry := range v.Entries() {
		if bytes <= most {
			bytes += deepSize(entry.Key, most-bytes) + deepSize(entry.Value, most-bytes)
		}
	}
	return bytes
}

func listOf(_ *site, args []value.Value) value.Value { return value.List(slices.Clone(args)) }

func rowType(c *call) *types.Type {
	fields := make([]types.Field, len(c.args))
	for i, t := range c.types() {
		fields[i] = types.Field{Name: fmt.Sprint("f", i), Type: t}
	}
	return types.RowOf(fields...).WithNotNull(true)
}

func arrayType(c *call) *types.Type { return types.ArrayOf(c.typeOf(0)).WithNotNull(true) }

func mapType(c *call) *types.Type {
	return types.MapOf(c.typeOf(0), c.typeOf(1)).WithNotNull(true)
}

func elementType(c *call) *types.Type {
	if c.typeOf(0).Root == types.Variant {
		return types.Of(types.Variant)
	}
	if c.typeOf(0).Elem == nil {
		return nil
	}
	return c.typeOf(0).Elem.WithNotNull(false)
}

func checkMap(c *call, expected []*types.Type) string {
	switch {
	case len(expected)%2 != 0:
		return fmt.Sprintf("Invalid number of arguments. %d arguments passed.", len(expected))
	case shareType(0, 2)(c, expected) != "" || shareType(1, 2)(c, expected) != "":
		return invalidInput
	}
	return ""
}

// compileMap drops an entry whose key is written again later. Keys that merely turn out equal both stay.
func compileMap(s *site) Eval {
	if s.Budget != nil && !s.Budget.Spend(len(s.Args)*len(s.Args)/64) { // each key is compared with all before it
		return s.refuse(limit.Exhausted())
	}
	var pairs []int
	for i := 0; i < len(s.Args); i += 2 {
		if earlier := slices.IndexFunc(pairs, func(k int) bool { return typed.Same(s.Args[k], s.Args[i]) }); earlier >= 0 {
			pairs[earlier] = i
		} else {
			pairs = append(pairs, i)
		}
	}
	return s.apply(func(_ *site, args []value.Value) value.Value {
		entries := make([]value.Entry, len(pairs))
		for i, at := range pairs {
			entries[i] = value.Entry{Key: args[at], Value: args[at+1]}
		}
		return value.Map(entries)
	}, false)
}

func fieldIndex(row *types.Type, key *typed.Expr) int {
	if key.Type.Is(types.CharacterStrings) {
		return types.IndexOf(row.Fields, key.Value.Str())
	}
	if index := key.Value.Int(); index >= 0 && index < int64(len(row.Fields)) {
		return int(index)
	}
	return -1
}

func fieldType(c *call) *types.Type {
	row := c.typeOf(0)
	index := fieldIndex(row, c.args[1])
	if index < 0 {
		return nil
	}
	return row.Fields[index].Type.WithNotNull(row.NotNull && row.Fields[index].Type.NotNull)
}

func compileGet(s *site) Eval {
	row, index := s.evals[0], fieldIndex(s.typeOf(0), s.Args[1])
	return func(input value.Row) value.Value {
		if fields := row(input).List(); index >= 0 && index < len(fields) {
			return fields[index]
		}
		return value.Null
	}
}

func fitIndex(c *call, i int) (*types.Type, string) {
	container, index := c.typeOf(0), c.typeOf(i)
	switch position, literal := c.constant(i); {
	case c.readsVariant():
	case container.Root == types.Map && types.CastsImplicitly(index, container.Key):
		return container.Key, ""
	case container.Root == types.Map:
		return nil, "Expected index for a MAP to be of type: " + c.summary(container.Key)
	case !index.Is(types.Integers):
		return nil, "Array can be indexed only using an INTEGER NUMERIC type."
	case literal && position < 1 && index.Root == types.Integer:
		return nil, fmt.Sprintf("The provided index must be a valid SQL index starting from 1, but was '%d'", position)
	}
	return index, ""
}

func lookUp(m, key value.Value) (v value.Value, found bool) {
	for _, entry := range m.Entries() {
		if value.Equal(entry.Key, key) {
			return entry.Value, true
		}
	}
	return value.Null, false
}

func compileAt(s *site) Eval {
	if s.typeOf(0).Root == types.Variant {
		return compileVariantItem(s)
	}
	if s.typeOf(0).Root == types.Map {
		same := s.equalityOf(s.typeOf(1), s.typeOf(0).Key)
		return binaryOperator(s.evals[0], s.evals[1], func(m, key value.Value) value.Value {
			for _, entry := range m.Entries() {
				if !entry.Key.IsNull() && same(key, entry.Key) == equal {
					return entry.Value
				}
			}
			return value.Null
		})
	}
	switch position := s.Args[1]; {
	case position.Type.Root != types.Integer:
		return s.refuse(diag.Reject(cast.CodeGenException, "Integer expression type expected."))
	case isLiteral(position) && !position.IsNull() && position.Value.Int() < 1:
		failure := diag.Validation("Array element access needs an index starting at 1 but was %d.", position.Value.Int())
		return s.refuse(explainArguments(failure, Named("at"), &call{release: s.Release, args: s.Args}))
	}
	return binaryOperator(s.evals[0], s.evals[1], func(array, position value.Value) value.Value {
		if items, i := array.List(), position.Int(); i >= 1 && i <= int64(len(items)) {
			return items[i-1]
		}
		return value.Null
	})
}

func compileCardinality(s *site) Eval {
	if s.typeOf(0).Root == types.Multiset {
		return s.refuse(diag.Reject(cast.CodeGenException, "Expect an array or a map."))
	}
	return s.apply(func(_ *site, args []value.Value) value.Value {
		return value.Int(int64(len(args[0].List()) + len(args[0].Entries())))
	}, true)
}

func soleElement(s *site, args []value.Value) value.Value {
	switch items := args[0].List(); len(items) {
	case 0:
		return value.Null
	case 1:
		return items[0]
	}
	return s.throw(s.generatedException(), "Array has more than one element.")
}

// mapUnion puts the entries of each later map first.
func mapUnion(s *site, args []value.Value) value.Value {
	merged := args[0].Entries()
	for _, later := range args[1:] {
		if !s.afford(len(merged) * len(later.Entries())) {
			break
		}
		kept := slices.DeleteFunc(slices.Clone(merged), func(e value.Entry) bool {
			_, replaced := lookUp(later, e.Key)
			return replaced
		})
		merged = slices.Concat(later.Entries(), kept)
	}
	return value.Map(merged)
}

func mapFromArrays(s *site, args []value.Value) value.Value {
	keys, values := args[0].List(), args[1].List()
	if len(keys) != len(values) {
		return s.throw("org.apache.flink.util.FlinkRuntimeException", "Invalid function MAP_FROM_ARRAYS call:\n"+
			"The length of the keys array %d is not equal to the length of the values array %d", len(keys), len(values))
	}
	entries := make([]value.Entry, len(keys))
	for i, key := range keys {
		entries[i] = value.Entry{Key: key, Value: values[i]}
	}
	return value.Map(entries)
}

// checkFieldPairs checks the names and values that follow the first argument of OBJECT_OF and OBJECT_UPDATE.
func checkFieldPairs(c *call, _ []*types.Type) string {
	if len(c.args)%2 == 0 {
		return fmt.Sprintf("Invalid number of arguments. %d arguments passed.", len(c.args))
	}
	var names []string
	for i := 1; i < len(c.args); i += 2 {
		name, object := c.args[i].Value.Str(), c.typeOf(0)
		if !isTextLiteral(c.args[i]) || slices.Contains(names, name) ||
			object.IsComposite() && types.IndexOf(object.Fields, name) < 0 {
			return invalidInput
		}
		names = append(names, name)
	}
	return ""
}

func objectType(c *call) *types.Type {
	object := *c.typeOf(0)
	if !object.IsComposite() {
		object = types.Type{Root: types.Structured, Class: c.args[0].Value.Str(), Inline: true}
	}
	object.Fields = slices.Clone(object.Fields)
	for i := 1; i < len(c.args); i += 2 {
		field := types.Field{Name: c.args[i].Value.Str(), Type: c.typeOf(i + 1)}
		if at := types.IndexOf(object.Fields, field.Name); at >= 0 {
			object.Fields[at] = field
		} else {
			object.Fields = append(object.Fields, field)
		}
	}
	return &object
}

func compileObject(s *site) Eval {
	return s.apply(func(s *site, args []value.Value) value.Value {
		if args[0].IsNull() {
			return value.Null
		}
		fields := make([]value.Value, len(s.Type.Fields))
		copy(fields, args[0].List())
		for i := 1; i < len(args); i += 2 {
			fields[types.IndexOf(s.Type.Fields, args[i].Str())] = args[i+1]
		}
		return value.List(fields)
	}, false)
}
