package javatime

import (
	"maps"
	"strings"
	"time"

	"tableplay/core/internal/diag"
)

// Parse reads text with a DateTimeFormatter, which must take all of it. Fields that the pattern lacks are those of
// 1970-01-01T00:00, and an offset is read but ignored. A failure that is Java's means that the text does not fit.
func (p *Pattern) Parse(text string) (time.Time, *diag.Failure) {
	return p.parseInto(parsed{}, text)
}

// offsetKey holds, among parsed fields, the seconds by which the text's zone is ahead of UTC.
const offsetKey = 'Z'

// ParseZoned is like Parse, but also gives the offset that the text states, or nil.
func (p *Pattern) ParseZoned(text string) (time.Time, *time.Location, *diag.Failure) {
	found := parsed{}
	local, failure := p.parseInto(found, text)
	if offset, stated := found[offsetKey]; stated {
		return local, time.FixedZone("", offset), failure
	}
	return local, nil, failure
}

func (p *Pattern) parseInto(found parsed, text string) (time.Time, *diag.Failure) {
	type section struct {
		at     int
		before parsed
	}
	c := &cursor{text: text}
	var open []section
	for i := 0; i < len(p.fields); i++ {
		switch f := p.fields[i]; {
		case f.letter == '[':
			open = append(open, section{c.at, maps.Clone(found)})
		case f.letter == ']':
			open = open[:max(len(open)-1, 0)]
		case strings.IndexByte("GQqWFecANVO", f.letter) >= 0:
			return time.Time{}, diag.Unsupported("the letter %c in a pattern for parsing", f.letter)
		case p.readStrictly(c, i, found):
		case len(open) == 0:
			return time.Time{}, unparsed(text, " at index %d", c.at)
		default:
			clear(found)
			maps.Copy(found, open[len(open)-1].before)
			c.at, open = open[len(open)-1].at, open[:len(open)-1]
			for depth := 1; depth > 0 && i+1 < len(p.fields); {
				switch i++; p.fields[i].letter {
				case '[':
					depth++
				case ']':
					depth--
				}
			}
		}
	}
	if c.rest() != "" {
		return time.Time{}, unparsed(text, ", unparsed text found at index %d", c.at)
	}
	return found.resolve(text)
}

func (p *Pattern) readStrictly(c *cursor, i int, into parsed) bool {
	f, start := p.fields[i], c.at
	var n, count int
	var ok bool
	switch isYear := f.letter|0x20 == 'y' || f.letter == 'u'; {
	case f.letter == 0:
		return c.skip(f.text)
	case strings.IndexByte("zZXx", f.letter) >= 0:
		into[offsetKey], ok = c.zone(f)
		return ok
	case p.isText(f):
		n, ok = c.name(f, func(candidate string, full bool) bool { return full == (f.count == 4) && c.skip(candidate) })
	case f.letter == 'S':
		n, count = c.fraction(f.count)
		ok = count == f.count
	case isYear && f.count == 2:
		n, count = c.number(2)
		n, ok = 2000+n, count == 2
	case f.count == 1 || isYear || f.letter == 'n':
		// A field of variable width leaves enough digits for the fixed ones that follow it directly.
		width := c.digitsAhead()
		for _, later := range p.fields[i+1:] {
			if p.isText(later) || later.count == 1 {
				break
			}
			width -= later.count
		}
		n, count = c.number(min(max(width, f.count), 9))
		ok = count >= f.count && (!isYear || f.count < 4 || count == f.count)
	default:
		n, count = c.number(f.count)
		ok = count == f.count
	}
	if !ok {
		c.at = start
	}
	into.set(f.letter, n)
	return ok
}

// set stores a field under the letter that resolving goes by.
func (p parsed) set(letter byte, n int) {
	switch letter {
	case 'L':
		letter = 'M'
	case 'K':
		letter = 'h'
	case 'n':
		letter = 'S'
	case 'k':
		letter = 'H'
		if n == 24 {
			n = 0
		}
	}
	p[letter] = n
}

// name reads a month, a weekday, or AM or PM, trying the full names before the short ones.
func (c *cursor) name(f field, skip func(candidate string, full bool) bool) (n int, ok bool) {
	switch {
	case f.letter == 'G':
		return 1, skip("AD", false)
	case f.letter == 'a' && skip("PM", false):
		return 1, true
	case f.letter == 'a':
		return 0, skip("AM", false)
	}
	for _, full := range []bool{true, false} {
		for n := range 12 {
			name, number := time.Month(n+1).String(), n+1
			if f.letter == 'E' {
				name, number = time.Weekday(n%7).String(), n%7
			}
			if full && skip(name, true) || !full && skip(name[:3], false) {
				return number, true
			}
		}
	}
	return 0, false
}

// zone reads an offset in the form that a pattern letter asks for, and returns it in seconds.
func (c *cursor) zone(f field) (seconds int, ok bool) {
	general := f.letter == 'z' || f.letter == 'Z'
	named := general && (c.skip("GMT") || c.skip("UTC"))
	if f.letter == 'X' && c.skip("Z") {
		return 0, true
	}
	start := c.at
	if !c.skip("+") && !c.skip("-") {
		return 0, named
	}
	if _, count := c.number(2); count < 2 && !named {
		return 0, false
	}
	if colon := named || !general && f.count == 3 || f.count == 5; colon && !c.skip(":") {
		return 0, false
	}
	if general || f.count > 1 {
		if _, count := c.number(2); count < 2 {
			return 0, false
		}
	}
	return parseOffset(c.text[start:c.at])
}

// ParseLeniently reads the start of a text with a SimpleDateFormat, and returns the instant in milliseconds. Fields out of
// range carry over. It is not ok where Java throws a ParseException; the failure says what is not supported.
func (p *Pattern) ParseLeniently(text string, zone *time.Location) (instant int64, ok bool, failure *diag.Failure) {
	c, found := &cursor{text: text}, parsed{}
	for i, f := range p.fields {
		if strings.IndexByte("wWF", f.letter) >= 0 {
			return 0, false, diag.Unsupported("the letter %c in a pattern for parsing", f.letter)
		}
		if !p.readLeniently(c, f, i+1 < len(p.fields) && !p.isText(p.fields[i+1]), found) {
			return 0, false, nil
		}
	}
	year, month, day := found.or('y', 1970), time.Month(found.or('M', 1)), found.or('d', found.or('D', 1))
	if found['d'] == 0 && found['D'] != 0 {
		month = time.January
	}
	if weekYear, byWeek := found['Y']; byWeek { // Java then ignores month and day, and takes the start of the first week
		year, month, day = weekYear, time.January, 1-int(Date(Days(weekYear, time.January, 1)).Weekday())
	}
	hour := found.or('H', found['h']+12*found['a'])
	local := time.Date(year, month, day, hour, found['m'], found['s'], 0, time.UTC)
	if local.Year() < 1583 {
		local = local.AddDate(0, 0, julianLag(year, month))
	}
	millis := local.UnixMilli() + int64(found['S'])
	if offset, fixed := found[offsetKey]; fixed {
		return millis - int64(offset)*1000, true, nil
	}
	if later := millis - Offset(millis+Day, zone); ToLocal(later, zone) == millis {
		return later, true, nil // unlike java.time, Calendar takes the second of a time that occurs twice
	}
	return ToInstant(millis, zone), true, nil
}

// julianLag is the days by which a date of the Julian calendar falls after the Gregorian date of the same name.
func julianLag(year int, month time.Month) int {
	if month <= time.February {
		year--
	}
	return int(FloorDiv(int64(year), 100)-FloorDiv(int64(year), 400)) - 2
}

func (p *Pattern) readLeniently(c *cursor, f field, abutsNumber bool, into parsed) bool {
	if f.letter == 0 {
		return c.skip(f.text)
	}
	c.at = len(c.text) - len(strings.TrimLeft(c.rest(), " \t"))
	var n int
	var ok bool
	switch {
	case strings.IndexByte("zZX", f.letter) >= 0:
		into[offsetKey], ok = c.zone(f)
		return ok
	case p.isText(f):
		n, ok = c.name(f, func(candidate string, _ bool) bool {
			matches := len(c.rest()) >= len(candidate) && strings.EqualFold(c.rest()[:len(candidate)], candidate)
			return matches && c.skip(c.rest()[:len(candidate)])
		})
	default:
		width, negative := 9, c.skip("-")
		if abutsNumber {
			width = f.count
		}
		var count int
		n, count = c.number(width)
		ok = count > 0 && (!abutsNumber || count == width || c.rest() != "")
		if negative {
			n = -n
		} else if f.letter|0x20 == 'y' && f.count <= 2 && count == 2 {
			n = twoDigitYear(n)
		}
		if f.letter == 'h' && n == 12 {
			n = 0
		}
	}
	into.set(f.letter, n)
	return ok
}

// twoDigitYear is Java's guess of the century, which slides with the clock: this is how it stands in 2026.
func twoDigitYear(n int) int {
	if n > 46 {
		return 1900 + n
	}
	return 2000 + n
}
