package interp

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// imports are those of all files, taken together.
type imports struct {
	named     map[string]*jvm.Import
	wildcards []*jvm.Import
	resolved  map[string]string
}

func (im *imports) add(list []*jvm.Import) {
	for _, imported := range list {
		name := jvm.SimpleName(imported.Path)
		if imported.Alias != "" {
			name = imported.Alias
		}
		if imported.Wildcard {
			im.wildcards = append(im.wildcards, imported)
		} else if im.named[name] == nil {
			im.named[name] = imported
		}
	}
}

// scalaTypes are the names that Scala gives to Java's types.
var scalaTypes = map[string]string{
	"Int": "int", "Long": "long", "Double": "double", "Float": "float", "Short": "short", "Byte": "byte", "Char": "char",
	"Boolean": "boolean", "Unit": "void", "Any": host.ObjectClass, "AnyRef": host.ObjectClass, "AnyVal": host.ObjectClass,
}

// className returns the qualified name of a class that the program does not declare. It is a native's if there is one.
func (in *Interpreter) className(written string) string {
	name, known := in.imports.resolved[written]
	if !known {
		name = in.lookUpClassName(written)
		in.imports.resolved[written] = name
	}
	return name
}

func (in *Interpreter) lookUpClassName(written string) string {
	first, rest, dotted := strings.Cut(written, ".")
	if imported := in.imports.named[first]; imported != nil {
		written = imported.Path
		if dotted {
			written += "." + rest
		}
	} else if builtIn, ok := scalaTypes[written]; ok && in.scala {
		return builtIn
	} else {
		for _, wildcard := range in.imports.wildcards {
			if name := wildcard.Path + "." + written; in.Library.Declares(name) && in.Job.Has(in.Library.Releases(name)) {
				return name
			}
		}
	}
	if name := in.Library.Find(written); name != "" {
		return name
	}
	return written
}

// findClass returns the class of the program that a simple or dotted name means, or nil.
func (in *Interpreter) findClass(name string, s *scope) *class {
	first, rest, dotted := strings.Cut(name, ".")
	c := in.visibleClass(first, s)
	for c == nil && dotted && !isCapitalized(first) {
		first, rest, dotted = strings.Cut(rest, ".")
		if c = in.top.classNamed(first); c != nil && !strings.HasPrefix(name, c.name) {
			c = nil
		}
	}
	if c == nil && dotted && !in.Library.Declares(in.className(strings.TrimSuffix(name, "."+rest))) {
		return in.top.classNamed(jvm.SimpleName(name)) // a member of a missing class, drafted or added without it
	}
	for c != nil && dotted {
		first, rest, dotted = strings.Cut(rest, ".")
		c = in.memberClass(c, first)
	}
	return c
}

func (in *Interpreter) visibleClass(name string, s *scope) *class {
	for ; s != nil; s = s.parent {
		if c := s.classNamed(name); c != nil {
			return c
		}
		if s.class != nil {
			if c := in.memberClass(s.class, name); c != nil {
				return c
			}
		}
	}
	if !isCapitalized(name) {
		return nil
	}
	// A class that is nested in another of the program's may have been imported.
	if imported := in.imports.named[name]; imported != nil || len(in.imports.wildcards) > 0 {
		for _, c := range in.classes {
			if c.decl.Name.Name == name && c.outer != nil && in.importsMember(c.outer, name) {
				return c
			}
		}
	}
	return nil
}

// importsMember reports whether an import names a member of one of the program's classes.
func (in *Interpreter) importsMember(c *class, member string) bool {
	if imported := in.imports.named[member]; imported != nil {
		return strings.HasSuffix("."+imported.Path, "."+c.decl.Name.Name+"."+member)
	}
	return slices.ContainsFunc(in.imports.wildcards, func(w *jvm.Import) bool { return jvm.SimpleName(w.Path) == c.decl.Name.Name })
}

func (in *Interpreter) memberClass(c *class, name string) *class {
	if c.companion != nil {
		if member := c.companion.scope.classNamed(name); member != nil {
			return member
		}
	}
	for ; c != nil; c = c.super {
		if member := c.scope.classNamed(name); member != nil {
			return member
		}
	}
	return nil
}

func isCapitalized(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// typeRef resolves a type. The result has no name for nil, which is a type left to inference.
func (in *Interpreter) typeRef(t *jvm.Type, s *scope) typeinfo.Ref {
	if t == nil {
		return typeinfo.Ref{}
	}
	ref, known := in.refs[t]
	if !known {
		ref = in.resolveType(t, s)
		in.refs[t] = ref
	}
	return ref
}

func (in *Interpreter) typeRefs(types []*jvm.Type, s *scope) []typeinfo.Ref {
	var refs []typeinfo.Ref
	for _, t := range types {
		refs = append(refs, in.typeRef(t, s))
	}
	return refs
}

// declaredType is typeRef for a variable, whose type is nil if it is inferred.
func (in *Interpreter) declaredType(t *jvm.Type, s *scope) *typeinfo.Ref {
	if t == nil || t.Name == "val" { // Lombok's
		return nil
	}
	ref := in.typeRef(t, s)
	return &ref
}

func (in *Interpreter) resolveType(t *jvm.Type, s *scope) typeinfo.Ref {
	ref := typeinfo.Ref{Name: t.Name, Args: in.typeRefs(t.Args, s), Dims: t.Dims}
	switch {
	case t.Name == "?" && len(ref.Args) == 1:
		return ref.Args[0]
	case t.Name == "?" || t.Name == "_":
		return typeinfo.Ref{Name: host.ObjectClass}
	case in.scala && t.Name == "Array" && len(ref.Args) == 1:
		ref = ref.Args[0]
		ref.Dims += 1 + t.Dims
	case host.Unbox(t.Name) == t.Name || t.Name == "void" || isTypeParam(t.Name, s):
	default:
		if c := in.findClass(t.Name, s); c != nil {
			ref.Name, ref.Class = c.name, in.describe(c)
		} else {
			ref.Name = in.className(t.Name)
		}
	}
	return ref
}

func isTypeParam(name string, s *scope) bool {
	named := func(param jvm.Ident) bool { return param.Name == name }
	for ; s != nil; s = s.parent {
		if s.locals != nil && slices.ContainsFunc(s.locals.typeParams, named) ||
			s.class != nil && slices.ContainsFunc(s.class.decl.TypeParams, named) {
			return true
		}
	}
	return false
}

// substitute puts type arguments in place of a class's parameters.
func substitute(t typeinfo.Ref, params []string, args []typeinfo.Ref) typeinfo.Ref {
	if i := slices.Index(params, t.Name); i >= 0 && i < len(args) {
		arg := args[i]
		arg.Dims += t.Dims
		return arg
	}
	t.Args = slices.Clone(t.Args)
	for i := range t.Args {
		t.Args[i] = substitute(t.Args[i], params, args)
	}
	return t
}

// isInstance is instanceof, for a value that is known.
func (in *Interpreter) isInstance(v Value, t typeinfo.Ref) bool {
	switch v := v.(type) {
	case nil:
		return false
	case *host.Array:
		return t.Dims > 0 || t.Name == host.ObjectClass
	case *host.Exception:
		if v.Own != nil {
			return in.isInstance(v.Own, t)
		}
		return t.Class == nil && exceptionIsA(v.Failure.Class, t.Name)
	case *object:
		if v.exception != nil && t.Class == nil && slices.ContainsFunc(v.class.supers, func(super typeinfo.Ref) bool {
			return super.Class == nil && isThrowable(super.Name) && exceptionIsA(super.Name, t.Name)
		}) {
			return true
		}
		in.link(v.class)
		return t.Dims == 0 && (t.Name == host.ObjectClass || v.class.name == t.Name ||
			slices.ContainsFunc(v.class.supers, func(super typeinfo.Ref) bool { return super.Name == t.Name }))
	}
	return t.Dims == 0 && (t.Name == host.ObjectClass || in.Library.IsA(host.ClassOf(v), host.Box(t.Name)))
}

// coerce converts a value as storing it in a variable of the type does.
func (in *Interpreter) coerce(v Value, t *typeinfo.Ref) Value {
	if t == nil || t.Name == "" {
		return v
	}
	switch v := v.(type) {
	case int32, int64, float32, int16, int8, host.Char:
		return host.Cast(v, host.Unbox(t.Name))
	case *host.Unknown:
		return retyped(v, *t)
	case *lambda:
		if v.declared.Name == "" {
			v.declared = *t
		}
	case *host.Array:
		if v.Elem.Name == "" && t.Dims > 0 {
			v.Elem = *t
			v.Elem.Dims--
			for i, item := range v.Items {
				v.Items[i] = in.coerce(item, &v.Elem)
			}
		}
	case *host.Tuple:
		for i := 0; v.Scala && i < min(len(v.Items), len(t.Args)); i++ {
			v.Items[i] = in.coerce(v.Items[i], &t.Args[i])
		}
	}
	return v
}

// retyped returns an Unknown with a declared type, unless that says less than its own.
func retyped(u *host.Unknown, t typeinfo.Ref) *host.Unknown {
	vague := t.Name == host.ObjectClass || len(t.Name) == 1 && t.Class == nil
	if vague && t.Dims == 0 || t.Name == u.Type.Name && t.Dims == u.Type.Dims && len(t.Args) == 0 {
		return u
	}
	return &host.Unknown{Type: t, Failure: u.Failure, Foreign: u.Foreign, Step: "as", Operands: []Value{u}}
}

// fits returns how badly a value suits a parameter of one of the program's methods: 0 is best, and -1 is not at all.
func (in *Interpreter) fits(v Value, t typeinfo.Ref) int {
	const loosely = 8
	class := host.ClassOf(v)
	_, numeric := host.Number(v)
	switch primitive := host.Unbox(t.Name); {
	case v == nil && primitive == t.Name && t.Dims == 0 && !in.scala:
		if in.Phase == host.Running { // a box that is null, and that throws once it is passed
			return loosely * 4
		}
		return -1
	case class == host.Box(t.Name) && dimsOf(v) == t.Dims:
		return 0
	case v == nil || class == "" || t.Name == "" || t.Name == host.ObjectClass:
		return loosely
	case primitive != "" && t.Dims == 0:
		if widening := rankOf(host.Box(primitive)) - rankOf(class); rankOf(class) > 0 && widening >= 0 {
			return 1 + widening
		}
		if _, unknown := v.(*host.Unknown); unknown || numeric && in.scala && primitive != "boolean" {
			return loosely * 2
		}
		return -1
	case in.isInstance(v, t):
		return 1
	case t.Name == host.StringClass && t.Dims == 0 && (numeric || v == true || v == false):
		return -1
	}
	return loosely * 2
}

// dimsOf returns the dimensions of a value's type. It spares a map the sorting that finding its whole type would take.
func dimsOf(v Value) int {
	if _, isMap := v.(*host.Map); isMap {
		return 0
	}
	return host.RefOf(v).Dims
}
