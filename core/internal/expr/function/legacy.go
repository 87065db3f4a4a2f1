package function

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
)

// inferLegacy types a call as 1.11 does, by TypeInformation: every type is nullable and every string a STRING.
// It replaces the call's arguments by their casts.
func (f *Function) inferLegacy(c *call) (*types.Type, *diag.Failure) {
	if least, most := f.takes.counts(c.release); len(c.args) < least || len(c.args) > most {
		return nil, diag.Validation("Invalid number of arguments for function.")
	}
	if slices.ContainsFunc(c.args, isUntypedNull) {
		return nil, diag.Table("Unsupported conversion from data type 'NULL' (conversion class: java.lang.Object) to type information. " +
			"Only data types that originated from type information fully support a reverse conversion.").
			Explain("argument-types.untyped-null")
	}
	if slices.ContainsFunc(c.args, func(e *typed.Expr) bool {
		return isLiteral(e) && strings.Contains(e.Type.Resolution, " TO ")
	}) {
		return nil, diag.Reject("java.util.NoSuchElementException", "No value present").Explain("argument-types.duration")
	}
	l := legacyCall{call: c, name: f.Name}
	if complaint, checked := l.check(); complaint != "" {
		return nil, diag.Validation("%s", complaint)
	} else if !checked {
		if failure := l.castArguments(f); failure != nil {
			return nil, failure
		}
	}
	typical := len(c.args) / 3 // the argument that a result takes after: the first, or the one after a condition
	var t *types.Type
	switch f.Name {
	case "plus", "minus", "times", "divide", "mod":
		t = l.arithmeticType(f)
	case "concat":
		t = types.String()
	case "currentTimestamp":
		t = types.Sized(types.Timestamp, 3)
	case "truncate", "ifThenElse":
		t = l.unwrapped().typeOf(typical)
	default:
		t = f.gives(l.unwrapped())
	}
	if t != nil && t.Root == types.Decimal && f.Group != "conversion" && (f.Group != "arithmetic" || len(c.args) == 1) &&
		isAnyBigDecimal(c.args[typical]) {
		return anyBigDecimal(), nil
	}
	if _, literal := c.constant(1); f.Name == "round" && c.typeOf(0).Root == types.Decimal && !literal {
		t = nil
	}
	if t == nil {
		return nil, diag.Table("This will not happen here!")
	}
	if strings.HasPrefix(f.Name, "current") || strings.HasPrefix(f.Name, "local") {
		t = t.WithConversion(map[types.Root]string{types.Date: "java.sql.Date", types.Time: "java.sql.Time",
			types.Timestamp: "java.sql.Timestamp"}[t.Root])
	}
	if f.Name == "plus" || f.Name == "floor" || f.Name == "ceil" {
		return throughTypeInformation(t).WithAttribute(t.Attribute), nil
	}
	return throughTypeInformation(t), nil
}

// throughTypeInformation returns what is left of a type that has been converted to TypeInformation and back.
func throughTypeInformation(t *types.Type) *types.Type {
	switch {
	case t.Legacy != "":
		return t
	case t.Is(types.CharacterStrings):
		return types.String()
	case t.Is(types.BinaryStrings):
		return types.Bytes()
	case t.Root == types.Decimal:
		wrapped := types.DecimalOf(t.Precision, t.Scale)
		wrapped.Legacy = "LEGACY('RAW', 'ANY<java.math.BigDecimal, rO0AB>')"
		return wrapped
	case t.Root == types.Timestamp && t.Precision != 3:
		wrapped := types.Sized(types.Timestamp, t.Precision)
		wrapped.Legacy = "LEGACY('RAW', 'ANY<java.time.LocalDateTime, rO0AB>')"
		return wrapped
	case t.Root == types.Time:
		return types.Sized(types.Time, 0).WithConversion(t.Conversion)
	case t.Root == types.IntervalYearMonth:
		return types.Months()
	case t.Root == types.IntervalDayTime:
		return types.Millis()
	case t.Is(types.Constructed):
		children := t.Children()
		for i, child := range children {
			children[i] = throughTypeInformation(child)
		}
		t = t.WithChildren(children)
	}
	return t.WithNotNull(false).WithAttribute(types.Regular)
}

// timePoints are the types that 1.11 counts as such, which TIMESTAMP_LTZ is not.
const timePoints = types.Datetimes &^ (1 << types.TimestampLTZ)

// legacyCall is a call that is being typed by the rules of 1.11.
type legacyCall struct {
	*call
	name string
}

// anyBigDecimal is the type of Types.BIG_DEC, which has no precision of its own.
func anyBigDecimal() *types.Type {
	t := types.DecimalOf(types.MaxPrecision, 18)
	t.Legacy = "LEGACY('DECIMAL', 'DECIMAL')"
	return t
}

// isAnyBigDecimal reports whether the old planner takes an expression for a BIG_DEC, as it does every decimal literal.
func isAnyBigDecimal(e *typed.Expr) bool {
	return e.Type.Root == types.Decimal && (isLiteral(e) || e.Kind == typed.Call && e.Type.Legacy == anyBigDecimal().Legacy)
}

// unwrapped returns the call with decimals as the old planner sees them.
func (l legacyCall) unwrapped() *call {
	args := slices.Clone(l.args)
	for i, arg := range args {
		if isAnyBigDecimal(arg) {
			args[i] = arg.WithType(types.DecimalOf(types.MaxPrecision, 18))
		} else if arg.Type.Root == types.Decimal {
			args[i] = arg.WithType(plannedType(l.release, arg.Type))
		}
	}
	return l.with(args...)
}

// castArguments is the rule for functions that just list their types: a number widens, and anything becomes a string.
func (l legacyCall) castArguments(f *Function) *diag.Failure {
	at := slices.IndexFunc(f.takes.signatures, func(s signature) bool { return s.allows(len(l.args), l.release) })
	if at < 0 {
		return diag.Validation("Invalid number of arguments for function.")
	}
	args := slices.Clone(l.args)
	for i, arg := range args {
		wanted := f.takes.signatures[at].param(i).natural(types.Of(types.Double))
		if f.Name == "truncate" && i == 0 || wanted == nil || InfoName(arg) == infoNameOf(wanted) {
			continue
		}
		widens := arg.Type.Is(types.Integers|types.Approximates) && wanted.Is(types.Numbers) && arg.Type.Root < wanted.Root
		if !widens && wanted.Root != types.Varchar {
			return diag.Validation("Incompatible type of argument: %s Expected: %s", summaryText(arg), infoNameOf(wanted))
		}
		args[i] = Cast(arg, wanted)
	}
	l.args = args
	return nil
}

func (l legacyCall) arithmeticType(f *Function) *types.Type {
	a, b := plannedType(l.release, l.typeOf(0)), plannedType(l.release, l.typeOf(1))
	switch {
	case a.Is(types.CharacterStrings) || b.Is(types.CharacterStrings):
		return types.String()
	case f.Name == "mod" && (b.Root == types.Decimal || a.Root != types.Decimal && b.Root > a.Root):
		return l.unwrapped().typeOf(1)
	case f.Name == "mod":
		return l.unwrapped().typeOf(0)
	case a.Is(types.Datetimes):
		return l.typeOf(0)
	case b.Is(types.Datetimes):
		return l.typeOf(1)
	}
	if a.Is(types.Approximates) && b.Is(types.Approximates) {
		return types.Common(a, b)
	}
	return f.sqlResult()(l.unwrapped())
}
