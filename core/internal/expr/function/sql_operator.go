package function

import (
	"math"
	"slices"
	"strings"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

// sqlOperators pairs Calcite's names for operators with the functions behind them.
var sqlOperators = [...][2]string{
	{"+", "plus"}, {"-", "minus"}, {"*", "times"}, {"/", "divide"}, {"%", "mod"},
	{"AND", "and"}, {"OR", "or"}, {"NOT", "not"}, {"LIKE", "like"}, {"SIMILAR TO", "similar"},
	{"=", "equals"}, {"<>", "notEquals"}, {"!=", "notEquals"}, {"IS DISTINCT FROM", "isDistinctFrom"},
	{"<", "lessThan"}, {"<=", "lessThanOrEqual"}, {">", "greaterThan"}, {">=", "greaterThanOrEqual"},
	{"IS NULL", "isNull"}, {"IS NOT NULL", "isNotNull"}, {"IS UNKNOWN", "isNull"}, {"IS NOT UNKNOWN", "isNotNull"},
	{"IS TRUE", "isTrue"}, {"IS FALSE", "isFalse"}, {"IS NOT TRUE", "isNotTrue"}, {"IS NOT FALSE", "isNotFalse"},
}

func operatorFunction(name string) *Function {
	for _, pair := range &sqlOperators {
		if pair[0] == name {
			return Named(pair[1])
		}
	}
	return nil
}

// sqlOperator types whatever has its own syntax. It returns neither a result nor a failure for an ordinary function.
func (c *call) sqlOperator(name string) (*typed.Expr, *diag.Failure) {
	f := operatorFunction(name)
	switch positive := strings.Replace(name, "NOT ", "", 1); {
	case f == nil && positive != name:
		e, failure := c.sqlOperatorShownAs(positive, name)
		if e == nil {
			return nil, failure
		}
		return c.with(e).sqlCall(Named("not"), e.Type), nil
	case name == "||":
		return c.sqlConcatenation()
	}
	return c.sqlOperatorShownAs(name, name)
}

// sqlOperatorShownAs types an operator under the name that messages show, which may have a NOT in it.
func (c *call) sqlOperatorShownAs(name, shown string) (*typed.Expr, *diag.Failure) {
	f := operatorFunction(name)
	switch {
	case name == "CASE":
		return c.sqlCase()
	case name == "CAST", name == "TRY_CAST" && LookupSQL(name, c.release) != nil:
		return c.sqlCast(Named(name))
	case name == "IN":
		return c.sqlIn(shown)
	case strings.HasPrefix(name, "BETWEEN"):
		return c.sqlBetween(shown, strings.HasSuffix(name, " SYMMETRIC"))
	case name == "NULLIF" && len(c.args) == 2:
		if _, failure := c.sqlComparison(Named("equals"), "="); failure != nil {
			return nil, failure
		}
		return c.sqlCall(Named(name), c.typeOf(0).WithNotNull(false)), nil
	case f == nil:
		return c.sqlSpecial(name)
	case wantedBy(f.Name) != 0, f.Name == "isDistinctFrom":
		return c.sqlComparison(f, shown)
	case f.Name == "isNull", f.Name == "isNotNull":
		return c.typingNulls(types.Of(types.Boolean)).applySQL(f, shown, "%s "+shown, "")
	case slices.ContainsFunc(c.args, isUntypedNull):
		return nil, illegalNull(c.args[slices.IndexFunc(c.args, isUntypedNull)])
	case strings.HasPrefix(name, "IS "):
		return c.applySQL(f, shown, "%s "+shown, "")
	case name == "NOT":
		return c.applySQL(f, name, name+"%s", "")
	case name == "AND", name == "OR":
		return c.applySQL(f, name, "%s", " "+name+" ")
	case len(c.args) == 1:
		e, failure := c.applySQL(Named("minusPrefix"), name, name+"%s", "")
		if failure == nil && name == "+" {
			return c.args[0], nil
		}
		return e, failure
	case f.Name == "like", f.Name == "similar":
		return c.applySQL(f, shown, shown+"(%s)", ", ")
	}
	return c.applySQL(f, name, "%s", " "+name+" ")
}

func (c *call) firstKnownType() *types.Type {
	return c.typeOf(max(0, slices.IndexFunc(c.args, func(e *typed.Expr) bool { return !isUntypedNull(e) })))
}

// typingNulls gives each bare NULL among the arguments a type.
func (c *call) typingNulls(t *types.Type) *call {
	args := slices.Clone(c.args)
	for i, arg := range args {
		if isUntypedNull(arg) {
			args[i] = arg.WithType(t.WithNotNull(false))
		}
	}
	return c.with(args...)
}

func comparableInSQL(a, b *types.Type) bool {
	const readFromText = types.Datetimes | types.Intervals | types.Numbers | 1<<types.Boolean
	switch {
	case a.Root == types.Null, b.Root == types.Null:
		return true
	case a.IsComposite() && b.IsComposite(), a.Root == b.Root && a.Is(types.Constructed):
		return slices.EqualFunc(a.Children(), b.Children(), comparableInSQL)
	}
	return SQLFamily(a) == SQLFamily(b) ||
		a.Is(types.CharacterStrings) && b.Is(readFromText) || b.Is(types.CharacterStrings) && a.Is(readFromText)
}

func (c *call) sqlComparison(f *Function, name string) (*typed.Expr, *diag.Failure) {
	if !comparableInSQL(c.typeOf(0), c.typeOf(1)) {
		failure := c.cannotApply(name, "%s", " "+name+" ", "'<COMPARABLE_TYPE> "+name+" <COMPARABLE_TYPE>'")
		return nil, explainArguments(failure, f, c)
	}
	c = c.typingNulls(c.firstKnownType())
	if wantedBy(f.Name)&(less|greater) == less || wantedBy(f.Name)&(less|greater) == greater {
		c = c.castTo(c.orderedAs())
	} else if f.Name != "isDistinctFrom" || c.typeOf(0).Root != types.Time || c.typeOf(1).Root != types.Time {
		c = c.castTo(types.LeastRestrictive(c.types()...))
	}
	t := f.gives(c)
	if c.typeOf(0).IsComposite() && f.Name != "isDistinctFrom" { // rows are compared field by field
		t = t.WithNotNull(t.NotNull && noNulls(c.typeOf(0).Children()) && noNulls(c.typeOf(1).Children()))
	}
	return c.sqlCall(f, t), nil
}

// orderedAs returns the type that strings are cast to when they are compared with something else, or nil.
func (c *call) orderedAs() *types.Type {
	others := slices.DeleteFunc(c.types(), func(t *types.Type) bool { return t.Is(types.CharacterStrings) })
	if len(others) == 0 || len(others) == len(c.args) {
		return nil
	}
	if others[0].Is(types.Numbers) {
		others = append(others, types.Of(types.BigInt))
	}
	return types.LeastRestrictive(others...)
}

// castTo casts every argument to a type, if there is one, and keeps its nullability. Strings stay as they are.
func (c *call) castTo(t *types.Type) *call {
	args := slices.Clone(c.args)
	for i, arg := range args {
		if t != nil && !types.Interoperable(arg.Type, t) && (arg.Type.Root != t.Root || !t.Is(types.Timestamps)) {
			args[i] = Cast(arg, t.WithNotNull(arg.Type.NotNull).WithAttribute(types.Regular))
		}
	}
	return c.with(args...)
}

func (c *call) sqlBetween(shown string, symmetric bool) (*typed.Expr, *diag.Failure) {
	if !comparableInSQL(c.typeOf(0), c.typeOf(1)) || !comparableInSQL(c.typeOf(1), c.typeOf(2)) {
		if !symmetric {
			shown += " ASYMMETRIC"
		}
		failure := c.with(c.args[1:]...).cannotApply(shown, "<"+strings.ToUpper(SQLTypeName(c.typeOf(0), c.release))+"> "+shown+" %s", " AND ",
			"'<COMPARABLE_TYPE> "+strings.TrimSuffix(shown, " ASYMMETRIC")+" <COMPARABLE_TYPE> AND <COMPARABLE_TYPE>'")
		return nil, explainArguments(failure, Named("between"), c)
	}
	c = c.typingNulls(c.firstKnownType())
	c = c.castTo(c.orderedAs())
	if symmetric {
		return c.build("or", c.build("between", c.args...), c.build("between", c.args[0], c.args[2], c.args[1])), nil
	}
	return c.build("between", c.args...), nil
}

func (c *call) sqlIn(shown string) (*typed.Expr, *diag.Failure) {
	c = c.typingNulls(c.firstKnownType())
	list := types.LeastRestrictive(c.types()[1:]...)
	if list == nil {
		return nil, invalidSQL("Values in expression list must have compatible types").Failing(diag.ListTypes).At(c.args[1].Range.To(c.args[len(c.args)-1].Range))
	}
	if !comparableInSQL(c.typeOf(0), list) {
		return nil, explainArguments(invalidSQL("Values passed to %s operator must have compatible types", shown), Named("in"), c)
	}
	if list.Root == types.Time && c.typeOf(0).Root == types.Time {
		c = c.castTo(types.LeastRestrictive(c.types()...))
	}
	args := slices.Clone(c.args)
	for i, item := range args[1:] {
		if c.typeOf(0).Is(types.CharacterStrings) && item.Type.Is(types.Numbers) {
			args[i+1] = Cast(item, types.String().WithNotNull(item.Type.NotNull))
		}
		if needle := c.typeOf(0); needle.Root != item.Type.Root && !needle.Is(types.CharacterStrings) && !item.Type.Is(types.Numbers) {
			args[i+1] = Cast(item, needle.WithNotNull(item.Type.NotNull))
		}
	}
	return c.with(args...).sqlCall(Named("in"), givesBoolean()(c)), nil
}

func (c *call) sqlCase() (*typed.Expr, *diag.Failure) {
	onlyNulls := true
	for i, arg := range c.args {
		if isBranch(i, len(c.args)) {
			onlyNulls = onlyNulls && isUntypedNull(arg)
		} else if arg.Type.Root != types.Boolean && !isUntypedNull(arg) {
			return nil, invalidSQL("Expected a boolean type").Explain("argument-types.condition", "type", arg.Type.WithNotNull(false))
		}
	}
	t := caseType(c.withGuardedBranches())
	if t != nil && t.Is(types.Timestamps) && !c.release.Has(release.DatesWidenToTimestamps) &&
		slices.ContainsFunc(c.types(), func(t *types.Type) bool { return t.Root == types.Date }) {
		t = nil
	}
	switch {
	case onlyNulls:
		return nil, invalidSQL("ELSE clause or at least one THEN clause must be non-NULL").Explain("argument-types.untyped-null")
	case t == nil:
		return nil, explainArguments(invalidSQL("Illegal mixing of types in CASE or COALESCE statement"), Named("ifThenElse"), c)
	}
	return c.sqlCall(Named("ifThenElse"), t), nil
}

// coalesceAsCase types COALESCE as the CASE that Calcite rewrites it to.
func (c *call) coalesceAsCase(f *Function) (*typed.Expr, *diag.Failure) {
	t := types.LeastRestrictive(c.types()...)
	if t == nil {
		return nil, explainArguments(invalidSQL("Illegal mixing of types in CASE or COALESCE statement"), f, c)
	}
	t = t.WithNotNull(c.typeOf(len(c.args) - 1).NotNull)
	args := slices.Clone(c.args)
	for i, arg := range args {
		args[i] = Cast(arg, t.WithNotNull(arg.Type.NotNull))
	}
	return c.with(args...).sqlCall(f, t), nil
}

// withGuardedBranches marks as not null each branch of a CASE that only repeats what its condition found not to be null.
func (c *call) withGuardedBranches() *call {
	args := slices.Clone(c.args)
	for i := 0; i+1 < len(args); i += 2 {
		if args[i].IsCall("isNotNull") && typed.Same(args[i].Args[0], args[i+1]) {
			args[i+1] = args[i+1].WithType(args[i+1].Type.WithNotNull(true))
		}
	}
	return c.with(args...)
}

func (c *call) sqlCast(f *Function) (*typed.Expr, *diag.Failure) {
	from, to := c.typeOf(0), c.typeOf(1)
	allowed := types.CastsExplicitly(plannedType(c.release, from), to) || from.Is(types.Numbers) && to.Root == types.Boolean
	if to.Is(types.CharacterStrings) && from.Is(types.Constructed) && c.release.Has(release.LegacyCasts) {
		allowed = false
	}
	countsUnits := from.Is(types.Intervals) && to.Is(types.Numbers)
	if countsUnits && !c.release.Has(release.IntervalsCastToNumbers) {
		allowed = false
	}
	if !allowed {
		return nil, explainRefusedCast(
			invalidSQL("Cast function cannot convert value of type %s to type %s", SQLTypeName(from, c.release), SQLTypeName(to, c.release)),
			c.sqlCall(f, to), from, to)
	}
	t := plannedType(c.release, f.gives(c))
	if to.Root == types.Boolean && from.Is(types.Approximates|1<<types.Decimal) && f.Name == "cast" {
		// Calcite writes this cast as a comparison, so it never reaches Flink's own rules, which have none for it.
		return c.with(c.args[0], Cast(typed.NewLiteral(value.Int(0), types.Of(types.Integer).WithNotNull(true), c.at), from)).
			sqlCall(Named("notEquals"), t), nil
	}
	switch operand := c.args[0]; {
	case f.Name != "cast":
	case countsUnits && !isLiteral(operand):
		long := types.Of(types.BigInt).WithNotNull(from.NotNull)
		unit := typed.NewLiteral(value.Int(storedPerUnit(from)), long.WithNotNull(true), c.at)
		return c.with(c.with(Cast(operand, long), unit).sqlCall(Named("divide"), long)).sqlCall(f, t), nil
	case to.Is(types.Intervals) && from.Is(types.Numbers) && isLiteral(operand) && !operand.IsNull():
		// Calcite takes a literal for so many units. Flink's own cast takes any other number for milliseconds or months.
		stored := cast.Long(operand.Value) * storedPerUnit(to)
		if from.Root == types.Decimal {
			stored = int64(math.Round(cast.Double(operand.Value) * float64(storedPerUnit(to))))
		}
		return typed.NewLiteral(value.Int(stored), t, c.at), nil
	}
	return c.sqlCall(f, t), nil
}

// storedPerUnit is the months or the milliseconds in one unit of an interval type.
func storedPerUnit(t *types.Type) int64 {
	months, millis := unitLength(t.Resolution)
	return max(months+millis, 1)
}

func (c *call) sqlConcatenation() (*typed.Expr, *diag.Failure) {
	if null := slices.IndexFunc(c.args, isUntypedNull); null >= 0 {
		return nil, illegalNull(c.args[null])
	}
	a, b := c.typeOf(0), c.typeOf(1)
	if !a.Is(anyString.family) || SQLFamily(a) != SQLFamily(b) {
		return nil, explainArguments(c.cannotApply("||", "%s", " || ", "'<STRING> || <STRING>'"), Named("concat"), c)
	}
	return c.sqlCall(Named("concat"), joinedLength(c)), nil
}

// joinedLength is Calcite's type for two strings put end to end.
func joinedLength(c *call) *types.Type {
	a, b := c.typeOf(0), c.typeOf(1)
	return fixed(types.Sized(max(a.Root, b.Root), int(min(int64(a.Precision)+int64(b.Precision), types.MaxLength))))(c)
}
