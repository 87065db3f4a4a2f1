package interp

import (
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// maxDepth bounds the nesting of expressions and statements across all calls, to fit the stack of WebAssembly.
const maxDepth = 700

func (in *Interpreter) eval(x jvm.Expr, s *scope) (Value, error) { return in.evalInto(x, s, nil) }

// evalInto evaluates an expression whose value goes straight into a variable.
func (in *Interpreter) evalInto(x jvm.Expr, s *scope, assigning *host.Variable) (Value, error) {
	switch x := x.(type) {
	case *jvm.Literal:
		return x.Value, nil
	case *jvm.String:
		return &x.Value, nil
	}
	if err := in.descend(x); err != nil {
		return nil, err
	}
	v, err := in.evalNode(x, s, assigning)
	in.depth--
	if v == nil {
		in.lastNull.x, in.lastNull.s = x, s
	}
	return v, err
}

func (in *Interpreter) descend(node jvm.Node) error {
	switch {
	case !in.Job.Budget.Spend(1):
		return limit.Exhausted().At(in.written(node.Span()))
	case in.depth >= maxDepth:
		return limit.TooDeep(limit.CallDepth).At(in.written(node.Span()))
	}
	in.depth++
	return nil
}

func (in *Interpreter) evalNode(x jvm.Expr, s *scope, assigning *host.Variable) (Value, error) {
	switch x := x.(type) {
	case *jvm.Name:
		return in.evalName(x, s)
	case *jvm.Call:
		return in.evalCall(x, s, assigning, nil)
	case *jvm.Select:
		return in.evalSelect(x, s, assigning)
	case *jvm.Binary:
		return in.evalBinary(x, s, assigning)
	case *jvm.Index:
		return in.evalIndex(x, s)
	case *jvm.Assign:
		return in.evalAssign(x, s)
	case *jvm.New:
		return in.evalNew(x, s, assigning)
	case *jvm.Paren:
		return in.evalInto(x.X, s, assigning)
	case *jvm.Unary:
		return in.evalUnary(x, s)
	case *jvm.Conditional:
		return in.evalConditional(x, s)
	case *jvm.Apply:
		return in.evalApply(x, s, assigning)
	case jvm.Stmt:
		return in.execNode(x, s)
	}
	return in.evalRare(x, s, assigning)
}

func (in *Interpreter) evalRare(x jvm.Expr, s *scope, assigning *host.Variable) (Value, error) {
	switch x := x.(type) {
	case *jvm.Lambda, *jvm.CaseLambda:
		return &lambda{in: in, syntax: x, captured: s}, nil
	case *jvm.MethodRef:
		return in.evalMethodRef(x, s)
	case *jvm.Cast:
		v, err := in.evalInto(x.X, s, assigning)
		if err != nil {
			return nil, err
		}
		t := in.typeRef(x.Type, s)
		if failure := in.failedCast(v, t, x.X, s); failure != nil {
			return in.absorb(failure, x.Range, t)
		}
		return in.cast(v, t, x.Range)
	case *jvm.NewArray:
		return in.evalNewArray(x, s)
	case *jvm.ClassLiteral:
		return host.ClassLiteral{Type: in.typeRef(x.Type, s)}, nil
	case *jvm.InstanceOf:
		v, err := in.eval(x.X, s)
		if err != nil {
			return nil, err
		}
		return in.evalInstanceOf(v, x.Pattern, s)
	case *jvm.Symbol:
		return host.Symbol{Name: x.Name, Range: x.Range}, nil
	case *jvm.Interpolated:
		return in.evalInterpolated(x, s)
	case *jvm.Tuple:
		items, err := in.evalAll(x.Elements, s)
		if len(items) == 0 {
			return nil, err
		}
		return &host.Tuple{Scala: true, Items: items}, err
	case *jvm.NamedArg:
		return in.eval(x.Value, s)
	case *jvm.Spread:
		return in.eval(x.X, s)
	case nil:
		return nil, nil
	}
	return in.absorb(diag.Unsupported("%s", in.Job.Code(x.Span())), x.Span(), typeinfo.Ref{})
}

func (in *Interpreter) evalAll(xs []jvm.Expr, s *scope) ([]Value, error) {
	values := make([]Value, len(xs))
	for i, x := range xs {
		var err error
		if values[i], err = in.eval(x, s); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (in *Interpreter) args(xs []jvm.Expr, s *scope) ([]host.Arg, error) {
	args := make([]host.Arg, len(xs))
	for i, x := range xs {
		switch x := x.(type) {
		case *jvm.NamedArg:
			args[i].Name = x.Name.Name
		case *jvm.Spread:
			args[i].Spread = true
		case *jvm.Cast:
			args[i].Whole = x.Type.Dims == 0
		}
		v, err := in.eval(x, s)
		if err != nil {
			return nil, err
		}
		args[i].Value, args[i].Range = v, x.Span()
		if _, isCast := x.(*jvm.Cast); isCast && v == nil && !args[i].Whole { // a null array is all of the variadic arguments
			args[i].Spread = true
		}
	}
	return args, nil
}

// failedCast returns the exception of one of Java's casts that turns on more than the value: unboxing, or the program's classes.
func (in *Interpreter) failedCast(v Value, t typeinfo.Ref, operand jvm.Expr, s *scope) *diag.Failure {
	o, isObject := v.(*object)
	switch {
	case in.scala || in.Phase == host.DryRun || t.Dims > 0:
	case v == nil && isPrimitive(t):
		return in.nullUnboxed(operand, s)
	case isPrimitive(t) && rankOfValue(v) > 0 && host.ClassOf(v) != host.Box(t.Name) && in.staticType(operand, s).Name == host.ObjectClass:
		return in.ClassCast(v, host.Box(t.Name))
	case v != nil && !isUnknown(v) && isPlain(v) && (t.Class != nil || strings.HasPrefix(t.Name, "java.util.") && !strings.Contains(t.Name, ".function.")):
		return in.ClassCast(v, t.Name)
	case isObject && t.Class != nil && !in.isInstance(v, t) && !in.isDrafted(o.class) && !in.isDrafted(in.byInfo[t.Class]):
		return in.ClassCast(v, t.Name)
	}
	return nil
}

func (in *Interpreter) cast(v Value, t typeinfo.Ref, at source.Range) (Value, error) {
	primitive := host.Unbox(t.Name)
	_, numeric := host.Number(v)
	switch {
	case v == nil && in.Phase == host.DryRun:
		return &host.Unknown{Type: t, Step: "null"}, nil
	case v == nil && in.scala:
		return host.Zero(t), nil
	case v == nil || t.Dims > 0 || isUnknown(v):
	case strings.HasSuffix(t.Name, "Impl") && t.Class == nil: // the program is after Flink's internals
		return host.Foreign(t, typeinfo.SimpleName(t.Name)), nil
	case numeric && primitive == t.Name:
		return host.Cast(v, primitive), nil
	case (primitive != "" || t.Name == host.StringClass) && host.ClassOf(v) != host.Box(t.Name):
		return in.absorb(in.ClassCast(v, host.Box(t.Name)), at, t)
	}
	return in.coerce(v, &t), nil
}

func (in *Interpreter) evalInstanceOf(v Value, pattern jvm.Pattern, s *scope) (Value, error) {
	matches, err := in.match(pattern, v, s)
	if isUnknown(v) {
		return derive(booleanType, "instanceof", v), err
	}
	return matches, err
}

func (in *Interpreter) evalIndex(x *jvm.Index, s *scope) (Value, error) {
	target, err := in.eval(x.X, s)
	if err != nil {
		return nil, err
	}
	index, err := in.eval(x.Index, s)
	if err != nil {
		return nil, err
	}
	return in.element(target, index, x.Range)
}

// element reads an array.
func (in *Interpreter) element(target, index Value, at source.Range) (Value, error) {
	if isUnknown(target) || isUnknown(index) {
		return derive(host.ElementType(host.RefOf(target)), host.IndexStep, target, index), nil
	}
	slot, err := in.arraySlot(target, index)
	if err != nil {
		return in.absorb(err, at, host.ElementType(host.RefOf(target)))
	}
	return *slot, nil
}

func (in *Interpreter) arraySlot(target, index Value) (*Value, error) {
	array, ok := target.(*host.Array)
	if !ok {
		return nil, host.NullPointer()
	}
	i, _ := host.Integer(index)
	if i < 0 || i >= int64(len(array.Items)) {
		return nil, in.OutOfBounds(i, len(array.Items))
	}
	return &array.Items[i], nil
}

func (in *Interpreter) evalInterpolated(x *jvm.Interpolated, s *scope) (Value, error) {
	args, err := in.evalAll(x.Args, s)
	if err != nil {
		return nil, err
	}
	var text Value = &x.Parts[0]
	for i, arg := range args {
		next := x.Parts[i+1]
		if x.Prefix == "f" {
			if arg, next, err = in.formatted(x, arg, next); err != nil {
				return nil, err
			}
		}
		if text, err = in.concat(text, arg); err != nil {
			return nil, err
		}
		if text, err = in.concat(text, &next); err != nil {
			return nil, err
		}
	}
	if x.Prefix == "s" || x.Prefix == "f" || x.Prefix == "raw" {
		return text, nil
	}
	c := in.call(x, x.Prefix, source.Range{Start: x.Range.Start, End: x.Range.Start + len(x.Prefix)})
	c.Args = []host.Arg{{Value: text, Range: source.Range{Start: c.NameRange.End, End: x.Range.End}}}
	if classes := in.Library.Importing(x.Prefix); len(classes) > 0 {
		return in.callStatic(c, classes...)
	}
	return in.absorb(diag.Unsupported(`%s"…"`, x.Prefix), x.Range, typeinfo.Ref{})
}

// formatted applies the format that follows an argument of f"..", and returns the text after that format.
func (in *Interpreter) formatted(x *jvm.Interpolated, arg Value, after source.Mapped) (Value, source.Mapped, error) {
	if len(after.Text) < 2 || after.Text[0] != '%' {
		return arg, after, nil
	}
	end := 1
	for end < len(after.Text)-1 && after.Text[end] < 'A' {
		end++
	}
	c := in.call(x, "format", x.Range)
	c.Args = []host.Arg{{Value: after.Text[:end+1]}, {Value: arg}}
	text, err := in.callStatic(c, host.StringClass)
	return text, after.Slice(end+1, len(after.Text)), err
}
