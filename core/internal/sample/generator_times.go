package sample

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/plan/logical"
)

// momentPattern is a date and perhaps a time of day, up to the seconds. A fraction and a zone never need to change.
const momentPattern = `(\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.](?:\d\d?|[A-Z][a-z]{2})[-/.]\d{4}|(?:19|20)\d{12}\b)` +
	`(?:([ T:])(\d\d?:\d\d(?::\d\d)?(?: [AP]M)?))?`

var leadingMoment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + momentPattern) })

// spelling is a text that starts with a date, and how to write another in its place.
type spelling struct {
	at           time.Time
	layout, rest string
	// step is the least change that it shows, in milliseconds.
	step int64
}

func findSpelling(text string) (found spelling, ok bool) {
	parts := leadingMoment().FindStringSubmatch(text)
	if parts == nil {
		return found, false
	}
	date, clock := parts[1], parts[3]
	found = spelling{rest: text[len(parts[0]):], step: 1000}
	clockLayout := "15:04:05"
	switch {
	case clock == "" && isDigits(date):
		clockLayout = ""
	case clock == "":
		clockLayout, found.step = "", javatime.Day
	case strings.Count(clock, ":") == 1:
		clockLayout, found.step = "15:04", 60_000
	}
	if strings.HasSuffix(clock, "M") {
		clockLayout = "3" + clockLayout[2:] + " PM"
	}
	// Layouts with zeros come first: they read only dates that have them.
	layouts := []string{"20060102150405", "2006年01月02日", "2006年1月2日"}
	for _, order := range []string{"2006-01-02", "2006-1-2", "02-01-2006", "01-02-2006", "2-1-2006", "1-2-2006", "02-Jan-2006", "2-Jan-2006"} {
		layouts = append(layouts, order, strings.ReplaceAll(order, "-", "/"), strings.ReplaceAll(order, "-", "."))
	}
	for _, layout := range layouts {
		found.layout = layout + parts[2] + clockLayout
		if at, err := time.Parse(found.layout, parts[0]); err == nil {
			found.at = at
			return found, true
		}
	}
	return found, false
}

// later returns the piece's text so many milliseconds on, if it holds a time. Unit is that of an integer, in microseconds.
func (p piece) later(millis, unit int64) string {
	switch {
	case p.kind == momentPiece:
		if s, ok := findSpelling(p.text); ok {
			return time.UnixMilli(s.at.UnixMilli()+millis/s.step*s.step).UTC().Format(s.layout) + s.rest
		}
	case p.kind == integerPiece && unit > 0:
		if n, err := strconv.ParseInt(p.text, 10, 64); err == nil {
			return fmt.Sprint(n + millis*1000/unit)
		}
	}
	return p.text
}

// The units of an integer that holds a time, in microseconds.
const (
	inMicros  = 1
	inMillis  = 1000
	inSeconds = 1000_000
)

// timeUnits returns the unit of each integer column that holds a time: the one that the job takes its event time from,
// and any whose values all count from 1970 to a year in this century.
func timeUnits(models []model) map[string]int64 {
	type sighting struct{ value, time int64 }
	columns := map[string][]sighting{}
	for _, m := range models {
		for _, p := range m.pieces {
			if n, err := strconv.ParseInt(p.text, 10, 64); err == nil && p.kind == integerPiece {
				columns[p.column] = append(columns[p.column], sighting{n, m.time})
			}
		}
	}
	const year2001, year2100 = 1e15, 4.1e15
	units, foundEventTime := map[string]int64{}, false
	for _, unit := range []int64{inMillis, inSeconds, inMicros} {
		// An amount of 1 beside a time of 1000 is not that time in seconds.
		looking := !foundEventTime
		for column, seen := range columns {
			isEventTime := looking && !slices.ContainsFunc(seen, func(s sighting) bool { return s.value*unit/1000 != s.time })
			isRecent := !slices.ContainsFunc(seen, func(s sighting) bool { return s.value < year2001/unit || s.value > year2100/unit })
			if isEventTime || isRecent {
				units[column], foundEventTime = unit, foundEventTime || isEventTime
			}
		}
	}
	return units
}

// timedModels returns the models that have a time, and the least step by which it can move. If none has one, it returns all.
func timedModels(models []model, units map[string]int64) (timed []model, step int64) {
	step = javatime.Day
	for _, m := range models {
		holdsTime := false
		for _, p := range m.pieces {
			var at int64
			if s, ok := findSpelling(p.text); ok && p.kind == momentPiece {
				at, step = s.at.UnixMilli(), min(step, s.step)
			} else if n, err := strconv.ParseInt(p.text, 10, 64); err == nil && units[p.column] > 0 {
				at, step = n*units[p.column]/1000, 1000
			} else {
				continue
			}
			holdsTime = true
			if m.time == logical.NoTime {
				m.time = at
			}
		}
		if holdsTime {
			timed = append(timed, m)
		}
	}
	if len(timed) == 0 {
		return models, 0
	}
	return timed, step
}
