// Package fit changes made-up rows until they get through the plans that read them: some pass each filter, the keys of
// joins meet, and no primary key repeats. Rows that get through already are left as they are.
//
// It reads plans, and no text. Start at [MadeUpRows]. place.go traces a column back to a part of a source's records,
// wish.go reads a condition, and keys.go keeps keys unique and makes them meet. For any other condition
// search.go tries values, and pattern.go uses that to make a match of MATCH_RECOGNIZE.
package fit

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

const (
	// enough is how many rows must get through for a plan to be left alone.
	enough = 2
	// mostRows bounds a source, and mostNodes the plans once each use of a view is spelt out.
	mostRows  = 64
	mostNodes = 5000
	// firstRecords are read of a source.
	firstRecords = 8
)

// source is the first records of a source. Only those of a made-up one can change.
type source struct {
	*logical.Source
	rows []*row
	// key holds the fields that no two rows may share.
	key []int
	// counter is the last of them.
	counter *place
	// claimed says that some filter relies on the rows as they are, so another needs rows of its own.
	claimed, changed bool
}

// row is a record.
type row struct {
	fields []value.Value
	// rank is its place in time, which a copy shares with its original.
	rank int
	// pinned holds the parts that a filter or a join relies on.
	pinned map[string]bool
}

// use is one reading of a source by a plan.
type use struct {
	*source
	wishes []wish
	// passing are the rows that meet the wishes.
	passing []*row
}

type fitter struct {
	casts         cast.Rules
	sources       map[*logical.Source]*source
	order         []*source
	scalars       *function.Session
	nodes, trials int
	// These are those of the plan in hand. A join is its equalities.
	uses     []*use
	joins    [][]equality
	filters  []filter
	patterns []pattern
}

// MadeUpRows fits the made-up rows of the plans' sources to the plans, of which the first count most.
func MadeUpRows(scalars *function.Session, plans []logical.Node) {
	f := &fitter{casts: cast.Rules{Release: scalars.Release}, scalars: scalars, sources: map[*logical.Source]*source{}}
	for _, plan := range plans {
		f.uses, f.joins, f.filters, f.patterns = nil, nil, nil, nil
		f.visit(plan)
		for _, u := range f.uses {
			f.grant(u)
		}
		for _, e := range slices.Concat(f.joins...) {
			f.spellNumbers(e.a, e.b)
			f.spellNumbers(e.b, e.a)
		}
		for _, join := range f.joins {
			f.meet(join)
		}
		for _, condition := range f.filters {
			f.search(condition)
		}
		for _, p := range f.patterns {
			f.match(p)
		}
	}
	for _, s := range f.order {
		if s.changed {
			s.finish()
		}
	}
}

// visit gathers what a plan asks of its sources, and returns the place that each of its columns comes from, or nil.
func (f *fitter) visit(node logical.Node) []*place {
	info := node.Info()
	columns := make([]*place, len(info.Columns))
	f.nodes++
	if f.nodes > mostNodes {
		return columns
	}
	var inputs []*place
	for _, input := range info.Inputs {
		inputs = append(inputs, f.visit(input)...)
	}
	trace := func(exprs []*typed.Expr) {
		for i, e := range exprs[:min(len(exprs), len(columns))] {
			f.fill(e, inputs)
			columns[i] = f.placeOf(e, inputs)
		}
	}
	// A sum, or the like, is as large as its values when those are large.
	traceGroups := func(keys []*typed.Expr, calls []logical.AggregateCall) {
		trace(keys)
		for i, call := range calls {
			for _, arg := range call.Args {
				f.fill(arg, inputs)
			}
			at := len(keys) + i
			if at < len(columns) && call.Code == nil && len(call.Args) == 1 && slices.Contains([]string{"SUM", "AVG", "MIN", "MAX"}, strings.ToUpper(call.Name)) {
				if p := f.placeOf(call.Args[0], inputs); p != nil && p.seen.Is(types.Numbers) && info.Columns[at].Type.Is(types.Numbers) {
					columns[at] = new(*p)
					columns[at].seen = info.Columns[at].Type
				}
			}
		}
	}
	switch node := node.(type) {
	case *logical.Scan:
		f.scan(node, columns)
	case *logical.Project:
		trace(node.Exprs)
	case *logical.Aggregate:
		traceGroups(node.Keys, node.Calls)
	case *logical.WindowAggregate:
		traceGroups(node.Keys, node.Calls)
	case *logical.Filter:
		f.demand(node.Condition, inputs)
		copy(columns, inputs)
	case *logical.Join:
		if node.Kind != logical.Anti {
			f.demand(node.Condition, inputs)
		}
		copy(columns, inputs)
	case *logical.TemporalJoin:
		f.demand(node.Condition, inputs)
		copy(columns, inputs)
	case *logical.Match:
		f.patterns = append(f.patterns, pattern{node, inputs})
		for i, column := range node.Partition {
			columns[i] = inputs[column]
		}
	default: // the others pass on the columns of their first input, and perhaps add some
		if len(info.Inputs) > 0 {
			copy(columns, inputs[:len(info.Inputs[0].Info().Columns)])
		}
	}
	return columns
}

func (f *fitter) scan(scan *logical.Scan, columns []*place) {
	stream := scan.Stream
	for _, keeps := stream.Op.(*logical.Watermarks); keeps; _, keeps = stream.Op.(*logical.Watermarks) {
		stream = stream.Inputs[0]
	}
	origin, isSource := stream.Op.(*logical.Source)
	if !isSource || !stream.Type.IsComposite() {
		return
	}
	s := f.sources[origin]
	if s == nil {
		s = open(origin, len(stream.Type.Fields))
		f.sources[origin], f.order = s, append(f.order, s)
		// In upserts, a key that repeats is an update, which is worth showing.
		if origin.Replace != nil && scan.Mode != logical.Upsert {
			f.makeUnique(s, scan)
		}
	}
	u := &use{source: s}
	f.uses = append(f.uses, u)
	for i, field := range scan.Fields {
		if field >= 0 && int(field) < len(stream.Type.Fields) && i < len(columns) {
			columns[i] = &place{use: u, field: int(field), stored: scan.Columns[i].Type, seen: scan.Columns[i].Type}
		}
	}
}

// open reads the first records of a source that is made up, or that the program computes. Reading the user's data would count its records and its faults.
func open(origin *logical.Source, width int) *source {
	s := &source{Source: origin}
	if origin.Replace == nil && !origin.Computed {
		return s
	}
	reader, err := origin.Open()
	for more := err == nil; more && len(s.rows) < firstRecords; {
		var record logical.Element
		if more, _ = reader.Next(&record); more && len(record.Value.List()) == width {
			s.rows = append(s.rows, &row{fields: slices.Clone(record.Value.List()), rank: len(s.rows), pinned: map[string]bool{}})
		}
	}
	return s
}

// grant sees to it that some rows meet a use's wishes. Some others are left to fail them, so that a filter is seen to work.
func (f *fitter) grant(u *use) {
	passing := func() []*row {
		return slices.DeleteFunc(slices.Clone(u.rows), func(r *row) bool {
			return slices.ContainsFunc(u.wishes, func(w wish) bool { return !f.holds(w, r) })
		})
	}
	u.passing = passing()
	if len(u.wishes) == 0 || u.Replace == nil {
		return
	}
	if len(u.passing) < enough && len(u.rows) < mostRows {
		for n, r := range u.rows[:min(len(u.rows), firstRecords)] {
			if n == 2 || n == 4 || n == 6 {
				continue
			}
			if u.claimed {
				r = &row{fields: slices.Clone(r.fields), rank: r.rank, pinned: map[string]bool{}}
				u.rows = append(u.rows, r)
				f.renumber(u.source, r)
			}
			for _, w := range u.wishes {
				f.fulfil(w, r, n)
			}
		}
		u.passing = passing()
	}
	u.claimed = true
	for _, r := range u.passing {
		for _, w := range u.wishes {
			r.pinned[w.name()] = r.pinned[w.name()] || w.test == equal || w.test == null
		}
	}
}

// finish hands the rows back in order of time. Of those that a wish gave the same key, the first is kept.
func (s *source) finish() {
	slices.SortStableFunc(s.rows, func(a, b *row) int { return a.rank - b.rank })
	var records []value.Value
	seen := map[string]bool{}
	for _, r := range s.rows {
		if key := s.keyOf(r); len(s.key) == 0 || !seen[key] {
			seen[key], records = true, append(records, value.List(r.fields))
		}
	}
	s.Replace(records)
}
