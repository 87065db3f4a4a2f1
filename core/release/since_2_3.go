package release

// What 2.3 added or changed.
var (
	// ConflictStrategies is ON CONFLICT, and the refusal of an insert that lacks one where the keys differ.
	ConflictStrategies = Since(2, 3)
	// ChangelogFunctions is FROM_CHANGELOG and TO_CHANGELOG.
	ChangelogFunctions = Since(2, 3)
	// WelfordVariance computes a variance in doubles by Welford's method, except in an OVER window.
	WelfordVariance = Since(2, 3)
	// StrictLike has no escape character unless one is named, lets '' match only itself, and checks a literal pattern at once.
	StrictLike = Since(2, 3)
	// FineEpochs lets TO_TIMESTAMP_LTZ take any precision up to 9, and checks its pattern and its zone.
	FineEpochs = Since(2, 3)
	// TimeKeepsMillis keeps up to three digits of a TIME's fraction in the planner and in the formats.
	TimeKeepsMillis = Since(2, 3)
	// VariantItems is v['key'] and v[1] on a VARIANT.
	VariantItems = Since(2, 3)
	// Bitmaps is the type BITMAP with its functions.
	Bitmaps = Since(2, 3)
	// BuffersKnowWindowOffsets empties a window aggregate's buffer at the ends of windows that have an offset.
	BuffersKnowWindowOffsets = Since(2, 3)
	// EmptyTotalsAreConstants gives a row for the totals of a table that the planner sees to be empty.
	EmptyTotalsAreConstants = Since(2, 3)
	// CSVFilesReadIgnoreErrors is the reader of CSV files heeding the value of ignore-parse-errors, and not only its presence.
	CSVFilesReadIgnoreErrors = Since(2, 3)
	// CSVReaderOptions are trim-spaces and four more options for reading CSV.
	CSVReaderOptions = Since(2, 3)
	// MultiJoinHint is the hint MULTI_JOIN.
	MultiJoinHint = Since(2, 3)
	// OverTakesLostTime orders an OVER window by a column that is no longer a time attribute as by any other. Before, the planner crashed.
	OverTakesLostTime = Since(2, 3)
	// NavigationOfConstants takes FIRST(1) and LAST(1) in a pattern.
	NavigationOfConstants = Since(2, 3)
	// RewordedTableErrors is the newer text for a second WATERMARK, and a column's position counted from 1 in CREATE TABLE AS.
	RewordedTableErrors = Since(2, 3)
)

// TimeDigits returns the most digits of a TIME's fraction that a release keeps.
func TimeDigits(r Release) int {
	if r.Has(TimeKeepsMillis) {
		return 3
	}
	return 0
}
