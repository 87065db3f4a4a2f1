package session

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
)

// Objects is the interpreter's help with the program's own objects, for the stages that cannot run its code.
type Objects interface {
	// Open returns what a RAW value holds as a value of another type, or a ClassCastException.
	Open(object value.Object, as *typeinfo.Type) (value.Value, error)
	// FieldClasses returns the class of each field of a RAW value that holds a Row, or "" for a null.
	FieldClasses(row value.Object) []string
	// Getters returns a function that reads a POJO's value through its getters, or nil if they only return the fields.
	Getters(pojo *typeinfo.Type) func(value.Value) (value.Value, error)
}
