package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"tableplay/core"
	"tableplay/core/api"
)

// bestMatches is how many entries a stack trace gets, since a message can have several causes.
const bestMatches = 2

func newExplainCommand() *cobra.Command {
	var locale string
	command := &cobra.Command{
		Use:   "explain [CODE|MESSAGE|-]",
		Short: "Explain an error code, or a stack trace from Flink",
		Long:  "Explain an error, given its code, Flink's message, or a stack trace on standard input. Without an argument, list the codes.",
		Example: `  tableplay explain not-a-pojo
  tableplay explain - < taskmanager.log`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			locale = cmp.Or(locale, environmentLocale())
			text := &strings.Builder{}
			if len(args) == 0 {
				for _, entry := range core.Lookup(api.LookupRequest{Locale: locale}).Entries {
					fmt.Fprintf(text, "%-32s %s\n", entry.Code, entry.Title)
				}
			} else if err := explain(text, locale, args[0], command.InOrStdin()); err != nil {
				return err
			}
			_, err := io.WriteString(command.OutOrStdout(), text.String())
			return err
		},
	}
	command.Flags().StringVar(&locale, "lang", "", "`language` of explanations: en or zh (default: from LANG)")
	return command
}

func explain(text *strings.Builder, locale, subject string, stdin io.Reader) error {
	if subject == "-" {
		trace, err := io.ReadAll(io.LimitReader(stdin, api.MaxProgramBytes))
		if err != nil {
			return err
		}
		subject = string(trace)
	}
	if strings.TrimSpace(subject) == "" {
		return errors.New("there is nothing to explain: the text is empty")
	}
	entries := core.Lookup(api.LookupRequest{Trace: subject, Locale: locale}).Entries
	if len(entries) == 0 {
		return errors.New("no code or known exception matches; `tableplay explain` lists the codes")
	}
	indent := func(code string) string { return "    " + strings.ReplaceAll(strings.TrimSpace(code), "\n", "\n    ") }
	for _, entry := range entries[:min(len(entries), bestMatches)] {
		fmt.Fprintf(text, "%s: %s\n\n%s\n\n", entry.Code, entry.Title, entry.About)
		if entry.Failing != "" {
			fmt.Fprintf(text, "✗ Flink %s\n%s\n\n✓\n%s\n\n", entry.Release, indent(entry.Failing), indent(entry.Mended))
		}
	}
	return nil
}
