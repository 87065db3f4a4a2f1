package sql

import (
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// refusal is a phrase that the grammar reads, but Flink does not, or did not yet. Its last token is to blame.
type refusal struct {
	phrase
	unless Switch
	// message is set where Flink's parser has words of its own. Else quoted counts the tokens that it quotes.
	message string
	quoted  int
	// back counts the tokens of the phrase after the one to blame.
	back      int
	takesName bool
}

func before(s Switch, text string) refusal {
	return refusal{phrase: phraseOf(text), unless: s, quoted: 1}
}
func never(text, message string) refusal { return before(0, text).saying(message) }

func (r refusal) saying(message string) refusal {
	r.message = message
	return r
}

func (r refusal) quotingTwo() refusal {
	r.quoted = 2
	return r.whereNameFits()
}

func (r refusal) whereNameFits() refusal {
	r.takesName = true
	return r
}

// blaming blames the token that stands the given count from the end.
func (r refusal) blaming(count int) refusal {
	r.back = count - 1
	return r
}

const nonQuery = "Non-query expression encountered in illegal context"

var refusals = []refusal{
	before(QuotedSetKeys, "^ SET text"),
	before(GroupByQuantifiers, "GROUP BY ALL|DISTINCT"),
	before(ShowFilters, "^ SHOW CATALOGS|VIEWS LIKE|ILIKE|NOT|FROM|IN"),
	before(ShowFilters, "^ SHOW MATERIALIZED").quotingTwo(),
	before(ShowFilters, "^ SHOW CREATE MATERIALIZED"),
	before(CreateOrAlter, "^ SHOW CREATE OR"),
	before(Connections, "^ SHOW CONNECTIONS").quotingTwo(),
	before(Connections, "^ SHOW CREATE CONNECTION"),
	before(Connections, "^ DROP TEMPORARY|nothing SYSTEM|nothing CONNECTION"),
	before(Connections, "^ DESCRIBE|DESC CONNECTION name"),
	before(DescribeFunction, "^ DESCRIBE FUNCTION"),
	before(DescribeFunction, "^ DESC FUNCTION").saying(nonQuery),
	before(ExplainCreate, "^ EXPLAIN EXECUTE|CREATE").whereNameFits(),
	before(ExplainCreate, "^ EXPLAIN REPLACE").saying(nonQuery),
	before(ColumnOrderLists, "^ CREATE|nothing OR|nothing REPLACE|nothing TEMPORARY|nothing TABLE IF|nothing NOT|nothing EXISTS|nothing path ( name ,|)"),
	before(FunctionOptions, "AS|JAR text WITH"),
	before(Artifacts, "text|JAVA|SCALA USING ARTIFACT"),
	before(CompactTable, "^ ALTER TABLE path COMPACT|PARTITION"),
	before(OnConflictClause, "ON CONFLICT DO").blaming(3),
	before(BigQueryForms, "LATERAL UNNEST"),
	before(BigQueryForms, "ARRAY ( )"),
	before(BigQueryForms, "SELECT|,|( ARRAY|MAP ( name|text|number ,|)").saying(nonQuery),
	never("^ CREATE MATERIALIZED VIEW", ""),
	never("LATERAL name", ""),
	never("OFFSET number ROW|ROWS|nothing LIMIT", "'OFFSET start LIMIT count' is not allowed under the current SQL conformance level"),
	never("LIMIT number LIMIT|FETCH", ""),
	never("FROM|JOIN|LATERAL TABLE ( path )", ""),
	never("LIMIT number , number", "'LIMIT start, count' is not allowed under the current SQL conformance level").blaming(2),
	never("^ CREATE TEMPORARY SYSTEM TABLE|VIEW|DATABASE|CATALOG", ""),
	never("^ CREATE SYSTEM FUNCTION", "CREATE SYSTEM FUNCTION is not supported, system functions can only be registered as temporary "+
		"function, you can use CREATE TEMPORARY SYSTEM FUNCTION instead."),
	never("^ CREATE TEMPORARY MATERIALIZED TABLE", "CREATE TEMPORARY MATERIALIZED TABLE is not supported."),
	never("^ CREATE OR REPLACE MATERIALIZED TABLE", "REPLACE MATERIALIZED TABLE is not supported."),
	never("^ CREATE|USE|DROP|DESCRIBE|DESC CATALOG name .", ""),
	never("LANGUAGE PYTHON USING", "CREATE FUNCTION USING JAR syntax is not applicable to PYTHON language."),
	never("^ STOP JOB text WITH DRAIN", "WITH DRAIN could only be used after WITH SAVEPOINT."),
	never("CROSS|OUTER APPLY", "APPLY operator is not allowed under the current SQL conformance level"),
	never("MINUS SELECT|ALL|DISTINCT|VALUES|query", "MINUS is not allowed under the current SQL conformance level"),
	never("^ UPSERT OVERWRITE", "OVERWRITE expression is only used with INSERT statement."),
	never("FIRST|NEXT number ROW|ROWS ONLY OFFSET", ""),
	never(") FOR SYSTEM_TIME", "").blaming(2).whereNameFits(),
	never("TABLE path PARTITION BY name .", ""),
	before(BigQueryForms, "TIMESTAMPADD|TIMESTAMPDIFF ( MILLISECOND|SECONDS|MINUTES|HOURS|DAYS"),
	never("TRIM ( FROM", "'FROM' without operands preceding it is illegal"),
}

// firstRefusal looks among the tokens up to the one at limit, where the grammar stopped.
func firstRefusal(tokens []lexer.Token, limit int) *failure {
	for start := range min(limit+1, len(tokens)-1) {
		if failed := refusalAt(tokens, start); failed != nil && (failed.blame <= limit || failed.message != "" || start == 0) {
			return failed
		}
	}
	return nil
}

func refusalAt(tokens []lexer.Token, start int) *failure {
	t := &tokens[start]
	if t.Type == stringToken {
		if failed := refusedText(tokens, start); failed != nil {
			return failed
		}
	}
	for i := range refusals {
		r := &refusals[i]
		if has(t, r.unless) {
			continue
		}
		if end := r.endAt(tokens, start); end > 0 {
			end -= r.back
			return &failure{first: end - r.quoted, last: end - 1, blame: end - 1, message: r.message, takesName: r.takesName}
		}
	}
	failed := failAtToken(start)
	switch {
	case start < 2:
		return nil
	case !has(t, PartitionedTableArguments) && is(t, "PARTITION") && start > 2 && is(&tokens[start-2], "TABLE") && !is(&tokens[0], "INSERT", "ALTER"):
	case !has(t, MetadataColumns) && is(t, "METADATA") && is(&tokens[0], "CREATE") &&
		(tokens[start-1].Type == keywordToken || is(&tokens[start-1], ")", ">")) && !is(&tokens[start-1], "SELECT", "AS", "TABLE", "VIEW"):
	default:
		return nil
	}
	return failed
}

// TextAlias is a string where an alias belongs, which Flink reads only to refuse.
type TextAlias struct{}

// Parse implements participle.Parseable.
func (*TextAlias) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Type != stringToken || !has(lex.Peek(), AliasErrors) {
		return participle.NextMatch
	}
	lex.Next()
	return refuse(lex, "Expecting alias, found character literal")
}

// refusedText checks what the prefix of a string promises.
func refusedText(tokens []lexer.Token, at int) *failure {
	prefix, text, _ := strings.Cut(tokens[at].Value, "'")
	if !strings.EqualFold(prefix, "x") || strings.Trim(text, "0123456789abcdefABCDEF'") == "" {
		return nil
	}
	failed := failAtToken(at)
	failed.message = "Binary literal string must contain only characters '0' - '9', 'A' - 'F'"
	return failed
}
