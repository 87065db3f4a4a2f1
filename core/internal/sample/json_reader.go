package sample

import (
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
)

// jsonLayout says where the records of JSON data are.
type jsonLayout struct {
	// inArray says that they are the items of an array, and wrapped that an object holds that array.
	inArray, wrapped bool
	// absent names the fields that no record in the head has.
	absent []string
}

// sniffedRecords bounds the JSON records that types and conventions are taken from.
const sniffedRecords = 1000

func (d *data) sniffJSON(head string) *diag.Failure {
	d.findRecords(head)
	d.startLine = 1 + strings.Count(head[:d.start], "\n")
	if d.json.inArray {
		d.remark("sample-data.as-json-array")
	} else {
		d.remark("sample-data.as-json-lines")
	}
	var records []node
	var lines []int
	parser := jsonParser{text: head, pos: d.start, final: true}
	for counted, line := d.start, d.startLine; parser.peek() != 0 && len(records) < sniffedRecords; parser.skip(',') {
		line += strings.Count(head[counted:parser.pos], "\n")
		counted = parser.pos
		record := parser.value(0)
		if !parser.ok() {
			if len(records) == 0 && d.element == nil && d.whole {
				return d.fail(line, "", parser.syntaxProblem())
			}
			break
		}
		records, lines = append(records, record), append(lines, line)
	}
	d.named = len(records) > 0 && records[0].kind == '{'
	if d.element == nil {
		if d.element = d.inferFromNodes(records); len(d.element.Fields) > maxColumns {
			d.element = nil
			return d.tooWide()
		}
	}
	var samples []sampleCell
	parts := make([]members, len(records))
	for k := range records {
		parts[k] = members{record: &records[k], of: d.element, order: d.spec.Order}
	}
	for i, field := range d.element.Fields {
		to, found := newLeaf(field.Name, field.Type, field.Primitive), false
		for k := range records {
			item := parts[k].at(i)
			// A number is spelt as JSON says, whatever the strings do.
			if found = found || item != nil; item != nil && (item.kind == '"' || to.form > decimalForm) {
				samples = append(samples, sampleCell{item.text, lines[k], &to})
			}
		}
		if !found && d.named {
			d.json.absent = append(d.json.absent, field.Name)
		}
	}
	if len(d.json.absent) > 0 && len(d.json.absent) == len(d.element.Fields) {
		keys := make([]string, len(records[0].items))
		for i, item := range records[0].items {
			keys[i] = item.key
		}
		return d.fail(lines[0], "", newProblem("sample-data.no-match", "columns", keys, "fields", d.json.absent))
	}
	d.noteMismatch(nil, d.json.absent)
	return d.settleConventions(samples)
}

// findRecords moves the start into the array that holds the records, if there is one.
func (d *data) findRecords(head string) {
	parser := jsonParser{text: head, final: true}
	if parser.skip('[') {
		// Lines such as ["a", 1] are records themselves.
		first := parser.peek()
		if first == '{' || first == '[' || first == ']' || d.element != nil && newLeaf("", d.element, false).form != nestedForm {
			d.json.inArray, d.start = true, parser.pos
		}
		return
	}
	// An export such as {"count": 2, "data": [{..}, {..}]}. An object that others follow is a record, whatever it holds.
	if whole := (jsonParser{text: head, final: true}); whole.value(0).kind == '{' && whole.ok() && whole.peek() != 0 {
		return
	}
	for more := parser.skip('{'); more && parser.ok(); more = parser.skip(',') {
		key := parser.key()
		if d.element != nil && findLeaf(leavesOf(d.element, nil), key) >= 0 && parser.peek() == '[' {
			return
		}
		if ahead := parser; ahead.skip('[') && ahead.peek() == '{' {
			d.json.inArray, d.json.wrapped, d.start = true, true, ahead.pos
			d.remark("sample-data.under-key", "key", key)
			return
		}
		parser.value(1)
	}
}

// jsonReader reads JSON Lines, or the items of an array.
type jsonReader struct {
	cursor
	inArray bool
	root    *leaf
}

func (r *jsonReader) Next(into *logical.Element) (bool, error) {
	for {
		parser := jsonParser{text: r.text, pos: r.pos, final: r.final}
		parser.skip(',')
		next := parser.peek()
		r.moveTo(parser.pos)
		switch layout := r.data.json; {
		case next == ']' && r.inArray && layout.wrapped, r.pos == len(r.text) && r.final && !r.inArray:
			return r.finish()
		case next == ']' && r.inArray, next == '[' && !r.inArray && layout.inArray && !r.typed:
			r.inArray = !r.inArray
			r.pos++
			continue
		}
		record := parser.value(0)
		if parser.cutOff {
			if err := r.extend(); err != nil {
				return r.stop("", err)
			}
			continue
		}
		if !parser.ok() {
			if r.inArray {
				r.moveTo(parser.pos)
			}
			return r.stop("", parser.syntaxProblem())
		}
		v, err := r.convert(&record)
		if err != nil {
			return r.stop("", err)
		}
		r.recordLine = r.line
		r.moveTo(parser.pos)
		r.records++
		*into = logical.Element{Value: v}
		return true, nil
	}
}

func (r *jsonReader) moveTo(pos int) {
	r.line += strings.Count(r.text[r.pos:pos], "\n")
	r.pos = pos
}

func (r *jsonReader) convert(record *node) (value.Value, *problem) {
	d := r.data
	if r.root == nil {
		r.root = new(newLeaf("", d.element, false))
	}
	switch {
	case d.element.IsComposite() && record.isComposite():
		return d.toComposite(d.element, record, d.spec.Order, d.json.absent, r.feed)
	case d.element.IsComposite():
		return value.Null, notA(r.root, record.text)
	case record.kind == '{' && len(record.items) == 1 && r.root.form != textForm && r.root.form != nestedForm:
		record = &record.items[0]
	}
	return d.fromNode(r.root, record, r.feed)
}

func (c *conventions) fromNode(to *leaf, from *node, f *feed) (value.Value, *problem) {
	switch {
	case from == nil || from.isNull():
		return nullFor(to)
	case to.form == textForm:
		return value.String(f.keep(from.text)), nil
	case from.kind == '"':
		return c.fromText(to, from.text, c.decimal)
	case !from.isComposite() || to.form == objectForm:
		return c.fromText(to, from.text, '.')
	}
	t := withParts(to.of)
	switch {
	case t.IsComposite():
		return c.toComposite(t, from, nil, nil, f)
	case to.form == nestedForm && (t.Key != nil) == (from.kind == '{'):
		return c.toCollection(t, from, f)
	}
	return value.Null, notA(to, from.text)
}

func (c *conventions) toComposite(t *typeinfo.Type, from *node, order, absent []string, f *feed) (value.Value, *problem) {
	if from.kind == '[' && len(from.items) != len(t.Fields) {
		return value.Null, newProblem("sample-data.width", "found", len(from.items), "wanted", len(t.Fields), "delimiter", ",")
	}
	fields, parts := make([]value.Value, len(t.Fields)), members{record: from, of: t, order: order}
	for i, field := range t.Fields {
		to, item := newLeaf(field.Name, field.Type, field.Primitive), parts.at(i)
		if len(absent) > 0 && absent[0] == field.Name { // they are in the order of the fields
			if absent = absent[1:]; item == nil {
				fields[i] = to.absent()
				continue
			}
		}
		var err *problem
		if fields[i], err = c.fromNode(&to, item, f); err != nil {
			err.field = strings.TrimSuffix(field.Name+"."+err.field, ".")
			return value.Null, err
		}
	}
	return value.List(fields), nil
}

func (c *conventions) toCollection(t *typeinfo.Type, from *node, f *feed) (value.Value, *problem) {
	to := newLeaf("", t.Elem, t.IsPrimitiveArray())
	items := make([]value.Value, len(from.items))
	for i := range from.items {
		var err *problem
		if items[i], err = c.fromNode(&to, &from.items[i], f); err != nil {
			return value.Null, err
		}
	}
	if t.Key == nil {
		return value.List(items), nil
	}
	toKey := newLeaf("", t.Key, false)
	entries := make([]value.Entry, len(items))
	for i, item := range items {
		key, err := c.fromNode(&toKey, &node{kind: '"', text: from.items[i].key}, f)
		if err != nil {
			return value.Null, err
		}
		entries[i] = value.Entry{Key: key, Value: item}
	}
	return value.Map(entries), nil
}
