package stored

import (
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
)

// transfer makes the rows that one table is given into those that a table of the same place reads.
type transfer struct {
	job            *job.Job
	writer, reader *catalog.Definition
	kind           placeKind
	// fill has a function for each stored column of the reader. It gets the written row, and its offset in the place.
	fill []func(written value.Row, offset int) value.Value
}

func newTransfer(j *job.Job, writer *catalog.Definition, read *catalog.TableRead) (*transfer, error) {
	t := &transfer{job: j, writer: writer, reader: read.Table, kind: placeOf(writer).kind}
	written := writer.Written()
	for i, field := range t.reader.Stored {
		wanted := t.reader.Column(field.Name)
		from := slices.IndexFunc(written, func(f types.Field) bool {
			given := writer.Column(f.Name)
			return given.Metadata == wanted.Metadata && given.Key() == wanted.Key()
		})
		switch {
		case from >= 0 && !holdsSameValues(written[from].Type, field.Type):
			return nil, diag.Unsupported("reading back %s, written as %s, as %s", field.Name, written[from].Type, field.Type)
		case from >= 0:
			t.fill = append(t.fill, func(row value.Row, _ int) value.Value { return row[from] })
		case wanted.Metadata:
			t.fill = append(t.fill, t.metadata(read, i))
		default:
			return nil, diag.Unsupported("reading back %s, which %s does not write", field.Name, writer.ID[2])
		}
	}
	return t, nil
}

// holdsSameValues reports whether each value of a type is one of another as it is.
func holdsSameValues(given, wanted *types.Type) bool {
	whole := []types.Root{types.TinyInt, types.SmallInt, types.Integer, types.BigInt}
	switch from := slices.Index(whole, given.Root); {
	case from >= 0:
		return from <= slices.Index(whole, wanted.Root)
	case given.Root == types.Char || given.Root == types.Varchar:
		return wanted.Root == types.Char || wanted.Root == types.Varchar
	case given.Root == types.Timestamp || given.Root == types.TimestampLTZ:
		return given.Root == wanted.Root && given.Precision <= wanted.Precision
	}
	return types.EqualIfNullable(given.WithAttribute(types.Regular), wanted.WithAttribute(types.Regular))
}

// metadata returns what fills a column that the connector supplies. What only a real server could tell is made up.
func (t *transfer) metadata(read *catalog.TableRead, column int) func(value.Row, int) value.Value {
	j, field := t.job, t.reader.Stored[column]
	key := t.reader.Column(field.Name).Key()
	isWhole, isTime := field.Type.Root == types.BigInt || field.Type.Root == types.Integer, field.Type.Root == types.TimestampLTZ || field.Type.Root == types.Timestamp
	if t.kind == topic && key == "topic" && field.Type.Root == types.Varchar {
		return func(value.Row, int) value.Value { return value.String(t.writer.Options["topic"].Value) }
	}
	j.Assume(session.Assumption{
		Kind: api.AssumedRows, Text: diag.Say("stored.metadata", "table", t.reader.ID[2], "column", field.Name),
		Range: t.reader.Column(field.Name).Range, Stream: read.Stream.Name,
	})
	switch {
	case t.kind == topic && key == "offset" && isWhole:
		return func(_ value.Row, offset int) value.Value { return value.Int(int64(offset)) }
	case t.kind == topic && key == "partition" && isWhole:
		return func(value.Row, int) value.Value { return value.Int(0) }
	case isTime:
		return func(_ value.Row, offset int) value.Value { return value.Timestamp(j.Options.Clock+int64(offset), 0) }
	}
	example := value.Null
	var first logical.Element
	if reader, err := read.Sample.Open(); err == nil {
		if found, _ := reader.Next(&first); found {
			example = keep(first.Value.List())[column]
		}
	}
	return func(value.Row, int) value.Value { return example }
}

// carry returns what the reader gets for one change.
func (t *transfer) carry(change catalog.Change, offset int) ([]catalog.Change, error) {
	kind, kept := t.kindRead(change.Kind)
	if !kept {
		return nil, nil
	}
	row := make(value.Row, len(t.fill))
	for i, fill := range t.fill {
		row[i] = fill(change.Row, offset)
	}
	return []catalog.Change{{Kind: kind, Row: row}}, nil
}

// kindRead returns the kind with which a change comes out of the place, if it does. A message tells only whether it adds
// or withdraws a row, and a reader of inserts passes over the empty message that deletes a key.
func (t *transfer) kindRead(written value.RowKind) (kind value.RowKind, kept bool) {
	switch mode := t.reader.Options.SourceMode(len(t.reader.KeyColumns()) > 0); {
	case t.kind == database:
		return written, true
	case !written.Adds():
		return value.Delete, mode != logical.InsertOnly
	case mode == logical.Upsert:
		return value.UpdateAfter, true
	}
	return value.Insert, true
}
