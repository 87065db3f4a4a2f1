package sample

import (
	"strconv"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/types"
)

// typeName writes a type as Java does.
func typeName(t *typeinfo.Type) string {
	switch {
	case t.Table != nil:
		return t.Table.String()
	case t.Kind == typeinfo.Array:
		return typeName(t.Elem) + "[]"
	case t.Kind == typeinfo.Tuple:
		names := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			names[i] = typeName(field.Type)
		}
		return typeinfo.SimpleName(t.Class) + "<" + strings.Join(names, ", ") + ">"
	}
	return typeinfo.SimpleName(t.Class)
}

func leafTypeName(l *leaf) string {
	if l.primitive && l.of.Table == nil {
		return strings.Replace(strings.ToLower(typeName(l.of)), "integer", "int", 1)
	}
	return typeName(l.of)
}

// parseType reads a type that was picked in the page: an atom, or a tuple of atoms. It returns nil for anything else.
func parseType(text string) *typeinfo.Type {
	name, arguments, generic := strings.Cut(strings.TrimSpace(text), "<")
	if !generic {
		return parseAtom(name)
	}
	arguments, closed := strings.CutSuffix(arguments, ">")
	var fields []*typeinfo.Type
	for argument := range strings.SplitSeq(arguments, ",") {
		field := parseAtom(strings.TrimSpace(argument))
		if field == nil {
			return nil
		}
		fields = append(fields, field)
	}
	if !closed || strings.TrimSpace(name) != "Tuple"+strconv.Itoa(len(fields)) {
		return nil
	}
	return typeinfo.TupleOf(fields...)
}

func parseAtom(name string) *typeinfo.Type {
	for _, prefix := range []string{"", "java.lang.", "java.math.", "java.time.", "java.sql."} {
		if atom := typeinfo.AtomicOf(prefix + name); atom != nil {
			return atom
		}
	}
	return nil
}

// printedType returns a table type that prints t's values.
func printedType(t *typeinfo.Type) *types.Type {
	if t.Table != nil {
		return t.Table
	}
	printed := &types.Type{Root: t.Root(), Precision: 3}
	for _, field := range t.Fields {
		printed.Fields = append(printed.Fields, types.Field{Name: field.Name, Type: printedType(field.Type)})
	}
	if t.Elem != nil {
		printed.Elem = printedType(t.Elem)
	}
	if t.Key != nil {
		printed.Key = printedType(t.Key)
	}
	return printed
}

// withParts returns t with its fields or elements spelt out, where only its table type has them.
func withParts(t *typeinfo.Type) *typeinfo.Type {
	column := t.Table
	if column == nil || t.Fields != nil || t.Elem != nil {
		return t
	}
	switch column.Root {
	case types.Row, types.Structured:
		fields := make([]*typeinfo.Type, len(column.Fields))
		for i, field := range column.Fields {
			fields[i] = &typeinfo.Type{Table: field.Type}
		}
		return typeinfo.RowOf(types.Names(column.Fields), fields...)
	case types.Array:
		return typeinfo.ListOf(&typeinfo.Type{Table: column.Elem})
	case types.Map:
		return typeinfo.MapOf(&typeinfo.Type{Table: column.Key}, &typeinfo.Type{Table: column.Elem})
	case types.Multiset:
		return typeinfo.MapOf(&typeinfo.Type{Table: column.Elem}, typeinfo.Integer)
	default:
		return t
	}
}
