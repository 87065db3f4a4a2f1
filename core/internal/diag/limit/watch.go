package limit

// watch lets a host end a run. Records earn work, so a generated stream could otherwise run, and fill state, without end.
type watch struct {
	stop    func() bool
	stopped bool
	// most is the work that can be saved up. It bounds what one record, or the end of the input, can allocate unseen.
	most int64
	// granted is what was left after the last grant, and unseen the work done since stop was last asked.
	granted, unseen int64
}

// Watch makes the budget ask stop now and then, as records are read. Once it says yes, the budget is spent.
func (b *Budget) Watch(stop func() bool) { b.watch = &watch{stop: stop, most: b.left, granted: b.left} }

// Stopped reports whether it was the host that ended the run.
func (b *Budget) Stopped() bool { return b.watch != nil && b.watch.stopped }

// next returns what is left after a grant.
func (w *watch) next(left int64, units int) int64 {
	const workBetweenLooks = 20_000
	w.unseen += w.granted - left + 1
	if w.unseen > workBetweenLooks && !w.stopped {
		w.unseen, w.stopped = 0, w.stop()
	}
	w.granted = min(left+int64(units), w.most)
	if w.stopped {
		w.granted = -1
	}
	return w.granted
}
