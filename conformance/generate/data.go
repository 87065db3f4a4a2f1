package generate

import (
	"fmt"
	"strconv"
	"strings"
)

// kind is a type of value, named by the letter that stands for it in expressions.txt.
type kind byte

const (
	integer   kind = 'i'
	bigint    kind = 'l'
	double    kind = 'd'
	decimal   kind = 'm'
	text      kind = 's'
	boolean   kind = 'b'
	timestamp kind = 't'
	date      kind = 'D'
	array     kind = 'a'
	// sqlTimestamp and instant occur only in streams that are mapped.
	sqlTimestamp kind = 'T'
	instant      kind = 'I'
	// number is any numeric type, and other a type that only results have.
	number kind = 'n'
	other  kind = 'x'
)

func (k kind) isNumeric() bool { return strings.IndexByte("ildmn", byte(k)) >= 0 }

// javaType is how streams hold a kind.
type javaType struct {
	class, info, dataType string
	names, values         []string
}

func javaTypeOf(k kind) javaType {
	switch k {
	case integer:
		return javaType{"Integer", "INT", "INT()", strings.Fields("n qty score"), strings.Fields("1 2 3 2 7 0 -4 12 100 2147483647")}
	case bigint:
		return javaType{"Long", "LONG", "BIGINT()", strings.Fields("total hits"), strings.Fields("1L 5L 5L 0L -3L 40L 1000L 9000000000L")}
	case double:
		return javaType{"Double", "DOUBLE", "DOUBLE()", strings.Fields("price ratio"), strings.Fields("1.5 0.25 2.0 -3.75 0.0 10.5 1024.125")}
	case decimal:
		return javaType{"BigDecimal", "BIG_DEC", "DECIMAL(10, 2)", strings.Fields("cost fee"),
			wrapEach(`new BigDecimal("%s")`, "1.50", "0.05", "-12.345", "100", "7.25")}
	case boolean:
		return javaType{"Boolean", "BOOLEAN", "BOOLEAN()", strings.Fields("ok paid"), strings.Fields("true false")}
	case timestamp:
		return javaType{"LocalDateTime", "LOCAL_DATE_TIME", "TIMESTAMP(3)", strings.Fields("seen placed"),
			wrapEach(`LocalDateTime.parse("%s")`, "2024-01-31T09:15:00", "2024-02-29T23:59:59.250", "1999-12-31T00:00:07", "2023-07-04T12:30:45.5")}
	case date:
		return javaType{"LocalDate", "LOCAL_DATE", "DATE()", strings.Fields("born due"),
			wrapEach(`LocalDate.parse("%s")`, "2024-01-31", "2024-02-29", "1969-07-20", "2021-01-03")}
	case sqlTimestamp:
		return javaType{"Timestamp", "SQL_TIMESTAMP", "TIMESTAMP(3)", strings.Fields("sent logged"),
			wrapEach(`Timestamp.valueOf("%s")`, "2024-01-31 09:15:00", "2024-02-29 23:59:59.25")}
	case instant:
		return javaType{"Instant", "INSTANT", "TIMESTAMP_LTZ(3)", strings.Fields("created"), wrapEach("Instant.ofEpochMilli(%s)", "1000L", "1706692500250L")}
	default:
		return javaType{"String", "STRING", "STRING()", strings.Fields("name city tag"),
			wrapEach(`"%s"`, "tea", "coffee", "tea", "Ana", "a,b", " pad ", "", "42", "żółw", "coffee")}
	}
}

func wrapEach(format string, items ...string) []string {
	wrapped := make([]string, len(items))
	for i, item := range items {
		wrapped[i] = fmt.Sprintf(format, item)
	}
	return wrapped
}

type column struct {
	name string
	kind kind
}

func namesOf(columns []column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.name
	}
	return names
}

// newColumns returns columns of these kinds, with names that differ.
func (g *generator) newColumns(kinds ...kind) []column {
	columns := make([]column, len(kinds))
	taken := map[string]bool{}
	for i, k := range kinds {
		name := pick(g, javaTypeOf(k).names...)
		if taken[name] {
			name += strconv.Itoa(i)
		}
		taken[name], columns[i] = true, column{name, k}
	}
	return columns
}

func (g *generator) newName() string {
	g.names++
	return "c" + strconv.Itoa(g.names)
}

// records returns Java values for from least to most records. The first has no nulls, since Flink takes types from it.
func (g *generator) records(columns []column, nulls bool, least, most int) [][]string {
	var records [][]string
	g.some(1, 1, func() { records = append(records, g.record(columns, false)) })
	for i := range g.between(least, most) - 1 {
		g.part(func() {
			if g.random != nil {
				records = append(records, g.record(columns, nulls && i%2 == 1))
			}
		})
	}
	return records
}

func (g *generator) record(columns []column, nulls bool) []string {
	values := make([]string, len(columns))
	for i, c := range columns {
		if values[i] = pick(g, javaTypeOf(c.kind).values...); g.oneIn(3) && nulls {
			values[i] = "null"
		}
	}
	return values
}

func elements(constructor string, records [][]string) string {
	calls := make([]string, len(records))
	for i, record := range records {
		calls[i] = constructor + "(" + strings.Join(record, ", ") + ")"
	}
	return "env.fromElements(\n    " + strings.Join(calls, ",\n    ") + ")"
}

func rowStream(columns []column, records [][]string) string {
	return elements("Row.of", records) + rowType(columns)
}

func rowType(columns []column) string {
	infos := make([]string, len(columns))
	for i, c := range columns {
		infos[i] = "Types." + javaTypeOf(c.kind).info
	}
	return fmt.Sprintf("\n    .returns(Types.ROW_NAMED(new String[] {%s}, %s))",
		strings.Join(wrapEach(`"%s"`, namesOf(columns)...), ", "), strings.Join(infos, ", "))
}

func tupleType(columns []column) string {
	classes := make([]string, len(columns))
	for i, c := range columns {
		classes[i] = javaTypeOf(c.kind).class
	}
	return fmt.Sprintf("Tuple%d<%s>", len(columns), strings.Join(classes, ", "))
}

func tupleStream(columns []column, records [][]string) string {
	return elements(fmt.Sprintf("Tuple%d.of", len(columns)), records)
}

// table declares a table of these columns, and in SQL programs a view of the same name.
func (g *generator) table(name string, columns []column, least, most int) {
	nullable := !g.oneIn(3)
	records := g.records(columns, nullable, least, most)
	if nullable {
		g.say(fmt.Sprintf("Table %s = tEnv.fromDataStream(%s);", name, rowStream(columns, records)))
	} else {
		g.say(fmt.Sprintf("Table %s = tEnv.fromDataStream(%s).as(%s);",
			name, tupleStream(columns, records), strings.Join(wrapEach(`"%s"`, namesOf(columns)...), ", ")))
	}
	g.view(name)
}

func (g *generator) view(name string) {
	if g.sql {
		g.say(fmt.Sprintf(`tEnv.createTemporaryView("%s", %s);`, name, name))
	}
}

// finish assigns the result: a Table API chain, or a query.
func (g *generator) finish(code string) {
	if g.sql {
		code = "tEnv.sqlQuery(" + strconv.Quote(code) + ")"
	}
	g.say("Table result = " + code + ";")
}
