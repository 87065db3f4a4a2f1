// Package secrets takes passwords, tokens and keys out of a state that is about to be shared.
//
// A value is a secret because of the name that it is given (names.go) or because of its form (forms.go). Java and Scala are
// read as syntax trees (code.go), SQL as tokens (sql.go), and data as records (data.go). Settings inside any of their strings
// are found by settings.go, and code that does not parse is read by unparsed.go. Only values change, so the code still runs.
package secrets

import (
	"maps"
	"path"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/grammar/source"
)

// Blank returns a state without its secrets. Fields names each stream's fields, for data that has no header.
func Blank(state api.State, fields map[string][]string) api.Secrets {
	state.Files, state.Streams, state.Events = slices.Clone(state.Files), slices.Clone(state.Streams), slices.Clone(state.Events)
	names, texts := []string{""}, []*string{&state.Program}
	for i := range state.Files {
		names, texts = append(names, state.Files[i].Name), append(texts, &state.Files[i].Text)
	}
	edits := inSources(names, texts)
	inValues(names, texts, edits)
	repeated := distinctiveValues(texts, edits)

	layouts := map[string]layout{}
	for name, known := range fields {
		layouts[name] = layout{columns: known}
	}
	for i := range state.Streams {
		stream := &state.Streams[i]
		layouts[stream.Name] = layoutOf(*stream, fields[stream.Name])
		texts, edits = append(texts, &stream.Text), append(edits, inData(stream.Text, layouts[stream.Name]))
	}
	for i := range state.Events {
		event := &state.Events[i]
		records := layouts[event.Stream]
		records.start = 0
		texts, edits = append(texts, &event.Text), append(edits, inData(event.Text, records))
	}

	found := []string{}
	for i, text := range texts {
		*text, found = apply(*text, append(edits[i], occurrences(*text, repeated)...), found)
	}
	return api.Secrets{Blanked: state, Found: found}
}

// inSources returns the edits of each source file. They are read together, since one may use another's constant.
func inSources(names []string, texts []*string) [][]source.Edit {
	contents := make([]string, len(texts))
	for i, text := range texts {
		contents[i] = *text
	}
	files := source.NewFiles(names, contents)
	code := newCode(files.Text)
	for i, file := range files.List {
		switch strings.ToLower(path.Ext(file.Name)) {
		case "", ".java", ".scala":
			code.add(file.Range)
		case ".sql":
			code.blank(inSQL(contents[i]), file.Range.Start)
		default:
			code.blank(inText(contents[i]), file.Range.Start)
		}
	}
	edits := make([][]source.Edit, len(texts))
	for _, edit := range code.search() {
		i, _ := slices.BinarySearchFunc(files.List, edit.Range.Start, func(file source.File, at int) int { return file.Range.End - at })
		edits[i] = append(edits[i], source.Replace(edit.Range.Shift(-files.List[i].Range.Start), edit.Text))
	}
	return edits
}

// distinctiveValues returns the secrets that are unlikely to mean anything else where they appear again.
func distinctiveValues(texts []*string, edits [][]source.Edit) []string {
	// Each costs a search of all the texts.
	const most, shortest = 32, 8
	values := map[string]bool{}
	for i, text := range texts {
		for _, edit := range edits[i] {
			value := edit.Range.In(*text)
			if len(values) < most && len(value) >= shortest && looksRandom(value) {
				values[value] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(values))
}

func occurrences(text string, values []string) []source.Edit {
	var edits []source.Edit
	for _, value := range values {
		for at := range indexes(text, value) {
			end := at + len(value)
			if (at == 0 || !isWordByte(text[at-1])) && (end == len(text) || !isWordByte(text[end])) {
				edits = append(edits, source.Replace(source.Range{Start: at, End: end}, api.BlankedSecret))
			}
		}
	}
	return edits
}

// apply makes edits that may overlap, and adds to found the words that lead up to each.
func apply(text string, edits []source.Edit, found []string) (string, []string) {
	const leadBytes = 48
	slices.SortStableFunc(edits, func(a, b source.Edit) int { return a.Range.Start - b.Range.Start })
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		if edit.Range.Start < done {
			done = max(done, edit.Range.End)
			continue
		}
		if edit.Range.In(text) == edit.Text {
			continue
		}
		out.WriteString(text[done:edit.Range.Start])
		out.WriteString(edit.Text)
		done = edit.Range.End
		if edit.Text != "" {
			lead := out.String()[max(0, out.Len()-leadBytes):]
			lead = lead[strings.LastIndexByte(lead, '\n')+1:]
			found = append(found, strings.Clone(strings.TrimSpace(strings.ToValidUTF8(lead, ""))))
		}
	}
	return out.String() + text[done:], found
}
