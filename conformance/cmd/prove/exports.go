package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"tableplay/conformance"
	"tableplay/core"
	"tableplay/core/api"
)

// exported returns the whole job files with their data, and snippets that have other kinds of source.
func exported() ([]conformance.Case, error) {
	all, err := conformance.LoadPastes(filepath.Join(casesFolder, conformance.PastesTopic))
	paths, _ := filepath.Glob("core/internal/tool/export/testdata/*")
	for _, path := range paths {
		text, failure := os.ReadFile(path)
		name, language, _ := strings.Cut(filepath.Base(path), ".")
		request := api.Request{Program: string(text), Language: api.Language(language)}
		all, err = append(all, conformance.Case{Request: request, Want: conformance.Record{Name: name}}), errors.Join(err, failure)
	}
	return slices.DeleteFunc(all, func(c conformance.Case) bool { return !strings.Contains(c.Want.Name, *only) }), err
}

func proveExports() (result tally, err error) {
	all, err := exported()
	for _, c := range all {
		result.all++
		if failure := proveExport(c); failure != nil {
			fmt.Printf("%s: %v\n", c.Want.Name, failure)
		} else {
			result.agreed++
		}
	}
	return result, err
}

func proveExport(c conformance.Case) error {
	project, err := core.Export(c.Request)
	if err != nil {
		return err
	}
	printed, err := buildAndRun(filepath.Join(*folder, "exports", c.Want.Name), project)
	if err != nil {
		return err
	}
	request, _ := core.Exportable(c.Request)
	request.Detail = true
	if shown := core.Run(request).Console; shown == "" || !slices.Equal(rowsOf(printed, c.Want.Compare), rowsOf(shown, c.Want.Compare)) {
		return fmt.Errorf("Flink printed\n%s\nand tableplay showed\n%s", printed, shown)
	}
	return nil
}

// taskNumber starts a line if the job asks for several tasks. An exported job runs as one.
var taskNumber = regexp.MustCompile(`(?m)^\d+> |^([^>\n]*):\d+(> )`)

// insertedRow is a line of the connector that stands in for a sink, which on Flink itself prints nothing.
var insertedRow = regexp.MustCompile(`(?m)^into [^>\n]*> .*\n?`)

// rowsOf returns the printed lines. Lines of different sinks may come in any order, and with final so may all.
func rowsOf(console, compare string) []string {
	console = insertedRow.ReplaceAllString(console, "")
	lines := strings.Split(taskNumber.ReplaceAllString(strings.TrimSpace(console), "$1$2"), "\n")
	sinkOf := func(line string) string {
		if compare == "final" {
			return line
		}
		if label, _, ok := strings.Cut(line, "> "); ok {
			return label
		}
		return line[:min(len(line), 1)]
	}
	slices.SortStableFunc(lines, func(a, b string) int {
		if a, b = sinkOf(a), sinkOf(b); len(a) > 1 || len(b) > 1 {
			return strings.Compare(a, b)
		}
		return 0
	})
	return lines
}

// runMaven writes a project into an emptied folder, and returns what Maven prints for some goals there.
func runMaven(dir string, project api.Project, goals ...string) ([]byte, error) {
	err := os.RemoveAll(dir)
	for _, file := range project.Files {
		path := filepath.Join(dir, file.Name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(file.Text), 0o644))
	}
	if err != nil || *dry {
		return nil, errors.Join(err, errors.New("not run"))
	}
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Minute)
	defer cancel()
	maven := exec.CommandContext(ctx, "mvn", append([]string{"--batch-mode", "--quiet"}, goals...)...)
	maven.Dir = dir
	return maven.CombinedOutput()
}

// buildAndRun builds the jar and runs the job, unless this very project has run before.
func buildAndRun(dir string, project api.Project) (string, error) {
	output := fmt.Sprintf("%s-%.4x.txt", dir, sha256.Sum256(fmt.Append(nil, project)))
	if printed, err := os.ReadFile(output); err == nil {
		return string(printed), nil
	}
	log, err := runMaven(dir, project, "package", "exec:exec", "-Dexec.outputFile=printed.txt")
	printed, _ := os.ReadFile(filepath.Join(dir, "printed.txt"))
	if _, missing := os.Stat(filepath.Join(dir, "target", "job.jar")); err != nil || missing != nil {
		return "", fmt.Errorf("%w\n%.1500s\n%.1000s", errors.Join(err, missing), printed, log)
	}
	return string(printed), os.WriteFile(output, printed, 0o644)
}
