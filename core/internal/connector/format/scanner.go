package format

import "strings"

// scanner is a place in a text.
type scanner struct {
	text string
	at   int
}

func (s *scanner) digitsAhead() (count int) {
	for s.at+count < len(s.text) && s.text[s.at+count]-'0' <= 9 {
		count++
	}
	return count
}

// skip takes the next byte if it is one of some.
func (s *scanner) skip(oneOf string) bool {
	found := s.at < len(s.text) && (s.text[s.at] == oneOf[0] || len(oneOf) > 1 && strings.IndexByte(oneOf, s.text[s.at]) >= 0)
	if found {
		s.at++
	}
	return found
}
