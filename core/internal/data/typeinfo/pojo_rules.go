package typeinfo

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// findFlaws returns every POJO rule that a class breaks. Flink stops at the first, but the user has to mend them all.
func findFlaws(class *Class, members []Member, r release.Release, text string) []Flaw {
	editor := ClassEditor{class, text}
	flaws := editor.AccessFlaws()
	if len(members) == 0 {
		flaws = append(flaws, editor.flaw(class.NameRange, "pojo-rule.no-fields", nil))
	}
	for i, member := range members {
		if slices.ContainsFunc(members[:i], func(other Member) bool { return other.Name == member.Name }) {
			flaws = append(flaws, editor.flaw(member.NameRange, "pojo-rule.hidden-field", nil, "field", member.Name))
		} else if !member.Public && class.Form != RecordClass {
			flaws = append(flaws, editor.accessorFlaws(member, r)...)
		}
	}
	for _, ancestor := range class.lineage() {
		for _, method := range ancestor.Methods {
			if method.Name == "readObject" || method.Name == "writeObject" {
				flaws = append(flaws, editor.flaw(method.NameRange, "pojo-rule.custom-serialization", nil, "method", method.Name))
			}
		}
	}
	if class.Form != RecordClass && !class.Inner {
		flaws = append(flaws, editor.constructorFlaws(members)...)
	}
	return flaws
}

// AccessFlaws returns the reasons that generated code cannot name the class.
func (e ClassEditor) AccessFlaws() []Flaw {
	var flaws []Flaw
	if !e.Class.Public {
		flaws = append(flaws, e.flaw(e.Class.NameRange, "pojo-rule.not-public", e.makePublic(e.Class.Range, e.Class.NameRange)))
	}
	if e.Class.Inner {
		flaws = append(flaws, e.flaw(e.Class.NameRange, "pojo-rule.not-static", e.makeStatic()))
	}
	return flaws
}

func (e ClassEditor) flaw(at source.Range, key string, mend []source.Edit, args ...any) Flaw {
	if at.IsZero() {
		at = e.Class.NameRange
	}
	return Flaw{Range: at, Text: diag.Say(key, append(args, "class", SimpleName(e.Class.Name))...), Mend: mend}
}

func (e ClassEditor) accessorFlaws(member Member, r release.Release) []Flaw {
	class, name := e.Class, plainName(member.Name)
	getter := class.findMethod(0, func(m Method) bool { return m.Public && member.holds(m.Result) }, "get"+name, "is"+name, name)
	fits := func(m Method) bool {
		return m.Public && member.holds(m.Params[0].Type) && class.returnsNothingOrSelf(m)
	}
	setter := class.findMethod(1, fits, "set"+name, name+"$eq")
	bare, prefixed := strings.CutPrefix(name, "is")
	if setter == nil && prefixed && r.Has(release.SetterDropsIsPrefix) {
		setter = class.findMethod(1, fits, "set"+bare)
	}
	flaw := func(key string, mend []source.Edit) []Flaw {
		return []Flaw{e.flaw(member.NameRange, key, mend, "field", member.Name, "setter", accessorName("set", member))}
	}
	switch anyMethod := func(Method) bool { return true }; {
	case getter == nil && setter == nil:
		return flaw("pojo-rule.no-accessors", e.openField(member))
	case getter == nil:
		return flaw("pojo-rule.no-getter", e.AddAccessor(member, "getter"))
	case setter == nil && prefixed && class.findMethod(1, anyMethod, "set"+bare) != nil:
		return flaw("pojo-rule.is-prefix", e.AddAccessor(member, "setter"))
	case setter == nil:
		return flaw("pojo-rule.no-setter", e.AddAccessor(member, "setter"))
	}
	return nil
}

func (e ClassEditor) constructorFlaws(members []Member) []Flaw {
	class := e.Class
	i := slices.IndexFunc(class.Constructors, func(constructor Method) bool { return len(constructor.Params) == 0 })
	switch {
	case i >= 0 && !class.Constructors[i].Public && !class.Constructors[i].Range.IsZero():
		hidden := class.Constructors[i]
		return []Flaw{e.flaw(hidden.NameRange, "pojo-rule.hidden-constructor", e.makePublic(hidden.Range, hidden.NameRange))}
	case i >= 0 && (class.Constructors[i].Public || !class.Public), class.Abstract:
		return nil
	}
	for _, annotation := range []string{"AllArgsConstructor", "Builder", "Value", "RequiredArgsConstructor"} {
		if at, ok := class.Annotations[annotation]; ok {
			mend := []source.Edit{source.Insert(at.Start, "@lombok.NoArgsConstructor ")}
			if _, has := class.Annotations["AllArgsConstructor"]; !has {
				mend[0].Text += "@lombok.AllArgsConstructor "
			}
			return []Flaw{e.flaw(at, "pojo-rule.lombok-constructor", mend, "annotation", "@"+annotation)}
		}
	}
	return []Flaw{e.flaw(class.NameRange, "pojo-rule.no-constructor", e.addDefaultConstructor(members))}
}

// Mends returns the edits that mend all the flaws, or nil if one has none.
func Mends(flaws []Flaw) []source.Edit {
	var edits []source.Edit
	for _, flaw := range flaws {
		if len(flaw.Mend) == 0 {
			return nil
		}
		for _, edit := range flaw.Mend {
			if !slices.Contains(edits, edit) {
				edits = append(edits, edit)
			}
		}
	}
	return edits
}
