package interp

import (
	"math"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
)

// The numeric types that operands are promoted to, narrowest first.
const (
	intRank = iota + 3
	longRank
	floatRank
	doubleRank
)

// rankOf orders the numeric boxes by what each can be widened to. It is 0 for any other class.
func rankOf(class string) int {
	switch class {
	case "java.lang.Byte":
		return 1
	case "java.lang.Short", "java.lang.Character":
		return 2
	case "java.lang.Integer":
		return intRank
	case "java.lang.Long":
		return longRank
	case "java.lang.Float":
		return floatRank
	case "java.lang.Double":
		return doubleRank
	}
	return 0
}

func rankOfValue(v Value) int {
	switch v.(type) {
	case int32, int16, int8, host.Char:
		return intRank
	case int64:
		return longRank
	case float32:
		return floatRank
	case float64:
		return doubleRank
	}
	return 0
}

// promoted returns the type of arithmetic on two values, known or not.
func promoted(a, b Value) typeinfo.Ref {
	rankA, rankB := rankOf(host.ClassOf(a)), rankOf(host.ClassOf(b))
	if rank := max(rankA, rankB); rankA > 0 && rankB > 0 || rank > intRank {
		return typeOfRank(rank)
	}
	return typeinfo.Ref{}
}

func typeOfRank(rank int) typeinfo.Ref {
	return typeinfo.Ref{Name: [...]string{"int", "long", "float", "double"}[max(rank, intRank)-intRank]}
}

// arithmetic applies an operator to two numbers or two booleans. It reports false for any other operands.
func arithmetic(op string, left, right Value) (Value, bool, error) {
	leftRank, rightRank := rankOfValue(left), rankOfValue(right)
	if leftRank == 0 || rightRank == 0 {
		a, leftOK := left.(bool)
		b, rightOK := right.(bool)
		if !leftOK || !rightOK {
			return nil, false, nil
		}
		v := logical(op, a, b)
		return v, v != nil, nil
	}
	rank := max(leftRank, rightRank)
	if op == "<<" || op == ">>" || op == ">>>" {
		rank = leftRank
	}
	var result Value
	var err error
	a, _ := host.Integer(left)
	b, _ := host.Integer(right)
	x, _ := host.Number(left)
	y, _ := host.Number(right)
	switch rank {
	case intRank:
		result, err = integral[int32, uint32](op, int32(a), int32(b), 31)
	case longRank:
		result, err = integral[int64, uint64](op, a, b, 63)
	case floatRank:
		result = floating(op, float32(x), float32(y))
	default:
		result = floating(op, x, y)
	}
	return result, result != nil, err
}

func logical(op string, a, b bool) Value {
	switch op {
	case "&&", "&":
		return a && b
	case "||", "|":
		return a || b
	case "^", "!=":
		return a != b
	case "==":
		return a == b
	}
	return nil
}

func integral[T int32 | int64, Unsigned uint32 | uint64](op string, a, b, shiftMask T) (Value, error) {
	switch op {
	case "/", "%":
		if b == 0 {
			return nil, host.Throw("java.lang.ArithmeticException", "/ by zero")
		}
		if op == "/" {
			return a / b, nil
		}
		return a % b, nil
	case "&":
		return a & b, nil
	case "|":
		return a | b, nil
	case "^":
		return a ^ b, nil
	case "<<":
		return a << (b & shiftMask), nil
	case ">>":
		return a >> (b & shiftMask), nil
	case ">>>":
		return T(Unsigned(a) >> (b & shiftMask)), nil
	}
	return common(op, a, b), nil
}

func floating[T float32 | float64](op string, a, b T) Value {
	switch op {
	case "/":
		return a / b
	case "%":
		return T(math.Mod(float64(a), float64(b)))
	}
	return common(op, a, b)
}

func common[T int32 | int64 | float32 | float64](op string, a, b T) Value {
	switch op {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	case ">=":
		return a >= b
	case "==":
		return a == b
	case "!=":
		return a != b
	}
	return nil
}

func unary(op string, v Value) (Value, bool) {
	var result Value
	switch op {
	case "!":
		result, _, _ = arithmetic("^", v, true)
	case "-":
		result, _, _ = arithmetic("*", v, int32(-1))
	case "+":
		result, _, _ = arithmetic("*", v, int32(1))
	case "~":
		result, _, _ = arithmetic("^", v, int32(-1))
	}
	return result, result != nil
}
