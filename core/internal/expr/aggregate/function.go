// Package aggregate declares Flink's built-in aggregate, ranking and offset functions: their names in each dialect,
// their help, the types that they take and give, and the accumulators that compute them under retraction.
//
// Start at [Function], whose entries are in declarations.go. [Function.TypeInAPI] and [Function.TypeInSQL] type a call,
// and [Use.New] gives the [Accumulator] that runs it.
package aggregate

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
)

// Kind identifies a function whatever it is called.
type Kind uint8

// The kinds.
const (
	Count Kind = iota
	Sum
	Sum0
	Avg
	Min
	Max
	StddevPop
	StddevSamp
	VarPop
	VarSamp
	FirstValue
	LastValue
	ListAgg
	Collect
	ArrayAgg
	Percentile
	SingleValue
	JSONObjectAgg
	JSONObjectAggAbsent
	JSONArrayAgg
	JSONArrayAggAbsent
	ApproxCountDistinct
	Lag
	Lead
	RowNumber
	Rank
	DenseRank
	PercentRank
	CumeDist
	Ntile
	// Each kind of BITMAP aggregate is followed by the one that gives only its cardinality.
	BitmapBuild
	BitmapBuildCount
	BitmapAnd
	BitmapAndCount
	BitmapOr
	BitmapOrCount
	BitmapXor
	BitmapXorCount
	// User is any function that the program defines.
	User
)

// Function is the one declaration of a built-in function.
type Function struct {
	Kind Kind
	// Name is that of Flink's function definition, which Table API calls carry. It is empty if only SQL has the function.
	Name string
	// Method is the method of the expression DSL; Static says that it is called without a receiver.
	Method string
	Static bool
	// SQL lists the names in SQL, the one that plans print first.
	SQL []string
	// InAPI and InSQL are the releases that have the function in each dialect.
	InAPI, InSQL release.Feature
	// Params names the parameters; all after the first Required may be left out.
	Params   []string
	Required int
	// Forms is what Calcite lists as "Supported form(s)".
	Forms string
	// NeedsOver says that the function means nothing outside an OVER window.
	NeedsOver bool
	// Example is a SQL call over the columns `name STRING`, `n INT` and the time attribute `ts`.
	Example string

	help  string
	takes family
}

// Help returns one line on what the function does.
func (f *Function) Help() diag.Text { return diag.Say(f.help) }

// IsRanking reports whether a filter on the function's result makes a Top-N.
func (f *Function) IsRanking() bool { return f.Kind >= RowNumber && f.Kind <= CumeDist }

// IsVariance reports whether the planner computes the function from sums and a count.
func (f *Function) IsVariance() bool { return f.Kind >= StddevPop && f.Kind <= VarSamp }

// FollowsArgument reports whether the result is the same kind of value as the first argument.
func (f *Function) FollowsArgument() bool { return f.Kind >= Sum && f.Kind <= LastValue }

// Of returns the function of a kind.
func Of(kind Kind) *Function { return &functions[kind] }

// UserDefined returns the declaration of a function that the program defines.
func UserDefined(name string) *Function {
	return &Function{Kind: User, Name: name, SQL: []string{name}, InAPI: release.Always, InSQL: release.Always}
}

// All returns every function.
func All() []*Function {
	all := make([]*Function, len(functions))
	for i := range functions {
		all[i] = &functions[i]
	}
	return all
}

// Lookup returns the function that the Table API of a release knows by a name, in any letter case, or nil.
func Lookup(name string, r release.Release) *Function {
	for i := range functions {
		if f := &functions[i]; r.Has(f.InAPI) && strings.EqualFold(f.Name, name) {
			return f
		}
	}
	return nil
}

// LookupSQL returns the function that the SQL of a release knows by a name, in any letter case, or nil.
// The JSON aggregates come with their default treatment of nulls; [Of] gives the other.
func LookupSQL(name string, r release.Release) *Function {
	name = strings.ToUpper(name)
	for i := range functions {
		if f := &functions[i]; r.Has(f.InSQL) && slices.Contains(f.SQL, name) {
			return f
		}
	}
	return nil
}
