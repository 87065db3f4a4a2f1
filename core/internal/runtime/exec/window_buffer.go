package exec

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// bufferedWindows reproduces a fault of Flink's window table functions. Their aggregates take rows from a buffer, which
// is emptied when the watermark passes the end of a pane. But those ends are reckoned without the window's offset or
// the time zone's, so where there is one, a row can still be in the buffer when its window closes, and is then lost.
type bufferedWindows struct {
	*alignedWindows
	interval int64
	// buffers has two in a row where Flink aggregates in two phases, as it does if all the calls can merge.
	buffers []rowBuffer
	// offset is as much of the window's offset as Flink reckons with.
	offset int64
	// nextFlush is the watermark that Flink waits for.
	nextFlush int64
	// localClock says that Flink does reckon in local time, as it does for a zone with daylight saving.
	localClock bool
}

type rowBuffer struct {
	rows []change
	// earliestEnd is that of the first pane that has a row here.
	earliestEnd int64
}

// buffered returns the operator as it is, unless its windows and the buffer's are out of step.
func buffered(w *alignedWindows) operator {
	n := w.node
	if n.IsGroupWindow() || w.plan.Attached != nil || n.Clock != types.Rowtime {
		return w
	}
	b := &bufferedWindows{alignedWindows: w, interval: paneSize(&w.plan.Window), buffers: make([]rowBuffer, 2)}
	if slices.ContainsFunc(n.Calls(), func(call physical.Call) bool { return !call.Func.Merges() && !call.GivesKey }) {
		b.buffers = b.buffers[:1]
	}
	if w.run.job.Has(release.BuffersKnowWindowOffsets) {
		b.offset = w.plan.Window.Offset
	}
	shift := w.plan.Window.Offset - b.offset
	if zone := w.run.printer.Zone; n.Zoned {
		// Java goes by the rules in force today; any recent year has the same.
		const january, july = 1_735_689_600_000, 1_751_328_000_000
		if b.localClock = javatime.Offset(january, zone) != javatime.Offset(july, zone); !b.localClock {
			shift -= javatime.Offset(january, zone)
		}
	}
	if shift%b.interval == 0 {
		return w
	}
	w.beforeWatermark = b.flush
	return b
}

func (b *bufferedWindows) receive(_ int, c change) error {
	if _, last := b.paneOf(c.row); b.hasClosed(last.end) {
		return b.dropAfterWindow(c, last.end)
	}
	return b.passTo(0, c.kept())
}

// passTo puts a row that came in time into a buffer, or after the last of them into its pane.
func (b *bufferedWindows) passTo(next int, c change) error {
	start, last := b.paneOf(c.row)
	end := start + b.interval
	if next > 0 && b.hasClosed(end) {
		b.run.job.Note(diag.Warn(b.place(), "window-loses-records"))
	}
	switch {
	case b.hasClosed(last.end):
		return b.drop(c, "running.left-in-buffer")
	case next == len(b.buffers):
		return b.alignedWindows.receive(0, c)
	}
	buffer := &b.buffers[next]
	if len(buffer.rows) == 0 || end < buffer.earliestEnd {
		buffer.earliestEnd = end
	}
	buffer.rows = append(buffer.rows, c)
	return nil
}

func (b *bufferedWindows) flush(watermark int64) error {
	if watermark < b.nextFlush {
		return nil
	}
	if watermark < endOfTime-2*b.interval {
		b.nextFlush = floorTo(watermark+1, b.offset, b.interval) + b.interval - 1
		if b.localClock {
			b.nextFlush = b.closingTime(floorTo(javatime.ToLocal(watermark+1, b.run.printer.Zone), b.offset, b.interval) + b.interval)
		}
	}
	for i := range b.buffers {
		buffer := &b.buffers[i]
		if b.closingTime(buffer.earliestEnd) > watermark {
			continue
		}
		for _, c := range buffer.rows {
			if err := b.passTo(i+1, c); err != nil {
				return err
			}
		}
		buffer.rows = nil
	}
	return nil
}
