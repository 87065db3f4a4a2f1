package release

// What differs in SQL's grammar. Each is the switch of package sql whose name follows "SQL", which describes it.
var (
	SQLSemicolons                = Since(1, 20)
	SQLQuotedSetKeys             = Since(1, 20)
	SQLMetadataColumns           = Since(1, 20)
	SQLGroupByQuantifiers        = Since(1, 20)
	SQLPartitionedTableArguments = Since(1, 20)
	SQLBareTableFunctions        = Since(2, 2)
	SQLTryCast                   = Since(1, 20)
	SQLRowOfExpressions          = Since(1, 20)
	SQLPercentRemainder          = Since(1, 20)
	SQLIntervalCounts            = Since(1, 20)
	SQLWeekIntervals             = Since(2, 2)
	SQLDateTimeCalls             = Since(2, 2)
	SQLValueAsValues             = Since(2, 2)
	SQLKeywordErrors             = Since(1, 20)
	SQLAliasErrors               = Since(1, 20)
	SQLShowFilters               = Since(2, 2)
	SQLDescribeFunction          = Since(2, 2)
	SQLExplainCreate             = Since(2, 2)
	SQLColumnOrderLists          = Since(2, 2)
	SQLFunctionOptions           = Since(2, 2)
	SQLModelArguments            = Since(2, 2)
	SQLBigQueryForms             = Since(2, 2)
	SQLCompactTable              = Since(1, 20).Before(2, 2)
	SQLConnections               = Since(2, 3)
	SQLCreateOrAlter             = Since(2, 3)
	SQLLooserMatch               = Since(2, 3)
	SQLArtifacts                 = Since(2, 3)
	SQLOnConflictClause          = Since(2, 3)
	SQLFromCommaTakenAtOnce      = Since(1, 20).Before(2, 2)
)

// The groups of words that SQL reserves in some releases only, each named for one of its words.
var (
	SQLReservesStatement = Since(1, 20)
	SQLReservesModel     = Since(1, 20).Before(2, 2)
	SQLReservesQualify   = Since(2, 2)
)

// ClientHasSource says that the SQL client runs a file that the command SOURCE names.
var ClientHasSource = Between(V1_11, V1_11)
