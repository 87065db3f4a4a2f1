package session

import (
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
)

// CheckOptions returns what keeps some parts of a job from a verdict: Flink's refusal of a value that it reads for them,
// or else an option that bears on them and that tableplay does not follow.
func (s *Session) CheckOptions(parts option.Scope) *diag.Failure {
	var blocked *diag.Failure
	for _, key := range slices.Sorted(maps.Keys(s.Config)) {
		o := option.Find(s.Release, strings.TrimPrefix(key, setterPrefix))
		if o == nil {
			continue
		}
		effect := option.EffectOf(o.Key)
		if effect.ReadBy&parts != 0 {
			if failure := s.CheckOption(o.Key); failure != nil && failure.Verdict == diag.Rejected && !s.Has(release.OptionReadersAreKnown) {
				return s.NotSimulated(o.Key, "option-not-simulated.old-value", "release", s.Release)
			} else if failure != nil {
				return failure
			}
		}
		if effect.Blocks&parts != 0 && blocked == nil && !s.hasDefault(o) {
			blocked = s.NotSimulated(o.Key, "option-not-simulated")
		}
	}
	return blocked
}

func (s *Session) hasDefault(o *option.Option) bool {
	if o.Type == "Duration" {
		millis, _ := option.Millis(s.Release, o.Default)
		return s.Millis(o.Key) == millis
	}
	// Switching off an optimisation that we never make changes nothing.
	return s.Is(o.Key, o.Default) || s.Is(o.Key, "NONE")
}

// NotSimulated says that an option leaves no verdict. The sentence may name the option, its value, and the arguments.
func (s *Session) NotSimulated(key, sentence string, args ...any) *diag.Failure {
	value := strings.TrimPrefix(s.Option(key), unknownPrefix)
	return diag.Unsupported("'%s' = '%s'", key, value).At(s.PlaceOf(key)).Explain(sentence, append(args, "option", key, "value", value)...)
}

// CheckOption returns Flink's refusal to read an option's value, or nil. A value that is not known leaves no verdict, if it matters.
func (s *Session) CheckOption(key string) *diag.Failure {
	value, as := s.given(key)
	o := option.Find(s.Release, key)
	switch unknown := strings.HasPrefix(value, unknownPrefix); {
	case unknown && option.EffectOf(key).Treatment != option.Inert && key != option.Parallelism && key != option.TableParallelism:
		return s.NotSimulated(key, "option-not-simulated.unknown")
	case unknown, as == "", o == nil:
		return nil
	}
	failure := o.Check(s.Release, value)
	if failure == nil {
		return nil
	}
	failure.At(s.ConfigPlaces[as]).Explain("option-value", "option", as, "value", value, "expected", o.Expected())
	if meant := o.Meant(value); meant != "" && !failure.Range.IsZero() {
		failure.Propose(diag.Say("option-value.use", "value", meant), fix.Rename(failure.Range, meant))
	}
	return failure.At(s.KeyPlaces[as])
}

// CheckDialect returns what keeps the session from reading any SQL.
func (s *Session) CheckDialect() *diag.Failure {
	switch failure := s.CheckOptions(option.Statement); {
	case failure != nil, !s.IsSet(option.Dialect), s.Is(option.Dialect, "default"):
		return failure
	case s.Is(option.Dialect, "hive"):
		return s.NotSimulated(option.Dialect, "option-not-simulated")
	}
	return diag.Reject("java.lang.IllegalArgumentException", "No enum constant org.apache.flink.table.api.SqlDialect.%s",
		strings.ToUpper(s.Option(option.Dialect))).At(s.PlaceOf(option.Dialect)).
		Explain("option-value", "option", option.Dialect, "value", s.Option(option.Dialect),
			"expected", diag.Say("option-value.one-of", "values", []string{"default", "hive"}))
}

// OptionWarnings returns what there is to say of the options that Flink takes in silence: keys that it does not have,
// and bad values that nothing has made it read. Refused holds the failures, which need no warning as well.
func (s *Session) OptionWarnings(refused []*diag.Failure) (notes []*diag.Note) {
	for _, key := range slices.Sorted(maps.Keys(s.Config)) {
		if option.Find(s.Release, key) == nil {
			if note := s.warnOfKey(key); note != nil {
				notes = append(notes, note)
			}
			continue
		}
		bad := s.CheckOption(key)
		if bad != nil && bad.Verdict == diag.Rejected && !slices.ContainsFunc(refused, func(f *diag.Failure) bool { return f.Range == bad.Range }) {
			bad.Severity, bad.Text.Key = diag.Warning, "ignored-option.value"
			notes = append(notes, &bad.Note)
		}
	}
	return notes
}

func (s *Session) warnOfKey(key string) *diag.Note {
	at := s.KeyPlaces[key]
	if at.IsZero() || key == TimeCharacteristicKey || strings.HasPrefix(key, ParameterPrefix) {
		return nil
	}
	having := slices.DeleteFunc(slices.Clone(release.All), func(r release.Release) bool { return option.Find(r, key) == nil })
	if len(having) > 0 {
		return diag.Warn(at, "ignored-option.release", "option", key, "release", s.Release, "releases", release.Names(having))
	}
	if near := option.Nearest(s.Release, key); near != "" {
		return diag.Warn(at, "ignored-option.near", "option", key, "near", near).Propose(diag.Say("option-value.use", "value", near), fix.Rename(at, near))
	}
	// Connectors and catalogs have keys of their own under some of the classified prefixes.
	if strings.HasPrefix(key, "table.") && option.EffectOf(key).Treatment == 0 {
		return diag.Warn(at, "ignored-option", "option", key, "release", s.Release)
	}
	return nil
}
