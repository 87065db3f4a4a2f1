package interp

import (
	"slices"
	"strings"

	"tableplay/core/internal/lang/jvm/host"
)

// callOwn calls the program's own equals or hashCode. It returns nil if there is none, or if it fails.
func (o *object) callOwn(name string, args ...Value) Value {
	for _, m := range o.class.methods[name] {
		isOverload := func(p param) bool { return p.typ.Class != nil }
		if len(m.params) != len(args) || slices.ContainsFunc(m.params, isOverload) {
			continue
		}
		result, err := o.in.invoke(m, o, args)
		if isFatal(err) { // the caller takes no error, but its next step meets the same limit
			o.in.Job.Budget.Exhaust()
		}
		return result
	}
	return nil
}

// Equals implements [host.Instance].
func (o *object) Equals(other Value) bool {
	if equal, ok := o.callOwn("equals", other).(bool); ok {
		return equal
	}
	that, ok := other.(*object)
	return ok && (o == that || o.class.structural && o.fieldsKey() == that.fieldsKey())
}

// Hash implements [host.Instance].
func (o *object) Hash() (int32, bool) {
	hash, ok := o.callOwn("hashCode").(int32)
	return hash, ok
}

// Key implements [host.Instance]. Where the program defines equality, equal objects share one.
func (o *object) Key() any {
	switch {
	case !o.class.structural, o.Has("equals") && !o.Has("hashCode") && !o.Has("compareTo"):
		return o
	case !o.Has("equals"):
		return o.fieldsKey()
	}
	hash, ok := o.Hash()
	if !ok {
		return o.fieldsKey()
	}
	for _, key := range o.in.keys[hash] {
		if key.first == o || o.Equals(&key.copy) {
			return key
		}
	}
	key := &sharedKey{o, *o}
	key.copy.values = slices.Clone(o.values)
	o.in.keys[hash] = append(o.in.keys[hash], key)
	return key
}

// sharedKey is the first of some equal objects, with a copy in case it is changed and used again.
type sharedKey struct {
	first *object
	copy  object
}

type objectKey struct {
	class  *class
	fields string
}

// fieldsKey stands for an equals that is generated, or that cannot be run.
func (o *object) fieldsKey() objectKey {
	var fields strings.Builder
	for _, v := range o.values {
		fields.WriteString(host.DeepString(v) + "\x00")
	}
	return objectKey{o.class, fields.String()}
}
