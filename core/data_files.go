package core

import (
	"io"

	"tableplay/core/api"
	"tableplay/core/internal/sample"
)

// ChangelogWriter writes a changelog as a file.
type ChangelogWriter interface {
	Write(kind string, values []*string) error
	Flush() error
}

// NewChangelogWriter returns a writer of the format "csv" or "jsonl".
func NewChangelogWriter(out io.Writer, format string, schema []api.Column) ChangelogWriter {
	return sample.NewWriter(out, format, schema, true)
}

// StreamText returns a stream's data as text. It stops reading once it has more than most bytes.
func StreamText(input api.StreamInput, most int) (string, error) { return sample.Text(input, most) }

// NewTableWriter returns a writer of CSV without row kinds.
func NewTableWriter(out io.Writer, schema []api.Column) ChangelogWriter {
	return sample.NewWriter(out, "csv", schema, false)
}

// Unguard removes the apostrophe that a writer of CSV puts before text which a spreadsheet would take for a formula.
func Unguard(cell string) string { return sample.Unguard(cell) }
