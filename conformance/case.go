// Package conformance holds what real Flink did with each of many programs, and compares tableplay's answers with it.
// README.md describes the files and the rules of comparison.
package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/txtar"

	"tableplay/core/api"
)

// Record is what Flink did with a program.
type Record struct {
	Name string `json:"name"`
	// Compare says what must be equal: "changelog", "final", "schema", "stage", "fails" or "plan".
	Compare string         `json:"compare"`
	Schema  []api.Column   `json:"schema"`
	Rows    []api.Change   `json:"rows"`
	Error   *RecordedError `json:"error"`
}

// RecordedError is Flink's refusal.
type RecordedError struct {
	Stage   string `json:"stage"`
	Class   string `json:"class"`
	Message string `json:"message"`
}

// Case is a request, with Flink's answer to it.
type Case struct {
	Topic   string
	Request api.Request
	Want    Record
	// NamesOnly says that the record has the columns' names but not their types.
	NamesOnly bool
}

// ID names a case as the list of known differences does: topic, release and name.
func (c Case) ID() string { return c.Topic + " " + c.Request.Release + " " + c.Want.Name }

// PastesTopic is the topic of the whole job files.
const PastesTopic = "pastes"

// LoadAll returns the cases of every topic in a folder.
func LoadAll(folder string) ([]Case, error) {
	cases, err := LoadPastes(filepath.Join(folder, PastesTopic))
	if err != nil {
		return nil, err
	}
	for _, path := range matching(folder, "", ".txtar") {
		more, err := Load(path)
		if err != nil {
			return nil, err
		}
		cases = append(cases, more...)
	}
	return cases, nil
}

// Load returns the cases of TOPIC.txtar, one for each line of the files TOPIC.VERSION.jsonl beside it.
func Load(path string) ([]Case, error) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		return nil, err
	}
	programs := map[string]string{}
	for _, file := range archive.Files {
		programs[file.Name] = string(file.Data)
	}
	topic := strings.TrimSuffix(filepath.Base(path), ".txtar")
	var cases []Case
	for _, results := range matching(filepath.Dir(path), topic+".", ".jsonl") {
		records, err := ReadLines[Record](results)
		if err != nil {
			return nil, err
		}
		version := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(results), topic+"."), ".jsonl")
		for _, record := range records {
			program, found := programs[record.Name]
			if !found {
				return nil, fmt.Errorf("%s: %s has no program", results, record.Name)
			}
			c := NewCase(topic, version, program, record)
			c.AddData(archive.Files)
			cases = append(cases, c)
		}
	}
	return cases, nil
}

// NewCase returns the case of a program that was recorded on a Flink version such as "1.20.1".
func NewCase(topic, version, program string, record Record) Case {
	request := api.Request{Program: program, Language: languageOf(record.Name), SkipFixes: true}
	request.Release = version[:max(strings.LastIndexByte(version, '.'), 0)]
	return Case{Topic: topic, Request: request, Want: record}
}

// AddData binds each of a script's data files, the sections NAME/TABLE.EXT, to its table.
func (c *Case) AddData(sections []txtar.File) {
	for _, file := range dataOf(c.Want.Name, sections) {
		c.addStream(filepath.Base(file.Name), file.Data)
	}
}

func dataOf(script string, sections []txtar.File) (files []txtar.File) {
	if stem, isScript := strings.CutSuffix(script, ".sql"); isScript {
		for _, section := range sections {
			if strings.HasPrefix(section.Name, stem+"/") {
				files = append(files, section)
			}
		}
	}
	return files
}

func (c *Case) addStream(fileName string, content []byte) {
	stem, extension, _ := strings.Cut(fileName, ".")
	format := map[string]string{"txt": "text", "csv": "csv", "json": "json", "jsonl": "json"}[extension]
	c.Request.Streams = append(c.Request.Streams, api.StreamInput{Name: stem, Text: string(content), Read: api.ReadOptions{Format: format}})
}

func languageOf(name string) api.Language {
	switch filepath.Ext(name) {
	case ".scala":
		return api.Scala
	case ".sql":
		return api.SQL
	}
	return api.Java
}

// LoadPastes returns the cases of a folder of whole job files.
func LoadPastes(folder string) ([]Case, error) {
	var cases []Case
	for _, paste := range matching(folder, "", "") {
		c := Case{Topic: PastesTopic, Request: api.Request{SkipFixes: true}, NamesOnly: true}
		for _, path := range matching(paste, "", "") {
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			if err := c.addPasteFile(filepath.Base(path), content); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
		}
		c.Want.Name = filepath.Base(paste)
		cases = append(cases, c)
	}
	return cases, nil
}

func (c *Case) addPasteFile(name string, content []byte) error {
	switch stem, _, _ := strings.Cut(name, "."); stem {
	case "Job":
		c.Request.Program, c.Request.Language = string(content), languageOf(name)
	case "expected":
		var expected struct {
			Record
			Flink   string   `json:"flink"`
			Columns []string `json:"columns"`
		}
		if err := json.Unmarshal(content, &expected); err != nil {
			return err
		}
		c.Want, c.Request.Release = expected.Record, expected.Flink
		for _, column := range expected.Columns {
			c.Want.Schema = append(c.Want.Schema, api.Column{Name: column})
		}
	default:
		c.addStream(name, content)
	}
	return nil
}

// matching returns the paths of a folder's entries whose names have a prefix and a suffix.
func matching(folder, prefix, suffix string) []string {
	entries, _ := os.ReadDir(folder)
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, prefix) && strings.HasSuffix(name, suffix) {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// ReadLines reads a file of JSON Lines.
func ReadLines[T any](path string) ([]T, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var items []T
	for line := range strings.Lines(string(content)) {
		var item T
		if err := json.Unmarshal([]byte(line), &item); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, len(items)+1, err)
		}
		items = append(items, item)
	}
	return items, nil
}
