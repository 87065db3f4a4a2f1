package interp

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

// generateMembers adds what the compiler or Lombok would.
func (in *Interpreter) generateMembers(c *class) {
	switch {
	case c.scala:
		in.generateScala(c)
	case c.decl.Kind == jvm.Record:
		in.generateRecord(c)
	case c.decl.Kind == jvm.Enum:
		in.generateEnum(c)
	}
	in.generateLombok(c)
	if len(c.constructors) == 0 && c.decl.Kind != jvm.Interface {
		in.generateConstructor(c, nil, c.isPublic(c.decl.Modifiers))
	}
	c.structural = c.structural || len(c.methods["equals"]) > 0
}

// generate adds a method, unless the class has one of that name and arity.
func (c *class) generate(m *method) {
	if !slices.ContainsFunc(c.methods[m.name], func(own *method) bool { return len(own.params) == len(m.params) }) {
		c.add(m)
	}
}

func paramsFor(fields []*field) []param {
	params := make([]param, len(fields))
	for i, f := range fields {
		decl, _ := f.at.(*jvm.Param)
		params[i] = param{name: f.name, typ: fieldType(f), decl: decl}
	}
	return params
}

// instanceFields returns the class's own fields that are not static.
func (c *class) instanceFields() []*field {
	return slices.DeleteFunc(slices.Clone(c.declared), func(f *field) bool { return f.static })
}

// generateConstructor adds a constructor that sets the fields to its arguments, after their initializers have run.
func (in *Interpreter) generateConstructor(c *class, fields []*field, public bool) *method {
	m := &method{name: c.decl.Name.Name, params: paramsFor(fields), public: public, constructing: true}
	m.generated = func(this *object, args []Value) (Value, error) {
		err := in.initialize(c, this, nil)
		this.setAll(fields, args)
		return nil, err
	}
	c.add(m)
	return m
}

func (c *class) generateGetter(name string, f *field) {
	result := fieldType(f)
	c.generate(&method{name: name, result: &result, public: true, generated: func(this *object, _ []Value) (Value, error) {
		v, _ := this.Field(f.name)
		return v, nil
	}})
}

func (c *class) generateSetter(name string, f *field, chained bool) {
	m := &method{name: name, params: paramsFor([]*field{f}), public: true}
	if chained {
		m.result = &typeinfo.Ref{Name: c.name, Class: c.info}
	}
	m.generated = func(this *object, args []Value) (Value, error) {
		this.SetField(f.name, args[0])
		return this, nil
	}
	c.generate(m)
}

// generateToString adds Name(a=1, b=2) and its kin. An empty equals leaves the names out.
func (c *class) generateToString(name string, fields []*field, open, equals, separator, end string) {
	c.generate(&method{name: "toString", hidden: true, generated: func(this *object, _ []Value) (Value, error) {
		parts := make([]string, len(fields))
		for i, f := range fields {
			v, _ := this.Field(f.name)
			parts[i] = host.DeepString(v)
			if equals != "" {
				parts[i] = f.name + equals + parts[i]
			}
		}
		text := name + open + strings.Join(parts, separator) + end
		return text, this.in.Allocate(int64(len(text)))
	}})
}

func (in *Interpreter) generateRecord(c *class) {
	fields := c.declared[:len(c.decl.Params)]
	for _, f := range fields {
		c.generateGetter(f.name, f)
	}
	c.structural = true
	c.generateToString(c.decl.Name.Name, fields, "[", "=", ", ", "]")
	if slices.ContainsFunc(c.constructors, func(m *method) bool { return len(m.params) == len(fields) }) {
		return
	}
	canonical := in.generateConstructor(c, fields, c.isPublic(c.decl.Modifiers))
	for _, member := range c.decl.Members {
		if compact, ok := member.(*jvm.Method); ok && compact.Compact {
			canonical.generated = func(this *object, args []Value) (Value, error) {
				frame := in.frame(canonical, this, args)
				_, err := in.run(compact.Body.Stmts, frame)
				for i, f := range fields {
					this.SetField(f.name, frame.vars[i].value)
				}
				return nil, err
			}
		}
	}
}

func (in *Interpreter) generateEnum(c *class) {
	constants := func() []Value {
		values := make([]Value, len(c.decl.Constants))
		for i, constant := range c.decl.Constants {
			values[i] = in.Constant(c.info, constant.Name.Name)
		}
		return values
	}
	text, self := &typeinfo.Ref{Name: host.StringClass}, typeinfo.Ref{Name: c.name, Class: in.describe(c)}
	name := func(this *object, _ []Value) (Value, error) { return this.constant.Name, nil }
	c.generate(&method{name: "name", result: text, hidden: true, generated: name})
	c.generate(&method{name: "toString", result: text, hidden: true, generated: name})
	c.generate(&method{name: "ordinal", result: &typeinfo.Ref{Name: "int"}, hidden: true,
		generated: func(this *object, _ []Value) (Value, error) { return int32(this.constant.Ordinal), nil }})
	c.generate(&method{name: "compareTo", result: &typeinfo.Ref{Name: "int"}, hidden: true, params: []param{{name: "other", typ: self}},
		generated: func(this *object, args []Value) (Value, error) {
			if other, ok := args[0].(*object); ok && this.constant.Name != "" {
				return int32(this.constant.Ordinal - other.constant.Ordinal), nil
			}
			if args[0] == nil {
				return nil, host.NullPointer()
			}
			return derive(typeinfo.Ref{Name: "int"}, "compareTo", args[0]), nil
		}})
	c.generate(&method{name: "values", static: true, hidden: true,
		generated: func(*object, []Value) (Value, error) { return &host.Array{Elem: self, Items: constants()}, nil }})
	c.generate(&method{name: "valueOf", static: true, hidden: true, params: []param{{name: "name", typ: *text}},
		generated: func(_ *object, args []Value) (Value, error) {
			if unknown, ok := args[0].(*host.Unknown); ok {
				return retyped(unknown, self), nil
			}
			if constant, ok := in.Constant(c.info, host.ToString(args[0])).(*object); ok && constant.class.descendsFrom(c) {
				return constant, nil
			}
			return nil, host.Throw("java.lang.IllegalArgumentException", "No enum constant %s.%s",
				strings.ReplaceAll(c.name, "$", "."), host.ToString(args[0]))
		}})
}

func (in *Interpreter) generateScala(c *class) {
	fields := c.declared[:len(c.decl.Params)]
	primary := &method{name: c.decl.Name.Name, params: paramsFor(fields), public: true, constructing: true, owner: c}
	primary.generated = func(this *object, args []Value) (Value, error) {
		this.setAll(fields, args)
		return nil, in.initialize(c, this, nil)
	}
	c.constructors = append([]*method{primary}, c.constructors...)
	for _, f := range c.declared {
		if c.isObject() || !c.isPublic(f.modifiers) || !c.isCase() && !f.modifiers.Has("var") && !f.modifiers.Has("val") {
			continue
		}
		c.generateGetter(f.name, f)
		if f.modifiers.Has("var") {
			c.generateSetter(f.name+"_$eq", f, false)
		}
		if f.modifiers.Annotation("BeanProperty") != nil {
			c.generateGetter("get"+capitalize(f.name), f)
			c.generateSetter("set"+capitalize(f.name), f, false)
		}
	}
	switch {
	case c.isCase() && c.isObject():
		c.generateToString(c.decl.Name.Name, nil, "", "", "", "")
	case c.isCase():
		c.structural = true
		c.generateToString(c.decl.Name.Name, fields, "(", "", ",", ")")
	}
}

func capitalize(name string) string {
	if name == "" {
		return ""
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
