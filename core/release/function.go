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
	// InlineStructuredTypes prints a structured type as STRUCTURED<'Class', ..>.
	InlineStructuredTypes = Since2_2
)
