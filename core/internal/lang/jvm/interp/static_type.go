package interp

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// staticType returns the type that javac gives an expression, without running it. It has no name where we cannot tell.
// Values do not say whether they are boxed, or what they were declared as, and some of Java's rules turn on that.
func (in *Interpreter) staticType(x jvm.Expr, s *scope) typeinfo.Ref {
	const mostParts = 40
	return (&typer{in, s, mostParts}).of(x)
}

type typer struct {
	in        *Interpreter
	scope     *scope
	partsLeft int
}

func isPrimitive(t typeinfo.Ref) bool { return t.Dims == 0 && typeinfo.IsPrimitive(t.Name) }

func isBox(t typeinfo.Ref) bool { return t.Dims == 0 && host.Unbox(t.Name) != "" && !isPrimitive(t) }

func rankOfType(t typeinfo.Ref) int {
	if t.Dims > 0 {
		return 0
	}
	return rankOf(host.Box(t.Name))
}

func boxed(t typeinfo.Ref) typeinfo.Ref {
	if t.Dims == 0 {
		t.Name = host.Box(t.Name)
	}
	return t
}

func (ty *typer) of(x jvm.Expr) typeinfo.Ref {
	ty.partsLeft--
	if ty.partsLeft < 0 {
		return typeinfo.Ref{}
	}
	t := ty.ofNode(x)
	if t.Class == nil && !strings.Contains(t.Name, ".") && !typeinfo.IsPrimitive(t.Name) { // a type variable, or a class out of sight
		return typeinfo.Ref{}
	}
	return t
}

func (ty *typer) ofNode(x jvm.Expr) typeinfo.Ref {
	switch x := jvm.Unparen(x).(type) {
	case *jvm.Literal:
		return typeinfo.Ref{Name: host.Unbox(host.ClassOf(x.Value))}
	case *jvm.String:
		return stringType
	case *jvm.Cast:
		return ty.in.typeRef(x.Type, ty.scope)
	case *jvm.New:
		return ty.in.typeRef(x.Type, ty.scope)
	case *jvm.Name:
		return ty.ofName(x)
	case *jvm.Select:
		owner := ty.ofOwner(x.X)
		if isBox(owner) && strings.HasSuffix(x.Name.Name, "_VALUE") {
			return typeinfo.Ref{Name: host.Unbox(owner.Name)}
		}
		t, _ := fieldTypeOf(owner, x.Name.Name)
		return t
	case *jvm.Index:
		return host.ElementType(ty.of(x.X))
	case *jvm.Assign:
		return ty.of(x.Target)
	case *jvm.Unary:
		t := ty.of(x.X)
		if x.Op == "++" || x.Op == "--" || x.Op == "!" {
			return t
		}
		return promotedType(t, t)
	case *jvm.Binary:
		return ty.ofOperator(x)
	case *jvm.Conditional:
		return ty.ofChoice(x)
	case *jvm.Call:
		return ty.ofCall(x)
	}
	return typeinfo.Ref{}
}

func (ty *typer) ofName(x *jvm.Name) typeinfo.Ref {
	found, ok, _ := ty.in.findSlot(x.Name, ty.scope)
	switch inside := ty.scope.enclosing(); {
	case ok && found.typ != nil:
		return *found.typ
	case ok: // a lambda's parameter, which is as good as always of the class of its value
		return host.RefOf(*found.value)
	case x.Name == "this" && inside != nil:
		return typeinfo.Ref{Name: inside.class.name, Class: inside.class.info}
	}
	return typeinfo.Ref{}
}

// ofOwner returns the type of what stands before a dot, which may be the name of a class.
func (ty *typer) ofOwner(x jvm.Expr) typeinfo.Ref {
	name, dotted := jvm.Dotted(x)
	if t := ty.of(x); t.Name != "" || !dotted || !isCapitalized(jvm.SimpleName(name)) {
		return t
	}
	return ty.in.resolveType(&jvm.Type{Name: name}, ty.scope)
}

// promotedType returns the type of arithmetic on two types.
func promotedType(a, b typeinfo.Ref) typeinfo.Ref {
	rankA, rankB := rankOfType(a), rankOfType(b)
	if rank := max(rankA, rankB); rankA > 0 && rankB > 0 || rank == doubleRank {
		return typeOfRank(rank)
	}
	return typeinfo.Ref{}
}

func (ty *typer) ofOperator(x *jvm.Binary) typeinfo.Ref {
	switch x.Op.Name {
	case "==", "!=", "<", "<=", ">", ">=", "&&", "||":
		return booleanType
	case "<<", ">>", ">>>":
		t := ty.of(x.Left)
		return promotedType(t, t)
	}
	left, right := ty.of(x.Left), ty.of(x.Right)
	switch {
	case x.Op.Name != "+":
	case left.Name == host.StringClass || right.Name == host.StringClass:
		return stringType
	case left.Name == "" || right.Name == "":
		return typeinfo.Ref{}
	}
	return promotedType(left, right)
}

func (ty *typer) ofChoice(x *jvm.Conditional) typeinfo.Ref {
	a, b := ty.of(x.Then), ty.of(x.Else)
	holds := func(t typeinfo.Ref, constant jvm.Expr) bool {
		literal, ok := jvm.Unparen(constant).(*jvm.Literal)
		return ok && rankOfType(t) > 0 && rankOfType(t) < intRank && literal.Value == host.Cast(host.Cast(literal.Value, host.Unbox(t.Name)), "int")
	}
	switch {
	case a.Name == b.Name && a.Dims == b.Dims:
		return a
	case boxed(a).Name == boxed(b).Name || holds(a, x.Else):
		return typeinfo.Ref{Name: host.Unbox(a.Name)}
	case holds(b, x.Then):
		return typeinfo.Ref{Name: host.Unbox(b.Name)}
	}
	return promotedType(a, b)
}

func (ty *typer) ofCall(x *jvm.Call) typeinfo.Ref {
	if x.X == nil {
		for inside := ty.scope.enclosing(); inside != nil; inside = inside.parent.enclosing() {
			if methods := inside.class.methods[x.Name.Name]; len(methods) > 0 {
				return commonResult(methods, len(x.Args))
			}
		}
		return typeinfo.Ref{}
	}
	owner := ty.ofOwner(x.X)
	if class := ty.in.byInfo[owner.Class]; class != nil && owner.Dims == 0 {
		return substitute(commonResult(class.methods[x.Name.Name], len(x.Args)), owner.Class.TypeParams, owner.Args)
	}
	if owner.Name == "" || owner.Dims > 0 {
		return typeinfo.Ref{}
	}
	return ty.ofNativeCall(owner, x)
}

// commonResult returns the result of the methods that take so many arguments, if they agree on it.
func commonResult(methods []*method, arguments int) (t typeinfo.Ref) {
	for _, m := range methods {
		if len(m.params) != arguments && !m.variadic() {
			continue
		}
		if t.Name != "" && t.Name != m.resultType().Name {
			return typeinfo.Ref{}
		}
		t = m.resultType()
	}
	return t
}

func (ty *typer) ofNativeCall(owner typeinfo.Ref, x *jvm.Call) (t typeinfo.Ref) {
	library, name := ty.in.Library, x.Name.Name
	switch {
	case owner.Name == typeinfo.RowClass && name == "getField":
		return typeinfo.Ref{Name: host.ObjectClass}
	case len(owner.Args) == 2 && (name == "get" || name == "getOrDefault" || name == "getValue"):
		return owner.Args[1]
	case len(owner.Args) == 1 && (name == "get" || name == "value"):
		return owner.Args[0]
	case owner.Name == "java.lang.Math" && len(x.Args) > 0 && (name == "max" || name == "min" || name == "abs" || name == "floorMod"):
		return promotedType(ty.of(x.Args[0]), ty.of(x.Args[len(x.Args)-1]))
	case owner.Name == "java.lang.Math" && name == "round" && len(x.Args) == 1 && rankOfType(ty.of(x.Args[0])) == doubleRank:
		return typeOfRank(longRank)
	case strings.HasPrefix(owner.Name, host.TuplePrefix) && name == "of" && len(x.TypeArgs) == 0:
		t.Name = owner.Name
		for _, arg := range x.Args {
			t.Args = append(t.Args, boxed(ty.of(arg)))
		}
		return t
	case library.IsA(owner.Name, host.EnvironmentClass) || library.IsA(owner.Name, host.DataStreamClass):
		return ty.ofStream(owner, x)
	}
	for i, m := range library.Overloads(host.Box(owner.Name), name) {
		if i > 0 && t.Name != library.Result(m).Name {
			return typeinfo.Ref{}
		}
		t = library.Result(m)
	}
	return t
}

// ofStream follows the type of a stream's records through the steps that plainly state it.
func (ty *typer) ofStream(owner typeinfo.Ref, x *jvm.Call) typeinfo.Ref {
	var element typeinfo.Ref
	switch name := x.Name.Name; {
	case name == "socketTextStream" || name == "readTextFile":
		element = stringType
	case len(x.Args) == 0:
	case name == "fromElements" || name == "fromData":
		element = boxed(ty.of(x.Args[0]))
		if !isFinalClass(element) || slices.ContainsFunc(x.Args[1:], func(arg jvm.Expr) bool { return boxed(ty.of(arg)).Name != element.Name }) {
			element = typeinfo.Ref{}
		}
	case len(owner.Args) == 0: // a raw type, whose methods give raw types
	case name == "filter" || name == "name" || name == "uid" || name == "assignTimestampsAndWatermarks":
		element = owner.Args[0]
	case name == "map" || name == "flatMap":
		_, element = ty.ofFunction(x.Args[0])
	}
	if element.Name == "" {
		return typeinfo.Ref{}
	}
	return typeinfo.Ref{Name: host.DataStreamClass, Args: []typeinfo.Ref{element}}
}

// ofFunction returns what an object that implements MapFunction or the like is declared to take and to give.
func (ty *typer) ofFunction(x jvm.Expr) (takes, gives typeinfo.Ref) {
	t := ty.of(x)
	supers := []typeinfo.Ref{t}
	if class := ty.in.byInfo[t.Class]; class != nil {
		supers = class.supers
	}
	for _, super := range supers {
		name := strings.TrimPrefix(typeinfo.SimpleName(super.Name), "Rich")
		if super.Class == nil && len(super.Args) > 0 && (name == "MapFunction" || name == "FlatMapFunction" || name == "FilterFunction") {
			return super.Args[0], super.Args[len(super.Args)-1]
		}
	}
	return takes, gives
}

// isFinalClass reports whether a type is String or a box, of which no other class can be a subclass.
func isFinalClass(t typeinfo.Ref) bool { return isBox(t) || t.Name == host.StringClass && t.Dims == 0 }
