package format

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Change is a row of a table's physical columns, with its kind. When it is decoded, the metadata that was asked for follows them.
type Change struct {
	Kind value.RowKind
	Row  value.Row
}

// Reading says what a decoder is to read.
type Reading struct {
	// Columns are the table's physical ones.
	Columns []types.Field
	// Read holds the positions of those that the query needs, or is nil for all. Flink does not look at the others, so
	// a bad value there does no harm. They are NULL.
	Read     []int
	Metadata []Metadata
	// Positions, if set, says where the columns stand among the table's, which may have more. Findings use these.
	Positions []int
	// Decoded says that the bytes have been turned into UTF-8 already, so that the option raw.charset has nothing to do.
	Decoded bool
	// Budget pays for matching the patterns in options.
	Budget *limit.Budget
	// Notice, if set, hears of all that Flink passes over in silence.
	Notice func(Finding)
}

// Decoder reads a format's messages.
type Decoder struct {
	use     Use
	reading Reading
	// root is the message, and row the physical columns in it.
	root, row *part
	// lenient ignores parse errors, strict fails on a missing key, and iso takes timestamps with a T.
	lenient, strict, iso bool
	// exactFractions keeps the digits of JSON's fractions, as Flink does once any field is a DECIMAL.
	exactFractions bool
	decode         func(message string) *Fault
	changes        []Change

	tokens tokenizer
	csv    csvReader
}

// NewDecoder returns a decoder, or Flink's refusal of the columns' types.
func (u Use) NewDecoder(reading Reading) (*Decoder, *diag.Failure) {
	if reading.Read == nil || u.syntax == rawSyntax || u.envelope != nil && u.envelope.readsAll {
		reading.Read = lists.Span(0, len(reading.Columns))
	}
	checked := reading.Columns
	if u.IsJSON() {
		checked = lists.Pick(checked, reading.Read)
	}
	if failure := u.CheckTypes(checked, false); failure != nil {
		return nil, failure.During(diag.Plan)
	}
	d := &Decoder{
		use: u, reading: reading, row: rowPart("", reading.Columns, reading.Read),
		lenient: u.flag(ignoreErrors), strict: u.flag(failOnMissing), iso: u.text(timestampStandard) == isoStandard,
	}
	d.root, d.exactFractions = d.row, d.row.holds(types.Decimal)
	var failure *diag.Failure
	switch {
	case u.envelope != nil:
		d.decode, failure = d.envelopeDecoder()
	case u.syntax == rawSyntax:
		d.decode, failure = d.rawDecoder()
	case u.syntax == csvSyntax:
		d.decode, failure = d.csvDecoder()
	case u.flag(streamingParser) && u.Release.Has(release.StreamingJSON):
		d.decode = d.decodeTokens
	default:
		d.decode = d.decodeTree
	}
	if failure != nil {
		return nil, failure.During(diag.Plan)
	}
	return d, nil
}

// Decode returns the rows of one message. The list is good until the next call, and the rows for ever.
func (d *Decoder) Decode(message string) ([]Change, *Fault) {
	d.changes = d.changes[:0]
	fault := d.decode(message)
	if fault != nil && (!d.lenient || !fault.isFlinks()) {
		fault.Finding = d.placed(fault.Finding)
		return nil, fault
	}
	if fault != nil {
		fault.Dropped = true
		d.notice(fault.Finding)
	}
	for _, change := range d.changes {
		for _, column := range d.row.fields {
			if column.t.NotNull && change.Row[column.slot].IsNull() {
				d.notice(column.finding(NullInNotNull, ""))
			}
		}
	}
	return d.changes, nil
}

// Cut returns the first message of a file's text, and how much of the text it takes up. That is 0 if there is none, or
// if the text ends within it and more is to come.
func (d *Decoder) Cut(text string, final bool) (message string, size int) {
	if d.use.IsCSV() && d.use.InFiles {
		return d.csv.cut(text, final)
	}
	return CutLine(text, final)
}

// CutLine is [Decoder.Cut] for messages that are lines.
func CutLine(text string, final bool) (message string, size int) {
	line, _, ended := strings.Cut(text, "\n")
	if !ended && !final {
		return "", 0
	}
	return strings.TrimSuffix(line, "\r"), min(len(line)+1, len(text))
}

// Tombstone returns the rows of a Kafka message that has no value. Only the format raw makes one, of NULL.
func (d *Decoder) Tombstone() []Change {
	if d.use.syntax != rawSyntax {
		return nil
	}
	return []Change{{value.Insert, value.Row{value.Null}}}
}

func (d *Decoder) placed(finding Finding) Finding {
	if d.reading.Positions != nil && finding.Field != "" {
		finding.Column = d.reading.Positions[finding.Column]
	}
	return finding
}

func (d *Decoder) notice(finding Finding) {
	if d.reading.Notice != nil {
		d.reading.Notice(d.placed(finding))
	}
}

func (d *Decoder) emit(kind value.RowKind, row value.Row) {
	d.changes = append(d.changes, Change{kind, row})
}

// forgive turns a part's fault into NULL if parse errors are ignored. That of the whole message is left to Decode.
func (d *Decoder) forgive(p *part, v value.Value, fault *Fault) (value.Value, *Fault) {
	if fault == nil {
		return v, nil
	}
	if !d.lenient || !fault.isFlinks() || p == d.root {
		return value.Null, fault
	}
	if fault.Field != "" {
		d.notice(fault.Finding)
	}
	return value.Null, nil
}

// noticeMissing reports the fields of a row that were not found.
func (d *Decoder) noticeMissing(row *part, found func(*part) bool) {
	for _, field := range row.fields {
		if field.path != "" && !row.sparse && !found(field) {
			d.notice(field.finding(MissingKey, ""))
		}
	}
}

func (d *Decoder) rawDecoder() (func(string) *Fault, *diag.Failure) {
	column := d.row.fields[0]
	if column.t.Root == types.Raw {
		return nil, diag.Unsupported("a RAW column in the format raw")
	}
	codec, width := d.use.rawCodec(column.t), rawWidths[column.t.Root]
	if d.reading.Decoded {
		codec.charset = charset{}
	}
	return func(message string) *Fault {
		if width > 0 && len(message) != width {
			fault := newFault(WrongSize, "org.apache.flink.types.DeserializationException",
				"Size of data received for deserializing %s type is not %d.", column.t.WithNotNull(false), width)
			fault.Finding = column.finding(WrongSize, message)
			return fault
		}
		d.emit(value.Insert, value.Row{codec.decode(strings.Clone(message))})
		return nil
	}, nil
}

// ColumnsRead returns a [Reading.Read] for what a query needs of a table's stored columns, given where the physical
// ones stand among those. Of the declared connectors only filesystem skips any, and it keeps at least the first.
func (u Use) ColumnsRead(physical []int, need logical.Need) []int {
	if !u.InFiles || len(need.Unread) == 0 {
		return nil
	}
	read := slices.DeleteFunc(lists.Span(0, len(physical)), func(i int) bool { return slices.Contains(need.Unread, physical[i]) })
	if len(read) == 0 {
		return lists.Span(0, min(len(physical), 1))
	}
	rank := func(i int) uint { return uint(slices.Index(need.Order, physical[i])) } // unlisted ones go last
	slices.SortStableFunc(read, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
	return read
}
