// Package examples holds the playground's gallery: a directory for each question, and a txtar file for each example.
//
// An example's comment gives its title in each language, its release, and what to expect of it: "rows" (and no
// warning), "warning" (and rows), "empty", or "rejected" (with a fix that runs). "view" names the tab that it opens on,
// and "stream: open" withholds the final watermark. The first file is the program; the others are data, named after
// their streams. Each example has a twin of its name in conformance/cases/gallery.txtar or, if it is a script, in
// gallery-scripts.txtar, which real Flink has run.
package examples

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tableplay/conformance"
	"tableplay/core"
	"tableplay/core/api"
)

func TestEveryExampleDoesWhatItShouldShow(t *testing.T) {
	for _, path := range examples(t) {
		t.Run(path, func(t *testing.T) {
			request, want := read(t, path)
			answer := core.Run(request)
			if got := describe(answer); got != want {
				t.Errorf("got %s, want %s\n%+v", got, want, answer.Diagnostics)
			}
		})
	}
}

func TestEveryExampleAnswersAsFlinkDid(t *testing.T) {
	var twins []conformance.Case
	for _, topic := range []string{"gallery", "gallery-scripts"} {
		cases, err := conformance.Load("../../conformance/cases/" + topic + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		twins = append(twins, cases...)
	}
	for _, path := range examples(t) {
		t.Run(path, func(t *testing.T) {
			request, _ := read(t, path)
			request.Options.StaysOpen = false // a twin's stream ends
			_, name, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".txtar"), "-")
			at := slices.IndexFunc(twins, func(twin conformance.Case) bool {
				return strings.TrimSuffix(twin.Want.Name, filepath.Ext(twin.Want.Name)) == name && twin.Request.Release == request.Release
			})
			if at < 0 {
				t.Fatalf("add a twin of %s to conformance/cases, and record it on %s", name, request.Release)
			}
			if difference := twins[at].Compare(core.Run(request)); difference != nil {
				t.Error(difference)
			}
		})
	}
}

func examples(t testing.TB) []string {
	paths, err := filepath.Glob("*/*.txtar")
	if err != nil || len(paths) < 25 {
		t.Fatalf("found %d examples: %v", len(paths), err)
	}
	return paths
}

func read(t testing.TB, path string) (request api.Request, expect string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	header := map[string]string{}
	for line := range strings.Lines(string(archive.Comment)) {
		key, text, _ := strings.Cut(strings.TrimSpace(line), ": ")
		header[key] = text
	}
	request = api.Request{Program: string(archive.Files[0].Data), Release: header["release"], Detail: true, Trace: true}
	if filepath.Ext(archive.Files[0].Name) == ".sql" {
		request.Language = api.SQL
	}
	request.Options.StaysOpen = header["stream"] == "open"
	for _, file := range archive.Files[1:] {
		name := strings.TrimSuffix(file.Name, filepath.Ext(file.Name))
		request.Streams = append(request.Streams, api.StreamInput{Name: name, Text: string(file.Data)})
	}
	return request, header["expect"]
}

func describe(answer *api.Answer) string {
	warns := func(d api.Diagnostic) bool { return d.Severity == api.SeverityWarning }
	mends := func(d api.Diagnostic) bool { return len(d.Fixes) > 0 && d.Fixes[0].Runs }
	switch {
	case answer.Outcome == api.Rejected && !slices.ContainsFunc(answer.Diagnostics, mends):
		return "rejected with no fix"
	case answer.Outcome != api.Ran:
		return string(answer.Outcome)
	case answer.RowCount == 0:
		return "empty"
	case slices.ContainsFunc(answer.Diagnostics, warns):
		return "warning"
	}
	return "rows"
}

// BenchmarkEdits is for profiling the answer that follows each key in the page.
func BenchmarkEdits(b *testing.B) {
	var requests [][]byte
	for _, path := range examples(b) {
		request, _ := read(b, path)
		request.SkipFixes = true
		encoded, err := json.Marshal(request)
		if err != nil {
			b.Fatal(err)
		}
		requests = append(requests, encoded)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		core.Call("run", requests[i%len(requests)])
	}
}
