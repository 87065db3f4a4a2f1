package host

import (
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Flaw is something that a function holds, and that cannot be serialized.
type Flaw struct {
	// Class is the JVM's name for its class, and Declaration that class, if it is the program's.
	Class       string
	Declaration *jvm.Class
	// Path names the variables and fields that lead to it.
	Path []string
	// IsOuter says that the first of those is the object round the function.
	IsOuter bool
	// Field and FieldName are the places of the first, if it is a field of the function.
	Field, FieldName source.Range
	HasInitializer   bool
	// Blamed is the object that Flink's message names. Lambda is its class if it is a lambda.
	Blamed Value
	Lambda string
}

// Refuse completes Flink's refusal of a function for the flaw. In Scala, whose compiler decides what a closure
// holds by rules of its own, it is only a warning, and the result is nil.
func (f *Flaw) Refuse(c *Call, failure *diag.Failure, at source.Range) error {
	args := []any{"path", strings.Join(f.Path, "."), "class", typeinfo.SimpleName(f.Class)}
	if c.Scala() {
		c.Job.Note(diag.Warn(at, "not-serializable.likely", args...))
		return nil
	}
	key := "not-serializable"
	switch {
	case f.IsOuter:
		key += ".outer"
	case !f.Field.IsZero():
		key += ".field"
		failure.See(f.FieldName, diag.Say("not-serializable.declared"))
	}
	failure.At(at).Explain(key, args...)
	if class := f.Declaration; class != nil && class.Kind == jvm.PlainClass && class.Range.End <= len(c.Job.Text) {
		edit := fix.Insert(class.Braces.Start, fix.Plain("implements java.io.Serializable "))
		if len(class.Implements) > 0 {
			edit = fix.Insert(class.Implements[0].Range.Start, fix.Plain("java.io.Serializable, "))
		}
		failure.Propose(diag.Say("not-serializable.implement", "class", class.Name.Name), edit)
	} else if f.HasInitializer && f.Class == "java.time.format.DateTimeFormatter" { // which is safe to share
		failure.Propose(diag.Say("not-serializable.static", "name", f.Path[0]), fix.Insert(f.Field.Start, fix.Plain("static ")))
	}
	return failure
}

// Cause adds the exception that Java throws for the flaw.
func (f *Flaw) Cause(failure *diag.Failure) *diag.Failure {
	return failure.CausedBy("java.io.NotSerializableException", "%s", f.Class)
}
