package javatime

import (
	"testing"
	"time"
)

func TestClockChanges(t *testing.T) {
	berlin, _ := ZoneID("Europe/Berlin")
	for local, want := range map[string]string{"2024-03-31 02:30:00": "2024-03-31T01:30:00Z",
		"2024-10-27 02:30:00": "2024-10-27T00:30:00Z"} {
		parsed, failure := ParseTimestamp(local)
		if got := InstantString(At(ToInstant(parsed.UnixMilli(), berlin), 0)); failure != nil || got != want {
			t.Errorf("%s in Berlin is %s (%v), want %s", local, got, failure, want)
		}
	}
}

func TestZoneNames(t *testing.T) {
	for id, want := range map[string][2]bool{
		"Asia/Shanghai": {true, true}, "GMT+8": {true, true}, "+08:00": {true, false}, "UTC+8": {true, false}, "CTT": {false, true},
		"Nowhere/Town": {}, "../etc/passwd": {}, "": {},
	} {
		_, isZoneID := ZoneID(id)
		if _, isTimeZone := TimeZone(id); [2]bool{isZoneID, isTimeZone} != want {
			t.Errorf("%q: ZoneID %v, TimeZone %v, want %v", id, isZoneID, isTimeZone, want)
		}
	}
}

func TestBothLanguagesReadWhatTheyWrite(t *testing.T) {
	at := time.Date(2024, time.February, 29, 13, 5, 9, 0, time.UTC)
	for pattern, want := range map[string]string{
		"yyyyMMddHHmmss": "20240229130509", "EEE, d MMMM yy h:mm:ss a": "Thu, 29 February 24 1:05:09 PM",
		"yyyy-MM-dd'T'HH:mm:ss.SSS 'o''clock'": "2024-02-29T13:05:09.000 o'clock",
	} {
		simple, _ := SimpleDateFormat(pattern)
		modern, _ := OfPattern(pattern)
		for _, p := range []*Pattern{simple, modern} {
			if got, failure := p.Format(at); got != want {
				t.Errorf("%s gives %q (%v)", pattern, got, failure)
			}
		}
		lenient, _, _ := simple.ParseLeniently(want, time.UTC)
		if strict, failure := modern.Parse(want); !strict.Equal(at) || lenient != at.UnixMilli() {
			t.Errorf("%s reads %v (%v) and %v", pattern, strict, failure, At(lenient, 0))
		}
	}
}
