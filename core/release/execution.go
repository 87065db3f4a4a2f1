package release

// What differs in the way aggregates are typed, plans are made and operators emit.
const (
	// AggregateTypeStrategies is aggregates typed like any other call. Before, their results were always nullable.
	AggregateTypeStrategies = Since1_20
	// CollectHashesInternally is COLLECT keying its map by Flink's internal values, whose hash codes are not Java's.
	CollectHashesInternally = Since1_20
	// SubqueryRuntimeException is the class that a scalar subquery's second row is refused with.
	SubqueryRuntimeException = Since1_20
	// ExtremesOfChar is MAX of a CHAR, as well as MIN.
	ExtremesOfChar = Since1_20
	// StateTTLOption lets table.exec.state.ttl do what the setter of the retention time does.
	StateTTLOption = Since1_20
	// NormalizeSkipsEqualUpdates is an upsert that changes nothing being dropped even if it is a +U.
	NormalizeSkipsEqualUpdates = Since2_2
	// WindowsBeforeTheEpoch is a time more than one window before 1970 falling in its own window, not the next.
	WindowsBeforeTheEpoch = Since1_20
	// EdgeValuesOfAnyType is FIRST_VALUE and LAST_VALUE taking more than numbers, booleans and VARCHAR.
	EdgeValuesOfAnyType = Since2_2
	// AggregatesOfKeysAreKeys is the planner seeing that a group's first value of its own key is that key.
	AggregatesOfKeysAreKeys = Since1_20
	// JoinsMaterializeTime is a regular join making plain timestamps of time attributes. Before, it refused a rowtime.
	JoinsMaterializeTime = Since1_20
	// WindowsOverChanges is window aggregates taking updates and deletes.
	WindowsOverChanges = Since1_20
	// RowtimeDeduplication is an operator of its own for the first or last row by event time.
	RowtimeDeduplication = Since1_20
	// DeduplicationInRank is deduplication falling back on a Top-N for updating input, and waiting for the watermark
	// to emit the first row by event time.
	DeduplicationInRank = Since2_2
	// TopOneUpdates is a Top-1 emitting -U and +U. Before, it deleted and inserted as a longer Top-N does.
	TopOneUpdates = Since1_20
	// TopNRetractsEarly is a row that moves up a Top-N leaving its old place before it takes the new one.
	TopNRetractsEarly = Since1_20
	// DeduplicationSkipsRepeats is the last row by processing time emitting nothing for an equal row.
	DeduplicationSkipsRepeats = Since1_20
	// FiltersBreakTrends is the planner seeing that a filter can withdraw a row whose values only rise.
	FiltersBreakTrends = Since1_20
	// NormalizeFilters is upserts being filtered as they are completed, and left as they are where nothing needs -U.
	NormalizeFilters = Since2_2
	// UpsertMaterialization is an operator that mends the order of changes for a sink with another key than the query's.
	UpsertMaterialization = Since1_20
	// RetractSinksNeedNoRepair is that operator being left out for a sink that takes -U.
	RetractSinksNeedNoRepair = Since2_2
	// OverAnyOrder is unbounded OVER windows ordered by a column that is no time attribute.
	OverAnyOrder = Since2_2
	// OverTimerForEachRow is unbounded OVER windows emitting in order of time. Before, they went key by key.
	OverTimerForEachRow = Since2_2
	// RanksInOverWindows is the ranking functions in a plain OVER window, where they all just count rows.
	RanksInOverWindows = Since1_20
	// VersionedTables is FOR SYSTEM_TIME AS OF on a table that has a key and a rowtime. Before, it only looked rows up.
	VersionedTables = Since1_20
	// ValidatedWindowSteps is an uneven CUMULATE being refused as invalid, before its operator is made.
	ValidatedWindowSteps = Since2_2
	// StreamingLag is LAG looking back in a stream. Before, LAG and LEAD both gave the current row's value.
	StreamingLag = Since1_20
	// CollectEnforcesNotNull is print() and collect() checking NOT NULL columns, as other sinks do.
	CollectEnforcesNotNull = Since1_20
	// EnforcerException is the class that a null in a NOT NULL column is refused with.
	EnforcerException = Since2_2
)
