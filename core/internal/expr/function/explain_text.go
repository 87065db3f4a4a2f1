package function

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

// This file tells text that is a good time or number in another notation from text that is none. Only for the second
// kind is NULL the right result, so only there may a fix make one.

var notations = sync.OnceValue(func() (n struct{ time, iso, offset, epoch, thousands, decimalComma, number *regexp.Regexp }) {
	n.time = regexp.MustCompile(`^(\d{8}|\d+[-/.]\w+[-/.]\d+)(?:([ T:_]?)(\d\d:\d\d(?::\d\d)?|\d{6})([.,]\d+)?(Z)?)?$`)
	n.iso = regexp.MustCompile(`^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?Z?$`)
	n.offset = regexp.MustCompile(`\d:\d\d(\.\d+)? ?[+-]\d\d(:?\d\d)?$`)
	n.epoch = regexp.MustCompile(`^1\d{9}(\d{3})?$`)
	n.thousands = regexp.MustCompile(`^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$`)
	n.decimalComma = regexp.MustCompile(`^-?\d+,\d+$`)
	n.number = regexp.MustCompile(`^[-+\p{Sc} ]*\d[\d,.' ]*([eE][-+]?\d+)?[%\p{Sc} ]*$`)
	return n
})

// patternsOf returns the date patterns that read a text. There are two where the day and the month could change places.
func patternsOf(text string) (patterns []string) {
	parts := notations().time.FindStringSubmatch(text)
	if parts == nil {
		return nil
	}
	clock := map[int]string{len("HH:mm:ss"): "HH:mm:ss", len("HH:mm"): "HH:mm", len("HHmmss"): "HHmmss"}[len(parts[3])]
	if fraction := parts[4]; fraction != "" {
		clock += fraction[:1] + strings.Repeat("S", len(fraction)-1)
	}
	clock = strings.ReplaceAll(parts[2], "T", "'T'") + clock + strings.ReplaceAll(parts[5], "Z", "'Z'")
	for _, date := range strings.Fields("yyyy-MM-dd yyyy/MM/dd yyyy.MM.dd yyyyMMdd dd.MM.yyyy dd/MM/yyyy MM/dd/yyyy dd-MM-yyyy MM-dd-yyyy dd/MMM/yyyy dd-MMM-yyyy") {
		pattern, failure := javatime.OfPattern(date + clock)
		if failure == nil {
			_, failure = pattern.Parse(text)
		}
		if failure == nil {
			patterns = append(patterns, date+clock)
		}
	}
	return patterns
}

// warnOfUnreadTime says why a function that reads a time gives a result, such as NULL, in place of the time.
func (s *site) warnOfUnreadTime(text, pattern, result string) {
	if s.warned || strings.TrimSpace(text) == "" && result == "NULL" {
		return
	}
	note := diag.Warn(s.Range, "time-text", "function", s.shownName(), "text", s.show(value.String(text), types.String()), "pattern", pattern, "result", result)
	for _, meant := range patternsOf(text) {
		note.Text = diag.Say("time-text.because", "miss", note.Text, "cause", diag.Say("time-text.fits", "pattern", meant))
		if strings.HasSuffix(text, "Z") && !s.readsUTC(s.Type) {
			continue
		}
		title := diag.Say("time-text.use", "pattern", meant)
		if len(s.Args) > 1 {
			note.Propose(title, fix.Replace(s.Args[1].Range, fix.Text(meant)))
		} else {
			note.Propose(title, fix.AddArgument{Call: s.Range, Code: fix.Text(meant), Like: s.Range})
		}
	}
	if cause := otherTimeNotation(text); !cause.IsZero() {
		note.Text = diag.Say("time-text.because", "miss", note.Text, "cause", cause)
	}
	s.warn(func() *diag.Note { return note })
}

// readsUTC reports whether a time in UTC keeps its meaning when it is read, without its zone, into a type.
func (s *site) readsUTC(to *types.Type) bool {
	return s.zone().String() == time.UTC.String() || to.Root == types.Timestamp || to.Root == types.Date
}

// otherTimeNotation explains a time that no pattern mends.
func otherTimeNotation(text string) diag.Text {
	switch {
	case notations().offset.MatchString(text):
		return diag.Say("time-text.offset")
	case notations().epoch.MatchString(text):
		return diag.Say("time-text.epoch", "precision", len(text)-len("1000000000"))
	}
	return diag.Text{}
}

// explainNotation returns how a text that a cast refuses differs from what the cast reads, with the fixes that read it.
// The text is zero if this is no value of the type at all.
func (s *site) explainNotation(text string, to *types.Type) (note diag.Note) {
	if len(s.Args) != 1 {
		return note
	}
	operand := s.Args[0]
	replacing := func(code fix.Code, old, with string) fix.Code {
		return fix.Method(code, "replace", fix.Text(old), fix.Text(with))
	}
	mend := func(key string, code fix.Code) { note.Propose(diag.Say(key), fix.Replace(operand.Range, code)) }
	switch n := notations(); {
	case to.Is(types.Timestamps|1<<types.Date) && n.iso.MatchString(text) && strings.ContainsAny(text, "TZ") && len(patternsOf(text)) > 0:
		note.Text = diag.Say("cast-failed.iso")
		if spaced := replacing(fix.It, "T", " "); !strings.HasSuffix(text, "Z") {
			mend("cast-failed.replace-t", spaced)
		} else if s.readsUTC(to) {
			mend("cast-failed.replace-t-z", replacing(spaced, "Z", ""))
		}
	case to.Is(types.Timestamps | 1<<types.Date):
		note.Text = otherTimeNotation(text)
		for _, pattern := range patternsOf(text) {
			note.Text = diag.Say("cast-failed.pattern", "pattern", pattern)
			s.proposeParsing(&note, operand, pattern)
		}
	case !to.Is(types.Numbers) || !n.number.MatchString(text):
	case n.thousands.MatchString(text):
		note.Text = diag.Say("cast-failed.separator")
		mend("cast-failed.remove-commas", replacing(fix.It, ",", ""))
	case n.decimalComma.MatchString(text) && !to.Is(types.Integers):
		note.Text = diag.Say("cast-failed.separator")
		mend("cast-failed.decimal-point", replacing(fix.It, ",", "."))
	case strings.Trim(text, "+-0123456789") == "":
		note.Text = diag.Say("cast-failed.too-large")
	default:
		note.Text = diag.Say("cast-failed.separator")
	}
	return note
}

func (s *site) proposeParsing(note *diag.Note, operand *typed.Expr, pattern string) {
	if isSQL(s.Expr) || s.Release.Has(release.Since1_20) {
		parsed := fix.Format("%s(%s, %s)", fix.Function("toTimestamp", "TO_TIMESTAMP"), fix.It, fix.Text(pattern))
		note.Propose(diag.Say("time-text.use", "pattern", pattern), fix.Replace(operand.Range, parsed))
	}
}

func (s *site) explainFailedCast(failure *diag.Failure, v value.Value, from, to *types.Type) *diag.Failure {
	failure.Explain("cast-failed", "value", s.show(v, from), "type", to.WithNotNull(false))
	if from.Is(types.CharacterStrings) {
		if notation := s.explainNotation(v.Str(), to); !notation.Text.IsZero() {
			failure.Fixes = notation.Fixes
			return failure.Explain("cast-failed.because", "failure", failure.Text, "cause", notation.Text)
		}
	}
	if s.IsCall("cast") && isSQL(s.Expr) {
		failure.Propose(diag.Say("cast-failed.try", "function", "TRY_CAST"), fix.Insert(s.Range.Start, fix.Plain("TRY_")))
	} else if s.IsCall("cast") && s.NameRange.End-s.NameRange.Start == len("cast") {
		failure.Propose(diag.Say("cast-failed.try", "function", "tryCast"), fix.Rename(s.NameRange, "tryCast"))
	}
	return failure
}

// warnOfLostText says that a cast which never fails has made NULL of a good value. It looks at the first few that it loses.
func (s *site) warnOfLostText(text string, to *types.Type) {
	const mostLookedAt = 20
	s.lost++
	if s.lost > mostLookedAt {
		return
	}
	if notation := s.explainNotation(text, to); !notation.Text.IsZero() {
		note := diag.Warn(s.Range, "odd-value.lost-text", "text", s.show(value.String(text), types.String()), "type", to.WithNotNull(false), "cause", notation.Text)
		note.Fixes = notation.Fixes
		s.warn(func() *diag.Note { return note })
	}
}
