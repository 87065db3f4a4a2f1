package interp

import (
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

var (
	booleanType = typeinfo.Ref{Name: "boolean"}
	stringType  = typeinfo.Ref{Name: host.StringClass}
)

func (in *Interpreter) evalBinary(x *jvm.Binary, s *scope, assigning *host.Variable) (Value, error) {
	op := x.Op.Name
	left, err := in.qualifier(x.Left, s)
	if err != nil {
		return nil, err
	}
	if op == "&&" && left == false || op == "||" && left == true {
		return left, nil
	}
	if in.scala && !isBuiltIn(op) {
		return in.evalInfix(x, left, s, assigning)
	}
	if left, err = in.asValue(left, x.Left); err != nil {
		return nil, err
	}
	right, err := in.eval(x.Right, s)
	if err != nil {
		return nil, err
	}
	return in.operate(x, left, right, s)
}

func isBuiltIn(op string) bool {
	switch op {
	case "+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "&&", "||", "&", "|", "^", "<<", ">>", ">>>":
		return true
	}
	return false
}

// evalInfix is Scala's a method b.
func (in *Interpreter) evalInfix(x *jvm.Binary, left Value, s *scope, assigning *host.Variable) (Value, error) {
	c := in.call(x, x.Op.Name, x.Op.Range)
	c.ReceiverRange, c.Assigning = x.Left.Span(), assigning
	written := []jvm.Expr{x.Right}
	if list, ok := x.Right.(*jvm.Tuple); ok && !strings.ContainsAny(c.Name, ":+->") {
		written, c.Parens = list.Elements, list.Range
	}
	var err error
	if c.Args, err = in.args(written, s); err != nil {
		return nil, err
	}
	if c.Name != "->" && !strings.HasSuffix(c.Name, ":") {
		return in.send(left, c, s)
	}
	if left, err = in.asValue(left, x.Left); err != nil {
		return nil, err
	}
	right := c.Args[0]
	if c.Name == "->" {
		return &host.Tuple{Scala: true, Items: []Value{left, right.Value}}, nil
	}
	c.Args[0], c.ReceiverRange = host.Arg{Value: left, Range: c.ReceiverRange}, right.Range
	return in.send(right.Value, c, s)
}

// operate applies one of the operators that both languages have.
func (in *Interpreter) operate(x *jvm.Binary, left, right Value, s *scope) (Value, error) {
	op := x.Op.Name
	if result, ok, err := arithmetic(op, left, right); err != nil {
		return in.absorb(err, x.Op.Range, promoted(left, right))
	} else if ok {
		if !in.scala && (op == "==" && result == true || op == "!=" && result == false) {
			return in.compareEqual(x, left, right, s)
		}
		return result, nil
	}
	_, beforeSymbol := right.(host.Symbol)
	switch {
	case beforeSymbol && rankOfValue(left) > 0 && op != "==" && op != "!=":
		return in.absorb(in.numberBeforeSymbol(x), x.Op.Range, in.Library.Type("Expression"))
	case op == "+" && (isString(left) || isString(right) && !in.overloadsPlus(left)),
		op == "+" && (left == nil || right == nil) && in.staticType(x, s).Name == host.StringClass:
		return in.concat(left, right)
	case in.scala && op != "==" && op != "!=" && (!isPlain(left) || !isPlain(right) || isString(left)):
		c := in.call(x, op, x.Op.Range)
		c.ReceiverRange, c.Args = x.Left.Span(), []host.Arg{{Value: right, Range: x.Right.Span()}}
		return in.send(left, c, s)
	case !in.scala && !operable(op, left, right):
		return in.absorb(in.badOperands(x, left, right), x.Op.Range, host.RefOf(left))
	case isUnknown(left) || isUnknown(right):
		if !in.scala && (op == "==" || op == "!=") && in.Phase == host.DryRun {
			in.warnOfIdentity(x, left, right, s)
		}
		return derive(operatorType(op, left, right), op, left, right), nil
	case (op == "==" || op == "!=") && !in.unboxesNull(x, left, right, s):
		if !in.scala && isString(left) && host.Equal(left, right) {
			return in.compareEqual(x, left, right, s)
		}
		return in.same(left, right) == (op == "=="), nil
	case left == nil:
		return in.absorb(in.nullUnboxed(x.Left, s), x.Range, operatorType(op, left, right))
	case right == nil:
		return in.absorb(in.nullUnboxed(x.Right, s), x.Range, operatorType(op, left, right))
	}
	return in.absorb(diag.Unsupported("%s", in.Job.Code(x.Range)), x.Range, typeinfo.Ref{})
}

// overloadsPlus reports whether Scala's left + "text" is a method of left, as it is for 'a.
func (in *Interpreter) overloadsPlus(left Value) bool {
	return in.scala && !isPlain(left) && in.Library.Responds(left, "+")
}

func isString(v Value) bool {
	if unknown, ok := v.(*host.Unknown); ok {
		return unknown.Type.Name == host.StringClass && unknown.Type.Dims == 0
	}
	_, ok := host.Text(v)
	return ok
}

// isPlain reports whether a value is, or may be, a primitive or a string.
func isPlain(v Value) bool {
	switch v := v.(type) {
	case *host.Unknown:
		return v.Type.Name == "" || host.Unbox(v.Type.Name) != "" || isString(v)
	case *host.Array:
		return false
	}
	return v == nil || isString(v) || host.Unbox(host.ClassOf(v)) != ""
}

// operable reports whether Java may allow the operands. Only what it surely refuses is refused.
func operable(op string, left, right Value) bool {
	isObject := func(v Value) bool {
		switch v := v.(type) {
		case *host.Unknown:
			return strings.HasSuffix(v.Type.Name, "Expression")
		case host.Native:
			return true
		}
		return false
	}
	if op == "==" || op == "!=" {
		return left == nil || right == nil || isUnknown(left) && !isObject(left) || isUnknown(right) && !isObject(right) ||
			isObject(left) == isObject(right) || !isPlain(left) && !isPlain(right)
	}
	return !isObject(left) && !isObject(right)
}

// unboxesNull reports whether Java's == has null on one side, and a primitive on the other.
func (in *Interpreter) unboxesNull(x *jvm.Binary, left, right Value, s *scope) bool {
	return !in.scala && (left == nil && rankOfValue(right) > 0 && in.givesPrimitive(x.Right, s) && !isNull(x.Left) ||
		right == nil && rankOfValue(left) > 0 && !isNull(x.Right) && in.givesPrimitive(x.Left, s))
}

// same is ==, but for Java's on two equal numbers or strings.
func (in *Interpreter) same(a, b Value) bool {
	if in.scala {
		return host.Equal(a, b)
	}
	switch a.(type) {
	case host.ClassLiteral, host.Symbol, host.Native:
		return host.Equal(a, b)
	}
	return a == b
}

func operatorType(op string, left, right Value) typeinfo.Ref {
	switch op {
	case "+", "-", "*", "/", "%":
		return promoted(left, right)
	case "<<", ">>", ">>>":
		return promoted(left, left)
	case "&", "|", "^":
		if rankOf(host.ClassOf(left)) > 0 {
			return promoted(left, right)
		}
	}
	return booleanType
}

func (in *Interpreter) concat(left, right Value) (Value, error) {
	if isUnknown(left) || isUnknown(right) {
		return derive(stringType, "+", left, right), nil
	}
	if host.IsHalfOfPair(left) || host.IsHalfOfPair(right) {
		return nil, host.HalfOfPair()
	}
	in.unprinted = nil
	a, b := host.ToMapped(left), host.ToMapped(right)
	if in.unprinted != nil {
		return in.withoutText(stringType)
	}
	size := len(a.Text) + len(b.Text)
	if err := in.Allocate(int64(size)); err != nil {
		return nil, err
	}
	const longestMapped = 1 << 16
	if in.Phase != host.Building || size > longestMapped {
		return a.Text + b.Text, nil
	}
	joined := source.Join(a, b)
	return &joined, in.Spend(len(a.Text) / 4)
}

func (in *Interpreter) evalUnary(x *jvm.Unary, s *scope) (Value, error) {
	if x.Op == "++" || x.Op == "--" {
		return in.evalIncrement(x, s)
	}
	v, err := in.eval(x.X, s)
	if err != nil {
		return nil, err
	}
	if result, ok := unary(x.Op, v); ok {
		return result, nil
	}
	at := source.Range{Start: x.Range.Start, End: x.Range.Start + len(x.Op)}
	switch {
	case v == nil:
		return in.absorb(in.nullUnboxed(x.X, s), x.Range, typeinfo.Ref{})
	case isPlain(v) && x.Op == "!":
		return derive(booleanType, x.Op, v), nil
	case isPlain(v):
		return derive(promoted(v, v), x.Op, v), nil
	case in.scala:
		c := in.call(x, "unary_"+x.Op, at)
		c.ReceiverRange = x.X.Span()
		return in.send(v, c, s)
	case isUnknown(v):
		return v, nil
	}
	failure := diag.CompileError("bad operand type %s for unary operator '%s'", host.ClassOf(v), x.Op)
	method, suffix := "times", ".times(-1)"
	if x.Op == "!" {
		method, suffix = "not", ".not()"
	}
	failure.Explain("java-operator", "operator", x.Op, "method", method).
		Propose(diag.Say("no-such-method.fix", "name", suffix), fix.Remove(at), fix.Insert(x.Range.End, fix.Plain(suffix)))
	return in.absorb(failure, at, host.RefOf(v))
}
