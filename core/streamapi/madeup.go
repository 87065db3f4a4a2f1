package streamapi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/host"
	"tableplay/core/sample"
	"tableplay/core/typeinfo"
)

// makeUp returns the type and the text of made-up data for a source. Either may be left to package sample.
func (s *stream) makeUp(box string) (*typeinfo.Type, string) {
	a, t := s.api, s.typ
	if t == nil {
		return a.guessType(box), ""
	}
	if s.external.generator != nil && s.external.generator.Has("run") {
		if text := a.generated(s.external.generator, t); text != "" {
			return t, text
		}
	}
	if format := s.lineFormat(); format != nil && format.delimiter == "" {
		return t, sample.MakeUpJSON(a.Job, format.fields)
	} else if format != nil {
		return t, sample.MakeUpLines(a.Job, format.fields, format.delimiter)
	}
	if columns := a.program.Columns(box); len(columns) > 0 && t.Declared == nil && t.IsComposite() && t.Kind != typeinfo.Row {
		fields := slices.Clone(t.Fields)
		for i := range min(len(columns), len(fields)) {
			fields[i].Name = columns[i]
		}
		if !slices.ContainsFunc(fields, func(f typeinfo.Field) bool { return f.Type.Kind != typeinfo.Atomic }) {
			return t, strings.Join(t.Names(), ",") + "\n" + sample.MakeUpLines(a.Job, fields, ",")
		}
	}
	return t, ""
}

// guessType returns a type for a stream of which the program says nothing but the names of its columns.
func (a *API) guessType(box string) *typeinfo.Type {
	columns := a.program.Columns(box)
	if len(columns) == 0 || a.isPositional(box) {
		if a.Scala() {
			return typeinfo.ScalaTupleOf(typeinfo.String, typeinfo.Long)
		}
		return typeinfo.TupleOf(typeinfo.String, typeinfo.Long)
	}
	fields := make([]*typeinfo.Type, len(columns))
	for i, name := range columns {
		fields[i] = a.program.GuessType(name)
	}
	return typeinfo.RowOf(columns, fields...)
}

// isPositional reports whether the program calls a stream's fields f0 or _1, and so shows that it holds tuples.
func (a *API) isPositional(variable string) bool {
	if columns := a.program.Columns(variable); len(columns) > 0 {
		return slices.ContainsFunc(columns, func(name string) bool {
			return len(name) == 2 && (name[0] == 'f' || name[0] == '_') && isDigit(rune(name[1]))
		})
	}
	return a.program.IsSnippet() && (strings.Contains(a.Job.Text, `"f0"`) || strings.Contains(a.Job.Text, "'_1"))
}

// lineFormat is what the steps below a text source take its lines to be.
type lineFormat struct {
	// delimiter is empty for JSON.
	delimiter string
	fields    []typeinfo.Field
}

// lineFormat reads, off the rehearsals of the steps below a text source, how they take a line apart. It may be nil.
func (s *stream) lineFormat() *lineFormat {
	var format *lineFormat
	if s.isText() {
		s.any(downward, func(below *stream) bool {
			if below.rehearsed != nil && !below.keepsType {
				format = s.api.formatOf(below)
			}
			return format != nil
		})
	}
	return format
}

func (a *API) formatOf(s *stream) *lineFormat {
	if unknown, ok := s.rehearsed.(*host.Unknown); ok && s.typ != nil && s.typ.IsComposite() && readsJSON(unknown) {
		format := &lineFormat{}
		for _, at := range s.typ.WrittenOrder() {
			format.fields = append(format.fields, s.typ.Fields[at])
		}
		return format
	}
	format := &lineFormat{}
	var columns []string
	s.any(downward, func(below *stream) bool {
		columns = a.program.Columns(below.name)
		return len(columns) > 0
	})
	parts := tupleItems(s.rehearsed)
	if object, ok := s.rehearsed.(host.Instance); ok && s.typ != nil {
		columns = s.typ.Names()
		for _, name := range columns {
			part, _ := object.Field(name)
			parts = append(parts, part)
		}
	}
	for i, part := range parts {
		name := "field" + strconv.Itoa(i)
		if i < len(columns) {
			name = columns[i]
		}
		format.learn(part, name, nil, 0)
	}
	if len(format.fields) == 0 {
		return nil
	}
	for i := range format.fields {
		if format.fields[i].Type == nil {
			format.fields[i] = typeinfo.Field{Name: "field" + strconv.Itoa(i), Type: typeinfo.String}
		}
	}
	return format
}

func readsJSON(result *host.Unknown) bool {
	found := false
	trace(result, func(v host.Value) {
		unknown, ok := v.(*host.Unknown)
		found = found || ok && unknown.Step == host.JSONStep
	})
	return found
}

// learn follows a field of a step's result back to the part of the line that it was made of.
// Parsed is the type that the text was last seen to be turned into.
func (f *lineFormat) learn(v host.Value, name string, parsed *typeinfo.Type, depth int) {
	const deepest, widest = 12, 200
	unknown, ok := v.(*host.Unknown)
	if !ok || depth > deepest {
		return
	}
	if atom := typeinfo.AtomicOf(unknown.Type.Name); atom != nil && unknown.Type.Dims == 0 &&
		(atom != typeinfo.String || parsed == nil) {
		parsed = atom
	}
	if len(unknown.Operands) >= 2 {
		delimiter, isSplit := delimiterOf(unknown.Operands[0])
		index, isIndex := host.Integer(unknown.Operands[1])
		if isSplit && isIndex && index >= 0 && index < widest &&
			slices.Contains([]string{host.IndexStep, "apply", "get"}, unknown.Step) {
			f.delimiter = delimiter
			for len(f.fields) <= int(index) {
				f.fields = append(f.fields, typeinfo.Field{})
			}
			if f.fields[index].Type == nil || f.fields[index].Type == typeinfo.String {
				f.fields[index] = typeinfo.Field{Name: name, Type: cmp.Or(parsed, typeinfo.String)}
			}
			return
		}
		document, isUnknown := unknown.Operands[0].(*host.Unknown)
		if key, isKey := host.Text(unknown.Operands[1]); isKey && isUnknown && strings.HasPrefix(unknown.Step, "get") &&
			readsJSON(document) {
			f.fields = append(f.fields, typeinfo.Field{Name: key, Type: cmp.Or(parsed, typeinfo.String)})
			return
		}
	}
	for _, operand := range unknown.Operands {
		f.learn(operand, name, parsed, depth+1)
	}
}

// delimiterOf returns a text that separates the fields of an array that was made by splitting.
func delimiterOf(v host.Value) (string, bool) {
	unknown, ok := v.(*host.Unknown)
	for ok && unknown.Step != "split" && len(unknown.Operands) > 0 {
		unknown, ok = unknown.Operands[0].(*host.Unknown)
	}
	if !ok || unknown.Step != "split" || len(unknown.Operands) < 2 {
		return "", false
	}
	pattern := host.ToString(unknown.Operands[1])
	if _, isUnknown := unknown.Operands[1].(*host.Unknown); isUnknown && len(unknown.Operands) > 2 { // StringUtils.split(line, ",")
		pattern = host.ToString(unknown.Operands[2])
	}
	literal := strings.NewReplacer(`\s*`, "", `\s+`, " ", `\s`, " ", `\W+`, " ", `\W`, " ", `\t`, "\t", " +", " ", `\`, "", "[",
		"", "]", "")
	delimiter := literal.Replace(pattern)
	return delimiter, delimiter != ""
}

// readsAsText reports whether a function that was rehearsed on a record of no known type treats it as a string.
func readsAsText(result host.Value, record *host.Unknown) bool {
	parts := append([]host.Value{result}, tupleItems(result)...)
	if object, ok := result.(host.Instance); ok {
		for _, member := range object.Class().Members {
			part, _ := object.Field(member.Name)
			parts = append(parts, part)
		}
	}
	found := false
	for _, part := range parts {
		trace(part, func(v host.Value) {
			if step, ok := v.(*host.Unknown); ok && slices.Contains(step.Operands, host.Value(record)) {
				found = found || step.Type.Name == host.StringClass && step.Step != "toString" && step.Step != "+" ||
					step.Step == host.JSONStep
			}
		})
	}
	return found
}

func (a *API) freeBox(base string) string {
	name := base
	for n := 2; a.hasBox(name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}
