package function

import (
	"fmt"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

func conversions() []Function {
	castable := takes(anything, anything).where(checkCast)
	return []Function{
		{
			Name: "cast", DSL: "x.cast(type) | s.toDate() | s.toTime() | s.toTimestamp()", SQL: "CAST(x AS type)",
			Example: `lit("42").cast(DataTypes.INT())`, takes: castable, gives: nullIfFirst(likeArg(1)),
			code: func(s *site) Eval { return s.converted(s.evals[0], s.typeOf(0), s.Type, s.casts().IsLegacy()) },
		},
		{
			Name: "TRY_CAST", DSL: "x.tryCast(type)", SQL: "TRY_CAST(x AS type)", InAPI: release.Since1_20,
			InSQL:   release.Since1_20,
			Example: `lit("forty").tryCast(DataTypes.INT())`, takes: castable, gives: nullable(likeArg(1)),
			code: func(s *site) Eval { return s.converted(s.evals[0], s.typeOf(0), s.Type, true) },
		},
		{
			Name: "TYPEOF", SQL: "TYPEOF(x[, serializable])", InAPI: release.Since1_20, shared: true,
			Example: `call("TYPEOF", 1.5)`,
			takes:   takes(anything).optionally(param{name: "BOOLEAN", family: boolean.family, literal: true}), gives: maybeText(),
			rewrite: func(c *call) *typed.Expr {
				t := generatedInterval(c.typeOf(0))
				name := c.summary(t)
				if len(c.args) > 1 && c.args[1].Value.Bool() {
					name = t.Serializable(c.release)
				}
				return typed.NewLiteral(value.String(name), types.String(), c.at)
			},
		},
	}
}

func checkCast(c *call, all []*types.Type) string {
	switch from, to := all[0], all[1]; {
	case c.args[1].Kind != typed.TypeLiteral:
		return invalidInput
	case from.Legacy == "" && !types.CastsExplicitly(from, to):
		return fmt.Sprintf("Unsupported cast from '%s' to '%s'.", c.summary(from), c.summary(to))
	}
	return ""
}

// converted returns code that casts what other code gives.
func (s *site) converted(operand Eval, from, to *types.Type, nullOnFailure bool) Eval {
	if isSQL(s.Expr) && to.Is(types.Intervals) {
		to = generatedInterval(to)
	}
	convert, refusal := s.casts().New(from, to)
	if refusal != nil {
		return s.refuse(explainRefusedCast(refusal, s.Expr, from, to))
	}
	watch := oddCasts(from, to)
	return func(row value.Row) value.Value {
		v := operand(row)
		if v.IsNull() {
			return v
		}
		converted, failure := convert(v)
		switch {
		case failure == nil:
			if watch != nil && !s.warned && watch(v, converted) {
				s.odd("odd-value.cast", "from", s.show(v, from), "type", to.WithNotNull(false), "value", s.show(converted, to))
			}
			if s.afford(size(converted)) {
				return converted
			}
		case failure.Verdict != diag.Rejected:
			s.raise(failure)
		case !nullOnFailure || !cast.CanFail(from, to):
			s.raise(s.explainFailedCast(failure, v, from, to))
		case !s.warned && from.Is(types.CharacterStrings):
			s.warnOfLostText(v.Str(), to)
		}
		return value.Null
	}
}

// oddCasts returns a test for results that no one would have expected, or nil if a cast has none.
func oddCasts(from, to *types.Type) func(before, after value.Value) bool {
	switch {
	case from.Is(types.Numbers) && to.Root == types.Decimal:
		return func(_, after value.Value) bool { return after.IsNull() }
	case from.Is(types.Numbers) && to.Is(types.Integers) && (!from.Is(types.Integers) || from.Root > to.Root):
		return func(before, after value.Value) bool { return cast.Long(before) != after.Int() }
	case from.Is(types.Numbers) && to.Root == types.IntervalDayTime:
		return func(_, after value.Value) bool { return after.Int()%1000 != 0 }
	case from.Root == types.Timestamp && to.Root == types.Date:
		return func(before, after value.Value) bool { return after.Int()*dayMillis > before.Int() }
	case from.Is(types.Timestamps) && from.Root == to.Root:
		return func(before, after value.Value) bool { return after.Int() > before.Int() }
	}
	return nil
}
