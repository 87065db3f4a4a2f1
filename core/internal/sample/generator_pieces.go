package sample

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/java/javatime"
)

// pieceKind says how the generator may vary a piece.
type pieceKind uint8

const (
	fixedPiece pieceKind = iota
	wordPiece
	integerPiece
	momentPiece
)

// piece is a value in a record's text, or what stands between values.
type piece struct {
	text string
	kind pieceKind
	// column is the same for the pieces that hold one field in different records.
	column string
	// quote, if set, writes the text as the format needs it.
	quote func(string) string
}

func join(pieces []piece) string {
	var text strings.Builder
	for _, p := range pieces {
		if p.quote != nil {
			p.text = p.quote(p.text)
		}
		text.WriteString(p.text)
	}
	return text.String()
}

// takeApart writes a record as it could be typed: as a line of the stream's own kind if that reads back the same,
// and else as JSON, which names each field.
func (d *data) takeApart(record value.Value) []piece {
	if d.element.Class == typeinfo.String.Class {
		return piecesOfLine(record.Str())
	}
	if d.options.Format != jsonFormat {
		pieces := d.delimitedPieces(record)
		again, err := d.parseTyped(join(pieces))
		if err == nil && value.EqualRows(value.Row{again.Value}, value.Row{record}) {
			return pieces
		}
	}
	return d.appendJSONPieces(nil, "", record, d.element)
}

func (d *data) delimitedPieces(record value.Value) []piece {
	delimiter := cmp.Or(d.options.Delimiter, ",")
	cell := func(name string, v value.Value, t *typeinfo.Type) piece {
		if v.IsNull() {
			return piece{}
		}
		p, isBare := d.pieceOf(name, v, t)
		if isBare {
			p.text = strings.Replace(p.text, ".", cmp.Or(d.options.Decimal, "."), 1)
		}
		p.quote = func(text string) string {
			if text == "" || strings.ContainsAny(text, delimiter+"\"\r\n") {
				return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
			}
			return text
		}
		return p
	}
	if !d.element.IsComposite() {
		return []piece{cell(d.spec.Name, record, d.element)}
	}
	var pieces []piece
	for i, at := range writtenOrder(d.element, d.spec.Order) {
		if i > 0 {
			pieces = append(pieces, piece{text: delimiter})
		}
		pieces = append(pieces, cell(d.element.Fields[at].Name, record.List()[at], d.element.Fields[at].Type))
	}
	return pieces
}

func quoteJSON(text string) string { return string(appendJSONString(nil, text)) }

func (d *data) appendJSONPieces(pieces []piece, path string, v value.Value, t *typeinfo.Type) []piece {
	write := func(text string) { pieces = append(pieces, piece{text: text}) }
	member := func(i int, name string, v value.Value, t *typeinfo.Type) {
		write(strings.Repeat(", ", min(i, 1)) + quoteJSON(name) + ": ")
		pieces = d.appendJSONPieces(pieces, path+"."+name, v, t)
	}
	switch t = withParts(t); {
	case v.IsNull():
		write("null")
	case t.IsComposite():
		write("{")
		for i, at := range writtenOrder(t, nil) {
			member(i, t.Fields[at].Name, v.List()[at], t.Fields[at].Type)
		}
		write("}")
	case t.Key != nil:
		write("{")
		for i, entry := range v.Entries() {
			key, _ := d.pieceOf("", entry.Key, t.Key)
			member(i, key.text, entry.Value, t.Elem)
		}
		write("}")
	case t.Elem != nil && v.Kind() == value.ListKind:
		write("[")
		for i, item := range v.List() {
			write(strings.Repeat(", ", min(i, 1)))
			pieces = d.appendJSONPieces(pieces, path+"."+strconv.Itoa(i), item, t.Elem)
		}
		write("]")
	default:
		p, isBare := d.pieceOf(cmp.Or(path, d.spec.Name), v, t)
		if !isBare {
			p.quote = quoteJSON
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// pieceOf writes one value. IsBare says that JSON takes it without quotes.
func (d *data) pieceOf(column string, v value.Value, t *typeinfo.Type) (p piece, isBare bool) {
	const dateTime = time.DateTime + ".999999999"
	p = piece{column: column}
	switch form := newLeaf("", t, false).form; {
	case v.Kind() == value.TimestampKind:
		p.kind, p.text = momentPiece, time.UnixMilli(v.Int()).Add(time.Duration(v.Nanos())).UTC().Format(dateTime)
		if form == instantForm {
			p.text += "Z"
		}
	case form == dateForm:
		p.kind, p.text = momentPiece, time.UnixMilli(v.Int()*javatime.Day).UTC().Format(time.DateOnly)
	case form == integerForm:
		p.kind, p.text, isBare = integerPiece, strconv.FormatInt(v.Int(), 10), true
	case form == textForm:
		p.text = v.Str()
		p.kind = kindOfText(p.text)
	default:
		p.text = value.Printer{Release: d.session.Release, Zone: d.zone}.Java(v, printedType(t))
		isBare = form == booleanForm || form <= decimalForm && isJSONNumber(p.text)
	}
	return p, isBare
}

func kindOfText(text string) pieceKind {
	_, isMoment := findSpelling(text)
	_, isNumber := plainNumber(text, '.')
	switch {
	case isMoment:
		return momentPiece
	case text != "" && isDigits(text):
		return integerPiece
	case isNumber, text == "", text == "true", text == "false", isNullWord(text):
		return fixedPiece
	}
	return wordPiece
}

// lineToken finds a date with its time and zone, or else a word or a number with what would make it a key of JSON.
var lineToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(momentPattern + `(?:\.\d+)?(?: ?(?:Z\b|[+-]\d\d:?\d\d))?|-?[\pL\d_][\pL\d_.-]*(?:"\s*:)?`)
})

// piecesOfLine takes apart a line that the program parses itself, and whose fields therefore have no types.
func piecesOfLine(line string) []piece {
	var pieces []piece
	done, name, count := 0, "", 0
	for _, found := range lineToken().FindAllStringIndex(line, -1) {
		text := line[found[0]:found[1]]
		if strings.HasSuffix(text, ":") {
			name, count = text, 0
			continue
		}
		count++
		pieces = append(pieces, piece{text: line[done:found[0]]}, piece{text: text, kind: kindOfText(text), column: name + " " + strconv.Itoa(count)})
		done = found[1]
	}
	return append(pieces, piece{text: line[done:]})
}
