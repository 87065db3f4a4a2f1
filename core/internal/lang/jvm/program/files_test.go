package program_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/grammar/source"
)

var update = flag.Bool("update", false, "rewrite the answers in testdata")

// TestWholeFiles runs each archive in testdata. Its first file is the program, further .java and .scala files are added to it,
// any other is data for the stream of its name, and "answer" is what the run shows.
func TestWholeFiles(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			answer := &archive.Files[len(archive.Files)-1]
			request := requestOf(archive.Files[:len(archive.Files)-1])
			got := describe(request.Program, core.Run(request))
			if *update {
				answer.Data = []byte(got)
				if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(answer.Data) {
				t.Errorf("got:\n%s\nwant:\n%s", got, answer.Data)
			}
		})
	}
}

func requestOf(files []txtar.File) api.Request {
	request := api.Request{Program: string(files[0].Data), Detail: true, Options: api.Options{Clock: 1_735_725_600_000}}
	for _, file := range files[1:] {
		name, extension, _ := strings.Cut(file.Name, ".")
		if extension == "java" || extension == "scala" {
			request.Files = append(request.Files, api.File{Name: file.Name, Text: string(file.Data)})
			continue
		}
		format := map[string]string{"txt": "text", "csv": "csv", "jsonl": "json"}[extension]
		request.Streams = append(request.Streams,
			api.StreamInput{Name: name, Text: string(file.Data), Read: api.ReadOptions{Format: format}})
	}
	return request
}

// describe leaves out the values of made-up data, which are not this package's business.
func describe(program string, answer *api.Answer) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s on %s: %s\n", answer.Language, answer.Release, answer.Outcome)
	madeUp := false
	for _, stream := range answer.Streams {
		if stream.Origin != api.DerivedData {
			madeUp = madeUp || stream.Origin == api.MadeUpData
			fmt.Fprintf(&out, "box %s: %s, %s\n", stream.Name, stream.Type, stream.Origin)
		}
	}
	for _, draft := range answer.Drafts {
		fmt.Fprintf(&out, "draft %s\n%s", draft.File.Name, draft.File.Text[strings.IndexByte(draft.File.Text, '\n')+1:])
	}
	for _, passed := range answer.PassedOver {
		line, _ := source.Position(program, passed.Range.Start)
		fmt.Fprintf(&out, "passed over, line %d: %s\n", line, passed.Reason)
	}
	for _, table := range answer.Tables {
		fmt.Fprintln(&out, strings.TrimSpace(fmt.Sprintf("table %s %s %s", table.ID, table.Use, table.Blocked)))
	}
	for _, column := range answer.Schema {
		fmt.Fprintf(&out, "column %s %s\n", column.Name, column.Type)
	}
	for _, d := range answer.Diagnostics {
		fmt.Fprintf(&out, "%s %s, line %d, %d fixes\n", d.Severity, d.Code, d.Line, len(d.Fixes))
	}
	if answer.Error != nil {
		fmt.Fprintf(&out, "%s at line %d: %s\n", answer.Error.Class, answer.Error.Line, answer.Error.Message)
	}
	fmt.Fprintf(&out, "mappings: %d, has rows: %t\n", len(answer.Mappings), len(answer.Rows) > 0)
	if !madeUp {
		out.WriteString(answer.Console)
	}
	return out.String()
}
