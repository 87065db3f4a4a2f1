package format

import (
	"strconv"

	"tableplay/core/internal/data/jsonpath"
	"tableplay/core/types"
)

// Key is a part of a message that could fill a column: a key of JSON, a cell of CSV, or all of a raw message.
type Key struct {
	// Name is a cell's number, and Example the start of the value.
	Name, Example string
	// Column is the physical column that takes it. Without one, Resembles may name the column that was meant.
	Column, Resembles string
}

// Keys returns the parts of the current message.
func (r *Report) Keys() []Key {
	var keys []Key
	columns := r.table.Columns
	switch r.use.syntax {
	case jsonSyntax:
		object, found := r.rowDocument().(jsonpath.Object)
		if !found && r.use.envelope != nil { // A deleted row may stand only under the key for before.
			object, _ = r.documentUnder(r.use.envelope.before).(jsonpath.Object)
		}
		for _, m := range object {
			key := Key{Name: m.Key, Example: excerpt(jsonpath.Writer{}.Write(m.Value))}
			for _, column := range columns {
				if column.Name == m.Key {
					key.Column = column.Name
				} else if sameName(column.Name, m.Key) {
					key.Resembles = column.Name
				}
			}
			keys = append(keys, key)
		}
	case csvSyntax:
		reader := csvReader{dialect: r.use.dialect()}
		reader.start(r.message)
		_ = reader.readRecord(len(r.message) + 1) // The cells before a fault are worth showing.
		for i, cell := range reader.cells {
			keys = append(keys, Key{Name: "#" + strconv.Itoa(i+1), Example: excerpt(cell), Column: nameAt(columns, i)})
		}
	default:
		keys = []Key{{Name: "#1", Example: excerpt(r.message), Column: nameAt(columns, 0)}}
	}
	return keys
}

func nameAt(columns []types.Field, i int) string {
	if i >= len(columns) {
		return ""
	}
	return columns[i].Name
}
