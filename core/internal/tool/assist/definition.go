package assist

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/scala"
	"tableplay/grammar/source"
)

// Definition returns where the table, view, column or function at an offset is declared, or the zero range.
// The names of Java and Scala are left to their own tools.
func Definition(j *job.Job, offset int) source.Range {
	p := placeAt(j, offset)
	if inSQL := p.inSQL(); inSQL != nil {
		return inSQL.definitionInSQL()
	}
	word := p.word.In(p.text)
	switch {
	case p.inComment || word == "":
		return source.Range{}
	case p.quoted.IsZero() && p.scala && strings.HasSuffix(p.text[:p.word.Start], "'"):
		return p.columnOfCall(word)
	case p.quoted.IsZero():
		return source.Range{}
	}
	switch p.stringLanguage() {
	case tableName:
		if view := j.View(word); view != nil {
			return view.Range
		}
	case functionName:
		return p.functionNamed(word)
	case columnName, stringExpression:
		return cmp.Or(p.columnOfCall(word), p.functionNamed(word))
	}
	return source.Range{}
}

func (p *place) functionNamed(name string) source.Range {
	if f := p.job.Function(name); f != nil {
		return f.Range
	}
	return source.Range{}
}

// columnOfCall follows a column from the operation round the cursor, up through its inputs, to what names it first.
func (p *place) columnOfCall(name string) source.Range {
	var node logical.Node
	for i := len(p.calls) - 1; i >= 0 && node == nil; i-- {
		node = nodeAt(p.job, p.calls[i].name.Start)
	}
	hasIt := func(n logical.Node) bool { return types.IndexOf(n.Info().Columns, name) >= 0 }
	for node != nil {
		inputs := node.Info().Inputs
		i := slices.IndexFunc(inputs, hasIt)
		if i < 0 {
			break
		}
		node = inputs[i]
	}
	if node == nil || !hasIt(node) {
		return source.Range{}
	}
	if len(node.Info().Inputs) == 0 {
		for _, view := range p.job.Views {
			if view.Definition != nil && p.reads(node, view) {
				return p.declaredColumn(view, name)
			}
		}
	}
	at := node.Info().Range
	return cmp.Or(p.lastWordIn(at, name), p.streamField(name), at)
}

// reads reports whether a node without inputs is the scan of a table. Of tables with the same columns, its call names one.
func (p *place) reads(node logical.Node, view *catalog.View) bool {
	fits := func(v *catalog.View) bool {
		return v.Definition != nil && slices.Equal(types.Names(v.Definition.Fields), types.Names(node.Info().Columns))
	}
	hasTwin := slices.ContainsFunc(p.job.Views, func(v *catalog.View) bool { return v != view && fits(v) })
	at := node.Info().Range
	return fits(view) && (!hasTwin || at == view.Range || !p.lastWordIn(at, view.Name).IsZero())
}

func (p *place) declaredColumn(view *catalog.View, name string) source.Range {
	for _, column := range view.Definition.Columns {
		if column.Name == name {
			return cmp.Or(column.NameRange, column.Range, view.Range)
		}
	}
	return view.Range
}

// lastWordIn returns the last place in a range where a name stands by itself.
func (p *place) lastWordIn(within source.Range, name string) source.Range {
	code := p.job.Code(within)
	for end := len(code); end > 0; end-- {
		word := wordBefore(code, end)
		if word.In(code) == name {
			return word.Shift(within.Start)
		}
		end = word.Start
	}
	return source.Range{}
}

// classes returns the classes that the program and its files declare.
func (p *place) classes() (classes []*jvm.Class) {
	for i, file := range p.job.Files.List {
		parse := java.Parse
		switch {
		case i == 0 && p.job.Language == api.SQL, api.File{Name: file.Name}.IsResource():
			continue
		case i == 0 && p.job.Language == api.Scala, strings.HasSuffix(file.Name, ".scala"):
			parse = scala.Parse
		}
		jvm.Walk(parse(p.job.Code(file.Range), file.Range.Start), func(n jvm.Node) bool {
			if class, isClass := n.(*jvm.Class); isClass && class.Name.Name != "" {
				classes = append(classes, class)
			}
			return true
		})
	}
	return classes
}

// streamField returns the field behind a column, if the element class of just one stream has it.
func (p *place) streamField(name string) source.Range {
	var found []source.Range
	for _, class := range p.classes() {
		if !slices.ContainsFunc(p.job.Streams, func(s *api.StreamInfo) bool { return jvm.SimpleName(s.Type) == class.Name.Name }) {
			continue
		}
		for _, param := range class.Params {
			if param.Name.Name == name {
				found = append(found, param.Name.Range)
			}
		}
		for _, member := range class.Members {
			if field, isField := member.(*jvm.Var); isField && field.Name.Name == name {
				found = append(found, field.Name.Range)
			}
		}
	}
	if len(found) != 1 {
		return source.Range{}
	}
	return found[0]
}
