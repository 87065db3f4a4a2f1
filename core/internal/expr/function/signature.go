package function

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// call is a call that is being typed.
type call struct {
	release release.Release
	args    []*typed.Expr
	at      source.Range
	// node is the call as written, for the Table API.
	node *expr.Node
	// planner is set while the call is typed for the second time.
	planner *planner
	// unplanned is then the arguments as they were resolved.
	unplanned []*typed.Expr
}

func (c *call) typeOf(i int) *types.Type { return c.args[i].Type }

func (c *call) types() []*types.Type { return typesOf(c.args) }

func (c *call) summary(t *types.Type) string { return t.Summary(c.release) }

// with returns the call with other arguments.
func (c *call) with(args ...*typed.Expr) *call {
	changed := *c
	changed.args = args
	return &changed
}

func (c *call) summaries(all []*types.Type) string {
	return strings.Join(lists.Map(all, c.summary), ", ")
}

func typesOf(args []*typed.Expr) []*types.Type {
	return lists.Map(args, func(arg *typed.Expr) *types.Type { return arg.Type })
}

// constant returns the value of an argument that is an integer literal.
func (c *call) constant(i int) (n int, ok bool) {
	if i >= len(c.args) || c.args[i].Kind != typed.Literal || c.args[i].IsNull() || !c.typeOf(i).Is(types.Integers) {
		return 0, false
	}
	return int(min(max(c.args[i].Value.Int(), math.MinInt32), math.MaxInt32)), true
}

// param is what a function asks of one argument.
type param struct {
	// name is the family in Calcite's messages.
	name string
	// family passes as it is. In SQL nothing else does.
	family types.Family
	// root says that the API asks for the type fallback, and casts smaller ones to it. Otherwise it is only for
	// what is outside the family: a NULL, or an interval where a number is wanted.
	root     bool
	fallback *types.Type
	literal  bool
	// fit, if set, replaces all of the above in the API.
	fit func(c *call, i int) (*types.Type, string)
}

const everything = ^types.Family(0)

var (
	anything  = param{name: "ANY", family: everything}
	text      = param{name: "CHARACTER", family: types.CharacterStrings, fallback: types.Sized(types.Varchar, 1)}
	binary    = param{name: "BINARY", family: types.BinaryStrings, fallback: types.Sized(types.Varbinary, 1)}
	anyString = param{name: "STRING", family: types.CharacterStrings | types.BinaryStrings}
	number    = param{name: "NUMERIC", family: types.Numbers, fallback: types.Of(types.TinyInt)}
	exact     = param{name: "EXACT_NUMERIC", family: types.ExactNumbers, fallback: types.Of(types.TinyInt)}
	whole     = param{name: "INTEGER", family: types.Integers, fallback: types.Of(types.TinyInt)}
	integer   = param{name: "INTEGER", family: types.Integers, root: true, fallback: types.Of(types.Integer)}
	boolean   = param{name: "BOOLEAN", family: 1 << types.Boolean, root: true, fallback: types.Of(types.Boolean)}
	datetime  = param{name: "DATETIME", family: types.Datetimes}
	date      = param{name: "DATE", family: 1 << types.Date}
	timeOfDay = param{name: "TIME", family: 1 << types.Time}
	timestamp = param{name: "TIMESTAMP", family: types.Timestamps, fallback: types.Sized(types.Timestamp, 6)}
	interval  = param{name: "DATETIME_INTERVAL", family: types.Intervals}
	months    = param{name: "DATETIME_INTERVAL", family: 1 << types.IntervalYearMonth}
	millis    = param{name: "DATETIME_INTERVAL", family: 1 << types.IntervalDayTime}
	array     = param{name: "ARRAY", family: 1 << types.Array}
	mapping   = param{name: "MAP", family: 1 << types.Map}
	symbol    = param{name: "ANY", family: 1 << types.Symbol}
	fixedText = param{name: "CHARACTER", family: types.CharacterStrings, literal: true}
)

// expect returns the type that an argument is to be cast to, or nil and the reason that it does not fit.
func (p param) expect(c *call, i int) (*types.Type, string) {
	actual := c.typeOf(i)
	switch {
	case p.fit != nil:
		return p.fit(c, i)
	case p.literal && (c.args[i].Kind != typed.Literal || c.args[i].IsNull()):
		return nil, "Literal expected."
	case p.root && types.CastsImplicitly(actual, p.fallback):
		return p.fallback.WithNotNull(actual.NotNull), ""
	case p.root:
		return nil, fmt.Sprintf("Unsupported argument type. Expected type root '%s' but actual type was '%s'.",
			p.fallback.Root, c.summary(actual))
	case actual.Is(p.family), actual.Legacy != "" && p.family != array.family && p.family != mapping.family:
		return actual, ""
	case p.fallback != nil && types.CastsImplicitly(actual, p.fallback):
		return p.fallback.WithNotNull(actual.NotNull), ""
	}
	family := map[string]string{"CHARACTER": "CHARACTER_STRING", "BINARY": "BINARY_STRING", "INTEGER": "INTEGER_NUMERIC"}[p.name]
	if family == "" {
		family = p.name
	}
	return nil, fmt.Sprintf("Unsupported argument type. Expected type of family '%s' but actual type was '%s'.", family,
		c.summary(actual))
}

// signature is one list of parameters. If varying, the last may occur any number of times, or not at all.
type signature struct {
	params  []param
	varying bool
	// releases has it, or 0 for all.
	releases release.Feature
}

func (s signature) allows(count int, r release.Release) bool {
	return (s.releases.IsZero() || r.Has(s.releases)) && (count == len(s.params) || s.varying && count >= len(s.params)-1)
}

func (s signature) param(i int) param { return s.params[min(i, len(s.params)-1)] }

// input is the arguments that a function takes.
type input struct {
	signatures []signature
	// check, if set, follows a signature that fits. It may change the expected types, or return why they will not do.
	check func(c *call, expected []*types.Type) string
}

func takes(params ...param) input { return input{}.or(params...) }

func (in input) or(params ...param) input {
	in.signatures = append(slices.Clip(in.signatures), signature{params: params})
	return in
}

// andMore lets the last parameter of the last signature repeat.
func (in input) andMore() input {
	last := &in.signatures[len(in.signatures)-1]
	last.params, last.varying = append(slices.Clip(last.params), last.param(len(last.params))), true
	return in
}

// optionally adds a signature for each further parameter.
func (in input) optionally(params ...param) input {
	for _, p := range params {
		in = in.or(append(slices.Clip(in.signatures[len(in.signatures)-1].params), p)...)
	}
	return in
}

// in limits the last signature to some releases.
func (in input) in(releases release.Feature) input {
	in.signatures[len(in.signatures)-1].releases = releases
	return in
}

func (in input) where(check func(c *call, expected []*types.Type) string) input {
	in.check = check
	return in
}

// counts returns the least and the most arguments that any signature takes.
func (in input) counts(r release.Release) (least, most int) {
	least = math.MaxInt
	for _, s := range in.signatures {
		switch {
		case !s.allows(len(s.params), r):
		case s.varying:
			least, most = min(least, len(s.params)-1), math.MaxInt
		default:
			least, most = min(least, len(s.params)), max(most, len(s.params))
		}
	}
	return least, most
}

const invalidInput = "Invalid input arguments."

// expect returns the types that the API casts the arguments to, or why they do not fit.
// Among several signatures it prefers one that needs no cast.
func (in input) expect(c *call) (expected []*types.Type, reason string) {
	switch least, most := in.counts(c.release); {
	case len(c.args) < least:
		return nil, fmt.Sprintf("Invalid number of arguments. At least %d arguments expected but %d passed.", least, len(c.args))
	case len(c.args) > most:
		return nil, fmt.Sprintf("Invalid number of arguments. At most %d arguments expected but %d passed.", most, len(c.args))
	}
	reason = fmt.Sprintf("Invalid number of arguments. %d arguments passed.", len(c.args))
	for _, s := range in.signatures {
		if !s.allows(len(c.args), c.release) {
			continue
		}
		found, why := s.expect(c)
		switch {
		case why != "" && len(in.signatures) > 1:
			reason = invalidInput
		case why != "":
			reason = why
		case expected == nil || !slices.EqualFunc(c.types(), expected, types.NeedsNoCast) &&
			slices.EqualFunc(c.types(), found, types.NeedsNoCast):
			expected = found
		}
	}
	if expected == nil {
		return nil, reason
	}
	if in.check != nil {
		if reason = in.check(c, expected); reason != "" {
			return nil, reason
		}
	}
	for i, t := range expected {
		if !types.CastsImplicitly(c.typeOf(i), t) {
			return nil, fmt.Sprintf("Invalid argument type at position %d. Data type %s expected but %s passed.",
				i, c.summary(t), c.summary(c.typeOf(i)))
		}
	}
	return expected, ""
}

func (s signature) expect(c *call) ([]*types.Type, string) {
	expected := make([]*types.Type, len(c.args))
	for i := range c.args {
		var reason string
		if expected[i], reason = s.param(i).expect(c, i); expected[i] == nil {
			return nil, reason
		}
	}
	return expected, ""
}
