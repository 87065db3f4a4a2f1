package interp

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/session"
	"tableplay/grammar/jvm"
)

// plainInterfaces are the JDK's that programs implement, and that do not extend Serializable.
var plainInterfaces = []string{
	"Comparable", "Comparator", "Cloneable", "AutoCloseable", "Closeable", "Runnable", "Callable", "Iterable", "Iterator",
	"Function", "BiFunction", "Predicate", "BiPredicate", "Supplier", "Consumer", "BiConsumer", "UnaryOperator", "BinaryOperator",
}

// unserializableClasses are the library classes that are known not to be serializable, by simple name.
var unserializableClasses = []string{
	"Object", "Optional", "DateTimeFormatter", "Matcher", "PrintStream", "Iterator", "Stream", "Gson", "Thread", "Scanner",
	"StreamExecutionEnvironment", "DataStream", "TableEnvironment", "Table",
}

// declaresSerializable reports whether a class is serializable, or may be through a parent that is out of sight.
func (in *Interpreter) declaresSerializable(c *class) bool {
	return c.isCase() || c.isObject() || c.decl.Kind == jvm.Enum || in.isDrafted(c) || slices.ContainsFunc(c.supers, mayBeSerializable)
}

func mayBeSerializable(t typeinfo.Ref) bool {
	return t.Class == nil && (strings.HasPrefix(t.Name, "org.apache.flink.") || !slices.Contains(plainInterfaces, typeinfo.SimpleName(t.Name)))
}

// unserializableClass returns the JVM's name for the class of a value, if that is known not to be serializable.
func (in *Interpreter) unserializableClass(v Value) string {
	class := host.ClassOf(v)
	switch v := v.(type) {
	case nil, *host.Array:
		return ""
	case *object:
		if in.declaresSerializable(v.class) || v.constant.Name != "" {
			return ""
		}
		return class
	case *lambda:
		own := in.byInfo[v.declared.Class]
		if in.scala || v.declared.Name == "" || mayBeSerializable(v.declared) || own != nil && in.declaresSerializable(own) {
			return ""
		}
		return lambdaClass(v)
	case *host.NativeFunction:
		if v.HoldsLambda {
			return "Main$$Lambda"
		}
	case *host.List:
		if v.View != nil && !v.ReadOnly && !strings.Contains(v.View.Class, ".concurrent.") {
			return v.View.Class
		}
	case *host.Unknown:
		if v.Type.Dims > 0 || class == host.ObjectClass {
			return ""
		}
	}
	for _, name := range unserializableClasses {
		if name == typeinfo.SimpleName(class) && strings.Contains(class, ".") || name != "Object" && in.Library.Declares(class) && in.Library.IsA(class, name) {
			return class
		}
	}
	return ""
}

func lambdaClass(l *lambda) string {
	if inside := l.captured.enclosing(); inside != nil {
		return inside.class.name + "$$Lambda"
	}
	return "Main$$Lambda"
}

// Unserializable implements [host.Program].
func (in *Interpreter) Unserializable(function Value) *host.Flaw {
	search := flawSearch{in: in, seen: map[Value]bool{}}
	if !search.finds(function, limit.CallDepth) {
		return nil
	}
	slices.Reverse(search.path)
	flaw := &host.Flaw{Class: search.class, Blamed: function}
	if l, ok := function.(*lambda); ok {
		flaw.Lambda = lambdaClass(l)
	}
	// Flink's closure cleaner goes into the fields of objects, and blames the innermost that it finds it cannot write.
	inFields := true
	for _, step := range search.path {
		_, isObject := flaw.Blamed.(*object)
		inFields = inFields && isObject && step.name != outerName
		if inFields && host.LimitsOf(step.value) == nil {
			flaw.Blamed = step.value
		} else {
			inFields = false
		}
		if step.name != "" {
			flaw.Path = append(flaw.Path, step.name)
		}
	}
	if first := search.path[0]; first.field != nil {
		flaw.Field, flaw.FieldName = in.afterAnnotations(first.field.at, first.field.modifiers), in.written(first.field.ident.Range)
		flaw.HasInitializer = first.field.init != nil
	} else {
		flaw.IsOuter = first.name == outerName
	}
	if o, ok := search.path[len(search.path)-1].value.(*object); ok && o.class.decl.Name.Name != "" && !flaw.IsOuter {
		flaw.Declaration = o.class.decl
	}
	return flaw
}

// flawSearch looks through all that a function holds for something that cannot be serialized.
type flawSearch struct {
	in   *Interpreter
	seen map[Value]bool
	// path leads from the value that was found, of this class, back to the function.
	path  []held
	class string
}

func (f *flawSearch) finds(v Value, depth int) bool {
	switch v := v.(type) {
	case *object:
		if v.constant.Name != "" || v == v.class.statics || v.Has("writeObject") || v.Has("writeReplace") || v.Has("writeExternal") {
			return false
		}
	case *lambda, *host.List, *host.Map, *host.Array, *host.Tuple, *host.Row:
	default:
		return false
	}
	if f.seen[v] || depth == 0 {
		return false
	}
	f.seen[v] = true
	for _, part := range f.in.holdings(v) {
		f.in.Job.Budget.Spend(1)
		f.class = f.in.unserializableClass(part.value)
		if f.class != "" || f.finds(part.value, depth-1) {
			f.path = append(f.path, part)
			return true
		}
		f.assumeSerializable(part.value)
	}
	return false
}

func (f *flawSearch) assumeSerializable(v Value) {
	unknown, ok := v.(*host.Unknown)
	if !ok || !unknown.Foreign || unknown.Type.Name == "" || f.in.Library.Declares(host.Box(unknown.Type.Name)) {
		return
	}
	text := diag.Say("assumed.serializable", "class", typeinfo.SimpleName(unknown.Type.Name))
	f.in.Job.Assume(session.Assumption{Kind: api.AssumedStandIn, Text: text, Range: unknown.Failure.Range})
}
