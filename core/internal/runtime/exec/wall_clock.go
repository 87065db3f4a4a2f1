package exec

import (
	"slices"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session/option"
)

// A record takes a millisecond here, and on Flink it may take as long as a watermark's interval, or the job as long to start.
// So a time to live must outlast the run by recordSlack for each of the first slackRecords.
const (
	recordSlack  = 200
	slackRecords = 25
)

// expiring stops the run once the state of an operator may have expired, since that is not simulated.
type expiring struct {
	operator
	step *step
	// since is the time and the tick of the first change.
	since, sinceTick int64
	started          bool
}

func (e *expiring) receive(side int, c change) error {
	r, n := e.step.run, e.step.node
	if !e.started {
		e.since, e.sinceTick, e.started = r.clock, int64(r.ticks), true
	}
	if r.clock-e.since+recordSlack*min(int64(r.ticks)-e.sinceTick, slackRecords) < n.TTL {
		return e.operator.receive(side, c)
	}
	ttl := option.DurationText(n.TTL)
	failure := diag.Unsupported("state that expires after %s", ttl).Explain("option-not-simulated.expiry", "operation", n.Label, "ttl", ttl)
	if !n.TTLIsHinted {
		failure.See(r.job.PlaceOf(option.StateTTL), diag.Say("option-conflict.set"))
	}
	return failure.At(n.Range)
}

// receiver returns what takes the changes of a table step's inputs: its operator, behind what the options put before it.
func (s *step) receiver() operator {
	op := s.op
	if s.node.TTL > 0 {
		op = &expiring{operator: op, step: s}
	}
	if s.node.Batch != nil {
		op = s.batched(op)
	}
	return op
}

// checkIdleness refuses to wait for so long that an input would go idle, where that lets another's watermark move on alone.
func (r *run) checkIdleness(pause int64) error {
	if len(r.assigners) < 2 || len(r.feeds) < 2 {
		return nil
	}
	if timeout := r.job.Millis(option.IdleTimeout); timeout > 0 && pause >= timeout {
		return r.job.NotSimulated(option.IdleTimeout, "option-not-simulated.idle")
	}
	for _, assigner := range r.assigners {
		if assigner.node == nil {
			continue
		}
		if own, ok := assigner.node.Origin.(*logical.WatermarkAssign); ok && own.IdleAfter > 0 && pause >= own.IdleAfter {
			key, timeout := "scan.watermark.idle-timeout", option.DurationText(own.IdleAfter)
			return diag.Unsupported("'%s' = '%s'", key, timeout).At(own.Range).Explain("option-not-simulated.idle", "option", key, "value", timeout)
		}
	}
	return nil
}

// checkInterval refuses a result that rests on a watermark after each record, if the program asks for few or none.
// Which of those Flink then sends depends on the source, and on the wall clock.
func (r *run) checkInterval() error {
	const longest = 1000
	j := r.job
	interval := j.Millis(option.WatermarkInterval)
	if !j.IsSet(option.WatermarkInterval) || 0 < interval && interval <= longest || len(r.assigners) == 0 || j.Options.WatermarkAtEnd {
		return nil
	}
	if slices.ContainsFunc(r.steps, func(s *step) bool { return s.late.early > 0 }) || interval == 0 && j.Options.StaysOpen {
		return j.NotSimulated(option.WatermarkInterval, "option-not-simulated.interval")
	}
	return nil
}
