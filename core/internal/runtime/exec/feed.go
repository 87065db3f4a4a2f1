package exec

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
)

// feed is a source of the run: a stream's records, or constant rows.
type feed struct {
	step    *step
	source  *logical.Source
	reader  logical.Reader
	element logical.Element
	// read fetches the next record and reports whether there was one; push sends it on its way.
	read func() (bool, error)
	push func() error
	// times holds each record's event time as a dry run found it, if streams are to interleave by time.
	times       []int64
	taken       int
	dry, closed bool
}

func (f *feed) name() string {
	if f.source == nil {
		return ""
	}
	return f.source.Name
}

func (r *run) addSource(s *step, source *logical.Source) {
	if r.inBatch {
		r.checkBounded(s, source)
	}
	f := &feed{step: s, source: source}
	f.push = func() error { return s.pass(f.element) }
	f.read = func() (ok bool, err error) {
		if f.reader == nil {
			if source.Expect != nil && s.need != nil {
				source.Expect(*s.need)
			}
			if f.reader, err = source.Open(); err != nil {
				return false, err
			}
		}
		return f.reader.Next(&f.element)
	}
	r.feeds = append(r.feeds, f)
}

// addNeed joins what one more scan wants of a stream with what the others want, since Flink reads a table once for all of them.
func (s *step) addNeed(need logical.Need) {
	if s.need != nil {
		need.Unread = slices.DeleteFunc(slices.Clone(need.Unread), func(column int) bool { return !slices.Contains(s.need.Unread, column) })
		need.Order, need.Computes = nil, need.Computes || s.need.Computes
	}
	s.need = &need
}

func (r *run) addValues(s *step, plan *physical.Values) {
	f := &feed{step: s}
	rows := lists.Map(plan.Rows, s.evaluator)
	f.read = func() (bool, error) { return f.taken < len(rows), nil }
	f.push = func() error {
		row := rows[f.taken-1].of(nil)
		if err := s.checked(); err != nil {
			return err
		}
		return s.emit(change{row, r.from, value.Insert})
	}
	r.feeds = append(r.feeds, f)
}

// play feeds the streams' records, then the live events, and then ends the streams. Rebuild builds the job again.
func (r *run) play(rebuild func() *run) error {
	if r.failure != nil {
		return r.failure
	}
	request := r.job
	if request.Options.Interleave == "time" && len(r.feeds) > 1 {
		r.learnTimes(rebuild())
	}
	r.inspect()
	err := r.feedRecords(request.Options.Order, request.Options.Interleave)
	if err == nil {
		err = r.endBatches()
	}
	if err == nil {
		err = r.feedEvents()
	}
	if err == nil && (!request.Options.StaysOpen || r.inBatch) {
		err = r.end(r.feeds...)
	}
	if inspect := request.Inspect; inspect != nil && inspect.After > r.ticks {
		r.result.State = r.stateOf(inspect.Step)
	}
	return duringRun(err)
}

// learnTimes runs the job once to see the records' timestamps, which only the user's own steps can tell.
// A failure there is met again in the run itself.
func (r *run) learnTimes(dryRun *run) {
	dryRun.isDryRun = true
	_ = dryRun.feedRecords(nil, "sequence")
	for i, f := range dryRun.feeds {
		r.feeds[i].times = f.times
	}
}

// sawTime notes the event time that the current record was given.
func (r *run) sawTime(timestamp int64) {
	r.timestamp = timestamp
	if r.isDryRun && r.feeding != nil {
		r.feeding.times[r.feeding.taken-1] = timestamp
	}
	if r.tracer != nil && timestamp != logical.NoTime {
		r.tracer.tick.Timestamp = new(timestamp)
	}
}

func (f *feed) nextTime() int64 {
	if f.taken < len(f.times) {
		return f.times[f.taken]
	}
	return logical.NoTime
}

func (r *run) feedRecords(order []string, interleave string) error {
	for _, name := range order {
		if f := r.feedNamed(name); f != nil && !f.dry {
			if err := r.take(f); err != nil {
				return err
			}
		}
	}
	if err := r.loadLookupTables(); err != nil {
		return err
	}
	open := slices.DeleteFunc(slices.Clone(r.feeds), func(f *feed) bool { return f.dry })
	bulk := r.bulkRunOf()
	for turn := 0; len(open) > 0; turn++ {
		if bulk != nil && r.listed > 0 && r.steps[len(r.steps)-1].emitted >= r.listed && r.tracer == nil {
			if err := bulk.drain(); err != nil {
				return err
			}
			return r.runDry(bulk.feed)
		}
		if turn >= len(open) || interleave == "sequence" {
			turn = 0
		}
		if len(open) > 1 && interleave == "time" {
			for i, f := range open {
				if f.nextTime() < open[turn].nextTime() {
					turn = i
				}
			}
		}
		if err := r.take(open[turn]); err != nil {
			return err
		}
		if open[turn].dry {
			open = slices.Delete(open, turn, turn+1)
			turn--
		}
	}
	return nil
}

func (r *run) feedNamed(name string) *feed {
	for _, f := range r.feeds {
		if f.source != nil && (name == "" || f.name() == name) {
			return f
		}
	}
	return nil
}

// take feeds one record.
func (r *run) take(f *feed) error {
	switch ok, err := f.read(); {
	case err != nil:
		return err
	case ok:
		f.taken++
		if r.isDryRun {
			r.feeding, f.times = f, append(f.times, logical.NoTime)
		}
		return r.record(f, f.push)
	}
	return r.runDry(f)
}

// runDry ends a stream at once, unless more input may follow.
func (r *run) runDry(f *feed) error {
	f.dry = true
	if f.source != nil && (r.job.Options.StaysOpen || len(r.job.Events) > 0) {
		return nil
	}
	return r.end(f)
}

// record is the tick of one record: it passes through the job, the watermarks follow it, and a millisecond goes by.
func (r *run) record(f *feed, push func() error) error {
	r.budget.Grant(limit.WorkPerRecord)
	if r.tracer != nil {
		r.tracer.begin(api.RecordEvent, f.name())
	}
	r.pushing, r.timestamp = f, logical.NoTime
	err := push()
	r.pushing = nil
	if f.source != nil && f.source.Watch != nil && err == nil && !r.isDryRun {
		f.source.Watch(f.element, r.timestamp)
	}
	if err == nil && len(r.assigners) > 0 && !r.inBatch && !r.job.Options.WatermarkAtEnd {
		err = r.sendWatermarks()
	}
	if err == nil && r.input > 0 { // nobody types two records within one mini-batch
		err = r.flushByClock()
	}
	if err == nil {
		err = r.advanceClock(1)
	}
	r.finishTick()
	return err
}

func (r *run) sendWatermarks() error {
	for _, s := range r.assigners {
		if err := s.send(s.pending); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) advanceClock(millis int64) error {
	r.clock += millis
	if r.batchLatency > 0 && (r.clock-r.job.Options.Clock)%r.batchLatency < millis {
		if err := r.flushByClock(); err != nil {
			return err
		}
	}
	if millis > 1 {
		if err := r.checkIdleness(millis); err != nil {
			return err
		}
	}
	for _, s := range r.clocked {
		if err := s.timers.fire(r.clock); err != nil {
			return err
		}
	}
	return nil
}

// tick wraps an input that is not a record.
func (r *run) tick(kind api.EventKind, stream string, act func() error) error {
	if r.tracer != nil {
		r.tracer.begin(kind, stream)
	}
	err := act()
	r.finishTick()
	return err
}

func (r *run) finishTick() {
	r.ticks++
	if r.tracer != nil {
		r.tracer.finish()
	}
	if r.job.Inspect != nil {
		r.inspect()
	}
}

func (r *run) end(feeds ...*feed) error {
	for _, f := range feeds {
		if !f.closed {
			f.closed = true
			if err := r.tick(api.EndEvent, f.name(), func() error { return f.step.send(endOfTime) }); err != nil {
				return err
			}
		}
	}
	return nil
}
