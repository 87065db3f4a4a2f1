package streamapi

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/grammar/source"
)

// function is a function of the program's, as one step of a stream uses it.
type function struct {
	api   *API
	value host.Value
	// kind says how it is called: "map", "flatMap", "filter", "process", "reduce", "keyBy", "timestamp".
	kind, label string
	at          source.Range
	// keyed says that its input has a key.
	keyed bool
	// tested are the conditions that it met in its dry run.
	tested []host.Value
}

// methodsByKind names the method that a function object implements, where that is not its kind.
var methodsByKind = map[string]string{
	"filterNot": "filter", "withFilter": "filter", "process": "processElement", "keyBy": "getKey", "timestamp": "extractTimestamp",
}

func (a *API) newFunction(c *host.Call, arg host.Arg, input *stream) *function {
	f := &function{api: a, value: arg.Value, kind: c.Name, label: c.Name, at: c.NameRange, keyed: input.key != nil}
	if takes, _, _ := f.signature(); takes.Name != "" {
		input.expect(takes)
	}
	return f
}

func (f *function) method() string {
	if name, ok := methodsByKind[f.kind]; ok {
		return name
	}
	return f.kind
}

// signature returns the types that the function is declared to take and to give.
func (f *function) signature() (takes, gives typeinfo.Ref, ok bool) {
	var supers []typeinfo.Ref
	switch v := f.value.(type) {
	case host.Instance:
		supers = v.Supertypes()
	case host.Lambda:
		supers = []typeinfo.Ref{v.Declared()}
	}
	for _, super := range supers {
		if args := super.Args; super.Class == nil && len(args) > 0 {
			if strings.HasSuffix(super.Name, "KeyedProcessFunction") {
				args = args[min(1, len(args)-1):]
			}
			return args[0], args[len(args)-1], true
		}
	}
	return takes, gives, false
}

// standIn returns the unknown record that the steps below s are dry-run on.
func (s *stream) standIn() *host.Unknown {
	record := &host.Unknown{Step: "record", Operands: []host.Value{s.dryResult}}
	if s.typ != nil {
		record.Type = host.RefOfType(s.typ)
	} else if record.Type = s.expected; s.expected.Name == "" {
		record.Type = host.RefOf(s.dryResult)
	}
	return record
}

// dryRun calls the function on an unknown record, and returns what it gives or emits.
func (f *function) dryRun(input *stream) host.Value {
	run := &running{function: f, value: f.api.Program.Copy(f.value), context: newContext(), phase: host.DryRun}
	var result host.Value
	keep := func(v host.Value) error {
		if result == nil || host.ClassOf(result) == "" {
			result = v
		}
		return nil
	}
	record := input.standIn()
	if err := run.open(); err == nil {
		run.out.collect = keep
		f.api.Tested = nil
		err = run.produce(record)
		f.tested = f.api.Tested
		if failure := diag.AsFailure(err); err != nil && failure.Verdict == diag.PastLimit {
			f.api.Job.Fail(failure)
		}
	}
	if record.Type.Name != "" || input.dryResult != nil {
		return result
	}
	if readsAsText(result, record) {
		input.expect(typeinfo.Ref{Name: host.StringClass})
	} else {
		input.inventClass()
	}
	if input.standIn().Type.Name == "" {
		return result
	}
	return f.dryRun(input)
}

// running is a function with the state of one run of the job.
type running struct {
	*function
	value   host.Value
	context *runtimeContext
	phase   host.Phase
	out     collector
	records int
	// emitted is the last object that it emitted, if objects are reused.
	emitted host.Value
	// downstream is the last failure of what the step feeds, which is not the function's doing.
	downstream error
}

func (f *function) start() (*running, error) {
	run := &running{function: f, value: f.api.Program.Copy(f.value), context: newContext(), phase: host.Running}
	if !f.keyed {
		run.context.lacksKey = f
	}
	if err := run.open(); err != nil {
		return nil, host.FailsJob(err)
	}
	return run, nil
}

func (r *running) open() error {
	object, ok := r.value.(host.Instance)
	if ok && object.Has("initializeState") && r.phase == host.Running {
		return diag.Unsupported("CheckpointedFunction.initializeState").At(r.at)
	}
	if ok && object.Has("close") {
		r.api.Job.Assume(session.Assumption{Kind: api.AssumedStandIn, Text: diag.Say("assumed.unchanged", "what", "close()"), Range: r.at})
	}
	if ok && object.Has("open") {
		defer r.api.enter(r.phase, r.context)()
		_, err := object.Invoke("open", &host.Configuration{Options: map[string]string{}})
		return err
	}
	return nil
}

func (r *running) call(args ...host.Value) (host.Value, error) {
	// This is API.enter, written out since it runs for each record.
	a := r.api
	phase, context := a.Phase, a.context
	a.Phase, a.context = r.phase, r.context
	if a.Lend(args) {
		defer a.Job.Budget.Settle(limit.Functions)
	}
	result, err := host.Apply(r.value, r.method(), args...)
	a.Phase, a.context = phase, context
	return result, err
}

// produce calls the function on a record, and hands each of its outputs to the collector.
func (r *running) produce(record host.Value) error {
	lambda, isLambda := r.value.(host.Lambda)
	switch {
	case r.kind == "process":
		_, err := r.call(record, r.context, &r.out)
		return err
	case r.kind == "flatMap" && (!isLambda || !r.api.Scala() || lambda.Arity() == 2):
		_, err := r.call(record, &r.out)
		return err
	}
	result, err := r.call(record)
	if err != nil {
		return err
	}
	if r.kind != "flatMap" {
		return r.out.collect(result)
	}
	items, known := host.Items(result)
	if text, ok := host.Text(result); ok {
		items = host.Chars(text)
	} else if unknown, ok := result.(*host.Unknown); !known && ok {
		items = []host.Value{unknown.Element()}
	}
	for i := 0; i < len(items) && err == nil; i++ {
		err = r.out.collect(items[i])
	}
	return err
}

// step returns the operator of a map, a flatMap or a process. With a tag, it emits that side output instead.
func (f *function) step(s *stream, tag *outputTag) logical.StreamOp {
	return f.eachRecord(s, func(run *running, record host.Value, in logical.Element, emit func(logical.Element) error) error {
		run.out.collect = func(v host.Value) error {
			if err := run.checkReuse(v, s); err != nil {
				return err
			}
			return run.emit(v, s.typ, in, emit)
		}
		if tag != nil {
			run.context.side, run.context.sideOut = tag.id, run.out.collect
			run.out.collect = func(host.Value) error { return nil }
		}
		return run.produce(record)
	})
}

// checkReuse gives no verdict where a later function would be handed one object twice, since we hand it two copies.
func (r *running) checkReuse(v host.Value, s *stream) error {
	if !r.api.reusesObjects && r.api.Job.Config["pipeline.object-reuse"] != "true" {
		return nil
	}
	switch v.(type) {
	case host.Instance, *host.Tuple, *host.Row:
		if v == r.emitted && slices.ContainsFunc(s.consumers, func(next *stream) bool { return next.class != keyedClass }) {
			return diag.Unsupported("enableObjectReuse")
		}
		r.emitted = v
	}
	return nil
}

type recordFunc func(run *running, record host.Value, in logical.Element, emit func(logical.Element) error) error

// eachRecord returns an operator that decodes each record for the function, and explains its failures.
func (f *function) eachRecord(s *stream, handle recordFunc) *logical.Step {
	input := s.inputs[0]
	step := &logical.Step{}
	if input.key != nil {
		step.Key = func(in logical.Element) (string, error) {
			record, err := f.api.decode(in, input.typ)
			if err == nil {
				record, err = input.key(record)
			}
			return host.ToString(record), err
		}
	}
	step.Open = func() (logical.StepFunc, error) {
		run, err := f.start()
		return func(in logical.Element, emit func(logical.Element) error) error {
			record, err := run.receive(in, input)
			if err == nil {
				err = handle(run, record, in, emit)
			}
			return run.explain(err, in, input.typ)
		}, err
	}
	return step
}

func (r *running) receive(in logical.Element, input *stream) (host.Value, error) {
	r.records++
	record, err := r.api.decode(in, input.typ)
	r.context.element = in
	if err == nil && input.key != nil {
		r.context.key, err = input.key(record)
	}
	return record, err
}

func (r *running) emit(v host.Value, t *typeinfo.Type, in logical.Element, emit func(logical.Element) error) error {
	out, err := r.api.encode(v, t)
	if err != nil {
		return r.explainMisfit(diag.AsFailure(err), v, t)
	}
	out.HasTimestamp, out.Timestamp = in.HasTimestamp, in.Timestamp
	return r.pass(out, emit)
}

func (r *running) pass(out logical.Element, emit func(logical.Element) error) error {
	r.downstream = emit(out)
	return r.downstream
}

// explain adds the record to the failure of a function.
func (r *running) explain(err error, in logical.Element, t *typeinfo.Type) error {
	if err == nil || r.downstream != nil {
		return err
	}
	failure := host.FailsJob(err).At(r.at)
	if !failure.Because(diag.Thrown) {
		return failure
	}
	record, _ := r.api.decode(in, t)
	shown := []rune(host.DeepString(record))
	const longest = 120
	if len(shown) > longest {
		shown = append(shown[:longest], '…')
	}
	args := []any{"record", string(shown), "step", r.label, "cause", failure.Text}
	if r.records == 1 && t.Class == host.StringClass && !slices.ContainsFunc(shown, isDigit) {
		return failure.Explain("exception-in-code.header", args...)
	}
	return failure.Explain("exception-in-code.record", args...)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// decode returns a record as the program sees it.
func (a *API) decode(in logical.Element, t *typeinfo.Type) (host.Value, error) {
	phase := a.Phase
	a.Phase = host.Running
	record, err := a.FromValue(in.Value, t)
	a.Phase = phase
	if in.Kind != value.Insert {
		carrier := record
		if pair, ok := record.(*host.Tuple); ok && len(pair.Items) == 2 { // of a retract stream
			carrier = pair.Items[1]
		}
		if row, ok := carrier.(*host.Row); ok && t.Kind != typeinfo.Generic {
			row.Kind = in.Kind
		}
	}
	return record, err
}

func (a *API) encode(record host.Value, t *typeinfo.Type) (logical.Element, error) {
	v, err := a.ToValue(record, t)
	element := logical.Element{Value: v}
	if row, ok := record.(*host.Row); ok {
		element.Kind = row.Kind
	}
	return element, err
}
