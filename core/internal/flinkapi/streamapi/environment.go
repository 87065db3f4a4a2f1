package streamapi

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// environment is a StreamExecutionEnvironment. A job has one topology, however many of these it makes.
type environment struct{}

func (*environment) JavaClass() string { return host.EnvironmentClass }

// settings is a CheckpointConfig or an ExecutionConfig.
type settings struct{ class string }

func (s settings) JavaClass() string { return s.class }

const (
	checkpointConfigClass = "org.apache.flink.streaming.api.environment.CheckpointConfig"
	executionConfigClass  = "org.apache.flink.api.common.ExecutionConfig"
)

func environmentClasses() []host.Class {
	enum := func(name string, only release.Feature, constants ...string) host.Class {
		return host.Class{Name: name, Extends: []string{"Enum"}, Only: only,
			Declare: func(m *host.Members) { m.Enum(constants...) }}
	}
	return []host.Class{
		{Name: host.EnvironmentClass, Declare: declareEnvironment},
		{Name: host.EnvironmentClass, Declare: declareSources},
		{Name: "org.apache.flink.streaming.api.environment.LocalStreamEnvironment", Extends: []string{host.EnvironmentClass}},
		{Name: checkpointConfigClass, Declare: func(m *host.Members) { m.Dynamic(anyCheckpointSetting) }},
		{Name: executionConfigClass, Declare: declareExecutionConfig},
		enum("org.apache.flink.streaming.api.TimeCharacteristic", release.LegacyStreamAPI, "ProcessingTime", "IngestionTime",
			"EventTime"),
		enum("org.apache.flink.api.common.RuntimeExecutionMode", release.Always, "STREAMING", "BATCH", "AUTOMATIC"),
	}
}

// passOver returns a method that changes nothing and gives back its receiver.
func passOver(reason string) host.Func {
	return func(c *host.Call) (host.Value, error) {
		c.PassOver(reason)
		return c.Receiver, nil
	}
}

// anyGetter serves the getters and constants of a class of settings with values that are not known.
func anyGetter(c *host.Call) (host.Func, bool) {
	return func(c *host.Call) (host.Value, error) { return host.Foreign(typeinfo.Ref{}, c.Name), nil },
		c.Receiver == nil || strings.HasPrefix(c.Name, "get") || strings.HasPrefix(c.Name, "is")
}

// anyCheckpointSetting passes over all of CheckpointConfig, since a job that does not fail is never restored.
func anyCheckpointSetting(c *host.Call) (host.Func, bool) {
	if get, ok := anyGetter(c); ok {
		return get, true
	}
	return passOver("setup.checkpoints"), true
}

func declareEnvironment(m *host.Members) {
	m.Methods("static getExecutionEnvironment(?...) StreamExecutionEnvironment;"+
		"static createLocalEnvironment(?...) StreamExecutionEnvironment;"+
		"static createLocalEnvironmentWithWebUI(?...) StreamExecutionEnvironment;"+
		"static createRemoteEnvironment(?...) StreamExecutionEnvironment;"+
		"new(?...)", onAPI((*API).newEnvironment))
	m.Methods("getJavaEnv() StreamExecutionEnvironment; getWrappedStreamExecutionEnvironment() StreamExecutionEnvironment",
		func(c *host.Call) (host.Value, error) { return c.Receiver, nil })
	m.Method("setParallelism(?) StreamExecutionEnvironment", onAPI((*API).setParallelism))
	m.Method("getParallelism() int", getParallelism)
	m.Method("getCheckpointConfig() CheckpointConfig", host.Returning(settings{checkpointConfigClass}))
	m.Method("getConfig() ExecutionConfig", host.Returning(settings{executionConfigClass}))
	m.Methods("execute(?...); executeAsync(?...)", onAPI((*API).execute))
	m.Method("setRuntimeMode(RuntimeExecutionMode) StreamExecutionEnvironment", func(c *host.Call) (host.Value, error) {
		c.Job.SetByMethod(option.RuntimeMode, optionText(c, option.RuntimeMode, c.Arg(0)), c.FromName(), source.Range{})
		return c.Receiver, nil
	})
	m.Method("configure(?...)", func(c *host.Call) (host.Value, error) {
		apiOf(c).configure(c)
		return passOver("setup.other")(c)
	})
	for _, name := range []string{"enableCheckpointing", "enableChangelogStateBackend", "setDefaultSavepointDirectory"} {
		m.Method(name+"(?...) StreamExecutionEnvironment", passOver("setup.checkpoints"))
	}
	for _, name := range []string{"setMaxParallelism", "setBufferTimeout", "disableOperatorChaining", "registerCachedFile",
		"registerJobListener", "registerSlotSharingGroup", "close"} {
		m.Method(name+"(?...) StreamExecutionEnvironment", passOver("setup.other"))
	}
	for _, name := range []string{"setStateBackend", "setRestartStrategy", "setNumberOfExecutionRetries"} {
		removed(m, name+"(?...) StreamExecutionEnvironment", passOver("setup.checkpoints"))
	}
	for _, name := range []string{"registerType", "addDefaultKryoSerializer", "registerTypeWithKryoSerializer"} {
		removed(m, name+"(?...)", passOver("setup.other"))
	}
	removed(m, "setStreamTimeCharacteristic(?)", func(c *host.Call) (host.Value, error) {
		characteristic := host.ToString(c.Arg(0))
		c.Job.Config[session.TimeCharacteristicKey], c.Job.Config[option.WatermarkInterval] = characteristic, "200"
		if characteristic == "ProcessingTime" {
			c.Job.Config[option.WatermarkInterval] = "0"
		}
		return nil, nil
	})
}

// only declares a method that some releases have, and explains its absence in the others.
func only(m *host.Members, feature release.Feature, signature string, do host.Func) {
	if m.Has(feature) {
		m.Method(signature, do)
		return
	}
	m.Rejected(signature, func(c *host.Call) (host.Value, error) { return nil, c.NotInRelease("method "+c.Name, feature) })
}

// removed declares a method that Flink 2 dropped.
func removed(m *host.Members, signature string, do host.Func) {
	only(m, release.LegacyStreamAPI, signature, do)
}

func declareSources(m *host.Members) {
	m.Method("socketTextStream(?...) DataStreamSource", onAPI((*API).textSource))
	removed(m, "readTextFile(?...) DataStreamSource", onAPI((*API).textSource))
	m.Methods("addSource(?, ?...) DataStreamSource; fromSource(?, ?...) DataStreamSource; readFile(?, ?...) DataStreamSource;"+
		"createInput(?, ?...) DataStreamSource; fromParallelCollection(?, ?...) DataStreamSource", onAPI((*API).connectorSource))
	m.Method("fromElements(Object...) DataStreamSource", onAPI((*API).fromElements))
	m.Methods("fromCollection(Object) DataStreamSource; fromCollection(Object, Object) DataStreamSource", onAPI((*API).fromCollection))
	only(m, release.FromData, "fromData(Collection) DataStreamSource", onAPI((*API).fromCollection))
	only(m, release.FromData, "fromData(Collection, TypeInformation) DataStreamSource", onAPI((*API).fromCollection))
	only(m, release.FromData, "fromData(Object...) DataStreamSource", onAPI((*API).fromElements))
	only(m, release.FromData, "fromSequence(long, long) DataStreamSource", onAPI((*API).fromSequence))
	m.Method("generateSequence(long, long) DataStreamSource", onAPI((*API).fromSequence))
}

func getParallelism(c *host.Call) (host.Value, error) {
	return int32(max(1, apiOf(c).parallelism)), nil
}

func (a *API) newEnvironment(c *host.Call) (host.Value, error) {
	if _, set := a.Job.Config[session.TimeCharacteristicKey]; !set && !a.Job.Has(release.EventTimeByDefault) {
		a.Job.Config[session.TimeCharacteristicKey] = "ProcessingTime"
	}
	a.configure(c)
	return &environment{}, nil
}

// configure takes the options of any Configuration among the arguments.
func (a *API) configure(c *host.Call) {
	for _, arg := range c.Args {
		if configuration, ok := arg.Value.(*host.Configuration); ok {
			maps.Copy(a.Job.Config, configuration.Options)
		}
	}
}

// inertExecutionSettings concern restarts, metrics, scheduling and the bytes that Kryo writes, or restate a default.
// Any other setting is unsupported.
var inertExecutionSettings = []string{
	"setRestartStrategy", "setNumberOfExecutionRetries", "setExecutionRetryDelay", "setTaskCancellationInterval",
	"setTaskCancellationTimeout", "setLatencyTrackingInterval", "setMaxParallelism", "setUseSnapshotCompression", "setExecutionMode",
	"enableSysoutLogging", "disableSysoutLogging", "registerKryoType", "registerPojoType", "registerTypeWithKryoSerializer",
	"addDefaultKryoSerializer", "disableAutoTypeRegistration", "enableGenericTypes", "disableForceKryo", "disableForceAvro",
	"enableClosureCleaner", "enableAutoGeneratedUIDs",
}

func declareExecutionConfig(m *host.Members) {
	m.Method("setAutoWatermarkInterval(long) ExecutionConfig", func(c *host.Call) (host.Value, error) {
		c.Job.SetByMethod(option.WatermarkInterval, strconv.FormatInt(c.Long(0), 10), c.FromName(), source.Range{})
		if c.Long(0) > 0 {
			c.PassOver("setup.watermark-interval")
		}
		return c.Receiver, nil
	})
	m.Method("setParallelism(?) ExecutionConfig", onAPI((*API).setParallelism))
	m.Method("setGlobalJobParameters(Configuration)", func(c *host.Call) (host.Value, error) {
		for key, v := range optionsOf(c.Arg(0)) {
			c.Job.Config[session.ParameterPrefix+key] = v
		}
		return nil, nil
	})
	m.Method("setGlobalJobParameters(?)", passOver("setup.other"))
	m.Methods("enableObjectReuse() ExecutionConfig; disableObjectReuse() ExecutionConfig", func(c *host.Call) (host.Value, error) {
		apiOf(c).reusesObjects = c.Name == "enableObjectReuse"
		return c.Receiver, nil
	})
	for _, name := range inertExecutionSettings {
		m.Method(name+"(?...) ExecutionConfig", passOver("setup.other"))
	}
	m.Dynamic(anyGetter)
}

func (a *API) setParallelism(c *host.Call) (host.Value, error) {
	if n := c.Int(0); n > max(1, a.parallelism) {
		a.parallelism, a.parallelismAt = n, c.Args[0].Range
	}
	if _, onStream := c.Receiver.(*stream); onStream {
		c.PassOver("setup.parallelism")
	} else {
		c.PassOverAt(c.FromName(), "setup.parallelism")
	}
	return c.Receiver, nil
}

func (a *API) warnOfParallelism() {
	usesEventTime := slices.ContainsFunc(a.streams, func(s *stream) bool { return s.timestamps }) || a.Job.Facts.DeclaresWatermark
	if a.parallelism > 1 {
		a.Job.Assume(session.Assumption{Kind: api.AssumedTiming, Text: diag.Say("assumed.one-task", "tasks", a.parallelism), Range: a.parallelismAt})
	}
	if a.parallelism > 1 && usesEventTime {
		note := a.Job.Note(diag.Warn(a.parallelismAt, "idle-task", "tasks", a.parallelism))
		note.Propose(diag.Say("idle-task.fix"), fix.Rename(a.parallelismAt, "1"))
	}
}

func (a *API) execute(c *host.Call) (host.Value, error) {
	result := &host.Unknown{Failure: diag.Unsupported("JobExecutionResult")}
	if a.operators > 0 || len(a.Job.Failures) > 0 || a.Job.Facts.AttachesStatements {
		return result, nil
	}
	// A job that reads an endless source never gets past the print before this call.
	if slices.ContainsFunc(a.streams, func(s *stream) bool { return s.external != nil }) || len(a.Job.Views) > 0 &&
		len(a.streams) == 0 {
		a.Job.Note(diag.Warn(c.Range, "no-operators.later"))
		return result, nil
	}
	failure := diag.Reject("java.lang.IllegalStateException", "No operators defined in streaming topology. Cannot execute.").
		Explain("no-operators")
	if table := a.Job.Result(); table != nil && table.Name != "" && table.Sink == nil {
		call := table.Name + ".execute().print()"
		failure.Propose(diag.Say("no-operators.fix", "call", call), fix.Rename(c.Range, call))
	}
	return nil, failure
}
