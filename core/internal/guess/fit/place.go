package fit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
)

// place is a part of a source's records: a field, and the steps from there into a row, an array, a map or JSON text.
type place struct {
	*use
	field int
	steps []step
	// stored is the type of the part, and seen the one that the plan casts it to.
	stored, seen *types.Type
	// recased says that the plan changes the letter case.
	recased bool
}

// step leads into a value of a type: to a position, to a map's key, or along the keys of JSON.
type step struct {
	into     *types.Type
	position int
	key      value.Value
	path     []string
}

func (p *place) name() string {
	name := strconv.Itoa(p.field)
	for _, s := range p.steps {
		name += fmt.Sprint("/", s.position, string(value.AppendKey(nil, s.key)), s.path)
	}
	return name
}

// placeOf returns the place whose value an expression has, or nil.
func (f *fitter) placeOf(e *typed.Expr, inputs []*place) *place {
	if e.Kind == typed.Column && e.Index < len(inputs) {
		return inputs[e.Index]
	}
	if e.Kind != typed.Call || len(e.Args) == 0 {
		return nil
	}
	if strings.EqualFold(e.Name, "trim") {
		return f.placeOf(e.Args[len(e.Args)-1], inputs)
	}
	outer := f.placeOf(e.Args[0], inputs)
	if outer == nil {
		return nil
	}
	p, into := *outer, outer.seen
	switch e.Name {
	case "cast", "tryCast":
		p.seen = e.Type
		return &p
	case "upper", "lower", "upperCase", "lowerCase":
		p.recased = true
		return &p
	case "COALESCE", "coalesce", "ifNull", "replace", "regexpReplace", "REPLACE", "REGEXP_REPLACE": // which leave most values as they are
		return outer
	}
	if len(e.Args) < 2 || into.Root != outer.stored.Root {
		return nil
	}
	argument, constant := f.constant(e.Args[1], e.Args[1].Type)
	next, path := step{into: into}, ""
	if constant && e.Name == "JSON_VALUE" {
		path = strings.TrimPrefix(strings.TrimPrefix(argument.Str(), "lax "), "strict ")
	}
	switch {
	case !constant:
		return nil
	case e.Name == "get" && argument.Kind() == value.StringKind:
		next.position = types.IndexOf(into.Fields, argument.Str())
	case e.Name == "get":
		next.position = int(argument.Int())
	case e.Name == "at" && into.Root == types.Array && argument.Int() <= firstRecords:
		next.position = int(argument.Int()) - 1
	case e.Name == "at" && into.Root == types.Map:
		next.key = argument
	case strings.HasPrefix(path, "$.") && !strings.ContainsAny(path, "[* "):
		next.path = strings.Split(path[2:], ".")
	default:
		return nil
	}
	p.steps, p.stored, p.seen = append(slices.Clone(p.steps), next), e.Type, e.Type
	if next.position < 0 {
		return nil
	}
	return &p
}

// constant returns the value of a literal, or of a cast of one, as a type.
func (f *fitter) constant(e *typed.Expr, as *types.Type) (value.Value, bool) {
	switch {
	case e.Kind == typed.Literal:
		return f.convert(e.Value, e.Type, as)
	case e.IsCall("cast"):
		if v, ok := f.constant(e.Args[0], e.Type); ok {
			return f.convert(v, e.Type, as)
		}
	}
	return value.Null, false
}

func (f *fitter) convert(v value.Value, from, to *types.Type) (value.Value, bool) {
	if v.IsNull() || from.Is(types.CharacterStrings) && to.Is(types.CharacterStrings) || from.Root == to.Root && !from.Is(types.Numbers) {
		return v, !v.IsNull()
	}
	convert, failure := f.casts.New(from, to)
	if failure == nil {
		v, failure = convert(v)
	}
	return v, failure == nil && !v.IsNull()
}

// read returns the value that the plan sees. It is not ok if that is NULL, or if the cast fails.
func (f *fitter) read(p *place, r *row) (value.Value, bool) {
	v := r.fields[p.field]
	for _, s := range p.steps {
		v = s.take(v)
	}
	if len(p.steps) > 0 && p.steps[len(p.steps)-1].path != nil {
		return f.convert(v, types.String(), p.seen)
	}
	return f.convert(v, p.stored, p.seen)
}

func (f *fitter) readAs(p *place, r *row, as *types.Type) (value.Value, bool) {
	if v, ok := f.read(p, r); ok {
		return f.convert(v, p.seen, as)
	}
	return value.Null, false
}

// write makes the plan see a value, if the source is made up and the place can hold it.
func (f *fitter) write(p *place, r *row, v value.Value) {
	stored := p.stored
	if len(p.steps) > 0 && p.steps[len(p.steps)-1].path != nil && !p.stored.Is(types.Numbers) && p.stored.Root != types.Boolean {
		stored = types.String()
	}
	converted, ok := f.convert(v, p.seen, stored)
	if ok && stored.Is(types.Integers) && cast.Wrap(converted.Int(), stored.Root) != converted.Int() {
		return
	}
	if p.Replace == nil || !ok && (!v.IsNull() || stored.NotNull) {
		return
	}
	r.fields[p.field], p.changed = put(r.fields[p.field], p.steps, converted, stored), true
}

func (s step) take(v value.Value) value.Value {
	switch {
	case v.IsNull():
	case s.path != nil:
		var part any = objectOf(v)
		for _, key := range s.path {
			object, _ := part.(map[string]any)
			part = object[key]
		}
		if part != nil {
			return value.String(fmt.Sprint(part))
		}
	case s.into.Root == types.Map:
		if at := s.find(v); at >= 0 {
			return v.Entries()[at].Value
		}
	case s.position < len(v.List()):
		return v.List()[s.position]
	}
	return value.Null
}

func (s step) find(inMap value.Value) int {
	return slices.IndexFunc(inMap.Entries(), func(e value.Entry) bool { return value.Equal(e.Key, s.key) })
}

// objectOf reads JSON text. Any other text is an empty object.
func objectOf(text value.Value) map[string]any {
	object := map[string]any{}
	if !text.IsNull() && strings.HasPrefix(text.Str(), "{") {
		decoder := json.NewDecoder(strings.NewReader(text.Str()))
		decoder.UseNumber()
		_ = decoder.Decode(&object)
	}
	return object
}

// put returns a copy of a value with another part, of type t, at the end of the steps.
func put(whole value.Value, steps []step, part value.Value, t *types.Type) value.Value {
	if len(steps) == 0 {
		return part
	}
	s := steps[0]
	part = put(s.take(whole), steps[1:], part, t)
	switch {
	case s.path != nil:
		return putJSON(whole, s.path, part, t)
	case whole.IsNull():
		return whole
	case s.into.Root == types.Map:
		entries := slices.Clone(whole.Entries())
		if at := s.find(whole); at >= 0 {
			entries = slices.Delete(entries, at, at+1)
		}
		return value.Map(append(entries, value.Entry{Key: s.key, Value: part}))
	}
	items := slices.Clone(whole.List())
	for len(items) <= s.position {
		items = append(items, part)
	}
	items[s.position] = part
	return value.List(items)
}

func putJSON(text value.Value, path []string, part value.Value, t *types.Type) value.Value {
	root := objectOf(text)
	object, last := root, path[len(path)-1]
	for _, key := range path[:len(path)-1] {
		inner, isObject := object[key].(map[string]any)
		if !isObject {
			inner = map[string]any{}
		}
		object[key], object = inner, inner
	}
	switch {
	case part.IsNull():
		delete(object, last)
	case part.Kind() == value.StringKind:
		object[last] = part.Str()
	default:
		object[last] = json.RawMessage(value.Printer{}.Java(part, t))
	}
	written, _ := json.Marshal(root) // all its parts are JSON's own
	return value.String(string(written))
}

// fill gives a value to the keys that an expression looks up, and makes text fit the type that it is cast to.
func (f *fitter) fill(e *typed.Expr, inputs []*place) {
	p := f.placeOf(e, inputs)
	if p == nil {
		f.countInSeconds(e, inputs)
		for _, arg := range e.Args {
			f.fill(arg, inputs)
		}
		return
	}
	if e.Kind == typed.Column || p.Replace == nil {
		return
	}
	for n, r := range p.rows {
		if _, ok := f.read(p, r); !ok && !r.pinned[p.name()] {
			f.write(p, r, f.anyValue(p, n))
		}
	}
}

// countInSeconds turns made-up milliseconds since 1970 into seconds, where a call takes them for that.
func (f *fitter) countInSeconds(e *typed.Expr, inputs []*place) {
	const year5138 = 100_000_000_000
	name := strings.ToLower(strings.ReplaceAll(e.Name, "_", ""))
	takesSeconds := name == "fromunixtime" || name == "totimestampltz" && len(e.Args) == 2 && e.Args[1].Kind == typed.Literal &&
		e.Args[1].Type.Is(types.Integers) && e.Args[1].Value.Int() == 0
	if e.Kind != typed.Call || !takesSeconds {
		return
	}
	if p := f.placeOf(e.Args[0], inputs); p != nil && p.seen.Root == types.BigInt {
		for _, r := range p.rows {
			if v, ok := f.read(p, r); ok && v.Int() > year5138 {
				f.write(p, r, value.Int(v.Int()/1000))
			}
		}
	}
}

// anyValue returns a value for the nth row at a place that has none.
func (f *fitter) anyValue(p *place, n int) value.Value {
	text := strconv.Itoa(n%3 + 1)
	switch {
	case p.seen.Is(types.Timestamps), p.seen.Root == types.Date:
		text = fmt.Sprintf("2024-01-01 09:00:%02d", n%15*4)
	case p.seen.Root == types.Boolean:
		text = strconv.FormatBool(n%3 != 1)
	default:
	}
	v, _ := f.convert(value.String(text), types.String(), p.seen)
	return v
}
