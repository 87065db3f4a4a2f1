package link_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"tableplay/core/api"
	"tableplay/internal/link"
)

type frozenLink struct {
	Name, Fragment string
	State          api.State
}

func frozenLinks(t testing.TB) []frozenLink {
	t.Helper()
	content, err := os.ReadFile("testdata/frozen.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var links []frozenLink
	for line := range strings.Lines(string(content)) {
		decoder := json.NewDecoder(strings.NewReader(line))
		// A field that State no longer has is a link that no longer opens as it did.
		decoder.DisallowUnknownFields()
		var frozen frozenLink
		if err := decoder.Decode(&frozen); err != nil {
			t.Fatal(err)
		}
		links = append(links, frozen)
	}
	return links
}

func TestFrozenLinksOpen(t *testing.T) {
	for _, frozen := range frozenLinks(t) {
		f := frozen.Fragment
		for _, spelling := range []string{
			f, "#" + f, "https://example.org/play/?x=1#" + f, "https://example.org/%23" + f, f + ").", f[:20] + "\r\n " + f[20:],
			f + "#?secret=a1B2", "#" + f + "#?secret=a1B2", "https://example.org/#" + f + "?utm_source=x",
		} {
			if got, err := link.Decode(spelling); err != nil || !reflect.DeepEqual(got, frozen.State) {
				t.Errorf("%s as %.50s: got %+v, %v", frozen.Name, spelling, got, err)
			}
		}
		if again, err := link.Encode(frozen.State); err != nil || len(again) > 2000 {
			t.Errorf("%s takes %d characters: %v", frozen.Name, len(again), err)
		}
	}
}

func pack(text string) string {
	var packed bytes.Buffer
	packer := zlib.NewWriter(&packed)
	_, _ = packer.Write([]byte(text))
	_ = packer.Close()
	return "v1." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func reasonFor(fragment string) string {
	if _, err := link.Decode(fragment); err != nil {
		return string(err.(*link.Error).Reason)
	}
	return "none"
}

func TestBadLinksNameTheCause(t *testing.T) {
	for fragment, want := range map[string]string{
		"":                             "foreign",
		"https://example.org/#section": "foreign",
		"v2.abcd":                      "newer",
		"v1.!!!!abcd":                  "damaged",
		pack("null"):                   "damaged",
		pack(`{"program": 1}`):         "damaged",
		pack(`{"release": "0.9"}`):     "setting",
		pack(`{"later": true}`):        "none",
		pack(`{"program": "` + strings.Repeat("x", link.MaxStateBytes) + `"}`): "too-much",
	} {
		if got := reasonFor(fragment); got != want {
			t.Errorf("%.40s: got %s, want %s", fragment, got, want)
		}
	}
}

func TestEveryCutAndEveryChangeIsNoticed(t *testing.T) {
	frozen := frozenLinks(t)[0]
	for i := len("v1."); i < len(frozen.Fragment); i++ {
		if got := reasonFor(frozen.Fragment[:i]); got != "cut-off" {
			t.Errorf("cut to %d characters: %s", i, got)
		}
		changed := []byte(frozen.Fragment)
		changed[i] ^= 1
		if got, err := link.Decode(string(changed)); err == nil && !reflect.DeepEqual(got, frozen.State) {
			t.Errorf("with character %d changed it opens as another state", i)
		}
	}
}

// FuzzDecode tries its input as a link, and as the JSON inside one, which the checksum would otherwise shield.
func FuzzDecode(f *testing.F) {
	for _, frozen := range frozenLinks(f) {
		state, _ := json.Marshal(frozen.State)
		f.Add(frozen.Fragment)
		f.Add(string(state))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, fragment := range []string{text, pack(text)} {
			state, err := link.Decode(fragment)
			if err != nil {
				if _, explained := errors.AsType[*link.Error](err); !explained {
					t.Fatalf("an error without an explanation: %v", err)
				}
				continue
			}
			first, err := link.Encode(state)
			if err != nil {
				t.Fatal(err)
			}
			state, err = link.Decode(first)
			if second, _ := link.Encode(state); err != nil || second != first {
				t.Fatalf("the state changes on its way through a link: %v", err)
			}
		}
	})
}
