package stringexpr

import "tableplay/grammar/internal/syntax"

// rules lists where parsing can start. Parens is a single token, whose content is read by another rule.
type rules struct {
	List   *syntax.Whole[list]       `parser:"@@"`
	Single *syntax.Whole[expression] `parser:"@@"`
	Names  *syntax.Whole[names]      `parser:"@@"`
}

var (
	grammar syntax.Grammar[rules]

	listRule   = syntax.Rule[rules, list]{Grammar: &grammar}
	singleRule = syntax.Rule[rules, expression]{Grammar: &grammar}
	namesRule  = syntax.Rule[rules, names]{Grammar: &grammar}
)

type ref = syntax.Ref

type list struct {
	Items []*expression `parser:"@@ ( ',' @@ )*"`
}

type expression struct {
	Span     *span      `parser:"  @@"`
	Constant ref        `parser:"| @( 'current_row' | 'current_range' | 'unbounded_row' | 'unbounded_range' )"`
	Operated *operation `parser:"| @@"`
}

type span struct {
	Names   *nameSpan   `parser:"  @@"`
	Numbers *numberSpan `parser:"| @@"`
}

type nameSpan struct {
	From ref `parser:"@( Ident | '*':Keyword ) 'to'"`
	To   ref `parser:"@( Ident | '*':Keyword )"`
}

type numberSpan struct {
	From *number `parser:"@@ 'to'"`
	To   *number `parser:"@@"`
}

// operation is flat: precedence is applied afterwards.
type operation struct {
	First *unary   `parser:"@@"`
	Rest  []*infix `parser:"@@*"`
	As    ref      `parser:"( @'as'"`
	Names ref      `parser:"  @( Ident | '*':Keyword | Parens ) )?"`
}

type infix struct {
	Operator ref    `parser:"@( Operator | '*' | '-' )"`
	Operand  *unary `parser:"@@"`
}

type unary struct {
	Plain   *composite `parser:"  @@"`
	Sign    ref        `parser:"| @( '!' | '-' | '+' )"`
	Operand *composite `parser:"  @@"`
}

type composite struct {
	Number   *number   `parser:"( @@"`
	Call     *call     `parser:"| @@"`
	Token    ref       `parser:"| @( Ident | '*':Keyword | Literal | Parens ) )"`
	Suffixes []*suffix `parser:"@@*"`
}

// number takes a minus only if it touches the digits, which the scanner shows by making it a Keyword.
type number struct {
	Minus  ref `parser:"@'-':Keyword?"`
	Digits ref `parser:"@Number"`
}

type call struct {
	Name ref `parser:"@( Ident | '?' )"`
	Args ref `parser:"@Parens"`
}

type suffix struct {
	Name   ref `parser:"  '.' @( Ident | '?' )"`
	Args   ref `parser:"  @Parens?"`
	Over   ref `parser:"| @'over'"`
	Window ref `parser:"  @( Ident | '*':Keyword )"`
}

type names struct {
	Names []*name `parser:"@@ ( ',' @@ )*"`
}

type name struct {
	Token ref `parser:"@( Ident | '*':Keyword )"`
}
