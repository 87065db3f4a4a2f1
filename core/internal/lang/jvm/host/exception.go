package host

import (
	"errors"
	"strconv"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
)

// Exception is a Throwable that the program holds.
type Exception struct {
	Failure *diag.Failure
	// IsMade marks one that the program made with new, and HasMessage one of those whose message is not null.
	IsMade, HasMessage bool
	Cause              Value
	// Own is the object, if the class is the program's.
	Own Instance
}

func (*Exception) JavaClass() string { return "java.lang.Throwable" }

func (e *Exception) String() string {
	if e.Failure.Message == "" {
		return e.Failure.Class
	}
	return e.Failure.Error()
}

// FailsJob returns the failure of a function as the running job reports it, which is by its innermost exception.
func FailsJob(err error) *diag.Failure {
	failure := *diag.AsFailure(err)
	if failure.Cause != nil && failure.Because(diag.Thrown) {
		failure.Exception, failure.Cause = *failure.Cause, nil
	}
	return failure.During(diag.Run)
}

// ErrExit is what a native returns to end the program, as System.exit does.
var ErrExit = errors.New("System.exit")

// Throw returns a Java exception that the program can catch.
func Throw(class, format string, args ...any) *diag.Failure {
	failure := diag.Reject(class, format, args...)
	return failure.Explain("exception-in-code", "class", typeinfo.SimpleName(class), "message", failure.Message)
}

// NullPointer returns the exception of using null as an object.
func NullPointer() *diag.Failure {
	return diag.Reject("java.lang.NullPointerException", "").Explain("exception-in-code.null")
}

// OutOfBounds returns the exception of reading an array past its end.
func (m *Machine) OutOfBounds(index int64, length int) *diag.Failure {
	failure := Throw("java.lang.ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %d", index, length)
	if !m.Job.Has(release.IndexErrorsGiveLength) {
		failure.Message = strconv.FormatInt(index, 10)
	}
	return failure
}
