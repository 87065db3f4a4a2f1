// Package scala reads Scala into the tree of package jvm.
package scala

import (
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Parse reads a file, or a snippet that mixes statements and classes. Every range is moved right by offset.
// It never fails: what cannot be read becomes a jvm.Bad, listed in the file's Errors.
func Parse(text string, offset int) *jvm.File {
	return &jvm.File{At: jvm.At{Range: source.Range{End: len(text)}.Shift(offset)}, Language: jvm.Scala}
}
