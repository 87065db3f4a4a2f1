package conformance

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"tableplay/core"
	"tableplay/core/api"
)

// PlanCase is a case with the optimized physical plan that Flink has for its answer, under CHANGELOG_MODE.
type PlanCase struct {
	Case
	Plan string
}

type planRecord struct {
	Name string `json:"name"`
	Plan string `json:"plan"`
}

// LoadPlans returns the cases that have a plan in a folder's files TOPIC.VERSION.jsonl. Batch plans are left out.
func LoadPlans(folder string, cases []Case) ([]PlanCase, error) {
	plans := map[string]string{}
	for _, path := range matching(folder, "", ".jsonl") {
		records, err := ReadLines[planRecord](path)
		if err != nil {
			return nil, err
		}
		topic, version, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".jsonl"), ".")
		for _, record := range records {
			plans[NewCase(topic, version, "", Record{Name: record.Name}).ID()] = record.Plan
		}
	}
	var planned []PlanCase
	for _, c := range cases {
		if plan := plans[c.ID()]; strings.Contains(plan, "changelogMode") {
			planned = append(planned, PlanCase{c, plan})
		}
	}
	return planned, nil
}

// RecordPlans plans a topic's programs on a version of Flink, and writes the topic's file in a folder anew.
func RecordPlans(folder, programs, version string) error {
	archive, err := txtar.ParseFile(programs)
	if err != nil {
		return err
	}
	records, err := ReadLines[Record](ResultsPath(programs, version))
	if err != nil {
		return err
	}
	records = slices.DeleteFunc(records, func(r Record) bool { return r.Error != nil })
	var asked []txtar.File
	for _, program := range archive.Files {
		if slices.ContainsFunc(records, func(r Record) bool { return r.Name == program.Name }) {
			asked = append(append(asked, program), dataOf(program.Name, archive.Files)...)
		}
	}
	lines, err := AskFlink(version, asked, "--plans")
	if err != nil {
		return err
	}
	var plans strings.Builder
	for _, record := range records {
		plans.WriteString(lines[record.Name])
	}
	return os.WriteFile(ResultsPath(filepath.Join(folder, filepath.Base(programs)), version), []byte(plans.String()), 0o644)
}

var (
	scriptStatement = regexp.MustCompile("(?s)(?:'[^']*'|`[^`]*`|--[^\n]*|/\\*.*?\\*/|[^;])+")
	leadingComments = regexp.MustCompile(`\A(?:\s+|--[^\n]*)*`)
	setOpening      = regexp.MustCompile(`(?i)BEGIN\s+STATEMENT\s+SET\s*;|EXECUTE\s+STATEMENT\s+SET\s+BEGIN`)
	planSection     = regexp.MustCompile(`(?s)== Optimized Physical Plan ==\n(.*?)\n== `)
)

// explaining returns the program with its answer explained.
func (c PlanCase) explaining() string {
	program := c.Request.Program
	if c.Request.Language != api.SQL {
		return program + "\nSystem.out.println(result.explain(ExplainDetail.CHANGELOG_MODE));\n"
	}
	start := 0
	for _, span := range scriptStatement.FindAllStringIndex(program, -1) {
		if first := span[0] + len(leadingComments.FindString(program[span[0]:span[1]])); first < span[1] {
			start = first
		}
	}
	if sets := setOpening.FindAllStringIndex(program, -1); len(sets) > 0 && strings.HasPrefix(strings.ToUpper(program[start:]), "END") {
		last := sets[len(sets)-1]
		return program[:last[0]] + "EXPLAIN CHANGELOG_MODE STATEMENT SET BEGIN" + program[last[1]:]
	}
	return program[:start] + "EXPLAIN CHANGELOG_MODE " + program[start:]
}

// Ours returns tableplay's plan, or what it says instead.
func (c PlanCase) Ours() string {
	request := c.Request
	request.Program, request.Detail = c.explaining(), request.Language != api.SQL
	answer := core.Run(request)
	text := answer.Console
	if request.Language == api.SQL && len(answer.Rows) == 1 && answer.Rows[0].Values[0] != nil {
		text = *answer.Rows[0].Values[0]
	}
	if sections := planSection.FindAllStringSubmatch(text, -1); sections != nil {
		return sections[len(sections)-1][1]
	}
	said, _ := json.Marshal(answer.Error)
	return fmt.Sprintf("no plan: %.300s\n", said)
}

var counters = regexp.MustCompile(`(_source\$|_DataStream_|anonymous_\w+\$|\$cor)\d+`)

// PlanLines returns a plan without the counters in its names, which depend on what else the JVM has planned.
func PlanLines(plan string) string { return counters.ReplaceAllString(plan, "$1") }

// shapeTerms are what [PlanShape] keeps of an operator.
var shapeTerms = regexp.MustCompile(`\b(?:groupBy|partitionBy|partitionKeys|key|distribution|lookup|orderBy|orderKey|keep|joinType|` +
	`leftInputSpec|rightInputSpec|rankRange|offset|fetch|mode|changelogMode|upsertMaterialize)=\[[^\]]*\]|strategy=\[\w+`)

// PlanShape returns a plan's tree of operators other than Calc, each with its keys, changelog mode and upsertMaterialize.
func PlanShape(plan string) string {
	var shape strings.Builder
	// depths holds, for each level of the plan down to the current line, how many operators are kept at it and above.
	var depths []int
	for line := range strings.Lines(plan) {
		text := strings.TrimLeft(line, " :+-")
		name, _, _ := strings.Cut(text, "(")
		level := min((len(line)-len(text))/len("+- "), len(depths))
		depth := 0
		if level > 0 {
			depth = depths[level-1]
		}
		if name != "Calc" && name != "\n" {
			fmt.Fprintf(&shape, "%*s%s %s\n", 2*depth, "", name, strings.Join(shapeTerms.FindAllString(text, -1), " "))
			depth++
		}
		depths = append(depths[:level], depth)
	}
	return shape.String()
}
