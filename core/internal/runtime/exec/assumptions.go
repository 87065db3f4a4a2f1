package exec

import (
	"cmp"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// assumptions returns what the rows of a finished run owe to the zone and the timing that we chose.
func (r *run) assumptions(pipeline *physical.Pipeline) (made []session.Assumption) {
	j := r.job
	timing := func(at source.Range, text diag.Text) {
		if !slices.ContainsFunc(made, func(a session.Assumption) bool { return a.Text.Key == text.Key }) {
			made = append(made, session.Assumption{Kind: api.AssumedTiming, Text: text, Range: at})
		}
	}
	zoned := slices.ContainsFunc(pipeline.Root.Columns, func(column types.Field) bool { return column.Type.Root == types.TimestampLTZ })
	for _, s := range r.steps {
		n := s.node
		if n == nil {
			continue
		}
		zoned = zoned || n.Zoned || readsZone(n)
		if s.late.early > 0 {
			interval := option.DurationText(cmp.Or(j.Millis(option.WatermarkInterval), 200))
			timing(n.Range, diag.Say("assumed.watermarks", "interval", interval))
		}
		if n.Batch != nil && !n.Batch.ByWatermarks {
			timing(j.PlaceOf(option.MiniBatch), diag.Say("assumed.mini-batch", "latency", option.DurationText(n.Batch.Latency)))
		}
		if n.TTL > 0 {
			timing(n.Range, diag.Say("assumed.ttl", "ttl", option.DurationText(n.TTL)))
		}
		if n.Clock == types.Proctime && timesRows(n) {
			timing(n.Range, diag.Say("assumed.clock"))
		}
		if physical.Is[*physical.Join](n) && n.Updates() && len(r.feeds) > 1 && j.Options.Interleave == "" && len(j.Options.Order) == 0 {
			timing(n.Range, diag.Say("assumed.interleaving"))
		}
	}
	for _, key := range []string{option.Parallelism, option.TableParallelism} {
		if j.Number(key) > 1 {
			timing(j.PlaceOf(key), diag.Say("assumed.one-task", "tasks", j.Number(key)))
		}
	}
	if r.inBatch {
		made = append(made, r.orderAssumptions()...)
	}
	if zoned && j.AssumesZone() {
		made = append(made, session.Assumption{Kind: api.AssumedZone, Text: diag.Say("assumed.zone")})
	}
	return made
}

// timesRows reports whether an operator's rows depend on when its input comes, and not just on the order.
func timesRows(n *physical.Node) bool {
	return physical.Is[*physical.WindowAggregate](n) || physical.Is[*physical.WindowTableFunction](n) || physical.Is[*physical.IntervalJoin](n)
}

// readsZone reports whether a node turns an instant into a local time, or back.
func readsZone(n *physical.Node) (reads bool) {
	const local = types.CharacterStrings | 1<<types.Timestamp | 1<<types.Date | 1<<types.Time
	isInstant := func(e *typed.Expr) bool { return e.Type.Root == types.TimestampLTZ }
	isLocal := func(e *typed.Expr) bool { return e.Type.Is(local) }
	look := func(e *typed.Expr) *typed.Expr {
		reads = reads || e.Any(func(e *typed.Expr) bool {
			takesInstant := slices.ContainsFunc(e.Args, isInstant)
			return e.Kind == typed.Call && (slices.Contains([]string{"fromUnixtime", "currentDate", "currentTime", "localTime", "localTimestamp"}, e.Name) ||
				e.Name == "unixTimestamp" && len(e.Args) > 0 || takesInstant && (isLocal(e) || e.Name == "extract") ||
				(takesInstant || isInstant(e)) && slices.ContainsFunc(e.Args, isLocal))
		})
		return e
	}
	n.Op.Rewrite(look)
	if written, ok := n.Origin.(*logical.Project); ok { // whose constants the planner has worked out already
		for _, e := range written.Exprs {
			look(e)
		}
	}
	return reads
}
