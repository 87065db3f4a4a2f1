// Package testcase runs a program's test cases: the folders P.tests/CASE beside a program P.EXT. A case holds the data of
// the program's sources, and what its sinks, views or tables must hold. docs/testing.md describes the files.
//
// [Find] lists the cases, [Load] reads one, and [Case.Run] judges it. [MavenProject] takes them to real Flink.
package testcase

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tableplay/internal/project"
)

const (
	suiteSuffix    = ".tests"
	expectedSuffix = ".expected.csv"
)

// Suite is the cases of one program.
type Suite struct {
	// Program is empty if the folder has none beside it.
	Program, Folder string
	// Cases are folders, in the order of their names.
	Cases []string
}

// Find returns the suites under some paths. A path is a folder, a program, its folder of cases, or one case.
func Find(paths []string) ([]Suite, error) {
	var suites []Suite
	places := map[[2]string]int{}
	add := func(program, folder string, cases []string) {
		whole, _ := filepath.Abs(folder)
		key := [2]string{whole, filepath.Ext(program)}
		if _, known := places[key]; !known {
			places[key], suites = len(suites), append(suites, Suite{Program: program, Folder: folder})
		}
		suite := &suites[places[key]]
		for _, name := range cases {
			suite.Cases = append(suite.Cases, filepath.Join(suite.Folder, name))
		}
		suite.Cases = slices.Compact(slices.Sorted(slices.Values(suite.Cases)))
	}
	for _, path := range paths {
		if folder, only := suiteAt(path); folder != "" {
			for _, program := range programsOf(folder) {
				add(program, folder, casesIn(folder, only))
			}
			continue
		}
		files, err := project.List([]string{path}, func(file string) bool { return project.LanguageOf(file) != "" || isExpected(file) })
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			// The list passes over a folder of cases that has its program, so an expected file in it has lost that.
			if orphaned := filepath.Dir(filepath.Dir(file)); isExpected(file) && strings.HasSuffix(orphaned, suiteSuffix) {
				add(programsOf(orphaned)[0], orphaned, []string{filepath.Base(filepath.Dir(file))})
			} else if folder := FolderOf(file); project.LanguageOf(file) != "" && project.IsFolder(folder) {
				add(file, folder, casesIn(folder, ""))
			} else if filepath.Clean(path) == file {
				return nil, Say("%s has no cases: there is no folder %s", "%s 没有测试用例：文件夹 %s 不存在", file, folder)
			}
		}
	}
	return suites, nil
}

// FolderOf returns the folder in which a program's cases are.
func FolderOf(program string) string {
	return strings.TrimSuffix(program, filepath.Ext(program)) + suiteSuffix
}

// IsOfCase reports whether a path is that of data, an expected table or the settings in a case's folder.
func IsOfCase(file string) bool {
	whole, _ := filepath.Abs(file)
	return FormatOf(file) != "" && strings.HasSuffix(filepath.Dir(filepath.Dir(whole)), suiteSuffix)
}

func isExpected(file string) bool { return strings.HasSuffix(strings.ToLower(file), expectedSuffix) }

// suiteAt returns the folder of cases that a path is or lies in, and the case that it is, if it is one.
func suiteAt(path string) (folder, only string) {
	whole, _ := filepath.Abs(path)
	isSuite := func(folder string) bool { return strings.HasSuffix(folder, suiteSuffix) && programsOf(folder)[0] != "" }
	switch {
	case !project.IsFolder(path):
	case isSuite(whole):
		return filepath.Join(path, "..", filepath.Base(whole)), ""
	case isSuite(filepath.Dir(whole)):
		return filepath.Join(path, "..", "..", filepath.Base(filepath.Dir(whole))), filepath.Base(whole)
	}
	return "", ""
}

// programsOf returns the programs beside a folder of cases, or else one empty name.
func programsOf(folder string) (programs []string) {
	for _, extension := range []string{".sql", ".java", ".scala"} {
		program := strings.TrimSuffix(folder, suiteSuffix) + extension
		if _, err := os.Stat(program); err == nil {
			programs = append(programs, program)
		}
	}
	if programs == nil {
		return []string{""}
	}
	return programs
}

// casesIn returns the names of a suite's cases. The folder itself counts as one, which fails, if it has none or holds a case's files.
func casesIn(folder, only string) (names []string) {
	if only != "" {
		return []string{only}
	}
	entries, _ := os.ReadDir(folder) // Loading the folder as a case gives the error.
	for _, entry := range entries {
		switch name := entry.Name(); {
		case isIgnored(name):
		case project.IsFolder(filepath.Join(folder, name)):
			names = append(names, name)
		case isExpected(name):
			names = append(names, ".")
		}
	}
	if names == nil {
		return []string{"."}
	}
	return names
}

// isIgnored reports whether a file is a note, or was left by an editor or a file manager.
func isIgnored(name string) bool {
	lower := strings.ToLower(name)
	return strings.ContainsAny(name[:1], ".~#") || strings.HasSuffix(name, "~") || strings.HasPrefix(lower, "readme") ||
		slices.Contains([]string{".md", ".bak", ".orig", ".swp", ".tmp"}, filepath.Ext(lower)) ||
		slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx"}, lower)
}
