package sample

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/job"
	"tableplay/grammar/source"
)

const (
	madeUpRecords = 8
	// madeUpStart is 2024-01-01T09:00:00Z, in seconds.
	madeUpStart = 1704099600
)

// Hint is what a program's code shows of a field's values.
type Hint struct {
	// Literals are values that it is compared with, so that filters pass some records.
	Literals          []string
	IsTime, InSeconds bool
	// IsNumber marks text that is turned into a number.
	IsNumber bool
	// Format, if set, writes a time as the program parses it.
	Format func(time.Time) string
	// Label is the name that the field gets as a column, where that says more than its own.
	Label string
}

// Hints holds hints by the name of the field.
type Hints map[string]Hint

// MakeUpLines returns plausible lines for a text source that the program splits into these fields.
func MakeUpLines(program *source.Outline, fields []typeinfo.Field, hints Hints, delimiter string) string {
	columns := make([]inventor, len(fields))
	for i, field := range fields {
		columns[i] = newInventor(program, newLeaf(field.Name, field.Type, field.Primitive), hints[field.Name], i)
	}
	var text strings.Builder
	for record := range madeUpRecords {
		for i, column := range columns {
			if i > 0 {
				text.WriteString(delimiter)
			}
			text.WriteString(column.text(record))
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// MakeUpJSON returns plausible JSON Lines with these fields.
func MakeUpJSON(program *source.Outline, fields []typeinfo.Field, hints Hints) string {
	var text []byte
	element := &typeinfo.Type{Kind: typeinfo.Row, Fields: fields}
	writer := jsonInventor{program: program, hints: hints, known: map[string]inventor{}}
	for record := range madeUpRecords {
		text = append(writer.append(text, "", element, 0, record), '\n')
	}
	return string(text)
}

func makeUp(program *source.Outline, spec Spec) string {
	t := spec.Type
	switch {
	case t == nil:
		t = typeinfo.RowOf([]string{"name", "amount", "ts"}, typeinfo.String, typeinfo.Integer, typeinfo.Long)
	case t.Class == typeinfo.String.Class:
		return "hello flink\nhello table\nflink table api\nhello stream\n"
	case !t.IsComposite():
		return MakeUpLines(program, []typeinfo.Field{{Name: spec.Name, Type: t}}, nil, "")
	}
	var fields []typeinfo.Field
	var names []string
	for _, position := range writtenOrder(t, spec.Order) {
		field := t.Fields[position]
		fields, names = append(fields, field), append(names, field.Name)
	}
	if !isFlat(fields) {
		return MakeUpJSON(program, fields, spec.Hints)
	}
	return strings.Join(names, ",") + "\n" + MakeUpLines(program, fields, spec.Hints, ",")
}

// recordsText writes composite records as data that can be edited: as CSV if that loses nothing, and else as JSON Lines.
func recordsText(j *job.Job, spec Spec, records []value.Value) string {
	d := newData(j.Session, j.Facts.Outline, spec, &api.StreamInput{})
	hasNull := slices.ContainsFunc(records, func(record value.Value) bool { return slices.ContainsFunc(record.List(), value.Value.IsNull) })
	asCSV := isFlat(d.element.Fields) && !hasNull
	var text strings.Builder
	if asCSV {
		names := lists.Map(writtenOrder(d.element, spec.Order), func(at int) string { return d.element.Fields[at].Name })
		text.WriteString(strings.Join(names, ",") + "\n")
	}
	for _, record := range records {
		if asCSV {
			text.WriteString(join(d.delimitedPieces(record)) + "\n")
		} else {
			text.WriteString(join(d.appendJSONPieces(nil, "", record, d.element)) + "\n")
		}
	}
	return cmp.Or(text.String(), "\n")
}

// isFlat reports whether records with these fields can be written as CSV under a plain header.
func isFlat(fields []typeinfo.Field) bool {
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(field typeinfo.Field) bool {
		return newLeaf("", field.Type, false).form == nestedForm || strings.ContainsAny(field.Name, `,"`)
	})
}

// inventor makes up one field's values. They depend only on its name and type, so two streams' keys match in a join.
type inventor struct {
	leaf
	Hint
	words    []string
	position int
	// joined says that the program equates the field with another column.
	joined bool
}

func newInventor(program *source.Outline, l leaf, hint Hint, position int) inventor {
	name := cmp.Or(hint.Label, l.name)
	key, joined := joinKey(program.Text(), name)
	v := inventor{leaf: l, Hint: hint, words: splitWords(key), position: position, joined: joined}
	v.Literals = slices.Clone(v.Literals)
	for _, spelling := range slices.Compact([]string{name, l.name, aliasOf(program.Text(), name)}) {
		for _, after := range mentions(program.Text(), spelling) {
			literal, quoted := comparedLiteral(after)
			if literal != "" && quoted == (l.form == textForm || l.form == objectForm) && !slices.Contains(v.Literals, literal) {
				v.Literals = append(v.Literals, literal)
			}
			v.IsNumber = v.IsNumber || isCastToNumber(after)
			v.InSeconds = v.InSeconds || strings.HasPrefix(strings.NewReplacer(" ", "", "()", "").Replace(after), "*1000")
		}
	}
	if v.IsNumber && l.form == textForm {
		v.leaf = newLeaf(l.name, typeinfo.Long, false)
	}
	v.InSeconds = v.InSeconds || isReadAsSeconds(program.Text(), name)
	return v
}

func (v inventor) named(words ...string) bool {
	return slices.ContainsFunc(v.words, func(word string) bool { return slices.Contains(words, word) })
}

func (v inventor) isTime() bool {
	return v.IsTime ||
		v.named("ts", "time", "timestamp", "rowtime", "eventtime", "stamp", "date", "datetime", "at", "millis", "epoch", "et", "dt")
}

func (v inventor) text(record int) string {
	// Keys repeat, so that groups have something to add up; times ascend, with gaps that close windows.
	key := [madeUpRecords]int{0, 1, 0, 2, 1, 0, 2, 0}[record]
	at := time.Unix(madeUpStart+[madeUpRecords]int64{1, 2, 4, 7, 11, 13, 18, 26}[record], 0).UTC()
	switch {
	case v.Format != nil:
		return v.Format(at)
	case v.form == booleanForm:
		return strconv.FormatBool(key != 1)
	case v.form == dateForm:
		return at.AddDate(0, 0, record/3).Format(time.DateOnly)
	case v.form == timeForm:
		return at.Format(time.TimeOnly)
	case v.form == instantForm:
		return at.Format(time.RFC3339)
	case v.form == timestampForm, v.form > decimalForm && v.isTime(), v.of.Class == typeinfo.UtilDate.Class:
		return at.Format(time.DateTime)
	case v.form == integerForm && v.isTime() && v.greatest > madeUpStart:
		if v.InSeconds || v.greatest < at.UnixMilli() {
			return strconv.FormatInt(at.Unix(), 10)
		}
		return strconv.FormatInt(at.UnixMilli(), 10)
	case v.form <= decimalForm, v.of.Class == typeinfo.BigInteger.Class:
		return v.number(record, key)
	case v.of.Class == typeinfo.Character.Class:
		return string(rune('a' + key))
	}
	if len(v.Literals) > 0 && !v.joined { // most records pass the filter, whatever their other keys
		key = [madeUpRecords]int{0, 0, 1, 0, 2, 0, 1, 0}[record]
	}
	if key < len(v.Literals) {
		return v.Literals[key]
	}
	// After sensor_6 come sensor_7 and sensor_8.
	if len(v.Literals) == 1 {
		stem := strings.TrimRight(v.Literals[0], "0123456789")
		if n, err := strconv.Atoi(v.Literals[0][len(stem):]); err == nil {
			return fmt.Sprintf("%s%0*d", stem, len(v.Literals[0])-len(stem), n+key)
		}
	}
	return v.word(key)
}

func (v inventor) number(record, key int) string {
	n := [madeUpRecords]int{12, 35, 20, 8, 41, 27, 16, 30}[(record+v.position)%madeUpRecords]
	switch {
	case len(v.Literals) > 0:
		around, _ := strconv.ParseFloat(v.Literals[record%len(v.Literals)], 64)
		n = int(min(max(around, -1e9), 1e9)) + [madeUpRecords]int{0, 3, -1, 0, 7, -2, 1, 0}[record]
	case v.joined, v.named("id", "key", "user", "uid", "type", "category", "level", "status"):
		n = key + 1
	case v.named("count", "cnt", "n", "num", "quantity", "qty", "frequency"):
		n = n%4 + 1
	}
	if v.form == integerForm {
		return strconv.FormatInt(min(int64(n), v.greatest), 10)
	}
	if column := v.of.Table; v.form == decimalForm && column != nil && column.Precision-column.Scale < 3 {
		return "0"
	}
	return strconv.Itoa(n) + [...]string{".5", ".0", ".25"}[record%3]
}

func (v inventor) word(key int) string {
	for _, kind := range []struct{ names, values string }{
		{"url page path uri", "/home /cart /search"},
		{"sensor device station", "sensor_1 sensor_2 sensor_3"},
		{"city town region province", "Berlin Lima Osaka"},
		{"country", "DE PE JP"},
		{"currency", "EUR USD JPY"},
		{"product item goods sku", "tea coffee cocoa"},
		{"word text message msg line", "hello flink table"},
		{"status state", "ok failed pending"},
		{"category", "books games music"},
		{"behavior action event type", "view click buy"},
		{"ip host", "192.0.2.1 192.0.2.2 192.0.2.3"},
		{"user username name customer buyer player", "ana ben cho"},
	} {
		if v.named(strings.Fields(kind.names)...) {
			return strings.Fields(kind.values)[key]
		}
	}
	if len(v.words) == 0 || len(v.words[0]) < 2 {
		return string(rune('a' + key))
	}
	return v.words[0] + "_" + strconv.Itoa(key+1)
}

// jsonInventor writes made-up records as JSON.
type jsonInventor struct {
	program *source.Outline
	hints   Hints
	known   map[string]inventor
}

func (w jsonInventor) append(text []byte, name string, t *typeinfo.Type, position, record int) []byte {
	switch t = withParts(t); {
	case t.IsComposite():
		text = append(text, '{')
		for i, at := range writtenOrder(t, nil) {
			if i > 0 {
				text = append(text, ", "...)
			}
			text = append(appendJSONString(text, t.Fields[at].Name), ": "...)
			text = w.append(text, t.Fields[at].Name, t.Fields[at].Type, i, record)
		}
		return append(text, '}')
	case t.Key != nil && len(mentionedKeys(w.program.Text(), name)) > 0:
		separator := "{"
		for i, key := range mentionedKeys(w.program.Text(), name) {
			text = append(appendJSONString(append(text, separator...), key), ": "...)
			text, separator = w.append(text, key, t.Elem, i, record), ", "
		}
		return append(text, '}')
	case t.Key != nil:
		key := strings.Trim(string(w.append(nil, "key", t.Key, 0, record)), `"`)
		text = append(appendJSONString(append(text, '{'), key), ": "...)
		return append(w.append(text, name, t.Elem, position, record), '}')
	case t.Elem != nil && t.Class != "[B":
		text = w.append(append(text, '['), name, t.Elem, position, record)
		if !withParts(t.Elem).IsComposite() && withParts(t.Elem).Elem == nil {
			text = w.append(append(text, ", "...), name, t.Elem, position, (record+1)%madeUpRecords)
		}
		return append(text, ']')
	}
	id := name + " " + typeName(t)
	v, found := w.known[id]
	if !found {
		v = newInventor(w.program, newLeaf(name, t, false), w.hints[name], position)
		w.known[id] = v
	}
	if v.form <= decimalForm || v.form == booleanForm {
		return append(text, v.text(record)...)
	}
	return appendJSONString(text, v.text(record))
}
