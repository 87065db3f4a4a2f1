package streamapi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/sample"
)

// lineFormat is what the steps below a text source take its lines to be.
type lineFormat struct {
	// delimiter is empty for JSON.
	delimiter string
	fields    []typeinfo.Field
	hints     sample.Hints
}

// lineFormat reads, off the dry runs of the steps below a text source, how they take a line apart. It may be nil.
func (s *stream) lineFormat() *lineFormat {
	var format *lineFormat
	if s.isText() {
		s.reaches(downward, func(below *stream) bool {
			if below.dryResult != nil && !below.keepsType {
				format = s.api.formatOf(below)
			}
			return format != nil
		})
	}
	return format
}

func (a *API) formatOf(s *stream) *lineFormat {
	format, known := &lineFormat{hints: sample.Hints{}}, sample.Hints{}
	var names []string
	if s.typ != nil {
		known, names = s.hints(s.typ), s.typ.Names()
	}
	if unknown, ok := s.dryResult.(*host.Unknown); ok && s.typ != nil && s.typ.IsComposite() && readsJSON(unknown) {
		for _, at := range s.typ.WrittenOrder() {
			format.fields = append(format.fields, s.typ.Fields[at])
		}
		format.hints = known
		return format
	}
	parts := tupleItems(s.dryResult)
	if object, ok := s.dryResult.(host.Instance); ok {
		for _, name := range names {
			part, _ := object.Field(name)
			parts = append(parts, part)
		}
	}
	for i, part := range parts {
		name := ""
		if i < len(names) {
			name = names[i]
		}
		a.learnParts(format, part, name, known[name])
	}
	if len(format.fields) == 0 {
		return nil
	}
	s.reaches(upward, func(above *stream) bool {
		for _, use := range above.uses {
			a.learnParts(format, use, "", sample.Hint{})
		}
		return false
	})
	return format
}

func readsJSON(result *host.Unknown) bool {
	found := false
	visitOrigins(result, func(v host.Value) {
		unknown, ok := v.(*host.Unknown)
		found = found || ok && unknown.Step == host.JSONStep
	})
	return found
}

// learnParts follows a field of a step's result, or a condition, back to the parts of the line that it was made of.
func (a *API) learnParts(f *lineFormat, v host.Value, name string, hint sample.Hint) {
	// parsed is the type that the text was last seen to be turned into.
	var parsed *typeinfo.Type
	a.follow(v, hint, func(step *host.Unknown, hint sample.Hint) bool {
		if atom := typeinfo.AtomicOf(step.Type.Name); atom != nil && step.Type.Dims == 0 && name != "" &&
			(atom != typeinfo.String || parsed == nil) {
			parsed = atom
		}
		if len(step.Operands) < 2 {
			return false
		}
		delimiter, isSplit := delimiterOf(step.Operands[0])
		index, isIndex := host.Integer(step.Operands[1])
		document, isUnknown := step.Operands[0].(*host.Unknown)
		key, isKey := host.Text(step.Operands[1])
		field := typeinfo.Field{Name: name, Type: cmp.Or(parsed, typeinfo.String)}
		var known *typeinfo.Field
		switch {
		case isSplit && isIndex && slices.Contains([]string{host.IndexStep, "apply", "get"}, step.Step) && f.widen(index+1):
			f.delimiter, known = delimiter, &f.fields[index]
		case isSplit && isIndex && (document.Step == "length" || document.Step == "size" || document.Step == host.FieldStep):
			if step.Step == ">" || step.Step == "<=" {
				index++
			}
			return f.delimiter != "" && f.widen(index)
		case isKey && isUnknown && strings.HasPrefix(step.Step, "get") && readsJSON(document) && f.delimiter == "":
			known, field.Name = f.member(document, key), key
		default:
			return false
		}
		if known.Type == typeinfo.String && name != "" {
			addHint(f.hints, field.Name, f.hints[known.Name])
			*known = field
		}
		addHint(f.hints, known.Name, hint)
		parsed = nil
		return true
	})
}

// member returns the field of a JSON object that a key reads. The object may itself have been read by a key.
func (f *lineFormat) member(object *host.Unknown, key string) *typeinfo.Field {
	if len(object.Operands) == 1 { // a cast
		if inner, ok := object.Operands[0].(*host.Unknown); ok {
			return f.member(inner, key)
		}
	}
	fields := &f.fields
	if strings.HasPrefix(object.Step, "get") && len(object.Operands) == 2 {
		outer, isUnknown := object.Operands[0].(*host.Unknown)
		if name, isKey := host.Text(object.Operands[1]); isKey && isUnknown {
			parent := f.member(outer, name)
			if !parent.Type.IsComposite() {
				parent.Type = typeinfo.RowOf(nil)
			}
			fields = &parent.Type.Fields
		}
	}
	at := slices.IndexFunc(*fields, func(known typeinfo.Field) bool { return known.Name == key })
	if at < 0 {
		at, *fields = len(*fields), append(*fields, typeinfo.Field{Name: key, Type: typeinfo.String})
	}
	return &(*fields)[at]
}

// widen gives a line at least so many fields, and reports whether that is a likely number.
func (f *lineFormat) widen(width int64) bool {
	const widest = 200
	for width <= widest && len(f.fields) < int(width) {
		f.fields = append(f.fields, typeinfo.Field{Name: "field" + strconv.Itoa(len(f.fields)), Type: typeinfo.String})
	}
	return 0 < width && width <= widest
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
