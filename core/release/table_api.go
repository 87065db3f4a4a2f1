package release

// What differs in the way the Table API resolves expressions and builds operations.
const (
	// StarInCalls expands * inside a call's arguments, as in row($("*")).
	StarInCalls = Since1_20
	// PlannerTypesCalls leaves over, in, distinct and window properties to the planner's old expression classes,
	// which have their own messages and know nothing of NOT NULL.
	PlannerTypesCalls = Only1_11
	// StreamingSort is orderBy, offset and fetch on a stream.
	StreamingSort = Since1_20
	// UnionFindsCommonTypes widens the columns of a union, instead of demanding equal ones.
	UnionFindsCommonTypes = Since1_20
	// TableSchemas describes a table by a TableSchema, which refuses equal names and prints as a tree.
	TableSchemas = Only1_11
	// OffsetFunctions is lag and lead, which take no bounds.
	OffsetFunctions = Since2_2
	// MapNamesFields names the result of map(..) after the function's fields.
	MapNamesFields = Since1_20
	// NewFunctionsEverywhere lets aggregates, map and flatMap take a function that is typed by reflection, and has Scala's
	// f('a) type a scalar or table function so. Before, these needed TypeInformation.
	NewFunctionsEverywhere = Since1_20
	// UnnamedFunctionColumn calls the one column of a table function EXPR$0 in the Table API too, and not f0.
	UnnamedFunctionColumn = Since2_2
	// InlineTemporalFunctions joins with a temporal table function that has no name in the catalog.
	InlineTemporalFunctions = Since1_20
	// DecimalLiteralHasUnits gives the literal 0.125 the precision 4 rather than 3.
	DecimalLiteralHasUnits = Since2_2
	// NegativeScaleLiterals takes 1E+3 for a DECIMAL(4, 0), instead of refusing its scale.
	NegativeScaleLiterals = Since1_20
	// LongTimeUnits adds the units from MILLENNIUM to NANOSECOND to TimeIntervalUnit.
	LongTimeUnits = Since1_20
	// JSONInTableAPI is the JSON functions of the expression DSL, with their enums.
	JSONInTableAPI = Since1_20
	// ConnectDescriptors is connect(..).withFormat(..).withSchema(..), which 1.14 removed.
	ConnectDescriptors = Only1_11
	// CheckedTimeZones refuses zones such as UTC+8, which java.util.TimeZone reads otherwise than java.time does.
	CheckedTimeZones = Since1_20
	// PlannerMergesAggregates computes equal aggregates once, which a group window does not expect.
	PlannerMergesAggregates = Since1_20
	// Java8Messages is the wording of the JDK that a release is recorded on.
	Java8Messages = Only1_11
	// BatchStreamEnvironment lets a StreamTableEnvironment be created in batch mode.
	BatchStreamEnvironment = Since1_20
)
