package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tableplay/core/api"
	"tableplay/core/release"
	"tableplay/internal/check"
)

// checkResult is what check prints, in any form.
type checkResult struct {
	Summary check.Summary `json:"summary"`
	Jobs    []check.Job   `json:"jobs"`
	locale  api.Locale
	quiet   bool
}

func (r *checkResult) say(english, chinese string, args ...any) string {
	return check.Say(r.locale, english, chinese, args...)
}

var checkFormats = map[string]func(*checkResult, io.Writer) error{
	"text": (*checkResult).writeText, "sarif": (*checkResult).writeSARIF, "github": (*checkResult).writeAnnotations,
	"json": func(r *checkResult, out io.Writer) error { return writeIndented(out, r) },
}

func writeIndented(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

func newCheckCommand() *cobra.Command {
	var files projectFlags
	var options check.Options
	var format, failOn, locale string
	var quiet bool
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Plan every job of a project with no data, and report what Flink would refuse",
		Long: `Plan every .sql script and every Java or Scala job under the paths, with no data. It reports Flink's refusals and
tableplay's advice, and for each insert the changelog mode, the upsert key and the state.

A comment "tableplay: ignore CODE" silences one code on its line, or in the statement below it.

Exit status: 0 Flink accepts every job, 1 it refuses one, 2 bad usage, 3 some part could not be checked.`,
		Example: `  tableplay check .
  tableplay check --flink ` + release.Latest.String() + ` src/main
  tableplay check --init tables.sql --var env=prod --format github jobs`,
		RunE: func(command *cobra.Command, paths []string) error {
			write := checkFormats[format]
			switch {
			case len(paths) == 0 || slices.Contains(paths, "-"):
				return fmt.Errorf("give the files or folders to check, such as . for this one; see %s --help", command.CommandPath())
			case write == nil:
				return fmt.Errorf("--format %s: the forms are text, json, sarif and github", format)
			case !slices.Contains([]check.Level{check.Error, check.Unchecked, check.Warning}, check.Level(failOn)):
				return fmt.Errorf("--fail-on %s: the levels are error, unchecked and warning", failOn)
			}
			if err := checkRelease(options.Release); err != nil {
				return err
			}
			opened, err := files.open(paths...)
			if err != nil {
				return err
			}
			// The collector, which is otherwise lazy, then works harder as a large project nears this.
			const softMemoryLimit = 700 << 20
			debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), softMemoryLimit))
			options.Locale, options.Clock = api.ParseLocale(cmp.Or(locale, environmentLocale())), time.Now().UnixMilli()
			jobs := check.Jobs(opened, options)
			if len(jobs) == 0 {
				return noJobIn(strings.Join(paths, ", "))
			}
			result := &checkResult{Summary: check.Summarise(jobs), Jobs: jobs, locale: options.Locale, quiet: quiet}
			out := bufio.NewWriter(command.OutOrStdout())
			if err := cmp.Or(write(result, out), out.Flush()); err != nil {
				return fmt.Errorf("cannot write the result: %w", err)
			}
			return checkStatus(result.Summary, check.Level(failOn))
		},
	}
	flags := command.Flags()
	files.register(command)
	flags.StringVar(&options.Release, "flink", "", "`release` to check against: "+release.List(release.All, "or")+" (default: that of each job's build or code)")
	flags.StringVar(&format, "format", "text", "`form` of the report: text, json, sarif or github")
	flags.StringVar(&failOn, "fail-on", string(check.Unchecked), "the least `level` that fails the check: error, unchecked or warning")
	flags.StringVar(&locale, "lang", "", "`language` of explanations: en or zh (default: from LANG)")
	flags.BoolVarP(&quiet, "quiet", "q", false, "leave out of the text the notes, the assumptions and the inserts' plans")
	return command
}

func checkStatus(s check.Summary, failOn check.Level) error {
	switch {
	case s.Errors > 0, s.Warnings > 0 && failOn == check.Warning:
		return exitRejected
	case s.Unchecked > 0 && failOn != check.Error:
		return exitUnsupported
	}
	return nil
}
