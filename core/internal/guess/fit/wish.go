package fit

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"

	"github.com/cockroachdb/apd/v3"
)

// test is a set of the ways in which a value can stand to another.
type test uint8

const (
	less test = 1 << iota
	equal
	greater
	null
	// like is equality with what a pattern of LIKE holds apart from its wildcards.
	like
	notNull = less | equal | greater | like
)

var comparisons = map[string]test{
	"equals": equal, "notEquals": less | greater, "lessThan": less, "lessThanOrEqual": less | equal, "greaterThan": greater,
	"greaterThanOrEqual": greater | equal, "in": equal, "like": like,
}

// wish is what a filter asks of a place: that it stand in some way to one of the values.
type wish struct {
	*place
	test   test
	values []value.Value
}

// demand reads a condition as wishes and equalities. What it cannot read is left to a search.
func (f *fitter) demand(condition *typed.Expr, inputs []*place) {
	if condition == nil {
		return
	}
	f.fill(condition, inputs)
	f.filters = append(f.filters, filter{condition, inputs})
	first := len(f.joins)
	for _, e := range typed.Conjuncts(condition) {
		if e.IsCall("equals") {
			if a, b := f.placeOf(e.Args[0], inputs), f.placeOf(e.Args[1], inputs); a != nil && b != nil && a.use != b.use {
				f.equate(first, equality{a, b})
				continue
			}
		}
		for _, w := range f.wishes(e, inputs, false) {
			w.wishes = append(w.wishes, w)
		}
	}
}

// equate adds an equality to the join of the same two uses, among those from first on.
func (f *fitter) equate(first int, e equality) {
	for i, join := range f.joins[first:] {
		if join[0].a.use == e.b.use {
			e.a, e.b = e.b, e.a
		}
		if join[0].a.use == e.a.use && join[0].b.use == e.b.use {
			f.joins[first+i] = append(join, e)
			return
		}
	}
	f.joins = append(f.joins, []equality{e})
}

// wishes returns some that together make a condition true or, if negated, false.
func (f *fitter) wishes(e *typed.Expr, inputs []*place, negated bool) (all []wish) {
	switch p := f.placeOf(e, inputs); {
	case p != nil:
		return []wish{{p, equal, []value.Value{value.Bool(!negated)}}}
	case e.Kind != typed.Call || len(e.Args) == 0:
		return nil
	case e.Name == "not", e.Name == "isFalse", e.Name == "isNotTrue":
		return f.wishes(e.Args[0], inputs, !negated)
	case e.Name == "isTrue", e.Name == "isNotFalse":
		return f.wishes(e.Args[0], inputs, negated)
	case e.Name != "and" && e.Name != "or":
		return f.comparison(e, inputs, negated)
	}
	for _, arg := range e.Args {
		next := f.wishes(arg, inputs, negated)
		switch {
		case len(all) == 0, e.IsCall("and") != negated:
			all = append(all, next...)
		case len(all) == 1 && len(next) == 1 && all[0].test == next[0].test && all[0].use == next[0].use && all[0].name() == next[0].name():
			all[0].values = append(all[0].values, next[0].values...) // the same place may have any of several values
		}
	}
	return all
}

func (f *fitter) comparison(e *typed.Expr, inputs []*place, negated bool) []wish {
	w, others := wish{place: f.placeOf(e.Args[0], inputs), test: comparisons[e.Name]}, e.Args[1:]
	if w.place == nil && len(others) == 1 {
		w.place, others = f.placeOf(others[0], inputs), e.Args[:1]
		w.test = w.test&equal | w.test&less<<2 | w.test&greater>>2
	}
	switch {
	case w.place == nil:
		return nil
	case e.Name == "isNull" && !negated, e.Name == "isNotNull" && negated:
		return []wish{{w.place, null, nil}}
	case e.Name == "isNull", e.Name == "isNotNull":
		return []wish{{w.place, notNull, nil}}
	case w.test == 0, w.test == like && (negated || !w.seen.Is(types.CharacterStrings)):
		return nil
	case w.test == like:
		others = others[:1]
	case negated:
		w.test ^= less | equal | greater
	}
	var each []wish
	for _, other := range others {
		if v, ok := f.constant(other, w.seen); ok {
			w.values, each = append(w.values, v), append(each, wish{w.place, w.test, []value.Value{v}})
		}
	}
	if negated || len(each) == 0 { // NOT IN asks that it differ from each
		return each
	}
	return []wish{w}
}

func (f *fitter) holds(w wish, r *row) bool {
	v, ok := f.read(w.place, r)
	if !ok || w.test == null || w.test == notNull {
		return ok == (w.test != null)
	}
	return slices.ContainsFunc(w.values, func(other value.Value) bool {
		switch {
		case w.test == like:
			return v.Str() == plainText(other.Str())
		case w.recased && v.Kind() == value.StringKind && strings.EqualFold(v.Str(), other.Str()):
			return w.test&equal != 0
		}
		return w.test&[]test{less, equal, greater}[1+max(-1, min(value.Compare(v, other), 1))] != 0
	})
}

// plainText returns a text that a pattern of LIKE matches.
func plainText(pattern string) string { return strings.ReplaceAll(pattern, "%", "") }

// fulfil changes the nth row so that it meets a wish, and if it can the earlier wishes for the same place too.
func (f *fitter) fulfil(w wish, r *row, n int) {
	if f.holds(w, r) {
		return
	}
	switch w.test {
	case null:
		f.write(w.place, r, value.Null)
		return
	case notNull:
		f.write(w.place, r, f.anyValue(w.place, n))
		return
	case like:
		f.write(w.place, r, value.String(plainText(w.values[n%len(w.values)].Str())))
		return
	default:
	}
	steps := []int{0}
	if w.test&greater != 0 {
		steps = []int{n + 1, 1, 0}
	} else if w.test&less != 0 {
		steps = []int{n - firstRecords, -1, 0}
	}
	for _, step := range steps {
		f.write(w.place, r, moved(w.values[n%len(w.values)], w.seen, step))
		if !slices.ContainsFunc(w.wishes, func(other wish) bool { return other.name() == w.name() && !f.holds(other, r) }) {
			return
		}
	}
	f.write(w.place, r, moved(w.values[n%len(w.values)], w.seen, steps[0]))
}

// moved returns a value some small steps above or below another.
func moved(v value.Value, t *types.Type, steps int) value.Value {
	switch {
	case steps == 0:
		return v
	case t.Root == types.Boolean:
		return value.Bool(!v.Bool())
	case t.Is(types.Timestamps):
		return value.Timestamp(v.Int()+int64(steps)*1000, 0)
	case t.Root == types.Time:
		return value.Int(max(0, v.Int()+int64(steps)*1000))
	case t.Root == types.Decimal:
		return value.Decimal(javanum.Add(v.Decimal(), apd.New(int64(steps), int32(min(0, t.Precision-t.Scale-2)))))
	case t.Root == types.Float, t.Root == types.Double:
		return value.Float(v.Float() + float64(steps)/4)
	case t.Is(types.Integers), t.Root == types.Date:
		return value.Int(v.Int() + int64(steps))
	case v.Kind() != value.StringKind:
		return v
	case steps < 0:
		text := []rune(v.Str())
		return value.String(string(text[:max(len(text)-1, 0)]))
	}
	// After user_3 comes user_4, and after tea comes tea2.
	stem := strings.TrimRight(v.Str(), "0123456789")
	number, err := strconv.Atoi(v.Str()[len(stem):])
	if err != nil {
		stem, number = v.Str(), 1
	}
	return value.String(stem + strconv.Itoa(number+steps))
}
