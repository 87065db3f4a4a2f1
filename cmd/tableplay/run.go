package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"tableplay/core"
)

func newRunCommand() *cobra.Command {
	var flags programFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "run FILE",
		Short: "Run a Java or Scala program",
		Args:  cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			request, err := flags.request(args[0], command.InOrStdin())
			if err != nil {
				return err
			}
			return json.NewEncoder(command.OutOrStdout()).Encode(core.Run(request))
		},
	}
	flags.register(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print the answer as one JSON object")
	return command
}
