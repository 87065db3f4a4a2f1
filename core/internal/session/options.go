package session

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/session/option"
	"tableplay/grammar/source"
)

// ParameterPrefix starts the keys of Config that hold the job's parameters, which its functions can read.
const ParameterPrefix = "pipeline.global-job-parameters."

// TimeCharacteristicKey holds "EventTime", "IngestionTime" or "ProcessingTime". A snippet's environment has none set,
// and counts as EventTime.
const TimeCharacteristicKey = "pipeline.time-characteristic"

const (
	// unknownPrefix starts a value in Config that the program computes from something that tableplay cannot see.
	unknownPrefix = "\x00"
	// setterPrefix starts the key of a setting that the release has a method for, and no option.
	setterPrefix = "method:"
)

// UnknownValue returns what stands in Config for a value that depends on something that is not known.
func UnknownValue(what string) string { return unknownPrefix + what }

// Set sets an option, given where its key and its value are written, without their quotes.
func (s *Session) Set(key, value string, keyAt, valueAt source.Range) {
	s.Config[key], s.KeyPlaces[key], s.ConfigPlaces[key] = value, keyAt, valueAt
}

// SetByMethod is [Session.Set] for a method that stands for an option, such as setLocalTimeZone.
func (s *Session) SetByMethod(key, value string, call, valueAt source.Range) {
	s.KeyPlaces[key], s.ConfigPlaces[key] = call, valueAt
	if option.Find(s.Release, key) == nil {
		key = setterPrefix + key
	}
	s.Config[key] = value
}

// given returns the value that the program gives an option, and the key under which it does.
func (s *Session) given(key string) (value, as string) {
	keys := []string{setterPrefix + key}
	if o := option.Find(s.Release, key); o != nil {
		keys = append([]string{o.Key}, o.OlderKeys...)
	}
	for _, as := range keys {
		if value, set := s.Config[as]; set {
			return value, strings.TrimPrefix(as, setterPrefix)
		}
	}
	return "", ""
}

// IsSet reports whether the program sets an option that the release has.
func (s *Session) IsSet(key string) bool {
	_, as := s.given(key)
	return as != ""
}

// Option returns an option's value, or else its default. It is empty if the release lacks the option.
func (s *Session) Option(key string) string {
	value, as := s.given(key)
	if o := option.Find(s.Release, key); as == "" && o != nil {
		return o.Default
	}
	return value
}

// Is reports whether an option has a value, or has it in its list.
func (s *Session) Is(key, value string) bool {
	return slices.ContainsFunc(strings.Split(s.Option(key), ";"), func(item string) bool { return strings.EqualFold(strings.TrimSpace(item), value) })
}

// Enabled reports whether an option is true.
func (s *Session) Enabled(key string) bool { return s.Is(key, "true") }

// Number returns an option's whole number, or 0 if it is none.
func (s *Session) Number(key string) int64 {
	n, _ := strconv.ParseInt(s.Option(key), 10, 64)
	return n
}

// Millis returns an option's duration, or 0 if it is none.
func (s *Session) Millis(key string) int64 {
	millis, _ := option.Millis(s.Release, s.Option(key))
	return millis
}

// PlaceOf returns where the program sets an option.
func (s *Session) PlaceOf(key string) source.Range {
	_, as := s.given(key)
	if at := s.KeyPlaces[as]; !at.IsZero() {
		return at
	}
	return s.ConfigPlaces[as]
}
