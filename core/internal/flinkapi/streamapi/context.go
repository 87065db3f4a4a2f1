package streamapi

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
)

const (
	functionsPackage = "org.apache.flink.api.common.functions."
	statePackage     = "org.apache.flink.api.common.state."
	contextClass     = functionsPackage + "RuntimeContext"
	collectorClass   = "org.apache.flink.util.Collector"
	outputTagClass   = "org.apache.flink.util.OutputTag"
)

// collector is a Collector, or the context of a SourceFunction.
type collector struct{ collect func(host.Value) error }

func (*collector) JavaClass() string { return collectorClass }

// runtimeContext is both the RuntimeContext of a rich function and the Context of a process function.
type runtimeContext struct {
	key     host.Value
	element logical.Element
	// states holds each state's values by name and key.
	states map[string]map[any]host.Value
	// lacksKey is the running function, if its input has no key.
	lacksKey *function
	// side is the side output that is being listened to.
	side    string
	sideOut func(host.Value) error
}

func newContext() *runtimeContext { return &runtimeContext{states: map[string]map[any]host.Value{}} }

func (*runtimeContext) JavaClass() string { return contextClass }

type outputTag struct {
	id  string
	typ *typeinfo.Type
}

func (outputTag) JavaClass() string { return outputTagClass }

// tagOf reads an OutputTag, which in Java is an anonymous subclass so that it keeps its type.
func (a *API) tagOf(v host.Value) (outputTag, bool) {
	object, ok := v.(host.Instance)
	if !ok || len(object.SuperArgs()) == 0 {
		tag, ok := v.(outputTag)
		return tag, ok
	}
	tag := outputTag{id: host.ToString(object.SuperArgs()[0]), typ: a.statedType(object)}
	if len(object.SuperArgs()) > 1 {
		tag.typ = a.TypeOf(object.SuperArgs()[1])
	}
	return tag, true
}

func functionClasses() []host.Class {
	classes := []host.Class{
		{Name: collectorClass, Declare: declareCollector},
		{Name: contextClass, Declare: declareContext},
		{Name: outputTagClass, Declare: func(m *host.Members) {
			m.Methods("new(String, Object...); static apply(String) OutputTag", func(c *host.Call) (host.Value, error) {
				tag := outputTag{id: c.Text(0), typ: c.TypeOf(c.Arg(1))}
				if tag.typ == nil && len(c.TypeArgs) > 0 {
					tag.typ = apiOf(c).extract(c.TypeArgs[0])
				}
				return tag, nil
			})
		}},
		{Name: functionsPackage + "AbstractRichFunction", Declare: func(m *host.Members) {
			m.Method("getRuntimeContext() RuntimeContext", func(c *host.Call) (host.Value, error) {
				if apiOf(c).context == nil {
					return nil, diag.Unsupported("getRuntimeContext")
				}
				return apiOf(c).context, nil
			})
		}},
	}
	for _, name := range []string{"RichMapFunction", "RichFlatMapFunction", "RichFilterFunction", "RichReduceFunction",
		"ProcessFunction", "KeyedProcessFunction", "RichSourceFunction", "RichParallelSourceFunction"} {
		classes = append(classes, host.Class{Name: functionsPackage + name, Extends: []string{"AbstractRichFunction"}})
	}
	return append(classes, stateClasses()...)
}

func declareCollector(m *host.Members) {
	m.Methods("collect(?); collectWithTimestamp(?, ?)", func(c *host.Call) (host.Value, error) {
		if out, ok := c.Receiver.(*collector); ok && out.collect != nil {
			return nil, out.collect(c.Arg(0))
		}
		return nil, nil
	})
	m.Methods("close(); emitWatermark(?); markAsTemporarilyIdle(); getCheckpointLock()",
		func(c *host.Call) (host.Value, error) { return c.Receiver, nil })
}

func contextOf(c *host.Call) *runtimeContext {
	context, _ := c.Receiver.(*runtimeContext)
	return context
}

func declareContext(m *host.Members) {
	m.Method("getIndexOfThisSubtask() int", host.Returning(int32(0)))
	m.Method("getNumberOfParallelSubtasks() int", host.Returning(int32(1)))
	m.Methods("getMetricGroup(); addAccumulator(?...)", func(c *host.Call) (host.Value, error) {
		return host.Foreign(typeinfo.Ref{}, c.Name), nil
	})
	m.Methods("getCurrentKey(); timestamp() Long", func(c *host.Call) (host.Value, error) {
		context := contextOf(c)
		switch {
		case c.Phase == host.DryRun && c.Name == "timestamp":
			return &host.Unknown{Type: typeinfo.Ref{Name: "long"}, Step: c.Name}, nil
		case c.Phase == host.DryRun:
			return &host.Unknown{Step: c.Name}, nil
		case c.Name != "timestamp":
			return context.key, nil
		case context.element.HasTimestamp:
			return context.element.Timestamp, nil
		}
		return nil, nil
	})
	m.Method("output(?, ?)", func(c *host.Call) (host.Value, error) {
		if tag, _ := apiOf(c).tagOf(c.Arg(0)); contextOf(c).sideOut != nil && tag.id == contextOf(c).side {
			return nil, contextOf(c).sideOut(c.Arg(1))
		}
		return nil, nil
	})
	m.Methods("getState(StateDescriptor); getListState(StateDescriptor); getMapState(StateDescriptor)",
		func(c *host.Call) (host.Value, error) {
			descriptor, _ := c.Arg(0).(*keyedState)
			if descriptor == nil {
				return nil, diag.Unsupported("%s", c.Name)
			}
			if f := contextOf(c).lacksKey; f != nil {
				return nil, descriptor.withoutKey(f)
			}
			state := *descriptor
			state.class, state.context = state.class[:len(state.class)-len("Descriptor")], contextOf(c)
			return &state, nil
		})
}
