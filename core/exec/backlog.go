package exec

import "tableplay/core/ordered"

// timed is a row with its event or processing time.
type timed struct {
	change
	time int64
}

// backlog holds rows in order of time, and those of one time in order of arrival.
type backlog struct{ ordered.List[timed] }

// add reports whether the row is the first of its time.
func (b *backlog) add(c change, time int64) bool {
	same := b.Get(b.Search(func(t timed) bool { return t.time >= time }))
	first := same == nil || same.time != time
	b.Insert(b.Search(func(t timed) bool { return t.time > time }), timed{c.kept(), time})
	return first
}

// takeFirst removes the rows of the earliest time, unless that is after until.
func (b *backlog) takeFirst(until int64) (rows []timed) {
	for first := b.Get(b.At(0)); first != nil && first.time <= until; first = b.Get(b.At(0)) {
		rows, until = append(rows, *first), first.time
		b.Remove(b.At(0))
	}
	return rows
}
