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
	SQLFromCommaTakenAtOnce      = Since(1, 20).Before(2, 2)
)

// The groups of words that SQL reserves in some releases only, each named for one of its words.
var (
	SQLReservesStatement = Since(1, 20)
	SQLReservesModel     = Since(1, 20).Before(2, 2)
	SQLReservesQualify   = Since(2, 2)
)
