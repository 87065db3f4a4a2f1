package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"tableplay/core/catalog"
	"tableplay/core/diag"
	"tableplay/core/expr"
	"tableplay/core/exprtext"
	"tableplay/core/limit"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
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
				data, err := io.ReadAll(io.LimitReader(command.InOrStdin(), limit.ProgramBytes+1))
				if err != nil {
					return describeFileError("standard input", err)
				}
				text = string(data)
			}
			if len(text) > limit.ProgramBytes {
				return fmt.Errorf("the text is longer than the limit of %d KB", limit.ProgramBytes>>10)
			}
			parse := treeParser(syntax)
			if parse == nil {
				return fmt.Errorf("--syntax %s: the syntaxes are string, java, scala and sql", syntax)
			}
			trees, failure := parse(text)
			return reportTrees(command, text, trees, failure, asJSON)
		},
	}
	command.Flags().StringVar(&syntax, "syntax", "string", "`syntax` of the text: string, java, scala or sql")
	command.Flags().BoolVar(&asJSON, "json", false, "print the trees or the error as one JSON object")
	syntaxes := cobra.FixedCompletions([]string{"string", "java", "scala", "sql"}, cobra.ShellCompDirectiveNoFileComp)
	_ = command.RegisterFlagCompletionFunc("syntax", syntaxes)
	return command
}

func treeParser(name string) func(string) ([]string, *diag.Failure) {
	if name == "sql" {
		return parseSQLTrees
	}
	syntax, known := map[string]expr.Syntax{"string": expr.String, "java": expr.Java, "scala": expr.Scala}[name]
	if !known {
		return nil
	}
	return func(text string) (trees []string, failure *diag.Failure) {
		nodes, err := exprtext.Parse(text, syntax)
		for _, n := range nodes {
			trees = append(trees, exprtext.Notation(n))
		}
		return trees, diag.AsFailure(err)
	}
}

func parseSQLTrees(text string) (trees []string, failure *diag.Failure) {
	items, err := sql.ParseSelectList(text, sql.Flink22)
	switch {
	case err != nil && err.TooDeep:
		return nil, exprtext.SyntaxFailure(&source.SyntaxError{Range: err.Range, TooDeep: true})
	case err != nil:
		return nil, diag.Reject("org.apache.flink.table.api.SqlParserException", "SQL parse failed. %s", err.Message).At(err.Range)
	}
	for _, item := range items {
		trees = append(trees, item.Tree())
	}
	return trees, nil
}

func reportTrees(command *cobra.Command, text string, trees []string, failure *diag.Failure, asJSON bool) error {
	answer := map[string]any{"trees": trees}
	var status error
	switch {
	case failure == nil:
	case failure.Verdict == diag.Rejected:
		answer, status = map[string]any{"error": map[string]string{"class": failure.Class, "message": failure.Message}}, exitRejected
	default:
		answer, status = map[string]any{"unsupported": failure.Message}, exitUnsupported
	}
	var err error
	switch {
	case asJSON:
		err = json.NewEncoder(command.OutOrStdout()).Encode(answer)
	case failure == nil:
		_, err = fmt.Fprintln(command.OutOrStdout(), strings.Join(trees, "\n"))
	default:
		_, err = fmt.Fprint(command.ErrOrStderr(), describeParseFailure(text, failure))
	}
	if err != nil {
		return err
	}
	return status
}

func describeParseFailure(text string, failure *diag.Failure) string {
	line, column := source.Position(text, failure.Range.Start)
	if failure.Text.IsZero() {
		return fmt.Sprintf("%d:%d: %v\n", line, column, failure)
	}
	description := fmt.Sprintf("%d:%d: %s\n", line, column, failure.Text.In(catalog.English))
	if failure.Class != "" {
		description += failure.Error() + "\n"
	}
	for _, fix := range failure.Fixes {
		description += "help: " + fix.Title.In(catalog.English) + "\n"
	}
	return description
}
