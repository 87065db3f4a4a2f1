package messages

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tableplay/core/api"
)

var placeholder = regexp.MustCompile(`\{[a-zA-Z]+\}`)

func placeholders(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(text, -1))))
}

func TestEveryTextIsTranslated(t *testing.T) {
	for _, entry := range append(Entries(), readAll("phrases")...) {
		english, chinese := entry.Texts[api.English], entry.Texts[api.Chinese]
		if a, b := slices.Sorted(maps.Keys(english)), slices.Sorted(maps.Keys(chinese)); len(a) == 0 || !slices.Equal(a, b) {
			t.Errorf("%s: English has the keys %v, Chinese %v", entry.Code, a, b)
		}
		for key, text := range english {
			if !slices.Equal(placeholders(text), placeholders(chinese[key])) {
				t.Errorf("%s.%s: the languages have different placeholders", entry.Code, key)
			}
			if strings.Count(text, "`")%2 != 0 || strings.Count(chinese[key], "`")%2 != 0 {
				t.Errorf("%s.%s: a backtick is not closed", entry.Code, key)
			}
		}
	}
}

func TestEveryEntryHasAPage(t *testing.T) {
	for _, entry := range Entries() {
		if entry.Texts[api.English]["title"] == "" || entry.Texts[api.English]["about"] == "" {
			t.Errorf("%s lacks a title or an about", entry.Code)
		}
		if slices.Contains([]string{"error", "warning"}, entry.Severity) && len(entry.Examples) < 2 {
			t.Errorf("%s lacks a failing and a mended example", entry.Code)
		}
		if _, err := files.ReadFile("phrases/" + entry.Code + ".txtar"); err == nil {
			t.Errorf("%s names both an entry and phrases", entry.Code)
		}
		for _, pattern := range slices.Concat(entry.Matches, entry.Loose) {
			if _, err := regexp.Compile(pattern); err != nil {
				t.Errorf("%s: %v", entry.Code, err)
			}
		}
	}
}

// keyUse finds a key that is passed, as a whole literal, to one of the functions that take one.
var keyUse = regexp.MustCompile(`(?:\bSay\(|\.Explain\(|diag\.(?:Warn|Inform)\([^",\n]*, )"([a-z][a-z0-9.-]*)"[,)]`)

func TestEveryKeyInTheSourceExists(t *testing.T) {
	found := 0
	for _, root := range []string{"../../.."} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			text, err := os.ReadFile(path)
			for _, match := range keyUse.FindAllSubmatch(text, -1) {
				found++
				if _, exists := Template(api.English, string(match[1])); !exists {
					t.Errorf("%s: the catalogue has no %q", path, match[1])
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if found < 100 {
		t.Errorf("only %d keys were found in the source; has the way to write them changed?", found)
	}
}
