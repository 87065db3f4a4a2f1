package core

import "tableplay/core/plan"

// walkPlan visits each table operation and each stream that a table is made from, once.
func walkPlan(table plan.Node, visitTable func(plan.Node), visitStream func(*plan.Stream)) {
	seen := map[any]bool{}
	for queue := []any{table}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		switch part := queue[0].(type) {
		case *plan.Stream:
			visitStream(part)
			if from, ok := part.Op.(*plan.FromTable); ok {
				queue = append(queue, from.Sink.Input)
			}
			for _, input := range part.Inputs {
				queue = append(queue, input)
			}
		case plan.Node:
			visitTable(part)
			if scan, ok := part.(*plan.Scan); ok {
				queue = append(queue, scan.Stream)
			}
			for _, input := range part.Info().Inputs {
				queue = append(queue, input)
			}
		}
	}
}

// limitSources makes each of a table's sources end after so many records.
func limitSources(table plan.Node, records int) {
	walkPlan(table, func(plan.Node) {}, func(stream *plan.Stream) {
		if origin, ok := stream.Op.(*plan.Source); ok {
			open := origin.Open
			origin.Open = func() (plan.Reader, error) {
				reader, err := open()
				return &shortReader{reader, records}, err
			}
		}
	})
}

type shortReader struct {
	plan.Reader
	left int
}

func (r *shortReader) Next(into *plan.Element) (bool, error) {
	if r.left--; r.left < 0 {
		return false, nil
	}
	return r.Reader.Next(into)
}
