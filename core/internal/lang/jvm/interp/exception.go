package interp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
)

// exceptionParents holds the parent of each exception whose parent is not RuntimeException, or for an error Error.
var exceptionParents = map[string]string{
	"Exception": "Throwable", "Error": "Throwable", "RuntimeException": "Exception", "IOException": "Exception",
	"ParseException": "Exception", "InterruptedException": "Exception", "SQLException": "Exception", "TimeoutException": "Exception",
	"ExecutionException": "Exception", "CloneNotSupportedException": "Exception", "FlinkException": "Exception",
	"FileNotFoundException": "IOException", "UnsupportedEncodingException": "IOException", "JsonProcessingException": "IOException",
	"JsonParseException": "JsonProcessingException", "NumberFormatException": "IllegalArgumentException",
	"PatternSyntaxException": "IllegalArgumentException", "IllegalFormatException": "IllegalArgumentException",
	"IllegalFormatConversionException": "IllegalFormatException", "MissingFormatArgumentException": "IllegalFormatException",
	"UnknownFormatConversionException": "IllegalFormatException", "DateTimeParseException": "DateTimeException",
	"ZoneRulesException": "DateTimeException", "UnsupportedTemporalTypeException": "DateTimeException",
	"ArrayIndexOutOfBoundsException": "IndexOutOfBoundsException", "StringIndexOutOfBoundsException": "IndexOutOfBoundsException",
	"MatchError": "RuntimeException",
}

func isThrowable(class string) bool {
	return strings.HasSuffix(class, "Exception") || strings.HasSuffix(class, "Error") || typeinfo.SimpleName(class) == "Throwable"
}

func exceptionIsA(class, ancestor string) bool {
	class, ancestor = typeinfo.SimpleName(class), typeinfo.SimpleName(ancestor)
	for class != ancestor && class != "Throwable" {
		parent := "RuntimeException"
		if strings.HasSuffix(class, "Error") {
			parent = "Error"
		}
		class = cmp.Or(exceptionParents[class], parent)
	}
	return class == ancestor
}

func asException(v Value) *host.Exception {
	if o, ok := v.(*object); ok {
		return o.exception
	}
	exception, _ := v.(*host.Exception)
	return exception
}

// newException makes an exception from a message, a cause, or both.
func newException(class string, args []host.Arg) *host.Exception {
	if !strings.Contains(class, ".") {
		class = "java.lang." + class
	}
	made, message := &host.Exception{IsMade: true}, ""
	for i, arg := range args {
		if i == 0 && arg.Value != nil {
			made.HasMessage, message = true, host.ToString(arg.Value)
		}
		if asException(arg.Value) != nil {
			made.Cause = arg.Value
		}
	}
	made.Failure = host.Throw(class, "%s", message)
	if cause := asException(made.Cause); cause != nil {
		made.Failure.Cause = cmp.Or(cause.Failure.Cause, &cause.Failure.Exception)
	}
	return made
}

func (in *Interpreter) execThrow(x *jvm.Throw, s *scope) (Value, error) {
	v, err := in.eval(x.X, s)
	if err != nil {
		return nil, err
	}
	failure := host.NullPointer()
	if exception := asException(v); exception != nil {
		failure, in.lastThrown = exception.Failure, exception
	} else if unknown, ok := v.(*host.Unknown); ok {
		failure = unknown.Err()
	} else if v != nil { // of a class whose parent is out of sight
		failure = diag.Unsupported("throw %s", typeinfo.SimpleName(host.ClassOf(v)))
	}
	failure.At(x.Range)
	if failure.Thrown.IsZero() {
		failure.Thrown = x.Range
	}
	return nil, failure
}

// thrown returns the exception that an error is, if the program could catch it.
func (in *Interpreter) thrown(err error) *host.Exception {
	failure, ok := errors.AsType[*diag.Failure](err)
	switch {
	case !ok || failure.Verdict != diag.Rejected || !failure.Because(diag.Thrown):
		return nil
	case in.lastThrown != nil && in.lastThrown.Failure == failure:
		return in.lastThrown
	}
	return &host.Exception{Failure: failure}
}

// closeResources closes those of a try statement that are the program's own, last first. An earlier exception wins.
func (in *Interpreter) closeResources(resources []variable, err error) error {
	carried, label := in.carried, in.label
	for _, resource := range slices.Backward(resources) {
		if o, ok := resource.value.(*object); ok && o.Has("close") && !isFatal(err) {
			if _, failed := o.Invoke("close"); failed != nil && in.thrown(err) == nil {
				err = failed
			}
		}
	}
	in.carried, in.label = carried, label
	return err
}

func (in *Interpreter) execTry(x *jvm.Try, s *scope) (Value, error) {
	s = s.child()
	catches := min(len(x.Catches), 1)
	in.trying += catches
	v, err := in.run(x.Resources, s)
	if err == nil {
		v, err = in.exec(x.Body, s)
	}
	err = in.closeResources(s.vars, err)
	in.trying -= catches
	if exception := in.thrown(err); exception != nil {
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
	if exception := in.thrown(err); exception != nil {
		return &host.List{Class: host.TryClass, Thrown: exception}, nil
	}
	return &host.List{Class: host.TryClass, Items: []Value{v}}, err
}

// nullUse returns the exception of using null, worded as Java 14 and later do where the variable's type is at hand.
func (in *Interpreter) nullUse(x jvm.Expr, s *scope, action func(class string) string) *diag.Failure {
	failure := host.NullPointer().At(x.Span())
	if in.scala {
		return failure
	}
	x = jvm.Unparen(x)
	path, named := jvm.Dotted(x)
	subject := `"` + path + `"`
	if named {
		failure.Explain("exception-in-code.named-null", "name", path)
		if found, ok, _ := in.findSlot(jvm.RootName(x), s); ok && found.identity == nil && !found.shared {
			subject = `"this.` + path + `"`
		}
	} else if call, ok := x.(*jvm.Call); ok {
		subject = in.returnValueOf(call, s)
	}
	if t := in.staticType(x, s); t.Name != "" && len(subject) > len(`""`) && in.Job.Has(release.HelpfulNullPointers) {
		failure.Message = fmt.Sprintf("Cannot %s because %s is null", action(t.Name), subject)
	}
	return failure
}

// returnValueOf names the result of a call as the JVM does, if we know the method's erased parameters.
func (in *Interpreter) returnValueOf(call *jvm.Call, s *scope) string {
	owner, params := in.staticType(call.X, s), ""
	switch name := call.Name.Name; {
	case owner.Name == "":
		return ""
	case len(call.Args) == 0:
	case len(call.Args) == 1 && name == "get" && len(owner.Args) == 2:
		params = "Object"
	case len(call.Args) == 1 && owner.Class == nil && (name == "get" || name == "getField"):
		params = typeinfo.SimpleName(in.staticType(call.Args[0], s).Name)
	default:
		return ""
	}
	return fmt.Sprintf(`the return value of "%s.%s(%s)"`, owner.Name, call.Name.Name, params)
}

func (in *Interpreter) nullUnboxed(x jvm.Expr, s *scope) *diag.Failure {
	failure := in.nullUse(x, s, func(class string) string { return fmt.Sprintf(`invoke "%s.%sValue()"`, class, host.Unbox(class)) })
	if !isBox(in.staticType(x, s)) { // and so the message would name the box that it is cast to
		failure.Message = ""
	}
	return failure
}

// lastNullUnboxed is nullUnboxed where the expression is no longer at hand.
func (in *Interpreter) lastNullUnboxed() *diag.Failure {
	if in.lastNull.x == nil || !isBox(in.staticType(in.lastNull.x, in.lastNull.s)) {
		return host.NullPointer()
	}
	return in.nullUnboxed(in.lastNull.x, in.lastNull.s)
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
