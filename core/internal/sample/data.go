package sample

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/grammar/source"
	"tableplay/internal/charset"
)

const (
	csvFormat  = "csv"
	jsonFormat = "json"
	textFormat = "text"

	// maxColumns bounds the work of matching names.
	maxColumns = 1000
	// Before the job runs, checkedRecords are read for their faults, and previewRecords of them are shown in the page.
	previewRecords = 8
	checkedRecords = 100
)

// data is one stream's input, with all that has been worked out about it.
type data struct {
	conventions
	session *session.Session
	// program is asked only how it spells the names of columns.
	program *source.Outline
	spec    Spec
	input   *api.StreamInput
	options api.ReadOptions
	element *typeinfo.Type

	// start and startLine are the place of the first record.
	start, startLine int
	// inMemory is the feed at its start, if it holds all the data, so that each reading need not decode it again.
	inMemory *feed
	// whole says that the head, from which the layout was worked out, is all the data, and small that it is within headBytes.
	whole, small bool
	// given says that the data is the user's, and headOnly that all that is asked is whether it names its columns.
	given, headOnly bool
	// named says that the data names its columns.
	named     bool
	delimited delimitedLayout
	json      jsonLayout

	reading *api.Reading
	remarks []diag.Text
	// guesses are those of the warnings that the answer also lists as assumed.
	warnings, guesses []diag.Text
	// refusal is why the data cannot be read at all.
	refusal *diag.Failure
}

func newData(s *session.Session, program *source.Outline, spec Spec, input *api.StreamInput) *data {
	zone, _ := javatime.TimeZone(s.TimeZone())
	return &data{
		conventions: conventions{decimal: '.', zone: zone, object: spec.Object, inferredKeys: map[*typeinfo.Type][]string{}},
		session:     s, program: program, spec: spec,
		input: input, options: input.Read, element: spec.Type, startLine: 1, reading: &api.Reading{},
	}
}

// sniff works out the layout, and the element type if there is none.
func (d *data) sniff() {
	d.refusal = d.checkOptions()
	if d.refusal == nil {
		d.refusal = d.sniffHead()
	}
	if d.element == nil {
		d.element = typeinfo.String
	}
	d.reading.Options = d.options
	d.summarise()
}

// summarise writes the account of how the data was read. Reading JSON to its end can add to the unused keys.
func (d *data) summarise() {
	var sentences []string
	for _, remark := range d.remarks {
		sentences = append(sentences, remark.In(d.session.Locale))
	}
	if unused := d.unusedColumns(); len(unused) > 0 {
		sentences = append(sentences, diag.Say("sample-data.unused", "columns", unused).In(d.session.Locale))
	}
	d.reading.Summary = strings.Join(sentences, " ")
}

// unusedColumns returns the columns or keys that no field takes, as many as a sentence can hold.
func (d *data) unusedColumns() []string {
	const most = 30
	unused := d.delimited.unused
	if root := d.json.root; root != nil && root.parts != nil {
		unused = root.parts.unusedKeys("")
	}
	if len(unused) > most {
		return append(unused[:most:most], "…")
	}
	return unused
}

func (d *data) sniffHead() *diag.Failure {
	f, err := openFeed(d.input)
	if err != nil {
		return d.fail(0, "", err)
	}
	defer f.close()
	d.options.Encoding = cmp.Or(f.encoding.Name, d.options.Encoding, charset.UTF8)
	head, err := d.readHead(f)
	if err != nil {
		return d.fail(0, "", err)
	}
	if f.final {
		d.inMemory = f
	}
	var refusal *diag.Failure
	switch d.options.Format {
	case jsonFormat:
		refusal = d.sniffJSON(head)
	case csvFormat:
		refusal = d.sniffDelimited(head)
	default:
		d.remark("sample-data.as-lines")
	}
	if d.options.Encoding != charset.UTF8 {
		d.remark("sample-data.in-encoding", "encoding", strings.ToUpper(d.options.Encoding))
	}
	return refusal
}

// readHead settles the format, and returns the start of the data: headBytes of it, or more where records are long.
func (d *data) readHead(f *feed) (string, *problem) {
	for size := headBytes; ; size *= 4 {
		if err := f.fill(size); err != nil {
			return "", err
		}
		head := f.text[:min(len(f.text), size)]
		d.whole = len(f.text) <= size
		if size == headBytes {
			d.small, d.options.Format = d.whole, d.pickFormat(head)
		}
		switch format := d.options.Format; {
		case d.whole:
			return head, nil
		case size < limit.ValueBytes && (format == csvFormat && !holdsRecords(head) || format == jsonFormat && !holdsJSONRecord(head)):
			continue
		}
		// The last line is cut off. JSON needs no care, since a cut value does not parse.
		if end := strings.LastIndexByte(head, '\n'); end > 0 && d.options.Format == csvFormat {
			head = head[:end+1]
		}
		return head, nil
	}
}

func (d *data) pickFormat(head string) string {
	opening := (&jsonParser{text: head, final: true}).peek()
	object, array := opening == '{', opening == '['
	switch {
	case d.element != nil && d.element.Class == typeinfo.String.Class:
		// The program takes its lines apart itself. Only a JSON array has to be cut into them.
		if array && d.options.Format == jsonFormat {
			return jsonFormat
		}
		return textFormat
	case d.element == nil && d.options.Format == textFormat:
		return textFormat
	case d.options.Format == jsonFormat, (object || array) && d.options.Delimiter == "":
		return jsonFormat
	}
	return csvFormat
}

func (d *data) checkOptions() *diag.Failure {
	o := &d.options
	if spelt, ok := map[string]string{"tab": "\t", `\t`: "\t", "space": " "}[o.Delimiter]; ok {
		o.Delimiter = spelt
	}
	if o.As == asPayload && d.reading.TableFormat == "" && d.spec.Type != nil {
		return d.fail(0, "", ambiguity("as", []string{asValues}, "payload.no-payload", "formats", format.Names(d.session.Release)))
	}
	if len(o.Delimiter) > 1 || strings.ContainsAny(o.Delimiter, "\"\r\n0123456789") {
		return d.fail(0, "", ambiguity("delimiter", delimiterChoices(), "sample-data.option", "value", o.Delimiter))
	}
	for _, option := range []struct {
		name, given string
		choices     []string
	}{
		{"format", o.Format, []string{csvFormat, jsonFormat, textFormat}}, {"header", o.Header, []string{"yes", "no"}},
		{"decimal", o.Decimal, []string{".", ","}}, {"epoch", o.Epoch, []string{epochSeconds, epochMillis, epochNone}},
		{"dateOrder", o.DateOrder, orderNames}, {"as", o.As, []string{asPayload, asValues}},
	} {
		if option.given != "" && !slices.Contains(option.choices, option.given) {
			return d.fail(0, "", ambiguity(option.name, option.choices, "sample-data.option", "value", option.given))
		}
	}
	return nil
}

// topFields returns the element's fields in the order that data without a header has them.
func (d *data) topFields() []typeinfo.Field {
	fields := make([]typeinfo.Field, len(d.element.Fields))
	for i, position := range writtenOrder(d.element, d.spec.Order) {
		fields[i] = d.element.Fields[position]
	}
	return fields
}

func (d *data) open() (logical.Reader, error) {
	if d.refusal != nil {
		return nil, d.refusal
	}
	at, err := d.firstRecord()
	if err != nil {
		return nil, d.fail(0, "", err)
	}
	return d.readerOf(d.options.Format, at), nil
}

// firstRecord returns a new cursor at the start of the records.
func (d *data) firstRecord() (cursor, *problem) {
	if d.inMemory != nil {
		return cursor{data: d, feed: &feed{text: d.inMemory.text, pos: d.start, final: true}, line: d.startLine}, nil
	}
	f, err := openFeed(d.input)
	if err != nil {
		return cursor{}, err
	}
	if err := f.fill(d.start); err != nil {
		f.close()
		return cursor{}, err
	}
	f.pos = min(d.start, len(f.text))
	return cursor{data: d, feed: f, line: d.startLine}, nil
}

func (d *data) readerOf(format string, at cursor) logical.Reader {
	switch format {
	case csvFormat:
		return newDelimitedReader(at)
	case jsonFormat:
		return &jsonReader{cursor: at, inArray: d.json.inArray && !at.typed, root: d.json.root}
	}
	return &lineReader{at}
}

// parse reads one record that was typed in: in the stream's own format, or as JSON.
func (d *data) parse(text string) (logical.Element, error) {
	var element logical.Element
	if d.refusal != nil {
		return element, d.refusal
	}
	format := d.options.Format
	if format == csvFormat && strings.HasPrefix(strings.TrimSpace(text), "{") {
		format = jsonFormat
	}
	ok, err := d.readerOf(format, cursor{data: d, feed: &feed{text: text, final: true}, line: 1, typed: true}).Next(&element)
	if err == nil && !ok {
		err = d.fail(0, "", newProblem("sample-data.empty-record"))
	}
	return element, err
}

// preview reads the first records for the page, which shows them, and their faults, even if no table needs them.
func (d *data) preview(open func() (logical.Reader, error)) {
	reader, err := open()
	if err != nil {
		return
	}
	if closer, ok := reader.(interface{ close() }); ok {
		defer closer.close()
	}
	printer := value.Printer{Release: d.session.Release, Zone: d.zone}
	order := writtenOrder(d.element, d.spec.Order)
	for count := range checkedRecords {
		var element logical.Element
		if ok, err := reader.Next(&element); !ok || err != nil {
			return
		}
		d.reading.Records = count + 1
		if count >= previewRecords {
			continue
		}
		var shown []*string
		if !d.element.IsComposite() {
			shown = append(shown, show(printer, element.Value, d.element))
		}
		for _, position := range order {
			shown = append(shown, show(printer, element.Value.List()[position], d.element.Fields[position].Type))
		}
		d.reading.Preview = append(d.reading.Preview, shown)
	}
}

func show(printer value.Printer, v value.Value, t *typeinfo.Type) *string {
	if v.IsNull() {
		return nil
	}
	return new(printer.Print(v, printedType(t)))
}

func (d *data) tooWide() *diag.Failure {
	return diag.OverLimit(d.report(0, "", newProblem("sample-data.too-wide", "count", maxColumns))).At(d.spec.Range)
}

// remark adds a sentence to the account of how the data was read.
func (d *data) remark(key string, args ...any) { d.remarks = append(d.remarks, diag.Say(key, args...)) }
