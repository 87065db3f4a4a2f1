package main

import (
	"bytes"
	"encoding/json"
	"io"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/internal/tableau"
)

// gridWriter prints rows as Flink does.
type gridWriter struct {
	out  io.Writer
	grid *tableau.Grid
}

func (w *gridWriter) Begin(r release.Release, columns []types.Field, _ []api.Column) error {
	shown := make([]types.Field, len(columns))
	for i, column := range columns {
		shown[i] = types.Field{Name: printable(column.Name), Type: column.Type}
	}
	w.grid = tableau.New(w.out, r, shown, true)
	return nil
}

func (w *gridWriter) Change(change api.Change) error {
	for _, cell := range change.Values {
		if cell != nil {
			*cell = printable(*cell)
		}
	}
	return w.grid.Row(change.Kind, change.Values)
}

func (w *gridWriter) End(answer *api.Answer) error {
	if answer.Outcome != api.Ran {
		return nil
	}
	return w.grid.Close()
}

// consoleWriter prints only what the job itself would.
type consoleWriter struct{ out io.Writer }

func (consoleWriter) Begin(release.Release, []types.Field, []api.Column) error { return nil }
func (consoleWriter) Change(api.Change) error                                  { return nil }

func (w consoleWriter) End(answer *api.Answer) error {
	_, err := io.WriteString(w.out, printable(answer.Console))
	return err
}

// fileWriter prints rows as CSV or JSON Lines.
type fileWriter struct {
	out    io.Writer
	format string
	writer core.ChangelogWriter
}

func (w *fileWriter) Begin(_ release.Release, _ []types.Field, schema []api.Column) error {
	w.writer = core.NewChangelogWriter(w.out, w.format, schema)
	return nil
}

func (w *fileWriter) Change(change api.Change) error {
	return w.writer.Write(change.Kind, change.Values)
}

func (w *fileWriter) End(*api.Answer) error {
	if w.writer == nil {
		return nil
	}
	return w.writer.Flush()
}

// heldRows is how many rows the JSON waits for, so that a short job that fails has none.
const heldRows = 10_000

// jsonWriter prints the answer as one object. A long changelog goes out first, as it comes.
type jsonWriter struct {
	out       io.Writer
	held      []api.Change
	streaming bool
}

func (w *jsonWriter) Begin(release.Release, []types.Field, []api.Column) error {
	w.held = []api.Change{}
	return nil
}

func (w *jsonWriter) Change(change api.Change) error {
	if w.streaming {
		return w.write(",", change, 0, 0)
	}
	w.held = append(w.held, change)
	if len(w.held) < heldRows {
		return nil
	}
	w.streaming = true
	return w.write(`{"rows":`, w.held, 0, len("]"))
}

func (w *jsonWriter) End(answer *api.Answer) error {
	var err error
	if w.streaming {
		err = w.write("],", answer, len("{"), 0)
	} else {
		if answer.Outcome == api.Ran {
			answer.Rows = w.held
		}
		err = w.write("", answer, 0, 0)
	}
	if err == nil {
		_, err = io.WriteString(w.out, "\n")
	}
	return err
}

// write prints a prefix, and then a value's JSON less so many bytes at each end.
func (w *jsonWriter) write(prefix string, v any, head, tail int) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		return err
	}
	_, err := io.WriteString(w.out, prefix+string(encoded.Bytes()[head:encoded.Len()-tail-len("\n")]))
	return err
}
