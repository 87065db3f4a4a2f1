package testcase

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/types"
)

//go:embed template
var templates embed.FS

func template(name string) string {
	text, _ := templates.ReadFile("template/" + name)
	return string(text)
}

// dataFolder holds all of an exported project that differs from case to case.
const dataFolder = "src/main/resources/data/"

// exportedCase is an entry of the project's cases.json, which CasesTest.java reads.
type exportedCase struct {
	Name string `json:"name"`
	// Broken is why the case fails before it runs, and Skipped why Flink cannot be asked.
	Broken   string           `json:"broken,omitempty"`
	Skipped  string           `json:"skipped,omitempty"`
	Data     string           `json:"data,omitempty"`
	Expected []exportedResult `json:"expected,omitempty"`

	loaded *Case
}

// exportedResult is an expected file as it is written. Its values are compared on Flink, by the types that Flink gives.
type exportedResult struct {
	Name   string      `json:"name"`
	Sink   string      `json:"sink,omitempty"`
	Header []string    `json:"header"`
	Rows   [][]*string `json:"rows"`
}

// exporter gathers the project of a suite.
type exporter struct {
	// names are those of the results that any case expects, so that all cases get the same job.
	names   []string
	job     api.Project
	files   []api.File
	remarks []*Text
}

// MavenProject returns the program as [core.Export] does, with tests that run its cases on real Flink. The job's own data is
// that of the request, or else of the first case. A release, if one is given, overrules the cases'. The remarks name the cases that will not run.
func MavenProject(suite Suite, program api.Request, release string) (project api.Project, remarks []*Text, err error) {
	x := &exporter{}
	all := make([]*exportedCase, len(suite.Cases))
	for i, folder := range suite.Cases {
		all[i] = x.read(suite, folder, program, release)
	}
	if len(program.Streams) > 0 {
		x.job, _, err = core.ExportObserved(program, x.names)
	}
	for i, c := range all {
		if c.loaded != nil && err == nil {
			x.add(c, i+1)
		}
	}
	if x.job.Files == nil && err == nil {
		x.job, _, err = core.ExportObserved(program, x.names)
	}
	if err != nil {
		return api.Project{}, nil, err
	}
	index, _ := json.MarshalIndent(all, "", " ")
	project.Files = append(x.files, api.File{Name: "src/test/resources/cases.json", Text: string(index) + "\n"})
	for _, class := range []string{"CasesTest.java", "Contents.java", "Values.java"} {
		project.Files = append(project.Files, api.File{Name: "src/test/java/sample/" + class, Text: template(class)})
	}
	for _, file := range x.job.Files {
		switch file.Name {
		case "pom.xml":
			const dependencies, plugins = "  </dependencies>\n", "    </plugins>\n"
			file.Text = strings.NewReplacer(dependencies, template("junit.xml")+dependencies, plugins, template("surefire.xml")+plugins).Replace(file.Text)
		case "README.md":
			file.Text += template("README.md")
		}
		project.Files = append(project.Files, file)
	}
	return project, x.remarks, nil
}

// read loads a case. It stays without loaded if it is not to run.
func (x *exporter) read(suite Suite, folder string, program api.Request, release string) *exportedCase {
	exported := &exportedCase{Name: filepath.Base(folder)}
	c, problem := Load(suite, folder, program)
	if problem != nil {
		return x.fail(exported, problem)
	}
	c.Request.Release = cmp.Or(release, c.Request.Release)
	// What tableplay cannot run is a good reason to ask Flink.
	_, problems, _ := c.observe(false)
	if i := slices.IndexFunc(problems, func(p Problem) bool { return p.Answer == nil || p.Answer.Outcome != api.Unsupported }); i >= 0 {
		return x.fail(exported, problems[i].Text)
	}
	if options := c.Request.Options; options.StaysOpen || len(c.Request.Events) > 0 || options.Interleave != "" || len(options.Order) > 0 {
		return x.skip(exported, Say("It steers time or the order of records, which an exported job cannot.", "它控制时间或记录的顺序，而导出的作业做不到。"))
	}
	for _, wanted := range c.expected {
		e := expectation{mention: wanted}
		if problems := e.read(folder); problems != nil {
			return x.fail(exported, problems[0].Text)
		}
		result := exportedResult{Name: wanted.name, Header: e.parsed.header, Rows: [][]*string{}}
		for _, r := range e.parsed.records {
			values := make([]*string, len(r.cells))
			for i, written := range r.cells {
				values[i] = written.valueOf(types.String())
			}
			result.Rows = append(result.Rows, values)
		}
		exported.Expected = append(exported.Expected, result)
		if !slices.Contains(x.names, wanted.name) {
			x.names = append(x.names, wanted.name)
		}
	}
	exported.loaded = c
	return exported
}

var unsafeInPath = regexp.MustCompile(`[^\w-]+`)

// add exports the job with a case's data, and keeps the data.
func (x *exporter) add(c *exportedCase, number int) {
	project, sinks, err := core.ExportObserved(c.loaded.Request, x.names)
	if refusal, ok := errors.AsType[*core.ExportError](err); ok && refusal.Outcome == api.Unsupported {
		x.skip(c, verbatim(refusal.Reason))
		return
	} else if err != nil {
		x.fail(c, verbatim(err.Error()))
		return
	}
	for i := range c.Expected {
		result := &c.Expected[i]
		sink, isSink := sinks[result.Name]
		if result.Sink = sink; isSink && sink == "" {
			x.skip(c, Say("`%s` is one of several inserts into a sink, which Flink does not keep apart.", "`%s` 只是写入某个 sink 的多个 INSERT 之一，Flink 不会区分它们。", result.Name))
			return
		}
	}
	if x.job.Files == nil {
		x.job = project
	}
	if !slices.Equal(codeOf(project), codeOf(x.job)) {
		x.skip(c, Say("Its settings or its data call for another job than the project's. Export it alone, with --case.",
			"它的设置或数据需要与项目中不同的作业。请用 --case 单独导出。"))
		return
	}
	c.Data = fmt.Sprintf("/cases/%d-%s/", number, unsafeInPath.ReplaceAllString(c.Name, "_"))
	for _, file := range project.Files {
		if name, isData := strings.CutPrefix(file.Name, dataFolder); isData {
			x.files = append(x.files, api.File{Name: "src/test/resources" + c.Data + name, Text: file.Text})
		}
	}
}

func codeOf(project api.Project) []api.File {
	return slices.DeleteFunc(slices.Clone(project.Files), func(file api.File) bool { return strings.HasPrefix(file.Name, dataFolder) })
}

func (x *exporter) fail(c *exportedCase, reason *Text) *exportedCase {
	c.Broken, c.Expected = reason.Error(), nil
	x.remarks = append(x.remarks, Say("the case %s will fail without running. %s", "用例 %s 不会运行，直接失败。%s", c.Name, reason))
	return c
}

func (x *exporter) skip(c *exportedCase, reason *Text) *exportedCase {
	c.Skipped, c.Expected = reason.Error(), nil
	x.remarks = append(x.remarks, Say("the case %s will be skipped. %s", "用例 %s 将被跳过。%s", c.Name, reason))
	return c
}
