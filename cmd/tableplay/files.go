package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"tableplay/core/api"
)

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
	return fmt.Errorf("cannot read %s: %w", path, withoutPath(err))
}

// withoutPath returns the cause of a file's error, for a message that names the file itself.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
