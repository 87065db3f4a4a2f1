package sample

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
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

// places yields the start and the end of the first mentions of a field or its getter in a program.
func places(program, name string) iter.Seq2[int, int] {
	const most = 64
	return func(yield func(start, end int) bool) {
		if name == "" {
			return
		}
		found := 0
		for _, spelling := range []string{name, "get" + strings.ToUpper(name[:1]) + name[1:]} {
			for end, seen := 0, 0; seen < most*most && found < most; seen++ {
				at := strings.Index(program[end:], spelling)
				if at < 0 {
					break
				}
				start := end + at
				end = start + len(spelling)
				if (start == 0 || !isNamePart(program[start-1])) && end < len(program) && !isNamePart(program[end]) {
					found++
					if !yield(start, end) {
						return
					}
				}
			}
		}
	}
}

// mentions returns the text that follows each of a field's places.
func mentions(program, name string) (following []string) {
	const reach = 80
	for _, end := range places(program, name) {
		following = append(following, program[end:min(len(program), end+reach)])
	}
	return following
}

// aliasOf returns the first other name that a program gives a field, if any.
func aliasOf(program, name string) string {
	for _, after := range mentions(program, name) {
		if rest, renames := cutAnyPrefix(after, `").as("`, `.as("`, ".as('", " as '", ` as "`, `" as "`, " as "); renames {
			if end := strings.IndexFunc(rest, func(r rune) bool { return r > unicode.MaxASCII || !isNamePart(byte(r)) }); end > 0 {
				return rest[:end]
			}
		}
	}
	return ""
}

func isNamePart(b byte) bool { return b == '_' || b-'0' <= 9 || b|0x20-'a' < 26 }

// isReadAsSeconds reports whether a field is given to one of SQL's functions that take seconds since 1970.
func isReadAsSeconds(program, name string) bool {
	const reach = 24
	for start, end := range places(program, name) {
		before := strings.ToLower(strings.TrimRight(program[max(0, start-reach):start], "` "))
		after := strings.ReplaceAll(strings.TrimLeft(program[end:min(len(program), end+reach)], "`"), " ", "")
		if strings.HasSuffix(before, "from_unixtime(") && !strings.HasPrefix(after, "/") || strings.HasPrefix(after, ",0)") {
			return true
		}
	}
	return false
}

// mentionedKeys returns the keys that SQL looks up in a map, as in data['id'].
func mentionedKeys(program, name string) (keys []string) {
	for _, after := range mentions(program, name) {
		rest, indexed := strings.CutPrefix(strings.TrimPrefix(after, "`"), "['")
		if key, _, closed := strings.Cut(rest, "']"); indexed && closed && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// isCastToNumber reports whether what follows a field's name casts it to a number.
func isCastToNumber(after string) bool {
	rest, casts := cutAnyPrefix(strings.ToUpper(strings.TrimLeft(after, "\"`) ")), "AS ", ".CAST(DATATYPES.", ".CAST(")
	_, number := cutAnyPrefix(rest, "INT)", "INT(", "INTEGER)", "BIGINT", "DOUBLE", "FLOAT", "DECIMAL")
	return casts && number
}

// comparedLiteral returns the literal that code compares with, given what follows a field's name in any of the syntaxes.
func comparedLiteral(after string) (literal string, quoted bool) {
	rest, compares := cutAnyPrefix(strings.TrimLeft(strings.TrimPrefix(after, "']"), "\"`() "),
		"===", "==", ">=", "<=", "=", ">", "<", "in (", "IN (", "BETWEEN ", "between ", ".in(", ".between(", ".equals(",
		".isEqual(", ".isGreater(", ".isGreaterOrEqual(", ".isLess(", ".isLessOrEqual(", ".like(", "like ", "LIKE ")
	if !compares {
		return "", false
	}
	rest, _ = cutAnyPrefix(strings.TrimLeft(rest, ` \`), "lit(")
	if rest != "" && (rest[0] == '"' || rest[0] == '\'') {
		literal, _, closed := strings.Cut(rest[1:], rest[:1])
		literal = strings.TrimSuffix(literal, `\`)
		if !closed || strings.ContainsAny(literal, ",;|\"'\t\n") {
			return "", false
		}
		return strings.ReplaceAll(literal, "%", ""), true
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
		for word := range strings.FieldsFuncSeq(program, func(r rune) bool { return !isPart(r) }) {
			if property, isGetter := strings.CutPrefix(word, "get"); isGetter && startsUpper(property) {
				word = strings.ToLower(property[:1]) + property[1:]
			}
			if !yield(word) {
				return
			}
		}
	}
}

func startsUpper(word string) bool { return word != "" && word[0]-'A' < 26 }

// equatedColumns matches a join's condition in SQL, in a string expression, and in either language's DSL.
var equatedColumns = sync.OnceValue(func() *regexp.Regexp {
	const column = "(?:\\w+\\.)?`?([a-zA-Z_]\\w*)`?"
	return regexp.MustCompile(`(?i)(?:\b(?:on|and|where) |(?:where|filter|,) ?\(?")\s*` + column + `\s*={1,3}\s*` + column +
		`|(?:'|\$\(?")(\w+)"?\)?\s*(?:===|\.isEqual\()\s*(?:'|\$\(?")(\w+)\b[^']`)
})

// joinKey returns the one name that stands for a column and the column that a program joins it with.
func joinKey(program, name string) (key string, joined bool) {
	const reach = 80
	var near strings.Builder
	for start, end := range places(program, name) {
		near.WriteString(program[max(0, start-reach):min(len(program), end+reach)] + ";")
	}
	for _, groups := range equatedColumns().FindAllStringSubmatch(near.String(), -1) {
		left, right := groups[1]+groups[3], groups[2]+groups[4]
		if (name == left || name == right) && !strings.EqualFold(right, "true") && !strings.EqualFold(right, "false") {
			if len(right) > len(left) { // which likely says more
				return right, true
			}
			return left, true
		}
	}
	return name, false
}
