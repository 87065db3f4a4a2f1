package host

import (
	"errors"
	"strconv"

	"tableplay/core/diag"
	"tableplay/core/limit"
	"tableplay/core/release"
	"tableplay/core/typeinfo"
)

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

// Exception is a Throwable that the program holds.
type Exception struct{ Failure *diag.Failure }

// JavaClass implements [Native].
func (*Exception) JavaClass() string { return "java.lang.Throwable" }

func (e *Exception) String() string {
	if e.Failure.Message == "" {
		return e.Failure.Class
	}
	return e.Failure.Error()
}

// ErrExit is what a native returns to end the program, as System.exit does.
var ErrExit = errors.New("System.exit")

// Foreign returns a value that comes from outside the program, named as code: "System.getenv".
func Foreign(t typeinfo.Ref, what string) *Unknown {
	return &Unknown{Type: t, Failure: diag.Unsupported("%s", what), Foreign: true, Step: what}
}

// Err returns the reason that an Unknown cannot be used as a real value.
func (u *Unknown) Err() *diag.Failure {
	if u.Failure == nil {
		return diag.Unsupported("%s", u.Step)
	}
	return u.Failure
}

// Element returns any element of an unknown array or collection.
func (u *Unknown) Element() *Unknown {
	return &Unknown{Type: ElementType(u.Type), Failure: u.Failure, Foreign: u.Foreign, Step: EachStep, Operands: []Value{u}}
}

// ElementType returns the type of what an array or a collection holds.
func ElementType(t typeinfo.Ref) typeinfo.Ref {
	switch {
	case t.Dims > 0:
		t.Dims--
		return t
	case len(t.Args) == 1:
		return t.Args[0]
	}
	return typeinfo.Ref{}
}

// Spend takes units from the job's budget.
func (m *Machine) Spend(units int) error {
	if !m.Job.Budget.Spend(units) {
		return limit.Exhausted()
	}
	return nil
}

// Allocate accounts for a string or an array of about so many bytes.
func (m *Machine) Allocate(bytes int64) error {
	if bytes > limit.ValueBytes {
		return limit.ValueTooLarge()
	}
	const bytesPerUnit = 32
	return m.Spend(int(bytes / bytesPerUnit))
}

// OutOfBounds returns the exception of reading an array past its end.
func (m *Machine) OutOfBounds(index int64, length int) *diag.Failure {
	failure := Throw("java.lang.ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %d", index, length)
	if !m.Job.Has(release.JVMNamesModules) {
		failure.Message = strconv.FormatInt(index, 10)
	}
	return failure
}

// Now returns the simulated time in milliseconds.
func (m *Machine) Now() int64 { return m.Job.Request.Options.Clock + m.Slept }

// Lacks reports whether a class is known whole and has no member of this name that compiles.
func (l *Library) Lacks(class, name string) bool {
	if found := l.byName[class]; found == nil || !found.complete {
		return false
	}
	for _, method := range l.Overloads(class, name) {
		if !method.rejected {
			return false
		}
	}
	return true
}
