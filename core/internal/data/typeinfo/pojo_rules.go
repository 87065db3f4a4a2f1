package typeinfo

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// findFlaws returns every POJO rule that a class breaks. Flink stops at the first, but the user has to mend them all.
func findFlaws(class *Class, members []Member, r release.Release) []Flaw {
	flaws := class.AccessFlaws()
	if len(members) == 0 {
		flaws = append(flaws, class.flaw(class.NameRange, "pojo-rule.no-fields", NoRemedy, nil))
	}
	for i, member := range members {
		if slices.ContainsFunc(members[:i], func(other Member) bool { return other.Name == member.Name }) {
			flaws = append(flaws, class.flaw(member.NameRange, "pojo-rule.hidden-field", NoRemedy, nil, "field", member.Name))
		} else if !member.Public && class.Form != RecordClass {
			flaws = append(flaws, class.accessorFlaws(member, r)...)
		}
	}
	for _, ancestor := range class.lineage() {
		for _, method := range ancestor.Methods {
			if method.Name == "readObject" || method.Name == "writeObject" {
				flaws = append(flaws, class.flaw(method.NameRange, "pojo-rule.custom-serialization", NoRemedy, nil, "method", method.Name))
			}
		}
	}
	if class.Form != RecordClass && !class.Inner {
		flaws = append(flaws, class.constructorFlaws(members)...)
	}
	return flaws
}

// AccessFlaws returns the reasons that generated code cannot name the class.
func (c *Class) AccessFlaws() []Flaw {
	var flaws []Flaw
	if !c.Public {
		flaws = append(flaws, c.flaw(c.NameRange, "pojo-rule.not-public", MakePublic, []Member{{Range: c.Range, NameRange: c.NameRange}}))
	}
	if c.Inner {
		flaws = append(flaws, c.flaw(c.NameRange, "pojo-rule.not-static", MakeStatic, nil))
	}
	return flaws
}

func (c *Class) flaw(at source.Range, key string, remedy Remedy, members []Member, args ...any) Flaw {
	if at.IsZero() {
		at = c.NameRange
	}
	return Flaw{Range: at, Text: diag.Say(key, append(args, "class", SimpleName(c.Name))...), Remedy: remedy, Class: c, Members: members}
}

func (c *Class) accessorFlaws(member Member, r release.Release) []Flaw {
	name := plainName(member.Name)
	getter := c.findMethod(0, func(m Method) bool { return m.Public && member.holds(m.Result) }, "get"+name, "is"+name, name)
	fits := func(m Method) bool {
		return m.Public && member.holds(m.Params[0].Type) && c.returnsNothingOrSelf(m)
	}
	setter := c.findMethod(1, fits, "set"+name, name+"$eq")
	bare, prefixed := strings.CutPrefix(name, "is")
	if setter == nil && prefixed && r.Has(release.SetterDropsIsPrefix) {
		setter = c.findMethod(1, fits, "set"+bare)
	}
	flaw := func(key string, remedy Remedy) []Flaw {
		return []Flaw{c.flaw(member.NameRange, key, remedy, []Member{member}, "field", member.Name, "setter", member.Accessor("set"))}
	}
	anyMethod := func(Method) bool { return true }
	switch {
	case getter == nil && setter == nil:
		return flaw("pojo-rule.no-accessors", OpenField)
	case getter == nil:
		return flaw("pojo-rule.no-getter", AddGetter)
	case setter == nil && prefixed && c.findMethod(1, anyMethod, "set"+bare) != nil:
		return flaw("pojo-rule.is-prefix", AddSetter)
	case setter == nil:
		return flaw("pojo-rule.no-setter", AddSetter)
	}
	return nil
}

func (c *Class) constructorFlaws(members []Member) []Flaw {
	i := slices.IndexFunc(c.Constructors, func(constructor Method) bool { return len(constructor.Params) == 0 })
	switch {
	case i >= 0 && !c.Constructors[i].Public && !c.Constructors[i].Range.IsZero():
		hidden := c.Constructors[i]
		return []Flaw{c.flaw(hidden.NameRange, "pojo-rule.hidden-constructor", MakePublic, []Member{{Range: hidden.Range, NameRange: hidden.NameRange}})}
	case i >= 0 && (c.Constructors[i].Public || !c.Public), c.Abstract:
		return nil
	}
	for _, annotation := range []string{"AllArgsConstructor", "Builder", "Value", "RequiredArgsConstructor"} {
		if at, ok := c.Annotations[annotation]; ok {
			return []Flaw{c.flaw(at, "pojo-rule.lombok-constructor", AnnotateConstructor, nil, "annotation", "@"+annotation)}
		}
	}
	return []Flaw{c.flaw(c.NameRange, "pojo-rule.no-constructor", AddConstructor, members)}
}
