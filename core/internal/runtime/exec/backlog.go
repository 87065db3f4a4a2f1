package exec

import "tableplay/core/internal/data/ordered"

// timed is a row with its event or processing time.
type timed struct {
	change
	time int64
	// matches counts, in an interval join, the rows of the other side that it has met.
	matches int32
}

// backlog holds rows in order of time, and those of one time in order of arrival.
type backlog struct{ ordered.List[timed] }

// after returns the place of the first row that is later than a time.
func (b *backlog) after(time int64) ordered.Place {
	return b.Search(func(t timed) bool { return t.time > time })
}

// add reports whether the row is the first of its time.
func (b *backlog) add(c change, time int64) bool { return b.addMatched(c, time, 0) }

func (b *backlog) addMatched(c change, time int64, matches int32) bool {
	place := b.after(time)
	before := b.Before(place)
	first := before == nil || before.time != time
	b.Insert(place, timed{c.kept(), time, matches})
	return first
}

// isDue reports whether there is a row with so many before it, and no later than a time.
func (b *backlog) isDue(index int, time int64) bool {
	return index < b.Len() && b.Get(b.At(index)).time <= time
}

// pop removes the first row.
func (b *backlog) pop() timed {
	first := *b.Get(b.At(0))
	b.Remove(b.At(0))
	return first
}

// takeFirst removes the rows of the earliest time, unless that is after until.
func (b *backlog) takeFirst(until int64) (rows []timed) {
	for b.isDue(0, until) {
		first := b.pop()
		rows, until = append(rows, first), first.time
	}
	return rows
}
