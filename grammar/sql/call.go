package sql

import (
	"cmp"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

type arguments struct {
	Query      *Query      `parser:"(QueryOpen @@ | '('"`
	Quantifier Words       `parser:"(@('DISTINCT' | 'ALL')"`
	Quantified []*argument `parser:"@@ (',' @@)*"`
	Star       lexer.Token `parser:"| @'*'"`
	Plain      []*argument `parser:"| @@ (',' @@)*)?)"`
	Nulls      Words       `parser:"@(('IGNORE' | 'RESPECT') 'NULLS')? ')'"`
}

type callSuffix struct {
	Nulls       Words        `parser:"@(('IGNORE' | 'RESPECT') 'NULLS')?"`
	WithinGroup []*OrderItem `parser:"('WITHIN' 'GROUP' '(' 'ORDER' 'BY' @@ (',' @@)* ')')?"`
	Filter      *Expr        `parser:"('FILTER' '(' 'WHERE' @@ ')')?"`
	Over        *Over        `parser:"@@?"`
}

// argument is an expression or a table, perhaps given by name.
type argument struct{ expr *Expr }

type tableArgument struct {
	Span
	Path        Path         `parser:"'TABLE' @@"`
	PartitionBy []Path       `parser:"('PARTITION' 'BY' (@@ | '(' @@ (',' @@)* ')'))?"`
	OrderBy     []*OrderItem `parser:"('ORDER' 'BY' ('(' @@ (',' @@)* ')' | @@))?"`
}

type castCall struct {
	Op    Words     `parser:"@('CAST' | 'TRY_CAST')"`
	Value *Expr     `parser:"'(' @@"`
	Type  *DataType `parser:"'AS' @@ ')'"`
}

type extractCall struct {
	Unit  *unit `parser:"'EXTRACT' '(' @@"`
	Value *Expr `parser:"'FROM' @@ ')'"`
}

type timestampCall struct {
	Unit *unit   `parser:"('TIMESTAMPADD' | 'TIMESTAMPDIFF') '(' @@"`
	Args []*Expr `parser:"',' @@ ',' @@ ')'"`
}

type roundingCall struct {
	Value *Expr `parser:"('FLOOR' | 'CEIL' | 'CEILING') '(' @@"`
	Unit  *unit `parser:"('TO' @@)? ')'"`
}

type unit struct {
	Span
	Name Words `parser:"@('YEAR' | 'MONTH' | 'DAY' | 'HOUR' | 'MINUTE' | 'SECOND' | Word)"`
}

type positionCall struct {
	Needle *operand `parser:"'POSITION' '(' @@"`
	Args   []*Expr  `parser:"'IN' @@ ('FROM' @@)? ')'"`
}

type overlayCall struct {
	Args []*Expr `parser:"'OVERLAY' '(' @@ 'PLACING' @@ 'FROM' @@ ('FOR' @@)? ')'"`
}

type substringCall struct {
	Args []*Expr `parser:"'SUBSTRING' '(' @@ ('FROM' | ',') @@ (('FOR' | ',') @@)? ')'"`
}

type trimCall struct {
	Side   Words `parser:"'TRIM' '(' @('BOTH' | 'LEADING' | 'TRAILING')?"`
	First  *Expr `parser:"(@@"`
	Second *Expr `parser:"('FROM' @@)?"`
	Only   *Expr `parser:"| 'FROM' @@) ')'"`
}

type jsonBuildCall struct {
	Members []*jsonMember `parser:"Keyword '(' ((?! ('NULL' | 'ABSENT') 'ON') @@ (',' @@)*)?"`
	OnNull  Words         `parser:"@(('NULL' | 'ABSENT') 'ON' 'NULL')? ')'"`
}

type jsonMember struct {
	First *Expr `parser:"((?! 'KEY' ('VALUE' | ':' | ',' | ')')) 'KEY')? @@"`
	Value *Expr `parser:"(('VALUE' | ':') @@)?"`
}

var (
	argumentsRule     = lazy[arguments]()
	callSuffixRule    = lazy[callSuffix]()
	tableArgumentRule = lazy[tableArgument]()
	castForm          = formOf[castCall]()
	timestampForm     = formOf[timestampCall]()
	roundingForm      = formOf[roundingCall]()
	jsonBuildForm     = formOf[jsonBuildCall]()
)

// callForms are the functions that have a syntax of their own in every dialect.
var callForms = map[string]form{
	"EXTRACT": formOf[extractCall](), "POSITION": formOf[positionCall](), "OVERLAY": formOf[overlayCall](),
	"SUBSTRING": formOf[substringCall](), "TRIM": formOf[trimCall](), "TIMESTAMPADD": timestampForm, "TIMESTAMPDIFF": timestampForm,
	"FLOOR": roundingForm, "CEIL": roundingForm, "CEILING": roundingForm,
}

// keywordCall reads a call of an unquoted, unqualified name, which may have a syntax of its own.
func keywordCall(lex *lexer.PeekingLexer, name string) (e *Expr, err error) {
	t := lex.Peek()
	path := Path{[]Name{nameOf(t)}}
	switch special := t.Type == keywordToken; {
	case name == "CAST", name == "TRY_CAST" && has(t, TryCast):
		return castForm(lex)
	case callForms[name] != nil:
		e, err = callForms[name](lex)
	case special && jsonPathForms[name] != nil:
		e, err = jsonPathForms[name](lex)
	case special && name == "JSON_OBJECT" && is(peek(lex, 3), ",") && !is(peek(lex, 2), ")"): // MySQL's list of keys and values
		return nil, &failure{first: lex.Cursor() + 2, last: lex.Cursor() + 3, blame: lex.Cursor() + 3}
	case special && strings.HasPrefix(name, "JSON_"):
		e, err = jsonBuildForm(lex)
	case is(t, "ARRAY", "MULTISET", "MAP") && is(peek(lex, 2), "SELECT", "WITH", "VALUES"):
		lex.Next()
		return nil, failAt(lex, 1)
	case name == "ROW":
		lex.Next()
		if err := checkRowOfNames(*lex); err != nil {
			return nil, err
		}
		return parenthesized(lex, true)
	default:
		lex.Next()
		return call(lex, path)
	}
	if err != nil {
		return nil, err
	}
	e.Kind, e.Op, e.Path = Call, name, path
	return e, readSuffix(lex, e)
}

// checkRowOfNames enforces the old rule that a ROW which starts with a name has only names.
func checkRowOfNames(lex lexer.PeekingLexer) error {
	if has(lex.Next(), RowOfExpressions) || !isName(lex.Peek()) {
		return nil
	}
	for isName(lex.Peek()) {
		lex.Next()
		if is(lex.Peek(), ")") {
			return nil
		} else if !is(lex.Peek(), ",") {
			break
		}
		lex.Next()
	}
	return failAt(&lex, 1)
}

// call reads the arguments of a function, and what follows them.
func call(lex *lexer.PeekingLexer, path Path) (*Expr, error) {
	args, err := argumentsRule.read(lex)
	if err != nil {
		return nil, err
	}
	e := &Expr{Kind: Call, Op: strings.ToUpper(path.Last().Text), Path: path, Distinct: args.Quantifier == "DISTINCT"}
	switch {
	case args.Query != nil:
		e.Args = []*Expr{{Kind: Subquery, Query: args.Query, Range: args.Query.Range(), Outer: args.Query.Range()}}
	case args.Star.Value != "":
		e.Args = []*Expr{{Kind: Star, Range: rangeOf(&args.Star), Outer: rangeOf(&args.Star)}}
	}
	for _, arg := range append(args.Quantified, args.Plain...) {
		e.Args = append(e.Args, arg.expr)
	}
	if args.Nulls != "" {
		if e.Op != "ARRAY_AGG" {
			return nil, failAtToken(lex.Cursor() - 3)
		}
		e.Clauses = append(e.Clauses, &Clause{Words: string(args.Nulls)})
	}
	return e, readSuffix(lex, e)
}

func readSuffix(lex *lexer.PeekingLexer, e *Expr) error {
	start := lex.RawCursor()
	e.HeadEnd = rangeOf(behind(lex, 1)).End
	if !is(lex.Peek(), "OVER", "FILTER", "WITHIN") && (!is(lex.Peek(), "IGNORE", "RESPECT") || !is(peek(lex, 1), "NULLS")) {
		return nil
	}
	suffix, err := callSuffixRule.read(lex)
	if err != nil {
		return err
	}
	for _, t := range lex.Range(start, lex.RawCursor()) {
		if is(&t, "FILTER", "OVER") {
			break
		}
		e.HeadEnd = rangeOf(&t).End
	}
	e.Filter, e.Over = suffix.Filter, suffix.Over
	if suffix.Nulls != "" {
		e.Clauses = append(e.Clauses, &Clause{Words: string(suffix.Nulls)})
	}
	for _, item := range suffix.WithinGroup {
		e.Clauses = append(e.Clauses, &Clause{Words: "WITHIN GROUP", Expr: item.Expr})
	}
	return nil
}

func (a *argument) Parse(lex *lexer.PeekingLexer) error {
	if !isName(lex.Peek()) || !is(peek(lex, 1), "=>") {
		return a.parseValue(lex)
	}
	name := nameOf(lex.Next())
	lex.Next()
	if !startsTerm(lex.Peek()) && !is(lex.Peek(), "TABLE") {
		return failAt(lex, 1)
	}
	if err := a.parseValue(lex); err != nil {
		return err
	}
	written := name.Range.To(a.expr.Outer)
	a.expr = &Expr{Kind: Named, Text: name.Text, Args: []*Expr{a.expr}, Range: written, Outer: written}
	return nil
}

func (a *argument) parseValue(lex *lexer.PeekingLexer) error {
	a.expr = &Expr{}
	if t := lex.Peek(); is(t, "MODEL") && has(t, ModelArguments) && isName(peek(lex, 1)) {
		lex.Next()
		err := a.expr.Path.Parse(lex)
		a.expr.Kind, a.expr.Range = Model, rangeOf(t).To(a.expr.Path.Range())
		a.expr.Outer = a.expr.Range
		return err
	}
	if !is(lex.Peek(), "TABLE") {
		return a.expr.Parse(lex)
	}
	table, err := tableArgumentRule.read(lex)
	if err != nil {
		return err
	}
	*a.expr = Expr{Kind: Table, Path: table.Path, Range: table.Range(), Outer: table.Range()}
	for _, item := range table.OrderBy {
		a.expr.Clauses = append(a.expr.Clauses, &Clause{Words: "ORDER BY", Expr: item.Expr})
	}
	for _, key := range table.PartitionBy {
		a.expr.Args = append(a.expr.Args, &Expr{Kind: Column, Path: key, Range: key.Range(), Outer: key.Range()})
	}
	return nil
}

func (c *castCall) expr() *Expr {
	return &Expr{Kind: Cast, Op: string(c.Op), Args: []*Expr{c.Value}, Type: c.Type}
}

func (u *unit) expr() *Expr {
	return &Expr{Kind: Symbol, Text: strings.TrimPrefix(string(u.Name), "SQL_TSI_"), Range: u.Range(), Outer: u.Range()}
}

func (c *extractCall) expr() *Expr   { return &Expr{Args: []*Expr{c.Unit.expr(), c.Value}} }
func (c *timestampCall) expr() *Expr { return &Expr{Args: append([]*Expr{c.Unit.expr()}, c.Args...)} }
func (c *positionCall) expr() *Expr  { return &Expr{Args: append([]*Expr{c.Needle.expr}, c.Args...)} }
func (c *overlayCall) expr() *Expr   { return &Expr{Args: c.Args} }
func (c *substringCall) expr() *Expr { return &Expr{Args: c.Args} }

func (c *roundingCall) expr() *Expr {
	if c.Unit == nil {
		return &Expr{Args: []*Expr{c.Value}}
	}
	return &Expr{Args: []*Expr{c.Value, c.Unit.expr()}}
}

// expr gives TRIM three arguments: the side, what to remove, and from what.
func (c *trimCall) expr() *Expr {
	side, remove := &Expr{Kind: Symbol, Text: cmp.Or(string(c.Side), "BOTH")}, &Expr{Kind: String, Text: " "}
	if c.Second != nil {
		remove = c.First
	}
	return &Expr{Args: []*Expr{side, remove, cmp.Or(c.Second, c.First, c.Only)}}
}

// expr lists an object's keys and values in turn.
func (c *jsonBuildCall) expr() *Expr {
	e := &Expr{}
	for _, member := range c.Members {
		e.Args = append(e.Args, member.First)
		if member.Value != nil {
			e.Args = append(e.Args, member.Value)
		}
	}
	if c.OnNull != "" {
		e.Clauses = []*Clause{{Words: string(c.OnNull)}}
	}
	return e
}
