package core

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag/messages"
	"tableplay/core/release"
)

// Lookup returns the catalogue's entries that have a code, or that a text names or matches as a stack trace, or else all of them.
func Lookup(request api.LookupRequest) api.Lookup {
	locale, trace := api.ParseLocale(request.Locale), request.Trace[:min(len(request.Trace), api.MaxProgramBytes)]
	entries, scores := []api.CatalogEntry{}, map[string]int{}
	lowerTrace := strings.ToLower(trace)
	for _, entry := range messages.Entries() {
		scores[entry.Code] = matchScore(entry, trace)
		if namesCode(lowerTrace, entry.Code) {
			scores[entry.Code] = math.MaxInt32
		}
		if (request.Code == "" || request.Code == entry.Code) && (trace == "" || scores[entry.Code] > 0) {
			entries = append(entries, describeEntry(entry, locale))
		}
	}
	slices.SortStableFunc(entries, func(a, b api.CatalogEntry) int { return scores[b.Code] - scores[a.Code] })
	return api.Lookup{Entries: entries}
}

// namesCode reports whether a text is a code, or holds one as tableplay prints it or as the address of its page does.
func namesCode(text, code string) bool {
	return strings.Trim(text, " \t\r\n`'\".:") == code || strings.Contains(text, "["+code+"]") ||
		strings.Contains(text+".", "/error-"+code+".")
}

// matchScore is the length of the longest pattern that matches, since a longer one is more particular.
func matchScore(entry *messages.Entry, trace string) int {
	score := 0
	for _, pattern := range entry.Matches {
		if trace == "" || len(pattern) <= score {
			continue
		}
		if matched, _ := regexp.MatchString(pattern, trace); matched {
			score = len(pattern)
		}
	}
	return score
}

func describeEntry(entry *messages.Entry, locale api.Locale) api.CatalogEntry {
	language := api.Java
	for _, other := range []api.Language{api.Scala, api.SQL} {
		if entry.Examples["failing."+string(other)] != "" {
			language = other
		}
	}
	return api.CatalogEntry{
		Code: entry.Code, Severity: entry.Severity, Title: entry.Texts[locale]["title"], About: entry.Texts[locale]["about"],
		Release: cmp.Or(entry.Release, release.Latest.String()), Language: language,
		Failing: entry.Examples["failing."+string(language)], Mended: entry.Examples["mended."+string(language)],
	}
}
