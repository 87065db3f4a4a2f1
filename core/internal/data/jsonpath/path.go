package jsonpath

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
)

// ErrInvalid is the error for a path that Jayway refuses, and ErrUnsupported that for one with an elaborate filter, or
// a function other than length().
var (
	ErrInvalid     = errors.New("invalid JSON path")
	ErrUnsupported = errors.New("unsupported JSON path")
)

// Path is a compiled path, such as $.orders[0].price.
type Path struct {
	// Lax says that the path began with the word lax. The default is strict.
	Lax   bool
	steps []step
	// definiteSteps counts the leading steps that name at most one value. A path with others gives an array of all that it finds.
	definiteSteps int
	// length says that the path ends in .length().
	length bool
	// normal holds the steps that name members or elements, as Jayway's messages show them, after a "$".
	normal []string
}

// step gives the values that it selects inside one.
type step func(document any) []any

// Compile reads a path, with its mode.
func Compile(spec string) (*Path, error) {
	p := &Path{normal: []string{"$"}}
	rest := strings.TrimSpace(spec)
	if mode, path, found := strings.Cut(rest, " "); found && (strings.EqualFold(mode, "lax") || strings.EqualFold(mode, "strict")) {
		p.Lax, rest = strings.EqualFold(mode, "lax"), strings.TrimSpace(path)
	}
	if rest == "" || strings.HasSuffix(rest, ".") {
		return p, ErrInvalid
	}
	if rest[0] != '$' && rest[0] != '@' {
		rest = "$." + rest
	}
	rest, p.length = strings.CutSuffix(rest[1:], ".length()")
	for rest != "" {
		var err error
		if rest, err = p.readStep(rest); err != nil {
			return p, err
		}
	}
	return p, nil
}

func (p *Path) add(s step, definite bool) {
	if definite && p.definiteSteps == len(p.steps) {
		p.definiteSteps++
	}
	p.steps = append(p.steps, s)
}

func (p *Path) readStep(text string) (rest string, err error) {
	switch {
	case strings.HasPrefix(text, ".."):
		p.add(descendants, false)
		return text[1:], nil
	case strings.HasPrefix(text, ".["):
		return text[1:], nil
	case strings.HasPrefix(text, "[?("):
		condition, rest, closed := strings.Cut(text[3:], ")]")
		if !closed {
			return "", ErrInvalid
		}
		holds, err := readFilter(condition)
		p.add(filtered(holds), false)
		return rest, err
	case text[0] == '[':
		inside, rest, closed := strings.Cut(text[1:], "]")
		if !closed {
			return "", ErrInvalid
		}
		return rest, p.readBrackets(strings.TrimSpace(inside))
	case text[0] != '.':
		return "", ErrInvalid
	}
	end := 1 + strings.IndexAny(text[1:], ".[")
	if end == 0 {
		end = len(text)
	}
	switch name := text[1:end]; {
	case name == "*":
		p.add(children, false)
	case strings.Contains(name, "("):
		return "", ErrUnsupported
	case strings.Contains(name, " "):
		return "", ErrInvalid
	default:
		p.addMember(name)
	}
	return text[end:], nil
}

func (p *Path) addMember(name string) {
	p.normal = append(p.normal, "['"+name+"']")
	p.add(func(document any) []any {
		object, _ := document.(Object)
		if at := object.index(name); at >= 0 {
			return []any{object[at].Value}
		}
		return nil
	}, true)
}

func (p *Path) readBrackets(inside string) error {
	switch {
	case inside == "*":
		p.add(children, false)
		return nil
	case strings.HasPrefix(inside, "?"), strings.Contains(inside, "','"), strings.Contains(inside, "', '"):
		return ErrUnsupported
	case len(inside) > 1 && (inside[0] == '\'' || inside[0] == '"') && inside[len(inside)-1] == inside[0]:
		p.addMember(inside[1 : len(inside)-1])
		return nil
	}
	p.normal = append(p.normal, "["+inside+"]")
	separator := ","
	if strings.Contains(inside, ":") {
		separator = ":"
	}
	var indexes []int
	for i, part := range strings.Split(inside, separator) {
		index, err := strconv.Atoi(strings.TrimSpace(part))
		if part == "" && separator == ":" {
			index, err = i<<30, nil
		}
		if err != nil {
			return ErrInvalid
		}
		indexes = append(indexes, index)
	}
	p.add(func(document any) []any { return pick(document, indexes, separator == ":") }, len(indexes) == 1)
	return nil
}

// pick takes elements, or the slice between two. A negative index counts from the end.
func pick(document any, indexes []int, slice bool) (picked []any) {
	items, _ := document.([]any)
	position := func(index int) int {
		if index < 0 {
			return index + len(items)
		}
		return index
	}
	if slice {
		to := min(max(position(indexes[1]), 0), len(items))
		return items[min(max(position(indexes[0]), 0), to):to]
	}
	for _, index := range indexes {
		if at := position(index); at >= 0 && at < len(items) {
			picked = append(picked, items[at])
		}
	}
	return picked
}

func children(document any) []any {
	items, _ := document.([]any)
	object, _ := document.(Object)
	for _, member := range object {
		items = append(items, member.Value)
	}
	return items
}

func descendants(document any) []any {
	found := []any{document}
	for _, child := range children(document) {
		found = append(found, descendants(child)...)
	}
	return found
}

// Read returns what the path names in a document, or else the message of Jayway's PathNotFoundException.
// Afford is asked about each batch of values, and stops the search by refusing.
func (p *Path) Read(document any, afford func(values int) bool) (result any, missing string) {
	nothing := func() string { return "No results for path: " + strings.Join(p.normal, "") }
	current := []any{document}
	for i, s := range p.steps {
		next := []any{}
		for _, item := range current {
			selected := s(item)
			next = append(next, selected...)
			if !afford(len(selected)) {
				return nil, nothing()
			}
		}
		// A missing member on the way to the first wildcard is an error even for an indefinite path.
		if len(next) == 0 && !p.Lax && i < min(p.definiteSteps, len(p.steps)-1) {
			return nil, "Missing property in path " + strings.Join(p.normal[:i+2], "")
		}
		current = next
	}
	result = current
	if p.definiteSteps == len(p.steps) {
		if len(current) == 0 {
			return nil, nothing()
		}
		result = current[0]
	}
	switch {
	case !p.length:
		return result, ""
	case IsScalar(result):
		return nil, ""
	}
	return json.Number(strconv.Itoa(len(children(result)))), ""
}
