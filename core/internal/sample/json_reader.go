package sample

import (
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
)

// jsonReader reads JSON Lines, or the items of an array.
type jsonReader struct {
	cursor
	inArray bool
	root    *leaf
}

func (r *jsonReader) Next(into *logical.Element) (bool, error) {
	record, end, err := r.nextRecord()
	if err != nil {
		return r.stop("", err)
	}
	if end < 0 {
		return r.finish()
	}
	element, err := r.convert(&record)
	if err != nil {
		return r.stop("", err)
	}
	r.recordLine = r.line
	r.moveTo(end)
	r.records++
	*into = element
	return true, nil
}

// nextRecord moves to the start of the next record, and returns it with the place where it ends: -1 after the last.
func (r *jsonReader) nextRecord() (record node, end int, err *problem) {
	for {
		parser := jsonParser{text: r.text, pos: r.pos, final: r.final}
		parser.skip(',')
		next := parser.peek()
		r.moveTo(parser.pos)
		switch layout := r.data.json; {
		case next == ']' && r.inArray && layout.wrapped:
			return node{}, -1, r.closeWrapper()
		case r.pos == len(r.text) && r.final && !r.inArray:
			return node{}, -1, nil
		case next == ']' && r.inArray, next == '[' && !r.inArray && layout.inArray && !r.typed:
			r.inArray = !r.inArray
			r.pos++
			continue
		}
		record = parser.value(0)
		switch {
		case parser.ok():
			return record, parser.pos, nil
		case !parser.cutOff:
			if r.inArray {
				r.moveTo(parser.pos)
			}
			return node{}, -1, parser.syntaxProblem()
		}
		if err := r.extend(); err != nil {
			return node{}, -1, err
		}
	}
}

// closeWrapper reads the rest of the object that held the records, to be sure that no data follows it.
func (r *jsonReader) closeWrapper() *problem {
	for !r.final {
		if err := r.extend(); err != nil {
			return err
		}
	}
	parser := jsonParser{text: r.text, pos: r.pos + len("]"), final: true}
	for parser.ok() && parser.skip(',') && parser.peek() != '}' {
		parser.key()
		parser.value(1)
	}
	if parser.ok() && !parser.skip('}') {
		parser.expect(", }")
	}
	more := parser.peek() != 0
	r.moveTo(parser.pos)
	switch {
	case !parser.ok():
		return parser.syntaxProblem()
	case more:
		return newProblem("sample-data.after-wrapper")
	}
	return nil
}

func (r *jsonReader) moveTo(pos int) {
	r.line += strings.Count(r.text[r.pos:pos], "\n")
	r.pos = pos
}

func (r *jsonReader) convert(record *node) (element logical.Element, err *problem) {
	d := r.data
	if r.root == nil {
		r.root = d.newRoot()
	}
	switch {
	case d.element.IsComposite() && !record.isComposite():
		return element, notA(r.root, record.text)
	case record.kind == '{' && len(record.items) == 1 && r.root.form != textForm && r.root.form != nestedForm:
		record = &record.items[0]
	}
	element.Kind = value.Insert
	element.Value, err = d.fromNode(r.root, record, r.feed)
	if parts := r.root.parts; err == nil && parts != nil && parts.kind != nil {
		element.Kind, err = d.rowKindOf(parts.kind.text)
	}
	return element, err
}
