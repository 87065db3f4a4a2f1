package aggregate

import "tableplay/core/release"

// functions is indexed by kind. An example is missing where streaming mode refuses the function.
var functions = [...]Function{
	{
		Kind: Count, Name: "count", Method: "count", SQL: []string{"COUNT"}, InAPI: release.Always, InSQL: release.Always,
		Params: []string{"value"}, Forms: "'COUNT(<ANY>)'", help: "aggregates.count", Example: "COUNT(n)",
	},
	{
		Kind: Sum, Name: "sum", Method: "sum", SQL: []string{"SUM"}, InAPI: release.Always, InSQL: release.Always,
		Params: []string{"number"}, Required: 1, takes: numbers, Forms: "'SUM(<NUMERIC>)'", help: "aggregates.sum",
		Example: "SUM(n)",
	},
	{
		Kind: Sum0, Name: "sum0", Method: "sum0", SQL: []string{"$SUM0"}, InAPI: release.Always, InSQL: release.Always,
		Params: []string{"number"}, Required: 1, takes: numbers, Forms: "'$SUM0(<NUMERIC>)'", help: "aggregates.sum0",
		Example: "`$SUM0`(n)",
	},
	{
		Kind: Avg, Name: "avg", Method: "avg", SQL: []string{"AVG"}, InAPI: release.Always, InSQL: release.Always,
		Params: []string{"number"}, Required: 1, takes: numbers, Forms: "'AVG(<NUMERIC>)'", help: "aggregates.avg",
		Example: "AVG(n)",
	},
	{
		Kind: Min, Name: "min", Method: "min", SQL: []string{"MIN"}, InAPI: release.Always, InSQL: release.Always,
		Params: []string{"value"}, Required: 1, takes: orderable, Forms: "'MIN(<COMPARABLE_TYPE>)'", help: "aggregates.min",
		Example: "MIN(n)",
	},
	{
		Kind: Max, Name: "max", Method: "max", SQL: []string{"MAX"}, InAPI: release.Always, InSQL: release.Always,
		Params: []string{"value"}, Required: 1, takes: orderable, Forms: "'MAX(<COMPARABLE_TYPE>)'", help: "aggregates.max",
		Example: "MAX(n)",
	},
	{
		Kind: StddevPop, Name: "stddevPop", Method: "stddevPop", SQL: []string{"STDDEV_POP"}, InAPI: release.Always,
		InSQL: release.Always, Params: []string{"number"}, Required: 1, takes: numbers, Forms: "'STDDEV_POP(<NUMERIC>)'",
		help: "aggregates.stddev-pop", Example: "STDDEV_POP(n)",
	},
	{
		Kind: StddevSamp, Name: "stddevSamp", Method: "stddevSamp", SQL: []string{"STDDEV_SAMP", "STDDEV"},
		InAPI: release.Always, InSQL: release.Always, Params: []string{"number"}, Required: 1, takes: numbers,
		Forms: "'STDDEV_SAMP(<NUMERIC>)'", help: "aggregates.stddev-samp", Example: "STDDEV_SAMP(n)",
	},
	{
		Kind: VarPop, Name: "varPop", Method: "varPop", SQL: []string{"VAR_POP"}, InAPI: release.Always,
		InSQL: release.Always, Params: []string{"number"}, Required: 1, takes: numbers, Forms: "'VAR_POP(<NUMERIC>)'",
		help: "aggregates.var-pop", Example: "VAR_POP(n)",
	},
	{
		Kind: VarSamp, Name: "varSamp", Method: "varSamp", SQL: []string{"VAR_SAMP", "VARIANCE"}, InAPI: release.Always,
		InSQL: release.Always, Params: []string{"number"}, Required: 1, takes: numbers, Forms: "'VAR_SAMP(<NUMERIC>)'",
		help: "aggregates.var-samp", Example: "VAR_SAMP(n)",
	},
	{
		Kind: FirstValue, Name: "first_value", Method: "firstValue", SQL: []string{"FIRST_VALUE"}, InAPI: release.Since1_20,
		InSQL: release.Always, Params: []string{"value"}, Required: 1, Forms: "'FIRST_VALUE(<ANY>)'",
		help: "aggregates.first-value", Example: "FIRST_VALUE(n)",
	},
	{
		Kind: LastValue, Name: "last_value", Method: "lastValue", SQL: []string{"LAST_VALUE"}, InAPI: release.Since1_20,
		InSQL: release.Always, Params: []string{"value"}, Required: 1, Forms: "'LAST_VALUE(<ANY>)'",
		help: "aggregates.last-value", Example: "LAST_VALUE(n)",
	},
	{
		Kind: ListAgg, Name: "listAgg", Method: "listAgg", SQL: []string{"LISTAGG"}, InAPI: release.Since1_20,
		InSQL: release.Always, Params: []string{"text", "separator"}, Required: 1, takes: texts,
		Forms: "'LISTAGG(<CHARACTER>)'\n'LISTAGG(<CHARACTER>, <CHARACTER_LITERAL>)'", help: "aggregates.list-agg",
		Example: "LISTAGG(name, '+')",
	},
	{
		Kind: Collect, Name: "collect", Method: "collect", SQL: []string{"COLLECT"}, InAPI: release.Always,
		InSQL: release.Always, Params: []string{"value"}, Required: 1, Forms: "'COLLECT(<ANY>)'", help: "aggregates.collect",
		Example: "COLLECT(name)",
	},
	{
		Kind: ArrayAgg, Name: "ARRAY_AGG", Method: "arrayAgg", SQL: []string{"ARRAY_AGG"}, InAPI: release.Since1_20,
		InSQL: release.Since1_20, Params: []string{"value"}, Required: 1, Forms: "'ARRAY_AGG(<ANY>)'",
		help: "aggregates.array-agg", Example: "ARRAY_AGG(n)",
	},
	{
		Kind: Percentile, Name: "PERCENTILE", Method: "percentile", SQL: []string{"PERCENTILE"}, InAPI: release.Since2_2,
		InSQL: release.Since2_2, Params: []string{"number", "percentage", "frequency"}, Required: 2, takes: numbers,
		help: "aggregates.percentile", Example: "PERCENTILE(n, 0.5)",
	},
	{
		Kind: SingleValue, SQL: []string{"SINGLE_VALUE"}, InSQL: release.Always, Params: []string{"value"}, Required: 1,
		Forms: "'SINGLE_VALUE(<ANY>)'", help: "aggregates.single-value", Example: "SINGLE_VALUE(n) FILTER (WHERE n = 1)",
	},
	{
		Kind: JSONObjectAgg, Name: "JSON_OBJECTAGG_NULL_ON_NULL", Method: "jsonObjectAgg", Static: true,
		SQL: []string{"JSON_OBJECTAGG"}, InAPI: release.Since1_20, InSQL: release.Always,
		Params: []string{"key", "value"}, Required: 2, help: "aggregates.json-object-agg",
		Example: "JSON_OBJECTAGG(KEY CAST(n AS STRING) VALUE name)",
	},
	{
		Kind: JSONObjectAggAbsent, Name: "JSON_OBJECTAGG_ABSENT_ON_NULL", Method: "jsonObjectAgg", Static: true,
		SQL: []string{"JSON_OBJECTAGG_ABSENT_ON_NULL"}, InAPI: release.Since1_20, InSQL: release.Always,
		Params: []string{"key", "value"}, Required: 2, help: "aggregates.json-object-agg-absent",
		Example: "JSON_OBJECTAGG(KEY CAST(n AS STRING) VALUE name ABSENT ON NULL)",
	},
	{
		Kind: JSONArrayAgg, Name: "JSON_ARRAYAGG_NULL_ON_NULL", Method: "jsonArrayAgg", Static: true,
		SQL: []string{"JSON_ARRAYAGG_NULL_ON_NULL"}, InAPI: release.Since1_20, InSQL: release.Always,
		Params: []string{"value"}, Required: 1, help: "aggregates.json-array-agg",
		Example: "JSON_ARRAYAGG(name NULL ON NULL)",
	},
	{
		Kind: JSONArrayAggAbsent, Name: "JSON_ARRAYAGG_ABSENT_ON_NULL", Method: "jsonArrayAgg", Static: true,
		SQL: []string{"JSON_ARRAYAGG"}, InAPI: release.Since1_20, InSQL: release.Always, Params: []string{"value"},
		Required: 1, help: "aggregates.json-array-agg-absent", Example: "JSON_ARRAYAGG(name)",
	},
	{
		Kind: ApproxCountDistinct, SQL: []string{"APPROX_COUNT_DISTINCT"}, InSQL: release.Since1_20,
		Params: []string{"value"}, Required: 1, Forms: "'APPROX_COUNT_DISTINCT(<ANY>)'",
		help: "aggregates.approx-count-distinct",
	},
	{
		Kind: Lag, Name: "lag", Method: "lag", Static: true, SQL: []string{"LAG"}, InAPI: release.Since2_2,
		InSQL: release.Always, NeedsOver: true, Params: []string{"value", "offset", "default"}, Required: 1,
		Forms: "'LAG(<ANY>)'\n'LAG(<ANY>, <NUMERIC>)'\n'LAG(<ANY>, <NUMERIC>, <ANY>)'", help: "aggregates.lag",
		Example: "LAG(n) OVER (ORDER BY ts)",
	},
	{
		Kind: Lead, Name: "lead", Method: "lead", Static: true, SQL: []string{"LEAD"}, InAPI: release.Since2_2,
		InSQL: release.Always, NeedsOver: true, Params: []string{"value", "offset", "default"}, Required: 1,
		Forms: "'LEAD(<ANY>)'\n'LEAD(<ANY>, <NUMERIC>)'\n'LEAD(<ANY>, <NUMERIC>, <ANY>)'", help: "aggregates.lead",
	},
	{
		Kind: RowNumber, SQL: []string{"ROW_NUMBER"}, InSQL: release.Always, NeedsOver: true, Forms: "'ROW_NUMBER()'",
		help: "aggregates.row-number", Example: "ROW_NUMBER() OVER (ORDER BY ts)",
	},
	{
		Kind: Rank, SQL: []string{"RANK"}, InSQL: release.Always, NeedsOver: true, Forms: "'RANK()'",
		help: "aggregates.rank", Example: "RANK() OVER (ORDER BY ts)",
	},
	{
		Kind: DenseRank, SQL: []string{"DENSE_RANK"}, InSQL: release.Always, NeedsOver: true, Forms: "'DENSE_RANK()'",
		help: "aggregates.dense-rank", Example: "DENSE_RANK() OVER (ORDER BY ts)",
	},
	{
		Kind: PercentRank, SQL: []string{"PERCENT_RANK"}, InSQL: release.Since1_20, NeedsOver: true,
		Forms: "'PERCENT_RANK()'", help: "aggregates.percent-rank",
	},
	{
		Kind: CumeDist, SQL: []string{"CUME_DIST"}, InSQL: release.Since1_20, NeedsOver: true, Forms: "'CUME_DIST()'",
		help: "aggregates.cume-dist",
	},
	{
		Kind: Ntile, SQL: []string{"NTILE"}, InSQL: release.Since1_20, NeedsOver: true, Params: []string{"buckets"},
		Required: 1, takes: numbers, Forms: "'NTILE(<INTEGER>)'", help: "aggregates.ntile",
	},
	bitmapFunction(BitmapBuild, "BUILD", "Build", "aggregates.bitmap-build"),
	bitmapFunction(BitmapBuildCount, "BUILD_CARDINALITY", "BuildCardinality", "aggregates.bitmap-build-count"),
	bitmapFunction(BitmapAnd, "AND", "And", "aggregates.bitmap-and"),
	bitmapFunction(BitmapAndCount, "AND_CARDINALITY", "AndCardinality", "aggregates.bitmap-and-count"),
	bitmapFunction(BitmapOr, "OR", "Or", "aggregates.bitmap-or"),
	bitmapFunction(BitmapOrCount, "OR_CARDINALITY", "OrCardinality", "aggregates.bitmap-or-count"),
	bitmapFunction(BitmapXor, "XOR", "Xor", "aggregates.bitmap-xor"),
	bitmapFunction(BitmapXorCount, "XOR_CARDINALITY", "XorCardinality", "aggregates.bitmap-xor-count"),
}
