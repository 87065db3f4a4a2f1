package java

import "tableplay/grammar/internal/syntax"

// rules lists where parsing can start. Parens, Brackets and Braces are single tokens, whose content is read by another rule.
type rules struct {
	Statement     *syntax.Whole[statement]      `parser:"@@"`
	Expressions   *syntax.Whole[expressions]    `parser:"@@"`
	Parameters    *syntax.Whole[parameters]     `parser:"@@"`
	Cast          *syntax.Whole[castTypes]      `parser:"@@"`
	Catch         *syntax.Whole[catchParameter] `parser:"@@"`
	Patterns      *syntax.Whole[patterns]       `parser:"@@"`
	EnumConstants *syntax.Whole[enumConstants]  `parser:"@@"`
	Directive     *syntax.Whole[directive]      `parser:"@@"`
}

var (
	grammar syntax.Grammar[rules]

	statementRule     = syntax.Rule[rules, statement]{Grammar: &grammar}
	expressionsRule   = syntax.Rule[rules, expressions]{Grammar: &grammar}
	parametersRule    = syntax.Rule[rules, parameters]{Grammar: &grammar}
	castRule          = syntax.Rule[rules, castTypes]{Grammar: &grammar}
	catchRule         = syntax.Rule[rules, catchParameter]{Grammar: &grammar}
	patternsRule      = syntax.Rule[rules, patterns]{Grammar: &grammar}
	enumConstantsRule = syntax.Rule[rules, enumConstants]{Grammar: &grammar}
	directiveRule     = syntax.Rule[rules, directive]{Grammar: &grammar}
)

type (
	ref    = syntax.Ref
	extent = syntax.Extent
)

type directive struct {
	Package bool       `parser:"( ( '@' Ident Parens? )* @'package' | 'import'"`
	Static  bool       `parser:"  @'static'? )"`
	Name    dottedName `parser:"@@"`
	All     bool       `parser:"@( '.' '*' )? ';'"`
}

type dottedName struct {
	extent
	Matched bool `parser:"@Ident ( '.' Ident )*"`
}

type statement struct {
	extent
	Visit       syntax.Visit `parser:"@@"`
	Control     *control     `parser:"( @@"`
	Yield       *yield       `parser:"| @@"`
	Declaration *declaration `parser:"| @@"`
	Simple      *simple      `parser:"| @@ )"`
}

// simple is a statement that holds no other.
type simple struct {
	Keyword string      `parser:"@( 'return' | 'throw' | 'assert' | 'break' | 'continue' )?"`
	Value   *expression `parser:"@@? ';'"`
}

type yield struct {
	Value *expression `parser:"'yield' @@ ';'"`
}

type control struct {
	If     []*branch   `parser:"  'if' @@ ( 'else' 'if' @@ )*"`
	Else   *statement  `parser:"  ( 'else' @@ )?"`
	Loop   string      `parser:"| @( 'for' | 'while' | 'synchronized' )"`
	Body   *branch     `parser:"  @@"`
	Do     *statement  `parser:"| 'do' @@"`
	While  ref         `parser:"  'while' @Parens ';'"`
	Try    *try        `parser:"| @@"`
	Switch *switchForm `parser:"| @@"`
	Label  ref         `parser:"| @Ident ':'"`
	Target *statement  `parser:"  @@"`
}

type branch struct {
	Head ref        `parser:"@Parens"`
	Body *statement `parser:"@@"`
}

type try struct {
	Resources ref      `parser:"'try' @Parens?"`
	Body      ref      `parser:"@Braces"`
	Catches   []*catch `parser:"@@*"`
	Finally   ref      `parser:"( 'finally' @Braces )?"`
}

type catch struct {
	extent
	Parameter ref `parser:"'catch' @Parens"`
	Body      ref `parser:"@Braces"`
}

type catchParameter struct {
	Types []*typeName `parser:"'final'? ( '@' Ident Parens? )* @@ ( '|' @@ )*"`
	Name  ref         `parser:"@Ident"`
}

type switchForm struct {
	Subject ref `parser:"'switch' @Parens"`
	Cases   ref `parser:"@Braces"`
}

type patterns struct {
	Patterns []*pattern `parser:"@@ ( ',' @@ )*"`
}

type pattern struct {
	extent
	Type       *typeName `parser:"'final'? @@"`
	Components ref       `parser:"@Parens?"`
	Name       ref       `parser:"@Ident?"`
}

// declaration also covers a block, which is an initialiser without modifiers.
type declaration struct {
	Modifiers   []*modifier  `parser:"@@*"`
	TypeParams  []*typeParam `parser:"( '<' @@ ( ',' @@ )* '>' )?"`
	Class       *class       `parser:"( @@"`
	Member      *member      `parser:"| @@"`
	Constructor *constructor `parser:"| @@"`
	Block       ref          `parser:"| @Braces )"`
}

type modifier struct {
	extent
	Keyword    ref         `parser:"  @Modifier"`
	Annotation *dottedName `parser:"| '@' @@"`
	Args       ref         `parser:"  @Parens?"`
}

type typeParam struct {
	Name   ref         `parser:"( '@' Ident )* @Ident"`
	Bounds []*typeName `parser:"( 'extends' @@ ( '&' @@ )* )?"`
}

type class struct {
	Kind       string       `parser:"( @( 'class' | 'interface' | 'enum' | 'record' ) | '@' @'interface' )"`
	Name       ref          `parser:"@Ident"`
	TypeParams []*typeParam `parser:"( '<' @@ ( ',' @@ )* '>' )?"`
	Components ref          `parser:"@Parens?"`
	Extends    []*typeName  `parser:"( 'extends' @@ ( ',' @@ )* )?"`
	Implements []*typeName  `parser:"( 'implements' @@ ( ',' @@ )* )?"`
	Permits    []*typeName  `parser:"( 'permits' @@ ( ',' @@ )* )?"`
	Body       ref          `parser:"@Braces"`
}

type enumConstants struct {
	Constants []*enumConstant `parser:"@@ ( ',' @@ )* ','?"`
}

type enumConstant struct {
	extent
	Annotations []*modifier `parser:"@@*"`
	Name        ref         `parser:"@Ident"`
	Args        ref         `parser:"@Parens?"`
	Body        ref         `parser:"@Braces?"`
}

type member struct {
	Type      *typeName   `parser:"@@"`
	Method    *method     `parser:"( @@"`
	Variables []*variable `parser:"| @@ ( ',' @@ )* ';' )"`
}

type method struct {
	Name       ref         `parser:"@Ident"`
	Parameters ref         `parser:"@Parens Brackets*"`
	Throws     []*typeName `parser:"( 'throws' @@ ( ',' @@ )* )?"`
	Default    *expression `parser:"( 'default' @@ )?"`
	Body       ref         `parser:"( @Braces | ';' )"`
}

type constructor struct {
	Name       ref         `parser:"@Ident"`
	Parameters ref         `parser:"@Parens?"`
	Throws     []*typeName `parser:"( 'throws' @@ ( ',' @@ )* )?"`
	Body       ref         `parser:"@Braces"`
}

type variable struct {
	Name  ref         `parser:"@Ident"`
	Dims  []string    `parser:"@Brackets*"`
	Value *expression `parser:"( '=' @@ )?"`
}

type parameters struct {
	Parameters []*parameter `parser:"@@ ( ',' @@ )*"`
}

// parameter lacks a Name in a lambda that gives no types; the Type is then the name.
type parameter struct {
	extent
	Modifiers []*modifier `parser:"@@*"`
	Type      *typeName   `parser:"@@"`
	Variadic  bool        `parser:"@'...'?"`
	Name      ref         `parser:"@Ident?"`
	Dims      []string    `parser:"@Brackets*"`
}

type typeName struct {
	extent
	Wildcard bool       `parser:"( '@' Ident ( '.' Ident )* Parens? )* ( @'?'"`
	Bound    *typeName  `parser:"  ( ( 'extends' | 'super' ) @@ )?"`
	Name     dottedName `parser:"| @@"`
	Args     *typeArgs  `parser:"  ( @@"`
	Inner    *typeName  `parser:"    ( '.' @@ )? )?"`
	Dims     []*dim     `parser:"  @@* )"`
}

// dim holds a length only after new.
type dim struct {
	Brackets ref `parser:"@Brackets"`
}

type typeArgs struct {
	Types []*typeName `parser:"'<' ( @@ ( ',' @@ )* )? '>'"`
}

type castTypes struct {
	Types []*typeName `parser:"@@ ( '&' @@ )*"`
}

type expressions struct {
	Items []*expression `parser:"@@ ( ',' @@ )*"`
}

// expression is flat: precedence, ?:, assignment and -> are applied afterwards.
type expression struct {
	extent
	First *operand     `parser:"@@"`
	Rest  []*operation `parser:"@@*"`
}

type operation struct {
	Operator   *operator `parser:"  @@"`
	Operand    *operand  `parser:"  @@"`
	InstanceOf *pattern  `parser:"| 'instanceof' @@"`
}

type operator struct {
	extent
	Matched bool `parser:"@Operator | @'>'+ '>='?"`
}

type operand struct {
	extent
	Prefixes []*prefix   `parser:"@@*"`
	Name     ref         `parser:"( @Ident"`
	Args     ref         `parser:"  @Parens?"`
	Token    ref         `parser:"| @( Literal | Parens | Braces )"`
	New      *creation   `parser:"| @@"`
	Switch   *switchForm `parser:"| @@"`
	Nested   *modifier   `parser:"| @@ )"` // an annotation within an annotation
	Suffixes []*suffix   `parser:"@@*"`
}

type prefix struct {
	Sign ref `parser:"  @( '-' | '+' | '!' | '~' | '++' | '--' )"`
	Cast ref `parser:"| @Cast | @Parens (?= Ident | Literal | Parens | Cast | 'new' | 'switch' | '!' | '~' )"`
}

type creation struct {
	extent
	Type *typeName `parser:"'new' @@"`
	Args ref       `parser:"@Parens?"`
	Body ref       `parser:"@Braces?"`
}

type suffix struct {
	extent
	Member    *selection `parser:"  '.' ( @@"`
	New       *creation  `parser:"      | @@ )"`
	Token     ref        `parser:"| @( Brackets | '++' | '--' )"`
	Reference *reference `parser:"| @@"`
}

type selection struct {
	TypeArgs *typeArgs `parser:"@@?"`
	Name     ref       `parser:"@( Ident | 'class' )"`
	Args     ref       `parser:"@Parens?"`
}

type reference struct {
	OwnerArgs *typeArgs `parser:"( @@"`
	Dims      []string  `parser:"  @Brackets* )? '::'"`
	TypeArgs  *typeArgs `parser:"@@?"`
	Name      ref       `parser:"@( Ident | 'new' )"`
}
