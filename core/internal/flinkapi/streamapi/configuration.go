package streamapi

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/grammar/source"
)

const parameterToolClass = "org.apache.flink.api.java.utils.ParameterTool"

// parameters is a ParameterTool. The job is run without arguments, so each parameter has its default.
type parameters struct{}

func (parameters) JavaClass() string { return parameterToolClass }

func configurationClasses() []host.Class {
	return []host.Class{
		{Name: host.ConfigurationClass, Declare: declareConfiguration},
		{Name: parameterToolClass, Declare: declareParameterTool},
	}
}

func optionsOf(v host.Value) map[string]string {
	if configuration, ok := v.(*host.Configuration); ok {
		return configuration.Options
	}
	return map[string]string{}
}

// optionKey returns the key that a string, a ConfigOption constant or its key() names.
func optionKey(c *host.Call, v host.Value) string {
	unknown, ok := v.(*host.Unknown)
	if !ok {
		return host.ToString(v)
	}
	if unknown.Step == "key" && len(unknown.Operands) == 1 {
		return optionKey(c, unknown.Operands[0])
	}
	if o := option.OfConstant(c.Job.Release, constantName(unknown)); o != nil {
		return o.Key
	}
	return unknown.Step
}

func constantName(v *host.Unknown) string { return v.Step[strings.LastIndexByte(v.Step, '.')+1:] }

// optionText returns an option's value as it would be written in a string.
func optionText(c *host.Call, key string, v host.Value) string {
	switch v := v.(type) {
	case time.Duration:
		return option.DurationText(max(0, v.Milliseconds()))
	case *host.Unknown:
		if slices.Contains([]string{"name", "toString"}, v.Step) && len(v.Operands) == 1 {
			return optionText(c, key, v.Operands[0])
		}
		if o := option.Find(c.Job.Release, key); o != nil && slices.ContainsFunc(o.Values, func(name string) bool { return strings.EqualFold(name, constantName(v)) }) {
			return constantName(v)
		}
		return session.UnknownValue(v.Err().Message)
	case *host.List:
		items, _ := host.Items(v)
		return strings.Join(lists.Map(items, func(item host.Value) string { return optionText(c, key, item) }), ";")
	}
	return host.ToString(v)
}

// setOption is Configuration.set and its kin.
func setOption(c *host.Call) (host.Value, error) {
	key := optionKey(c, c.Arg(0))
	optionsOf(c.Receiver)[key] = optionText(c, key, c.Arg(1))
	c.Job.KeyPlaces[key], c.Job.ConfigPlaces[key] = c.Mapped(0).Origin(), c.Mapped(1).Origin()
	unknown, isUnknown := c.Arg(0).(*host.Unknown)
	switch treatment := option.EffectOf(key).Treatment; {
	case treatment == option.Modelled || treatment == option.Blocking:
		c.Job.KeyPlaces[key] = cmp.Or(c.Job.KeyPlaces[key], c.Args[0].Range)
	case isUnknown && key == unknown.Step && key != strings.ToUpper(key) && !strings.Contains(key, "Options."):
		c.Job.Assume(session.Assumption{Kind: api.AssumedOptions, Text: diag.Say("assumed.key", "what", unknown.Err().Message), Range: c.FromName()})
	default:
		c.PassOver("setup.other")
	}
	return c.Receiver, nil
}

func declareConfiguration(m *host.Members) {
	m.Methods("new(); new(Configuration); static fromMap(Map) Configuration", func(c *host.Call) (host.Value, error) {
		made := &host.Configuration{Options: maps.Clone(optionsOf(c.Arg(0)))}
		if entries, ok := c.Arg(0).(*host.Map); ok {
			for _, entry := range entries.Entries() {
				key := optionKey(c, entry.Key)
				made.Options[key], c.Job.KeyPlaces[key] = optionText(c, key, entry.Value), source.Range{}
			}
		}
		return made, nil
	})
	for _, kind := range []string{"", "String", "Integer", "Long", "Boolean", "Double", "Float"} {
		m.Method("set"+kind+"(?, ?) Configuration", setOption)
		m.Method("get"+kind+"(?, ?...)", func(c *host.Call) (host.Value, error) {
			if v, ok := optionsOf(c.Receiver)[optionKey(c, c.Arg(0))]; ok && kind == "String" {
				return v, nil
			} else if !ok && len(c.Args) == 2 {
				return c.Arg(1), nil
			}
			return host.Foreign(typeinfo.Ref{}, "Configuration."+c.Name), nil
		})
	}
	m.Methods("removeConfig(?) boolean; removeKey(?) boolean", func(c *host.Call) (host.Value, error) {
		options, key := optionsOf(c.Receiver), optionKey(c, c.Arg(0))
		_, had := options[key]
		delete(options, key)
		return had, nil
	})
	m.Method("addAll(Configuration)", func(c *host.Call) (host.Value, error) {
		maps.Copy(optionsOf(c.Receiver), optionsOf(c.Arg(0)))
		return nil, nil
	})
}

func declareParameterTool(m *host.Members) {
	m.Methods("static fromArgs(?) ParameterTool; static fromPropertiesFile(?) ParameterTool;"+
		"static fromSystemProperties() ParameterTool;"+
		"static fromMap(?) ParameterTool; mergeWith(?) ParameterTool", func(c *host.Call) (host.Value, error) {
		if given, _ := host.Items(c.Arg(0)); len(given) > 0 { // values that the program states, and that would replace the defaults
			return host.Foreign(c.Library.Type("ParameterTool"), "ParameterTool."+c.Name), nil
		}
		return parameters{}, nil
	})
	m.Method("has(?) boolean", host.Returning(false))
	results := map[string]string{"": "String", "Required": "String", "Int": "int", "Long": "long", "Double": "double",
		"Boolean": "boolean"}
	for kind, result := range results {
		m.Method("get"+kind+"(?, ?...) "+result, func(c *host.Call) (host.Value, error) {
			if len(c.Args) == 2 {
				c.Job.StandIn(source.Range{}, diag.Say("assumed.arguments"))
				return host.Cast(c.Arg(1), result), nil
			}
			return host.Foreign(c.Library.Type(result), "--"+c.Text(0)), nil
		})
	}
	m.Dynamic(func(*host.Call) (host.Func, bool) {
		return func(c *host.Call) (host.Value, error) {
			return host.Foreign(typeinfo.Ref{}, "ParameterTool."+c.Name), nil
		}, true
	})
}
