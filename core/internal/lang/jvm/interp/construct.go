package interp

import (
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// staticsOf returns a class's static fields, or a Scala object, initializing them at the first use.
func (in *Interpreter) staticsOf(c *class) (*object, error) {
	if c.statics != nil {
		return c.statics, nil
	}
	in.link(c)
	// A class is initialized only once, so it is done for real even if a dry run is the first to need it.
	phase, guessing, trying := in.Phase, in.guessing, in.trying
	in.Phase, in.guessing, in.trying = host.Building, 0, 0
	defer func() { in.Phase, in.guessing, in.trying = phase, guessing, trying }()
	if c.isObject() {
		c.statics = in.allocate(c, nil)
		return c.statics, in.initialize(c, c.statics, nil)
	}
	c.statics = in.withFields(c, c.staticLayout, nil)
	if err := in.makeConstants(c); err != nil || c.scala {
		return c.statics, err
	}
	err := in.runInitializers(c, c.statics, c.scope, true)
	in.copyStatics(c)
	return c.statics, err
}

func (in *Interpreter) makeConstants(enum *class) error {
	for i, constant := range enum.decl.Constants {
		args, err := in.args(constant.Args, enum.scope)
		if err != nil {
			return err
		}
		c := enum
		if constant.Body != nil {
			c = in.localClass(constant.Body, enum.scope)
			in.link(c)
			c.super, c.layout, c.supers = enum, append(enum.layout[:len(enum.layout):len(enum.layout)], c.layout...),
				append(c.supers, typeinfo.Ref{Name: enum.name, Class: enum.info})
			c.inherit(enum)
		}
		made := in.allocate(c, nil)
		made.constant = host.Enum{Class: enum.name, Name: constant.Name.Name, Ordinal: i}
		enum.statics.SetField(constant.Name.Name, made)
		if constructor := in.choose(enum.constructors, args); constructor != nil {
			if _, err := in.invokeWith(constructor, made, args); err != nil {
				return err
			}
		}
	}
	return nil
}

// initialize runs the parent's constructor with the given arguments, then a class's initializers.
func (in *Interpreter) initialize(c *class, this *object, superArgs []host.Arg) error {
	inside := in.inside(c, this)
	if len(c.decl.SuperArgs) > 0 {
		var err error
		if superArgs, err = in.args(c.decl.SuperArgs, inside); err != nil {
			return err
		}
	}
	if c.super == nil {
		if c.decl.Extends != nil && isThrowable(c.decl.Extends.Name) {
			this.exception = newException(this.class.name, superArgs)
			this.exception.Own, this.exception.Failure.Class = this, this.class.name
		}
		for i, arg := range superArgs {
			this.superArgs = append(this.superArgs, arg.Value)
			if c.extendsTuple() {
				this.SetField("f"+strconv.Itoa(i), arg.Value)
			}
		}
	} else if constructor := in.choose(c.super.constructors, superArgs); constructor != nil {
		if _, err := in.invokeWith(constructor, this, superArgs); err != nil {
			return err
		}
	}
	for _, trait := range c.interfaces {
		if err := in.runInitializers(trait, this, in.inside(trait, this), false); err != nil {
			return err
		}
	}
	return in.runInitializers(c, this, inside, false)
}

// inside returns the scope of a class's members for an object, which may be nil.
func (in *Interpreter) inside(c *class, this *object) *scope {
	s := &scope{parent: c.scope.parent, class: c, this: this}
	if this != nil && this.captured != nil && c.isInner() {
		s.parent = this.captured
	}
	return s
}

func (in *Interpreter) runInitializers(c *class, target *object, s *scope, static bool) error {
	for _, member := range c.decl.Members {
		var err error
		switch member := member.(type) {
		case *jvm.Var:
			if member.Value != nil && static == (!c.scala && (member.Has("static") || c.decl.Kind == jvm.Interface)) {
				err = in.initializeField(member, target, s)
			}
		case *jvm.Initializer:
			if member.Static == static {
				_, err = in.exec(member.Body, s)
			}
		case *jvm.Method, *jvm.Class:
		default:
			if c.scala {
				_, err = in.exec(member, s)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (in *Interpreter) initializeField(decl *jvm.Var, target *object, s *scope) error {
	block := s.child()
	if err := in.declareVar(decl, block); err != nil {
		return err
	}
	for _, v := range block.vars {
		target.seenAs(s.class).SetField(v.name, v.value)
	}
	return nil
}

// construct runs the body of a constructor that is written, after the one that it calls or implies.
func (in *Interpreter) construct(m *method, frame *scope) error {
	stmts := m.decl.Body.Stmts
	var first *jvm.Call
	if len(stmts) > 0 {
		if stmt, ok := stmts[0].(*jvm.ExprStmt); ok {
			first, _ = stmt.X.(*jvm.Call)
		}
	}
	var args []host.Arg
	var err error
	delegates := first != nil && first.X == nil && (first.Name.Name == "this" || first.Name.Name == "super")
	if delegates {
		if args, err = in.args(first.Args, frame); err != nil {
			return err
		}
		stmts = stmts[1:]
	}
	if !delegates || first.Name.Name == "super" {
		err = in.initialize(m.owner, frame.this, args)
	} else if other := in.choose(m.owner.constructors, args); other != nil {
		_, err = in.invokeWith(other, frame.this, args)
	}
	if err == nil {
		_, err = in.run(stmts, frame)
	}
	return err
}

func (in *Interpreter) instantiate(c *class, constructor *method, args []Value, captured *scope) (Value, error) {
	this := in.allocate(c, captured)
	_, err := in.invoke(constructor, this, args)
	return this, err
}

// localClass returns a class that is declared in a block or by new, which keeps its identity between runs of that code.
func (in *Interpreter) localClass(decl *jvm.Class, s *scope) *class {
	if c := in.byDecl[decl]; c != nil {
		return c
	}
	name := "Main$1"
	if enclosing := s.enclosing(); enclosing != nil {
		enclosing.class.anonymous++
		name = enclosing.class.name + "$" + strconv.Itoa(enclosing.class.anonymous)
	}
	c := in.declare(decl, name+decl.Name.Name, s, in.scala)
	c.local = true
	return c
}

func (in *Interpreter) evalNew(x *jvm.New, s *scope, assigning *host.Variable) (Value, error) {
	args, err := in.args(x.Args, s)
	if err != nil {
		return nil, err
	}
	t := in.typeRef(x.Type, s)
	in.declareArguments(jvm.SimpleName(x.Type.Name), args, x.Args, s)
	if x.Body != nil {
		this := in.allocate(in.localClass(x.Body, s), s)
		if collection, ok := in.doubleBraced(x, t, args); ok {
			return in.runDoubleBraces(x, collection, s)
		}
		return this, in.initialize(this.class, this, args)
	}
	c := in.call(x, "new", x.Type.Range)
	c.Args, c.Parens, c.TypeArgs, c.Assigning = args, x.Parens, t.Args, assigning
	switch {
	case t.Dims > 0:
		return in.filledArray(t, []Value{c.Arg(0)})
	case t.Class != nil:
		return in.newObject(in.byInfo[t.Class], c, s)
	case in.Library.Declares(t.Name) && len(in.Library.Overloads(t.Name, "new")) > 0:
		return in.callStatic(c, t.Name)
	case isThrowable(t.Name):
		return newException(t.Name, c.Args), nil
	}
	return in.callForeign(t, c, t)
}

// doubleBraced returns the collection of new HashMap<>() {{ put(..); }}.
func (in *Interpreter) doubleBraced(x *jvm.New, t typeinfo.Ref, args []host.Arg) (Value, bool) {
	if !strings.HasPrefix(t.Name, "java.util.") || len(in.Library.Overloads(t.Name, "new")) == 0 {
		return nil, false
	}
	c := in.call(x, "new", x.Type.Range)
	c.Args = args
	collection, _, err := in.CallStatic(c, t.Name)
	return collection, err == nil
}

func (in *Interpreter) runDoubleBraces(x *jvm.New, collection Value, s *scope) (Value, error) {
	s = s.child()
	s.declare(implicitReceiver, collection, nil)
	for _, member := range x.Body.Members {
		if initializer, ok := member.(*jvm.Initializer); ok {
			if _, err := in.exec(initializer.Body, s); err != nil {
				return nil, err
			}
		}
	}
	return collection, nil
}

// implicitReceiver names the native object that unqualified calls go to.
const implicitReceiver = "<receiver>"

func (in *Interpreter) newObject(class *class, c *host.Call, s *scope) (Value, error) {
	in.link(class)
	self := typeinfo.Ref{Name: class.name, Class: in.describe(class)}
	var captured *scope
	if class.isInner() {
		captured = s
		if in.lacksOuter(class, c, s) {
			return in.absorb(in.needsStatic(class, c), c.Range, self)
		}
	}
	constructor := in.choose(class.constructors, c.Args)
	if constructor == nil {
		return in.absorb(in.inapplicable(class, class.constructors, c), c.NameRange, self)
	}
	if constructor.decl != nil && constructor.decl.Has("private") {
		_ = in.checkAccess(class, class.decl.Name.Name, c.NameRange, s) // it is in the job
	}
	args, err := in.arrange(constructor, c.Args)
	if err != nil {
		return nil, err
	}
	return in.instantiate(class, constructor, args, captured)
}

// lacksOuter reports whether an object of a member class is made where there is no object for it to belong to.
func (in *Interpreter) lacksOuter(class *class, c *host.Call, s *scope) bool {
	if written, ok := c.Syntax.(*jvm.New); class.local || in.scala || !ok || written.Qualified {
		return false
	}
	for ; s != nil; s = s.parent {
		if s.this != nil && s.this.class.descendsFrom(class.outer) && s.this != s.this.class.statics {
			return false
		}
	}
	return true
}

func (in *Interpreter) needsStatic(class *class, c *host.Call) *diag.Failure {
	at := class.info.Range.Start
	if keywords := class.decl.Keywords; len(keywords) > 0 {
		at = keywords[len(keywords)-1].Range.End + 1
	}
	return diag.CompileError("non-static variable this cannot be referenced from a static context").
		Explain("inner-class-needs-static", "class", class.decl.Name.Name).
		See(class.info.NameRange, diag.Say("inner-class-needs-static.declared")).
		Propose(diag.Say("inner-class-needs-static.fix"), fix.Insert(at, fix.Plain("static "))).At(c.Range)
}

func (in *Interpreter) evalNewArray(x *jvm.NewArray, s *scope) (Value, error) {
	t := in.typeRef(x.Type, s)
	if len(x.Lengths) > 0 {
		lengths, err := in.evalAll(x.Lengths, s)
		if err != nil {
			return nil, err
		}
		array, err := in.filledArray(t, lengths)
		if err != nil {
			return in.absorb(err, x.Range, t)
		}
		return array, nil
	}
	items, err := in.evalAll(x.Elements, s)
	array := &host.Array{Items: items}
	for _, element := range x.Elements {
		array.Ranges = append(array.Ranges, element.Span())
	}
	return in.coerce(array, &t), err
}

func (in *Interpreter) filledArray(t typeinfo.Ref, lengths []Value) (Value, error) {
	if unknown, ok := lengths[0].(*host.Unknown); ok {
		return retyped(unknown, t), nil
	}
	length, _ := host.Integer(lengths[0])
	if length < 0 {
		return nil, host.Throw("java.lang.NegativeArraySizeException", "%d", length)
	}
	const header = 2 // so that empty arrays count too
	if err := in.AllocateItems(min(length, 1<<32) + header); err != nil {
		return nil, err
	}
	t.Dims--
	array := &host.Array{Elem: t, Items: make([]Value, length)}
	for i := range array.Items {
		array.Items[i] = host.Zero(t)
		if len(lengths) > 1 {
			var err error
			if array.Items[i], err = in.filledArray(t, lengths[1:]); err != nil {
				return nil, err
			}
		}
	}
	return array, nil
}
