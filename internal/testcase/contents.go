package testcase

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core"
	"tableplay/core/api"
)

// contentsOf returns a result's changelog, or else the rows that it leaves, which have no kind.
func contentsOf(seen *core.Observation, asChangelog bool) (rows []api.Change) {
	for _, part := range seen.Parts {
		if asChangelog {
			rows = append(rows, part.Changes...)
			continue
		}
		if part.Overwrites {
			written := map[string]bool{"": true}
			for _, change := range part.Changes {
				written[keyOf(change.Values, part.Partition)] = true
			}
			rows = slices.DeleteFunc(rows, func(old api.Change) bool { return written[keyOf(old.Values, part.Partition)] })
		}
		if seen.Key != nil {
			rows = finalRows(append(rows, part.Changes...), seen.Key, true)
		} else {
			rows = append(rows, finalRows(part.Changes, part.Key, part.Key != nil)...)
		}
	}
	return rows
}

// finalRows applies a changelog. Unless it is keyed, a row is known by all its values, and may be there several times.
func finalRows(changes []api.Change, key []int, keyed bool) (rows []api.Change) {
	places := map[string][]int{}
	for _, change := range changes {
		id := joined(change.Values)
		if keyed {
			id = keyOf(change.Values, key)
		}
		known, adds := places[id], !strings.HasPrefix(change.Kind, "-")
		switch {
		case adds && keyed && len(known) > 0:
			rows[known[0]].Values = change.Values
		case adds:
			places[id], rows = append(known, len(rows)), append(rows, api.Change{Values: change.Values})
		case len(known) > 0:
			rows[known[len(known)-1]].Values = nil
			if !keyed {
				places[id] = known[:len(known)-1]
			}
		}
	}
	return slices.DeleteFunc(rows, func(row api.Change) bool { return row.Values == nil })
}

func keyOf(values []*string, columns []int) string {
	picked := make([]*string, len(columns))
	for i, column := range columns {
		picked[i] = values[column]
	}
	return joined(picked)
}

// joined returns a text that is the same only for the same values.
func joined(values []*string) string {
	var key []byte
	for _, text := range values {
		if text != nil {
			key = append(append(strconv.AppendInt(key, int64(len(*text)), 10), ':'), *text...)
		}
		key = append(key, ',')
	}
	return string(key)
}
