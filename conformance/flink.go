package conformance

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"tableplay/core/release"

	"golang.org/x/tools/txtar"
)

// Recorder is the script that runs programs on real Flink, from the project's root.
const Recorder = "conformance/recorder/record"

// VersionFor returns the Flink version on which a program is recorded for a release, or "" if there is none.
func VersionFor(line, caseName string) string {
	switch r, known := release.Parse(line); {
	case !known, strings.Contains(caseName, "/"), r == release.V1_11 && strings.HasSuffix(caseName, ".sql"):
		return ""
	case strings.HasSuffix(caseName, ".scala"):
		return r.RecordedInScala()
	default:
		return r.Recorded()
	}
}

// AskFlink runs programs on a version of real Flink, and returns each one's record as a line of JSON, by name.
// A program that the recorder reports it could not record is left out. The flags are the recorder's.
func AskFlink(version string, programs []txtar.File, flags ...string) (map[string]string, error) {
	folder, err := os.MkdirTemp("", "programs")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "programs.txtar")
	if err := os.WriteFile(path, txtar.Format(&txtar.Archive{Files: programs}), 0o600); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	command := exec.Command(Recorder, append(flags, version, path)...)
	command.Stdout, command.Stderr = &out, os.Stderr
	if err := command.Run(); err != nil && out.Len() == 0 {
		return nil, fmt.Errorf("%s %s: %w", Recorder, version, err)
	}
	return linesByName(out.String())
}

// ResultsPath returns the file that holds a txtar file's records from a version.
func ResultsPath(programs, version string) string {
	return strings.TrimSuffix(programs, ".txtar") + "." + version + ".jsonl"
}

// Update runs the programs of a txtar file that wanted accepts on a release, and saves their records beside it.
// Wanted learns whether the program has a record already.
func Update(path, release string, wanted func(name string, recorded bool) bool) error {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		return err
	}
	byVersion := map[string][]txtar.File{}
	for _, program := range archive.Files {
		if version := VersionFor(release, program.Name); version != "" {
			byVersion[version] = append(byVersion[version], program)
		}
	}
	if len(byVersion) == 0 {
		return fmt.Errorf("%s has no program that can be recorded on %q", path, release)
	}
	for version, programs := range byVersion {
		if err := updateResults(ResultsPath(path, version), version, programs, archive.Files, wanted); err != nil {
			return err
		}
	}
	return nil
}

func updateResults(path, version string, programs, sections []txtar.File, wanted func(string, bool) bool) error {
	old, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	lines, err := linesByName(string(old))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	var asked []txtar.File
	for _, program := range programs {
		if wanted(program.Name, lines[program.Name] != "") {
			asked = append(append(asked, program), dataOf(program.Name, sections)...)
			delete(lines, program.Name)
		}
	}
	if len(asked) == 0 {
		return nil
	}
	fresh, err := AskFlink(version, asked)
	if err != nil {
		return err
	}
	var results strings.Builder
	for _, program := range programs {
		results.WriteString(lines[program.Name] + fresh[program.Name])
	}
	return os.WriteFile(path, []byte(results.String()), 0o644)
}

func linesByName(results string) (map[string]string, error) {
	lines := map[string]string{}
	for line := range strings.Lines(results) {
		var record Record
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			return nil, err
		}
		lines[record.Name] = line
	}
	return lines, nil
}
