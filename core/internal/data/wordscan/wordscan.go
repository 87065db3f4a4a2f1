// Package wordscan reads text eight bytes at a time. In WebAssembly each turn of a Go loop costs far more than its body,
// so the loops that every record passes through take few turns.
package wordscan

import "math/bits"

const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

// Load returns the first eight bytes of s, the first of them lowest. The compiler makes it one instruction.
func Load(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// LoadHalf returns the first four bytes of s.
func LoadHalf(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

// IsASCII reports whether all eight bytes are.
func IsASCII(word uint64) bool { return word&highs == 0 }

// CountDigits returns how many of the bytes are digits, up to the first that is none.
func CountDigits(word uint64) int {
	word ^= '0' * ones
	return bits.TrailingZeros64((word+(0x80-10)*ones|word)&highs) >> 3
}

// Number returns what the first count bytes spell, which must be digits. It joins them in pairs, fours and eights.
func Number(word uint64, count int) int64 {
	word = (word ^ '0'*ones) << (64 - 8*uint(count))
	word = (word*10 + word>>8) & 0x00ff00ff00ff00ff
	word = (word*100 + word>>16) & 0x0000ffff0000ffff
	return int64((word*10000 + word>>32) & 0xffffffff)
}

// CountUntil returns how many bytes come before the first that is stop, or is less than least.
func CountUntil(word uint64, stop, least byte) int {
	other := word ^ uint64(stop)*ones
	return bits.TrailingZeros64(((other-ones)&^other|(word-uint64(least)*ones)&^word)&highs) >> 3
}
