package types

import "slices"

// Family is a set of roots. The named ones follow Flink's LogicalTypeFamily.
type Family uint32

// The families.
const (
	CharacterStrings Family = 1<<Char | 1<<Varchar
	BinaryStrings    Family = 1<<Binary | 1<<Varbinary
	Integers         Family = 1<<TinyInt | 1<<SmallInt | 1<<Integer | 1<<BigInt
	ExactNumbers            = Integers | 1<<Decimal
	Approximates     Family = 1<<Float | 1<<Double
	Numbers                 = ExactNumbers | Approximates
	Timestamps       Family = 1<<Timestamp | 1<<TimestampLTZ
	Datetimes               = Timestamps | 1<<Date | 1<<Time
	Intervals        Family = 1<<IntervalYearMonth | 1<<IntervalDayTime
	Predefined              = CharacterStrings | BinaryStrings | Numbers | Datetimes | Intervals | 1<<Boolean
	Collections      Family = 1<<Array | 1<<Multiset
	Constructed             = Collections | 1<<Map | 1<<Row
)

// Is reports whether t belongs to a family.
func (t *Type) Is(family Family) bool { return family&(1<<t.Root) != 0 }

// String returns the name of the root in Flink's LogicalTypeRoot.
func (r Root) String() string {
	switch r {
	case Integer:
		return "INTEGER"
	case Time:
		return "TIME_WITHOUT_TIME_ZONE"
	case Timestamp:
		return "TIMESTAMP_WITHOUT_TIME_ZONE"
	case TimestampLTZ:
		return "TIMESTAMP_WITH_LOCAL_TIME_ZONE"
	case IntervalYearMonth:
		return "INTERVAL_YEAR_MONTH"
	case IntervalDayTime:
		return "INTERVAL_DAY_TIME"
	case Structured:
		return "STRUCTURED_TYPE"
	}
	return keywords[r]
}

// Months returns INTERVAL MONTH, the type of lit(1).months().
func Months() *Type { return &Type{Root: IntervalYearMonth, Resolution: "MONTH", Precision: 2} }

// Millis returns INTERVAL SECOND(3), the type of lit(1).seconds().
func Millis() *Type {
	return &Type{Root: IntervalDayTime, Resolution: "SECOND", Precision: 2, Scale: 3}
}

// Children returns the types inside t: a map's key and value, an element, or the fields.
func (t *Type) Children() []*Type {
	switch {
	case t.Key != nil:
		return []*Type{t.Key, t.Elem}
	case t.Elem != nil:
		return []*Type{t.Elem}
	}
	var children []*Type
	for _, field := range t.Fields {
		children = append(children, field.Type)
	}
	return children
}

// WithChildren returns t with other types inside it, in the order of [Type.Children].
func (t *Type) WithChildren(children []*Type) *Type {
	changed := *t
	switch {
	case t.Key != nil:
		changed.Key, changed.Elem = children[0], children[1]
	case t.Elem != nil:
		changed.Elem = children[0]
	default:
		changed.Fields = slices.Clone(t.Fields)
		for i, child := range children {
			changed.Fields[i].Type = child
		}
	}
	return &changed
}

// Digits returns the precision and scale of an exact number.
func (t *Type) Digits() (precision, scale int) {
	switch t.Root {
	case TinyInt:
		return 3, 0
	case SmallInt:
		return 5, 0
	case Integer:
		return 10, 0
	case BigInt:
		return 19, 0
	}
	return t.Precision, t.Scale
}

// Equal is Flink's equality of logical types, which ignores time attributes and conversion classes.
func Equal(a, b *Type) bool { return a.NotNull == b.NotNull && EqualIfNullable(a, b) }

// EqualIfNullable reports whether two types differ at most in their own nullability.
func EqualIfNullable(a, b *Type) bool {
	return a == b || a.Root == b.Root && a.Precision == b.Precision && a.Scale == b.Scale && a.Resolution == b.Resolution &&
		a.Class == b.Class && a.Legacy == b.Legacy && slices.Equal(Names(a.Fields), Names(b.Fields)) &&
		slices.EqualFunc(a.Children(), b.Children(), Equal)
}

// HasLegacy reports whether t, or a type inside it, is one of the legacy types.
func (t *Type) HasLegacy() bool {
	return t.Legacy != "" || slices.ContainsFunc(t.Children(), (*Type).HasLegacy)
}
