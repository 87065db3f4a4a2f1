package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/migrate"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/internal/check"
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

	auditor *migrate.Auditor

	changed, left, doubtful int
}

func newMigrateCommand() *cobra.Command {
	var m migration
	var target, locale string
	command := &cobra.Command{
		Use:   "migrate PATH...",
		Short: "Rewrite string expressions and removed calls for a current Flink, and list what is left",
		Long: `Rewrite string expressions, which Flink 1.16 removed, as the expression DSL, and replace removed calls that have a plain successor.
Each PATH is a .java or .scala file, or a folder to search. One file's result is printed; for several, a diff is.
What could not be converted, or may mean something else now, is listed on standard error with its file and line:
also each class that the release lacks, and the old versions in the build file.`,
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
	m.auditor = migrate.NewAuditor(m.options.Target)
	var failures []error
	for _, path := range m.tree.paths {
		if err := m.migrateFile(path); err != nil {
			failures = append(failures, err)
		}
	}
	outdated := m.listOutdated()
	if m.diff || m.write {
		m.summarise(outdated, len(failures))
	}
	return errors.Join(failures...)
}

func (m *migration) say(english, chinese string, args ...any) {
	m.command.PrintErrln(printable(check.Say(m.locale, english, chinese, args...)))
}

// listOutdated names what must change in the build files, and returns how many places that is.
func (m *migration) listOutdated() int {
	if slices.Contains(m.tree.paths, "-") {
		return 0
	}
	lines := project.OutdatedLines(m.tree.paths, m.options.Target)
	for _, line := range lines {
		if line.Artifact != "" {
			m.say("%s:%d: not converted: Flink %s has no artifact %s.", "%s:%d: not converted: Flink %s 没有构件 %s。", line.File, line.Line, m.options.Target, line.Artifact)
		} else {
			m.say("%s:%d: not converted: This names Flink %s, not %s.", "%s:%d: not converted: 这里指定的是 Flink %s，而不是 %s。", line.File, line.Line, line.Version, m.options.Target)
		}
	}
	return len(lines)
}

// summarise never says that nothing is left, since only a compiler can tell.
func (m *migration) summarise(outdated, failed int) {
	if m.write {
		m.say("Changed %d of %d files.", "修改了 %[2]d 个文件中的 %[1]d 个。", m.changed, len(m.tree.paths))
	} else {
		m.say("Would change %d of %d files.", "将修改 %[2]d 个文件中的 %[1]d 个。", m.changed, len(m.tree.paths))
	}
	if m.left+outdated > 0 {
		m.say("Places left to convert by hand: %d in the code, %d in build files.", "需要手动转换的位置：代码中 %d 处，构建文件中 %d 处。", m.left, outdated)
	}
	if m.doubtful > 0 {
		m.say("Places to check: %d.", "需要检查的位置：%d 处。", m.doubtful)
	}
	if failed > 0 {
		m.say("Files that failed, and are as they were: %d.", "处理失败、保持原样的文件：%d 个。", failed)
	}
	m.say("Nothing was compiled. Build against Flink %s to find what else has changed.", "没有编译任何代码。请基于 Flink %s 构建，以发现其他变化。", m.options.Target)
}

func (m *migration) migrateFile(path string) error {
	file, err := readSource(path, m.encoding, m.command.InOrStdin())
	if err != nil {
		return err
	}
	request := api.Request{Program: file.text, Language: cmp.Or(project.LanguageOf(path), api.Java), Files: m.tree.classesUsedBy(path, file.text, m.encoding)}
	result := core.Migrate(request, m.options)
	if request.Language != api.SQL {
		result = m.auditor.Audit(migrate.Program{Text: file.text, Language: request.Language}, result)
	}
	for _, remark := range result.Remarks {
		line, column := source.Position(file.text, remark.Range.Start)
		kind := "note"
		if remark.Left {
			kind, m.left = "not converted", m.left+1
		} else if remark.Doubtful {
			kind, m.doubtful = "to check", m.doubtful+1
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
