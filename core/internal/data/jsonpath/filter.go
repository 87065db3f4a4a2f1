package jsonpath

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// test is a filter's condition on one value.
type test func(document any) bool

// readFilter reads what stands in [?( )]: comparisons of a relative path with a constant, or such a path alone,
// joined by && and ||.
func readFilter(text string) (test, error) {
	var alternatives [][]test
	for alternative := range strings.SplitSeq(text, "||") {
		var all []test
		for condition := range strings.SplitSeq(alternative, "&&") {
			holds, err := readCondition(strings.TrimSpace(condition))
			if err != nil {
				return nil, err
			}
			all = append(all, holds)
		}
		alternatives = append(alternatives, all)
	}
	return func(document any) bool {
		return slices.ContainsFunc(alternatives, func(all []test) bool {
			return !slices.ContainsFunc(all, func(holds test) bool { return !holds(document) })
		})
	}, nil
}

func readCondition(text string) (test, error) {
	end := strings.IndexAny(text+" ", " <>=!")
	rest := strings.TrimSpace(text[end:])
	written := strings.TrimLeft(rest, "<>=!")
	operator := rest[:len(rest)-len(written)]
	if !strings.HasPrefix(text, "@") || strings.ContainsAny(text[:end], "?*") {
		return nil, ErrUnsupported
	}
	path, err := Compile(text[:end])
	constant, unreadable := Parse(strings.ReplaceAll(written, "'", `"`))
	if err != nil || rest != "" && (unreadable != nil || !IsScalar(constant) ||
		!slices.Contains(strings.Fields("== != < <= > >="), operator)) {
		return nil, ErrUnsupported
	}
	return func(document any) bool {
		operand, missing := path.Read(document, func(int) bool { return true })
		sign, ordered := compare(operand, constant)
		switch same := missing == "" && (ordered && sign == 0 || IsScalar(operand) && operand == constant); operator {
		case "":
			return missing == ""
		case "==", "!=":
			return same == (operator == "==")
		default:
			return ordered && (same && len(operator) == 2 || sign != 0 && (sign < 0) == (operator[0] == '<'))
		}
	}, nil
}

func compare(a, b any) (sign int, ordered bool) {
	switch a := a.(type) {
	case string:
		b, ordered := b.(string)
		return strings.Compare(a, b), ordered
	case json.Number:
		b, ordered := b.(json.Number)
		x, _ := a.Float64()
		y, _ := b.Float64()
		return cmp.Compare(x, y), ordered
	}
	return 0, false
}

// filtered selects the elements of an array that pass a test, or an object if it passes itself.
func filtered(holds test) step {
	return func(document any) []any {
		items, isArray := document.([]any)
		if !isArray {
			items = []any{document}
		}
		return slices.DeleteFunc(slices.Clone(items), func(item any) bool { return !holds(item) })
	}
}
