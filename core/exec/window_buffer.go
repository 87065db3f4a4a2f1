package exec

import (
	"tableplay/core/diag"
	"tableplay/core/javatime"
	"tableplay/core/physical"
	"tableplay/core/plan"
	"tableplay/core/types"
)

// bufferedWindows reproduces a fault of Flink's window table functions. Their aggregates take rows from a buffer, which
// is emptied when the watermark passes the end of a pane. But those ends are reckoned without the window's offset or
// the time zone's, so where there is one, a row can still be in the buffer when its window closes, and is then lost.
type bufferedWindows struct {
	*alignedWindows
	interval int64
	waiting  []change
	// earliestEnd is that of the first pane with a row in the buffer, and nextFlush the watermark that Flink waits for.
	earliestEnd, nextFlush int64
	// localClock says that Flink does reckon in local time, as it does for a zone with daylight saving.
	localClock bool
}

// buffered returns the operator as it is, unless its windows and the buffer's are out of step.
func buffered(w *alignedWindows) operator {
	n := w.node
	if !n.OverTableFunction() || n.Op != physical.WindowAggregate || n.Attached != nil || n.Clock != types.Rowtime {
		return w
	}
	b := &bufferedWindows{alignedWindows: w, interval: paneSize(&n.Window), earliestEnd: endOfTime}
	shift := n.Window.Offset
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

func paneSize(window *plan.Window) int64 {
	switch window.Kind {
	case plan.Slide:
		return greatestCommonDivisor(window.Size, window.Step)
	case plan.Cumulate:
		return window.Step
	}
	return window.Size
}

func (b *bufferedWindows) receive(_ int, c change) error {
	start, last := b.paneOf(c.row)
	if b.hasClosed(last.end) {
		return b.dropAfterWindow(c, last.end)
	}
	b.waiting, b.earliestEnd = append(b.waiting, c.kept()), min(b.earliestEnd, start+b.interval)
	return nil
}

func (b *bufferedWindows) flush(watermark int64) error {
	if watermark < b.nextFlush {
		return nil
	}
	if watermark < endOfTime-2*b.interval {
		b.nextFlush = floorTo(watermark+1, 0, b.interval) + b.interval - 1
		if b.localClock {
			b.nextFlush = b.closingTime(floorTo(javatime.ToLocal(watermark+1, b.run.printer.Zone), 0, b.interval) + b.interval)
		}
	}
	if len(b.waiting) == 0 || b.closingTime(b.earliestEnd) > watermark {
		return nil
	}
	for _, c := range b.waiting {
		start, last := b.paneOf(c.row)
		if b.hasClosed(start + b.interval) {
			b.run.job.Note(diag.Warn(b.place(), "window-loses-records"))
		}
		if b.hasClosed(last.end) {
			_ = b.drop(c, "running.left-in-buffer")
		} else if err := b.alignedWindows.receive(0, c); err != nil {
			return err
		}
	}
	b.waiting, b.earliestEnd = nil, endOfTime
	return nil
}
