package host

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
)

// Unknown stands for a value that could not be computed.
type Unknown struct {
	// Type has an empty Name if even that is not known.
	Type typeinfo.Ref
	// Failure is why. It is nil for the stand-in of a record, with which a function is dry-run to learn its types.
	Failure *diag.Failure
	// Foreign marks what comes of a class that tableplay does not know, such as a connector's.
	// Its failure is reported only if a table comes to depend on it.
	Foreign bool
	// Step is the call or operator that gave the value, and Operands its receiver and arguments.
	Step     string
	Operands []Value
}

// The steps of an [Unknown] that are not calls or operators.
const (
	// IndexStep reads an array at an index.
	IndexStep = "[]"
	// FieldStep reads the field whose name is the second operand.
	FieldStep = "."
	// EachStep takes any element of a collection.
	EachStep = "each"
	// JSONStep parses JSON, whichever library does it.
	JSONStep = "json"
)

// BuilderSuffix ends the type of what builder() gives on a class that nobody declares.
const BuilderSuffix = "$$Builder"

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
