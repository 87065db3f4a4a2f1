package types

import (
	"slices"
	"strings"
)

// castSources gives the roots that become the target without being asked, and those that need a cast.
func castSources(target Root) (implicit, explicit Family) {
	const toNumber = Numbers | CharacterStrings | Timestamps | 1<<Boolean
	const toText = Predefined | Constructed | 1<<Raw | 1<<Structured | 1<<Bitmap
	switch target {
	case Char:
		return 0, toText
	case Varchar:
		return CharacterStrings, toText
	case Boolean:
		return 0, CharacterStrings | Integers
	case Binary:
		return 0, CharacterStrings | BinaryStrings | 1<<Raw
	case Varbinary:
		return BinaryStrings, CharacterStrings | 1<<Raw
	case TinyInt, SmallInt, Integer, BigInt:
		return Integers & (1<<target - 1), toNumber
	case Float:
		return ExactNumbers, toNumber
	case Decimal, Double:
		return Numbers, toNumber
	case Date, Time:
		return 1 << Timestamp, Timestamps | CharacterStrings
	case Timestamp, TimestampLTZ:
		return Timestamps, Datetimes | CharacterStrings | Numbers
	case IntervalYearMonth, IntervalDayTime:
		return 0, CharacterStrings
	}
	return 0, 0
}

// CastsImplicitly reports whether Flink converts one type to another unasked, as for an argument or a sink's column.
func CastsImplicitly(from, to *Type) bool { return casts(from, to, false) }

// CastsExplicitly reports whether Flink accepts a cast between the types.
func CastsExplicitly(from, to *Type) bool { return casts(from, to, true) }

func casts(from, to *Type, asked bool) bool {
	const nested = Constructed | 1<<Structured
	switch {
	case !asked && !from.NotNull && to.NotNull:
		return false
	case from.Root == Null, EqualIfNullable(from, to):
		return true
	case from.Is(Intervals) && to.Is(ExactNumbers):
		return !strings.Contains(from.Resolution, " TO ")
	case from.Is(ExactNumbers) && to.Is(Intervals):
		return !strings.Contains(to.Resolution, " TO ")
	case from.Is(nested) && to.Is(nested):
		return sameShape(from, to) &&
			slices.EqualFunc(from.Children(), to.Children(), func(a, b *Type) bool { return casts(a, b, asked) })
	case to.Root == Raw, to.Root == Symbol:
		return false
	}
	implicit, explicit := castSources(to.Root)
	return from.Root == to.Root || from.Is(implicit) || asked && from.Is(explicit)
}

func sameShape(a, b *Type) bool {
	if a.Root == b.Root {
		return a.Class == b.Class
	}
	return a.IsComposite() && b.IsComposite()
}

// NeedsNoCast reports whether every value of one type is, as it stands, a value of the other.
func NeedsNoCast(from, to *Type) bool {
	switch {
	case !from.NotNull && to.NotNull:
		return false
	case to.Root == Varchar && from.Is(CharacterStrings), to.Root == Varbinary && from.Is(BinaryStrings):
		return from.Precision <= to.Precision
	case len(from.Children()) > 0 && from.Legacy == to.Legacy:
		return sameShape(from, to) && slices.EqualFunc(from.Children(), to.Children(), NeedsNoCast)
	}
	return EqualIfNullable(from, to)
}

// Interoperable reports whether the planner's generated code holds values of both types in the same way.
func Interoperable(a, b *Type) bool {
	switch {
	case a.Is(CharacterStrings) && b.Is(CharacterStrings), a.Is(BinaryStrings) && b.Is(BinaryStrings):
		return true
	case a.Root != b.Root:
		return false
	case a.Is(Constructed):
		return slices.EqualFunc(a.Children(), b.Children(), Interoperable)
	}
	return a.Is(Intervals) || EqualIfNullable(a, b)
}

// Comparable reports whether the Table API lets values of two types be compared.
func Comparable(a, b *Type) bool {
	switch {
	case a.Legacy != "", b.Legacy != "", a.Root == Null, b.Root == Null:
		return true
	case a.Root == b.Root && a.Is(Constructed):
		return slices.EqualFunc(a.Children(), b.Children(), Comparable)
	case a.Root == b.Root:
		return a.Root != Raw && (a.Root != Structured || a.Inline && EqualIfNullable(a, b))
	}
	return slices.ContainsFunc([]Family{Numbers, Datetimes, CharacterStrings, BinaryStrings}, func(f Family) bool {
		return a.Is(f) && b.Is(f)
	})
}
