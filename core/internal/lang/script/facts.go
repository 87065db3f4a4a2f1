package script

import (
	"tableplay/core/internal/diag"
	"tableplay/core/internal/guess"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// recordFacts reads the facts of a job off the script's words, and picks the release unless the request names one.
func (c *client) recordFacts(statements []Statement) {
	j := c.job
	facts := &j.Facts
	facts.Outline = source.NewOutline(j.Text, func(yield func(source.Range) bool) {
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
	var oldOptions, laterSyntax bool
	for _, s := range statements {
		for i := range s.words {
			facts.DeclaresWatermark = facts.DeclaresWatermark || s.is(i, "WATERMARK")
			oldOptions = oldOptions || s.is(i, "'connector.type'")
			laterSyntax = laterSyntax || s.is(i, "DESCRIPTOR", "METADATA", "TIMESTAMP_LTZ", "STATEMENT")
		}
	}
	switch latest := guess.SignOfLatest(j.Request.Program, func(string) bool { return false }); {
	case j.Request.Release != "":
	case latest != "" && !oldOptions:
		j.Release, j.ReleaseReason = release.Latest, diag.Say("detect.newest", "code", latest)
	case oldOptions && !laterSyntax:
		j.Release, j.ReleaseReason = release.V1_11, diag.Say("detect.early", "code", "'connector.type'")
	case oldOptions:
		j.Release, j.ReleaseReason = release.V1_20, diag.Say("detect.before2", "code", "'connector.type'")
	default:
		j.Release, j.ReleaseReason = release.Default, diag.Say("detect.latest")
	}
}
