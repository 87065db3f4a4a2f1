package sample

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
)

// members finds the parts of one record for the fields of a type.
type members struct {
	record *node
	of     *typeinfo.Type
	order  []string
	// Once a name has been missed, byName is set if another fits, and otherwise positions holds each field's item.
	byName    bool
	positions []int
}

// at returns the part for field i, or nil. It goes by name, and by position where no name fits.
func (m *members) at(i int) *node {
	record, fields := m.record, m.of.Fields
	if record.kind == '{' && m.positions == nil {
		if found := findKey(record, fields[i].Name); found != nil {
			return found
		}
		m.byName = m.byName || len(record.items) != len(fields) ||
			slices.ContainsFunc(fields, func(field typeinfo.Field) bool { return findKey(record, field.Name) != nil })
		if m.byName {
			return nil
		}
	}
	if m.positions == nil {
		m.positions = make([]int, len(fields))
		for position, field := range writtenOrder(m.of, m.order) {
			m.positions[field] = position
		}
	}
	if position := m.positions[i]; position < len(record.items) {
		return &record.items[position]
	}
	return nil
}

// searchedKeys is the most keys that are quicker to walk through than to index.
const searchedKeys = 32

// keyIndex holds the first position of each key of a wide object: as written, and folded once a name has been missed.
type keyIndex struct{ exact, folded map[string]int }

func positionsOf(object *node, spell func(string) string) map[string]int {
	positions := make(map[string]int, len(object.items))
	for i := len(object.items) - 1; i >= 0; i-- {
		positions[spell(object.items[i].key)] = i
	}
	return positions
}

func (n *node) indexed() *keyIndex {
	if n.index == nil {
		n.index = &keyIndex{exact: positionsOf(n, func(key string) string { return key })}
	}
	return n.index
}

// findKey looks for a name as it is, then in another spelling, then inside nested objects.
func findKey(object *node, name string) *node {
	if len(object.items) <= searchedKeys {
		for i := range object.items {
			if object.items[i].key == name {
				return &object.items[i]
			}
		}
	} else if i, found := object.indexed().exact[name]; found {
		return &object.items[i]
	}
	return findFolded(object, fold(name))
}

func findFolded(object *node, name string) *node {
	if len(object.items) <= searchedKeys {
		for i := range object.items {
			if fold(object.items[i].key) == name {
				return &object.items[i]
			}
		}
	} else {
		index := object.indexed()
		if index.folded == nil {
			index.folded = positionsOf(object, fold)
		}
		if i, found := index.folded[name]; found {
			return &object.items[i]
		}
	}
	for i := range object.items {
		if inner := &object.items[i]; inner.kind == '{' {
			if found := findFolded(inner, strings.TrimPrefix(name, fold(inner.key))); found != nil {
				return found
			}
		}
	}
	return nil
}
