package generate

import (
	"fmt"
	"strings"
)

// sqlType is a column's type, with the values that a payload may hold for it. The first two are tidy, and the rest odd.
type sqlType struct {
	kind      kind
	declared  string
	json, csv []string
}

func newType(k kind, declared, json, csv string) sqlType {
	return sqlType{k, declared, strings.Split(json, "|"), strings.Split(csv, "|")}
}

func scalarTypes() []sqlType {
	const (
		jsonNumbers = `1|12|"7"|1.9|-0|" 3"|""|true|3000000000|1e2|"1.5"|200|[1]|"x"`
		csvNumbers  = `1|12|"7"|1.9| 3|+4||3000000000|1e2|200|null|x`
		jsonTimes   = `"2024-01-31 09:15:00"|"2024-02-29 23:59:59.25"|"2024-01-31T09:15:00"|1706692500000|"2024-01-31"|"2024-01-31 09:15"|` +
			`"2024-01-31 09:15:00Z"|"2024-02-30 00:00:00"|""`
		csvTimes = `2024-01-31 09:15:00|2024-02-29 23:59:59.25|2024-01-31T09:15:00|1706692500000|2024-01-31| 2024-01-31 09:15:00|2024-01-31 09:15:00Z|`
	)
	return []sqlType{
		newType(integer, "INT", jsonNumbers, csvNumbers), newType(bigint, "BIGINT", jsonNumbers, csvNumbers), newType(other, "TINYINT", jsonNumbers, csvNumbers),
		newType(text, "STRING", `"tea"|"żółw"|""|12|1.50|true|{"a": [1, 2.0]}|[1, "x"]|"a\"b\u00e9"|1e3`, `tea|żółw|"a,b"| pad |"a""b"||null|a;b|#x|'q'|a\,b`),
		newType(text, "VARCHAR(3)", `"tea"|"a"|"coffee"|12345`, `tea|a|coffee|`),
		newType(double, "DOUBLE", `1.5|2|"0.25"|1e10|"NaN"|"1,5"|false|""`, `1.5|2|1e10|NaN| 0.25|1.5d|.5|`),
		newType(other, "FLOAT", `1.5|0.1|"2"|1e40|16777217`, `1.5|0.1|1e40|x`),
		newType(decimal, "DECIMAL(5, 2)", `1.5|12.25|"0.125"|1.005|12345|1e2|-0.004|"x"`, `1.5|12.25|0.125|12345|1e2| 1|`),
		newType(boolean, "BOOLEAN", `true|false|"TRUE"|1|"yes"|" true"|{}`, `true|false|TRUE|1|yes| true|`),
		newType(timestamp, "TIMESTAMP(3)", jsonTimes, csvTimes),
		newType(other, "TIMESTAMP_LTZ(3)", `"2024-01-31 09:15:00Z"|"2024-02-29 23:59:59.25Z"|"2024-01-31T09:15:00Z"|"2024-01-31T09:15:00+02:00"|`+jsonTimes,
			"2024-01-31 09:15:00Z|2024-02-29 23:59:59.25Z|"+csvTimes),
		newType(date, "DATE", `"2024-01-31"|"1969-07-20"|"2024-1-31"|"2024-02-30"|19753|"2024-01-31 09:15:00"`, `2024-01-31|1969-07-20|2024-1-31|2024-02-30|31/01/2024|`),
		newType(other, "TIME", `"09:15:30"|"23:59:59"|"09:15"|"09:15:30.25"|"24:00:00"|33330`, `09:15:30|23:59:59|09:15|09:15:30.25|9:15:30|`),
		newType(other, "BYTES", `"dGVh"|"YQ=="|"YQ"|""|"t!"|12`, `dGVh|YQ==|YQ|`),
	}
}

func nestedTypes() []sqlType {
	return []sqlType{
		newType(array, "ARRAY<INT>", `[1,2]|[3]|[]|[1,null]|["4",1.5]|5|{"a":1}|[[1]]|"[1]"`, `1;2|3||1;;2|1;x|"1;2"`),
		newType(other, "ARRAY<STRING>", `["a","b"]|["c"]|[1,{"a":2}]|"a"`, `a;b|c||;`),
		newType(other, "ROW<a INT, b STRING>", `{"a":1,"b":"x"}|{"b":"y","a":2}|{}|{"a":"x"}|{"A":1,"c":[2]}|[1,"x"]|"x"|7`, `1;x|2;y|1|1;x;y|x;1|`),
		newType(other, "MAP<STRING, INT>", `{"a":1}|{"b":2}|{}|{"a":null}|{"a":"x"}|{"a":1,"a":2}|[1]`, `a;1|b;2`),
	}
}

// payloadValue returns a tidy value, or now and then an odd one.
func (g *generator) payloadValue(values []string) (value string) {
	g.part(func() {
		if !g.oneIn(4) {
			values = values[:2]
		}
		value = pick(g, values...)
	})
	return value
}

func (g *generator) jsonObject(columns []sqlColumn) string {
	var members []string
	for _, c := range columns {
		key, value := c.name, g.payloadValue(c.json)
		switch g.between(0, 24) {
		case 22:
			value = "null"
		case 23:
			key = strings.ToUpper(key)
		case 24:
			continue
		}
		members = append(members, fmt.Sprintf("%q:%s", key, value))
	}
	return "{" + strings.Join(members, ",") + "}"
}

// selectFrom ends a script with a query of all columns, or of one.
func (g *generator) selectFrom(columns []sqlColumn) {
	g.say("SELECT " + pick(g, "*", "*", "*", columns[0].name, columns[len(columns)-1].name+" IS NULL") + " FROM t")
}

func (g *generator) jsonPayload() {
	columns := g.sqlColumns(1, 3, true)
	var lines []string
	g.some(1, 4, func() {
		line := g.jsonObject(columns)
		if g.slips() {
			line = pick(g, "", line[:len(line)-1], "["+line+"]", line+line, line+",", "null", "tea", strings.ReplaceAll(line, `"`, "'"))
		}
		lines = append(lines, line)
	})
	options := g.someOf(3, "json.ignore-parse-errors=true|true|false", "json.ignore-parse-errors=true", "json.fail-on-missing-field=true|false",
		"json.timestamp-format.standard=ISO-8601|SQL", "json.decode.json-parser.enabled=false")
	g.fileTable("t", "json", declarations(columns), g.spoil(options), lines)
	g.selectFrom(columns)
}

func (g *generator) csvPayload() {
	columns := g.sqlColumns(1, 3, true)
	options := g.someOf(3, "csv.ignore-parse-errors=true|true|false", "csv.ignore-parse-errors=true", "csv.null-literal=|null|x", "csv.allow-comments=true",
		"csv.disable-quote-character=true", "csv.quote-character='", `csv.escape-character=\`, "csv.array-element-delimiter=:", "csv.field-delimiter=,|;")
	var lines []string
	g.some(1, 4, func() {
		var cells []string
		for _, c := range columns {
			cells = append(cells, g.payloadValue(c.csv))
		}
		line := strings.Join(cells, ",")
		if g.slips() {
			line = pick(g, "", line+",", line+",x", cells[0], "# "+line, `"`+line, columns[0].name)
		}
		lines = append(lines, line)
	})
	g.fileTable("t", "csv", declarations(columns), g.spoil(options), lines)
	g.selectFrom(columns)
}

// changePayload reads the messages of a tool for change data capture.
func (g *generator) changePayload() {
	// In the messages for an insert, an update and a delete, OLD and NEW stand for rows.
	format := pick(g,
		[]string{"debezium-json", `{"before":null,"after":NEW,"op":"c"}`, `{"before":OLD,"after":NEW,"op":"u"}`, `{"before":OLD,"after":null,"op":"d"}`},
		[]string{"canal-json", `{"data":[NEW],"type":"INSERT"}`, `{"data":[NEW],"old":[OLD],"type":"UPDATE"}`, `{"data":[OLD],"type":"DELETE"}`},
		[]string{"maxwell-json", `{"data":NEW,"type":"insert"}`, `{"data":NEW,"old":OLD,"type":"update"}`, `{"data":OLD,"type":"delete"}`},
		[]string{"ogg-json", `{"after":NEW,"op_type":"I"}`, `{"before":OLD,"after":NEW,"op_type":"U"}`, `{"before":OLD,"op_type":"D"}`})
	columns := g.sqlColumns(1, 2, false)
	var lines []string
	held := map[int]string{}
	g.some(1, 6, func() {
		id, message := g.between(1, 2), format[1]
		old, next := held[id], fmt.Sprintf(`{"id":%d,%s`, id, g.jsonObject(columns)[1:])
		next = strings.Replace(next, ",}", "}", 1)
		held[id] = next
		if old != "" {
			message = format[2]
		}
		if old != "" && g.oneIn(3) {
			message, held[id] = format[3], ""
		}
		if g.slips() {
			message = pick(g, strings.Replace(message, "OLD", "null", 1), strings.Replace(message, "OLD", "{}", 1), strings.ToLower(format[1][:2])+`x":1}`,
				`{"payload":`+message+"}", "NEW", message+"\n"+message)
		}
		lines = append(lines, strings.NewReplacer("OLD", old, "NEW", next).Replace(message))
	})
	if g.oneIn(5) {
		g.say("SET 'table.exec.source.cdc-events-duplicate' = 'true'")
	}
	elements := append([]string{"id INT" + pick(g, "", " PRIMARY KEY NOT ENFORCED")}, declarations(columns)...)
	options := g.someOf(2, format[0]+".ignore-parse-errors=true", format[0]+".timestamp-format.standard=SQL|ISO-8601")
	g.fileTable("t", format[0], elements, g.spoil(options), lines)
	g.say(pick(g, "SELECT * FROM t", "SELECT * FROM t", "SELECT id FROM t", "SELECT * FROM t WHERE id = 1", "SELECT COUNT(*), SUM(id) FROM t",
		"SELECT id, COUNT("+columns[0].name+") FROM t GROUP BY id"))
}
