package function

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
)

func bitmapFunctions() []Function {
	const example = "array(4, 1).bitmapBuild()"
	bitmap, intArray := types.Of(types.Bitmap), types.ArrayOf(types.Of(types.Integer))
	operand := param{name: "BITMAP", family: 1 << types.Bitmap, root: true, fallback: bitmap}
	unary := func(name, method string, gives *types.Type, run code) Function {
		return Function{
			Name: name, DSL: "bitmap." + method + "()", SQL: name + "(bitmap)", InAPI: release.Since2_3, shared: true,
			Example: example + "." + method + "()", takes: takes(operand), gives: fixed(gives), code: run,
		}
	}
	merging := func(name, method string, keeps func(inFirst, inSecond bool) bool) Function {
		return Function{
			Name: name, DSL: "bitmap." + method + "(other)", SQL: name + "(bitmap, other)", InAPI: release.Since2_3, shared: true,
			Example: example + "." + method + "(array(4, 7).bitmapBuild())", takes: takes(operand, operand), gives: fixed(bitmap),
			code: strict(func(s *site, args []value.Value) value.Value { return mergeBitmaps(s, args, keeps) }),
		}
	}
	serialised := func(s *site) Eval { return s.refuse(diag.Unsupported("the bytes of a BITMAP")) }
	toBytes := unary("BITMAP_TO_BYTES", "bitmapToBytes", types.Bytes(), serialised)
	toBytes.Example = ""
	return []Function{
		{
			Name: "BITMAP_BUILD", DSL: "array.bitmapBuild()", SQL: "BITMAP_BUILD(array)", InAPI: release.Since2_3, shared: true, Example: example,
			takes: takes(param{name: "ARRAY", family: array.family, root: true, fallback: intArray}), gives: fixed(bitmap),
			code: strict(func(_ *site, args []value.Value) value.Value {
				present := slices.DeleteFunc(slices.Clone(args[0].List()), value.Value.IsNull)
				return value.Bitmap(lists.Map(present, func(v value.Value) int { return int(v.Int()) }))
			}),
		},
		merging("BITMAP_AND", "bitmapAnd", func(a, b bool) bool { return a && b }),
		merging("BITMAP_OR", "bitmapOr", func(a, b bool) bool { return a || b }),
		merging("BITMAP_XOR", "bitmapXor", func(a, b bool) bool { return a != b }),
		merging("BITMAP_ANDNOT", "bitmapAndnot", func(a, b bool) bool { return a && !b }),
		unary("BITMAP_CARDINALITY", "bitmapCardinality", types.Of(types.BigInt), strict(func(_ *site, args []value.Value) value.Value {
			return value.Int(int64(len(args[0].Members())))
		})),
		unary("BITMAP_TO_ARRAY", "bitmapToArray", intArray, strict(func(_ *site, args []value.Value) value.Value {
			return value.List(lists.Map(args[0].Members(), func(member int) value.Value { return value.Int(int64(int32(member))) }))
		})),
		unary("BITMAP_TO_STRING", "bitmapToString", types.String(), strict(func(_ *site, args []value.Value) value.Value {
			return value.String(args[0].Object().String())
		})),
		toBytes,
		{
			Name: "BITMAP_FROM_BYTES", DSL: "bytes.bitmapFromBytes()", SQL: "BITMAP_FROM_BYTES(bytes)", InAPI: release.Since2_3, shared: true,
			takes: takes(binary), gives: fixed(bitmap), code: serialised,
		},
	}
}

func mergeBitmaps(s *site, args []value.Value, keeps func(inFirst, inSecond bool) bool) value.Value {
	first, second := args[0].Members(), args[1].Members()
	if !s.afford(len(first) + len(second)) {
		return value.Null
	}
	return value.Bitmap(slices.DeleteFunc(slices.Concat(first, second), func(member int) bool {
		_, inFirst := slices.BinarySearch(first, member)
		_, inSecond := slices.BinarySearch(second, member)
		return !keeps(inFirst, inSecond)
	}))
}
