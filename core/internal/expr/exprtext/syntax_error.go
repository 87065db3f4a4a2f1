package exprtext

import (
	"strings"
	"unicode/utf16"

	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

func writeTitle(code string) diag.Text { return diag.Say("syntax.write", "code", code) }

func tooDeep() *diag.Failure {
	return diag.OverLimit(diag.Say("syntax.too-deep", "depth", source.MaxDepth))
}

// SyntaxFailure explains Java or Scala text that cannot be read, and offers its repair as a fix.
func SyntaxFailure(err *source.SyntaxError) *diag.Failure {
	if err.TooDeep {
		return tooDeep().At(err.Range)
	}
	failure := diag.CompileError("%s", err.Error()).At(err.Range)
	failure.Explain("syntax", "expected", expectation(err.Expected), "found", finding(err.Found))
	if len(err.Repair) == 0 {
		return failure
	}
	title := writeTitle(strings.TrimSpace(err.Repair[0].Text))
	switch first := err.Repair[0]; {
	case first.Text == "":
		title = diag.Say("syntax.remove", "code", err.Found)
	case first.Range.Start == first.Range.End && strings.TrimSpace(first.Text) != "":
		title = diag.Say("syntax.insert", "code", strings.TrimSpace(first.Text))
	}
	return failure.WithFix(title, err.Repair...)
}

// expectation translates what a grammar expected. Quoted signs need only become code.
func expectation(expected string) diag.Text {
	switch expected {
	case "an expression":
		return diag.Say("syntax.expression")
	case "a name":
		return diag.Say("syntax.name")
	case "the end of the statement":
		return diag.Say("syntax.statement-end")
	case "an operator, or the end of the expression":
		return diag.Say("syntax.operator")
	case "an opening bracket before it":
		return diag.Say("syntax.opening")
	case "one character between single quotes":
		return diag.Say("syntax.character")
	case "a number that fits an int, or an L after it":
		return diag.Say("syntax.int")
	case `"," or ")"`:
		return diag.Say("syntax.either", "first", ",", "second", ")")
	}
	if closer, ok := strings.CutPrefix(expected, "a closing "); ok {
		return diag.Say("syntax.closing", "code", closer)
	}
	if sign := strings.Trim(expected, `"`); len(sign)+2 == len(expected) && !strings.Contains(sign, " ") {
		return diag.Say("syntax.sign", "code", sign)
	}
	return diag.Say("syntax.other", "words", expected)
}

func finding(found string) diag.Text {
	switch found {
	case "":
		return diag.Say("syntax.nothing")
	case "the end of the line":
		return diag.Say("syntax.line-end")
	}
	return diag.Say("syntax.sign", "code", found)
}

// parserException returns the exception of Flink's string parser, which shows the line with a caret under it.
func (l *stringLowering) parserException(offset int, reason string) *diag.Failure {
	text := l.text.Text
	start := strings.LastIndexByte(text[:offset], '\n') + 1
	line, _, _ := strings.Cut(text[start:], "\n")
	before := len(utf16.Encode([]rune(text[start:offset])))
	return diag.Reject("org.apache.flink.table.api.ExpressionParserException",
		"Could not parse expression at column %d: %s\n%s\n%s^", before+1, reason, line, strings.Repeat(" ", before))
}

func (l *stringLowering) syntaxFailure(err *source.SyntaxError) *diag.Failure {
	offset, found := len(l.text.Text), "end of source"
	if err.Found != "" {
		offset = err.Range.Start
		found = "'" + string([]rune(l.text.Text[offset:] + " ")[0]) + "'"
	}
	reason := l.next + " expected but " + found + " found"
	switch {
	case err.Expected == "an expression":
		reason = "Invalid expression."
	case err.Expected == "a name":
		reason = "identifier expected but " + found + " found"
	case strings.HasSuffix(err.Expected, `")"`):
		reason = "')' expected but " + found + " found"
	}
	failure := l.parserException(offset, reason).At(l.text.Locate(err.Range))
	failure.Explain("string-syntax", "expected", expectation(err.Expected), "found", finding(err.Found))
	l.suggestHabits(failure)
	if edits := locateEdits(l.text, err.Repair); len(edits) > 0 {
		mended, _ := source.Apply(l.text.Text, err.Repair)
		failure.WithFix(writeTitle(mended), edits...)
	}
	return failure
}

// locateEdits turns edits of a string's value into edits of the program, or returns nil if any part was computed.
func locateEdits(text source.Mapped, edits []source.Edit) []source.Edit {
	located := make([]source.Edit, len(edits))
	for i, edit := range edits {
		at := text.Locate(edit.Range)
		if at.IsZero() || !text.Slice(edit.Range.Start, edit.Range.End).IsWritten() {
			return nil
		}
		quoted := Quote(edit.Text)
		located[i] = source.Replace(at, quoted[1:len(quoted)-1])
	}
	return located
}
