package sample

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/plan/logical"
)

// A generator learns from a stream's first records and from its latest.
const (
	firstModels  = 200
	latestModels = 32
)

// generator makes up live records. Each is one that the stream has had, with another key and a later time, so its
// other values are ones that the program expects.
type generator struct {
	data   *data
	seen   int
	models []model
	// newest is the latest event time so far, or NoTime.
	newest int64
}

// model is a record that the stream has had.
type model struct {
	value value.Value
	// time is its event time or, in a job without one, the first time that it holds.
	time   int64
	pieces []piece
}

func (d *data) newGenerator() logical.Generator { return &generator{data: d, newest: logical.NoTime} }

// See implements [logical.Generator].
func (g *generator) See(record logical.Element, timestamp int64) {
	g.newest = max(g.newest, timestamp)
	if !record.Kind.Adds() || record.Value.IsNull() {
		return
	}
	seen := model{value: record.Value, time: timestamp}
	if seen.value.Kind() == value.ListKind {
		seen.value = value.List(slices.Clone(seen.value.List()))
	}
	if len(g.models) < firstModels+latestModels {
		g.models = append(g.models, seen)
	} else {
		g.models[firstModels+g.seen%latestModels] = seen
	}
	g.seen++
}

// Starters implements [logical.Generator].
func (g *generator) Starters() []string {
	if g.seen > 0 {
		return nil
	}
	spec := g.data.spec
	if spec.MakeUp != nil {
		spec.MakeUp(&spec)
	}
	spec.Type = g.data.element
	text := spec.Fallback
	if text == "" {
		text = makeUp(g.data.program, spec)
	}
	madeUp := newData(g.data.session, g.data.program, spec, &api.StreamInput{Text: text})
	madeUp.sniff()
	reader, err := madeUp.open()
	var starters []string
	for more := err == nil; more && len(starters) < madeUpRecords; {
		var record logical.Element
		if more, _ = reader.Next(&record); more {
			starters = append(starters, join(g.data.takeApart(record.Value)))
		}
	}
	return starters
}

// Make implements [logical.Generator].
func (g *generator) Make(wanted api.Generate, watermark int64, random *rand.Rand) []string {
	if len(g.models) == 0 {
		return nil
	}
	for i := range g.models {
		g.models[i].pieces = g.data.takeApart(g.models[i].value)
	}
	units := timeUnits(g.models)
	models, step := timedModels(g.models, units)
	newest := max(g.newest, watermark)
	for _, m := range models {
		newest = max(newest, m.time)
	}
	keyColumn, keys := keysOf(g.models, units, wanted.Keys)

	records := make([]string, wanted.Count)
	for i := range records {
		m := models[random.IntN(len(models))]
		var shift int64
		if step > 0 {
			// The least number of whole steps that takes the record past the newest.
			shift = ((newest-m.time)/step + 1) * step
			if wanted.Disorder > 0 && random.IntN(3) == 0 {
				shift -= step + int64(1+random.IntN(wanted.Disorder))*1000/step*step
			}
			newest = max(newest, m.time+shift)
		}
		pieces := slices.Clone(m.pieces)
		for k, p := range pieces {
			if p.column == keyColumn && len(keys) > 0 {
				pieces[k].text = keys[random.IntN(len(keys))]
			} else {
				pieces[k].text = p.later(shift, units[p.column])
			}
		}
		records[i] = join(pieces)
	}
	return records
}

// keysOf picks the first column that holds words or is named as an identifier. It returns so many of that column's
// values, and invents those that are lacking.
func keysOf(models []model, timeUnits map[string]int64, count int) (column string, keys []string) {
	at := slices.IndexFunc(models[0].pieces, func(p piece) bool {
		isID := inventor{words: splitWords(p.column)}.named("id", "key", "uid", "user")
		return p.kind == wordPiece || p.kind == integerPiece && timeUnits[p.column] == 0 && isID
	})
	if at < 0 {
		return "", nil
	}
	key := models[0].pieces[at]
	add := func(text string) {
		if len(keys) < count && !slices.Contains(keys, text) {
			keys = append(keys, text)
		}
	}
	for _, m := range models {
		for _, p := range m.pieces {
			if p.column == key.column && p.kind == key.kind {
				add(p.text)
			}
		}
	}
	// After sensor_1 comes sensor_2, and after tea comes tea2.
	stem := strings.TrimRight(key.text, "0123456789")
	for n := 2; len(keys) < count; n++ {
		add(stem + strconv.Itoa(n))
	}
	return key.column, keys
}
