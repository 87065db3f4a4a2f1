package release

// What differs in the way the Table API resolves expressions and builds operations.
var (
	// StarInCalls expands * inside a call's arguments, as in row($("*")).
	StarInCalls = Since(1, 20)
	// PlannerTypesCalls leaves over, in, distinct and window properties to the planner's old expression classes,
	// which have their own messages and know nothing of NOT NULL.
	PlannerTypesCalls = Before(1, 20)
	// StreamingSort is orderBy, offset and fetch on a stream.
	StreamingSort = Since(1, 20)
	// UnionFindsCommonTypes widens the columns of a union, instead of demanding equal ones.
	UnionFindsCommonTypes = Since(1, 20)
	// TableSchemas describes a table by a TableSchema, which refuses equal names and prints as a tree.
	TableSchemas = Before(1, 20)
	// OffsetFunctions is lag and lead, which take no bounds.
	OffsetFunctions = Since(2, 2)
	// MapNamesFields names the result of map(..) after the function's fields.
	MapNamesFields = Since(1, 20)
	// NewFunctionsEverywhere lets aggregates, map and flatMap take a function that is typed by reflection, and has Scala's
	// f('a) type a scalar or table function so. Before, these needed TypeInformation.
	NewFunctionsEverywhere = Since(1, 20)
	// UnnamedFunctionColumn calls the one column of a table function EXPR$0 in the Table API too, and not f0.
	UnnamedFunctionColumn = Since(2, 2)
	// InlineTemporalFunctions joins with a temporal table function that has no name in the catalog.
	InlineTemporalFunctions = Since(1, 20)
	// DecimalLiteralHasUnits gives the literal 0.125 the precision 4 rather than 3.
	DecimalLiteralHasUnits = Since(2, 2)
	// NegativeScaleLiterals takes 1E+3 for a DECIMAL(4, 0), instead of refusing its scale.
	NegativeScaleLiterals = Since(1, 20)
	// LongTimeUnits adds the units from MILLENNIUM to NANOSECOND to TimeIntervalUnit.
	LongTimeUnits = Since(1, 20)
	// JSONInTableAPI is the JSON functions of the expression DSL, with their enums.
	JSONInTableAPI = Since(1, 20)
	// ConnectDescriptors is connect(..).withFormat(..).withSchema(..), which 1.14 removed.
	ConnectDescriptors = Before(1, 14)
	// CheckedTimeZones refuses zones such as UTC+8, which java.util.TimeZone reads otherwise than java.time does.
	CheckedTimeZones = Since(1, 20)
	// PlannerMergesAggregates computes equal aggregates once, which a group window does not expect.
	PlannerMergesAggregates = Since(1, 20)
	// BatchStreamEnvironment lets a StreamTableEnvironment be created in batch mode.
	BatchStreamEnvironment = Since(1, 20)
	// RawTypesHaveSerializers makes DataTypes.RAW of a TypeInformation a RAW type, and not a legacy one.
	RawTypesHaveSerializers = Since(1, 20)
	// TableDescriptors are TableDescriptor and FormatDescriptor.
	TableDescriptors = Since(1, 20)
	// StreamStatementSets are the statement sets of a StreamTableEnvironment, which can attach to it.
	StreamStatementSets = Since(1, 20)
	// TablePipelines are what insertInto returns. Before, it added the insert to the environment.
	TablePipelines = Since(1, 20)
	// ResolvedSchemas is getResolvedSchema.
	ResolvedSchemas = Since(1, 20)
	// PrimitiveResultsAreNotNull types a user function's primitive result and fields as NOT NULL in the Table API too.
	PrimitiveResultsAreNotNull = Since(1, 20)
)
