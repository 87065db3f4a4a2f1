package exec

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/physical"
)

// userAccumulator is one group's state of an aggregate function that the program defines.
type userAccumulator struct {
	instance typed.Instance
	state    any
	// fail reports the failure of a method that cannot return one.
	fail func(error)
}

// userAccumulators opens a call's function, and returns what makes its accumulators.
func userAccumulators(s *step, call physical.Call) func() aggregate.Accumulator {
	fail := func(err error) {
		if err != nil && s.run.scalars.Failure == nil {
			s.run.scalars.Failure = diag.AsFailure(err).At(call.Range)
		}
	}
	instance, err := call.Code.Open(call.Retracts)
	return func() aggregate.Accumulator {
		a := &userAccumulator{instance: instance, fail: fail}
		if fail(err); err == nil {
			state, err := instance.NewState()
			a.state = state
			fail(err)
		}
		return a
	}
}

func (a *userAccumulator) Update(args []value.Value, sign int64) error {
	return a.instance.Update(a.state, args, sign < 0)
}

func (*userAccumulator) Merge(aggregate.Accumulator) error { return diag.Unsupported("merge") }

func (a *userAccumulator) Result() value.Value {
	if a.state == nil {
		return value.Null
	}
	result, err := a.instance.Result(a.state, nil)
	a.fail(err)
	return result
}
