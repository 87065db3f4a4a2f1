package script

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/session/option"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// Setting is a SET or a RESET. One without a key lists or resets all options.
type Setting struct {
	Resets     bool
	Key, Value string
	// keyAt and valueAt lie within the quotes, if there are any.
	keyAt, valueAt source.Range
}

// bareSetting is the older spelling, whose key has no quotes and whose value needs none unless it has a space.
var bareSetting = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)^(?:SET ([^'\s=]+) ?= ?('[^']*'|[^\s']+)|RESET ([^'\s]+))$`)
})

// Setting reads a SET or a RESET, in a spelling that the client takes.
func (s Statement) Setting() (setting Setting, ok bool) {
	setting.Resets = s.is(0, "RESET")
	isText := func(i int) bool { return s.words[i].kind == sql.StringToken && s.words[i].text[0] == '\'' }
	switch {
	case !s.is(0, "SET", "RESET"):
		return setting, false
	case len(s.words) == 1:
		return setting, true
	case len(s.words) == 2 && setting.Resets && isText(1):
		setting.Key, setting.keyAt = unquoted(s.words[1].text, s.words[1].at)
		return setting, true
	case len(s.words) == 4 && !setting.Resets && isText(1) && s.is(2, "=") && isText(3):
		setting.Key, setting.keyAt = unquoted(s.words[1].text, s.words[1].at)
		setting.Value, setting.valueAt = unquoted(s.words[3].text, s.words[3].at)
		return setting, true
	}
	line := s.oneLine()
	match := bareSetting().FindStringSubmatchIndex(line.Text)
	group := func(n int) (string, source.Range) {
		within := source.Range{Start: match[2*n], End: match[2*n+1]}
		return unquoted(within.In(line.Text), line.Locate(within))
	}
	switch {
	case match == nil:
		return setting, false
	case setting.Resets:
		setting.Key, setting.keyAt = group(3)
	default:
		setting.Key, setting.keyAt = group(1)
		setting.Value, setting.valueAt = group(2)
	}
	return setting, true
}

// oneLine returns the words with one space wherever anything stands between them.
func (s Statement) oneLine() source.Mapped {
	var parts []source.Mapped
	for i, w := range s.words {
		if i > 0 && s.words[i-1].at.End < w.at.Start {
			parts = append(parts, source.Unmapped(" "))
		}
		parts = append(parts, source.Written(w.text, w.at))
	}
	return source.Join(parts...)
}

func unquoted(text string, at source.Range) (string, source.Range) {
	if text[0] != '\'' {
		return text, at
	}
	return strings.TrimSpace(strings.ReplaceAll(text[1:len(text)-1], "''", "'")), source.Range{Start: at.Start + 1, End: at.End - 1}
}

// clientChoices holds the options whose value the client checks as it is set, each with the class of its values.
var clientChoices = map[string][2]string{
	"sql-client.execution.result-mode": {"org.apache.flink.table.client.config.ResultMode", "TABLE, CHANGELOG, TABLEAU"},
	option.RuntimeMode:                 {"org.apache.flink.api.common.RuntimeExecutionMode", "STREAMING, BATCH, AUTOMATIC"},
}

func (c *client) configure(s Statement) *diag.Failure {
	j := c.job
	setting, ok := s.Setting()
	switch {
	case len(s.placeholders()) > 0:
		return c.setPlaceholder(s, setting)
	case !ok:
		return c.refuseSetting(s)
	case setting.Key == "" && setting.Resets:
		clear(j.Config)
	case setting.Key == "":
		c.passOver(s.Range, "script.client-command")
	case strings.ContainsAny(setting.Key[:1], "\"`"):
		j.Note(diag.Warn(setting.keyAt, "set-statement.quotes", "key", setting.Key).Propose(c.respelt(s)))
	case setting.Resets && setting.keyAt.End == s.semicolon.Start:
		j.Note(diag.Warn(setting.keyAt, "set-statement.reset", "key", setting.Key).Propose(c.respelt(s)))
	case setting.Resets:
		delete(j.Config, setting.Key)
	default:
		return c.setOption(s, setting)
	}
	return nil
}

func (c *client) setOption(s Statement, setting Setting) *diag.Failure {
	j := c.job
	enum, checked := clientChoices[setting.Key]
	choices := strings.Split(enum[1], ", ")
	if checked && !slices.Contains(choices, strings.ToUpper(setting.Value)) {
		f := diag.Reject("java.lang.IllegalArgumentException", "Could not parse value for enum class %s. Expected one of: [[%s]]", enum[0], enum[1]).
			At(setting.valueAt).Explain("set-statement.choice", "key", setting.Key, "choices", choices)
		if meant := diag.Nearest(strings.ToUpper(setting.Value), choices); meant != "" {
			f.Propose(diag.Say("sql.write", "code", meant), fix.Rename(setting.valueAt, meant))
		}
		return f
	}
	if strings.HasPrefix(setting.Key, "sql-client.") {
		c.passOver(s.Range, "script.client-option")
		return nil
	}
	j.Set(setting.Key, setting.Value, setting.keyAt, setting.valueAt)
	return nil
}

// refuseSetting returns the parser's error for a SET in neither spelling.
func (c *client) refuseSetting(s Statement) *diag.Failure {
	fits := func(i int) bool {
		return i == 2 && s.is(0, "SET") && s.is(2, "=") || (i == 1 || i == 3) && s.words[i].kind == sql.StringToken
	}
	found, offset := word{text: ";", at: s.Range}, len(s.text.Text)
	for i := len(s.words) - 1; i > 0; i-- {
		if !fits(i) {
			found = s.words[i]
		}
	}
	if s.is(0, "SET") && len(s.words) == 3 && s.words[1].kind == sql.StringToken && s.words[2].kind == sql.StringToken {
		found = word{text: ";", at: s.Range} // Two strings in a row are one.
	}
	for _, token := range sql.Tokens(s.text.Text, c.dialect) {
		if s.text.Locate(token.Range) == found.at {
			offset = token.Range.Start
		}
	}
	line, column := sql.Position(s.text.Text+";", offset)
	f := diag.Reject("org.apache.flink.sql.parser.impl.ParseException", `Encountered "%s" at line %d, column %d.`, found.text, line, column)
	return f.Wrap("org.apache.flink.table.api.SqlParserException", "SQL parse failed. %s", f.Message).
		At(found.at).Explain("set-statement").Propose(c.respelt(s))
}

// respelt returns the fix that writes a SET or a RESET with single quotes.
func (c *client) respelt(s Statement) (diag.Text, diag.Intent) {
	verb, rest, _ := strings.Cut(s.oneLine().Text, " ")
	key, value, assigns := strings.Cut(rest, "=")
	if !assigns {
		key, value, assigns = strings.Cut(rest, " ")
	}
	quoted := func(text string) string { return "'" + strings.Trim(text, " '\"`") + "'" }
	code := verb + " " + quoted(key)
	if assigns {
		code += " = " + quoted(value)
	}
	return diag.Say("sql.write", "code", code), fix.Rename(s.Range, code)
}
