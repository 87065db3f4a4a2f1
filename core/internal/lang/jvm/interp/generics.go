package interp

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// These are javac's refusals of type arguments. They are made only where both are String or a box, which leaves no doubt.

// clash returns the first place at which the type arguments of two types are different final classes.
func clash(have, want typeinfo.Ref) (a, b typeinfo.Ref, found bool) {
	if isFinalClass(have) && isFinalClass(want) {
		return have, want, have.Name != want.Name
	}
	if len(have.Args) == len(want.Args) {
		for i := range have.Args {
			if a, b, found = clash(have.Args[i], want.Args[i]); found {
				return a, b, true
			}
		}
	}
	return a, b, false
}

func (in *Interpreter) refuseClash(have, want typeinfo.Ref, at source.Range) {
	if a, b, found := clash(have, want); found {
		in.fail(diag.CompileError("incompatible types: %s cannot be converted to %s", a.Name, b.Name).At(in.written(at)).
			Explain("incompatible-types.argument", "actual", typeinfo.SimpleName(a.Name), "wanted", typeinfo.SimpleName(b.Name)))
	}
}

// checkTypeArguments compares those of a variable with those of its value.
func (in *Interpreter) checkTypeArguments(decl *jvm.Var, declared typeinfo.Ref, s *scope) {
	if len(declared.Args) == 0 || decl.Value == nil {
		return
	}
	have := in.staticType(decl.Value, s)
	if have.Name == declared.Name || in.Library.IsA(have.Name, host.DataStreamClass) && in.Library.IsA(declared.Name, host.DataStreamClass) {
		in.refuseClash(have, declared, decl.Value.Span())
	}
}

// checkCall makes the checks of a Java call that its receiver's value cannot.
func (in *Interpreter) checkCall(target Value, x *jvm.Call, s *scope) {
	in.checkMethodAccess(target, x, s)
	_, isStream := target.(host.Stream)
	_, isList := target.(*host.List)
	name := x.Name.Name
	if len(x.Args) != 1 || !(isList && name == "add" || isStream && (name == "map" || name == "flatMap" || name == "filter")) {
		return
	}
	owner := in.staticType(x.X, s)
	if len(owner.Args) != 1 {
		return
	}
	if isList {
		if in.hasDeclaredType(x.X, s) {
			in.refuseClash(boxed(in.staticType(x.Args[0], s)), owner.Args[0], x.Args[0].Span())
		}
		return
	}
	takes, _ := (&typer{in, s, 2}).ofFunction(x.Args[0])
	in.refuseClash(owner.Args[0], takes, x.Args[0].Span())
}

func (in *Interpreter) hasDeclaredType(x jvm.Expr, s *scope) bool {
	name, ok := x.(*jvm.Name)
	if !ok {
		return false
	}
	found, _, _ := in.findSlot(name.Name, s)
	return found.typ != nil
}
