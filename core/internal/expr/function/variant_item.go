package function

import (
	"tableplay/core/internal/data/jsonpath"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
)

// fitContainer takes what has items: an array, a map, and in some releases a VARIANT.
func fitContainer(c *call, i int) (*types.Type, string) {
	if c.typeOf(i).Root == types.Variant && c.release.Has(release.VariantItems) {
		return c.typeOf(i), ""
	}
	return param{name: "ARRAY", family: 1<<types.Array | 1<<types.Map}.expect(c, i)
}

// readsVariant reports whether the arguments are a VARIANT, and a key or a position.
func (c *call) readsVariant() bool {
	return c.typeOf(0).Root == types.Variant && c.typeOf(1).Is(types.CharacterStrings|types.Integers)
}

func compileVariantItem(s *site) Eval {
	if !s.isLiteral(1) {
		return s.refuse(diag.Reject("java.util.NoSuchElementException", "None.get").Explain("variant-item.literal"))
	}
	part := func(document any) value.Value { return value.Opaque(variant(jsonpath.Writer{}.Write(document))) }
	return s.apply(func(s *site, args []value.Value) value.Value {
		text := args[0].Object().String()
		document, _ := s.parseJSON(text)
		members, isObject := document.(jsonpath.Object)
		items, isArray := document.([]any)
		byKey := args[1].Kind() == value.StringKind
		switch {
		case byKey && !isObject:
			return s.raise(diag.Reject(s.generatedException(), "String key access on variant requires an object variant, but a non-object "+
				"variant was provided.").Explain("variant-item", "value", text))
		case !byKey && !isArray:
			return s.raise(diag.Reject(s.generatedException(), "Integer index access on variant requires an array variant, but a non-array "+
				"variant was provided.").Explain("variant-item.not-array", "value", text))
		case !byKey && args[1].Int() >= 1 && args[1].Int() <= int64(len(items)):
			return part(items[args[1].Int()-1])
		}
		for _, member := range members {
			if member.Key == args[1].Str() {
				return part(member.Value)
			}
		}
		return value.Null
	}, true)
}
