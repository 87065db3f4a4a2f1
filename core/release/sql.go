package release

// What differs in SQL, beyond its grammar.
const (
	// EndOfTextException gives SQL that stops too early an exception of its own.
	EndOfTextException = Since1_20
	// TableNameHints suggest a table whose name differs only in letter case.
	TableNameHints = Since1_20
	// LiteralsCheckedByParser makes a malformed date or time a parse error, and not one of validation.
	LiteralsCheckedByParser = Until1_20
	// CommaBindsLoosely hides the tables before a comma from the ON of a JOIN after it.
	CommaBindsLoosely = Only1_20
	// JoinsInParentheses is FROM a JOIN (b JOIN c ON ..) ON ...
	JoinsInParentheses = Since1_20
	// WindowTableFunctions are TUMBLE, HOP, CUMULATE and SESSION in FROM, which came with 1.13.
	WindowTableFunctions = Since1_20
	// PlainWindowBounds types TUMBLE_START and its kin as plain timestamps, and not like the window's time attribute.
	PlainWindowBounds = Since1_20
	// ColumnListDescriptors gives DESCRIPTOR(..) the type COLUMN_LIST.
	ColumnListDescriptors = Since2_2
	// VersionedViews lets FOR SYSTEM_TIME AS OF follow a view, and not only a lookup table.
	VersionedViews = Since1_20
	// UnnestNamedByAlias names the one column of UNNEST(..) AS t after t.
	UnnestNamedByAlias = Since1_20
	// UnnestAlone is UNNEST of a collection that reads no column.
	UnnestAlone = Since1_20
	// UnnestWithOrdinality is UNNEST(..) WITH ORDINALITY.
	UnnestWithOrdinality = Since2_2
	// ResolvedCatalogTables checks a table's definition when it is created, by the rules and words of Schema.
	ResolvedCatalogTables = Since1_20
	// ManagedTables takes a table without a connector for one that the catalog manages, which the default one refuses.
	ManagedTables = Only1_20
	// InsertColumnLists matches a query to the columns that INSERT names. Before, the list was ignored.
	InsertColumnLists = Since1_20
	// MissingSinkIsInvalid makes an insert into an unknown table a ValidationException, and not a TableException.
	MissingSinkIsInvalid = Since2_2
	// UnitsAreIntervals shows the unit of TIMESTAMPADD and TIMESTAMPDIFF as INTERVAL DAY in messages, and not as SYMBOL.
	UnitsAreIntervals = Since2_2
	// SignaturesListed adds a function's signatures to the message that none matches.
	SignaturesListed = Since1_20
	// TimeAttributeTypeNames shows a time attribute as TIME ATTRIBUTE(ROWTIME) in messages.
	TimeAttributeTypeNames = Only1_11
	// StringFamilyInSignatures declares most of Flink's own text functions over STRING, and not CHARACTER.
	StringFamilyInSignatures = Only1_11
	// CoalesceIsCase types COALESCE by the rules of CASE, and not as a function of Flink's own.
	CoalesceIsCase = Only1_11
	// DateTruncIsKnown lists a signature for DATE_TRUNC, although no call of it is accepted.
	DateTruncIsKnown = Since2_2
	// ClockParentheses allows CURRENT_DATE() beside CURRENT_DATE.
	ClockParentheses = Since2_2
	// LooseResultTypes gives many text functions the type VARCHAR(2000), and TIMESTAMPADD a precision of 6.
	LooseResultTypes = Only1_11
	// LiteralArgumentsNamed says of a wrong separator in LISTAGG that it must be a literal.
	LiteralArgumentsNamed = Since2_2
	// StarNeedsFrom is the proper error for SELECT * without FROM.
	StarNeedsFrom = Since2_2
)
