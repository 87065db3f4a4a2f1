package sample

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"

	"tableplay/core/api"
	"tableplay/core/internal/connector/generate"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
)

// generated is a table whose connector makes its own rows.
type generated struct {
	*generate.Rows
	job  *job.Job
	spec Spec
	row  generate.Field
	// count is how many rows are given here.
	count int64
}

// bindGenerated is [Bind] for such a table. Its box shows the first rows, and the job reads them all.
func bindGenerated(j *job.Job, spec Spec, rows *generate.Rows) (*logical.Stream, error) {
	g := &generated{Rows: rows, job: j, spec: spec, row: generate.Row(rows.Fields), count: rows.Count}
	cut := generate.TooLong(rows.Count, rows.PerSecond)
	if cut {
		g.count = generate.SampleRows
	}
	spec.Fallback = g.text()
	stream, err := Bind(j, spec)
	if err != nil {
		return nil, err
	}
	source := stream.Op.(*logical.Source)
	source.Open, source.Computed, source.Replace = g.open, true, nil
	source.Random = g.row.Random
	source.Demand = func(wanted int64) {
		if !generate.TooLong(wanted, wanted+1) {
			g.count = max(g.count, min(wanted, rows.Count))
		}
	}
	why := diag.Say("connector.random", "stream", spec.Name)
	switch {
	case rows.Count == generate.Endless:
		why = diag.Say("connector.endless", "stream", spec.Name, "count", g.count)
	case cut:
		why = diag.Say("connector.long", "stream", spec.Name, "count", g.count, "all", rows.Count)
	case !g.row.Random || g.count == 0:
		j.Streams[len(j.Streams)-1].Origin = api.InlineData
		return stream, nil
	}
	j.Assume(session.Assumption{Kind: api.AssumedRows, Text: why, Stream: spec.Name, Range: spec.Range})
	return stream, nil
}

func (g *generated) open() (logical.Reader, error) {
	failure := g.Failure
	if g.count > 0 {
		failure = cmp.Or(failure, g.row.Failure)
	}
	if failure == nil && g.row.Size > limit.ValueBytes {
		failure = limit.ValueTooLarge()
	}
	if failure != nil {
		return nil, failure.At(g.spec.Range)
	}
	name := fnv.New64a()
	_, _ = name.Write([]byte(g.spec.Name))
	options := g.job.Options
	// The last row is made at the job's clock, so that none is from the future.
	start := options.Clock - (g.count-1)/g.PerSecond*1000
	return &generatedReader{g, max(start, min(options.Clock, 0)), generate.Draw{Rand: rand.New(rand.NewPCG(uint64(options.Seed), name.Sum64()))}}, nil
}

type generatedReader struct {
	*generated
	start int64
	draw  generate.Draw
}

// Next implements [logical.Reader].
func (r *generatedReader) Next(into *logical.Element) (bool, error) {
	const bytesPerUnit = 16
	if r.draw.Row >= r.count {
		return false, nil
	}
	if !r.job.Budget.Spend(int(r.row.Size) / bytesPerUnit) {
		return false, limit.Exhausted()
	}
	r.draw.Now = r.start + r.draw.Row/r.PerSecond*1000
	*into = logical.Element{Value: r.row.Make(&r.draw)}
	r.draw.Row++
	return true, nil
}

// text writes the first rows as data that can be edited.
func (g *generated) text() string {
	const mostBytes = 256 << 10
	most := madeUpRecords
	if g.job.Request.Detail {
		most = 1000
	}
	var records []value.Value
	reader, err := g.open()
	for more := err == nil; more && len(records) < most && float64(len(records)+1)*g.row.Size < mostBytes; {
		var record logical.Element
		if more, _ = reader.Next(&record); more {
			records = append(records, record.Value)
		}
	}
	return recordsText(g.job, g.spec, records)
}
