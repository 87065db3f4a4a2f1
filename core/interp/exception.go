package interp

import (
	"errors"
	"strings"

	"tableplay/core/diag"
	"tableplay/core/host"
	"tableplay/core/typeinfo"
	"tableplay/grammar/jvm"
)

// exceptionParents holds the parent of each exception whose parent is not RuntimeException.
var exceptionParents = map[string]string{
	"Exception": "Throwable", "Error": "Throwable", "RuntimeException": "Exception", "IOException": "Exception",
	"ParseException": "Exception", "InterruptedException": "Exception", "JsonProcessingException": "IOException",
	"JsonParseException": "JsonProcessingException", "NumberFormatException": "IllegalArgumentException",
	"PatternSyntaxException": "IllegalArgumentException", "DateTimeParseException": "DateTimeException",
	"ArrayIndexOutOfBoundsException": "IndexOutOfBoundsException", "StringIndexOutOfBoundsException": "IndexOutOfBoundsException",
}

func exceptionIsA(class, ancestor string) bool {
	class, ancestor = typeinfo.SimpleName(class), typeinfo.SimpleName(ancestor)
	for class != ancestor && class != "Throwable" {
		if class = exceptionParents[class]; class == "" {
			class = "RuntimeException"
		}
	}
	return class == ancestor
}

func newException(class string, message Value) *host.Exception {
	if !strings.Contains(class, ".") {
		class = "java.lang." + class
	}
	if message == nil {
		message = ""
	}
	return &host.Exception{Failure: host.Throw(class, "%s", host.ToString(message))}
}

func (in *Interpreter) execThrow(x *jvm.Throw, s *scope) (Value, error) {
	v, err := in.eval(x.X, s)
	if err != nil {
		return nil, err
	}
	failure := host.NullPointer()
	switch v := v.(type) {
	case *host.Exception:
		failure = v.Failure
	case *object:
		failure = newException(v.class.name, append(v.superArgs, nil)[0]).Failure
		failure.Class = v.class.name
	case *host.Unknown:
		failure = v.Err()
	}
	if failure.At(x.Range); failure.Thrown.IsZero() {
		failure.Thrown = x.Range
	}
	return nil, failure
}

// thrown returns the exception that an error is, if the program could catch it.
func thrown(err error) *host.Exception {
	if failure, ok := errors.AsType[*diag.Failure](err); ok && failure.Verdict == diag.Rejected && failure.Text.Code() == "exception-in-code" {
		return &host.Exception{Failure: failure}
	}
	return nil
}

func (in *Interpreter) execTry(x *jvm.Try, s *scope) (Value, error) {
	s = s.child()
	catches := min(len(x.Catches), 1)
	in.trying += catches
	v, err := in.run(x.Resources, s)
	if err == nil {
		v, err = in.exec(x.Body, s)
	}
	in.trying -= catches
	if exception := thrown(err); exception != nil {
		for _, arm := range x.Catches {
			inside := s.child()
			if matches, _ := in.matchCase(arm, exception, inside); matches {
				v, err = in.run(arm.Body, inside)
				break
			}
		}
	}
	if x.Finally != nil && !isFatal(err) {
		carried, label := in.carried, in.label
		if _, err := in.exec(x.Finally, s); err != nil {
			return nil, err
		}
		in.carried, in.label = carried, label
	}
	return v, err
}

// evalTry is Scala's Try(x).
func (in *Interpreter) evalTry(x jvm.Expr, s *scope) (Value, error) {
	in.trying++
	v, err := in.eval(x, s)
	in.trying--
	if exception := thrown(err); exception != nil {
		return &host.List{Class: host.TryClass, Thrown: exception}, nil
	}
	return &host.List{Class: host.TryClass, Items: []Value{v}}, err
}
