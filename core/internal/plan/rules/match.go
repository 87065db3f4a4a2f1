package rules

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

// lowerMatch gives the operator its keys and measures. Its variables wait for refuseMatch, since Flink reads the pattern last.
func (p *planner) lowerMatch(n *physical.Node, match *logical.Match) {
	op := &physical.Match{Keys: lists.Map(match.Partition, n.Input().Column), Order: orderKeys(n.Input(), match.Order), Skip: match.Skip}
	n.Op = op
	p.refuseMatchColumns(n, match)
	op.Measures = lists.Map(match.Measures, func(measure *logical.Formula) *physical.Formula { return p.lowerFormula(n, measure) })
	for _, term := range termsOf(match.Pattern) {
		op.Variables = append(op.Variables, p.lowerVariable(n, match, term))
	}
	if match.Within != nil {
		op.Within = max(0, match.Within.Value.Int())
	}
}

// termsOf lists the parts of a sequence, however it is bracketed.
func termsOf(pattern *logical.Pattern) []*logical.Pattern {
	if pattern.Kind != logical.PatternSequence {
		return []*logical.Pattern{pattern}
	}
	return slices.Concat(lists.Map(pattern.Parts, termsOf)...)
}

func (p *planner) lowerVariable(n *physical.Node, match *logical.Match, term *logical.Pattern) physical.Variable {
	variable := physical.Variable{Name: term.Variable, Least: 1, Most: 1}
	if term.Kind == logical.PatternRepetition {
		variable = physical.Variable{Name: term.Parts[0].Variable, Least: term.Least, Most: term.Most}
		variable.Greedy = !term.Reluctant && term.Least != term.Most && !isOptional(term)
		if term.Most < 0 {
			variable.Most = math.MaxInt32
		}
	}
	if condition := match.Conditions[variable.Name]; condition != nil {
		variable.Condition = p.lowerFormula(n, condition)
	}
	return variable
}

func isOptional(term *logical.Pattern) bool { return term.Least == 0 && term.Most == 1 }

func (p *planner) lowerFormula(n *physical.Node, written *logical.Formula) *physical.Formula {
	formula := &physical.Formula{Range: written.Range}
	// The aggregates are lowered as those of a grouping would be, onto a node that only collects the columns.
	row := &physical.Node{Op: &physical.GroupAggregate{}, Inputs: n.Inputs}
	values := make([]*typed.Expr, len(written.Readings))
	for i, reading := range written.Readings {
		if reading.Kind != logical.ReadAggregate {
			formula.Readings, row.Columns = append(formula.Readings, reading), append(row.Columns, types.Field{Type: reading.Type})
			values[i] = row.Column(len(row.Columns) - 1)
		}
	}
	for i, reading := range written.Readings {
		if reading.Kind != logical.ReadAggregate {
			continue
		}
		if reading.Variable == "" {
			p.fail(diag.Table("No pattern variable specified in aggregate").At(reading.Range).Explain("pattern-expression.constant", "code", fix.Written(reading.Range)))
		}
		values[i] = p.lowerCall(row, &formula.Aggregates, reading.Call, "")
		for len(formula.Over) < len(formula.Aggregates.Calls) {
			formula.Over = append(formula.Over, reading.Variable)
		}
	}
	// Flink drops the unreachable arguments of COALESCE elsewhere, but not here, where a NOT NULL reading can be null.
	written.Value.Any(func(e *typed.Expr) bool {
		for _, arg := range e.Args {
			if e.IsCall("COALESCE") && arg.Kind == typed.Column && values[arg.Index].Kind == typed.Column {
				column := &row.Columns[values[arg.Index].Index]
				column.Type = column.Type.WithNotNull(false)
			}
		}
		return false
	})
	formula.Value = p.planned(written.Value.ReplaceColumns(func(column *typed.Expr) *typed.Expr { return values[column.Index] }),
		lists.Map(row.Columns, func(column types.Field) *types.Type { return column.Type }))
	return formula
}

func (p *planner) refuseMatchColumns(n *physical.Node, match *logical.Match) {
	switch {
	case !match.AllRows.IsZero():
		p.failInSearch(diag.Table("All rows per match mode is not supported yet.").At(match.AllRows).Explain("pattern-columns.all-rows").
			Propose(diag.Say("pattern-columns.one-row"), fix.Rename(match.AllRows, "ONE ROW")), n, "")
	case len(match.Measures) == 0:
		p.fail(diag.Validation("Columns ambiguously defined: {}").At(n.Range).Explain("pattern-columns.none"))
	case len(match.Clashing) > 0:
		first, names := match.Clashing[0], lists.Map(match.Clashing, func(measure *logical.Formula) string { return measure.Name })
		free := diag.FreeName("matched_"+first.Name, func(name string) bool { return types.IndexOf(n.Columns, name) >= 0 })
		p.fail(diag.Validation("Columns ambiguously defined: {%s}", strings.Join(names, ", ")).At(first.NameRange).Explain("pattern-columns", "name", first.Name).
			Propose(diag.Say("pattern-columns.rename", "name", free), fix.Rename(first.NameRange, free)))
	}
}

// matchAttribute says whether a column of the matches is a time attribute: only MATCH_ROWTIME() and MATCH_PROCTIME() are.
func matchAttribute(op *physical.Match, column int) types.Attribute {
	if column < len(op.Keys) {
		return types.Regular
	}
	measure := op.Measures[column-len(op.Keys)]
	if measure.Value.Kind != typed.Column || measure.Value.Index >= len(measure.Readings) {
		return types.Regular
	}
	return map[logical.ReadingKind]types.Attribute{logical.ReadRowtime: types.Rowtime, logical.ReadProctime: types.Proctime}[measure.Readings[measure.Value.Index].Kind]
}

func refuseMatchOrder(p *planner, n *physical.Node, op *physical.Match) {
	at := n.Origin.(*logical.Match).OrderRange
	switch {
	case len(op.Order) == 0:
		p.fail(diag.Table("You must specify either rowtime or proctime for order by.").At(n.Range).Explain("pattern-order"))
	case n.Clock == types.Regular:
		p.fail(needsTime(diag.Table("You must specify either rowtime or proctime for order by as the first one."), n, at, op.Order[0].Value))
	case op.Order[0].Descending:
		p.fail(diag.Table("Primary sort order of a streaming table must be ascending on time.").At(at).Explain("pattern-order.descending").
			Propose(diag.Say("pattern-order.ascend"), fix.Replace(at, fix.Column(op.Order[0].Value.Name))))
	}
}

// refusePattern follows Flink through the pattern from left to right, and then through the measures.
func refusePattern(p *planner, n *physical.Node, op *physical.Match) {
	match := n.Origin.(*logical.Match)
	if match.Within != nil && match.Within.Type.Root == types.IntervalYearMonth {
		p.fail(diag.Table("Only constant intervals with millisecond resolution are supported as time constraints of patterns.").
			At(match.Within.Range).Explain("pattern-order.months"))
	}
	terms := termsOf(match.Pattern)
	for i, term := range terms {
		variable := op.Variables[i]
		p.refuseTerm(term)
		if slices.ContainsFunc(op.Variables[:i], func(earlier physical.Variable) bool { return earlier.Name == variable.Name }) {
			p.fail(diag.Table("Pattern variables must be unique. That might change in the future.").At(term.Range).Explain("pattern-variable.twice", "name", variable.Name))
		}
		p.refuseFormula(variable.Condition, variable.Name)
		if term.Kind == logical.PatternRepetition {
			p.refuseQuantifier(term, i > 0 && op.Variables[i-1].Greedy, terms[max(0, i-1)])
		}
	}
	if !slices.ContainsFunc(op.Variables, func(variable physical.Variable) bool { return variable.Least > 0 }) {
		p.fail(diag.Table("Patterns that can produce empty matches are not supported. There must be at least one non-optional state.").
			At(match.Pattern.Range).Explain("pattern-form.empty"))
	}
	if last, variable := terms[len(terms)-1], op.Variables[len(terms)-1]; variable.Greedy {
		p.fail(greedyLast(last, variable))
	}
	for _, measure := range op.Measures {
		p.refuseFormula(measure, "")
	}
}

func greedyLast(last *logical.Pattern, variable physical.Variable) *diag.Failure {
	failure := diag.Table("Greedy quantifiers are not allowed as the last element of a Pattern yet. "+
		"Finish your pattern with either a simple variable or reluctant quantifier.").At(last.Range).
		Explain("pattern-form", "term", fix.Written(last.Range), "name", variable.Name)
	// A greedy variable passes on only a row that it does not want, so a variable with no condition is what ends it.
	if variable.Condition != nil {
		failure.Propose(diag.Say("pattern-form.close", "name", variable.Name), fix.Insert(last.Range.End, fix.Plain(" AFTER_"+strings.ToUpper(variable.Name))))
	}
	return failure.Propose(diag.Say("pattern-form.reluctant"), fix.Insert(last.Range.End, fix.Plain("?")))
}

func (p *planner) refuseTerm(term *logical.Pattern) {
	refuse := func(shown *logical.Pattern, reason, key string) {
		p.fail(diag.Table("Expression not supported: %s%s", explain.Pattern(shown), reason).At(term.Range).Explain(key, "term", fix.Written(term.Range)))
	}
	switch term.Kind {
	case logical.PatternChoice:
		refuse(term, ". Currently, CEP doesn't support branching patterns.", "pattern-form.choice")
	case logical.PatternPermutation:
		refuse(term, ". Currently, CEP doesn't support PERMUTE patterns.", "pattern-form.permute")
	case logical.PatternExclusion:
		refuse(term, ". Currently, CEP doesn't support '{-' '-}' patterns.", "pattern-form.exclusion")
	case logical.PatternRepetition:
		if term.Parts[0].Kind != logical.PatternVariable {
			refuse(term.Parts[0], " Group patterns are not supported yet.", "pattern-form.group")
		}
	case logical.PatternVariable, logical.PatternSequence:
	}
}

func (p *planner) refuseQuantifier(term *logical.Pattern, afterGreedy bool, previous *logical.Pattern) {
	const illegal = "java.lang.IllegalArgumentException"
	written, name := fix.Written(term.Range), fix.Written(term.Parts[0].Range)
	switch {
	case term.Least < 0:
		p.fail(diag.Reject(illegal, "The from should be a positive number greater than 0.").At(term.Range).Explain("pattern-form.open-start", "term", written).
			Propose(diag.Say("pattern-form.from-zero"), fix.Replace(term.Range, fix.Format("%s{0,"+strconv.Itoa(term.Most)+"}", name))))
	case term.Most >= 0 && term.Most < max(1, term.Least):
		p.fail(diag.Reject(illegal, "The to should be a number greater than or equal to from: %d.", max(1, term.Least)).At(term.Range).
			Explain("pattern-form.bounds", "term", written))
	case afterGreedy && term.Least == 0 && (term.Most == 1 || term.Most < 0):
		p.fail(diag.Reject("org.apache.flink.cep.pattern.MalformedPatternException", "Optional pattern cannot be preceded by greedy pattern").
			At(term.Range).Explain("pattern-form.after-greedy", "term", written, "previous", fix.Written(previous.Range)).
			Propose(diag.Say("pattern-form.reluctant"), fix.Insert(previous.Range.End, fix.Plain("?"))))
	case term.Reluctant && isOptional(term):
		p.fail(diag.Table("Reluctant optional variables are not supported yet.").At(term.Range).Explain("pattern-form.reluctant-optional", "term", written).
			Propose(diag.Say("pattern-form.optional"), fix.Replace(term.Range, fix.Format("%s?", name))))
	}
}

// refuseFormula checks a measure, or the condition of a variable.
func (p *planner) refuseFormula(formula *physical.Formula, variable string) {
	if formula == nil {
		return
	}
	for _, reading := range formula.Readings {
		code := fix.Written(reading.Range)
		switch reading.Kind {
		case logical.ReadNeighbour:
			failure := diag.Table("Flink does not support physical offsets within partition.").At(reading.Range).Explain("pattern-expression.neighbour", "code", code)
			// Among all the rows of a match, the one before the last is the one before this row.
			if reading.Signature == "PREV" && reading.Column != "" && (reading.Variable == variable || reading.Variable == logical.AnyVariable) {
				last := fix.Call("LAST", fix.Column(reading.Column), fix.Number(int64(reading.Offset)))
				failure.Propose(diag.Say("pattern-expression.write", "code", last), fix.Replace(reading.Range, last))
			}
			p.fail(failure)
		case logical.ReadUnplanned:
			p.fail(unsupportedCall(reading.Signature).At(reading.Range).Explain("pattern-expression.unplanned", "code", code))
		default:
		}
	}
	if _, err := p.scalars.Compile(formula.Value); err != nil {
		p.fail(diag.AsFailure(err).At(formula.Range))
	}
}
