package interp

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/source"
)

func isLogging(method string) bool {
	switch method {
	case "trace", "debug", "info", "warn", "warning", "error", "fatal", "severe", "fine", "log", "getLogger", "setLevel":
		return true
	}
	return false
}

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
	if isLogging(c.Name) {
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
	case isLogging(unknown.Step):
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
