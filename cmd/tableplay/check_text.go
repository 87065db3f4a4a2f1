package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/internal/check"
	"tableplay/internal/tableau"
)

// writeText prints each finding as PATH:LINE:COLUMN: LEVEL[CODE]: MESSAGE, which editors and CI know how to read.
func (r *checkResult) writeText(out io.Writer) error {
	var text strings.Builder
	for job, f := range check.Findings(r.Jobs) {
		if f.Silenced || r.quiet && f.Level == check.Note {
			continue
		}
		fmt.Fprintf(&text, "%s: %s[%s]: %s\n%s", oneLine(f.Place.String()), f.Level, f.Code, oneLine(f.Message), markedLine(f))
		for _, detail := range r.details(job, f) {
			fmt.Fprintf(&text, "     = %s\n", strings.ReplaceAll(detail, "\n", "\n       "))
		}
		text.WriteString("\n")
	}
	for _, job := range r.Jobs {
		for _, insert := range job.Inserts {
			if !r.quiet || insert.Before != nil {
				text.WriteString(r.insertText(job, insert))
			}
		}
	}
	for _, assumed := range check.Assumptions(r.Jobs) {
		if !r.quiet {
			fmt.Fprintf(&text, "%s: %s: %s\n", oneLine(assumed.Place.String()), r.say("assumed", "假定"), oneLine(assumed.Message))
		}
	}
	if text.Len() > 0 && !strings.HasSuffix(text.String(), "\n\n") {
		text.WriteString("\n")
	}
	_, err := io.WriteString(out, printable(text.String()+r.summaryText()))
	return err
}

func oneLine(text string) string { return strings.NewReplacer("\r", "", "\n", " ").Replace(text) }

// details returns what follows a finding's message, in every form.
func (r *checkResult) details(job *check.Job, f check.Finding) (lines []string) {
	for _, related := range f.Related {
		lines = append(lines, related.Place.String()+": "+related.Message)
	}
	if f.Flink != nil {
		lines = append(lines, "Flink "+job.Release+": "+exceptionText(f.Flink))
	}
	if f.AcceptedBy != "" {
		lines = append(lines, r.say("Flink %s accepts this, so it breaks with the move to %s.", "Flink %s 接受这种写法，所以换到 %s 时它会出错。", f.AcceptedBy, job.Release))
	}
	if f.Path != job.Path {
		lines = append(lines, r.say("in the job %s", "所在作业：%s", job.Path))
	}
	for _, fix := range f.Fixes {
		lines = append(lines, r.say("help: %s", "建议：%s", fix))
	}
	return lines
}

// markedLine returns the finding's line with a mark under its place. Of a long line it shows the part round the mark's start.
func markedLine(f check.Finding) string {
	line := []rune(f.Excerpt)
	if f.Line == 0 || len(line) == 0 {
		return ""
	}
	start, end := min(f.Column-1, len(line)), len(line)
	if f.EndLine == f.Line {
		end = max(start, min(f.EndColumn-1, end))
	}
	from, until := max(0, start-excerptWidth), min(len(line), start+excerptWidth)
	shown := func(from, until int) string {
		return printable(strings.ReplaceAll(string(line[from:until]), "\t", "    "))
	}
	return fmt.Sprintf("%4d | %s\n     | %s%s\n", f.Line, shown(from, until),
		strings.Repeat(" ", tableau.Width(shown(from, start))), strings.Repeat("^", max(1, tableau.Width(shown(start, min(end, until))))))
}

func (r *checkResult) insertText(job check.Job, insert check.Insert) string {
	text := fmt.Sprintf("%s: INSERT INTO %s: %s", oneLine(insert.Place.String()), oneLine(insert.Table), r.planText(insert.Insert, "    "))
	if insert.Before != nil {
		text += r.say("    on Flink %s: %s", "    在 Flink %s 上：%s", job.OwnRelease, r.planText(*insert.Before, "        "))
	}
	return text
}

func (r *checkResult) planText(insert api.Insert, indent string) string {
	list := func(names []string) string { return "(" + oneLine(strings.Join(names, ", ")) + ")" }
	text := insert.Mode + " " + list(insert.Kinds)
	switch {
	case insert.Mode == "batch":
		return text + "\n"
	case insert.UpsertKey == nil:
		text += r.say(", no upsert key", "，没有 upsert key")
	case len(insert.UpsertKey) == 0:
		text += r.say(", a single row", "，只有一行")
	default:
		text += r.say(", upsert key %s", "，upsert key 为 %s", list(insert.UpsertKey))
	}
	if len(insert.State) == 0 {
		text += r.say(", no state", "，没有状态")
	}
	for _, state := range insert.State {
		text += "\n" + indent + r.say("state: %s", "状态：%s", state.Operator)
		if len(state.Keys) > 0 {
			text += r.say(" by %s", "，键为 %s", list(state.Keys))
		}
		text += map[string]string{
			"ttl": r.say(", expires after %s", "，%s 后过期", state.TTL), "time": r.say(", cleared as time passes", "，随时间推进而清理"),
			"input": r.say(", bounded by its input", "，受输入大小限制"), "none": r.say(", never cleared", "，永不清理"),
		}[state.Bound]
	}
	return text + "\n"
}

func (r *checkResult) summaryText() string {
	s := r.Summary
	var text strings.Builder
	var releases []string
	for _, job := range r.Jobs {
		if job.Outcome == "unchecked" {
			text.WriteString(r.say("not fully checked: %s\n", "未能完整检查：%s\n", oneLine(job.Path)))
		}
		if job.Release != "" && !slices.Contains(releases, job.Release) {
			releases = append(releases, job.Release)
		}
	}
	slices.Sort(releases)
	text.WriteString(r.say("Jobs: %d accepted, %d refused, %d not fully checked", "作业：%d 个被接受，%d 个被拒绝，%d 个未能完整检查", s.Accepted, s.Rejected, s.UncheckedJobs))
	if len(releases) > 0 {
		text.WriteString(r.say(", as Flink %s", "，依据 Flink %s", strings.Join(releases, ", ")))
	}
	text.WriteString(r.say(".\nErrors: %d. Unchecked: %d. Warnings: %d. Notes: %d. Silenced: %d. Assumed: %d.\n",
		"。\n错误：%d。未检查：%d。警告：%d。提示：%d。已忽略：%d。假定：%d。\n", s.Errors, s.Unchecked, s.Warnings, s.Notes, s.Silenced, s.Assumed))
	return text.String()
}
