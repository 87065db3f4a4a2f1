package function

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
)

// check runs a function's own validation, if it has one, and returns its complaint.
func (l legacyCall) check() (complaint string, checked bool) {
	all := func(family types.Family) bool {
		return !slices.ContainsFunc(l.types(), func(t *types.Type) bool { return !t.Is(family) })
	}
	unless := func(ok bool, format string) (string, bool) {
		if ok {
			return "", true
		}
		return l.fill(format), true
	}
	const both = "'{x0}' : '{t0}' and '{x1}' : '{t1}'."
	switch l.name {
	case "plus":
		return unless(all(types.Numbers) || l.shifts() || l.typeOf(0).Is(types.CharacterStrings) ||
			l.typeOf(1).Is(types.CharacterStrings),
			"The arithmetic '{this}' requires input that is numeric, string, time intervals of the same type, "+
				"or a time interval and a time point type, but was "+both)
	case "minus":
		return unless(all(types.Numbers) || l.shifts(), "The arithmetic '{this}' requires inputs that are numeric, "+
			"time intervals of the same type, or a time interval and a time point type, but was "+both)
	case "times", "divide", "mod":
		return unless(all(types.Numbers), "The arithmetic '{this}' requires both operands to be numeric, but was "+both)
	case "minusPrefix":
		return unless(all(types.Numbers|types.Intervals),
			"The arithmetic '{this}' requires input that is numeric or a time interval type, but was '{t0}'.")
	case "equals":
		return unless(all(types.Numbers) || l.alike(0, 1), "Equality predicate on incompatible types: {t0} and {t1}")
	case "notEquals":
		return unless(all(types.Numbers) || l.alike(0, 1), "Inequality predicate on incompatible types: {t0} and {t1}")
	case "lessThan", "lessThanOrEqual", "greaterThan", "greaterThanOrEqual":
		return unless(all(types.Numbers) || all(types.Predefined&^types.BinaryStrings) && l.alike(0, 1),
			"Comparison is only supported for numeric types and comparable types of same type, got {t0} and {t1}")
	case "between", "notBetween":
		return unless(all(types.Numbers) || all(types.Predefined) && l.identical(0, 1) && l.identical(0, 2),
			"Between is only supported for numeric types and identical comparable types, but got {t0}, {t1} and {t2}")
	case "and", "or":
		return unless(all(1<<types.Boolean), "{this} only accepts children of Boolean type, get {x0} : {t0} and {x1} : {t1}")
	case "not":
		return unless(all(1<<types.Boolean), "Not operator requires a boolean expression as input, but {x0} is of type {t0}")
	case "ifThenElse":
		return unless(l.typeOf(0).Root == types.Boolean &&
			(l.identical(1, 2) || l.typeOf(1).Root == types.Decimal && l.typeOf(2).Root == types.Decimal),
			"If should have boolean condition and same type of ifTrue and ifFalse, get ({t0}, {t1}, {t2})")
	case "cast":
		return unless(l.args[1].Kind == typed.TypeLiteral &&
			legacyCasts(l.typeOf(0), l.typeOf(1)), "Unsupported cast from '{t0}' to '{t1}'")
	case "abs", "cosh", "sinh", "sin", "cos", "tan", "tanh", "cot", "asin", "acos", "atan", "degrees", "radians":
		return unless(all(types.Numbers), title(l.name)+" requires numeric types, get {t0} here")
	case "sign", "atan2":
		return unless(l.typeOf(len(l.args)-1).Is(types.Numbers),
			fmt.Sprintf("%s requires numeric types, get {t%d} here", l.name, len(l.args)-1))
	case "round":
		return unless(l.typeOf(0).Is(types.Numbers), "round left :{x0} requires numeric types, get {t0} here")
	case "bin":
		return unless(all(types.Integers), "Bin requires integer types but was '{t0}'.")
	case "hex":
		return unless(all(types.Integers|types.CharacterStrings), "hex() requires an integer or string input but was '{t0}'.")
	case "charLength", "initCap", "lower":
		return unless(all(types.CharacterStrings), title(l.name)+" operator requires String input, but {x0} is of type {t0}")
	case "like", "similar":
		return unless(all(types.CharacterStrings),
			title(l.name)+" operator requires (String, String) input, but ({x0}, {x1}) is of type ({t0}, {t1})")
	case "trim":
		if !l.typeOf(2).Is(types.CharacterStrings) {
			return unless(false, "String expected for trimString, get {t2}")
		}
		return unless(l.typeOf(3).Is(types.CharacterStrings), "String expected for str, get {t3}")
	case "element":
		return unless(all(1<<types.Array), "Array expected but was '{t0}'.")
	case "cardinality":
		return unless(all(1<<types.Map|types.Collections), "Array or map expected but was '{t0}'.")
	case "isNull", "isNotNull", "isTrue", "isFalse", "isNotTrue", "isNotFalse", "dateFormat":
		return "", true
	}
	if complaint, checked = l.checkAccess(); !checked {
		complaint, checked = l.checkTemporal()
	}
	return l.fill(complaint), checked
}

func (l legacyCall) checkAccess() (complaint string, checked bool) {
	switch l.name {
	case "in":
		names := lists.Map(l.args[1:], InfoName)
		if len(slices.Compact(slices.Clone(names))) > 1 {
			complaint = "Types on the right side of the IN operator must be the same, got " + strings.Join(names, ", ") + "."
		} else if !l.identical(0, 1) && (!l.typeOf(0).Is(types.Numbers) || !l.typeOf(1).Is(types.Numbers)) {
			complaint = "IN operator on incompatible types: {t0} and {t1}."
		}
	case "get":
		switch {
		case !l.typeOf(0).IsComposite():
			complaint = "Cannot access field of non-composite type '{t0}'."
		case fieldIndex(l.typeOf(0), l.args[1]) >= 0:
		case l.typeOf(1).Is(types.CharacterStrings):
			complaint = "Field name '{x1}' could not be found."
		default:
			complaint = "Field index '{x1}' exceeds arity."
		}
	case "at":
		switch position, literal := l.constant(1); {
		case l.typeOf(0).Root == types.Map && InfoName(l.args[1]) != infoNameOf(l.typeOf(0).Key):
			complaint = "Map entry access needs a valid key of type '" + infoNameOf(l.typeOf(0).Key) + "', found '{t1}'."
		case l.typeOf(0).Root == types.Map:
		case l.typeOf(0).Root != types.Array:
			complaint = "Array or map expected but was '{t0}'."
		case l.typeOf(1).Root != types.Integer:
			complaint = "Array element access needs an integer index but was '{t1}'."
		case literal && position < 1:
			complaint = "Array element access needs an index starting at 1 but was {x1}."
		}
	default:
		return "", false
	}
	return complaint, true
}

func (l legacyCall) checkTemporal() (complaint string, checked bool) {
	const dates, clocks = 1<<types.Date | 1<<types.Timestamp, 1<<types.Time | 1<<types.Timestamp
	supports := func(unit, operand int, families map[string]types.Family) bool {
		for units, family := range families {
			if isOneOf(l.args[unit].Value.Str(), units) {
				t := l.typeOf(operand)
				return t.Is(family) && (t.Root != types.Timestamp || t.Precision == 3 || l.name != "extract")
			}
		}
		return false
	}
	switch rounds := l.name == "floor" || l.name == "ceil"; {
	case rounds && len(l.args) == 1 && !l.typeOf(0).Is(types.Numbers):
		complaint = title(l.name) + " requires numeric types, get {t0} here"
	case rounds && len(l.args) == 1:
	case rounds && !l.typeOf(0).Is(timePoints):
		complaint = "Temporal ceil/floor operator requires Time Point input, but {x0} is of type {t0}"
	case rounds:
		if !supports(1, 0, map[string]types.Family{"YEAR MONTH": dates, "DAY": 1 << types.Timestamp,
			"HOUR MINUTE SECOND": clocks}) {
			complaint = "Temporal ceil/floor operator does not support unit '{x1}' for input of type '{t0}'."
		}
	case l.name == "extract" && !l.typeOf(1).Is(dates|clocks|types.Intervals):
		complaint = "Extract operator requires Temporal input, but {x1} is of type {t1}"
	case l.name == "extract":
		if !supports(0, 1, map[string]types.Family{
			"YEAR QUARTER MONTH WEEK DAY": dates | types.Intervals, "HOUR MINUTE SECOND": clocks | 1<<types.IntervalDayTime,
		}) {
			complaint = "Extract operator does not support unit '{x0}' for input of type '{t1}'."
		}
	case l.name == "timestampDiff" && !l.typeOf(1).Is(timePoints):
		complaint = "{this} requires an input time point type, but timePoint1 is of type '{t1}'."
	case l.name == "timestampDiff" && !l.typeOf(2).Is(timePoints):
		complaint = "{this} requires an input time point type, but timePoint2 is of type '{t2}'."
	case l.name == "timestampDiff":
		isDated := func(t *types.Type) bool { return t.Root == types.Date || t.Root == types.Timestamp && t.Precision == 3 }
		if !isDated(l.typeOf(1)) && !isDated(l.typeOf(2)) || checkDiffUnit(l.call, nil) != "" {
			complaint = "{this} operator does not support unit '{x0}' for input of type ('{t1}', '{t2}')."
		}
	case l.name == "temporalOverlaps" && !l.typeOf(0).Is(timePoints):
		complaint = "TemporalOverlaps operator requires leftTimePoint to be of type Time Point, but get {t0}."
	case l.name == "temporalOverlaps":
		if !l.identical(0, 2) {
			complaint = "TemporalOverlaps operator requires leftTimePoint and rightTimePoint to be of same type."
		}
	default:
		return "", false
	}
	return complaint, true
}

// identical compares the TypeInformation of two arguments, and alike their logical types.
func (l legacyCall) identical(i, j int) bool {
	name := func(e *typed.Expr) string {
		if e.Type.Attribute != types.Regular {
			return "Timestamp"
		}
		return InfoName(e)
	}
	a, b := name(l.args[i]), name(l.args[j])
	return a == b || a == "LocalDateTime" && strings.HasPrefix(b, "Timestamp(")
}

func (l legacyCall) alike(i, j int) bool {
	a, b := l.typeOf(i), l.typeOf(j)
	return l.identical(i, j) || a.Is(timePoints) && types.EqualIfNullable(a, b) || a.Root == types.Row && types.Interoperable(a, b)
}

func (l legacyCall) shifts() bool {
	a, b := l.typeOf(0), l.typeOf(1)
	return a.Is(types.Intervals) && (a.Root == b.Root || b.Is(timePoints)) || a.Is(timePoints) && b.Is(types.Intervals)
}

func legacyCasts(from, to *types.Type) bool {
	const plain = types.Numbers | 1<<types.Boolean
	pair := func(a, b types.Family) bool { return from.Is(a) && to.Is(b) || from.Is(b) && to.Is(a) }
	switch {
	case types.Equal(throughTypeInformation(from), throughTypeInformation(to)), to.Is(types.CharacterStrings):
		return true
	case from.Is(types.CharacterStrings):
		return to.Is(plain | types.Datetimes)
	}
	return pair(plain, plain) || pair(types.Datetimes, types.Timestamps) ||
		pair(types.Numbers&^(1<<types.Decimal), 1<<types.Timestamp) ||
		pair(1<<types.Integer, 1<<types.Date|1<<types.Time|1<<types.IntervalYearMonth) ||
		pair(1<<types.BigInt, 1<<types.IntervalDayTime)
}

func title(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
