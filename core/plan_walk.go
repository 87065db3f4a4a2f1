package core

import (
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
)

// walkPlan is [logical.Walk], which goes on into the inserts whose rows a table reads back.
func walkPlan(table logical.Node, visitTable func(logical.Node), visitStream func(*logical.Stream)) {
	seen := map[any]bool{}
	for queue := []logical.Node{table}; len(queue) > 0; queue = queue[1:] {
		logical.Walk(queue[0], visitTable, func(stream *logical.Stream) {
			if seen[stream] {
				return
			}
			seen[stream] = true
			visitStream(stream)
			if origin, ok := stream.Op.(*logical.Source); ok {
				for _, writer := range origin.Writers {
					if writer != nil && !seen[writer] {
						seen[writer], queue = true, append(queue, writer.Input)
					}
				}
			}
		})
	}
}

// limitSources makes each source of the job's tables end after so many records, and sets reached if one had more.
func limitSources(j *job.Job, records int, reached *bool) {
	all := &logical.Project{}
	for _, table := range j.Tables {
		if table.Node != nil {
			all.Inputs = append(all.Inputs, table.Node)
		}
	}
	logical.Walk(all, func(logical.Node) {}, func(stream *logical.Stream) {
		if origin, ok := stream.Op.(*logical.Source); ok {
			open := origin.Open
			origin.Open = func() (logical.Reader, error) {
				reader, err := open()
				return &shortReader{reader, records, reached}, err
			}
		}
	})
}

type shortReader struct {
	logical.Reader
	left    int
	reached *bool
}

func (r *shortReader) Next(into *logical.Element) (bool, error) {
	if r.left--; r.left < 0 {
		*r.reached = true
		return false, nil
	}
	return r.Reader.Next(into)
}
