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

// listed holds each class's lines. A job uses few classes, so they are read only when wanted.
var listed = sync.OnceValue(func() map[string]string {
	byClass := map[string]string{}
	for rest := listing; rest != ""; {
		class, lines, _ := strings.Cut(rest, "\n")
		for rest = lines; strings.HasPrefix(rest, "\t"); {
			_, rest, _ = strings.Cut(rest, "\n")
		}
		byClass[strings.TrimSpace(class)] = lines[:len(lines)-len(rest)]
	}
	return byClass
})

var methodsByClass sync.Map

// Methods returns the methods of a class in any release, its own first. A nested class is named "Schema$Builder".
// The list is shared, and must not be changed.
func Methods(class string) []Method {
	if known, ok := methodsByClass.Load(class); ok {
		return known.([]Method)
	}
	lines, ok := listed()[class]
	if !ok && supertypes(class) == nil {
		return nil
	}
	methods := make([]Method, 0, strings.Count(lines, "\n"))
	for line := range strings.Lines(lines) {
		methods = append(methods, parse(class, strings.TrimSpace(line)))
	}
	for _, super := range supertypes(class) {
		own := len(methods)
		methods = append(methods, Methods(super)...)
		methods = methods[:own+len(slices.DeleteFunc(methods[own:], func(m Method) bool { return m.Static }))]
	}
	methods = slices.Clip(methods)
	methodsByClass.Store(strings.Clone(class), methods)
	return methods
}

// Overloads returns the methods of that name in any release.
func Overloads(class, name string) (overloads []Method) {
	for _, method := range Methods(class) {
		if method.Name == name {
			overloads = append(overloads, method)
		}
	}
	return overloads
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
	method.Releases = release.Always
	if len(words) > 2 {
		first, _ := release.Parse(words[2])
		last, _ := release.Parse(words[len(words)-1])
		method.Releases = release.Between(first, last)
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

// WentWithStrings reports whether the method is gone from every release that has no string expressions.
func (m Method) WentWithStrings() bool {
	return !slices.ContainsFunc(m.Releases.Releases(), func(r release.Release) bool { return r.Has(release.DSLAlone) })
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
		labels[i] = strings.ReplaceAll(strings.ReplaceAll(param, "InType", "Object"), "$", ".")
	}
	if m.Variadic {
		labels[len(labels)-1] += "..."
	}
	return labels
}

func (m Method) String() string { return m.Name + "(" + strings.Join(m.ParamLabels(), ", ") + ")" }
