package sql

import (
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"tableplay/grammar/source"
)

// chain is an expression before precedence is applied.
type chain struct {
	First *term   `parser:"@@"`
	Links []*link `parser:"@@*"`
}

type term struct {
	Prefixes []*prefix `parser:"@@*"`
	Operand  *operand  `parser:"@@"`
}

type prefix struct {
	Span
	Op Words `parser:"@('NOT' | '-' | '+' | 'EXISTS' | Semantics)"`
}

// link is an operator, with the term after it if it takes one.
type link struct {
	Span
	Op      *operator
	Operand *term
}

var termRule = lazy[term]()

func (l *link) Parse(lex *lexer.PeekingLexer) (err error) {
	start := lex.RawCursor()
	l.Op = &operator{}
	if err = l.Op.parse(lex); err == nil && !l.Op.postfix && l.Op.list == nil {
		l.Operand, err = termRule.read(lex)
	}
	l.Tokens = lex.Range(start, lex.RawCursor())
	return err
}

// operator is an infix or postfix operator. With IN and the like, it holds the list or query that follows.
type operator struct {
	name    string
	postfix bool
	list    *Expr
}

type keywordOperator struct {
	Is    Words `parser:"@('IS' 'NOT'?)"`
	Test  Words `parser:"(@('NULL' | 'TRUE' | 'FALSE' | 'UNKNOWN' | 'EMPTY' | 'A' 'SET' | 'DISTINCT' 'FROM')"`
	JSON  Words `parser:"| @('JSON' ('VALUE' | 'OBJECT' | 'ARRAY' | 'SCALAR')?))"`
	Other Words `parser:"| @('NOT'? ('IN' | 'LIKE' | 'ILIKE' | 'RLIKE' | 'SIMILAR' 'TO' | 'BETWEEN' ('SYMMETRIC' | 'ASYMMETRIC')?))"`
}

var (
	chainRule           = lazy[chain]()
	keywordOperatorRule = lazy[keywordOperator]()
)

// How tightly operators bind, loosest first.
const (
	orLevel = iota + 1
	andLevel
	notLevel
	isLevel
	compareLevel
	matchLevel
	sumLevel
	productLevel
	signLevel
)

func levelOf(op string) int {
	switch op {
	case "OR":
		return orLevel
	case "AND":
		return andLevel
	case "=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM", "OVERLAPS":
		return compareLevel
	case "+", "-":
		return sumLevel
	case "*", "/", "%", "||":
		return productLevel
	case "ESCAPE":
		return 0 // taken only by the LIKE before it
	}
	if strings.HasPrefix(op, "IS ") {
		return isLevel
	}
	return matchLevel
}

// Precedence returns how tightly the expression's operator binds. It is highest for one that has none.
func (e *Expr) Precedence() int {
	switch {
	case e.Kind == Prefix && e.Op == "NOT":
		return notLevel
	case e.Kind == Prefix:
		return signLevel
	case e.Kind == Infix, e.Kind == Postfix:
		return levelOf(e.Op)
	}
	return signLevel + 1
}

func (o *operator) parse(lex *lexer.PeekingLexer) error {
	start := lex.Cursor()
	switch t := lex.Peek(); {
	case is(t, "%") && !has(t, PercentRemainder):
		lex.Next()
		return refuse(lex, "Percent remainder '%' is not allowed under the current SQL conformance level")
	case is(t, "=", "<>", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "||", "AND", "OR", "OVERLAPS", "ESCAPE"):
		o.name = strings.ToUpper(lex.Next().Value)
	case is(t, "!="):
		lex.Next()
		return refuse(lex, "Bang equal '!=' is not allowed under the current SQL conformance level")
	case t.Type == keywordToken && is(t, "IS", "NOT", "IN", "LIKE", "ILIKE", "RLIKE", "SIMILAR", "BETWEEN"):
		words, err := keywordOperatorRule.read(lex)
		if err != nil {
			return lookedAhead(lex, start)
		}
		o.name = strings.TrimSuffix(strings.TrimSpace(string(words.Is+" "+words.Test+words.JSON+words.Other)), " ASYMMETRIC")
	default:
		return participle.NextMatch
	}
	if levelOf(o.name) == compareLevel && is(lex.Peek(), "SOME", "ANY", "ALL") && is(peek(lex, 1), "(") {
		o.name += " " + strings.ToUpper(lex.Next().Value)
	} else if !strings.HasSuffix(o.name, "IN") {
		o.postfix = levelOf(o.name) == isLevel
		if o.postfix {
			return nil
		}
		return checkOperandFollows(lex, start)
	}
	if !is(lex.Peek(), "(") {
		return lookedAhead(lex, start)
	}
	var err error
	o.list, err = parenthesized(lex, true)
	return err
}

// lookedAhead fails at the cursor. Flink looks two tokens ahead for an operator, and quotes both if the second is wrong.
func lookedAhead(lex *lexer.PeekingLexer, start int) error {
	failed := failAt(lex, 1)
	if failed.first == start+1 {
		failed.first = start
	}
	return failed
}

// checkOperandFollows fails as Flink does, which takes an operator only if the three tokens from it on could be right.
func checkOperandFollows(lex *lexer.PeekingLexer, start int) error {
	next := lex.Peek()
	if lex.Cursor() != start+1 {
		if !startsTerm(next) {
			return failAt(lex, 1)
		}
		return nil
	}
	failed := failAt(lex, 2)
	failed.first = start
	switch {
	case !startsTerm(next):
		return lookedAhead(lex, start)
	case is(behind(lex, 1), "LIKE", "BETWEEN"):
		return nil
	case is(next, "(") && next.Type != queryOpenToken && !startsTerm(peek(lex, 1)):
		return failed
	case classOf(next)&callable == 0 && lacksContinuation(lex):
		failed.blame--
		return failed
	}
	return nil
}

func startsTerm(t *lexer.Token) bool {
	return startsOperand(t) || is(t, "NOT", "-", "+", "EXISTS") || t.Type == semanticsToken
}

// Parse implements participle.Parseable.
func (e *Expr) Parse(lex *lexer.PeekingLexer) error {
	if !startsTerm(lex.Peek()) {
		return participle.NextMatch
	}
	flat, err := chainRule.read(lex)
	if err != nil {
		return err
	}
	a := arranger{term: flat.First, links: flat.Links}
	arranged := a.above(0)
	if a.problem == "" && len(a.links) > 0 {
		at := lex.Cursor()
		for _, l := range a.links {
			at -= len(l.Tokens)
		}
		return failAtToken(at)
	}
	if a.problem != "" {
		failed := refuse(lex, a.problem)
		failed.tooDeep = a.problem == tooHigh
		return failed
	}
	*e = *arranged
	return nil
}

// maxHeight bounds a tree that needs no brackets to be deep, as a long sum is.
const (
	maxHeight = 4 * source.MaxDepth
	tooHigh   = "The expression is nested too deeply."
)

// arranger turns a chain into a tree by precedence climbing.
type arranger struct {
	term    *term // the next to be taken
	links   []*link
	depth   int
	problem string
}

// above takes the next term, and then the operators that bind more tightly than level.
func (a *arranger) above(level int) *Expr {
	a.depth++
	if a.depth > maxHeight {
		a.problem = tooHigh
		return &Expr{}
	}
	defer func() { a.depth-- }()
	left := a.prefixed()
	for a.problem == "" && len(a.links) > 0 && levelOf(a.links[0].Op.name) > level {
		left = a.apply(left)
	}
	return left
}

func (a *arranger) prefixed() *Expr {
	if len(a.term.Prefixes) == 0 {
		return a.term.Operand.expr
	}
	p := a.term.Prefixes[0]
	a.term.Prefixes = a.term.Prefixes[1:]
	level := signLevel
	if p.Op == "NOT" {
		level = notLevel
	}
	operand := a.above(level)
	e := a.join(&Expr{Kind: Prefix, Op: string(p.Op), Range: p.Range(), Outer: p.Range()}, operand)
	if operand.Kind == Number && p.Op != "NOT" && p.Op != "EXISTS" {
		e.Kind, e.Op, e.Args, e.Text = Number, "", nil, operand.Text
		if p.Op == "-" {
			e.Text = strings.TrimPrefix("-"+operand.Text, "--")
		}
	}
	return e
}

// take moves past the next link.
func (a *arranger) take() *link {
	l := a.links[0]
	a.links, a.term = a.links[1:], l.Operand
	return l
}

func (a *arranger) nextIs(op string) bool { return len(a.links) > 0 && a.links[0].Op.name == op }

func (a *arranger) apply(left *Expr) *Expr {
	l := a.take()
	op := l.Op
	e := a.join(&Expr{Kind: Infix, Op: op.name, Range: left.Range, Outer: left.Outer}, left)
	switch {
	case op.postfix || op.list != nil:
		e.Range.End, e.Outer.End = l.Range().End, l.Range().End
		if op.postfix {
			e.Kind = Postfix
		} else if op.list.Kind == Subquery {
			e.Range.End = op.list.Range.End
			a.join(e, op.list)
		} else {
			a.join(e, op.list.Args...)
		}
	case strings.Contains(op.name, "BETWEEN"):
		a.join(e, a.above(notLevel))
		if !a.nextIs("AND") {
			a.problem = "BETWEEN operator has no terminating AND"
			return e
		}
		a.take()
		a.join(e, a.above(matchLevel))
	default:
		if left.Kind == Infix && left.Op == op.name && levelOf(op.name) <= andLevel && left.Outer.End == left.Args[len(left.Args)-1].Outer.End {
			e = left
		}
		a.join(e, a.above(levelOf(op.name)))
		if levelOf(op.name) == matchLevel && a.nextIs("ESCAPE") {
			a.take()
			a.join(e, a.above(matchLevel))
		}
	}
	return e
}

// join adds operands to e, which grows to cover them.
func (a *arranger) join(e *Expr, operands ...*Expr) *Expr {
	for _, operand := range operands {
		e.Args = append(e.Args, operand)
		e.Range.End, e.Outer.End = max(e.Range.End, operand.Range.End), max(e.Outer.End, operand.Outer.End)
		e.height = max(e.height, operand.height+1)
	}
	if e.height > maxHeight {
		a.problem = tooHigh
	}
	return e
}
