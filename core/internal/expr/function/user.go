package function

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/grammar/source"
)

// CallUser types a call of a function that the program defines.
func CallUser(f *typed.UserFunction, args []*typed.Expr, dialect typed.Dialect, at source.Range) (*typed.Expr, error) {
	code, err := f.Bind(args, dialect)
	if err != nil {
		return nil, err
	}
	call := typed.NewCall(typed.UserPrefix+f.Name, code.Result, at, castAll(args, code.Params)...)
	call.Dialect, call.Code = dialect, code
	return call, nil
}

func (s *site) userCode() (Eval, *diag.Failure) {
	instance, err := s.Code.Open(false)
	args := make([]value.Value, len(s.evals))
	return func(row value.Row) value.Value {
		for i, eval := range s.evals {
			args[i] = eval(row)
		}
		if s.Failure != nil {
			return value.Null
		}
		result, err := instance.Result(nil, args)
		if err != nil {
			s.Failure = diag.AsFailure(err).At(s.Range)
		}
		return result
	}, diag.AsFailure(err)
}
