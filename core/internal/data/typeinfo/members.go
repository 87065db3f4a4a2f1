package typeinfo

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxAncestors ends the walk up a hierarchy that a broken program has made circular.
const maxAncestors = 32

func (r Ref) isPrimitive() bool { return r.Dims == 0 && IsPrimitive(r.Name) }

func (r Ref) boxed() Ref {
	if r.isPrimitive() {
		r.Name = AtomicOf(r.Name).Class
	}
	return r
}

func (r Ref) equal(other Ref) bool {
	return r.Name == other.Name && r.Dims == other.Dims && slices.EqualFunc(r.Args, other.Args, Ref.equal)
}

// Code returns the type as a program writes it.
func (r Ref) Code() string {
	code := SimpleName(r.Name)
	if len(r.Args) > 0 {
		args := make([]string, len(r.Args))
		for i, arg := range r.Args {
			args[i] = arg.Code()
		}
		code += "<" + strings.Join(args, ", ") + ">"
	}
	return code + strings.Repeat("[]", r.Dims)
}

// lineage returns the class and its ancestors in the program.
func (c *Class) lineage() []*Class {
	classes := []*Class{c}
	for c.Super != nil && c.Super.Class != nil && len(classes) < maxAncestors {
		c = c.Super.Class
		classes = append(classes, c)
	}
	return classes
}

// allMembers returns the fields that serializers see, inherited ones too, and the first ancestor outside the program.
// Each member's Declared keeps its type as written, which is what accessors are compared with.
func (c *Class) allMembers(bound bindings) (members []Member, root Ref) {
	for _, class := range c.lineage() {
		for _, member := range class.Members {
			if !member.Static && !member.Transient {
				member.Declared, member.Type = member.Type, bound.resolve(member.Type)
				members = append(members, member)
			}
		}
		if class.Super == nil {
			return members, Ref{}
		}
		root = bound.resolve(*class.Super)
		if root.Class != nil {
			bound = bind(root)
		}
	}
	return members, root
}

// caseMembers keeps the fields that are a case class's parameters, not those of its body.
func (c *Class) caseMembers(members []Member) []Member {
	if len(c.Constructors) == 0 {
		return members
	}
	return slices.DeleteFunc(members, func(member Member) bool {
		return !slices.ContainsFunc(c.Constructors[0].Params, func(param Member) bool { return param.Name == member.Name })
	})
}

// findMethod returns the first public method, inherited or not, with one of the names and that many parameters.
func (c *Class) findMethod(params int, fits func(Method) bool, names ...string) *Method {
	for _, class := range c.lineage() {
		for i, method := range class.Methods {
			if len(method.Params) == params && slices.Contains(names, plainName(method.Name)) && fits(method) {
				return &class.Methods[i]
			}
		}
	}
	return nil
}

// plainName is a name as Flink compares it: without letter case or underscores.
func plainName(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_=", "$eq"), "_", ""))
}

func (m Member) holds(ref Ref) bool {
	return ref.equal(m.Type) || ref.equal(m.Declared) || ref.equal(m.Type.boxed())
}

func (c *Class) returnsNothingOrSelf(method Method) bool {
	return method.Result.Name == "void" || method.Result.Name == c.Name
}

// assigningConstructor returns the field names in the order of the one public constructor that takes them all, or nil.
func (c *Class) assigningConstructor(members []Member) []string {
	var found []string
	for _, constructor := range c.Constructors {
		var names []string
		for _, param := range constructor.Params {
			for _, member := range members {
				if plainName(member.Name) == plainName(param.Name) && param.Type.boxed().equal(member.Declared.boxed()) {
					names = append(names, member.Name)
					break
				}
			}
		}
		if constructor.Public && len(names) == len(members) && len(names) == len(constructor.Params) {
			if found != nil {
				return nil
			}
			found = names
		}
	}
	return found
}

// WrittenOrder returns the positions of a composite's fields in the order that the program declares them.
func (t *Type) WrittenOrder() []int {
	order := make([]int, len(t.Fields))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return t.Fields[a].Range.Start - t.Fields[b].Range.Start })
	return order
}

// ConstructorOrder returns a POJO's field names in the order of the constructor that assigns them all, or nil.
func (t *Type) ConstructorOrder() []string {
	if t.Kind != POJO || t.Declared == nil {
		return nil
	}
	members, _ := t.Declared.allMembers(nil)
	return t.Declared.assigningConstructor(members)
}

// Unreachable returns a POJO's first field that the converters between streams and tables cannot read or write.
// They are stricter about accessors than the POJO rules are. Accessor is "getter" or "setter".
func (t *Type) Unreachable(columns []string) (field *Member, accessor string) {
	if t.Kind != POJO || t.Declared == nil {
		return nil, ""
	}
	class := t.Declared
	members, _ := class.allMembers(nil)
	slices.SortFunc(members, func(a, b Member) int { return slices.Index(columns, a.Name) - slices.Index(columns, b.Name) })
	for i, member := range members {
		if !member.Public && class.exactGetter(member) == nil {
			return &members[i], "getter"
		}
	}
	takesAll := func(constructor Method) bool {
		return constructor.Public && slices.EqualFunc(constructor.Params, members, func(param, member Member) bool {
			return param.Type.boxed().Name == member.Declared.boxed().Name
		})
	}
	for i, member := range members {
		if (!member.Public || member.Final) && class.exactSetter(member) == nil && !slices.ContainsFunc(class.Constructors, takesAll) {
			return &members[i], "setter"
		}
	}
	return nil, ""
}

func (c *Class) exactGetter(member Member) *Method {
	name := plainName(member.Name)
	return c.findMethod(0, func(m Method) bool { return m.Public && m.Result.equal(member.Declared) }, "get"+name, "is"+name, name)
}

func (c *Class) exactSetter(member Member) *Method {
	name := plainName(member.Name)
	return c.findMethod(1, func(m Method) bool {
		param := m.Params[0].Type
		return m.Public && c.returnsNothingOrSelf(m) && (param.equal(member.Declared) || param.boxed().equal(member.Declared))
	}, "set"+name, name, name+"$eq")
}

// Reader returns the code that reads a composite's field: its name, or a call of its getter.
func (t *Type) Reader(field string) string {
	if t.Declared == nil || t.Declared.Scala {
		return field
	}
	members, _ := t.Declared.allMembers(nil)
	for _, member := range members {
		if member.Name != field || member.Public {
			continue
		}
		if getter := t.Declared.exactGetter(member); getter != nil {
			return getter.Name + "()"
		}
	}
	return field
}

// Accessor returns the name of the field's getter or setter, for the verb "get" or "set".
func (m Member) Accessor(verb string) string {
	first, size := utf8.DecodeRuneInString(m.Name)
	return verb + string(unicode.ToUpper(first)) + m.Name[size:]
}
