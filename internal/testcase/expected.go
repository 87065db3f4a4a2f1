package testcase

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"tableplay/core"
	"tableplay/core/api"
	"tableplay/core/types"
)

const kindColumn = "op"

var rowKinds = []string{"+I", "-U", "+U", "-D"}

// expectedFile is a NAME.expected.csv, cut into cells.
type expectedFile struct {
	header  []string
	records []record
}

type record struct {
	line  int
	cells []cell
}

// cell is a field of CSV. Quotes tell the empty string, and the word NULL, from NULL.
type cell struct {
	text   string
	quoted bool
}

func (c cell) valueOf(t *types.Type) *string {
	isText := t.Root == types.Char || t.Root == types.Varchar
	if (!c.quoted || !isText) && slices.Contains([]string{"", "NULL", "null", `\N`, "<NULL>"}, c.text) {
		return nil
	}
	return &c.text
}

func parseExpected(text string) (*expectedFile, *Text) {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	file, lines := &expectedFile{}, strings.Split(text, "\n")
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = delimiterOf(text), -1
	reader.TrimLeadingSpace = reader.Comma != '\t'
	for {
		fields, err := reader.Read()
		if malformed, ok := errors.AsType[*csv.ParseError](err); ok {
			return file, Say("Line %d has a stray or unclosed quote. Put the whole value in quotes, and double those inside it.",
				"第 %d 行有多余或未闭合的引号。请给整个值加上引号，并把其中的引号写两次。", malformed.StartLine)
		}
		if errors.Is(err, io.EOF) {
			return file, nil
		}
		next := record{}
		for i, field := range fields {
			line, column := reader.FieldPos(i)
			quoted := strings.HasPrefix(lines[line-1][min(column-1, len(lines[line-1])):], `"`)
			if !quoted {
				field = strings.TrimSpace(field)
			}
			next.cells = append(next.cells, cell{core.Unguard(field), quoted})
		}
		next.line, _ = reader.FieldPos(0)
		switch {
		case len(fields) == 1 && next.cells[0] == cell{}: // a line of spaces
		case file.header == nil:
			for _, name := range next.cells {
				file.header = append(file.header, name.text)
			}
		default:
			file.records = append(file.records, next)
		}
	}
}

// delimiterOf returns the comma, unless the header has a semicolon or a tab in its place, as spreadsheets may save it.
func delimiterOf(text string) rune {
	header, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if i := strings.IndexAny(header, ";\t"); i >= 0 && !strings.Contains(header, ",") && strings.Count(header[:i], `"`)%2 == 0 {
		return rune(header[i])
	}
	return ','
}

// isChangelog reports whether the first column is the row kind, and not a column of the table that is also named op.
func (f *expectedFile) isChangelog(columns []types.Field) bool {
	return len(f.header) > 0 && strings.EqualFold(strings.TrimLeft(f.header[0], "_"), kindColumn) &&
		(types.IndexOf(columns, f.header[0]) < 0 || slices.Contains(f.header[1:], f.header[0]))
}

// order returns, for each column of the header after the row kind, its position in the table. It is nil unless the header names all.
func (f *expectedFile) order(columns []types.Field) (order []int) {
	names := f.header
	if f.isChangelog(columns) {
		names = names[1:]
	}
	for _, name := range names {
		position := types.IndexOf(columns, name)
		if position < 0 || slices.Contains(order, position) {
			return nil
		}
		order = append(order, position)
	}
	if len(order) != len(columns) {
		return nil
	}
	return order
}

// changes returns the rows with their values in the table's order of columns, and the line of each.
func (f *expectedFile) changes(columns []types.Field) (changes []api.Change, lines []int, problem *Text) {
	order, hasKinds := f.order(columns), f.isChangelog(columns)
	if order == nil {
		return nil, nil, f.explainHeader(columns)
	}
	for _, r := range f.records {
		if len(r.cells) != len(f.header) {
			return nil, nil, Say("Line %d has %d values, and the header %d. A value with a comma needs quotes.",
				"第 %d 行有 %d 个值，而表头有 %d 列。含逗号的值需要加引号。", r.line, len(r.cells), len(f.header))
		}
		change, cells := api.Change{Values: make([]*string, len(columns))}, r.cells
		if hasKinds {
			change.Kind, cells = strings.ToUpper(cells[0].text), cells[1:]
		}
		if hasKinds && !slices.Contains(rowKinds, change.Kind) {
			return nil, nil, Say("Line %d starts with `%s`, which is not one of +I, -U, +U and -D.", "第 %d 行以 `%s` 开头，它不是 +I、-U、+U 或 -D。", r.line, r.cells[0].text)
		}
		for i, position := range order {
			change.Values[position] = cells[i].valueOf(columns[position].Type)
		}
		changes, lines = append(changes, change), append(lines, r.line)
	}
	return changes, lines, nil
}

func (f *expectedFile) explainHeader(columns []types.Field) *Text {
	names := types.Names(columns)
	wanted := strings.Join(names, ",")
	if f.header == nil {
		return Say("The file is empty. Start it with the header `%s`, or fill it with --update.", "文件是空的。请以表头 `%s` 开始，或用 --update 填写。", wanted)
	}
	for _, name := range f.header {
		if near := core.NearestName(name, names); !slices.Contains(names, name) && near != "" && !slices.Contains(f.header, near) {
			return Say("The header has `%s`, which is no column. Did you mean `%s`?", "表头中的 `%s` 不是列名。是不是想写 `%s`？", name, near)
		}
	}
	return Say("The header is `%s`, and the table's columns are `%s`.", "表头是 `%s`，而表的列是 `%s`。", strings.Join(f.header, ","), wanted)
}

// rewrite returns the file with other rows. It stays a changelog if it was one, and keeps its order of columns.
func (f *expectedFile) rewrite(seen *core.Observation) string {
	order, hasKinds := f.order(seen.Columns), f.isChangelog(seen.Columns)
	for len(order) < len(seen.Columns) {
		order = append(order, len(order))
	}
	schema := make([]api.Column, len(order))
	for i, position := range order {
		schema[i] = seen.Answer.Schema[position]
	}
	var out, line bytes.Buffer
	writer := core.NewTableWriter(&line, schema)
	if hasKinds {
		writer = core.NewChangelogWriter(&line, "csv", schema)
	}
	// The writer's lines are for spreadsheets. These are for people and for version control: a plain +I, and a plain line end.
	take := func() {
		_ = writer.Flush() // A buffer takes all.
		text := strings.TrimSuffix(line.String(), "\r\n")
		if hasKinds {
			text = strings.TrimPrefix(text, "'")
		}
		out.WriteString(text + "\n")
		line.Reset()
	}
	take()
	for _, change := range contentsOf(seen, hasKinds) {
		values := make([]*string, len(order))
		for i, position := range order {
			values[i] = change.Values[position]
		}
		_ = writer.Write(change.Kind, values)
		take()
	}
	return out.String()
}
