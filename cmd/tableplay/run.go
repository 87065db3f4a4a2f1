package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tableplay/core"
	"tableplay/core/api"
)

// rowWriter prints a table as it runs, and then what is left of the answer.
type rowWriter interface {
	core.Output
	End(answer *api.Answer) error
}

func newRunCommand() *cobra.Command {
	var flags programFlags
	var asJSON, showMapping, showConsole, showLate bool
	var format string
	command := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a SQL script or a Java or Scala program, and print its table or Flink's error",
		Long: `Run a .sql script, a .java or .scala snippet or whole file, or a share link; - reads standard input.
It prints the changelog of the variable result, else of the last table printed or converted, else of the last one built.`,
		Example: `  tableplay run Job.java
  tableplay run --stream orders=orders.json job.sql
  tableplay run --flink 1.11 --stream lines=sensors.txt Job.scala
  tableplay run --format csv Job.java > result.csv`,
		Args: exactly(1, "the program to run"),
		RunE: func(command *cobra.Command, args []string) error {
			go core.Prepare()
			out := bufio.NewWriter(command.OutOrStdout())
			if asJSON {
				format = "json"
			}
			request, err := flags.request(args[0], command.InOrStdin())
			if err != nil {
				return reportBadInput(out, format == "json", err)
			}
			writer, err := newRowWriter(format, out, showConsole)
			if err != nil {
				return err
			}
			// The rows go to the writer, so the answer need not list them too.
			request.Detail, request.MaxRows = showConsole, 1
			if !showLate && format != "json" {
				request.MaxLate = 1
			}
			answer := core.Stream(request, writer)
			if err := errors.Join(writer.End(answer), out.Flush()); err != nil {
				return fmt.Errorf("cannot write the result: %w", err)
			}
			if format != "json" {
				report := newReport(command.ErrOrStderr(), flags.paths, request)
				if showMapping {
					report.mappings(answer)
				}
				report.diagnostics(answer)
				report.assumptions(answer)
				if showLate {
					report.lateRecords(answer)
				}
			}
			return statusOf(answer.Outcome)
		},
	}
	flags.register(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print the whole answer as one JSON object, on failure too")
	command.Flags().StringVar(&format, "format", "table", "`form` of the rows: table, csv or jsonl")
	command.Flags().BoolVar(&showMapping, "mapping", false, "show how fields, a payload's keys and an insert's query became columns")
	command.Flags().BoolVar(&showLate, "late", false, "list every record that was dropped as late")
	command.Flags().BoolVar(&showConsole, "console", false, "print what the job itself would print, in place of the table")
	return command
}

func newRowWriter(format string, out io.Writer, console bool) (rowWriter, error) {
	switch {
	case format == "json":
		return &jsonWriter{out: out}, nil
	case console:
		return consoleWriter{out}, nil
	case format == "table":
		return &gridWriter{out: out}, nil
	case format == "csv" || format == "jsonl":
		return &fileWriter{out: out, format: format}, nil
	}
	return nil, fmt.Errorf("--format %s: the forms are table, csv and jsonl", format)
}

// reportBadInput keeps the promise that --json prints one object whatever happens.
func reportBadInput(out *bufio.Writer, asJSON bool, cause error) error {
	if !asJSON {
		return cause
	}
	diagnostic := api.Diagnostic{Severity: api.SeverityError, Code: "bad-request", Message: cause.Error(), Fixes: []api.Fix{}}
	answer := &api.Answer{Outcome: api.BadInput, Diagnostics: []api.Diagnostic{diagnostic}}
	return errors.Join((&jsonWriter{out: out}).End(answer), out.Flush(), cause)
}
