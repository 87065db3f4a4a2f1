package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"tableplay/core"
	"tableplay/core/api"
)

func newFixCommand() *cobra.Command {
	var flags programFlags
	command := &cobra.Command{
		Use:   "fix FILE",
		Short: "Print a program with the first fix for its error made",
		Long: `Print a program with the first fix for its error made. The file itself is left as it is.
A program that runs is printed unchanged. If there is no fix, the error is printed instead.`,
		Example: "  tableplay fix Job.java > Fixed.java",
		Args:    exactly(1, "the program to fix"),
		RunE: func(command *cobra.Command, args []string) error {
			request, err := flags.request(args[0], command.InOrStdin())
			if err != nil {
				return err
			}
			request.MaxRows = 1
			answer := core.Run(request)
			if answer.Outcome == api.Ran {
				command.PrintErrln("The program runs, so there is nothing to fix.")
			} else if request, err = firstFix(command, flags.program, request, answer); err != nil {
				newReport(command.ErrOrStderr(), flags.paths, request).diagnostics(answer)
				return err
			}
			return flags.program.print(command.OutOrStdout(), request.Program)
		},
	}
	flags.register(command)
	return command
}

// editsText reports whether a fix can be printed, which a mere switch of release cannot.
func editsText(fix api.Fix) bool { return len(fix.Edits) > 0 }

// firstFix makes the first fix that edits the program.
func firstFix(command *cobra.Command, program *sourceFile, request api.Request, answer *api.Answer) (api.Request, error) {
	for _, fix := range answer.Diagnostics[0].Fixes {
		fix.Edits = program.respell(fix.Edits)
		fixed, ok := core.Apply(request, fix)
		if !ok || !editsText(fix) {
			continue
		}
		command.PrintErrln("Fixed:", printable(fix.Title))
		if fix.Mode != "" {
			command.PrintErrf("Run it with --mode %s.\n", fix.Mode)
		}
		if fix.Release != "" {
			command.PrintErrf("Run it with --flink %s.\n", fix.Release)
		}
		for i, file := range fixed.Files {
			if file.Text != request.Files[i].Text {
				command.PrintErr(printable(fmt.Sprintf("The fix changes %s to:\n%s\n", file.Name, file.Text)))
			}
		}
		return fixed, nil
	}
	command.PrintErrln("tableplay knows no edit that mends this:")
	return request, statusOf(answer.Outcome)
}
