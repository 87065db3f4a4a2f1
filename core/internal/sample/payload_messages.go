package sample

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/types"
	"tableplay/internal/charset"
)

// message is one of a topic's, or a line of a file.
type message struct {
	key, value string
	keyed      bool
	// tombstone says that there is no value.
	tombstone bool
	// metadata holds what stands before the key, by the keys of Kafka's metadata.
	metadata map[string]int64
}

// consoleLabels are what kafka-console-consumer prints before a message's key, with the metadata that each gives.
var consoleLabels = map[string]string{"CreateTime": "timestamp", "LogAppendTime": "timestamp", "Partition": "partition", "Offset": "offset"}

// splitLine takes a topic's message apart as kafka-console-consumer prints it: labelled metadata, the key and the value,
// with tabs between them, and null for none.
func (p *payload) splitLine(text string) (m message) {
	if p.use.InFiles {
		return message{value: text}
	}
	for {
		field, rest, more := strings.Cut(text, "\t")
		label, digits, _ := strings.Cut(field, ":")
		n, err := strconv.ParseInt(digits, 10, 64)
		if !more || err != nil || consoleLabels[label] == "" {
			break
		}
		if m.metadata == nil {
			m.metadata = map[string]int64{}
		}
		m.metadata[consoleLabels[label]], text = n, rest
	}
	key, rest, hasTab := strings.Cut(text, "\t")
	if p.use.IsJSON() {
		m.keyed = hasTab && key != "" && isBalanced(key) && (rest == "null" || strings.IndexAny(rest, "{[") == 0)
	} else {
		m.keyed = hasTab && p.key != nil
	}
	m.value = text
	if m.keyed {
		m.key, m.value = key, rest
	}
	m.tombstone = m.value == "null" && (m.keyed || p.use.IsJSON())
	return m
}

// nesting follows the brackets and quotes of JSON.
type nesting struct {
	depth             int
	inString, escaped bool
}

func (n *nesting) take(c byte) {
	switch {
	case n.escaped:
		n.escaped = false
	case n.inString:
		n.escaped, n.inString = c == '\\', c != '"'
	case c == '"':
		n.inString = true
	case c == '{' || c == '[':
		n.depth++
	case c == '}' || c == ']':
		n.depth--
	}
}

func isBalanced(text string) bool {
	var n nesting
	for _, c := range []byte(text) {
		n.take(c)
	}
	return n.depth == 0 && !n.inString
}

// cutJSONMessage finds a topic's next message, which is a line unless its JSON plainly goes on in the next. In a list it is
// an item. The end is 0 if more text is needed.
func cutJSONMessage(text string, final, listed bool) (start, end int) {
	between := " \t\r\n"
	if listed {
		between += "[,]"
	}
	start = len(text) - len(strings.TrimLeft(text, between))
	var n nesting
	var last byte
	for end = start; end < len(text); end++ {
		c := text[end]
		if c == '\n' && end+1 == len(text) && n.depth > 0 {
			break
		}
		if c == '\n' && (n.depth <= 0 || n.inString || text[end+1] == '{' && strings.IndexByte("[,:", last) < 0) {
			return start, end + 1
		}
		n.take(c)
		if c > ' ' {
			last = c
		}
		if listed && c == '}' && n.depth == 0 && !n.inString {
			return start, end + 1
		}
	}
	if !final {
		return 0, 0
	}
	return start, len(text)
}

func (p *payload) upserts() bool {
	return strings.HasPrefix(p.table.Options.ConnectorName(), "upsert-")
}

// isRecoded reports whether the data has been turned from another encoding into UTF-8.
func (p *payload) isRecoded() bool { return p.options.Encoding != charset.UTF8 }

// messageKey says which physical columns a message's key holds, and which its value.
type messageKey struct {
	use            format.Use
	inKey, inValue []int
}

func (p *payload) newMessageKey() *messageKey {
	use, declared := p.table.Options.Format(p.job.Release, "key.format")
	names := strings.Split(p.option("key.fields"), ";")
	if p.upserts() {
		names = p.table.KeyColumns()
	}
	inKey := lists.Map(names, func(name string) int { return types.IndexOf(p.physical.Columns, strings.TrimSpace(name)) })
	if !declared || p.use.InFiles || len(inKey) == 0 || slices.Contains(inKey, -1) {
		return nil
	}
	inValue := lists.Span(0, len(p.slots))
	if strings.EqualFold(p.option("value.fields-include"), "EXCEPT_KEY") {
		inValue = slices.DeleteFunc(inValue, func(i int) bool { return slices.Contains(inKey, i) })
	}
	return &messageKey{use, inKey, inValue}
}

func (p *payload) assumeKeyInValue() {
	if len(p.key.inValue) < len(p.slots) {
		columns := types.Names(lists.Pick(p.physical.Columns, p.key.inKey))
		p.assume(p.job, api.AssumedReading, diag.Say("payload.assumed-key", "name", p.spec.Name, "columns", columns))
	}
}

// keyedDecoder makes rows of a message's key and value.
type keyedDecoder struct {
	*messageKey
	keys, values *format.Decoder
	width        int
	upserts      bool
}

func (k *messageKey) newDecoder(p *payload, reading format.Reading) (d *keyedDecoder, failure *diag.Failure) {
	d = &keyedDecoder{messageKey: k, width: len(p.slots), upserts: p.upserts()}
	// A decoder counts its own columns, and the report the table's.
	part := func(positions []int, prefix string) format.Reading {
		own := reading
		own.Columns = lists.Pick(reading.Columns, positions)
		for i := range own.Columns {
			own.Columns[i].Name = strings.TrimPrefix(own.Columns[i].Name, prefix)
		}
		own.Positions = positions
		return own
	}
	ofKey := part(k.inKey, p.option("key.fields-prefix"))
	ofKey.Metadata = nil
	if d.keys, failure = k.use.NewDecoder(ofKey); failure != nil {
		return nil, failure
	}
	d.values, failure = p.use.NewDecoder(part(k.inValue, ""))
	return d, failure
}

// decode fills a row from the key and then from the value, which wins where both have a column.
func (d *keyedDecoder) decode(m message, report *format.Report, line int) (changes []format.Change, fault *format.Fault) {
	fromKey := make(value.Row, d.width)
	if m.keyed && m.key != "null" {
		report.Begin(line, m.key)
		keys, fault := d.keys.Decode(m.key)
		if fault != nil {
			return nil, fault
		}
		for i := 0; i < len(d.inKey) && len(keys) > 0; i++ {
			fromKey[d.inKey[i]] = keys[0].Row[i]
		}
	}
	report.Begin(line, m.value)
	switch {
	case m.tombstone && d.upserts:
		return []format.Change{{Kind: value.Delete, Row: fromKey}}, nil
	case m.tombstone:
		changes = d.values.Tombstone()
	default:
		changes, fault = d.values.Decode(m.value)
	}
	for i, change := range changes {
		row := slices.Concat(fromKey, change.Row[len(d.inValue):])
		for k, column := range d.inValue {
			row[column] = change.Row[k]
		}
		changes[i].Row = row
	}
	return changes, fault
}
