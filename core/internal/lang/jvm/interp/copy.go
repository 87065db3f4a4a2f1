package interp

import (
	"slices"

	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Copy implements [host.Program].
func (in *Interpreter) Copy(function Value) Value {
	return (&copier{copies: map[any]any{}, budget: in.Job.Budget, serializes: true}).value(function, limit.CallDepth)
}

// copier copies what a function can reach and change, keeping shared things shared.
type copier struct {
	copies map[any]any
	budget *limit.Budget
	// serializes says that the copy is as Java deserializes it.
	serializes bool
}

func (c *copier) values(values []Value, depth int) []Value {
	values = slices.Clone(values)
	for i, v := range values {
		values[i] = c.value(v, depth-1)
	}
	return values
}

// copyOf returns the one copy of a thing, and whether its parts have yet to be copied.
func copyOf[T any](c *copier, original *T, depth int) (*T, bool) {
	if known, ok := c.copies[original].(*T); ok {
		return known, false
	}
	made := *original
	c.copies[original] = &made
	c.budget.Spend(host.Weigh(original))
	return &made, depth > 0
}

// copyWith is copyOf, and has copyParts finish a copy that is new.
func copyWith[T any](c *copier, original *T, depth int, copyParts func(made *T)) *T {
	made, fresh := copyOf(c, original, depth)
	if fresh {
		copyParts(made)
	}
	return made
}

func (c *copier) value(v Value, depth int) Value {
	switch v := v.(type) {
	case *object:
		if v == v.class.statics || v.constant.Name != "" {
			return v
		}
		made, fresh := copyOf(c, v, depth)
		if fresh {
			made.values, made.captured = c.values(v.values, depth), c.scope(v.captured, depth-1)
			if c.serializes && !v.class.scala {
				made.deserialize()
			}
		}
		return made
	case *host.Tuple:
		return copyWith(c, v, depth, func(made *host.Tuple) { made.Items = c.values(v.Items, depth) })
	case *host.Row:
		return copyWith(c, v, depth, func(made *host.Row) { made.Items, made.Names = c.values(v.Items, depth), slices.Clone(v.Names) })
	case *lambda:
		return copyWith(c, v, depth, func(made *lambda) { made.captured = c.scope(v.captured, depth-1) })
	case *host.Array:
		return copyWith(c, v, depth, func(made *host.Array) { made.Items = c.values(v.Items, depth) })
	case *host.List:
		return copyWith(c, v, depth, func(made *host.List) { made.Items, made.View = c.values(v.Items, depth), nil })
	case *host.Map:
		made, fresh := copyOf(c, v, depth)
		if fresh {
			*made = *v.CloneWith(func(v Value) Value { return c.value(v, depth-1) })
			made.View = nil
		}
		return made
	case host.Cloner:
		return v.Clone()
	}
	return v
}

// deserialize resets the fields that are not written, and makes strings other objects than the literals that they came from.
// Those of a parent that is not serializable are set by its constructor.
func (o *object) deserialize() {
	parent := o.class
	for parent != nil && o.in.declaresSerializable(parent) {
		parent = parent.super
	}
	if parent != nil && parent != o.class {
		if blank, err := o.in.Blank(parent.info); err == nil {
			copy(o.values, blank.Values())
		}
	}
	for i, f := range o.layout {
		written, isLiteral := o.values[i].(*source.Mapped)
		switch _, constant := f.init.(*jvm.String); {
		case constant && f.modifiers.Has("final"):
		case f.modifiers.Has("transient") && f.typ != nil:
			o.values[i] = host.Zero(*f.typ)
		case isLiteral:
			o.values[i] = written.Text
		}
	}
}

func (c *copier) scope(s *scope, depth int) *scope {
	if s == nil || s.parent == nil || s.class != nil && s == s.class.scope {
		return s
	}
	made, fresh := copyOf(c, s, depth)
	if !fresh {
		return made
	}
	made.parent, made.vars = c.scope(s.parent, depth-1), slices.Clone(s.vars)
	if s.ends != nil {
		made.index()
		c.budget.Spend(len(s.vars))
	}
	for i := range made.vars {
		v := &made.vars[i]
		v.value = c.value(v.value, depth-1)
		if c.serializes && v.identity.origin != interned {
			v.identity.origin = unshared
		}
	}
	if s.this != nil {
		made.this, _ = c.value(s.this, depth-1).(*object)
	}
	return made
}
