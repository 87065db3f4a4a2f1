package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/internal/link"
	"tableplay/internal/testcase"
)

// testReport prints each case's verdict as it comes, and the totals.
type testReport struct {
	*report
	flags                   *testFlags
	locale                  api.Locale
	junit                   junitReport
	passed, failed, updated int
	// differs says that --update would mend a failure, and linked that a link was printed.
	differs, linked bool
}

func newTestReport(out io.Writer, flags *testFlags) *testReport {
	return &testReport{report: newReport(out, []string{""}, api.Request{}), flags: flags, locale: api.ParseLocale(flags.locale)}
}

func (r *testReport) say(english, chinese string, args ...any) string {
	return testcase.Say(english, chinese, args...).In(r.locale)
}

func (r *testReport) add(run *caseRun) {
	name := printable(run.folder)
	for _, file := range run.updated {
		r.printf("%s %s\n", r.paint(yellow, r.say("wrote", "已写入")), printable(file))
	}
	var details string
	switch {
	case run.verdict.Problems != nil:
		r.failed++
		details = r.details(run)
		r.printf("%s %s\n%s\n", r.paint(red, "FAIL"), name, indent(details))
	case run.updated != nil:
		r.updated++
		r.warnOfAccepted(run)
	default:
		r.passed++
		if r.flags.verbose {
			r.printf("%s   %s\n", r.paint(green, "ok"), name)
		}
	}
	r.junit.add(run, details, r.locale)
}

// warnOfAccepted prints the warnings of a run whose rows are expected from now on, since they may be why the rows are wrong.
func (r *testReport) warnOfAccepted(run *caseRun) {
	var warnings []string
	for _, problem := range run.accepted {
		for _, d := range problem.Answer.Diagnostics {
			line := "  warning[" + d.Code + "]: " + printable(d.Message) + "\n"
			if d.Severity == api.SeverityWarning && !slices.Contains(warnings, line) {
				warnings = append(warnings, line)
			}
		}
	}
	r.printf("%s", strings.Join(warnings, ""))
}

// details returns all there is to say of a failed case, as plain text.
func (r *testReport) details(run *caseRun) string {
	var text strings.Builder
	var explained []string
	for _, problem := range run.verdict.Problems {
		r.differs = r.differs || problem.Differs
		if problem.File != "" {
			text.WriteString(problem.File + ": ")
		}
		text.WriteString(problem.Text.In(r.locale) + "\n" + indent(problem.Rows(r.locale)))
		if more := explainAnswer(run, problem.Answer); !slices.Contains(explained, more) {
			text.WriteString(more)
			explained = append(explained, more)
		}
	}
	if run.loaded != nil {
		text.WriteString(r.linkTo(run) + "\n")
	}
	return printable(text.String())
}

// explainAnswer prints why a program did not run, or the warnings and assumptions that may account for its rows.
func explainAnswer(run *caseRun, answer *api.Answer) string {
	if answer == nil {
		return ""
	}
	var text strings.Builder
	shown := *answer
	shown.ReleaseReason = ""
	// State that grows never explains the rows of a case.
	shown.Diagnostics = slices.DeleteFunc(slices.Clone(shown.Diagnostics), func(d api.Diagnostic) bool { return d.Code == "unbounded-state" })
	diagnostics := newReport(&text, run.program.Paths, run.loaded.Request)
	diagnostics.diagnostics(&shown)
	diagnostics.assumptions(&shown)
	return strings.ReplaceAll(text.String(), "\n\n", "\n")
}

// longestLink keeps a case with much data from flooding a log.
const longestLink = 32 << 10

func (r *testReport) linkTo(run *caseRun) string {
	request := run.loaded.Request
	request.Table = run.verdict.Table
	state, err := stateOf(request)
	var fragment string
	if err == nil {
		state.Options = request.Options // with the case's clock
		fragment, err = link.Encode(core.BlankSecrets(state).Blanked)
	}
	if err != nil || len(fragment) > longestLink {
		return r.say("There is no link: the case's data is too large for one, or cannot be read.", "没有链接：用例的数据太大，或无法读取。")
	}
	r.linked = true
	page, _, _ := strings.Cut(r.flags.base, "#")
	return r.say("Open the case: %s#%s", "打开这个用例：%s#%s", page, fragment)
}

func indent(text string) string {
	var indented strings.Builder
	for line := range strings.Lines(text) {
		indented.WriteString("  " + line)
	}
	return indented.String()
}

// finish prints the totals, writes the JUnit report, and returns the command's status.
func (r *testReport) finish(took time.Duration) error {
	totals := r.say("%d passed, %d failed", "%d 个通过，%d 个失败", r.passed, r.failed)
	if r.flags.update {
		totals += r.say(", %d updated", "，%d 个已更新", r.updated)
	}
	colour := green
	if r.failed > 0 {
		colour = red
	}
	r.printf("%s (%d ms)\n", r.paint(colour, totals), took.Milliseconds())
	if r.differs && !r.flags.update {
		r.printf("%s\n", r.say("If the new rows are right, --update writes them into the expected files.", "如果新的结果是对的，可用 --update 把它们写入期望文件。"))
	}
	if r.linked && strings.Contains(r.flags.base, defaultAddress) {
		r.printf("%s\n", r.say("The links open while `tableplay serve` runs; --base names another playground.", "运行 `tableplay serve` 后即可打开链接；--base 可指定另一个演练场。"))
	}
	if r.flags.junit != "" {
		if err := r.junit.save(r.flags.junit); err != nil {
			return fmt.Errorf("cannot write %s: %w", r.flags.junit, withoutPath(err))
		}
	}
	if r.failed > 0 {
		return exitRejected
	}
	return nil
}
