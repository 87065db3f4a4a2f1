package function

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/release"
	"tableplay/core/types"
)

// outcome is a set of the ways in which two values may stand to each other.
type outcome uint8

const (
	less outcome = 1 << iota
	equal
	greater
	// unordered is NaN beside any number, and unequal values of a type without an order.
	unordered
)

func outcomeOf(sign int) outcome { return compareNumbers(int64(sign), 0) }

// wantedBy returns the outcomes for which an operator is true, or 0 if it is no comparison.
func wantedBy(operator string) outcome {
	switch operator {
	case "equals":
		return equal
	case "notEquals":
		return less | greater | unordered
	case "lessThan":
		return less
	case "lessThanOrEqual":
		return less | equal
	case "greaterThan":
		return greater
	case "greaterThanOrEqual":
		return greater | equal
	}
	return 0
}

type comparator func(a, b value.Value) outcome

func compileComparison(s *site) Eval {
	wanted := wantedBy(s.Name)
	left, right, a, b := s.evals[0], s.evals[1], s.typeOf(0), s.typeOf(1)
	compare := s.equalityOf
	if s.Name != "equals" && s.Name != "notEquals" {
		compare = s.orderOf
	} else if a.Is(types.Datetimes) && b.Is(types.CharacterStrings) {
		right, b = s.textAsTime(1, a), a
	} else if b.Is(types.Datetimes) && a.Is(types.CharacterStrings) {
		left, a = s.textAsTime(0, b), b
	}
	if a.Is(types.Timestamps) && b.Is(types.Timestamps) && a.Root != b.Root && s.Release.Has(release.MixedTimestampComparison) {
		if a.Precision > b.Precision {
			right, b = s.operand(1, a), a
		} else {
			left, a = s.operand(0, b), b
		}
	}
	comparing := compare(a, b)
	if column, y := s.Args[0], s.Args[1].Value; column.Kind == typed.Column && !y.IsNull() && a == s.typeOf(0) && b == s.typeOf(1) {
		index := column.Index // the commonest filter, without calls for its operands
		return func(row value.Row) value.Value {
			if row[index].IsNull() {
				return value.Null
			}
			return value.Bool(comparing(row[index], y)&wanted != 0)
		}
	}
	return func(row value.Row) value.Value {
		x, y := left(row), right(row)
		if x.IsNull() || y.IsNull() {
			return value.Null
		}
		return value.Bool(comparing(x, y)&wanted != 0)
	}
}

// textAsTime reads a string that is tested for equality with a time. A literal must parse; a column gives NULL.
func (s *site) textAsTime(i int, to *types.Type) Eval {
	convert, _ := s.casts().New(s.typeOf(i), to)
	if literal := s.Args[i].Value; s.isLiteral(i) && !literal.IsNull() {
		if _, failure := convert(literal); failure != nil {
			return s.refuse(diag.Validation("Error when casting literal. Error when casting %s to %s.", s.summary(s.typeOf(i)),
				s.summary(to)).
				Explain("cast-failed", "value", literal.Str(), "type", to.WithNotNull(false)))
		}
	}
	return func(row value.Row) value.Value {
		v := s.evals[i](row)
		if !v.IsNull() {
			v, _ = convert(v)
		}
		return v
	}
}

func sameOrNot(same bool) outcome {
	if same {
		return equal
	}
	return unordered
}

// equalityOf returns the test of equality between two types.
func (s *site) equalityOf(a, b *types.Type) comparator {
	switch {
	case a.Is(types.Numbers) && b.Is(types.CharacterStrings), b.Is(types.Numbers) && a.Is(types.CharacterStrings):
		if s.Release.Has(release.TextNeverEqualsNumber) {
			s.refuse(explainTextAgainstNumber(s,
				diag.Validation("implicit type conversion between %s and %s is not supported now", a.Root, b.Root)))
		}
		return func(_, _ value.Value) outcome { return unordered }
	case a.Is(types.CharacterStrings) && b.Is(types.CharacterStrings):
		return func(a, b value.Value) outcome { return sameOrNot(a.Str() == b.Str()) }
	case a.Is(types.Numbers) && b.Is(types.Numbers), a.Is(types.Timestamps) && b.Is(types.Timestamps):
	case a.Root == types.Time && b.Root == types.Time && a.Precision != b.Precision && s.Release.Has(release.TimeKeepsMillis):
		s.refuse(diag.Reject(cast.CodeGenException, "Incomparable types: %s and %s", s.summary(a), s.summary(b)))
	case a.Root == types.Structured && !a.Inline && s.Release.Has(release.InlineStructuredTypes):
		s.refuse(diag.Validation("Equality is not supported on structured type %s.", s.summary(a)))
	case a.Root == types.Row && s.Args[0].IsCall("row") != s.Args[1].IsCall("row") && !s.Release.Has(release.FieldwiseRowEquality):
		s.odd("odd-value.row-equality")
		return func(_, _ value.Value) outcome { return unordered }
	case types.Interoperable(a, b) && (len(a.Children()) > 0 || a.Root == types.Raw):
		// Two constructed arrays are compared as bytes. Otherwise a NULL inside an array or a map equals nothing.
		nullsDiffer := a.Is(types.Collections|1<<types.Map) && !(s.Args[0].IsCall("array") && s.Args[1].IsCall("array"))
		return func(a, b value.Value) outcome { return sameOrNot(sameContents(a, b) && !(nullsDiffer && holdsNull(a))) }
	case !types.Interoperable(a, b) && (isReference(a) && !a.Is(types.Timestamps) || isReference(b) && !b.Is(types.Timestamps)):
		s.odd("odd-value.never-equal", "left", a.WithNotNull(false), "right", b.WithNotNull(false))
		return func(_, _ value.Value) outcome { return unordered }
	}
	return s.orderOf(a, b)
}

// isReference reports whether generated code holds a type's values in objects, and so falls back on their equals.
func isReference(t *types.Type) bool {
	return !t.Is(types.Integers | types.Approximates | types.Intervals | 1<<types.Boolean | 1<<types.Date | 1<<types.Time)
}

func holdsNull(v value.Value) bool {
	return slices.ContainsFunc(v.List(), value.Value.IsNull) ||
		slices.ContainsFunc(v.Entries(), func(e value.Entry) bool { return e.Value.IsNull() })
}

// sameContents is [value.Equal], but for taking the entries of two maps in any order.
func sameContents(a, b value.Value) bool {
	const searchedEntries = 32 // the most that are quicker to walk through than to index
	switch {
	case a.Kind() != value.MapKind:
		return value.Equal(a, b)
	case len(a.Entries()) != len(b.Entries()):
		return false
	case len(b.Entries()) <= searchedEntries:
		return !slices.ContainsFunc(a.Entries(), func(e value.Entry) bool {
			other, found := lookUp(b, e.Key)
			return !found || !value.Equal(e.Value, other)
		})
	}
	others := map[string]value.Value{}
	for _, e := range slices.Backward(b.Entries()) { // of equal keys the first counts
		others[string(value.AppendKey(nil, e.Key))] = e.Value
	}
	return !slices.ContainsFunc(a.Entries(), func(e value.Entry) bool {
		other, found := others[string(value.AppendKey(nil, e.Key))]
		return !found || !value.Equal(e.Value, other)
	})
}

// orderOf returns the comparison of two types. Numbers are promoted as Java promotes them.
func (s *site) orderOf(a, b *types.Type) comparator {
	either := func(family types.Family) bool { return a.Is(family) || b.Is(family) }
	switch numbers := a.Is(types.Numbers) && b.Is(types.Numbers); {
	case a.Root == types.Null || b.Root == types.Null:
	case numbers && either(1<<types.Decimal) && either(types.Approximates):
		return func(a, b value.Value) outcome {
			return outcomeOf(javanum.CompareDoubles(cast.Double(a), cast.Double(b)))
		}
	case numbers && either(1<<types.Decimal):
		return func(a, b value.Value) outcome {
			x, _ := cast.BigDecimal(a)
			y, _ := cast.BigDecimal(b)
			return outcomeOf(x.Cmp(y))
		}
	case a.Is(types.Approximates) && b.Is(types.Approximates):
		return func(a, b value.Value) outcome { return compareNumbers(a.Float(), b.Float()) }
	case a.Root == types.Double && b.Is(types.Integers):
		return func(a, b value.Value) outcome { return compareNumbers(a.Float(), float64(b.Int())) }
	case numbers && either(1<<types.Double):
		return func(a, b value.Value) outcome { return compareNumbers(cast.Double(a), cast.Double(b)) }
	case numbers && either(1<<types.Float):
		return func(a, b value.Value) outcome {
			return compareNumbers(float32(cast.Double(a)), float32(cast.Double(b)))
		}
	case numbers:
		return func(a, b value.Value) outcome { return compareNumbers(a.Int(), b.Int()) }
	case either(types.Constructed | 1<<types.Structured | 1<<types.Raw):
		if !a.Is(types.Predefined) {
			b = a
		}
		s.refuse(diag.Reject(cast.CodeGenException, "Comparable type expected, but was '%s'.", s.summary(b)))
	case either(1 << types.Decimal):
		s.brokenCode()
	case !types.Interoperable(a, b) && (a.Root != b.Root || !a.Is(types.Datetimes)):
		s.refuse(diag.Reject(cast.CodeGenException, "Incomparable types: %s and %s", s.summary(a), s.summary(b)))
	case a.Is(types.BinaryStrings):
		return func(a, b value.Value) outcome { return outcomeOf(strings.Compare(a.Str(), b.Str())) }
	}
	return func(a, b value.Value) outcome { return outcomeOf(value.Compare(a, b)) }
}

func compareNumbers[N int64 | float32 | float64](a, b N) outcome {
	switch {
	case a < b:
		return less
	case a > b:
		return greater
	}
	return sameOrNot(a == b)
}

func compileExtreme(sign int) code {
	return func(s *site) Eval {
		for i := range s.evals {
			if s.Type.Is(types.Numbers) {
				s.evals[i] = s.operand(i, s.Type)
			} else if s.typeOf(i).Is(types.BinaryStrings) || isReference(s.typeOf(i)) != isReference(s.Type) {
				return s.brokenCode()
			}
			if !s.typeOf(i).Is(types.Predefined) {
				s.orderOf(s.typeOf(i), s.typeOf(i))
			}
		}
		return s.apply(func(_ *site, args []value.Value) value.Value {
			return slices.MaxFunc(args, func(a, b value.Value) int { return sign * compareBoxed(a, b) })
		}, true)
	}
}

// compareBoxed is compareTo of Java's objects, which unlike its operators gives NaN and -0.0 a place.
func compareBoxed(a, b value.Value) int {
	if a.Kind() == value.FloatKind && b.Kind() == value.FloatKind {
		return javanum.CompareDoubles(a.Float(), b.Float())
	}
	return value.Compare(a, b)
}
