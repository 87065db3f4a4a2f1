package sql

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"tableplay/grammar/source"
)

// operand is what stands between operators. Its first token picks the production, so that none is tried in vain.
type operand struct{ expr *Expr }

// form reads a production that yields an expression.
type form func(lex *lexer.PeekingLexer) (*Expr, error)

func formOf[T any, P interface {
	*T
	expr() *Expr
}]() form {
	production := lazy[T]()
	return func(lex *lexer.PeekingLexer) (*Expr, error) {
		parsed, err := production.read(lex)
		if err != nil {
			return nil, err
		}
		return P(parsed).expr(), nil
	}
}

func startsOperand(t *lexer.Token) bool {
	switch t.Type {
	case wordToken, quotedToken, stringToken, numberToken, queryOpenToken:
		return true
	case keywordToken:
		return classOf(t)&(callable|contextValue) != 0 || is(t, "TRUE", "FALSE", "UNKNOWN", "NULL", "CASE", "ROW") || continuationOf(t) != ""
	}
	return is(t, "(", "?")
}

// unreadOperand is the continuation of a word that starts an operand for Flink, but none that this grammar reads.
const unreadOperand = "?"

// continuationOf returns what must follow a reserved word at the start of an operand: "'" for a string, or a bracket.
func continuationOf(t *lexer.Token) string {
	switch {
	case t.Type != keywordToken || classOf(t)&contextValue != 0:
		return ""
	case is(t, "DATE", "TIME", "TIMESTAMP", "INTERVAL"):
		return "'"
	case is(t, "ARRAY", "MULTISET"):
		return "["
	case is(t, "CLASSIFIER", "MATCH_NUMBER", "PREV", "NEXT", "RUNNING", "CURRENT", "NEW", "PERIOD", "SPECIFIC", "STRING_AGG", "GROUP_CONCAT",
		"ARRAY_CONCAT_AGG"), has(t, BigQueryForms) && is(t, "DECIMAL", "DATETIME", "SAFE_CAST", "CONTAINS_SUBSTR", "DATETIME_TRUNC",
		"TIMESTAMP_DIFF", "TIMESTAMP_TRUNC", "TIME_DIFF", "TIME_TRUNC"):
		return unreadOperand
	case classOf(t)&callable != 0, is(t, "CAST", "TRY_CAST", "EXTRACT", "POSITION", "OVERLAY", "SUBSTRING", "TRIM", "TRANSLATE",
		"CONVERT", "JSON_VALUE", "JSON_QUERY", "JSON_EXISTS", "JSON_OBJECT", "JSON_ARRAY", "JSON_OBJECTAGG", "JSON_ARRAYAGG",
		"DATE_TRUNC"):
		return "("
	}
	return ""
}

// lacksContinuation reports whether the cursor is at a reserved word that starts an operand, but not with what comes next.
func lacksContinuation(lex *lexer.PeekingLexer) bool {
	t, next := lex.Peek(), peek(lex, 1)
	switch continuation := continuationOf(t); {
	case continuation == "" || continuation == "'" && next.Type == stringToken:
		return false
	case continuation == unreadOperand:
		return true
	case is(t, "INTERVAL"):
		counted := next.Type == numberToken || isName(next) || is(next, "(")
		return !is(next, "-", "+") && (!counted || !has(t, IntervalCounts))
	case continuation == "'":
		return !has(t, DateTimeCalls) || !is(next, "(") && (!is(next, "WITH") || !is(t, "TIMESTAMP"))
	default:
		return !is(next, continuation, "(")
	}
}

func (o *operand) Parse(lex *lexer.PeekingLexer) error {
	t := lex.Peek()
	if !startsOperand(t) {
		return participle.NextMatch
	}
	if lacksContinuation(lex) {
		failed := failAt(lex, 2)
		failed.blame--
		lex.Next() // participle drops the error of an optional part that read nothing
		return failed
	}
	e, err := primary(lex)
	for err == nil {
		written := source.Range{Start: t.Pos.Offset, End: rangeOf(behind(lex, 1)).End}
		e.Range, e.Outer = cmp.Or(e.Range, written), written
		for _, part := range e.Args {
			e.height = max(e.height, part.height+1)
		}
		switch {
		case e.height > maxHeight:
			return &failure{first: lex.Cursor(), last: lex.Cursor(), blame: lex.Cursor(), message: tooHigh, tooDeep: true}
		case is(lex.Peek(), "["):
			var index *subscript
			if index, err = subscriptRule.read(lex); err == nil {
				e = &Expr{Kind: Item, Args: []*Expr{e, index.Index}}
			}
		case is(lex.Peek(), ".") && isName(peek(lex, 1)):
			lex.Next()
			e = &Expr{Kind: Field, Args: []*Expr{e}, Text: nameOf(lex.Next()).Text}
		case is(lex.Peek(), "."):
			return failAt(lex, 2)
		default:
			o.expr = e
			return nil
		}
	}
	return err
}

func primary(lex *lexer.PeekingLexer) (*Expr, error) {
	t, next := lex.Peek(), peek(lex, 1)
	upper := strings.ToUpper(t.Value)
	switch {
	case t.Type == numberToken:
		return &Expr{Kind: Number, Text: lex.Next().Value}, nil
	case t.Type == stringToken:
		return stringLiteral(lex), nil
	case is(t, "("):
		return parenthesized(lex, false)
	case is(t, "?"):
		lex.Next()
		return &Expr{Kind: Parameter}, nil
	case is(next, "[") && is(t, "ARRAY", "MAP", "MULTISET"):
		return collectionForm(lex)
	case is(next, "(") && t.Type != quotedToken && upper != "CASE" && upper != "INTERVAL":
		return keywordCall(lex, upper)
	case isName(t):
		return columnOrCall(lex)
	}
	switch upper {
	case "CASE":
		return caseForm(lex)
	case "INTERVAL":
		return intervalLiteral(lex)
	case "DATE", "TIME", "TIMESTAMP":
		return dateTimeForm(lex)
	}
	lex.Next()
	switch upper {
	case "NULL":
		return &Expr{Kind: Null}, nil
	case "TRUE", "FALSE", "UNKNOWN":
		return &Expr{Kind: Boolean, Text: upper}, nil
	case "ROW":
		return nil, failAt(lex, 1)
	}
	return &Expr{Kind: Context, Op: upper, Path: Path{[]Name{nameOf(t)}}}, nil
}

func columnOrCall(lex *lexer.PeekingLexer) (*Expr, error) {
	e := &Expr{Kind: Column}
	if err := e.Path.Parse(lex); err != nil {
		return nil, err
	}
	switch {
	case is(lex.Peek(), "("):
		return call(lex, e.Path)
	case is(lex.Peek(), "."): // the path stops only before ".*"
		lex.Next()
		lex.Next()
		e.Kind = Star
	}
	return e, nil
}

type subscript struct {
	Index *Expr `parser:"'[' @@ ']'"`
}

type group struct {
	Query *Query  `parser:"(QueryOpen @@"`
	Items []*Expr `parser:"| '(' @@ (',' @@)*) ')'"`
}

type collection struct {
	Kind  Words   `parser:"@('ARRAY' | 'MAP' | 'MULTISET')"`
	Items []*Expr `parser:"'[' (@@ (',' @@)*)? ']'"`
}

type caseExpr struct {
	Subject *Expr       `parser:"'CASE' @@?"`
	Whens   []*caseWhen `parser:"@@ @@*"`
	Else    *Expr       `parser:"('ELSE' @@)? 'END'"`
}

type caseWhen struct {
	Values []*Expr `parser:"'WHEN' @@ (',' @@)*"`
	Then   *Expr   `parser:"'THEN' @@"`
}

type dateTimeLiteral struct {
	Kind Words `parser:"@('DATE' | 'TIME' | 'TIMESTAMP' ('WITH' 'LOCAL' 'TIME' 'ZONE')?)"`
	Text *Text `parser:"@@"`
}

type interval struct {
	Sign  string        `parser:"'INTERVAL' @('-' | '+')?"`
	Text  *Text         `parser:"(@@"`
	Count *operand      `parser:"| @@)"`
	Unit  *IntervalUnit `parser:"@@"`
}

var (
	subscriptRule    = lazy[subscript]()
	groupRule        = lazy[group]()
	collectionForm   = formOf[collection]()
	caseForm         = formOf[caseExpr]()
	dateTimeForm     = formOf[dateTimeLiteral]()
	intervalRule     = lazy[interval]()
	intervalUnitRule = lazy[IntervalUnit]()
)

// parenthesized reads a subquery or a row. A row of one is that one, unless a list is wanted.
func parenthesized(lex *lexer.PeekingLexer, wantList bool) (*Expr, error) {
	g, err := groupRule.read(lex)
	switch {
	case err != nil:
		return nil, err
	case g.Query != nil:
		return &Expr{Kind: Subquery, Query: g.Query, Range: g.Query.Range(), Outer: g.Query.Range()}, nil
	case wantList || len(g.Items) > 1:
		return &Expr{Kind: Row, Args: g.Items}, nil
	}
	e := g.Items[0]
	if e.Kind == Infix && e.Op == "-" && lex.Peek().Type == keywordToken && is(lex.Peek(), "YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND") {
		unit, err := intervalUnitRule.read(lex)
		return &Expr{Kind: Infix, Op: "-", Args: e.Args, Unit: unit}, err
	}
	return e, nil
}

func (c *collection) expr() *Expr { return &Expr{Kind: List, Op: string(c.Kind), Args: c.Items} }

func (c *caseExpr) expr() *Expr {
	e := &Expr{Kind: Case, Subject: c.Subject}
	for _, when := range c.Whens {
		test := when.Values[0]
		if len(when.Values) > 1 {
			written := test.Outer.To(when.Values[len(when.Values)-1].Outer)
			test = &Expr{Kind: List, Args: when.Values, Range: written, Outer: written}
		}
		e.Args = append(e.Args, test, when.Then)
	}
	if c.Else == nil {
		c.Else = &Expr{Kind: Null}
	}
	e.Args = append(e.Args, c.Else)
	return e
}

func (d *dateTimeLiteral) expr() *Expr {
	return &Expr{Kind: DateTime, Op: string(d.Kind), Text: d.Text.Value}
}

func intervalLiteral(lex *lexer.PeekingLexer) (*Expr, error) {
	parsed, err := intervalRule.read(lex)
	if err != nil {
		return nil, err
	}
	if last := behind(lex, 1); is(last, "WEEK", "WEEKS", "QUARTER", "QUARTERS") && !has(last, WeekIntervals) {
		return nil, refuse(lex, "")
	}
	e := &Expr{Kind: Interval, Op: parsed.Sign, Unit: parsed.Unit}
	if parsed.Text != nil {
		e.Text = parsed.Text.Value
	} else {
		e.Args = []*Expr{parsed.Count.expr}
	}
	return e, nil
}

// Text is a string literal.
type Text struct {
	Value string
	Range source.Range
}

// String returns the literal's value, or "" for an optional one that is absent.
func (t *Text) String() string { return cmp.Or(t, &Text{}).Value }

// Parse implements participle.Parseable.
func (t *Text) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Type != stringToken {
		return participle.NextMatch
	}
	start := lex.Peek().Pos.Offset
	t.Value = stringLiteral(lex).Text
	t.Range = source.Range{Start: start, End: rangeOf(behind(lex, 1)).End}
	return nil
}

// stringLiteral reads a string and those that continue it, whose places it keeps as Args.
func stringLiteral(lex *lexer.PeekingLexer) *Expr {
	e := &Expr{Kind: String}
	introducer, _, _ := strings.Cut(strings.ToUpper(lex.Peek().Value), "'")
	var text strings.Builder
	for first := true; lex.Peek().Type == stringToken && (first || lex.Peek().Value[0] == '\''); first = false {
		t := lex.Next()
		_, quoted, _ := strings.Cut(t.Value, "'")
		text.WriteString(strings.ReplaceAll(quoted[:len(quoted)-1], "''", "'"))
		if !first || lex.Peek().Type == stringToken {
			e.Args = append(e.Args, &Expr{Kind: String, Range: rangeOf(t), Outer: rangeOf(t)})
		}
	}
	e.Text = text.String()
	switch introducer {
	case "X":
		e.Kind = Binary
	case "U&":
		marker := `\`
		if is(lex.Peek(), "UESCAPE") && len(peek(lex, 1).Value) == 3 {
			lex.Next()
			marker = lex.Next().Value[1:2]
		}
		e.Text = unescapeUnicode(e.Text, marker)
	case "E":
		if unquoted, err := strconv.Unquote(`"` + strings.ReplaceAll(e.Text, `"`, `\"`) + `"`); err == nil {
			e.Text = unquoted
		}
	}
	return e
}

func unescapeUnicode(text, marker string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, marker)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if code, err := strconv.ParseUint(after[:min(4, len(after))], 16, 16); err == nil && len(after) >= 4 {
			out.WriteRune(rune(code))
			text = after[4:]
		} else {
			out.WriteString(marker)
			text = strings.TrimPrefix(after, marker)
		}
	}
}
