package types

import (
	"slices"
	"strings"
)

// MaxPrecision is the most digits that a DECIMAL has.
const MaxPrecision = 38

// Common returns the type that the Table API finds for several values, as in a union or an array, or nil for none.
func Common(all ...*Type) *Type {
	found := merge(all, Common, widen)
	if found == nil {
		found = commonByCasting(all)
	}
	return withCommonNullability(found, all)
}

// LeastRestrictive returns the type that SQL finds for several values, as in a union or a CASE, or nil for none.
func LeastRestrictive(all ...*Type) *Type {
	return withCommonNullability(merge(all, LeastRestrictive, widenInSQL), all)
}

func withCommonNullability(found *Type, all []*Type) *Type {
	if found == nil || found.Root == Null {
		return nil
	}
	return found.WithNotNull(!slices.ContainsFunc(all, func(t *Type) bool { return !t.NotNull }))
}

// merge folds scalar types with pair, and nested ones child by child with common.
func merge(all []*Type, common func(...*Type) *Type, pair func(a, b *Type) *Type) *Type {
	var found *Type
	for _, t := range all {
		switch {
		case t.Root == Null:
		case found == nil:
			found = t
		case EqualIfNullable(found, t):
			if t.Attribute == Regular {
				found = found.WithAttribute(Regular)
			}
		case found.Root == t.Root && t.Is(Constructed) && len(found.Children()) == len(t.Children()):
			children := found.Children()
			for i, child := range t.Children() {
				if children[i] = common(children[i], child); children[i] == nil {
					return nil
				}
			}
			found = found.WithChildren(children)
		default:
			if found = pair(found, t); found == nil {
				return nil
			}
		}
	}
	if found != nil && found.Conversion != "" {
		return found.WithConversion("")
	}
	return found
}

func widen(a, b *Type) *Type {
	both := func(family Family) bool { return a.Is(family) && b.Is(family) }
	const days = Timestamps | 1<<Date
	switch {
	case a.Is(Datetimes) && b.Is(Intervals), a.Is(days) && b.Is(ExactNumbers):
		return a
	case b.Is(Datetimes) && a.Is(Intervals), b.Is(days) && a.Is(ExactNumbers):
		return b
	case both(CharacterStrings):
		return Sized(Varchar, max(a.Precision, b.Precision))
	case both(BinaryStrings):
		return Sized(Varbinary, max(a.Precision, b.Precision))
	case both(Integers), both(Approximates):
		return Of(max(a.Root, b.Root))
	case both(ExactNumbers):
		p1, s1 := a.Digits()
		p2, s2 := b.Digits()
		whole := min(max(p1-s1, p2-s2), MaxPrecision)
		scale := min(max(s1, s2), MaxPrecision-whole)
		return DecimalOf(whole+scale, scale)
	case a.Is(Approximates) && b.Root == Decimal:
		return Of(Double)
	case both(Numbers):
		return Of(max(a.Root, b.Root))
	case both(1 << Time), both(Timestamps):
		return Sized(max(a.Root, b.Root), max(a.Precision, b.Precision))
	case a.Root == b.Root && a.Is(Intervals):
		return &Type{
			Root: a.Root, Resolution: spanOf(a.Resolution, b.Resolution),
			Precision: max(a.Precision, b.Precision), Scale: max(a.Scale, b.Scale),
		}
	}
	return nil
}

func widenInSQL(a, b *Type) *Type {
	switch {
	case a.Root == Decimal && b.Is(Approximates):
		return Of(Double)
	case a.Is(Approximates) && b.Is(Approximates): // Calcite gives both the same precision
		return a
	case a.Is(Timestamps) && b.Is(Timestamps) && a.Root != b.Root:
		return b
	case a.Is(Timestamps) && b.Root == Date, a.Is(Datetimes) && b.Is(Intervals):
		return a
	case b.Is(Timestamps) && a.Root == Date, b.Is(Datetimes) && a.Is(Intervals):
		return b
	case a.Is(Datetimes) != b.Is(Datetimes):
		return nil
	}
	return widen(a, b)
}

// spanOf returns the interval resolution that covers two others.
func spanOf(a, b string) string {
	var used []string
	for _, unit := range []string{"YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND"} {
		if strings.Contains(a+b, unit) {
			used = append(used, unit)
		}
	}
	if len(used) <= 1 {
		return a
	}
	return used[0] + " TO " + used[len(used)-1]
}

func commonByCasting(all []*Type) *Type {
	var found *Type
	for _, t := range all {
		switch t = t.WithNotNull(false); {
		case found == nil, t.Root != Null && CastsImplicitly(found, t):
			found = t
		case !CastsImplicitly(t, found):
			return nil
		}
	}
	return found
}

// FitDecimal returns DECIMAL(precision, scale), giving up fraction digits, down to six, where there are more than 38.
func FitDecimal(precision, scale int) *Type {
	if precision <= MaxPrecision {
		return DecimalOf(precision, scale)
	}
	return DecimalOf(MaxPrecision, max(MaxPrecision-(precision-scale), min(scale, 6)))
}
