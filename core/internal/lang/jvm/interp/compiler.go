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

// These are the refusals of the compilers that no overload decides. Each is made only where it is certain.

// checkDeclaration refuses a Java variable that repeats a name, or whose literal is of the wrong numeric type.
func (in *Interpreter) checkDeclaration(decl *jvm.Var, typ *typeinfo.Ref, s *scope) {
	name := decl.Name.Name
	if s.own(name) != nil {
		failure := diag.CompileError("variable %s is already defined", name).
			At(decl.Name.Range).Explain("undeclared-name.twice", "name", name)
		if decl.Type != nil && decl.Value != nil {
			failure.Propose(diag.Say("undeclared-name.assign", "name", name),
				fix.Remove(source.Range{Start: decl.Range.Start, End: decl.Name.Range.Start}))
		}
		in.fail(failure)
	}
	if typ == nil {
		return
	}
	in.typesWritten[typ] = decl.Type.Range
	literal, ok := decl.Value.(*jvm.Literal)
	if !ok || typ.Dims > 0 {
		return
	}
	have, want := rankOf(host.ClassOf(literal.Value)), rankOf(host.Box(typ.Name))
	isBox := typ.Name == host.Box(typ.Name)
	if have >= intRank && want >= intRank && (have > want || isBox && have != want) {
		in.fail(in.LiteralMismatch(literal.Range, host.ClassOf(literal.Value), typ.Name))
	}
}

// narrowed checks a Java call against the declared type of the variable that it is made on, which may lack a method
// that its value has. It returns the receiver to go on with.
func (in *Interpreter) narrowed(target Value, c *host.Call, s *scope) Value {
	x, _ := c.Syntax.(*jvm.Call)
	name, ok := x.X.(*jvm.Name)
	if _, native := target.(host.Native); !ok || !native || in.scala {
		return target
	}
	found, ok, _ := in.findSlot(name.Name, s)
	if !ok || found.typ == nil || found.typ.Name == host.ClassOf(target) {
		return target
	}
	declared, actual := typeinfo.SimpleName(found.typ.Name), typeinfo.SimpleName(host.ClassOf(target))
	if in.Library.Lacks(found.typ.Name, c.Name) {
		return &host.Unknown{Type: *found.typ}
	}
	if declared == "Expression" && in.Library.Responds(target, c.Name) && len(in.Library.Overloads(found.typ.Name, c.Name)) == 0 &&
		c.Name != "asSummaryString" && c.Name != "getChildren" {
		failure := c.Missing(found.typ.Name, nil).
			Explain("no-such-method.declared", "variable", name.Name, "class", declared, "name", c.Name)
		if at := in.typesWritten[found.typ]; !at.IsZero() {
			failure.Propose(diag.Say("no-such-method.fix", "name", actual), fix.Rename(at, actual))
		}
		in.fail(failure)
	}
	return target
}

// numberBeforeSymbol is Scala's refusal of 1 + 'a, which would take two implicit conversions.
func (in *Interpreter) numberBeforeSymbol(x *jvm.Binary) *diag.Failure {
	left := x.Left.Span()
	return diag.CompileError("overloaded method value %s with alternatives cannot be applied to (Symbol)", x.Op.Name).
		Explain("java-operator.symbol", "number", fix.Written(left), "operator", x.Op.Name, "symbol", fix.Written(x.Right.Span())).
		Propose(diag.Say("no-such-method.fix", "name", fix.Call("lit", fix.Written(left))), fix.Replace(left, fix.Call("lit", fix.It)))
}

// incompatible refuses a value that the compiler would surely not let into a variable.
func (in *Interpreter) incompatible(v Value, t typeinfo.Ref) *diag.Failure {
	family := func(class string) string {
		switch {
		case class == host.StringClass || class == "java.lang.Boolean":
			return class
		case rankOf(class) > 0:
			return "number"
		case strings.HasPrefix(class, "org.apache.flink.") && in.Library.IsA(class, "DataStream"):
			return "stream"
		case strings.HasPrefix(class, "org.apache.flink.table.api.") && strings.Contains(typeinfo.SimpleName(class), "Table") &&
			!strings.Contains(class, "Environment") && in.Library.Declares(class):
			if in.Library.IsA(class, host.Box(t.Name)) {
				return t.Name
			}
			return class
		}
		return ""
	}
	if _, array := v.(*host.Array); array || isUnknown(v) || t.Dims > 0 {
		return nil
	}
	class := host.ClassOf(v)
	have, want := family(class), family(host.Box(t.Name))
	if have == "" || want == "" || have == want || in.scala && have == "number" {
		return nil
	}
	key := "incompatible-types"
	if strings.HasSuffix(class, "GroupedTable") || strings.HasSuffix(class, "WindowedTable") {
		key += ".unfinished"
	}
	return diag.CompileError("incompatible types: %s cannot be converted to %s", class, t.Name).
		Explain(key, "actual", typeinfo.SimpleName(class), "wanted", typeinfo.SimpleName(t.Name))
}

// operatorMethods are the methods of Flink's expressions that do what Java's operators cannot.
var operatorMethods = map[string]string{
	"+": "plus", "-": "minus", "*": "times", "/": "dividedBy", "%": "mod", "==": "isEqual", "!=": "isNotEqual",
	"<": "isLess", "<=": "isLessOrEqual", ">": "isGreater", ">=": "isGreaterOrEqual", "&&": "and", "||": "or", "&": "and",
	"|": "or",
}

func (in *Interpreter) badOperands(x *jvm.Binary, left, right Value) *diag.Failure {
	name := func(v Value) string { // as javac spells its type
		return (&host.Call{Args: []host.Arg{{Value: v}}}).ArgTypes(func(class string) string { return class })
	}
	failure := diag.CompileError("bad operand types for binary operator '%s'\n  first type:  %s\n  second type: %s",
		x.Op.Name, name(left), name(right))
	method := operatorMethods[x.Op.Name]
	if method == "" || !in.Library.Responds(left, method) && !in.Library.Responds(right, method) {
		return failure.Explain("java-operator.other", "operator", x.Op.Name,
			"left", typeinfo.SimpleName(name(left)), "right", typeinfo.SimpleName(name(right)))
	}
	failure.Explain("java-operator", "operator", x.Op.Name, "method", method)
	return failure.Propose(diag.Say("no-such-method.fix", "name", "."+method+"(..)"), methodEdits(x, isPlain(left))...)
}

// methodEdits rewrites an operator as a method, along with those that are applied to its result.
func methodEdits(x *jvm.Binary, wrapLeft bool) []diag.Intent {
	left, right := x.Left.Span(), x.Right.Span()
	call := "." + operatorMethods[x.Op.Name] + "("
	edits := []diag.Intent{fix.Insert(right.End, fix.Plain(")"))}
	if wrapLeft {
		call, edits = ")"+call, append(edits, fix.Insert(left.Start, fix.Plain("lit(")))
	}
	return append(edits, fix.Rename(source.Range{Start: left.End, End: right.Start}, call))
}
