package typeinfo

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"tableplay/grammar/source"
)

// ClassEditor writes the edits that make a class keep the POJO rules, in the layout that the class already has.
type ClassEditor struct {
	Class *Class
	// Text is the program's.
	Text string
}

// modifier returns the place of a keyword between the start of a declaration and its name, with the space after it.
func (e ClassEditor) modifier(declaration, name source.Range, keywords ...string) source.Range {
	head := source.Range{Start: declaration.Start, End: name.Start}.In(e.Text)
	for _, keyword := range keywords {
		if i := strings.Index(" "+head, " "+keyword+" "); i >= 0 {
			return source.Range{Start: declaration.Start + i, End: declaration.Start + i + len(keyword) + 1}
		}
	}
	return source.Range{}
}

func (e ClassEditor) makePublic(declaration, name source.Range) []source.Edit {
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

func (e ClassEditor) makeStatic() []source.Edit {
	if keyword := e.modifier(e.Class.Range, e.Class.NameRange, "class"); !keyword.IsZero() && !e.Class.Scala {
		return append(e.unqualifyCreations(), source.Replace(keyword, "static class "))
	}
	return nil
}

// makeMutable is needed before a setter or a constructor without parameters compiles.
func (e ClassEditor) makeMutable(member Member) []source.Edit {
	if keyword := e.modifier(member.Range, member.NameRange, "final"); !keyword.IsZero() {
		return []source.Edit{source.Replace(keyword, "")}
	}
	if keyword := e.modifier(member.Range, member.NameRange, "val"); !keyword.IsZero() {
		return []source.Edit{source.Replace(keyword, "var ")}
	}
	return nil
}

// openField makes a field that has no accessors at all reachable.
func (e ClassEditor) openField(member Member) []source.Edit {
	if e.Class.Scala && e.modifier(member.Range, member.NameRange, "val", "var").IsZero() {
		return []source.Edit{source.Insert(member.NameRange.Start, "var ")}
	}
	return append(e.makePublic(member.Range, member.NameRange), e.makeMutable(member)...)
}

// AddAccessor returns the edits that give a field a "getter" or a "setter".
func (e ClassEditor) AddAccessor(member Member, accessor string) []source.Edit {
	declared := member.declared.Code()
	switch {
	case e.Class.Scala, member.Public:
		return e.makeMutable(member)
	case accessor == "getter":
		return e.addMember(fmt.Sprintf("public %s %s() { return %s; }", declared, accessorName("get", member), member.Name))
	}
	setter := fmt.Sprintf("public void %s(%s %s) { this.%[3]s = %[3]s; }", accessorName("set", member), declared, member.Name)
	return append(e.addMember(setter), e.makeMutable(member)...)
}

func accessorName(verb string, member Member) string {
	first, size := utf8.DecodeRuneInString(member.Name)
	return verb + string(unicode.ToUpper(first)) + member.Name[size:]
}

func (e ClassEditor) addDefaultConstructor(members []Member) []source.Edit {
	if e.Class.Scala {
		return e.addScalaConstructor()
	}
	code := "public " + SimpleName(e.Class.Name) + "() {}"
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

func (e ClassEditor) addScalaConstructor() []source.Edit {
	if len(e.Class.Constructors) == 0 {
		return nil
	}
	var zeros []string
	for _, param := range e.Class.Constructors[0].Params {
		switch {
		case param.Type.Name == "boolean":
			zeros = append(zeros, "false")
		case param.Type.isPrimitive():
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
func (e ClassEditor) addMember(code string) []source.Edit {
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
func (e ClassEditor) breakBefore(offset int) string {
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
