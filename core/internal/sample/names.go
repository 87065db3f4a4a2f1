package sample

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// match says how well a column's name or a key fits a field. A greater one wins.
type match uint8

const (
	noMatch match = iota
	// lastPartMatch compares only the end of a nested name, as "city" of "address.city".
	lastPartMatch
	foldedAliasMatch
	foldedMatch
	aliasMatch
	exactMatch
)

// nameIndex finds fields by their own names, and by those that the program gives them.
type nameIndex struct {
	// positions holds, for each kind of match, a name's field. It is -1 for a name that fits several.
	positions [exactMatch + 1]map[string]int
	// meaningful says that some field is called more than f0 or _1, so that a header could be expected to name it.
	meaningful bool
}

func indexNames(leaves []leaf, aliases map[string][]string) *nameIndex {
	index := &nameIndex{}
	for position, l := range leaves {
		last := l.name[strings.LastIndexByte(l.name, '.')+1:]
		index.add(exactMatch, l.name, position)
		index.add(foldedMatch, fold(l.name), position)
		index.add(lastPartMatch, fold(last), position)
		for _, alias := range aliases[l.name] {
			index.add(aliasMatch, alias, position)
			index.add(foldedAliasMatch, fold(alias), position)
		}
		index.meaningful = index.meaningful || len(aliases[l.name]) > 0 || !isNumbered(last)
	}
	return index
}

// isNumbered reports whether a name is only a position, as a tuple's f0 or _1 is.
func isNumbered(name string) bool {
	number, found := cutAnyPrefix(name, "f", "_")
	return found && isDigits(number)
}

func (x *nameIndex) add(kind match, name string, position int) {
	if name == "" && kind != exactMatch {
		return
	}
	if x.positions[kind] == nil {
		x.positions[kind] = map[string]int{}
	}
	if known, taken := x.positions[kind][name]; taken && known != position {
		position = -1
	}
	x.positions[kind][name] = position
}

// find returns the position of the field that a name means, or ignored.
func (x *nameIndex) find(name string) (int, match) {
	folded := fold(name)
	for kind := exactMatch; kind > noMatch; kind-- {
		spelling := folded
		if kind >= aliasMatch {
			spelling = name
		}
		if position, found := x.positions[kind][spelling]; found && position >= 0 {
			return position, kind
		}
	}
	return ignored, noMatch
}

// fold drops what differs between spellings of one name: "User ID", "user_id" and "userId" all give "userid".
func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// isKindName reports whether a name is the one that [Writer] gives to the row kind.
func isKindName(name string) bool { return strings.TrimLeft(name, "_") == kindColumn }

// shownName returns a field's name for a message: the program's, where it gives one.
func (d *data) shownName(field string) string {
	if aliases := d.spec.Aliases[field]; len(aliases) > 0 {
		return cmp.Or(aliases[len(aliases)-1], field)
	}
	return field
}

func (d *data) shownNames(leaves []leaf, positions []int) []string {
	names := make([]string, len(positions))
	for i, position := range positions {
		names[i] = d.shownName(leaves[position].name)
	}
	return names
}

// isInProgram reports whether each cell of a row is a word of the program, as the names of its columns would be.
func (d *data) isInProgram(r row) bool {
	words := map[string]bool{"": true}
	for word := range fieldLikeWords(d.program.Text()) {
		words[fold(word)] = true
	}
	return !slices.ContainsFunc(r.cells, func(c cell) bool { return !words[fold(c.text)] })
}
