package interp

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

func (c *class) outermost() *class {
	for c.outer != nil {
		c = c.outer
	}
	return c
}

// checkAccess refuses the use of a private member of a Java class from outside the top-level class that holds it.
func (in *Interpreter) checkAccess(owner *class, member string, at source.Range, s *scope) *diag.Failure {
	inside := s.enclosing()
	if in.scala || in.Phase == host.Running || inside == nil || in.isDrafted(owner) || inside.class.outermost() == owner.outermost() ||
		len(owner.decl.Annotations) > 0 && member == owner.decl.Name.Name || in.isDrafted(inside.class) {
		return nil
	}
	failure := diag.CompileError("%s has private access in %s", member, strings.ReplaceAll(owner.name, "$", ".")).At(at).
		Explain("private-access", "name", member, "class", owner.decl.Name.Name)
	in.fail(failure)
	return failure
}

// ownerOf returns the program's class whose members a value has, or nil.
func (in *Interpreter) ownerOf(target Value) *class {
	switch target := target.(type) {
	case *object:
		return target.class
	case classRef:
		in.link(target.class)
		return target.class
	case *host.Unknown:
		if target.Type.Dims == 0 {
			return in.byInfo[target.Type.Class]
		}
	}
	return nil
}

func (in *Interpreter) checkFieldAccess(target Value, x *jvm.Select, s *scope) {
	if in.Phase == host.Running {
		return
	}
	owner := in.ownerOf(target)
	if owner == nil || owner.hides {
		return
	}
	for _, f := range owner.declared {
		if f.name != x.Name.Name || !f.modifiers.Has("private") {
			continue
		}
		getter := "get" + capitalize(f.name)
		if failure := in.checkAccess(owner, f.name, x.Name.Range, s); failure != nil && len(owner.methods[getter]) > 0 {
			failure.Propose(diag.Say("no-such-method.fix", "name", getter+"()"), fix.Rename(x.Name.Range, getter+"()"))
		}
	}
}

func (in *Interpreter) checkMethodAccess(target Value, x *jvm.Call, s *scope) {
	owner := in.ownerOf(target)
	if owner == nil {
		return
	}
	methods := owner.methods[x.Name.Name]
	if len(methods) == 1 && methods[0].decl != nil && methods[0].decl.Has("private") && in.fullyKnown(owner) {
		_ = in.checkAccess(methods[0].owner, x.Name.Name+"()", x.Name.Range, s) // it is in the job
	}
}
