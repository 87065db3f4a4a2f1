package sample

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

const (
	utf8Encoding    = "utf-8"
	utf16LE         = "utf-16le"
	utf16BE         = "utf-16be"
	gbkEncoding     = "gbk"
	westernEncoding = "windows-1252"
)

func encodingChoices() []string {
	return []string{utf8Encoding, utf16LE, utf16BE, gbkEncoding, westernEncoding}
}

// startingEncoding returns the encoding that the data's first bytes or the user's option fix, if any.
func startingEncoding(head []byte, given string) (string, *trouble) {
	starts := func(prefix string) bool { return bytes.HasPrefix(head, []byte(prefix)) }
	switch {
	case starts("PK\x03\x04"), starts("\xD0\xCF\x11\xE0"):
		return "", troubleOf("sample-data.workbook")
	case starts("\xEF\xBB\xBF"):
		return utf8Encoding, nil
	case starts("\xFF\xFE"), len(head) >= 4 && head[0] != 0 && head[1] == 0 && head[3] == 0:
		return utf16LE, nil
	case starts("\xFE\xFF"), len(head) >= 4 && head[0] == 0 && head[1] != 0 && head[2] == 0:
		return utf16BE, nil
	}
	switch name := strings.ToLower(given); name {
	case "", utf8Encoding, utf16LE, utf16BE, gbkEncoding, westernEncoding:
		return name, nil
	case "utf8":
		return utf8Encoding, nil
	case "utf-16":
		return utf16LE, nil
	case "gb2312", "gb18030":
		return gbkEncoding, nil
	case "latin1", "iso-8859-1", "cp1252":
		return westernEncoding, nil
	}
	return "", ambiguity("encoding", encodingChoices(), "sample-data.option", "value", given)
}

// fromUTF16 returns head and then the rest as UTF-8.
func fromUTF16(head []byte, rest io.ReadCloser, encoding string) io.ReadCloser {
	order := unicode.LittleEndian
	if encoding == utf16BE {
		order = unicode.BigEndian
	}
	return struct {
		io.Reader
		io.Closer
	}{unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Reader(io.MultiReader(bytes.NewReader(head), rest)), rest}
}

// decode returns a piece as UTF-8. The first piece that is not ASCII decides the encoding.
func (f *feed) decode(piece []byte) ([]byte, *trouble) {
	if f.encoding == "" {
		switch {
		case utf8.RuneCount(piece) == len(piece) && utf8.Valid(piece):
			return piece, nil
		case utf8.Valid(piece):
			f.encoding = utf8Encoding
		case looksLikeGBK(piece):
			f.encoding = gbkEncoding
		default:
			f.encoding = westernEncoding
		}
	}
	switch f.encoding {
	case gbkEncoding:
		return fromGBK(piece)
	case westernEncoding:
		return fromWestern(piece), nil
	}
	if !utf8.Valid(piece) {
		return nil, ambiguity("encoding", encodingChoices(), "sample-data.encoding")
	}
	return piece, nil
}

// looksLikeGBK reports whether the high bytes come in pairs, mostly of two high bytes as common Chinese does.
// An accented letter of a Western text is followed by an ASCII byte instead.
func looksLikeGBK(piece []byte) bool {
	common, rare := 0, 0
	for i := 0; i < len(piece); i++ {
		if piece[i] < utf8.RuneSelf {
			continue
		}
		switch i++; {
		case i == len(piece) || piece[i] < '0':
			return false
		case piece[i] >= utf8.RuneSelf:
			common++
		default:
			rare++
		}
	}
	return common > rare
}

func fromWestern(piece []byte) []byte {
	// Windows-1252 is Latin-1 but for the bytes 0x80 to 0x9F.
	windows := []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ")
	text := make([]byte, 0, len(piece)+len(piece)/8)
	for _, b := range piece {
		r := rune(b)
		if b >= 0x80 && b < 0xA0 {
			r = windows[b-0x80]
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}
