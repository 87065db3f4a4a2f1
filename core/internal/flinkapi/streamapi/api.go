// Package streamapi is Flink's DataStream API as natives: the environment, sources, the usual steps before a table,
// timestamps and watermarks, type information, tuples and rows.
//
// A stream is first only a description. It becomes a logical.Stream when a table or a print needs it, and only then is
// it decided where its records come from: the program, the data that the request binds to a variable, or made-up data.
// Nothing here opens a file or a connection.
//
// Start reading at stream.go, for the description, and then binding.go, for that decision.
package streamapi

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/source"
)

// Program is what the API needs to ask of the front end.
type Program interface {
	// Frame returns a place as a stack trace names it: "main(Job.java:12)".
	Frame(at source.Range) string
	// Class resolves the name of a class.
	Class(name string) typeinfo.Ref
	// IsSnippet reports whether the program is a few statements and not a whole file.
	IsSnippet() bool
}

// API is the DataStream API of one job.
type API struct {
	*host.Machine
	program Program
	clues   *guess.Clues

	streams []*stream
	// operators counts what has been added to the topology. Parallelism is the greatest that the job asks for.
	operators, parallelism int
	parallelismAt          source.Range
	prints                 []*printSink
	// reusesObjects says that chained steps hand each other their records without copying them.
	reusesObjects bool
	// connectorStrategies holds the watermark strategies that the program hands to a connector's own source.
	connectorStrategies map[*host.Unknown]host.Arg
	// implicitTypes are Scala's implicit TypeInformation values, by class.
	implicitTypes map[string]*typeinfo.Type
	// context is that of the function that is being called.
	context *runtimeContext
}

// New returns the API of a job. It gives the machine its WrapStream, and the job its Objects.
func New(machine *host.Machine, program Program, clues *guess.Clues) *API {
	a := host.JobState[API](machine)
	*a = API{
		Machine: machine, program: program, clues: clues,
		connectorStrategies: map[*host.Unknown]host.Arg{}, implicitTypes: map[string]*typeinfo.Type{},
	}
	machine.WrapStream = a.wrap
	machine.Job.Objects = objects{a}
	return a
}

func apiOf(c *host.Call) *API { return host.JobState[API](c.Machine) }

// onAPI returns a body that gets the API of the calling job.
func onAPI(body func(*API, *host.Call) (host.Value, error)) host.Func {
	return func(c *host.Call) (host.Value, error) { return body(apiOf(c), c) }
}

// Classes returns the natives.
func Classes() []host.Class {
	return slices.Concat(environmentClasses(), streamClasses(), watermarkClasses(), functionClasses(),
		typeClasses(), tupleClasses(), configurationClasses())
}

// NewEnvironment returns the env that a snippet takes for granted.
func (a *API) NewEnvironment() host.Value { return &environment{} }

func (a *API) wrap(node *logical.Stream) host.Value {
	a.operators++
	return a.add(&stream{class: host.DataStreamClass, label: node.Label, at: node.Range, typ: node.Type, node: node, fixed: true})
}

// mostWays bounds the copies of a record that unions of a stream with itself can make.
const mostWays = 1 << 12

func (a *API) add(s *stream) *stream {
	const cost = 2000 // later walks go over all streams, and some do so for each
	a.Job.Budget.Spend(cost)
	s.api, s.followsTable, a.streams = a, s.fixed, append(a.streams, s)
	for _, input := range s.inputs {
		input.consumers = append(input.consumers, s)
		s.height, s.ways = max(s.height, input.height+1), min(s.ways+max(input.ways, 1), mostWays)
		s.followsTable = s.followsTable || input.followsTable
	}
	return s
}

// Assigned follows a value into a variable, and returns what the variable is to hold. An Unknown becomes a stream
// if it is declared as one, if data is bound to the variable, or if the program goes on to use it as one.
func (a *API) Assigned(variable host.Variable, v host.Value, usedAsStream bool) host.Value {
	switch v := v.(type) {
	case host.TypeInformation:
		if variable.Implicit {
			a.implicitTypes[v.Type.Class] = v.Type
		}
	case *stream:
		v.assign(variable)
	case *host.Unknown:
		isStream := usedAsStream && v.Type.Name == "" || a.Library.IsA(v.Type.Name, host.DataStreamClass)
		if v.Failure != nil && v.Failure.Verdict == diag.NotSupported && (isStream || a.Job.Input(variable.Name) != nil) {
			s := a.streamFor(v, variable)
			s.assign(variable)
			return s
		}
	}
	return v
}

// Blocked follows a call that could not be made. A connector that is given a watermark strategy must keep it.
func (a *API) Blocked(c *host.Call) {
	for _, arg := range c.Args {
		switch arg.Value.(type) {
		case *environment, *stream: // to which the code may add
			a.operators++
		}
	}
	if connector, ok := c.Receiver.(*host.Unknown); ok && connector.Foreign && len(c.Args) == 1 &&
		c.Name == "assignTimestampsAndWatermarks" {
		a.connectorStrategies[connector] = c.Args[0]
	}
}

// Finish completes the job once the program has run: its prints, its boxes and its warnings.
func (a *API) Finish() {
	for _, sink := range a.prints {
		sink.complete()
	}
	for _, s := range a.streams {
		boxed := slices.ContainsFunc(a.Job.Streams, func(info *api.StreamInfo) bool { return info.Name == s.name })
		if s.name != "" && !boxed && !s.followsTable {
			a.Job.Streams = append(a.Job.Streams, &api.StreamInfo{
				Name: s.name, Range: s.nameRange, Origin: api.DerivedData, Source: s.label, Type: a.spell(s.typ),
			})
		}
	}
	a.warnOfParallelism()
}

func (a *API) spell(t *typeinfo.Type) string {
	if t == nil {
		return ""
	}
	return t.Code(a.Scala())
}

// objects opens RAW values for the later stages.
type objects struct{ api *API }

// Open implements [session.Objects].
func (o objects) Open(object value.Object, as *typeinfo.Type) (value.Value, error) {
	if opaque, ok := object.(host.Opaque); ok {
		return o.api.ToValue(opaque.Value, as)
	}
	return o.api.ToValue(object.String(), as)
}

// FieldClasses implements [session.Objects].
func (objects) FieldClasses(row value.Object) []string {
	opaque, _ := row.(host.Opaque)
	var classes []string
	for _, item := range tupleItems(opaque.Value) {
		classes = append(classes, host.ClassOf(item))
	}
	return classes
}

// enter sets the phase and the running function's context, and returns what restores them.
func (a *API) enter(phase host.Phase, context *runtimeContext) (leave func()) {
	outerPhase, outerContext := a.Phase, a.context
	a.Phase, a.context = phase, context
	return func() { a.Phase, a.context = outerPhase, outerContext }
}
