package streamapi

import (
	"maps"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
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

// namedOptions are the ConfigOption constants that bear on a result.
var namedOptions = map[string]string{
	"LOCAL_TIME_ZONE": "table.local-time-zone", "IDLE_STATE_RETENTION": "table.exec.state.ttl",
	"TABLE_EXEC_SINK_NOT_NULL_ENFORCER": "table.exec.sink.not-null-enforcer",
	"TABLE_EXEC_MINIBATCH_ENABLED":      "table.exec.mini-batch.enabled",
	"TABLE_EXEC_LEGACY_CAST_BEHAVIOUR":  "table.exec.legacy-cast-behaviour", "RUNTIME_MODE": "execution.runtime-mode",
}

// optionKey returns the key that a string or a ConfigOption names.
func optionKey(v host.Value) string {
	if option, ok := v.(*host.Unknown); ok {
		if key, known := namedOptions[option.Step]; known {
			return key
		}
		return option.Step
	}
	return host.ToString(v)
}

func declareConfiguration(m *host.Members) {
	m.Methods("new(); new(Configuration); static fromMap(Map) Configuration", func(c *host.Call) (host.Value, error) {
		made := &host.Configuration{Options: maps.Clone(optionsOf(c.Arg(0)))}
		if entries, ok := c.Arg(0).(*host.Map); ok {
			for _, entry := range entries.Entries() {
				made.Options[host.ToString(entry.Key)] = host.ToString(entry.Value)
			}
		}
		return made, nil
	})
	for _, kind := range []string{"", "String", "Integer", "Long", "Boolean", "Double", "Float"} {
		m.Method("set"+kind+"(?, ?) Configuration", func(c *host.Call) (host.Value, error) {
			key := optionKey(c.Arg(0))
			if unknown, ok := c.Arg(1).(*host.Unknown); !ok {
				optionsOf(c.Receiver)[key] = host.ToString(c.Arg(1))
				c.Job.ConfigPlaces[key] = c.Mapped(1).Origin()
			} else if strings.HasPrefix(key, "table.") {
				return nil, unknown.Err()
			}
			if !strings.HasPrefix(key, "table.") && key != "execution.runtime-mode" {
				c.PassOver("setup.other")
			}
			return c.Receiver, nil
		})
		m.Method("get"+kind+"(?, ?...)", func(c *host.Call) (host.Value, error) {
			if v, ok := optionsOf(c.Receiver)[optionKey(c.Arg(0))]; ok && kind == "String" {
				return v, nil
			} else if !ok && len(c.Args) == 2 {
				return c.Arg(1), nil
			}
			return host.Foreign(typeinfo.Ref{}, "Configuration."+c.Name), nil
		})
	}
	m.Method("addAll(Configuration)", func(c *host.Call) (host.Value, error) {
		maps.Copy(optionsOf(c.Receiver), optionsOf(c.Arg(0)))
		return nil, nil
	})
}

func declareParameterTool(m *host.Members) {
	m.Methods("static fromArgs(?) ParameterTool; static fromPropertiesFile(?) ParameterTool;"+
		"static fromSystemProperties() ParameterTool;"+
		"static fromMap(?) ParameterTool; mergeWith(?) ParameterTool", host.Returning(parameters{}))
	m.Method("has(?) boolean", host.Returning(false))
	results := map[string]string{"": "String", "Required": "String", "Int": "int", "Long": "long", "Double": "double",
		"Boolean": "boolean"}
	for kind, result := range results {
		m.Method("get"+kind+"(?, ?...) "+result, func(c *host.Call) (host.Value, error) {
			if len(c.Args) == 2 {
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
