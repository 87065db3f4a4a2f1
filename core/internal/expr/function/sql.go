package function

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// SQLValidatorException is the class of the failures that Calcite reports with a position.
const SQLValidatorException = "org.apache.calcite.sql.validate.SqlValidatorException"

func invalidSQL(format string, args ...any) *diag.Failure {
	return diag.Reject(SQLValidatorException, format, args...)
}

// ResolveSQL types a call by the rules of SQL. Name is a function's, in upper case, or an operator as Calcite names it:
// "+", "NOT LIKE", "IS NOT NULL", "BETWEEN SYMMETRIC", "CASE", "ITEM", "DOT". The result calls the same functions as
// the Table API does. A failure of the class [SQLValidatorException] lacks only the position in front of its message.
func ResolveSQL(r release.Release, name string, at source.Range, args []*typed.Expr) (*typed.Expr, error) {
	c := &call{release: r, args: args, at: at}
	e, failure := c.sqlOperator(name)
	if e == nil && failure == nil {
		e, failure = c.sqlFunction(name)
	}
	if failure != nil {
		if failure.Text.IsZero() {
			failure.Explain("argument-types", "function", name, "types", typeNames(args))
		}
		return nil, failure.At(at)
	}
	return e, nil
}

func (c *call) sqlFunction(name string) (*typed.Expr, *diag.Failure) {
	f := LookupSQL(name, c.release)
	if f == nil && strings.EqualFold(name, "DATE_TRUNC") && c.release.Has(release.DateTruncIsKnown) {
		failure := c.noMatch(name)
		failure.Message += ".\nSupported signatures are:\n'DATE_TRUNC(<DATE>, <DATETIME_INTERVAL>)'"
		return nil, explainUnknownSQLFunction(failure, name, c)
	}
	if f == nil {
		return nil, explainUnknownSQLFunction(c.noMatch(name), name, c)
	}
	name = strings.ToUpper(name)
	if len(c.args) == 1 && takesPrecision(name) {
		return nil, diag.Unsupported("%s with a precision", name)
	}
	if name == "COALESCE" && len(c.args) > 0 && c.release.Has(release.CoalesceIsCase) {
		return c.coalesceAsCase(f)
	}
	if f.isSharedIn(c.release) {
		if least, most := f.takes.counts(c.release); len(c.args) < least || len(c.args) > most {
			return nil, c.noOverload(name, f)
		}
		t, failure := f.infer(c)
		if null := slices.IndexFunc(c.args, isUntypedNull); failure != nil && null >= 0 {
			return nil, illegalNull(c.args[null])
		} else if failure != nil {
			return nil, explainArguments(failure, f, c)
		}
		return c.sqlCall(f, t), nil
	}
	in := f.sqlInput()
	if !slices.ContainsFunc(in.signatures, func(s signature) bool { return s.allows(len(c.args), c.release) }) {
		least, _ := in.counts(c.release)
		return nil, invalidSQL("Invalid number of arguments to function '%s'. Was expecting %d arguments", name, least).
			Explain("argument-types.count", "function", name, "count", len(c.args), "forms", strings.Split(f.SQL, " | "))
	}
	e, failure := c.applySQL(f, name, name+"(%s)", ", ")
	if failure == nil && c.release.Has(release.LooseResultTypes) {
		e.Type = c.looseResult(name, e.Type)
	}
	return e, failure
}

// isSharedIn is shared for one release: TO_TIMESTAMP_LTZ had a definition of its own in SQL until it took text.
func (f *Function) isSharedIn(r release.Release) bool {
	return f.shared && (f.Name != "toTimestampLtz" || r.Has(release.FlexibleToTimestampLtz))
}

func (f *Function) sqlInput() input {
	if f.sqlTakes.signatures != nil {
		return f.sqlTakes
	}
	return f.takes
}

func (c *call) sqlCall(f *Function, t *types.Type) *typed.Expr {
	e := f.newCall(c, t)
	e.Dialect = typed.SQL
	return e
}

// applySQL checks the arguments against the families of a function's signatures. Layout and separator say how messages
// show the call.
func (c *call) applySQL(f *Function, name, layout, separator string) (*typed.Expr, *diag.Failure) {
	in := f.sqlInput()
	var forms []string
	for _, s := range in.signatures {
		if s.allows(len(c.args), c.release) && s.fitsSQL(c) {
			if t := f.sqlResult()(c); t != nil {
				return c.sqlCall(f, t), nil
			}
		}
		families := make([]string, len(s.params))
		for i, p := range s.params {
			families[i] = "<" + p.name + ">"
		}
		if s.varying {
			families = append(families[:len(families)-1], "...")
		}
		if form := "'" + strings.Replace(layout, "%s", strings.Join(families, separator), 1) + "'"; !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	if null := slices.IndexFunc(c.args, isUntypedNull); null >= 0 && len(in.signatures) == 1 && !strings.HasPrefix(name, "JSON_") {
		return nil, illegalNull(c.args[null])
	}
	return nil, explainArguments(c.cannotApply(name, layout, separator, strings.Join(forms, "\n")), f, c)
}

func isUntypedNull(e *typed.Expr) bool { return e.Type.Root == types.Null }

func illegalNull(null *typed.Expr) *diag.Failure {
	return invalidSQL("Illegal use of 'NULL'").Failing(diag.UntypedNull).At(null.Range).Explain("argument-types.untyped-null").
		Propose(diag.Say("argument-types.cast", "type", "STRING"), fix.Rename(null.Range, "CAST(NULL AS STRING)")).
		Propose(diag.Say("argument-types.cast", "type", "INT"), fix.Rename(null.Range, "CAST(NULL AS INT)"))
}

func (s signature) fitsSQL(c *call) bool {
	for i, t := range c.types() {
		if !t.Is(s.param(i).family) {
			return false
		}
	}
	return true
}

func (c *call) cannotApply(name, layout, separator, forms string) *diag.Failure {
	forms = cmp.Or(calciteForms(name), forms)
	if c.release.Has(release.StringFamilyInSignatures) && tookStrings(name) {
		forms = strings.ReplaceAll(forms, "<CHARACTER>", "<STRING>")
	}
	return invalidSQL("Cannot apply '%s' to arguments of type '%s'. Supported form(s): %s",
		name, strings.Replace(layout, "%s", c.shownArguments(name, separator), 1), forms).Failing(diag.OperandTypes)
}

func (c *call) noMatch(name string) *diag.Failure {
	families := make([]string, len(c.args))
	for i, t := range c.types() {
		families[i] = "<" + SQLFamily(t) + ">"
	}
	return invalidSQL("No match found for function signature %s(%s)", name, strings.Join(families, ", "))
}

// SQLFamily names the family that Calcite puts a type in.
func SQLFamily(t *types.Type) string {
	switch {
	case t.Is(types.CharacterStrings):
		return "CHARACTER"
	case t.Is(types.BinaryStrings):
		return "BINARY"
	case t.Is(types.Numbers):
		return "NUMERIC"
	case t.Is(types.Timestamps):
		return "TIMESTAMP"
	case t.Root == types.Time:
		return "TIME"
	case t.Root == types.Symbol:
		return "null"
	case t.Is(types.Intervals):
		return t.Root.String()
	}
	return SQLTypeName(t, release.Latest)
}

// SQLTypeName returns a type as Calcite's messages show it, without its nullability.
func SQLTypeName(t *types.Type, r release.Release) string {
	if t.Attribute != types.Regular && r.Has(release.TimeAttributeTypeNames) {
		return "TIME ATTRIBUTE(" + [...]string{types.Rowtime: "ROWTIME", types.Proctime: "PROCTIME"}[t.Attribute] + ")"
	}
	switch t.Root {
	case types.Varchar, types.Varbinary:
		return fmt.Sprintf("%s(%d)", t.Root, t.Precision)
	case types.Integer:
		return "INTEGER"
	case types.Time:
		return fmt.Sprintf("TIME(%d)", min(t.Precision, release.TimeDigits(r)))
	case types.TimestampLTZ:
		if t.Attribute == types.Regular {
			return fmt.Sprintf("%s(%d)", t.Root, t.Precision)
		}
	case types.Decimal:
		return types.DecimalOf(t.Precision, t.Scale).String()
	case types.IntervalYearMonth, types.IntervalDayTime:
		return "INTERVAL " + t.Resolution
	case types.Array, types.Multiset:
		return SQLTypeName(t.Elem, r) + " " + t.Root.String()
	case types.Map:
		return "(" + SQLTypeName(t.Key, r) + ", " + SQLTypeName(t.Elem, r) + ") MAP"
	case types.Row:
		fields := lists.Map(t.Fields, func(field types.Field) string { return SQLTypeName(field.Type, r) + " " + field.Name })
		return "RecordType:peek_no_expand(" + strings.Join(fields, ", ") + ")"
	}
	return t.WithNotNull(false).String()
}
