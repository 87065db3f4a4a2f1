// Package jvm is the one syntax tree to which Java and Scala are both lowered.
//
// Nodes are plain structs with byte ranges. A tree never changes after parsing, and may be shared between
// parses. Names are not resolved: a.b.C is a Select of a Select of a Name, whatever it turns out to mean.
// Text that cannot be read becomes a Bad node, which spoils only its own statement or member.
package jvm

import "tableplay/grammar/source"

// Language is the language that a file was written in.
type Language string

// The languages.
const (
	Java  Language = "java"
	Scala Language = "scala"
)

// Node is any part of a tree.
type Node interface{ Span() source.Range }

// At is embedded in every node, and gives its place in the text.
type At struct{ Range source.Range }

// Span returns the text that the node covers.
func (a At) Span() source.Range { return a.Range }

// Ident is a name where it is written. Scala's backquotes are removed.
type Ident struct {
	At
	Name string
}

// File is a whole file or a snippet.
type File struct {
	At
	Language Language
	Package  string
	Imports  []*Import // every import, nested ones too, in order
	Body     []Stmt    // classes, methods and loose statements, in order, without the imports
	Comments []source.Range
	Errors   []*source.SyntaxError // those of every Bad node, in order
}

// Import is one imported name. Scala's import a.{B, C => D} gives two, which share a range.
type Import struct {
	At
	Path     string // dotted, without the final * or _
	Static   bool
	Wildcard bool
	Alias    string
}

// Type is a type as written.
type Type struct {
	At
	// Name is dotted as written: "int", "Map.Entry". A wildcard is "?", with its bound in Args.
	// Scala's (A, B) is "Tuple2", A => B is "Function1", and A with B is A.
	Name    string
	Args    []*Type
	Diamond bool // Java's <>
	Dims    int  // Java's [], and one more for a ... parameter
}

// Modifiers are the keywords and annotations before a declaration.
type Modifiers struct {
	Keywords    []Ident // public, static, final, case, implicit, lazy, override, default, ...
	Annotations []*Annotation
}

// Has reports whether the keyword is present.
func (m Modifiers) Has(keyword string) bool {
	for _, k := range m.Keywords {
		if k.Name == keyword {
			return true
		}
	}
	return false
}

// Annotation returns the annotation with this simple name, or nil.
func (m Modifiers) Annotation(name string) *Annotation {
	for _, a := range m.Annotations {
		if SimpleName(a.Name) == name {
			return a
		}
	}
	return nil
}

// Annotation is @Name(args). Arguments of the form key = value are NamedArg, and {a, b} is a NewArray.
type Annotation struct {
	At
	Name string
	Args []Expr
}

// ClassKind tells the kinds of type declaration apart.
type ClassKind string

// The kinds of class. A Scala trait and a Java @interface are interfaces; a case class has the modifier "case".
const (
	PlainClass ClassKind = "class"
	Interface  ClassKind = "interface"
	Enum       ClassKind = "enum"
	Record     ClassKind = "record"
	Object     ClassKind = "object"
)

// Class declares a class, interface, enum, record or Scala object.
type Class struct {
	At
	Modifiers
	Kind       ClassKind
	Name       Ident // empty for an anonymous class
	TypeParams []Ident
	Params     []*Param // a record's components, or a Scala class's parameters ("val" and "var" are modifiers)
	Extends    *Type    // in Scala the first parent, whether class or trait
	SuperArgs  []Expr   // Scala's extends Parent(args)
	Implements []*Type  // also the parents of an interface, and Scala's with
	Constants  []*EnumConstant
	// Members holds Var (fields), Method, Class, Initializer and Bad; in Scala, any statement.
	Members []Stmt
	Braces  source.Range // from { to }; zero if there is no body
}

// EnumConstant is one value of an enum.
type EnumConstant struct {
	At
	Name Ident
	Args []Expr
	Body *Class
}

// Method declares a method or a constructor (Scala's def this).
type Method struct {
	At
	Modifiers
	Name        Ident
	Constructor bool
	TypeParams  []Ident
	Params      []*Param // Scala's parameter lists, joined; those of an implicit list have the modifier "implicit"
	Lists       []int    // Scala: the length of each parameter list; empty for a def without parentheses
	Compact     bool     // a record's constructor without a parameter list
	Result      *Type    // nil for a constructor, or where Scala infers it
	Body        *Block   // nil if abstract; Scala's def f = e is a Block holding e
}

// Param is a parameter of a method, class, lambda or catch clause.
type Param struct {
	At
	Modifiers
	Name     Ident
	Type     *Type // nil where it is inferred
	Variadic bool
	Default  Expr
}

// Initializer is a Java block among a class's members.
type Initializer struct {
	At
	Static bool
	Body   *Block
}

// Bad is a statement or member that could not be read.
type Bad struct {
	At
	Err *source.SyntaxError
	// Declares is the variable that the statement seems to declare, so that its uses need no second error.
	Declares Ident
}
