package exprtext

import (
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"
	"tableplay/grammar/jvm"
)

// plainValue returns the literal that Flink makes of a constant, or nil if x is none.
func plainValue(x jvm.Expr) *expr.Node {
	switch x := x.(type) {
	case *jvm.String:
		return Text(x.Value.Text)
	case *jvm.Literal:
		return constantLiteral(x.Value, 1)
	case *jvm.Unary:
		if number, ok := x.X.(*jvm.Literal); ok && x.Op == "-" {
			return constantLiteral(number.Value, -1)
		}
	case *jvm.New:
		if len(x.Args) != 1 || jvm.SimpleName(x.Type.Name) != "BigDecimal" {
			return nil
		}
		if digits, ok := x.Args[0].(*jvm.String); ok {
			if d, err := javanum.ParseDecimal(digits.Value.Text); err == nil && d.Exponent <= 0 && d.Exponent >= -types.MaxPrecision {
				return decimalLiteral(d)
			}
		}
	}
	return nil
}

func constantLiteral(constant any, sign int64) *expr.Node {
	switch v := constant.(type) {
	case nil:
		return &expr.Node{Kind: expr.Literal}
	case bool:
		return boolLiteral(v)
	case int32:
		return literal(value.Int(int64(v)*sign), types.Of(types.Integer))
	case int64:
		return literal(value.Int(v*sign), types.Of(types.BigInt))
	case float32:
		return literal(value.Float(float64(v)*float64(sign)), types.Of(types.Float))
	case float64:
		return literal(value.Float(v*float64(sign)), types.Of(types.Double))
	}
	return nil
}

// readType returns the type that a call of DataTypes or a constant of Types stands for, or nil.
func readType(x jvm.Expr) *types.Type {
	var owner jvm.Expr
	var name string
	var args []jvm.Expr
	switch x := x.(type) {
	case *jvm.Call:
		owner, name, args = x.X, x.Name.Name, x.Args
	case *jvm.Select:
		owner, name = x.X, x.Name.Name
	}
	switch class := className(owner); {
	case class == "DataTypes":
		return dataTypeCall(name, args)
	case class == "Types" && len(args) == 0:
		return namedType(strings.TrimPrefix(name, "BIG_"))
	case name == "notNull":
		if t := readType(owner); t != nil {
			return t.WithNotNull(true)
		}
	}
	return nil
}

func dataTypeCall(name string, args []jvm.Expr) *types.Type {
	var numbers []int
	var nested []*types.Type
	for _, arg := range args {
		if number := plainValue(arg); number != nil && number.Value.Kind() == value.IntKind {
			numbers = append(numbers, int(number.Value.Int()))
		} else if t := readType(arg); t != nil {
			nested = append(nested, t)
		} else {
			return nil
		}
	}
	switch {
	case name == "ARRAY" && len(nested) == 1:
		return types.ArrayOf(nested[0])
	case name == "MAP" && len(nested) == 2:
		return types.MapOf(nested[0], nested[1])
	case name == "INTERVAL" && len(args) == 1 && len(nested) == 1 && nested[0].Is(types.Intervals):
		return nested[0]
	case name == "DECIMAL" && len(numbers) == 2:
		return types.DecimalOf(numbers[0], numbers[1])
	case len(args) == 1 && len(numbers) == 1:
		return sizedType(name, numbers[0])
	case len(args) == 0:
		return plainType(name)
	}
	return nil
}

func sizedType(name string, size int) *types.Type {
	roots := map[string]types.Root{"CHAR": types.Char, "VARCHAR": types.Varchar, "TIME": types.Time, "TIMESTAMP": types.Timestamp}
	if root, ok := roots[name]; ok {
		return types.Sized(root, size)
	}
	if name == "SECOND" && size == 3 {
		return types.Millis()
	}
	return nil
}

func plainType(name string) *types.Type {
	switch name {
	case "TINYINT":
		return types.Of(types.TinyInt)
	case "SMALLINT":
		return types.Of(types.SmallInt)
	case "BIGINT":
		return types.Of(types.BigInt)
	case "INT", "FLOAT", "DOUBLE", "BOOLEAN", "STRING":
		return namedType(name)
	case "BYTES":
		return types.Bytes()
	case "DATE":
		return types.Of(types.Date)
	case "TIME":
		return types.Sized(types.Time, 0)
	case "TIMESTAMP":
		return types.Sized(types.Timestamp, 6)
	case "MONTH":
		return types.Months()
	}
	return nil
}
