package interp

import (
	"slices"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/jvm"
)

func (in *Interpreter) evalApply(x *jvm.Apply, s *scope, assigning *host.Variable) (Value, error) {
	if first, ok := x.X.(*jvm.Call); ok {
		if curried := in.curried(first, s); curried != nil {
			// The second list goes by name, since defaults may have left the first one short.
			second := slices.Clone(x.Args)
			for i, arg := range second {
				if _, named := arg.(*jvm.NamedArg); !named && curried.Lists[0]+i < len(curried.Params) {
					second[i] = &jvm.NamedArg{At: jvm.At{Range: arg.Span()}, Name: curried.Params[curried.Lists[0]+i].Name,
						Value: arg}
				}
			}
			return in.evalCall(first, s, assigning, second)
		}
	}
	target, err := in.eval(x.X, s)
	if err != nil {
		return nil, err
	}
	c := in.call(x, "apply", x.Parens)
	c.Parens, c.ReceiverRange, c.Assigning = x.Parens, x.X.Span(), assigning
	if c.Args, err = in.args(x.Args, s); err != nil {
		return nil, err
	}
	return in.apply(target, c, s)
}

// curried returns the method that a call is of, if it is the program's and has several parameter lists.
func (in *Interpreter) curried(x *jvm.Call, s *scope) *jvm.Method {
	var methods []*method
	if x.X == nil {
		methods, _, _ = in.findMethods(x.Name.Name, s)
	} else if name, ok := jvm.Dotted(x.X); ok {
		if class := in.findClass(name, s); class != nil {
			methods, _, _ = in.staticMethods(class, x.Name.Name)
		}
	}
	if len(methods) > 0 && methods[0].decl != nil && len(methods[0].decl.Lists) > 1 {
		return methods[0].decl
	}
	return nil
}

// apply is Scala's target(args).
func (in *Interpreter) apply(target Value, c *host.Call, s *scope) (Value, error) {
	c.Name = "apply"
	switch t := target.(type) {
	case host.Function:
		return in.callFunction(t, c)
	case libraryRef:
		if !in.Library.Declares(t.name) {
			c.Name = "new"
			return in.callForeign(typeinfo.Ref{Name: t.name}, c, typeinfo.Ref{Name: t.name})
		}
	}
	if _, array := target.(*host.Array); len(c.Args) == 1 && (array || isUnknown(target) && host.RefOf(target).Dims > 0) {
		return in.element(target, c.Arg(0), c.Range)
	}
	return in.send(target, c, s)
}

// applyClass is Scala's Name(args): the apply of an object, or the constructor of a case class.
func (in *Interpreter) applyClass(class *class, c *host.Call, s *scope) (Value, error) {
	methods, this, err := in.staticMethods(class, "apply")
	if err != nil {
		return nil, err
	}
	if class.isObject() && class.companion != nil {
		class = class.companion
	}
	in.link(class)
	if m := in.choose(methods, c.Args); m != nil {
		if !class.isCase() || in.choose(class.constructors, c.Args) == nil || len(m.params) != len(class.decl.Params) {
			return in.invokeWith(m, this, c.Args)
		}
	}
	return in.newObject(class, c, s)
}

func (in *Interpreter) callFunction(f host.Function, c *host.Call) (Value, error) {
	v, err := f.Call(c.Values(0)...)
	if _, native := f.(*host.NativeFunction); native && err != nil {
		return in.absorb(err, c.Range, typeinfo.Ref{})
	}
	return v, err
}
