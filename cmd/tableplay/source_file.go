package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"unicode/utf8"

	"tableplay/core/api"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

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
	if info, err := os.Stat(path); err == nil && info.Size() > 4*api.MaxProgramBytes {
		return nil, fmt.Errorf("%s is longer than the limit of %d KB", path, 4*api.MaxProgramBytes>>10)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, describeFileError(path, err)
	}
	var candidate encoding.Encoding
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		candidate = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		candidate = unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM)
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
