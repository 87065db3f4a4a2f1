package secrets

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// suspicion is how much a name says about the value that it is given.
type suspicion int

const (
	harmless suspicion = iota
	// possible is for a name such as "token", which a word count uses too. The value decides.
	possible
	certain
)

// longestName is more than any setting's name, and keeps a long text from being taken for one.
const longestName = 200

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func oneOf(word, list string) bool {
	for candidate := range strings.FieldsSeq(list) {
		if candidate == word {
			return true
		}
	}
	return false
}

func endsInOneOf(text, list string) bool {
	for ending := range strings.FieldsSeq(list) {
		if strings.HasSuffix(text, ending) {
			return true
		}
	}
	return false
}

// wordsOf cuts a name in camel case, or with any separators, into lower-case words. Digits are dropped.
func wordsOf(name string) []string {
	var spaced strings.Builder
	afterLower := false
	for _, r := range name {
		if afterLower && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		afterLower = unicode.IsLower(r)
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

// suspect judges a variable, a method, a column or a setting by the end of its name: "password.length" is no password.
func suspect(name string) suspicion {
	if len(name) > longestName {
		return harmless
	}
	words := wordsOf(name)
	for len(words) > 1 && oneOf(words[len(words)-1], "config value val str string text plain raw bytes chars hash base default prod dev test") {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return harmless
	}
	last, joined := words[len(words)-1], strings.Join(words, "")
	switch {
	case len(words) > 1 && oneOf(words[0], "is has"):
		return harmless
	case oneOf(last, "pass pw psw pswd"),
		endsInOneOf(joined, "password passwd pwd passphrase passcode dbpass secret credential credentials authorization authuserinfo 密码 密钥 口令"),
		endsInOneOf(joined, "apikey accesskey accesskeyid secretkey secretid privatekey accountkey sharedkey saskey authkey appkey"),
		endsInOneOf(joined, "masterkey signingkey encryptionkey encryptkey aeskey licensekey subscriptionkey keystorekey sharedaccesssignature"),
		strings.HasPrefix(name, "fs.azure.account.key."):
		return certain
	case oneOf(joined, "token sig auth"), oneOf(last, "ak sk"):
		return possible
	case strings.HasSuffix(joined, "token"):
		if oneOf(words[0], "first last next current start end stop split") {
			return possible
		}
		return certain
	}
	return harmless
}

// suspectKey judges a string that may be the name of a setting, and may as well be a sentence.
func suspectKey(text string) suspicion {
	if strings.ContainsAny(text, " \n,=:/$") {
		return harmless
	}
	return suspect(text)
}

// suspectKeyConstant judges a constant that stands for a setting's name, such as PASSWORD_PROPERTY.
func suspectKeyConstant(name string) suspicion {
	words := wordsOf(name)
	if len(words) > 1 && oneOf(words[len(words)-1], "key prop property option opt param name conf") {
		return max(suspect(name), suspect(strings.Join(words[:len(words)-1], "_")))
	}
	return suspect(name)
}

var placeholder = pattern(`^(\**|\?|%(\d+\$)?s|[$#]?\{+[\w.:-]*\}+|<[a-zA-Z_ -]+>|\$[A-Z_]+|\.\.\.|(?i:true|false|null|bearer|basic))$`)

// covers reports whether a value under a name of this kind is to be blanked.
func (s suspicion) covers(value string) bool {
	const longestWord = 15
	value = strings.TrimSpace(value)
	switch {
	case s == harmless, len(value) <= longestName && placeholder().MatchString(value):
		return false
	case s == possible:
		return looksRandom(value) || len(value) > longestWord && !strings.Contains(value, " ")
	}
	return true
}

// looksRandom reports whether a value mixes letters and digits, as passwords do and words do not.
func looksRandom(value string) bool {
	const shortest = 6
	return len(value) >= shortest && strings.ContainsFunc(value, unicode.IsLetter) && strings.ContainsFunc(value, unicode.IsDigit) &&
		!strings.ContainsFunc(value, unicode.IsSpace)
}

// secretArguments returns the places of the secrets among the count arguments of a well-known method or constructor.
func secretArguments(owner, name string, count int) []int {
	var places []int
	switch callee := strings.ToLower(owner + "." + name); {
	case name == "getConnection" && count == 3:
		places = []int{2}
	case name == "JedisPool":
		places = []int{4}
	case name == "SecretKeySpec":
		places = []int{0}
	case strings.Contains(callee, "credential") && (strings.Contains(callee, "aws") || strings.Contains(callee, "session")):
		places = []int{0, 1, 2}
	case count >= 2 && (strings.Contains(callee, "credential") && !strings.HasPrefix(name, "get") && name != "setProperty" ||
		endsInOneOf(callee, "passwordauthentication passwordtoken basicauth authtokens.basic .login .authenticate")):
		places = []int{count - 1}
	case name == "auth", suspect(name) == certain && !reads(name):
		places = []int{count - 1}
	}
	return slices.DeleteFunc(places, func(place int) bool { return place < 0 || place >= count })
}

// reads reports whether a method looks a value up, so that its first argument is a key.
func reads(method string) bool {
	words := wordsOf(method)
	return len(words) > 0 && oneOf(words[0], "get getenv opt read load find fetch lookup resolve require required env")
}
