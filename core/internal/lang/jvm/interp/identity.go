package interp

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Java's == on two boxes or two strings asks whether they are one object. Values do not carry that, so it is worked out
// from where each side comes from, and where that does not settle it there is no verdict.

// origin is what is known of where the object that an expression gives was made.
type origin uint8

const (
	anywhere origin = iota
	// interned is a constant string, of which the JVM keeps one.
	interned
	// made is a box or a string that the program computed.
	made
	// unshared is one that nothing else can hold: it was made just now, or deserialized with the function.
	unshared
)

// identity tells objects apart. Variables that were given the same object have the same number, which is not zero.
type identity struct {
	origin origin
	number uint32
}

func (in *Interpreter) identityOf(x jvm.Expr, s *scope) identity {
	switch x := jvm.Unparen(x).(type) {
	case *jvm.String:
		return identity{origin: interned}
	case *jvm.New:
		return identity{origin: unshared}
	case *jvm.Binary:
		if !jvm.Any(x, func(part jvm.Expr) bool { return !isConstantPart(part) }) {
			return identity{origin: interned}
		}
		if jvm.Any(x, func(*jvm.Call) bool { return true }) || jvm.Any(x, func(name *jvm.Name) bool { return !in.mayBeConstant(name, s) }) {
			return identity{origin: unshared}
		}
	case *jvm.Call:
		if len(x.Args) == 0 && (x.Name.Name == "intern" || x.Name.Name == "name" && in.isEnum(in.staticType(x.X, s))) {
			return identity{origin: interned}
		}
		if x.Name.Name == "valueOf" && isBox(in.staticType(x, s)) {
			return identity{origin: unshared}
		}
	case *jvm.Name:
		if found, _, _ := in.findSlot(x.Name, s); found.identity != nil {
			if found.identity.number == 0 {
				in.identities++
				found.identity.number = in.identities
			}
			return *found.identity
		}
	}
	return identity{}
}

func (in *Interpreter) isEnum(t typeinfo.Ref) bool {
	return t.Class != nil && t.Class.Form == typeinfo.EnumClass
}

func isConstantPart(x jvm.Expr) bool {
	switch x.(type) {
	case *jvm.String, *jvm.Literal, *jvm.Binary, *jvm.Paren:
		return true
	}
	return false
}

// mayBeConstant reports whether a name may be one whose value the compiler puts in its place.
func (in *Interpreter) mayBeConstant(name *jvm.Name, s *scope) bool {
	found, _, _ := in.findSlot(name.Name, s)
	return found.identity == nil || found.typ != nil && (found.identity.origin == interned || isPrimitive(*found.typ))
}

// declaredIdentity returns the identity of what a Java variable of a box or of String starts with.
func (in *Interpreter) declaredIdentity(decl *jvm.Var, s *scope) identity {
	if decl.Type != nil && decl.Type.Name != "String" && in.givesPrimitive(decl.Value, s) {
		return identity{origin: made}
	}
	id := in.identityOf(decl.Value, s)
	if id.origin == unshared && id.number == 0 {
		id.origin = made
	}
	return id
}

func (in *Interpreter) givesPrimitive(x jvm.Expr, s *scope) bool {
	switch x := jvm.Unparen(x).(type) {
	case *jvm.Binary:
		return true
	case *jvm.Literal:
		return x.Value != nil
	}
	return isPrimitive(in.staticType(x, s))
}

// isCached reports whether boxing a value always gives the same object.
func isCached(v Value) bool {
	n, whole := host.Integer(v)
	return whole && -128 <= n && n <= 127 || v == true || v == false
}

// sameObject is Java's == on two numbers or two strings that are equal. Known is false if the JVM leaves it open.
func (in *Interpreter) sameObject(x *jvm.Binary, left, right Value, s *scope) (same, known bool) {
	_, newLeft := jvm.Unparen(x.Left).(*jvm.New)
	_, newRight := jvm.Unparen(x.Right).(*jvm.New)
	isText := isString(left)
	if !isText && (isCached(left) && !newLeft && !newRight || in.givesPrimitive(x.Left, s) || in.givesPrimitive(x.Right, s)) {
		return true, true
	}
	a, b := in.identityOf(x.Left, s), in.identityOf(x.Right, s)
	isConstant := func(v Value, id identity) bool {
		_, written := v.(*source.Mapped)
		return id.origin == interned || written && id.origin == anywhere
	}
	switch {
	case a.number != 0 && a.number == b.number, isConstant(left, a) && isConstant(right, b):
		return true, true
	case !isText && (in.staticType(x.Left, s).Name == "" || in.staticType(x.Right, s).Name == ""):
		return false, false
	case a.origin == unshared || b.origin == unshared || a.origin != anywhere && b.origin != anywhere:
		return false, true
	case isConstant(left, a) || isConstant(right, b): // chained steps pass a string on as it is
		return false, !in.functionsMention(host.ToString(left))
	}
	return false, false
}

// functionsMention reports whether code that runs on records has a string literal, other than to compare with it.
func (in *Interpreter) functionsMention(text string) bool {
	if in.mentioned == nil {
		in.mentioned = map[string]bool{}
		for _, file := range in.files {
			jvm.Walk(file, func(node jvm.Node) bool {
				method, isMethod := node.(*jvm.Method)
				_, isLambda := node.(*jvm.Lambda)
				field, isVar := node.(*jvm.Var)
				isFunction := isLambda || isMethod && !in.entered[method] || isVar && field.Has("static")
				if isFunction {
					gatherLiterals(node, in.mentioned)
				}
				return !isFunction
			})
		}
	}
	return in.mentioned[text]
}

func gatherLiterals(code jvm.Node, texts map[string]bool) {
	compared := map[jvm.Node]bool{}
	jvm.Walk(code, func(node jvm.Node) bool {
		switch x := node.(type) {
		case *jvm.Binary:
			compared[x.Left], compared[x.Right] = true, true
		case *jvm.Call:
			if x.Name.Name == "equals" && len(x.Args) == 1 {
				compared[x.X], compared[x.Args[0]] = true, true
			}
		case *jvm.String:
			texts[x.Value.Text] = texts[x.Value.Text] || !compared[x]
		}
		return true
	})
}

// compareEqual is Java's == or != on two numbers or two strings that are equal.
func (in *Interpreter) compareEqual(x *jvm.Binary, left, right Value, s *scope) (Value, error) {
	same, known := in.sameObject(x, left, right, s)
	if known {
		return same == (x.Op.Name == "=="), nil
	}
	failure := diag.Unsupported("%s", in.Job.Code(x.Range)).
		Explain("box-identity.open", "operator", x.Op.Name, "class", typeinfo.SimpleName(host.ClassOf(left)))
	return in.absorb(failure, x.Op.Range, booleanType)
}

// warnOfIdentity warns of Java's == on a record's string or box, which compiles and seldom does what was meant.
func (in *Interpreter) warnOfIdentity(x *jvm.Binary, left, right Value, s *scope) {
	key, class := "string-identity", in.staticType(x.Left, s)
	if !isString(left) || !isString(right) {
		if rankOfType(class) < intRank || !isBox(class) || in.staticType(x.Right, s).Name != class.Name {
			return
		}
		key = "box-identity"
	}
	before, after := x.Left.Span(), x.Right.Span()
	edits := []diag.Intent{fix.Rename(source.Range{Start: before.End, End: after.Start}, ".equals("), fix.Insert(after.End, fix.Plain(")"))}
	if x.Op.Name == "!=" {
		edits = append(edits, fix.Insert(before.Start, fix.Plain("!")))
	}
	in.Job.Note(diag.Warn(x.Op.Range, key, "operator", x.Op.Name, "class", typeinfo.SimpleName(class.Name)).
		Propose(diag.Say("no-such-method.fix", "name", "equals"), edits...))
}
