package interp

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
)

// callNative calls a method of c.Receiver.
func (in *Interpreter) callNative(c *host.Call) (Value, error) {
	if read, ok := in.useResource(c, false); ok {
		return read, nil
	}
	stream, _ := c.Receiver.(*host.List)
	if stream != nil && stream.IsConsumed && in.Phase != host.DryRun {
		return in.nativeResult(c, nil, nil, host.Throw("java.lang.IllegalStateException", "stream has already been operated upon or closed"))
	}
	in.unprinted = nil
	result, method, err := in.CallMethod(c)
	if isJavaStream(stream) && !in.scala {
		stream.IsConsumed = result != Value(stream)
	}
	return in.nativeResult(c, result, method, err)
}

func isJavaStream(v Value) bool {
	list, _ := v.(*host.List)
	return list != nil && list.Class == "java.util.stream.Stream"
}

// callStatic calls a static member or a constructor of one of the native classes.
func (in *Interpreter) callStatic(c *host.Call, classes ...string) (Value, error) {
	if classes[0] == host.StringClass || c.Name == "requireNonNull" {
		if read, ok := in.useResource(c, false); ok {
			return read, nil
		}
	}
	if releases := in.Library.Releases(classes[0]); !in.Job.Has(releases) {
		return in.nativeResult(c, nil, nil, c.NotInRelease(typeinfo.SimpleName(classes[0]), releases))
	}
	c.Receiver, in.unprinted = nil, nil
	result, method, err := in.CallStatic(c, classes...)
	return in.nativeResult(c, result, method, err)
}

func (in *Interpreter) nativeResult(c *host.Call, result Value, method *host.Method, err error) (Value, error) {
	if err == nil && in.unprinted != nil {
		return in.withoutText(in.likelyResult(c, method))
	}
	failed := err != nil
	if failed {
		// A call on a value whose type we only half know must not hide why that value is unknown.
		if cause := c.Unknown(); cause != nil && cause.Failure != nil && diag.AsFailure(err).Verdict == diag.NotSupported {
			result = c.Derive(in.likelyResult(c, method))
		} else if result, err = in.absorb(err, c.NameRange, in.likelyResult(c, method)); err != nil {
			return nil, err
		} else if unknown, ok := result.(*host.Unknown); ok {
			unknown.Step, unknown.Operands = c.Name, append([]Value{c.Receiver}, c.Values(0)...)
		}
	}
	if unknown, ok := result.(*host.Unknown); ok {
		if failed || c.Unmade {
			in.afterUnmadeCall(c, unknown)
		}
		if in.Phase == host.Building {
			in.observer.Blocked(c, unknown)
		}
	}
	return result, nil
}

// likelyResult returns the type of a failed call: its overload's, or else that of any overload of its name.
func (in *Interpreter) likelyResult(c *host.Call, method *host.Method) typeinfo.Ref {
	if t := in.Library.Result(method); t.Name != "" {
		return t
	}
	for _, other := range in.Library.Overloads(host.ClassOf(c.Receiver), c.Name) {
		if t := in.Library.Result(other); method == nil && t.Name != "" {
			return t
		}
	}
	return typeinfo.Ref{}
}
