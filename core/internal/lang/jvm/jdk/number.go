package jdk

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javamath"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/lang/jvm/host"
)

// numeric describes one of the numeric primitives.
type numeric struct {
	primitive string
	// title is its name in parseInt and toInt.
	title       string
	least, most host.Value
}

var numerics = []numeric{
	{"byte", "Byte", int8(math.MinInt8), int8(math.MaxInt8)},
	{"short", "Short", int16(math.MinInt16), int16(math.MaxInt16)},
	{"int", "Int", int32(math.MinInt32), int32(math.MaxInt32)},
	{"long", "Long", int64(math.MinInt64), int64(math.MaxInt64)},
	{"float", "Float", float32(math.SmallestNonzeroFloat32), float32(math.MaxFloat32)},
	{"double", "Double", math.SmallestNonzeroFloat64, math.MaxFloat64},
}

const numberClass = "java.lang.Number"

func numberClasses() []host.Class {
	classes := []host.Class{
		class(numberClass, declareNumber),
		class("java.lang.Boolean", declareBoolean, "Comparable"),
		class("java.lang.Math", declareMath),
		class("java.lang.StrictMath", declareMath),
	}
	for _, n := range numerics {
		classes = append(classes, class(host.Box(n.primitive), n.declare, numberClass, "Comparable"))
	}
	return append(classes, randomClasses()...)
}

// parseNumber is Integer.parseInt and its kin.
func parseNumber(v host.Value, primitive string) (host.Value, error) {
	const class = "java.lang.NumberFormatException"
	text, isText := host.Text(v)
	if !isText {
		if primitive == "double" || primitive == "float" {
			return nil, host.NullPointer()
		}
		return nil, host.Throw(class, "Cannot parse null string")
	}
	var result host.Value
	var err error
	switch primitive {
	case "double":
		result, err = javanum.ParseDouble(text)
	case "float":
		result, err = javanum.ParseFloat(text)
	case "long":
		result, err = javanum.ParseInt(text, 64)
	default:
		var n int64
		n, err = javanum.ParseInt(text, 32)
		if result = host.Cast(n, primitive); err == nil && host.Cast(result, "long") != n {
			return nil, host.Throw(class, `Value out of range. Value:"%s" Radix:10`, text)
		}
	}
	if err != nil {
		return nil, host.Throw(class, "%s", err.Error())
	}
	return result, nil
}

func (n numeric) declare(m *host.Members) {
	box, p := host.Box(n.primitive), n.primitive
	m.Methods(fmt.Sprintf("static parse%s(String) %s; static valueOf(String) %s; new(String)", n.title, p, box),
		func(c *host.Call) (host.Value, error) { return parseNumber(c.Arg(0), p) })
	pure(m, fmt.Sprintf("static valueOf(%s) %s; new(%[1]s); static box(%[1]s) %[2]s; static unbox(%[1]s) %[1]s", p, box),
		func(c *host.Call) host.Value { return c.Arg(0) })
	pure(m, "static toString("+p+") String", func(c *host.Call) host.Value { return host.ToString(c.Arg(0)) })
	pure(m, "static hashCode("+p+") int", func(c *host.Call) host.Value { return host.HashCode(c.Arg(0)) })
	pure(m, fmt.Sprintf("static compare(%s, %[1]s) int", p), func(c *host.Call) host.Value {
		order, _ := host.Compare(c.Arg(0), c.Arg(1))
		return int32(order)
	})
	pure(m, fmt.Sprintf("static max(%s, %[1]s) %[1]s; static min(%[1]s, %[1]s) %[1]s", p), extreme)
	pure(m, fmt.Sprintf("static sum(%s, %[1]s) %[1]s", p), func(c *host.Call) host.Value { return add(c.Arg(0), c.Arg(1)) })
	m.Constant("MIN_VALUE", n.least)
	m.Constant("MAX_VALUE", n.most)
	m.Constant("MaxValue", n.most)
	if p != "double" && p != "float" {
		m.Constant("MinValue", n.least)
		pure(m, "static signum("+p+") int", func(c *host.Call) host.Value { return int32(cmp.Compare(c.Long(0), 0)) })
		for name, base := range map[string]int{"Hex": 16, "Octal": 8, "Binary": 2} {
			pure(m, "static to"+name+"String("+p+") String", func(c *host.Call) host.Value {
				if p == "long" {
					return strconv.FormatUint(uint64(c.Long(0)), base)
				}
				return strconv.FormatUint(uint64(uint32(c.Long(0))), base)
			})
		}
		m.Method("static parse"+n.title+"(String, int) "+p, func(c *host.Call) (host.Value, error) {
			parsed, err := strconv.ParseInt(c.Text(0), c.Int(1), 64)
			if err != nil || host.Cast(host.Cast(parsed, p), "long") != parsed {
				return nil, host.Throw("java.lang.NumberFormatException", `For input string: "%s" under radix %d`, c.Text(0),
					c.Int(1))
			}
			return host.Cast(parsed, p), nil
		})
		return
	}
	largest, _ := host.Number(n.most)
	for name, f := range map[string]float64{"NaN": math.NaN(), "POSITIVE_INFINITY": math.Inf(1), "NEGATIVE_INFINITY": math.Inf(-1),
		"PositiveInfinity": math.Inf(1), "NegativeInfinity": math.Inf(-1), "MinValue": -largest} {
		m.Constant(name, host.Cast(f, p))
	}
	pure(m, "static isNaN(double) boolean", func(c *host.Call) host.Value { return math.IsNaN(c.Double(0)) })
	pure(m, "isNaN() boolean", func(c *host.Call) host.Value { return math.IsNaN(as[float64](host.Cast(c.Receiver, "double"))) })
}

// convertNumber is intValue and its kin.
func convertNumber(v host.Value, primitive string) host.Value {
	if whole, ok := v.(*big.Int); ok {
		v = wholeDecimal(whole)
	}
	if d, ok := v.(*apd.Decimal); ok {
		v = javanum.LongValue(d)
		if primitive == "double" || primitive == "float" {
			v = javanum.DoubleValue(d)
		}
	}
	return host.Cast(v, primitive)
}

func declareNumber(m *host.Members) {
	for _, n := range numerics {
		signatures := n.primitive + "Value() " + n.primitive
		if m.Scala {
			signatures += "; to" + n.title + "() " + n.primitive
		}
		pure(m, signatures, func(c *host.Call) host.Value { return convertNumber(c.Receiver, n.primitive) })
	}
	declareComparable(m)
	if !m.Scala {
		return
	}
	// The methods of RichInt and its kin are those of Math, with the receiver first.
	m.Methods("abs() Self; round() long; ceil() double; floor() double; max(Number) Self; min(Number) Self",
		func(c *host.Call) (host.Value, error) {
			c.Args, c.Receiver = append([]host.Arg{{Value: c.Receiver}}, c.Args...), nil
			result, _, err := c.CallStatic(c, "java.lang.Math")
			return result, err
		})
	pure(m, "toChar() char", func(c *host.Call) host.Value { return host.Cast(c.Receiver, "char") })
	m.Methods("to(long); until(long)", func(c *host.Call) (host.Value, error) {
		from, _ := host.Integer(c.Receiver)
		to := c.Long(0)
		if c.Name == "to" {
			to++
		}
		return numberRange(c, rangeClass, from, to, host.Unbox(host.ClassOf(c.Receiver)))
	})
}

func numberRange(c *host.Call, class string, from, until int64, primitive string) (host.Value, error) {
	if err := c.AllocateItems(int64(min(max(float64(until)-float64(from), 0), 1<<32))); err != nil {
		return nil, err
	}
	numbers := &host.List{Class: class}
	for n := from; n < until; n++ {
		numbers.Items = append(numbers.Items, host.Cast(n, primitive))
	}
	return numbers, nil
}

func declareBoolean(m *host.Members) {
	m.Constant("TRUE", true)
	m.Constant("FALSE", false)
	pure(m, "static parseBoolean(String) boolean; static valueOf(Object) Boolean; new(Object); static box(boolean) Boolean",
		func(c *host.Call) host.Value { return strings.EqualFold(host.ToString(c.Arg(0)), "true") })
	pure(m, "static toString(boolean) String", func(c *host.Call) host.Value { return host.ToString(c.Arg(0)) })
	pure(m, "static hashCode(boolean) int", func(c *host.Call) host.Value { return host.HashCode(c.Arg(0)) })
	pure(m, "booleanValue() boolean", receiver)
	declareComparable(m)
}

// add sums two numbers of one type.
func add(a, b host.Value) host.Value {
	if x, ok := a.(*apd.Decimal); ok {
		return javanum.Add(x, decimalOf(b))
	}
	return host.Sum(a, b)
}

// extreme is max or min of two arguments.
func extreme(c *host.Call) host.Value {
	if math.IsNaN(c.Double(0)) || math.IsNaN(c.Double(1)) {
		return host.Cast(math.NaN(), host.Unbox(host.ClassOf(c.Arg(0))))
	}
	order, _ := host.Compare(c.Arg(0), c.Arg(1))
	if (order >= 0) == (c.Name == "max") {
		return c.Arg(0)
	}
	return c.Arg(1)
}

func declareMath(m *host.Members) {
	for _, name := range []string{"PI", "Pi"} {
		m.Constant(name, math.Pi)
	}
	m.Constant("E", math.E)
	for _, p := range []string{"int", "long", "float", "double"} {
		pure(m, fmt.Sprintf("static max(%s, %[1]s) %[1]s; static min(%[1]s, %[1]s) %[1]s", p), extreme)
		pure(m, fmt.Sprintf("static abs(%s) %[1]s", p), func(c *host.Call) host.Value {
			if n, whole := host.Integer(c.Arg(0)); whole {
				return host.Cast(max(n, -n), p)
			}
			return host.Cast(math.Abs(c.Double(0)), p)
		})
	}
	for _, p := range []string{"int", "long"} {
		m.Methods(fmt.Sprintf("static floorDiv(%s, %[1]s) %[1]s; static floorMod(%[1]s, %[1]s) %[1]s", p), floorDivision)
		m.Methods(fmt.Sprintf("static addExact(%s, %[1]s) %[1]s; static subtractExact(%[1]s, %[1]s) %[1]s;"+
			"static multiplyExact(%[1]s, %[1]s) %[1]s", p), exactly)
	}
	functions := map[string]func(float64) float64{
		"sqrt": math.Sqrt, "floor": math.Floor, "ceil": math.Ceil, "rint": math.RoundToEven,
		"exp": javamath.Exp, "log": javamath.Log, "log10": javamath.Log10,
		"sin": javamath.Sin, "cos": javamath.Cos, "tan": javamath.Tan,
		"asin": javamath.Asin, "acos": javamath.Acos, "atan": javamath.Atan,
		"toRadians": func(x float64) float64 { return x * (math.Pi / 180) },
		"toDegrees": func(x float64) float64 { return x * (180 / math.Pi) },
	}
	for name, f := range functions {
		pure(m, "static "+name+"(double) double", func(c *host.Call) host.Value { return noteLastDigit(c, f(c.Double(0))) })
	}
	pure(m, "static signum(double) double", func(c *host.Call) host.Value {
		if x := c.Double(0); x == 0 || math.IsNaN(x) {
			return x
		}
		return math.Copysign(1, c.Double(0))
	})
	pure(m, "static pow(double, double) double", func(c *host.Call) host.Value { return noteLastDigit(c, javamath.Pow(c.Double(0), c.Double(1))) })
	pure(m, "static atan2(double, double) double", func(c *host.Call) host.Value {
		return javamath.Atan2(c.Double(0), c.Double(1))
	})
	pure(m, "static round(double) long", func(c *host.Call) host.Value { return javanum.ToLong(math.Floor(c.Double(0) + 0.5)) })
	pure(m, "static round(float) int", func(c *host.Call) host.Value { return javanum.ToInt(math.Floor(c.Double(0) + 0.5)) })
	m.Method("static toIntExact(long) int", func(c *host.Call) (host.Value, error) {
		if n := c.Long(0); n == int64(int32(n)) {
			return int32(n), nil
		}
		return nil, host.Throw("java.lang.ArithmeticException", "integer overflow")
	})
}

func exactly(c *host.Call) (host.Value, error) {
	n := big.NewInt(c.Long(0))
	operations := map[string]func(a, b *big.Int) *big.Int{"addExact": n.Add, "subtractExact": n.Sub, "multiplyExact": n.Mul}
	operations[c.Name](n, big.NewInt(c.Long(1)))
	class := host.ClassOf(c.Arg(0))
	if result := host.Cast(n.Int64(), host.Unbox(class)); n.IsInt64() && host.Cast(result, "long") == n.Int64() {
		return result, nil
	}
	return nil, host.Throw("java.lang.ArithmeticException", "%s overflow", strings.ToLower(typeinfo.SimpleName(class)))
}

func floorDivision(c *host.Call) (host.Value, error) {
	a, b := c.Long(0), c.Long(1)
	if b == 0 {
		return nil, host.Throw("java.lang.ArithmeticException", "/ by zero")
	}
	result := a / b
	if a%b != 0 && (a < 0) != (b < 0) {
		result--
	}
	if c.Name == "floorMod" {
		result = a - result*b
	}
	return host.Cast(result, host.Unbox(host.ClassOf(c.Arg(0)))), nil
}

// noteLastDigit passes a result of Math on. The JVM computes some with instructions of its own, and not always to the nearest double.
func noteLastDigit(c *host.Call, result float64) float64 {
	if result != math.Trunc(result) && slices.Contains([]string{"exp", "pow", "sin", "cos", "tan"}, c.Name) {
		c.Job.StandIn(c.Range, diag.Say("assumed.last-digit", "function", c.Name))
	}
	return result
}
