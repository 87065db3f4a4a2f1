// Package interp runs the syntax trees of Java and Scala programs. It knows the two languages and Lombok; every library
// class, the JDK's included, is a native that it reaches through package host.
//
// There is no separate type checker. Instead a value that cannot be computed becomes a typed host.Unknown and evaluation
// goes on, so that later calls are still checked. The same means serve to dry-run a function on an unknown record,
// which takes both sides of every branch and so learns the type that the compiler would infer.
//
// Start reading at [Interpreter.Start]. Statements are run by exec and expressions by eval; send makes each call with a
// receiver, and absorb decides what a failure comes to.
package interp

import (
	"errors"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Value is a value of the running program.
type Value = host.Value

// Observer follows a run, and supplies what the program leaves out.
type Observer interface {
	// Assigned is told of each variable that is set while building, and returns the value that it is to hold.
	Assigned(variable host.Variable, v Value) Value
	// Blocked is told of each native call that failed or met an Unknown while building.
	Blocked(c *host.Call, result *host.Unknown)
	// Supply is asked before a call is made while building, and may replace a receiver or an argument that is foreign.
	Supply(c *host.Call)
	// Unassigned is told of a native that a statement or an entry point gives, and that no variable holds.
	Unassigned(v Value, written jvm.Node)
	// Foreign is told of each use of a class that nobody declares. A field is written by a call named "field=".
	Foreign(class string, c *host.Call)
	// Undeclared may give a value to a name that the program does not declare.
	Undeclared(name *jvm.Name, visible []string) (Value, bool)
	// Unreadable returns the failure of a statement that could not be parsed.
	Unreadable(bad *jvm.Bad) *diag.Failure
}

// Interpreter runs one program.
type Interpreter struct {
	*host.Machine
	// AssumedCondition is the first condition or loop that depends on something unknown, and for which a way was picked.
	AssumedCondition source.Range

	observer Observer
	scala    bool

	files []*jvm.File
	// syntax remembers what SyntaxAt has found.
	syntax map[source.Range]jvm.Node
	// top holds the top-level classes. The scope of each file lies within it.
	top     *scope
	classes []*class
	// implicitClasses are those among them that Scala wraps a value in to find it a method.
	implicitClasses []*class
	byDecl          map[*jvm.Class]*class
	byInfo          map[*typeinfo.Class]*class
	refs            map[*jvm.Type]typeinfo.Ref
	imports         imports
	// classNames remembers the names that mean a library class, since finding that out means ruling out all else.
	classNames map[*jvm.Name]Value
	// nearestClasses remembers, for each class that nobody declares, the native of nearly that name.
	nearestClasses map[string]string
	// typesWritten holds where the type of each of main's variables stands.
	typesWritten map[*typeinfo.Ref]source.Range
	// keys holds the keys of objects with an equals of their own, by hashCode.
	keys map[int32][]*sharedKey

	// used remembers what usesOf has found.
	used map[jvm.Node]uses
	// identities counts the objects that have been told apart, and mentioned is what functionsMention has found.
	identities uint32
	mentioned  map[string]bool
	// overloaded holds the names of the methods and classes for whose calls the declared types of the arguments matter.
	overloaded map[string]bool
	// staticCopiers make the static fields of each phase but the first.
	staticCopiers [host.Running + 1]*copier
	// lastNull is the latest expression that gave null, by which an exception names it.
	lastNull struct {
		x jvm.Expr
		s *scope
	}
	// lastThrown is the latest exception that the program threw. Only its failure travels.
	lastThrown *host.Exception
	// unprinted is the failure of a toString whose caller could take no error.
	unprinted error

	depth, calls int
	// trying counts the try blocks with a catch clause that are being run.
	trying int
	// carried and label belong to the jump that is under way.
	carried Value
	label   string
	// guessing counts the branches that are being taken on an unknown condition, and maybe holds what they returned.
	guessing int
	maybe    Value
	entered  map[*jvm.Method]bool
}

// The jumps, which travel as errors.
var (
	errReturn   = errors.New("return")
	errBreak    = errors.New("break")
	errContinue = errors.New("continue")
	errYield    = errors.New("yield")
)

// New returns an interpreter without classes, and makes it the machine's Program.
func New(machine *host.Machine, observer Observer) *Interpreter {
	in := &Interpreter{
		Machine: machine, observer: observer, scala: machine.Scala(), top: &scope{},
		byDecl: map[*jvm.Class]*class{}, byInfo: map[*typeinfo.Class]*class{}, refs: map[*jvm.Type]typeinfo.Ref{},
		imports: imports{named: map[string]*jvm.Import{}, resolved: map[string]string{}}, entered: map[*jvm.Method]bool{},
		typesWritten: map[*typeinfo.Ref]source.Range{}, classNames: map[*jvm.Name]Value{}, nearestClasses: map[string]string{},
		keys: map[int32][]*sharedKey{}, syntax: map[source.Range]jvm.Node{}, used: map[jvm.Node]uses{},
		overloaded: map[string]bool{"remove": true},
	}
	machine.Program = in
	return in
}

// Load declares the classes of a file, and adds its imports.
func (in *Interpreter) Load(file *jvm.File) {
	in.files = append(in.files, file)
	in.imports.add(file.Imports)
	prefix := ""
	if file.Package != "" {
		prefix = file.Package + "."
	}
	for _, stmt := range file.Body {
		if decl, ok := stmt.(*jvm.Class); ok {
			in.top.addClass(in.declare(decl, prefix+decl.Name.Name, in.top, file.Language == jvm.Scala))
		}
	}
}

// Type resolves a type as it would be read in one of the program's classes, or at the top level if that is nil.
func (in *Interpreter) Type(t *jvm.Type, within *jvm.Class) typeinfo.Ref {
	if c := in.byDecl[within]; c != nil {
		return in.typeRef(t, c.scope)
	}
	return in.typeRef(t, in.top)
}

// Entered reports whether a method has been called.
func (in *Interpreter) Entered(m *jvm.Method) bool { return in.entered[m] }

// Start initializes a class, which runs the body of a Scala object, and then calls one of its methods, if given.
// For an instance method it first makes an object, and runs the given set-up methods on it.
// The error is that of a limit or of an uncaught exception; other failures are in the job.
func (in *Interpreter) Start(decl *jvm.Class, entry *jvm.Method, args []Value, setUp []*jvm.Method) error {
	c := in.byDecl[decl]
	this, err := in.staticsOf(c)
	if err != nil || entry == nil {
		return settled(err)
	}
	if decl.Kind != jvm.Object && !entry.Has("static") {
		if this, err = in.enterable(c); err != nil {
			return settled(err)
		}
	}
	for _, step := range setUp {
		if _, err := in.invoke(c.methodFor(step), this, nil); err != nil {
			return settled(err)
		}
	}
	result, err := in.invoke(c.methodFor(entry), this, args)
	in.observer.Unassigned(result, entry.Name)
	return settled(err)
}

// enterable returns an object of a class whose constructor nobody calls, with its parameters supplied by the observer.
func (in *Interpreter) enterable(c *class) (*object, error) {
	in.link(c)
	this := in.allocate(c, nil)
	if len(c.constructors) == 0 {
		return this, nil
	}
	constructor := c.constructors[0]
	args := make([]Value, len(constructor.params))
	for i, param := range constructor.params {
		args[i] = host.Foreign(param.typ, param.name)
	}
	_, err := in.invoke(constructor, this, args)
	return this, err
}

// settled drops an error that is no failure, such as host.ErrExit.
func settled(err error) error {
	if _, ok := errors.AsType[*diag.Failure](err); ok {
		return err
	}
	return nil
}

// Blank implements [host.Program].
func (in *Interpreter) Blank(info *typeinfo.Class) (host.Instance, error) {
	c := in.byInfo[info]
	if c == nil {
		return nil, diag.Unsupported("new %s", info.Name)
	}
	this := in.allocate(c, nil)
	for _, constructor := range c.constructors {
		if len(constructor.params) == 0 {
			_, err := in.invoke(constructor, this, nil)
			return this, err
		}
	}
	return this, nil
}

// Namesake implements [host.Program].
func (in *Interpreter) Namesake(name string) (found *typeinfo.Class) {
	for _, c := range in.classes {
		if c.name == name {
			return in.describe(c)
		} else if typeinfo.SimpleName(c.name) == typeinfo.SimpleName(name) {
			found = in.describe(c)
		}
	}
	return found
}

// Constant implements [host.Program].
func (in *Interpreter) Constant(enum *typeinfo.Class, name string) Value {
	if c := in.byInfo[enum]; c != nil {
		if statics, err := in.staticsOf(c); err == nil {
			constant, _ := statics.Field(name)
			return constant
		}
	}
	return nil
}

// call returns the description of a native call at a place.
func (in *Interpreter) call(syntax jvm.Expr, name string, nameRange source.Range) *host.Call {
	return &host.Call{Machine: in.Machine, Syntax: syntax, Range: syntax.Span(), Name: name, NameRange: nameRange}
}
