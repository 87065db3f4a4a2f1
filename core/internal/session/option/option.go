// Package option knows the options of a session: those that each release's jars declare, how Flink reads their values,
// and what tableplay makes of each. `make options` writes the list, and effects.go classifies it.
package option

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
)

// listing has a line for each option: key, type, default, constant, older keys and releases.
//
//go:embed options.txt
var listing string

// Option is one option in one release.
type Option struct {
	Key string
	// Type is the simple name of a value's class, or for an enum its name under org.apache.flink.
	Type string
	// Values are an enum's constants.
	Values []string
	// List says that the option holds several values, parted by semicolons.
	List    bool
	Default string
	// Constant is the public ConfigOption that names it, if there is one.
	Constant string
	// OlderKeys are read when Key is not set.
	OlderKeys []string
}

var byRelease = sync.OnceValue(func() map[release.Release][]*Option {
	options := map[release.Release][]*Option{}
	for line := range strings.Lines(listing) {
		fields := strings.Split(line, "\t")
		o := &Option{Key: fields[0], Default: fields[2], Constant: fields[3], OlderKeys: commaList(fields[4])}
		class, values, _ := strings.Cut(fields[1], "=")
		o.Type, o.List = strings.CutPrefix(class, "[]")
		o.Values = commaList(values)
		for name := range strings.FieldsSeq(fields[5]) {
			r, _ := release.Parse(name)
			options[r] = append(options[r], o)
		}
	}
	return options
})

func commaList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}

// All returns the options of a release, in the order of their keys.
func All(r release.Release) []*Option { return byRelease()[r] }

// Find returns the option that a release has under a key, old or new, or nil.
func Find(r release.Release, key string) *Option {
	return first(r, func(o *Option) bool { return o.Key == key || slices.Contains(o.OlderKeys, key) })
}

// OfConstant returns the option that a ConfigOption of that name stands for, or nil.
func OfConstant(r release.Release, name string) *Option {
	return first(r, func(o *Option) bool { return o.Constant == name && name != "" })
}

func first(r release.Release, fits func(*Option) bool) *Option {
	if i := slices.IndexFunc(All(r), fits); i >= 0 {
		return All(r)[i]
	}
	return nil
}

// Nearest returns the key of a release that a key which it lacks is likely meant for, or "". Flink has many more options
// than are listed here, so a key of another family must be very close.
func Nearest(r release.Release, key string) string {
	bare := func(key string) string {
		return strings.NewReplacer(".", "", "-", "", "_", "", " ", "", "behavior", "behaviour").Replace(strings.ToLower(key))
	}
	var family []string
	for _, o := range All(r) {
		// Leaving out the first words of a key is as common as misspelling it.
		if bare(o.Key) == bare(key) || strings.Contains(key, ".") && strings.HasSuffix(o.Key, "."+strings.TrimPrefix(key, "table.")) {
			return o.Key
		}
		word, _, _ := strings.Cut(o.Key, ".")
		given, _, _ := strings.Cut(key, ".")
		if word == "table" && (given == word || diag.Nearest(given, []string{word}) != "") || diag.Distance(key, o.Key) <= 2 {
			family = append(family, o.Key)
		}
	}
	const mostEdits = 5
	if near := diag.Nearest(key, family); diag.Distance(key, near) <= mostEdits {
		return near
	}
	return ""
}
