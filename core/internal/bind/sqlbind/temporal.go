package sqlbind

import (
	"slices"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

// addVersioned joins a table FOR SYSTEM_TIME AS OF a time of the tables before it.
func (j *joinBinder) addVersioned(right *table) error {
	time, err := j.leftTime(j.ref.AsOf)
	if err != nil {
		return err
	}
	if !time.Type.Is(types.Timestamps) {
		return j.invalid(j.ref.AsOf.Range, "The system time period specification expects Timestamp type but is '%s'", time.Type.Root).
			Explain("sql-join.as-of", "code", j.code(j.ref.AsOf.Outer), "type", time.Type)
	}
	if j.kind > logical.LeftOuter {
		f := diag.Reject("java.lang.IllegalStateException", "Unknown join type %s", j.written.Kind).At(j.locate(j.at()))
		return j.replace(f.Explain("sql-join.kind"), j.keyword(j.ref.Range().Start, "RIGHT", "FULL"), "LEFT")
	}
	columns := columnsOf(right.node)
	node := &logical.TemporalJoin{
		LeftTime: time.Index, Lookup: right.definition != nil && right.definition.Options.Connector().Lookup,
		RightTime: slices.IndexFunc(columns, func(c types.Field) bool { return c.Type.Attribute == types.Rowtime }),
	}
	if _, isScan := right.node.(*logical.Scan); !isScan && right.definition == nil && !j.Has(release.VersionedViews) {
		f := diag.Reject("java.lang.ClassCastException",
			"org.apache.calcite.rel.logical.LogicalProject cannot be cast to org.apache.calcite.rel.core.TableScan")
		f.Fixes = []diag.Fix{switchTo(release.VersionedViews.Releases()[0])}
		return f.At(j.locate(j.ref.Range())).Explain("sql-join.view")
	}
	return j.joinTemporal(node, right)
}

func (j *joinBinder) addTemporalFunction(call *sql.Expr, versions *catalog.TemporalFunction) error {
	time, err := j.leftTime(call.Args[0])
	if err != nil {
		return err
	}
	right := &table{node: versions.Node, fields: columnsOf(versions.Node)}
	if err := j.enter(right, right.fields); err != nil {
		return err
	}
	return j.joinTemporal(&logical.TemporalJoin{LeftTime: time.Index, RightTime: versions.Time, RightKey: []int{versions.Key}, Function: true}, right)
}

func (j *joinBinder) leftTime(e *sql.Expr) (*typed.Expr, error) {
	if j.left.node == nil {
		return nil, j.unsupported(j.ref.Range(), "FOR SYSTEM_TIME AS OF outside a join")
	}
	time, err := j.over(&j.left).value(e)
	if err == nil && time.Kind != typed.Column {
		return nil, j.unsupported(e.Range, "a temporal join as of anything but a column")
	}
	return time, err
}

func (j *joinBinder) joinTemporal(node *logical.TemporalJoin, right *table) error {
	condition, err := j.condition()
	if err != nil {
		return err
	}
	node.Base = j.base("temporal join", j.at(), joinedColumns(j.left.columns, columnsOf(right.node), j.kind), j.left.node, right.node)
	node.Kind, node.Condition = j.kind, j.located(j.and(typed.Conjuncts(condition)))
	j.finish(node)
	return nil
}
