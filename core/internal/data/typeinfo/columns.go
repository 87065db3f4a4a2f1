package typeinfo

import (
	"tableplay/core/types"
)

// ColumnType returns the type that fromDataStream(stream) and Schema derive from type information.
func (t *Type) ColumnType() *types.Type {
	switch {
	case t.External:
		return t.Table
	case t.Kind == Row:
		return types.RowOf(t.columnFields(t.Names())...).WithNotNull(true)
	case t.IsComposite():
		names := t.ConstructorOrder()
		if names == nil {
			names = t.Names()
		}
		return structured(t.Class, t.columnFields(names)).WithNotNull(t.Kind != POJO)
	case t.Class == "[C" || t.Root() == types.Raw || t.losesItsType():
		return &types.Type{Root: types.Raw, Class: t.Class}
	case t.Class == "[B":
		return types.Bytes().WithNotNull(true)
	case t.Kind == Array:
		// Flink's table of primitive arrays leaves double[] alone nullable.
		return types.ArrayOf(t.Elem.ColumnType().WithNotNull(t.IsPrimitiveArray())).WithNotNull(t.Class != "[D").WithConversion(t.Class)
	case t.Kind == List:
		return types.ArrayOf(t.Elem.ColumnType()).WithNotNull(true).WithConversion(t.Class)
	case t.Kind == Map:
		return types.MapOf(t.Key.ColumnType(), t.Elem.ColumnType().WithNotNull(false)).WithNotNull(true)
	}
	column := t.atomType(9)
	return column.WithNotNull(column.Root == types.Boolean || column.Is(types.Integers|types.Approximates))
}

func structured(class string, fields []types.Field) *types.Type {
	return &types.Type{Root: types.Structured, Class: class, Fields: fields}
}

func (t *Type) columnFields(names []string) []types.Field {
	columns := make([]types.Field, len(names))
	for i, name := range names {
		field := t.Fields[i]
		if t.Kind == POJO {
			field = t.Fields[t.IndexOf(name)]
		}
		column := field.Type.ColumnType()
		if t.Kind == Row || t.Kind == POJO {
			column = column.WithNotNull(field.Primitive)
		}
		columns[i] = types.Field{Name: name, Type: column}
	}
	return columns
}

// losesItsType is true of a field of toAppendStream's rows whose precision needs special type information,
// which the way back to a table does not know.
func (t *Type) losesItsType() bool {
	return t.Table != nil && (t.Table.Root == types.Decimal || t.Table.Is(types.Timestamps) && t.Table.Precision != 3)
}

func (t *Type) atomType(timePrecision int) *types.Type {
	column := types.Of(t.Root())
	switch column.Root {
	case types.Varchar, types.Char:
		column = types.String()
	case types.Varbinary, types.Binary:
		column = types.Bytes()
	case types.Decimal:
		column = types.DecimalOf(38, 18)
	case types.Timestamp, types.TimestampLTZ:
		column.Precision = timePrecision
	case types.Time:
		if t.Class == LocalTime.Class && timePrecision == 9 {
			column.Precision = 9
		}
	}
	if t.Class != DefaultClass(column) {
		column.Conversion = t.Class
	}
	return column
}

// LegacyType returns the type that a field list derives from type information, as 1.11 always does.
func (t *Type) LegacyType() *types.Type {
	wrap := func(column *types.Type, root, name string) *types.Type {
		column.Legacy = "LEGACY('" + root + "', '" + name + "')"
		column.Modern = t.ColumnType().WithNotNull(false)
		return column
	}
	anything := "ANY<" + t.Class + ">"
	switch {
	case t.IsComposite():
		fields := make([]types.Field, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = types.Field{Name: field.Name, Type: field.Type.LegacyType()}
		}
		if t.Kind == Row {
			return types.RowOf(fields...)
		}
		if t.Kind == POJO {
			anything = "POJO<" + t.Class + ">"
		}
		return wrap(structured(t.Class, fields), "STRUCTURED_TYPE", anything)
	case t.Class == "[C":
		return wrap(&types.Type{Root: types.Raw, Class: t.Class}, "RAW", "PRIMITIVE_ARRAY<ANY<java.lang.Character>>")
	case t.Kind == List || t.Root() == types.Raw || t.losesItsType():
		return wrap(&types.Type{Root: types.Raw, Class: t.Class}, "RAW", anything)
	case t.Class == "[B":
		return types.Bytes()
	case t.isBasicArray() && t.Table == nil:
		return wrap(types.ArrayOf(t.Elem.LegacyType()), "ARRAY", anything)
	case t.Kind == Array:
		return types.ArrayOf(t.Elem.LegacyType().WithNotNull(t.IsPrimitiveArray())).WithConversion(t.Class)
	case t.Kind == Map:
		return types.MapOf(t.Key.LegacyType(), t.Elem.LegacyType())
	case t.Class == BigDecimal.Class:
		return wrap(types.DecimalOf(38, 18), "DECIMAL", "DECIMAL")
	}
	return t.atomType(3)
}

// DefaultClass returns the Java class of a column's values, where its type is not bridged to another.
func DefaultClass(column *types.Type) string {
	switch column.Root {
	case types.Char:
		return String.Class
	case types.Binary, types.Varbinary:
		return "[B"
	case types.IntervalDayTime:
		return "java.time.Duration"
	case types.IntervalYearMonth:
		return "java.time.Period"
	case types.Array:
		return ArrayOf(GenericOf(ClassOf(column.Elem.WithConversion(""))), false).Class
	case types.Map, types.Multiset:
		return "java.util.Map"
	case types.Row:
		return RowClass
	case types.Structured, types.Raw:
		return column.Class
	}
	for _, atom := range atoms {
		if atom.root == column.Root {
			return atom.info.Class
		}
	}
	return "java.lang.Object"
}

// ClassOf returns the Java class of a column's values, with primitives boxed.
func ClassOf(column *types.Type) string {
	if column.Conversion != "" {
		return Ref{Name: column.Conversion}.boxed().Name
	}
	return DefaultClass(column)
}

// OfColumn returns the type information of a column's values in a stream. Known are the types that the table was
// made from, where a structured or raw column finds its class again.
func OfColumn(column *types.Type, known map[string]*Type) *Type {
	class := ClassOf(column)
	info := &Type{Kind: Generic, Class: class, Table: column}
	switch original := known[class]; {
	case column.IsComposite():
		info.Kind = Row
		if column.Root == types.Structured && original != nil {
			info.Kind, info.Declared = original.Kind, original.Declared
		} else if column.Root == types.Structured {
			info.Class = RowClass
		}
		for _, field := range column.Fields {
			info.Fields = append(info.Fields, Field{Name: field.Name, Type: OfColumn(field.Type, known)})
		}
	case column.Root == types.Array:
		info.Kind, info.Elem = Array, OfColumn(column.Elem, known)
		if class == "java.util.List" {
			info.Kind = List
		}
	case column.Root == types.Map:
		info.Kind, info.Key, info.Elem = Map, OfColumn(column.Key, known), OfColumn(column.Elem, known)
	case column.Root == types.Multiset:
		info.Kind, info.Key, info.Elem = Map, OfColumn(column.Elem, known), Integer
	case class == "[B":
		info.Kind, info.Elem = Array, Byte
	case column.Root == types.Raw && original != nil:
		info.Declared = original.Declared
	case column.Root != types.Raw && AtomicOf(class) != nil:
		info.Kind = Atomic
	}
	return info
}
