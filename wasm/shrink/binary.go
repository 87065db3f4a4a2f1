package shrink

import "encoding/binary"

// cursor reads WebAssembly's binary format. It panics past the end, which rewrite reports as an error.
type cursor []byte

func (c *cursor) take(n int) []byte {
	taken := (*c)[:n]
	*c = (*c)[n:]
	return taken
}

func (c *cursor) byte() byte { return c.take(1)[0] }

func (c *cursor) unsigned() int {
	v, n := binary.Uvarint(*c)
	c.take(max(n, 1))
	return int(v)
}

func (c *cursor) signed() int64 {
	var v int64
	for shift := 0; ; shift += 7 {
		b := c.byte()
		v |= int64(b&0x7f) << shift
		if b < 0x80 {
			unused := max(0, 64-shift-7)
			return v << unused >> unused
		}
	}
}

// sized reads bytes that follow their length.
func (c *cursor) sized() []byte { return c.take(c.unsigned()) }

func appendUnsigned(b []byte, v int) []byte { return binary.AppendUvarint(b, uint64(v)) }

func appendSigned(b []byte, v int64) []byte {
	for v < -64 || v >= 64 {
		b = append(b, byte(v)|0x80)
		v >>= 7
	}
	return append(b, byte(v)&0x7f)
}

func appendSized(b, contents []byte) []byte {
	return append(appendUnsigned(b, len(contents)), contents...)
}
