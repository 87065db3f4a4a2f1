package tableapi

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// dataType is a DataType. One that DataTypes.of made is unresolved, and has a name or a class in place of a type.
type dataType struct {
	resolved *types.Type
	name     *source.Mapped
	class    *typeinfo.Ref
}

func (t dataType) JavaClass() string {
	if t.resolved == nil {
		return tablePackage + "types.UnresolvedDataType"
	}
	return tablePackage + "types.DataType"
}

func (t dataType) String() string {
	switch {
	case t.name != nil:
		return "[" + t.name.Text + "]"
	case t.class != nil:
		return "['" + t.class.Name + "']"
	}
	return t.resolved.String()
}

// field is what DataTypes.FIELD gives.
type field struct{ types.Field }

func (field) JavaClass() string { return apiPackage + "DataTypes$Field" }

// resolution is a unit of an interval type, with its precision.
type resolution struct {
	unit      string
	precision int
}

func (resolution) JavaClass() string { return apiPackage + "DataTypes$Resolution" }

func dataTypeClasses() []host.Class {
	return []host.Class{
		listed(apiPackage+"DataTypes", release.Always, byName(dataTypeFactories)),
		listed(tablePackage+"types.AbstractDataType", release.Always, byName(dataTypeMethods)),
		listed(tablePackage+"types.DataType", release.Always, byName(dataTypeMethods), "AbstractDataType"),
		{Name: tablePackage + "types.UnresolvedDataType", Extends: []string{"AbstractDataType"}},
		{Name: apiPackage + "DataTypes$Field", Extends: []string{"AbstractField"}},
		{Name: apiPackage + "DataTypes$UnresolvedField", Extends: []string{"AbstractField"}},
		{Name: apiPackage + "DataTypes$Resolution"},
	}
}

// typeOf returns the type that a data type, type information or a type's name stands for.
func typeOf(c *host.Call, v host.Value) (*types.Type, error) {
	if name, ok := host.Mapped(v); ok {
		return sqlbind.ParseType(c.Job.Context(), name)
	}
	if info, ok := v.(host.TypeInformation); ok {
		return info.Type.LegacyType(), nil
	}
	t, ok := v.(dataType)
	switch {
	case !ok:
		return nil, blockedOrNull(v)
	case t.name != nil:
		return sqlbind.ParseType(c.Job.Context(), *t.name)
	case t.class != nil:
		info, err := typeinfo.Reflect(*t.class)
		if err != nil {
			return nil, err
		}
		return info.Table, nil
	}
	return t.resolved, nil
}

// making returns the body of a method that makes a type.
func making(build func(*host.Call) (*types.Type, error)) host.Func {
	return func(c *host.Call) (host.Value, error) {
		t, err := build(c)
		return dataType{resolved: t}, err
	}
}

func dataTypeFactories() map[string]host.Func {
	plain := func(t *types.Type) host.Func { return host.Returning(dataType{resolved: t}) }
	return map[string]host.Func{
		"STRING": plain(types.String()), "BYTES": plain(types.Bytes()), "BOOLEAN": plain(types.Of(types.Boolean)),
		"TINYINT": plain(types.Of(types.TinyInt)), "SMALLINT": plain(types.Of(types.SmallInt)),
		"INT":    plain(types.Of(types.Integer)),
		"BIGINT": plain(types.Of(types.BigInt)), "FLOAT": plain(types.Of(types.Float)), "DOUBLE": plain(types.Of(types.Double)),
		"DATE": plain(types.Of(types.Date)), "NULL": plain(types.Of(types.Null)), "VARIANT": plain(types.Of(types.Variant)),
		"BITMAP": plain(types.Of(types.Bitmap)),
		"CHAR":   sized(types.Char, "Character string length"), "VARCHAR": sized(types.Varchar, "Variable character string length"),
		"BINARY": sized(types.Binary, "Binary string length"), "VARBINARY": sized(types.Varbinary, "Variable binary string length"),
		"TIME": sized(types.Time, "Time precision"), "TIMESTAMP": sized(types.Timestamp, "Timestamp precision"),
		"TIMESTAMP_LTZ TIMESTAMP_WITH_LOCAL_TIME_ZONE": sized(types.TimestampLTZ, "Timestamp with local time zone precision"),
		"DECIMAL": making(func(c *host.Call) (*types.Type, error) {
			t, err := decimalType(c.Int(0), c.Int(1))
			if failure := diag.AsFailure(err); failure != nil && c.Int(0) > types.MaxPrecision {
				failure.Propose(diag.Say("data-type.use", "value", types.MaxPrecision),
					fix.Rename(c.Args[0].Range, strconv.Itoa(types.MaxPrecision)))
			}
			return t, err
		}),
		"YEAR MONTH DAY HOUR MINUTE SECOND": newResolution, "INTERVAL": making(intervalType),
		"ARRAY MULTISET MAP": making(collectionType), "ROW": making(rowType), "STRUCTURED": making(structuredType),
		"FIELD": func(c *host.Call) (host.Value, error) {
			t, err := typeOf(c, c.Arg(1))
			return field{types.Field{Name: c.Text(0), Type: t}}, err
		},
		"of RAW": dataTypeOf,
	}
}

func outOfRange(what string, given, least, most int) *diag.Failure {
	return diag.Validation("%s must be between %d and %d (both inclusive).", what, least, most).
		Explain("data-type", "given", given, "least", least, "most", most)
}

func sized(root types.Root, what string) host.Func {
	return making(func(c *host.Call) (*types.Type, error) {
		t, least, most := types.Sized(root, c.Int(0)), 1, types.MaxLength
		if t.Is(types.Datetimes) {
			least, most = 0, 9
		}
		switch {
		case len(c.Args) == 0 && root != types.Time:
			t.Precision = 6
		case t.Precision < least || t.Precision > most:
			nearest := min(max(t.Precision, least), most)
			return nil, outOfRange(what, t.Precision, least, most).At(c.Args[0].Range).
				Propose(diag.Say("data-type.use", "value", nearest), fix.Rename(c.Args[0].Range, strconv.Itoa(nearest)))
		}
		return t, nil
	})
}

func decimalType(precision, scale int) (*types.Type, error) {
	switch {
	case precision < 1 || precision > types.MaxPrecision:
		return nil, outOfRange("Decimal precision", precision, 1, types.MaxPrecision)
	case scale < 0 || scale > precision:
		return nil, diag.Validation("Decimal scale must be between 0 and the precision %d (both inclusive).", precision).
			Explain("data-type", "given", scale, "least", 0, "most", precision)
	}
	return types.DecimalOf(precision, scale), nil
}

func newResolution(c *host.Call) (host.Value, error) {
	r := resolution{unit: c.Name, precision: 2}
	if len(c.Args) > 0 {
		r.precision = c.Int(0)
	} else if c.Name == "SECOND" {
		r.precision = 6
	}
	return r, nil
}

func intervalType(c *host.Call) (*types.Type, error) {
	from, err := argument[resolution](c, 0)
	if err != nil {
		return nil, err
	}
	to, err := argument[resolution](c, len(c.Args)-1)
	if err != nil {
		return nil, err
	}
	t := &types.Type{Root: types.IntervalDayTime, Resolution: from.unit, Precision: from.precision, Scale: 6}
	units, what, most := []string{"DAY", "HOUR", "MINUTE", "SECOND"}, "Day precision of day-time intervals", 6
	if from.unit == "YEAR" || from.unit == "MONTH" {
		t.Root, t.Scale = types.IntervalYearMonth, 0
		units, what, most = []string{"YEAR", "MONTH"}, "Year precision of year-month intervals", 4
	}
	if len(c.Args) == 2 {
		t.Resolution += " TO " + to.unit
		if slices.Index(units, to.unit) <= slices.Index(units, from.unit) {
			return nil, diag.Validation("Unsupported interval definition '%s TO %s'. Please check the documentation for supported "+
				"combinations for year-month and day-time intervals.", from.unit, to.unit).
				Explain("data-type.interval", "from", from.unit, "to", to.unit)
		}
	}
	if from.unit == "SECOND" {
		t.Precision = 2
	}
	if to.unit == "SECOND" {
		t.Scale = to.precision
	}
	switch {
	case t.Precision < 1 || t.Precision > most:
		return nil, outOfRange(what, t.Precision, 1, most)
	case t.Scale < 0 || t.Scale > 9:
		return nil, outOfRange("Fractional precision of day-time intervals", t.Scale, 0, 9)
	}
	return t, nil
}

func collectionType(c *host.Call) (*types.Type, error) {
	elem, err := typeOf(c, c.Arg(len(c.Args)-1))
	switch {
	case err != nil:
		return nil, err
	case c.Name == "ARRAY":
		return c.Job.Budget.Bounded(types.ArrayOf(elem))
	case c.Name == "MULTISET":
		return c.Job.Budget.Bounded(types.MultisetOf(elem))
	}
	key, err := typeOf(c, c.Arg(0))
	if err != nil {
		return nil, err
	}
	return c.Job.Budget.Bounded(types.MapOf(key, elem))
}

func rowType(c *host.Call) (*types.Type, error) {
	items := c.Values(0)
	if list, ok := host.Items(c.Arg(0)); ok {
		items = list
	}
	fields := make([]types.Field, len(items))
	for i, item := range items {
		if named, ok := item.(field); ok {
			fields[i] = named.Field
			continue
		}
		t, err := typeOf(c, item)
		if err != nil {
			return nil, err
		}
		fields[i] = types.Field{Name: "f" + strconv.Itoa(i), Type: t}
	}
	if err := c.Job.Budget.Search(len(fields) * len(fields)); err != nil {
		return nil, err
	}
	names := types.Names(fields)
	for i, name := range names {
		if strings.TrimSpace(name) == "" {
			return nil, tablebind.BlankName().Explain("data-type.fields", "names", names)
		}
		if slices.Contains(names[:i], name) {
			return nil, diag.Validation("Field names must be unique. Found duplicates: [%s]", name).
				Explain("data-type.fields", "names", names)
		}
	}
	return c.Job.Budget.Bounded(types.RowOf(fields...))
}

func structuredType(c *host.Call) (*types.Type, error) {
	class := c.Text(0)
	if literal, ok := c.Arg(0).(host.ClassLiteral); ok {
		class = literal.Type.Name
	}
	c.Args = c.Args[1:]
	row, err := rowType(c)
	if err != nil {
		return nil, err
	}
	return &types.Type{Root: types.Structured, Class: class, Fields: row.Fields}, nil
}

func dataTypeOf(c *host.Call) (host.Value, error) {
	if name, ok := host.Mapped(c.Arg(0)); ok {
		return dataType{name: &name}, nil
	}
	if class, ok := c.Arg(0).(host.ClassLiteral); ok && c.Name == "of" {
		return dataType{class: &class.Type}, nil
	}
	info := c.TypeOf(c.Arg(0))
	switch {
	case info == nil:
		return nil, diag.Unsupported("DataTypes.%s(%s)", c.Name, host.ClassOf(c.Arg(0)))
	case c.Name == "RAW" && !c.Job.Has(release.RawTypesHaveSerializers):
		return dataType{resolved: typeinfo.GenericOf(info.Class).LegacyType()}, nil
	case c.Name == "RAW":
		info = typeinfo.GenericOf(info.Class)
	}
	return dataType{resolved: info.ColumnType()}, nil
}

func dataTypeMethods() map[string]host.Func {
	return map[string]host.Func{
		"notNull nullable": making(func(c *host.Call) (*types.Type, error) {
			t, err := typeOf(c, c.Receiver)
			switch {
			case err != nil:
				return nil, err
			case t.Root == types.Null && c.Name == "notNull":
				return nil, diag.Table("The nullability of a NULL type cannot be disabled because the type must always be able to " +
					"contain a null value.").Explain("data-type.null")
			}
			return t.WithNotNull(c.Name == "notNull"), nil
		}),
		"bridgedTo": making(bridgedTo),
		"toString":  on(func(t dataType, c *host.Call) (host.Value, error) { return t.resolved.Summary(c.Job.Release), nil }),
	}
}

func bridgedTo(c *host.Call) (*types.Type, error) {
	t, err := typeOf(c, c.Receiver)
	if err != nil {
		return nil, err
	}
	literal, err := argument[host.ClassLiteral](c, 0)
	if err != nil {
		return nil, err
	}
	class := literal.Type.Name
	if literal.Type.Dims > 0 {
		class = c.Extract(literal.Type).Class
	}
	others := map[types.Root]string{
		types.Char: "[B", types.Varchar: "[B", types.Date: "java.sql.Date java.lang.Integer",
		types.Time: "java.sql.Time java.lang.Integer java.lang.Long", types.Timestamp: "java.sql.Timestamp",
		types.TimestampLTZ:    "java.sql.Timestamp java.lang.Integer java.lang.Long",
		types.IntervalDayTime: "java.lang.Long", types.IntervalYearMonth: "java.lang.Integer",
	}
	switch boxed := host.Box(class); {
	case class == typeinfo.DefaultClass(t):
		return t.WithConversion(""), nil
	case boxed == typeinfo.DefaultClass(t), slices.Contains(strings.Fields(others[t.Root]), boxed), !t.Is(types.Predefined):
		return t.WithConversion(class), nil
	case strings.HasPrefix(class, "java."):
		return nil, diag.Validation("Logical type '%s' does not support a conversion from or to class '%s'.",
			t.Summary(c.Job.Release), class).
			At(c.Args[0].Range).Explain("data-type.bridge", "type", t, "class", class)
	}
	return nil, diag.Unsupported("bridgedTo(%s)", class)
}
