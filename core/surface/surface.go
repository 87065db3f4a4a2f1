// Package surface knows which public methods Flink's Table API classes have in each release, as javap lists them.
// It is what separates a call that does not compile from one that tableplay merely lacks.
package surface

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"tableplay/core/release"
)

//go:embed methods.txt
var listing string

// Method is one overload. Types are erased, and named without their packages.
type Method struct {
	Class, Name string
	// Params ends in the element type if the method is variadic.
	Params   []string
	Result   string
	Static   bool
	Variadic bool
	Releases release.Feature
}

// supertypes names the listed classes whose instance methods a class inherits.
func supertypes(class string) []string {
	switch class {
	case "Table":
		return []string{"Executable", "Explainable"}
	case "TablePipeline", "StatementSet":
		return []string{"Executable", "Explainable", "Compilable"}
	case "StreamStatementSet":
		return []string{"StatementSet"}
	case "StreamTableEnvironment":
		return []string{"TableEnvironment"}
	case "DataType":
		return []string{"AbstractDataType"}
	case "ApiExpression":
		return []string{"BaseExpressions"}
	}
	return nil
}

var declared = sync.OnceValue(func() map[string][]Method {
	byClass, class := map[string][]Method{}, ""
	for line := range strings.Lines(listing) {
		if line[0] == '\t' {
			byClass[class] = append(byClass[class], parse(class, strings.TrimSpace(line)))
		} else {
			class = strings.TrimSpace(line)
		}
	}
	return byClass
})

// Methods returns the methods of a class in any release, its own first. A nested class is named "Schema$Builder".
func Methods(class string) []Method { return collect(class, "") }

// Overloads returns the methods of that name in any release.
func Overloads(class, name string) []Method { return collect(class, name) }

func collect(class, name string) []Method {
	var methods []Method
	for _, method := range declared()[class] {
		if name == "" || method.Name == name {
			methods = append(methods, method)
		}
	}
	for _, super := range supertypes(class) {
		for _, inherited := range collect(super, name) {
			if !inherited.Static {
				methods = append(methods, inherited)
			}
		}
	}
	return methods
}

func parse(class, line string) Method {
	method := Method{Class: class}
	line, method.Static = strings.CutPrefix(line, "static ")
	words := strings.Fields(line)
	method.Result = words[1]
	name, params, _ := strings.Cut(strings.TrimSuffix(words[0], ")"), "(")
	method.Name = name
	if params, method.Variadic = strings.CutSuffix(params, "..."); params != "" {
		method.Params = strings.Split(params, ",")
	}
	for _, r := range release.All {
		if len(words) == 2 || slices.Contains(words[2:], r.String()) {
			method.Releases |= 1 << r
		}
	}
	return method
}

// In returns those of the methods that a release has.
func In(r release.Release, methods []Method) []Method {
	return slices.DeleteFunc(slices.Clone(methods), func(m Method) bool { return !r.Has(m.Releases) })
}

// Names returns the methods' names, each once.
func Names(methods []Method) []string {
	names := make([]string, len(methods))
	for i, method := range methods {
		names[i] = method.Name
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Takes reports whether the method can be called with so many arguments.
func (m Method) Takes(count int) bool {
	return count == len(m.Params) || m.Variadic && count >= len(m.Params)-1
}

// Param returns the type that the argument at a position must have.
func (m Method) Param(position int) string { return m.Params[min(position, len(m.Params)-1)] }

// ParamLabels returns the parameters as a programmer would write their types.
func (m Method) ParamLabels() []string {
	labels := make([]string, len(m.Params))
	for i, param := range m.Params {
		labels[i] = strings.NewReplacer("InType", "Object", "$", ".").Replace(param)
	}
	if m.Variadic {
		labels[len(labels)-1] += "..."
	}
	return labels
}

func (m Method) String() string { return m.Name + "(" + strings.Join(m.ParamLabels(), ", ") + ")" }
