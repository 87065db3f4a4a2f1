package secrets

import (
	"iter"
	"strings"

	"tableplay/grammar/source"
)

// indexes yields each place where part stands in text.
func indexes(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			at := strings.Index(text[from:], part)
			if at < 0 || !yield(from+at) {
				return
			}
			from += at + len(part)
		}
	}
}

func isWordByte(b byte) bool {
	return b == '_' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
}

// tokenStarts spares megabytes of data the pattern, which is tried only where one of these stands.
var tokenStarts = []string{
	"AKIA", "ASIA", "LTAI", "AKID", "AIza", "gh", "github_pat_", "glpat-", "xox", "sk-", "sk_live_", "eyJ", "Bearer ", "Basic ",
	"--password ", "hooks.slack.com/services/",
}

// The one group that matches is the secret.
var token = pattern(`^(?:((?:AKIA|ASIA)[0-9A-Z]{16}|(?:LTAI|AKID)\w{12,}|AIza[\w-]{30,}|(?:gh[pousr]|github_pat|sk_live)_\w{20,}` +
	`|(?:glpat|xox[abprs]|sk)-[\w-]{20,}|eyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+)` +
	`|(?:Bearer|Basic) ([\w.~+/-]{12,}=*)|--password ([^\s"'\x00-][^\s"]*)|hooks\.slack\.com/services/([\w/]+))`)

// byForm finds the secrets that need no name: well-known tokens, private keys, and passwords in addresses.
func byForm(text string) []source.Range {
	var found []source.Range
	for _, start := range tokenStarts {
		done := 0
		for at := range indexes(text, start) {
			if at < done || at > 0 && isWordByte(text[at-1]) {
				continue
			}
			done = at + len(start)
			for done < len(text) && (isWordByte(text[done]) || text[done] == '-') {
				done++
			}
			match := token().FindStringSubmatchIndex(text[at:])
			for group := 2; group < len(match); group += 2 {
				secret := source.Range{Start: match[group], End: match[group+1]}.Shift(at)
				if match[group] >= 0 && (start != "Basic " || isBase64(secret.In(text))) {
					found, done = append(found, secret), secret.End
				}
			}
		}
	}
	const keyStart = "PRIVATE KEY-----"
	for at := range indexes(text, keyStart) {
		body, _, _ := strings.Cut(text[at+len(keyStart):], "-----")
		if strings.Contains(text[max(0, at-len("-----BEGIN ENCRYPTED ")):at], "BEGIN") && certain.covers(body) {
			found = append(found, source.Range{End: len(body)}.Shift(at+len(keyStart)))
		}
	}
	for _, form := range [][2]string{{"://", ":"}, {":thin:", "/"}, {":oci:", "/"}} {
		for at := range indexes(text, form[0]) {
			at += len(form[0])
			if password, ok := passwordOfAddress(text[at:], form[1]); ok {
				found = append(found, password.Shift(at))
			}
		}
	}
	return found
}

// isBase64 tells HTTP's basic credentials from the word after "Basic" in a sentence.
func isBase64(text string) bool { return len(text)%4 == 0 && text[1:] != strings.ToLower(text[1:]) }

var port = pattern(`^[\d\x00]+(?:[/?;,]|$)`)

// passwordOfAddress finds the password in user:password@host. People do not escape it, so it may hold @ and / itself.
func passwordOfAddress(rest, separator string) (source.Range, bool) {
	const longest = 512
	rest = rest[:min(len(rest), longest)]
	if end := strings.IndexAny(rest, " \t\r\n\""); end >= 0 {
		rest = rest[:end]
	}
	user, after, _ := strings.Cut(rest, separator)
	end := strings.IndexByte(after, '@')
	if end < 0 || strings.ContainsAny(user, "/?',[") || strings.HasPrefix(user, "@") || port().MatchString(after) {
		return source.Range{}, false
	}
	for {
		between, _, more := strings.Cut(after[end+1:], "@")
		if !more || strings.ContainsAny(between, "=,") || strings.Contains(between, "://") {
			break
		}
		end += 1 + len(between)
	}
	return source.Range{End: end}.Shift(len(user) + len(separator)), certain.covers(after[:end])
}
