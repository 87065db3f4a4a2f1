package scala

import "tableplay/grammar/internal/syntax"

// rules lists where parsing can start. Parens, Brackets and Braces are single tokens, whose content is read by another rule.
type rules struct {
	Definition  *syntax.Whole[definition]  `parser:"@@"`
	Expressions *syntax.Whole[expressions] `parser:"@@"`
	Parameters  *syntax.Whole[parameters]  `parser:"@@"`
	Types       *syntax.Whole[typeList]    `parser:"@@"`
	Patterns    *syntax.Whole[patterns]    `parser:"@@"`
	Imports     *syntax.Whole[imports]     `parser:"@@"`
	Selectors   *syntax.Whole[selectors]   `parser:"@@"`
}

var (
	grammar syntax.Grammar[rules]

	definitionRule  = syntax.Rule[rules, definition]{Grammar: &grammar}
	expressionsRule = syntax.Rule[rules, expressions]{Grammar: &grammar}
	parametersRule  = syntax.Rule[rules, parameters]{Grammar: &grammar}
	typesRule       = syntax.Rule[rules, typeList]{Grammar: &grammar}
	patternsRule    = syntax.Rule[rules, patterns]{Grammar: &grammar}
	importsRule     = syntax.Rule[rules, imports]{Grammar: &grammar}
	selectorsRule   = syntax.Rule[rules, selectors]{Grammar: &grammar}
)

type (
	ref    = syntax.Ref
	extent = syntax.Extent
)

type imports struct {
	Clauses []*importClause `parser:"'import' @@ ( ',' @@ )*"`
}

type importClause struct {
	Path path `parser:"@@"`
	Last ref  `parser:"( '.' @( '_' | Braces | Operator ) )?"`
}

type path struct {
	extent
	Matched bool `parser:"@Ident ( '.' Ident )*"`
}

type selectors struct {
	Selectors []*selector `parser:"@@ ( ',' @@ )* ','?"`
}

type selector struct {
	Name  ref `parser:"@( Ident | Operator | '_' )"`
	Alias ref `parser:"( '=>' @( Ident | Operator | '_' ) )?"`
}

type definition struct {
	Modifiers []*modifier `parser:"@@*"`
	Value     *value      `parser:"( @@"`
	Method    *method     `parser:"| @@"`
	Class     *class      `parser:"| @@"`
	Alias     *alias      `parser:"| @@ )"`
}

type modifier struct {
	extent
	Keyword    ref     `parser:"  @Modifier Brackets?"`
	Annotation *parent `parser:"| '@' @@"`
}

type value struct {
	Keyword ref         `parser:"@( 'val' | 'var' )"`
	Targets patterns    `parser:"@@"`
	Value   *expression `parser:"( '=' @@ )?"`
}

type method struct {
	Name       ref         `parser:"'def' @( Ident | Operator )"`
	TypeParams ref         `parser:"@Brackets?"`
	Lists      []*parens   `parser:"@@*"`
	Result     *typeExpr   `parser:"( ':' @@ )?"`
	Value      *expression `parser:"( '=' @@"`
	Procedure  ref         `parser:"| @Braces )?"`
}

type parens struct {
	Token ref `parser:"@Parens"`
}

type class struct {
	Kind       string      `parser:"'package'? @( 'class' | 'trait' | 'object' )"`
	Name       ref         `parser:"@( Ident | Operator )"`
	TypeParams ref         `parser:"@Brackets?"`
	Access     []*modifier `parser:"@@*"`
	Lists      []*parens   `parser:"@@*"`
	Template   template    `parser:"'extends'? @@"`
}

type template struct {
	extent
	Parents []*parent `parser:"( Braces 'with' )? ( @@ ( 'with' @@ )* )?"`
	Body    ref       `parser:"@Braces?"`
}

type parent struct {
	Type  simpleType `parser:"@@"`
	Lists []*parens  `parser:"@@*"`
}

type alias struct {
	Name       ref       `parser:"'type' @( Ident | Operator )"`
	TypeParams ref       `parser:"@Brackets?"`
	Type       *typeExpr `parser:"( '=' @@ | ( '<:' | '>:' ) ~';'+ )?"`
}

type parameters struct {
	Parameters []*parameter `parser:"@@ ( ',' @@ )* ','?"`
}

type parameter struct {
	extent
	Modifiers []*modifier `parser:"@@*"`
	Keyword   ref         `parser:"@( 'val' | 'var' )?"`
	Name      ref         `parser:"@( Ident | '_' )"`
	Type      *typeExpr   `parser:"( ':' @@"`
	Variadic  bool        `parser:"  @'*'? )?"`
	Default   *expression `parser:"( '=' @@ )?"`
}

type typeList struct {
	Types []*typeExpr `parser:"@@ ( ',' @@ )* ','?"`
}

type typeExpr struct {
	extent
	Parts       []*simpleType `parser:"'=>'? @@ ( 'with' @@ )* ( 'forSome' Braces )?"`
	Annotations []*parent     `parser:"( '@' @@ )*"`
	Result      *typeExpr     `parser:"( '=>' @@ )?"`
}

type simpleType struct {
	extent
	Name   *path         `parser:"( @@ ( '.' 'type' )?"`
	Group  ref           `parser:"| @Parens"`
	Any    bool          `parser:"| @'_'"`
	Bounds []*simpleType `parser:"  ( ( '<:' | '>:' ) @@ )* )"`
	Args   ref           `parser:"@Brackets? ( '#' Ident Brackets? )*"`
}

type patterns struct {
	Patterns []*pattern `parser:"@@ ( ',' @@ )*"`
}

// pattern is flat: | and the infix extractors are applied afterwards.
type pattern struct {
	First *simplePattern  `parser:"@@"`
	Rest  []*infixPattern `parser:"@@*"`
}

type infixPattern struct {
	Operator ref            `parser:"@( Operator | Ident )"`
	Operand  *simplePattern `parser:"@@"`
}

type simplePattern struct {
	extent
	Binder  ref       `parser:"( ( @Ident | '_' ) '@' )?"`
	Name    *path     `parser:"( @@ Brackets?"`
	Args    ref       `parser:"  @Parens?"`
	Any     bool      `parser:"| @'_'"`
	Rest    bool      `parser:"  @'*'?"`
	Minus   bool      `parser:"| @'-'?"`
	Literal ref       `parser:"  @Literal"`
	Group   ref       `parser:"| @Parens )"`
	Type    *typeExpr `parser:"( ':' @@ )?"`
}

type expressions struct {
	Items []*expression `parser:"@@ ( ',' @@ )* ','?"`
}

type expression struct {
	extent
	Visit   syntax.Visit `parser:"@@"`
	Lambda  *lambda      `parser:"( @@"`
	Infix   *infix       `parser:"| @@"`
	Control *control     `parser:"| @@ )"`
}

type lambda struct {
	Parameters ref         `parser:"'implicit'? @( Ident | '_' | Parens ) '=>'"`
	Body       *expression `parser:"@@"`
}

type control struct {
	If      []*branch   `parser:"  'if' @@ ( ';'? 'else' 'if' @@ )*"`
	Else    *expression `parser:"  ( ';'? 'else' @@ )?"`
	While   *branch     `parser:"| 'while' @@"`
	For     *branch     `parser:"| 'for' @@"`
	Keyword string      `parser:"| @( 'throw' | 'return' )"`
	Value   *expression `parser:"  @@?"`
	Try     *expression `parser:"| 'try' @@"`
	Catch   *expression `parser:"  ( 'catch' @@ )?"`
	Finally *expression `parser:"  ( 'finally' @@ )?"`
	Do      *expression `parser:"| 'do' @@"`
	Until   ref         `parser:"  ';'? 'while' @Parens"`
}

type branch struct {
	Head  ref         `parser:"@( Parens | Braces )"`
	Yield bool        `parser:"@'yield'?"`
	Body  *expression `parser:"@@"`
}

// infix is flat: precedence is applied afterwards.
type infix struct {
	First    *operand     `parser:"@@"`
	Rest     []*operation `parser:"@@*"`
	Matches  []*match     `parser:"@@*"`
	Assigned *expression  `parser:"( '=' @@"`
	Spread   bool         `parser:"| ':' ( @( '_' '*' )"`
	Type     *typeExpr    `parser:"      | @@"`
	Mark     *parent      `parser:"      | '@' @@ ) )?"`
}

// operation has no operand if it is postfix.
type operation struct {
	Operator ref      `parser:"@( Operator | Ident )"`
	Operand  *operand `parser:"@@?"`
}

type match struct {
	Cases ref `parser:"'match' @Braces"`
}

type operand struct {
	extent
	Prefix   ref       `parser:"( @( '-' | '+' | '!' | '~' ) (?= Ident | Literal | Parens | Braces | '_' | 'new' ) )?"`
	Token    ref       `parser:"( @( Ident | Literal | Parens | Braces | '_' | Operator )"`
	New      *template `parser:"| 'new' @@ )"`
	Suffixes []*suffix `parser:"@@*"`
}

type suffix struct {
	Member ref `parser:"  '.' @( Ident | Operator )"`
	Token  ref `parser:"| @( Parens | Brackets | Braces | '_' )"`
}
