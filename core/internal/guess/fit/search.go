package fit

import (
	"math/rand/v2"
	"slices"
	"strings"

	"tableplay/core/internal/connector/generate"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
)

// mostTrials bounds how often the conditions of all plans are computed.
const mostTrials = 20_000

// cell is what a column of a condition reads: a place in one row. Without a row it is NULL.
type cell struct {
	*place
	row *row
}

// puzzle is a condition that is no plain wish, such as MOD(a, 7) = 0. It is met by trying values.
type puzzle struct {
	*typed.Expr
	compute function.Eval
	// columns are those that it reads.
	columns []int
}

// puzzles returns the parts of a condition that can be computed from places alone.
func (f *fitter) puzzles(condition *typed.Expr, inputs []*place) (found []puzzle) {
	for _, e := range typed.Conjuncts(condition) {
		p := puzzle{Expr: e}
		unknown := e.Any(func(part *typed.Expr) bool {
			if part.Kind != typed.Column {
				return part.Code != nil || part.IsCall("CURRENT_WATERMARK")
			}
			p.columns = append(p.columns, part.Index)
			return part.Index >= len(inputs) || inputs[part.Index] == nil
		})
		if unknown {
			continue
		}
		var err error
		if p.compute, err = f.scalars.Compile(e); err == nil {
			found = append(found, p)
		}
	}
	return found
}

func (f *fitter) isSolved(p puzzle, cells []cell) bool {
	values := make(value.Row, len(cells))
	for _, i := range p.columns {
		if c := cells[i]; c.row != nil {
			values[i], _ = f.read(c.place, c.row)
		}
		if values[i].IsNull() && cells[i].place != nil && cells[i].seen.NotNull {
			return false
		}
	}
	f.trials++
	f.scalars.Failure = nil
	result := p.compute(values)
	return f.scalars.Failure == nil && !result.IsNull() && result.Bool()
}

// solve changes the cells of rows that are free, one for each puzzle, until all are solved. It reports whether they are.
func (f *fitter) solve(puzzles []puzzle, cells []cell, isFree func(*row) bool) bool {
	for n, p := range puzzles {
		solves := func() bool {
			return !slices.ContainsFunc(puzzles[:n+1], func(q puzzle) bool { return !f.isSolved(q, cells) })
		}
		solved := f.isSolved(p, cells) || slices.ContainsFunc(p.columns, func(i int) bool {
			c := cells[i]
			return c.row != nil && isFree(c.row) && f.try(c, f.hints(p, cells, c.seen), solves)
		})
		if !solved {
			return false
		}
	}
	return true
}

// try gives a cell the first value near one of the hints that is good, or else leaves it as it was.
// Times stay as they are, since the order of the rows rests on them.
func (f *fitter) try(c cell, hints []value.Value, isGood func() bool) bool {
	if c.Replace == nil || c.row.pinned[c.name()] || c.seen.Is(types.Timestamps) || slices.Contains(c.key, c.field) {
		return false
	}
	before := c.row.fields[c.field]
	for _, step := range []int{0, 1, -1, 2, -2, 5, -5, 12, -12, 30, -30, 120, 500, 1200, 5000, 50_000} {
		for _, hint := range hints {
			if f.trials > mostTrials || step != 0 && !c.seen.Is(types.Numbers) && step*step > 1 {
				continue
			}
			f.write(c.place, c.row, moved(hint, c.seen, step))
			if isGood() && !slices.ContainsFunc(c.wishes, func(w wish) bool { return !f.holds(w, c.row) }) {
				return true
			}
		}
	}
	c.row.fields[c.field] = before
	return false
}

// hints returns the constants of a puzzle and the values of its cells as a type, with a text for each pattern among them.
func (f *fitter) hints(p puzzle, cells []cell, as *types.Type) (hints []value.Value) {
	add := func(v value.Value, ok bool) {
		if ok {
			hints = append(hints, v)
		}
	}
	p.Any(func(e *typed.Expr) bool {
		switch {
		case (e.IsCall("similar") || e.IsCall("regexp")) && e.Args[1].Kind == typed.Literal && !e.Args[1].IsNull():
			pattern := e.Args[1].Value.Str()
			if e.IsCall("similar") {
				pattern = strings.NewReplacer("%", "", "_", "a").Replace(pattern)
			}
			text := generate.Matching(pattern)(&generate.Draw{Rand: rand.New(rand.NewPCG(uint64(f.trials), 0))})
			add(f.convert(value.String(text), types.String(), as))
		case e.Kind == typed.Literal && e.Type.Is(types.Numbers) == as.Is(types.Numbers) && (as.Is(types.Numbers) || e.Type.Is(types.CharacterStrings)):
			add(f.constant(e, as))
		case e.Kind == typed.Column && cells[e.Index].row != nil && !as.IsComposite():
			add(f.readAs(cells[e.Index].place, cells[e.Index].row, as))
		}
		return false
	})
	return hints
}

// filter is the condition of a WHERE or a join, with the places of its columns.
type filter struct {
	condition *typed.Expr
	inputs    []*place
}

// search makes some rows, or some pairs of rows, meet a condition that the wishes and the keys have left unmet.
func (f *fitter) search(r filter) {
	puzzles := f.puzzles(r.condition, r.inputs)
	var uses []*use
	for _, p := range puzzles {
		for _, i := range p.columns {
			if !slices.Contains(uses, r.inputs[i].use) {
				uses = append(uses, r.inputs[i].use)
			}
		}
	}
	if len(uses) == 0 || len(uses) > 2 || !slices.ContainsFunc(uses, func(u *use) bool { return u.Replace != nil }) {
		return
	}
	left, right := uses[0], uses[len(uses)-1]
	// The rows that solve the most puzzles are the nearest to getting through.
	var nearest [][]cell
	most, solved := 0, 0
	for i, a := range left.passing[:min(len(left.passing), firstRecords)] {
		for k, b := range right.passing[:min(len(right.passing), firstRecords)] {
			if left == right && i != k || f.trials > mostTrials {
				continue
			}
			cells := cellsOf(r.inputs, left, a, b)
			count := len(slices.DeleteFunc(slices.Clone(puzzles), func(p puzzle) bool { return !f.isSolved(p, cells) }))
			if count > most {
				most, nearest = count, nil
			}
			if count == most {
				nearest = append(nearest, cells)
			}
		}
	}
	if most == len(puzzles) {
		return
	}
	taken := map[*row]bool{}
	for _, cells := range nearest {
		isTaken := slices.ContainsFunc(cells, func(c cell) bool { return taken[c.row] })
		if solved <= enough && !isTaken && f.solve(puzzles, cells, func(*row) bool { return true }) {
			solved++
			for _, p := range puzzles {
				for _, i := range p.columns {
					taken[cells[i].row] = true
					pin(cells[i : i+1])
				}
			}
		}
	}
}

// pin keeps later plans from changing some cells.
func pin(cells []cell) {
	for _, c := range cells {
		if c.row != nil {
			c.row.pinned[c.name()] = true
		}
	}
}

// cellsOf returns the cells of some places, where the left use has the row a and any other the row b.
func cellsOf(places []*place, left *use, a, b *row) []cell {
	cells := make([]cell, len(places))
	for i, p := range places {
		if p != nil && p.use == left {
			cells[i] = cell{p, a}
		} else if p != nil {
			cells[i] = cell{p, b}
		}
	}
	return cells
}
