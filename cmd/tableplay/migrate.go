package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/migrate"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// migration is one run of the migrate command.
type migration struct {
	command     *cobra.Command
	options     migrate.Options
	write, diff bool
	locale      api.Locale
	tree        *sourceTree

	changed, left int
}

func newMigrateCommand() *cobra.Command {
	var m migration
	var target, locale string
	command := &cobra.Command{
		Use:   "migrate PATH...",
		Short: "Rewrite string expressions and removed set-up calls for a current Flink",
		Long: `Rewrite string expressions, which Flink 1.16 removed, as the expression DSL, and drop removed set-up calls.
Each PATH is a .java or .scala file, or a folder to search. One file's result is printed; for several, a diff is.
What could not be converted, or may mean something else now, is listed on standard error with its file and line.`,
		Example: "  tableplay migrate src/\n  tableplay migrate --write --schema src/",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			var known bool
			if m.options.Target, known = release.Parse(target); !known || m.options.Target.Has(release.StringExpressions) {
				return fmt.Errorf("--flink %s: the releases to migrate to are %s", target, release.List(release.DSLAlone.Releases(), "and"))
			}
			m.command, m.locale = command, api.ParseLocale(cmp.Or(locale, environmentLocale()))
			return m.run(paths)
		},
	}
	flags := command.Flags()
	flags.BoolVarP(&m.write, "write", "w", false, "change the files in place")
	flags.BoolVar(&m.diff, "diff", false, "print a diff even for one file")
	flags.BoolVar(&m.options.Schema, "schema", false, "also turn lists of fields, which are deprecated, into a Schema")
	flags.StringVar(&target, "flink", release.Latest.String(), "`release` to migrate to: "+release.List(release.DSLAlone.Releases(), "or"))
	flags.StringVar(&locale, "lang", "", "`language` of remarks: en or zh (default: from LANG)")
	return command
}

func (m *migration) run(paths []string) (err error) {
	if m.tree, err = findSources(paths); err != nil {
		return err
	}
	m.diff = m.diff || len(paths) > 1 || m.tree.searched
	var failures []error
	for _, path := range m.tree.paths {
		failures = append(failures, m.migrateFile(path))
	}
	if m.diff || m.write {
		verb := "Would change"
		if m.write {
			verb = "Changed"
		}
		m.command.PrintErrf("%s %d of %d files. Places left to convert by hand: %d.\n", verb, m.changed, len(m.tree.paths), m.left)
	}
	return errors.Join(failures...)
}

func (m *migration) migrateFile(path string) error {
	file, err := openSource(path, m.command.InOrStdin())
	if err != nil {
		return err
	}
	request := api.Request{Program: file.text, Language: api.Java, Files: m.tree.classesUsedBy(path, file.text)}
	if filepath.Ext(path) == ".scala" {
		request.Language = api.Scala
	}
	result := core.Migrate(request, m.options)
	for _, remark := range result.Remarks {
		line, column := source.Position(file.text, remark.Range.Start)
		kind := "note"
		if remark.Left {
			kind, m.left = "not converted", m.left+1
		}
		m.command.PrintErrln(printable(fmt.Sprintf("%s:%d:%d: %s: %s", path, line, column, kind, remark.Text.In(m.locale))))
	}
	if result.Text != file.text {
		m.changed++
	}
	switch {
	case m.write && path != "-":
		if result.Text != file.text {
			err = file.save(result.Text)
		}
	case m.diff:
		_, err = io.WriteString(m.command.OutOrStdout(), source.Diff(filepath.ToSlash(path), file.text, result.Edits))
	default:
		_, err = io.WriteString(m.command.OutOrStdout(), result.Text)
	}
	return err
}
