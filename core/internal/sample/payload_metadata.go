package sample

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/jsonpath"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/types"
)

// metadataColumn is a stored column that is not part of the format's row.
type metadataColumn struct {
	types.Field
	key  string
	slot int
	// ofFormat is set if the format reads it from the envelope. Any other is the connector's.
	ofFormat *format.Metadata
	leaf     leaf
}

func (p *payload) newMetadataColumn(column catalog.Column, slot int) metadataColumn {
	c := metadataColumn{Field: p.table.Stored[slot], key: column.Key(), slot: slot, leaf: newLeaf(column.Name, p.element.Fields[slot].Type, false)}
	if at := slices.IndexFunc(p.use.Metadata, func(m format.Metadata) bool { return "value."+m.Key == c.key }); at >= 0 {
		c.ofFormat = &p.use.Metadata[at]
	}
	return c
}

func (p *payload) formatMetadata() (wanted []format.Metadata) {
	for _, column := range p.metadata {
		if column.ofFormat != nil {
			wanted = append(wanted, *column.ofFormat)
		}
	}
	return wanted
}

// withMetadata returns the table's stored columns, given the physical ones and the format's metadata after them.
func (r *payloadReader) withMetadata(decoded value.Row, m message) (row value.Row, failure *diag.Failure) {
	p := r.payload
	row = make(value.Row, len(p.table.Stored))
	for i, slot := range p.slots {
		row[slot] = decoded[i]
	}
	fromFormat := decoded[len(p.slots):]
	var madeUp []string
	for i := range p.metadata {
		column := &p.metadata[i]
		var v value.Value
		from, known := column.Type, true
		switch {
		case column.ofFormat == nil:
			v, from, known = r.connectorMetadata(column, m)
		case len(fromFormat) > 0:
			v, from, fromFormat = fromFormat[0], column.ofFormat.Type, fromFormat[1:]
		}
		if row[column.slot], failure = p.cast(v, from, column.Type); failure != nil {
			return nil, failure.At(p.spec.Range)
		}
		if !known && !slices.Contains(r.need.Unread, column.slot) {
			madeUp = append(madeUp, column.Name)
		}
	}
	if madeUp != nil && r.reports {
		p.assume(p.job, api.AssumedRows, diag.Say("payload.assumed-metadata", "name", p.spec.Name, "columns", madeUp))
	}
	return row, nil
}

func (p *payload) cast(v value.Value, from, to *types.Type) (value.Value, *diag.Failure) {
	if v.IsNull() {
		return v, nil
	}
	convert, failure := cast.Rules{Release: p.job.Release, Zone: p.zone}.New(from, to)
	if failure != nil {
		return v, failure
	}
	return convert(v)
}

// connectorMetadata takes a value from what stands before the message, else from a key of the column's name in it, else
// from the table's options. Failing those it makes one up, and known is false.
func (r *payloadReader) connectorMetadata(column *metadataColumn, m message) (v value.Value, t *types.Type, known bool) {
	const firstTime, step = 1_704_067_200_000, 1000 // a second apart, from the start of 2024
	p, instant, long := r.payload, types.Sized(types.TimestampLTZ, 3), types.Of(types.BigInt)
	n, printed := m.metadata[column.key]
	if v, found := p.memberAs(column, m.value); found && !printed {
		return v, column.Type, true
	}
	switch column.key {
	case "timestamp", "file.modification-time":
		if !printed {
			n = firstTime + step*int64(r.messages)
		}
		return value.Timestamp(n, 0), instant, printed
	case "offset":
		if !printed {
			n = int64(r.messages)
		}
		return value.Int(n), long, printed
	case "partition", "leader-epoch":
		return value.Int(n), long, printed
	case "file.size":
		return value.Int(int64(len(r.text))), long, p.inMemory != nil
	case "topic":
		topic, _, several := strings.Cut(p.option("topic"), ";")
		return value.String(cmp.Or(topic, p.spec.Name)), types.String(), topic != "" && !several
	case "file.name":
		return value.String(path.Base(p.option("path"))), types.String(), path.Ext(p.option("path")) != ""
	case "file.path":
		return value.String(strings.TrimPrefix(p.option("path"), "file://")), types.String(), false
	case "timestamp-type":
		return value.String("CreateTime"), types.String(), false
	case "headers":
		return value.Map([]value.Entry{}), column.Type, false
	}
	return value.Null, column.Type, false
}

// memberAs reads a topic's metadata from a key that a JSON message has for it, as forgivingly as any value.
func (p *payload) memberAs(column *metadataColumn, message string) (v value.Value, found bool) {
	if p.use.InFiles || !p.use.IsJSON() || !strings.Contains(message, column.Name) {
		return v, false
	}
	document, _ := jsonpath.Parse(message)
	object, _ := document.(jsonpath.Object)
	at := slices.IndexFunc(object, func(m jsonpath.Member) bool { return m.Key == column.Name })
	if at < 0 {
		return v, false
	}
	text, isString := object[at].Value.(string)
	if !isString {
		text = jsonpath.Writer{}.Write(object[at].Value)
	}
	v, trouble := p.fromCell(&column.leaf, cell{text: text, quoted: isString}, &feed{})
	return v, trouble == nil
}
