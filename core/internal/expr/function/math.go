package function

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javamath"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/release"
	"tableplay/core/types"
)

func mathematics() []Function {
	ofDouble := func(name, operand string, f func(float64) float64) Function {
		return Function{
			Name: name, DSL: "x." + name + "()", SQL: strings.ToUpper(name) + "(x)", Example: "lit(" + operand + ")." + name + "()",
			takes: takes(number), gives: givesDouble(),
			code: strict(func(_ *site, args []value.Value) value.Value { return value.Float(f(cast.Double(args[0]))) }),
		}
	}
	intrinsic := func(name string, f func(float64) float64) Function {
		declared := ofDouble(name, "1", f)
		declared.code = approximate(declared.code)
		return declared
	}
	angle := func(name, operand string, factor float64, inTwoSteps func(float64) float64) Function {
		f := ofDouble(name, operand, func(x float64) float64 { return x * factor })
		latest := f.code
		f.code = func(s *site) Eval {
			if s.Release.Has(release.AnglesByOneProduct) {
				return latest(s)
			}
			return ofDouble(name, operand, inTwoSteps).code(s)
		}
		return f
	}
	named := func(name, sql string, f float64) Function {
		return Function{
			Name: name, DSL: name + "()", SQL: sql, Example: name + "()", takes: takes(), gives: givesDouble(),
			code: func(*site) Eval { return constant(value.Float(f)) },
		}
	}
	rounding := func(name, sql string, mode apd.Rounder, f func(float64) float64) Function {
		return Function{
			Name: name, DSL: "x." + name + "() | t." + name + "(unit)", SQL: sql, Example: "lit(-2.5)." + name + "()",
			takes: takes(number).or(interval).or(datetime, symbol), gives: nullIfAny(withoutFraction),
			code: compileRounding(mode, f),
		}
	}
	return []Function{
		{
			Name: "abs", DSL: "x.abs()", SQL: "ABS(x)", Example: `lit(-3).abs()`, takes: takes(number).or(interval),
			gives: likeArg(0),
			code:  numbersOnly("ABS", strict(absolute)),
		},
		{Name: "sign", DSL: "x.sign()", SQL: "SIGN(x)", Example: `lit(-3).sign()`, takes: takes(number), gives: likeArg(0),
			code: compileSign},
		rounding("floor", "FLOOR(x) | FLOOR(t TO unit)", apd.RoundFloor, math.Floor),
		rounding("ceil", "CEIL(x) | CEILING(x) | CEIL(t TO unit)", apd.RoundCeiling, math.Ceil),
		{
			Name: "round", DSL: "x.round(places)", SQL: "ROUND(x[, places])", Example: `lit(2.345).round(2)`,
			takes: takes(number, integer).or(number), gives: nullIfAny(roundedType), code: compilePlaces(apd.RoundHalfUp),
		},
		{
			Name: "truncate", DSL: "x.truncate([places])", SQL: "TRUNCATE(x[, places])", Example: `lit(2.349).truncate(2)`,
			takes: takes(number, integer).or(number), gives: nullIfAny(truncatedType), code: compilePlaces(apd.RoundDown),
		},
		{
			Name: "power", DSL: "x.power(y)", SQL: "POWER(x, y)", Example: `lit(2).power(10)`,
			takes: takes(number, number), gives: givesDouble(), code: approximate(ofTwoDoubles(javamath.Pow)),
		},
		ofDouble("sqrt", "2", func(x float64) float64 {
			if x == 0 || math.IsInf(x, 0) { // Flink computes a power
				return math.Abs(x)
			}
			return math.Sqrt(x)
		}),
		intrinsic("exp", javamath.Exp),
		ofDouble("ln", "10", javamath.Log),
		ofDouble("log10", "1000", javamath.Log10),
		ofDouble("log2", "8", func(x float64) float64 { return javamath.Log(x) / math.Ln2 }),
		{
			Name: "log", DSL: "x.log([base]) | log([base, ]x)", SQL: "LOG([base, ]x)", Example: `lit(8).log(2)`,
			takes: takes(number).optionally(number), gives: givesDouble(), code: strict(logarithm),
		},
		intrinsic("sin", javamath.Sin),
		intrinsic("cos", javamath.Cos),
		intrinsic("tan", javamath.Tan),
		intrinsic("cot", func(x float64) float64 { return 1 / javamath.Tan(x) }),
		ofDouble("asin", "0.5", javamath.Asin),
		ofDouble("acos", "0.5", javamath.Acos),
		ofDouble("atan", "1", javamath.Atan),
		{
			Name: "atan2", DSL: "atan2(y, x)", SQL: "ATAN2(y, x)", Example: `atan2(1, -1)`,
			takes: takes(number, number), gives: givesDouble(), code: func(s *site) Eval {
				if (s.typeOf(0).Root == types.Decimal) != (s.typeOf(1).Root == types.Decimal) {
					return s.noCode("ATAN2")
				}
				return ofTwoDoubles(javamath.Atan2)(s)
			},
		},
		ofDouble("sinh", "1", javamath.Sinh),
		ofDouble("cosh", "1", javamath.Cosh),
		ofDouble("tanh", "1", javamath.Tanh),
		angle("degrees", "3.14", 180/math.Pi, func(x float64) float64 { return x * 180 / math.Pi }),
		angle("radians", "180", math.Pi/180, func(x float64) float64 { return x / 180 * math.Pi }),
		named("pi", "PI()", math.Pi),
		named("e", "E()", math.E),
		{
			Name: "rand", DSL: "rand([seed])", SQL: "RAND([seed])", Example: `rand(42)`, volatile: true,
			takes: takes().optionally(integer), sqlTakes: takes().optionally(number), gives: givesDouble(), code: compileRandom(0),
		},
		{
			Name: "randInteger", DSL: "randInteger([seed, ]bound)", SQL: "RAND_INTEGER([seed, ]bound)",
			Example:  `randInteger(42, 100)`,
			volatile: true, takes: takes(integer).optionally(integer), sqlTakes: takes(number).optionally(number),
			gives: givesInt(),
			code:  compileRandom(1),
		},
		{
			Name: "bin", DSL: "n.bin()", SQL: "BIN(n)", Example: `lit(12).bin()`, takes: takes(whole), gives: givesText(),
			code: strict(func(_ *site, args []value.Value) value.Value {
				return value.String(strconv.FormatUint(uint64(args[0].Int()), 2))
			}),
		},
		{
			Name: "hex", DSL: "x.hex()", SQL: "HEX(x)", Example: `lit(255).hex()`, takes: takes(whole).or(text), gives: givesText(),
			code: strict(func(_ *site, args []value.Value) value.Value {
				if args[0].Kind() == value.StringKind {
					return value.String(fmt.Sprintf("%X", args[0].Str()))
				}
				return value.String(fmt.Sprintf("%X", uint64(args[0].Int())))
			}),
		},
	}
}

// approximate marks a function that the JVM computes with instructions of its own, and not always to the nearest double.
func approximate(exact code) code {
	return func(s *site) Eval {
		// A square and a square root are exact.
		last := s.Args[len(s.Args)-1]
		isExact := len(s.Args) == 2 && last.Kind == typed.Literal && !last.IsNull() && slices.Contains([]float64{0.5, 2}, cast.Double(last.Value))
		eval, told := exact(s), s.Approximates == nil || isExact
		return func(row value.Row) value.Value {
			result := eval(row)
			if !told && !result.IsNull() && result.Float() != math.Trunc(result.Float()) {
				told = true
				s.Approximates(s.Name, s.Range)
			}
			return result
		}
	}
}

func ofTwoDoubles(f func(a, b float64) float64) code {
	return strict(func(_ *site, args []value.Value) value.Value {
		return value.Float(f(cast.Double(args[0]), cast.Double(args[1])))
	})
}

// numbersOnly stands for a function that is declared for intervals too, but has no code for them.
func numbersOnly(operator string, otherwise code) code {
	return func(s *site) Eval {
		if !s.typeOf(0).Is(types.Numbers) {
			return s.noCode(operator)
		}
		return otherwise(s)
	}
}

func logarithm(_ *site, args []value.Value) value.Value {
	result := javamath.Log(cast.Double(args[len(args)-1]))
	if len(args) == 2 {
		result /= javamath.Log(cast.Double(args[0]))
	}
	return value.Float(result)
}

func absolute(s *site, args []value.Value) value.Value {
	if math.Signbit(cast.Double(args[0])) {
		return negate(args[0], s.Type)
	}
	return args[0]
}

func compileSign(s *site) Eval {
	if s.Type.Root == types.TinyInt || s.Type.Root == types.SmallInt {
		return s.brokenCode()
	}
	return s.apply(func(s *site, args []value.Value) value.Value {
		x := cast.Double(args[0])
		switch sign := int64(cmp.Compare(x, 0)); {
		case s.Type.Is(types.Integers):
			return value.Int(sign)
		case s.Type.Root == types.Decimal:
			return value.Decimal(javanum.SetScale(apd.New(sign, 0), s.Type.Scale, apd.RoundDown))
		case x == 0 || math.IsNaN(x):
			return args[0]
		}
		return value.Float(math.Copysign(1, x))
	}, true)
}

func withoutFraction(c *call) *types.Type {
	if t := c.typeOf(0); t.Root == types.Decimal && t.Legacy == "" {
		return types.DecimalOf(t.Precision, 0)
	}
	return c.typeOf(0)
}

func compileRounding(mode apd.Rounder, f func(float64) float64) code {
	return func(s *site) Eval {
		if len(s.Args) == 2 {
			return compileTimeRounding(s, mode == apd.RoundCeiling)
		}
		return numbersOnly(strings.ToUpper(s.Name), strict(func(_ *site, args []value.Value) value.Value {
			switch v := args[0]; v.Kind() {
			case value.FloatKind:
				return value.Float(f(v.Float()))
			case value.DecimalKind:
				return value.Decimal(javanum.SetScale(v.Decimal(), 0, mode))
			default:
				return v
			}
		}))(s)
	}
}

func roundedType(c *call) *types.Type {
	t := c.typeOf(0)
	places, known := c.constant(1)
	if t.Root != types.Decimal || t.Legacy != "" && t.Scale == 18 || !known && len(c.args) == 2 || places >= t.Scale {
		return t
	}
	return types.DecimalOf(min(types.MaxPrecision, 1+t.Precision-t.Scale+max(places, 0)), max(places, 0))
}

func truncatedType(c *call) *types.Type {
	if c.release.Has(release.RescaledTruncation) {
		return roundedType(c)
	}
	return c.typeOf(0)
}

// compilePlaces is round or truncate. Both go by the decimal digits that a double prints with.
func compilePlaces(mode apd.Rounder) code {
	return func(s *site) Eval {
		if len(s.Args) == 2 && s.typeOf(1).Root == types.BigInt {
			return s.noCode(strings.ToUpper(s.Name))
		}
		if s.Type.Is(types.Integers) && s.Type.Root < types.Integer && mode == apd.RoundDown ||
			s.Type.Is(1<<types.TinyInt|1<<types.SmallInt|1<<types.Float) && mode != apd.RoundDown &&
				!s.Release.Has(release.NarrowIntegerResults) {
			return s.brokenCode()
		}
		return s.apply(func(s *site, args []value.Value) value.Value {
			d, failure := s.casts().BigDecimal(args[0])
			if failure != nil {
				return s.raise(failure)
			}
			if mode == apd.RoundDown && s.Type.Root != types.Decimal {
				if d = cast.Fit(d, types.DecimalOf(types.MaxPrecision, 18)).Decimal(); d == nil {
					return s.raise(s.nullDereference(`"org.apache.flink.table.data.DecimalData.scale()" because "b0" is null`))
				}
			}
			places := 0
			if len(args) == 2 {
				places = int(args[1].Int())
			}
			return s.fromRounded(javanum.SetScale(d, min(places, javanum.Scale(d)), mode), places)
		}, true)
	}
}

func (s *site) fromRounded(d *apd.Decimal, places int) value.Value {
	switch t := s.Type; {
	case t.Is(types.Integers):
		return value.Int(cast.Wrap(javanum.LongValue(d), t.Root))
	case t.Root == types.Float:
		return value.Float(float64(float32(javanum.DoubleValue(d))))
	case t.Root == types.Double:
		return value.Float(javanum.DoubleValue(d))
	case s.Name == "truncate" && !s.Release.Has(release.RescaledTruncation):
		return value.Decimal(javanum.SetScale(d, max(javanum.Scale(d), 0), apd.RoundDown))
	case places < t.Scale && len(s.Args) == 2 && s.Args[1].Kind != typed.Literal:
		// The result has fewer places than its type says, and is read back as if it had them all.
		misread := new(apd.Decimal).Set(javanum.SetScale(d, max(places, 0), apd.RoundDown))
		misread.Exponent = -int32(t.Scale)
		s.odd("odd-value.round-places", "expected", javanum.PlainString(d), "value", javanum.PlainString(misread))
		return value.Decimal(misread)
	}
	return s.fit(d)
}

// compileRandom makes rand or randInteger, which has so many arguments after its optional seed.
func compileRandom(bounds int) code {
	return func(s *site) Eval {
		numbers, seeded := s.randomNumbers(), len(s.Args) > bounds
		for i := range s.Args {
			if !s.typeOf(i).Is(types.Integers) || s.typeOf(i).Root == types.BigInt {
				return s.noCode(Named(s.Name).SQLNames()[0])
			}
		}
		if seeded {
			numbers = javanum.NewRandom(s.Args[0].Value.Int())
		}
		return s.apply(func(s *site, args []value.Value) value.Value {
			if seeded && !s.isLiteral(0) {
				numbers = javanum.NewRandom(args[0].Int())
			}
			if bounds == 0 {
				return value.Float(numbers.Double())
			}
			if bound := args[len(args)-1].Int(); bound > 0 {
				return value.Int(int64(numbers.Below(int32(bound))))
			}
			return s.throw(illegalArgument, "bound must be positive")
		}, true)
	}
}
