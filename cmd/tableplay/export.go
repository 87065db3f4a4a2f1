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
	"tableplay/internal/project"
	"tableplay/internal/testcase"
)

func newExportCommand() *cobra.Command {
	var flags programFlags
	var only string
	command := &cobra.Command{
		Use:   "export FILE DIR",
		Short: "Write a Maven project that runs the job on real Flink",
		Long: `Write a Maven project with the program and its sample data, for Flink ` + release.List(release.DSLAlone.Releases(), "or") + `.
A program for 1.11 is migrated first. DIR must be new or empty.
The program's test cases, if it has any, become tests that mvn test runs on Flink.`,
		Example: "  tableplay export --stream orders=orders.csv Job.java job\n  cd job && mvn -q compile exec:exec",
		Args:    exactly(2, "the program and a folder for the project"),
		RunE: func(command *cobra.Command, args []string) error {
			if hasCases(args[0]) {
				// The cases find the job's classes beside it, as they do for the command test.
				flags.with = append(flags.with, filepath.Dir(args[0]))
			}
			request, err := flags.request(args[0], command.InOrStdin())
			if err != nil {
				return err
			}
			if entries, _ := os.ReadDir(args[1]); len(entries) > 0 {
				return fmt.Errorf("%s is not empty; name a new folder, so that nothing is overwritten", args[1])
			}
			project, next, err := exportWithCases(command, &flags, request, only)
			if refusal, ok := errors.AsType[*core.ExportError](err); ok {
				command.PrintErrln("tableplay:", printable(refusal.Reason))
				return statusOf(refusal.Outcome)
			}
			if err == nil {
				err = writeProject(args[1], project)
			}
			if err == nil {
				command.PrintErrf("Wrote %d files to %s. %s\n", len(project.Files), args[1], next)
			}
			return err
		},
	}
	flags.register(command)
	command.Flags().StringVar(&only, "case", "", "export only the test case of this `name`")
	return command
}

func hasCases(program string) bool {
	return project.LanguageOf(program) != "" && project.IsFolder(testcase.FolderOf(program))
}

// exportWithCases returns the project, and a sentence that says how to run it.
func exportWithCases(command *cobra.Command, flags *programFlags, request api.Request, only string) (api.Project, string, error) {
	program, locale := flags.paths[0], api.ParseLocale(request.Locale)
	if only == "" && !hasCases(program) {
		exported, err := core.Export(request)
		return exported, "Run the job there with: mvn -q compile exec:exec", err
	}
	suites, err := testcase.Find([]string{filepath.Join(testcase.FolderOf(program), only)})
	if err != nil {
		return api.Project{}, "", err
	}
	if len(suites) == 0 {
		return api.Project{}, "", fmt.Errorf("--case %s: %s has no such case", only, program)
	}
	exported, remarks, err := testcase.MavenProject(suites[0], request, flags.release)
	for _, remark := range remarks {
		command.PrintErrln("warning:", printable(remark.In(locale)))
	}
	return exported, testcase.Say("Run its test cases there with: mvn test", "在那里运行测试用例：mvn test").In(locale), err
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
