package interp

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// class is one of the program's classes. All but its name and nested classes is filled in by link.
type class struct {
	decl *jvm.Class
	name string
	// scope is the inside of the class without an object. It holds the nested classes.
	scope            *scope
	outer, companion *class
	local, scala     bool

	linked     bool
	super      *class
	interfaces []*class
	// supers is all that the class extends and implements, at any depth.
	supers []typeinfo.Ref
	// declared are its own fields. Layout is the fields of an object, inherited ones first.
	declared, layout, staticLayout []*field
	methods                        map[string][]*method
	constructors                   []*method
	ownMethods                     []*method
	// structural says that objects with equal fields are equal.
	structural bool
	// hides says that a field of a Java class has the name of an inherited one.
	hides bool

	info *typeinfo.Class
	// statics holds the static fields. For a Scala object it is the object.
	statics   *object
	anonymous int
	// elsewhere holds the static fields as a dry run and a task have them.
	elsewhere [host.Running + 1]*staticCopy
}

type field struct {
	name   string
	typ    *typeinfo.Ref
	static bool
	// modifiers and the ranges are zero for a field that is generated.
	modifiers jvm.Modifiers
	at        jvm.Node
	ident     jvm.Ident
	init      jvm.Expr
}

// method is a method or a constructor: written, if it has decl, or else generated.
type method struct {
	name   string
	owner  *class
	params []param
	result *typeinfo.Ref
	decl   *jvm.Method
	// captured is the block that a local Scala method stands in.
	captured                     *scope
	generated                    func(this *object, args []Value) (Value, error)
	public, static, constructing bool
	// hidden marks a generated method that reflection need not list.
	hidden bool
}

type param struct {
	name string
	typ  typeinfo.Ref
	decl *jvm.Param
}

func (c *class) isObject() bool { return c.decl.Kind == jvm.Object }

func (c *class) isCase() bool { return c.decl.Has("case") }

// extendsTuple reports whether the class's own parent is one of Flink's tuples, whose fields it then has.
func (c *class) extendsTuple() bool {
	return c.super == nil && len(c.supers) > 0 && strings.HasPrefix(c.supers[0].Name, host.TuplePrefix)
}

// isInner reports whether objects of the class hold on to the place where they are made.
func (c *class) isInner() bool {
	return c.decl.Kind == jvm.PlainClass && (c.local || c.outer != nil && !c.decl.Has("static") &&
		!c.outer.isObject() && c.outer.decl.Kind != jvm.Interface)
}

// declare registers a class and those nested in it.
func (in *Interpreter) declare(decl *jvm.Class, name string, parent *scope, scala bool) *class {
	c := &class{decl: decl, name: name, scala: scala}
	c.scope = &scope{parent: parent, class: c}
	if enclosing := parent.enclosing(); enclosing != nil {
		c.outer = enclosing.class
	}
	in.byDecl[decl], in.classes = c, append(in.classes, c)
	if decl.Has("implicit") && decl.Kind == jvm.PlainClass {
		in.implicitClasses = append(in.implicitClasses, c)
	}
	seen := map[string]bool{}
	for _, member := range decl.Members {
		if m, ok := member.(*jvm.Method); ok {
			in.overloaded[m.Name.Name] = in.overloaded[m.Name.Name] || seen[m.Name.Name]
			seen[m.Name.Name] = true
		}
		if nested, ok := member.(*jvm.Class); ok {
			c.scope.addClass(in.declare(nested, name+"$"+nested.Name.Name, c.scope, scala))
		}
	}
	if decl.Annotation("Builder") != nil || decl.Annotation("SuperBuilder") != nil {
		builder := &jvm.Class{Kind: jvm.PlainClass, Name: jvm.Ident{Name: decl.Name.Name + "Builder"}}
		builder.Keywords = []jvm.Ident{{Name: "static"}}
		c.scope.addClass(in.declare(builder, name+"$"+builder.Name.Name, c.scope, scala))
	}
	return c
}

// link resolves a class's parents and members, once.
func (in *Interpreter) link(c *class) {
	if c.linked {
		return
	}
	c.linked, c.methods = true, map[string][]*method{}
	in.linkParents(c)
	in.linkFields(c)
	for _, member := range c.decl.Members {
		if decl, ok := member.(*jvm.Method); ok && !decl.Compact {
			c.add(in.newMethod(decl, c, c.scope))
		}
	}
	in.generateMembers(c)
	for _, parent := range append([]*class{c.super}, c.interfaces...) {
		if parent != nil {
			c.inherit(parent)
		}
	}
	in.fillDescription(c)
	in.checkAnnotations(c)
}

func (in *Interpreter) linkParents(c *class) {
	for _, written := range append([]*jvm.Type{c.decl.Extends}, c.decl.Implements...) {
		if written == nil {
			continue
		}
		ref := in.typeRef(written, c.scope)
		parent := in.byInfo[ref.Class]
		if parent != nil {
			in.describe(parent)
			if !parent.linked || len(parent.supers) >= limit.CallDepth {
				in.fail(limit.TooDeep(limit.CallDepth).At(in.written(written.Range)))
				continue
			}
			if parent.descendsFrom(c) { // a class that is its own ancestor has no parent
				continue
			}
		}
		c.supers = append(c.supers, ref)
		if parent == nil {
			continue
		}
		for _, super := range parent.supers {
			if !slices.ContainsFunc(c.supers, func(known typeinfo.Ref) bool { return known.Name == super.Name }) {
				c.supers = append(c.supers, substitute(super, parent.info.TypeParams, ref.Args))
			}
		}
		if written == c.decl.Extends {
			c.super = parent
		} else {
			c.interfaces = append(c.interfaces, parent)
		}
	}
}

func (c *class) descendsFrom(ancestor *class) bool {
	return c == ancestor || slices.ContainsFunc(c.supers, func(super typeinfo.Ref) bool { return super.Name == ancestor.name })
}

func (in *Interpreter) linkFields(c *class) {
	for _, p := range c.decl.Params {
		c.declared = append(c.declared, &field{
			name: p.Name.Name, typ: in.declaredType(p.Type, c.scope), modifiers: p.Modifiers, at: p, ident: p.Name,
		})
	}
	for _, constant := range c.decl.Constants {
		c.declared = append(c.declared, &field{name: constant.Name.Name, static: true, at: constant, ident: constant.Name})
	}
	for _, member := range c.decl.Members {
		decl, ok := member.(*jvm.Var)
		if !ok {
			continue
		}
		names := []jvm.Ident{decl.Name}
		if decl.Pattern != nil {
			names = boundNames(decl.Pattern)
		}
		for _, name := range names {
			c.declared = append(c.declared, &field{
				name: name.Name, typ: in.declaredType(decl.Type, c.scope), modifiers: decl.Modifiers, at: decl, ident: name,
				init: decl.Value, static: !c.scala && (decl.Has("static") || c.decl.Kind == jvm.Interface),
			})
		}
	}
	const visitsPerField = 4 // fields are found by going through them
	count := min(len(c.declared), 20_000)
	if err := in.Job.Budget.Search(visitsPerField * count * count); err != nil {
		in.fail(limit.Exhausted().At(in.written(c.decl.Name.Range)))
	}
	if c.extendsTuple() {
		for i := range c.supers[0].Args {
			c.layout = append(c.layout, &field{name: "f" + strconv.Itoa(i), typ: &c.supers[0].Args[i]})
		}
	}
	if c.super != nil {
		c.layout, c.hides = append(c.layout, c.super.layout...), c.super.hides
	}
	for _, trait := range c.interfaces {
		for _, f := range trait.layout {
			if !slices.Contains(c.layout, f) { // a trait may be reached by many ways
				c.layout = append(c.layout, f)
			}
		}
	}
	for _, f := range c.declared {
		if f.static {
			c.staticLayout = append(c.staticLayout, f)
		} else {
			c.hides = c.hides || !c.scala && slices.ContainsFunc(c.layout, func(other *field) bool { return other.name == f.name })
			c.layout = append(c.layout, f)
		}
	}
}

func (in *Interpreter) newMethod(decl *jvm.Method, owner *class, s *scope) *method {
	if len(decl.TypeParams) > 0 {
		s = s.child()
		s.declarations().typeParams = decl.TypeParams
	}
	return &method{
		name: decl.Name.Name, owner: owner, decl: decl, params: in.params(decl.Params, s), result: in.declaredType(decl.Result, s),
		public: owner.isPublic(decl.Modifiers), static: decl.Has("static"), constructing: decl.Constructor,
	}
}

func (in *Interpreter) params(decls []*jvm.Param, s *scope) []param {
	params := make([]param, len(decls))
	for i, decl := range decls {
		params[i] = param{name: decl.Name.Name, typ: in.typeRef(decl.Type, s), decl: decl}
	}
	return params
}

// isPublic reads the modifiers of a class or of one of its members. A local Scala method has no class.
func (c *class) isPublic(modifiers jvm.Modifiers) bool {
	if c == nil || c.scala {
		return !modifiers.Has("private") && !modifiers.Has("protected")
	}
	return modifiers.Has("public")
}

func (c *class) add(m *method) {
	m.owner = c
	if m.constructing {
		c.constructors = append(c.constructors, m)
	} else {
		c.methods[m.name], c.ownMethods = append(c.methods[m.name], m), append(c.ownMethods, m)
	}
}

// inherit adds a parent's methods after the class's own, which so win ties.
func (c *class) inherit(parent *class) {
	c.structural = c.structural || parent.structural
	for name, methods := range parent.methods {
		for _, m := range methods {
			if !slices.Contains(c.methods[name], m) {
				c.methods[name] = append(c.methods[name], m)
			}
		}
	}
}

func (c *class) methodFor(decl *jvm.Method) *method {
	return c.ownMethods[slices.IndexFunc(c.ownMethods, func(m *method) bool { return m.decl == decl })]
}

// isDrafted reports whether a class is a guess, which is parsed as if it stood after the job's text.
func (in *Interpreter) isDrafted(c *class) bool { return c.decl.Range.End > len(in.Job.Text) }

// fullyKnown reports whether the class can have no member that we do not see.
func (in *Interpreter) fullyKnown(c *class) bool {
	for _, super := range c.supers {
		if super.Class == nil && typeinfo.SimpleName(super.Name) != "Serializable" {
			return false
		}
	}
	unreadable := func(member jvm.Stmt) bool { _, bad := member.(*jvm.Bad); return bad }
	return !c.scala && !in.isDrafted(c) && c.decl.Kind != jvm.Interface && !c.decl.Has("abstract") &&
		len(c.decl.Annotations) == 0 &&
		!slices.ContainsFunc(c.decl.Members, unreadable)
}

func (c *class) memberNames() []string {
	var names []string
	for _, f := range slices.Concat(c.layout, c.staticLayout) {
		names = append(names, f.name)
	}
	for _, m := range c.ownMethods {
		names = append(names, m.name)
	}
	return names
}
