package guess

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// uses is how a program treats one class.
type uses struct {
	// fields are those that it reads or writes. A type is nil where the use does not show it.
	fields []typeinfo.Field
	// accessors are the methods by which it does so.
	accessors []string
	// slots are the arguments of its longest constructor call, named where the argument suggests a name.
	slots []typeinfo.Field
	// examples holds a few of the strings that each of those is given.
	examples map[int][]string
	// factory is the static method that stands for the constructor, if any.
	factory string
	builder bool
	// isBean says that Scala code treats it as a Java class.
	isBean bool
}

func (k *Clues) usesOf(class string) *uses {
	name := typeinfo.SimpleName(class)
	if k.classes[name] == nil {
		k.classes[name] = &uses{examples: map[int][]string{}}
	}
	return k.classes[name]
}

// Observe notes a use of a class that nobody declares.
func (k *Clues) Observe(class string, c *host.Call) {
	class, building := strings.CutSuffix(class, host.BuilderSuffix)
	u, name := k.usesOf(class), c.Name
	_, written := c.Syntax.(*jvm.Select)
	switch {
	case building && len(c.Args) == 1:
		u.builder = true
		u.note(name, c.Arg(0))
	case building:
	case name == "new" || c.Receiver == nil && (name == "of" || name == "apply"):
		u.construct(c, k.outline)
	case c.Receiver == nil && !strings.HasSuffix(name, "="):
	case strings.HasSuffix(name, "="):
		u.note(strings.TrimSuffix(name, "="), c.Arg(0))
	case len(c.Args) == 1 && property(name, "set") != "":
		u.access(name, property(name, "set"), c.Arg(0))
	case len(c.Args) > 0 || name == "copy":
	case property(name, "get") != "":
		u.access(name, property(name, "get"), nil)
	case property(name, "is") != "" && !written:
		u.access(name, property(name, "is"), false)
	case written || c.Scala():
		u.note(name, nil)
	default:
		u.access(name, name, nil)
	}
}

// property returns userId for getUserId, or "".
func property(method, prefix string) string {
	rest, ok := strings.CutPrefix(method, prefix)
	if !ok || rest == "" || !unicode.IsUpper(rune(rest[0])) {
		return ""
	}
	return strings.ToLower(rest[:1]) + rest[1:]
}

func atomOf(v host.Value) *typeinfo.Type {
	if ref := host.RefOf(v); ref.Dims == 0 {
		return typeinfo.AtomicOf(ref.Name)
	}
	return nil
}

func (u *uses) note(name string, v host.Value) {
	at := slices.IndexFunc(u.fields, func(f typeinfo.Field) bool { return f.Name == name })
	if at < 0 {
		at, u.fields = len(u.fields), append(u.fields, typeinfo.Field{Name: name})
	}
	if u.fields[at].Type == nil {
		u.fields[at].Type = atomOf(v)
	}
}

func (u *uses) access(method, field string, v host.Value) {
	u.note(field, v)
	if !slices.Contains(u.accessors, method) {
		u.accessors, u.isBean = append(u.accessors, method), true
	}
}

func (u *uses) construct(c *host.Call, outline *source.Outline) {
	if c.Name == "of" {
		u.factory = c.Name
	}
	if len(c.Args) > len(u.slots) {
		u.slots = make([]typeinfo.Field, len(c.Args))
	}
	if len(c.Args) < len(u.slots) {
		return
	}
	for i, arg := range c.Args {
		const mostExamples = 16
		if text, ok := host.Text(arg.Value); ok && len(u.examples[i]) < mostExamples {
			u.examples[i] = append(u.examples[i], text)
		}
		slot := &u.slots[i]
		if t := atomOf(arg.Value); slot.Type == nil || slot.Type == typeinfo.Integer && t != nil {
			slot.Type = t
		}
		if arg.Name != "" {
			slot.Name = arg.Name
		} else if slot.Name == "" {
			slot.Name = suggestedName(outline.Code(arg.Range))
		}
	}
}

// suggestedName returns the name that an argument suggests for its parameter: a variable's, a getter's or a key's.
func suggestedName(argument string) string {
	argument = strings.TrimSuffix(argument, "()")
	if call, key, ok := strings.Cut(strings.TrimSuffix(argument, `")`), `("`); ok && strings.Contains(call, ".get") {
		argument = key
	}
	name := argument[strings.LastIndexByte(argument, '.')+1:]
	if getter := property(name, "get"); getter != "" {
		name = getter
	}
	if !isIdentifier(name) || len(name) < 2 || property(name, "to") != "" || !unicode.IsLower(rune(name[0])) ||
		slices.Contains([]string{"null", "true", "false", "trim", "currentTimeMillis", "time", "f0", "f1", "f2", "f3"}, name) {
		return ""
	}
	return name
}

func isIdentifier(name string) bool {
	return name != "" && !unicode.IsDigit(rune(name[0])) &&
		!strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Renames notes that a class that we had to name has a real name.
func (k *Clues) Renames(invented, real string) {
	from, to := k.usesOf(invented), k.usesOf(real)
	for _, field := range from.fields {
		if !slices.ContainsFunc(to.fields, func(f typeinfo.Field) bool { return f.Name == field.Name }) {
			to.fields = append(to.fields, field)
		}
	}
}

// TakesAsTime notes that a value of a dry run is used as a timestamp.
func (k *Clues) TakesAsTime(v host.Value) {
	step, ok := v.(*host.Unknown)
	for ok && (step.Step == "*" || step.Step == "as") {
		step, ok = step.Operands[0].(*host.Unknown)
	}
	if !ok || len(step.Operands) != 1 {
		return
	}
	if record, ok := step.Operands[0].(*host.Unknown); ok && record.Step == "record" && record.Type.Class == nil {
		k.usesOf(record.Type.Name).note(cmp.Or(property(step.Step, "get"), step.Step), int64(0))
	}
}
