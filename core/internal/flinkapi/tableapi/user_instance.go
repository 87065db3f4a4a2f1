package tableapi

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
)

type functionContext struct{}

func (functionContext) JavaClass() string { return tablePackage + "functions.FunctionContext" }

// functionInstance is the copy of a function that one operator runs.
type functionInstance struct {
	definedFunction
	method *typeinfo.Method
	params []*typeinfo.Type
	result *typeinfo.Type
}

func (f *definedFunction) open(method *typeinfo.Method, params []*typeinfo.Type, result *typeinfo.Type, retracts bool) (typed.Instance, error) {
	if retracts && !f.object.Has("retract") {
		return nil, diag.UserFunction(f.Name).Explain("user-function.retract", "name", f.Name)
	}
	instance := &functionInstance{*f, method, params, result}
	instance.object, _ = f.machine.Program.Copy(f.object).(host.Instance)
	if !f.object.Has("open") {
		return instance, nil
	}
	_, err := instance.invoke("open", nil, functionContext{})
	return instance, err
}

// invoke calls a method with some objects, and then the values of a row.
func (f *functionInstance) invoke(method string, row []value.Value, args ...host.Value) (result host.Value, err error) {
	m := f.machine
	defer func(phase host.Phase) { m.Phase = phase }(m.Phase)
	m.Phase = host.Running
	for i, v := range row {
		if v.IsNull() && typeinfo.IsPrimitive(f.method.Params[len(args)].Type.Name) {
			return nil, diag.Unsupported("NULL for a primitive parameter of %s", f.Name)
		}
		if result, err = m.FromValue(v, f.params[i]); err != nil {
			return nil, err
		}
		args = append(args, result)
	}
	if m.Lend(args) {
		defer m.Job.Budget.Settle(limit.Functions)
	}
	result, err = f.object.Invoke(method, args...)
	if unknown, ok := result.(*host.Unknown); ok {
		err = unknown.Err()
	}
	if err != nil {
		return nil, host.FailsJob(err)
	}
	return result, nil
}

func (f *functionInstance) NewState() (any, error) { return f.invoke("createAccumulator", nil) }

func (f *functionInstance) Update(state any, args []value.Value, retract bool) error {
	method := "accumulate"
	if retract {
		method = "retract"
	}
	_, err := f.invoke(method, args, state)
	return err
}

func (f *functionInstance) Result(state any, args []value.Value) (value.Value, error) {
	var rows []value.Value
	collect := &host.NativeFunction{Do: func(args ...host.Value) (host.Value, error) {
		row, err := f.valueOf(append(args, nil)[0])
		if !f.result.IsComposite() {
			row = value.List([]value.Value{row})
		}
		rows = append(rows, row)
		return nil, err
	}}
	var result host.Value
	var err error
	f.machine.Collector = collect
	switch {
	case !f.Aggregates:
		result, err = f.invoke("eval", args)
	case f.GivesRows:
		_, err = f.invoke("emitValue", nil, state, collect)
	default:
		result, err = f.invoke("getValue", nil, state)
	}
	if f.GivesRows {
		return value.List(rows), err
	}
	if err != nil {
		return value.Null, err
	}
	return f.valueOf(result)
}

// valueOf converts what the function gives. Unlike a stream, Flink reads as many fields of a row as the type declares.
func (f *functionInstance) valueOf(result host.Value) (value.Value, error) {
	row, isRow := result.(*host.Row)
	if wanted := len(f.result.Fields); isRow && !row.NamedOnly && wanted > 0 && f.machine.Job.Has(release.SchemaConversions) {
		if has := len(row.Items); has < wanted {
			return value.Null, diag.Reject("java.lang.ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %[1]d", has).
				Explain("declared-type.function", "function", f.Name, "row", host.ToString(row), "has", has, "wanted", wanted)
		}
		result = &host.Row{Items: row.Items[:wanted]}
	}
	return f.machine.ToValue(result, f.result)
}
