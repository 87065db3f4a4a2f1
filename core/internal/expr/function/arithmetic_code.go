package function

import (
	"math"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/release"
	"tableplay/core/types"
)

// binaryOperator applies f to the values of two operands, unless one is NULL.
func binaryOperator(left, right Eval, f func(a, b value.Value) value.Value) Eval {
	return func(row value.Row) value.Value {
		a, b := left(row), right(row)
		if a.IsNull() || b.IsNull() {
			return value.Null
		}
		return f(a, b)
	}
}

func compileArithmetic(s *site) Eval {
	a, b := s.typeOf(0), s.typeOf(1)
	switch {
	case a.Is(types.Datetimes):
		return compileShift(s)
	case s.Type.Is(types.Intervals) && s.Name == "divide":
		return s.refuse(diag.Reject(cast.CodeGenException, "Unsupported call: /(%s, %s)", s.summary(a), s.summary(b)))
	case !a.Is(types.Numbers|types.Intervals) || !b.Is(types.Numbers|types.Intervals):
		return s.noCode(s.Name)
	case s.Type.Root == types.Decimal:
		return binaryOperator(s.evals[0], s.evals[1], decimalOperator(s))
	}
	left := s.Type
	if s.Name == "mod" && a.Root != types.Decimal && s.Type.Is(types.Integers) {
		left = a // the remainder is taken before the dividend is narrowed
	} else if s.Name == "mod" && s.Type.Is(types.Integers) {
		left = types.Of(types.BigInt)
	}
	operator := integerOperator(s)
	if s.Type.Is(types.Approximates) {
		operator = floatingOperator(s.Name, s.Type.Root == types.Float)
	}
	return binaryOperator(s.operand(0, left), s.operand(1, s.Type), operator)
}

// operand returns the code of an argument, converted to a type.
func (s *site) operand(i int, to *types.Type) Eval {
	from, eval := s.typeOf(i), s.evals[i]
	if from.Root == to.Root && to.Root != types.Decimal || from.Is(types.Integers) && to.Is(types.Integers) && from.Root < to.Root {
		return eval
	}
	if to.Is(types.Intervals) && from.Is(types.Numbers) {
		if !from.Is(types.Integers) {
			return s.refuse(diag.Reject(cast.CodeGenException, "Unsupported casting from %s to %s.", s.summary(from),
				s.summary(to)))
		}
		return eval
	}
	convert, failure := s.casts().New(from, to)
	if failure != nil {
		return s.refuse(failure)
	}
	return func(row value.Row) value.Value {
		v := eval(row)
		if v.IsNull() {
			return v
		}
		v, failure := convert(v)
		if failure != nil {
			return s.raise(failure)
		}
		return v
	}
}

func integerOperator(s *site) func(a, b value.Value) value.Value {
	root := s.Type.Root
	wrapped := func(n int64) value.Value {
		narrow := cast.Wrap(n, root)
		if narrow != n && !s.warned {
			s.odd("odd-value.overflow", "exact", n, "type", s.Type.WithNotNull(false), "value", narrow)
		}
		return value.Int(narrow)
	}
	switch s.Name {
	case "plus":
		return func(a, b value.Value) value.Value { return wrapped(a.Int() + b.Int()) }
	case "minus":
		return func(a, b value.Value) value.Value { return wrapped(a.Int() - b.Int()) }
	case "times":
		return func(a, b value.Value) value.Value { return wrapped(a.Int() * b.Int()) }
	}
	// The resolver warns of the Table API's divisions, before any row. Those without a place are the planner's own.
	divides, deliberate := s.Name == "divide", isUnitOfTime(s.Args[1]) || !isSQL(s.Expr) || s.Range.IsZero()
	return func(a, b value.Value) value.Value {
		x, y := a.Int(), b.Int()
		switch {
		case y == 0:
			return s.raise(divisionByZero(s, "/ by zero"))
		case !divides:
			return wrapped(x % y)
		case !s.warned && !deliberate && x%y != 0:
			s.warn(func() *diag.Note { return truncatedDivision(s, x, y) })
		}
		return wrapped(x / y)
	}
}

// isUnitOfTime reports whether a divisor looks like a conversion of units, where dropping the remainder is the point.
func isUnitOfTime(divisor *typed.Expr) bool {
	return divisor.Kind == typed.Literal && (divisor.Value.Int()%1000 == 0 || divisor.Value.Int()%60 == 0)
}

func floatingOperator(name string, single bool) func(a, b value.Value) value.Value {
	// A double holds enough bits that rounding its result again gives the result of float arithmetic.
	rounded := func(f float64) value.Value {
		if single {
			f = float64(float32(f))
		}
		return value.Float(f)
	}
	switch name {
	case "plus":
		return func(a, b value.Value) value.Value { return rounded(a.Float() + b.Float()) }
	case "minus":
		return func(a, b value.Value) value.Value { return rounded(a.Float() - b.Float()) }
	case "times":
		return func(a, b value.Value) value.Value { return rounded(a.Float() * b.Float()) }
	case "divide":
		return func(a, b value.Value) value.Value { return rounded(a.Float() / b.Float()) }
	}
	return func(a, b value.Value) value.Value { return rounded(math.Mod(a.Float(), b.Float())) }
}

func decimalOperator(s *site) func(a, b value.Value) value.Value {
	operate := map[string]func(a, b *apd.Decimal) *apd.Decimal{
		"plus": javanum.Add, "minus": javanum.Subtract, "times": javanum.Multiply, "mod": javanum.Remainder,
		"divide": func(a, b *apd.Decimal) *apd.Decimal { return javanum.Divide(a, b, types.MaxPrecision) },
	}[s.Name]
	divides := s.Name == "divide" || s.Name == "mod"
	return func(a, b value.Value) value.Value {
		x, y := s.decimalOperand(a, "v1"), s.decimalOperand(b, "v2")
		switch {
		case x == nil || y == nil:
			return value.Null
		case divides && y.IsZero() && x.IsZero():
			return s.raise(divisionByZero(s, "Division undefined"))
		case divides && y.IsZero():
			return s.raise(divisionByZero(s, "Division by zero"))
		}
		return s.fit(operate(x, y))
	}
}

func (s *site) decimalOperand(v value.Value, parameter string) *apd.Decimal {
	d, failure := cast.BigDecimal(v)
	switch {
	case failure != nil:
		s.raise(failure)
	case v.Kind() != value.DecimalKind && !s.Release.Has(release.WideIntegerOperands):
		if d = cast.Fit(d, s.Type).Decimal(); d == nil {
			s.raise(s.nullDereference(`"org.apache.flink.table.data.DecimalData.toBigDecimal()" because "`+parameter+`" is null`).
				Explain("function-failed.narrow-decimal", "value", v.Int(), "type", s.Type.WithNotNull(false)))
		}
	}
	return d
}

// nullDereference is a NullPointerException, which has a message only on the Java that later releases run on.
func (s *site) nullDereference(invoked string) *diag.Failure {
	if !s.Release.Has(release.HelpfulNullPointers) {
		return diag.Reject(nullPointer, "")
	}
	return diag.Reject(nullPointer, "Cannot invoke %s", invoked)
}

// fit rounds a decimal to the call's type. Flink gives NULL for one that is too large.
func (s *site) fit(d *apd.Decimal) value.Value {
	v := cast.Fit(d, s.Type)
	if v.IsNull() {
		s.odd("odd-value.decimal-overflow", "exact", javanum.DecimalString(javanum.StripZeros(d)), "type",
			s.Type.WithNotNull(false))
	}
	return v
}

func compileNegation(s *site) Eval {
	if !s.Type.Is(types.Numbers | types.Intervals) {
		return s.noCode("-")
	}
	if s.Type.Root < types.Integer && s.Type.Is(types.Integers) && !s.Release.Has(release.NarrowIntegerResults) {
		return s.brokenCode()
	}
	return s.apply(func(s *site, args []value.Value) value.Value { return negate(args[0], s.Type) }, true)
}

func negate(v value.Value, t *types.Type) value.Value {
	switch v.Kind() {
	case value.FloatKind:
		return value.Float(-v.Float())
	case value.DecimalKind:
		return value.Decimal(javanum.Negate(v.Decimal()))
	}
	return value.Int(cast.Wrap(-v.Int(), t.Root))
}
