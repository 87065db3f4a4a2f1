package interp

import (
	"slices"

	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// uses is what a lambda or an inner class takes from the code round it.
type uses struct {
	names, methods []string
	this           bool
}

// usesOf lists the names in some code that it does not itself declare anywhere.
func usesOf(code jvm.Node) uses {
	var found uses
	declared := map[string]bool{}
	_, isClass := code.(*jvm.Class)
	jvm.Walk(code, func(node jvm.Node) bool {
		switch x := node.(type) {
		case *jvm.Name:
			found.names = append(found.names, x.Name)
			found.this = found.this || x.Name == "this" && !isClass && !jvm.Any(code, func(*jvm.Class) bool { return true })
		case *jvm.Call:
			if x.X == nil {
				found.methods = append(found.methods, x.Name.Name)
			}
		case *jvm.Var:
			declared[x.Name.Name] = true
		case *jvm.Param:
			declared[x.Name.Name] = true
		case *jvm.BindPattern:
			declared[x.Name.Name] = true
		case *jvm.Method:
			declared[x.Name.Name+"()"] = true
		}
		return true
	})
	found.names = slices.DeleteFunc(found.names, func(name string) bool {
		again := declared[name]
		declared[name] = true
		return again
	})
	found.methods = slices.DeleteFunc(found.methods, func(name string) bool { return declared[name+"()"] })
	return found
}

// held is a value that a function or an object keeps a reference to.
type held struct {
	name  string
	value Value
	// field is set for one of an object's own.
	field *field
}

// outerName is the name under which the enclosing object is held.
const outerName = "this"

// captures returns the variables that some code uses from a scope, and the enclosing object if it uses that.
func (in *Interpreter) captures(code jvm.Node, own *object, s *scope) []held {
	used, known := in.used[code]
	if !known {
		used = usesOf(code)
		in.used[code] = used
	}
	var list []held
	for _, name := range used.names {
		if own != nil && own.index(name) >= 0 {
			continue
		}
		if _, declared, _ := in.findSlot(name, s); !declared && !isCapitalized(name) && in.Phase == host.Building {
			if given, ok := in.observer.Undeclared(&jvm.Name{At: jvm.At{Range: code.Span()}, Name: name}, s.visible()); ok {
				in.top.declare(name, given, nil)
			}
		}
		for at := s; at != nil; at = at.parent {
			if v := at.own(name); v != nil {
				list = append(list, held{name: name, value: v.value})
				break
			}
			if at.this != nil && at.this.index(name) >= 0 {
				used.this = true
				break
			}
		}
	}
	inside := s.enclosing()
	if inside == nil || inside.this == nil || inside.this == inside.this.class.statics {
		return list
	}
	if used.this || slices.ContainsFunc(used.methods, func(name string) bool {
		methods := inside.this.class.methods[name]
		return len(methods) > 0 && !methods[0].static && (own == nil || !own.Has(name))
	}) {
		list = append(list, held{name: outerName, value: inside.this})
	}
	return list
}

// holdings returns what Java's serialization would write after a value.
func (in *Interpreter) holdings(v Value) []held {
	var items []Value
	switch v := v.(type) {
	case *lambda:
		if v.captured != nil {
			return in.captures(v.syntax, nil, v.captured)
		}
		if v.receiver != nil {
			return []held{{name: jvm.RootName(v.receiverSyntax), value: v.receiver}}
		}
	case *object:
		return in.fieldsWritten(v)
	case *host.Tuple:
		items = v.Items
	case *host.Row:
		items = v.Items
	default:
		items, _ = host.Items(v)
	}
	list := make([]held, len(items))
	for i, item := range items {
		list[i].value = item
	}
	return list
}

func (in *Interpreter) fieldsWritten(o *object) []held {
	var list []held
	for c := o.class; c != nil && in.declaresSerializable(c); c = c.super {
		for _, f := range c.declared {
			if !f.static && !f.modifiers.Has("transient") && !f.modifiers.Has("lazy") && !annotated(f.modifiers, "transient") {
				v, _ := o.seenAs(c).Field(f.name)
				list = append(list, held{f.name, v, f})
			}
		}
	}
	if o.captured != nil {
		list = append(list, in.captures(o.class.decl, o, o.captured)...)
	}
	return list
}
