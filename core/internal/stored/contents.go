package stored

import (
	"slices"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/types"
)

// open starts a reading of a table for the job that is running: the data that the request gives, and then what was inserted.
func (s *stores) open(read *catalog.TableRead, need logical.Need) (logical.Reader, error) {
	inserts := s.visible(read.Table, s.job.Running)
	if read.Sample.Expect != nil {
		read.Sample.Expect(need)
	}
	if len(inserts) == 0 {
		return read.Sample.Open()
	}
	c := &contents{table: read.Table, kind: placeOf(read.Table).kind}
	if s.job.Input(read.Stream.Name) != nil {
		if err := c.load(read.Sample); err != nil {
			return nil, err
		}
	}
	for _, insert := range inserts {
		if !insert.Finished {
			continue
		}
		t := transfer{job: s.job, writer: insert.Target, reader: read.Table, kind: c.kind, read: read, need: need}
		added, err := t.carry(insert.Changes, len(c.changes))
		if err == nil {
			err = c.write(insert, added)
		}
		if err != nil {
			return nil, diag.AsFailure(err).At(read.Table.Range)
		}
	}
	if len(c.changes) == 0 && c.kind == files && !inserts[0].Overwrite {
		s.job.Note(diag.Warn(inserts[0].Sink.Range, "empty-insert", "table", inserts[0].Into[2]))
	}
	return c, nil
}

// contents is what a place holds, as rows of the table that reads it.
type contents struct {
	table *catalog.Definition
	kind  placeKind
	// changes has one without a row where a database's row was deleted.
	changes []catalog.Change
}

// Next implements [logical.Reader].
func (c *contents) Next(into *logical.Element) (bool, error) {
	for len(c.changes) > 0 {
		next := c.changes[0]
		c.changes = c.changes[1:]
		if next.Row != nil {
			*into = logical.Element{Value: value.List(next.Row), Kind: next.Kind}
			return true, nil
		}
	}
	return false, nil
}

func (c *contents) load(sample *logical.Source) error {
	reader, err := sample.Open()
	for more := err == nil; more; {
		var element logical.Element
		if more, err = reader.Next(&element); err != nil || !more {
			break
		}
		if len(c.changes) == MostRows {
			return tooManyRows(c.table)
		}
		c.changes = append(c.changes, catalog.Change{Kind: element.Kind, Row: value.Keep(element.Value.List())})
	}
	return err
}

func (c *contents) write(insert *catalog.Submission, added []catalog.Change) error {
	if insert.Overwrite {
		partitions, err := c.positions(insert.Target.PartitionKeys)
		if err != nil {
			return err
		}
		c.clear(partitions, added)
	}
	if c.kind != database {
		c.changes = append(c.changes, added...)
		return nil
	}
	key, err := c.positions(insert.Target.KeyColumns())
	c.merge(key, added)
	return err
}

// positions finds the writer's key or partition columns among the reader's.
func (c *contents) positions(names []string) ([]int, error) {
	found := lists.Map(names, func(name string) int { return types.IndexOf(c.table.Stored, name) })
	if i := slices.Index(found, -1); i >= 0 {
		return nil, diag.Unsupported("reading back rows without their column %s", names[i])
	}
	return found, nil
}

// clear drops what an overwrite replaces: the partitions that it writes rows to, or else everything.
func (c *contents) clear(partitionColumns []int, added []catalog.Change) {
	written := map[string]bool{"": true}
	for _, change := range added {
		written[keyOf(change.Row, partitionColumns)] = true
	}
	c.changes = slices.DeleteFunc(c.changes, func(old catalog.Change) bool {
		return old.Row == nil || written[keyOf(old.Row, partitionColumns)]
	})
}

// merge applies changes to a database's table. A row that is updated keeps its place. Without a key, rows are known by all their values.
func (c *contents) merge(key []int, changes []catalog.Change) {
	keyed := len(key) > 0
	if !keyed {
		key = lists.Span(0, len(c.table.Stored))
	}
	places := map[string][]int{}
	for i, old := range c.changes {
		if old.Row != nil {
			id := keyOf(old.Row, key)
			places[id] = append(places[id], i)
		}
	}
	for _, change := range changes {
		id := keyOf(change.Row, key)
		switch known := places[id]; {
		case change.Kind.Adds() && keyed && len(known) > 0:
			c.changes[known[0]].Row = change.Row
		case change.Kind.Adds():
			places[id] = append(known, len(c.changes))
			c.changes = append(c.changes, catalog.Change{Kind: value.Insert, Row: change.Row})
		case len(known) > 0:
			c.changes[known[0]].Row = nil
			if !keyed {
				places[id] = known[1:]
			}
		}
	}
}

func keyOf(row value.Row, columns []int) string {
	var key []byte
	for _, i := range columns {
		key = value.AppendKey(key, row[i])
	}
	return string(key)
}
