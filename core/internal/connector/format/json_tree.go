package format

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/jsonpath"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/release"
	"tableplay/core/types"
)

// readTree reads the value that starts at the current token, as a document of package jsonpath.
func (z *tokenizer) readTree(depth int) (any, *Fault) {
	if fault := z.finishString(); fault != nil {
		return nil, fault
	}
	switch token := z.scalar; token.kind {
	case stringToken:
		return token.text, nil
	case integerToken, fractionToken:
		return json.Number(token.text), nil
	case booleanToken:
		return token.text == "true", nil
	case objectStart, arrayStart:
		if depth > limit.CallDepth {
			return nil, notModelled("JSON that nests more than " + strconv.Itoa(limit.CallDepth) + " levels")
		}
		return z.readContents(depth + 1)
	}
	return nil, nil
}

func (z *tokenizer) readContents(depth int) (any, *Fault) {
	items, object := []any{}, jsonpath.Object{}
	for {
		fault := z.next()
		key := z.scalar
		if fault == nil && key.kind == keyToken {
			fault = z.next()
		}
		switch {
		case fault != nil:
			return nil, fault
		case key.kind == arrayEnd:
			return items, nil
		case key.kind == objectEnd:
			return object, nil
		}
		item, fault := z.readTree(depth)
		switch {
		case fault != nil:
			return nil, fault
		case key.kind == keyToken:
			object = append(object, jsonpath.Member{Key: key.text, Value: item})
		default:
			items = append(items, item)
		}
	}
}

// parse reads the first value of a message. Blank text gives nil, as null does.
func (d *Decoder) parse(message string) (any, *Fault) {
	d.tokens.start(d.use.Release, message)
	if fault := d.tokens.next(); fault != nil {
		return nil, fault
	}
	document, fault := d.tokens.readTree(0)
	if fault == nil {
		d.noticeTextAfter()
	}
	return document, fault
}

// member returns the last value that a document has under a key, if it is an object.
func member(document any, key string) (item any, found bool) {
	object, _ := document.(jsonpath.Object)
	for _, m := range slices.Backward(object) {
		if m.Key == key {
			return m.Value, true
		}
	}
	return nil, false
}

// scalarOf returns a document as its tree's node gives it, with numbers respelled. An object or an array has no text.
func (d *Decoder) scalarOf(document any) scalar {
	switch document := document.(type) {
	case string:
		return scalar{stringToken, document}
	case bool:
		return scalar{booleanToken, strconv.FormatBool(document)}
	case json.Number:
		if !strings.ContainsAny(string(document), ".eE") {
			return scalar{integerToken, d.respellNumber(string(document))}
		}
		return scalar{fractionToken, d.respellNumber(string(document))}
	case jsonpath.Object:
		return scalar{kind: objectStart}
	case []any:
		return scalar{kind: arrayStart}
	}
	return scalar{nullToken, "null"}
}

// respellNumber writes a number as Java writes the object that a tree holds it in.
func (d *Decoder) respellNumber(text string) string {
	switch {
	case text == "-0":
		return "0"
	case !strings.ContainsAny(text, ".eE"):
		return text
	case d.exactFractions:
		if exact, err := javanum.ParseDecimal(text); err == nil {
			return javanum.DecimalString(javanum.StripZeros(exact))
		}
	}
	approximate, _ := javanum.ParseDouble(text)
	return javanum.FormatDouble(approximate)
}

// respell returns the text that a STRING field gets for an object or an array.
func (d *Decoder) respell(document any) string {
	return jsonpath.Writer{Number: func(text string) string {
		text = d.respellNumber(text)
		if f, _ := strconv.ParseFloat(text, 64); math.IsInf(f, 0) && strings.HasSuffix(text, "y") {
			return `"` + text + `"`
		}
		return text
	}}.Write(withoutRepeats(document))
}

func withoutRepeats(document any) any {
	switch document := document.(type) {
	case []any:
		for i, item := range document {
			document[i] = withoutRepeats(item)
		}
	case jsonpath.Object:
		unique := slices.Clone(document).Unique()
		for i, m := range unique {
			unique[i].Value = withoutRepeats(m.Value)
		}
		return unique
	}
	return document
}

// decodeTree reads a message of the format json through a tree.
func (d *Decoder) decodeTree(message string) *Fault {
	rows, fault := d.treeRecords(message)
	for _, row := range rows {
		d.emit(value.Insert, row)
	}
	return fault
}

// treeRecords returns the values of a message: none for null, and one for each object of an array where the release takes those.
func (d *Decoder) treeRecords(message string) (rows []value.Row, fault *Fault) {
	document, fault := d.parse(message)
	if fault != nil {
		return nil, fault
	}
	documents, isArray := document.([]any)
	if !isArray || !d.use.Release.Has(release.JSONArraysOfRecords) {
		documents = []any{document}
	}
	for _, document := range documents {
		row, fault := d.treeValue(d.root, document)
		switch {
		case fault != nil && (!d.lenient || len(documents) == 1):
			return nil, fault
		case fault != nil:
			fault.Dropped = true
			d.notice(fault.Finding)
		case !row.IsNull():
			rows = append(rows, row.List())
		}
	}
	return rows, nil
}

func (d *Decoder) treeValue(p *part, document any) (v value.Value, fault *Fault) {
	items, isArray := document.([]any)
	object, isObject := document.(jsonpath.Object)
	switch root := p.t.Root; {
	case document == nil:
		return value.Null, nil
	case p.t.Is(types.CharacterStrings) && (isArray || isObject):
		v = value.String(d.respell(document))
	case root < types.Array:
		v, fault = d.convert(p, d.scalarOf(document), fromTree)
	case root == types.Row && isObject:
		v, fault = d.treeRow(p, object)
	case root == types.Array && isArray:
		v, fault = d.treeArray(p, items)
	case root == types.Row || root == types.Array:
		fault = d.wrongNode(p, document)
	default:
		// Anything but an object is an empty map.
		v, fault = d.treeMap(p, object)
	}
	return d.forgive(p, v, fault)
}

func (d *Decoder) treeRow(p *part, object jsonpath.Object) (value.Value, *Fault) {
	documents := make([]*any, len(p.t.Fields))
	for i, m := range object {
		if field := p.byName[m.Key]; field != nil {
			documents[field.slot] = &object[i].Value
		}
	}
	row := make(value.Row, len(p.t.Fields))
	for _, field := range p.fields {
		var fault *Fault
		if document := documents[field.slot]; document != nil {
			row[field.slot], fault = d.treeValue(field, *document)
		} else if d.strict {
			fault = newFault(MissingKey, flinkJSONException, "Could not find field with name '%s'.", field.name)
			fault.Finding = field.finding(MissingKey, "")
		}
		if fault != nil {
			return value.Null, fault
		}
	}
	d.noticeMissing(p, func(field *part) bool { return documents[field.slot] != nil })
	return value.List(row), nil
}

func (d *Decoder) treeArray(p *part, documents []any) (v value.Value, fault *Fault) {
	items := make([]value.Value, len(documents))
	for i, document := range documents {
		if items[i], fault = d.treeValue(p.items, document); fault != nil {
			return value.Null, fault
		}
	}
	return value.List(items), nil
}

func (d *Decoder) treeMap(p *part, object jsonpath.Object) (value.Value, *Fault) {
	var entries []value.Entry
	for _, m := range slices.Clone(object).Unique() {
		item, fault := d.treeValue(p.items, m.Value)
		if fault != nil {
			return value.Null, fault
		}
		entries = append(entries, value.Entry{Key: value.String(strings.Clone(m.Key)), Value: item})
	}
	return hashMap(entries), nil
}

// wrongNode is the failure of Flink's cast of a node to an object's or an array's class.
func (d *Decoder) wrongNode(p *part, document any) *Fault {
	s := d.scalarOf(document)
	from := map[tokenKind]string{objectStart: "Object", arrayStart: "Array", stringToken: "Text", booleanToken: "Boolean", fractionToken: "Double", integerToken: "BigInteger"}[s.kind]
	switch n, err := strconv.ParseInt(s.text, 10, 64); {
	case s.kind == fractionToken && d.exactFractions:
		from = "Decimal"
	case s.kind == integerToken && err == nil && n == int64(int32(n)):
		from = "Int"
	case s.kind == integerToken && err == nil:
		from = "Long"
	}
	to := "Object"
	if p.t.Root == types.Array {
		to = "Array"
	}
	const node = jackson + "databind.node."
	fault := newFault(BadValue, "java.lang.ClassCastException",
		"class %[1]s cannot be cast to class %[2]s (%[1]s and %[2]s are in unnamed module of loader 'app')", node+from+"Node", node+to+"Node")
	if p.path == "" {
		fault.Trouble = NotAnObject
	}
	return p.blame(fault, s)
}
