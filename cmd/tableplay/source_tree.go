package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	textunicode "golang.org/x/text/encoding/unicode"

	"tableplay/core/api"
	"tableplay/core/limit"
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
		if path = filepath.Clean(path); !seen[path] {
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
func (t *sourceTree) classesUsedBy(path, program string) []api.File {
	const most = 8
	if !strings.Contains(program, "Table") {
		return nil
	}
	var files []api.File
	seen := map[string]bool{path: true, "": true}
	for word := range strings.FieldsFuncSeq(program, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		if other := t.byClass[word]; !seen[other] && len(files) < most {
			seen[other] = true
			if text, err := readSource(other, nil); err == nil && !strings.Contains(text, " main(") {
				files = append(files, api.File{Name: filepath.Base(other), Text: text})
			}
		}
	}
	return files
}

// sourceFile is a file that can be saved again in the encoding that it had.
type sourceFile struct {
	path, text string
	encoding   encoding.Encoding
}

func openSource(path string, stdin io.Reader) (*sourceFile, error) {
	if path == "-" {
		text, err := readSource(path, stdin)
		return &sourceFile{path: path, text: text}, err
	}
	if info, err := os.Stat(path); err == nil && info.Size() > 4*limit.ProgramBytes {
		return nil, fmt.Errorf("%s is longer than the limit of %d KB", path, 4*limit.ProgramBytes>>10)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, describeFileError(path, err)
	}
	var candidate encoding.Encoding
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		candidate = textunicode.UTF16(textunicode.LittleEndian, textunicode.ExpectBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		candidate = textunicode.UTF16(textunicode.BigEndian, textunicode.ExpectBOM)
	case bytes.IndexByte(data, 0) >= 0:
		return nil, fmt.Errorf("%s is not a text file", path)
	case !utf8.Valid(data):
		candidate = simplifiedchinese.GB18030
	}
	// An encoding counts only if it gives the same bytes back. Otherwise the bytes that are not edited stay as they are.
	if candidate != nil {
		text, _ := candidate.NewDecoder().Bytes(data)
		if again, err := candidate.NewEncoder().Bytes(text); err == nil && bytes.Equal(again, data) {
			return &sourceFile{path, string(text), candidate}, nil
		}
	}
	return &sourceFile{path, string(data), encoding.Nop}, nil
}

// save replaces the file in one step, so that a failure leaves it as it was.
func (f *sourceFile) save(text string) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot write %s: %w", f.path, err)
		}
	}()
	data, err := f.encoding.NewEncoder().String(text)
	if err != nil {
		return err
	}
	path, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary.Name()) }()
	_, err = temporary.WriteString(data)
	if err = errors.Join(err, temporary.Chmod(info.Mode().Perm()), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}
