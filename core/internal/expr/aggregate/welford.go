package aggregate

import "tableplay/core/internal/data/value"

// welford gives the sum of the squared deviations of some doubles from their running mean.
// The conversions keep a processor from fusing a product with a sum, which Java never does.
type welford struct {
	count        int64
	mean, spread float64
}

func (w *welford) Update(args []value.Value, sign int64) error {
	if args[0].IsNull() {
		return nil
	}
	w.count += sign
	if w.count <= 0 {
		w.mean, w.spread = 0, 0
		return nil
	}
	x, direction := args[0].Float(), float64(sign)
	before := x - w.mean
	w.mean += float64(direction * (before / float64(w.count)))
	w.spread += float64(direction * float64(before*(x-w.mean)))
	return nil
}

func (w *welford) Merge(other Accumulator) error {
	o := other.(*welford)
	mine, theirs, gap := float64(w.count), float64(o.count), o.mean-w.mean
	switch {
	case o.count <= 0:
	case w.count == 0:
		w.mean, w.spread = o.mean, o.spread
	default:
		w.mean += float64(theirs / (mine + theirs) * gap)
		w.spread = w.spread + o.spread + float64(mine*theirs/(mine+theirs)*gap*gap)
	}
	w.count += o.count
	return nil
}

func (w *welford) Result() value.Value {
	if w.count <= 0 || w.spread < 0 { // rounding can leave it just under zero once values are withdrawn
		return value.Null
	}
	return value.Float(w.spread)
}
