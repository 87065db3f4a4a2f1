package interp

import (
	"tableplay/core/internal/data/typeinfo"
	"tableplay/grammar/jvm"
)

// scope is a block, a method's frame, or the inside of a class.
type scope struct {
	parent *scope
	vars   []variable
	// ends is set in a long block, and holds for each name how many of vars lead up to its latest variable.
	ends map[string]int
	// class is set where its members are in scope, and this where there is an object for them.
	class *class
	this  *object
	// locals is nil in all but the few scopes that declare classes, methods or type parameters.
	locals *locals
}

type locals struct {
	// classes and objects are apart because a Scala class and its companion share a name.
	classes, objects map[string]*class
	methods          map[string][]*method
	typeParams       []jvm.Ident
}

type variable struct {
	name  string
	value Value
	// typ is nil where the type is inferred.
	typ      *typeinfo.Ref
	identity identity
}

func (s *scope) child() *scope { return &scope{parent: s} }

func (s *scope) declare(name string, v Value, typ *typeinfo.Ref) {
	s.vars = append(s.vars, variable{name: name, value: v, typ: typ})
	if s.ends != nil {
		s.ends[name] = len(s.vars)
	}
}

// searchedVariables is the most that a block holds before it is indexed.
const searchedVariables = 100

func (s *scope) index() {
	s.ends = map[string]int{}
	for i, v := range s.vars {
		s.ends[v.name] = i + 1
	}
}

func (s *scope) own(name string) *variable {
	end := len(s.vars)
	if s.ends != nil {
		end = s.ends[name]
	}
	for i := end - 1; i >= 0; i-- {
		if s.vars[i].name == name {
			return &s.vars[i]
		}
	}
	return nil
}

func (s *scope) declarations() *locals {
	if s.locals == nil {
		s.locals = &locals{classes: map[string]*class{}, objects: map[string]*class{}, methods: map[string][]*method{}}
	}
	return s.locals
}

func (s *scope) addClass(c *class) {
	declared, name := s.declarations(), c.decl.Name.Name
	if c.isObject() {
		declared.objects[name] = c
	} else {
		declared.classes[name] = c
	}
	if plain, companion := declared.classes[name], declared.objects[name]; plain != nil && companion != nil {
		plain.companion, companion.companion = companion, plain
	}
}

// classNamed returns the class of that name that this scope itself declares, or failing that the Scala object.
func (s *scope) classNamed(name string) *class {
	if s.locals == nil {
		return nil
	}
	if c := s.locals.classes[name]; c != nil {
		return c
	}
	return s.locals.objects[name]
}

// enclosing returns the innermost scope that is in a class.
func (s *scope) enclosing() *scope {
	for ; s != nil && s.class == nil; s = s.parent {
	}
	return s
}

// visible lists the variables and fields in scope.
func (s *scope) visible() []string {
	var names []string
	for ; s != nil; s = s.parent {
		for _, v := range s.vars {
			names = append(names, v.name)
		}
		if s.class != nil {
			for _, f := range s.class.declared {
				names = append(names, f.name)
			}
		}
	}
	return names
}
