package format

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/cockroachdb/apd/v3"

	"tableplay/core/internal/data/jsonpath"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Encoder writes rows as a format's messages.
type Encoder struct {
	use     Use
	row     *types.Type
	dialect dialect
	// iso writes timestamps with a T, plain writes decimals without an exponent, and omitNulls leaves out their keys.
	iso, plain, omitNulls bool
}

// NewEncoder returns an encoder of a table's physical columns, or Flink's refusal of their types.
func (u Use) NewEncoder(columns []types.Field) (*Encoder, *diag.Failure) {
	if failure := u.CheckTypes(columns, true); failure != nil {
		return nil, failure
	}
	return &Encoder{
		use: u, row: types.RowOf(columns...), dialect: u.dialect(), iso: u.text(timestampStandard) == isoStandard, omitNulls: u.flag(omitNulls),
		plain: u.flag(plainDecimals) || u.IsCSV() && !u.InFiles && !(u.isSet(scientificDecimals) && u.flag(scientificDecimals)),
	}, nil
}

// Encode returns the message for a change, without the line break that follows it in a file.
// A format of change data capture writes an update as a delete and an insert.
func (e *Encoder) Encode(change Change) (string, *diag.Failure) {
	switch e.use.syntax {
	case csvSyntax:
		return e.csvLine(change.Row), nil
	case rawSyntax:
		if change.Row[0].IsNull() && e.use.InFiles {
			return "", diag.Reject(nullPointerException, `Cannot read the array length because "b" is null`).During(diag.Run).Explain("format-type.raw-null")
		}
		if change.Row[0].IsNull() {
			return "", diag.Unsupported("writing NULL in the format raw")
		}
		return e.use.rawCodec(e.row.Fields[0].Type).encode(change.Row[0]), nil
	}
	document, failure := e.document(value.List(change.Row), e.row)
	if failure != nil {
		return "", failure.During(diag.Run)
	}
	if e.use.envelope != nil {
		document = e.wrap(document, change.Kind.Adds())
	}
	return jsonpath.Writer{}.Write(document), nil
}

func (e *Encoder) wrap(row any, adds bool) (message jsonpath.Object) {
	envelope := e.use.envelope
	before, after, operation := row, any(nil), envelope.remove
	if adds {
		before, after, operation = nil, row, envelope.inserts[0]
	}
	switch {
	case envelope.batches:
		message = e.put(message, envelope.after, []any{row})
	case envelope.differences:
		message = e.put(message, envelope.after, row)
	default:
		message = e.put(e.put(message, envelope.before, before), envelope.after, after)
	}
	return e.put(message, envelope.operation, operation)
}

func (e *Encoder) put(object jsonpath.Object, key string, document any) jsonpath.Object {
	if document == nil && e.omitNulls {
		return object
	}
	return append(object, jsonpath.Member{Key: key, Value: document})
}

// document returns a value as a document of package jsonpath.
func (e *Encoder) document(v value.Value, t *types.Type) (document any, failure *diag.Failure) {
	switch {
	case v.IsNull():
		return nil, nil
	case t.Root == types.Row:
		object := jsonpath.Object{}
		for i, field := range t.Fields {
			if document, failure = e.document(v.List()[i], field.Type); failure != nil {
				return nil, failure
			}
			object = e.put(object, field.Name, document)
		}
		return object, nil
	case t.Root == types.Array:
		items := make([]any, len(v.List()))
		for i := 0; i < len(items) && failure == nil; i++ {
			items[i], failure = e.document(v.List()[i], t.Elem)
		}
		return items, failure
	case t.Root == types.Map:
		return e.mapDocument(v.Entries(), t.Elem)
	case t.Root == types.Multiset:
		return e.mapDocument(v.Entries(), types.Of(types.Integer))
	}
	text, bare := e.spell(v, t)
	if bare && (v.Kind() != value.FloatKind || !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0)) {
		return json.Number(text), nil
	}
	return text, nil
}

func (e *Encoder) mapDocument(entries []value.Entry, items *types.Type) (any, *diag.Failure) {
	object := jsonpath.Object{}
	for _, entry := range entries {
		key := entry.Key.Str()
		if entry.Key.IsNull() {
			switch strings.ToUpper(e.use.text(nullKeyMode)) {
			case "DROP":
				continue
			case "LITERAL":
				key = e.use.text(nullKeyLiteral)
			default:
				failure := diag.Reject(runtimeException, "JSON format doesn't support to serialize map data with null keys. "+
					"You can drop null key entries or encode null in literals by specifying %s option.", nullKeyMode)
				failure.Fixes = append(failure.Fixes, e.use.setOption(nullKeyMode, "LITERAL"))
				return nil, failure.Explain("format-type.null-key", "option", e.use.Prefix()+nullKeyMode)
			}
		}
		item, failure := e.document(entry.Value, items)
		if failure != nil {
			return nil, failure
		}
		object = append(object, jsonpath.Member{Key: key, Value: item})
	}
	return object.Unique(), nil
}

// spell returns the text of a value that holds no others. Bare says that it is a number or a boolean, which needs no quotes.
func (e *Encoder) spell(v value.Value, t *types.Type) (text string, bare bool) {
	const clock = time.TimeOnly + ".999999999"
	switch t.Root {
	case types.Char, types.Varchar:
		return v.Str(), false
	case types.Binary, types.Varbinary:
		return base64.StdEncoding.EncodeToString([]byte(v.Str())), false
	case types.Boolean:
		return strconv.FormatBool(v.Bool()), true
	case types.Float:
		return javanum.FormatFloat(float32(v.Float())), true
	case types.Double:
		return javanum.FormatDouble(v.Float()), true
	case types.Decimal:
		return e.spellDecimal(v.Decimal()), e.use.IsJSON() || e.use.Release.Has(release.Jackson218)
	case types.Date:
		return javatime.DateString(javatime.Date(v.Int())), false
	case types.Time:
		if e.use.IsJSON() {
			return javatime.At(v.Int(), 0).Format(time.TimeOnly), false
		}
		return javatime.At(v.Int(), 0).Format(clock), false
	case types.Timestamp, types.TimestampLTZ:
		at, l := javatime.At(v.Int(), v.Nanos()), timestampLayout(t.Root, e.iso)
		text = javatime.DateString(at) + l.between[:1] + at.Format(clock)
		if l.zulu {
			text += "Z"
		}
		return text, false
	}
	return strconv.FormatInt(v.Int(), 10), true
}

func (e *Encoder) spellDecimal(d *apd.Decimal) string {
	switch {
	case !e.plain:
		return javanum.DecimalString(javanum.StripZeros(d))
	case !e.use.Release.Has(release.PlainDecimalsKeepZeros):
		d = javanum.StripZeros(d)
	}
	return javanum.PlainString(d)
}

func (e *Encoder) csvLine(row value.Row) string {
	cells := make([]string, len(row))
	for i, v := range row {
		t := e.row.Fields[i].Type
		if isPlain(t) || v.IsNull() {
			text, bare := e.csvText(v, t)
			cells[i] = e.quoted(text, bare)
			continue
		}
		parts := make([]string, len(v.List()))
		for k, item := range v.List() {
			parts[k], _ = e.csvText(item, cmp.Or(t.Elem, t.Children()[min(k, len(t.Children())-1)]))
		}
		cells[i] = e.quoted(strings.Join(parts, e.dialect.elements), false)
	}
	return strings.Join(cells, string(e.dialect.separator))
}

func (e *Encoder) csvText(v value.Value, t *types.Type) (text string, bare bool) {
	if v.IsNull() {
		return e.dialect.null, true
	}
	return e.spell(v, t)
}

// quoted puts a cell in quotes as Jackson does: if it is long, or has any character up to the highest special one.
func (e *Encoder) quoted(text string, bare bool) string {
	const longestBare = 24
	d := e.dialect
	highest := max(d.separator, d.quote)
	if d.comments && e.use.InFiles {
		highest = max(highest, '#')
	}
	special := func(c rune) bool { return c <= highest || c == d.escape || c == '\\' && d.escape == none }
	if bare || d.quote == none || len(javaregex.Units(text)) <= longestBare && !strings.ContainsFunc(text, special) {
		return text
	}
	var cell strings.Builder
	cell.WriteRune(d.quote)
	for _, c := range text {
		if c == d.quote || c == d.escape {
			cell.WriteRune(c)
		}
		cell.WriteRune(c)
	}
	cell.WriteRune(d.quote)
	return cell.String()
}
