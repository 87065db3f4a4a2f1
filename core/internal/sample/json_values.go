package sample

import (
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
)

// learn binds the keys in the first values of a field, at every depth, and adds to samples the atoms that it finds there.
func (c *conventions) learn(to *leaf, values []placedNode, samples []sampleCell) []sampleCell {
	if to.form != nestedForm {
		for _, v := range values {
			// A number is spelt as JSON says, whatever the strings do.
			if v.kind == '"' || v.kind == 0 && to.form > decimalForm {
				samples = append(samples, sampleCell{v.text, v.line, to})
			}
		}
		return samples
	}
	var composites []placedNode
	for _, v := range values {
		if v.isComposite() {
			composites = append(composites, v)
		}
	}
	if len(composites) == 0 {
		return samples
	}
	t := withParts(to.of)
	if !t.IsComposite() {
		var items []placedNode
		for _, collection := range composites {
			for i := range collection.items {
				items = append(items, placedNode{&collection.items[i], collection.line})
			}
		}
		to.item = new(newLeaf(to.name, t.Elem, t.IsPrimitiveArray()))
		return c.learn(to.item, items, samples)
	}
	if to.parts == nil {
		to.parts = c.newKeyBinding(t, nil, nil)
	}
	b := to.parts
	b.settle(composites)
	byField := make([][]placedNode, len(b.fields))
	for _, record := range composites {
		if b.collect(record.node) != nil {
			continue
		}
		for field, item := range b.found {
			if item != nil {
				byField[field] = append(byField[field], placedNode{item, record.line})
			}
		}
	}
	for field := range b.fields {
		samples = c.learn(&b.fields[field], byField[field], samples)
	}
	return samples
}

func (c *conventions) fromNode(to *leaf, from *node, f *feed) (value.Value, *problem) {
	switch {
	case from == nil || from.isNull():
		return nullFor(to)
	case to.form == textForm:
		return value.String(f.keep(from.text)), nil
	case from.kind == '"':
		return c.fromSpelling(to, from.text)
	case !from.isComposite() || to.form == objectForm:
		return c.fromText(to, from.text, '.')
	case to.form != nestedForm:
		return value.Null, notA(to, from.text)
	}
	if to.item == nil && (to.parts == nil || !to.parts.settled) {
		c.learn(to, []placedNode{{node: from}}, nil)
	}
	if to.parts != nil {
		return c.toComposite(to.parts, from, f)
	}
	t := withParts(to.of)
	if (t.Key != nil) != (from.kind == '{') {
		return value.Null, notA(to, from.text)
	}
	return c.toCollection(to.item, t.Key, from, f)
}

func (c *conventions) toComposite(b *keyBinding, from *node, f *feed) (value.Value, *problem) {
	if err := b.collect(from); err != nil {
		return value.Null, err
	}
	fields := make([]value.Value, len(b.fields))
	for i := range b.fields {
		to := &b.fields[i]
		if key := b.foundBy[i]; key != nil {
			key.used = true
		}
		if b.found[i] == nil && b.absent[i] {
			fields[i] = to.absent()
			continue
		}
		var err *problem
		if fields[i], err = c.fromNode(to, b.found[i], f); err != nil {
			err.field = strings.TrimSuffix(to.name+"."+err.field, ".")
			return value.Null, err
		}
	}
	return value.List(fields), nil
}

// toCollection converts an array or, given the type of its keys, a map.
func (c *conventions) toCollection(toItem *leaf, keyType *typeinfo.Type, from *node, f *feed) (value.Value, *problem) {
	items := make([]value.Value, len(from.items))
	for i := range from.items {
		var err *problem
		if items[i], err = c.fromNode(toItem, &from.items[i], f); err != nil {
			return value.Null, err
		}
	}
	if keyType == nil {
		return value.List(items), nil
	}
	toKey := newLeaf("", keyType, false)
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
