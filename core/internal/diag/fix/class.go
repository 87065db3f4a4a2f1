package fix

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/grammar/source"
)

// classEditor writes the edits that make a class keep the POJO rules, in the layout that the class already has.
type classEditor struct {
	Class *typeinfo.Class
	Text  string
}

// MakePOJO mends all the flaws of a class, or none if one has no known remedy.
func MakePOJO(flaws ...typeinfo.Flaw) diag.Intent { return flawsToMend(flaws) }

type flawsToMend []typeinfo.Flaw

func (flaws flawsToMend) Edits(p *diag.Program) (edits []source.Edit) {
	for _, flaw := range flaws {
		mend := classEditor{flaw.Class, p.Text}.mend(flaw)
		if len(mend) == 0 {
			return nil
		}
		edits = append(edits, slices.DeleteFunc(mend, func(edit source.Edit) bool { return slices.Contains(edits, edit) })...)
	}
	return edits
}

func (e classEditor) mend(flaw typeinfo.Flaw) []source.Edit {
	switch flaw.Remedy {
	case typeinfo.MakePublic:
		return e.makePublic(flaw.Members[0].Range, flaw.Members[0].NameRange)
	case typeinfo.MakeStatic:
		return e.makeStatic()
	case typeinfo.OpenField:
		return e.openField(flaw.Members[0])
	case typeinfo.AddGetter, typeinfo.AddSetter:
		return e.addAccessor(flaw.Members[0], flaw.Remedy)
	case typeinfo.AddConstructor:
		return e.addDefaultConstructor(flaw.Members)
	case typeinfo.AnnotateConstructor:
		annotations := "@lombok.NoArgsConstructor "
		if _, has := e.Class.Annotations["AllArgsConstructor"]; !has {
			annotations += "@lombok.AllArgsConstructor "
		}
		return []source.Edit{source.Insert(flaw.Range.Start, annotations)}
	default:
		return nil
	}
}

// modifier returns the place of a keyword between the start of a declaration and its name, with the space after it.
func (e classEditor) modifier(declaration, name source.Range, keywords ...string) source.Range {
	head := source.Range{Start: declaration.Start, End: name.Start}.In(e.Text)
	for _, keyword := range keywords {
		if i := strings.Index(" "+head, " "+keyword+" "); i >= 0 {
			return source.Range{Start: declaration.Start + i, End: declaration.Start + i + len(keyword) + 1}
		}
	}
	return source.Range{}
}

func (e classEditor) makePublic(declaration, name source.Range) []source.Edit {
	public := "public "
	if e.Class.Scala {
		public = ""
	}
	switch hidden := e.modifier(declaration, name, "private", "protected"); {
	case !hidden.IsZero():
		return []source.Edit{source.Replace(hidden, public)}
	case declaration.IsZero() || e.Class.Scala:
		return nil
	}
	return []source.Edit{source.Insert(declaration.Start, public)}
}

func (e classEditor) makeStatic() []source.Edit {
	if keyword := e.modifier(e.Class.Range, e.Class.NameRange, "class"); !keyword.IsZero() && !e.Class.Scala {
		return append(e.unqualifyCreations(), source.Replace(keyword, "static class "))
	}
	return nil
}

// makeMutable is needed before a setter or a constructor without parameters compiles.
func (e classEditor) makeMutable(member typeinfo.Member) []source.Edit {
	if keyword := e.modifier(member.Range, member.NameRange, "final"); !keyword.IsZero() {
		return []source.Edit{source.Replace(keyword, "")}
	}
	if keyword := e.modifier(member.Range, member.NameRange, "val"); !keyword.IsZero() {
		return []source.Edit{source.Replace(keyword, "var ")}
	}
	return nil
}

// openField makes a field that has no accessors at all reachable.
func (e classEditor) openField(member typeinfo.Member) []source.Edit {
	if e.Class.Scala && e.modifier(member.Range, member.NameRange, "val", "var").IsZero() {
		return []source.Edit{source.Insert(member.NameRange.Start, "var ")}
	}
	return append(e.makePublic(member.Range, member.NameRange), e.makeMutable(member)...)
}

func (e classEditor) addAccessor(member typeinfo.Member, accessor typeinfo.Remedy) []source.Edit {
	declared := member.Declared.Code()
	switch {
	case e.Class.Scala, member.Public:
		return e.makeMutable(member)
	case accessor == typeinfo.AddGetter:
		return e.addMember(fmt.Sprintf("public %s %s() { return %s; }", declared, member.Accessor("get"), member.Name))
	}
	setter := fmt.Sprintf("public void %s(%s %s) { this.%[3]s = %[3]s; }", member.Accessor("set"), declared, member.Name)
	return append(e.addMember(setter), e.makeMutable(member)...)
}

func (e classEditor) addDefaultConstructor(members []typeinfo.Member) []source.Edit {
	if e.Class.Scala {
		return e.addScalaConstructor()
	}
	code := "public " + typeinfo.SimpleName(e.Class.Name) + "() {}"
	edits := e.addMember(code)
	if len(e.Class.Constructors) > 0 && !e.Class.Constructors[0].Range.IsZero() {
		first := e.Class.Constructors[0].Range.Start
		edits = []source.Edit{source.Insert(first, code+e.breakBefore(first))}
	}
	for _, member := range members {
		if !strings.Contains(member.Range.In(e.Text), "=") {
			edits = append(edits, e.makeMutable(member)...)
		}
	}
	return edits
}

func (e classEditor) addScalaConstructor() []source.Edit {
	if len(e.Class.Constructors) == 0 {
		return nil
	}
	var zeros []string
	for _, param := range e.Class.Constructors[0].Params {
		switch {
		case param.Type.Name == "boolean":
			zeros = append(zeros, "false")
		case param.Type.Dims == 0 && typeinfo.IsPrimitive(param.Type.Name):
			zeros = append(zeros, "0")
		default:
			zeros = append(zeros, "null")
		}
	}
	code := "def this() = this(" + strings.Join(zeros, ", ") + ")"
	if strings.HasSuffix(e.Class.Range.In(e.Text), "}") {
		return e.addMember(code)
	}
	return []source.Edit{source.Insert(e.Class.Range.End, " {\n  "+code+"\n}")}
}

// addMember puts code last in the class's body.
func (e classEditor) addMember(code string) []source.Edit {
	body, closed := strings.CutSuffix(e.Class.Range.In(e.Text), "}")
	if !closed {
		return nil
	}
	end := e.Class.Range.Start + len(strings.TrimRight(body, " \t\r\n"))
	separator := " "
	if len(e.Class.Members) > 0 && strings.Contains(body, "\n") {
		separator = e.breakBefore(e.Class.Members[0].Range.Start)
	}
	if !strings.Contains(separator, "\n") && strings.Contains(body, "\n") {
		separator = "\n    "
	}
	return []source.Edit{source.Insert(end, separator+code)}
}

// breakBefore returns the line break and indentation that stand before an offset, or a space if other code does.
func (e classEditor) breakBefore(offset int) string {
	before := e.Text[:min(offset, len(e.Text))]
	space := before[len(strings.TrimRight(before, " \t\r\n")):]
	i := strings.LastIndex(space, "\n")
	if i < 0 {
		return " "
	}
	if i > 0 && space[i-1] == '\r' {
		i--
	}
	return space[i:]
}

// unqualifyCreations turns outer.new Inner(..) into new Inner(..), since a static class cannot be made the first way.
func (e classEditor) unqualifyCreations() []source.Edit {
	qualified := regexp.MustCompile(`((?:new\s+\w+\(\)|\w+)\s*\.\s*)new\s+` + regexp.QuoteMeta(typeinfo.SimpleName(e.Class.Name)) + `\b`)
	var edits []source.Edit
	for _, match := range qualified.FindAllStringSubmatchIndex(e.Text, -1) {
		edits = append(edits, source.Replace(source.Range{Start: match[2], End: match[3]}, ""))
	}
	return edits
}
