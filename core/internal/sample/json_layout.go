package sample

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
)

// jsonLayout says where the records of JSON data are, and which keys fill which fields.
type jsonLayout struct {
	// inArray says that they are the items of an array, and wrapped that an object holds that array.
	inArray, wrapped bool
	root             *leaf
}

// placedNode is a value from the head of the data, with the line of its record.
type placedNode struct {
	*node
	line int
}

// sniffedRecords bounds the JSON records that keys and conventions are taken from.
const sniffedRecords = 1000

func (d *data) sniffJSON(head string) *diag.Failure {
	d.findRecords(head)
	d.startLine = 1 + strings.Count(head[:d.start], "\n")
	if d.json.inArray {
		d.remark("sample-data.as-json-array")
	} else {
		d.remark("sample-data.as-json-lines")
	}
	var records []placedNode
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
		records = append(records, placedNode{&record, line})
	}
	d.named = len(records) > 0 && records[0].kind == '{'
	if d.headOnly {
		return nil
	}
	inferred := d.element == nil
	if inferred {
		element := d.inferFromJSON()
		if len(element.Fields) > maxColumns {
			return d.tooWide()
		}
		d.element = element
	}
	d.json.root = d.newRoot()
	samples := d.learn(d.json.root, records, nil)
	if d.named && d.element.IsComposite() && !inferred {
		if refusal := d.describeKeys(d.json.root.parts, records[0].line); refusal != nil {
			return refusal
		}
	}
	return d.settleConventions(samples)
}

// newRoot returns the leaf for a whole JSON record.
func (d *data) newRoot() *leaf {
	root := new(newLeaf("", d.element, false))
	if d.element.IsComposite() {
		root.parts = d.newKeyBinding(d.element, d.spec.Order, d.spec.Aliases)
		root.parts.isRecord = true
	}
	return root
}

// describeKeys tells of the fields that no key names, and refuses data that fills none.
func (d *data) describeKeys(b *keyBinding, line int) *diag.Failure {
	var absent, guessed []int
	var guessedFrom []string
	for _, field := range b.written {
		if b.absent[field] {
			absent = append(absent, field)
		}
		if key := b.guesses[field]; key != nil {
			guessed, guessedFrom = append(guessed, field), append(guessedFrom, key.path)
		}
	}
	switch {
	case len(absent) > 0 && len(absent) == len(b.fields):
		return d.fail(line, "", newProblem("sample-data.no-match", "columns", b.unusedKeys(""), "fields", d.shownNames(b.fields, absent)))
	case len(guessed) > 0:
		d.warnOfGuess(0, newProblem("sample-data.paired", "columns", guessedFrom, "fields", d.shownNames(b.fields, guessed)))
	}
	d.warnOfUnfilled(d.shownNames(b.fields, absent))
	return nil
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
	whole := parser
	outer := whole.value(0)
	if outer.kind != '{' || whole.ok() && whole.peek() != 0 {
		return
	}
	position, sure := d.findWrapped(&outer)
	if position < 0 {
		return
	}
	parser.skip('{')
	for range position {
		parser.key()
		parser.value(1)
		parser.skip(',')
	}
	key := parser.key()
	parser.skip('[')
	d.json.inArray, d.json.wrapped, d.start = true, true, parser.pos
	d.remark("sample-data.under-key", "key", key)
	if !sure {
		others := slices.Delete(keysIn(&outer), position, position+1)
		d.warnOfGuess(0, newProblem("sample-data.outer-keys", "key", key, "others", others))
	}
}

// findWrapped returns the position of the member that holds a lone object's records, or -1 if the object is the record.
// Sure is false if the other members could be data too.
func (d *data) findWrapped(outer *node) (position int, sure bool) {
	var names *nameIndex
	if d.element != nil {
		names = d.newKeyBinding(d.element, nil, d.spec.Aliases).names
	}
	fitting := func(object *node) (count int) {
		for _, item := range object.items {
			if _, fit := names.find(item.key); fit != noMatch {
				count++
			}
		}
		return count
	}
	position, best, arrays := -1, 0, 0
	for i, member := range outer.items {
		if member.kind != '[' || len(member.items) == 0 || member.items[0].kind != '{' {
			continue
		}
		score := 0
		if names != nil {
			if _, fit := names.find(member.key); fit != noMatch {
				return -1, true
			}
			score = fitting(&member.items[0])
		}
		arrays++
		if position < 0 || score > best {
			position, best = i, score
		}
	}
	switch {
	case position < 0:
		return -1, true
	case names != nil:
		own := fitting(outer)
		if own > 0 && own >= best {
			return -1, true
		}
		return position, own == 0 && arrays == 1
	}
	// With no fields to go by, an object is a record if it has an identity, or keys of the same kind as its items.
	inner := keysIn(&outer.items[position].items[0])
	if slices.ContainsFunc(outer.items, func(member node) bool { return fold(member.key) == "id" || slices.Contains(inner, member.key) }) {
		return -1, true
	}
	return position, len(outer.items) == 1
}

func keysIn(object *node) []string {
	keys := make([]string, len(object.items))
	for i, item := range object.items {
		keys[i] = item.key
	}
	return keys
}

// holdsJSONRecord reports whether the head of JSON data reaches past its first record.
func holdsJSONRecord(head string) bool {
	parser := jsonParser{text: head}
	first := parser.value(0)
	switch {
	case !parser.cutOff:
		return !parser.ok() || parser.peek() != 0
	case first.kind == '[':
		return len(first.items) > 1
	}
	// An object that is still open after so much, in the middle of a list, is an export's wrapper.
	const mostForOneRecord = 1 << 20
	if len(head) < mostForOneRecord/2 || len(first.items) == 0 {
		return false
	}
	last := first.items[len(first.items)-1]
	return last.kind == '[' && len(last.items) > 1
}
