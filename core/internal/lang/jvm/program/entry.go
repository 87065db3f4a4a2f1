package program

import (
	"slices"

	"tableplay/core/internal/guess"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

func keywords(names ...string) jvm.Modifiers {
	var modifiers jvm.Modifiers
	for _, name := range names {
		modifiers.Keywords = append(modifiers.Keywords, jvm.Ident{Name: name})
	}
	return modifiers
}

// wrapSnippet puts loose statements into a method of a class Main, and makes the classes beside them its members.
// That is how the recorded programs are compiled, and so what Flink's messages call those classes.
func wrapSnippet(file *jvm.File) (*jvm.File, *jvm.Method) {
	var hasClass, isLoose bool
	for _, stmt := range file.Body {
		_, class := stmt.(*jvm.Class)
		_, bad := stmt.(*jvm.Bad)
		hasClass, isLoose = hasClass || class, isLoose || !class && !bad
	}
	if hasClass && !isLoose {
		return file, nil
	}
	build := &jvm.Method{At: file.At, Modifiers: keywords("public", "static"), Name: jvm.Ident{Name: "build"},
		Body: &jvm.Block{At: file.At}}
	main := &jvm.Class{At: file.At, Modifiers: keywords("public"), Kind: jvm.PlainClass, Name: jvm.Ident{Name: "Main"}}
	if file.Language == jvm.Scala {
		main.Kind = jvm.Object
	}
	for _, stmt := range file.Body {
		if isMember(stmt, file.Language) {
			main.Members = append(main.Members, stmt)
		} else {
			build.Body.Stmts = append(build.Body.Stmts, stmt)
		}
	}
	leaveOutUnassigned(build.Body)
	main.Members = append(main.Members, build)
	wrapped := *file
	wrapped.Body = []jvm.Stmt{main}
	return &wrapped, build
}

func isMember(stmt jvm.Stmt, language jvm.Language) bool {
	switch decl := stmt.(type) {
	case *jvm.Class:
		return true
	case *jvm.Method:
		return language == jvm.Java || decl.Name.Name == "main" || buildsTables(decl)
	case *jvm.Var:
		return decl.Has("static")
	}
	return false
}

// entry is a place where the job may start: a method, or without one the body of a Scala object.
type entry struct {
	class  *jvm.Class
	method *jvm.Method
	setUp  []*jvm.Method
	// fallback marks a method that is run only if nothing before it has built a table. Tests are all run.
	fallback, test bool
	// callsBuilder marks a set-up method that builds no table itself, but calls a method that does.
	callsBuilder bool
}

// entries lists the places to start from: main, and then the methods that build tables, callers first.
func (r *run) entries() []entry {
	var mains, roots, called []entry
	var visit func(members []jvm.Stmt)
	visit = func(members []jvm.Stmt) {
		for _, member := range members {
			class, ok := member.(*jvm.Class)
			if !ok {
				continue
			}
			if r.machine.Scala() && slices.ContainsFunc(class.Members, isBuildingStatement) {
				roots = append(roots, entry{class: class, fallback: class.Extends == nil})
			}
			for _, e := range methodEntries(class) {
				switch {
				case e.method == r.snippet || e.method.Name.Name == "main" && r.snippet == nil:
					e.fallback = len(mains) > 0
					mains = append(mains, e)
				case !buildsTables(e.method) && e.method.Name.Name != "main" && !e.callsBuilder:
				case r.clues.Called[e.method.Name.Name]:
					called = append(called, e)
				default:
					roots = append(roots, e)
				}
			}
			visit(class.Members)
		}
	}
	visit(r.main.Body)
	return slices.Concat(mains, roots, called)
}

func methodEntries(class *jvm.Class) []entry {
	var entries []entry
	var setUp []*jvm.Method
	for _, member := range class.Members {
		if method, ok := member.(*jvm.Method); ok && len(method.Params) == 0 && method.Body != nil &&
			slices.ContainsFunc([]string{"Before", "BeforeEach", "BeforeClass", "BeforeAll", "PostConstruct"},
				func(name string) bool { return method.Annotation(name) != nil }) {
			setUp = append(setUp, method)
		}
	}
	for _, member := range class.Members {
		if method, ok := member.(*jvm.Method); ok && method.Body != nil && !method.Constructor && !slices.Contains(setUp, method) {
			e := entry{class: class, method: method, setUp: setUp, fallback: true, test: method.Annotation("Test") != nil}
			// Started after the set-up that calls it, a method would run twice.
			if i := slices.IndexFunc(setUp, func(m *jvm.Method) bool { return calls(m, method) }); i >= 0 {
				e.method, e.setUp, e.callsBuilder = setUp[i], setUp[:i], buildsTables(method)
			}
			entries = append(entries, e)
		}
	}
	return entries
}

func calls(caller, callee *jvm.Method) bool {
	return jvm.Any(caller, func(call *jvm.Call) bool { return call.X == nil && call.Name.Name == callee.Name.Name })
}

func isBuildingStatement(stmt jvm.Stmt) bool {
	switch stmt.(type) {
	case *jvm.Method, *jvm.Class:
		return false
	}
	return buildsTables(stmt)
}

// buildsTables reports whether code holds a call that makes a table.
func buildsTables(node jvm.Node) bool {
	return jvm.Any(node, func(call *jvm.Call) bool {
		return call.Name.Name == "toTable" || guess.RoleOfReceiver(call.Name.Name) == guess.TableEnvironment
	})
}

// arguments returns what an entry is called with: values from outside, of the types that it declares.
func (r *run) arguments(e entry) []host.Value {
	if e.method == nil {
		return nil
	}
	args := make([]host.Value, len(e.method.Params))
	for i, param := range e.method.Params {
		args[i] = host.Foreign(r.interpreter.Type(param.Type, e.class), param.Name.Name)
	}
	return args
}
