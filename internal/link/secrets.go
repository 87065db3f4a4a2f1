package link

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/api"
)

// Blank stands in place of a secret.
const Blank = "***"

// In each pattern the first group leads up to a secret, and the second is the secret.
var secretPatterns = sync.OnceValue(func() []*regexp.Regexp {
	const key = `(?:passw(?:or)?d|pwd|secret|token|(?:api|access|private)[-_.]?key(?:[-_.]?id)?|credentials?)`
	var patterns []*regexp.Regexp
	for _, pattern := range []string{
		// password = "x", 'password' = 'x', "token": "x", and the same inside another string
		`(?i)(` + key + `(?:[-_.]?key)?(?:\\?["'])?\s*(?::\s*String\s*=|[:=]|->)\s*\\?["'])([^"'\\\n]+)`,
		`(?i)((?:put|set\w*|option|property|config)\(\s*"[\w.-]*` + key + `(?:[-_.]?key)?"\s*,\s*")([^"\n]+)`,
		`(?i)(\.\w*` + key + `\(\s*")([^"\n]+)`,
		`(?i)([?&;]` + key + `=)([^&;"'\s]+)`,
		`(getConnection\([^,()\n]+,[^,()]+,\s*")([^"\n]+)`,
		`(\w://[^\s/:@"']+:)([^\s/@"']+)@`,
		`(Bearer )([\w.~+/-]{16,})`,
		`(\b)(AKIA[0-9A-Z]{16}|gh[pousr]_\w{30,}|xox[abprs]-[\w-]{10,}|sk-[\w-]{20,}|eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+)`,
		`(-----BEGIN [A-Z ]*PRIVATE KEY-----)([^-]+)`,
	} {
		patterns = append(patterns, regexp.MustCompile(pattern))
	}
	return patterns
})

// BlankSecrets finds what looks like a password or a token, and returns the state without it.
func BlankSecrets(state api.State) api.Secrets {
	found := []string{}
	clean := func(text *string) {
		if mayHoldSecret(*text) {
			for _, pattern := range secretPatterns() {
				*text = blank(*text, pattern, &found)
			}
		}
	}
	state.Files, state.Streams, state.Events = slices.Clone(state.Files), slices.Clone(state.Streams), slices.Clone(state.Events)
	clean(&state.Program)
	for i := range state.Files {
		clean(&state.Files[i].Text)
	}
	for i := range state.Streams {
		clean(&state.Streams[i].Text)
	}
	for i := range state.Events {
		clean(&state.Events[i].Text)
	}
	return api.Secrets{Blanked: state, Found: found}
}

// mayHoldSecret spares most data the patterns, which are slow on megabytes.
func mayHoldSecret(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(strings.Fields("passw pwd secret token key credential getconnection :// bearer akia gh xox sk- eyj"),
		func(sign string) bool { return strings.Contains(text, sign) })
}

func blank(text string, pattern *regexp.Regexp, found *[]string) string {
	const leadShown, secretShown = 40, 2
	var blanked strings.Builder
	copied := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		lead, secret := text[match[2]:match[3]], text[match[4]:match[5]]
		if secret == Blank {
			continue
		}
		*found = append(*found, strings.ToValidUTF8(lead[max(0, len(lead)-leadShown):]+secret[:min(len(secret)/2, secretShown)], "")+"…")
		blanked.WriteString(text[copied:match[4]] + Blank)
		copied = match[5]
	}
	return blanked.String() + text[copied:]
}
