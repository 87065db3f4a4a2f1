package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"tableplay/core/release"
	"tableplay/internal/lsp"
)

func newLSPCommand() *cobra.Command {
	var around projectFlags
	options := lsp.Options{Version: version, FallbackLocale: environmentLocale()}
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor as a language server, on standard input and output",
		Long: `Give an editor diagnostics, quick fixes, completion, hover, signatures and definitions, for Flink SQL and for
the Table API in Java and Scala. The editor starts this command; docs/editors.md has the set-up for each.`,
		Example: "  tableplay lsp\n  tableplay lsp --init sql/tables.sql --var env=dev",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if _, known := release.Parse(options.Release); options.Release != "" && !known {
				return fmt.Errorf("--flink %s: the releases are %s", options.Release, release.List(release.All, "and"))
			}
			options.Project, err = around.options()
			if err != nil {
				return err
			}
			options.Log = command.ErrOrStderr()
			stream := struct {
				io.ReadCloser
				io.Writer
			}{io.NopCloser(command.InOrStdin()), command.OutOrStdout()}
			err = lsp.Serve(command.Context(), stream, options)
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exitStatus(1) // as the protocol asks
			}
			return err
		},
	}
	around.register(command)
	flags := command.Flags()
	flags.StringVar(&options.Release, "flink", "", "`release` to answer as: "+release.List(release.All, "or")+" (default: from the build file or the code)")
	flags.StringVar(&options.Locale, "lang", "", "`language` of messages: en or zh (default: the editor's, else from LANG)")
	flags.Bool("stdio", true, "talk on standard input and output, which is the only way; some editors pass it")
	return command
}
