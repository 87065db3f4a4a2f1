package check

import (
	"regexp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/internal/project"
)

var silencer = regexp.MustCompile(`(?:--|//|/\*)\s*tableplay:\s*ignore\s+([a-z0-9-]+(?:\s*,\s*[a-z0-9-]+)*)`)

// readLines returns the line of a finding, and whether a comment silences it: one on that line, or one on a line of its own
// above it in the same statement or just before that. A finding about a whole file takes any such comment in the file.
func readLines(text string, f Finding) (excerpt string, silenced bool) {
	names := func(line string) bool {
		return slices.ContainsFunc(silencer.FindAllStringSubmatch(line, -1), func(match []string) bool {
			return slices.Contains(strings.Fields(strings.ReplaceAll(match[1], ",", " ")), f.Code)
		})
	}
	if f.Line == 0 {
		return "", names(text)
	}
	lines := strings.SplitN(text, "\n", f.Line+1)
	excerpt = strings.Clone(strings.TrimSuffix(lines[min(f.Line, len(lines))-1], "\r"))
	if !strings.Contains(text, "tableplay:") {
		return excerpt, false
	}
	for _, line := range slices.Backward(lines[:min(f.Line, len(lines))-1]) {
		line = strings.TrimSpace(line)
		isComment := strings.HasPrefix(line, "--") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "/*")
		if isComment && names(line) {
			return excerpt, true
		}
		// Scala marks no statement's end.
		if line == "" || !isComment && (strings.Contains(line, ";") || project.LanguageOf(f.Path) == api.Scala) {
			break
		}
	}
	return excerpt, names(excerpt)
}
