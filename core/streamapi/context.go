package streamapi

import (
	"tableplay/core/diag"
	"tableplay/core/host"
	"tableplay/core/plan"
	"tableplay/core/typeinfo"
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

// JavaClass implements [host.Native].
func (*collector) JavaClass() string { return collectorClass }

// runtimeContext is both the RuntimeContext of a rich function and the Context of a process function.
type runtimeContext struct {
	key     host.Value
	element plan.Element
	// states holds each state's values by name and key.
	states map[string]map[any]host.Value
	// side is the side output that is being listened to.
	side    string
	sideOut func(host.Value) error
}

func newContext() *runtimeContext { return &runtimeContext{states: map[string]map[any]host.Value{}} }

// JavaClass implements [host.Native].
func (*runtimeContext) JavaClass() string { return contextClass }

type outputTag struct {
	id  string
	typ *typeinfo.Type
}

// JavaClass implements [host.Native].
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

func (a *API) functionClasses() []host.Class {
	classes := []host.Class{
		{Name: collectorClass, Declare: declareCollector},
		{Name: contextClass, Declare: a.declareContext},
		{Name: outputTagClass, Declare: func(m *host.Members) {
			m.Methods("new(String, Object...); static apply(String) OutputTag", func(c *host.Call) (host.Value, error) {
				tag := outputTag{id: c.Text(0), typ: c.TypeOf(c.Arg(1))}
				if tag.typ == nil && len(c.TypeArgs) > 0 {
					tag.typ = a.extract(c.TypeArgs[0])
				}
				return tag, nil
			})
		}},
		{Name: functionsPackage + "AbstractRichFunction", Declare: func(m *host.Members) {
			m.Method("getRuntimeContext() RuntimeContext", func(*host.Call) (host.Value, error) {
				if a.context == nil {
					return nil, diag.Unsupported("getRuntimeContext")
				}
				return a.context, nil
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

func (a *API) declareContext(m *host.Members) {
	constant := func(v host.Value) host.Func { return func(*host.Call) (host.Value, error) { return v, nil } }
	m.Method("getIndexOfThisSubtask() int", constant(int32(0)))
	m.Method("getNumberOfParallelSubtasks() int", constant(int32(1)))
	m.Methods("getMetricGroup(); addAccumulator(?...)", func(c *host.Call) (host.Value, error) {
		return host.Foreign(typeinfo.Ref{}, c.Name), nil
	})
	m.Methods("getCurrentKey(); timestamp() Long", func(c *host.Call) (host.Value, error) {
		context := contextOf(c)
		switch {
		case c.Phase == host.Rehearsing && c.Name == "timestamp":
			return &host.Unknown{Type: typeinfo.Ref{Name: "long"}, Step: c.Name}, nil
		case c.Phase == host.Rehearsing:
			return &host.Unknown{Step: c.Name}, nil
		case c.Name != "timestamp":
			return context.key, nil
		case context.element.HasTimestamp:
			return context.element.Timestamp, nil
		}
		return nil, nil
	})
	m.Method("output(?, ?)", func(c *host.Call) (host.Value, error) {
		if tag, _ := a.tagOf(c.Arg(0)); contextOf(c).sideOut != nil && tag.id == contextOf(c).side {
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
			state := *descriptor
			state.class, state.context = state.class[:len(state.class)-len("Descriptor")], contextOf(c)
			return &state, nil
		})
}

// keyedState is a ValueState, a ListState or a MapState, or the descriptor of one, which has no context.
type keyedState struct {
	class, name string
	context     *runtimeContext
	initial     host.Value
}

// JavaClass implements [host.Native].
func (s *keyedState) JavaClass() string { return s.class }

func (s *keyedState) get() host.Value {
	if v, ok := s.context.states[s.name][host.Key(s.context.key)]; ok {
		return v
	}
	return s.initial
}

func (s *keyedState) set(v host.Value) {
	if s.context.states[s.name] == nil {
		s.context.states[s.name] = map[any]host.Value{}
	}
	s.context.states[s.name][host.Key(s.context.key)] = v
}

func stateClasses() []host.Class {
	var classes []host.Class
	for _, kind := range []string{"ValueState", "ListState", "MapState"} {
		descriptor := statePackage + kind + "Descriptor"
		classes = append(classes,
			host.Class{Name: descriptor, Extends: []string{"StateDescriptor"}, Declare: func(m *host.Members) {
				m.Method("new(String, ?...)", func(c *host.Call) (host.Value, error) {
					state := &keyedState{class: descriptor, name: c.Text(0)}
					if kind == "ValueState" {
						state.initial = c.Arg(2)
					}
					return state, nil
				})
				m.Method("enableTimeToLive(?)", func(*host.Call) (host.Value, error) { return nil, nil })
			}},
			host.Class{Name: statePackage + kind, Declare: func(m *host.Members) { m.Dynamic(stateMethod(kind)) }})
	}
	return classes
}

// stateMethod serves a state with the methods of the collection that it holds for the current key.
func stateMethod(kind string) func(*host.Call) (host.Func, bool) {
	asCollection := map[string]string{"contains": "containsKey", "entries": "entrySet", "keys": "keySet"}
	return func(*host.Call) (host.Func, bool) {
		return func(c *host.Call) (host.Value, error) {
			state, ok := c.Receiver.(*keyedState)
			switch {
			case !ok || c.Phase == host.Rehearsing:
				return &host.Unknown{Step: c.Name}, nil
			case c.Name == "clear":
				delete(state.context.states[state.name], host.Key(state.context.key))
				return nil, nil
			case c.Name == "update":
				state.set(c.Program.Copy(c.Arg(0)))
				return nil, nil
			case kind == "ValueState":
				return state.get(), nil
			case state.get() == nil && kind == "ListState":
				state.set(&host.List{Class: "java.util.ArrayList"})
			case state.get() == nil:
				state.set(&host.Map{Class: "java.util.HashMap", Order: host.HashOrder})
			}
			if c.Receiver = state.get(); c.Name == "get" && kind == "ListState" {
				return c.Receiver, nil
			}
			if name, ok := asCollection[c.Name]; ok {
				c.Name = name
			}
			result, _, err := c.CallMethod(c)
			return result, err
		}, true
	}
}
