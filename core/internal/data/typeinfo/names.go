package typeinfo

import (
	"fmt"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
)

// String returns the type as Flink's messages name it.
func (t *Type) String() string {
	prefix := ""
	if t.Nullable {
		prefix = "Nullable"
	}
	named := func(f Field) string { return f.Name + ": " + f.Type.String() }
	switch {
	case t.External:
		return fmt.Sprintf("%s(%s, org.apache.flink.table.runtime.typeutils.ExternalSerializer)", t.Table, t.Class)
	case t.Kind == Tuple:
		return fmt.Sprintf("Java Tuple%d<%s>", len(t.Fields), t.joinFields(func(f Field) string { return f.Type.String() }))
	case t.Kind == POJO:
		return "PojoType<" + t.Class + ", fields = [" + t.joinFields(named) + "]>"
	case t.Kind == Row:
		return "Row(" + t.joinFields(named) + ")"
	case t.Kind == CaseClass:
		return t.Class + "(" + t.joinFields(named) + ")"
	case t.IsPrimitiveArray():
		return t.Code(false)
	case t.isBasicArray():
		return "BasicArrayTypeInfo<" + t.Elem.String() + ">"
	case t.Kind == Array:
		return "ObjectArrayTypeInfo<" + t.Elem.String() + ">"
	case t.Kind == Map:
		return fmt.Sprintf("%sMap<%s, %s>", prefix, t.Key, t.Elem)
	case t.Elem != nil:
		return fmt.Sprintf("%s%s<%s>", prefix, SimpleName(t.Class), t.Elem)
	case t.Kind == Enum:
		return "EnumTypeInfo<" + t.Class + ">"
	case t.Kind == Generic:
		return "GenericType<" + CanonicalName(t.Class) + ">"
	}
	return SimpleName(t.Class)
}

// isBasicArray reports whether t is an array of strings or of boxed primitives.
func (t *Type) isBasicArray() bool {
	return t.Kind == Array && t.Elem.Kind == Atomic && strings.HasPrefix(t.Class, "[Ljava.lang.")
}

func (t *Type) joinFields(show func(Field) string) string {
	return strings.Join(lists.Map(t.Fields, show), ", ")
}

// Code returns the type as a Java or a Scala program writes it.
func (t *Type) Code(scala bool) string {
	generic := func(args string) string {
		if scala {
			return SimpleName(t.Class) + "[" + args + "]"
		}
		return SimpleName(t.Class) + "<" + args + ">"
	}
	fields := func() string { return t.joinFields(func(f Field) string { return f.Type.Code(scala) }) }
	switch {
	case t.Declared == nil && t.Kind == CaseClass && scala:
		return "(" + fields() + ")"
	case t.Declared == nil && (t.Kind == Tuple || t.Kind == CaseClass):
		return generic(fields())
	case t.Kind == Array && scala:
		return "Array[" + t.Elem.Code(scala) + "]"
	case t.Kind == Array:
		return Field{Type: t.Elem, Primitive: t.IsPrimitiveArray()}.Code(scala) + "[]"
	case t.Kind == Map:
		return generic(t.Key.Code(scala) + ", " + t.Elem.Code(scala))
	case t.Elem != nil:
		return generic(t.Elem.Code(scala))
	case scala && t.Class == Integer.Class:
		return "Int"
	}
	return SimpleName(t.Class)
}

// Code returns the field's type as a program writes it.
func (f Field) Code(scala bool) string {
	for _, atom := range atoms {
		if f.Primitive && !scala && atom.info.Class == f.Type.Class {
			return atom.primitive
		}
	}
	return f.Type.Code(scala)
}

// CanonicalName returns a class's name as source code has it: "Main.Click", "java.lang.String[]".
func CanonicalName(class string) string {
	elem, isArray := strings.CutPrefix(class, "[")
	if !isArray {
		return strings.ReplaceAll(class, "$", ".")
	}
	for _, atom := range atoms {
		if atom.code == elem {
			return atom.primitive + "[]"
		}
	}
	return CanonicalName(strings.TrimSuffix(strings.TrimPrefix(elem, "L"), ";")) + "[]"
}

// CastFailure returns the ClassCastException of a running job, as the release's JVM words it.
func CastFailure(from, to string, r release.Release) *diag.Failure {
	const class = "java.lang.ClassCastException"
	if !r.Has(release.JVMNamesModules) {
		return diag.Reject(class, "%s cannot be cast to %s", from, to).During(diag.Run)
	}
	where := fmt.Sprintf("%s is in %s; %s is in %s", from, moduleOf(from), to, moduleOf(to))
	if moduleOf(from) == moduleOf(to) {
		where = fmt.Sprintf("%s and %s are in %s", from, to, moduleOf(to))
	}
	return diag.Reject(class, "class %s cannot be cast to class %s (%s)", from, to, where).During(diag.Run)
}

func moduleOf(class string) string {
	class = CanonicalName(class)
	switch {
	case strings.HasPrefix(class, "java.sql."):
		return "module java.sql of loader 'platform'"
	case strings.HasPrefix(class, "java.") || IsPrimitive(strings.TrimRight(class, "[]")):
		return "module java.base of loader 'bootstrap'"
	}
	return "unnamed module of loader 'app'"
}
