package main

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tableplay/core/api"
	"tableplay/internal/testcase"
)

// junitReport is the XML that CI servers read: a suite for each program.
type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []*junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Time  seconds     `xml:"time,attr"`
	Cases []junitCase `xml:"testcase"`
}

// junitCase has a failure if its rows differ, and an error if it could not be judged.
type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Time    seconds       `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

// seconds is written without an exponent, which the format's readers refuse.
type seconds float64

func (s seconds) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "%.3f", float64(s)), nil }

func (r *junitReport) add(run *caseRun, details string, locale api.Locale) {
	name := filepath.ToSlash(cmp.Or(run.suite.Program, run.suite.Folder))
	if len(r.Suites) == 0 || r.Suites[len(r.Suites)-1].Name != name {
		r.Suites = append(r.Suites, &junitSuite{Name: name})
	}
	suite := r.Suites[len(r.Suites)-1]
	added := junitCase{Name: filepath.Base(run.folder), Class: name, Time: seconds(run.took.Seconds())}
	problems := run.verdict.Problems
	if unjudged := slices.IndexFunc(problems, func(p testcase.Problem) bool { return !p.Differs }); unjudged >= 0 {
		added.Error = &junitProblem{problems[unjudged].Text.In(locale), details}
	} else if problems != nil {
		added.Failure = &junitProblem{problems[0].File + ": " + problems[0].Text.In(locale), details}
	}
	for _, counts := range []*junitCounts{&r.junitCounts, &suite.junitCounts} {
		counts.Tests++
		if added.Error != nil {
			counts.Errors++
		} else if added.Failure != nil {
			counts.Failures++
		}
	}
	suite.Time, suite.Cases = suite.Time+added.Time, append(suite.Cases, added)
}

func (r *junitReport) save(path string) error {
	text, err := xml.MarshalIndent(r, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o755)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(xml.Header+string(text)+"\n"), 0o644)
}
