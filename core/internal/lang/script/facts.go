package script

import (
	"cmp"
	"strings"

	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// recordFacts reads the facts of a job off the script's tokens.
func (c *client) recordFacts() {
	facts, tokens := &c.job.Facts, sql.Tokens(c.text, c.dialect)
	facts.OptionKeys = map[string]source.Range{}
	facts.Outline = source.NewOutline(c.text, func(yield func(source.Range) bool) {
		for _, token := range tokens {
			if token.Kind != sql.CommentToken && !yield(token.Range) {
				return
			}
		}
	})
	for _, token := range tokens {
		switch code := token.Range.In(c.text); {
		case strings.EqualFold(code, "WATERMARK"):
			facts.DeclaresWatermark = true
		case token.Kind == sql.StringToken && strings.HasPrefix(code, "'table."):
			key := strings.Trim(code, "'")
			facts.OptionKeys[key] = cmp.Or(facts.OptionKeys[key], token.Range)
		}
	}
}
