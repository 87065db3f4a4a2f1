package guess

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
)

const draftComment = "// A guess, drafted from how the job uses this class. Edit it, or replace it with the real file.\n"

// file writes the draft as source text.
func (d *draft) file(fields []typeinfo.Field, scala bool) api.File {
	var out strings.Builder
	out.WriteString(draftComment)
	name := d.simpleName()
	isCaseClass := scala && !d.isBean && !d.builder && d.factory == "" && (len(d.slots) == 0 || len(d.slots) == len(fields))
	if at := strings.LastIndexByte(d.Name, '.'); at > 0 && strings.ToLower(d.Name[:at]) == d.Name[:at] {
		out.WriteString("package " + d.Name[:at])
		if !isCaseClass {
			out.WriteByte(';')
		}
		out.WriteString("\n\n")
	}
	if isCaseClass {
		params := make([]string, len(fields))
		for i, field := range fields {
			params[i] = scalaName(field.Name) + ": " + scalaType(field.Type)
		}
		fmt.Fprintf(&out, "case class %s(%s)\n", name, strings.Join(params, ", "))
		return api.File{Name: name + ".scala", Text: out.String()}
	}
	d.writeJava(&out, fields)
	return api.File{Name: name + ".java", Text: out.String()}
}

func scalaName(name string) string {
	if slices.Contains([]string{"type", "class", "object", "val", "var", "match", "def", "new", "case"}, name) {
		return "`" + name + "`"
	}
	return name
}

func scalaType(t *typeinfo.Type) string {
	if primitive := host.Unbox(t.Class); primitive != "" {
		return strings.ToUpper(primitive[:1]) + primitive[1:]
	}
	return javaType(t)
}

// javaType spells a type without needing an import. What is nested in the data is kept as its text.
func javaType(t *typeinfo.Type) string {
	if t.Kind != typeinfo.Atomic {
		return "String"
	}
	return strings.TrimPrefix(t.Class, "java.lang.")
}

func (d *draft) writeJava(out *strings.Builder, fields []typeinfo.Field) {
	name := d.simpleName()
	if d.builder {
		out.WriteString("@lombok.Builder\n@lombok.AllArgsConstructor\n")
	}
	fmt.Fprintf(out, "public class %s {\n", name)
	for _, field := range fields {
		fmt.Fprintf(out, "    public %s %s;\n", javaType(field.Type), field.Name)
	}
	fmt.Fprintf(out, "\n    public %s() {}\n", name)
	if len(d.slots) > 0 && !d.builder {
		var params, names []string
		var body strings.Builder
		for _, field := range fields[:len(d.slots)] {
			params, names = append(params, javaType(field.Type)+" "+field.Name), append(names, field.Name)
			fmt.Fprintf(&body, "        this.%s = %[1]s;\n", field.Name)
		}
		fmt.Fprintf(out, "\n    public %s(%s) {\n%s    }\n", name, strings.Join(params, ", "), body.String())
		if d.factory != "" {
			fmt.Fprintf(out, "\n    public static %s %s(%s) { return new %[1]s(%[4]s); }\n", name, d.factory,
				strings.Join(params, ", "), strings.Join(names, ", "))
		}
	}
	for _, method := range d.accessors {
		for _, field := range fields {
			switch {
			case sameName(method, "set"+field.Name):
				fmt.Fprintf(out, "\n    public void %s(%s %s) { this.%[3]s = %[3]s; }\n", method, javaType(field.Type), field.Name)
			case sameName(method, "get"+field.Name) || sameName(method, "is"+field.Name) || method == field.Name:
				fmt.Fprintf(out, "\n    public %s %s() { return %s; }\n", javaType(field.Type), method, field.Name)
			}
		}
	}
	out.WriteString("}\n")
}
