package interp

import (
	"cmp"
	"strconv"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
)

// fieldSlot returns a field of an object or of a tuple.
func fieldSlot(target Value, name string) (slot, bool) {
	switch target := target.(type) {
	case *object:
		return target.slot(name)
	case superRef:
		if target.this != nil {
			return target.this.seenAs(cmp.Or(target.class.super, target.class)).slot(name)
		}
	case *host.Tuple:
		if i := tupleIndex(name); i >= 0 && i < len(target.Items) {
			return slot{value: &target.Items[i]}, true
		}
	}
	return slot{}, false
}

// tupleIndex returns the position of f0 or _1, or -1.
func tupleIndex(name string) int {
	if len(name) < 2 || name[0] != 'f' && name[0] != '_' || name[1] < '0' || name[1] > '9' {
		return -1
	}
	i, err := strconv.Atoi(name[1:])
	switch {
	case err != nil:
		return -1
	case name[0] == '_':
		return i - 1
	}
	return i
}

// readField reads a field that needs no native: of an object, a tuple or an array, be it known or not.
func readField(target Value, name string) (Value, bool) {
	if found, ok := fieldSlot(target, name); ok {
		return *found.value, true
	}
	switch target := target.(type) {
	case *host.Array:
		return int32(len(target.Items)), name == "length"
	case *host.Unknown:
		if t, ok := fieldTypeOf(target.Type, name); ok {
			return derive(t, host.FieldStep, target, name), true
		}
	}
	return nil, false
}

func fieldTypeOf(t typeinfo.Ref, name string) (typeinfo.Ref, bool) {
	if t.Dims > 0 {
		return typeinfo.Ref{Name: "int"}, name == "length"
	}
	if i := tupleIndex(name); i >= 0 && t.Class == nil {
		if i < len(t.Args) {
			return t.Args[i], true
		}
		return typeinfo.Ref{}, len(t.Args) == 0
	}
	for depth := 0; t.Class != nil && depth < maxDepth; depth++ {
		for _, member := range t.Class.Members {
			if member.Name == name {
				return substitute(member.Type, t.Class.TypeParams, t.Args), true
			}
		}
		if t.Class.Super == nil {
			break
		}
		t = *t.Class.Super
	}
	return typeinfo.Ref{}, false
}

// standIn returns an object for an Unknown of one of the program's classes, so that its methods can be dry-run.
func (in *Interpreter) standIn(unknown *host.Unknown) *object {
	o := in.allocate(in.byInfo[unknown.Type.Class], nil)
	for i, f := range o.layout {
		t := substitute(fieldType(f), unknown.Type.Class.TypeParams, unknown.Type.Args)
		o.values[i] = derive(t, host.FieldStep, unknown, f.name)
	}
	return o
}
