package jvm

import "tableplay/grammar/source"

// Expr is an expression.
type Expr interface {
	Node
	expr()
}

// Literal is a constant other than a string. Value is nil, bool, int32, int64, float32, float64 or Char.
// A minus before a number is part of the literal where the language makes it so: in Scala always,
// in Java only for the smallest int and long.
type Literal struct {
	At
	Value any
}

// Char is the value of a character literal: one UTF-16 unit.
type Char uint16

// String is a string literal, text block or triple-quoted string. Its range includes the quotes.
type String struct {
	At
	Value source.Mapped // escapes decoded, a text block's indentation removed
}

// Interpolated is Scala's prefix"text $x ${y}", which includes $"field". It has one more Part than Args.
type Interpolated struct {
	At
	Prefix string // s, f, raw, $, ...
	Parts  []source.Mapped
	Args   []Expr
}

// Symbol is Scala's 'name.
type Symbol struct {
	At
	Name string
}

// Name is a bare identifier, including this and super.
type Name struct {
	At
	Name string
}

// IsPlaceholder reports whether a name is what documentation writes for a value that it leaves out.
func IsPlaceholder(name string) bool { return name == "..." || name == "…" || name == "???" }

// Select is X.Name without arguments: a field, a package, Outer.this, or a Scala method without parentheses.
type Select struct {
	At
	X        Expr
	Name     Ident
	TypeArgs []*Type // Scala's x.toAppendStream[Row], x.asInstanceOf[T]
}

// Call is X.Name(Args), or Name(Args) where X is nil. Java's this(..) and super(..) are calls of those names.
//
// Scala's infix a as b and a === b are Binary. Its f(a)(b) is an Apply of a Call. Braces as an argument,
// as in xs.map { x => .. }, give the lambda itself. A bare name with type arguments, as in classOf[T] or
// createTypeInformation[T], is a Call with zero Parens.
type Call struct {
	At
	X        Expr
	Name     Ident
	TypeArgs []*Type
	Args     []Expr
	Parens   source.Range // from ( to )
}

// Apply is Scala's X(Args), where X is not a name or a selection.
type Apply struct {
	At
	X      Expr
	Args   []Expr
	Parens source.Range
}

// NamedArg is name = value among the arguments of a Scala call or an annotation.
type NamedArg struct {
	At
	Name  Ident
	Value Expr
}

// Spread is Scala's xs: _*.
type Spread struct {
	At
	X Expr
}

// New is new Type(Args), with Body if the class is anonymous. Body.Extends is then Type.
type New struct {
	At
	Type   *Type
	Args   []Expr
	Parens source.Range
	Body   *Class
	// Qualified marks Java's outer.new Inner().
	Qualified bool
}

// NewArray is Java's new T[n][], new T[]{..}, or a bare {..}, whose Type is nil. Type.Dims counts all dimensions.
type NewArray struct {
	At
	Type     *Type
	Lengths  []Expr // empty if there is an initialiser
	Elements []Expr
}

// Index is Java's X[Index].
type Index struct {
	At
	X, Index Expr
}

// Unary is a prefix operator (+ - ! ~ ++ --), or Java's postfix ++ and --.
// Scala's postfix call, as in 10 seconds, is a Select.
type Unary struct {
	At
	Op      string
	X       Expr
	Postfix bool
}

// Binary is Left Op Right with precedence applied. In Scala, Op is any method name: +, ===, as, ->, to.
// There, a op (b, c) has a Tuple on the right, and a op () a Tuple without elements.
type Binary struct {
	At
	Op          Ident
	Left, Right Expr
}

// Assign is Target = Value, or Target Op= Value. Op is "" or the operator without its equals sign.
type Assign struct {
	At
	Op            string
	Target, Value Expr
}

// Conditional is Java's Cond ? Then : Else.
type Conditional struct {
	At
	Cond, Then, Else Expr
}

// Cast is Java's (Type) X, or Scala's ascription X: Type.
type Cast struct {
	At
	Type *Type
	X    Expr
}

// InstanceOf is Java's X instanceof Pattern; a plain type is a BindPattern without a name.
type InstanceOf struct {
	At
	X       Expr
	Pattern Pattern
}

// ClassLiteral is Java's Type.class, and Scala's classOf[Type].
type ClassLiteral struct {
	At
	Type *Type
}

// Lambda is a function literal. Body is a Block or any other expression.
//
// Scala's placeholders are expanded: _.a + _ is a Lambda with Placeholders set, whose parameters are named
// "_$1" and "_$2", and whose body holds a Name for each.
type Lambda struct {
	At
	Params       []*Param
	Body         Expr
	Placeholders bool
}

// CaseLambda is Scala's { case p => .. }.
type CaseLambda struct {
	At
	Cases []*Case
}

// MethodRef is Java's X::Name, where Name may be "new". A type stands in X as a Name or a Select,
// unless it has arguments or dimensions: then it is in Type. Scala's f _ is just f.
type MethodRef struct {
	At
	X    Expr
	Type *Type
	Name Ident
}

// Tuple is Scala's (a, b), and its unit ().
type Tuple struct {
	At
	Elements []Expr
}

// Paren is (X).
type Paren struct {
	At
	X Expr
}

func (*Literal) expr()      {}
func (*String) expr()       {}
func (*Interpolated) expr() {}
func (*Symbol) expr()       {}
func (*Name) expr()         {}
func (*Select) expr()       {}
func (*Call) expr()         {}
func (*Apply) expr()        {}
func (*NamedArg) expr()     {}
func (*Spread) expr()       {}
func (*New) expr()          {}
func (*NewArray) expr()     {}
func (*Index) expr()        {}
func (*Unary) expr()        {}
func (*Binary) expr()       {}
func (*Assign) expr()       {}
func (*Conditional) expr()  {}
func (*Cast) expr()         {}
func (*InstanceOf) expr()   {}
func (*ClassLiteral) expr() {}
func (*Lambda) expr()       {}
func (*CaseLambda) expr()   {}
func (*MethodRef) expr()    {}
func (*Tuple) expr()        {}
func (*Paren) expr()        {}
func (*Block) expr()        {}
func (*If) expr()           {}
func (*While) expr()        {}
func (*For) expr()          {}
func (*Switch) expr()       {}
func (*Try) expr()          {}
func (*Return) expr()       {}
func (*Throw) expr()        {}
