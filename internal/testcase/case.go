package testcase

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/internal/charset"
)

// Case is one folder of a suite, read.
type Case struct {
	Folder string
	// Request is the program with the case's data and settings.
	Request api.Request

	// mentions says, for each source that the case gives something, which file does.
	mentions []mention
	// expected holds the names of the results that have a file.
	expected []mention
}

// mention is a name, and the file of a case that gives it.
type mention struct{ name, file string }

// Load reads a case of a suite. Program is the request of the suite's program, without data.
func Load(suite Suite, folder string, program api.Request) (*Case, *Text) {
	if suite.Program == "" {
		stem := filepath.Base(strings.TrimSuffix(suite.Folder, suiteSuffix))
		return nil, Say("No program stands beside %s. Its name must be %[2]s.sql, %[2]s.java or %[2]s.scala.",
			"%s 旁边没有程序。程序的文件名应为 %[2]s.sql、%[2]s.java 或 %[2]s.scala。", suite.Folder, stem)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, verbatim(err.Error())
	}
	if folder == suite.Folder {
		return nil, Say("Each case needs a folder of its own, such as %s, with its data and its NAME.expected.csv.",
			"每个用例都需要自己的文件夹（如 %s），其中放数据和 NAME.expected.csv。", filepath.Join(folder, "basic"))
	}
	c := &Case{Folder: folder, Request: program}
	c.Request.Streams, c.Request.Options.Clock, c.Request.Options.Seed = nil, defaultClock, defaultSeed
	for _, entry := range entries {
		if problem := c.addFile(entry.Name()); problem != nil {
			return nil, problem
		}
	}
	if slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == settingsFile }) {
		if problem := c.readSettings(filepath.Dir(suite.Program)); problem != nil {
			return nil, Say("%s: %s", "%s：%s", settingsFile, problem)
		}
	}
	return c, nil
}

func (c *Case) addFile(file string) *Text {
	name, format := strings.TrimSuffix(file, filepath.Ext(file)), FormatOf(file)
	switch {
	case isIgnored(file), file == settingsFile:
	case isExpected(file):
		c.expected = append(c.expected, mention{file[:len(file)-len(expectedSuffix)], file})
	case format == "" || strings.HasSuffix(name, ".expected"):
		return Say("%s is neither data (NAME.csv, .tsv, .json, .jsonl or .txt) nor an expected table (NAME.expected.csv).",
			"%s 既不是数据（NAME.csv、.tsv、.json、.jsonl 或 .txt），也不是期望的表（NAME.expected.csv）。", file)
	case c.stream(name) != nil:
		return Say("`%s` has two files of data. Keep one.", "`%s` 有两个数据文件，请只保留一个。", name)
	default:
		open := func() (io.ReadCloser, error) { return os.Open(filepath.Join(c.Folder, file)) }
		c.Request.Streams = append(c.Request.Streams, api.StreamInput{Name: name, Open: open, Read: api.ReadOptions{Format: format}})
		c.mentions = append(c.mentions, mention{name, file})
	}
	return nil
}

// FormatOf returns the format of data that a file's extension shows, or "".
func FormatOf(path string) string {
	formats := map[string]string{".csv": "csv", ".tsv": "csv", ".json": "json", ".jsonl": "json", ".ndjson": "json", ".txt": "text"}
	return formats[strings.ToLower(filepath.Ext(path))]
}

func (c *Case) stream(name string) *api.StreamInput {
	if i := slices.IndexFunc(c.Request.Streams, func(input api.StreamInput) bool { return input.Name == name }); i >= 0 {
		return &c.Request.Streams[i]
	}
	return nil
}

// readText reads a file that is UTF-8, or UTF-16 with a byte order mark.
func readText(path string) (string, *Text) {
	data, err := os.ReadFile(path)
	encoding, _ := charset.Of(data, "")
	if err == nil {
		data, err = io.ReadAll(encoding.NewReader(bytes.NewReader(data)))
	}
	if err != nil {
		return "", verbatim(err.Error())
	}
	if at := encoding.IndexInvalid(data); at >= 0 {
		return "", Say("Line %d is not UTF-8. Save the file as UTF-8.", "第 %d 行不是 UTF-8。请把文件另存为 UTF-8。", 1+bytes.Count(data[:at], []byte("\n")))
	}
	return strings.TrimPrefix(string(data), charset.Mark), nil
}
