package generate

import (
	"fmt"
	"slices"
	"strings"
)

// changelog writes a chain of operations on a stream of changes: retractions, or upserts on a key.
func (g *generator) changelog() {
	r := &relation{code: g.in("t", "SELECT * FROM t"), columns: g.newColumns(text, integer, pick(g, bigint, double, text))}
	upserts := g.oneIn(2)
	var changes []string
	change := func(kind string, record []string) {
		changes = append(changes, fmt.Sprintf("Row.ofKind(RowKind.%s, %s)", kind, strings.Join(record, ", ")))
	}
	var live [][]string
	g.some(1, 8, func() {
		record := g.record(r.columns, false)
		record[0] = pick(g, `"tea"`, `"coffee"`, `"Ana"`)
		at := slices.IndexFunc(live, func(known []string) bool { return known[0] == record[0] })
		switch {
		case at < 0 || !upserts && g.oneIn(3):
			change("INSERT", record)
			live = append(live, record)
		case g.oneIn(3):
			change("DELETE", live[at])
			live = slices.Delete(live, at, at+1)
		default:
			if !upserts {
				change("UPDATE_BEFORE", live[at])
			}
			change("UPDATE_AFTER", record)
			live[at] = record
		}
	})
	stream := "env.fromElements(\n    " + strings.Join(changes, ",\n    ") + ")" + rowType(r.columns)
	if upserts {
		key := r.columns[0].name
		stream += fmt.Sprintf(",\n    Schema.newBuilder().primaryKey(%q).build(), ChangelogMode.upsert()", key)
	}
	g.say("Table t = tEnv.fromChangelogStream(" + stream + ");")
	g.view("t")
	g.steps(r, 3)
}
