package main

import (
	"encoding/xml"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"tableplay/core/api"
	"tableplay/internal/project"
	"tableplay/internal/testcase"
)

const suitesFile = "internal/testcase/testdata/suites.txtar"

// proveTests exports programs with their test cases. Each case must pass or fail on Flink as it does here.
func proveTests() (result tally, err error) {
	sources := filepath.Join(*folder, "suites")
	archive, err := txtar.ParseFile(suitesFile)
	if err != nil {
		return result, err
	}
	files, err := txtar.FS(archive)
	if err == nil {
		err = errors.Join(os.RemoveAll(sources), os.CopyFS(sources, files))
	}
	if err != nil {
		return result, err
	}
	suites, err := testcase.Find([]string{sources})
	for _, suite := range suites {
		if strings.Contains(filepath.Base(suite.Program), *only) {
			err = errors.Join(err, proveSuite(suite, &result))
		}
	}
	return result, err
}

// reportedCase is a test in Surefire's report. One that passed has no verdict.
type reportedCase struct {
	Name    string  `xml:"name,attr"`
	Failure *string `xml:"failure"`
	Error   *string `xml:"error"`
	Skipped *string `xml:"skipped"`
}

func proveSuite(suite testcase.Suite, result *tally) error {
	text, err := os.ReadFile(suite.Program)
	if err != nil {
		return err
	}
	program := api.Request{Program: string(text), Language: project.LanguageOf(suite.Program)}
	// Only a case whose rows are compared here says something when it is run there.
	passes := map[string]bool{}
	suite.Cases = slices.DeleteFunc(suite.Cases, func(folder string) bool {
		c, problem := testcase.Load(suite, folder, program)
		if problem != nil || len(c.Request.Events) > 0 {
			return true
		}
		problems := c.Run(false).Problems
		passes[filepath.Base(folder)] = problems == nil
		return slices.ContainsFunc(problems, func(p testcase.Problem) bool { return !p.Differs })
	})
	if len(suite.Cases) == 0 {
		return nil
	}
	exported, _, err := testcase.MavenProject(suite, program, "")
	if err != nil {
		return err
	}
	dir := filepath.Join(*folder, "tests", filepath.Base(suite.Program))
	log, _ := runMaven(dir, exported, "test") // It fails if a case does, as some must.
	var report struct {
		Cases []reportedCase `xml:"testcase"`
	}
	written, _ := os.ReadFile(filepath.Join(dir, "target", "surefire-reports", "TEST-sample.CasesTest.xml"))
	result.all += len(suite.Cases)
	if xml.Unmarshal(written, &report) != nil || len(report.Cases) != len(suite.Cases) {
		fmt.Printf("%s: the cases were not run\n%.2000s\n", suite.Program, log)
		return nil
	}
	for i, c := range report.Cases {
		name := filepath.Base(suite.Cases[i])
		if c.Error == nil && c.Skipped == nil && passes[name] == (c.Failure == nil) {
			result.agreed++
		} else {
			fmt.Printf("%s: tableplay passes it: %t; for Flink's verdict see %s\n", suite.Cases[i], passes[name], filepath.Join(dir, "target", "surefire-reports"))
		}
	}
	return nil
}
