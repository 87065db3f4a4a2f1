package streamapi

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
)

const widestTuple = 25

func tupleClasses() []host.Class {
	classes := []host.Class{
		{Name: host.TuplePrefix, Declare: declareFields},
		{Name: typeinfo.RowClass, Declare: declareFields},
		{Name: typeinfo.RowClass, Declare: declareRow},
		{Name: host.RowKindClass, Extends: []string{"Enum"}, Complete: true, Declare: declareRowKind},
	}
	for arity := range widestTuple + 1 {
		name := host.TuplePrefix + strconv.Itoa(arity)
		classes = append(classes, host.Class{Name: name, Extends: []string{host.TuplePrefix}, Complete: true,
			Declare: func(m *host.Members) {
				params := "(" + strings.Repeat("?,", arity) + ") " + name
				m.Methods("static of"+params+"; new"+params+"; new()", func(c *host.Call) (host.Value, error) {
					items := make([]host.Value, arity)
					for i, arg := range c.Args {
						items[i] = arg.Value
						if i < len(c.TypeArgs) && c.Phase == host.DryRun {
							items[i] = &host.Unknown{Type: c.TypeArgs[i], Step: "as", Operands: []host.Value{arg.Value}}
						}
					}
					return &host.Tuple{Items: items}, nil
				})
				if arity == 0 {
					m.Constant("INSTANCE", &host.Tuple{})
				}
				m.Method("setFields"+params, func(c *host.Call) (host.Value, error) {
					copy(tupleItems(c.Receiver), c.Values(0))
					return nil, nil
				})
				m.Methods("copy() "+name+"; swap() "+name, func(c *host.Call) (host.Value, error) {
					made := &host.Tuple{Items: slices.Clone(tupleItems(c.Receiver))}
					if c.Name == "swap" {
						slices.Reverse(made.Items)
					}
					return made, nil
				})
			}})
	}
	return classes
}

// tupleItems returns the fields of a tuple or a row.
func tupleItems(v host.Value) []host.Value {
	switch v := v.(type) {
	case *host.Tuple:
		return v.Items
	case *host.Row:
		return v.Items
	}
	return nil
}

// fieldOf returns a field of a record of type t: a tuple, a row or an object.
func fieldOf(record host.Value, t *typeinfo.Type, at int) (host.Value, error) {
	if object, ok := record.(host.Instance); ok {
		field, _ := object.Field(t.Fields[at].Name)
		return field, nil
	}
	if items := tupleItems(record); at < len(items) {
		return items[at], nil
	}
	return nil, nullElement(t)
}

func nullElement(t *typeinfo.Type) error {
	return diag.Unsupported("a null element in a stream of %s", t.Class)
}

// declareFields declares what tuples and rows share.
func declareFields(m *host.Members) {
	field := func(c *host.Call, index int64) (*host.Value, error) {
		items := tupleItems(c.Receiver)
		if row, ok := c.Receiver.(*host.Row); ok && row.NamedOnly {
			return nil, host.Throw("java.lang.IllegalArgumentException",
				"Accessing a field by position is not supported in name-based field mode.")
		}
		if index < 0 || index >= int64(len(items)) {
			return nil, c.OutOfBounds(index, len(items))
		}
		return &items[index], nil
	}
	m.Methods("getField(int); getFieldAs(int); getFieldNotNull(int)", func(c *host.Call) (host.Value, error) {
		at, err := field(c, c.Long(0))
		if err != nil {
			return nil, err
		}
		return *at, nil
	})
	m.Method("setField(?, ?)", func(c *host.Call) (host.Value, error) {
		index, v := c.Arg(0), c.Arg(1)
		if _, isTuple := c.Receiver.(*host.Tuple); isTuple {
			index, v = v, index
		}
		if name, ok := host.Text(index); ok {
			return nil, setNamed(c, name, v)
		}
		position, _ := host.Integer(index)
		at, err := field(c, position)
		if err == nil {
			*at = v
		}
		return nil, err
	})
	m.Method("getArity() int", func(c *host.Call) (host.Value, error) { return int32(len(tupleItems(c.Receiver))), nil })
}

func rowOf(c *host.Call) *host.Row {
	if row, ok := c.Receiver.(*host.Row); ok {
		return row
	}
	return &host.Row{}
}

func namedField(row *host.Row, name string) (int, error) {
	at := slices.Index(row.Names, name)
	switch {
	case at >= 0 || row.NamedOnly:
		return at, nil
	case row.Names == nil:
		return at, host.Throw("java.lang.IllegalArgumentException",
			"Accessing a field by name is not supported in position-based field mode.")
	}
	return at, host.Throw("java.lang.IllegalArgumentException", "Unknown field name '%s' for mapping to a position.", name)
}

func setNamed(c *host.Call, name string, v host.Value) error {
	row := rowOf(c)
	at, err := namedField(row, name)
	if at >= 0 {
		row.Items[at] = v
	} else if err == nil {
		row.Names, row.Items = append(row.Names, name), append(row.Items, v)
	}
	return err
}

func kindOf(v host.Value) value.RowKind {
	kind, _ := v.(host.Enum)
	return value.RowKind(kind.Ordinal)
}

func declareRow(m *host.Members) {
	m.Method("static of(?...) Row", func(c *host.Call) (host.Value, error) { return c.NewRow(value.Insert, c.Values(0)), nil })
	m.Method("static ofKind(RowKind, ?...) Row", func(c *host.Call) (host.Value, error) {
		return c.NewRow(kindOf(c.Arg(0)), c.Values(1)), nil
	})
	m.Methods("new(int); new(RowKind, int); static withPositions(int) Row; static withPositions(RowKind, int) Row",
		func(c *host.Call) (host.Value, error) {
			arity := max(0, c.Long(len(c.Args)-1))
			if err := c.AllocateItems(arity); err != nil {
				return nil, err
			}
			return c.NewRow(kindOf(c.Arg(0)), make([]host.Value, arity)), nil
		})
	m.Method("static copy(Row) Row", func(c *host.Call) (host.Value, error) {
		c.Receiver = c.Arg(0)
		made := *rowOf(c)
		made.Items, made.Names = slices.Clone(made.Items), slices.Clone(made.Names)
		return &made, c.AllocateItems(int64(len(made.Items)))
	})
	m.Method("static join(Row...) Row", func(c *host.Call) (host.Value, error) {
		var items []host.Value
		for _, arg := range c.Args {
			items = append(items, tupleItems(arg.Value)...)
		}
		return c.NewRow(value.Insert, items), c.AllocateItems(int64(len(items)))
	})
	m.Method("getKind() RowKind", func(c *host.Call) (host.Value, error) { return host.RowKind(rowOf(c).Kind), nil })
	m.Method("setKind(RowKind)", func(c *host.Call) (host.Value, error) {
		rowOf(c).Kind = kindOf(c.Arg(0))
		return nil, nil
	})
	only(m, release.NamedRows, "static withNames(RowKind...) Row", func(c *host.Call) (host.Value, error) {
		return &host.Row{Kind: kindOf(c.Arg(0)), NamedOnly: true}, nil
	})
	for _, signature := range []string{"getField(String)", "getFieldAs(String)"} {
		only(m, release.NamedRows, signature, func(c *host.Call) (host.Value, error) {
			at, err := namedField(rowOf(c), c.Text(0))
			if at < 0 {
				return nil, err
			}
			return rowOf(c).Items[at], nil
		})
	}
}

func declareRowKind(m *host.Members) {
	m.Enum(host.RowKindNames[:]...)
	m.Method("shortString() String", func(c *host.Call) (host.Value, error) { return kindOf(c.Receiver).String(), nil })
	m.Method("toByteValue() byte", func(c *host.Call) (host.Value, error) { return int8(kindOf(c.Receiver)), nil })
	m.Methods("static valueOf(String) RowKind; static fromByteValue(byte) RowKind", func(c *host.Call) (host.Value, error) {
		at := c.Int(0)
		if c.Name == "valueOf" {
			at = slices.Index(host.RowKindNames[:], c.Text(0))
		}
		if at < 0 || at >= len(host.RowKindNames) {
			return nil, host.Throw("java.lang.IllegalArgumentException", "No enum constant %s.%s", host.RowKindClass,
				host.ToString(c.Arg(0)))
		}
		return host.RowKind(value.RowKind(at)), nil
	})
	m.Method("static values() RowKind[]", nil)
}
