package streamapi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/sample"
	"tableplay/core/types"
)

// makeUp fills in the type of made-up data for a source, and its text or the hints from which package sample writes it.
func (s *stream) makeUp(spec *sample.Spec) {
	a := s.api
	if s.typ == nil {
		spec.Type = s.guessType(spec.Name)
	}
	if s.typ != nil {
		spec.Fallback = a.generated(s.external, s.typ)
	}
	switch format := s.lineFormat(); {
	case spec.Fallback != "":
	case format == nil:
		spec.Hints = s.hints(spec.Type)
	case format.delimiter == "":
		spec.Fallback = sample.MakeUpJSON(a.Job.Facts.Outline, format.fields, format.hints)
	default:
		spec.Fallback = sample.MakeUpLines(a.Job.Facts.Outline, format.fields, format.hints, format.delimiter)
	}
}

// sameRecords returns the steps below a stream that pass its records on.
func sameRecords(s *stream) []*stream {
	return slices.DeleteFunc(slices.Clone(s.consumers), func(below *stream) bool { return !below.keepsType })
}

// hints gathers what the steps that pass on the records of s, and the table that they make, show of their fields.
func (s *stream) hints(t *typeinfo.Type) sample.Hints {
	hints := sample.Hints{}
	s.reaches(sameRecords, func(below *stream) bool {
		for i, label := range s.api.clues.Labels[below.name] {
			if t.Declared == nil && i < len(t.Fields) && t.IndexOf(label) < 0 && label != "" {
				addHint(hints, t.Fields[i].Name, sample.Hint{Label: label})
			}
		}
		for _, use := range below.uses {
			s.api.follow(use, sample.Hint{IsTime: below.timestamps}, func(step *host.Unknown, hint sample.Hint) bool {
				isField := step.Step == host.FieldStep && t.IndexOf(host.ToString(step.Operands[1])) >= 0
				if isField && below != s {
					addHint(hints, host.ToString(step.Operands[1]), hint)
				}
				return isField
			})
		}
		return false
	})
	return hints
}

func addHint(hints sample.Hints, name string, more sample.Hint) {
	hint := hints[name]
	hint.IsTime, hint.InSeconds = hint.IsTime || more.IsTime, hint.InSeconds || more.InSeconds
	hint.Label, hint.IsNumber = cmp.Or(hint.Label, more.Label), hint.IsNumber || more.IsNumber
	for _, literal := range more.Literals {
		if !slices.Contains(hint.Literals, literal) {
			hint.Literals = append(slices.Clone(hint.Literals), literal)
		}
	}
	if hint.Format == nil {
		hint.Format = more.Format
	}
	hints[name] = hint
}

// follow goes back from a value of a dry run through all that went into it, until found says that a step is an origin.
// On the way it gathers what each step shows of the values before it.
func (a *API) follow(v host.Value, hint sample.Hint, found func(*host.Unknown, sample.Hint) bool) {
	const most = 400
	visits := 0
	var visit func(v host.Value, hint sample.Hint)
	visit = func(v host.Value, hint sample.Hint) {
		step, ok := v.(*host.Unknown)
		if visits++; !ok || visits > most || found(step, hint) {
			return
		}
		compares := slices.Contains([]string{"==", "!=", "equals", "equalsIgnoreCase", "startsWith", "contains"}, step.Step)
		if hint.Literals != nil && !slices.Contains([]string{"as", "trim", "toString", "toLowerCase"}, step.Step) {
			hint.Literals = nil
		}
		parses := strings.HasPrefix(step.Step, "parse") || strings.HasPrefix(step.Step, "to") || step.Step == "valueOf" || step.Step == "new"
		if atom := typeinfo.AtomicOf(step.Type.Name); parses && atom != nil {
			hint.IsNumber = atom.LegacyType().Is(types.Numbers)
		}
		for _, operand := range step.Operands {
			text, isText := host.Text(operand)
			switch n, _ := host.Number(operand); {
			case compares && isText && text != "" && !strings.ContainsAny(text, ",;|\"\t\n#{"):
				hint.Literals = []string{text}
			case step.Step == "*" && n == 1000:
				hint.InSeconds = true
			case step.Step == "parse" && hint.Format == nil:
				hint.Format = a.timeFormat(operand)
			}
		}
		for _, operand := range step.Operands {
			visit(operand, hint)
		}
	}
	visit(v, hint)
}

// timeFormat returns what writes a time as a formatter of the program's reads it, or nil for any other value.
func (a *API) timeFormat(formatter host.Value) func(time.Time) string {
	if _, native := formatter.(host.Native); !native || !strings.Contains(host.ClassOf(formatter), "Format") {
		return nil
	}
	return func(at time.Time) string {
		moment := host.Temporal{Class: typeinfo.LocalDateTime.Class, Time: at}
		text, _, err := a.CallMethod(&host.Call{Machine: a.Machine, Receiver: formatter, Name: "format", Args: []host.Arg{{Value: moment}}})
		if err != nil { // one of the ISO formats
			return at.Format("2006-01-02T15:04:05")
		}
		return host.ToString(text)
	}
}

// guessType returns a type for a stream of which the program says nothing but the names of its columns.
func (s *stream) guessType(box string) *typeinfo.Type {
	a := s.api
	columns, labels := s.columns()
	if len(a.clues.Columns(box)) > 0 {
		columns = a.clues.Columns(box)
	}
	guesses := func(names []string) (fields []*typeinfo.Type) {
		for _, name := range names {
			fields = append(fields, a.clues.ColumnType(name))
		}
		return fields
	}
	fields := []*typeinfo.Type{typeinfo.String, typeinfo.Long}
	if len(columns) == 0 && len(labels) > 0 {
		fields = guesses(labels)
	}
	switch {
	case len(columns) > 0 && (s.hasUnseenRows() || !a.isPositional(box)):
		return typeinfo.RowOf(columns, guesses(columns)...)
	case s.hasUnseenRows():
		return typeinfo.RowOf(nil, fields...)
	case a.Scala():
		return typeinfo.ScalaTupleOf(fields...)
	}
	return typeinfo.TupleOf(fields...)
}

// isPositional reports whether the program calls a stream's fields f0 or _1, and so shows that it holds tuples.
func (a *API) isPositional(variable string) bool {
	if columns := a.clues.Columns(variable); len(columns) > 0 {
		return slices.ContainsFunc(columns, func(name string) bool {
			return len(name) == 2 && (name[0] == 'f' || name[0] == '_') && isDigit(rune(name[1]))
		})
	}
	return a.program.IsSnippet() && a.Job.Facts.NamesTupleField
}

// readsAsText reports whether a function that was dry-run on a record of no known type treats it as a string.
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
		visitOrigins(part, func(v host.Value) {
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
