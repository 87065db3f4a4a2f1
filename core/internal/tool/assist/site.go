package assist

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tableplay/grammar/source"
)

// site is what the text alone says of a cursor. It must cope with a program that does not parse.
type site struct {
	text   string
	offset int
	scala  bool
	// word is the name round the cursor, which may be empty.
	word source.Range
	// inComment is also set by inner, for a cursor within single quotes.
	inComment bool
	// quoted is the string round the cursor with its quotes, and content what is between them. Both are zero outside one.
	quoted, content source.Range
	// calls are the round brackets that are open in the statement, outermost first.
	calls []openCall
	// openers gives the opening bracket or quote of each closing one before the cursor.
	openers map[int]int
}

type openCall struct {
	// name is the word before the bracket, if any.
	name source.Range
	open int
	// argument counts the commas so far.
	argument int
}

func isNameRune(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// wordBefore returns the name that ends at an offset.
func wordBefore(text string, end int) source.Range {
	return source.Range{Start: len(strings.TrimRightFunc(text[:end], isNameRune)), End: end}
}

// skipSpaceBefore returns the end of the last thing before an offset that is not white space.
func skipSpaceBefore(text string, offset int) int {
	return len(strings.TrimRight(text[:offset], " \t\r\n"))
}

func siteAt(text string, offset int) site {
	for offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]) {
		offset--
	}
	s := site{text: text, offset: offset, word: wordBefore(text, offset), openers: map[int]int{}}
	s.word.End = len(text) - len(strings.TrimLeftFunc(text[offset:], isNameRune))
	return s
}

// scanCode follows the comments, strings and brackets of Java or Scala up to the cursor.
func (s *site) scanCode(scala bool) {
	s.scala = scala
	var outer [][]openCall
	for i := 0; i < s.offset; i++ {
		switch rest := s.text[i:]; {
		case strings.HasPrefix(rest, "//"):
			i = s.skipComment(i, "\n")
		case strings.HasPrefix(rest, "/*"):
			i = s.skipComment(i, "*/")
		case rest[0] == '"':
			i = s.skipString(i)
		case rest[0] == '\'' && len(rest) > 2 && rest[2] == '\'':
			i += 2
		case rest[0] == '{':
			outer, s.calls = append(outer, s.calls), nil
		case rest[0] == '}' && len(outer) > 0:
			outer, s.calls = outer[:len(outer)-1], outer[len(outer)-1]
		case rest[0] == ';':
			s.calls = nil
		default:
			s.track(i)
		}
	}
}

// track follows brackets and commas.
func (s *site) track(i int) {
	switch last := len(s.calls) - 1; {
	case s.text[i] == '(':
		s.calls = append(s.calls, openCall{name: wordBefore(s.text, i), open: i})
	case s.text[i] == ')' && last >= 0:
		s.openers[i], s.calls = s.calls[last].open, s.calls[:last]
	case s.text[i] == ',' && last >= 0:
		s.calls[last].argument++
	}
}

func (s *site) skipComment(start int, closer string) (last int) {
	end := strings.Index(s.text[start+2:], closer)
	last = start + 1 + end + len(closer)
	if end < 0 {
		last = len(s.text)
	}
	s.inComment = s.offset <= last
	return last
}

// skipString passes a string, which ends with its line if it is not closed.
func (s *site) skipString(start int) (last int) {
	quote := `"`
	if strings.HasPrefix(s.text[start:], `"""`) {
		quote = `"""`
	}
	content := source.Range{Start: start + len(quote), End: start + len(quote)}
	for content.End < len(s.text) && !strings.HasPrefix(s.text[content.End:], quote) &&
		(len(quote) > 1 || s.text[content.End] != '\n') {
		if s.text[content.End] == '\\' && content.End+1 < len(s.text) {
			content.End++
		}
		content.End++
	}
	end := content.End
	if strings.HasPrefix(s.text[end:], quote) {
		end += len(quote)
	}
	if content.Contains(s.offset) {
		s.quoted, s.content = source.Range{Start: start, End: end}, content
	}
	s.openers[end-1] = start
	return end - 1
}

// inner returns the site of the cursor within its string, whose own quotes are single ones. Offsets stay those of the program.
func (s *site) inner() site {
	inner := site{text: s.text, offset: s.offset, word: s.word, openers: map[int]int{}}
	for i := s.content.Start; i < s.offset; i++ {
		if s.text[i] != '\'' {
			inner.track(i)
			continue
		}
		closing := strings.IndexByte(s.text[i+1:s.offset], '\'')
		if inner.inComment = closing < 0; inner.inComment {
			break
		}
		inner.openers[i+1+closing] = i
		i += 1 + closing
	}
	return inner
}

// call returns the innermost call that has a name.
func (s *site) call() (openCall, bool) {
	for i := len(s.calls) - 1; i >= 0; i-- {
		if length(s.calls[i].name) > 0 {
			return s.calls[i], true
		}
	}
	return openCall{}, false
}

// dotBefore returns the place of the dot that a name follows, or -1.
func (s *site) dotBefore(name source.Range) int {
	if end := skipSpaceBefore(s.text, name.Start); end > 0 && s.text[end-1] == '.' {
		return end - 1
	}
	return -1
}

// link is one step of a chain such as a.b(c).d.
type link struct {
	// name is empty for a bracket or a string that starts the chain.
	name   string
	called bool
	start  int
}

// chainBefore returns the chain that ends at a dot, first link first.
func (s *site) chainBefore(dot int) []link {
	var reversed []link
	for dot >= 0 {
		end := skipSpaceBefore(s.text, dot)
		opener, called := s.openers[end-1]
		if called {
			end = opener
		}
		name := wordBefore(s.text, end)
		reversed = append(reversed, link{name.In(s.text), called, name.Start})
		dot = s.dotBefore(name)
	}
	slices.Reverse(reversed)
	return reversed
}
