// Package function declares Flink's scalar functions, each once: its names, releases, signature, example, typing rules
// and implementation. Checking, completion, hover and the function reference all read these declarations.
//
// An expression passes through three steps:
//
//   - [Function.Resolve] and [ResolveSQL] type one call by the rules of the Table API or of SQL.
//   - [Session.Plan] does what Flink's planner does: it types the calls again by Calcite's rules, and simplifies them.
//   - [Session.Compile] turns the planned expression into a closure over a row.
//
// Each family has a file of declarations, such as text.go, whose entries are built from signature.go (what a function
// takes), result.go (what it gives) and site.go (how it runs). The files named sql hold Calcite's rules, those named
// legacy the rules of 1.11, and explain.go and fix.go say what went wrong.
package function

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
)

// Function is one built-in function.
type Function struct {
	// Name is that of Flink's function definition, and of the calls in an expression tree.
	Name string
	// Aliases are further definitions of the same function, which call("name") and string expressions find.
	Aliases []string
	// DSL shows the calls in Java and Scala, parted by " | ": "s.substring(from[, length])", "concat(s, ...)".
	DSL string
	// SQL shows the calls in SQL in the same way: "SUBSTRING(s, from[, length])", "a + b".
	SQL string
	// InAPI and InSQL are the releases that have it. In a declaration they may be left out for "all that have the syntax".
	InAPI, InSQL release.Feature
	// Group is the key of its section in the reference.
	Group string
	// Example is a Java expression that needs no columns, or "" where the function makes no sense without a table.
	Example string

	// takes and gives are the Table API's rules. A function without them is expanded before it would be typed.
	takes input
	gives result
	// sqlTakes and sqlGives are Calcite's, where they differ. The planner applies sqlGives to the API's calls too.
	sqlTakes input
	sqlGives result
	// shared says that SQL calls the API's definition, with the API's rules and messages.
	shared bool
	// volatile says that equal arguments may give different results.
	volatile bool
	// rewrite, if set, is how the planner spells the call with other functions. It may return nil.
	rewrite func(*call) *typed.Expr
	code    code
}

// Help returns one line on what the function does.
func (f *Function) Help() diag.Text { return diag.Say("function." + f.Name) }

// IsScalar reports whether the function has a type and a value, and is not expanded by the resolver as `as` and `over` are.
func (f *Function) IsScalar() bool { return f.code != nil || f.rewrite != nil }

// IsVolatile reports whether equal arguments may give different results.
func (f *Function) IsVolatile() bool { return f.volatile }

// Methods returns the names under which an expression has the function as a method.
func (f *Function) Methods() []string { return calledNames(f.DSL, true) }

// Statics returns the names under which the class Expressions has the function.
func (f *Function) Statics() []string { return calledNames(f.DSL, false) }

// SQLNames returns the names under which SQL has the function, other than as an operator.
func (f *Function) SQLNames() []string { return calledNames(f.SQL, false) }

func calledNames(forms string, methods bool) []string {
	var names []string
	for form := range strings.SplitSeq(forms, " | ") {
		head, _, _ := strings.Cut(form, "(")
		dot := strings.IndexByte(head, '.')
		if head != "" && !strings.ContainsAny(head, " [-") && (dot >= 0) == methods && !slices.Contains(names, head[dot+1:]) {
			names = append(names, head[dot+1:])
		}
	}
	return names
}

type index struct {
	all []*Function
	// The keys of byName are in lower case.
	byName, bySQL, byMethod, byStatic map[string]*Function
}

// The declarations refer to each other through the index, so that it cannot be a sync.OnceValue.
var (
	indexOnce sync.Once
	theIndex  *index
)

func declared() *index {
	indexOnce.Do(func() { theIndex = newIndex() })
	return theIndex
}

func newIndex() *index {
	x := &index{
		byName: map[string]*Function{}, bySQL: map[string]*Function{},
		byMethod: map[string]*Function{}, byStatic: map[string]*Function{},
	}
	for _, group := range []struct {
		name      string
		functions []Function
	}{
		{"comparison", comparisons()}, {"logic", logic()}, {"arithmetic", arithmetic()}, {"math", mathematics()},
		{"conversion", conversions()}, {"text", textFunctions()}, {"patterns", patterns()}, {"encoding", encodings()},
		{"time", timeFunctions()}, {"time", timeTexts()}, {"collections", constructors()}, {"collections", arrayFunctions()},
		{"encoding", addressFunctions()}, {"collections", bitmapFunctions()}, {"json", jsonFunctions()},
		{literalsGroup, literals()}, {"columns", expanded()},
	} {
		for i := range group.functions {
			group.functions[i].Group = group.name
			x.add(&group.functions[i])
		}
	}
	return x
}

func (x *index) add(f *Function) {
	if f.DSL != "" {
		f.InAPI = cmp.Or(f.InAPI, release.Always)
	}
	if f.shared {
		f.InSQL = cmp.Or(f.InSQL, f.InAPI)
	} else if f.SQL != "" {
		f.InSQL = cmp.Or(f.InSQL, release.Always)
	}
	x.all = append(x.all, f)
	for _, name := range append([]string{f.Name}, f.Aliases...) {
		x.byName[strings.ToLower(name)] = f
	}
	for _, name := range f.SQLNames() {
		x.bySQL[name] = f
	}
	for _, name := range f.Methods() {
		x.byMethod[name] = f
	}
	for _, name := range f.Statics() {
		x.byStatic[name] = f
	}
}

// All returns every function, in the order of the reference.
func All() []*Function { return declared().all }

// Named returns the function with that name in an expression tree, whatever the release, or nil.
func Named(name string) *Function { return declared().byName[strings.ToLower(name)] }

// Lookup returns what call(name) or a string expression finds in a release's catalog, ignoring case, or nil.
func Lookup(name string, r release.Release) *Function {
	if f := Named(name); f != nil && r.Has(f.InAPI) && f.Group != literalsGroup {
		return f
	}
	return nil
}

// LookupSQL returns the function that a release's SQL has under a name, ignoring case, or nil.
func LookupSQL(name string, r release.Release) *Function {
	if f := declared().bySQL[strings.ToUpper(name)]; f != nil && r.Has(f.InSQL) {
		return f
	}
	return nil
}

// Method returns the function behind a method of an expression, such as isEqual, or nil.
func Method(name string) *Function { return declared().byMethod[name] }

// Static returns the function behind a static method of Expressions, such as concatWs, or nil.
func Static(name string) *Function { return declared().byStatic[name] }

// isOneOf reports whether a word is among some that spaces part.
func isOneOf(word, words string) bool { return slices.Contains(strings.Fields(words), word) }
