package release

// What differs in SQL, beyond its grammar.
var (
	// EndOfTextException gives SQL that stops too early an exception of its own.
	EndOfTextException = Since(1, 20)
	// TableNameHints suggest a table whose name differs only in letter case.
	TableNameHints = Since(1, 20)
	// LiteralsCheckedByParser makes a malformed date or time a parse error, and not one of validation.
	LiteralsCheckedByParser = Before(2, 2)
	// CommaBindsLoosely hides the tables before a comma from the ON of a JOIN after it.
	CommaBindsLoosely = Since(1, 20).Before(2, 2)
	// JoinsInParentheses is FROM a JOIN (b JOIN c ON ..) ON ...
	JoinsInParentheses = Since(1, 20)
	// WindowTableFunctions are TUMBLE, HOP, CUMULATE and SESSION in FROM, which came with 1.13.
	WindowTableFunctions = Since(1, 13)
	// PlainWindowBounds types TUMBLE_START and its kin as plain timestamps, and not like the window's time attribute.
	PlainWindowBounds = Since(1, 20)
	// ColumnListDescriptors gives DESCRIPTOR(..) the type COLUMN_LIST.
	ColumnListDescriptors = Since(2, 2)
	// VersionedViews lets FOR SYSTEM_TIME AS OF follow a view, and not only a lookup table.
	VersionedViews = Since(1, 20)
	// UnnestNamedByAlias names the one column of UNNEST(..) AS t after t.
	UnnestNamedByAlias = Since(1, 20)
	// UnnestAlone is UNNEST of a collection that reads no column.
	UnnestAlone = Since(1, 20)
	// UnnestFailsInLogicalPhase starts the refusal of an UNNEST that has no plan with "Sql optimization: ".
	UnnestFailsInLogicalPhase = Since(1, 20)
	// UnnestWithOrdinality is UNNEST(..) WITH ORDINALITY.
	UnnestWithOrdinality = Since(2, 2)
	// ResolvedCatalogTables checks a table's definition when it is created, by the rules and words of Schema.
	ResolvedCatalogTables = Since(1, 20)
	// ManagedTables takes a table without a connector for one that the catalog manages, which the default one refuses.
	ManagedTables = Since(1, 20).Before(2, 2)
	// InsertColumnLists matches a query to the columns that INSERT names. Before, the list was ignored.
	InsertColumnLists = Since(1, 20)
	// MissingSinkIsInvalid makes an insert into an unknown table a ValidationException, and not a TableException.
	MissingSinkIsInvalid = Since(2, 2)
	// UnitsAreIntervals shows the unit of TIMESTAMPADD and TIMESTAMPDIFF as INTERVAL DAY in messages, and not as SYMBOL.
	UnitsAreIntervals = Since(2, 2)
	// SignaturesListed adds a function's signatures to the message that none matches.
	SignaturesListed = Since(1, 20)
	// TimeAttributeTypeNames shows a time attribute as TIME ATTRIBUTE(ROWTIME) in messages.
	TimeAttributeTypeNames = Before(1, 20)
	// StringFamilyInSignatures declares most of Flink's own text functions over STRING, and not CHARACTER.
	StringFamilyInSignatures = Before(1, 20)
	// CoalesceIsCase types COALESCE by the rules of CASE, and not as a function of Flink's own.
	CoalesceIsCase = Before(1, 20)
	// DateTruncIsKnown lists a signature for DATE_TRUNC, although no call of it is accepted.
	DateTruncIsKnown = Since(2, 2)
	// ClockParentheses allows CURRENT_DATE() beside CURRENT_DATE.
	ClockParentheses = Since(2, 2)
	// LooseResultTypes gives many text functions the type VARCHAR(2000), and TIMESTAMPADD a precision of 6.
	LooseResultTypes = Before(1, 20)
	// LiteralArgumentsNamed says of a wrong separator in LISTAGG that it must be a literal.
	LiteralArgumentsNamed = Since(2, 2)
	// SetIsParsedAsOperation makes executeSql refuse SET with the list of the statements that it takes.
	SetIsParsedAsOperation = Since(1, 20)
	// LikeLosesItsPlace reports wrong operands of LIKE from line 0, column 0.
	LikeLosesItsPlace = Before(1, 20)
	// MissingFromIsNamed gives a message to the NullPointerException of SELECT * without FROM.
	MissingFromIsNamed = Since(1, 20)
	// CatalogStatements are ALTER, SHOW, DESCRIBE, UPDATE and their kin as they have been since 1.17. Older forms are not modelled.
	CatalogStatements = Since(1, 20)
	// TableAsWithSchema lets CREATE TABLE AS declare columns, a key, a watermark, partitions and buckets.
	TableAsWithSchema = Since(2, 2)
	// NestedNotNull keeps the NOT NULL of a field in a nullable ROW column.
	NestedNotNull = Since(2, 2)
	// TidyShowCreate sorts the options of SHOW CREATE, and starts each clause on a line of its own.
	TidyShowCreate = Since(2, 2)
	// ViewsKeepTheirPlan binds a view once, so that later changes to its tables do not reach it.
	ViewsKeepTheirPlan = Since(1, 20).Before(2, 2)
	// ViewsAliasTheirTables writes FROM t AS t, and the columns for a star, in the text that is stored of a view.
	ViewsAliasTheirTables = Since(2, 2)
	// TruncateLooksUpFirst finds the table of TRUNCATE before it refuses streaming mode.
	TruncateLooksUpFirst = Since(2, 2)
	// ShowNamesItsFormat says what the name after SHOW TABLES FROM should look like.
	ShowNamesItsFormat = Since(2, 2)
	// ToTimestampLTZIsBridged declares TO_TIMESTAMP_LTZ as a function of the Table API, whose name is stored in backticks.
	ToTimestampLTZIsBridged = Since(2, 2)
	// StarNeedsFrom is the proper error for SELECT * without FROM.
	StarNeedsFrom = Since(2, 2)
	// UnknownTypesAreInvalid makes an unknown type's name a validation error, and not an UnsupportedOperationException.
	UnknownTypesAreInvalid = Since(1, 20)
	// GroupWindowsHaveInnerNames calls HOP and SESSION in a GROUP BY $HOP and $SESSION in messages, as TUMBLE always was.
	GroupWindowsHaveInnerNames = Since(1, 20)
	// InsertErrorsNameTheTable is the newer wording of a sink that is missing, does not fit or cannot be overwritten.
	InsertErrorsNameTheTable = Since(1, 20)
	// ViewErrorsAreValidation checks a view's query as a definition, and refuses its column list with a ValidationException.
	ViewErrorsAreValidation = Since(1, 20)
	// CorrelatedLimitIsRefused refuses a LIMIT in a correlated subquery, unless that is a semi join or a Top-N of each key.
	CorrelatedLimitIsRefused = Since(1, 20)
	// SubqueriesReadTwoLevels plans a subquery that reads both the enclosing query and one further out.
	SubqueriesReadTwoLevels = Since(2, 2)
	// ViewsLoseCorrelations crashes on reading a view that has a correlated subquery in a select list.
	ViewsLoseCorrelations = Since(1, 20).Before(2, 0)
	// TiesShiftHaving has the HAVING of a correlated IN or EXISTS read the wrong columns.
	TiesShiftHaving = Before(2, 3)
	// JoinCrashesNameAColumn gives a message to the NullPointerException for IN with a subquery in ON.
	JoinCrashesNameAColumn = Since(1, 20)
	// CallsPrintWithoutSpace names MATCH_NUMBER() in a message with no space before its brackets.
	CallsPrintWithoutSpace = Since(2, 2)
	// MatchNumberListsItsForm adds the supported signature to the refusal of MATCH_NUMBER().
	MatchNumberListsItsForm = Since(1, 20)
	// TimeTravel reads FOR SYSTEM_TIME AS OF a constant as a request for an older state of a table.
	TimeTravel = Since(1, 20)
)
