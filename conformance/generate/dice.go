// Package generate writes random Table API programs with their data: mappings, typed expression trees, operator
// chains, changelogs, windows, joins on time and SQL, a share of them invalid. A seed decides a program.
//
// Each part of a program draws from dice of its own, so one part can be pruned to its simplest form while the
// others stay as they are. That is how a disagreement is shrunk. Start at [New], which lists the families of programs,
// or at [NewScript] for SQL scripts with their tables, options and payloads.
package generate

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// Program is a generated program.
type Program struct {
	Seed uint64
	// Family is the kind of program, such as "mapping" or "sql-window".
	Family string
	Text   string
	// Files hold the data of a script.
	Files    []File
	IsScript bool
	// Parts are those that can still be pruned, outer ones first.
	Parts []Part
}

// Part identifies a piece of a program.
type Part uint64

// New returns the program of a seed, with the given parts in their simplest form.
func New(seed uint64, pruned ...Part) Program {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0)), pruned: pruned}
	families := []family{
		{"mapping", 4, g.mapping}, {"expression", 4, g.expressions}, {"chain", 4, g.chain}, {"window", 3, g.window},
		{"sql-expression", 2, g.expressions}, {"sql-chain", 2, g.chain}, {"sql-window", 1, g.window},
	}
	if seed%6 == 0 {
		// These need sources of their own, and get every sixth seed between them.
		families = []family{
			{"changelog", 2, g.changelog}, {"sql-changelog", 1, g.changelog}, {"timed-join", 1, g.timedJoin},
			{"sql-timed-join", 2, g.timedJoin}, {"cascade", 1, g.cascade}, {"sql-cascade", 1, g.cascade}, {"sql-ranking", 2, g.ranking},
		}
	}
	chosen := g.pickFamily(families)
	g.sql = strings.HasPrefix(chosen.name, "sql-")
	g.careless = g.oneIn(6)
	chosen.write()
	text := strings.Join(g.lines, "\n") + "\n"
	if g.compare != "" {
		text = "// compare: " + g.compare + "\n" + text
	}
	return Program{Seed: seed, Family: chosen.name, Text: text, Parts: g.parts}
}

// Size is the length of a program with its data.
func (p Program) Size() int {
	size := len(p.Text)
	for _, file := range p.Files {
		size += len(file.Text)
	}
	return size
}

type family struct {
	name   string
	weight int
	write  func()
}

func (g *generator) pickFamily(families []family) family {
	var weighted []family
	for _, f := range families {
		weighted = append(weighted, slices.Repeat([]family{f}, f.weight)...)
	}
	return pick(g, weighted...)
}

type generator struct {
	// random is nil within a pruned part, where every choice is the first.
	random *rand.Rand
	pruned []Part
	parts  []Part

	sql bool
	// careless programs make mistakes now and then.
	careless bool
	// compare is the mode that the program's result can be held to.
	compare string
	lines   []string
	files   []File
	names   int
}

// part runs write with dice of its own.
func (g *generator) part(write func()) {
	outer := g.random
	defer func() { g.random = outer }()
	if outer != nil {
		id := Part(outer.Uint64())
		if g.random = nil; !slices.Contains(g.pruned, id) {
			g.random = rand.New(rand.NewPCG(uint64(id), 0))
			g.parts = append(g.parts, id)
		}
	}
	write()
}

// some runs write from least to most times, each as a part. Pruning drops all but the first least.
func (g *generator) some(least, most int, write func()) {
	for i := range g.between(least, most) {
		g.part(func() {
			if i < least || g.random != nil {
				write()
			}
		})
	}
}

func (g *generator) between(least, most int) int {
	if g.random == nil {
		return least
	}
	return least + g.random.IntN(most-least+1)
}

func (g *generator) oneIn(n int) bool { return g.between(1, n) == n && n > 1 }

// slips reports whether to make a mistake here.
func (g *generator) slips() bool { return g.oneIn(8) && g.careless }

func pick[T any](g *generator, choices ...T) T { return choices[g.between(0, len(choices)-1)] }

func (g *generator) say(line string) { g.lines = append(g.lines, line) }
