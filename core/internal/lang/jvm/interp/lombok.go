package interp

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// loggerAnnotations give a class a static field named log.
var loggerAnnotations = []string{"Slf4j", "Log4j", "Log4j2", "Log", "CommonsLog"}

func annotated(modifiers jvm.Modifiers, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return modifiers.Annotation(name) != nil })
}

// annotationArg returns the value of a named argument of an annotation, or nil.
func annotationArg(annotation *jvm.Annotation, name string) jvm.Expr {
	if annotation != nil {
		for _, arg := range annotation.Args {
			if named, ok := arg.(*jvm.NamedArg); ok && named.Name.Name == name {
				return named.Value
			}
		}
	}
	return nil
}

func isTrue(x jvm.Expr) bool {
	literal, ok := x.(*jvm.Literal)
	return ok && literal.Value == true
}

func (in *Interpreter) generateLombok(c *class) {
	if c.scala {
		return
	}
	in.describe(c)
	modifiers, fields := c.decl.Modifiers, c.instanceFields()
	for _, f := range fields {
		c.generateAccessors(f)
	}
	if c.choosesWhatToPrint() {
		c.generate(&method{name: "toString", hidden: true, generated: func(*object, []Value) (Value, error) {
			return host.Foreign(stringType, "@ToString(..)"), nil
		}})
	} else if annotated(modifiers, "Data", "Value", "ToString") {
		name := strings.ReplaceAll(c.name[strings.LastIndexByte(c.name, '.')+1:], "$", ".")
		c.generateToString(name, fields, "(", "=", ", ", ")")
	}
	c.structural = c.structural || annotated(modifiers, "Data", "Value", "EqualsAndHashCode")
	in.generateLombokConstructors(c, fields)
	if builder := c.scope.classNamed(c.decl.Name.Name + "Builder"); builder != nil && builder.decl.Range.IsZero() {
		in.generateBuilder(c, builder)
	}
}

func (c *class) generateAccessors(f *field) {
	accessors := c.decl.Annotation("Accessors")
	fluent := isTrue(annotationArg(accessors, "fluent"))
	getter, setter := "get"+capitalize(f.name), "set"+capitalize(f.name)
	if t := fieldType(f); t.Name == "boolean" && t.Dims == 0 {
		getter = "is" + capitalize(f.name)
		if rest, ok := strings.CutPrefix(f.name, "is"); ok && isCapitalized(rest) {
			getter, setter = f.name, "set"+rest
		}
	}
	if fluent {
		getter, setter = f.name, f.name
	}
	if annotated(c.decl.Modifiers, "Data", "Value", "Getter") || annotated(f.modifiers, "Getter") {
		c.generateGetter(getter, f)
	}
	if (annotated(c.decl.Modifiers, "Data", "Setter") || annotated(f.modifiers, "Setter")) && !c.isFinal(f) {
		c.generateSetter(setter, f, fluent || isTrue(annotationArg(accessors, "chain")))
	}
}

func (in *Interpreter) generateLombokConstructors(c *class, fields []*field) {
	all := slices.DeleteFunc(slices.Clone(fields), func(f *field) bool { return c.isFinal(f) && f.init != nil })
	required := slices.DeleteFunc(slices.Clone(all), func(f *field) bool {
		return f.init != nil || !c.isFinal(f) && !annotated(f.modifiers, "NonNull")
	})
	add := func(name string, params []*field) {
		annotation := c.decl.Annotation(name)
		if annotation == nil {
			return
		}
		access, _ := jvm.Dotted(annotationArg(annotation, "access"))
		factory, hasFactory := annotationArg(annotation, "staticName").(*jvm.String)
		constructor := in.generateConstructor(c, params, !hasFactory && (access == "" || strings.HasSuffix(access, "PUBLIC")))
		if hasFactory {
			c.generate(&method{name: factory.Value.Text, params: constructor.params, public: true, static: true,
				generated: func(_ *object, args []Value) (Value, error) { return in.instantiate(c, constructor, args, nil) }})
		}
	}
	add("NoArgsConstructor", nil)
	add("RequiredArgsConstructor", required)
	add("AllArgsConstructor", all)
	// These make a constructor only where there is no other. That of @Builder is what takes the default one away.
	switch {
	case len(c.constructors) > 0:
	case annotated(c.decl.Modifiers, "Builder", "SuperBuilder"):
		in.generateConstructor(c, all, false)
	case annotated(c.decl.Modifiers, "Value"):
		in.generateConstructor(c, all, true)
	case annotated(c.decl.Modifiers, "Data"):
		in.generateConstructor(c, required, true)
	}
}

func (in *Interpreter) generateBuilder(c, builder *class) {
	in.describe(builder)
	builder.layout = c.layout
	for _, f := range c.layout {
		builder.generateSetter(f.name, f, true)
	}
	// An object whose initializers have run gives the values of @Builder.Default fields.
	start := func(from *object) (Value, error) {
		made := in.allocate(builder, nil)
		for i, f := range c.layout {
			if from != nil {
				made.values[i] = from.values[i]
			} else if f.init != nil && (annotated(f.modifiers, "Default") || c.isFinal(f)) {
				v, err := in.eval(f.init, c.scope)
				if err != nil {
					return nil, err
				}
				made.values[i] = in.coerce(v, f.typ)
			}
		}
		return made, nil
	}
	result := &typeinfo.Ref{Name: builder.name, Class: builder.info}
	c.generate(&method{name: "builder", static: true, public: true, result: result,
		generated: func(*object, []Value) (Value, error) { return start(nil) }})
	c.generate(&method{name: "toBuilder", hidden: true, result: result,
		generated: func(this *object, _ []Value) (Value, error) { return start(this) }})
	builder.generate(&method{name: "build", result: &typeinfo.Ref{Name: c.name, Class: c.info},
		generated: func(this *object, _ []Value) (Value, error) {
			built := in.allocate(c, nil)
			copy(built.values, this.values)
			return built, nil
		}})
}

// lombokLogger returns the value of log in a class that has one.
func lombokLogger(c *class, name string) (Value, bool) {
	if name != "log" || !annotated(c.decl.Modifiers, loggerAnnotations...) {
		return nil, false
	}
	return host.Foreign(typeinfo.Ref{Name: "org.slf4j.Logger"}, "log"), true
}
