package interp

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/diag"
	"tableplay/core/host"
	"tableplay/core/typeinfo"
	"tableplay/grammar/source"
)

// absorb decides what an expression's failure comes to. On a real record it is thrown. While building or rehearsing
// it becomes an Unknown of the expression's type, so that the rest of the program can still be run and checked.
func (in *Interpreter) absorb(err error, at source.Range, t typeinfo.Ref) (Value, error) {
	failure, ok := errors.AsType[*diag.Failure](err)
	if !ok {
		return nil, err
	}
	if failure.At(in.written(at)); failure.Thrown.IsZero() {
		failure.Thrown = in.written(at)
	}
	thrown := failure.Verdict == diag.Rejected && failure.Stage != diag.Compile
	switch {
	case in.Phase == host.Running || isFatal(failure):
		return nil, failure
	case thrown && in.Phase == host.Rehearsing:
		return &host.Unknown{Type: t, Step: failure.Class}, nil
	case thrown && in.trying > 0 && failure.Text.Code() == "exception-in-code":
		return nil, failure
	case in.Phase == host.Building || failure.Stage == diag.Compile:
		in.fail(failure)
	}
	return &host.Unknown{Type: t, Failure: failure}, nil
}

// fail records a failure, unless a loop or a second rehearsal has already met it.
func (in *Interpreter) fail(failure *diag.Failure) {
	const most = 100
	for _, known := range in.Job.Failures {
		if known.Range == failure.Range && known.Exception == failure.Exception {
			return
		}
	}
	if len(in.Job.Failures) < most {
		in.Job.Fail(failure)
	}
}

// isFatal reports whether an error ends the whole run.
func isFatal(err error) bool {
	failure, ok := errors.AsType[*diag.Failure](err)
	return ok && failure.Verdict == diag.PastLimit
}

// derive returns the Unknown result of a step, some of whose operands are unknown.
func derive(t typeinfo.Ref, step string, operands ...Value) *host.Unknown {
	derived := &host.Unknown{Type: t, Step: step, Operands: operands}
	for _, operand := range operands {
		if unknown, ok := operand.(*host.Unknown); ok && derived.Failure == nil {
			derived.Failure, derived.Foreign = unknown.Failure, unknown.Foreign
		}
	}
	return derived
}

func isUnknown(v Value) bool {
	_, unknown := v.(*host.Unknown)
	return unknown
}

// merge returns, of the values of two branches, the one that says more about their type and origin.
func merge(a, b Value) Value {
	if x, ok := a.(*host.Tuple); ok {
		if y, ok := b.(*host.Tuple); ok && len(x.Items) == len(y.Items) {
			merged := &host.Tuple{Scala: x.Scala, Items: make([]Value, len(x.Items))}
			for i := range x.Items {
				merged.Items[i] = merge(x.Items[i], y.Items[i])
			}
			return merged
		}
	}
	if rankA, rankB := rankOf(host.ClassOf(a)), rankOf(host.ClassOf(b)); rankA > 0 && rankB > 0 && rankA != rankB {
		return derive(promoted(a, b), "as", a, b)
	}
	if informativeness(b) > informativeness(a) {
		return b
	}
	return a
}

func informativeness(v Value) int {
	var parts []Value
	switch v := v.(type) {
	case nil:
		return 0
	case *host.Unknown:
		if v.Type.Name == "" {
			return 1
		}
		return 3
	case *host.List:
		return 2 + min(len(v.Items), 1)
	case *object:
		parts = v.values
	case *host.Row:
		parts = v.Items
	}
	score := 2
	for _, part := range parts {
		if isUnknown(part) {
			score += 2
		}
	}
	return score
}

var loggingMethod = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(trace|debug|info|warn|warning|error|fatal|severe|fine|log|getLogger|setLevel)$`)
})

// callForeign is a use of a class that neither the program nor a native declares, or of a value of no known type.
func (in *Interpreter) callForeign(class typeinfo.Ref, c *host.Call, result typeinfo.Ref) (Value, error) {
	if class.Name != "" && in.Phase != host.Running {
		in.observer.Foreign(class.Name, c)
	}
	built, isBuilder := strings.CutSuffix(class.Name, host.BuilderSuffix)
	switch {
	case isBuilder && c.Name == "build" || c.Receiver == nil && c.Name == "of":
		result = typeinfo.Ref{Name: built}
	case isBuilder || c.Receiver == nil && c.Name == "builder":
		result = typeinfo.Ref{Name: built + host.BuilderSuffix}
	}
	derived := c.Derive(result)
	for _, arg := range c.TypeArgs {
		derived.Operands = append(derived.Operands, host.ClassLiteral{Type: arg})
	}
	if class.Name != "" && (derived.Failure == nil || derived.Foreign && !isUnknown(c.Receiver)) {
		what := typeinfo.SimpleName(built)
		if c.Name != "new" {
			what += "." + c.Name
		}
		derived.Failure, derived.Foreign = diag.Unsupported("%s", what).At(in.written(c.Range)), true
		derived.Failure.Explain("unknown-class", "what", what, "class", typeinfo.SimpleName(built))
	}
	if c.Receiver == nil {
		derived.Operands[0] = host.ClassLiteral{Type: class, Qualifier: true}
	}
	if in.Phase == host.Running && derived.Failure != nil && mayChange(c) {
		return nil, derived.Failure
	}
	if in.Phase == host.Building {
		in.observer.Blocked(c, derived)
	}
	return derived, nil
}

// mayChange reports whether a call that we cannot make is handed something that it could change.
func mayChange(c *host.Call) bool {
	if loggingMethod().MatchString(c.Name) {
		return false
	}
	for _, arg := range c.Args {
		switch v := arg.Value.(type) {
		case *object, *host.Row, *host.Tuple, *host.List, *host.Map, *host.Array:
			return true
		case host.Native:
			if strings.HasSuffix(v.JavaClass(), "Collector") {
				return true
			}
		}
	}
	return false
}

// passOver shows a statement as passed over if all that it does is use a class that we do not know.
func (in *Interpreter) passOver(v Value, at source.Range) {
	unknown, ok := v.(*host.Unknown)
	switch {
	case !ok || !unknown.Foreign || in.Phase != host.Building:
	case loggingMethod().MatchString(unknown.Step):
		in.PassOverAt(in.written(at), "setup.logging")
	case unknown.Step != "new" && !strings.HasPrefix(unknown.Step, "set") &&
		slices.ContainsFunc(unknown.Operands, in.bearsOnResult):
		in.Job.Note(diag.Warn(in.written(at), "unknown-class.changes", "what", unknown.Failure.Message))
	default:
		in.PassOverAt(in.written(at), "setup.foreign", "what", unknown.Failure.Message)
	}
}

// bearsOnResult reports whether code that is handed a value could change a table through it.
func (in *Interpreter) bearsOnResult(v Value) bool {
	switch v := v.(type) {
	case *host.List:
		return v.Class == "java.util.ArrayList" || v.Class == "java.util.LinkedList" || strings.Contains(v.Class, ".mutable.")
	case *object: // a record, and not a function
		return len(v.class.supers) == 0 && v != v.class.statics
	case *host.Row, *host.Array:
		return true
	case host.Native:
		return in.Library.IsA(v.JavaClass(), "TableEnvironment") || in.Library.IsA(v.JavaClass(), "TableConfig")
	}
	return false
}
