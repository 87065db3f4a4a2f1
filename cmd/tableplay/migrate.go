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
	"tableplay/internal/project"
)

// migration is one run of the migrate command.
type migration struct {
	command     *cobra.Command
	options     migrate.Options
	write, diff bool
	encoding    string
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
			m.options.Target, known = release.Parse(target)
			if !known || m.options.Target.Has(release.StringExpressions) {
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
	registerEncoding(command, &m.encoding)
	flags.StringVar(&target, "flink", release.Default.String(), "`release` to migrate to: "+release.List(release.DSLAlone.Releases(), "or"))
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
		if err := m.migrateFile(path); err != nil {
			failures = append(failures, err)
		}
	}
	if m.diff || m.write {
		verb := "Would change"
		if m.write {
			verb = "Changed"
		}
		m.command.PrintErrf("%s %d of %d files. Places left to convert by hand: %d.\n", verb, m.changed, len(m.tree.paths), m.left)
		if len(failures) > 0 {
			m.command.PrintErrf("Files that failed, and are as they were: %d.\n", len(failures))
		}
	}
	return errors.Join(failures...)
}

func (m *migration) migrateFile(path string) error {
	file, err := readSource(path, m.encoding, m.command.InOrStdin())
	if err != nil {
		return err
	}
	request := api.Request{Program: file.text, Language: cmp.Or(project.LanguageOf(path), api.Java), Files: m.tree.classesUsedBy(path, file.text, m.encoding)}
	result := core.Migrate(request, m.options)
	for _, remark := range result.Remarks {
		line, column := source.Position(file.text, remark.Range.Start)
		kind := "note"
		if remark.Left {
			kind, m.left = "not converted", m.left+1
		}
		m.command.PrintErrln(printable(fmt.Sprintf("%s:%d:%d: %s: %s", path, line, column, kind, remark.Text.In(m.locale))))
	}
	edits := file.respell(result.Edits)
	text, fits := source.Apply(file.text, edits)
	if !fits {
		return fmt.Errorf("%s is left as it is: its edits overlap, which is a fault in tableplay", path)
	}
	if err := m.deliver(file, text, edits); err != nil {
		return err
	}
	if text != file.text {
		m.changed++
	}
	return nil
}

// deliver saves or prints a file's new text, or prints the diff of the edits that made it.
func (m *migration) deliver(file *sourceFile, text string, edits []source.Edit) error {
	switch saves := m.write && file.path != "-"; {
	case saves && text == file.text:
		return nil
	case saves:
		return file.save(text)
	case !m.diff:
		return file.print(m.command.OutOrStdout(), text)
	}
	patch, err := file.diff(filepath.ToSlash(file.path), edits)
	if err == nil {
		_, err = io.WriteString(m.command.OutOrStdout(), patch)
	}
	return err
}
