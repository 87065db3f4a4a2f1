package sample

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"tableplay/core/api"
)

// kindColumn names the column or key that holds a change's row kind, as in Flink's printed results.
const kindColumn = "op"

// Writer writes a result as CSV or JSON Lines.
type Writer struct {
	out      *bufio.Writer
	json     bool
	schema   []api.Column
	withKind bool
	// bare marks the columns whose values are numbers or truth values.
	bare    []bool
	kindKey string
	line    []byte
}

// NewWriter returns a writer for the format "jsonl" or "csv". WithKind adds each change's row kind.
//
// The CSV is safe to open in a spreadsheet: text that would be taken for a formula gets an apostrophe in front.
// NULL is an empty cell, and the empty string a quoted one.
func NewWriter(out io.Writer, format string, schema []api.Column, withKind bool) *Writer {
	w := &Writer{out: bufio.NewWriter(out), json: format == "jsonl", schema: schema, withKind: withKind, kindKey: kindColumn}
	names, taken := make([]*string, len(schema)), map[string]bool{}
	for i := range schema {
		names[i], taken[schema[i].Name] = &schema[i].Name, true
	}
	for taken[w.kindKey] {
		w.kindKey = "_" + w.kindKey
	}
	w.bare = make([]bool, len(schema))
	if !w.json {
		// An error stays with the buffer, and Flush reports it.
		_ = w.Write(w.kindKey, names)
	}
	for i, column := range schema {
		root, _, _ := strings.Cut(strings.NewReplacer("(", " ", "LEGACY('DECIMAL'", "DECIMAL ").Replace(column.Type), " ")
		switch root {
		case "TINYINT", "SMALLINT", "INT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL", "BOOLEAN":
			w.bare[i] = true
		}
	}
	return w
}

// Write writes one row, its values as Flink prints them.
func (w *Writer) Write(kind string, values []*string) error {
	if w.json {
		w.line = w.appendObject(w.line[:0], kind, values)
	} else {
		w.line = w.appendRecord(w.line[:0], kind, values)
	}
	_, err := w.out.Write(w.line)
	return err
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

func (w *Writer) appendRecord(line []byte, kind string, values []*string) []byte {
	if w.withKind {
		line = appendCell(line, kind)
	} else if !slices.ContainsFunc(values, func(text *string) bool { return text != nil }) {
		// A line of empty cells would pass for a blank one.
		line = append(line, "NULL"...)
	}
	for i, text := range values {
		if i > 0 || w.withKind {
			line = append(line, ',')
		}
		switch {
		case text == nil:
		case w.bare[i] && isJSONNumber(*text):
			line = append(line, *text...)
		default:
			line = appendCell(line, *text)
		}
	}
	return append(line, '\r', '\n')
}

// needsGuard reports whether a spreadsheet would take text for a formula. Apostrophes in front count for nothing,
// so that a guard can be told from an apostrophe of the text's own.
func needsGuard(text string) bool {
	text = strings.TrimLeft(text, "'")
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(text, " \t\r\n"))
	return text != "" && (text[0] == '\t' || text[0] == '\r') || strings.ContainsRune("=+-@＝＋－＠", first)
}

// Unguard removes the apostrophe that appendCell puts in front of a formula.
func Unguard(text string) string {
	if rest, found := strings.CutPrefix(text, "'"); found && needsGuard(rest) {
		return rest
	}
	return text
}

func appendCell(line []byte, text string) []byte {
	if needsGuard(text) {
		text = "'" + text
	}
	// A spreadsheet set up for another country splits at semicolons or tabs, which would expose what follows one.
	if text != "" && text == strings.TrimSpace(text) && !strings.ContainsAny(text, ",;\t\"\r\n") && !isNullWord(text) {
		return append(line, text...)
	}
	return append(append(append(line, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
}

func (w *Writer) appendObject(line []byte, kind string, values []*string) []byte {
	line = append(line, '{')
	if w.withKind {
		line = appendJSONString(append(appendJSONString(line, w.kindKey), ':'), kind)
	}
	for i, text := range values {
		if i > 0 || w.withKind {
			line = append(line, ',')
		}
		line = append(appendJSONString(line, w.schema[i].Name), ':')
		switch {
		case text == nil:
			line = append(line, "null"...)
		case w.bare[i] && isJSONNumber(*text):
			line = append(line, *text...)
		case w.bare[i] && (strings.EqualFold(*text, "true") || strings.EqualFold(*text, "false")):
			line = append(line, strings.ToLower(*text)...)
		default:
			line = appendJSONString(line, *text)
		}
	}
	return append(line, '}', '\n')
}

// isJSONNumber tells a printed number from NaN and the infinities.
func isJSONNumber(text string) bool {
	plain, ok := plainNumber(text, '.')
	return ok && plain == text
}

func appendJSONString(line []byte, text string) []byte {
	const hex = "0123456789abcdef"
	line = append(line, '"')
	for _, b := range []byte(strings.ToValidUTF8(text, "\uFFFD")) {
		switch {
		case b == '"' || b == '\\':
			line = append(line, '\\', b)
		case b < ' ':
			line = append(line, '\\', 'u', '0', '0', hex[b>>4], hex[b&15])
		default:
			line = append(line, b)
		}
	}
	return append(line, '"')
}
