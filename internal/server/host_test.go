package server_test

import (
	"encoding/json"
	"fmt"
	"html"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/internal/link"
	"tableplay/internal/server"
)

// host is the address of a running server.
type host string

type reply struct {
	*http.Response
	body string
}

func (h host) send(t *testing.T, method, path, body string, headers ...string) reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, string(h)+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return reply{response, string(content)}
}

func (h host) save(t *testing.T, state api.State, outcome string) reply {
	t.Helper()
	return h.send(t, "POST", "/api/links", asJSON(t, map[string]string{"fragment": fragmentOf(t, state), "outcome": outcome}))
}

func decoded[T any](t *testing.T, r reply, status int) (answer T) {
	t.Helper()
	if r.StatusCode != status || !strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		t.Fatalf("got %d %s, want %d and JSON: %.300s", r.StatusCode, r.Header.Get("Content-Type"), status, r.body)
	}
	if err := json.Unmarshal([]byte(r.body), &answer); err != nil {
		t.Fatal(err)
	}
	return answer
}

func wantProblem(t *testing.T, r reply, status int, code string) {
	t.Helper()
	if got := decoded[struct {
		Error struct{ Code, Message string }
	}](t, r, status).Error; got.Code != code || got.Message == "" {
		t.Errorf("got %+v, want the code %s and a message", got, code)
	}
}

func asJSON(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func fragmentOf(t *testing.T, state api.State) string {
	t.Helper()
	fragment, err := link.Encode(state)
	if err != nil {
		t.Fatal(err)
	}
	return fragment
}

type shortLink struct{ ID, URL string }

// TestHost is the one suite for both hosts. `make test-worker` points it at the built Worker.
func TestHost(t *testing.T) {
	h := host(os.Getenv("TABLEPLAY_WORKER"))
	if h == "" {
		local := httptest.NewServer(server.New(server.Config{
			Store: server.Folder(t.TempDir()), Run: core.Run, MemoryBytes: 48 << 20, Allow: server.InMemoryLimits(time.Now),
		}))
		defer local.Close()
		h = host(local.URL)
	}
	t.Run("health", h.testHealth)
	t.Run("short link", h.testShortLink)
	t.Run("preview", h.testPreview)
	t.Run("oEmbed", h.testOEmbed)
	t.Run("run", h.testRun)
	t.Run("heavy runs", h.testHeavyRuns)
	t.Run("CORS", h.testCORS)
	t.Run("refusals", h.testRefusals)
	t.Run("write rate", h.testWriteRate) // last, since it uses up the allowance
}

func (h host) testHealth(t *testing.T) {
	if got := decoded[struct{ Links, Run bool }](t, h.send(t, "GET", "/api/health", ""), 200); !got.Links || !got.Run {
		t.Errorf("offers %+v", got)
	}
	description := decoded[struct{ Paths map[string]map[string]any }](t, h.send(t, "GET", "/api/openapi.json", ""), 200)
	if len(description.Paths) == 0 {
		t.Error("the description has no routes")
	}
	for path, methods := range description.Paths {
		allowed := h.send(t, "DELETE", strings.Replace(path, "{id}", "x", 1), "").Header.Get("Allow")
		if methods[strings.ToLower(allowed)] == nil {
			t.Errorf("%s is described with other methods than the %q that it allows", path, allowed)
		}
	}
}

func (h host) testShortLink(t *testing.T) {
	state := api.State{Program: "Table result = 表;", Release: "1.11", Streams: []api.StreamInput{{Name: "s", Text: "a,1"}}, Position: new(3)}
	first := decoded[shortLink](t, h.save(t, state, "2 rows"), 201)
	if again := decoded[shortLink](t, h.save(t, state, "2 rows"), 201); again != first || first.URL != string(h)+"/s/"+first.ID {
		t.Errorf("saved as %+v and then %+v", first, again)
	}
	if other := decoded[shortLink](t, h.save(t, state, "a lie"), 201); other.ID == first.ID {
		t.Error("another outcome took the same ID")
	}
	stored := decoded[struct{ Fragment, Outcome string }](t, h.send(t, "GET", "/api/links/"+first.ID, ""), 200)
	if got, err := link.Decode(stored.Fragment); err != nil || asJSON(t, got) != asJSON(t, state) || stored.Outcome != "2 rows" {
		t.Errorf("read back %+v with %q: %v", got, stored.Outcome, err)
	}
}

func (h host) testPreview(t *testing.T) {
	const markup = `</pre>"><script>alert(1)</script>{url}`
	state := api.State{Program: "// set-up\nt = tEnv.fromDataStream(s); // " + markup, Release: "2.2"}
	page := h.send(t, "GET", "/s/"+decoded[shortLink](t, h.save(t, state, "fails:\n"+markup), 201).ID, "")
	for _, want := range []string{
		`og:title" content="A Flink 2.2 Table API program"`, `og:description" content="t = tEnv.fromDataStream(s);`,
		"→ fails: " + html.EscapeString(markup), "url=" + string(h) + "/#" + fragmentOf(t, state), "application/json+oembed",
		`og:image" content="` + string(h) + "/manual/screenshot.png",
	} {
		if !strings.Contains(page.body, want) {
			t.Errorf("the page lacks %s:\n%s", want, page.body)
		}
	}
	if strings.Contains(page.body, "<script") || !strings.Contains(page.Header.Get("Content-Security-Policy"), "default-src 'none'") {
		t.Errorf("text could become markup:\n%s", page.body)
	}
	missing := h.send(t, "GET", "/s/aaaaaaaaaaaaaaaa", "", "Accept", "text/html,*/*")
	if missing.StatusCode != http.StatusNotFound || !strings.Contains(missing.body, "<p>There is no such short link") {
		t.Errorf("a missing link gives %d: %s", missing.StatusCode, missing.body)
	}
}

func (h host) testOEmbed(t *testing.T) {
	state := api.State{Program: `"><img src=x>`}
	fragment := fragmentOf(t, state)
	short := decoded[shortLink](t, h.save(t, state, ""), 201).URL
	for _, address := range []string{short, short + "?utm_source=x", short + "/#top", string(h) + "/#" + fragment} {
		got := decoded[struct {
			Type, HTML    string
			Width, Height int
		}](t, h.send(t, "GET", "/api/oembed?maxwidth=500&url="+url.QueryEscape(address), ""), 200)
		if got.Type != "rich" || got.Width != 500 || !strings.HasPrefix(got.HTML, `<iframe src="`+string(h)+"/embed.html#"+fragment+`"`) ||
			strings.Contains(got.HTML, "<img") {
			t.Errorf("%s gives %+v", address, got)
		}
	}
}

func (h host) testRun(t *testing.T) {
	run := func(program string) api.Answer {
		request := api.Request{Program: program, Streams: []api.StreamInput{{Name: "s", Text: "tea,2\ntea,3\n"}}}
		return decoded[api.Answer](t, h.send(t, "POST", "/api/run", asJSON(t, request)), 200)
	}
	const stream = `DataStream<Tuple2<String, Long>> s = env.fromElements(Tuple2.of("x", 0L));` + "\n"
	got := run(stream + `Table result = tEnv.fromDataStream(s).select($("f1").sum());`)
	if want := `[{"kind":"+I","values":["2"]},{"kind":"-U","values":["2"]},{"kind":"+U","values":["5"]}]`; asJSON(t, got.Rows) != want {
		t.Errorf("got %s", asJSON(t, got))
	}
	if got = run(stream + `Table result = tEnv.fromDataStream(s, row("f0").as("word"));`); got.Outcome != api.Rejected {
		t.Errorf("got %s", asJSON(t, got))
	}
	if got = run(`long n = 0; while (n >= 0) { n = n % 7 + 1; } Table result = tEnv.fromValues(n);`); got.Outcome != api.OverLimit {
		t.Errorf("an endless loop gives %s", asJSON(t, got))
	}
}

func (h host) testHeavyRuns(t *testing.T) {
	var records strings.Builder
	for i := range 20_000 {
		fmt.Fprintln(&records, i)
	}
	for reason, request := range map[string]api.Request{
		"one answer": {Program: `Table result = tEnv.fromDataStream(env.fromSequence(1,100)).select(lit("a").repeat(10000000));`},
		"more memory": {
			Program: `DataStream<String> s = env.socketTextStream("h", 1);
				Table result = tEnv.fromDataStream(s).select($("f0").rpad(8000, "x").as("t")).distinct().select($("t").count());`,
			Streams: []api.StreamInput{{Name: "s", Text: records.String()}},
		},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			got := decoded[api.Answer](t, h.send(t, "POST", "/api/run", asJSON(t, request)), 200)
			if got.Outcome != api.OverLimit || !strings.Contains(got.Unsupported, reason) {
				t.Errorf("got %.500s", asJSON(t, got))
			}
		})
	}
}

func (h host) testCORS(t *testing.T) {
	const stranger = "https://docs.example"
	preflight := h.send(t, "OPTIONS", "/api/run", "", "Origin", stranger)
	if preflight.StatusCode != http.StatusNoContent || preflight.Header.Get("Access-Control-Allow-Origin") != "*" {
		t.Errorf("other pages cannot run programs: %d %v", preflight.StatusCode, preflight.Header)
	}
	if got := h.send(t, "OPTIONS", "/api/links", "", "Origin", stranger).Header.Get("Access-Control-Allow-Origin"); got != "" {
		t.Errorf("saving is open to %s", got)
	}
	body := asJSON(t, map[string]string{"fragment": fragmentOf(t, api.State{Program: "from a page"})})
	wantProblem(t, h.send(t, "POST", "/api/links", body, "Origin", stranger), 403, "foreign-origin")
	decoded[shortLink](t, h.send(t, "POST", "/api/links", body, "Origin", string(h)), 201)
}

func (h host) testRefusals(t *testing.T) {
	sound := fragmentOf(t, api.State{Program: "Table result = tEnv.fromValues(1, 2, 3);"})
	for _, c := range []struct {
		name, method, path, body string
		status                   int
		code                     string
	}{
		{"unknown route", "GET", "/api/nothing", "", 404, "not-found"},
		{"unknown link", "GET", "/api/links/aaaaaaaaaaaaaaaa", "", 404, "not-found"},
		{"ID that is a path", "GET", "/api/links/..%2Fsecret", "", 404, "not-found"},
		{"wrong method", "GET", "/api/run", "", 405, "method-not-allowed"},
		{"broken JSON", "POST", "/api/run", "{", 400, "bad-request"},
		{"no program", "POST", "/api/run", "{}", 400, "bad-request"},
		{"unknown release", "POST", "/api/run", `{"program": "x", "release": "9"}`, 400, "bad-request"},
		{"large run", "POST", "/api/run", `{"program": "` + strings.Repeat("x", 256<<10) + `"}`, 413, "too-large"},
		{"no link", "POST", "/api/links", `{"fragment": "hello"}`, 422, "invalid-link"},
		{"cut-off link", "POST", "/api/links", `{"fragment": "` + sound[:len(sound)-9] + `"}`, 422, "invalid-link"},
		{"embed of another site", "GET", "/api/oembed?url=" + url.QueryEscape("https://other.example/#"+sound), "", 404, "not-found"},
		{"embed as XML", "GET", "/api/oembed?format=xml&url=x", "", 501, "not-offered"},
	} {
		t.Run(c.name, func(t *testing.T) { wantProblem(t, h.send(t, c.method, c.path, c.body), c.status, c.code) })
	}
	wantProblem(t, h.send(t, "POST", "/api/links", "{}", "Content-Type", "text/plain"), 415, "not-json")
	random, noise := rand.New(rand.NewPCG(1, 2)), make([]byte, 90<<10)
	for i := range noise {
		noise[i] = 'a' + byte(random.IntN(26))
	}
	wantProblem(t, h.save(t, api.State{Program: string(noise)}, ""), 413, "too-large")
}

func (h host) testWriteRate(t *testing.T) {
	// The minute may turn once on the way.
	for i := range 2*server.SavesPerMinute + 1 {
		if got := h.save(t, api.State{Program: fmt.Sprint("program ", i)}, ""); got.StatusCode != http.StatusCreated {
			wantProblem(t, got, 429, "too-many-requests")
			return
		}
	}
	t.Error("nothing limits the rate of writes")
}
