package rules

import "tableplay/core/release"

// logicalChecks see each logical operation after its inputs, just before lower.go makes operators of it.
var logicalChecks = []rule{
	{"RefuseUntranslatable", always, onLogical(refuseUntranslatable)},
	{"RefuseFlaw", always, onLogical(refuseFlaw)},
	{"CollectHints", always, onLogical(collectHints)},
	{"RefuseUnkeyedDuplicates", always, onLogical(refuseUnkeyedDuplicates)},
	{"RefuseTwinCalls", with(release.PlannerMergesAggregates), onLogical(refuseTwinCalls)},
	{"WarnOfUpsertCrash", with(release.ComputedUpsertsCrash), onLogical(warnOfUpsertCrash)},
	{"RefuseOrdinality", without(release.UnnestWithOrdinality), onLogical(refuseOrdinality)},
	{"RefuseUnnestAlone", without(release.UnnestAlone), onLogical(refuseUnnestAlone)},
}

// phases is the rest of the planner. The order is Flink's, and decides which of two mistakes is reported.
var phases = []phase{
	{root: []rule{{"RefuseUnmatchedHints", always, refuseUnmatchedHints}, {"CheckLatency", withMiniBatches, checkLatency}}},
	{root: []rule{{"MarkDecoded", always, markDecoded}, {"PruneProjections", always, pruneProjections}}},
	{up: []rule{{"PlanExpressions", always, on(planExpressions)}}},
	{root: []rule{{"FitSink", always, fitSink}}},
	{root: []rule{{"PushFilters", always, pushAllFilters}}},
	{
		up:   []rule{{"RemoveIdleAggregate", always, on(removeIdleAggregate)}},
		root: []rule{{"PushFiltersAgain", always, pushAllFilters}},
	},
	{root: []rule{{"PruneColumns", always, pruneColumns}, {"DescribeNeeds", always, describeNeeds}}},
	{up: []rule{{"ShareSums", always, shareSums}}},
	// Which operator does a job depends on which of its input's columns are still time attributes.
	{up: []rule{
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
	{up: []rule{{"CheckFiring", always, on(checkFiring)}}},
	{root: []rule{
		{"InferChanges", always, inferAllChanges},
		{"SettleUpdateBefore", always, settleUpdateBefore},
		{"MaterializeUpserts", with(release.UpsertMaterialization), materializeUpserts},
	}},
	{root: []rule{{"RefuseUnstableUpdates", resolvingUpdates, refuseUnstableUpdates}}},
	{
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
			{"RefuseOverWindow", always, on(refuseOverWindow)},
			{"RefuseSort", always, on(refuseSort)},
			{"PushLimit", always, on(pushLimit)},
			{"RefuseRank", always, on(refuseRank)},
			{"RefuseWindowRank", always, on(refuseWindowRank)},
			{"RefuseWindowJoin", always, on(refuseWindowJoin)},
		},
		up: []rule{
			{"RefuseWindowTable", always, on(refuseWindowTable)},
			{"RefuseWindowAggregate", always, on(refuseWindowAggregate)},
			{"RefuseMatchOrder", always, on(refuseMatchOrder)},
			{"RefusePattern", always, on(refusePattern)},
			{"RefuseCalls", always, on(refuseCalls)},
			{"CompileExpressions", always, on(compileExpressions)},
		},
		root: []rule{{"BuildSources", always, buildSources}, {"RefuseTwoRowtimes", always, on(refuseTwoRowtimes)}},
	},
}
