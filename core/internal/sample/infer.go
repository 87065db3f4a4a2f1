package sample

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
)

// smallInteger bounds the numbers that are inferred as Integer, with room for a job to multiply or add them up.
const smallInteger = 1_000_000

// inferFromRows sets the element type to a Row of the columns, or to the type of a lone column without a name.
func (d *data) inferFromRows(rows []row, columns []int) {
	var votes markVotes
	for _, r := range rows {
		for _, c := range r.cells {
			votes.count(c.text)
		}
	}
	decimal := votes.winner()
	if d.options.Decimal != "" {
		decimal = d.options.Decimal[0]
	}
	if len(columns) > 1 && holdsRowKinds(rows, columns[0]) {
		columns = columns[1:]
	}
	names := respell(d.columnNames(columns), d.job.Facts.Outline.Text())
	fields := make([]*typeinfo.Type, len(columns))
	for i, column := range columns {
		for slices.Contains(names[:i], names[i]) {
			names[i] += strconv.Itoa(i)
		}
		for _, r := range rows {
			fields[i] = widen(fields[i], d.typeOfText(r.at(column).text, decimal))
		}
		fields[i] = orString(fields[i])
	}
	switch {
	case len(fields) == 0:
		d.element = typeinfo.String
	case len(fields) == 1 && !d.named:
		d.element = fields[0]
	default:
		d.element = typeinfo.RowOf(names, fields...)
	}
}

// typeOfText returns the narrowest type of a value, or nil for NULL.
func (d *data) typeOfText(text string, decimal byte) *typeinfo.Type {
	if isNullWord(text) {
		return nil
	}
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return typeinfo.Boolean
	}
	if digits, ok := plainNumber(text, decimal); ok {
		return d.typeOfNumber(text, digits)
	}
	switch m, ok := parseMoment(text); {
	case !ok:
		return typeinfo.String
	case !m.hasDate:
		return typeinfo.LocalTime
	case m.hasOffset:
		return typeinfo.Instant
	case m.hasTime:
		return typeinfo.LocalDateTime
	}
	return typeinfo.LocalDate
}

func (d *data) typeOfNumber(text, digits string) *typeinfo.Type {
	n, err := strconv.ParseInt(digits, 10, 64)
	switch {
	case text[0] == '0' && countDigits(text) > 1, err != nil && isDigits(digits):
		// A code such as 007, or an identifier too long for a number, would not come out as it went in.
		return typeinfo.String
	case err != nil, strings.Contains(text, ",") && d.options.Decimal == "":
		// Whether 1,234 has a fraction is for the decimal mark to say, or for the user.
		return typeinfo.Double
	case d.whole && n > -smallInteger && n < smallInteger:
		return typeinfo.Integer
	}
	return typeinfo.Long
}

// widen returns a type that holds the values of both. Nil is the type of NULL.
func widen(a, b *typeinfo.Type) *typeinfo.Type {
	switch {
	case a == nil || a == b:
		return b
	case b == nil:
		return a
	}
	for _, ladder := range [][]*typeinfo.Type{
		{typeinfo.Integer, typeinfo.Long, typeinfo.Double}, {typeinfo.LocalDate, typeinfo.LocalDateTime, typeinfo.Instant},
	} {
		if i, k := slices.Index(ladder, a), slices.Index(ladder, b); i >= 0 && k >= 0 {
			return ladder[max(i, k)]
		}
	}
	return typeinfo.String
}

func orString(t *typeinfo.Type) *typeinfo.Type {
	if t == nil {
		return typeinfo.String
	}
	return t
}

// inferFromNodes returns the type of JSON records. Records that are arrays become Rows too.
func (d *data) inferFromNodes(records []node) *typeinfo.Type {
	if len(records) > 0 && records[0].kind == '[' {
		fields := make([]*typeinfo.Type, len(records[0].items))
		for i := range fields {
			var column []node
			for _, record := range records {
				if i < len(record.items) {
					column = append(column, record.items[i])
				}
			}
			fields[i] = d.typeOfNodes(column)
		}
		return typeinfo.RowOf(nil, fields...)
	}
	return d.typeOfNodes(records)
}

func (d *data) typeOfNodes(nodes []node) *typeinfo.Type {
	var atom *typeinfo.Type
	var objects, arrays int
	var keys []string
	var elements []node
	members := map[string][]node{}
	for _, n := range nodes {
		switch n.kind {
		case '{':
			objects++
			for _, item := range n.items {
				if members[item.key] == nil {
					keys = append(keys, item.key)
				}
				members[item.key] = append(members[item.key], item)
			}
		case '[':
			arrays++
			elements = append(elements, n.items...)
		case '"':
			// JSON says that it is a string, and has no other way to write a time.
			if _, isMoment := parseMoment(n.text); isMoment {
				atom = widen(atom, d.typeOfText(n.text, '.'))
			} else {
				atom = typeinfo.String
			}
		default:
			atom = widen(atom, d.typeOfText(n.text, '.'))
		}
	}
	switch {
	case len(keys) > maxColumns:
		// An object whose keys are data has no fixed fields.
		return typeinfo.String
	case atom == nil && arrays == 0 && len(keys) > 0:
		fields := make([]*typeinfo.Type, len(keys))
		for i, key := range keys {
			fields[i] = d.typeOfNodes(members[key])
		}
		return typeinfo.RowOf(respell(keys, d.job.Facts.Outline.Text()), fields...)
	case atom == nil && objects == 0 && arrays > 0:
		return typeinfo.ArrayOf(d.typeOfNodes(elements), false)
	case objects+arrays > 0:
		return typeinfo.String
	}
	return orString(atom)
}
