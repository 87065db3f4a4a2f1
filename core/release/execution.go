package release

// What differs in the way aggregates are typed, plans are made and operators emit.
var (
	// AggregateTypeStrategies is aggregates typed like any other call. Before, their results were always nullable.
	AggregateTypeStrategies = Since(1, 20)
	// CollectHashesInternally is COLLECT keying its map by Flink's internal values, whose hash codes are not Java's.
	CollectHashesInternally = Since(1, 20)
	// SubqueryRuntimeException is the class that a scalar subquery's second row is refused with.
	SubqueryRuntimeException = Since(1, 20)
	// ExtremesOfChar is MAX of a CHAR, as well as MIN.
	ExtremesOfChar = Since(1, 20)
	// NormalizeSkipsEqualUpdates is an upsert that changes nothing being dropped even if it is a +U.
	NormalizeSkipsEqualUpdates = Since(2, 2)
	// WindowsBeforeTheEpoch is a time more than one window before 1970 falling in its own window, not the next.
	WindowsBeforeTheEpoch = Since(1, 20)
	// EdgeValuesOfAnyType is FIRST_VALUE and LAST_VALUE taking more than numbers, booleans and VARCHAR.
	EdgeValuesOfAnyType = Since(2, 2)
	// AggregatesOfKeysAreKeys is the planner seeing that a group's first value of its own key is that key.
	AggregatesOfKeysAreKeys = Since(1, 20)
	// JoinsMaterializeTime is a regular join making plain timestamps of time attributes. Before, it refused a rowtime.
	JoinsMaterializeTime = Since(1, 20)
	// WindowsOverChanges is window aggregates taking updates and deletes.
	WindowsOverChanges = Since(1, 20)
	// RowtimeDeduplication is an operator of its own for the first or last row by event time.
	RowtimeDeduplication = Since(1, 20)
	// DeduplicationInRank is deduplication falling back on a Top-N for updating input.
	DeduplicationInRank = Since(2, 2)
	// TopOneUpdates is a Top-1 emitting -U and +U. Before, it deleted and inserted as a longer Top-N does.
	TopOneUpdates = Since(1, 20)
	// TopNRetractsEarly is a row that moves up a Top-N leaving its old place before it takes the new one.
	TopNRetractsEarly = Since(1, 20)
	// DeduplicationSkipsRepeats is the last row by processing time emitting nothing for an equal row.
	DeduplicationSkipsRepeats = Since(1, 20)
	// FiltersBreakMonotonicity is the planner seeing that a filter can withdraw a row whose values only rise.
	FiltersBreakMonotonicity = Since(1, 20)
	// NormalizeFilters is upserts being filtered as they are completed.
	NormalizeFilters = Since(2, 2)
	// UpsertMaterialization is an operator that mends the order of changes for a sink with another key than the query's.
	UpsertMaterialization = Since(1, 20)
	// RetractSinksNeedNoRepair is that operator being left out for a sink that takes -U.
	RetractSinksNeedNoRepair = Since(2, 2)
	// OverAnyOrder is unbounded OVER windows ordered by a column that is no time attribute.
	OverAnyOrder = Since(2, 2)
	// OverTimerForEachRow is unbounded OVER windows emitting in order of time. Before, they went key by key.
	OverTimerForEachRow = Since(2, 2)
	// RanksInOverWindows is the ranking functions in a plain OVER window, where they all just count rows.
	RanksInOverWindows = Since(1, 20)
	// VersionedTables is FOR SYSTEM_TIME AS OF on a table that has a key and a rowtime. Before, it only looked rows up.
	VersionedTables = Since(1, 20)
	// ValidatedWindowSteps is an uneven CUMULATE being refused as invalid, before its operator is made.
	ValidatedWindowSteps = Since(2, 2)
	// StreamingLag is LAG looking back in a stream. Before, LAG and LEAD both gave the current row's value.
	StreamingLag = Since(1, 20)
	// CollectEnforcesNotNull is print() and collect() checking NOT NULL columns, as other sinks do.
	CollectEnforcesNotNull = Since(1, 20)
	// EnforcerException is the class that a null in a NOT NULL column is refused with.
	EnforcerException = Since(2, 2)
	// UnionsMaterializeTime is a union making a plain timestamp of a time attribute that meets one, and naming the types that it refuses.
	UnionsMaterializeTime = Since(1, 20)
	// JoinKeysNeedOneType words the refusal of unlike join keys as a missing implicit conversion.
	JoinKeysNeedOneType = Since(1, 20)
	// WindowsTakeLostTime leaves a SQL window on a column that is no longer a time attribute to later checks.
	WindowsTakeLostTime = Since(1, 20)
	// PhysicalNodeNames puts StreamPhysical before an operator's name in messages.
	PhysicalNodeNames = Since(1, 20)
	// CountOfNotNullCountsRows plans the Table API's count of a NOT NULL column as COUNT(*).
	CountOfNotNullCountsRows = Since(1, 20)
	// VarianceOfOneRowIsMinusOne gives -1 for a NOT NULL sample variance that should be NULL.
	VarianceOfOneRowIsMinusOne = Since(1, 20)
	// GenericAggregateClasses has one class for an aggregate of any type. Before, messages named one for each type.
	GenericAggregateClasses = Since(1, 20)
	// SourcesCanOmitBefore drops a source's -U where nothing needs it.
	SourcesCanOmitBefore = Since(1, 20)
	// SinksInPlanDumps puts the sink at the top of the plan in a planner's refusal.
	SinksInPlanDumps = Since(1, 20)
	// CollectTakesManyRowtimes lets print() and collect() take a table with several rowtime attributes.
	CollectTakesManyRowtimes = Since(1, 20)
	// RowtimesErrorNamesTheSink names the sink in the refusal of several rowtime attributes.
	RowtimesErrorNamesTheSink = Since(1, 20)
	// SortErrorHasFullStop ends the refusal of a sort on a stream with a full stop.
	SortErrorHasFullStop = Since(1, 20)
	// PlannedTypesAreChecked refuses a column whose planned type does not fit the one that the sink was given.
	PlannedTypesAreChecked = Since(1, 20)
	// FirstRowWaitsForWatermark makes the first row by event time insert-only.
	FirstRowWaitsForWatermark = Since(2, 2)
	// TopOneLosesRetractions takes an ascending Top-1 over growing aggregates for one that needs no retractions.
	TopOneLosesRetractions = Since(2, 2)
	// NormalizeOnlyWhereNeeded leaves upserts as they are where nothing needs -U.
	NormalizeOnlyWhereNeeded = Since(2, 2)
	// ComputedUpsertsCrash is the planner's IndexOutOfBoundsException for a DataStream of upserts with a watermark and an added column.
	ComputedUpsertsCrash = Since(2, 2)
	// TimeoutsFreeMatches emits a match as soon as the earlier candidate that held it back outlasts WITHIN.
	TimeoutsFreeMatches = Since(1, 20)
)
