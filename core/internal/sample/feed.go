package sample

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"tableplay/core/api"
	"tableplay/core/internal/diag/limit"
)

// headBytes is how much of the data decides its layout, and the least that is read at a time.
const headBytes = 64 << 10

// feed supplies data as UTF-8 text, a piece at a time. Its first piece is always the same.
type feed struct {
	// text[pos:] is unread. Final says that the data ends where text does.
	text  string
	pos   int
	final bool

	in io.ReadCloser
	// raw is read but not yet decoded.
	raw []byte
	// encoding is empty as long as all has been ASCII.
	encoding string
	// bareReturns says that lines end in a carriage return alone.
	bareReturns bool
	// recent holds copies of the latest strings read from a file, by their hash.
	recent []string
}

func openFeed(input *api.StreamInput) (*feed, *trouble) {
	f := &feed{}
	opening := input.Text[:min(len(input.Text), headBytes)]
	switch {
	case input.Open != nil:
		in, err := input.Open()
		if err != nil {
			return nil, troubleOf("sample-data.unreadable", "reason", err)
		}
		f.in, f.recent = in, make([]string, 1<<12)
	case !strings.Contains(opening, "\x00") && utf8.ValidString(input.Text):
		f.text, f.final = input.Text, true
	default:
		f.in = io.NopCloser(strings.NewReader(input.Text))
	}
	if !f.final {
		if err := f.begin(input.Read.Encoding); err != nil {
			f.close()
			return nil, err
		}
	}
	f.text = strings.TrimPrefix(f.text, "\uFEFF")
	opening = f.text[:min(len(f.text), headBytes)]
	if f.bareReturns = strings.Contains(opening, "\r") && !strings.Contains(opening, "\n"); f.bareReturns {
		f.text = strings.ReplaceAll(f.text, "\r", "\n")
	}
	return f, nil
}

func (f *feed) begin(encoding string) *trouble {
	if err := f.read(headBytes); err != nil {
		return err
	}
	var err *trouble
	if f.encoding, err = startingEncoding(f.raw, encoding); err != nil {
		return err
	}
	if strings.HasPrefix(f.encoding, "utf-16") {
		f.in, f.raw, f.final = fromUTF16(f.raw, f.in, f.encoding), nil, false
	}
	if err := f.extend(); err != nil {
		return err
	}
	// A stray NUL is padding from an export; a file of another kind is full of them.
	if nuls := strings.Count(f.text, "\x00"); nuls > 1 && nuls*20 > len(f.text) {
		return troubleOf("sample-data.binary")
	}
	return nil
}

// read adds up to size bytes to raw.
func (f *feed) read(size int) *trouble {
	kept := len(f.raw)
	f.raw = append(f.raw, make([]byte, size)...)
	n, err := io.ReadFull(f.in, f.raw[kept:])
	f.raw = f.raw[:kept+n]
	if f.final = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF); err != nil && !f.final {
		return troubleOf("sample-data.unreadable", "reason", err)
	}
	return nil
}

// extend drops what was read and adds more. It at least doubles the rest, so a long record costs linear time.
func (f *feed) extend() *trouble {
	rest := f.text[f.pos:]
	if len(rest)+len(f.raw) > limit.ValueBytes {
		return troubleOf("sample-data.huge-record", "size", limit.ValueBytes>>20)
	}
	if err := f.read(max(headBytes, len(rest), len(f.raw))); err != nil {
		return err
	}
	// No encoding has a byte below '0' inside a character.
	cut := len(f.raw)
	for !f.final && cut > 0 && f.raw[cut-1] >= '0' {
		cut--
	}
	piece, err := f.decode(f.raw[:cut])
	if err != nil {
		return err
	}
	if f.bareReturns {
		piece = bytes.ReplaceAll(piece, []byte("\r"), []byte("\n"))
	}
	f.text, f.pos = rest+string(piece), 0
	f.raw = append(f.raw[:0], f.raw[cut:]...)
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
	if f.in != nil {
		// Nothing was written, so nothing can be lost.
		_ = f.in.Close()
		f.in = nil
	}
}
