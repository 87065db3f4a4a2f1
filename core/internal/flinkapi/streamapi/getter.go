package streamapi

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// Getters implements [session.Objects].
func (o objects) Getters(pojo *typeinfo.Type) func(value.Value) (value.Value, error) {
	getters := o.api.writtenGetters(pojo)
	if len(getters) == 0 {
		return nil
	}
	return func(v value.Value) (value.Value, error) {
		defer o.api.enter(host.Running, nil)()
		decoded, err := o.api.FromValue(v, pojo)
		object, ok := decoded.(host.Instance)
		if err != nil || !ok {
			return v, err
		}
		fields := slices.Clone(v.List())
		for i, getter := range getters {
			got, err := object.Invoke(getter)
			if err == nil {
				fields[i], err = o.api.ToValue(got, pojo.Fields[i].Type)
			}
			if err != nil {
				return value.Null, diag.AsFailure(err).During(diag.Run)
			}
		}
		return value.List(fields), nil
	}
}

// writtenGetters returns, by field, the getters of private fields that do more than return them.
func (a *API) writtenGetters(pojo *typeinfo.Type) map[int]string {
	getters := map[int]string{}
	if pojo.Kind != typeinfo.POJO || pojo.Declared == nil {
		return getters
	}
	for _, member := range pojo.Declared.Members {
		at := pojo.IndexOf(member.Name)
		for _, method := range pojo.Declared.Methods {
			if at >= 0 && !member.Public && isGetter(method, member.Name) && !onlyReturns(a.Program.SyntaxAt(method.NameRange), member.Name) {
				getters[at] = method.Name
			}
		}
	}
	return getters
}

func isGetter(method typeinfo.Method, field string) bool {
	return len(method.Params) == 0 && !method.Range.IsZero() &&
		(strings.EqualFold(method.Name, "get"+field) || strings.EqualFold(method.Name, "is"+field))
}

// onlyReturns reports whether a method does nothing but return a field.
func onlyReturns(declaration jvm.Node, field string) bool {
	method, ok := declaration.(*jvm.Method)
	if !ok || method.Body == nil || len(method.Body.Stmts) != 1 {
		return false
	}
	returned, ok := method.Body.Stmts[0].(*jvm.Return)
	if !ok {
		return false
	}
	name, _ := jvm.Dotted(returned.X)
	return strings.TrimPrefix(name, "this.") == field
}
