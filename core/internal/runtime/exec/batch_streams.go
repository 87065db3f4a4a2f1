package exec

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
)

// runsAsBatch reports whether the job's streams run in batch mode. AUTOMATIC chooses it if no source is endless.
func runsAsBatch(j *Context, stream *logical.Stream) bool {
	if j.Options.Mode != "" || !j.IsSet(option.RuntimeMode) && j.Mode != logical.NoEnvironment {
		return j.InBatch()
	}
	return j.Is(option.RuntimeMode, "BATCH") || j.Is(option.RuntimeMode, "AUTOMATIC") && !stream.IsEndless()
}

// checkBounded refuses a DataStream source that never ends, and notes one that only its connector could vouch for.
func (r *run) checkBounded(s *step, source *logical.Source) {
	switch source.Boundedness {
	case logical.Endless:
		r.fail(diag.Reject("java.lang.IllegalStateException", "Detected an UNBOUNDED source with the 'execution.runtime-mode' set to 'BATCH'. "+
			"This combination is not allowed, please set the 'execution.runtime-mode' to STREAMING or AUTOMATIC").
			At(s.place()).During(diag.Plan).Explain("batch-source.stream"))
	case logical.MaybeBounded:
		r.job.Assume(session.Assumption{Kind: api.AssumedStandIn, Text: diag.Say("assumed.bounded", "name", source.Name), Range: s.place()})
	case logical.Bounded:
	}
}

// keyByKey holds a keyed step's records until the end, and then gives it one key after another, each in the order of time.
// Of a rolling result only each key's last goes on.
func (s *step) keyByKey(op *logical.Step, function logical.StepFunc) func(logical.Element) error {
	type record struct {
		logical.Element
		key string
	}
	var records []record
	s.run.fail(s.at(endOfTime, func() error {
		// Flink sorts by the key's bytes, in which a text starts with its length.
		order := keyOrder(len(records), func(i, j int) int {
			a, b := &records[i], &records[j]
			return cmp.Or(len(a.key)-len(b.key), strings.Compare(a.key, b.key), cmp.Compare(a.Timestamp, b.Timestamp), i-j)
		})
		for place, i := range order {
			emit := s.pass
			if op.Rolls && place+1 < len(order) && records[order[place+1]].key == records[i].key {
				emit = func(logical.Element) error { return nil }
			}
			if err := function(records[i].Element, emit); err != nil {
				return err
			}
		}
		return nil
	}))
	return func(element logical.Element) error {
		key, err := op.Key(element)
		if element.Value.Kind() == value.ListKind {
			element.Value = value.List(slices.Clone(element.Value.List()))
		}
		records = append(records, record{element, key})
		return err
	}
}
