package core

import (
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tableplay/core/api"
)

// examples returns the catalogue's programs, which between them touch every stage.
func examples() []api.Request {
	var requests []api.Request
	for _, entry := range Lookup(api.LookupRequest{}).Entries {
		for _, program := range []string{entry.Failing, entry.Mended} {
			if program != "" {
				requests = append(requests, api.Request{Program: program, Language: entry.Language, Release: entry.Release})
			}
		}
	}
	return requests
}

// checkWellFormed asserts what the page relies on in any answer.
func checkWellFormed(t *testing.T, request api.Request) {
	t.Helper()
	request.Detail, request.Trace, request.MaxRows = true, true, 100
	answer := Run(request)
	problem := ""
	switch _, err := json.Marshal(answer); {
	case err != nil:
		problem = err.Error()
	case answer.Outcome != api.Ran && len(answer.Diagnostics) == 0:
		problem = "it fails without a word"
	case (answer.Outcome == api.Rejected) != (answer.Error != nil), answer.Error != nil && answer.Unsupported != "":
		problem = "its verdict is blurred"
	}
	for _, d := range answer.Diagnostics {
		if d.Code == "engine-fault" || d.Message == "" || d.Range.Start < 0 || d.Range.Start > d.Range.End || d.Range.End > len(request.Program) {
			problem = "a diagnostic is unfit"
		}
	}
	if problem != "" {
		t.Fatalf("%s: %s\non %s:\n%s", problem, summary(answer), request.Release, request.Program)
	}
}

// galleryPrograms returns the playground's examples, whose sources get made-up data here.
func galleryPrograms(t *testing.T) (requests []api.Request) {
	t.Helper()
	paths, _ := filepath.Glob("../site/examples/*/*.txtar")
	if len(paths) == 0 {
		t.Fatal("the gallery is not there")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		request := api.Request{Program: string(archive.Files[0].Data)}
		if release := regexp.MustCompile(`(?m)^release: (.+)`).FindSubmatch(archive.Comment); release != nil {
			request.Release = string(release[1])
		}
		requests = append(requests, request)
	}
	return requests
}

// A program is typed letter by letter, and each prefix is run.
func TestEveryPrefixGivesAWellFormedAnswer(t *testing.T) {
	seen := map[[3]string]bool{} // many begin alike
	for _, request := range append(examples(), galleryPrograms(t)...) {
		whole := request.Program
		request.SkipFixes = true
		for end := range whole {
			request.Program = whole[:end]
			if key := [3]string{request.Program, request.Release, string(request.Language)}; !seen[key] {
				seen[key] = true
				checkWellFormed(t, request)
			}
		}
	}
	t.Logf("%d prefixes", len(seen))
}

// Pieces of one program put into another reach the stages behind the parser with things that they do not expect.
func TestSplicedProgramsGiveAWellFormedAnswer(t *testing.T) {
	random, requests := rand.New(rand.NewPCG(1, 2)), examples()
	for range 1500 {
		checkWellFormed(t, splice(random, requests))
	}
}

// splice replaces what one pair of brackets holds by what another does, or one word by another.
func splice(random *rand.Rand, requests []api.Request) api.Request {
	pick := func(program string, brackets bool) (start, end int) {
		start = random.IntN(len(program))
		if !brackets {
			start += strings.IndexAny(program[start:], `."( `) + 1
			return start, start + max(0, strings.IndexAny(program[start:], `."(), `))
		}
		start += strings.Index(program[start:], "(") + 1
		depth := 1
		for end = start; end < len(program); end++ {
			if depth += strings.Count(program[end:end+1], "(") - strings.Count(program[end:end+1], ")"); depth == 0 {
				break
			}
		}
		return start, end
	}
	request, donor, brackets := requests[random.IntN(len(requests))], requests[random.IntN(len(requests))].Program, random.IntN(2) == 0
	start, end := pick(request.Program, brackets)
	from, to := pick(donor, brackets)
	request.Program = strings.ToValidUTF8(request.Program[:start]+donor[from:to]+request.Program[end:], "")
	request.Release = []string{"1.11", "1.20", "2.2", request.Release}[random.IntN(4)]
	return request
}

func FuzzRun(f *testing.F) {
	for i, request := range examples() {
		f.Add(request.Program, uint8(i), "")
	}
	f.Fuzz(func(t *testing.T, program string, variant uint8, data string) {
		request := api.Request{Program: program, Release: []string{"1.11", "1.20", "2.2", ""}[variant%4]}
		if data != "" {
			for _, stream := range Run(api.Request{Program: program, SkipFixes: true}).Streams {
				request.Streams = append(request.Streams, api.StreamInput{Name: stream.Name, Text: data})
			}
		}
		checkWellFormed(t, request)
		Assist(api.AssistRequest{Request: request, Offset: int(variant) * len(program) / 255})
	})
}

func FuzzSplicedRun(f *testing.F) {
	requests := examples()
	f.Add(uint64(0))
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		checkWellFormed(t, splice(random, []api.Request{splice(random, requests), requests[random.IntN(len(requests))]}))
	})
}
