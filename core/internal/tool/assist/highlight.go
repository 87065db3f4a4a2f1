package assist

import (
	"slices"
	"strings"
	"unicode/utf8"

	"tableplay/core/api"
	"tableplay/core/internal/expr/sqldialect"
	"tableplay/core/internal/job"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// Highlights returns the tokens inside the program's string expressions and SQL, in order and without overlaps.
func Highlights(j *job.Job) []api.Highlight {
	parts, files, r := j.Embedded, j.Files, j.Release
	if j.Language == api.SQL && len(parts) > 0 { // A script that was too large to parse has no parts.
		return sqlTokens(files.List[0].Range.In(j.Text), sqldialect.Of(r))
	}
	var all []api.Highlight
	done := map[source.Range]bool{{}: true}
	for _, embedded := range parts {
		if done[embedded.Text.Origin()] {
			continue
		}
		done[embedded.Text.Origin()] = true
		tokens := stringTokens
		if embedded.SQL {
			tokens = func(text string) []api.Highlight { return sqlTokens(text, sqldialect.Of(r)) }
		}
		for _, token := range tokens(embedded.Text.Text) {
			// A token that was pieced together from several strings has no one place.
			if at := embedded.Text.Locate(token.Range); files.Code(at) == token.Range.In(embedded.Text.Text) &&
				at.End <= files.List[0].Range.End {
				all = append(all, api.Highlight{Range: at, Kind: token.Kind})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b api.Highlight) int { return a.Range.Start - b.Range.Start })
	end := 0
	return slices.DeleteFunc(all, func(h api.Highlight) bool {
		overlaps := h.Range.Start < end
		end = max(end, h.Range.End)
		return overlaps
	})
}

func sqlTokens(text string, dialect sql.Dialect) []api.Highlight {
	all := scanSQL(text, dialect)
	var found []api.Highlight
	keywordsUntil := 0
	for i, t := range all {
		// A word that is not reserved is a keyword only in its phrase, as KEY is in PRIMARY KEY.
		for _, phrase := range phrases()[t.word] {
			if spells(all[i:], phrase) {
				keywordsUntil = max(keywordsUntil, i+len(phrase))
			}
		}
		kind := string(t.Kind)
		switch {
		case i < keywordsUntil, t.isName() && all.endsPhrase(i):
			kind = "keyword"
		case t.Kind == sql.NameToken, t.isName() && all.at(i-1).is("TABLE", "VIEW", "INTO"):
			kind = "column"
		}
		if slices.Contains([]string{"column", "function", "keyword", "operator", "number", "string"}, kind) {
			found = append(found, api.Highlight{Range: t.Range, Kind: kind})
		}
	}
	return found
}

// stringTokens cuts a string expression into tokens. Unlike its grammar, it takes any text.
func stringTokens(text string) []api.Highlight {
	const operators = "+-*/%=<>!&|?"
	var tokens []api.Highlight
	for start := 0; start < len(text); {
		rest, kind := text[start:], ""
		first, size := utf8.DecodeRuneInString(rest)
		switch {
		case first == '\'' || first == '"':
			if kind, size = "string", strings.IndexRune(rest[1:], first)+2; size == 1 {
				size = len(rest)
			}
		case first >= '0' && first <= '9':
			kind, size = "number", nameLength(rest)
			if fraction, ok := strings.CutPrefix(rest[size:], "."); ok && fraction != "" && fraction[0] >= '0' &&
				fraction[0] <= '9' {
				size += 1 + nameLength(fraction)
			}
		case isNameRune(first):
			size = nameLength(rest)
			kind = nameKind(text[:start], rest[:size], rest[size:])
		case strings.ContainsRune(operators, first):
			kind, size = "operator", len(rest)-len(strings.TrimLeft(rest, operators))
		}
		if kind != "" {
			tokens = append(tokens, api.Highlight{Range: source.Range{Start: start, End: start + size}, Kind: kind})
		}
		start += size
	}
	return tokens
}

func nameLength(text string) int { return len(text) - len(strings.TrimLeftFunc(text, isNameRune)) }

func nameKind(before, name, after string) string {
	const reserved = "as, over, to, true, false, unbounded_row, unbounded_range, current_row, current_range"
	switch {
	case strings.HasSuffix(before, "."), strings.HasPrefix(after, "("):
		return "function"
	case slices.Contains(strings.Split(reserved, ", "), strings.ToLower(name)),
		slices.Contains(strings.Split(stringTypes, ", "), name):
		return "keyword"
	}
	return "column"
}
