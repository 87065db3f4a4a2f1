package value

// Row is the values of a table's columns.
type Row = []Value

// RowKind is what a change does to a table.
type RowKind uint8

// The row kinds.
const (
	Insert RowKind = iota
	UpdateBefore
	UpdateAfter
	Delete
)

func (k RowKind) String() string { return [...]string{"+I", "-U", "+U", "-D"}[k] }

// Adds reports whether a change of this kind puts its row in the table, rather than withdrawing it.
func (k RowKind) Adds() bool { return k == Insert || k == UpdateAfter }
