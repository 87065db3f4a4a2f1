package format

import (
	"tableplay/core/types"
)

// part is a place in the type of a message: the message itself, a column, a field of a row, or the items of a collection.
type part struct {
	name string
	t    *types.Type
	// path and column are a finding's Field and Column. The parts of an envelope have no path.
	path   string
	column int
	// slot is the position in the row that holds the part. Fields may be fewer than the type's, if some are not read.
	slot   int
	fields []*part
	byName map[string]*part
	items  *part
	// sparse says that it is usual for the row's keys to be missing.
	sparse bool
}

// newPart describes a type and all that is in it.
func newPart(name string, t *types.Type, path string, column int) *part {
	p := &part{name: name, t: t, path: path, column: column}
	switch t.Root {
	case types.Row:
		for slot, field := range t.Fields {
			p.add(newPart(field.Name, field.Type, path+"."+field.Name, column), slot)
		}
	case types.Array, types.Map:
		p.items = newPart(name, t.Elem, path, column)
	case types.Multiset:
		p.items = newPart(name, types.Of(types.Integer), path, column)
	}
	return p
}

// rowPart describes the physical columns, of which only some may be read.
func rowPart(name string, columns []types.Field, read []int) *part {
	p := &part{name: name, t: types.RowOf(columns...)}
	for _, slot := range read {
		p.add(newPart(columns[slot].Name, columns[slot].Type, columns[slot].Name, slot), slot)
	}
	return p
}

func (p *part) add(field *part, slot int) {
	if p.byName == nil {
		p.byName = map[string]*part{}
	}
	field.slot, p.fields, p.byName[field.name] = slot, append(p.fields, field), field
}

func (p *part) holds(root types.Root) bool {
	for _, field := range p.fields {
		if field.holds(root) {
			return true
		}
	}
	return p.t.Root == root || p.items != nil && p.items.holds(root)
}

func (p *part) finding(trouble Trouble, text string) Finding {
	return Finding{Trouble: trouble, Field: p.path, Type: p.t, Column: p.column, Text: text}
}

// blame makes a fault one of this part's value.
func (p *part) blame(fault *Fault, s scalar) *Fault {
	if fault != nil && fault.Trouble == BadValue && fault.Type == nil {
		fault.Finding = p.finding(BadValue, s.text)
		fault.Quoted = s.kind == stringToken
	}
	return fault
}
