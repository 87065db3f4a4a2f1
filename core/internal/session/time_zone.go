package session

import (
	"cmp"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
)

// TimeZone returns the name of the session's time zone.
func (s *Session) TimeZone() string { return cmp.Or(s.statedZone(), "UTC") }

// AssumesZone reports whether neither the program nor the request names a time zone, so that Flink would take its JVM's.
func (s *Session) AssumesZone() bool { return s.statedZone() == "" }

func (s *Session) statedZone() string {
	if zone := s.Option(option.TimeZone); zone != "" && zone != "default" && !strings.HasPrefix(zone, unknownPrefix) {
		return zone
	}
	return cmp.Or(s.Options.TimeZone, s.Options.JVMTimeZone)
}

// CheckTimeZone refuses a zone that Java's old and new time classes do not both know, or read differently.
func (s *Session) CheckTimeZone(zone string) *diag.Failure {
	_, known := javatime.ZoneID(zone)
	offset := strings.TrimPrefix(strings.TrimPrefix(zone, "UTC"), "UT")
	if javatime.IsPortableZone(zone) || zone == "" || zone == "default" || !s.Has(release.CheckedTimeZones) {
		return nil
	}
	failure := diag.Validation("Invalid time zone. The value should be a Time Zone Database (TZDB) ID such as 'America/Los_Angeles' to "+
		"include daylight saving time. Fixed offsets are supported using 'GMT-03:00' or 'GMT+03:00'. Or use 'UTC' without time zone "+
		"and daylight saving time.").Explain("session-zone.unknown", "zone", zone)
	failure.At(s.ConfigPlaces[option.TimeZone])
	if known {
		failure.Explain("session-zone", "zone", zone, "accepted", "GMT"+offset)
		failure.Propose(diag.Say("session-zone.use", "zone", "GMT"+offset), fix.Rename(failure.Range, "GMT"+offset))
	}
	return failure
}
