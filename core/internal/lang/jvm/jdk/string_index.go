package jdk

import (
	"slices"
	"strings"

	"tableplay/core/internal/java/javaregex"
	"tableplay/core/internal/lang/jvm/host"
)

// indexed is a string with its UTF-16 units, which are nil if they are its bytes.
type indexed struct {
	text  string
	units []uint16
}

// recentStrings are the last that were indexed, so that a loop over a string's characters does not read it all at each turn.
type recentStrings struct {
	kept [4]indexed
	next int
}

// index returns a call's receiver, ready to be read by position.
func index(c *host.Call) indexed {
	const worthKeeping = 16
	s := indexed{text: textOf(c.Receiver)}
	if len(s.text) < worthKeeping && isASCII(s.text) {
		return s
	}
	recent := host.JobState[recentStrings](c.Machine)
	for _, kept := range recent.kept {
		if kept.text == s.text {
			return kept
		}
	}
	c.Job.Budget.Spend(host.Weigh(s.text))
	if !isASCII(s.text) {
		s.units = javaregex.Units(s.text)
	}
	recent.kept[recent.next] = s
	recent.next = (recent.next + 1) % len(recent.kept)
	return s
}

func (s indexed) length() int {
	if s.units == nil {
		return len(s.text)
	}
	return len(s.units)
}

func (s indexed) at(i int) host.Char {
	if s.units == nil {
		return host.Char(s.text[i])
	}
	return host.Char(s.units[i])
}

func (s indexed) cut(start, end int) string {
	if s.units == nil {
		return s.text[start:end]
	}
	return javaregex.Text(s.units[start:end])
}

// find returns where a text first occurs at or after a position, or -1.
func (s indexed) find(needle string, from int) int {
	if s.units == nil {
		if at := strings.Index(s.text[from:], needle); at >= 0 {
			return from + at
		}
		return -1
	}
	wanted := javaregex.Units(needle)
	for at := from; at+len(wanted) <= len(s.units); at++ {
		if slices.Equal(s.units[at:at+len(wanted)], wanted) {
			return at
		}
	}
	return -1
}

func charAt(c *host.Call) (host.Value, error) {
	s, i := index(c), c.Int(0)
	if i < 0 || i >= s.length() {
		return nil, outOfString(c, i, "")
	}
	return s.at(i), nil
}

func needleOf(c *host.Call) string {
	if code, ok := c.Arg(0).(int32); ok {
		return string(code)
	}
	return host.ToString(c.Arg(0))
}

func indexOf(c *host.Call) (host.Value, error) {
	s, needle := index(c), needleOf(c)
	from := min(max(c.Int(1), 0), s.length())
	at := s.find(needle, from)
	searched := s.length() - from
	if at >= 0 {
		searched = at - from
	}
	if s.units != nil { // which are compared anew at each position
		searched *= 1 + len(needle)/64
	}
	return int32(at), c.Spend(searched / 32)
}

func lastIndexOf(s string, c *host.Call) host.Value {
	at := strings.LastIndex(s, needleOf(c))
	if at < 0 {
		return int32(-1)
	}
	return int32(length(s[:at]))
}
