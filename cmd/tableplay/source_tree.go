package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"tableplay/core/api"
)

// sourceTree is the Java and Scala files under some paths.
type sourceTree struct {
	paths []string
	// searched says that a folder was among the paths.
	searched bool
	byClass  map[string]string
}

func findSources(roots []string) (*sourceTree, error) {
	tree := &sourceTree{byClass: map[string]string{}}
	seen := map[string]bool{}
	add := func(path string) {
		path = filepath.Clean(path)
		if !seen[path] {
			seen[path], tree.paths = true, append(tree.paths, path)
			tree.byClass[strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))] = path
		}
	}
	for _, root := range roots {
		info, err := os.Stat(root)
		switch {
		case root == "-" || err == nil && !info.IsDir():
			add(root)
			continue
		case err != nil:
			return nil, describeFileError(root, err)
		}
		tree.searched = true
		// The separator makes the walk enter a root that is a link. Links below it are not followed.
		err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			switch extension := filepath.Ext(path); {
			case err != nil:
				return describeFileError(path, err)
			case entry.IsDir() && filepath.Clean(path) != filepath.Clean(root) && isGenerated(path):
				return fs.SkipDir
			case entry.Type().IsRegular() && (extension == ".java" || extension == ".scala"):
				add(path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	if len(tree.paths) == 0 {
		return nil, fmt.Errorf("there is no .java or .scala file in %s", strings.Join(roots, ", "))
	}
	return tree, nil
}

// isGenerated reports whether a folder is hidden, or holds the output of the build file beside it.
func isGenerated(folder string) bool {
	name := filepath.Base(folder)
	if name != "target" && name != "build" {
		return strings.HasPrefix(name, ".") || name == "node_modules"
	}
	return slices.ContainsFunc([]string{"pom.xml", "build.gradle", "build.gradle.kts", "build.sbt"}, func(file string) bool {
		_, err := os.Stat(filepath.Join(filepath.Dir(folder), file))
		return err == nil
	})
}

// classesUsedBy returns the tree's files whose classes a Table API program names, since they tell its columns' types.
func (t *sourceTree) classesUsedBy(path, program, encoding string) []api.File {
	const most = 8
	if !strings.Contains(program, "Table") {
		return nil
	}
	var files []api.File
	seen := map[string]bool{path: true, "": true}
	for word := range strings.FieldsFuncSeq(program, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		if other := t.byClass[word]; !seen[other] && len(files) < most {
			seen[other] = true
			if file, err := readSource(other, encoding, nil); err == nil && !strings.Contains(file.text, " main(") {
				files = append(files, api.File{Name: filepath.Base(other), Text: file.text})
			}
		}
	}
	return files
}
