package aggregate

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

// bitmapFunction declares the aggregate whose names in SQL and in the DSL start with BITMAP_ and bitmap.
func bitmapFunction(kind Kind, name, method, help string) Function {
	f := Function{
		Kind: kind, Name: "BITMAP_" + name + "_AGG", Method: "bitmap" + method + "Agg", InAPI: release.Bitmaps, InSQL: release.Bitmaps,
		Params: []string{"bitmap"}, Required: 1, help: help,
	}
	f.SQL, f.Example = []string{f.Name}, f.Name+"(BITMAP_BUILD(ARRAY[1, n]))"
	if kind <= BitmapBuildCount {
		f.Params, f.Example = []string{"number"}, f.Name+"(n)"
	}
	return f
}

func (f *Function) isOfBitmaps() bool { return f.Kind >= BitmapBuild && f.Kind <= BitmapXorCount }

// bitmapType types a call in either dialect.
func (f *Function) bitmapType(args []*typed.Expr, site Site) (*types.Type, error) {
	given, wanted := args[0].Type, types.Of(types.Bitmap)
	if f.Kind <= BitmapBuildCount {
		wanted = types.Of(types.Integer)
	}
	if !types.CastsImplicitly(given, wanted) {
		return nil, f.invalidCall(args, "Invalid input arguments.").At(site.Range).
			Explain("argument-types", "function", f.Name, "types", []string{given.String()})
	}
	if (f.Kind-BitmapBuild)%2 == 1 {
		return types.Of(types.BigInt), nil
	}
	return types.Of(types.Bitmap), nil
}

// bitmapUnion counts the inputs that hold each number, from which follow their union, intersection and difference.
type bitmapUnion struct {
	use    *Use
	inputs int64
	counts map[uint32]int64
}

func (b *bitmapUnion) Update(args []value.Value, sign int64) error {
	if args[0].IsNull() {
		return nil
	}
	b.inputs += sign
	if b.use.Func.Kind <= BitmapBuildCount {
		b.counts[uint32(args[0].Int())] += sign
		return nil
	}
	for _, member := range args[0].Members() {
		b.counts[uint32(member)] += sign
	}
	return nil
}

func (b *bitmapUnion) Merge(other Accumulator) error {
	o := other.(*bitmapUnion)
	b.inputs += o.inputs
	for member, count := range o.counts {
		b.counts[member] += count
	}
	return nil
}

func (b *bitmapUnion) Result() value.Value {
	if b.inputs <= 0 || !b.use.Budget.Spend(len(b.counts)/valuesPerStep) {
		return value.Null
	}
	var members []int
	for member, count := range b.counts {
		held := count > 0
		switch b.use.Func.Kind {
		case BitmapAnd, BitmapAndCount:
			held = count == b.inputs
		case BitmapXor, BitmapXorCount:
			held = count%2 != 0
		}
		if held {
			members = append(members, int(member))
		}
	}
	if b.use.Type.Root == types.BigInt {
		return value.Int(int64(len(members)))
	}
	return value.Bitmap(members)
}
