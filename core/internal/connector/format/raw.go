package format

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/types"
)

// rawWidths has the types that the format raw takes, with their number of bytes; 0 is any number.
var rawWidths = map[types.Root]int{
	types.Char: 0, types.Varchar: 0, types.Binary: 0, types.Varbinary: 0, types.Raw: 0,
	types.Boolean: 1, types.TinyInt: 1, types.SmallInt: 2, types.Integer: 4, types.BigInt: 8, types.Float: 4, types.Double: 8,
}

// charset is one of Java's standard charsets. The zero value is UTF-8.
type charset struct {
	// highest is the last character of a charset that has one byte for each.
	highest rune
	// order is set for UTF-16, and marked says that a byte order mark comes first.
	order  binary.AppendByteOrder
	marked bool
}

func charsetNamed(name string) (c charset, modelled bool) {
	switch strings.ToUpper(name) {
	case "UTF-8", "UTF8":
	case "US-ASCII", "ASCII":
		c.highest = 0x7f
	case "ISO-8859-1", "ISO8859-1", "ISO8859_1", "ISO_8859_1", "LATIN1":
		c.highest = 0xff
	case "UTF-16", "UTF16":
		c.order, c.marked = binary.BigEndian, true
	case "UTF-16BE":
		c.order = binary.BigEndian
	case "UTF-16LE":
		c.order = binary.LittleEndian
	default:
		return c, false
	}
	return c, true
}

func (c charset) decode(bytes string) string {
	var text []rune
	switch {
	case c.highest > 0:
		for _, b := range []byte(bytes) {
			if rune(b) > c.highest {
				text = append(text, '\uFFFD')
			} else {
				text = append(text, rune(b))
			}
		}
	case c.order != nil:
		little := c.order == binary.LittleEndian
		if c.marked && (strings.HasPrefix(bytes, "\xfe\xff") || strings.HasPrefix(bytes, "\xff\xfe")) {
			little, bytes = bytes[0] == 0xff, bytes[2:]
		}
		var units []uint16
		for ; len(bytes) >= 2; bytes = bytes[2:] {
			units = append(units, uint16(bitsOf(bytes[:2], little)))
		}
		return string(utf16.Decode(units)) + strings.Repeat("\uFFFD", len(bytes))
	default:
		return bytes
	}
	return string(text)
}

func (c charset) encode(text string) string {
	var bytes []byte
	switch {
	case c.highest > 0:
		for _, r := range text {
			if r > c.highest {
				r = '?'
			}
			bytes = append(bytes, byte(r))
		}
	case c.order != nil:
		if c.marked && text != "" {
			text = "\uFEFF" + text
		}
		for _, unit := range utf16.Encode([]rune(text)) {
			bytes = c.order.AppendUint16(bytes, unit)
		}
	default:
		return text
	}
	return string(bytes)
}

func bitsOf(bytes string, little bool) (bits uint64) {
	for i, b := range []byte(bytes) {
		if little {
			bits |= uint64(b) << (8 * i)
		} else {
			bits = bits<<8 | uint64(b)
		}
	}
	return bits
}

// rawCodec turns the one column of the format raw into a message's bytes, and back.
type rawCodec struct {
	column  *types.Type
	charset charset
	little  bool
}

func (u Use) rawCodec(column *types.Type) rawCodec {
	c, _ := charsetNamed(u.text(rawCharset))
	return rawCodec{column, c, strings.EqualFold(u.text(rawEndianness), "little-endian")}
}

// decode takes bytes that are as many as the type needs.
func (c rawCodec) decode(bytes string) value.Value {
	switch root := c.column.Root; {
	case c.column.Is(types.CharacterStrings):
		return value.String(c.charset.decode(bytes))
	case rawWidths[root] == 0:
		return value.String(bytes)
	case root == types.Boolean:
		return value.Bool(bytes[0] != 0)
	case root == types.Float:
		return value.Float(float64(math.Float32frombits(uint32(bitsOf(bytes, c.little)))))
	case root == types.Double:
		return value.Float(math.Float64frombits(bitsOf(bytes, c.little)))
	default:
		return value.Int(cast.Wrap(int64(bitsOf(bytes, c.little)), root))
	}
}

func (c rawCodec) encode(v value.Value) string {
	bits, width := uint64(v.Int()), rawWidths[c.column.Root]
	switch {
	case c.column.Is(types.CharacterStrings):
		return c.charset.encode(v.Str())
	case width == 0:
		return v.Str()
	case c.column.Root == types.Float:
		bits = uint64(math.Float32bits(float32(v.Float())))
	}
	bytes := binary.LittleEndian.AppendUint64(nil, bits)[:width]
	if !c.little {
		slices.Reverse(bytes)
	}
	return string(bytes)
}
