package core

import "tableplay/core/internal/plan/logical"

// walkPlan visits each table operation and each stream that a table is made from, once.
func walkPlan(table logical.Node, visitTable func(logical.Node), visitStream func(*logical.Stream)) {
	seen := map[any]bool{}
	for queue := []any{table}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		switch part := queue[0].(type) {
		case *logical.Stream:
			visitStream(part)
			if from, ok := part.Op.(*logical.FromTable); ok {
				queue = append(queue, from.Sink.Input)
			}
			for _, input := range part.Inputs {
				queue = append(queue, input)
			}
		case logical.Node:
			visitTable(part)
			if scan, ok := part.(*logical.Scan); ok {
				queue = append(queue, scan.Stream)
			}
			for _, input := range part.Info().Inputs {
				queue = append(queue, input)
			}
		}
	}
}

// limitSources makes each of a table's sources end after so many records.
func limitSources(table logical.Node, records int) {
	walkPlan(table, func(logical.Node) {}, func(stream *logical.Stream) {
		if origin, ok := stream.Op.(*logical.Source); ok {
			open := origin.Open
			origin.Open = func() (logical.Reader, error) {
				reader, err := open()
				return &shortReader{reader, records}, err
			}
		}
	})
}

type shortReader struct {
	logical.Reader
	left int
}

func (r *shortReader) Next(into *logical.Element) (bool, error) {
	if r.left--; r.left < 0 {
		return false, nil
	}
	return r.Reader.Next(into)
}
