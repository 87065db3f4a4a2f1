package sqlbind

import (
	"slices"
	"strings"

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
	asOf := j.ref.AsOf
	if j.ref.Source.Query != nil && j.Has(release.VersionedViews) {
		word := j.keyword(asOf.Range.Start, "FOR")
		return diag.Reject(parserException, "SQL parse failed. Incorrect syntax near the keyword 'FOR' at %s.", j.start(word)).
			At(j.locate(j.ref.Source.Range())).Explain("temporal-join.subquery")
	}
	time, err := j.over(j.scope).value(asOf)
	if ofLeft, failure := j.over(&j.left).value(asOf); failure == nil || err != nil {
		time, err = ofLeft, failure
	}
	switch {
	case err != nil:
		return err
	case !time.Type.Is(types.Timestamps):
		return j.invalid(asOf.Range, "The system time period specification expects Timestamp type but is '%s'", time.Type.Root).
			Explain("sql-join.as-of", "code", j.code(asOf.Outer), "type", time.Type)
	case !j.Has(release.TimeTravel) && (time.Kind != typed.Column || time.Index >= len(j.left.columns)), holds(time, outerMark):
		return j.unsupported(asOf.Range, "FOR SYSTEM_TIME AS OF %s", j.code(asOf.Outer))
	case !time.Any(func(e *typed.Expr) bool { return e.Kind == typed.Column }):
		return j.addAsOfConstant(right, time)
	case j.left.node == nil:
		return j.unsupported(j.ref.Range(), "FOR SYSTEM_TIME AS OF outside a join")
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
	if err := j.joinTemporal(node, right); err != nil {
		return err
	}
	node.Untranslatable = j.checkLeftTime(time)
	return nil
}

// checkLeftTime returns the planner's refusal of a time that is anything but a column of the left table, or nil.
func (j *joinBinder) checkLeftTime(time *typed.Expr) *diag.Failure {
	const onlyAttributes = "Temporal table join currently only supports 'FOR SYSTEM_TIME AS OF' left table's time attribute field"
	var f *diag.Failure
	switch code := j.code(j.ref.AsOf.Outer); {
	case time.Kind == typed.Column && time.Index < len(j.left.columns):
		return nil
	case time.Kind == typed.Column:
		f = j.offerLeftTimes(diag.Validation("Temporal Table Join requires time attribute in the left table, but no time attribute found.")).
			Explain("temporal-join.right-time", "code", code)
	case time.Type.Attribute != types.Regular && !time.IsCall("cast"): // a later check refuses this, and has a stray quote
		f = diag.Validation(onlyAttributes+"'").Explain("temporal-join.computed-time", "code", code)
	default:
		f = diag.Validation(onlyAttributes).Explain("temporal-join.computed-time", "code", code)
	}
	return f.At(j.locate(j.ref.AsOf.Outer))
}

// offerLeftTimes proposes each time attribute of the tables before the join as the time of FOR SYSTEM_TIME AS OF.
func (j *joinBinder) offerLeftTimes(f *diag.Failure) *diag.Failure {
	for _, r := range j.left.relations {
		for _, field := range r.fields {
			if field.Type.Attribute != types.Regular && r.alias != "" {
				j.replace(f, j.ref.AsOf.Outer, j.dialect.Quote(r.alias)+"."+j.dialect.Quote(field.Name))
			}
		}
	}
	return f
}

// addAsOfConstant adds a table as of a time that reads no column. To Flink that is time travel, which it asks the catalog for.
func (j *joinBinder) addAsOfConstant(right *table, time *typed.Expr) error {
	asOf, readsClock := j.ref.AsOf, false
	asOf.Walk(func(e *sql.Expr) bool {
		word := strings.ToUpper(j.code(e.Range))
		readsClock = readsClock || word == "CURRENT_TIMESTAMP" || word == "LOCALTIMESTAMP"
		return true
	})
	var f *diag.Failure
	switch named := j.ref.Source.Named; {
	case named == nil || named.Call != nil || j.IsExternal(j.identify(named.Path)):
		return j.unsupported(asOf.Range, "FOR SYSTEM_TIME AS OF %s", j.code(asOf.Outer))
	case time.Type.Attribute == types.Proctime:
		f = j.wrapped(diag.Validation("Unsupported time travel expression: PROCTIME() for the expression can not be reduced to a constant by Flink."))
	case readsClock: // the parser takes these words for names, so they escape the check for time travel
		f = diag.Reject("java.lang.RuntimeException", "Error while applying rule FlinkLogicalSnapshotConverter(in:NONE,out:LOGICAL), args [LogicalSnapshot]").
			CausedBy("scala.MatchError", "%s (of class org.apache.calcite.rex.RexCall)", j.code(asOf.Range)).During(diag.Plan)
	default:
		if view := j.LookUp(j.identify(named.Path)); view != nil && view.Temporary {
			j.Note(diag.Warn(j.locate(asOf.Outer), "odd-value.time-travel", "code", j.code(asOf.Outer)))
			return j.join(right)
		}
		f = j.wrapped(diag.Reject("java.lang.UnsupportedOperationException",
			"getTable(ObjectPath, long) is not implemented for class org.apache.flink.table.catalog.GenericInMemoryCatalog."))
	}
	return j.offerLeftTimes(f.At(j.locate(asOf.Outer)).Explain("temporal-join.constant-time", "code", j.code(asOf.Outer)))
}

func (j *joinBinder) addTemporalFunction(call *sql.Expr, versions *catalog.TemporalFunction) error {
	time, err := j.over(&j.left).value(call.Args[0])
	switch {
	case err != nil:
		return err
	case time.Kind != typed.Column:
		return j.unsupported(call.Args[0].Range, "a temporal table function at anything but a column")
	case j.kind != logical.Inner: // Flink fails an assertion, with a message that depends on the release and the types
		return j.unsupported(j.at(), "an outer join with a temporal table function")
	}
	right := &table{node: versions.Node, fields: columnsOf(versions.Node)}
	if err := j.enter(right, right.fields); err != nil {
		return err
	}
	return j.joinTemporal(&logical.TemporalJoin{LeftTime: time.Index, RightTime: versions.Time, RightKey: []int{versions.Key}, Function: true}, right)
}

func (j *joinBinder) joinTemporal(node *logical.TemporalJoin, right *table) error {
	condition, err := j.condition()
	j.written.On.Walk(func(e *sql.Expr) bool {
		if e.Op == "IS NOT DISTINCT FROM" && err == nil {
			err = j.unsupported(e.Range, "IS NOT DISTINCT FROM in a temporal join")
		}
		return err == nil
	})
	if err != nil {
		return err
	}
	node.Base = j.base("temporal join", j.at(), joinedColumns(j.left.columns, columnsOf(right.node), j.kind), j.left.node, right.node)
	node.Kind, node.Condition = j.kind, j.located(j.and(typed.Conjuncts(condition)))
	j.finish(node)
	return nil
}
