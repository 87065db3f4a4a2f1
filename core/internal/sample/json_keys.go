package sample

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
)

// keyBinding says which key of a file's JSON objects fills which field of one type. A key keeps its field for the whole file.
type keyBinding struct {
	// fields are in the type's own order, and written holds their positions in the order of their declarations.
	fields  []leaf
	written []int
	names   *nameIndex
	// isRecord says that the objects are whole records, which may have a key for their row kind.
	isRecord bool

	keys keyLevel
	// all lists the keys at every depth, in the order in which they were first seen.
	all []*boundKey
	// settled says that the head of the data has been seen. No guess is made after that.
	settled    bool
	byPosition bool
	// guesses holds, for a field that no key names, the key that fills it by its position or by the end of its path.
	guesses []*boundKey
	// absent marks the fields that no key in the head fills.
	absent []bool

	// found and foundBy hold each field's value and key in the latest object, and kind holds its row kind.
	found   []*node
	foundBy []*boundKey
	kind    *node
}

type keyLevel map[string]*boundKey

type boundKey struct {
	// path is the key with those that it is nested in: "shop.name".
	path   string
	parent *boundKey
	// field is a position, ignored or rowKind.
	field int
	fit   match
	// used says that a record has had a value from the key, so that its field can no longer change.
	used  bool
	inner keyLevel
}

// maxKeys bounds the memory for objects whose keys are data. Further keys that fill no field are not listed.
const maxKeys = 10 * maxColumns

// newKeyBinding returns a binding that has seen no object yet.
func (c *conventions) newKeyBinding(t *typeinfo.Type, order []string, aliases map[string][]string) *keyBinding {
	count := len(t.Fields)
	b := &keyBinding{
		fields: make([]leaf, count), written: writtenOrder(t, order), keys: keyLevel{},
		guesses: make([]*boundKey, count), absent: make([]bool, count), found: make([]*node, count), foundBy: make([]*boundKey, count),
	}
	for i, field := range t.Fields {
		b.fields[i] = newLeaf(field.Name, field.Type, field.Primitive)
	}
	known := slices.Clone(b.fields)
	for i, key := range c.inferredKeys[t] {
		known[i].name = key
	}
	b.names = indexNames(known, aliases)
	return b
}

// settle binds the keys of the first objects.
func (b *keyBinding) settle(objects []placedNode) {
	for _, object := range objects {
		if object.kind == '{' {
			// A fault in one of them is reported when it is read.
			_ = b.collect(object.node)
		}
	}
	named, candidates := make([]bool, len(b.fields)), make([]int, len(b.fields))
	var outer []*boundKey
	for _, key := range b.all {
		switch {
		case key.field >= 0:
			named[key.field] = true
		case key.fit == lastPartMatch:
			candidates[b.fieldEnding(key)]++
		}
		if key.parent == nil && key.field != rowKind {
			outer = append(outer, key)
		}
	}
	// A nested key stands in for a field only where nothing else could.
	for _, key := range b.all {
		if key.fit != lastPartMatch {
			continue
		}
		if field := b.fieldEnding(key); !named[field] && candidates[field] == 1 {
			key.field, b.guesses[field] = field, key
		}
	}
	noneFits := !slices.ContainsFunc(b.all, func(key *boundKey) bool { return key.field >= 0 })
	b.byPosition = noneFits && len(outer) == len(b.fields) && (b.isRecord || !b.names.meaningful)
	if b.byPosition {
		for i, field := range b.written {
			outer[i].field, b.guesses[field] = field, outer[i]
		}
	}
	for field := range b.fields {
		b.absent[field] = len(outer) > 0 && !named[field] && b.guesses[field] == nil
	}
	b.settled = true
}

// fieldEnding returns the field that a nested key's own name means.
func (b *keyBinding) fieldEnding(key *boundKey) int {
	field, _ := b.names.find(key.path[len(key.parent.path)+1:])
	return field
}

// collect finds the fields' values in an object, or in an array that lists them.
func (b *keyBinding) collect(record *node) *problem {
	clear(b.found)
	clear(b.foundBy)
	b.kind = nil
	if record.kind == '{' {
		return b.collectLevel(record, b.keys, nil)
	}
	if len(record.items) != len(b.fields) {
		return newProblem("sample-data.width", "found", len(record.items), "wanted", len(b.fields), "delimiter", ",")
	}
	for i, field := range b.written {
		b.found[field] = &record.items[i]
	}
	return nil
}

func (b *keyBinding) collectLevel(object *node, level keyLevel, parent *boundKey) *problem {
	for i := range object.items {
		item := &object.items[i]
		key := level[item.key]
		var err *problem
		if key == nil {
			if key, err = b.bindKey(item, level, parent); err != nil {
				return err
			}
		}
		switch {
		case key.field >= 0:
			err = b.take(key, item)
		case key.field == rowKind:
			b.kind = item
		case item.kind == '{':
			if key.inner == nil {
				key.inner = keyLevel{}
			}
			err = b.collectLevel(item, key.inner, key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// bindKey finds the field for a key that has not been seen before.
func (b *keyBinding) bindKey(item *node, level keyLevel, parent *boundKey) (*boundKey, *problem) {
	key := &boundKey{path: item.key, parent: parent}
	if parent != nil {
		key.path = parent.path + "." + item.key
	}
	key.field, key.fit = b.names.find(key.path)
	_, holdsKind := parseRowKind(item.text)
	switch {
	case parent == nil && b.isRecord && key.fit < aliasMatch && isKindName(item.key) && holdsKind:
		key.field, key.fit = rowKind, noMatch
	case key.fit == lastPartMatch:
		key.field, key.fit = ignored, noMatch
	case key.fit == noMatch && parent != nil:
		if _, fit := b.names.find(item.key); fit > lastPartMatch {
			key.fit = lastPartMatch
		}
	}
	switch {
	case key.field >= 0 && b.guesses[key.field] != nil:
		return nil, b.rivalry(key, b.guesses[key.field])
	case key.field == ignored && b.byPosition:
		return nil, newProblem("sample-data.new-key", "key", key.path)
	case key.field != ignored || len(b.all) < maxKeys:
		// The copies let go of the piece of the file that the key came in.
		key.path = strings.Clone(key.path)
		level[strings.Clone(item.key)], b.all = key, append(b.all, key)
	}
	return key, nil
}

// take gives a field its value. Two spellings of a name share a field until one object has both, and then the closer has it.
func (b *keyBinding) take(key *boundKey, item *node) *problem {
	field, other := key.field, b.foundBy[key.field]
	switch {
	case other == nil:
	case other == key:
		if b.found[field].text != item.text {
			return newProblem("sample-data.key-twice", "key", key.path)
		}
	case key.fit > other.fit && !other.used:
		other.field = ignored
	case key.fit <= other.fit && !key.used:
		key.field = ignored
		return nil
	default:
		return b.rivalry(key, other)
	}
	b.found[field], b.foundBy[field] = item, key
	return nil
}

func (b *keyBinding) rivalry(key, other *boundKey) *problem {
	return newProblem("sample-data.rival-keys", "key", key.path, "other", other.path, "field", b.fields[key.field].name)
}

// unusedKeys returns the keys of which no field takes anything, those inside the fields' own values included.
func (b *keyBinding) unusedKeys(prefix string) []string {
	needed := map[*boundKey]bool{nil: true}
	for _, key := range b.all {
		for above := key; key.field != ignored && above != nil; above = above.parent {
			needed[above] = true
		}
	}
	var unused []string
	for _, key := range b.all {
		if !needed[key] && needed[key.parent] && (key.parent == nil || key.parent.field == ignored) {
			unused = append(unused, prefix+key.path)
		}
	}
	for i := range b.fields {
		inner := &b.fields[i]
		for inner.item != nil {
			inner = inner.item
		}
		if inner.parts != nil {
			unused = append(unused, inner.parts.unusedKeys(prefix+b.fields[i].name+".")...)
		}
	}
	return unused
}
