package sqlbind

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rowexpr"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/grammar/sql"
)

// withOptions returns a table as the hints after its name change it. Of several OPTIONS, Flink takes the first.
func (b *binder) withOptions(view *catalog.View, id catalog.Identifier, written *sql.Hints, isRead bool) *catalog.View {
	var options *sql.Hint
	for _, h := range b.validHints(written) {
		switch {
		case hintName(h) != optionsHint:
			b.warnOfIdleHint(h.Range, "idle-hint.on-table", hintName(h))
		case view == nil:
			b.warnOfIdleHint(h.Range, "idle-hint.on-with", optionsHint)
		case view.Definition == nil && !b.Has(release.OptionsRefusedOnViews):
			b.warnOfIdleHint(h.Range, "idle-hint.on-with", optionsHint)
		case options != nil:
			b.warnOfIdleHint(h.Range, "idle-hint.second", optionsHint)
		default:
			options = h
		}
	}
	if options == nil {
		return view
	}
	if failure := b.refuseOptions(view, id, written, isRead); failure != nil {
		b.hintFailure = cmp.Or(b.hintFailure, failure.At(b.locate(options.Range)))
		return view
	}
	changed, definition := *view, *view.Definition
	definition.Options = maps.Clone(definition.Options)
	for _, pair := range options.Pairs {
		definition.Options[pair.Key.Text] = connector.Option{Value: pair.Value.Value, KeyRange: b.locate(pair.Key.Range), Range: b.locate(pair.Value.Range)}
	}
	definition.HintedOptions = strings.Join(mapEach(options.Pairs, func(pair sql.HintPair) string { return pair.Key.Text + "=" + pair.Value.Value }), ", ")
	changed.Definition, changed.Read = &definition, func() (logical.Node, error) { return readTable(b.Call, &definition) }
	return &changed
}

func (b *binder) refuseOptions(view *catalog.View, id catalog.Identifier, written *sql.Hints, isRead bool) *diag.Failure {
	if view.Definition == nil {
		f := diag.Validation("View '%s' cannot be enriched with new options. Hints can only be applied to tables.", id.Quoted())
		return f.Explain("sql-hint.view", "view", id[2]).See(view.Range, diag.Say("sql-hint.declared"))
	}
	if !isRead && b.Has(release.SinkOptionsAlwaysAllowed) {
		return nil
	}
	if failure := b.CheckOption(option.DynamicOptions); failure != nil || b.Enabled(option.DynamicOptions) {
		return failure
	}
	f := diag.Validation("The 'OPTIONS' hint is allowed only when the config option '%s' is set to true.", option.DynamicOptions)
	if !b.Has(release.QuotedHintRefusal) {
		f = diag.Validation("OPTIONS hint is allowed only when %s is set to true", option.DynamicOptions)
	}
	return f.At(b.locate(written.Range())).Explain("sql-hint.disabled", "option", option.DynamicOptions)
}

// hinted is a join or an aggregate of one SELECT, with the tables that it reads directly. Another input is nil.
type hinted struct {
	node   logical.Node
	inputs []*relation
}

// onlyOf returns the one table among some, or nil.
func onlyOf(relations []*relation) *relation {
	if len(relations) == 1 {
		return relations[0]
	}
	return nil
}

// hintedTargets returns the operations that a SELECT's hints can reach: its own joins and aggregates, and none of its
// subqueries'. From is the node of its FROM clause, and top its result.
func hintedTargets(s *scope, from, top logical.Node) []hinted {
	targets := slices.Clone(s.joins)
	for node := top; node != from && len(node.Info().Inputs) > 0; node = node.Info().Inputs[0] {
		switch node.(type) {
		case *logical.Aggregate, *logical.WindowAggregate:
			targets = append(targets, hinted{node, []*relation{onlyOf(s.relations)}})
		}
	}
	return targets
}

// reaches reports whether Flink attaches a hint to the operation. A join whose right side reads the left row takes only LOOKUP.
func (t hinted) reaches(hint string) bool {
	switch node := t.node.(type) {
	case *logical.Join:
		return true
	case *logical.Aggregate, *logical.WindowAggregate:
		return hint == stateTTLHint
	case *logical.Unnest:
		return hint == lookupHint || node.Collection.Code == nil && !rowexpr.Uses(node.Collection, 0, logical.Unbounded)
	}
	return hint == lookupHint
}

// side returns the input that a name in a hint means, or -1. A table with an alias has no other name.
func (t hinted) side(hint, name string) int {
	for side, r := range t.inputs {
		if r != nil && (hint != lookupHint || side == 1) && strings.HasSuffix("."+strings.Join(r.qualifiers, ".")+"."+r.alias, "."+name) {
			return side
		}
	}
	return -1
}

// applyHints records the hints of a SELECT in the operations that they reach.
func (b *binder) applyHints(written *sql.Hints, targets []hinted) {
	for _, h := range b.validHints(written) {
		name := hintName(h)
		reached := slices.DeleteFunc(slices.Clone(targets), func(t hinted) bool { return !t.reaches(name) })
		switch {
		case name == optionsHint:
			b.warnOfIdleHint(h.Range, "idle-hint.on-select", name)
			continue
		case len(reached) == 0:
			b.warnOfIdleHint(h.Range, "idle-hint", name)
		case slices.Contains(joinStrategies, name):
			b.Note(diag.Inform(b.locate(h.Range), "idle-hint.streaming", "hint", name))
		}
		for _, table := range hintedTables(h) {
			b.applyTo(reached, name, table)
		}
	}
}

// hintedTables returns the tables that a hint names, each with its time to live if it is given one.
func hintedTables(h *sql.Hint) (tables []sql.HintPair) {
	if hintName(h) == stateTTLHint {
		return h.Pairs
	}
	for _, pair := range h.Pairs {
		if pair.Key.Text == "table" {
			tables = []sql.HintPair{{Key: sql.Name{Text: pair.Value.Value, Range: pair.Value.Range}}}
		}
	}
	for _, name := range h.Names {
		tables = append(tables, sql.HintPair{Key: name})
	}
	return tables
}

func (b *binder) applyTo(targets []hinted, hint string, table sql.HintPair) {
	var unmatched *diag.Note
	for _, t := range targets {
		base := t.node.Info()
		base.Hints = cmp.Or(base.Hints, &logical.Hints{})
		named := logical.HintedName{Hint: hint, Name: table.Key.Text}
		if side := t.side(hint, table.Key.Text); side < 0 {
			if unmatched == nil {
				unmatched = b.explainUnmatched(targets, hint, table.Key)
			}
			named.Unmatched = unmatched
		} else if hint == stateTTLHint && base.Hints.StateTTL[side] == nil {
			millis, _ := option.Millis(b.Release, table.Value.Value)
			base.Hints.StateTTL[side] = &millis
		}
		base.Hints.Names = append(base.Hints.Names, named)
	}
}

func (b *binder) explainUnmatched(targets []hinted, hint string, name sql.Name) *diag.Note {
	var names []string
	aliased := ""
	for _, t := range targets {
		for _, r := range t.inputs {
			if r != nil && r.alias != "" && t.side(hint, r.alias) >= 0 && !slices.Contains(names, r.alias) {
				names = append(names, r.alias)
				if r.table == name.Text {
					aliased = cmp.Or(aliased, r.alias)
				}
			}
		}
	}
	f := diag.Validation("").At(b.locate(name.Range)).Explain("sql-hint.table", "hint", hint, "table", name.Text, "names", names)
	if aliased != "" {
		f.Explain("sql-hint.alias", "table", name.Text, "alias", aliased)
	}
	meant := cmp.Or(aliased, diag.Nearest(name.Text, names))
	if len(names) == 1 {
		meant = names[0]
	}
	switch {
	case meant == "":
	case strings.HasPrefix(b.code(name.Range), "'"):
		b.replace(f, name.Range, "'"+meant+"'")
	default:
		b.suggest(f, name.Range, meant)
	}
	return &f.Note
}
