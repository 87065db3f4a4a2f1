package sample

import (
	"cmp"
	"math"
	"slices"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/types"
)

// form is the kind of text that a field's values are written in. The numbers come first.
type form uint8

const (
	integerForm form = iota
	doubleForm
	floatForm
	decimalForm
	textForm
	booleanForm
	dateForm
	timeForm
	timestampForm
	instantForm
	// nestedForm is an array, a map or a row, written as JSON.
	nestedForm
	objectForm
)

// leaf is a field that one cell fills.
type leaf struct {
	// name is the path from the element: "address.city".
	name      string
	of        *typeinfo.Type
	form      form
	primitive bool
	// greatest is an integer type's maximum.
	greatest int64
	// slot is the position among the element's leaves, in the type's own order.
	slot int
	// epoch is the unit of a time's numbers, once one has shown it.
	epoch string
	// parts binds the keys of a nested row, and item is the leaf of a collection's items. The first value sets one of them.
	parts *keyBinding
	item  *leaf
}

func (l *leaf) isTemporal() bool { return l.form >= dateForm && l.form <= instantForm }

func newLeaf(name string, t *typeinfo.Type, primitive bool) leaf {
	l := leaf{name: name, of: t, primitive: primitive}
	switch t.Root() {
	case types.TinyInt:
		l.greatest = math.MaxInt8
	case types.SmallInt:
		l.greatest = math.MaxInt16
	case types.Integer, types.IntervalYearMonth:
		l.greatest = math.MaxInt32
	case types.BigInt, types.IntervalDayTime:
		l.greatest = math.MaxInt64
	case types.Double:
		l.form = doubleForm
	case types.Float:
		l.form = floatForm
	case types.Decimal:
		l.form = decimalForm
	case types.Char, types.Varchar, types.Binary, types.Varbinary:
		l.form = textForm
	case types.Boolean:
		l.form = booleanForm
	case types.Date:
		l.form = dateForm
	case types.Time:
		l.form = timeForm
	case types.Timestamp:
		l.form = timestampForm
	case types.TimestampLTZ:
		l.form = instantForm
	case types.Array, types.Map, types.Multiset, types.Row, types.Structured:
		l.form = nestedForm
	default:
		l.form = objectForm
	}
	return l
}

// absent is the value of a field that the data does not have: what Java leaves in a new object.
func (l *leaf) absent() value.Value {
	switch {
	case l.primitive && l.form == integerForm:
		return value.Int(0)
	case l.primitive && l.form == booleanForm:
		return value.Bool(false)
	case l.primitive && l.form <= floatForm:
		return value.Float(0)
	}
	return value.Null
}

// writtenOrder returns the positions of t's fields as people list them: as declared, though Flink sorts a POJO's by name.
func writtenOrder(t *typeinfo.Type, names []string) []int {
	if names == nil && t.Kind == typeinfo.POJO && t.Declared != nil {
		for _, member := range t.Declared.Members {
			names = append(names, member.Name)
		}
	}
	order := make([]int, len(t.Fields))
	for i := range order {
		order[i] = i
	}
	rank := func(position int) uint { return uint(slices.Index(names, t.Fields[position].Name)) } // unlisted ones go last
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
	return order
}

// leavesOf returns the leaves of an element type in their written order.
func leavesOf(t *typeinfo.Type, order []string) []leaf {
	if !t.IsComposite() {
		return []leaf{newLeaf("f0", t, false)}
	}
	byField := make([][]leaf, len(t.Fields))
	slots := 0
	for i, field := range t.Fields {
		if !field.Type.IsComposite() {
			byField[i] = []leaf{newLeaf(field.Name, field.Type, field.Primitive)}
		} else {
			byField[i] = leavesOf(field.Type, nil)
			for k := range byField[i] {
				byField[i][k].name = field.Name + "." + byField[i][k].name
			}
		}
		for k := range byField[i] {
			byField[i][k].slot += slots
		}
		slots += len(byField[i])
	}
	var leaves []leaf
	for _, position := range writtenOrder(t, order) {
		leaves = append(leaves, byField[position]...)
	}
	return leaves
}

func hasNestedFields(t *typeinfo.Type) bool {
	return slices.ContainsFunc(t.Fields, func(field typeinfo.Field) bool { return field.Type.IsComposite() })
}

// assemble makes a value of type t from the first leaves, and returns those left over.
func assemble(t *typeinfo.Type, leaves []value.Value) (value.Value, []value.Value) {
	if !t.IsComposite() {
		return leaves[0], leaves[1:]
	}
	fields := make([]value.Value, len(t.Fields))
	for i, field := range t.Fields {
		fields[i], leaves = assemble(field.Type, leaves)
	}
	return value.List(fields), leaves
}
