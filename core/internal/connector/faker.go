package connector

import (
	"tableplay/core/internal/connector/generate"
	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/lists"
	"tableplay/core/types"
)

// fakeRows follows the options of the faker connector, which is no part of Flink and so is not checked. The result is
// nil unless each column has an expression.
func (c *checker) fakeRows() *generate.Rows {
	complete := len(c.physical()) == len(c.Columns)
	var field func(path string, t *types.Type) generate.Field
	field = func(path string, t *types.Type) generate.Field {
		var made generate.Field
		switch length := int(max(c.integer(path+".length", 1), 0)); t.Root {
		case types.Row:
			made = generate.Row(lists.Map(t.Fields, func(f types.Field) generate.Field { return field(path+"."+f.Name, f.Type) }))
		case types.Array:
			made = generate.Array(c.fake(path, t.Elem, &complete), length)
		case types.Multiset:
			made = generate.Map(c.fake(path, t.Elem, &complete), generate.Integers(1, 1), length)
		case types.Map:
			made = generate.Map(c.fake(path+".key", t.Key, &complete), c.fake(path+".value", t.Elem, &complete), length)
		default:
			made = c.fake(path, t, &complete)
		}
		return made.OrNull(c.float(path+".null-rate", 0))
	}
	rows := &generate.Rows{Count: c.integer(rowCount, generate.Endless), PerSecond: max(c.integer(rowRate, usualRate), 1)}
	rows.Fields = lists.Map(c.physical(), func(f types.Field) generate.Field { return field("fields."+f.Name, f.Type) })
	if !complete {
		return nil
	}
	if rows.Count < 0 {
		rows.Count = generate.Endless
	}
	return rows
}

func (c *checker) fake(path string, t *types.Type, complete *bool) generate.Field {
	key := path + ".expression"
	*complete = *complete && c.Options.has(key) && !c.Options.isUnseen(key)
	return generate.Fake(c.text(key), t, cast.Rules{Release: c.Release})
}
