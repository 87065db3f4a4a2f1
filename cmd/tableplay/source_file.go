package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tableplay/core/api"
	"tableplay/grammar/source"
	"tableplay/internal/charset"
)

// maxSourceBytes is past the engine's limit in any encoding, so that the engine is the one to name that limit.
const maxSourceBytes = 4 * api.MaxProgramBytes

// sourceFile is a program's text, with what it takes to write it again as it was saved.
type sourceFile struct {
	path, text string
	// mark is the byte order mark, if the file has one. It is no part of text.
	mark     string
	encoding charset.Encoding
	original []byte
}

func registerEncoding(command *cobra.Command, label *string) {
	command.Flags().StringVar(label, "encoding", "", "`label` of the source files' encoding, such as gbk or windows-1252 (default UTF-8)")
}

// readSource reads the file at path, or stdin for "-", in the encoding that label names.
func readSource(path, label string, stdin io.Reader) (*sourceFile, error) {
	in := stdin
	if path != "-" || stdin == nil {
		file, err := os.Open(path)
		if err != nil {
			return nil, describeFileError(path, err)
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(in, maxSourceBytes+1))
	if err != nil {
		return nil, describeFileError(path, err)
	}
	if len(data) > maxSourceBytes {
		return nil, fmt.Errorf("%s is longer than the limit of %d MB", path, api.MaxProgramBytes>>20)
	}
	return decodeSource(path, label, data)
}

func decodeSource(path, label string, data []byte) (*sourceFile, error) {
	examples := strings.Join(charset.Examples(), ", ")
	encoding, known := charset.Of(data, label)
	if !known {
		return nil, fmt.Errorf("--encoding %s: give a WHATWG label, such as %s", label, examples)
	}
	decoded, err := io.ReadAll(encoding.NewReader(bytes.NewReader(data)))
	if err != nil {
		return nil, describeFileError(path, err)
	}
	if bytes.IndexByte(decoded, 0) >= 0 {
		return nil, fmt.Errorf("%s has NUL bytes, so it is not text; if it is UTF-16, say so with --encoding utf-16le or utf-16be", path)
	}
	if at := encoding.IndexInvalid(decoded); at >= 0 {
		line := 1 + bytes.Count(decoded[:at], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: this line is not %s; name the file's encoding with --encoding, such as %s",
			path, line, strings.ToUpper(encoding.Name), examples)
	}
	file := &sourceFile{path: path, text: string(decoded), encoding: encoding, original: data}
	if text, marked := strings.CutPrefix(file.text, charset.Mark); marked {
		file.mark, file.text = charset.Mark, text
	}
	return file, nil
}

// encode returns the bytes of the file with a new text.
func (f *sourceFile) encode(text string) (string, error) {
	if text == f.text {
		return string(f.original), nil
	}
	// Some encodings have two codes for one character, and the encoder writes only one of them.
	if again, err := f.encoding.Encode(f.mark + f.text); err != nil || again != string(f.original) {
		return "", fmt.Errorf("%s is left as it is: writing it as %s again would change bytes that no edit touches", f.path, f.encoding.Name)
	}
	data, err := f.encoding.Encode(f.mark + text)
	if err != nil {
		return "", fmt.Errorf("%s is left as it is: %w", f.path, err)
	}
	return data, nil
}

// print writes the file with a new text to out.
func (f *sourceFile) print(out io.Writer, text string) error {
	data, err := f.encode(text)
	if err == nil {
		_, err = io.WriteString(out, data)
	}
	return err
}

// diff returns a patch that fits the file's own bytes. No patch fits UTF-16, so that one is UTF-8, for reading.
func (f *sourceFile) diff(name string, edits []source.Edit) (string, error) {
	if f.encoding.IsUTF16() {
		return source.Diff(name, f.text, edits), nil
	}
	if _, err := f.encode(f.text + "\n"); err != nil && len(edits) > 0 {
		return "", err
	}
	shifted := make([]source.Edit, len(edits))
	for i, edit := range edits {
		shifted[i] = source.Replace(edit.Range.Shift(len(f.mark)), edit.Text)
	}
	patch := source.Diff(name, f.mark+f.text, shifted)
	header := patch[:strings.Index(patch, "\n@@")+1]
	hunks, err := f.encoding.Encode(patch[len(header):])
	return header + hunks, err
}

// save writes into the file itself, where a new file in its place would lose the owner, hard links and access lists.
func (f *sourceFile) save(text string) error {
	data, err := f.encode(text)
	if err != nil {
		return err
	}
	if err := overwrite(f.path, f.original, []byte(data)); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path, withoutPath(err))
	}
	return nil
}

// overwrite replaces a file's content, and puts the old content back if that fails.
func overwrite(path string, before, after []byte) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	// The system would let root write to it.
	if info.Mode().Perm()&0o222 == 0 {
		return errors.New("it is read-only")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	write := func(data []byte) error {
		// The new end goes first, so that a full disk shows before any old byte is gone.
		shared := min(len(before), len(data))
		if _, err := file.WriteAt(data[shared:], int64(shared)); err != nil {
			return err
		}
		if _, err := file.WriteAt(data[:shared], 0); err != nil {
			return err
		}
		return errors.Join(file.Truncate(int64(len(data))), file.Sync())
	}
	if err = write(after); err != nil {
		err = errors.Join(err, write(before))
	}
	return errors.Join(err, file.Close())
}
