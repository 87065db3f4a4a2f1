package interp

import (
	"errors"
	"fmt"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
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
	failure.At(x.Range)
	if failure.Thrown.IsZero() {
		failure.Thrown = x.Range
	}
	return nil, failure
}

// thrown returns the exception that an error is, if the program could catch it.
func thrown(err error) *host.Exception {
	if failure, ok := errors.AsType[*diag.Failure](err); ok && failure.Verdict == diag.Rejected &&
		failure.Because(diag.Thrown) {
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

// nullUse returns the exception of using null, worded as Java 14 and later do where the variable's type is at hand.
func (in *Interpreter) nullUse(x jvm.Expr, s *scope, action func(class string) string) *diag.Failure {
	failure := host.NullPointer().At(x.Span())
	path, named := jvm.Dotted(x)
	if !named || in.scala {
		return failure
	}
	failure.Explain("exception-in-code.named-null", "name", path)
	found, _, _ := in.findSlot(path, s)
	if selection, ok := x.(*jvm.Select); ok {
		owner, _ := in.qualifier(selection.X, s) // only names, so evaluating them again does nothing
		found, _ = fieldSlot(owner, selection.Name.Name)
	}
	if found.typ != nil && in.Job.Has(release.HelpfulNullPointers) {
		failure.Message = fmt.Sprintf(`Cannot %s because "%s" is null`, action(found.typ.Name), path)
	}
	return failure
}

func (in *Interpreter) nullUnboxed(x jvm.Expr, s *scope) *diag.Failure {
	return in.nullUse(x, s, func(class string) string { return fmt.Sprintf(`invoke "%s.%sValue()"`, class, host.Unbox(class)) })
}

func (in *Interpreter) nullReceiver(c *host.Call, s *scope) *diag.Failure {
	brief := func(class string) string {
		if class == host.StringClass || class == host.ObjectClass {
			return typeinfo.SimpleName(class)
		}
		return class
	}
	switch x := c.Syntax.(type) {
	case *jvm.Select:
		return in.nullUse(x.X, s, func(string) string { return fmt.Sprintf(`read field "%s"`, c.Name) })
	case *jvm.Call:
		params := strings.ReplaceAll(c.ArgTypes(brief), ",", ", ")
		if c.Name == "equals" {
			params = "Object"
		}
		if x.X != nil {
			return in.nullUse(x.X, s, func(class string) string {
				return fmt.Sprintf(`invoke "%s.%s(%s)"`, brief(class), c.Name, params)
			})
		}
	}
	return host.NullPointer().At(c.ReceiverRange)
}
