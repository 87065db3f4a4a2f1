package migrate

import (
	"strings"

	"tableplay/grammar/source"
)

// newline returns the line end that the program uses.
func (r *rewriter) newline() string {
	if first, _, _ := strings.Cut(r.Text, "\n"); strings.HasSuffix(first, "\r") {
		return "\r\n"
	}
	return "\n"
}

// lineAt returns the line that holds an offset, with its end.
func (r *rewriter) lineAt(offset int) source.Range {
	line := source.Range{Start: strings.LastIndexByte(r.Text[:offset], '\n') + 1, End: len(r.Text)}
	if end := strings.IndexByte(r.Text[offset:], '\n'); end >= 0 {
		line.End = offset + end + 1
	}
	return line
}

func (r *rewriter) indentAt(offset int) string {
	line := r.lineAt(offset).In(r.Text)
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (r *rewriter) commentsIn(span source.Range) []source.Range {
	var within []source.Range
	for _, comment := range r.file.Comments {
		if comment.Start >= span.Start && comment.End <= span.End {
			within = append(within, comment)
		}
	}
	return within
}

// remove deletes code, and its lines too if nothing else stands on them.
func (r *rewriter) remove(code source.Range) {
	lines := source.Range{Start: r.lineAt(code.Start).Start, End: r.lineAt(code.End).End}
	before, after := r.Text[lines.Start:code.Start], r.Text[code.End:lines.End]
	switch {
	case strings.TrimSpace(before) != "":
	case strings.Trim(after, "; \t\r\n") == "" && (r.Text[code.Start] != '.' || !strings.Contains(after, ";")):
		code = lines
	default:
		code.End += len(after) - len(strings.TrimLeft(after, " \t"))
	}
	r.replace(code, "")
}
