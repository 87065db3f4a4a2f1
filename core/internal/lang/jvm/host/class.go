package host

import (
	"slices"
	"strings"
	"sync/atomic"

	"tableplay/core/release"
)

// Class declares a native class. Several may have one Name: their members add up, which is how one package gives
// another's class more methods, such as Scala's stream.toTable(..).
type Class struct {
	// Name is qualified, with $ before a nested class: "org.apache.flink.table.api.Schema$Builder".
	// A program may import it from any package of the same project, since Flink moved many.
	Name string
	// Extends lists superclasses and interfaces, by simple or qualified name. They need not be declared.
	Extends []string
	// Only is the releases that have the class. Zero means all.
	Only release.Feature
	// Complete says that every public method of the real class is declared, so that any other is a compile error.
	// Otherwise a method that is not declared is unsupported.
	Complete bool
	// Imported puts the static members in scope everywhere, as a static import does.
	Imported bool
	// Declare lists the members. It is called when the class is first used, and later jobs get the same
	// members, so they must hold nothing of any one job: see [JobState].
	Declare func(m *Members)
}

// Members collects the members of a class, for one release and language.
//
// A signature is "[static ]name(Type, Type...)[ Result]". A constructor is "new(..)". A Scala operator is a method:
// "===(Expression) Expression", "unary_!() Expression". Scala may call a method without parameters without
// parentheses. Types are primitives, simple or qualified class names, and arrays of them, with these additions:
//
//	Object    any value
//	Function  a lambda, a method reference, or an object of one of the program's classes
//	Class     a class literal
//	?         any value, an Unknown too
//
// Declare the result wherever it has methods, so that calls on it can be checked even when this one fails.
// A collection's result may also be Self, Element, or Mapped: a collection of what its Function argument gives.
// A number is widened to its parameter's type.
type Members struct {
	Release release.Release
	Scala   bool

	class string
	// methods has no index: a job looks for few, and a process may run only one.
	methods     []Method
	conversions []*Method
	dynamic     []func(*Call) (Func, bool)
}

// Method is one overload.
type Method struct {
	Signature string
	// Class is the name of the class that declares it.
	Class  string
	Static bool
	// Field is read without parentheses in Java too.
	Field bool

	tolerant, rejected bool
	isDynamic          bool
	name               string
	do                 Func
	parsed             atomic.Pointer[signature]
}

// Has reports whether the job's release has a feature.
func (m *Members) Has(feature release.Feature) bool { return m.Release.Has(feature) }

// Method declares an overload. With a nil body it is one that Flink has and tableplay does not support.
func (m *Members) Method(signature string, do Func) { m.add(signature, do) }

// Methods declares several overloads, separated by semicolons, that share a body.
func (m *Members) Methods(signatures string, do Func) {
	for signature := range strings.SplitSeq(signatures, ";") {
		m.add(strings.TrimSpace(signature), do)
	}
}

// Tolerant declares an overload that is called even if an argument is an [Unknown]: see [Call.Blocked].
func (m *Members) Tolerant(signature string, do Func) { m.add(signature, do).tolerant = true }

// Rejected declares an overload that does not compile in this release, for the sake of a better explanation than
// the general one. It is considered only if no real overload fits, and is called even if the receiver is an
// [Unknown]. Its body returns the compile error, as a rule by explaining [Call.NoSuchMethod].
func (m *Members) Rejected(signature string, do Func) {
	method := m.add(signature, do)
	method.tolerant, method.rejected = true, true
}

// Field declares a field that is computed when read: "static UNBOUNDED_ROW ApiExpression", "length int".
func (m *Members) Field(declaration string, get Func) {
	prefix := ""
	if rest, static := strings.CutPrefix(declaration, "static "); static {
		prefix, declaration = "static ", rest
	}
	name, result, _ := strings.Cut(declaration, " ")
	m.add(prefix+name+"() "+result, get).Field = true
}

// Constant declares a static field. All jobs get the same value, so it must be one that nothing changes.
func (m *Members) Constant(name string, v Value) {
	m.Field("static "+name, Returning(v))
}

// Enum declares the constants of an enum, as [Enum] values. Its class should extend "Enum".
func (m *Members) Enum(names ...string) {
	for i, name := range names {
		m.Constant(name, Enum{Class: m.class, Name: name, Ordinal: i})
	}
}

// Dynamic declares members that cannot be listed. It is asked when no declared member has the name.
func (m *Members) Dynamic(find func(c *Call) (Func, bool)) { m.dynamic = append(m.dynamic, find) }

// Implicit declares a Scala implicit conversion to this class, from a type as signatures write it. It applies to
// an argument that fits no overload as it is, and to a receiver that lacks the method: 10.seconds, 1 + 'a.
// The value is the call's one argument. The class must be Imported.
func (m *Members) Implicit(from string, convert Func) {
	const name = "<implicit>"
	m.conversions = append(m.conversions, &Method{Signature: name + "(" + from + ") " + m.class, Class: m.class, Static: true, name: name, do: convert})
}

// SingletonName is the static field that holds the value of a Scala object, such as None.
const SingletonName = "MODULE$"

func (m *Members) add(signature string, do Func) *Method {
	rest, static := strings.CutPrefix(signature, "static ")
	name, _, _ := strings.Cut(rest, "(")
	m.methods = append(m.methods, Method{Signature: rest, Class: m.class, Static: static || name == "new", do: do, name: name})
	return &m.methods[len(m.methods)-1]
}

// Expect makes room for so many further members.
func (m *Members) Expect(count int) { m.methods = slices.Grow(m.methods, count) }

func (m *Members) appendNamed(found []*Method, name string) []*Method {
	for i := range m.methods {
		if method := &m.methods[i]; method.name == name {
			found = append(found, method)
		}
	}
	return found
}

// Name returns the method's name.
func (m *Method) Name() string { return m.name }

// signature is a Method's Signature, parsed when the method is first a candidate.
type signature struct {
	params   []string
	variadic bool
	result   string
}

func (m *Method) signature() *signature {
	if parsed := m.parsed.Load(); parsed != nil {
		return parsed
	}
	_, rest, _ := strings.Cut(m.Signature, "(")
	params, result, _ := strings.Cut(rest, ")")
	parsed := &signature{result: strings.TrimSpace(result)}
	params, parsed.variadic = strings.CutSuffix(params, "...")
	for param := range strings.SplitSeq(params, ",") {
		if param = strings.TrimSpace(param); param != "" {
			parsed.params = append(parsed.params, param)
		}
	}
	if m.Name() == "new" {
		parsed.result = m.Class
	}
	m.parsed.Store(parsed)
	return parsed
}
