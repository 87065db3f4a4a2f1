package release

// What differs in the formats.
var (
	// RecordedFormats says that the decoders were checked against the release, so that their failures are Flink's verdict.
	RecordedFormats = Since(1, 20)
	// StreamingJSON reads the format json token by token, and not through a tree.
	StreamingJSON = Since(1, 18)
	// ListedJSONParserOption lets connectors that check their format's options accept json.decode.json-parser.enabled.
	ListedJSONParserOption = Since(2, 2)
	// JSONArraysOfRecords reads a message that is an array as one record for each item.
	JSONArraysOfRecords = Since(2, 0)
	// BareCountKeepsItsInput has the source decode all the columns beneath a COUNT(*) that has no keys.
	BareCountKeepsItsInput = Since(2, 2).Before(2, 3)
	// PlainDecimalsKeepZeros writes 10.50, and not 10.5, where a format is told to use no exponent.
	PlainDecimalsKeepZeros = Since(2, 2)
	// Jackson218 has that version's messages, which leave out the text that was being read, and never quotes a decimal in CSV.
	Jackson218 = Since(2, 2)
)
