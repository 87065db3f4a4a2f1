package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"unicode/utf8"

	"tableplay/core/api"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readSource reads a program as editors save it: UTF-8, UTF-16 with a byte order mark, or GBK.
func readSource(path string, stdin io.Reader) (string, error) {
	in := stdin
	if path != "-" || stdin == nil {
		file, err := os.Open(path)
		if err != nil {
			return "", describeFileError(path, err)
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	// Reading past the limit lets the engine name it.
	data, err := io.ReadAll(io.LimitReader(in, 4*api.MaxProgramBytes))
	if err != nil {
		return "", describeFileError(path, err)
	}
	fallback := unicode.UTF8.NewDecoder()
	if !utf8.Valid(data) {
		fallback = simplifiedchinese.GB18030.NewDecoder()
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(fallback), data)
	if err != nil || bytes.IndexByte(text, 0) >= 0 {
		return "", fmt.Errorf("%s is not a text file", path)
	}
	return string(text), nil
}

// dataOpener returns a way to read a data file again and again. A pipe can be read only once, so it is kept in memory.
func dataOpener(path string) (func() (io.ReadCloser, error), error) {
	info, err := os.Stat(path)
	switch {
	case path == "-":
		return remember(os.Stdin)
	case err != nil:
		return nil, describeFileError(path, err)
	case info.IsDir():
		return nil, fmt.Errorf("%s is a directory", path)
	case info.Mode().IsRegular():
		return func() (io.ReadCloser, error) { return os.Open(path) }, nil
	}
	pipe, err := os.Open(path)
	if err != nil {
		return nil, describeFileError(path, err)
	}
	defer func() { _ = pipe.Close() }()
	return remember(pipe)
}

func remember(pipe io.Reader) (func() (io.ReadCloser, error), error) {
	data, err := io.ReadAll(io.LimitReader(pipe, api.MaxStreamBytes+1))
	if len(data) > api.MaxStreamBytes {
		return nil, fmt.Errorf("a pipe may hold at most %d MB; save the data to a file", api.MaxStreamBytes>>20)
	}
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }, err
}

func describeFileError(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}
