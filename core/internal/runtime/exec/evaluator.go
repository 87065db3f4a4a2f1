package exec

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
)

// compile returns nil for nil.
func (s *step) compile(e *typed.Expr) function.Eval {
	if e == nil {
		return nil
	}
	eval, err := s.run.scalars.Compile(e)
	if err != nil {
		s.run.fail(diag.AsFailure(err).At(e.Range).During(diag.Plan))
	}
	return eval
}

// checked returns the failure of any expression evaluated so far.
func (s *step) checked() error {
	if failure := s.run.scalars.Failure; failure != nil {
		return failure.At(s.place())
	}
	return nil
}

// evaluator computes a list of expressions into a row that it reuses.
type evaluator struct {
	// columns holds the position of each expression that is a plain column, whose eval is then nil.
	columns []int
	evals   []function.Eval
	row     value.Row
	// adjacent says that the expressions are just the columns from one position up to another, which need no copying.
	adjacent bool
	from, to int
}

func (s *step) evaluator(exprs []*typed.Expr) *evaluator {
	e := &evaluator{columns: make([]int, len(exprs)), evals: make([]function.Eval, len(exprs)), row: make(value.Row, len(exprs))}
	e.adjacent = true
	for i, expr := range exprs {
		e.columns[i] = expr.Index
		if expr.Kind != typed.Column {
			e.evals[i] = s.compile(expr)
		}
		e.from, e.to = e.columns[0], e.columns[0]+len(exprs)
		e.adjacent = e.adjacent && expr.Kind == typed.Column && expr.Index == e.from+i
	}
	return e
}

// of returns a row that holds until the next call, and no longer than the input.
func (e *evaluator) of(input value.Row) value.Row {
	if e.adjacent {
		return input[e.from:e.to:e.to]
	}
	return e.compute(input)
}

func (e *evaluator) compute(input value.Row) value.Row {
	for i, eval := range e.evals {
		if eval == nil {
			e.row[i] = input[e.columns[i]]
		} else {
			e.row[i] = eval(input)
		}
	}
	return e.row
}
