package wordscan

import (
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestAgreesWithAByteAtATime(t *testing.T) {
	const alphabet = "0123456789012345678901234567890123456789/:,\n\" a\x00\x7f\x80\xb0\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		var text string
		for range 8 {
			at := random.IntN(len(alphabet))
			text += alphabet[at : at+1]
		}
		digits, plain := 0, 0
		for digits < 8 && text[digits] >= '0' && text[digits] <= '9' {
			digits++
		}
		for plain < 8 && text[plain] != ',' && text[plain] >= '#' {
			plain++
		}
		number, _ := strconv.ParseInt(text[:digits], 10, 64)
		word := Load(text)
		if CountDigits(word) != digits || Number(word, digits) != number || CountUntil(word, ',', '#') != plain || LoadHalf(text) != word&0xffffffff {
			t.Fatalf("%q is misread", text)
		}
	}
}
