package aggregate

import (
	"slices"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Accumulator is the running state of one call for one group.
type Accumulator interface {
	// Update takes in a row's arguments with sign 1, or withdraws them with sign -1. It keeps no reference to args.
	// COUNT, COLLECT and DISTINCT also take a greater number, for so many equal rows.
	Update(args []value.Value, sign int64) error
	// Merge takes in all that another accumulator of the same call holds, which stays as it is.
	Merge(other Accumulator) error
	Result() value.Value
}

// growing is an accumulator whose result may grow with its group, and so is costly to make for each row.
type growing interface{ size() int64 }

// Size stands in for the result of a list-like aggregate: while no row is withdrawn, it changes just when that does.
// It reports false for any other accumulator.
func Size(a Accumulator) (int64, bool) {
	if d, ok := a.(*distinct); ok {
		a = d.inner
	}
	if g, ok := a.(growing); ok {
		return g.size(), true
	}
	return 0, false
}

// Use is a call as the planner has settled it. The JSON aggregates take their values as JSON text.
type Use struct {
	Func    *Function
	Release release.Release
	// Type is the type of the result.
	Type                  *types.Type
	Distinct, IgnoreNulls bool
	// Retracts says that the accumulator must be able to forget a value.
	Retracts bool
	// NarrowSum says that a mean is summed in its own type, and not in a wider one.
	NarrowSum bool
	// Overflowed is set once a result has wrapped round.
	Overflowed bool
	// User makes the accumulators of a function that the program defines.
	User func() Accumulator
	// Budget pays for work that grows with a group. The caller sees afterwards whether there was enough.
	Budget *limit.Budget
}

// valuesPerStep is how many held values an accumulator may walk past for one unit of the budget.
const valuesPerStep = 8

// New returns an empty accumulator. It is nil for the functions that streaming mode refuses or computes from others.
func (u *Use) New() Accumulator {
	inner := u.plain()
	if u.Distinct && inner != nil {
		return &distinct{inner: inner, budget: u.Budget, index: map[string]*distinctArgs{}}
	}
	return inner
}

func (u *Use) plain() Accumulator {
	switch kind := u.Func.Kind; kind {
	case Count, RowNumber, Rank, DenseRank: // on a stream, the ranking functions are never shown the order's keys
		return new(counter)
	case Sum, Sum0, Avg:
		return newSum(u)
	case VarPop: // the planner divides the result by a count
		return new(welford)
	case BitmapBuild, BitmapBuildCount, BitmapAnd, BitmapAndCount, BitmapOr, BitmapOrCount, BitmapXor, BitmapXorCount:
		return &bitmapUnion{use: u, counts: map[uint32]int64{}}
	case Min, Max:
		if u.Retracts {
			return &extremeOfBag{largest: kind == Max, budget: u.Budget}
		}
		return &extreme{largest: kind == Max}
	case FirstValue, LastValue:
		if !u.Retracts {
			return &edge{last: kind == LastValue}
		}
		return &withdrawableEdge{last: kind == LastValue}
	case ListAgg, ArrayAgg, JSONArrayAgg, JSONArrayAggAbsent:
		return &sequence{use: u}
	case Collect:
		return &multiset{use: u}
	case JSONObjectAgg, JSONObjectAggAbsent:
		return &jsonObject{skipNulls: kind == JSONObjectAggAbsent, members: map[string]string{}}
	case Percentile:
		return &percentile{budget: u.Budget}
	case SingleValue:
		if u.Release.Has(release.SubqueryRuntimeException) {
			return &single{class: "org.apache.flink.table.api.TableRuntimeException"}
		}
		return &single{class: "java.lang.RuntimeException"}
	case ApproxCountDistinct:
		return &distinct{inner: new(counter), budget: u.Budget, index: map[string]*distinctArgs{}}
	case Lag:
		return new(lag)
	case User:
		return u.User()
	}
	return nil
}

// Merges reports whether Flink can combine two of the function's accumulators, as sliding and session windows need.
func (f *Function) Merges() bool {
	return !slices.Contains([]Kind{FirstValue, LastValue, JSONArrayAgg, JSONArrayAggAbsent, Lag, User}, f.Kind)
}
