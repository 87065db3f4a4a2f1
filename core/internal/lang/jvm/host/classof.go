package host

import (
	"math"
	"math/big"
	"strconv"
	"time"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/grammar/source"
)

// Names of classes whose values have Go types of their own.
const (
	StringClass       = "java.lang.String"
	FunctionClass     = "java.util.function.Function"
	TuplePrefix       = "org.apache.flink.api.java.tuple.Tuple"
	ScalaTuplePrefix  = "scala.Tuple"
	ClassLiteralClass = "java.lang.Class"
)

// ClassOf returns the JVM's name for the class of a value. It is "" for null, and the element's class for an array.
func ClassOf(v Value) string {
	switch v := v.(type) {
	case string, *source.Mapped:
		return StringClass
	case int32:
		return "java.lang.Integer"
	case int64:
		return "java.lang.Long"
	case float64:
		return "java.lang.Double"
	case bool:
		return "java.lang.Boolean"
	case float32:
		return "java.lang.Float"
	case int16:
		return "java.lang.Short"
	case int8:
		return "java.lang.Byte"
	case Char:
		return "java.lang.Character"
	case *apd.Decimal:
		return "java.math.BigDecimal"
	case *big.Int:
		return "java.math.BigInteger"
	case Temporal:
		return v.Class
	case time.Duration:
		return "java.time.Duration"
	case Period:
		return "java.time.Period"
	case *Array:
		return v.Elem.Name
	case *List:
		return v.Class
	case *Map:
		return v.Class
	case *Tuple:
		if v.Scala {
			return ScalaTuplePrefix + strconv.Itoa(len(v.Items))
		}
		return TuplePrefix + strconv.Itoa(len(v.Items))
	case *Row:
		return typeinfo.RowClass
	case Enum:
		return v.Class
	case ClassLiteral:
		return ClassLiteralClass
	case Symbol:
		return "scala.Symbol"
	case *Unknown:
		return Box(v.Type.Name)
	case Native:
		return v.JavaClass()
	case Instance:
		return v.Class().Name
	case Function:
		return FunctionClass
	}
	return ""
}

// RefOf returns the type of a value. A tuple's type arguments are those of its items, and so are a collection's.
func RefOf(v Value) typeinfo.Ref { return refOf(v, maxNesting) }

// maxNesting bounds the walks through values, which may hold themselves.
const maxNesting = 24

func refOf(v Value, depth int) typeinfo.Ref {
	ref := typeinfo.Ref{Name: ClassOf(v)}
	if depth == 0 {
		return ref
	}
	switch v := v.(type) {
	case *Unknown:
		return v.Type
	case Instance:
		ref.Class = v.Class()
	case *Array:
		if ref = v.Elem; ref.Name == "" && len(v.Items) > 0 {
			ref = refOf(v.Items[0], depth-1)
		}
		ref.Dims++
	case *Tuple:
		for _, item := range v.Items {
			ref.Args = append(ref.Args, refOf(item, depth/2))
		}
	case *List:
		if len(v.Items) > 0 {
			ref.Args = []typeinfo.Ref{refOf(v.Items[0], depth-1)}
		}
	case *Map:
		if entries := v.Entries(); len(entries) > 0 {
			ref.Args = []typeinfo.Ref{refOf(entries[0].Key, depth/2)}
			if !v.IsSet {
				ref.Args = append(ref.Args, refOf(entries[0].Value, depth/2))
			}
		}
	}
	return ref
}

var boxes = [...]struct{ primitive, box string }{
	{"int", "java.lang.Integer"}, {"long", "java.lang.Long"}, {"double", "java.lang.Double"}, {"boolean", "java.lang.Boolean"},
	{"float", "java.lang.Float"}, {"short", "java.lang.Short"}, {"byte", "java.lang.Byte"}, {"char", "java.lang.Character"},
}

// Box returns the class that boxes a primitive, and any other name as it is.
func Box(name string) string {
	for i := range boxes {
		if boxes[i].primitive == name {
			return boxes[i].box
		}
	}
	return name
}

// Unbox returns the primitive that a name is or boxes, or "".
func Unbox(name string) string {
	for i := range boxes {
		if boxes[i].box == name || boxes[i].primitive == name {
			return boxes[i].primitive
		}
	}
	return ""
}

// Zero returns the default value of a field of a type.
func Zero(t typeinfo.Ref) Value {
	switch {
	case t.Dims > 0 || Unbox(t.Name) != t.Name || t.Name == "":
		return nil
	case t.Name == "boolean":
		return false
	}
	return Cast(int32(0), t.Name)
}

// Cast converts a number to a primitive type as Java does. It leaves other values and types alone.
func Cast(v Value, primitive string) Value {
	n, whole := Integer(v)
	f, numeric := Number(v)
	if !numeric {
		return v
	}
	if !whole {
		n = saturate(f, math.MinInt32, math.MaxInt32)
		if primitive == "long" {
			n = saturate(f, math.MinInt64, math.MaxInt64)
		}
	}
	switch primitive {
	case "int":
		return int32(n)
	case "long":
		return n
	case "double":
		return f
	case "float":
		if whole {
			return float32(n)
		}
		return float32(f)
	case "short":
		return int16(n)
	case "byte":
		return int8(n)
	case "char":
		return Char(n)
	}
	return v
}

func saturate(f float64, least, most int64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case f <= float64(least):
		return least
	case f >= float64(most):
		return most
	}
	return int64(f)
}
