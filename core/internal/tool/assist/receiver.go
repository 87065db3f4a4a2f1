package assist

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/job"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// The classes of the expression DSL, as package surface names them.
const (
	expressionClass = "ApiExpression"
	staticsClass    = "Expressions"
)

// methodsAfter returns the methods that can follow a dot, or with -1 those that need none.
func (p *place) methodsAfter(dot int) []surface.Method {
	class, static := staticsClass, true
	if dot >= 0 {
		class, static = p.classOf(p.chainBefore(dot))
	}
	return slices.DeleteFunc(surface.In(p.job.Release, surface.Methods(class)),
		func(m surface.Method) bool { return m.Static != static })
}

// classOf follows a chain of calls by their declared results. Static says that the chain is the name of the class.
func (p *place) classOf(chain []link) (class string, static bool) {
	first := chain[0]
	switch {
	case first.called && (p.scala && first.name == "" || len(surface.Overloads(staticsClass, first.name)) > 0),
		p.scala && first.name != "" && (first.name[0] >= '0' && first.name[0] <= '9' ||
			strings.HasSuffix(p.text[:first.start], "'")):
		class = expressionClass
	case len(surface.Methods(first.name)) > 0:
		class, static = first.name, true
	default:
		class = p.classOfVariable(first)
	}
	for _, next := range chain[1:] {
		overloads := surface.In(p.job.Release, surface.Overloads(class, next.name))
		switch {
		case next.name == "toTable":
			class = "Table"
		case len(overloads) == 0:
			class = ""
		case next.name == "window" && strings.HasPrefix(strings.TrimLeft(p.text[next.start+len(next.name):], "( \t\r\n"), "Over"):
			class = "OverWindowedTable"
		default:
			class = cmp.Or(map[string]string{"OutType": expressionClass, "T": "DataType"}[overloads[0].Result], overloads[0].Result)
		}
		static = false
	}
	return class, static
}

// classOfVariable finds the class in the variable's declaration: before its name, after a colon, or starting its value.
func (p *place) classOfVariable(variable link) string {
	if slices.ContainsFunc(p.job.Tables, func(t *catalog.Table) bool { return t.Name == variable.name }) && variable.name != "" {
		return "Table"
	}
	for before := p.text[:variable.start]; variable.name != ""; {
		at := strings.LastIndex(before, " "+variable.name)
		if at < 0 {
			break
		}
		rest := before[at+1+len(variable.name):]
		after := strings.TrimLeft(rest, " :=")
		candidates := []string{wordBefore(before, at).In(before), after[:len(after)-len(strings.TrimLeftFunc(after, isNameRune))]}
		for _, class := range candidates {
			if len(after) < len(rest) && len(surface.Methods(class)) > 0 {
				return class
			}
		}
		before = before[:at]
	}
	if variable.name == "tEnv" {
		return "StreamTableEnvironment"
	}
	return ""
}

// typeBefore returns the type of the DSL expression that ends at a dot, or nil.
func (p *place) typeBefore(dot int) *types.Type {
	end := skipSpaceBefore(p.text, dot)
	if t := typeEndingAt(p.job, end); t != nil || len(p.calls) == 0 {
		return t
	}
	built := p.probe(source.Range{Start: end, End: p.word.End}, "")
	if t := typeEndingAt(built, end); t != nil {
		return t
	}
	// A column that is not grouped by has no type in a select, until it is aggregated.
	chain := p.chainBefore(dot)
	columns := columnsAt(built, end)
	if i := types.IndexOf(columns, strings.Trim(p.text[chain[0].start:end], `$'"()`)); i >= 0 {
		return columns[i].Type
	}
	return nil
}

// typeEndingAt returns the type of the shortest expression that ends at an offset: in a + b.f(), f belongs to b.
func typeEndingAt(j *job.Job, end int) *types.Type {
	var found *typed.Expr
	for _, scope := range j.Scopes {
		for _, root := range scope.Exprs {
			root.Any(func(e *typed.Expr) bool {
				if e.Range.End == end && (found == nil || length(e.Range) <= length(found.Range)) {
					found = e
				}
				return false
			})
		}
	}
	if found == nil {
		return nil
	}
	return found.Type
}

// typeInString returns the type of the string expression that ends at a dot, or nil.
func (p *place) typeInString(inner site, dot int, columns []types.Field) *types.Type {
	start := max(inner.chainBefore(dot)[0].start, p.content.Start)
	node, err := exprtext.ParseOne(source.Unmapped(p.text[start:dot]))
	if err != nil || node.Kind == expr.Ref && node.Name == "*" {
		return nil
	}
	return tablebind.TypeOf(p.job.Context(), node, columns)
}
