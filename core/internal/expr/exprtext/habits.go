package exprtext

import (
	"regexp"
	"strings"
	"sync"

	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
	"tableplay/grammar/stringexpr"
)

// habit is something that people bring to string expressions from SQL, Scala or their keyboard, and its translation.
type habit struct {
	pattern *regexp.Regexp
	instead string
	sql     bool
	// inQuotes lets it apply after an odd number of quotes: Scala's 'a, 'b has one before every second name.
	inQuotes bool
}

var habits = sync.OnceValue(func() []habit {
	const name, operand = `[\pL_$][\pL\d_$]*`, `(?:'[^']*'|[\pL\d_$.]+)`
	other := func(pattern, instead string) habit {
		return habit{pattern: regexp.MustCompile("(?i)" + pattern), instead: instead}
	}
	sql := func(pattern, instead string) habit {
		return habit{pattern: regexp.MustCompile("(?i)" + pattern), instead: instead, sql: true}
	}
	return []habit{
		other(`[‘’“”]`, "'"), other(`，|、`, ","), other(`（`, "("), other(`）`, ")"), other(`。`, "."),
		other(`[\x{a0}\x{3000}\x{feff}]`, " "),
		other(`[\s,;；]+$`, ""), other(`,\s*,`, ","),
		sql(`^\s*select\s+`, ""),
		sql("`("+name+")`", "$1"),
		other(`(\s)as\s+['"](`+name+`)['"]`, "${1}as $2"),
		other(`\s+as\s+(`+name+`)(\.(?:rowtime|proctime))`, "$2 as $1"),
		sql(`\b(`+name+`)\(\s*distinct\s+(`+name+`)\s*\)`, "$2.$1.distinct"),
		sql(`\s+is\s+not\s+null\b`, ".isNotNull"), sql(`\s+is\s+null\b`, ".isNull"),
		sql(`\s+between\s+(`+operand+`)\s+and\s+(`+operand+`)`, ".between($1, $2)"),
		sql(`\s+like\s+('[^']*')`, ".like($1)"), sql(`\s+in\s*\(`, ".in("),
		sql(`\s+(asc|desc)\s*(,|$)`, ".$1$2"),
		sql(`\s+and\s+`, " && "), sql(`\s+or\s+`, " || "), sql(`\bnot\s+(`+name+`)\s*($|&|\|)`, "!$1 $2"),
		sql(`\binterval\s+'(\d+)'\s+(?-i:SECOND|second)s?`, "$1.seconds"), sql(`\binterval\s+'(\d+)'\s+minutes?`, "$1.minutes"),
		sql(`\binterval\s+'(\d+)'\s+hours?`, "$1.hours"), sql(`\binterval\s+'(\d+)'\s+days?`, "$1.days"),
		sql(`\bdate\s+('[^']*')`, "$1.toDate"), sql(`\btimestamp\s+('[^']*')`, "$1.toTimestamp"),
		other(`(\d)\s*((?:milli|second|minute|hour|day|week|month|year)s?|rows)\b`, "$1.$2"),
		other(`(\s)&(\s)`, "$1&&$2"), other(`(\s)\|(\s)`, "$1||$2"), other(`=>`, ">="), other(`=<`, "<="),
		other(`\[(`+operand+`)\]`, ".at($1)"), other(`\b(\d+)\.(p[a-z])`, "($1).$2"),
		{pattern: regexp.MustCompile(`(?i)(^|,\s*)'(` + name + `)`), instead: "$1$2", inQuotes: true},
		sql(`(^|,\s*)(`+name+`(?:\.`+name+`|\([^()]*\))*)\s+(`+name+`)\s*(,|$)`, "$1$2 as $3$4"),
	}
})

// suggestHabits offers the text with foreign habits translated, as soon as it then parses.
func (l *stringLowering) suggestHabits(failure *diag.Failure) {
	const longest = 4096
	text, sql := l.text.Text, false
	if len(text) > longest || !l.text.IsWritten() {
		return
	}
	for _, h := range habits() {
		mended := replaceOutsideStrings(text, h)
		if mended == text {
			continue
		}
		text, sql = mended, sql || h.sql
		if !parses(text) {
			continue
		}
		if sql {
			failure.Explain("string-syntax.sql", "code", text)
		}
		// Strings give AND and OR one precedence, so a straight translation of a mixture would change its meaning.
		if !strings.Contains(text, "&&") || !strings.Contains(text, "||") || strings.Contains(text, "(") {
			failure.WithFix(writeTitle(text), locateEdits(l.text, []source.Edit{difference(l.text.Text, text)})...)
		}
		return
	}
}

func replaceOutsideStrings(text string, h habit) string {
	var edits []source.Edit
	for _, match := range h.pattern.FindAllStringSubmatchIndex(text, -1) {
		if h.inQuotes || strings.Count(text[:match[0]], "'")%2 == 0 {
			instead := h.pattern.ExpandString(nil, h.instead, text, match)
			edits = append(edits, source.Replace(source.Range{Start: match[0], End: match[1]}, string(instead)))
		}
	}
	mended, _ := source.Apply(text, edits)
	return mended
}

// difference returns the smallest single edit that turns one text into the other.
func difference(from, to string) source.Edit {
	a, b := []rune(from), []rune(to)
	start := 0
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		start += len(string(a[0]))
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return source.Replace(source.Range{Start: min(start, len(from)), End: min(start+len(string(a)), len(from))}, string(b))
}

func parses(text string) bool {
	_, err := stringexpr.ParseList(text)
	return err == nil
}
