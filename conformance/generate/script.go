package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// File is the data of one of a script's tables, named TABLE.EXT.
type File struct{ Name, Text string }

// NewScript returns the SQL script of a seed, with the given parts in their simplest form.
func NewScript(seed uint64, pruned ...Part) Program {
	g := &generator{random: rand.New(rand.NewPCG(seed, 1)), pruned: pruned, sql: true}
	chosen := g.pickFamily([]family{
		{"json", 3, g.jsonPayload}, {"csv", 2, g.csvPayload}, {"cdc", 2, g.changePayload}, {"ddl", 3, g.definition},
		{"connector", 3, g.connector}, {"setting", 2, g.settings}, {"pipeline", 2, g.pipeline}, {"pattern", 2, g.pattern},
	})
	g.careless = g.oneIn(3)
	return g.script(seed, chosen)
}

func (g *generator) script(seed uint64, chosen family) Program {
	chosen.write()
	text := strings.Join(g.lines, ";\n") + ";\n"
	if g.compare != "" {
		text = "-- compare: " + g.compare + "\n" + text
	}
	return Program{Seed: seed, Family: chosen.name, Text: text, Files: g.files, Parts: g.parts, IsScript: true}
}

// sqlColumn is a column of a table that a script declares.
type sqlColumn struct {
	column
	sqlType
}

// sqlColumns returns columns of any types, with names that differ.
func (g *generator) sqlColumns(least, most int, nested bool) (columns []sqlColumn) {
	g.some(least, most, func() {
		choices := scalarTypes()
		if nested && g.oneIn(4) {
			choices = nestedTypes()
		}
		t := pick(g, choices...)
		columns = append(columns, sqlColumn{column{g.newName(), t.kind}, t})
	})
	return columns
}

func declarations(columns []sqlColumn) (list []string) {
	for _, c := range columns {
		list = append(list, c.name+" "+c.declared)
	}
	return list
}

// options writes pairs such as "key=value" as SQL's list of options.
func (g *generator) options(pairs []string) string {
	var list []string
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		list = append(list, fmt.Sprintf("'%s' = '%s'", key, strings.ReplaceAll(value, "'", "''")))
	}
	return "(" + strings.Join(list, ", ") + ")"
}

// someOf returns up to so many of the choices. Each is like "key=a|b", of which one value is taken.
func (g *generator) someOf(most int, choices ...string) (pairs []string) {
	taken := map[string]bool{}
	g.some(0, most, func() {
		key, values, _ := strings.Cut(pick(g, choices...), "=")
		if !taken[key] {
			taken[key], pairs = true, append(pairs, key+"="+pick(g, strings.Split(values, "|")...))
		}
	})
	return pairs
}

func (g *generator) createTable(name string, elements, options []string) {
	g.say(fmt.Sprintf("CREATE TABLE %s (%s)\nWITH %s", name, strings.Join(elements, ", "), g.options(options)))
}

// fileTable declares a table of the filesystem connector, with the lines of its file.
func (g *generator) fileTable(name, format string, elements, options, lines []string) {
	file := name + ".json"
	if format == "csv" {
		file = name + ".csv"
	}
	g.createTable(name, elements, append([]string{"connector=filesystem", "path=" + file, "format=" + format}, options...))
	g.files = append(g.files, File{file, strings.Join(lines, "\n") + "\n"})
}

// orders declares a table of tidy rows, with further elements, and returns its physical columns.
func (g *generator) orders(name string, elements ...string) []column {
	var lines []string
	second := 0
	g.some(3, 7, func() {
		second += pick(g, 1, 2, 0, 6)
		lines = append(lines, fmt.Sprintf(`{"k":%s,"n":%s,"price":%s,"ts":"2024-01-31 09:15:%02d"}`, pick(g, `"tea"`, `"coffee"`, `"tea"`, `"cocoa"`),
			pick(g, "1", "2", "5", "12", "null"), pick(g, "1.5", "0.25", "10.5"), second))
	})
	g.fileTable(name, "json", append([]string{"k STRING", "n INT", "price DOUBLE", "ts TIMESTAMP(3)"}, elements...), nil, lines)
	return []column{{"k", text}, {"n", integer}, {"price", double}, {"ts", timestamp}}
}
