package function

import (
	"fmt"
	"math"
	"strings"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

const nanoDigits = 9

// checkFineEpoch returns why a release that checks the literals of TO_TIMESTAMP_LTZ refuses one, or "".
func checkFineEpoch(c *call) string {
	if !c.release.Has(release.FineEpochs) || len(c.args) < 2 {
		return ""
	}
	if c.typeOf(0).Root == types.Null && c.typeOf(1).Is(types.Numbers) { // an untyped NULL is taken for text
		return invalidInput
	}
	if precision, literal := c.constant(1); literal && (precision < 0 || precision > nanoDigits) {
		return fmt.Sprintf("Precision for TO_TIMESTAMP_LTZ must be between 0 and 9 but was %d.", precision)
	}
	if isTextLiteral(c.args[1]) {
		if _, failure := javatime.OfPattern(c.args[1].Value.Str()); failure != nil && failure.Verdict == diag.Rejected {
			return "Invalid pattern for parsing TIMESTAMP_LTZ: " + failure.Message
		}
	}
	if len(c.args) > 2 && isTextLiteral(c.args[2]) {
		if _, known := javatime.ZoneID(c.args[2].Value.Str()); !known {
			return "Invalid timezone for parsing TIMESTAMP_LTZ: Unknown time-zone ID: " + c.args[2].Value.Str()
		}
	}
	return ""
}

// plannedEpochType has milliseconds, unless the release finds more digits in a literal precision or pattern.
func plannedEpochType(c *call) *types.Type {
	digits := 3
	if c.release.Has(release.FineEpochs) && len(c.args) > 1 {
		if precision, literal := c.constant(1); literal {
			digits = min(max(precision, digits), nanoDigits)
		} else if isTextLiteral(c.args[1]) {
			digits = fractionDigits(c.args[1].Value.Str())
		}
	}
	return types.Sized(types.TimestampLTZ, digits)
}

// fractionDigits goes by the letters S that end a pattern.
func fractionDigits(pattern string) int {
	return min(max(len(pattern)-len(strings.TrimRight(pattern, "S")), 3), nanoDigits)
}

// fromFineEpoch reads a count of units, each a second over ten to the power of the precision.
func fromFineEpoch(s *site, args []value.Value) value.Value {
	epoch, precision := args[0], float64(optional(args, 1, 3))
	units, perSecond := cast.Long(epoch), javanum.ToLong(math.Pow(10, precision))
	if perSecond == 0 {
		return s.throw("java.lang.ArithmeticException", "/ by zero")
	}
	seconds, unit := javatime.FloorDiv(units, perSecond), javanum.ToLong(math.Pow(10, nanoDigits-precision))
	if seconds > lastMillis/1000 || seconds < firstMillis/1000 {
		if precision == 0 {
			s.odd("odd-value.not-seconds", "number", s.show(epoch, s.typeOf(0)))
		}
		return value.Null
	}
	nanos := javatime.FloorMod(units, perSecond) * unit
	if epoch.Kind() == value.FloatKind {
		all := javanum.ToLong(epoch.Float() * math.Pow(10, nanoDigits-precision))
		seconds, nanos = javatime.FloorDiv(all, 1e9), javatime.FloorMod(all, 1e9)
	}
	return value.Timestamp(seconds*1000+nanos/1e6, int(nanos%1e6))
}
