package format

import (
	"strings"

	"tableplay/core/internal/data/value"
	"tableplay/core/release"
	"tableplay/core/types"
)

// decodeTokens reads a message of the format json token by token, as Flink does by default.
//
// When parse errors are ignored, Flink goes on from the token at which a value failed. So the keys of an object that
// stands where a number should are taken for keys of the row, which ends where that object does.
func (d *Decoder) decodeTokens(message string) *Fault {
	z := &d.tokens
	if message == "" {
		return nil
	}
	z.start(d.use.Release, message)
	if fault := z.next(); fault != nil {
		return fault
	}
	var fault *Fault
	switch kind := z.scalar.kind; {
	case kind == objectStart:
		fault = d.streamRecord()
	case kind == arrayStart && d.use.Release.Has(release.JSONArraysOfRecords):
		fault = d.eachToken(arrayEnd, d.streamRecord)
	default:
		return newFault(NotAnObject, jackson+"databind.JsonMappingException", "No content to map due to end-of-input")
	}
	if fault == nil {
		d.noticeTextAfter()
	}
	return fault
}

func (d *Decoder) noticeTextAfter() {
	if rest := strings.TrimSpace(d.tokens.text[d.tokens.at:]); len(d.tokens.open) == 0 && strings.Trim(rest, ",;") != "" {
		d.notice(Finding{Trouble: TextAfter, Text: rest})
	}
}

func (d *Decoder) streamRecord() *Fault {
	row, fault := d.streamValue(d.root)
	switch {
	case fault != nil:
		return fault
	case row.IsNull() && !d.use.InFiles:
		return notModelled("null in an array of records")
	case row.IsNull():
		return newFault(NotAnObject, nullPointerException, "")
	}
	d.emit(value.Insert, row.List())
	return nil
}

// endless is where Flink, having lost its place, asks for ever for a token after the end.
func endless() *Fault { return notModelled("a JSON message on which Flink's parser never ends") }

// eachToken calls visit at each further token, up to a closing one.
func (d *Decoder) eachToken(closer tokenKind, visit func() *Fault) *Fault {
	z := &d.tokens
	for stuckAt := -1; ; {
		if fault := z.next(); fault != nil || z.scalar.kind == closer {
			return fault
		}
		if z.scalar.kind == endOfText && stuckAt == z.at {
			return endless()
		}
		stuckAt = z.at
		if fault := visit(); fault != nil {
			return fault
		}
	}
}

func (d *Decoder) streamValue(p *part) (v value.Value, fault *Fault) {
	z := &d.tokens
	kind, opener := z.scalar.kind, objectStart
	if p.t.Root == types.Array {
		opener = arrayStart
	}
	switch {
	case kind == nullToken || kind == endOfText:
		return value.Null, nil
	case p.t.Root < types.Array:
		v, fault = d.streamScalar(p)
	case kind != opener && p == d.root:
		fault = newFault(NotAnObject, illegalStateException, "Illegal JSON object data...")
	case kind != opener:
		ahead := *z
		_ = ahead.finishString() // Only the explanation needs the text, so the parser must not move.
		fault = p.blame(newFault(BadValue, illegalStateException, ""), ahead.scalar)
	case p.t.Root == types.Row:
		v, fault = d.streamRow(p)
	case p.t.Root == types.Array:
		v, fault = d.streamArray(p)
	default:
		v, fault = d.streamMap(p)
	}
	return d.forgive(p, v, fault)
}

func (d *Decoder) streamScalar(p *part) (value.Value, *Fault) {
	z := &d.tokens
	if kind := z.scalar.kind; p.t.Is(types.CharacterStrings) && (kind == objectStart || kind == arrayStart) {
		document, fault := z.readTree(0)
		if fault != nil {
			return value.Null, fault
		}
		z.scalar = scalar{kind: nullToken}
		return value.String(d.respell(document)), nil
	}
	if fault := z.finishString(); fault != nil {
		return value.Null, fault
	}
	return d.convert(p, z.scalar, fromTokens)
}

func (d *Decoder) streamArray(p *part) (value.Value, *Fault) {
	items := []value.Value{}
	fault := d.eachToken(arrayEnd, func() *Fault {
		item, fault := d.streamValue(p.items)
		items = append(items, item)
		return fault
	})
	return value.List(items), fault
}

func (d *Decoder) streamMap(p *part) (value.Value, *Fault) {
	var entries []value.Entry
	keys := &part{t: types.String()}
	fault := d.eachToken(objectEnd, func() *Fault {
		key, fault := d.streamValue(keys)
		if fault == nil {
			fault = d.tokens.next()
		}
		if fault != nil {
			return fault
		}
		item, fault := d.streamValue(p.items)
		entries = append(entries, value.Entry{Key: key, Value: item})
		return fault
	})
	return hashMap(entries), fault
}

func hashMap(entries []value.Entry) value.Value {
	return value.Map(value.HashOrder(entries, types.String(), 0))
}

// streamRow stops looking at keys once it has met as many as the row has fields, even if some were the same.
func (d *Decoder) streamRow(p *part) (value.Value, *Fault) {
	z := &d.tokens
	row, met := make(value.Row, len(p.t.Fields)), 0
	var few [16]bool
	found := append(few[:0], make([]bool, len(row))...)
	fault := z.next()
	for fault == nil && z.scalar.kind != objectEnd {
		var field *part
		if met < len(p.fields) {
			if field, fault = d.streamKey(p); fault != nil {
				break
			}
		}
		if field == nil {
			fault = d.skipValue()
			continue
		}
		if row[field.slot], fault = d.streamValue(field); fault != nil {
			return value.Null, maskedAt(field, fault)
		}
		found[field.slot] = true
		met++
		fault = z.next()
	}
	if fault != nil {
		return value.Null, fault
	}
	for _, field := range p.fields {
		if d.strict && met < len(p.fields) && !found[field.slot] {
			fault = newFault(MissingKey, flinkJSONException, "Some field is missing in the JSON data.")
			fault.Finding = field.finding(MissingKey, "")
			return value.Null, fault
		}
	}
	d.noticeMissing(p, func(field *part) bool { return found[field.slot] })
	return value.List(row), nil
}

// streamKey takes the current token for a key, and returns the field that has that name, if any.
func (d *Decoder) streamKey(row *part) (*part, *Fault) {
	z := &d.tokens
	if fault := z.finishString(); fault != nil {
		return nil, fault
	}
	field := row.byName[z.scalar.text]
	return field, z.next()
}

// maskedAt gives a fault the exception that Flink throws in its place, which has no cause and names only the outermost field.
func maskedAt(field *part, fault *Fault) *Fault {
	if fault.isFlinks() {
		fault.Class, fault.Message = flinkJSONException, "Fail to deserialize at field: "+field.name+"."
	}
	return fault
}

// skipValue moves past the current token, and past all that it opens.
func (d *Decoder) skipValue() *Fault {
	z := &d.tokens
	for depth := 0; ; {
		switch z.scalar.kind {
		case endOfText:
			return nullPointer(Malformed, jackson+"core.JsonToken.ordinal()", jackson+"core.JsonParser.currentToken()")
		case objectStart, arrayStart:
			depth++
		case objectEnd, arrayEnd:
			depth--
		}
		if fault := z.next(); fault != nil || depth <= 0 {
			return fault
		}
	}
}
