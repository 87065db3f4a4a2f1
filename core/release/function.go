package release

// What differs in types, values and scalar functions.
const (
	// TypeInformationInference types most calls of the Table API by the old TypeInformation, which knows no nullability
	// and no lengths, and has its own error messages.
	TypeInformationInference = Only1_11
	// LegacyCasts give NULL for text that does not parse, never pad or trim, and cast between numbers and timestamps.
	LegacyCasts = Only1_11
	// SQLStylePrinting makes execute().print() cast values to strings. Before, it called toString on Java objects.
	SQLStylePrinting = Since1_20
	// RowKindInToString makes Row.toString give +I[a, b] and not a,b.
	RowKindInToString = Since1_20
	// ShortZonedTimestamp prints TIMESTAMP_LTZ(3) and not TIMESTAMP(3) WITH LOCAL TIME ZONE.
	ShortZonedTimestamp = Since1_20
	// ExactTimeCasts check the fields of a TIME read from text, and cut a TIME to its precision.
	ExactTimeCasts = Since2_2
	// WideIntegerOperands keep all their digits in decimal arithmetic. Before, they were first cast to the result type.
	WideIntegerOperands = Since2_2
	// NarrowIntegerResults casts Java's int back after negating a TINYINT or SMALLINT. Before, the code did not compile.
	NarrowIntegerResults = Since1_20
	// ZonedRoundingBelowHours rounds a TIMESTAMP_LTZ to minutes and less. Before, the code did not compile.
	ZonedRoundingBelowHours = Since2_2
	// BackslashEscapesInLike makes the backslash LIKE's escape character when none is named.
	BackslashEscapesInLike = Since2_2
	// ExactJSONNumbers reads JSON fractions as BigDecimal, keeps their zeros, and sorts the keys that JSON_QUERY writes.
	ExactJSONNumbers = Since2_2
	// TableRuntimeExceptions are thrown by generated code in place of a plain RuntimeException.
	TableRuntimeExceptions = Since2_2
	// FlexibleToTimestampLtz takes text too, and always gives milliseconds.
	FlexibleToTimestampLtz = Since2_2
	// NullInListMatchesNull makes x.in(1, NULL) true for a NULL x and false for 2, where both should be unknown.
	NullInListMatchesNull = Only1_20
	// NullSafeArrayContains lets ARRAY_CONTAINS look for a NOT NULL value among NULL elements.
	NullSafeArrayContains = Since2_2
	// ExtraTextArguments are LIKE's escape character and the characters for LTRIM and RTRIM.
	ExtraTextArguments = Since2_2
	// AdjustedDecimalScale gives up fraction digits when a sum or a product has more than 38 digits.
	AdjustedDecimalScale = Since1_20
	// HelpfulNullPointers stands for Java 17, whose NullPointerException says what was null. 1.11 was recorded on Java 8.
	HelpfulNullPointers = Since1_20
	// MixedTimestampComparison compares a TIMESTAMP with a TIMESTAMP_LTZ.
	MixedTimestampComparison = Since1_20
	// TextNeverEqualsNumber makes the planner refuse to test a string and a number for equality.
	TextNeverEqualsNumber = Since1_20
	// FailedFoldingIsPostponed leaves a constant that cannot be computed to fail at run time, and not in the planner.
	FailedFoldingIsPostponed = Since1_20
	// ZonedClock gives the current time as a TIMESTAMP_LTZ, and the current date in the session's zone and not in UTC.
	ZonedClock = Since1_20
	// NullPlaceholders are what generated code writes for a NULL whose type is NOT NULL.
	NullPlaceholders = Since1_20
	// NumberFormatMessages stands for Java 17, whose BigDecimal says what is wrong with a text.
	NumberFormatMessages = Since1_20
	// LiteralDotInLike makes a dot in a LIKE pattern match only a dot.
	LiteralDotInLike = Since1_20
	// RescaledTruncation narrows the type of a truncated decimal, and gives the value the scale of that type.
	RescaledTruncation = Since1_20
	// FieldwiseRowEquality compares rows by their fields. Before, a row from a column never equalled a constructed one.
	FieldwiseRowEquality = Since2_2
	// ExactTimestampDigits prints just as many fraction digits as a timestamp's type has. Before, it kept any others that were not zero.
	ExactTimestampDigits = Since2_2
	// AnglesByOneProduct stands for Java 17, which converts degrees and radians with one multiplication.
	AnglesByOneProduct = Since1_20
	// UnifiedJSONPathShading has Jayway's classes under org.apache.flink.shaded.
	UnifiedJSONPathShading = Since2_2
	// InlineStructuredTypes prints a structured type as STRUCTURED<'Class', ..>.
	InlineStructuredTypes = Since2_2
)
