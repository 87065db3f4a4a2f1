package exec

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/types"
)

// identity is the columns by which a held row is recognised when it is replaced or withdrawn.
type identity struct{ columns []int }

// wholeRow goes by the columns that sameRow compares.
func wholeRow(columns []types.Field) *identity {
	id := &identity{}
	for i, column := range columns {
		if column.Type.Attribute != types.Proctime {
			id.columns = append(id.columns, i)
		}
	}
	return id
}

func (id *identity) Same(a, b held) bool { return sameKey(a.row, b.row, id.columns) }

func (id *identity) AppendKey(key []byte, h held) []byte {
	for _, i := range id.columns {
		key = value.AppendKey(key, h.row[i])
	}
	return key
}

// sameRow compares rows as Flink holds them, without their processing time.
func sameRow(a, b value.Row, columns []types.Field) bool {
	for i := range a {
		if !value.Equal(a[i], b[i]) && columns[i].Type.Attribute != types.Proctime {
			return false
		}
	}
	return true
}

func sameKey(a, b value.Row, key []int) bool {
	for _, i := range key {
		if !value.Equal(a[i], b[i]) {
			return false
		}
	}
	return true
}
