package streamapi

import (
	"fmt"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/session"
	"tableplay/core/release"
)

// keyedState is a ValueState, a ListState or a MapState, or the descriptor of one, which has no context.
type keyedState struct {
	class, name string
	context     *runtimeContext
	initial     host.Value
}

func (s *keyedState) JavaClass() string { return s.class }

func (s *keyedState) get() host.Value { return s.context.states[s.name][host.Key(s.context.key)] }

func (s *keyedState) set(v host.Value) {
	if s.context.states[s.name] == nil {
		s.context.states[s.name] = map[any]host.Value{}
	}
	s.context.states[s.name][host.Key(s.context.key)] = v
}

// withoutKey is the failure of a function that asks for a descriptor's state on a stream with no key.
func (s *keyedState) withoutKey(f *function) *diag.Failure {
	which := ""
	if f.api.Job.Has(release.KeyedStateErrorNamesState) {
		kind := strings.TrimSuffix(typeinfo.SimpleName(s.class), "StateDescriptor")
		which = fmt.Sprintf(" '%s' with type %s", s.name, strings.ToUpper(kind))
	}
	return diag.Reject("java.lang.NullPointerException", "Keyed state%s can only be used on a 'keyed stream', i.e., after a 'keyBy()' operation.", which).
		Explain("state-without-key", "state", s.name, "step", f.label).See(f.at, diag.Say("state-without-key.here"))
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
				m.Method("enableTimeToLive(?)", func(c *host.Call) (host.Value, error) {
					c.Job.Assume(session.Assumption{Kind: api.AssumedTiming, Text: diag.Say("assumed.state-kept"), Range: c.Range})
					return nil, nil
				})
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
			case !ok || c.Phase == host.DryRun:
				return &host.Unknown{Step: c.Name}, nil
			case c.Name == "clear":
				delete(state.context.states[state.name], host.Key(state.context.key))
				return nil, nil
			case c.Name == "update" && kind == "ValueState": // Flink's heap backend keeps the reference too
				state.set(c.Arg(0))
				return nil, nil
			case c.Name == "update":
				state.set(c.Program.Copy(c.Arg(0)))
				return nil, nil
			case kind == "ValueState":
				if v := state.get(); v != nil || state.initial == nil {
					return v, nil
				}
				return c.Program.Copy(state.initial), nil
			case state.get() == nil && kind == "ListState":
				state.set(&host.List{Class: "java.util.ArrayList"})
			case state.get() == nil:
				state.set(&host.Map{Class: "java.util.HashMap", Order: host.HashOrder})
			}
			c.Receiver = state.get()
			if c.Name == "get" && kind == "ListState" {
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
