package generate

import (
	"fmt"
	"strings"
)

// pattern writes a MATCH_RECOGNIZE, whose measures list the rows that each variable took.
func (g *generator) pattern() {
	var lines []string
	second, keys := 0, pick(g, "a", "a", "ab")
	g.some(6, 14, func() {
		second += pick(g, 1, 1, 0, 2)
		lines = append(lines, fmt.Sprintf("%c,%d,%s,2024-01-01 10:00:%02d", pick(g, []byte(keys)...), len(lines)+1, pick(g, "1", "1", "2", "2", "3", "3", "4", ""), second))
	})
	g.fileTable("t", "csv", []string{"k STRING", "id INT", "v INT", "ts TIMESTAMP(3)", "WATERMARK FOR ts AS ts - INTERVAL '1' HOUR"},
		[]string{"csv.null-literal="}, lines)
	variables := []string{"A", "B", "C", "D"}[:g.between(1, 4)]
	last := variables[len(variables)-1]
	var terms, conditions, measures []string
	for _, v := range variables {
		g.part(func() {
			quantifier := pick(g, "", "", "+?", "*?", "?", "{2}", "{1,3}?", "{2,}?")
			if v != last && g.oneIn(2) || g.slips() {
				quantifier = pick(g, "+", "+", "*", "{1,2}", "{2,}", "{0,2}")
			}
			terms = append(terms, v+quantifier)
			if !g.oneIn(5) || conditions == nil {
				conditions = append(conditions, v+" AS "+g.rowCondition(v, pick(g, variables...)))
			}
			measure := pick(g, "LISTAGG(CAST(%s.id AS STRING))", "LISTAGG(CAST(%s.id AS STRING))", "FIRST(%s.id)", "LAST(%s.id, 1)", "AVG(%s.v)", "%s.ts")
			measures = append(measures, fmt.Sprintf(measure, v)+" AS "+strings.ToLower(v))
		})
	}
	skip := pick(g, "", "PAST LAST ROW", "PAST LAST ROW", "TO NEXT ROW", "TO LAST "+last, "TO FIRST "+last)
	if skip != "" {
		skip = "AFTER MATCH SKIP " + skip + " "
	}
	if len(keys) > 1 {
		g.compare = "final"
	}
	g.say(fmt.Sprintf("SELECT * FROM t MATCH_RECOGNIZE (\n  PARTITION BY k ORDER BY ts%s\n  MEASURES %s\n  %sPATTERN (%s)%s\n  DEFINE %s)",
		pick(g, "", "", ", id DESC"), strings.Join(measures, ", "), skip, strings.Join(terms, " "),
		pick(g, "", "", " WITHIN INTERVAL '3' SECOND", " WITHIN INTERVAL '6' SECOND"), strings.Join(conditions, ", ")))
}

// rowCondition returns what a row must meet to be taken by a variable. It may look at the rows of another.
func (g *generator) rowCondition(variable, another string) string {
	form := pick(g, "@.v = #", "v < # + 1", "@.v > #", "@.v <> #", "LAST(@.v, 1) IS NULL OR @.v >= LAST(@.v, 1)", "@.v >= &.v", "SUM(@.v) < 6", "COUNT(*) < 4",
		"v <> FIRST(v) OR COUNT(&.v) = 1", "v >= LAST(v, 1)")
	return strings.NewReplacer("@", variable, "&", another, "#", pick(g, "1", "2", "3")).Replace(form)
}
