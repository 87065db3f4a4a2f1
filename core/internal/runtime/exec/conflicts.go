package exec

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

// conflictResolver is ON CONFLICT DO NOTHING and DO ERROR. It holds the changes to each of a sink's keys until the next
// watermark, so that two rows count as a conflict only if both are still there by then.
type conflictResolver struct {
	*step
	plan *physical.UpsertMaterialize
	keys *keyed[contest]
	// rowKey tells the query's rows apart.
	rowKey []int
}

// contest is the state of one key: the row that the sink has, if any, and those that would be there by now.
type contest struct {
	written *change
	rows    []change
	waiting bool
}

func newConflictResolver(s *step, plan *physical.UpsertMaterialize) *conflictResolver {
	r := &conflictResolver{step: s, plan: plan, keys: newKeyed[contest](s, plan.Keys), rowKey: plan.RowKey}
	if len(r.rowKey) == 0 {
		r.rowKey = wholeRow(s.node.Columns).columns
	}
	return r
}

func (r *conflictResolver) receive(_ int, c change) error {
	c = c.kept()
	key := r.keys.open(c.row)
	switch i := slices.IndexFunc(key.rows, func(other change) bool { return sameKey(c.row, other.row, r.rowKey) }); {
	case c.kind.Adds() && i >= 0 && len(r.plan.RowKey) > 0:
		key.rows[i] = c
	case c.kind.Adds():
		key.rows = append(key.rows, c)
	case i >= 0:
		key.rows = slices.Delete(key.rows, i, i+1)
	}
	if key.waiting {
		return r.spend(len(key.rows) / 8)
	}
	key.waiting = true
	return r.at(r.watermark+1, func() error { return r.settle(key, c) })
}

// settle brings the sink's row up to date. Cause is the first change since the last time.
func (r *conflictResolver) settle(key *contest, cause change) error {
	before, rows := key.written, key.rows
	if len(rows) == 0 {
		r.keys.remove(r.keys.find(cause.row))
		if before == nil {
			return nil
		}
		return r.emit(change{row: before.row, from: cause.from, kind: value.Delete})
	}
	if len(rows) > 1 && r.plan.Strategy == logical.FailOnConflict {
		return r.violation(cause.row)
	}
	for _, loser := range rows[1:] {
		_ = r.drop(loser, "key-conflict.dropped")
	}
	// With rivals Flink keeps the row that it has written, even one that has since been withdrawn.
	winner := rows[0]
	if len(rows) > 1 && before != nil {
		winner = *before
	}
	*key = contest{written: &winner, rows: []change{winner}}
	switch {
	case before == nil:
		return r.emit(winner.as(value.Insert))
	case sameRow(before.row, winner.row, r.node.Columns):
		return nil
	}
	return r.emit(winner.as(value.UpdateAfter))
}

func (r *conflictResolver) violation(row value.Row) error {
	key := strings.Join(lists.Map(r.plan.Keys, func(column *typed.Expr) string {
		v := row[column.Index]
		if column.Type.Is(1<<types.Date|1<<types.Time) && !v.IsNull() { // Flink prints the number that it holds
			return column.Name + "=" + strconv.FormatInt(v.Int(), 10)
		}
		return column.Name + "=" + r.run.printer.Java(v, column.Type)
	}), ", ")
	return diag.Reject(tableRuntimeException, "Primary key constraint violation: multiple distinct records with the same primary key detected. "+
		"Conflicting key: [%s]. Use ON CONFLICT DO NOTHING to keep the first record.", key).At(r.place()).Explain("key-conflict", "key", key)
}

func (r *conflictResolver) state() []api.StatePart {
	part := r.statePart("running.kept", r.node.Columns)
	for key := range r.keys.all() {
		for _, c := range key.rows {
			part.add(c.row)
		}
	}
	return part.done()
}
