// Package session holds the settings that a program is planned and run under, and the index of its symbols.
// It holds none of the program's text.
package session

import (
	"cmp"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// Session is the settings of one run.
type Session struct {
	Release release.Release
	Locale  api.Locale
	Options api.Options
	Budget  *limit.Budget
	// Settings are the options that the program has set so far. Read them with [Session.Option] and its kin.
	logical.Settings
	// Assumptions are recorded with [Session.Assume].
	Assumptions []Assumption
	// Objects is set by the interpreter.
	Objects Objects
}

// New returns the session that a request asks for.
func New(request *api.Request) *Session {
	s := &Session{
		Locale: api.ParseLocale(request.Locale), Options: request.Options, Budget: limit.NewBudget(cmp.Or(request.Work, api.DefaultWork)),
		Settings: logical.Settings{Config: map[string]string{}, KeyPlaces: map[string]source.Range{}, ConfigPlaces: map[string]source.Range{}},
	}
	s.Release, _ = release.Parse(request.Release)
	return s
}

// Has reports whether the session's release has a feature.
func (s *Session) Has(feature release.Feature) bool { return s.Release.Has(feature) }

// Say returns a sentence in the user's language. The arguments are those of [diag.Say].
func (s *Session) Say(key string, args ...any) string { return diag.Say(key, args...).In(s.Locale) }
