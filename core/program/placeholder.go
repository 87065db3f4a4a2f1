// Package program reads a Java or Scala program, and builds its job.
package program

import (
	"tableplay/core/diag"
	"tableplay/core/job"
)

// Build runs the program's statements.
func Build(j *job.Job) { j.Fail(diag.Unsupported("programs")) }
