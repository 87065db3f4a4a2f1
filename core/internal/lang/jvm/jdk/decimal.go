package jdk

import (
	"math"
	"math/big"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/lang/jvm/host"
)

// roundingModes are in the order of RoundingMode, which is also that of BigDecimal's ROUND_ constants.
var roundingModes = []struct {
	name    string
	rounder apd.Rounder
}{
	{"UP", apd.RoundUp}, {"DOWN", apd.RoundDown}, {"CEILING", apd.RoundCeiling}, {"FLOOR", apd.RoundFloor},
	{"HALF_UP", apd.RoundHalfUp}, {"HALF_DOWN", apd.RoundHalfDown}, {"HALF_EVEN", apd.RoundHalfEven},
}

// mostDigits bounds a decimal's digits and its scale.
const mostDigits = 5000

func decimalClasses() []host.Class {
	return []host.Class{
		class(typeinfo.BigDecimal.Class, declareDecimal, numberClass, "Comparable"),
		class(typeinfo.BigInteger.Class, declareBigInteger, numberClass, "Comparable"),
		class("java.math.RoundingMode", declareRoundingMode, "Enum"),
		class("scala.math.BigDecimal$RoundingMode", declareRoundingMode, "Enum"),
	}
}

func declareRoundingMode(m *host.Members) {
	for i, mode := range roundingModes {
		m.Constant(mode.name, host.Enum{Class: "java.math.RoundingMode", Name: mode.name, Ordinal: i})
	}
}

func wholeDecimal(n *big.Int) *apd.Decimal {
	return apd.NewWithBigInt(new(apd.BigInt).SetMathBigInt(n), 0)
}

// decimalOf is BigDecimal.valueOf for any number. What is not one gives zero.
func decimalOf(v host.Value) *apd.Decimal {
	switch v := v.(type) {
	case *apd.Decimal:
		return v
	case *big.Int:
		return wholeDecimal(v)
	case float64, float32:
		if d, err := javanum.ParseDecimal(host.ToString(v)); err == nil {
			return d
		}
	}
	n, _ := host.Integer(v)
	return apd.New(n, 0)
}

func newDecimal(c *host.Call) (host.Value, error) {
	text, isText := host.Text(c.Arg(0))
	if f, ok := c.Arg(0).(float64); ok && c.Name == "new" && !math.IsNaN(f) && !math.IsInf(f, 0) {
		const exactPlaces = 1100
		text, isText = strings.TrimSuffix(strings.TrimRight(big.NewFloat(f).Text('f', exactPlaces), "0"), "."), true
	}
	if !isText {
		if c.Arg(0) == nil {
			return nil, host.NullPointer()
		}
		return decimalOf(c.Arg(0)), nil
	}
	d, err := javanum.ParseDecimal(text)
	if err != nil {
		return nil, host.Throw("java.lang.NumberFormatException", "%s", err.Error())
	}
	return bounded(c, d)
}

func bounded(c *host.Call, d *apd.Decimal) (host.Value, error) {
	if digits := javanum.Precision(d); digits <= mostDigits && max(d.Exponent, -d.Exponent) <= mostDigits {
		return d, c.Spend(digits / 16)
	}
	return nil, limit.ValueTooLarge()
}

func rounderOf(v host.Value) apd.Rounder {
	mode, _ := host.Integer(v)
	if constant, ok := v.(host.Enum); ok {
		mode = int64(constant.Ordinal)
	}
	return roundingModes[min(max(mode, 0), int64(len(roundingModes)-1))].rounder
}

func arithmeticException(message string) error {
	return host.Throw("java.lang.ArithmeticException", "%s", message)
}

func declareDecimal(m *host.Members) {
	m.Methods("new(Object); static valueOf(Number) BigDecimal; static apply(Object) BigDecimal", newDecimal)
	pure(m, "static valueOf(long, int) BigDecimal", func(c *host.Call) host.Value {
		return apd.New(c.Long(0), -int32(min(max(c.Int(1), -mostDigits), mostDigits)))
	})
	for name, n := range map[string]int64{"ZERO": 0, "ONE": 1, "TEN": 10} {
		m.Constant(name, apd.New(n, 0))
	}
	for i, mode := range roundingModes {
		m.Constant("ROUND_"+mode.name, int32(i))
	}
	binary := func(names string, do func(a, b *apd.Decimal) *apd.Decimal) {
		for name := range strings.SplitSeq(names, " ") {
			m.Method(name+"(Number) BigDecimal", func(c *host.Call) (host.Value, error) {
				return bounded(c, do(decimalOf(c.Receiver), decimalOf(c.Arg(0))))
			})
		}
	}
	binary("add +", javanum.Add)
	binary("subtract -", javanum.Subtract)
	binary("multiply *", javanum.Multiply)
	m.Methods("divide(BigDecimal) BigDecimal; divide(BigDecimal, Object) BigDecimal; divide(BigDecimal, int, Object) BigDecimal;"+
		"/(Number) BigDecimal", divide)
	m.Methods("setScale(int) BigDecimal; setScale(int, Object) BigDecimal", func(c *host.Call) (host.Value, error) {
		d := decimalOf(c.Receiver)
		if max(c.Int(0), -c.Int(0)) > mostDigits {
			return nil, limit.ValueTooLarge()
		}
		scaled := javanum.SetScale(d, c.Int(0), rounderOf(c.Arg(1)))
		if len(c.Args) == 1 && scaled.Cmp(d) != 0 {
			return nil, arithmeticException("Rounding necessary")
		}
		return scaled, nil
	})
	for op, holds := range map[string]func(int) bool{
		"<": func(o int) bool { return o < 0 }, "<=": func(o int) bool { return o <= 0 },
		">": func(o int) bool { return o > 0 }, ">=": func(o int) bool { return o >= 0 },
	} {
		on(m, op+"(Number) boolean", func(d *apd.Decimal, c *host.Call) host.Value { return holds(d.Cmp(decimalOf(c.Arg(0)))) })
	}
	m.Methods("movePointRight(int) BigDecimal; movePointLeft(int) BigDecimal", func(c *host.Call) (host.Value, error) {
		moved, by := new(apd.Decimal).Set(decimalOf(c.Receiver)), int32(min(max(c.Int(0), -2*mostDigits), 2*mostDigits))
		if c.Name == "movePointLeft" {
			by = -by
		}
		moved.Exponent += by
		return bounded(c, javanum.SetScale(moved, max(javanum.Scale(moved), 0), apd.RoundDown))
	})
	m.Methods("longValueExact() long; intValueExact() int", func(c *host.Call) (host.Value, error) {
		d := decimalOf(c.Receiver)
		whole := convertNumber(d, strings.TrimSuffix(c.Name, "ValueExact"))
		if javanum.SetScale(d, 0, apd.RoundDown).Cmp(d) != 0 {
			return nil, arithmeticException("Rounding necessary")
		} else if decimalOf(whole).Cmp(d) != 0 {
			return nil, arithmeticException("Overflow")
		}
		return whole, nil
	})
	pure(m, "max(BigDecimal) BigDecimal; min(BigDecimal) BigDecimal", func(c *host.Call) host.Value {
		if order := decimalOf(c.Receiver).Cmp(decimalOf(c.Arg(0))); order == 0 || (order > 0) == (c.Name == "max") {
			return c.Receiver
		}
		return c.Arg(0)
	})
	on(m, "negate() BigDecimal", func(d *apd.Decimal, _ *host.Call) host.Value { return javanum.Negate(d) })
	on(m, "abs() BigDecimal", func(d *apd.Decimal, _ *host.Call) host.Value { return new(apd.Decimal).Abs(d) })
	on(m, "stripTrailingZeros() BigDecimal", func(d *apd.Decimal, _ *host.Call) host.Value { return javanum.StripZeros(d) })
	on(m, "toPlainString() String", func(d *apd.Decimal, _ *host.Call) host.Value { return javanum.PlainString(d) })
	on(m, "signum() int", func(d *apd.Decimal, _ *host.Call) host.Value { return int32(d.Sign()) })
	on(m, "scale() int", func(d *apd.Decimal, _ *host.Call) host.Value { return int32(javanum.Scale(d)) })
	on(m, "precision() int", func(d *apd.Decimal, _ *host.Call) host.Value { return int32(javanum.Precision(d)) })
	pure(m, "bigDecimal() BigDecimal", receiver)
}

func divide(c *host.Call) (host.Value, error) {
	a, b := decimalOf(c.Receiver), decimalOf(c.Arg(0))
	switch {
	case b.IsZero() && len(c.Args) == 1:
		return nil, arithmeticException("Division by zero")
	case b.IsZero():
		return nil, arithmeticException("/ by zero")
	case len(c.Args) == 2:
		return bounded(c, javanum.DivideToScale(a, b, javanum.Scale(a), rounderOf(c.Arg(1))))
	case len(c.Args) == 3:
		return bounded(c, javanum.DivideToScale(a, b, min(max(c.Int(1), -mostDigits), mostDigits+1), rounderOf(c.Arg(2))))
	}
	digits := javanum.Precision(a) + 4*javanum.Precision(b)
	if c.Name == "/" {
		digits = 34 // Scala's default context
	}
	quotient := javanum.StripZeros(javanum.Divide(a, b, digits))
	if c.Name != "/" && javanum.Multiply(quotient, b).Cmp(a) != 0 {
		return nil, arithmeticException("Non-terminating decimal expansion; no exact representable decimal result.")
	}
	return bounded(c, javanum.SetScale(quotient, max(javanum.Scale(quotient), javanum.Scale(a)-javanum.Scale(b)), apd.RoundDown))
}

func declareBigInteger(m *host.Members) {
	m.Methods("new(String); static valueOf(long) BigInteger", func(c *host.Call) (host.Value, error) {
		text := host.ToString(c.Arg(0))
		if len(text) > mostDigits {
			return nil, limit.ValueTooLarge()
		}
		if n, ok := new(big.Int).SetString(text, 10); ok {
			return n, nil
		}
		return nil, host.Throw("java.lang.NumberFormatException", `For input string: "%s"`, text)
	})
	for name, n := range map[string]int64{"ZERO": 0, "ONE": 1, "TEN": 10} {
		m.Constant(name, big.NewInt(n))
	}
}
