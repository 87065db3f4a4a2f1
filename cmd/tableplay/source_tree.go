package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"tableplay/core/api"
	"tableplay/internal/project"
)

// sourceTree is the Java and Scala files under some paths.
type sourceTree struct {
	paths []string
	// searched says that a folder was among the paths.
	searched bool
	byClass  map[string]string
}

func findSources(roots []string) (*sourceTree, error) {
	paths, err := project.List(roots, func(path string) bool { return filepath.Ext(path) == ".java" || filepath.Ext(path) == ".scala" })
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("there is no .java or .scala file in %s", strings.Join(roots, ", "))
	}
	tree := &sourceTree{paths: paths, searched: slices.ContainsFunc(roots, project.IsFolder), byClass: map[string]string{}}
	for _, path := range paths {
		tree.byClass[project.Job{Path: path}.Name()] = path
	}
	return tree, nil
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
