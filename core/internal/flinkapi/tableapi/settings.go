package tableapi

import (
	"maps"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// settings is an EnvironmentSettings, or its builder.
type settings struct {
	built bool
	// mode, if a call chose one, overrules that of the streams. ModeAt is the name of that call.
	mode    logical.EnvironmentMode
	modeAt  source.Range
	options map[string]string
}

func (s settings) JavaClass() string {
	if s.built {
		return apiPackage + "EnvironmentSettings"
	}
	return apiPackage + "EnvironmentSettings$Builder"
}

// tableConfig is a TableConfig. Its options are the job's.
type tableConfig struct{}

func (tableConfig) JavaClass() string { return apiPackage + "TableConfig" }

func settingsClasses() []host.Class {
	return []host.Class{
		listed(apiPackage+"EnvironmentSettings", release.Always, byName(settingsMethods)),
		listed(apiPackage+"EnvironmentSettings$Builder", release.Always, byName(settingsMethods)),
		{Name: apiPackage + "EnvironmentSettings$Builder",
			Declare: func(m *host.Members) { m.Method("new()", host.Returning(settings{})) }},
		listed(apiPackage+"TableConfig", release.Always, byName(configMethods)),
		{Name: apiPackage + "TableConfig", Declare: func(m *host.Members) { m.Method("new()", host.Returning(tableConfig{})) }},
	}
}

func settingsMethods() map[string]host.Func {
	return map[string]host.Func{
		"newInstance": host.Returning(settings{}),
		"inStreamingMode inBatchMode": func(c *host.Call) (host.Value, error) {
			s, building := c.Receiver.(settings)
			s.built, s.mode, s.modeAt = !building, logical.StreamingEnvironment, c.NameRange
			if c.Name == "inBatchMode" {
				s.mode = logical.BatchEnvironment
			}
			return s, nil
		},
		"useBlinkPlanner useAnyPlanner withClassLoader": passOver,
		"useOldPlanner": func(c *host.Call) (host.Value, error) {
			c.Job.Note(diag.Warn(c.NameRange, "old-planner").
				Propose(diag.Say("old-planner.blink"), fix.Rename(c.NameRange, "useBlinkPlanner")))
			return c.Receiver, nil
		},
		"withConfiguration fromConfiguration": func(c *host.Call) (host.Value, error) {
			s, building := c.Receiver.(settings)
			given, err := argument[*host.Configuration](c, 0)
			if err != nil {
				return nil, err
			}
			s.built, s.options = !building, maps.Clone(given.Options)
			return s, nil
		},
		"build": on(func(s settings, _ *host.Call) (host.Value, error) {
			s.built = true
			return s, nil
		}),
		"isStreamingMode": on(func(s settings, _ *host.Call) (host.Value, error) { return s.mode != logical.BatchEnvironment, nil }),
	}
}

func configMethods() map[string]host.Func {
	return map[string]host.Func{
		"getDefault":       host.Returning(tableConfig{}),
		"getConfiguration": func(c *host.Call) (host.Value, error) { return &host.Configuration{Options: c.Job.Config}, nil },
		"addConfiguration": func(c *host.Call) (host.Value, error) {
			given, err := argument[*host.Configuration](c, 0)
			if err != nil {
				text := diag.Say("assumed.key", "what", diag.AsFailure(err).Message)
				c.Job.Assume(session.Assumption{Kind: api.AssumedOptions, Text: text, Range: c.FromName()})
				return nil, err
			}
			maps.Copy(c.Job.Config, given.Options)
			return nil, nil
		},
		"set": func(c *host.Call) (host.Value, error) {
			c.Receiver = &host.Configuration{Options: c.Job.Config}
			_, _, err := c.CallMethod(c)
			return tableConfig{}, err
		},
		"setLocalTimeZone": func(c *host.Call) (host.Value, error) {
			zone, err := argument[host.Zone](c, 0)
			if strings.HasPrefix(zone.ID, "+") || strings.HasPrefix(zone.ID, "-") {
				zone.ID = "GMT" + zone.ID
			}
			if err != nil {
				setUnknown(c, option.TimeZone, err)
				return nil, nil
			}
			c.Job.ConfigPlaces[option.TimeZone] = zone.Place
			if failure := c.Job.CheckTimeZone(zone.ID); failure != nil {
				return nil, failure
			}
			c.Job.SetByMethod(option.TimeZone, zone.ID, c.FromName(), zone.Place)
			return nil, nil
		},
		"setIdleStateRetention setIdleStateRetentionTime": setRetention,
		"setSqlDialect": func(c *host.Call) (host.Value, error) {
			if dialect, _ := c.Arg(0).(host.Enum); dialect.Name != "DEFAULT" {
				c.Job.Set(option.Dialect, dialect.Name, c.FromName(), source.Range{})
				return nil, nil
			}
			delete(c.Job.Config, option.Dialect)
			return passOver(c)
		},
		"addJobParameter": func(c *host.Call) (host.Value, error) {
			c.Job.Config[session.ParameterPrefix+c.Text(0)] = c.Text(1)
			return nil, nil
		},
		"setNullCheck setMaxGeneratedCodeLength": passOver,
	}
}

// setUnknown records that an option has a value which is not known, for the reason given.
func setUnknown(c *host.Call, key string, reason error) {
	c.Job.SetByMethod(key, session.UnknownValue(diag.AsFailure(reason).Message), c.FromName(), source.Range{})
}

// setRetention takes a Duration, or the least and the longest retention as two Times.
func setRetention(c *host.Call) (host.Value, error) {
	if c.Arg(0) == nil && len(c.Args) == 1 {
		return nil, diag.Reject("java.lang.NullPointerException", "Value must not be null.").Explain("option-value.null", "method", c.Name)
	}
	retention, err := argument[interface{ Milliseconds() int64 }](c, 0)
	if err != nil {
		setUnknown(c, option.StateTTL, err)
		return nil, nil
	}
	if longest, ok := c.Arg(1).(interface{ Milliseconds() int64 }); ok {
		if failure := checkRetention(c, retention.Milliseconds(), longest.Milliseconds()); failure != nil {
			return nil, failure
		}
	}
	c.Job.SetByMethod(option.StateTTL, option.DurationText(max(0, retention.Milliseconds())), c.FromName(), source.Range{})
	return nil, nil
}

func checkRetention(c *host.Call, least, longest int64) *diag.Failure {
	const fiveMinutes = 300_000
	if longest-least >= fiveMinutes || least == 0 && longest == 0 {
		return nil
	}
	should := " should"
	if !c.Job.Has(release.RetentionRefusalIsSpelt) {
		should = "shoud"
	}
	return diag.Reject("java.lang.IllegalArgumentException", "Difference between minTime: %d ms and maxTime: %d ms%s be at least 5 minutes.",
		least, longest, should).At(c.Args[1].Range).Explain("option-value.retention")
}
