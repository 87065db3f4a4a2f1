package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tableplay/core/api"
	"tableplay/grammar/source"
	"tableplay/internal/link"
	"tableplay/internal/tableau"
)

// report prints diagnostics as a compiler does: the problem, the line with a mark under it, then notes and help.
type report struct {
	out     io.Writer
	path    string
	files   *source.Files
	colours bool
}

// newReport returns the report on a request whose files have the given paths, the program's first.
func newReport(out io.Writer, paths []string, request api.Request) *report {
	path := paths[0]
	if link.Is(path) || path == "-" {
		path = "program"
	}
	r := &report{out: out, path: path, files: request.SourceFiles()}
	for i, added := range paths[1:] {
		r.files.List[i+1].Name = cmp.Or(added, r.files.List[i+1].Name)
	}
	if file, ok := out.(*os.File); ok && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" {
		info, err := file.Stat()
		r.colours = err == nil && info.Mode()&os.ModeCharDevice != 0
	}
	return r
}

// printable spells out the control characters of a user's text, which a terminal would obey.
func printable(text string) string {
	isCommand := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	if !strings.ContainsFunc(text, isCommand) {
		return text
	}
	var spelt strings.Builder
	for _, r := range text {
		if isCommand(r) {
			spelt.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			spelt.WriteRune(r)
		}
	}
	return spelt.String()
}

const red, yellow, blue, green = "1;31", "1;33", "1;34", "1;32"

func (r *report) paint(colour, text string) string {
	if !r.colours {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// A report that cannot be written has nowhere else to go.
func (r *report) printf(format string, args ...any) { _, _ = fmt.Fprintf(r.out, format, args...) }

func (r *report) diagnostics(answer *api.Answer) {
	for _, d := range answer.Diagnostics {
		colours := map[api.Severity]string{api.SeverityError: red, api.SeverityWarning: yellow}
		label, colour := string(d.Severity), cmp.Or(colours[d.Severity], blue)
		if d.Unsupported {
			label = "unsupported"
		}
		r.printf("%s: %s\n", r.paint(colour, label+"["+d.Code+"]"), printable(d.Message))
		r.excerpt(d.Range, colour, "")
		for _, related := range d.Related {
			r.excerpt(related.Range, blue, related.Message)
		}
		if d.Flink != nil {
			r.note(blue, "Flink "+answer.Release, exceptionText(d.Flink))
		}
		for _, fix := range d.Fixes {
			r.note(green, "help", fix.Title)
		}
		r.printf("\n")
	}
	if answer.Outcome == api.Rejected && slices.ContainsFunc(answer.Diagnostics[0].Fixes, editsText) && r.path != "program" {
		r.printf("`tableplay fix %s` prints the program with the first fix made.\n", printable(r.path))
	}
	if answer.ReleaseReason != "" && answer.Outcome != api.BadInput {
		r.printf("Flink %s: %s\n", answer.Release, printable(answer.ReleaseReason))
	}
}

func (r *report) assumptions(answer *api.Answer) {
	for _, assumption := range answer.Assumptions {
		r.printf("%s: %s\n", r.paint(blue, "assumed["+string(assumption.Kind)+"]"), printable(assumption.Message))
	}
}

// maxExceptionLines cuts short a plan dump or a list of expected tokens.
const maxExceptionLines = 8

func (r *report) lateRecords(answer *api.Answer) {
	for _, late := range answer.Late {
		values := make([]string, len(late.Values))
		for i, text := range late.Values {
			values[i] = *cmp.Or(text, new("NULL"))
		}
		r.printf("%s: %s\n", r.paint(yellow, "late"), printable(fmt.Sprintf("%s: (%s) %s", late.Place, strings.Join(values, ", "), late.Reason)))
	}
}

func exceptionText(e *api.FlinkError) string {
	shorten := func(class, message string) string {
		lines := strings.Split(strings.TrimSpace(strings.TrimPrefix(class+": "+message, ": ")), "\n")
		if len(lines) > maxExceptionLines {
			lines = append(lines[:maxExceptionLines], "...")
		}
		return strings.TrimSuffix(strings.Join(lines, "\n"), ":")
	}
	text := shorten(e.Class, e.Message)
	if e.Cause != nil {
		text += "\nCaused by: " + shorten(e.Cause.Class, e.Cause.Message)
	}
	return text
}

func (r *report) note(colour, label, text string) {
	r.printf("     = %s: %s\n", r.paint(colour, label), strings.ReplaceAll(printable(text), "\n", "\n       "))
}

// excerptWidth is how much of a long line is shown on each side of the mark.
const excerptWidth = 80

func (r *report) excerpt(at source.Range, colour, label string) {
	text := r.files.Text
	if at.IsZero() || at.End > len(text) || at.Start > at.End {
		return
	}
	file, line, column := r.files.Position(at.Start)
	shown := func(part string) []rune {
		return []rune(printable(strings.NewReplacer("\t", "    ", "\r", "").Replace(part)))
	}
	rest, _, _ := strings.Cut(text[at.Start:], "\n")
	split := min(len(rest), at.End-at.Start)
	before, marked, after := shown(text[strings.LastIndexByte(text[:at.Start], '\n')+1:at.Start]), shown(rest[:split]), shown(rest[split:])
	if len(before) > excerptWidth {
		before = append([]rune("..."), before[len(before)-excerptWidth:]...)
	}
	if len(marked) > excerptWidth {
		marked, after = marked[:excerptWidth], []rune("...")
	} else if len(after) > excerptWidth {
		after = append(after[:excerptWidth], []rune("...")...)
	}
	mark := strings.Repeat("^", max(1, tableau.Width(string(marked))))
	if label != "" {
		mark = strings.ReplaceAll(mark, "^", "-") + " " + printable(label)
	}
	r.printf("    %s %s:%d:%d\n", r.paint(blue, "-->"), printable(cmp.Or(file, r.path)), line, column)
	r.printf("%s %s%s%s\n", r.paint(blue, fmt.Sprintf("%4d |", line)), string(before), string(marked), string(after))
	r.printf("%s %s%s\n", r.paint(blue, "     |"), strings.Repeat(" ", tableau.Width(string(before))), r.paint(colour, mark))
}

// mappings draws each conversion as lines from fields to columns.
func (r *report) mappings(answer *api.Answer) {
	for _, mapping := range answer.Mappings {
		title := cmp.Or(mapping.Stream, mapping.Type)
		if mapping.Role != "" {
			title = string(mapping.Role) + " " + mapping.Table
		}
		r.printf("%s: %s\n", r.paint(blue, printable(title)+", "+string(mapping.Mode)), printable(mapping.Reason))
		fields, width := make([]string, len(mapping.Fields)), 0
		for i, field := range mapping.Fields {
			fields[i] = printable(strings.TrimSuffix(field.Name+": "+cmp.Or(field.Type, field.Example), ": "))
			width = max(width, tableau.Width(fields[i]))
		}
		line := func(field, arrow, column string) {
			r.printf("  %s%s %s %s\n", field, strings.Repeat(" ", width-tableau.Width(field)), arrow, printable(column))
		}
		for _, column := range mapping.Columns {
			field := ""
			if column.Field >= 0 {
				field = fields[column.Field]
			}
			fate := string(column.Fate)
			if mapping.Role != "" && column.Fate == api.Computed {
				fate += ": " + column.Code
			}
			if mapping.Role != "" && column.Remark != "" {
				fate += ": " + column.Remark
			}
			if column.Watermark != "" {
				fate += ", watermark " + column.Watermark
			}
			line(field, "->", strings.TrimSuffix(cmp.Or(column.Name, column.Code)+": "+column.Type, ": ")+"  ("+fate+")")
		}
		for i, field := range mapping.Fields {
			if field.Dropped {
				line(fields[i], "  ", "(dropped)")
			}
		}
		r.printf("\n")
	}
}
