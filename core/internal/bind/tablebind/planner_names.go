package tablebind

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// register is the planner's list of what an aggregation reads: the input's columns, then each other expression once.
// The API and the planner name the keys apart, and a later select finds them by name, so it fails where the two differ.
type register struct {
	exprs []*typed.Expr
	names []string
}

// add returns an expression's position. An alias renames whatever is there, even a column of the input.
func (r *register) add(e *typed.Expr) int {
	if e.IsCall("as") {
		position := r.add(e.Args[0])
		r.names[position] = e.Args[1].Value.Str()
		return position
	}
	if known := slices.IndexFunc(r.exprs, func(other *typed.Expr) bool { return typed.Same(other, e) }); known >= 0 {
		return known
	}
	name := ""
	if e.IsCall("cast") && e.Args[0].Kind == typed.Column {
		name = e.Args[0].Name
	}
	r.exprs, r.names = append(r.exprs, e), append(r.names, name)
	return len(r.exprs) - 1
}

// plannerKeyNames returns the names that the planner gives an aggregation's keys, in its order.
func plannerKeyNames(input []types.Field, keys, aggregates []item) []string {
	r := register{references(input, 0, len(input)), types.Names(input)}
	var positions []int
	for _, key := range keys {
		positions = append(positions, r.add(key.typed))
	}
	for _, aggregate := range aggregates {
		for _, arg := range withoutAlias(aggregate.typed).Args {
			r.add(arg)
		}
	}
	for i, name := range r.names {
		if name == "" {
			r.names[i] = "$f" + strconv.Itoa(i)
		}
		for n := 0; slices.Contains(r.names[:i], r.names[i]); n++ {
			r.names[i] = name + strconv.Itoa(n)
		}
	}
	slices.Sort(positions)
	var names []string
	for _, position := range slices.Compact(positions) {
		names = append(names, r.names[position])
	}
	return names
}

// refuseLostKey marks a projection that reads a key which the planner knows by another name.
func (s *scope) refuseLostKey(projected logical.Node) {
	project, isProject := projected.(*logical.Project)
	g := s.grouping
	if !isProject || project.Untranslatable != nil {
		return
	}
	var lost *typed.Expr
	var uses []source.Range
	for _, e := range project.Exprs {
		e.Any(func(part *typed.Expr) bool {
			if part.Kind == typed.Column && part.Index < len(g.keys) && !slices.Contains(g.plannerKeys, part.Name) &&
				(lost == nil || lost.Index == part.Index) {
				lost, uses = part, append(uses, part.Range)
			}
			return false
		})
	}
	if lost == nil {
		return
	}
	key, names := g.keys[lost.Index].node, slices.Concat(g.plannerKeys, types.Names(s.columns[len(g.keys):]))
	failure := diag.Reject(illegalArgument, "field [%s] not found; input fields are: [%s]", lost.Name, strings.Join(names, ", "))
	project.Untranslatable = s.explainLostKey(failure.During(diag.Plan).At(key.Range), key, lost.Name, uses)
}

func (s *scope) explainLostKey(failure *diag.Failure, key *expr.Node, name string, uses []source.Range) *diag.Failure {
	input := columnsOf(s.grouping.Input)
	taken := func(name string) bool { return types.IndexOf(input, name) >= 0 }
	switch {
	case key.IsCall("as") && taken(name):
		free := diag.FreeName(name+"_key", taken)
		renamings := fix.All{fix.RenameAlias(key.Args[1], free)}
		for _, use := range uses {
			code := fix.Column(free)
			if slices.ContainsFunc(s.grouping.selected, func(field *expr.Node) bool { return field.Range == use }) {
				code = fix.Alias(code, name)
			}
			renamings = append(renamings, fix.Replace(use, fix.Like(key.Range, code)))
		}
		return failure.Explain("lost-group-key", "name", name).Propose(diag.Say("lost-group-key.rename", "name", free), renamings)
	case key.IsCall("as"), key.Kind == expr.Ref:
		return failure.Explain("lost-group-key.twice", "name", name)
	}
	free := diag.FreeName("key", taken)
	return failure.Explain("lost-group-key.unnamed", "code", quote(key)).
		Propose(diag.Say("lost-group-key.rename", "name", free), fix.Replace(key.Range, fix.Alias(fix.It, free)))
}
