package server_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"tableplay/core/api"
	"tableplay/internal/server"
)

func start(t *testing.T, config server.Config) host {
	t.Helper()
	running := httptest.NewServer(server.New(config))
	t.Cleanup(running.Close)
	return host(running.URL)
}

func TestPanicIsAnswered(t *testing.T) {
	h := start(t, server.Config{Run: func(api.Request) *api.Answer { panic("a fault") }})
	for range 2 {
		wantProblem(t, h.send(t, "POST", "/api/run", `{"program": "x"}`), 500, "internal")
	}
}

func TestWhatTheHostLacksIsNotOffered(t *testing.T) {
	h := start(t, server.Config{})
	wantProblem(t, h.send(t, "POST", "/api/run", `{"program": "x"}`), 501, "not-offered")
	wantProblem(t, h.save(t, api.State{}, ""), 501, "not-offered")
	if got := decoded[struct{ Links, Run bool }](t, h.send(t, "GET", "/api/health", ""), 200); got.Links || got.Run {
		t.Errorf("offers %+v", got)
	}
}

func TestLinksOutliveTheServerAndNeedNoEngine(t *testing.T) {
	config := server.Config{Store: server.Folder(t.TempDir() + "/links"), SiteURL: "https://example.org/play"}
	saved := decoded[shortLink](t, start(t, config).save(t, api.State{Program: "kept"}, ""), 201)
	if saved.URL != "https://example.org/play/s/"+saved.ID {
		t.Errorf("the link is %s", saved.URL)
	}
	if page := start(t, config).send(t, "GET", "/s/"+saved.ID, ""); !strings.Contains(page.body, "url=https://example.org/play/#v1.") {
		t.Errorf("got %d: %s", page.StatusCode, page.body)
	}
}

type fullStore struct{ server.Folder }

func (fullStore) Put(string, []byte) error { return errors.New("no space left") }

func TestFailedWriteIsNotAcknowledged(t *testing.T) {
	h := start(t, server.Config{Store: fullStore{server.Folder(t.TempDir())}})
	wantProblem(t, h.save(t, api.State{Program: "lost"}, ""), 503, "store-unavailable")
}

// cachingStore remembers a miss and refuses a second write, as Workers KV does for a while.
type cachingStore map[string][]byte

func (s cachingStore) Get(id string) ([]byte, error) {
	if _, known := s[id]; !known {
		s[id] = nil
	}
	return s[id], nil
}

func (s cachingStore) Put(id string, link []byte) error {
	cached, known := s[id]
	if cached != nil {
		return errors.New("too many writes")
	}
	if !known {
		s[id] = link
	}
	return nil
}

func TestNewLinkOpensAtOnceFromAStoreThatCachesMisses(t *testing.T) {
	h := start(t, server.Config{Store: cachingStore{}})
	for range 2 {
		saved := decoded[shortLink](t, h.save(t, api.State{Program: "new"}, ""), 201)
		decoded[struct{}](t, h.send(t, "GET", "/api/links/"+saved.ID, ""), 200)
	}
}

func TestStaticSiteIsCompressedAndHasPagesForWrongAddresses(t *testing.T) {
	engine := strings.Repeat("engine ", 1000)
	h := start(t, server.Config{Site: server.Static(fstest.MapFS{
		"assets/e.wasm": {Data: []byte(engine)}, "manual/links.html": {Data: []byte("links")}, "manual/404.html": {Data: []byte("lost")},
	})})
	got := h.send(t, "GET", "/assets/e.wasm", "")
	if !got.Uncompressed || got.body != engine || got.Header.Get("Access-Control-Allow-Origin") != "*" {
		t.Errorf("the engine was not sent gzipped, whole and to any origin: %v", got.Header)
	}
	if again := h.send(t, "GET", "/assets/e.wasm", "", "If-None-Match", got.Header.Get("ETag")); again.StatusCode != http.StatusNotModified {
		t.Errorf("an unchanged file gives %d", again.StatusCode)
	}
	if plain := h.send(t, "GET", "/assets/e.wasm", "", "Accept-Encoding", "gzip;q=0"); plain.body != engine {
		t.Errorf("a client that refuses gzip gets %v", plain.Header)
	}
	for path, want := range map[string]string{"/manual/links": "200 links", "/manual/lnks.html": "404 lost", "/a/b": `href="./../manual/"`} {
		page := h.send(t, "GET", path, "")
		if !strings.Contains(fmt.Sprint(page.StatusCode, " ", page.body), want) || !strings.HasPrefix(page.Header.Get("Content-Type"), "text/html") {
			t.Errorf("%s gives %d %s", path, page.StatusCode, page.body)
		}
	}
}

func TestLimitsAreByClientAndMinute(t *testing.T) {
	now := time.Unix(0, 0)
	allow := server.InMemoryLimits(func() time.Time { return now })
	for i := range server.SavesPerMinute + 1 {
		if got := allow(server.SaveLink, "a"); got != (i < server.SavesPerMinute) {
			t.Fatalf("save %d: allowed is %v", i+1, got)
		}
	}
	if !allow(server.SaveLink, "b") || !allow(server.RunProgram, "a") {
		t.Error("one client's saves held up something else")
	}
	if now = now.Add(time.Minute); !allow(server.SaveLink, "a") {
		t.Error("the next minute brought no new allowance")
	}
}

func TestStaticSite(t *testing.T) {
	h := start(t, server.Config{Site: server.Static(fstest.MapFS{"index.html": {Data: []byte("<p>")}, "assets/e-1.wasm": {}})})
	netlify, err := os.ReadFile("../../netlify.toml")
	if err != nil {
		t.Fatal(err)
	}
	page := h.send(t, "GET", "/", "")
	if policy := page.Header.Get("Content-Security-Policy"); page.body != "<p>" || !strings.Contains(string(netlify), `"`+policy+`"`) {
		t.Errorf("got %q under a policy that is not netlify.toml's: %s", page.body, policy)
	}
	engine := h.send(t, "GET", "/assets/e-1.wasm", "").Header
	if engine.Get("Content-Type") != "application/wasm" || !strings.Contains(engine.Get("Cache-Control"), "immutable") {
		t.Errorf("the engine has the headers %v", engine)
	}
	for _, path := range []string{"/assets/", "/assets/gone.js"} {
		if got := h.send(t, "GET", path, ""); got.StatusCode != http.StatusNotFound || got.Header.Get("Cache-Control") != "no-store" {
			t.Errorf("%s gives %d %v", path, got.StatusCode, got.Header)
		}
	}
}
