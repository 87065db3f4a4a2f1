package script

import (
	"regexp"
	"strings"
	"sync"

	"tableplay/core/internal/connector"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/session/option"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// A placeholder is filled in by some tool before Flink sees the script, so an error that it causes is not Flink's verdict.

var placeholderPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[$#]\{[^{}\n]+\}|\{\{[^{}\n]*\w[^{}\n]*\}\}|\{%[^{}\n]+%\}`)
})

// placeholder is one in a statement. Quoted says that it stands within a string or a quoted name.
type placeholder struct {
	word
	quoted, inOption bool
}

func (s Statement) placeholders() (found []placeholder) {
	if !strings.Contains(s.text.Text, "{") {
		return nil
	}
	line, i := s.oneLine(), 0
	for _, match := range placeholderPattern().FindAllStringIndex(line.Text, -1) {
		within := source.Range{Start: match[0], End: match[1]}
		p := placeholder{word: word{text: within.In(line.Text), at: line.Locate(within)}}
		for s.words[i].at.End <= p.at.Start {
			i++
		}
		p.quoted = s.words[i].at.Start < p.at.Start
		p.inOption = s.is(i-1, "=") && i > 1 && s.words[i-2].kind == sql.StringToken
		// Braces alone are common in JSON and in regular expressions, and the connector faker has #{..}.
		if !p.quoted || p.text[0] == '$' || p.inOption && p.text[0] == '{' {
			found = append(found, p)
		}
	}
	return found
}

func (p placeholder) unfilled() *diag.Failure {
	return diag.Unsupported("the placeholder %s", p.text).At(p.at).Explain("placeholder", "name", p.text)
}

// checkPlaceholders refuses a statement with a placeholder for code. One within quotes is taken as text.
func (c *client) checkPlaceholders(s Statement) *diag.Failure {
	for _, p := range s.placeholders() {
		if !p.quoted {
			return p.unfilled()
		}
		if !p.inOption {
			c.job.Note(diag.Warn(p.at, "placeholder.as-text", "name", p.text))
		}
	}
	return nil
}

// withUnseenOptions returns the text with a mark after each placeholder in the value of an option, which is then not checked.
func (s Statement) withUnseenOptions() source.Mapped {
	var parts []source.Mapped
	found, from := s.placeholders(), 0
	for i := 0; i < len(s.text.Text) && len(found) > 0; i++ {
		if s.text.Text[i] != '}' || s.text.Locate(source.Range{Start: i, End: i + 1}).End != found[0].at.End {
			continue
		}
		if found[0].inOption && !s.isQuery() && !s.isInsert() {
			parts, from = append(parts, s.text.Slice(from, i+1), source.Unmapped(connector.Unseen)), i+1
		}
		found = found[1:]
	}
	return source.Join(append(parts, s.text.Slice(from, len(s.text.Text)))...)
}

// blamePlaceholder withdraws a refusal that points at a placeholder.
func blamePlaceholder(s Statement, failure *diag.Failure) {
	for _, p := range s.placeholders() {
		if failure.Verdict == diag.Rejected && (failure.Range.Contains(p.at.Start) || strings.Contains(failure.Message, p.text) && !p.inOption) {
			failure.Explain("placeholder", "name", p.text).Withdraw(p.unfilled().Message)
		}
	}
}

// setPlaceholder is for a SET whose value is not known. Only the options of tables bear on a result, and none is set here.
func (c *client) setPlaceholder(s Statement, setting Setting) *diag.Failure {
	p := s.placeholders()[0]
	key := strings.Trim(s.words[1].text, "'")
	if setting.Key != "" {
		key = setting.Key
	}
	if strings.HasPrefix(key, "table") || key == option.RuntimeMode || p.at.Start < s.words[1].at.End {
		c.unknownOption = p.unfilled()
		return c.unknownOption
	}
	c.passOver(s.Range, "script.client-option")
	return nil
}
