package function

import (
	"fmt"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// explainTimeArithmetic covers a time minus a time, and a time plus or minus a plain number.
func explainTimeArithmetic(failure *diag.Failure, f *Function, c *call, w writer) bool {
	if f.Name != "plus" && f.Name != "minus" || len(c.args) != 2 || !c.typeOf(0).Is(types.Datetimes) {
		return false
	}
	left, right, inDays := c.args[0], c.args[1], c.typeOf(0).Root == types.Date
	switch {
	case f.Name == "minus" && right.Type.Is(types.Datetimes):
		function, unit := "timestampDiff", "SECOND"
		if inDays {
			unit = "DAY"
		}
		if w.sql {
			function = "TIMESTAMPDIFF"
		} else if w.syntax != expr.String {
			unit = "TimePointUnit." + unit
		}
		failure.Explain("argument-types.time-difference", "function", function)
		if left.Kind == typed.Column && right.Kind == typed.Column {
			code := fmt.Sprintf("%s(%s, %s, %s)", function, unit, w.reference(right.Name), w.reference(left.Name))
			failure.WithFix(diag.Say("argument-types.write", "code", code), source.Replace(c.at, code))
		}
	case right.Type.Is(types.Numbers):
		failure.Explain("argument-types.time-number", "left", describe(c, 0), "example", w.interval(5, inDays))
		if isLiteral(right) && right.Type.Is(types.Integers) && !right.Range.IsZero() {
			code := w.interval(right.Value.Int(), inDays)
			failure.WithFix(diag.Say("argument-types.write", "code", code), source.Replace(right.Range, code))
		}
	default:
		return false
	}
	return true
}

// interval spells so many days or seconds. Whole thousands are taken for milliseconds, as the DataStream API counts.
func (w writer) interval(count int64, inDays bool) string {
	unit, method := "SECOND", "seconds"
	if inDays {
		unit, method = "DAY", "days"
	} else if count%1000 == 0 {
		count /= 1000
	}
	switch {
	case w.sql && count > 99:
		return fmt.Sprintf("INTERVAL '%d' %s(%d)", count, unit, len(fmt.Sprint(count)))
	case w.sql:
		return fmt.Sprintf("INTERVAL '%d' %s", count, unit)
	case w.syntax == expr.Java:
		return fmt.Sprintf("lit(%d).%s()", count, method)
	}
	return fmt.Sprintf("%d.%s", count, method)
}
