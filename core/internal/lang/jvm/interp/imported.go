package interp

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// importedValue reads a static member that is in scope by an import, written or implied.
func (in *Interpreter) importedValue(x *jvm.Name, s *scope) (Value, bool, error) {
	for _, c := range in.classes {
		if c.decl.Name.Name != "" && in.importsMember(c, x.Name) {
			if found, ok, err := in.staticSlot(c, x.Name); err != nil {
				return nil, false, err
			} else if ok {
				return *found.value, true, nil
			}
		}
	}
	if classes := in.importing(x.Name); len(classes) > 0 && (in.scala || in.Library.Overloads(classes[0], x.Name)[0].Field) {
		v, err := in.callStatic(in.call(x, x.Name, x.Range), classes...)
		return v, true, err
	}
	for ; s != nil; s = s.parent {
		if s.class == nil {
			continue
		}
		if logger, ok := lombokLogger(s.class, x.Name); ok {
			return logger, true, nil
		}
		if in.scala && in.Library.Responds(in.receiverIn(s), x.Name) {
			c := in.call(x, x.Name, x.Range)
			c.Receiver = in.receiverIn(s)
			v, err := in.callNative(c)
			return v, true, err
		}
	}
	return nil, false, nil
}

// receiverIn returns the object that the members of a class's scope belong to.
func (in *Interpreter) receiverIn(s *scope) Value {
	switch {
	case s.this != nil:
		return s.this
	case s.class.statics != nil:
		return s.class.statics
	}
	return nil
}

// importing returns the native classes that bring a static member of this name into scope.
func (in *Interpreter) importing(name string) []string {
	if imported := in.imports.named[name]; imported != nil {
		owner := in.Library.Find(strings.TrimSuffix(imported.Path, "."+name))
		if owner != "" && in.Library.HasStatic(owner, name) {
			return []string{owner}
		}
	}
	classes := in.Library.Importing(name)
	for _, wildcard := range in.imports.wildcards {
		if owner := in.Library.Find(wildcard.Path); owner != "" && in.Library.HasStatic(owner, name) {
			classes = append(classes, owner)
		}
	}
	return classes
}

// packageRoots are the first parts of the package names that programs spell out.
var packageRoots = []string{"java", "javax", "scala", "org", "com", "net", "io", "cn", "de", "edu"}

func (in *Interpreter) undeclared(x *jvm.Name, s *scope) (Value, error) {
	if in.scala && x.Name == "math" {
		return libraryRef{"scala.math.package"}, nil
	}
	if jvm.IsPlaceholder(x.Name) {
		unknown := host.Foreign(typeinfo.Ref{}, x.Name)
		unknown.Failure.At(x.Range).Explain("left-out", "what", x.Name)
		return unknown, nil
	}
	if slices.Contains(packageRoots, x.Name) {
		return packageRef{x.Name}, nil
	}
	visible := s.visible()
	if v, ok := in.observer.Undeclared(x, visible); ok {
		in.top.declare(x.Name, v, nil)
		return v, nil
	}
	if imported := in.imports.named[x.Name]; imported != nil && !imported.Static {
		return packageRef{imported.Path}, nil
	}
	if in.mayComeFromElsewhere(x.Name, s) || isCapitalized(x.Name) && in.Nearest(x.Name, visible) == "" {
		unknown := host.Foreign(typeinfo.Ref{}, x.Name)
		unknown.Failure.At(x.Range)
		return unknown, nil
	}
	return in.absorb(in.notFound("variable", x.Name, x.Range, visible), x.Range, typeinfo.Ref{})
}

// mayComeFromElsewhere reports whether an import or a parent that we cannot see may declare a name.
func (in *Interpreter) mayComeFromElsewhere(name string, s *scope) bool {
	if in.imports.named[name] != nil {
		return true
	}
	for _, wildcard := range in.imports.wildcards {
		if (wildcard.Static || in.scala) && !strings.HasPrefix(wildcard.Path, "org.apache.flink.") {
			return true
		}
	}
	for ; s != nil; s = s.parent {
		if s.class != nil && slices.ContainsFunc(s.class.supers, func(super typeinfo.Ref) bool { return super.Class == nil }) {
			return true
		}
	}
	return false
}

func (in *Interpreter) notFound(kind, name string, at source.Range, known []string) *diag.Failure {
	failure := diag.CompileError("cannot find symbol\n  symbol:   %s %s", kind, name)
	if in.scala {
		failure = diag.CompileError("not found: value %s", name)
	}
	nearest := in.Nearest(name, known)
	if nearest == "" {
		return failure.At(at).Explain("undeclared-name", "name", name)
	}
	return failure.At(at).Explain("undeclared-name.nearest", "name", name, "nearest", nearest).
		Propose(diag.Say("no-such-method.fix", "name", nearest), fix.Rename(at, nearest))
}
