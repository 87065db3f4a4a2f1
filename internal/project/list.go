package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// List returns the paths that are files, and the wanted files under those that are folders, each once.
// It enters no hidden folder, no output of a build, and no folder of test cases.
func List(paths []string, wanted func(path string) bool) ([]string, error) {
	var files []string
	seen := map[string]bool{}
	add := func(path string) {
		if key := absolute(path); !seen[key] {
			seen[key], files = true, append(files, filepath.Clean(path))
		}
	}
	for _, root := range paths {
		info, err := os.Stat(root)
		switch {
		case root == "-" || err == nil && !info.IsDir():
			add(root)
			continue
		case err != nil:
			return nil, unreadable(root, err)
		}
		// The separator makes the walk enter a root that is a link. Links to folders below it are not followed.
		err = filepath.WalkDir(root+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return unreadable(path, err)
			case entry.IsDir() && filepath.Clean(path) != filepath.Clean(root) && isSkipped(path):
				return fs.SkipDir
			case entry.Type().IsRegular() && wanted(path):
				add(path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func unreadable(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// IsFolder reports whether a path is a folder, or a link to one.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isSkipped(folder string) bool {
	name := filepath.Base(folder)
	if slices.Contains([]string{"target", "build", "out"}, name) {
		return hasBuildFile(filepath.Dir(folder))
	}
	ofCases, isCases := strings.CutSuffix(folder, ".tests")
	isCases = isCases && slices.ContainsFunc([]string{".sql", ".java", ".scala"}, func(extension string) bool { return exists(ofCases + extension) })
	return isCases || strings.HasPrefix(name, ".") || name == "node_modules"
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
