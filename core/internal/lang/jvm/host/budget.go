package host

import (
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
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
