package streamapi

import (
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
)

// assigner is a watermark strategy with the state of one run.
type assigner struct {
	*running
	generator host.Value
	out       watermarkOutput
}

func (a *API) newAssigner(f *function, strategy watermarkStrategy, phase host.Phase) (*assigner, error) {
	defer a.enter(phase, nil)()
	run := &assigner{
		running:   &running{function: f, value: a.Program.Copy(strategy.assigner), context: newContext(), phase: phase},
		generator: strategy.generator, out: watermarkOutput{logical.NoTime},
	}
	var err error
	if strategy.supplied {
		run.value, err = host.Apply(run.value, "createTimestampAssigner", run.context)
	}
	switch generator := strategy.generator.(type) {
	case nil, *boundedGenerator:
	case host.Instance:
		run.generator = run.value
		if err == nil && generator.Has("createWatermarkGenerator") {
			run.generator, err = generator.Invoke("createWatermarkGenerator", run.context)
		}
	default:
		if err == nil {
			run.generator, err = host.Apply(generator, "createWatermarkGenerator", run.context)
		}
	}
	return run, err
}

// timestamp calls the assigner, in whichever of its three forms it has.
func (r *assigner) timestamp(record host.Value, previous int64) (host.Value, error) {
	object, ok := r.value.(host.Instance)
	if !ok {
		return r.call(record, previous)
	}
	defer r.api.enter(r.phase, r.context)()
	for _, method := range object.Class().Methods {
		if method.Name == "extractAscendingTimestamp" || method.Name == "extractTimestamp" && len(method.Params) == 1 {
			return object.Invoke(method.Name, record)
		}
	}
	return object.Invoke("extractTimestamp", record, previous)
}

func (r *assigner) assign(in logical.Element, input *stream) (int64, error) {
	timestamp := int64(logical.NoTime)
	if in.HasTimestamp {
		timestamp = in.Timestamp
	}
	record, err := r.receive(in, input)
	if err == nil && r.value != nil {
		var result host.Value
		if result, err = r.timestamp(record, timestamp); err != nil {
			return timestamp, err
		}
		var ok bool
		if timestamp, ok = host.Integer(result); !ok {
			if unknown, isUnknown := result.(*host.Unknown); isUnknown {
				return timestamp, unknown.Err()
			}
			return timestamp, host.NullPointer()
		}
	}
	if err != nil {
		return timestamp, err
	}
	return timestamp, r.generate(record, timestamp)
}

// generate moves the watermark on after a record. Records are taken to arrive more slowly than watermarks are asked for.
func (r *assigner) generate(record host.Value, timestamp int64) error {
	switch generator := r.generator.(type) {
	case *boundedGenerator:
		if timestamp > logical.NoTime+generator.lag {
			r.out.latest = max(r.out.latest, timestamp-generator.lag)
		}
	case *host.Unknown:
		return generator.Err()
	case host.Instance:
		defer r.api.enter(r.phase, r.context)()
		var result host.Value
		var err error
		switch {
		case generator.Has("getCurrentWatermark"):
			result, err = generator.Invoke("getCurrentWatermark")
		case generator.Has("checkAndGetNextWatermark"):
			result, err = generator.Invoke("checkAndGetNextWatermark", record, timestamp)
		default:
			if _, err = generator.Invoke("onEvent", record, timestamp, &r.out); err == nil {
				_, err = generator.Invoke("onPeriodicEmit", &r.out)
			}
		}
		if mark, ok := result.(watermark); ok {
			r.out.latest = max(r.out.latest, mark.millis)
		}
		return err
	}
	return nil
}
