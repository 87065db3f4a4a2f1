package rules

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
)

func collectHints(p *planner, operation logical.Node) {
	if hints := operation.Info().Hints; hints != nil {
		p.hinted = append(p.hinted, hints.Names...)
	}
}

// refuseUnmatchedHints refuses a name that hints of one kind match nowhere in the plan. The message has a line for each
// kind, even for one whose names all match.
func refuseUnmatchedHints(p *planner, root *physical.Node) *physical.Node {
	matched, unmatched := map[[2]string]bool{}, map[string][]string{}
	var kinds []string
	for _, named := range p.hinted {
		key := [2]string{named.Hint, named.Name}
		matched[key] = matched[key] || named.Unmatched == nil
		kinds = append(kinds, named.Hint)
	}
	var first *diag.Note
	for _, named := range p.hinted {
		if !matched[[2]string{named.Hint, named.Name}] {
			unmatched[named.Hint], first = append(unmatched[named.Hint], named.Name), cmp.Or(first, named.Unmatched)
		}
	}
	if first == nil {
		return root
	}
	failure := diag.Validation("The options of following hints cannot match the name of input tables or views: ")
	for _, kind := range asHashKeys(kinds) {
		failure.Message += "\n`" + strings.Join(asHashKeys(unmatched[kind]), ", ") + "` in `" + kind + "`"
	}
	failure.Note = *first
	p.fail(failure)
	return root
}

// asHashKeys returns texts as the keys of a small java.util.HashMap.
func asHashKeys(texts []string) (keys []string) {
	for _, text := range texts {
		if !slices.Contains(keys, text) {
			keys = append(keys, text)
		}
	}
	slices.SortStableFunc(keys, func(a, b string) int {
		return cmp.Compare(value.DefaultBucket(value.StringHash(a)), value.DefaultBucket(value.StringHash(b)))
	})
	return keys
}
