package sql

import "github.com/alecthomas/participle/v2/lexer"

// jsonPathForms are the functions of a JSON text and a path. Each has clauses of its own.
var jsonPathForms = map[string]form{
	"JSON_EXISTS": formOf[jsonExistsCall](), "JSON_VALUE": formOf[jsonValueCall](), "JSON_QUERY": formOf[jsonQueryCall](),
}

type jsonExistsCall struct {
	Args    []*Expr `parser:"Keyword '(' @@ ',' @@"`
	OnError Words   `parser:"@(('TRUE' | 'FALSE' | 'UNKNOWN' | 'ERROR') 'ON' 'ERROR')? ')'"`
}

type jsonValueCall struct {
	Args      []*Expr          `parser:"Keyword '(' @@ ',' @@"`
	Returning *returnedType    `parser:"('RETURNING' @@)?"`
	Fallbacks []*valueFallback `parser:"@@* ')'"`
}

type valueFallback struct {
	Action  Words `parser:"(@('NULL' | 'ERROR')"`
	Default *Expr `parser:"| 'DEFAULT' @@)"`
	When    Words `parser:"@('ON' ('EMPTY' | 'ERROR'))"`
}

type jsonQueryCall struct {
	Args      []*Expr          `parser:"Keyword '(' @@ ',' @@"`
	Returning *returnedType    `parser:"('RETURNING' @@)?"`
	Wrapper   Words            `parser:"(@('WITHOUT' | 'WITH' ('CONDITIONAL' | 'UNCONDITIONAL')?) 'ARRAY'? 'WRAPPER')?"`
	Fallbacks []*queryFallback `parser:"@@* ')'"`
}

type queryFallback struct {
	Words Words `parser:"@(('NULL' | 'ERROR' | 'EMPTY' ('ARRAY' | 'OBJECT')) 'ON' ('EMPTY' | 'ERROR'))"`
}

// returnedType is a type without nullability, so that a NULL after it starts NULL ON ERROR.
type returnedType struct{ *DataType }

var returnedTypeRule = lazy[DataType]()

// Parse reads the type, and refuses a NULL or NOT NULL that is outside its brackets.
func (r *returnedType) Parse(lex *lexer.PeekingLexer) (err error) {
	scan, depth := *lex, 0
	if r.DataType, err = returnedTypeRule.read(lex); err != nil {
		return asFailure(err, lex)
	}
	for ; scan.Cursor() < lex.Cursor(); scan.Next() {
		switch t := scan.Peek(); {
		case is(t, "<", "("):
			depth++
		case is(t, ">", ")"):
			depth--
		case depth == 0 && is(t, "NOT"):
			return failAtToken(scan.Cursor())
		case depth == 0 && is(t, "NULL"):
			return failAtToken(scan.Cursor() + 1)
		}
	}
	return nil
}

func (r *returnedType) clauses() []*Clause {
	if r == nil {
		return nil
	}
	return []*Clause{{Words: "RETURNING", Type: r.DataType}}
}

func (c *jsonExistsCall) expr() *Expr {
	e := &Expr{Args: c.Args}
	if c.OnError != "" {
		e.Clauses = []*Clause{{Words: string(c.OnError)}}
	}
	return e
}

func (c *jsonValueCall) expr() *Expr {
	e := &Expr{Args: c.Args, Clauses: c.Returning.clauses()}
	for _, fallback := range c.Fallbacks {
		if fallback.Default != nil {
			fallback.Action = "DEFAULT"
		}
		e.Clauses = append(e.Clauses, &Clause{Words: string(fallback.Action + " " + fallback.When), Expr: fallback.Default})
	}
	return e
}

func (c *jsonQueryCall) expr() *Expr {
	e := &Expr{Args: c.Args, Clauses: c.Returning.clauses()}
	if c.Wrapper != "" {
		e.Clauses = append(e.Clauses, &Clause{Words: string(c.Wrapper) + " ARRAY WRAPPER"})
	}
	for _, fallback := range c.Fallbacks {
		e.Clauses = append(e.Clauses, &Clause{Words: string(fallback.Words)})
	}
	return e
}
