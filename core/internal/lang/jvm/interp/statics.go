package interp

import (
	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/session"
)

// A task loads the job's classes anew, so its static fields are as their initializers leave them, whatever main does to its own.

// staticCopy is the static fields of a Java class, as a phase other than building has them.
type staticCopy struct {
	fields *object
	// compared marks the fields that have been compared with main's.
	compared []bool
}

// copyStatics is called once a class has been initialized.
func (in *Interpreter) copyStatics(c *class) {
	for _, phase := range []host.Phase{host.DryRun, host.Running} {
		if in.staticCopiers[phase] == nil {
			in.staticCopiers[phase] = &copier{copies: map[any]any{}, budget: in.Job.Budget}
		}
		fields := *c.statics
		fields.values = in.staticCopiers[phase].values(fields.values, limit.CallDepth)
		c.elsewhere[phase] = &staticCopy{&fields, make([]bool, len(fields.values))}
	}
}

// staticsHere returns the static fields that the running code sees, as it is about to use one.
func (in *Interpreter) staticsHere(mains *object, name string) *object {
	own := mains.class.elsewhere[in.Phase]
	if own == nil {
		return mains
	}
	if i := mains.index(name); in.Phase == host.Running && !own.compared[i] {
		own.compared[i] = true
		if differs(own.fields.values[i], mains.values[i]) {
			at := in.written(mains.layout[i].ident.Range)
			in.Job.Note(diag.Warn(at, "static-set-in-main", "name", name))
			in.Job.Assume(session.Assumption{Kind: api.AssumedStandIn, Text: diag.Say("assumed.statics", "name", name), Range: at})
		}
	}
	return own.fields
}

// differs reports whether two values can be told apart at a glance.
func differs(a, b Value) bool {
	switch a := a.(type) {
	case *host.List:
		other, ok := b.(*host.List)
		return !ok || len(a.Items) != len(other.Items)
	case *host.Map:
		other, ok := b.(*host.Map)
		return !ok || a.Len() != other.Len()
	}
	return (a == nil) != (b == nil) || isPlain(a) && !host.Equal(a, b)
}
