package physical

import (
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

// Match finds a sequence of variables among the consecutive rows of each key, and gives the keys and the measures.
type Match struct {
	Keys      []*typed.Expr
	Order     []OrderKey
	Variables []Variable
	Measures  []*Formula
	Skip      logical.Skip
	// Within is the milliseconds that a match must take less than, or 0 for no bound.
	Within int64
}

// Variable takes from Least to Most rows that meet its Condition, if it has one.
type Variable struct {
	Name        string
	Least, Most int
	// Greedy says that a row which meets the condition cannot go to a later variable.
	Greedy    bool
	Condition *Formula
}

// Formula is a condition or a measure, over a row that holds the value of each reading and then of each aggregate.
type Formula struct {
	Value    *typed.Expr
	Readings []logical.Reading
	// Aggregates holds the calls, and Over the variable of each.
	Aggregates Aggregation
	Over       []string
	Range      source.Range
}

// Formulas returns the conditions and the measures.
func (o *Match) Formulas() []*Formula {
	var all []*Formula
	for _, variable := range o.Variables {
		if variable.Condition != nil {
			all = append(all, variable.Condition)
		}
	}
	return append(all, o.Measures...)
}

// Rewrite implements [Operator].
func (o *Match) Rewrite(r Rewriter) {
	o.Keys = r.list(o.Keys)
	r.order(o.Order)
	for _, formula := range o.Formulas() {
		formula.Aggregates.Rewrite(r)
		for i := range formula.Readings {
			r.each(&formula.Readings[i].Value)
		}
	}
}

func (o *Match) keys() []*typed.Expr { return o.Keys }
