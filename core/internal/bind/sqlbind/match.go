package sqlbind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// matchBinder binds one MATCH_RECOGNIZE.
type matchBinder struct {
	*binder
	written *sql.MatchRecognize
	// input has the one relation that the clause reads.
	input *scope
	// variables are the names that can stand before a column, and inPattern those of them that can take rows.
	variables, inPattern []string
	node                 *logical.Match
}

// addMatch adds the matches among a table's rows.
func (j *joinBinder) addMatch() error {
	plain := *j.ref
	plain.Match, plain.Alias, plain.Columns = nil, nil, nil
	input := &scope{}
	if err := (&joinBinder{binder: j.binder, scope: input, written: &sql.Join{}, ref: &plain}).add(); err != nil {
		return err
	}
	m := &matchBinder{binder: j.binder, written: j.ref.Match, input: input, node: &logical.Match{Conditions: map[string]*logical.Formula{}}}
	for _, bindClause := range []func() error{m.partitionAndOrder, m.patternAndVariables, m.within, m.skip, m.measures, m.definitions} {
		if err := bindClause(); err != nil {
			return err
		}
	}
	columns := m.columns()
	m.node.Base = j.base("MATCH_RECOGNIZE", j.keyword(j.ref.Match.Range().Start, "MATCH_RECOGNIZE").To(j.ref.Match.Range()), columns, input.node)
	// The matches have no name unless they are given one.
	named := *j.ref
	named.Source = &sql.TableSource{}
	j.ref = &named
	return j.addTable(&table{node: m.node, fields: columnsOf(m.node)})
}

func (m *matchBinder) columns() []types.Field {
	shown := slices.Clone(m.node.Partition)
	if !m.node.AllRows.IsZero() {
		for _, column := range slices.Concat(mapEach(m.node.Order, func(key logical.SortKey) int { return key.Column }), lists.Span(0, len(m.input.columns))) {
			if !slices.Contains(shown, column) {
				shown = append(shown, column)
			}
		}
	}
	columns := lists.Pick(m.input.columns, shown)
	for _, measure := range m.node.Measures {
		if types.IndexOf(columns, measure.Name) >= 0 {
			m.node.Clashing = append(m.node.Clashing, measure)
		} else {
			columns = append(columns, types.Field{Name: measure.Name, Type: measure.Value.Type})
		}
	}
	return columns
}

func (m *matchBinder) partitionAndOrder() error {
	for _, key := range m.written.PartitionBy {
		if key.Kind != sql.Column {
			return m.wrapped(m.notAColumn(key, "sql.SqlBasicCall", "sql.SqlIdentifier"))
		}
		column, err := m.plainColumn(key)
		if err != nil {
			return err
		}
		m.node.Partition = append(m.node.Partition, column)
	}
	for _, item := range m.written.OrderBy {
		if item.Expr.Kind != sql.Column {
			return m.notAColumn(item.Expr, "rex.RexCall", "rex.RexInputRef")
		}
		key := sortKey(item)
		var err error
		if key.Column, err = m.plainColumn(item.Expr); err != nil {
			return err
		}
		m.node.Order, m.node.OrderRange = append(m.node.Order, key), cmp.Or(m.node.OrderRange, m.locate(item.Range()))
	}
	return nil
}

func (m *matchBinder) plainColumn(e *sql.Expr) (int, error) {
	column, err := m.over(m.input).value(e)
	if err != nil {
		return 0, err
	}
	if column.Kind != typed.Column {
		return 0, m.unsupported(e.Range, "a field of a row as a key of MATCH_RECOGNIZE")
	}
	return column.Index, nil
}

// notAColumn is the crash with which Flink meets a computed key.
func (m *matchBinder) notAColumn(e *sql.Expr, from, to string) *diag.Failure {
	from, to = "org.apache.calcite."+from, "org.apache.calcite."+to
	message := from + " cannot be cast to " + to
	if m.Has(release.JVMNamesModules) {
		message = fmt.Sprintf("class %s cannot be cast to class %s (%[1]s and %[2]s are in unnamed module of loader 'app')", from, to)
	}
	return diag.Reject("java.lang.ClassCastException", "%s", message).At(m.locate(e.Outer)).Explain("pattern-order.computed", "code", m.code(e.Outer))
}

func (m *matchBinder) patternAndVariables() error {
	m.node.Pattern = m.pattern(&m.written.Pattern)
	m.variables = append(slices.Clone(m.inPattern), m.input.aliases()...)
	if m.written.PerMatch == "ALL ROWS" {
		m.node.AllRows = m.locate(m.keywords("ALL", "ROWS"))
	}
	for _, definition := range m.written.Definitions {
		m.variables = append(m.variables, definition.Variable.Text)
	}
	for _, subset := range m.written.Subsets {
		m.variables = append(m.variables, subset.Name.Text)
		m.Note(diag.Warn(m.locate(subset.Name.Range), "pattern-ignored.subset", "name", subset.Name.Text))
	}
	if m.written.FromStart || m.written.ToEnd {
		m.Note(diag.Warn(m.locate(m.written.Pattern.Range()), "pattern-ignored.anchor"))
	}
	return nil
}

// keywords returns the place of two words that follow each other in the clause.
func (m *matchBinder) keywords(first, second string) source.Range {
	tokens := m.written.Tokens
	for i := 1; i < len(tokens); i++ {
		if strings.EqualFold(tokens[i-1].Value, first) && strings.EqualFold(tokens[i].Value, second) {
			return source.Range{Start: tokens[i-1].Pos.Offset, End: tokens[i].Pos.Offset + len(second)}
		}
	}
	return m.written.Range()
}

func (m *matchBinder) pattern(written *sql.Pattern) *logical.Pattern {
	joined := func(kind logical.PatternKind, parts []*logical.Pattern) *logical.Pattern {
		if len(parts) == 1 {
			return parts[0]
		}
		return &logical.Pattern{Kind: kind, Parts: parts, Range: parts[0].Range.To(parts[len(parts)-1].Range)}
	}
	return joined(logical.PatternChoice, mapEach(written.Choices, func(choice *sql.PatternSequence) *logical.Pattern {
		return joined(logical.PatternSequence, mapEach(choice.Terms, m.term))
	}))
}

func (m *matchBinder) term(written *sql.PatternTerm) *logical.Pattern {
	at := m.locate(written.Span.Range())
	term := &logical.Pattern{Range: at}
	switch {
	case written.Variable != nil:
		term.Variable, term.Range = written.Variable.Text, m.locate(written.Variable.Range)
		m.inPattern = append(m.inPattern, term.Variable)
	case written.Group != nil:
		term = m.pattern(written.Group)
	case written.Excluded != nil:
		term.Kind, term.Parts = logical.PatternExclusion, []*logical.Pattern{m.pattern(written.Excluded)}
	default:
		term.Kind, term.Parts = logical.PatternPermutation, mapEach(written.Permuted, m.pattern)
	}
	if written.Sign == "" && written.Least == nil && !written.Range {
		return term
	}
	bounds, signed := map[string][2]int{"*": {0, -1}, "+": {1, -1}, "?": {0, 1}}[written.Sign]
	if !signed {
		bounds = [2]int{*cmp.Or(written.Least, new(-1)), *cmp.Or(written.Most, new(-1))}
		if !written.Range {
			bounds[1] = bounds[0]
		}
	}
	return &logical.Pattern{
		Kind: logical.PatternRepetition, Parts: []*logical.Pattern{term}, Least: bounds[0], Most: bounds[1], Reluctant: written.Reluctant, Range: at,
	}
}

func (m *matchBinder) within() error {
	written := m.written.Within
	if written == nil {
		return nil
	}
	bound, err := m.over(m.input).value(written)
	switch {
	case err != nil:
		return err
	case bound.Kind != typed.Literal || !bound.Type.Is(types.Intervals):
		return m.unsupported(written.Range, "WITHIN of anything but an interval literal")
	case len(m.node.Order) == 0:
		return m.invalid(written.Range, "Must contain an ORDER BY clause when WITHIN is used").Explain("pattern-order")
	}
	if first := m.input.columns[m.node.Order[0].Column]; !first.Type.Is(types.Timestamps) {
		return m.invalid(written.Range, "First column of ORDER BY must be of type TIMESTAMP").Explain("pattern-order.within", "column", first.Name)
	}
	m.node.Within = m.located(bound)
	return nil
}

func (m *matchBinder) skip() error {
	written := m.written.Skip
	if written == nil {
		return nil
	}
	skip := &m.node.Skip
	skip.Range = m.locate(written.Range())
	switch {
	case written.To == "PAST LAST ROW":
		skip.Kind = logical.SkipPastLastRow
	case written.Variable != nil:
		name := written.Variable
		skip.Kind, skip.Variable = logical.SkipToLast, name.Text
		if written.Side == "FIRST" {
			skip.Kind = logical.SkipToFirst
		}
		if !slices.Contains(m.variables, name.Text) {
			return m.unknownVariable(m.invalid(name.Range, "Unknown pattern '%s'", name.Text), *name)
		}
	}
	return nil
}

func (m *matchBinder) unknownVariable(f *diag.Failure, name sql.Name) *diag.Failure {
	f.Explain("pattern-variable", "name", name.Text, "variables", m.inPattern)
	return m.suggest(f, name.Range, diag.Nearest(name.Text, m.inPattern))
}

func (m *matchBinder) measures() error {
	for _, written := range m.written.Measures {
		measure, err := m.formula(written.Expr, false)
		if err != nil {
			return err
		}
		measure.Name, measure.NameRange = written.Alias.Text, m.locate(written.Alias.Range)
		if first := slices.IndexFunc(m.node.Measures, func(other *logical.Formula) bool { return other.Name == measure.Name }); first >= 0 {
			return m.namedTwice(measure, m.node.Measures[first]).At(measure.NameRange).Explain("pattern-columns.twice", "name", measure.Name)
		}
		m.node.Measures = append(m.node.Measures, measure)
	}
	return nil
}

// namedTwice is Flink's crash on two measures of one name. It prints both, which we can do only for plain columns.
func (m *matchBinder) namedTwice(measures ...*logical.Formula) *diag.Failure {
	var printed []string
	for _, measure := range measures {
		if measure.Value.Kind != typed.Column || measure.Readings[0].Value == nil || measure.Readings[0].Range != measure.Range {
			return diag.Unsupported("two measures named %s", measure.Name)
		}
		reading := measure.Readings[0]
		printed = append(printed, fmt.Sprintf("%s=FINAL(%s.$%d)", measure.Name, reading.Variable, reading.Value.Index))
	}
	return diag.Reject(argumentException, "Multiple entries with same key: %s", strings.Join(printed, " and "))
}

func (m *matchBinder) definitions() error {
	for _, written := range m.written.Definitions {
		name := written.Variable
		if m.node.Conditions[name.Text] != nil {
			return m.invalid(written.Range(), "Pattern variable '%s' has already been defined", name.Text).Explain("pattern-variable.defined-twice", "name", name.Text)
		}
		condition, err := m.formula(written.Condition, true)
		if err != nil {
			return err
		}
		if t := condition.Value.Type; t.Root != types.Boolean {
			return m.rewritten().invalid(written.Condition.Range, "DEFINE clause must be a condition").
				Explain("sql-types.condition", "clause", "DEFINE", "code", m.code(written.Condition.Outer), "type", t)
		}
		m.node.Conditions[name.Text] = condition
		if !slices.Contains(m.inPattern, name.Text) {
			note := m.Note(diag.Warn(m.locate(name.Range), "pattern-ignored", "name", name.Text, "variables", m.inPattern))
			if near := diag.Nearest(name.Text, m.inPattern); near != "" {
				note.Propose(diag.Say("pattern-ignored.use", "name", near), fix.Rename(note.Range, m.dialect.Quote(near)))
			}
		}
	}
	return nil
}

// rewritten returns a binder for the errors of an expression round a column. Flink has rewritten that, and lost its start.
func (b *binder) rewritten() *binder {
	lost := *b
	lost.startLost = true
	return &lost
}
