package host

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// noOverload is the answer to a call that nothing fits: the compiler's, if we know the whole class.
func (c *Call) noOverload(class string) *diag.Failure {
	if found := c.Library.byName[class]; found != nil && found.complete {
		return c.NoSuchMethod(class)
	}
	what := typeinfo.SimpleName(class) + "." + c.Name
	if c.Name == "new" {
		what = "new " + typeinfo.SimpleName(class)
	}
	if len(c.Library.Overloads(class, c.Name)) > 0 {
		what += "(" + c.ArgTypes(typeinfo.SimpleName) + ")"
	}
	failure := diag.Unsupported("%s", what).At(c.NameRange)
	if nearest := c.Nearest(c.Name, c.Library.memberNames(class)); strings.EqualFold(nearest, c.Name) {
		failure.Propose(diag.Say("no-such-method.fix", "name", nearest), fix.Rename(c.NameRange, nearest))
	}
	return failure
}

// NoSuchMethod returns the compiler's refusal of the call as a member of a class, with the general explanation.
func (c *Call) NoSuchMethod(class string) *diag.Failure {
	var overloads []string
	for _, method := range c.Library.Overloads(class, c.Name) {
		if !method.rejected {
			params, _, _ := strings.Cut(method.Signature, ")")
			if method.Field {
				overloads = append(overloads, c.Name)
			} else {
				overloads = append(overloads, params+")")
			}
		}
	}
	if len(overloads) == 0 {
		return c.Missing(class, c.Library.memberNames(class))
	}
	return c.Inapplicable(class, slices.Compact(overloads))
}

// Missing returns the compiler's refusal of a member that a class does not have. The names are those that it has.
func (c *Call) Missing(class string, names []string) *diag.Failure {
	dotted, simple := qualified(class), typeinfo.SimpleName(class)
	var failure *diag.Failure
	switch {
	case c.Scala():
		failure = diag.CompileError("value %s is not a member of %s", c.Name, dotted)
	case c.readsField():
		failure = diag.CompileError("cannot find symbol\n  symbol:   variable %s\n  location: class %s", c.Name, dotted)
	default:
		failure = diag.CompileError("cannot find symbol\n  symbol:   method %s(%s)\n  location: class %s",
			c.Name, c.ArgTypes(qualified), dotted)
	}
	failure.At(c.NameRange)
	nearest := c.nearestMember(names)
	if nearest == "" {
		return failure.Explain("no-such-method", "class", simple, "name", c.Name, "release", c.Job.Release)
	}
	return failure.Explain("no-such-method.nearest", "class", simple, "name", c.Name, "nearest", nearest).
		Propose(diag.Say("no-such-method.fix", "name", nearest), fix.Rename(c.NameRange, nearest))
}

// nearestMember also tries the name without the prefix that the JDK's own methods have: toUpperCase for upperCase.
func (c *Call) nearestMember(names []string) string {
	for _, prefix := range []string{"to", "get", "is"} {
		if rest, ok := strings.CutPrefix(c.Name, prefix); ok {
			if i := slices.IndexFunc(names, func(n string) bool { return strings.EqualFold(n, rest) }); i >= 0 {
				return names[i]
			}
		}
	}
	return c.Nearest(c.Name, names)
}

// Inapplicable returns the compiler's refusal of arguments that fit none of a method's overloads.
func (c *Call) Inapplicable(class string, overloads []string) *diag.Failure {
	dotted, found := qualified(class), c.ArgTypes(qualified)
	var failure *diag.Failure
	switch {
	case c.Scala():
		failure = diag.CompileError("method %s cannot be applied to (%s)", c.Name, found)
	case len(overloads) == 1:
		_, required, _ := strings.Cut(strings.TrimSuffix(overloads[0], ")"), "(")
		failure = diag.CompileError("method %s in class %s cannot be applied to given types;\n  required: %s\n  found:    %s",
			c.Name, dotted, required, found)
	default:
		failure = diag.CompileError("no suitable method found for %s(%s)", c.Name, found)
	}
	failure.At(c.FromName())
	if c.readsField() && slices.Contains(overloads, c.Name+"()") {
		return failure.Explain("wrong-arguments.parentheses", "name", c.Name).
			Propose(diag.Say("no-such-method.fix", "name", c.Name+"()"), fix.Insert(c.NameRange.End, fix.Plain("()")))
	}
	return failure.Explain("wrong-arguments", "call", c.Name+"("+c.ArgTypes(typeinfo.SimpleName)+")",
		"overloads", overloads, "release", c.Job.Release)
}

// NotInRelease returns the compiler's refusal of a class or a method that only other releases have.
func (c *Call) NotInRelease(what string, having release.Feature) *diag.Failure {
	failure := diag.CompileError("cannot find symbol\n  symbol:   %s", what).At(c.NameRange)
	if c.Receiver == nil {
		failure.Range = c.ReceiverRange.To(c.NameRange)
	}
	var names []string
	for _, r := range having.Releases() {
		names = append(names, r.String())
	}
	failure.Explain("not-in-release", "what", what, "release", c.Job.Release, "releases", names)
	newest := names[len(names)-1]
	failure.Fixes = append(failure.Fixes, diag.Fix{Title: diag.Say("not-in-release.switch", "release", newest), Release: newest})
	return failure
}

// NoteOtherRelease warns that a call is let through although the job's release does not have it.
func (c *Call) NoteOtherRelease() {
	what := c.Name + "(" + c.ArgTypes(typeinfo.SimpleName) + ")"
	c.Job.Note(diag.Warn(c.NameRange, "not-in-release.passed", "what", what, "release", c.Job.Release))
}

// ArgTypes lists the classes of the arguments, each spelt by name.
func (c *Call) ArgTypes(name func(class string) string) string {
	names := make([]string, len(c.Args))
	for i, arg := range c.Args {
		ref := RefOf(arg.Value)
		if primitive := Unbox(ref.Name); primitive != "" && ref.Dims == 0 {
			ref.Name = primitive
		}
		names[i] = name(ref.Name) + strings.Repeat("[]", ref.Dims)
		if arg.Value == nil {
			names[i] = "<null>"
		}
	}
	return strings.Join(names, ",")
}

// qualified spells a class as the compiler does, with a dot before a nested one.
func qualified(class string) string { return strings.ReplaceAll(class, "$", ".") }

func (l *Library) memberNames(class string) []string {
	var names []string
	for _, method := range l.Methods(class) {
		names = append(names, method.Name())
	}
	return slices.Compact(names)
}

// LiteralMismatch returns javac's refusal of a number of one class where another is declared.
// If the code is a literal, the fix gives it the suffix that it lacks.
func (m *Machine) LiteralMismatch(at source.Range, actual, wanted string) *diag.Failure {
	failure := diag.CompileError("incompatible types: %s cannot be converted to %s", actual, wanted).At(at).
		Explain("incompatible-types", "actual", typeinfo.SimpleName(actual), "wanted", typeinfo.SimpleName(wanted))
	code := m.Job.Code(at)
	suffix := map[string]string{"long": "L", "double": ".0", "float": "f"}[Unbox(wanted)]
	if digits := strings.Trim(code, "-0123456789"); suffix != "" && (digits == "" || digits == "." && suffix == "f") && code != "" {
		failure.Propose(diag.Say("no-such-method.fix", "name", code+suffix), fix.Insert(at.End, fix.Plain(suffix)))
	}
	return failure
}
