package streambind

import (
	"tableplay/core/internal/bind"
	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/release"
	"tableplay/core/types"
)

// converter changes a value that is not NULL. A nil converter leaves it as it is.
type converter func(value.Value) (value.Value, error)

func (convert converter) apply(v value.Value) (value.Value, error) {
	if convert == nil || v.IsNull() {
		return v, nil
	}
	return convert(v)
}

// rowConverter returns the function that makes column values of field values in place, or nil if they are the same.
// A column without type information is no field.
func rowConverter(ctx *bind.Context, infos []*typeinfo.Type, columns []types.Field) func(value.Row) error {
	var changing []int
	converters := make([]converter, len(columns))
	for i, info := range infos {
		if info != nil {
			if converters[i] = inward(ctx, info, columns[i].Type); converters[i] != nil {
				changing = append(changing, i)
			}
		}
	}
	if changing == nil {
		return nil
	}
	return func(row value.Row) (err error) {
		for _, i := range changing {
			if row[i], err = converters[i].apply(row[i]); err != nil {
				return err
			}
		}
		return nil
	}
}

// sealed is a value that Flink has a serializer for, in a RAW column all the same.
type sealed struct {
	value value.Value
	text  string
}

func (s sealed) String() string { return s.text }

// inward returns the converter from a stream's values to a column's.
func inward(ctx *bind.Context, info *typeinfo.Type, column *types.Type) converter {
	switch opaque := info.Root() == types.Raw; {
	case column.Root == types.Raw && !opaque:
		held := info.Table
		if held == nil {
			held = info.ColumnType()
		}
		return func(v value.Value) (value.Value, error) {
			return value.Opaque(sealed{v, value.Printer{Release: ctx.Release}.Java(v, held)}), nil
		}
	case column.Root != types.Raw && opaque:
		return opening(ctx, info, column)
	case column.Root == types.Decimal:
		return func(v value.Value) (value.Value, error) { return cast.Fit(v.Decimal(), column), nil }
	case column.Is(types.Timestamps) && info.Root() == types.BigInt:
		return func(v value.Value) (value.Value, error) { return value.Timestamp(v.Int(), 0), nil }
	case column.Is(types.Timestamps) && info.Root() == types.Integer:
		return func(v value.Value) (value.Value, error) { return value.Timestamp(v.Int()*1000, 0), nil }
	case column.IsComposite():
		return compositeConverter(column.Fields, info, func(field types.Field, from int) converter {
			return inward(ctx, info.Fields[from].Type, field.Type)
		})
	case column.Root == types.Array && info.Elem != nil:
		return eachElement(inward(ctx, info.Elem, column.Elem))
	case column.Root == types.Map && info.Key != nil:
		entries := eachEntry(inward(ctx, info.Key, column.Key), inward(ctx, info.Elem, column.Elem))
		return func(v value.Value) (value.Value, error) {
			return entries.apply(value.Map(value.CopiedOrder(v.Entries(), column.Key)))
		}
	case column.Is(types.Timestamps) && column.Precision <= 3 && ctx.Has(release.TimestampsCutToPrecision):
		// Only 1.11 prints the digits that such a column holds beyond its precision.
		return func(v value.Value) (value.Value, error) { return value.Timestamp(v.Int(), 0), nil }
	}
	return nil
}

// opening converts a generic field whose type a Schema declares.
func opening(ctx *bind.Context, info *typeinfo.Type, column *types.Type) converter {
	known := map[string]*typeinfo.Type{}
	if info.Declared != nil {
		known[info.Class] = &typeinfo.Type{Kind: typeinfo.POJO, Declared: info.Declared}
	}
	opened := typeinfo.OfColumn(column, known)
	rest := inward(ctx, opened, column)
	return func(v value.Value) (value.Value, error) {
		v, err := ctx.Objects.Open(v.Object(), opened)
		if err != nil {
			return v, err
		}
		return rest.apply(v)
	}
}

// compositeConverter makes the fields of a row from those of a composite: a class's by name, any other's by position.
func compositeConverter(fields []types.Field, from *typeinfo.Type, part func(types.Field, int) converter) converter {
	sources, converters, changes := make([]int, len(fields)), make([]converter, len(fields)), false
	for i, field := range fields {
		sources[i] = i
		if from.Kind == typeinfo.POJO {
			sources[i] = from.IndexOf(field.Name)
		}
		if sources[i] < 0 || sources[i] >= len(from.Fields) {
			sources[i], changes = -1, true
			continue
		}
		converters[i] = part(field, sources[i])
		changes = changes || sources[i] != i || converters[i] != nil
	}
	if !changes {
		return nil
	}
	return func(v value.Value) (converted value.Value, err error) {
		items := make([]value.Value, len(fields))
		for i, at := range sources {
			if at >= 0 && at < len(v.List()) && err == nil {
				items[i], err = converters[i].apply(v.List()[at])
			}
		}
		return value.List(items), err
	}
}

func eachElement(convert converter) converter {
	if convert == nil {
		return nil
	}
	return func(v value.Value) (converted value.Value, err error) {
		items := make([]value.Value, len(v.List()))
		for i, item := range v.List() {
			if items[i], err = convert.apply(item); err != nil {
				return v, err
			}
		}
		return value.List(items), nil
	}
}

func eachEntry(key, elem converter) converter {
	if key == nil && elem == nil {
		return nil
	}
	return func(v value.Value) (converted value.Value, err error) {
		entries := make([]value.Entry, len(v.Entries()))
		for i, entry := range v.Entries() {
			if entries[i].Key, err = key.apply(entry.Key); err != nil {
				return v, err
			}
			if entries[i].Value, err = elem.apply(entry.Value); err != nil {
				return v, err
			}
		}
		return value.Map(entries), nil
	}
}

// outward returns the converter from a column's values to a stream's.
func outward(column *types.Type, info *typeinfo.Type) converter {
	switch {
	case column.Root == types.Raw && info.Root() != types.Raw:
		return func(v value.Value) (value.Value, error) {
			held, _ := v.Object().(sealed)
			return held.value, nil
		}
	case column.IsComposite() && info.IsComposite():
		fields := make([]types.Field, len(info.Fields))
		for i, field := range info.Fields {
			fields[i].Name = field.Name
		}
		from := typeinfo.OfColumn(column, nil)
		if info.Kind == typeinfo.POJO {
			from.Kind = typeinfo.POJO
		}
		return compositeConverter(fields, from, func(field types.Field, at int) converter {
			return outward(column.Fields[at].Type, info.Fields[info.IndexOf(field.Name)].Type)
		})
	case column.Root == types.Array && info.Elem != nil:
		return eachElement(outward(column.Elem, info.Elem))
	}
	return nil
}
