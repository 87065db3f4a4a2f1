package fit

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

func (s *source) keyOf(r *row) string {
	var key []byte
	for _, field := range s.key {
		key = value.AppendKey(key, r.fields[field])
	}
	return string(key)
}

// makeUnique gives each row a primary key of its own.
func (f *fitter) makeUnique(s *source, scan *logical.Scan) {
	for _, column := range scan.PrimaryKey {
		if field := scan.Fields[column]; field >= 0 {
			s.key = append(s.key, int(field))
			s.counter = &place{use: &use{source: s}, field: int(field), stored: scan.Columns[column].Type, seen: scan.Columns[column].Type}
		}
	}
	for i, r := range s.rows {
		if slices.ContainsFunc(s.rows[:i], func(other *row) bool { return s.keyOf(other) == s.keyOf(r) }) {
			f.renumber(s, r)
		}
	}
}

// renumber moves the last column of a row's key on, until no other row has that key.
func (f *fitter) renumber(s *source, r *row) {
	if s.counter == nil {
		return
	}
	start, _ := f.read(s.counter, r)
	taken := func(other *row) bool { return other != r && s.keyOf(other) == s.keyOf(r) }
	for step := 1; step <= 2*mostRows && slices.ContainsFunc(s.rows, taken); step++ {
		f.write(s.counter, r, moved(start, s.counter.seen, step))
	}
}

// equality is one of a join's conditions.
type equality struct{ a, b *place }

// spellNumbers puts digits in text that is joined with a number. That comes before any join, which might pass on other text.
func (f *fitter) spellNumbers(text, number *place) {
	if !text.seen.Is(types.CharacterStrings) || !number.stored.Is(types.Numbers) {
		return
	}
	for n, r := range text.passing {
		if _, isNumber := f.readAs(text, r, number.stored); !isNumber && !r.pinned[text.name()] {
			f.write(text, r, f.anyValue(text, n))
			r.pinned[text.name()] = true
		}
	}
}

// meet makes some rows of two uses agree on all that a join equates. One side keeps its values, and the other takes them.
func (f *fitter) meet(join []equality) {
	leader, follower := join[0].a.use, join[0].b.use
	if f.pairs(join) < enough && len(leader.passing) > 0 && len(follower.passing) > 0 {
		if firmness(join, func(e equality) *place { return e.b }) > firmness(join, func(e equality) *place { return e.a }) {
			for i, e := range join {
				join[i] = equality{e.b, e.a}
			}
		}
		f.follow(join)
	}
	for _, e := range join {
		for _, side := range []*place{e.a, e.b} {
			for _, r := range side.passing {
				r.pinned[side.name()] = true
			}
		}
	}
}

// firmness says how much stands against changing one side of a join.
func firmness(join []equality, side func(equality) *place) (firm int) {
	for _, e := range join {
		switch p := side(e); {
		case p.Replace == nil:
			return 3
		case p.passing[0].pinned[p.name()]:
			firm = 2
		case slices.Contains(p.key, p.field):
			firm = max(firm, 1)
		}
	}
	return firm
}

func (f *fitter) follow(join []equality) {
	leader, follower := join[0].a.use, join[0].b.use
	// Keys repeat, so that a group has something to add up, unless they must be unique.
	turns := []int{0, 1, 0, 2, 1, 0, 2, 0}
	if slices.ContainsFunc(join, func(e equality) bool { return slices.Contains(follower.key, e.b.field) }) || len(leader.key) == 0 {
		turns = []int{0, 1, 2, 3, 4, 5, 6, 7}
	}
	for i, r := range follower.passing {
		model := leader.passing[turns[i%len(turns)]%len(leader.passing)]
		for _, e := range join {
			from, to, fromRow, toRow := e.a, e.b, model, r
			if r.pinned[e.b.name()] {
				from, to, fromRow, toRow = e.b, e.a, r, model
			}
			if v, ok := f.readAs(from, fromRow, to.seen); ok && !toRow.pinned[to.name()] {
				f.write(to, toRow, v)
			}
		}
	}
}

// pairs counts the pairs of rows that a join gives.
func (f *fitter) pairs(join []equality) (count int) {
	for _, left := range join[0].a.passing {
		for _, right := range join[0].b.passing {
			differ := slices.ContainsFunc(join, func(e equality) bool {
				a, hasA := f.readAs(e.a, left, e.b.seen)
				b, hasB := f.read(e.b, right)
				return !hasA || !hasB || !value.Equal(a, b)
			})
			if !differ {
				count++
			}
		}
	}
	return count
}
