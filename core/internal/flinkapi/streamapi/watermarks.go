package streamapi

import (
	"slices"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
)

const (
	eventTimePackage = "org.apache.flink.api.common.eventtime."
	strategyClass    = eventTimePackage + "WatermarkStrategy"
	watermarkClass   = eventTimePackage + "Watermark"
	generatorClass   = eventTimePackage + "BoundedOutOfOrdernessWatermarks"
	outputClass      = eventTimePackage + "WatermarkOutput"
	timeClass        = "org.apache.flink.api.common.time.Time"
)

// watermarkStrategy is a WatermarkStrategy.
type watermarkStrategy struct {
	// generator is a *boundedGenerator, a function that makes a generator, or nil for no watermarks.
	generator host.Value
	// assigner is a timestamp assigner, or with supplied a function that makes one.
	assigner host.Value
	supplied bool
	element  typeinfo.Ref
}

func (*watermarkStrategy) JavaClass() string { return strategyClass }

func (w *watermarkStrategy) isEmpty() bool { return w.generator == nil && w.assigner == nil }

// boundedGenerator trails the greatest timestamp by a fixed lag.
type boundedGenerator struct{ lag int64 }

func (*boundedGenerator) JavaClass() string { return generatorClass }

type watermark struct{ millis int64 }

func (watermark) JavaClass() string { return watermarkClass }

type watermarkOutput struct{ latest int64 }

func (*watermarkOutput) JavaClass() string { return outputClass }

// flinkTime is either of Flink's two classes named Time.
type flinkTime struct{ millis int64 }

func (flinkTime) JavaClass() string { return timeClass }

// Milliseconds is also a method of a Duration, so that a setter can take either.
func (t flinkTime) Milliseconds() int64 { return t.millis }

func millisOf(v host.Value) int64 {
	switch v := v.(type) {
	case time.Duration:
		return v.Milliseconds()
	case flinkTime:
		return v.millis
	}
	return 0
}

func watermarkClasses() []host.Class {
	return []host.Class{
		{Name: strategyClass, Declare: declareStrategy},
		{Name: generatorClass, Declare: func(m *host.Members) {
			m.Method("new(Duration)", func(c *host.Call) (host.Value, error) {
				return &boundedGenerator{millisOf(c.Arg(0)) + 1}, nil
			})
		}},
		{Name: eventTimePackage + "AscendingTimestampsWatermarks", Declare: func(m *host.Members) {
			m.Method("new()", func(*host.Call) (host.Value, error) { return &boundedGenerator{1}, nil })
		}},
		{Name: eventTimePackage + "TimestampAssignerSupplier", Declare: func(m *host.Members) {
			m.Method("static of(Function)", func(c *host.Call) (host.Value, error) { return c.Arg(0), nil })
		}},
		{Name: watermarkClass, Declare: func(m *host.Members) {
			m.Method("new(long)", func(c *host.Call) (host.Value, error) { return watermark{c.Long(0)}, nil })
			m.Method("getTimestamp() long", func(c *host.Call) (host.Value, error) {
				mark, _ := c.Receiver.(watermark)
				return mark.millis, nil
			})
		}},
		{Name: outputClass, Declare: func(m *host.Members) {
			m.Methods("emitWatermark(Watermark); markIdle(); markActive()", func(c *host.Call) (host.Value, error) {
				out, _ := c.Receiver.(*watermarkOutput)
				if mark, ok := c.Arg(0).(watermark); ok {
					out.latest = max(out.latest, mark.millis)
				}
				return nil, nil
			})
		}},
		{Name: timeClass, Only: release.LegacyStreamAPI, Declare: declareTime},
		// A snippet's Time is java.sql's, but one that asks it for seconds means Flink's.
		{Name: typeinfo.SQLTime.Class, Declare: declareTime},
	}
}

func declareTime(m *host.Members) {
	units := map[string]time.Duration{
		"milliseconds": time.Millisecond, "seconds": time.Second, "minutes": time.Minute, "hours": time.Hour,
		"days": 24 * time.Hour,
	}
	for name, unit := range units {
		m.Method("static "+name+"(long) "+timeClass, func(c *host.Call) (host.Value, error) {
			return flinkTime{c.Long(0) * unit.Milliseconds()}, nil
		})
	}
	m.Method("static of(long, TimeUnit) "+timeClass, func(c *host.Call) (host.Value, error) {
		c.Receiver, c.Name, c.Args = c.Arg(1), "toMillis", c.Args[:1]
		millis, _, err := c.CallMethod(c)
		n, _ := host.Integer(millis)
		return flinkTime{n}, err
	})
	m.Method("toMilliseconds() long", func(c *host.Call) (host.Value, error) { return millisOf(c.Receiver), nil })
}

func declareStrategy(m *host.Members) {
	start := func(generator func(c *host.Call) host.Value) host.Func {
		return func(c *host.Call) (host.Value, error) {
			strategy := &watermarkStrategy{generator: generator(c)}
			if len(c.TypeArgs) > 0 {
				strategy.element = c.TypeArgs[0]
			}
			return strategy, nil
		}
	}
	m.Methods("static forMonotonousTimestamps() WatermarkStrategy; static forBoundedOutOfOrderness(Duration) WatermarkStrategy",
		start(func(c *host.Call) host.Value { return &boundedGenerator{millisOf(c.Arg(0)) + 1} }))
	m.Methods("static noWatermarks() WatermarkStrategy; static forGenerator(Function) WatermarkStrategy",
		start(func(c *host.Call) host.Value { return c.Arg(0) }))
	m.Method("withTimestampAssigner(?) WatermarkStrategy", func(c *host.Call) (host.Value, error) {
		strategy := strategyOf(c.Receiver)
		strategy.assigner = c.Arg(0)
		switch assigner := c.Arg(0).(type) {
		case host.Lambda:
			strategy.supplied = assigner.Arity() == 1
		case host.Instance:
			strategy.supplied = assigner.Has("createTimestampAssigner")
		}
		return &strategy, nil
	})
	m.Methods("withIdleness(?) WatermarkStrategy; withWatermarkAlignment(?...) WatermarkStrategy",
		func(c *host.Call) (host.Value, error) {
			c.PassOverAt(c.FromName(), "setup.parallelism")
			return c.Receiver, nil
		})
}

// strategyOf reads a WatermarkStrategy: Flink's own, a lambda that makes a generator, or an object of the program's.
func strategyOf(v host.Value) watermarkStrategy {
	switch v := v.(type) {
	case *watermarkStrategy:
		return *v
	case host.Instance:
		if v.Has("createTimestampAssigner") {
			return watermarkStrategy{generator: v, assigner: v, supplied: true}
		}
	}
	return watermarkStrategy{generator: v}
}

// legacyStrategy reads the timestamp assigners that came before WatermarkStrategy.
func legacyStrategy(object host.Instance) (strategy watermarkStrategy, ok bool) {
	extends := func(name string) bool {
		return slices.ContainsFunc(object.Supertypes(), func(super typeinfo.Ref) bool {
			return typeinfo.SimpleName(super.Name) == name
		})
	}
	strategy = watermarkStrategy{assigner: object, generator: object}
	switch {
	case extends("BoundedOutOfOrdernessTimestampExtractor") && len(object.SuperArgs()) == 1:
		strategy.generator = &boundedGenerator{millisOf(object.SuperArgs()[0])}
	case extends("AscendingTimestampExtractor"):
		strategy.generator = &boundedGenerator{1}
	case !extends("AssignerWithPeriodicWatermarks") && !extends("AssignerWithPunctuatedWatermarks"):
		return strategy, false
	}
	return strategy, true
}

func (a *API) assignTimestamps(input *stream, c *host.Call, arg host.Arg) (*stream, error) {
	if err := input.use(); err != nil {
		return nil, err
	}
	strategy := strategyOf(arg.Value)
	if object, ok := arg.Value.(host.Instance); ok {
		if legacy, ok := legacyStrategy(object); ok && legacy.generator == arg.Value && !a.Job.Has(release.LegacyStreamAPI) {
			// The two extractors, which bring a generator of their own, have become strategies.
			return nil, c.NotInRelease(c.Name+"("+typeinfo.SimpleName(object.Supertypes()[0].Name)+")", release.LegacyStreamAPI)
		} else if ok {
			strategy = legacy
		}
	}
	if c.Name == "assignAscendingTimestamps" {
		strategy = watermarkStrategy{generator: &boundedGenerator{1}, assigner: arg.Value}
	}
	if err := checkStrategy(c, strategy, arg.Range); err != nil {
		return nil, err
	}
	input.expect(strategy.element)
	f := a.newFunction(c, host.Arg{Value: strategy.assigner}, input)
	f.kind = "timestamp"
	if c.Assigning != nil && len(c.Assigning.Type.Args) > 0 {
		input.expect(c.Assigning.Type.Args[0])
	}
	input.inventClass()
	s := input.thenSame(c, operatorClass)
	s.timestamps = true
	for _, part := range []host.Value{arg.Value, strategy.assigner, strategy.generator} {
		if unknown, ok := part.(*host.Unknown); ok {
			s.blocked = unknown.Err()
		}
	}
	if run, err := a.newAssigner(f, strategy, host.DryRun); s.blocked == nil && err == nil {
		if unknown, ok := run.generator.(*host.Unknown); ok {
			s.blocked = unknown.Failure
		}
		if strategy.assigner != nil {
			timestamp, _ := run.timestamp(input.standIn(), logical.NoTime) // a failure shows when it is run
			s.uses = []host.Value{timestamp}
			a.clues.TakesAsTime(timestamp)
		}
	}
	if strategy.assigner != nil {
		s.function = f
	}
	s.operator = func(s *stream) logical.StreamOp {
		return &logical.Watermarks{AssignsTimestamps: strategy.assigner != nil, Open: func() (logical.Assigner, error) {
			run, err := a.newAssigner(f, strategy, host.Running)
			if err != nil {
				return nil, diag.AsFailure(err).During(diag.Run)
			}
			return func(in logical.Element) (int64, int64, error) {
				timestamp, err := run.assign(in, s.inputs[0])
				return timestamp, run.out.latest, run.explain(err, in, s.typ)
			}, nil
		}}
	}
	return s, nil
}
