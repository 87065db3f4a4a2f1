package function

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
)

// calciteForms returns the "Supported form(s)" of the calls for which Calcite does not simply list the signatures.
func calciteForms(name string) string {
	switch name {
	case "AND", "OR":
		return "'<BOOLEAN> " + name + " <BOOLEAN>'"
	case "CONCAT", "CONCAT_WS":
		return "'" + name + "(<CHARACTER>)'"
	case "ELEMENT":
		return "'ELEMENT(<MULTISET>)'\n'ELEMENT(<ARRAY>)'"
	case "IF":
		return "'IF(<ANY_TYPE>, <NUMERIC_TYPE>, <NUMERIC_TYPE>)'\n'IF(<BOOLEAN>, <CHARACTER>, <CHARACTER>)'\n" +
			"'IF(<BOOLEAN>, <BOOLEAN>, <BOOLEAN>)'"
	case "POSITION":
		return "'POSITION(<STRING> IN <STRING>)'\n'POSITION(<STRING> IN <STRING> FROM <INTEGER>)'"
	case "OVERLAY":
		return "'OVERLAY(<STRING> PLACING <STRING> FROM <INTEGER>)'\n'OVERLAY(<STRING> PLACING <STRING> FROM <INTEGER> FOR <INTEGER>)'"
	case "JSON_EXISTS":
		return "JSON_EXISTS(json_doc, path [{TRUE | FALSE| UNKNOWN | ERROR} ON ERROR])"
	case "JSON_VALUE":
		return "JSON_VALUE(json_doc, path [RETURNING type] [{NULL | ERROR | DEFAULT value} ON EMPTY] [{NULL | ERROR | DEFAULT value} ON ERROR])"
	}
	return ""
}

// tookStrings reports whether a function's signatures named the family STRING before they named CHARACTER.
func tookStrings(name string) bool {
	return isOneOf(name, "CONCAT CONCAT_WS CONVERT_TZ DATE_FORMAT DECODE ENCODE INSTR LEFT LOCATE LPAD LTRIM PARSE_URL "+
		"REGEXP REGEXP_EXTRACT REGEXP_REPLACE REPEAT REPLACE REVERSE RIGHT RPAD RTRIM SPLIT_INDEX STR_TO_MAP TO_DATE")
}

// looseResult returns the type that a function had before its result was typed with care.
func (c *call) looseResult(name string, t *types.Type) *types.Type {
	const usualLength = 2000
	switch name {
	case "CHR", "FROM_UNIXTIME", "LPAD", "RPAD", "PARSE_URL", "REGEXP_EXTRACT", "REGEXP_REPLACE", "REPEAT", "REPLACE", "REVERSE",
		"SPLIT_INDEX", "MD5", "SHA1", "SHA2", "SHA224", "SHA256", "SHA384", "SHA512":
		return types.Sized(types.Varchar, usualLength)
	case "IF":
		if first := c.typeOf(1); first.Is(types.CharacterStrings) {
			return first.WithNotNull(t.NotNull)
		}
	case "NOW":
		return types.Sized(types.Timestamp, 0).WithNotNull(true)
	case "RAND", "RAND_INTEGER":
		return t.WithNotNull(true)
	case "TIMESTAMPADD":
		if t.Root == types.Timestamp {
			return types.Sized(types.Timestamp, 6).WithNotNull(t.NotNull)
		}
	}
	return t
}

// keywordsBetween returns the keywords that part the arguments of a function, if commas do not.
func keywordsBetween(name string) []string {
	return map[string][]string{"POSITION": {" IN ", " FROM "}, "OVERLAY": {" PLACING ", " FROM ", " FOR "}}[name]
}

// shownArguments returns the types of a call's arguments as Calcite's messages show them.
func (c *call) shownArguments(name, separator string) string {
	var shown strings.Builder
	keywords := keywordsBetween(name)
	for i, arg := range c.args {
		if i >= 2 && strings.HasPrefix(name, "JSON_") { // the clauses that were filled in
			break
		}
		if i > 0 && i <= len(keywords) {
			shown.WriteString(keywords[i-1])
		} else if i > 0 {
			shown.WriteString(separator)
		}
		typeName := SQLTypeName(arg.Type, c.release)
		if arg.Type.Root == types.Symbol && (c.release.Has(release.UnitsAreIntervals) || !strings.HasPrefix(name, "TIMESTAMP")) {
			typeName = "INTERVAL " + arg.Value.Str()
		}
		shown.WriteString("<" + strings.ToUpper(typeName) + ">")
	}
	return shown.String()
}

// noOverload refuses a call of a function that exists, but is looked up by its number of arguments.
func (c *call) noOverload(name string, f *Function) *diag.Failure {
	failure := c.noMatch(name)
	if c.release.Has(release.SignaturesListed) {
		failure.Message += ".\nSupported signatures are:\n" + strings.ReplaceAll(f.SQL, " | ", "\n")
	}
	return failure.Explain("argument-types.count", "function", name, "count", len(c.args), "forms", strings.Split(f.SQL, " | "))
}

// takesPrecision reports whether a clock function may be given a precision, on which Flink's planner can break down.
func takesPrecision(name string) bool {
	return isOneOf(name, "NOW CURRENT_TIME CURRENT_TIMESTAMP CURRENT_ROW_TIMESTAMP LOCALTIME LOCALTIMESTAMP")
}
