package rules

import "tableplay/core/release"

// logicalChecks see each logical operation after its inputs, just before lower.go makes operators of it.
var logicalChecks = []rule{
	{"RefuseUntranslatable", always, onLogical(refuseUntranslatable)},
	{"RefuseFlaw", always, onLogical(refuseFlaw)},
	{"RefuseBatchScan", inBatch, onLogical(refuseBatchScan)},
	{"CollectHints", always, onLogical(collectHints)},
	{"RefuseUnkeyedDuplicates", always, onLogical(refuseUnkeyedDuplicates)},
	{"RefuseTwinCalls", with(release.PlannerMergesAggregates), onLogical(refuseTwinCalls)},
	{"WarnOfUpsertCrash", with(release.ComputedUpsertsCrash), onLogical(warnOfUpsertCrash)},
	{"RefuseOrdinality", without(release.UnnestWithOrdinality), onLogical(refuseOrdinality)},
	{"RefuseUnnestAlone", without(release.UnnestAlone), onLogical(refuseUnnestAlone)},
}

// phases is the rest of the planner. The order is Flink's, and decides which of two mistakes is reported.
var phases = []phase{
	{root: []rule{{"RefuseUnmatchedHints", always, refuseUnmatchedHints}}},
	{mode: inStreaming, root: []rule{{"CheckLatency", withMiniBatches, checkLatency}}},
	{mode: inBatch, up: []rule{{"DropWatermarks", always, dropWatermarks}}},
	{root: []rule{{"MarkDecoded", always, markDecoded}, {"PruneProjections", always, pruneProjections}}},
	{up: []rule{{"PlanExpressions", always, on(planExpressions)}}},
	{root: []rule{{"FitSink", always, fitSink}}},
	{up: []rule{{"FactorConditions", inBatch, on(factorConditions)}}, root: []rule{{"PushFilters", always, pushAllFilters}, {"OrderJoins", inBatch, orderJoins}}},
	{
		up:   []rule{{"RemoveIdleAggregate", always, on(removeIdleAggregate)}},
		root: []rule{{"PushFiltersAgain", always, pushAllFilters}},
	},
	{root: []rule{{"PruneColumns", always, pruneColumns}, {"DescribeNeeds", always, describeNeeds}}},
	{up: []rule{{"ShareSums", always, shareSums}}},
	// Which operator does a job depends on which of its input's columns are still time attributes.
	{mode: inStreaming, up: []rule{
		{"BindTimeAttributes", always, on(bindTimeAttributes)},
		{"RefuseJoinKeyTypes", always, on(refuseJoinKeyTypes)},
		{"RecogniseWindowJoin", always, on(recogniseWindowJoin)},
		{"RecogniseIntervalJoin", always, on(recogniseIntervalJoin)},
		{"DeriveJoinKeys", always, on(deriveJoinKeys)},
		{"RefuseRowtimeInJoin", without(release.JoinsMaterializeTime), on(refuseRowtimeInJoin)},
		{"RecogniseLookupJoin", always, on(recogniseLookupJoin)},
		{"RefuseVersionedTable", without(release.VersionedTables), on(refuseVersionedTable)},
		{"SettleVersions", always, on(settleVersions)},
		{"RecogniseWindowRank", always, on(recogniseWindowRank)},
		{"RecogniseDeduplicate", always, on(recogniseDeduplicate)},
		{"RefuseUnionOfTimes", always, on(refuseUnionOfTimes)},
		{"RefuseWindowOnLostTime", without(release.WindowsTakeLostTime), on(refuseWindowOnLostTime)},
		{"RefuseWindowTableOnLostTime", always, on(refuseWindowTableOnLostTime)},
		{"RecogniseWindowAggregate", always, recogniseWindowAggregate},
		{"SettleTimeAttributes", always, on(settleTimeAttributes)},
		{"MoveFilterIntoNormalize", with(release.NormalizeFilters), moveFilterIntoNormalize},
		{"MoveWatermarkBeneathNormalize", always, moveWatermarkBeneathNormalize},
	}},
	{
		mode: inBatch,
		up: []rule{
			{"BindTimeAttributesInBatch", always, on(bindTimeAttributes)},
			{"RefuseJoinKeyTypesInBatch", always, on(refuseJoinKeyTypes)},
			{"MatchKeyTypes", always, on(matchKeyTypes)},
			{"DeriveJoinKeysInBatch", always, on(deriveJoinKeys)},
			{"KeyNullAwareJoin", always, on(keyNullAwareJoin)},
			{"RecogniseLookupJoinInBatch", always, on(recogniseLookupJoin)},
			{"RefuseVersionsInBatch", always, on(refuseVersionsInBatch)},
			{"RefuseBatchWindowTable", always, on(refuseBatchWindowTable)},
			{"RefuseBatchGroupWindow", always, on(refuseBatchGroupWindow)},
			{"RefuseBatchOver", always, on(refuseBatchOver)},
			{"RefuseOpenOffset", always, on(refuseOpenOffset)},
			{"RefuseUnorderedKeys", always, on(refuseUnorderedKeys)},
			{"OrderMatchByTimestamp", always, on(orderMatchByTimestamp)},
			{"SettleFrame", always, on(settleFrame)},
			{"SettleSliding", always, on(settleSliding)},
			{"AwaitEnd", always, awaitEnd},
			{"GroupByWindows", always, groupByWindows},
		},
		root: []rule{{"CheckSinkOptionsInBatch", always, checkSinkOptions}},
	},
	{mode: inStreaming, up: []rule{{"CheckFiring", always, on(checkFiring)}}},
	{mode: inStreaming, root: []rule{
		{"InferChanges", always, inferAllChanges},
		{"SettleUpdateBefore", always, settleUpdateBefore},
		{"MaterializeUpserts", with(release.UpsertMaterialization), materializeUpserts},
		{"ResolveConflicts", with(release.ConflictStrategies), resolveConflicts},
	}},
	{mode: inStreaming, root: []rule{{"RefuseUnstableUpdates", resolvingUpdates, refuseUnstableUpdates}}},
	{
		mode: inStreaming,
		up: []rule{
			{"CheckOptions", always, checkOptions},
			{"SettleStateTTL", always, settleStateTTL},
			{"PlanMiniBatch", withMiniBatches, planMiniBatch},
		},
		root: []rule{{"CheckSinkOptions", always, checkSinkOptions}, {"CutBatches", withMiniBatches, cutBatches}},
	},
	// Flink finds these last, as it turns the plan into the operators of a job.
	{
		down: []rule{
			{"RefuseOverWindow", inStreaming, on(refuseOverWindow)},
			{"RefuseSort", always, on(refuseSort)},
			{"PushLimit", always, on(pushLimit)},
			{"RefuseRank", always, on(refuseRank)},
			{"RefuseWindowRank", always, on(refuseWindowRank)},
			{"RefuseWindowJoin", always, on(refuseWindowJoin)},
		},
		up: []rule{
			{"RefuseWindowTable", always, on(refuseWindowTable)},
			{"RefuseWindowAggregate", always, on(refuseWindowAggregate)},
			{"RefuseMatchOrder", inStreaming, on(refuseMatchOrder)},
			{"RefusePattern", always, on(refusePattern)},
			{"RefuseCalls", always, on(refuseCalls)},
			{"CompileExpressions", always, on(compileExpressions)},
		},
		root: []rule{{"BuildSources", always, buildSources}, {"RefuseTwoRowtimes", inStreaming, on(refuseTwoRowtimes)}},
	},
	{
		mode: inStreaming,
		up:   []rule{{"AdviseOnFilter", always, on(adviseOnFilter)}},
		root: []rule{
			{"AdviseOnUpsertKey", always, adviseOnUpsertKey},
			{"AdviseOnKeylessSink", always, adviseOnKeylessSink},
			{"AdviseOnUnstableUpdates", always, adviseOnUnstableUpdates},
			{"AdviseOnState", always, adviseOnState},
		},
	},
}
