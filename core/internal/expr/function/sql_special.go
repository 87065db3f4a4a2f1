package function

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
)

// sqlSpecial types the constructors, and the functions whose arguments SQL parts with keywords.
func (c *call) sqlSpecial(name string) (*typed.Expr, *diag.Failure) {
	kind, isJSONTest := strings.CutPrefix(name, "IS JSON")
	switch {
	case name == "ROW" && slices.ContainsFunc(c.args, isUntypedNull):
		return nil, illegalNull(c.args[slices.IndexFunc(c.args, isUntypedNull)])
	case name == "RLIKE", name == "ILIKE":
		return nil, invalidSQL("No match found for function signature %s", name).Explain("sql-syntax.like", "operator", name)
	case (name == "FLOOR" || name == "CEIL" || name == "CEILING") && len(c.args) == 2:
		e, failure := c.sqlFunction(name)
		if failure != nil {
			return nil, failure
		}
		return e.WithType(e.Type.WithAttribute(c.typeOf(0).Attribute)), nil
	case name == "ROW":
		fields := make([]types.Field, len(c.args))
		for i, t := range c.types() {
			fields[i] = types.Field{Name: fmt.Sprint("EXPR$", i), Type: t}
		}
		return c.sqlCall(Named("row"), types.RowOf(fields...).WithNotNull(true)), nil
	case name == "ARRAY", name == "MAP":
		return c.sqlConstructor(Named(name))
	case name == "ITEM", name == "DOT":
		return c.sqlItem()
	case name == "OVERLAPS":
		return c.applySQL(Named("temporalOverlaps"), name, "%s", ", ")
	case name == "TRIM" && len(c.args) == 3:
		return c.sqlTrim()
	case isJSONTest:
		kind = strings.TrimSpace(kind)
		if !c.typeOf(0).Is(types.CharacterStrings) {
			return nil, c.cannotApply(name, "%s "+name, "", "'<CHARACTER> "+name+"'")
		}
		return c.with(c.args[0], c.symbol(kind)).applySQL(Named("IS_JSON"), name, "%s", "")
	case strings.HasPrefix(name, "JSON_") && LookupSQL(name, c.release) != nil:
		return c.sqlJSON(Named(name))
	}
	if unit, found := extractedBy(name); found && len(c.args) == 1 {
		if !c.typeOf(0).Is(types.Datetimes | types.Intervals) {
			return nil, c.with(c.symbol(unit), c.args[0]).cannotExtract()
		}
		return c.with(c.symbol(unit), c.args[0]).sqlSpecial("EXTRACT")
	}
	if name == "EXTRACT" && len(c.args) == 2 {
		if !c.typeOf(1).Is(types.Datetimes | types.Intervals) {
			return nil, c.cannotExtract()
		}
		return c.sqlCall(Named("extract"), Named("extract").gives(c)), nil
	}
	return nil, nil
}

func (c *call) symbol(constant string) *typed.Expr { return typed.NewSymbol("", constant, c.at) }

// extractedBy gives the unit of a function such as YEAR(t).
func extractedBy(name string) (unit string, found bool) {
	if isOneOf(name, "YEAR QUARTER MONTH WEEK HOUR MINUTE SECOND") {
		return name, true
	}
	unit, found = map[string]string{"DAYOFYEAR": "DOY", "DAYOFMONTH": "DAY", "DAYOFWEEK": "DOW"}[name]
	return unit, found
}

func (c *call) cannotExtract() *diag.Failure {
	failure := c.with(c.args[1]).cannotApply("EXTRACT", "EXTRACT(<INTERVAL "+c.args[0].Value.Str()+"> FROM %s)", "",
		"'EXTRACT(<DATETIME_INTERVAL> FROM <DATETIME_INTERVAL>)'\n'EXTRACT(<DATETIME_INTERVAL> FROM <DATETIME>)'")
	return explainArguments(failure, Named("extract"), c)
}

func (c *call) sqlConstructor(f *Function) (*typed.Expr, *diag.Failure) {
	step := 1
	if f.Name == "map" {
		step = 2
	}
	switch {
	case len(c.args) == 0 && step == 1:
		return nil, invalidSQL("Require at least 1 argument")
	case len(c.args) == 0:
		return nil, invalidSQL("Map requires at least 2 arguments")
	case len(c.args)%step != 0:
		return nil, invalidSQL("Map requires an even number of arguments")
	}
	args, shared := slices.Clone(c.args), make([]*typed.Expr, step)
	for first := range step {
		var all []*types.Type
		for i := first; i < len(args); i += step {
			all = append(all, c.typeOf(i))
		}
		common := types.LeastRestrictive(all...)
		if common == nil {
			return nil, explainArguments(invalidSQL("Parameters must be of the same type"), f, c)
		}
		for i := first; i < len(args); i += step {
			args[i] = Cast(args[i], common)
		}
		shared[first] = typed.NewType(common, c.at)
	}
	return c.with(args...).sqlCall(f, f.gives(c.with(shared...))), nil
}

func (c *call) sqlItem() (*typed.Expr, *diag.Failure) {
	container, index := c.typeOf(0), c.typeOf(1)
	switch {
	case container.IsComposite() && isLiteral(c.args[1]):
		if index.Is(types.Integers) {
			c = c.with(c.args[0], typed.NewLiteral(value.Int(c.args[1].Value.Int()-1), index, c.at))
		}
		if t := fieldType(c); t != nil {
			return c.sqlCall(Named("get"), t), nil
		}
		return nil, explainArguments(invalidSQL("Unknown field '%s'", c.args[1].Value.Str()).Failing(diag.RowField).At(c.args[1].Range), Named("get"), c)
	case container.Root == types.Array && index.Is(types.Integers), container.Root == types.Map && SQLFamily(index) == SQLFamily(container.Key):
		return c.sqlCall(Named("at"), container.Elem.WithNotNull(false)), nil
	case c.readsVariant() && c.release.Has(release.VariantItems):
		return c.sqlCall(Named("at"), types.Of(types.Variant)), nil
	}
	forms := "<ARRAY>[<INTEGER>]\n<MAP>[<ANY>]\n<ROW>[<CHARACTER>|<INTEGER>]"
	if c.release.Has(release.VariantItems) {
		forms += "\n<VARIANT>[<CHARACTER>|<INTEGER>]"
	}
	failure := c.cannotApply("ITEM", "ITEM(%s)", ", ", forms)
	if first := release.VariantItems.Releases()[0]; c.readsVariant() {
		return nil, failure.Explain("variant-item.later", "release", first).ProposeRelease("unknown-sql-function.switch", first)
	}
	return nil, explainArguments(failure, Named("at"), c)
}

func (c *call) sqlTrim() (*typed.Expr, *diag.Failure) {
	side := c.args[0].Value.Str()
	flag := func(set bool) *typed.Expr { return truthValue(set, c.args[0]) }
	if !c.typeOf(1).Is(types.CharacterStrings) || !c.typeOf(2).Is(types.CharacterStrings) {
		const sides = "TRIM([BOTH|LEADING|TRAILING] "
		failure := c.with(c.args[1]).cannotApply("TRIM", sides+"<SYMBOL> FROM %s)", "", "'"+sides+"<ANY> FROM <STRING>)'")
		return nil, explainArguments(failure, Named("trim"), c.with(flag(true), flag(true), c.args[1], c.args[2]))
	}
	c = c.with(flag(side != "TRAILING"), flag(side != "LEADING"), c.args[1], c.args[2])
	return c.sqlCall(Named("trim"), Named("trim").gives(c)), nil
}

// sqlJSON fills in the clauses that were left out.
func (c *call) sqlJSON(f *Function) (*typed.Expr, *diag.Failure) {
	asText, null := typed.NewType(types.String(), c.at), typed.NewLiteral(value.Null, types.Of(types.Null), c.at)
	defaults := map[string][]*typed.Expr{
		"JSON_VALUE": {nil, nil, asText, c.symbol("NULL"), null, c.symbol("NULL"), null},
		"JSON_QUERY": {nil, nil, asText, c.symbol("WITHOUT_ARRAY"), c.symbol("NULL"), c.symbol("NULL")},
	}[f.Name]
	if len(c.args) >= 2 && len(c.args) < len(defaults) {
		c = c.with(append(slices.Clip(c.args), defaults[len(c.args):]...)...)
	}
	if f.shared {
		return c.sqlFunction(f.Name)
	}
	return c.applySQL(f, f.Name, f.Name+"(%s)", ", ")
}
