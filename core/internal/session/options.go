package session

import (
	"cmp"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
)

// TimeZoneOption is the option that holds the session's time zone.
const TimeZoneOption = "table.local-time-zone"

// DialectOption is the option that names the dialect of SQL.
const DialectOption = "table.sql-dialect"

// ParameterPrefix starts the keys of Config that hold the job's parameters, which its functions can read.
const ParameterPrefix = "pipeline.global-job-parameters."

// The keys of Config that the stream environment's own setters write.
const (
	// TimeCharacteristicKey is "EventTime", "IngestionTime" or "ProcessingTime". A snippet's environment has none set,
	// and counts as EventTime.
	TimeCharacteristicKey = "pipeline.time-characteristic"
	// WatermarkIntervalKey is a number of milliseconds.
	WatermarkIntervalKey = "pipeline.auto-watermark-interval"
)

// TimeZone returns the name of the session's time zone.
func (s *Session) TimeZone() string {
	if zone := s.Config[TimeZoneOption]; zone != "" && zone != "default" {
		return zone
	}
	if zone := cmp.Or(s.Options.TimeZone, s.Options.JVMTimeZone); zone != "" {
		return zone
	}
	return "UTC"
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
	failure.At(s.ConfigPlaces[TimeZoneOption])
	if known {
		failure.Explain("session-zone", "zone", zone, "accepted", "GMT"+offset)
		failure.Propose(diag.Say("session-zone.use", "zone", "GMT"+offset), fix.Rename(failure.Range, "GMT"+offset))
	}
	return failure
}

// ExpiresState reports whether state has a time to live. None runs out here, but operators then pass on the updates
// that change nothing, to keep the state further down alive.
func (s *Session) ExpiresState() bool {
	ttl := strings.TrimLeft(s.Config["table.exec.state.ttl"], "0 ")
	return s.RetentionSet || s.Has(release.StateTTLOption) && ttl != "" && ttl[0] >= '1' && ttl[0] <= '9'
}

// WithdrawIfBatch withdraws a refusal that only streaming makes, if the job asks for batch mode and is run as a stream.
func (s *Session) WithdrawIfBatch(failure *diag.Failure) {
	if s.AsksForBatch && failure.Verdict == diag.Rejected && failure.Because(diag.StreamingOnly) {
		failure.Explain("batch-mode.refused", "exception", failure.Error()).Withdraw("batch mode")
	}
}

// RuntimeModeOption is the option that asks for streaming or batch.
const RuntimeModeOption = "execution.runtime-mode"

// InBatchMode reports whether jobs are to run in batch mode.
func (s *Session) InBatchMode() bool {
	return s.AsksForBatch || strings.EqualFold(s.Config[RuntimeModeOption], "batch")
}
