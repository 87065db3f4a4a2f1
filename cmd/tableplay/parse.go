package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"tableplay/core"
	"tableplay/core/api"

	"github.com/spf13/cobra"
)

func newParseCommand() *cobra.Command {
	var syntax string
	var asJSON bool
	command := &cobra.Command{
		Use:   "parse TEXT",
		Short: "Print the trees of a list of expressions",
		Long:  "Print the trees of a list of expressions, one a line. With - as the text, read standard input.",
		Example: `  tableplay parse 'a || b && c, price.avg as mean'
  tableplay parse --syntax java '$("price").plus(1)'`,
		Args: exactly(1, "the expressions, in quotes"),
		RunE: func(command *cobra.Command, args []string) error {
			text := args[0]
			if text == "-" {
				// Not readSource: a byte order mark is part of the expression, and Flink rejects it.
				data, err := io.ReadAll(io.LimitReader(command.InOrStdin(), api.MaxProgramBytes+1))
				if err != nil {
					return describeFileError("standard input", err)
				}
				text = string(data)
			}
			if len(text) > api.MaxProgramBytes {
				return fmt.Errorf("the text is longer than the limit of %d KB", api.MaxProgramBytes>>10)
			}
			parsed, err := core.ParseExpressions(text, syntax)
			if err != nil {
				return fmt.Errorf("--syntax %s: %w", syntax, err)
			}
			return reportTrees(command, parsed, asJSON)
		},
	}
	command.Flags().StringVar(&syntax, "syntax", "string", "`syntax` of the text: string, java, scala or sql")
	command.Flags().BoolVar(&asJSON, "json", false, "print the trees or the error as one JSON object")
	syntaxes := cobra.FixedCompletions([]string{"string", "java", "scala", "sql"}, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc("syntax", syntaxes)
	return command
}

func reportTrees(command *cobra.Command, parsed core.Parsed, asJSON bool) error {
	answer := map[string]any{"trees": parsed.Trees}
	var status error
	switch {
	case parsed.Error != nil:
		answer, status = map[string]any{"error": map[string]string{"class": parsed.Error.Class, "message": parsed.Error.Message}}, exitRejected
	case parsed.Unsupported != "":
		answer, status = map[string]any{"unsupported": parsed.Unsupported}, exitUnsupported
	}
	var err error
	switch {
	case asJSON:
		err = json.NewEncoder(command.OutOrStdout()).Encode(answer)
	case status == nil:
		_, err = fmt.Fprintln(command.OutOrStdout(), strings.Join(parsed.Trees, "\n"))
	default:
		_, err = fmt.Fprint(command.ErrOrStderr(), parsed.Explanation)
	}
	if err != nil {
		return err
	}
	return status
}
