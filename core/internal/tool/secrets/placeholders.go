package secrets

import (
	"regexp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/grammar/source"
)

// inValues adds to each file's edits the values of a .properties file that a ${name} puts in the place of a secret.
func inValues(names []string, texts []*string, edits [][]source.Edit) {
	isValues := func(name string) bool { return strings.HasSuffix(strings.ToLower(name), ".properties") }
	if !slices.ContainsFunc(names, isValues) {
		return
	}
	// A placeholder is no secret itself, so plain text of its length stands in for it.
	placeholder := regexp.MustCompile(`\$\{[^{}\n]+\}`)
	filled := make([]*string, len(texts))
	for i, text := range texts {
		filled[i] = new(placeholder.ReplaceAllStringFunc(*text, func(written string) string { return strings.Repeat("q", len(written)) }))
	}
	isSecret := map[string]bool{}
	for i, found := range inSources(names, filled) {
		for _, edit := range found {
			for _, written := range placeholder.FindAllString(edit.Range.In(*texts[i]), -1) {
				isSecret[written] = true
			}
		}
	}
	entry := regexp.MustCompile(`(?m)^[ \t]*((?:\\.|[^\s=:\\])+)[ \t]*[=:]?[ \t]*((?:\\\r?\n|[^\r\n])+)`)
	for i, text := range texts {
		if !isValues(names[i]) {
			continue
		}
		for _, at := range entry.FindAllStringSubmatchIndex(*text, -1) {
			if isSecret["${"+strings.ReplaceAll((*text)[at[2]:at[3]], `\`, "")+"}"] {
				edits[i] = append(edits[i], source.Replace(source.Range{Start: at[4], End: at[5]}, api.BlankedSecret))
			}
		}
	}
}
