package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/release"
	"tableplay/internal/project"
	"tableplay/internal/testcase"
)

// testFlags are the options of the command test.
type testFlags struct {
	projectFlags
	release, locale, base, junit string
	update, watch, verbose       bool
}

func newTestCommand() *cobra.Command {
	var f testFlags
	command := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run programs on the data of their test cases, and compare the results",
		Long: `Run the cases of each program P.sql, P.java or P.scala: the folders P.tests/CASE.
In a case, NAME.csv, .json, .jsonl or .txt is a source's data. NAME.expected.csv is what a sink, view or table must hold,
under a header: its final rows in any order or, with a first column op, its changelog. case.json can send watermarks and move the clock.
A PATH is a folder to search, a program or one case; by default it is the working folder.

Exit status: 0 every case passes, 1 one fails, 2 bad usage, or there is no case.`,
		Example: `  tableplay test jobs
  tableplay test --update jobs/totals.tests/refund
  tableplay test --junit report.xml .`,
		RunE: func(command *cobra.Command, paths []string) error {
			go core.Prepare()
			if err := f.check(); err != nil {
				return err
			}
			if len(paths) == 0 {
				paths = []string{"."}
			}
			if f.watch {
				return f.watchTests(command, paths)
			}
			_, err := f.runTests(command, paths)
			return err
		},
	}
	f.register(command)
	flags := command.Flags()
	flags.BoolVar(&f.update, "update", false, "write the results into the expected files that differ; a case that cannot run writes nothing")
	flags.BoolVar(&f.watch, "watch", false, "run again whenever a file changes")
	flags.BoolVarP(&f.verbose, "verbose", "v", false, "also list the cases that pass")
	flags.StringVar(&f.junit, "junit", "", "also write a JUnit XML report to `FILE`")
	flags.StringVar(&f.base, "base", "http://"+defaultAddress+"/", "the `URL` of the playground that a failure's link opens")
	flags.StringVar(&f.release, "flink", "", "`release` to answer as: "+release.List(release.All, "or")+" (default: the case's, the build file's or the code's)")
	flags.StringVar(&f.locale, "lang", "", "`language` of explanations: en or zh (default: from LANG)")
	return command
}

func (f *testFlags) check() error {
	f.locale = cmp.Or(f.locale, environmentLocale())
	_, knownRelease := release.Parse(f.release)
	switch {
	case !knownRelease && f.release != "":
		return fmt.Errorf("--flink %s: the releases are %s", f.release, release.List(release.All, "and"))
	case !isWebAddress(f.base):
		return fmt.Errorf("--base %s: write the whole address, such as https://example.org/play/", f.base)
	case f.update && f.watch:
		return errors.New("--update with --watch would accept every mistake as it is typed; use one of them")
	case f.junit != "" && !strings.EqualFold(filepath.Ext(f.junit), ".xml"):
		return fmt.Errorf("--junit %s: name the report's file, which ends in .xml", f.junit)
	}
	return nil
}

// caseRun is one case on its way through the command.
type caseRun struct {
	suite  testcase.Suite
	folder string
	// program is nil if there is none, or if it cannot be read, and loaded if the case cannot.
	program *project.Program
	loaded  *testcase.Case
	verdict testcase.Verdict
	took    time.Duration
	// done is closed once there is a verdict.
	done chan struct{}
	// updated lists the files that were written, and accepted the differences that they settle.
	updated  []string
	accepted []testcase.Problem
}

// runTests runs and reports all cases, and returns them.
func (f *testFlags) runTests(command *cobra.Command, paths []string) ([]*caseRun, error) {
	began := time.Now()
	runs, err := f.listCases(paths)
	if text, ok := errors.AsType[*testcase.Text](err); ok {
		err = errors.New(printable(text.In(api.ParseLocale(f.locale))))
	}
	if err != nil {
		return nil, err
	}
	queue := make(chan *caseRun, len(runs))
	for _, run := range runs {
		queue <- run
	}
	close(queue)
	for range runtime.GOMAXPROCS(0) {
		go func() {
			for run := range queue {
				f.judge(run)
			}
		}()
	}
	report := newTestReport(command.OutOrStdout(), f)
	for _, run := range runs {
		<-run.done
		run.writeUpdates()
		report.add(run)
	}
	return runs, report.finish(time.Since(began))
}

func (f *testFlags) listCases(paths []string) (runs []*caseRun, err error) {
	suites, err := testcase.Find(paths)
	if err != nil {
		return nil, err
	}
	if len(suites) == 0 {
		return nil, testcase.Say("there is no test case in %s; those of job.sql are the folders in job.tests",
			"%s 中没有测试用例；job.sql 的用例是 job.tests 中的各个文件夹", strings.Join(paths, ", "))
	}
	files, err := f.open(foldersToSearch(paths, suites)...)
	if err != nil {
		return nil, err
	}
	for _, suite := range suites {
		var program *project.Program
		var unreadable []testcase.Problem
		if suite.Program != "" {
			program, err = files.Load(suite.Program)
		}
		if suite.Program != "" && err != nil {
			unreadable = []testcase.Problem{{Text: testcase.Say("%v", "%v", err)}}
		}
		for _, folder := range suite.Cases {
			runs = append(runs, &caseRun{suite: suite, folder: folder, program: program, verdict: testcase.Verdict{Problems: unreadable}, done: make(chan struct{})})
		}
	}
	return runs, nil
}

// foldersToSearch returns where the programs' classes and resources may be: in the folders that were named, and beside each program.
func foldersToSearch(paths []string, suites []testcase.Suite) []string {
	folders := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !project.IsFolder(path) })
	for _, suite := range suites {
		holdsIt := func(folder string) bool {
			below, err := filepath.Rel(folder, suite.Program)
			return err == nil && filepath.IsLocal(below)
		}
		if suite.Program != "" && !slices.ContainsFunc(folders, holdsIt) {
			folders = append(folders, filepath.Dir(suite.Program))
		}
	}
	return folders
}

func (f *testFlags) judge(run *caseRun) {
	defer close(run.done)
	if run.verdict.Problems != nil {
		return
	}
	began := time.Now()
	var request api.Request
	if run.program != nil {
		request = run.program.Request
	}
	request.Locale = f.locale
	loaded, problem := testcase.Load(run.suite, run.folder, request)
	if problem != nil {
		run.verdict.Problems = []testcase.Problem{{Text: problem}}
		return
	}
	loaded.Request.Release = cmp.Or(f.release, loaded.Request.Release)
	run.loaded, run.verdict = loaded, loaded.Run(f.update)
	run.took = time.Since(began)
}

// writeUpdates saves the expected files, after which the case passes.
func (run *caseRun) writeUpdates() {
	if run.verdict.Updates == nil {
		return
	}
	run.accepted, run.verdict.Problems = run.verdict.Problems, nil
	for _, file := range run.verdict.Updates {
		before, err := os.ReadFile(file.Name)
		if errors.Is(err, fs.ErrNotExist) {
			err = os.WriteFile(file.Name, []byte(file.Text), 0o644)
		} else if err == nil {
			err = overwrite(file.Name, before, []byte(file.Text))
		}
		if err != nil {
			text := testcase.Say("The file cannot be written: %v.", "无法写入文件：%v。", withoutPath(err))
			run.verdict.Problems = append(run.verdict.Problems, testcase.Problem{File: filepath.Base(file.Name), Text: text})
		} else {
			run.updated = append(run.updated, file.Name)
		}
	}
}
