// Command tableplay runs Flink Table API programs without Flink, and serves the playground.
// Each command has a file of its name; start at run.go.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"tableplay/core/api"
	"tableplay/core/release"
)

// version is set by the Makefile.
var version = "dev"

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

const (
	exitRejected    exitStatus = 1
	exitBadInput    exitStatus = 2
	exitUnsupported exitStatus = 3
)

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// statusOf returns the exit status of an outcome, or nil for success.
func statusOf(outcome api.Outcome) error {
	switch outcome {
	case api.Ran:
		return nil
	case api.Rejected:
		return exitRejected
	case api.Unsupported, api.OverLimit:
		return exitUnsupported
	}
	return exitBadInput
}

// exactly is cobra.ExactArgs, with a message that says what the arguments are.
func exactly(count int, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) != count {
			return fmt.Errorf("give %s, and no other argument; see %s --help", what, command.CommandPath())
		}
		return nil
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "tableplay",
		Short: "Run Apache Flink Table API programs on sample data, without Flink",
		Long: `tableplay answers as Flink ` + release.List(release.All, "or") + ` would: the schema, the changelog or the exception, explained.

Exit status: 0 the program ran, 1 Flink rejects it, 2 bad usage or input, 3 tableplay does not support it.`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		newRunCommand(), newCheckCommand(), newFixCommand(), newExplainCommand(), newParseCommand(),
		newMigrateCommand(), newExportCommand(), newLinkCommand(), newServeCommand(),
	)
	root.AddCommand(newTestCommand())
	root.AddCommand(newLSPCommand())
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})
	return root
}

func main() {
	// Most runs are over before a collection would pay.
	debug.SetGCPercent(400)
	err := newRootCommand().Execute()
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "tableplay:", err)
		os.Exit(int(exitBadInput))
	}
}
