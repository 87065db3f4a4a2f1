package diag

import (
	"errors"
	"fmt"

	"tableplay/core/api"
	"tableplay/grammar/source"
)

// Verdict says who stopped the program.
type Verdict uint8

// The verdicts. Only Rejected speaks for Flink.
const (
	Rejected Verdict = iota
	NotSupported
	PastLimit
	BadInput
)

// Stage is when Flink fails.
type Stage string

// The stages: in the compiler, in a statement, in execute(), and in the running job.
const (
	Compile Stage = "compile"
	Build   Stage = "build"
	Plan    Stage = "plan"
	Run     Stage = "run"
)

// The exceptions that Flink throws most.
const (
	ValidationException = "org.apache.flink.table.api.ValidationException"
	TableException      = "org.apache.flink.table.api.TableException"
)

// Exception is a Java exception.
type Exception struct{ Class, Message string }

// Failure is the reason that a part of a program has no result. Functions return it as an error.
type Failure struct {
	Note
	Verdict Verdict
	// Stage is Build unless the one who raises the failure, or catches it on its way up, says otherwise.
	Stage Stage
	// Exception is Flink's, word for word. For the other verdicts Message is our own text, in English.
	Exception
	// Cause is the innermost exception, where that is another.
	Cause *Exception
	// Thrown is the call whose line a stack trace would name. The interpreter fills it in.
	Thrown source.Range
	// MissingField is the field or column that was not found, if that is the failure.
	MissingField string
	// NoOverload marks a function of the program's that has no method for the types of its arguments.
	NoOverload bool
	// Check is set where another stage has to know which one failed.
	Check Check
	// OfOneTest marks the failure of a test method, which leaves the other tests of its class to run.
	OfOneTest bool
}

func (f *Failure) Error() string {
	if f.Class == "" {
		return f.Message
	}
	return f.Class + ": " + f.Message
}

// Reject returns Flink's refusal with an exception of the given class.
func Reject(class, format string, args ...any) *Failure {
	return &Failure{Note: Note{Severity: Error}, Stage: Build, Exception: Exception{class, fmt.Sprintf(format, args...)}}
}

// Validation returns Flink's refusal with a ValidationException.
func Validation(format string, args ...any) *Failure {
	return Reject(ValidationException, format, args...)
}

// Table returns Flink's refusal with a TableException.
func Table(format string, args ...any) *Failure { return Reject(TableException, format, args...) }

// CompileError returns the compiler's refusal, in its words.
func CompileError(format string, args ...any) *Failure {
	return Reject("", format, args...).During(Compile)
}

// Unsupported says that tableplay lacks something, named as code: "ML_PREDICT", "AsyncDataStream.orderedWait".
// Explain can put a fuller sentence in place of the general one.
func Unsupported(format string, args ...any) *Failure {
	what := fmt.Sprintf(format, args...)
	return &Failure{
		Note:    Note{Severity: Warning, Text: Say("unsupported", "what", what)},
		Verdict: NotSupported, Exception: Exception{Message: what},
	}
}

// OverLimit says that the request is past one of tableplay's limits.
func OverLimit(text Text) *Failure { return ours(PastLimit, text) }

// Invalid says that the request or its sample data cannot be read.
func Invalid(text Text) *Failure { return ours(BadInput, text) }

func ours(verdict Verdict, text Text) *Failure {
	return &Failure{Note: Note{Severity: Error, Text: text}, Verdict: verdict, Exception: Exception{Message: text.In(api.English)}}
}

// AsFailure returns the failure that err is, or nil for nil. Any other error is a fault of ours, never Flink's verdict.
func AsFailure(err error) *Failure {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	return Unsupported("%v", err)
}

// At sets the range to underline, unless a narrower one was set on the way up.
func (f *Failure) At(r source.Range) *Failure {
	if f.Range.IsZero() {
		f.Range = r
	}
	return f
}

// During sets the stage.
func (f *Failure) During(stage Stage) *Failure {
	f.Stage = stage
	return f
}

// Explain sets our explanation, and with it the code. The arguments are those of [Say].
func (f *Failure) Explain(key string, args ...any) *Failure {
	f.Text = Say(key, args...)
	return f
}

// CausedBy sets the innermost exception.
func (f *Failure) CausedBy(class, format string, args ...any) *Failure {
	f.Cause = &Exception{class, fmt.Sprintf(format, args...)}
	return f
}

// Wrap puts another exception round Flink's, keeping the explanation. Our own verdicts pass unchanged.
func (f *Failure) Wrap(class, format string, args ...any) *Failure {
	if f.Verdict != Rejected {
		return f
	}
	if f.Cause == nil {
		inner := f.Exception
		f.Cause = &inner
	}
	f.Exception = Exception{class, fmt.Sprintf(format, args...)}
	return f
}

// See adds a related place.
func (f *Failure) See(at source.Range, label Text) *Failure {
	f.Note.See(at, label)
	return f
}

// UserFunction returns the refusal to run a function that the program defines.
func UserFunction(name string) *Failure {
	return Unsupported("the user-defined function %s", name).Explain("user-function", "name", name)
}
