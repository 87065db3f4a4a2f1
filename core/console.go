package core

import (
	"errors"
	"strings"

	"tableplay/core/internal/bind/streambind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
	"tableplay/core/internal/runtime/exec"
	"tableplay/core/internal/stored"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/internal/tableau"
)

// The console shows so many lines of each print, and stops at so many bytes in all.
const (
	consoleLines = 500
	consoleBytes = 4 << 20
)

var errEnoughLines = errors.New("the console is full")

// printConsole returns what the job would print. Each print is a run of its own.
func (r *run) printConsole() string {
	j := r.job
	request := j.Request
	quiet := *request
	quiet.Detail, quiet.Trace, quiet.Inspect = false, false, nil
	notes := len(j.Notes)
	j.Request = &quiet
	// The warnings of a run belong to the table that is shown.
	defer func() { j.Request, j.Notes, j.Console = request, j.Notes[:notes], nil }()

	var console strings.Builder
	// A function that feeds several prints runs once on Flink, so its output is kept only in the first run that reaches it.
	printedIn := map[source.Range]int{}
	for i, entry := range j.Prints {
		lines := 0
		room := func() error {
			if lines++; lines > consoleLines || console.Len() > consoleBytes {
				return errEnoughLines
			}
			return nil
		}
		functionLines := 0
		j.Console = func(at source.Range, text string) {
			if first, printed := printedIn[at]; (!printed || first == i) && functionLines < consoleLines && console.Len() <= consoleBytes {
				printedIn[at], functionLines = i, functionLines+1
				console.WriteString(text)
			}
		}
		console.WriteString(entry.Text)
		var err error
		switch {
		case entry.Sink != nil && entry.Sink.Kind == logical.Insert:
			err = stored.Run(j, entry.Sink, func() error { return printInserted(j, entry, &console, room) })
		case entry.Sink != nil:
			err = stored.Run(j, entry.Sink, func() error { return printTable(j, entry.Sink, &console, room) })
		case entry.Stream != nil:
			whole := &logical.Sink{Input: &logical.Scan{Stream: entry.Stream}}
			err = stored.Run(j, whole, func() error { return printStream(j, entry, &console, room) })
		}
		if failure, failed := errors.AsType[*diag.Failure](err); failed {
			err = withdrawUnfounded(j, failure)
		}
		switch failure, failed := errors.AsType[*diag.Failure](err); {
		case errors.Is(err, errEnoughLines):
			console.WriteString(j.Say("console.cut", "lines", lines-1) + "\n")
		case failed && failure.Verdict == diag.Rejected:
			if r.failure == nil || r.failure.Exception != failure.Exception {
				j.Fail(failure)
			}
			return console.String() + failure.Error() + "\n"
		case failed:
			console.WriteString(j.Say("console.unknown", "what", failure.Message) + "\n")
		}
	}
	return console.String()
}

func printStream(j *job.Job, entry catalog.Print, console *strings.Builder, room func() error) error {
	return exec.RunStream(j.Runtime(), entry.Stream, func(element logical.Element) error {
		line, err := entry.Format(element)
		if err = errors.Join(err, room()); err == nil {
			console.WriteString(line + "\n")
		}
		return err
	})
}

func printInserted(j *job.Job, entry catalog.Print, console *strings.Builder, room func() error) error {
	pipeline, err := rules.Plan(j.Session, j.Log, entry.Sink)
	if err != nil {
		return err
	}
	printer := valuePrinter(j)
	_, err = exec.Run(j.Runtime(), pipeline, func(kind value.RowKind, row value.Row) error {
		line := printer.JavaRow(kind, row, entry.Sink.Input.Info().Columns)
		if !j.Has(release.RowKindInToString) {
			line = kind.String() + "(" + line + ")"
		}
		if entry.Label != "" {
			line = entry.Label + "> " + line
		}
		if err := room(); err != nil {
			return err
		}
		console.WriteString(line + "\n")
		return nil
	})
	return err
}

func printTable(j *job.Job, sink *logical.Sink, console *strings.Builder, room func() error) error {
	pipeline, err := rules.Plan(j.Session, j.Log, sink)
	if err != nil {
		return err
	}
	printer := streambind.NewPrinter(j.Context(), sink, valuePrinter(j))
	values, _ := sink.Input.(*logical.Values)
	if values != nil && values.Label == "EXPLAIN" {
		console.WriteString(values.Rows[0][0].Value.Str())
		return room()
	}
	showsKind := j.Has(release.PrintShowsRowKind) && (values == nil || !values.Listing) && !j.InBatch()
	grid := tableau.New(console, j.Release, sink.Input.Info().Columns, showsKind)
	_, err = exec.Run(j.Runtime(), pipeline, func(kind value.RowKind, row value.Row) error {
		if err := errors.Join(printer.Check(row), room()); err != nil {
			return err
		}
		return grid.Row(kind.String(), printer.Print(row))
	})
	if err != nil {
		return err
	}
	return grid.Close()
}
