// Package messages holds every sentence that the engine says, in each language.
//
// A diagnostic's code names a txtar file, entries/CODE.txtar:
//
//	severity: error
//	release: 1.11
//	reasons: field-types
//	match: Alias '.*' is not allowed if other fields are referenced by position
//	-- en --
//	title: A short name for the problem
//	message: What is wrong with this user's `{field}`.
//	other-variant: Any further key: another message, the label of a fix or of a related range.
//	about: The rule in general, for the catalogue page. Indented lines
//	  continue a text.
//	-- zh --
//	(the same keys)
//	-- failing.java --
//	(a program that raises the code; or failing.scala, or failing.sql)
//	-- mended.java --
//	(the same, mended)
//
// Severity is error (the default), warning or note; an entry for a refusal of ours says unsupported, limit or input,
// and needs no examples. Release is the one that the examples run on, 2.2 by default. Each match line is a regular
// expression that recognises the error in a stack trace; a loose line is one that counts for less. Reasons, if any, are values of diag.Reason.
//
// The key "CODE" names an entry's message, and "CODE.KEY" any other text in it. Sentences that belong to no
// diagnostic live in phrases/TOPIC.txtar, which has only the language sections, under the keys "TOPIC.KEY".
// Code stands in backticks, as in Markdown. Write keys as whole string literals: a test looks each one up.
package messages

import (
	"embed"
	"strings"
	"sync"

	"tableplay/core/api"

	"golang.org/x/tools/txtar"
)

//go:embed entries phrases
var files embed.FS

// Entry is one file of the catalogue.
type Entry struct {
	Code     string
	Severity string
	Release  string
	Reasons  []string
	Matches  []string
	// Loose are the patterns that other errors print too, or that only wrap the real cause.
	Loose []string
	Texts map[api.Locale]map[string]string
	// Examples holds the other sections, by name.
	Examples map[string]string
}

var loaded sync.Map

// Find returns the entry or the phrases of that name, or nil.
func Find(name string) *Entry {
	if known, ok := loaded.Load(name); ok {
		return known.(*Entry)
	}
	data, err := files.ReadFile("entries/" + name + ".txtar")
	if err != nil {
		if data, err = files.ReadFile("phrases/" + name + ".txtar"); err != nil {
			return nil
		}
	}
	entry := parseEntry(name, data)
	loaded.Store(name, entry)
	return entry
}

// Entries returns the entry of every code, sorted by code.
func Entries() []*Entry { return readAll("entries") }

func readAll(dir string) []*Entry {
	listing, _ := files.ReadDir(dir)
	entries := make([]*Entry, len(listing))
	for i, file := range listing {
		entries[i] = whole(Find(strings.TrimSuffix(file.Name(), ".txtar")))
	}
	return entries
}

// Template returns the text of a key, with its placeholders unfilled.
func Template(locale api.Locale, key string) (text string, found bool) {
	name, part, hasPart := strings.Cut(key, ".")
	if !hasPart {
		part = "message"
	}
	if entry := Find(name); entry != nil {
		if locale == api.English {
			entry = withSentences(entry)
		} else {
			entry = whole(entry)
		}
		text, found = entry.Texts[locale][part]
	}
	return text, found
}

func parseEntry(code string, data []byte) *Entry {
	archive := txtar.Parse(data)
	entry := &Entry{Code: code, Severity: "error", Texts: map[api.Locale]map[string]string{}, Examples: map[string]string{}}
	for line := range strings.Lines(string(archive.Comment)) {
		switch key, text, _ := strings.Cut(strings.TrimSpace(line), ": "); key {
		case "severity":
			entry.Severity = text
		case "release":
			entry.Release = text
		case "reasons":
			entry.Reasons = strings.Fields(text)
		case "match":
			entry.Matches = append(entry.Matches, text)
		case "loose":
			entry.Loose = append(entry.Loose, text)
		}
	}
	for _, section := range archive.Files {
		if locale := api.Locale(section.Name); locale == api.English || locale == api.Chinese {
			entry.Texts[locale] = parseTexts(locale, string(section.Data))
		} else {
			entry.Examples[section.Name] = string(section.Data)
		}
	}
	return entry
}

func parseTexts(locale api.Locale, section string) map[string]string {
	joiner := " "
	if locale == api.Chinese {
		joiner = ""
	}
	texts, key := map[string]string{}, ""
	for line := range strings.Lines(section) {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "":
		case line[0] == ' ' || line[0] == '\t':
			texts[key] += joiner + trimmed
		default:
			var text string
			key, text, _ = strings.Cut(trimmed, ":")
			texts[key] = strings.TrimSpace(text)
		}
	}
	return texts
}
