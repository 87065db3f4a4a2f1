package generate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// element is a stream's element type.
type element struct {
	class, stream string
	// fields have the names that Flink gives them. The last is a long, from which timestamps are taken.
	fields    []column
	timestamp string
	// opaque says that Flink cannot look into it.
	opaque bool
}

// mapping writes a program that turns a stream into a table.
func (g *generator) mapping() {
	var kinds []kind
	for range g.between(1, 3) {
		kinds = append(kinds, pick(g, text, integer, text, double, boolean, bigint, decimal, sqlTimestamp, instant, integer, text, timestamp))
	}
	columns := g.newColumns(append(kinds, bigint)...)
	records := g.records(columns, false, 1, 3)
	e := pick(g, g.tuples, g.tuples, g.pojos, g.pojos, g.rows, g.atoms)(columns, records)
	if !g.oneIn(4) {
		e.stream += fmt.Sprintf("\n    .assignTimestampsAndWatermarks(WatermarkStrategy.<%s>forMonotonousTimestamps()"+
			".withTimestampAssigner((e, at) -> %s))", e.class, e.timestamp)
	}
	g.say("DataStream<" + e.class + "> stream = " + e.stream + ";")

	arguments := "stream"
	g.part(func() {
		arguments += pick(g, func(element) string { return "" }, g.fieldList, g.fieldList, g.fieldList, g.schema)(e)
	})
	table := "tEnv.fromDataStream(" + arguments + ")"
	if g.oneIn(6) {
		g.say(`tEnv.createTemporaryView("v", ` + arguments + ");")
		table = `tEnv.from("v")`
	}
	if g.oneIn(8) {
		table += ".as(" + strings.Join([]string{`"a"`, `"b"`, `"c"`}[:g.between(1, 3)], ", ") + ")"
	}
	if e.opaque || slices.Contains(kinds, timestamp) && e.class != "Row" {
		// A RAW value prints as its address.
		table += ".where(lit(1).isEqual(0))"
	}
	g.finish(table)
}

func (g *generator) tuples(columns []column, records [][]string) element {
	e := element{class: tupleType(columns), stream: tupleStream(columns, records), timestamp: "e.f" + strconv.Itoa(len(columns)-1)}
	for i, c := range columns {
		e.fields = append(e.fields, column{"f" + strconv.Itoa(i), c.kind})
	}
	return e
}

func (g *generator) rows(columns []column, records [][]string) element {
	return element{
		class: "Row", stream: rowStream(columns, records), fields: columns, timestamp: fmt.Sprintf("(Long) e.getField(%d)", len(columns)-1),
	}
}

func (g *generator) atoms(columns []column, records [][]string) element {
	values := make([]string, len(records))
	for i, record := range records {
		values[i] = record[0]
	}
	return element{
		class: javaTypeOf(columns[0].kind).class, stream: "env.fromElements(" + strings.Join(values, ", ") + ")",
		fields: []column{{"f0", columns[0].kind}}, timestamp: "1000L",
	}
}

func (g *generator) pojos(columns []column, records [][]string) element {
	const noDefaultConstructor, noSetter = 1, 2
	flaw := 0
	if g.oneIn(6) {
		flaw = g.between(noDefaultConstructor, noSetter)
	}
	accessors, primitives, sameNames := g.oneIn(3) || flaw == noSetter, g.oneIn(2), !g.oneIn(3)
	var parameters, assignments []string
	g.say("public static class Event {")
	for i, c := range columns {
		class, parameter := javaTypeOf(c.kind).class, c.name
		if primitive, has := map[kind]string{integer: "int", bigint: "long", double: "double", boolean: "boolean"}[c.kind]; has && primitives {
			class = primitive
		}
		if !sameNames {
			parameter = "p" + strconv.Itoa(i)
		}
		parameters, assignments = append(parameters, class+" "+parameter), append(assignments, "this."+c.name+" = "+parameter+";")
		if !accessors {
			g.say("    public " + class + " " + c.name + ";")
			continue
		}
		property := strings.ToUpper(c.name[:1]) + c.name[1:]
		g.say(fmt.Sprintf("    private %s %s;\n    public %[1]s get%[3]s() { return %[2]s; }", class, c.name, property))
		if flaw != noSetter || i > 0 {
			g.say(fmt.Sprintf("    public void set%s(%s v) { %s = v; }", property, class, c.name))
		}
	}
	if flaw != noDefaultConstructor {
		g.say("    public Event() {}")
	}
	g.say("    public Event(" + strings.Join(parameters, ", ") + ") { " + strings.Join(assignments, " ") + " }\n}")
	return element{
		class: "Event", stream: elements("new Event", records), fields: columns, timestamp: "e." + columns[len(columns)-1].name,
		opaque: flaw != 0,
	}
}

// fieldList returns field expressions: by name, by position, or a muddle of the two.
func (g *generator) fieldList(e element) string {
	fields, byName := slices.Clone(e.fields), !g.oneIn(3)
	for i := range fields {
		if k := g.between(0, i); byName {
			fields[i], fields[i-k] = fields[i-k], fields[i]
		}
	}
	var list []string
	for i, field := range fields[:len(fields)-g.between(0, len(fields)-1)/2] {
		g.part(func() {
			if !byName || g.oneIn(20) {
				field.name = string(rune('a' + i))
			}
			item := g.reference(field.name)
			if field.kind == bigint && g.oneIn(4) || g.slips() {
				item += ".rowtime()"
			}
			if g.oneIn(4) && (byName || g.careless) {
				item = g.alias(item, g.newName())
			}
			if g.slips() {
				item = pick(g, `row("`+field.name+`")`, item+".plus(1)", `lit("`+field.name+`")`, `$("*")`, item+", "+item)
			}
			list = append(list, item)
		})
	}
	g.some(0, 2, func() {
		item := pick(g, `$("rt").rowtime()`, `$("pt").proctime()`)
		if g.oneIn(5) {
			item = pick(g, item+`.as("at")`, `$("extra")`)
		}
		if strings.Contains(item, "proctime") {
			g.compare = "schema"
		}
		if !slices.ContainsFunc(list, func(known string) bool { return strings.HasPrefix(known, item[:6]) }) || g.careless {
			list = slices.Insert(list, pick(g, len(list), len(list), 0, len(list)/2), item)
		}
	})
	return ", " + strings.Join(list, ", ")
}

// schema returns a Schema that declares some columns, computes others, and may set a watermark or a key.
func (g *generator) schema(e element) string {
	builder := ", Schema.newBuilder()"
	if g.oneIn(2) {
		for i, field := range slices.Backward(e.fields) {
			if g.slips() {
				field.kind = pick(g, text, bigint, double)
			}
			if i == 0 || !g.oneIn(4) {
				builder += fmt.Sprintf("\n    .column(%q, DataTypes.%s%s)", field.name, javaTypeOf(field.kind).dataType, pick(g, "", "", ".notNull()"))
			}
		}
	}
	g.some(0, 2, func() {
		name := g.newName()
		switch g.between(0, 4) {
		case 0, 1:
			builder += fmt.Sprintf("\n    .columnByExpression(%q, %s)", name, g.expression(pick(g, number, text, boolean), e.fields, 1))
		case 2:
			g.compare = "schema"
			builder += fmt.Sprintf("\n    .columnByExpression(%q, \"PROCTIME()\")", name)
		case 3:
			builder += fmt.Sprintf("\n    .columnByMetadata(%q, \"%s\", \"rowtime\", true)", name, pick(g, "TIMESTAMP_LTZ(3)", "TIMESTAMP(3)"))
			if !strings.Contains(builder, ".watermark") && g.oneIn(2) {
				builder += fmt.Sprintf(".watermark(%q, \"%s\")", name, pick(g, "SOURCE_WATERMARK()", name+" - INTERVAL '1' SECOND"))
			}
		default:
			if !strings.Contains(builder, ".primaryKey") {
				builder += fmt.Sprintf("\n    .primaryKey(%q)", pick(g, e.fields...).name)
			}
		}
	})
	return builder + ".build()"
}
