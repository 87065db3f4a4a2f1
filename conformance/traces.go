package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/release"

	"golang.org/x/tools/txtar"
)

// Trace is what Flink printed for a program that shows one code of the catalogue.
type Trace struct {
	// Name is the code, perhaps followed by "--" and a variant, and then by the ending of the program's language.
	Name    string `json:"name"`
	Version string `json:"version"`
	Text    string `json:"trace"`
}

// Code returns the code that the look-up should give.
func (t Trace) Code() string {
	code, _, _ := strings.Cut(strings.TrimSuffix(t.Name, filepath.Ext(t.Name)), "--")
	return code
}

// The files of the folder that holds the traces.
const (
	tracesFile        = "traces.jsonl"
	tracedProgramFile = "programs.txtar"
)

// LoadTraces reads the recorded traces in a folder.
func LoadTraces(folder string) ([]Trace, error) {
	text, err := os.ReadFile(filepath.Join(folder, tracesFile))
	if err != nil {
		return nil, err
	}
	var traces []Trace
	for line := range strings.Lines(string(text)) {
		traces = append(traces, Trace{})
		if err := json.Unmarshal([]byte(line), &traces[len(traces)-1]); err != nil {
			return nil, err
		}
	}
	return traces, nil
}

// RefusedExamples returns the catalogue's entries whose failing example throws an exception in Flink.
func RefusedExamples() []api.CatalogEntry {
	return slices.DeleteFunc(core.Lookup(api.LookupRequest{}).Entries, func(entry api.CatalogEntry) bool {
		return entry.Failing == "" ||
			core.Run(api.Request{Program: entry.Failing, Language: entry.Language, Release: entry.Release, SkipFixes: true}).Outcome != api.Rejected
	})
}

var namesServer = regexp.MustCompile(`(?i)kafka|jdbc|-cdc|socket|://`)

// tracedPrograms returns the programs to run on each version of Flink: the refused examples, and the folder's own.
func tracedPrograms(folder string) (map[string][]txtar.File, error) {
	archive, err := txtar.ParseFile(filepath.Join(folder, tracedProgramFile))
	if err != nil {
		return nil, err
	}
	programs := map[string][]txtar.File{release.Default.Recorded(): archive.Files}
	for _, entry := range RefusedExamples() {
		name, text := entry.Code+"."+string(entry.Language), entry.Failing
		version := VersionFor(entry.Release, name)
		if entry.Language == api.Java && !strings.Contains(text, "result =") { // the recorder asks for one
			text += "Table result = null;\n"
		}
		switch {
		case version == "", strings.Contains(text, "void main("): // the recorder takes statements, and not a whole file
			continue
		case strings.Contains(text, "org.junit"): // the recorder has no JUnit, so the trace would only say that
			continue
		case namesServer.MatchString(text) && entry.Language != api.SQL:
			continue
		case namesServer.MatchString(text): // it is only planned, so that no connection is opened
			text = "-- compare: plan\n" + text
		}
		programs[version] = append(programs[version], txtar.File{Name: name, Data: []byte(text)})
	}
	return programs, nil
}

// UpdateTraces records the traces that a folder lacks, or all of them, and drops those whose program is gone.
func UpdateTraces(folder string, all bool) error {
	programs, err := tracedPrograms(folder)
	if err != nil {
		return err
	}
	old, err := LoadTraces(folder)
	if err != nil && !os.IsNotExist(err) {
		return err
	}
	var traces []Trace
	for version, files := range programs {
		var asked []txtar.File
		for _, file := range files {
			i := slices.IndexFunc(old, func(t Trace) bool { return t.Name == file.Name && t.Version == version })
			if i >= 0 && !all {
				traces = append(traces, old[i])
			} else if !strings.Contains(file.Name, "/") {
				asked = append(append(asked, file), dataOf(file.Name, files)...)
			}
		}
		fresh, err := askForTraces(version, asked)
		if err != nil {
			return err
		}
		traces = append(traces, fresh...)
	}
	slices.SortFunc(traces, func(a, b Trace) int { return strings.Compare(a.Name, b.Name) })
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, trace := range traces {
		if err := encoder.Encode(trace); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(folder, tracesFile), []byte(text.String()), 0o644)
}

// isAboutMissingFile tells an error of the catalogue from an example that fails only because its rows are made up here.
func isAboutMissingFile(name, trace string) bool {
	found := core.Lookup(api.LookupRequest{Code: Trace{Name: name}.Code(), Trace: trace})
	return len(found.Entries) > 0
}

func askForTraces(version string, programs []txtar.File) (traces []Trace, err error) {
	if len(programs) == 0 {
		return nil, nil
	}
	lines, err := AskFlink(version, programs, "--trace")
	if err != nil {
		return nil, err
	}
	for name, line := range lines {
		var record struct {
			Error struct{ Stage, Message, Trace string }
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			return nil, err
		}
		switch failure := record.Error; {
		case strings.Contains(failure.Trace, "FileNotFoundException") && !isAboutMissingFile(name, failure.Trace):
			fmt.Fprintf(os.Stderr, "%s has no data: add a program for it to %s\n", name, tracedProgramFile)
		case failure.Trace != "":
			traces = append(traces, Trace{name, version, failure.Trace})
		case failure.Stage == "compile":
			traces = append(traces, Trace{name, version, "error: " + failure.Message})
		default:
			fmt.Fprintf(os.Stderr, "%s does not fail on Flink %s\n", name, version)
		}
	}
	return traces, nil
}
