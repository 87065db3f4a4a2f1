package sample

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/types"
	"tableplay/internal/charset"
)

// The ways to read a table's data.
const (
	asPayload = "payload"
	asValues  = "values"
)

// payload is a table's data that is decoded by the table's format, as Flink would.
type payload struct {
	*data
	job   *job.Job
	table *catalog.Definition
	use   format.Use
	// physical has the columns that the format fills, and slots their positions among the table's stored columns.
	physical format.Table
	slots    []int
	metadata []metadataColumn
	// key is set if the messages have keys of a declared format.
	key *messageKey
	// listed says that the messages are the items of one JSON array.
	listed bool
	// survey lists the keys for the diagram.
	survey *session.Payload
	// need is what the next reading is for.
	need logical.Need
	// notes are those that the job has been given.
	notes map[noteKind]*diag.Note
}

type noteKind struct {
	trouble format.Trouble
	field   string
	summary bool
}

// chooseReading settles whether the data for a table is its payload, and returns that if it is.
func (d *data) chooseReading(j *job.Job) *payload {
	table := d.spec.Table
	if table == nil {
		return nil
	}
	use, declared := table.Options.ValueFormat(j.Release)
	if !declared {
		return nil
	}
	d.reading.TableFormat = use.Name
	if !d.given {
		return nil
	}
	p := &payload{data: d, job: j, table: table, use: use, notes: map[noteKind]*diag.Note{}}
	key := "payload.assumed-payload"
	if !p.recognise() {
		d.options.As, p, key = cmp.Or(d.options.As, asValues), nil, "payload.assumed-values"
		d.remark("payload.as-values", "format", use.Name)
	}
	if d.input.Read.As == "" {
		d.assume(j, api.AssumedReading, diag.Say(key, "name", d.spec.Name, "format", use.Name))
	}
	return p
}

func (d *data) assume(j *job.Job, kind api.AssumptionKind, text diag.Text) {
	j.Assume(session.Assumption{Kind: kind, Text: text, Range: d.spec.Range, Stream: d.spec.Name})
}

// recognise reports whether the data is the payload, and if so gets ready to read it. Data that cannot be read at all is
// left to the other way, which says why.
func (p *payload) recognise() bool {
	o := p.options
	describesValues := cmp.Or(o.Delimiter, o.Header, o.Decimal, o.Epoch, o.DateOrder) != ""
	if o.As != asPayload && (o.As != "" || describesValues) || p.checkOptions() != nil {
		return false
	}
	f, err := openFeed(p.input)
	if err != nil {
		return false
	}
	defer f.close()
	if f.fill(headBytes) != nil {
		return false
	}
	head := strings.TrimSpace(f.text[:min(len(f.text), headBytes)])
	p.describeColumns()
	if o.As == "" && !p.looksLikePayload(head) {
		return false
	}
	if f.final {
		p.inMemory = f
	}
	p.survey = p.newKeySurvey()
	p.options.As, p.options.Format = asPayload, textFormat
	p.options.Encoding = cmp.Or(f.encoding.Name, o.Encoding, charset.UTF8)
	p.remark("payload.as-payload", "format", p.use.Name)
	switch firstLine, _, _ := strings.Cut(head, "\n"); {
	case p.use.IsCSV():
		p.options.Format = csvFormat
	case p.use.IsJSON():
		p.options.Format = jsonFormat
		p.listed = !p.use.InFiles && strings.HasPrefix(head, "[") && !isBalanced(firstLine)
	}
	if p.listed {
		p.remark("payload.listed")
	}
	if p.options.Encoding != charset.UTF8 {
		p.remark("sample-data.in-encoding", "encoding", strings.ToUpper(p.options.Encoding))
		p.remark("payload.utf8")
	}
	p.reading.Options = p.options
	p.summarise()
	return true
}

func (p *payload) looksLikePayload(head string) bool {
	line, _, _ := strings.Cut(head, "\n")
	first := p.splitLine(strings.TrimSpace(line))
	isJSON := p.options.Format == jsonFormat || strings.IndexAny(first.value, "{[") == 0
	switch {
	case head == "":
		return false
	case p.use.IsJSON():
		return (isJSON || first.keyed) && (p.use.InFiles || !p.hasRowKind(head))
	case p.use.IsCSV():
		// The files of a partitioned table lack the partitions' columns, which stand in the names of folders.
		isMarkdown := strings.HasPrefix(head, "```") || strings.Contains(head, "\n|-") || strings.Contains(head, "\n| -")
		return p.use.InFiles && len(p.table.PartitionKeys) == 0 && !isMarkdown && (p.options.Format == csvFormat || !isJSON)
	}
	// A topic's numbers are binary in the format raw, so a sample can only list them.
	return p.use.InFiles || len(p.slots) != 1 || p.physical.Columns[0].Type.Is(types.CharacterStrings|types.BinaryStrings)
}

// hasRowKind reports whether JSON starts with a record whose key op holds a row kind, as in a changelog that tableplay wrote.
func (p *payload) hasRowKind(head string) bool {
	record, _, _ := strings.Cut(head, "}")
	record = strings.ReplaceAll(record, " ", "")
	return types.IndexOf(p.table.Stored, "op") < 0 && slices.ContainsFunc([]string{"+I", "-U", "+U", "-D"}, func(kind string) bool {
		return strings.Contains(record, `"op":"`+kind+`"`)
	})
}

// describeColumns sorts the table's stored columns into those of the format and the metadata.
func (p *payload) describeColumns() {
	p.physical = format.Table{Name: p.spec.Name, Range: p.spec.Range, Advice: diag.Say("payload.advice", "name", p.spec.Name)}
	for _, column := range p.table.Columns {
		p.physical.Taken = append(p.physical.Taken, column.Name)
		slot := types.IndexOf(p.table.Stored, column.Name)
		switch {
		case column.IsPhysical():
			place := format.Place{Name: column.Range}
			if column.NameRange.IsZero() {
				place.Type = column.TypeRange
			}
			p.physical.Columns, p.physical.Places = append(p.physical.Columns, p.table.Stored[slot]), append(p.physical.Places, place)
			p.slots = append(p.slots, slot)
		case column.Metadata:
			p.metadata = append(p.metadata, p.newMetadataColumn(column, slot))
		}
	}
	p.key = p.newMessageKey()
}

// source returns the stream's source. Records that are typed in are read as values, unless they are whole messages of a change.
func (p *payload) source() *logical.Source {
	values := newData(p.session, p.program, p.spec, &api.StreamInput{})
	values.sniff()
	if p.use.IsJSON() {
		values.options.Format = jsonFormat
	}
	return &logical.Source{
		Name: p.spec.Name, Parse: values.parseTyped, ParseChanges: p.parseChanges, Generator: values.newGenerator,
		Expect: func(need logical.Need) { p.need = need },
		Open: func() (logical.Reader, error) {
			need := p.need
			p.need = logical.Need{}
			return p.open(need, true)
		},
	}
}

func (p *payload) open(need logical.Need, reports bool) (logical.Reader, error) {
	at, err := p.firstRecord()
	if err != nil {
		return nil, p.fail(0, "", err)
	}
	reader, failure := p.newReader(at, need, reports)
	if failure != nil {
		at.close()
		return nil, failure.At(p.spec.Range)
	}
	return reader, nil
}

// parseChanges returns the changes of a message that was typed in, or nil if the text is no envelope and has no key.
func (p *payload) parseChanges(text string) (changes []logical.Element) {
	if !p.use.EncodesChanges() && !p.splitLine(text).keyed {
		return nil
	}
	reader, failure := p.newReader(cursor{data: p.data, feed: &feed{text: text, final: true}, line: 1, typed: true}, logical.Need{}, false)
	for more := failure == nil; more; {
		var element logical.Element
		if more, _ = reader.Next(&element); more {
			changes = append(changes, element)
		}
	}
	return changes
}

// publish gives the job the notes of a report, in place of those that the same reading gave before, and lists its
// problems in the stream's box. It returns the notes that it added: none that another reading has given already.
func (p *payload) publish(entries []*format.Entry, outdated []*diag.Note) (added []*diag.Note) {
	j := p.job
	j.Notes = slices.DeleteFunc(j.Notes, func(note *diag.Note) bool { return slices.Contains(outdated, note) })
	p.reading.Problems = nil
	for _, entry := range entries {
		if !entry.Problem.IsZero() {
			p.list(entry)
		}
		kind := noteKind{entry.Trouble, entry.Field, entry.Problem.IsZero()}
		// The log's own check would take two troubles of one column for the same.
		if entry.Note != nil && !slices.Contains(j.Notes, p.notes[kind]) {
			p.notes[kind], j.Notes, added = entry.Note, append(j.Notes, entry.Note), append(added, entry.Note)
		}
	}
	return added
}

func (p *payload) list(entry *format.Entry) {
	listed := api.DataProblem{Line: entry.Line, Field: entry.Field, Message: entry.Problem.In(p.session.Locale)}
	offered := slices.ContainsFunc(p.reading.Problems, func(other api.DataProblem) bool { return other.Option != "" })
	if entry.Rereadable && !offered {
		listed.Option, listed.Choices = "as", []string{asValues}
	}
	listed.Silent = entry.Note != nil
	p.reading.Problems = append(p.reading.Problems, listed)
}

// option returns one of the table's options, or "".
func (p *payload) option(key string) string { return p.table.Options[key].Value }
