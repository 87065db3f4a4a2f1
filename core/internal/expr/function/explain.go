package function

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

func typeNames(args []*typed.Expr) []string {
	var names []string
	for _, t := range typesOf(args) {
		if t.Root != types.Symbol {
			names = append(names, plannedType(release.Default, t).WithNotNull(false).WithAttribute(types.Regular).String())
		}
	}
	return names
}

// describe names an argument in the user's terms: by its column, its value, or else its position.
func describe(c *call, i int) diag.Text {
	arg, t := c.args[i], plannedType(release.Default, c.typeOf(i)).WithNotNull(false)
	switch name := cmp.Or(arg.Alias, arg.Name); {
	case arg.Kind == typed.Column && !strings.HasPrefix(name, "EXPR$") && !strings.HasPrefix(name, "TMP_"):
		return diag.Say("argument-types.column", "name", name, "type", t)
	case isTextLiteral(arg):
		return diag.Say("argument-types.text", "text", "'"+arg.Value.Str()+"'")
	default:
		return diag.Say("argument-types.argument", "type", t)
	}
}

func isTextLiteral(e *typed.Expr) bool {
	return isLiteral(e) && !e.IsNull() && e.Type.Is(types.CharacterStrings)
}

// explainArguments says why the arguments of a call do not fit, and proposes the casts or references that may have been meant.
func explainArguments(failure *diag.Failure, f *Function, c *call) *diag.Failure {
	if failure.Verdict != diag.Rejected || !failure.Text.IsZero() {
		return failure
	}
	in := f.takes
	name, forms := append(append(f.Methods(), f.Statics()...), f.Name)[0], strings.Split(f.DSL, " | ")
	if c.isSQL() || f.DSL == "" {
		name, forms, in = append(f.SQLNames(), f.SQL)[0], strings.Split(f.SQL, " | "), f.sqlInput()
	}
	failure.Explain("argument-types", "function", name, "types", typeNames(c.args))
	least, most := in.counts(c.release)
	switch {
	case (len(c.args) < least || len(c.args) > most) && f.Name != "ifThenElse":
		failure.Explain("argument-types.count", "function", name, "count", len(c.args), "forms", forms)
	case f.Name == "cast" || f.Name == "TRY_CAST":
		if c.args[1].Kind == typed.TypeLiteral {
			failure = explainRefusedCast(failure, f.newCall(c, c.typeOf(1)), c.typeOf(0), c.typeOf(1))
		}
	case f.Name == "get" && c.typeOf(0).IsComposite():
		explainField(failure, c)
	case f.Name == "at" && c.typeOf(0).Root == types.Array && isLiteral(c.args[1]) && c.typeOf(1).Is(types.Integers):
		failure.At(c.args[1].Range).Explain("argument-types.index", "index", c.args[1].Value.Int()).
			Propose(diag.Say("argument-types.write", "code", "1"), fix.Rename(c.args[1].Range, "1"))
	case f.Name == "plus" && !c.typeOf(0).Is(types.CharacterStrings) && c.typeOf(1).Is(types.CharacterStrings) && !c.isSQL():
		failure.Explain("argument-types.plus-text", "left", describe(c, 0), "right", describe(c, 1))
		proposeReading(&failure.Note, c.args[1], c.typeOf(0), false)
		proposeCast(&failure.Note, c.args[0], types.String())
	case f.Name == "plus" && c.isSQL() && c.typeOf(0).Is(types.CharacterStrings) && c.typeOf(1).Is(types.CharacterStrings):
		failure.Explain("argument-types.sql-plus-text").Propose(diag.Say("argument-types.write", "code", "||"),
			fix.Rename(source.Range{Start: c.args[0].Range.End, End: c.args[1].Range.Start}, " || "))
	case explainTimeArithmetic(failure, f, c):
	case f.Name == "in" && len(c.args) == 2 && c.typeOf(1).Root == types.Array && c.typeOf(0).Root != types.Array && !c.isSQL():
		failure.At(c.args[1].Range).Explain("argument-types.in-list")
	default:
		if !explainParameter(failure, name, in, c) {
			explainMixture(failure, name, f, c)
		}
	}
	return failure
}

// explainParameter blames the first argument that does not fit the signature which fits best.
func explainParameter(failure *diag.Failure, name string, in input, c *call) bool {
	var misfits []int
	var nearest signature
	for _, s := range in.signatures {
		if !s.allows(len(c.args), c.release) {
			continue
		}
		var found []int
		for i := range c.args {
			if t, _ := s.param(i).expect(c, i); t == nil || c.isSQL() && !c.typeOf(i).Is(s.param(i).family) {
				found = append(found, i)
			}
		}
		if nearest.params == nil || len(found) < len(misfits) {
			nearest, misfits = s, found
		}
	}
	if len(misfits) == 0 {
		return false
	}
	first := misfits[0]
	wanted := nearest.param(first)
	if !c.isSQL() { // SQL's own message gives the position of the whole call
		failure.At(c.args[first].Range)
	}
	failure.Explain("argument-types.parameter", "function", name, "wanted", wanted.description(), "actual", describe(c, first))
	if wanted.family == everything && first > 0 && c.typeOf(0).Root == types.Array {
		failure.Explain("argument-types.element", "function", name, "actual", describe(c, first))
		proposeCast(&failure.Note, c.args[first], c.typeOf(0).Elem)
	}
	if isTextLiteral(c.args[first]) && wanted.family&types.CharacterStrings == 0 {
		proposeReading(&failure.Note, c.args[first], wanted.natural(c.typeOf(first)), true)
	}
	var casts fix.All
	for _, i := range misfits {
		casts = append(casts, convert(c.args[i], nearest.param(i).natural(c.typeOf(i))))
	}
	if to := wanted.natural(c.typeOf(first)); to != nil {
		failure.Propose(diag.Say("argument-types.cast", "type", to), casts)
	}
	return true
}

// explainMixture handles calls whose arguments must go together: comparisons, branches and elements.
func explainMixture(failure *diag.Failure, name string, f *Function, c *call) {
	var mixed []int
	for i := range c.args {
		if f.Name != "ifThenElse" || isBranch(i, len(c.args)) {
			mixed = append(mixed, i)
		}
	}
	if len(mixed) < 2 || f.Group != "comparison" && f.Group != "logic" && f.Name != "array" {
		return
	}
	a, b := mixed[0], mixed[max(1, slices.IndexFunc(mixed,
		func(i int) bool { return c.typeOf(i).Root != c.typeOf(mixed[0]).Root }))]
	key := "argument-types.mixed"
	if f.Group == "comparison" {
		key = "argument-types.compared"
	}
	failure.Explain(key, "function", name, "left", describe(c, a), "right", describe(c, b))
	if c.typeOf(b).Is(types.CharacterStrings) {
		a, b = b, a
	}
	if isTextLiteral(c.args[a]) {
		proposeReading(&failure.Note, c.args[a], c.typeOf(b), f.Group == "comparison")
	}
	if f.Group == "comparison" {
		proposeCast(&failure.Note, c.args[a], c.typeOf(b))
	}
	if isTextLiteral(c.args[a]) && parses(c.args[a], c.typeOf(b)) && f.Group == "comparison" {
		return // comparing both as text would mean something else
	}
	proposeCast(&failure.Note, c.args[b], widest(c.typeOf(a)))
	proposeCast(&failure.Note, c.args[a], widest(c.typeOf(b)))
}

func widest(t *types.Type) *types.Type {
	if t.Is(types.CharacterStrings) {
		return types.String()
	}
	return t
}

func explainField(failure *diag.Failure, c *call) {
	key, names := c.args[1], types.Names(c.typeOf(0).Fields)
	asked := key.Value.Str()
	if !key.Type.Is(types.CharacterStrings) {
		asked = strconv.FormatInt(key.Value.Int(), 10)
	}
	failure.At(key.Range).Explain("argument-types.field", "row", describe(c, 0), "name", asked, "fields", names)
	if nearest := diag.Nearest(asked, names); nearest != "" {
		field := fix.Text(nearest)
		if c.isSQL() {
			field = fix.Plain(nearest)
		}
		failure.Propose(diag.Say("argument-types.write", "code", nearest), fix.Replace(key.Range, field))
	}
}

func (p param) description() diag.Text {
	switch {
	case p.literal:
		return diag.Say("argument-types.wants-literal")
	case p.root:
		return diag.Say("argument-types.wants-type", "type", p.fallback)
	case p.family&^anyString.family == 0 && p.family != binary.family:
		return diag.Say("argument-types.wants-text")
	case p.family == types.Numbers:
		return diag.Say("argument-types.wants-number")
	case p.family&^types.ExactNumbers == 0:
		return diag.Say("argument-types.wants-exact")
	}
	return diag.Say("argument-types.wants-type", "type", p.name)
}

// natural returns the type that an argument would most likely be cast to for a parameter, or nil.
func (p param) natural(actual *types.Type) *types.Type {
	switch {
	case p.root:
		return p.fallback
	case p.family == everything:
		return nil
	case p.family&types.CharacterStrings != 0:
		return types.String()
	case p.family == types.Numbers && !actual.Is(1<<types.Boolean):
		return types.Of(types.Double)
	case p.family == types.ExactNumbers && actual.Is(types.Approximates):
		return types.DecimalOf(types.MaxPrecision, 10)
	case p.family&types.Integers != 0:
		return types.Of(types.BigInt)
	case p.family&types.Timestamps != 0:
		return types.Sized(types.Timestamp, 3)
	case p.family == types.BinaryStrings:
		return types.Bytes()
	}
	return nil
}

func explainRefusedCast(failure *diag.Failure, cast *typed.Expr, from, to *types.Type) *diag.Failure {
	if failure.Verdict != diag.Rejected {
		return failure
	}
	failure.Explain("cast-refused", "from", from.WithNotNull(false), "to", to.WithNotNull(false))
	if from.Is(types.Intervals) && cast.Target == nil && cast.Dialect == typed.SQL && cast.NameRange.IsZero() &&
		to.Root == types.TinyInt {
		failure.Explain("planner-refusal.interval")
	}
	if len(cast.Args) != 1 {
		return failure
	}
	operand := cast.Args[0]
	switch {
	case from.Is(types.Numbers) && to.Is(types.Datetimes):
		failure.Explain("cast-refused.epoch", "from", from.WithNotNull(false))
		failure.Propose(diag.Say("cast-refused.as-millis"), readAsEpoch(operand, 3))
		failure.Propose(diag.Say("cast-refused.as-seconds"), readAsEpoch(operand, 0))
	case from.Is(types.Timestamps) && to.Is(types.Numbers):
		failure.Explain("cast-refused.to-epoch")
		failure.Propose(diag.Say("cast-refused.to-seconds"),
			fix.Replace(operand.Range, fix.Format("%s(%s)", fix.Function("unixTimestamp", "UNIX_TIMESTAMP"), fix.Cast(fix.It, types.String()))))
	}
	return failure
}

func explainTextAgainstNumber(s *site, failure *diag.Failure) *diag.Failure {
	if len(s.Args) == 2 {
		explainMixture(failure, "=", Named("equals"), &call{release: s.Release, args: s.Args})
	}
	return failure
}

func divisionByZero(s *site, message string) *diag.Failure {
	failure := diag.Reject(arithmeticException, "%s", message).Explain("division-by-zero")
	divisor, title := s.Args[1], diag.Say("division-by-zero.null")
	if isSQL(s.Expr) {
		failure.Propose(title, fix.Replace(divisor.Range, fix.Format("NULLIF(%s, 0)", fix.It)))
	} else if divisor.Kind == typed.Column && s.Syntax != expr.String {
		failure.Propose(title, fix.Replace(divisor.Range,
			fix.Format("ifThenElse(%s.isEqual(0), nullOf(%s), %[1]s)", fix.Column(divisor.Name), fix.Type(plannedType(release.Default, divisor.Type)))))
	}
	return failure
}

func truncatedDivision(s *site, dividend, divisor int64) *diag.Note {
	note := diag.Warn(s.Range, "integer-division.row", "dividend", dividend, "divisor", divisor, "quotient", dividend/divisor)
	proposeCast(note, s.Args[0], types.Of(types.Double))
	return note
}
