package sample

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"tableplay/core/api"
	"tableplay/core/internal/diag/limit"
	"tableplay/internal/charset"
)

// headBytes is how much of the data decides its layout, and the least that is read at a time.
const headBytes = 64 << 10

// feed supplies data as UTF-8 text, a piece at a time.
type feed struct {
	// text[pos:] is unread. Final says that the data ends where text does.
	text  string
	pos   int
	final bool

	// decoded is the file as UTF-8, and pending what has been read of it and is not yet in text.
	file     io.Closer
	decoded  io.Reader
	pending  []byte
	encoding charset.Encoding
	// bareReturns says that lines end in a carriage return alone.
	bareReturns bool
	// recent holds copies of the latest strings read from a file, by their hash.
	recent []string
}

// openFeed starts to read an input. Text that is valid UTF-8 has been decoded already, whatever encoding it came in.
func openFeed(input *api.StreamInput) (*feed, *problem) {
	f := &feed{}
	var err *problem
	switch {
	case input.Open != nil:
		file, cause := input.Open()
		if cause != nil {
			return nil, newProblem("sample-data.unreadable", "reason", cause)
		}
		f.file, f.recent = file, make([]string, 1<<12)
		err = f.begin(file, input.Read.Encoding)
	case utf8.ValidString(input.Text):
		f.text, f.final = input.Text, true
	default:
		err = f.begin(strings.NewReader(input.Text), input.Read.Encoding)
	}
	f.text = strings.TrimPrefix(f.text, charset.Mark)
	opening := f.text[:min(len(f.text), headBytes)]
	if err == nil {
		err = checkIsText(opening)
	}
	if err != nil {
		f.close()
		return nil, err
	}
	f.bareReturns = strings.Contains(opening, "\r") && !strings.Contains(opening, "\n")
	if f.bareReturns {
		f.text = strings.ReplaceAll(f.text, "\r", "\n")
	}
	return f, nil
}

// begin sets up the decoding of a file, and reads its first piece.
func (f *feed) begin(file io.Reader, label string) *problem {
	buffered := bufio.NewReader(file)
	// If this fails, so does the first read.
	head, _ := buffered.Peek(4)
	if isWorkbook(string(head)) {
		return newProblem("sample-data.workbook")
	}
	var known bool
	if f.encoding, known = charset.Of(head, label); !known {
		return encodingProblem("sample-data.option", "value", label)
	}
	f.decoded = f.encoding.NewReader(buffered)
	return f.extend()
}

func encodingProblem(key string, args ...any) *problem {
	return ambiguity("encoding", charset.Examples(), key, args...)
}

func isWorkbook(head string) bool {
	_, found := cutAnyPrefix(head, "PK\x03\x04", "\xD0\xCF\x11\xE0")
	return found
}

func checkIsText(opening string) *problem {
	if isWorkbook(opening) {
		return newProblem("sample-data.workbook")
	}
	// A stray NUL is padding from an export; a file of another kind is full of them.
	if nuls := strings.Count(opening, "\x00"); nuls > 1 && nuls*20 > len(opening) {
		return ambiguity("encoding", []string{"utf-16le", "utf-16be"}, "sample-data.binary")
	}
	return nil
}

// read adds up to size bytes to pending.
func (f *feed) read(size int) *problem {
	kept := len(f.pending)
	f.pending = append(f.pending, make([]byte, size)...)
	n, err := io.ReadFull(f.decoded, f.pending[kept:])
	f.pending = f.pending[:kept+n]
	f.final = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
	if err != nil && !f.final {
		return newProblem("sample-data.unreadable", "reason", err)
	}
	return nil
}

// extend drops what was read and adds more. It at least doubles the rest, so a long record costs linear time.
func (f *feed) extend() *problem {
	rest := f.text[f.pos:]
	if len(rest) > limit.ValueBytes {
		return newProblem("sample-data.huge-record", "size", limit.ValueBytes>>20)
	}
	if err := f.read(max(headBytes, len(rest))); err != nil {
		return err
	}
	// The last character may be cut off, so it waits for the next piece.
	cut := len(f.pending)
	for back := 1; !f.final && back <= utf8.UTFMax; back++ {
		if utf8.RuneStart(f.pending[len(f.pending)-back]) {
			cut -= back
			break
		}
	}
	piece := f.pending[:cut]
	if f.bareReturns {
		piece = bytes.ReplaceAll(piece, []byte("\r"), []byte("\n"))
	}
	if at := f.encoding.IndexInvalid(piece); at >= 0 {
		err := encodingProblem("sample-data.encoding", "encoding", strings.ToUpper(f.encoding.Name))
		err.linesAhead = 1 + strings.Count(rest, "\n") + bytes.Count(piece[:at], []byte("\n"))
		return err
	}
	f.text, f.pos = rest+string(piece), 0
	f.pending = append(f.pending[:0], f.pending[cut:]...)
	return nil
}

// fill reads on until text is longer than size, or is all the data. Nothing may have been consumed yet.
func (f *feed) fill(size int) *problem {
	for !f.final && len(f.text) <= size {
		if err := f.extend(); err != nil {
			return err
		}
	}
	return nil
}

// keep returns a string that a job may hold on to without holding the piece of the file that it came in.
func (f *feed) keep(s string) string {
	if f.recent == nil {
		return s
	}
	hash := uint32(len(s))
	for i := range min(len(s), 32) {
		hash = hash*31 + uint32(s[i])
	}
	known := &f.recent[hash%uint32(len(f.recent))]
	if *known != s {
		*known = strings.Clone(s)
	}
	return *known
}

func (f *feed) close() {
	if f.file != nil {
		// Nothing was written, so nothing can be lost.
		_ = f.file.Close()
		f.file = nil
	}
}
