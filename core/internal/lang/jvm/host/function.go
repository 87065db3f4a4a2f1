package host

import "tableplay/core/internal/data/typeinfo"

// Lambda is a function that the program writes, as against one that a native returns.
type Lambda interface {
	Function
	// Declared returns the functional interface that a cast or a variable gives it, if any.
	Declared() typeinfo.Ref
	// Arity returns the number of its parameters, or -1 for a method reference.
	Arity() int
	// Applies reports whether a Scala partial function has a case for the argument.
	Applies(arg Value) (bool, error)
}

// NativeFunction is a function that a native makes.
type NativeFunction struct {
	Do func(args ...Value) (Value, error)
	// HoldsLambda says that it keeps a lambda of the program, which Java cannot serialize.
	HoldsLambda bool
}

// Call implements [Function].
func (f *NativeFunction) Call(args ...Value) (Value, error) { return f.Do(args...) }

// Apply calls a lambda, or the named method of a function object.
func Apply(function Value, method string, args ...Value) (Value, error) {
	switch f := function.(type) {
	case Function:
		return f.Call(args...)
	case Instance:
		return f.Invoke(method, args...)
	case *Unknown:
		return &Unknown{Failure: f.Failure, Foreign: f.Foreign, Step: method, Operands: append([]Value{f}, args...)}, nil
	}
	return nil, NullPointer()
}

// Returning is the body of a method that always gives the same value.
func Returning(v Value) Func { return func(*Call) (Value, error) { return v, nil } }
