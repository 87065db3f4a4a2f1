package assist

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/messages"
	"tableplay/core/internal/expr/aggregate"
	"tableplay/core/internal/expr/function"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/types"
)

// builtIn is a scalar or an aggregate function. At most one of the two is set.
type builtIn struct {
	scalar    *function.Function
	aggregate *aggregate.Function
}

func (p *place) named(name string) builtIn {
	if f := aggregate.Lookup(name, p.job.Release); f != nil {
		return builtIn{aggregate: f}
	}
	return builtIn{scalar: function.Named(name)}
}

func (p *place) namedInSQL(name string) builtIn {
	if f := aggregate.LookupSQL(name, p.job.Release); f != nil {
		return builtIn{aggregate: f}
	}
	return builtIn{scalar: function.LookupSQL(name, p.job.Release)}
}

// behind returns the function that a method of the DSL calls.
func behind(method surface.Method) builtIn {
	all := aggregate.All()
	i := slices.IndexFunc(all, func(f *aggregate.Function) bool { return f.Method == method.Name && f.Static == method.Static })
	switch {
	case method.Class != "BaseExpressions" && method.Class != staticsClass:
		return builtIn{}
	case i >= 0:
		return builtIn{aggregate: all[i]}
	case method.Static:
		return builtIn{scalar: function.Static(method.Name)}
	}
	return builtIn{scalar: function.Method(method.Name)}
}

func (p *place) help(f builtIn) string {
	switch {
	case f.aggregate != nil:
		return f.aggregate.Help().In(p.job.Locale)
	case f.scalar != nil:
		return f.scalar.Help().In(p.job.Locale)
	}
	return ""
}

// methodHelp returns one line on a method of any class of the Table API, or "".
func (p *place) methodHelp(method surface.Method) string {
	if help := p.help(behind(method)); help != "" {
		return help
	}
	group := "table-methods."
	if strings.HasPrefix(method.Class, "Tumble") || strings.HasPrefix(method.Class, "Slide") ||
		strings.HasPrefix(method.Class, "Session") ||
		strings.HasPrefix(method.Class, "Over") && method.Class != "OverWindowedTable" {
		group = "window-methods."
	}
	if _, found := messages.Template(api.English, group+method.Name); !found {
		return ""
	}
	return diag.Say(group + method.Name).In(p.job.Locale)
}

// fits reports whether a value of a type may be the function's first argument. An unknown type fits all.
func (p *place) fits(f builtIn, receiver *types.Type) bool {
	switch {
	case receiver == nil:
		return true
	case f.aggregate != nil:
		args := slices.Repeat([]*typed.Expr{{Kind: typed.Column, Type: receiver}}, max(f.aggregate.Required, 1))
		_, err := f.aggregate.TypeInAPI(args, aggregate.Site{Release: p.job.Release})
		return err == nil
	case f.scalar == nil:
		return true
	}
	switch f.scalar.Name {
	case "months", "millis":
		return receiver.Is(types.Numbers)
	case "start", "end", "rowtime", "proctime":
		return receiver.Is(types.Timestamps)
	case "flatten", "get":
		return receiver.IsComposite()
	}
	return f.scalar.Accepts(receiver)
}

// parameters returns the names of a function's parameters in one of its forms, such as "s.substring(from[, length])".
// The receiver comes first if it is wanted.
func (f builtIn) parameters(name string, inSQL, withReceiver bool) (names []string, known bool) {
	if f.aggregate != nil {
		if withReceiver || f.aggregate.Static || len(f.aggregate.Params) == 0 {
			return f.aggregate.Params, true
		}
		return f.aggregate.Params[1:], true
	}
	if f.scalar == nil {
		return nil, false
	}
	forms := f.scalar.DSL
	if inSQL {
		forms = f.scalar.SQL
	}
	for form := range strings.SplitSeq(forms, " | ") {
		head, list, called := strings.Cut(strings.TrimSuffix(form, ")"), "(")
		receiver, method, dotted := strings.Cut(head, ".")
		if !called || !strings.EqualFold(head, name) && !strings.EqualFold(method, name) &&
			!strings.EqualFold(f.scalar.Name, name) {
			continue
		}
		if dotted && withReceiver {
			names = append(names, receiver)
		}
		// SQL's keywords between arguments can as a rule be commas too.
		for param := range strings.SplitSeq(strings.NewReplacer("[", "", "]", "", " FROM ", ",", "FOR ", ",").Replace(list), ",") {
			if param = strings.TrimSpace(param); param != "" {
				names = append(names, param)
			}
		}
		return names, true
	}
	return nil, false
}
