package release

// What differs in the way streams become tables, and tables streams.
const (
	// StringExpressions is select("a, b + 1") and its kin, which 1.16 removed.
	StringExpressions = Only1_11
	// SchemaConversions is Schema, toDataStream and the changelog conversions, which came with 1.13.
	// Before them, fromDataStream(stream) follows the rules of a field list.
	SchemaConversions = Since1_20
)
