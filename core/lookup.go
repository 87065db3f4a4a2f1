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
	entries, scores, forms := []api.CatalogEntry{}, map[string]int{}, withUnwrapped(trace)
	lowerTrace := strings.ToLower(trace)
	for _, entry := range messages.Entries() {
		if trace != "" {
			scores[entry.Code] = matchScore(entry, forms)
		}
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

// withUnwrapped returns a trace as it is and, if it has several lines, as one line. A mail or a comment wraps a message,
// and starts each line with a mark.
func withUnwrapped(trace string) []string {
	if !strings.Contains(trace, "\n") {
		return []string{trace}
	}
	var lines []string
	for line := range strings.Lines(trace) {
		lines = append(lines, strings.TrimSpace(strings.TrimLeft(line, " \t>*")))
	}
	return []string{trace, strings.Join(lines, " ")}
}

// matchScore is 0 if no pattern matches. Any match counts for more than a loose one, and a longer one is more particular.
func matchScore(entry *messages.Entry, forms []string) int {
	const aboveAnyLoose = 10_000
	if length := longestMatch(entry.Matches, forms); length > 0 {
		return aboveAnyLoose + length
	}
	return longestMatch(entry.Loose, forms)
}

// longestMatch counts neither a pattern's other alternatives nor what its wildcards take.
func longestMatch(patterns, forms []string) (longest int) {
	for _, pattern := range patterns {
		compiled := regexp.MustCompile(pattern)
		for _, form := range forms {
			if match := compiled.FindString(form); match != "" {
				longest = max(longest, min(len(match), len(pattern)))
				break
			}
		}
	}
	return longest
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
		Release: cmp.Or(entry.Release, release.Default.String()), Language: language,
		Failing: entry.Examples["failing."+string(language)], Mended: entry.Examples["mended."+string(language)],
	}
}
