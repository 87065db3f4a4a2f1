package exec

import (
	"fmt"
	"slices"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// place is where the user wrote the step's operation.
func (s *step) place() source.Range {
	switch {
	case s.node != nil:
		return s.node.Range
	case s.stream != nil:
		return s.stream.Range
	}
	return s.sink.Range
}

// columns describes what the step emits. A stream's elements stand field by field.
func (s *step) columns() []types.Field {
	switch {
	case s.node != nil:
		return s.node.Columns
	case s.sink != nil:
		return s.sink.Input.Info().Columns
	case s.fields == nil:
		s.fields = elementColumns(s.stream.Type)
	}
	return s.fields
}

func elementColumns(element *typeinfo.Type) []types.Field {
	if element == nil {
		return []types.Field{}
	}
	if !element.IsComposite() {
		return []types.Field{{Name: "value", Type: shownAs(element)}}
	}
	columns := make([]types.Field, len(element.Fields))
	for i, field := range element.Fields {
		columns[i] = types.Field{Name: field.Name, Type: shownAs(field.Type)}
	}
	return columns
}

// shownAs returns a table type by which a stream's value can be printed.
func shownAs(t *typeinfo.Type) *types.Type {
	if t.IsComposite() {
		return types.RowOf(elementColumns(t)...)
	}
	return t.ColumnType()
}

func keyColumns(keys []*typed.Expr) []types.Field {
	return lists.Map(keys, func(key *typed.Expr) types.Field { return types.Field{Name: key.Name, Type: key.Type} })
}

func (r *run) describeSteps() []api.Step {
	steps := make([]api.Step, len(r.steps))
	for i, s := range r.steps {
		described := api.Step{ID: i, Range: s.place(), Emitted: s.emitted, Schema: []api.Column{}}
		for _, input := range s.inputs {
			described.Inputs = append(described.Inputs, input.id)
		}
		for _, column := range s.columns() {
			described.Schema = append(described.Schema, api.Column{Name: column.Name, Type: column.Type.Summary(r.job.Release)})
		}
		switch {
		case s.node != nil:
			described.Kind, described.Label, described.Updates = tableStepKind(s.node.Op), s.node.Label, s.node.Updates()
			name, line := explain.Step(r.job.Session, s.node)
			described.Operator = line
			if s.node.Added || s.node.Label == "" {
				described.Label = name
			}
		case s.stream != nil:
			described.Kind, described.Label = streamStepKind(s.stream.Op), s.stream.Label
			if source, ok := s.stream.Op.(*logical.Source); ok {
				described.Stream = source.Name
			}
		default:
			described.Kind, described.Label, described.Updates = "sink", r.job.Say("running.result"), s.inputs[0].node.Updates()
		}
		steps[i] = described
	}
	return steps
}

func streamStepKind(op logical.StreamOp) string {
	switch op.(type) {
	case *logical.Source:
		return "source"
	case *logical.Watermarks:
		return "watermarks"
	case *logical.Union:
		return "union"
	}
	return "map"
}

func tableStepKind(op physical.Operator) string {
	switch op.(type) {
	case *physical.Scan:
		return "scan"
	case *physical.Values:
		return "source"
	case *physical.WatermarkAssigner:
		return "watermarks"
	case *physical.Union:
		return "union"
	case *physical.GroupAggregate, *physical.OverAggregate:
		return "aggregate"
	case *physical.WindowAggregate, *physical.WindowTableFunction, *physical.WindowRank:
		return "window"
	case *physical.Rank, *physical.Deduplicate, *physical.TemporalSort:
		return "rank"
	case *physical.Match:
		return "pattern"
	case *physical.Join, *physical.IntervalJoin, *physical.WindowJoin, *physical.TemporalJoin:
		return "join"
	}
	return "calc"
}

// inspect takes the state that the request asks for, if this is its moment.
func (r *run) inspect() {
	if inspect := r.job.Inspect; inspect != nil && inspect.After == r.ticks {
		r.result.State = r.stateOf(inspect.Step)
	}
}

func (r *run) stateOf(id int) []api.StatePart {
	if id < 0 || id >= len(r.steps) {
		return nil
	}
	if op, ok := r.steps[id].op.(stateful); ok {
		return op.state()
	}
	return nil
}

const maxStateRows = 500

// statePart builds a table of a step's state.
type statePart struct {
	run     *run
	part    api.StatePart
	columns []types.Field
	total   int
}

// statePart starts a table of some columns. The title and the further columns are keys of the catalogue.
func (s *step) statePart(title string, columns []types.Field, further ...string) *statePart {
	part := api.StatePart{Title: s.run.job.Say(title), Columns: types.Names(columns), Rows: [][]*string{}}
	for _, key := range further {
		part.Columns = append(part.Columns, s.run.job.Say(key))
	}
	return &statePart{run: s.run, part: part, columns: slices.Clip(columns)}
}

func (p *statePart) add(row value.Row, further ...any) {
	p.total++
	if p.total > maxStateRows {
		return
	}
	texts := p.run.texts(row, p.columns)
	for _, extra := range further {
		texts = append(texts, new(fmt.Sprint(extra)))
	}
	p.part.Rows = append(p.part.Rows, texts)
}

func (p *statePart) done() []api.StatePart {
	if p.total > maxStateRows {
		p.part.Title = p.run.job.Say("running.cut", "title", p.part.Title, "shown", maxStateRows, "total", p.total)
	}
	return []api.StatePart{p.part}
}

// timeText prints an instant as the step's time attribute would.
func (s *step) timeText(instant int64) string {
	root := types.Timestamp
	if s.node != nil && s.node.Zoned {
		root = types.TimestampLTZ
	}
	return s.run.printer.Print(value.Timestamp(instant, 0), types.Sized(root, 3))
}

func (s *step) spanText(window span) string {
	return "[" + s.timeText(s.instant(window.start)) + ", " + s.timeText(s.instant(window.end)) + ")"
}
