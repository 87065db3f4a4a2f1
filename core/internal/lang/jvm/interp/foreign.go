package interp

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/session"
	"tableplay/grammar/jvm"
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
	if read, ok := in.useResource(c, true); ok {
		return read, nil
	}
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
		derived.Failure.Explain(unknownClassKey(built), "what", what, "class", typeinfo.SimpleName(built))
	}
	if c.Receiver == nil {
		derived.Operands[0] = host.ClassLiteral{Type: class, Qualifier: true}
	}
	if in.Phase == host.Running && derived.Failure != nil && (mayChange(c) || in.mayThrow(c)) {
		return nil, derived.Failure
	}
	if in.Phase == host.Building {
		in.observer.Blocked(c, derived)
	}
	return derived, nil
}

// mayThrow reports whether a call that we cannot make seems to be there for its exception: it checks, or is in a try.
func (in *Interpreter) mayThrow(c *host.Call) bool {
	isMetric := slices.Contains([]string{"inc", "dec", "markEvent", "update", "add", "counter", "addGroup"}, c.Name)
	return !isLogging(c.Name) && !isMetric && (in.trying > 0 || slices.ContainsFunc([]string{"check", "validate", "require", "assert", "verify"},
		func(verb string) bool { return strings.HasPrefix(c.Name, verb) }))
}

// afterUnmadeCall is told of a library call that was not made, for an unknown argument or as unsupported. What it was to change is unknown now.
func (in *Interpreter) afterUnmadeCall(c *host.Call, result *host.Unknown) {
	if in.Phase == host.DryRun || result.Failure == nil || result.Failure.Verdict != diag.NotSupported || c.Syntax == nil {
		return
	}
	target := c.Receiver
	if owner := in.Job.Code(in.written(c.ReceiverRange)); target == nil && slices.Contains([]string{"Collections", "Arrays"}, jvm.SimpleName(owner)) {
		target = c.Arg(0)
	}
	changes := slices.ContainsFunc([]string{"add", "put", "set", "remove", "retain", "replace", "compute", "merge", "sort", "swap", "fill",
		"shuffle", "rotate", "reverse", "poll", "offer", "insert", "append", "update"}, func(verb string) bool { return strings.HasPrefix(c.Name, verb) })
	if _, isObject := target.(*object); changes && !isObject && in.bearsOnResult(target) {
		forgetContents([]Value{target}, result.Failure)
	}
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
			if strings.HasSuffix(v.JavaClass(), "Collector") || strings.HasSuffix(v.JavaClass(), "Context") || v.JavaClass() == "java.lang.StringBuilder" {
				return true
			}
		}
	}
	return false
}

// passOver settles a statement that only uses a class that we do not know. What it is handed, and could change, is unknown
// from then on, unless the statement keeps its result, and so was most likely run for that.
func (in *Interpreter) passOver(v Value, at source.Range, keepsResult bool) {
	unknown, ok := v.(*host.Unknown)
	if !ok || !unknown.Foreign || in.Phase != host.Building {
		return
	}
	at = in.written(at)
	changeable := in.changeable(unknown)
	switch what := unknown.Failure.Message; {
	case isLogging(unknown.Step):
		in.PassOverAt(at, "setup.logging")
	case len(changeable) == 0 || unknown.Step == "new" || strings.HasPrefix(unknown.Step, "set") && isUnknown(unknown.Operands[0]):
		in.PassOverAt(at, "setup.foreign", "what", what)
	case keepsResult || !forgetContents(changeable, unknown.Failure):
		key := "unknown-class.changes"
		if unknown.Failure.Text.Key == libraryClassKey {
			key = "unknown-class.library-changes"
		}
		in.Job.Note(diag.Warn(at, key, "what", what))
		in.Job.Assume(session.Assumption{Kind: api.AssumedStandIn, Text: diag.Say("assumed.unchanged", "what", what), Range: at})
	}
}

// changeable returns what a call is handed, itself or through a lambda, by which it could change a table.
func (in *Interpreter) changeable(call *host.Unknown) []Value {
	values := slices.Clone(call.Operands)
	for _, operand := range chainOperands(call) {
		if _, isStep := operand.(host.Stream); isStep { // whose functions run in a task
			values = values[:len(call.Operands)]
			break
		}
		if l, ok := operand.(*lambda); ok {
			for _, part := range in.holdings(l) {
				values = append(values, part.value)
			}
		}
	}
	return slices.DeleteFunc(values, func(v Value) bool { return !in.bearsOnResult(v) })
}

// chainOperands returns all that a chain of calls is handed.
func chainOperands(call *host.Unknown) (operands []Value) {
	for depth := 0; call != nil && len(call.Operands) > 0 && depth < limit.CallDepth; depth++ {
		operands = append(operands, call.Operands...)
		call, _ = call.Operands[0].(*host.Unknown)
	}
	return operands
}

// bearsOnResult reports whether code that is handed a value could change a table through it. A stream cannot be changed.
func (in *Interpreter) bearsOnResult(v Value) bool {
	switch v := v.(type) {
	case *host.List:
		return v.Class == "java.util.ArrayList" || v.Class == "java.util.LinkedList" || strings.Contains(v.Class, ".mutable.") ||
			v.Class == "java.util.Arrays$ArrayList"
	case *host.Map:
		return v.Class != "java.util.Properties" && (strings.HasPrefix(v.Class, "java.") || strings.Contains(v.Class, ".mutable."))
	case *object: // a record, and not a function
		return !slices.ContainsFunc(v.class.supers, func(t typeinfo.Ref) bool { return typeinfo.SimpleName(t.Name) != "Serializable" }) &&
			v != v.class.statics && v.constant.Name == "" && !v.class.isCase() && len(v.values) > 0
	case *host.Row, *host.Array:
		return true
	case host.Native:
		return in.Library.IsA(v.JavaClass(), "TableEnvironment") || in.Library.IsA(v.JavaClass(), "TableConfig") ||
			v.JavaClass() == host.EnvironmentClass || v.JavaClass() == host.ConfigurationClass
	}
	return false
}

// forgetContents makes unknown what some values hold, and reports whether it could do so for all. Of an environment it cannot.
func forgetContents(values []Value, cause *diag.Failure) (all bool) {
	all = true
	for _, v := range values {
		var items []Value
		switch v := v.(type) {
		case *host.List, *host.Map:
			host.LimitsOf(v).Unseen = cause
		case *object:
			items = v.values
		case *host.Row:
			items = v.Items
		case *host.Array:
			items = v.Items
		default:
			all = false
		}
		for i, item := range items {
			items[i] = &host.Unknown{Type: host.RefOf(item), Failure: cause, Foreign: true, Step: "changed"}
		}
	}
	return all
}

const libraryClassKey = "unknown-class.library"

// unknownClassKey returns the explanation for a class that nobody declares, since only the user's own has a file to add.
func unknownClassKey(class string) string {
	switch {
	case host.IsOfLibrary(class) || host.PackageOf(strings.Split(class, ".")[0]) != "":
		return libraryClassKey
	case !strings.Contains(class, "."):
		return "unknown-class.unqualified"
	}
	return "unknown-class"
}
