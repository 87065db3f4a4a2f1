package sample

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"tableplay/core/job"
	"tableplay/core/typeinfo"
)

const (
	madeUpRecords = 8
	// madeUpStart is 2024-01-01T09:00:00Z, in seconds.
	madeUpStart = 1704099600
)

// MakeUpLines returns plausible lines for a text source that the program splits into these fields.
func MakeUpLines(j *job.Job, fields []typeinfo.Field, delimiter string) string {
	columns := make([]inventor, len(fields))
	for i, field := range fields {
		columns[i] = newInventor(j, newLeaf(field.Name, field.Type, field.Primitive), i)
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
func MakeUpJSON(j *job.Job, fields []typeinfo.Field) string {
	var text []byte
	element := &typeinfo.Type{Kind: typeinfo.Row, Fields: fields}
	writer := jsonInventor{job: j, known: map[string]inventor{}}
	for record := range madeUpRecords {
		text = append(writer.append(text, "", element, 0, record), '\n')
	}
	return string(text)
}

func makeUp(j *job.Job, spec Spec) string {
	t := spec.Type
	switch {
	case t == nil:
		t = typeinfo.RowOf([]string{"name", "amount", "ts"}, typeinfo.String, typeinfo.Integer, typeinfo.Long)
	case t.Class == typeinfo.String.Class:
		return "hello flink\nhello table\nflink table api\nhello stream\n"
	case !t.IsComposite():
		return MakeUpLines(j, []typeinfo.Field{{Name: spec.Name, Type: t}}, "")
	}
	var fields []typeinfo.Field
	var names []string
	flat := true
	for _, position := range writtenOrder(t, spec.Order) {
		field := t.Fields[position]
		fields, names = append(fields, field), append(names, field.Name)
		flat = flat && newLeaf("", field.Type, false).form != nestedForm && !strings.ContainsAny(field.Name, `,"`)
	}
	if !flat {
		return MakeUpJSON(j, fields)
	}
	return strings.Join(names, ",") + "\n" + MakeUpLines(j, fields, ",")
}

// inventor makes up one field's values. They depend only on its name and type, so two streams' keys match in a join.
type inventor struct {
	leaf
	words    []string
	position int
	// literals are the values that the program compares the field with, so that its filters pass some records.
	literals  []string
	inSeconds bool
}

func newInventor(j *job.Job, l leaf, position int) inventor {
	v := inventor{leaf: l, words: splitWords(l.name), position: position}
	for _, after := range mentions(j.Text, l.name) {
		literal, quoted := comparedLiteral(after)
		if literal != "" && quoted == (l.form == textForm || l.form == objectForm) && !slices.Contains(v.literals, literal) {
			v.literals = append(v.literals, literal)
		}
		v.inSeconds = v.inSeconds || strings.HasPrefix(strings.NewReplacer(" ", "", "()", "").Replace(after), "*1000")
	}
	v.inSeconds = v.inSeconds || strings.Contains(strings.ToLower(j.Text), "from_unixtime("+strings.ToLower(l.name)+")") ||
		strings.Contains(strings.ReplaceAll(j.Text, " ", ""), "("+l.name+",0)")
	return v
}

func (v inventor) named(words ...string) bool {
	return slices.ContainsFunc(v.words, func(word string) bool { return slices.Contains(words, word) })
}

func (v inventor) isTime() bool {
	return v.named("ts", "time", "timestamp", "rowtime", "eventtime", "stamp", "date", "datetime", "at", "millis", "epoch", "et", "dt")
}

func (v inventor) text(record int) string {
	// Keys repeat, so that groups have something to add up; times ascend, with gaps that close windows.
	key := [madeUpRecords]int{0, 1, 0, 2, 1, 0, 2, 0}[record]
	at := time.Unix(madeUpStart+[madeUpRecords]int64{1, 2, 4, 7, 11, 13, 18, 26}[record], 0).UTC()
	switch {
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
		if v.inSeconds || v.greatest < at.UnixMilli() {
			return strconv.FormatInt(at.Unix(), 10)
		}
		return strconv.FormatInt(at.UnixMilli(), 10)
	case v.form <= decimalForm, v.of.Class == typeinfo.BigInteger.Class:
		return v.number(record, key)
	case v.of.Class == typeinfo.Character.Class:
		return string(rune('a' + key))
	case key < len(v.literals) && (key < 2 || len(v.literals) > 2):
		return v.literals[key]
	}
	return v.word(key)
}

func (v inventor) number(record, key int) string {
	n := [madeUpRecords]int{12, 35, 20, 8, 41, 27, 16, 30}[(record+v.position)%madeUpRecords]
	switch {
	case len(v.literals) > 0:
		around, _ := strconv.ParseFloat(v.literals[record%len(v.literals)], 64)
		n = int(min(max(around, -1e9), 1e9)) + [madeUpRecords]int{0, 3, -1, 0, 7, -2, 1, 0}[record]
	case v.named("id", "key", "user", "uid", "type", "category", "level", "status"):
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
		{"behavior action event type category", "view click buy"},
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
	job   *job.Job
	known map[string]inventor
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
		v = newInventor(w.job, newLeaf(name, t, false), position)
		w.known[id] = v
	}
	if v.form <= decimalForm || v.form == booleanForm {
		return append(text, v.text(record)...)
	}
	return appendJSONString(text, v.text(record))
}
