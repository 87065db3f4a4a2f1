package aggregate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/data/ordered"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
)

// edge is the first or last value of rows that are never withdrawn.
type edge struct {
	kept value.Value
	last bool
}

func (e *edge) Update(args []value.Value, _ int64) error {
	if !args[0].IsNull() && (e.last || e.kept.IsNull()) {
		e.kept = args[0]
	}
	return nil
}

func (e *edge) Merge(other Accumulator) error { return e.Update([]value.Value{other.Result()}, 1) }

func (e *edge) Result() value.Value { return e.kept }

// withdrawableEdge is the first or last value of rows that may be withdrawn.
type withdrawableEdge struct {
	values ordered.Arrivals[value.Value]
	last   bool
}

type equality struct{}

func (equality) Same(a, b value.Value) bool                 { return value.Equal(a, b) }
func (equality) AppendKey(key []byte, v value.Value) []byte { return value.AppendKey(key, v) }

func (e *withdrawableEdge) Update(args []value.Value, sign int64) error {
	switch {
	case args[0].IsNull():
	case sign > 0:
		e.values.Add(args[0])
	default:
		e.values.Withdraw(equality{}, args[0])
	}
	return nil
}

func (e *withdrawableEdge) Merge(other Accumulator) error {
	for v := range other.(*withdrawableEdge).values.All() {
		e.values.Add(*v)
	}
	return nil
}

func (e *withdrawableEdge) Result() value.Value {
	switch {
	case e.values.Len() == 0:
		return value.Null
	case e.last:
		return *e.values.Last()
	}
	return *e.values.First()
}

// sequence keeps values in order of arrival. A withdrawal takes out the oldest equal one.
type sequence struct {
	use       *Use
	items     []value.Value
	separator value.Value
	// bytes is the length of the items' texts, with one more for each.
	bytes int
}

func (s *sequence) Update(args []value.Value, sign int64) error {
	item, kind := args[0], s.use.Func.Kind
	if item.IsNull() && (s.use.IgnoreNulls || kind != ArrayAgg && kind != JSONArrayAgg) {
		return nil
	}
	if len(args) > 1 {
		s.separator = args[1]
	}
	if sign > 0 {
		return s.add(item)
	}
	switch i := slices.IndexFunc(s.items, func(other value.Value) bool { return value.Equal(item, other) }); {
	case i < 0:
		s.use.Budget.SpendOn(limit.Aggregates, len(s.items)/valuesPerStep)
		return nil
	case i == 0:
		s.items = s.items[1:]
	default:
		s.use.Budget.SpendOn(limit.Aggregates, len(s.items)/valuesPerStep)
		// Earlier results share the array, so it is not changed in place.
		s.items = slices.Concat(s.items[:i], s.items[i+1:])
	}
	s.bytes -= len(item.Str()) + 1
	return nil
}

func (s *sequence) add(items ...value.Value) error {
	for _, item := range items {
		s.bytes += len(item.Str()) + 1
	}
	s.items = append(s.items, items...)
	if s.bytes+(len(s.items)-1)*max(len(s.separator.Str())-1, 0) > limit.ValueBytes {
		return limit.ValueTooLarge()
	}
	return nil
}

func (s *sequence) Merge(other Accumulator) error {
	o := other.(*sequence)
	if !o.separator.IsNull() {
		s.separator = o.separator
	}
	return s.add(o.items...)
}

func (s *sequence) Result() value.Value {
	switch kind := s.use.Func.Kind; {
	case kind == JSONArrayAgg, kind == JSONArrayAggAbsent:
		return value.String("[" + s.join(",") + "]")
	case len(s.items) == 0:
		return value.Null
	case kind == ArrayAgg:
		return value.List(s.items)
	case s.separator.IsNull():
		return value.String(s.join(","))
	}
	return value.String(s.join(s.separator.Str()))
}

func (s *sequence) size() int64 {
	if s.use.Func.Kind == ListAgg && !s.separator.IsNull() && s.separator.Str() == "" {
		return int64(s.bytes - max(len(s.items)-1, 0)) // an empty item then adds nothing, unless it is the first
	}
	return int64(len(s.items))
}

func (s *sequence) join(separator string) string {
	var text strings.Builder
	for i, item := range s.items {
		if i > 0 {
			text.WriteString(separator)
		}
		if item.IsNull() {
			text.WriteString("null")
		}
		text.WriteString(item.Str())
	}
	return text.String()
}

// jsonObject takes each key as it is, its value as JSON text, and then the key as JSON text.
type jsonObject struct {
	members   map[string]string
	skipNulls bool
}

func (o *jsonObject) Update(args []value.Value, sign int64) error {
	if sign < 0 {
		delete(o.members, args[0].Str())
		return nil
	}
	if o.skipNulls && args[1].IsNull() {
		return o.checkAbsent(args[0].Str())
	}
	return o.put(args[0].Str(), args[2].Str()+":"+cmp.Or(args[1].Str(), "null"))
}

func (o *jsonObject) checkAbsent(key string) error {
	if _, present := o.members[key]; !present {
		return nil
	}
	return diag.Table("Key '%s' is already present. Duplicate keys are not allowed in JSON_OBJECTAGG. "+
		"Please ensure that keys are unique.", key).Explain("aggregate-value", "key", key)
}

func (o *jsonObject) put(key, member string) error {
	err := o.checkAbsent(key)
	o.members[key] = member
	return err
}

func (o *jsonObject) Merge(other Accumulator) error {
	members := other.(*jsonObject).members
	for _, key := range slices.Sorted(maps.Keys(members)) {
		if err := o.put(key, members[key]); err != nil {
			return err
		}
	}
	return nil
}

func (o *jsonObject) Result() value.Value {
	members := slices.SortedFunc(maps.Keys(o.members), value.CompareStrings)
	for i, key := range members {
		members[i] = o.members[key]
	}
	return value.String("{" + strings.Join(members, ",") + "}")
}

func (o *jsonObject) size() int64 { return int64(len(o.members)) }

// single is the value of a scalar subquery.
type single struct {
	kept  value.Value
	count int64
	// class is the exception for a second row.
	class string
}

func (s *single) Update(args []value.Value, sign int64) error {
	s.count += sign
	if s.count > 1 || s.count < 0 {
		return diag.Reject(s.class, "SingleValueAggFunction received more than one element.").Explain("aggregate-value.single")
	}
	s.kept = value.Null
	if sign > 0 {
		s.kept = args[0]
	}
	return nil
}

func (s *single) Merge(other Accumulator) error {
	if o := other.(*single); o.count > 0 {
		return s.Update([]value.Value{o.kept}, 1)
	}
	return nil
}

func (s *single) Result() value.Value { return s.kept }

// lag keeps as many of the latest values as its offset reaches back.
type lag struct {
	recent   []value.Value
	offset   int64
	fallback value.Value
}

func (l *lag) Update(args []value.Value, _ int64) error {
	l.offset = 1
	if len(args) > 1 {
		l.offset = args[1].Int()
	}
	if l.offset < 0 {
		return diag.Table("Offset(%d) should be positive.", l.offset).Explain("aggregate-value.offset", "value", l.offset)
	}
	if len(args) > 2 {
		l.fallback = args[2]
	}
	l.recent = append(l.recent, args[0])
	l.recent = l.recent[max(0, int64(len(l.recent))-1-l.offset):]
	return nil
}

func (l *lag) Merge(Accumulator) error { return diag.Unsupported("LAG outside an OVER window") }

func (l *lag) Result() value.Value {
	if int64(len(l.recent)) <= l.offset {
		return l.fallback
	}
	return l.recent[0]
}
