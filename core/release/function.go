package release

// What differs in types, values and scalar functions.
var (
	// TypeInformationInference types most calls of the Table API by the old TypeInformation, which knows no nullability
	// and no lengths, and has its own error messages.
	TypeInformationInference = Before(1, 20)
	// LegacyCasts give NULL for text that does not parse, never pad or trim, and cast between numbers and timestamps.
	LegacyCasts = Before(1, 20)
	// SQLStylePrinting makes execute().print() cast values to strings. Before, it called toString on Java objects.
	SQLStylePrinting = Since(1, 20)
	// RowKindInToString makes Row.toString give +I[a, b] and not a,b.
	RowKindInToString = Since(1, 20)
	// ShortZonedTimestamp prints TIMESTAMP_LTZ(3) and not TIMESTAMP(3) WITH LOCAL TIME ZONE.
	ShortZonedTimestamp = Since(1, 20)
	// ExactTimeCasts check the fields of a TIME read from text, and cut a TIME to its precision.
	ExactTimeCasts = Since(2, 2)
	// WideIntegerOperands keep all their digits in decimal arithmetic. Before, they were first cast to the result type.
	WideIntegerOperands = Since(2, 2)
	// NarrowIntegerResults casts Java's int back after negating a TINYINT or SMALLINT. Before, the code did not compile.
	NarrowIntegerResults = Since(1, 20)
	// ZonedRoundingBelowHours rounds a TIMESTAMP_LTZ to minutes and less. Before, the code did not compile.
	ZonedRoundingBelowHours = Since(2, 2)
	// BackslashEscapesInLike makes the backslash LIKE's escape character when none is named.
	BackslashEscapesInLike = Since(2, 2).Before(2, 3)
	// ExactJSONNumbers reads JSON fractions as BigDecimal, and keeps their zeros.
	ExactJSONNumbers = Since(2, 2)
	// TableRuntimeExceptions are thrown by generated code in place of a plain RuntimeException.
	TableRuntimeExceptions = Since(2, 2)
	// FlexibleToTimestampLtz takes text too, and always gives milliseconds.
	FlexibleToTimestampLtz = Since(2, 2)
	// NullInListMatchesNull makes x.in(1, NULL) true for a NULL x and false for 2, where both should be unknown.
	NullInListMatchesNull = Since(1, 20).Before(2, 2)
	// NullSafeArrayContains lets ARRAY_CONTAINS look for a NOT NULL value among NULL elements.
	NullSafeArrayContains = Since(2, 2)
	// ExtraTextArguments are LIKE's escape character and the characters for LTRIM and RTRIM.
	ExtraTextArguments = Since(2, 2)
	// AdjustedDecimalScale gives up fraction digits when a sum or a product has more than 38 digits.
	AdjustedDecimalScale = Since(1, 20)
	// MixedTimestampComparison compares a TIMESTAMP with a TIMESTAMP_LTZ.
	MixedTimestampComparison = Since(1, 20)
	// TextNeverEqualsNumber makes the planner refuse to test a string and a number for equality.
	TextNeverEqualsNumber = Since(1, 20)
	// FailedFoldingIsPostponed leaves a constant that cannot be computed to fail at run time, and not in the planner.
	FailedFoldingIsPostponed = Since(1, 20)
	// ZonedClock gives the current time as a TIMESTAMP_LTZ, and the current date in the session's zone and not in UTC.
	ZonedClock = Since(1, 20)
	// NullPlaceholders are what generated code writes for a NULL whose type is NOT NULL.
	NullPlaceholders = Since(1, 20)
	// LiteralDotInLike makes a dot in a LIKE pattern match only a dot.
	LiteralDotInLike = Since(1, 20)
	// RescaledTruncation narrows the type of a truncated decimal, and gives the value the scale of that type.
	RescaledTruncation = Since(1, 20)
	// FieldwiseRowEquality compares rows by their fields. Before, a row from a column never equalled a constructed one.
	FieldwiseRowEquality = Since(2, 2)
	// ExactTimestampDigits prints just as many fraction digits as a timestamp's type has. Before, it kept any others that were not zero.
	ExactTimestampDigits = Since(2, 2)
	// UnifiedJSONPathShading has Jayway's classes under org.apache.flink.shaded.
	UnifiedJSONPathShading = Since(2, 2)
	// InlineStructuredTypes prints a structured type as STRUCTURED<'Class', ..>.
	InlineStructuredTypes = Since(2, 2)
	// TimePrintsWholeSeconds leaves out the fraction of a TIME that is cast to text.
	TimePrintsWholeSeconds = Before(1, 20)
	// IntervalsPrintAsNumbers prints an interval as its months or milliseconds.
	IntervalsPrintAsNumbers = Before(1, 20)
	// DatesWidenToTimestamps is a DATE beside timestamps taking their type.
	DatesWidenToTimestamps = Since(1, 20)
	// JSONQuerySortsKeys sorts the keys of the objects that JSON_QUERY writes.
	JSONQuerySortsKeys = Since(2, 2)
	// JSONArrayElementsAreJSON writes an object in JSON_QUERY's array as JSON. Before, it was Java's {a=1}.
	JSONArrayElementsAreJSON = Since(2, 2)
	// IntervalsCastToNumbers lets SQL cast an interval to the number of its units.
	IntervalsCastToNumbers = Before(2, 2)
)
