// Package sqldialect sets up the SQL grammar for a release.
package sqldialect

import (
	"strings"
	"sync"

	"tableplay/core/release"
	"tableplay/grammar/sql"
)

// Of returns the dialect of a release.
func Of(r release.Release) sql.Dialect { return dialects()[r] }

var switches = map[sql.Switch]release.Feature{
	sql.Semicolons: release.SQLSemicolons, sql.QuotedSetKeys: release.SQLQuotedSetKeys,
	sql.MetadataColumns: release.SQLMetadataColumns, sql.GroupByQuantifiers: release.SQLGroupByQuantifiers,
	sql.PartitionedTableArguments: release.SQLPartitionedTableArguments, sql.BareTableFunctions: release.SQLBareTableFunctions,
	sql.TryCast: release.SQLTryCast, sql.RowOfExpressions: release.SQLRowOfExpressions,
	sql.PercentRemainder: release.SQLPercentRemainder, sql.IntervalCounts: release.SQLIntervalCounts,
	sql.WeekIntervals: release.SQLWeekIntervals, sql.DateTimeCalls: release.SQLDateTimeCalls,
	sql.ValueAsValues: release.SQLValueAsValues, sql.KeywordErrors: release.SQLKeywordErrors,
	sql.AliasErrors: release.SQLAliasErrors, sql.FromCommaTakenAtOnce: release.SQLFromCommaTakenAtOnce,
	sql.ShowFilters: release.SQLShowFilters, sql.DescribeFunction: release.SQLDescribeFunction,
	sql.ExplainCreate: release.SQLExplainCreate, sql.ColumnOrderLists: release.SQLColumnOrderLists,
	sql.FunctionOptions: release.SQLFunctionOptions, sql.ModelArguments: release.SQLModelArguments,
	sql.BigQueryForms: release.SQLBigQueryForms, sql.CompactTable: release.SQLCompactTable,
	sql.Connections: release.SQLConnections, sql.CreateOrAlter: release.SQLCreateOrAlter,
	sql.Artifacts: release.SQLArtifacts, sql.OnConflictClause: release.SQLOnConflictClause, sql.LooserMatch: release.SQLLooserMatch,
}

// reserved holds the words that only some releases refuse as an unquoted alias.
var reserved = []struct {
	in    release.Feature
	words string
}{
	{release.SQLReservesStatement, `
ARRAY_CONCAT_AGG BUCKETS CONTINUOUS DISTRIBUTED DISTRIBUTION DOT FRESHNESS GROUP_CONCAT HASH ILIKE INCLUDE MATERIALIZED
MODELS MODIFY MODULES PIVOT PROCEDURES REFRESH REFRESH_MODE RESUME RLIKE SEPARATOR STATEMENT STRING_AGG SUSPEND
TIMESTAMP_LTZ UNPIVOT`},
	{release.SQLReservesModel, "MODEL"},
	{release.SQLReservesQualify, `
CONTAINS_SUBSTR DATETIME DATETIME_TRUNC DATE_TRUNC FRIDAY JSON_SCOPE MONDAY ORDINAL QUALIFY QUARTERS SAFE_CAST
SAFE_OFFSET SAFE_ORDINAL SATURDAY STRUCTURED SUNDAY THURSDAY TIMESTAMP_DIFF TIMESTAMP_TRUNC TIME_DIFF TIME_TRUNC
TRY_CAST TUESDAY VARIANT WEDNESDAY WEEKS`},
}

var dialects = sync.OnceValue(func() []sql.Dialect {
	all := make([]sql.Dialect, len(release.All))
	for _, r := range release.All {
		all[r].Reserved = map[string]bool{}
		for s, feature := range switches {
			if r.Has(feature) {
				all[r].Switches |= s
			}
		}
		for _, group := range reserved {
			for word := range strings.FieldsSeq(group.words) {
				all[r].Reserved[word] = all[r].Reserved[word] || r.Has(group.in)
			}
		}
	}
	return all
})
