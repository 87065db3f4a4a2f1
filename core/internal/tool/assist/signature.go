package assist

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/flinkapi/surface"
)

func (p *place) signature() *api.Signature {
	if !p.quoted.IsZero() && p.stringLanguage() == stringExpression {
		if signature := p.signatureInString(); signature != nil {
			return signature
		}
	}
	call, ok := p.call()
	if !ok {
		return nil
	}
	name := call.name.In(p.text)
	overloads := slices.DeleteFunc(p.methodsAfter(p.dotBefore(call.name)), func(m surface.Method) bool { return m.Name != name })
	if len(overloads) == 0 {
		return nil
	}
	// The longest overload that reaches the argument shows all that may still follow.
	method := overloads[0]
	for _, overload := range overloads {
		if len(overload.Params) >= len(method.Params) {
			method = overload
		}
	}
	return newSignature(name, parametersOf(method), call.argument, p.methodHelp(method))
}

func (p *place) signatureInString() *api.Signature {
	inner := p.inner()
	call, ok := inner.call()
	if !ok {
		return nil
	}
	name := call.name.In(p.text)
	f := p.named(name)
	params, known := f.parameters(name, false, inner.dotBefore(call.name) < 0)
	if !known {
		return nil
	}
	return newSignature(name, params, call.argument, p.help(f))
}

func newSignature(name string, params []string, argument int, help string) *api.Signature {
	return &api.Signature{Name: name, Parameters: append([]string{}, params...), Active: max(min(argument, len(params)-1), 0),
		Help: help}
}
