package script

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/grammar/source"
	"tableplay/grammar/sql"
)

// recordFacts reads the facts of a job off the script's words, and picks the release unless the request names one.
func (c *client) recordFacts(statements []Statement) {
	j := c.job
	facts := &j.Facts
	facts.Outline = source.NewOutline(j.Request.Program, func(yield func(source.Range) bool) {
		for _, s := range statements {
			for _, w := range s.words {
				if !yield(w.at) {
					return
				}
			}
			if !s.semicolon.IsZero() && !yield(s.semicolon) {
				return
			}
		}
	})
	picked, reason := release.Latest, diag.Say("detect.latest")
	for _, s := range statements {
		for _, w := range s.words {
			facts.DeclaresWatermark = facts.DeclaresWatermark || strings.EqualFold(w.text, "WATERMARK")
			if w.kind == sql.StringToken && w.text == "'connector.type'" {
				picked, reason = release.V1_20, diag.Say("detect.before2", "code", w.text)
			}
		}
	}
	if j.Request.Release == "" {
		j.Release, j.ReleaseReason = picked, reason
	}
}
