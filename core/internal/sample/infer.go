package sample

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
)

// inferFromRows sets the element type to a Row of the columns, or to the type of a lone column without a name.
// It reads all the data, since the value that decides a type can be the last.
func (d *data) inferFromRows(columns []int) *diag.Failure {
	surveys := d.surveyColumns(columns)
	names := respell(d.columnNames(columns), d.program.Text())
	for i := range names {
		for slices.Contains(names[:i], names[i]) {
			names[i] += strconv.Itoa(i)
		}
	}
	decimal, refusal := d.inferDecimal(surveys, names)
	fields := make([]*typeinfo.Type, len(columns))
	for i := range surveys {
		fields[i] = d.typeOf(&surveys[i], decimal)
		if n := surveys[i].numbers(decimal); n != nil && n.zerosMatter() {
			d.warn(n.padded.line, names[i], newProblem("sample-data.zeros-matter", "value", n.padded.text))
		}
		// Far down a file, nobody sees why a column of numbers is text.
		if odd := surveys[i].oddOne; odd.line > sniffedRows {
			d.warn(odd.line, names[i], newProblem("sample-data.odd-one", "value", excerpt(odd.text)))
		}
	}
	switch {
	case len(fields) == 0:
		d.element = typeinfo.String
	case len(fields) == 1 && !d.named:
		d.element = fields[0]
	default:
		d.element = typeinfo.RowOf(names, fields...)
	}
	return refusal
}

// typeOf returns a column's type, and notes what its dates show of their order.
func (d *data) typeOf(s *survey, decimal byte) *typeinfo.Type {
	t := s.inferredType(decimal, d.small)
	if t == s.other {
		d.orders = d.orders.narrowedBy(s.orders)
	}
	return t
}

// surveyColumns stops at the first bad record, which is reported when the data is read.
func (d *data) surveyColumns(columns []int) []survey {
	surveys := make([]survey, len(columns))
	at, err := d.firstRecord()
	if err != nil {
		return surveys
	}
	defer at.close()
	r := &delimitedReader{cursor: at, splitter: splitter{delimiter: d.delimited.delimiter}, layout: &d.delimited}
	for undecided := true; undecided; {
		length, err := r.nextCells()
		if length == 0 || err != nil {
			break
		}
		undecided = false
		for i, column := range columns {
			surveys[i].addText(row{cells: r.splitter.cells}.at(column).text, r.line)
			undecided = undecided || !surveys[i].isText
		}
		r.pass(length)
	}
	return surveys
}

// inferDecimal returns the decimal mark of columns that may be anything. Here "1,2" could be a list, so it proves less
// than it does in a field that is declared a number.
func (d *data) inferDecimal(surveys []survey, names []string) (byte, *diag.Failure) {
	if d.options.Decimal != "" {
		return d.options.Decimal[0], nil
	}
	var points, commas, twoWay []int
	for i := range surveys {
		switch point, comma := surveys[i].numbers('.') != nil, surveys[i].numbers(',') != nil; {
		case point && comma && surveys[i].twoWay.text != "":
			twoWay = append(twoWay, i)
		case point && !comma:
			points = append(points, i)
		case comma && !point:
			commas = append(commas, i)
		}
	}
	decimal, delimiter := byte('.'), d.delimited.delimiter
	if len(commas) > len(points) && delimiter != ',' {
		decimal = ','
	}
	for _, i := range twoWay {
		v := surveys[i].twoWay
		hasComma := strings.Contains(v.text, ",")
		switch {
		case len(points) > 0 && len(commas) == 0, !hasComma && decimal == '.' && delimiter != ';':
		case decimal == ',' && len(points) == 0 && hasComma:
		case !hasComma && len(points) == 0 && delimiter == ';':
			d.warn(v.line, names[i], ambiguousDecimal("sample-data.decimal-assumed", v.text, "mark", string(decimal)))
		default:
			return decimal, d.fail(v.line, names[i], ambiguousDecimal("sample-data.decimal-mark", v.text))
		}
	}
	if decimal == '.' && len(commas) > 0 {
		v := surveys[commas[0]].point.misspelt
		d.warn(v.line, names[commas[0]], ambiguousDecimal("sample-data.comma-as-text", v.text))
	}
	d.options.Decimal = string(decimal)
	return decimal, nil
}

// jsonSurvey is what all the JSON values at one place in the records show of their type.
type jsonSurvey struct {
	atoms                           survey
	hasAtoms, hasObjects, hasArrays bool
	// notKinds says that some value is no row kind.
	notKinds bool
	// keys lists the members in the order in which they were first seen.
	keys    []string
	members map[string]*jsonSurvey
	items   *jsonSurvey
}

// inferFromJSON returns the type of all the records. Records that are arrays become Rows too.
func (d *data) inferFromJSON() *typeinfo.Type {
	at, err := d.firstRecord()
	if err != nil {
		return typeinfo.String
	}
	defer at.close()
	r := &jsonReader{cursor: at, inArray: d.json.inArray}
	var records jsonSurvey
	var columns []jsonSurvey
	for count := 0; ; count++ {
		// A bad record is reported when the data is read.
		record, end, _ := r.nextRecord()
		if end < 0 {
			break
		}
		if count == 0 && record.kind == '[' {
			columns = make([]jsonSurvey, len(record.items))
		}
		for i := range min(len(columns), len(record.items)) {
			columns[i].add(&record.items[i])
		}
		if columns == nil {
			records.add(&record)
		}
		r.pos = end
	}
	if columns != nil {
		fields := make([]*typeinfo.Type, len(columns))
		for i := range columns {
			fields[i] = d.typeOfJSON(&columns[i])
		}
		return typeinfo.RowOf(nil, fields...)
	}
	kindKey := slices.IndexFunc(records.keys, func(key string) bool { return isKindName(key) && !records.members[key].notKinds })
	if kindKey >= 0 && len(records.keys) > 1 {
		records.keys = slices.Delete(records.keys, kindKey, kindKey+1)
	}
	return d.typeOfJSON(&records)
}

func (s *jsonSurvey) add(n *node) {
	if !s.notKinds {
		_, isKind := parseRowKind(n.text)
		s.notKinds = !isKind
	}
	switch n.kind {
	case '{':
		s.hasObjects = true
		for i := range n.items {
			if member := s.member(n.items[i].key); member != nil {
				member.add(&n.items[i])
			}
		}
	case '[':
		if !s.hasArrays {
			s.hasArrays, s.items = true, &jsonSurvey{}
		}
		for i := range n.items {
			s.items.add(&n.items[i])
		}
	default:
		s.hasAtoms = s.hasAtoms || !n.isNull()
		s.atoms.addJSONAtom(n)
	}
}

// member returns the survey of a key's values, or nil once there are too many keys for columns.
func (s *jsonSurvey) member(key string) *jsonSurvey {
	if len(s.keys) > maxColumns {
		return nil
	}
	if s.members == nil {
		s.members = map[string]*jsonSurvey{}
	}
	member := s.members[key]
	if member == nil {
		key, member = strings.Clone(key), &jsonSurvey{}
		s.keys, s.members[key] = append(s.keys, key), member
	}
	return member
}

// typeOfJSON gives String where values are of different kinds, or where an object's keys are data, since the text has it all.
func (d *data) typeOfJSON(s *jsonSurvey) *typeinfo.Type {
	switch {
	case !s.hasObjects && !s.hasArrays:
		return d.typeOf(&s.atoms, '.')
	case s.hasAtoms, s.hasObjects && (s.hasArrays || len(s.keys) == 0 || len(s.keys) > maxColumns):
		return typeinfo.String
	case s.hasArrays:
		return typeinfo.ArrayOf(d.typeOfJSON(s.items), false)
	}
	fields := make([]*typeinfo.Type, len(s.keys))
	for i, key := range s.keys {
		fields[i] = d.typeOfJSON(s.members[key])
	}
	t := typeinfo.RowOf(respell(s.keys, d.program.Text()), fields...)
	d.inferredKeys[t] = s.keys
	return t
}
