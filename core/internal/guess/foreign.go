package guess

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// Python returns the refusal of a program that is written in Python, or nil.
func Python(code string) *diag.Failure {
	if !strings.Contains(code, "pyflink") && !strings.Contains(code, "_") && !strings.Contains(code, "):") {
		return nil
	}
	calls := strings.Fields("execute_sql sql_query from_path from_elements from_collection from_data_stream get_execution_environment " +
		"in_streaming_mode execute_insert create_temporary_view group_by to_pandas")
	var before [2]string
	var definition source.Range
	for token := range jvm.Tokens(code, jvm.Java) {
		word := token.In(code)
		startsLine := token.Start == 0 || code[token.Start-1] == '\n'
		switch {
		case word == "pyflink" && (before[1] == "from" || before[1] == "import"), word == "__name__" && before[1] == "if",
			word == "(" && before[0] == "." && slices.Contains(calls, before[1]):
			return diag.Unsupported("Python").At(token).Explain("foreign-language")
		case word == "def" && startsLine:
			definition = token
		case word == ":" && before[1] == ")" && !definition.IsZero() && strings.HasPrefix(code[token.End:], "\n ") &&
			!strings.ContainsAny(code[definition.Start:token.Start], "{:"):
			return diag.Unsupported("Python").At(definition).Explain("foreign-language")
		}
		before = [2]string{before[1], word}
	}
	return nil
}

// The signs are runs of tokens in upper case, with a bar between two runs. An underscore stands for any one token.
const (
	// flinkSigns are what no other SQL has.
	flinkSigns = "'CONNECTOR' =|'CONNECTOR.TYPE' =|WATERMARK FOR|NOT ENFORCED|DESCRIPTOR (|PROCTIME ( )|STATEMENT SET|TIMESTAMP_LTZ|" +
		"METADATA FROM|CREATE CATALOG"
	// commonSigns are what most databases have and Flink lacks. Each alone is a likely slip in a script for Flink.
	commonSigns = "DEFAULT NULL|NULL DEFAULT|_ TEXT ,|_ TEXT )|_ TEXT NOT|_ DATETIME|PRIMARY KEY|FOREIGN KEY|REFERENCES _ (|: :|ILIKE|SELECT TOP|" +
		"VARCHAR2|NVL (|GETDATE (|CREATE SCHEMA|STRUCT <"
)

// vendors holds signs of which one is enough.
var vendors = [][2]string{
	{"ksqlDB", "EMIT CHANGES|EMIT FINAL|CREATE STREAM|REPLACE STREAM|DROP STREAM|SOURCE STREAM|KAFKA_TOPIC =|VALUE_FORMAT =|WINDOW TUMBLING|" +
		"WINDOW HOPPING|SOURCE CONNECTOR|SINK CONNECTOR"},
	{"ClickHouse", "= MERGETREE|= REPLACINGMERGETREE|ON CLUSTER|LOWCARDINALITY (|ARRAY JOIN"},
	{"Doris", ") BUCKETS _|DUPLICATE KEY (|AGGREGATE KEY (|ENGINE = OLAP"},
	{"MySQL", "AUTO_INCREMENT|ENGINE =|DEFAULT CHARSET|ON DUPLICATE KEY|INSERT IGNORE|UNSIGNED|LOCK TABLES|SET NAMES|; DELIMITER|ON UPDATE CURRENT_TIMESTAMP"},
	{"Spark", "USING PARQUET|USING DELTA|USING ICEBERG|USING HUDI|USING CSV|USING JSON|USING ORC|CACHE TABLE|TEMP VIEW|SET SPARK .|ANTI JOIN"},
	{"Hive", "STORED AS|ROW FORMAT|TBLPROPERTIES|EXTERNAL TABLE|LATERAL VIEW|DISTRIBUTE BY|CLUSTERED BY|LOAD DATA|SET HIVE .|MSCK REPAIR"},
	{"RisingWave", "CREATE SOURCE|CREATE SINK|FORMAT PLAIN"},
	{"PostgreSQL", "_ SERIAL PRIMARY|_ SERIAL NOT|BIGSERIAL|JSONB|TIMESTAMPTZ|CREATE EXTENSION|PLPGSQL|REPLICA IDENTITY|CONFLICT (|DISTINCT ON|GENERATE_SERIES (|OWNER TO|SET SEARCH_PATH"},
	{"SQL Server", "IDENTITY (|NVARCHAR (|( NOLOCK )|[ DBO ]|DECLARE @"},
	{"Oracle", "VARCHAR2 (|FROM DUAL|CONNECT BY"},
	{"", "CREATE INDEX|UNIQUE INDEX|CREATE TRIGGER|CREATE PROCEDURE|CREATE SEQUENCE|; GRANT|; CREATE USER"},
}

// OtherSQL returns the refusal of a script that is written for another product, or nil. Any sign of Flink's outweighs all others.
func OtherSQL(script string) *diag.Failure {
	tokens := slices.DeleteFunc(sql.Tokens(script, sql.Dialect{}), func(t sql.Token) bool { return t.Kind == sql.CommentToken })
	words := []string{";"}
	for _, token := range tokens {
		words = append(words, strings.ToUpper(token.Range.In(script)))
	}
	find := func(signs string) (found []source.Range) {
		for sign := range strings.SplitSeq(signs, "|") {
			run := strings.Fields(sign)
			for i := 0; i+len(run) <= len(words); i++ {
				if slices.EqualFunc(run, words[i:i+len(run)], func(wanted, word string) bool { return wanted == "_" || wanted == word }) {
					found = append(found, tokens[max(i-1, 0)].Range.To(tokens[i+len(run)-2].Range))
					break
				}
			}
		}
		return found
	}
	setsOption := slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "'TABLE.") || strings.HasPrefix(word, "'EXECUTION.") || strings.HasPrefix(word, "'SQL-CLIENT.")
	})
	if find(flinkSigns) != nil || setsOption || IsSession(script) {
		return nil
	}
	for _, vendor := range vendors {
		if found := find(vendor[1]); found != nil {
			return otherSQL(vendor[0], found[0], script)
		}
	}
	if found := find(commonSigns); len(found) > 1 {
		return otherSQL("", found[0], script)
	}
	return nil
}

func otherSQL(vendor string, at source.Range, script string) *diag.Failure {
	sign := strings.Trim(strings.Join(strings.Fields(at.In(script)), " "), "; (=,.")
	if vendor == "" {
		return diag.Unsupported("the SQL of another database").At(at).Explain("foreign-language.database", "sign", sign)
	}
	return diag.Unsupported("the SQL of %s", vendor).At(at).Explain("foreign-language.vendor", "vendor", vendor, "sign", sign)
}
