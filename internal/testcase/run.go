package testcase

import (
	"cmp"
	"path/filepath"
	"slices"

	"tableplay/core"
	"tableplay/core/api"
)

// Verdict is how a case ended. It passed if it has no problems.
type Verdict struct {
	Problems []Problem
	// Updates are the expected files as they must be for the case to pass. There are none unless every result was had.
	Updates []api.File
	// Table is the ID of the first table that has a problem, for a link to show.
	Table string
}

// Problem is one reason why a case fails.
type Problem struct {
	// File is the one of the case that it is about, if any.
	File string
	Text *Text
	// Answer, if set, says more: why the program did not run, or what it warned of on the way to other rows.
	Answer *api.Answer
	// Differs says that the program ran, and that an expected file is not its result.
	Differs    bool
	difference *difference
}

// Rows returns the rows that differ, as a grid, or "".
func (p Problem) Rows(locale api.Locale) string {
	if p.difference == nil {
		return ""
	}
	return p.difference.grid(locale)
}

// expectation is an expected file beside the result that it describes.
type expectation struct {
	mention
	parsed *expectedFile
	seen   *core.Observation
}

// Run judges the case. With update, one that expects nothing yet gets a file for each sink, or else for the table that a run shows.
func (c *Case) Run(update bool) (verdict Verdict) {
	expectations, problems, table := c.observe(update)
	verdict.Problems, verdict.Table = problems, table
	for _, e := range expectations {
		problem := e.check()
		if problem == nil {
			continue
		}
		verdict.Problems, verdict.Table = append(verdict.Problems, *problem), cmp.Or(verdict.Table, e.seen.Answer.Table)
		if update && problems == nil {
			verdict.Updates = append(verdict.Updates, api.File{Name: filepath.Join(c.Folder, e.file), Text: e.parsed.rewrite(e.seen)})
		}
	}
	return verdict
}

// observe runs the program for each expected file. Table is the first that could not be had.
func (c *Case) observe(update bool) (expectations []expectation, problems []Problem, table string) {
	program := core.Observe(c.Request)
	expected := c.expected
	if update && expected == nil {
		expected = firstExpectations(program.Names)
	}
	if problems = c.checkNames(program, expected); problems != nil {
		if program.Failure != nil {
			problems = []Problem{notRun(program.Failure)}
		}
		return nil, problems, ""
	}
	for _, wanted := range expected {
		e := expectation{mention: wanted, parsed: &expectedFile{}, seen: program.Contents(wanted.name)}
		found := checkFounded(e.seen)
		if found == nil && c.expected != nil {
			found = e.read(c.Folder)
		}
		if found == nil {
			expectations = append(expectations, e)
		}
		for _, problem := range found {
			table = cmp.Or(table, e.seen.Answer.Table)
			// One mistake of the program stops several results.
			if !slices.ContainsFunc(problems, func(known Problem) bool { return known.File == problem.File && *known.Text == *problem.Text }) {
				problems = append(problems, problem)
			}
		}
	}
	return expectations, problems, table
}

func firstExpectations(names core.Names) (expected []mention) {
	results := names.Sinks
	if results == nil && names.Default != "" {
		results = []string{names.Default}
	}
	for _, name := range results {
		// A quoted name of a table can hold a slash.
		if file := name + expectedSuffix; filepath.Base(file) == file && !isIgnored(file) {
			expected = append(expected, mention{name, file})
		}
	}
	return expected
}

func (c *Case) checkNames(program *core.Observer, expected []mention) (problems []Problem) {
	for _, given := range c.mentions {
		text := Say("`%s` is no source of the program. %s", "`%s` 不是程序的数据源。%s", given.name, suggest(given.name, program.Sources))
		if slices.Contains(program.Sources, given.name) {
			continue
		}
		if near := core.NearestName(given.file, expectedNames(program.Results)); program.Has(given.name) || near != "" && filepath.Ext(given.name) != "" {
			text = Say("The program reads no data for `%s`. If this is what it must hold, name the file %s.",
				"程序不为 `%s` 读取数据。如果这是它应有的内容，请把文件命名为 %s。", given.name, cmp.Or(near, given.name+expectedSuffix))
		}
		problems = append(problems, Problem{File: given.file, Text: text})
	}
	for _, wanted := range expected {
		if !program.Has(wanted.name) {
			text := Say("`%s` is no sink, view or table of the program. %s", "`%s` 不是程序的 sink、视图或表。%s", wanted.name, suggest(wanted.name, program.Results))
			problems = append(problems, Problem{File: wanted.file, Text: text})
		}
	}
	if expected == nil {
		example := append(firstExpectations(program.Names), mention{file: "NAME" + expectedSuffix})[0].file
		problems = append(problems, Problem{Text: Say("The case expects nothing. Add %s, or let --update write it.", "这个用例没有任何期望。请添加 %s，或用 --update 生成。", example)})
	}
	return problems
}

func expectedNames(results []string) (files []string) {
	for _, name := range results {
		files = append(files, name+expectedSuffix)
	}
	return files
}

func notRun(answer *api.Answer) Problem {
	reason := Say("The program or its data cannot be read.", "无法读取程序或它的数据。")
	switch answer.Outcome {
	case api.Rejected:
		reason = Say("The program fails on Flink %s.", "程序在 Flink %s 上会失败。", answer.Release)
	case api.Unsupported, api.OverLimit:
		reason = Say("tableplay cannot run this, so it cannot say that the case passes.", "tableplay 无法运行它，因此不能判定用例通过。")
	}
	if len(answer.Diagnostics) > 0 && answer.Diagnostics[0].Title != "" {
		reason = Say("%s %s.", "%s%s。", reason, answer.Diagnostics[0].Title)
	}
	if answer.Outcome == api.BadInput || len(answer.Diagnostics) > 0 && answer.Diagnostics[0].Code == "payload-failure" {
		reason = Say(`%s (A case gives --read NAME.KEY=VALUE in case.json, as {"read": {"NAME": {"KEY": "VALUE"}}}.)`,
			`%s（在用例中，--read NAME.KEY=VALUE 写在 case.json 里：{"read": {"NAME": {"KEY": "VALUE"}}}。）`, reason)
	}
	return Problem{Text: reason, Answer: answer}
}

// checkFounded returns why a result cannot be trusted, whatever its rows.
func checkFounded(seen *core.Observation) (problems []Problem) {
	if seen.Answer.Outcome != api.Ran {
		return []Problem{notRun(seen.Answer)}
	}
	for _, assumption := range seen.Unfounded {
		text := Say("The case rests on a guess. %s", "这个用例依赖于猜测。%s", assumption.Message)
		if slices.ContainsFunc(seen.Answer.Streams, func(s api.StreamInfo) bool { return s.Name == assumption.Stream && s.Origin == api.MadeUpData }) {
			text = Say("The case rests on made-up data. %s Give each source a file, such as %s.csv; an empty one means no records.",
				"这个用例依赖于编造的数据。%s请给每个数据源一个文件，如 %s.csv；空文件表示没有记录。", assumption.Message, assumption.Stream)
		}
		problems = append(problems, Problem{Text: text})
	}
	for _, refused := range seen.Answer.Refused {
		problems = append(problems, Problem{File: settingsFile, Text: Say("Event %d was left out. %s", "第 %d 个事件被略过了。%s", refused.Input, refused.Reason)})
	}
	return problems
}

func (e *expectation) read(folder string) []Problem {
	text, problem := readText(filepath.Join(folder, e.file))
	if problem == nil {
		e.parsed, problem = parseExpected(text)
	}
	if problem != nil {
		return []Problem{{File: e.file, Text: problem}}
	}
	return nil
}

func (e *expectation) check() *Problem {
	want, lines, problem := e.parsed.changes(e.seen.Columns)
	if problem != nil {
		return &Problem{File: e.file, Text: problem, Answer: e.seen.Answer, Differs: true}
	}
	isChangelog := e.parsed.isChangelog(e.seen.Columns)
	d := compare(rowsOf(want, lines, e.seen), rowsOf(contentsOf(e.seen, isChangelog), nil, e.seen), e.seen.Columns, isChangelog)
	if d == nil {
		return nil
	}
	return &Problem{File: e.file, Text: d.summary(), Answer: e.seen.Answer, Differs: true, difference: d}
}
