package format

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/jsonpath"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javaregex"
	"tableplay/core/types"
)

// envelopeDecoder reads the messages of change data capture.
type envelopeDecoder struct {
	*Decoder
	*envelope
	// payload is the object that holds the rows: the message itself, unless it includes its schema.
	payload *part
	filters []filter
	// message is the current one, with the values of the whole and of its payload.
	message      string
	whole, inner value.Row
	// changedKeys holds every key that stands among the message's old values, however deep.
	changedKeys map[string]bool
}

// filter lets through the messages whose value under a key matches a pattern.
type filter struct {
	key     string
	pattern *javaregex.Pattern
}

// newObject describes an object of an envelope.
func newObject(name string, fields ...*part) *part {
	object := &part{name: name, t: types.RowOf()}
	for _, field := range fields {
		object.extend(field)
	}
	return object
}

func (p *part) extend(field *part) {
	if p.byName[field.name] == nil {
		p.add(field, len(p.fields))
		p.t = types.RowOf(append(p.t.Fields, types.Field{Name: field.name, Type: field.t})...)
	}
}

func (d *Decoder) envelopeDecoder() (func(string) *Fault, *diag.Failure) {
	e := &envelopeDecoder{Decoder: d, envelope: d.use.envelope, changedKeys: map[string]bool{}}
	rows := func(key string) *part {
		row := rowPart(key, d.reading.Columns, d.reading.Read)
		row.sparse = key == e.before
		if e.batches {
			return &part{name: key, t: types.ArrayOf(row.t), items: row}
		}
		return row
	}
	first, second := rows(e.before), rows(e.after)
	if e.differences {
		first, second = second, first
	}
	e.payload = newObject("payload", first, second, newPart(e.operation, types.String(), "", 0))
	d.root = e.payload
	if d.use.flag(schemaInclude) {
		d.root = newObject("", e.payload)
	}
	for _, m := range d.reading.Metadata {
		e.holderOf(m).extend(newPart(m.field, m.stored, "", 0))
	}
	for _, option := range []string{databaseInclude, tableInclude} {
		if e.batches && d.use.isSet(option) {
			pattern, failure := javaregex.Compile(d.use.text(option))
			if failure != nil {
				return nil, failure.At(d.use.place(option))
			}
			e.filters = append(e.filters, filter{strings.TrimSuffix(option, ".include"), pattern})
		}
	}
	return e.decodeMessage, nil
}

func (e *envelopeDecoder) holderOf(m Metadata) *part {
	if m.outside {
		return e.root
	}
	return e.payload
}

// nullPointer is Java's message for a call on null, which names what was null.
func nullPointer(trouble Trouble, method, null string) *Fault {
	if strings.HasSuffix(null, ")") {
		null = `the return value of "` + null
	} else {
		null = `"` + null
	}
	return newFault(trouble, nullPointerException, `Cannot invoke "%s" because %s" is null`, method, null)
}

const (
	genericRow = "org.apache.flink.table.data.GenericRowData."
	setRowKind = genericRow + "setRowKind(org.apache.flink.types.RowKind)"
)

func (e *envelopeDecoder) decodeMessage(message string) *Fault {
	if message == "" {
		return nil
	}
	e.message = message
	if e.differences {
		return e.decodeDifferences()
	}
	records, fault := e.treeRecords(message)
	holder := map[string]string{"Debezium": "payload", "Ogg": "row"}[e.product]
	switch {
	case fault != nil:
		return fault
	case len(records) > 1:
		return newFault(NotAnObject, "org.apache.flink.util.FlinkRuntimeException",
			"Please invoke DeserializationSchema#deserialize(byte[], Collector<RowData>) instead.")
	case len(records) == 0 && e.payload != e.root:
		return nullPointer(NotAnObject, genericRow+"getField(int)", "row")
	case len(records) == 0:
		return nullPointer(NotAnObject, genericRow+"getField(int)", holder)
	}
	e.whole, e.inner = records[0], records[0]
	if e.payload != e.root {
		if e.whole[0].IsNull() {
			return nullPointer(NoOperation, genericRow+"getField(int)", holder)
		}
		e.inner = e.whole[0].List()
	}
	return e.decodeImages(e.inner[0], e.inner[1], e.inner[2])
}

// decodeImages makes the changes of a message that has the whole row before and after.
func (e *envelopeDecoder) decodeImages(before, after, operation value.Value) *Fault {
	noBefore := func(change string) *Fault {
		return newFault(NoBefore, illegalStateException, `The "before" field of %s message is null, if you are using %s Postgres Connector, `+
			"please check the Postgres table has been set REPLICA IDENTITY to FULL level.", change, e.product)
	}
	op := operation.Str()
	switch inserts := slices.Contains(e.inserts, op); {
	case operation.IsNull():
		return nullPointer(NoOperation, "Object.toString()", genericRow+"getField(int)")
	case op == e.update && before.IsNull():
		return noBefore("UPDATE")
	case op == e.remove && before.IsNull():
		return noBefore("DELETE")
	case op == e.remove:
		return e.add(value.Delete, before)
	case op != e.update && !inserts:
		return e.unknownOperation(op)
	case after.IsNull():
		return nullPointer(NoRow, setRowKind, "after").about(e.after)
	case inserts:
		return e.add(value.Insert, after)
	}
	return e.addUpdate(before, after)
}

func (e *envelopeDecoder) unknownOperation(op string) *Fault {
	return newFault(UnknownOperation, ioException, `Unknown "%s" value "%s". The %s JSON message is '%s'`, e.operation, op, e.product, e.message).about(op)
}

// decodeDifferences makes the changes of a message that has the new rows, and for an update the old values of what changed.
func (e *envelopeDecoder) decodeDifferences() *Fault {
	document, fault := e.parse(e.message)
	if fault != nil {
		return fault
	}
	if passes, fault := e.passesFilters(document); !passes {
		return fault
	}
	whole, fault := e.treeValue(e.root, document)
	if fault != nil {
		return fault
	}
	if whole.IsNull() {
		return nullPointer(NotAnObject, genericRow+"getString(int)", "row")
	}
	e.whole, e.inner = whole.List(), whole.List()
	data, old, op := e.whole[0], e.whole[1], e.whole[2].Str()
	kind := value.Insert
	switch {
	case e.whole[2].IsNull():
		return nullPointer(NoOperation, "org.apache.flink.table.data.StringData.toString()", genericRow+"getString(int)")
	case op == e.skip && e.batches:
		return nil
	case op == e.update:
		kind = value.UpdateAfter
	case op == e.remove:
		kind = value.Delete
	case !slices.Contains(e.inserts, op):
		return e.unknownOperation(op)
	}
	changed, _ := member(document, e.before)
	clear(e.changedKeys)
	e.collectKeys(changed)
	if !e.batches {
		return e.addDifference(kind, data, old)
	}
	return e.addBatch(kind, data, old, changed)
}

func (e *envelopeDecoder) passesFilters(document any) (bool, *Fault) {
	for _, f := range e.filters {
		name, found := member(document, f.key)
		if !found {
			const node = jackson + "databind.JsonNode."
			return false, nullPointer(NoRow, node+"asText()", node+"get(String)").about(f.key)
		}
		text := e.scalarOf(name).text
		if !f.pattern.Matcher(text, e.reading.Budget).Matches() {
			e.notice(Finding{Trouble: Filtered, Text: text})
			return false, nil
		}
	}
	return true, nil
}

func (e *envelopeDecoder) addBatch(kind value.RowKind, data, old value.Value, changed any) *Fault {
	const array = "org.apache.flink.table.data.ArrayData."
	if data.IsNull() {
		return nullPointer(NoRow, array+"size()", "data").about(e.after)
	}
	for i, row := range data.List() {
		var before value.Value
		switch {
		case kind != value.UpdateAfter:
		case old.IsNull():
			return nullPointer(NoBefore, array+"getRow(int, int)", "old")
		case i >= len(old.List()):
			return newFault(NoBefore, "java.lang.ArrayIndexOutOfBoundsException", "Index %d out of bounds for length %[1]d", i)
		default:
			before = old.List()[i]
			e.noticeOthersChanges(changed, i, row)
		}
		if fault := e.addDifference(kind, row, before); fault != nil {
			return fault
		}
	}
	return nil
}

func (e *envelopeDecoder) noticeOthersChanges(changed any, i int, row value.Value) {
	olds, _ := changed.([]any)
	for _, column := range e.row.fields {
		if _, own := member(olds[i], column.name); !own && !row.IsNull() && !row.List()[column.slot].IsNull() && e.changedKeys[column.name] {
			e.notice(column.finding(OldOfAnotherRow, ""))
		}
	}
}

// addDifference fills in the old row from the new one, except for columns whose key stands anywhere among the old
// values: in Canal's, even among those of another row.
func (e *envelopeDecoder) addDifference(kind value.RowKind, row, before value.Value) *Fault {
	switch {
	case kind == value.Delete && row.IsNull() && !e.batches:
		return nullPointer(NoRow, setRowKind, "delete").about(e.after)
	case kind != value.UpdateAfter && row.IsNull():
		return nullPointer(NoRow, setRowKind, "insert").about(e.after)
	case kind != value.UpdateAfter:
		return e.add(kind, row)
	case before.IsNull():
		return nullPointer(NoBefore, genericRow+"isNullAt(int)", "before")
	}
	for _, column := range e.row.fields {
		if before.List()[column.slot].IsNull() && !e.changedKeys[column.name] {
			if row.IsNull() {
				return nullPointer(NoRow, genericRow+"getField(int)", "after").about(e.after)
			}
			before.List()[column.slot] = row.List()[column.slot]
		}
	}
	if row.IsNull() {
		return nullPointer(NoRow, setRowKind, "after").about(e.after)
	}
	return e.addUpdate(before, row)
}

func (e *envelopeDecoder) collectKeys(document any) {
	items, _ := document.([]any)
	for _, item := range items {
		e.collectKeys(item)
	}
	object, _ := document.(jsonpath.Object)
	for _, m := range object {
		e.changedKeys[m.Key] = true
		e.collectKeys(m.Value)
	}
}

func (e *envelopeDecoder) addUpdate(before, after value.Value) *Fault {
	if fault := e.add(value.UpdateBefore, before); fault != nil {
		return fault
	}
	return e.add(value.UpdateAfter, after)
}

func (e *envelopeDecoder) add(kind value.RowKind, physical value.Value) *Fault {
	row := physical.List()
	for _, m := range e.reading.Metadata {
		holder := e.inner
		if m.outside {
			holder = e.whole
		}
		v, fault := m.of(holder[e.holderOf(m).byName[m.field].slot])
		if fault != nil {
			return fault
		}
		row = append(row, v)
	}
	e.emit(kind, row)
	return nil
}
