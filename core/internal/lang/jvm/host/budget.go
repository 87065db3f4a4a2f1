package host

import (
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/grammar/source"
)

// What one unit of the job's budget pays for, and what an item of a collection takes in memory.
const (
	bytesPerUnit = 32
	itemsPerUnit = 4
	itemBytes    = 16
)

// Spend takes units from the job's budget.
func (m *Machine) Spend(units int) error {
	if !m.Job.Budget.Spend(units) {
		return limit.Exhausted()
	}
	return nil
}

// Allocate accounts for a string or an array of about so many bytes.
func (m *Machine) Allocate(bytes int64) error {
	if bytes > limit.ValueBytes {
		return limit.ValueTooLarge()
	}
	return m.Spend(int(bytes / bytesPerUnit))
}

// AllocateItems accounts for an array, a list or a row of so many items.
func (m *Machine) AllocateItems(count int64) error { return m.Allocate(min(count, 1<<32) * itemBytes) }

// Weigh returns the units that it takes to read a string or a collection through.
func Weigh(v Value) int {
	switch v := v.(type) {
	case *Map:
		return v.Len()
	case *Row:
		return len(v.Items) / itemsPerUnit
	}
	items, _ := Items(v)
	text, _ := Text(v)
	return len(items)/itemsPerUnit + len(text)/bytesPerUnit
}

// Nearest is [diag.Nearest], counted as work, since a loop may misspell a name at every turn.
func (m *Machine) Nearest(name string, candidates []string) string {
	const unitsPerCandidate = 4
	m.Job.Budget.Spend(len(candidates) * unitsPerCandidate)
	return diag.Nearest(name, candidates)
}

// Lend opens the budget's loan for a call of one of the program's functions, and reports whether to settle it.
func (m *Machine) Lend(args []Value) bool {
	const deepest = 3
	return m.Phase == Running && m.Job.Budget.Lend(textBytes(args, deepest))
}

// textBytes returns about how much there is to read in some values. An element of a collection counts as a character.
func textBytes(values []Value, depth int) int {
	const mostLookedInto = 64
	bytes := len(values)
	for _, v := range values[:min(len(values), mostLookedInto)] {
		var parts []Value
		switch v := v.(type) {
		case string:
			bytes += len(v)
		case *source.Mapped:
			bytes += len(v.Text)
		case *Map:
			bytes += v.Len()
		case *Tuple:
			parts = v.Items
		case *Row:
			parts = v.Items
		case *List:
			parts = v.Items
		case *Array:
			parts = v.Items
		case Instance:
			parts = v.Values()
		}
		if depth > 0 && parts != nil {
			bytes += textBytes(parts, depth-1)
		}
	}
	return bytes
}
