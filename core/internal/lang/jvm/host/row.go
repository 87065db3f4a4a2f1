package host

import (
	"tableplay/core/internal/data/value"
	"tableplay/core/release"
)

// NewRow returns a Row that prints as the job's release prints it.
func (m *Machine) NewRow(kind value.RowKind, items []Value) *Row {
	return &Row{Kind: kind, Items: items, Bare: !m.Job.Has(release.RowKindInToString)}
}

// RowKindNames are the constants of RowKind, in the order of [value.RowKind].
var RowKindNames = [...]string{"INSERT", "UPDATE_BEFORE", "UPDATE_AFTER", "DELETE"}

// RowKind returns a constant of Flink's RowKind. Its Ordinal is the kind.
func RowKind(kind value.RowKind) Enum {
	return Enum{Class: RowKindClass, Name: RowKindNames[kind], Ordinal: int(kind)}
}
