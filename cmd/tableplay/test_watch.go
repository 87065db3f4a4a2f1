package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"tableplay/core/api"
	"tableplay/internal/project"
	"tableplay/internal/testcase"
)

// watchInterval is how often files are looked at. Unlike the system's notices, looking also works in containers and on shared drives.
const watchInterval = 250 * time.Millisecond

// watchTests runs the cases, and again after each change, until the command is interrupted.
func (f *testFlags) watchTests(command *cobra.Command, paths []string) error {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return describeFileError(path, err)
		}
	}
	watched, seen := slices.Concat(paths, f.with, f.init), map[string]string(nil)
	for ticks := time.Tick(watchInterval); ; {
		if now := fileStamps(watched); seen == nil || !maps.Equal(now, seen) {
			runs, err := f.runTests(command, paths)
			if _, reported := errors.AsType[exitStatus](err); err != nil && !reported {
				command.PrintErrln("tableplay:", err)
			}
			// Files that are watched from now on get their stamps now. The others keep the earlier ones, so that no edit during the run is lost.
			for _, path := range filesOf(runs) {
				if !slices.Contains(watched, path) {
					watched = append(watched, path)
				}
			}
			seen = fileStamps(watched)
			maps.Copy(seen, now)
			command.PrintErrln(testcase.Say("Waiting for changes. Ctrl-C ends.\n", "正在等待文件变化。按 Ctrl-C 结束。\n").In(api.ParseLocale(f.locale)))
		}
		select {
		case <-command.Context().Done():
			return nil
		case <-ticks:
		}
	}
}

// filesOf returns the files that the cases' programs are made of.
func filesOf(runs []*caseRun) (paths []string) {
	for _, run := range runs {
		if run.program != nil {
			paths = append(append(paths, run.program.Paths...), run.program.Build.File)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// fileStamps returns the size and time of each program, resource and data file under some paths, and of each folder of cases.
func fileStamps(paths []string) map[string]string {
	stamps := map[string]string{}
	stamp := func(path string) {
		if info, err := os.Stat(path); err == nil {
			stamps[filepath.Clean(path)] = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
	}
	for _, path := range paths {
		// What is missing now has no stamp, which is a change like any other.
		files, _ := project.List([]string{path}, func(file string) bool {
			return testcase.IsOfCase(file) || project.LanguageOf(file) != "" || api.File{Name: file}.IsResource()
		})
		for _, file := range files {
			stamp(file)
			if project.LanguageOf(file) != "" && project.IsFolder(testcase.FolderOf(file)) {
				stamp(testcase.FolderOf(file))
				maps.Copy(stamps, fileStamps([]string{testcase.FolderOf(file)}))
			}
		}
	}
	return stamps
}
