package streamapi

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/jvm"
)

func streamClasses() []host.Class {
	return []host.Class{
		{Name: host.DataStreamClass, Declare: declareStream},
		{Name: operatorClass, Extends: []string{host.DataStreamClass}},
		{Name: sourceClass, Extends: []string{operatorClass}},
		{Name: keyedClass, Extends: []string{host.DataStreamClass}, Declare: declareKeyed},
		{Name: sinkClass, Declare: declareSink},
	}
}

func declareStream(m *host.Members) {
	const gives = " SingleOutputStreamOperator"
	for _, name := range []string{"map", "flatMap", "process"} {
		m.Methods(name+"(?)"+gives+";"+name+"(?, TypeInformation)"+gives, onAPI((*API).transform))
	}
	m.Methods("filter(?)"+gives+"; filterNot(?)"+gives+"; withFilter(?)"+gives, onAPI((*API).filter))
	m.Method("project(int...)"+gives, onAPI((*API).project))
	m.Method("union(DataStream...) DataStream", onAPI((*API).union))
	m.Method("getSideOutput(OutputTag) DataStream", onAPI((*API).sideOutput))
	m.Methods("returns(Object)"+gives+"; apply(TypeInformation)"+gives, onAPI((*API).returns))
	m.Methods("keyBy(Function) KeyedStream; keyBy(Function, TypeInformation) KeyedStream", onAPI((*API).keyBy))
	removed(m, "keyBy(int...) KeyedStream", onAPI((*API).keyBy))
	removed(m, "keyBy(String...) KeyedStream", onAPI((*API).keyBy))
	m.Methods("assignTimestampsAndWatermarks(?)"+gives+"; assignAscendingTimestamps(?)"+gives,
		func(c *host.Call) (host.Value, error) {
			s, err := apiOf(c).assignTimestamps(streamOf(c), c, c.Args[0])
			return s, err
		})
	m.Methods("getType() TypeInformation; dataType() TypeInformation", func(c *host.Call) (host.Value, error) {
		s := streamOf(c)
		if err := s.use(); err != nil {
			return nil, err
		} else if s.typ == nil {
			return nil, s.unknownType()
		}
		return host.TypeInformation{Type: s.typ}, nil
	})
	m.Method("setParallelism(?)"+gives, onAPI((*API).setParallelism))
	for _, name := range []string{"name", "uid", "setUidHash", "setDescription", "slotSharingGroup", "disableChaining",
		"startNewChain", "setMaxParallelism", "setBufferTimeout", "forceNonParallel"} {
		m.Method(name+"(?...)"+gives, passOver("setup.naming"))
	}
	for _, name := range []string{"rebalance", "rescale", "shuffle", "forward", "global", "broadcast"} {
		m.Method(name+"() DataStream", passOver("setup.parallelism"))
	}
	m.Method("getParallelism() int", getParallelism)
	m.Method("partitionCustom(?, ?) DataStream", passOver("setup.parallelism"))
	m.Method("javaStream() DataStream", func(c *host.Call) (host.Value, error) { return c.Receiver, nil })
	m.Methods("getExecutionEnvironment() StreamExecutionEnvironment; executionEnvironment() StreamExecutionEnvironment",
		func(*host.Call) (host.Value, error) { return &environment{}, nil })
	m.Methods("print(?...) DataStreamSink; printToErr(?...) DataStreamSink", onAPI((*API).print))
	for _, name := range []string{"addSink", "sinkTo", "writeAsText", "writeAsCsv", "writeToSocket", "writeUsingOutputFormat"} {
		m.Method(name+"(?...) DataStreamSink", onAPI((*API).discard))
	}
}

// transform is map, flatMap and process.
func (a *API) transform(c *host.Call) (host.Value, error) {
	input := streamOf(c)
	if err := cmp.Or(input.use(), a.untypedCases(c), checkSerializable(c)); err != nil {
		return nil, err
	}
	f := a.newFunction(c, c.Args[0], input)
	s := input.then(c, operatorClass)
	s.function, s.dryResult = f, f.dryRun(input)
	s.uses = f.tested
	s.operator = func(s *stream) logical.StreamOp { return f.step(s, nil) }
	if unknown, ok := f.value.(*host.Unknown); ok {
		s.blocked = unknown.Err()
	}
	if s.typ = c.TypeOf(c.Arg(1)); s.typ == nil {
		a.inferResult(s, c)
	}
	if err := a.checkLambdaResult(s, c); err != nil {
		return nil, err
	}
	return s, nil
}

// checkLambdaResult is javac's refusal of a map's lambda that gives text where its variable is declared with numbers, or the reverse.
func (a *API) checkLambdaResult(s *stream, c *host.Call) error {
	lambda, _ := a.Program.SyntaxAt(c.Args[0].Range).(*jvm.Lambda)
	if a.Scala() || lambda == nil || c.Name != "map" || c.Assigning == nil || len(c.Assigning.Type.Args) != 1 || len(a.Job.Drafts) > 0 ||
		s.inputs[0].inline == nil {
		return nil
	}
	have, want := host.RefOf(s.dryResult), c.Assigning.Type.Args[0]
	isNumber := func(t typeinfo.Ref) bool { return host.Unbox(t.Name) != "" }
	if unknown, ok := s.dryResult.(*host.Unknown); ok && unknown.Failure != nil || have.Dims+want.Dims > 0 ||
		!(have.Name == host.StringClass && isNumber(want) || isNumber(have) && want.Name == host.StringClass) {
		return nil
	}
	return diag.CompileError("incompatible types: %s cannot be converted to %s", host.Box(have.Name), want.Name).At(lambda.Body.Span()).
		Explain("incompatible-types.argument", "actual", typeinfo.SimpleName(host.Box(have.Name)), "wanted", typeinfo.SimpleName(want.Name))
}

// inferResult gives a step the type that Flink would extract from its function.
func (a *API) inferResult(s *stream, c *host.Call) {
	f := s.function
	if s.typ = a.queriedType(f.value); s.typ != nil {
		return
	}
	ref := host.RefOf(s.dryResult)
	if _, result, ok := f.signature(); ok && a.isKnown(result) {
		ref = result
	} else if len(c.TypeArgs) > 0 {
		ref = c.TypeArgs[0]
	} else if c.Assigning != nil && len(c.Assigning.Type.Args) > 0 {
		ref = c.Assigning.Type.Args[0]
	}
	if lambda, ok := f.value.(host.Lambda); ok && !a.Scala() && lambda.Arity() >= 0 {
		switch {
		case c.Name != "map":
			s.erased = a.erasure(c, "Collector", "FlatMapFunction", ref)
		case a.isGeneric(ref):
			s.erased = a.erasure(c, typeinfo.SimpleName(strings.Replace(ref.Name, "$ArrayList", "$List", 1)), "MapFunction", ref)
		}
	}
	s.expect(ref)
}

func (a *API) isGeneric(ref typeinfo.Ref) bool {
	return ref.Dims == 0 && (isTuple(ref) || ref.Class != nil && len(ref.Class.TypeParams) > 0 ||
		a.Library.IsA(ref.Name, "Collection") || a.Library.IsA(ref.Name, host.MapClass) && !a.Library.IsA(ref.Name, "JSONObject"))
}

func (a *API) filter(c *host.Call) (host.Value, error) {
	input := streamOf(c)
	if err := cmp.Or(input.use(), a.untypedCases(c), checkSerializable(c)); err != nil {
		return nil, err
	}
	f := a.newFunction(c, c.Args[0], input)
	verdict := f.dryRun(input)
	s := input.thenSame(c, operatorClass)
	s.uses = append(f.tested, verdict)
	if unknown, ok := f.value.(*host.Unknown); ok {
		s.blocked = unknown.Err()
	}
	keeps := c.Name != "filterNot"
	s.operator = func(s *stream) logical.StreamOp {
		return f.eachRecord(s, func(run *running, record host.Value, in logical.Element, emit func(logical.Element) error) error {
			verdict, err := run.call(record)
			if unknown, ok := verdict.(*host.Unknown); ok {
				err = unknown.Err()
			}
			if err != nil || verdict != keeps {
				return err
			}
			switch record.(type) {
			case host.Instance, *host.Row, *host.Tuple, *host.Array: // which the function may have changed
				if in.Kind == value.Insert {
					return run.emit(record, s.typ, in, emit)
				}
			}
			return run.pass(in, emit)
		})
	}
	return s, nil
}

func (a *API) project(c *host.Call) (host.Value, error) {
	input := streamOf(c)
	if err := input.use(); err != nil {
		return nil, err
	}
	var fields []*typeinfo.Type
	for i := range c.Args {
		if input.typ == nil || input.typ.Kind != typeinfo.Tuple || c.Int(i) < 0 || c.Int(i) >= len(input.typ.Fields) {
			return nil, diag.Unsupported("project")
		}
		fields = append(fields, input.typ.Fields[c.Int(i)].Type)
	}
	s := input.then(c, operatorClass)
	s.typ = typeinfo.TupleOf(fields...)
	f := &function{api: a, kind: "map", label: c.Name,
		value: &host.NativeFunction{Do: func(args ...host.Value) (host.Value, error) {
			projected := &host.Tuple{}
			for i := range c.Args {
				item, err := fieldOf(args[0], input.typ, c.Int(i))
				if err != nil {
					return nil, err
				}
				projected.Items = append(projected.Items, item)
			}
			return projected, nil
		}}}
	s.operator = func(s *stream) logical.StreamOp { return f.step(s, nil) }
	return s, nil
}

func (a *API) union(c *host.Call) (host.Value, error) {
	first := streamOf(c)
	inputs := []*stream{first}
	for _, arg := range c.Args {
		other, ok := arg.Value.(*stream)
		if !ok {
			return nil, host.NullPointer().At(arg.Range)
		}
		inputs = append(inputs, other)
	}
	var t *typeinfo.Type
	for i, input := range inputs {
		if err := input.use(); err != nil {
			return nil, err
		}
		if t != nil && input.typ != nil && t.String() != input.typ.String() {
			return nil, diag.Reject("java.lang.IllegalArgumentException", "Cannot union streams of different types: %s and %s", t,
				input.typ).
				Explain("stream-union-types", "first", t.String(), "other", input.typ.String()).At(c.Args[i-1].Range)
		}
		if t == nil {
			t = input.typ
		}
	}
	for _, input := range inputs {
		if input.typ == nil && t != nil {
			input.setType(t)
		}
	}
	return a.add(&stream{
		class: host.DataStreamClass, label: c.Name, at: c.FromName(), inputs: inputs, typ: t, keepsType: true,
		operator: func(*stream) logical.StreamOp { return &logical.Union{} },
	}), nil
}

// sideOutput runs the process function a second time, and keeps what it sends to one tag.
func (a *API) sideOutput(c *host.Call) (host.Value, error) {
	process := streamOf(c)
	tag, ok := a.tagOf(c.Arg(0))
	if !ok || process.function == nil || process.function.kind != "process" {
		return nil, diag.Unsupported("getSideOutput")
	}
	s := process.inputs[0].then(c, host.DataStreamClass)
	s.typ, s.blocked = tag.typ, process.blocked
	s.operator = func(s *stream) logical.StreamOp { return process.function.step(s, &tag) }
	return s, nil
}

func (a *API) returns(c *host.Call) (host.Value, error) {
	s := streamOf(c)
	t := a.statedType(c.Arg(0))
	if literal, ok := c.Arg(0).(host.ClassLiteral); ok && isTuple(literal.Type) {
		return nil, classAlone().At(c.Args[0].Range)
	}
	switch {
	case t == nil:
		return nil, diag.Unsupported("returns(%s)", c.ArgTypes(typeinfo.SimpleName))
	case s.typeUsed && !a.Scala():
		return nil, diag.Reject("java.lang.IllegalStateException", "TypeInformation cannot be filled in for the type after it has "+
			"been used. Please make sure that the type info hints are the first call after the transformation function, before any "+
			"access to types or semantic properties, etc.").Explain("erased-lambda-type.late")
	}
	stated := *t
	stated.Range = c.Args[0].Range
	s.setType(&stated)
	s.keepsType = s.keepsType && slices.Equal(s.inputs[0].typ.Names(), t.Names()) && s.inputs[0].typ.String() == t.String()
	return s, nil
}
