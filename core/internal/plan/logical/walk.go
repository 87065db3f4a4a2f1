package logical

// Walk visits each table operation and each stream that a table is made from, once.
func Walk(table Node, visitTable func(Node), visitStream func(*Stream)) {
	seen := map[any]bool{}
	for queue := []any{table}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		switch part := queue[0].(type) {
		case *Stream:
			visitStream(part)
			if from, ok := part.Op.(*FromTable); ok {
				queue = append(queue, from.Sink.Input)
			}
			for _, input := range part.Inputs {
				queue = append(queue, input)
			}
		case Node:
			visitTable(part)
			if scan, ok := part.(*Scan); ok {
				queue = append(queue, scan.Stream)
			}
			for _, input := range part.Info().Inputs {
				queue = append(queue, input)
			}
		}
	}
}

// IsEndless reports whether any of the sources that a stream is made from is known not to end.
func (s *Stream) IsEndless() (endless bool) {
	Walk(&Scan{Stream: s}, func(Node) {}, func(part *Stream) {
		source, ok := part.Op.(*Source)
		endless = endless || ok && source.Boundedness == Endless
	})
	return endless
}
