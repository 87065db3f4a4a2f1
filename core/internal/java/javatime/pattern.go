package javatime

import (
	"fmt"
	"strings"
	"time"

	"tableplay/core/internal/diag"
)

const illegalArgument = "java.lang.IllegalArgumentException"

// field is a run of one pattern letter, or literal text if letter is 0.
type field struct {
	letter byte
	count  int
	text   string
}

// Pattern is a compiled date pattern, in one of Java's two languages. They differ in a few letters, and in that
// SimpleDateFormat parses leniently.
type Pattern struct {
	fields []field
	simple bool
}

// SimpleDateFormat is new SimpleDateFormat(pattern).
func SimpleDateFormat(pattern string) (*Pattern, *diag.Failure) {
	fields, closed := splitPattern(pattern, "")
	for _, f := range fields {
		switch {
		case f.letter != 0 && !strings.Contains("GyYMLwWDdFEuaHkKhmsSzZX", string(f.letter)):
			return nil, diag.Reject(illegalArgument, "Illegal pattern character '%c'", f.letter)
		case f.letter == 'X' && f.count > 3:
			return nil, diag.Reject(illegalArgument, "invalid ISO 8601 format: length=%d", f.count)
		}
	}
	if !closed {
		return nil, diag.Reject(illegalArgument, "Unterminated quote")
	}
	return &Pattern{fields: fields, simple: true}, nil
}

// OfPattern is DateTimeFormatter.ofPattern.
func OfPattern(pattern string) (*Pattern, *diag.Failure) {
	longest := map[byte]int{
		'G': 5, 'u': 19, 'y': 19, 'Y': 19, 'D': 3, 'M': 5, 'L': 5, 'd': 2, 'Q': 5, 'q': 5, 'w': 2, 'W': 1, 'E': 5, 'e': 5, 'c': 5,
		'F': 1, 'a': 1, 'h': 2, 'K': 2, 'k': 2, 'H': 2, 'm': 2, 's': 2, 'S': 9, 'A': 19, 'n': 19, 'N': 19, 'V': 2, 'z': 4, 'O': 4,
		'X': 5, 'x': 5, 'Z': 5,
	}
	fields, closed := splitPattern(pattern, "[]{}#")
	for _, f := range fields {
		switch most := longest[f.letter]; {
		case f.letter == 0, f.letter == '[', f.letter == ']':
		case strings.Contains("{}#", string(f.letter)):
			return nil, diag.Reject(illegalArgument, "Pattern includes reserved character: '%c'", f.letter)
		case strings.Contains("gpBv", string(f.letter)):
			return nil, diag.Unsupported("the letter %c in a date pattern", f.letter)
		case most == 0:
			return nil, diag.Reject(illegalArgument, "Unknown pattern letter: %c", f.letter)
		case f.letter == 'S' && f.count > most:
			return nil, diag.Reject(illegalArgument, "Minimum width must be from 0 to 9 inclusive but was %d", f.count)
		case f.count > most:
			return nil, diag.Reject(illegalArgument, "Too many pattern letters: %c", f.letter)
		}
	}
	if !closed {
		return nil, diag.Reject(illegalArgument, "Pattern ends with an incomplete string literal: %s", pattern)
	}
	return &Pattern{fields: fields}, nil
}

// splitPattern also makes a field of each of the given marks.
func splitPattern(pattern, marks string) (fields []field, closed bool) {
	quoted := false
	for i := 0; i < len(pattern); i++ {
		c, last := pattern[i], len(fields)-1
		switch isLetter := c|0x20 >= 'a' && c|0x20 <= 'z'; {
		case strings.HasPrefix(pattern[i:], "''"):
			i++
			fields = append(fields, field{text: "'"})
		case c == '\'':
			quoted = !quoted
		case quoted || !isLetter && strings.IndexByte(marks, c) < 0:
			fields = append(fields, field{text: pattern[i : i+1]})
		case isLetter && i > 0 && pattern[i-1] == c:
			fields[last].count++
		default:
			fields = append(fields, field{letter: c, count: 1})
		}
	}
	return fields, !quoted
}

// Uses reports whether the pattern has a field of that letter.
func (p *Pattern) Uses(letter byte) bool {
	for _, f := range p.fields {
		if f.letter == letter {
			return true
		}
	}
	return false
}

func (p *Pattern) isText(f field) bool {
	switch f.letter {
	case 'M', 'L', 'Q', 'q', 'e', 'c':
		return f.count >= 3
	}
	return strings.IndexByte("GEazZXxVO[]\x00", f.letter) >= 0
}

// Format prints a time. A SimpleDateFormat shows its location. To a DateTimeFormatter it is a LocalDateTime, which has none.
func (p *Pattern) Format(t time.Time) (string, *diag.Failure) {
	if p.simple && t.Year() < 1583 {
		return "", diag.Unsupported("SimpleDateFormat before the Gregorian calendar")
	}
	var text strings.Builder
	for _, f := range p.fields {
		switch {
		case f.letter == 0:
			text.WriteString(f.text)
		case f.letter == '[' || f.letter == ']':
		case strings.IndexByte("zZXxVO", f.letter) >= 0:
			zone, failure := p.formatZone(f, t)
			if failure != nil {
				return "", failure
			}
			text.WriteString(zone)
		case p.isText(f):
			text.WriteString(p.formatName(f, t))
		case f.letter == 'S' && !p.simple:
			text.WriteString(fmt.Sprintf("%09d", t.Nanosecond())[:f.count])
		default:
			n := p.number(f, t)
			if isYear := f.letter|0x20 == 'y' || f.letter == 'u' && !p.simple; isYear && f.count == 2 {
				n %= 100
			} else if isYear && !p.simple && f.count == 4 && n > 9999 {
				text.WriteByte('+')
			}
			fmt.Fprintf(&text, "%0*d", f.count, n)
		}
	}
	return text.String(), nil
}

func (p *Pattern) formatZone(f field, t time.Time) (string, *diag.Failure) {
	name, offset := t.Zone()
	switch {
	case !p.simple && (f.letter == 'z' || f.letter == 'V'):
		return "", diag.Reject("java.time.DateTimeException", "Unable to extract ZoneId from temporal %s", DateTimeString(t))
	case !p.simple:
		return "", diag.Reject("java.time.temporal.UnsupportedTemporalTypeException", "Unsupported field: OffsetSeconds")
	case f.letter == 'z' && (f.count > 3 || name[0] == '+' || name[0] == '-'):
		return "", diag.Unsupported("the name of the time zone %s", t.Location())
	case f.letter == 'z':
		return name, nil
	case f.letter == 'X' && offset == 0:
		return "Z", nil
	case f.letter == 'X' && f.count == 1:
		return formatOffset(offset, "")[:3], nil
	case f.letter == 'X' && f.count == 3:
		return formatOffset(offset, ":"), nil
	}
	return formatOffset(offset, ""), nil
}

func (p *Pattern) formatName(f field, t time.Time) string {
	var short, full string
	switch quarter := (int(t.Month()) + 2) / 3; f.letter {
	case 'G':
		short, full = "AD", "Anno Domini"
	case 'a':
		return t.Format("PM")
	case 'M', 'L':
		short, full = t.Format("Jan"), t.Month().String()
	case 'Q', 'q':
		if f.count == 5 {
			return fmt.Sprint(quarter)
		}
		short, full = fmt.Sprint("Q", quarter), [...]string{"1st", "2nd", "3rd", "4th"}[quarter-1]+" quarter"
	default:
		short, full = t.Format("Mon"), t.Weekday().String()
	}
	switch {
	case f.count == 5 && !p.simple:
		return full[:1]
	case f.count >= 4:
		return full
	}
	return short
}

// number gives a numeric field. Weeks start on Sunday, and the first of a year is the one that holds the first of January.
func (p *Pattern) number(f field, t time.Time) int64 {
	saturday := t.AddDate(0, 0, int(time.Saturday-t.Weekday()))
	ofDay := int64((t.Hour()*60+t.Minute())*60+t.Second())*1e9 + int64(t.Nanosecond())
	var n int
	switch f.letter {
	case 'u':
		n = t.Year()
		if p.simple {
			n = (int(t.Weekday())+6)%7 + 1
		}
	case 'y':
		n = t.Year()
	case 'Y':
		n = saturday.Year()
	case 'Q', 'q':
		n = (int(t.Month()) + 2) / 3
	case 'M', 'L':
		n = int(t.Month())
	case 'w':
		n = (saturday.YearDay() + 6) / 7
	case 'W':
		n = (t.Day() + 12 - int(t.Weekday())) / 7
	case 'D':
		n = t.YearDay()
	case 'd':
		n = t.Day()
	case 'F':
		n = (t.Day()-1)%7 + 1
		if p.simple {
			n = (t.Day() + 6) / 7
		}
	case 'e', 'c':
		n = int(t.Weekday()) + 1
	case 'H':
		n = t.Hour()
	case 'k':
		n = (t.Hour()+23)%24 + 1
	case 'K':
		n = t.Hour() % 12
	case 'h':
		n = (t.Hour()+11)%12 + 1
	case 'm':
		n = t.Minute()
	case 's':
		n = t.Second()
	case 'S':
		n = t.Nanosecond() / 1e6
	case 'n':
		n = t.Nanosecond()
	case 'A':
		return ofDay / 1e6
	case 'N':
		return ofDay
	}
	return int64(n)
}
