package function

import (
	"cmp"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// synonyms are functions of other databases that Flink has under another name.
var synonyms = map[string]string{
	"NVL": "COALESCE", "ISNULL": "IFNULL", "LENGTH": "CHAR_LENGTH", "LEN": "CHAR_LENGTH", "POW": "POWER", "UCASE": "UPPER",
	"LCASE": "LOWER", "GETDATE": "NOW", "SYSDATE": "NOW", "SIZE": "CARDINALITY", "ARRAY_SIZE": "CARDINALITY",
	"ARRAY_LENGTH": "CARDINALITY", "RANDOM": "RAND", "IIF": "IF", "IFF": "IF", "MID": "SUBSTRING", "STRPOS": "INSTR",
	"JSON_EXTRACT_SCALAR": "JSON_VALUE", "TO_JSON": "JSON_STRING", "TRUNC": "TRUNCATE", "REGEXP_LIKE": "REGEXP",
}

// translations spell a call of another database's function so that it gives the same values. The key has the number of arguments.
var translations = map[foreignCall]string{
	{"TO_DAYS", 1}:    "(TIMESTAMPDIFF(DAY, DATE '1970-01-01', CAST(%[1]s AS DATE)) + 719528)",
	{"FROM_DAYS", 1}:  "TIMESTAMPADD(DAY, %[1]s - 719528, DATE '1970-01-01')",
	{"DATEDIFF", 2}:   "TIMESTAMPDIFF(DAY, CAST(%[2]s AS DATE), CAST(%[1]s AS DATE))",
	{"DATE_ADD", 2}:   "TIMESTAMPADD(DAY, %[2]s, CAST(%[1]s AS DATE))",
	{"DATE_SUB", 2}:   "TIMESTAMPADD(DAY, -(%[2]s), CAST(%[1]s AS DATE))",
	{"ADD_MONTHS", 2}: "TIMESTAMPADD(MONTH, %[2]s, %[1]s)",
	{"WEEKDAY", 1}:    "MOD(DAYOFWEEK(CAST(%[1]s AS DATE)) + 5, 7)",
	{"DAYNAME", 1}:    "DATE_FORMAT(CAST(%[1]s AS TIMESTAMP), 'EEEE')",
	{"MONTHNAME", 1}:  "DATE_FORMAT(CAST(%[1]s AS TIMESTAMP), 'MMMM')",
	{"DATE", 1}:       "CAST(%[1]s AS DATE)",
	{"NVL2", 3}:       "CASE WHEN (%[1]s) IS NOT NULL THEN %[2]s ELSE %[3]s END",
	{"SPLIT_PART", 3}: "COALESCE(SPLIT_INDEX(%[1]s, %[2]s, %[3]s - 1), '')",
}

type foreignCall struct {
	name      string
	arguments int
}

// relatives are what Flink has for a function whose calls cannot be translated mechanically.
var relatives = map[string]string{
	"DATEDIFF": "TIMESTAMPDIFF(unit, earlier, later)", "DATE_DIFF": "TIMESTAMPDIFF(unit, earlier, later)",
	"DATEADD": "TIMESTAMPADD(unit, n, time)", "DATE_ADD": "TIMESTAMPADD(unit, n, time)", "DATE_TRUNC": "FLOOR(time TO unit)",
	"STR_TO_DATE": "TO_TIMESTAMP(text, 'yyyy-MM-dd HH:mm:ss')", "DATE_PARSE": "TO_TIMESTAMP(text, 'yyyy-MM-dd HH:mm:ss')",
	"TO_CHAR": "DATE_FORMAT(time, 'yyyy-MM-dd HH:mm:ss')", "TO_UNIXTIME": "UNIX_TIMESTAMP(CAST(time AS STRING))",
	"GET_JSON_OBJECT": "COALESCE(JSON_VALUE(text, path), JSON_QUERY(text, path))", "JSON_EXTRACT": "COALESCE(JSON_VALUE(text, path), JSON_QUERY(text, path))",
	"GROUP_CONCAT": "LISTAGG(text, separator)", "COLLECT_LIST": "ARRAY_AGG(value)", "COLLECT_SET": "ARRAY_AGG(DISTINCT value)",
	"EXPLODE": "CROSS JOIN UNNEST(array)",
}

// explainUnknownSQLFunction proposes only what gives the values that were asked for. A name that merely looks alike,
// as TO_DATE does for TO_DAYS, would run and give others.
func explainUnknownSQLFunction(failure *diag.Failure, name string, c *call) *diag.Failure {
	upper := strings.ToUpper(name)
	if later := LookupSQL(name, release.Latest); later != nil {
		first := later.InSQL.Releases()[0]
		return failure.Explain("unknown-sql-function.later", "name", name, "release", first).ProposeRelease("unknown-sql-function.switch", first)
	}
	if layout := translationOf(upper, c.args); layout != "" {
		code := fix.Format(layout, lists.Map(c.args, func(arg *typed.Expr) fix.Code { return fix.Written(arg.Range) })...)
		proposeCode(&failure.Note, c.at, code)
		return failure.Explain("unknown-sql-function.instead", "name", name, "instead", code)
	}
	if relatives[upper] != "" {
		return failure.Explain("unknown-sql-function.instead", "name", name, "instead", relatives[upper])
	}
	var names []string
	for _, f := range All() {
		if c.release.Has(f.InSQL) {
			names = append(names, f.SQLNames()...)
		}
	}
	nearest := cmp.Or(synonyms[upper], diag.Mistyped(upper, names))
	if nearest == "" {
		return failure.Explain("unknown-sql-function", "name", name)
	}
	return failure.Explain("unknown-sql-function.nearest", "name", name, "nearest", nearest).
		Propose(diag.Say("argument-types.write", "code", nearest), fix.Rename(source.Range{Start: c.at.Start, End: c.at.Start + len(name)}, nearest))
}

func translationOf(name string, args []*typed.Expr) string {
	if len(args) == 2 && args[1].Type.Is(types.Intervals) {
		return map[string]string{"DATE_ADD": "(%s + %s)", "ADDDATE": "(%s + %s)", "DATE_SUB": "(%s - %s)", "SUBDATE": "(%s - %s)"}[name]
	}
	return translations[foreignCall{name, len(args)}]
}
