package sample

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

// splitWords returns the lower-case words of a name: "userId" and "USER_ID" give user and id.
func splitWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// mentions returns the text that follows each of the first mentions of a field or its getter in a program.
func mentions(program, name string) []string {
	const most, reach = 64, 80
	if name == "" {
		return nil
	}
	var following []string
	for _, spelling := range []string{name, "get" + strings.ToUpper(name[:1]) + name[1:]} {
		for pos, seen := 0, 0; seen < most*most && len(following) < most; seen++ {
			at := strings.Index(program[pos:], spelling)
			if at < 0 {
				break
			}
			start := pos + at
			pos = start + len(spelling)
			if (start == 0 || !isNamePart(program[start-1])) && pos < len(program) && !isNamePart(program[pos]) {
				following = append(following, program[pos:min(len(program), pos+reach)])
			}
		}
	}
	return following
}

func isNamePart(b byte) bool { return b == '_' || b-'0' <= 9 || b|0x20-'a' < 26 }

// comparedLiteral returns the literal that code compares with, given what follows a field's name in any of the syntaxes.
func comparedLiteral(after string) (literal string, quoted bool) {
	rest, compares := cutAnyPrefix(strings.TrimLeft(after, "\"`() "),
		"===", "==", ">=", "<=", "=", ">", "<", "in (", "IN (", "BETWEEN ", "between ", ".in(", ".between(", ".equals(",
		".isEqual(", ".isGreater(", ".isGreaterOrEqual(", ".isLess(", ".isLessOrEqual(")
	if !compares {
		return "", false
	}
	rest, _ = cutAnyPrefix(strings.TrimLeft(rest, ` \`), "lit(")
	if rest != "" && (rest[0] == '"' || rest[0] == '\'') {
		literal, _, closed := strings.Cut(rest[1:], rest[:1])
		if literal = strings.TrimSuffix(literal, `\`); !closed || strings.ContainsAny(literal, ",;|\"'\t\n") {
			return "", false
		}
		return literal, true
	}
	if sign := len(rest) - len(strings.TrimPrefix(rest, "-")); countDigits(rest[sign:]) > 0 {
		return rest[:sign+countDigits(rest[sign:])], false
	}
	return "", false
}

// respell returns the names of columns as the program spells them, so that a header's "User Name" becomes userName.
func respell(names []string, program string) []string {
	uses := map[string]int{}
	spellings := map[string][]string{}
	for _, name := range names {
		spellings[fold(name)] = nil
	}
	for word := range fieldLikeWords(program) {
		folded := fold(word)
		if known, wanted := spellings[folded]; wanted && folded != "" {
			if uses[word]++; uses[word] == 1 {
				spellings[folded] = append(known, word)
			}
		}
	}
	respelt := slices.Clone(names)
	for i, name := range names {
		if uses[name] > 0 && !startsUpper(name) || strings.Contains(program, `"`+name+`"`) || strings.Contains(program, "`"+name+"`") {
			continue
		}
		for _, word := range spellings[fold(name)] {
			// A word in capitals is more likely SQL's than a field's.
			if better := uses[word] > uses[respelt[i]] || uses[word] == uses[respelt[i]] && !startsUpper(word); better &&
				word != strings.ToUpper(word) && !slices.Contains(respelt, word) {
				respelt[i] = word
			}
		}
	}
	return respelt
}

// fieldLikeWords yields the words of a program that could name a field, and for a getter the name of its field.
func fieldLikeWords(program string) iter.Seq[string] {
	isPart := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	return func(yield func(string) bool) {
		for line := range strings.Lines(program) {
			if _, skipped := cutAnyPrefix(strings.TrimSpace(line), "import ", "package ", "//", "/*", "* "); skipped {
				continue
			}
			for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return !isPart(r) }) {
				if property, isGetter := strings.CutPrefix(word, "get"); isGetter && startsUpper(property) {
					word = strings.ToLower(property[:1]) + property[1:]
				}
				if !yield(word) {
					return
				}
			}
		}
	}
}

func startsUpper(word string) bool { return word != "" && word[0]-'A' < 26 }
