package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/release"
)

func newExportCommand() *cobra.Command {
	var flags programFlags
	command := &cobra.Command{
		Use:   "export FILE DIR",
		Short: "Write a Maven project that runs the job on real Flink",
		Long: `Write a Maven project with the program and its sample data, for Flink ` + release.List(release.DSLAlone.Releases(), "or") + `.
A program for 1.11 is migrated first. DIR must be new or empty.`,
		Example: "  tableplay export --stream orders=orders.csv Job.java job\n  cd job && mvn -q compile exec:exec",
		Args:    exactly(2, "the program and a folder for the project"),
		RunE: func(command *cobra.Command, args []string) error {
			request, err := flags.request(args[0], command.InOrStdin())
			if err != nil {
				return err
			}
			if entries, _ := os.ReadDir(args[1]); len(entries) > 0 {
				return fmt.Errorf("%s is not empty; name a new folder, so that nothing is overwritten", args[1])
			}
			project, err := core.Export(request)
			if refusal, ok := errors.AsType[*core.ExportError](err); ok {
				command.PrintErrln("tableplay:", printable(refusal.Reason))
				return statusOf(refusal.Outcome)
			}
			if err == nil {
				err = writeProject(args[1], project)
			}
			if err == nil {
				command.PrintErrf("Wrote %d files to %s. Run the job there with: mvn -q compile exec:exec\n", len(project.Files), args[1])
			}
			return err
		},
	}
	flags.register(command)
	return command
}

func writeProject(folder string, project api.Project) error {
	for _, file := range project.Files {
		path := filepath.Join(folder, filepath.FromSlash(file.Name))
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(file.Text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
