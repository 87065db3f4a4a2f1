package program

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/session"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// assumeCompiles tells a whole file that it was not compiled, unless it is known not to compile.
func (r *run) assumeCompiles() {
	if r.snippet == nil && compileError(r.job) == nil {
		r.job.Assume(session.Assumption{Kind: api.AssumedCompiles, Text: diag.Say("assumed.not-compiled")})
	}
}

// checkSyntax makes those of javac's checks that need only the text of the program's own file.
func (r *run) checkSyntax() {
	if r.machine.Scala() {
		return
	}
	if r.snippet == nil && len(r.main.Imports) > 0 && len(r.main.Errors) == 0 {
		r.checkMissingImports()
	}
	jvm.Walk(r.main, func(node jvm.Node) bool {
		switch x := node.(type) {
		case *jvm.Type:
			r.checkPrimitiveArguments(x)
		case *jvm.Method:
			r.checkCaptures(x)
		}
		return true
	})
}

func (r *run) checkPrimitiveArguments(t *jvm.Type) {
	for _, arg := range t.Args {
		if arg.Dims == 0 && host.Unbox(arg.Name) == arg.Name && arg.Name != "" {
			box := typeinfo.SimpleName(host.Box(arg.Name))
			r.job.Fail(diag.CompileError("unexpected type\n  required: reference\n  found:    %s", arg.Name).At(arg.Range).
				Explain("incompatible-types.primitive", "actual", arg.Name, "wanted", box).
				Propose(diag.Say("no-such-method.fix", "name", box), fix.Rename(arg.Range, box)))
		}
	}
}

// checkCaptures refuses a lambda's use of a local variable that is assigned again. Names that a method declares twice are let be.
func (r *run) checkCaptures(method *jvm.Method) {
	declarations, assigned := map[string]int{}, map[string]source.Range{}
	var lambdas []*jvm.Lambda
	assigns := func(target jvm.Expr) {
		if name, ok := target.(*jvm.Name); ok {
			assigned[name.Name] = name.Range
		}
	}
	var blocks []*jvm.Block
	jvm.Walk(method, func(node jvm.Node) bool {
		switch x := node.(type) {
		case *jvm.Class:
			return false
		case *jvm.Block:
			blocks = append(blocks, x)
		case *jvm.Var:
			declarations[x.Name.Name]++
		case *jvm.Param:
			declarations[x.Name.Name]++
		case *jvm.Lambda:
			lambdas = append(lambdas, x)
		case *jvm.Assign:
			assigns(x.Target)
		case *jvm.Unary:
			if x.Op == "++" || x.Op == "--" {
				assigns(x.X)
			}
		}
		return true
	})
	scopes := map[string]source.Range{}
	for _, block := range blocks {
		for _, stmt := range block.Stmts {
			if v, ok := stmt.(*jvm.Var); ok && v.Value != nil && declarations[v.Name.Name] == 1 {
				scopes[v.Name.Name] = source.Range{Start: v.Range.End, End: block.Range.End}
			}
		}
	}
	for _, lambda := range lambdas {
		found := jvm.Any(lambda, func(use *jvm.Name) bool {
			scope, again := scopes[use.Name], assigned[use.Name]
			if scope.IsZero() || again.IsZero() || !scope.Contains(again.Start) || !scope.Contains(lambda.Range.Start) ||
				jvm.Any(lambda, func(*jvm.Class) bool { return true }) {
				return false
			}
			r.job.Fail(diag.CompileError("local variables referenced from a lambda expression must be final or effectively final").
				At(use.Range).Explain("captured-variable", "name", use.Name).See(again, diag.Say("captured-variable.assigned")))
			return true
		})
		if found {
			return
		}
	}
}

// checkMissingImports refuses the first use of a well-known class that no import brings in.
func (r *run) checkMissingImports() {
	known := map[string]bool{}
	for _, file := range r.files() {
		jvm.Walk(file, func(node jvm.Node) bool {
			if class, ok := node.(*jvm.Class); ok {
				known[class.Name.Name] = true
			}
			return true
		})
	}
	ofFlink := 0
	for _, imported := range r.main.Imports {
		known[jvm.SimpleName(imported.Path)] = true
		if name := jvm.SimpleName(imported.Path); strings.HasPrefix(host.PackageOf(name), "org.apache.flink.") {
			ofFlink++
		}
	}
	var first *diag.Failure
	var missing []string
	use := func(name string, at source.Range) {
		if known[name] {
			return
		}
		known[name] = true
		if pkg := host.PackageOf(name); pkg != "" && !r.mayImport(pkg) {
			missing = append(missing, "\nimport "+pkg+"."+name+";")
			first = cmp.Or(first, diag.CompileError("cannot find symbol\n  symbol:   class %s", name).At(at).
				Explain("undeclared-name.import", "name", name, "path", pkg+"."+name))
		}
	}
	jvm.Walk(r.main, func(node jvm.Node) bool {
		switch x := node.(type) {
		case *jvm.Type:
			name, _, _ := strings.Cut(x.Name, ".")
			use(name, source.Range{Start: x.Range.Start, End: x.Range.Start + len(name)})
		case *jvm.Call:
			if name, ok := x.X.(*jvm.Name); ok {
				use(name.Name, name.Range)
			}
		}
		return true
	})
	// A file that lacks many of its imports was most likely abridged for the paste.
	const mostForgotten = 3
	if first != nil && len(missing) <= mostForgotten && len(missing) < ofFlink {
		end := r.main.Imports[len(r.main.Imports)-1].Range.End
		r.job.Fail(first.Propose(diag.Say("undeclared-name.add-imports"), fix.Insert(end, fix.Plain(strings.Join(missing, "")))))
	}
}

// mayImport reports whether a wildcard may bring in a class that we know from a package, or a namesake from another library.
func (r *run) mayImport(pkg string) bool {
	return r.main.Package == pkg || slices.ContainsFunc(r.main.Imports, func(imported *jvm.Import) bool {
		isJDK, isFlink := strings.HasPrefix(imported.Path, "java."), strings.HasPrefix(imported.Path, "org.apache.flink.")
		return imported.Wildcard && (imported.Path == pkg || !isJDK && !isFlink || isFlink && strings.HasSuffix(imported.Path, ".java"))
	})
}
