package sql

import "github.com/alecthomas/participle/v2/lexer"

// MatchRecognize is what stands in the parentheses of MATCH_RECOGNIZE.
type MatchRecognize struct {
	Span
	PartitionBy []*Expr              `parser:"'(' ('PARTITION' 'BY' @@ (',' @@)*)?"`
	OrderBy     []*OrderItem         `parser:"('ORDER' 'BY' @@ (',' @@)*)?"`
	Measures    []*Measure           `parser:"('MEASURES' @@ (',' @@)*)?"`
	PerMatch    Words                `parser:"(@('ONE' 'ROW' | 'ALL' 'ROWS') 'PER' 'MATCH')?"`
	Skip        *Skip                `parser:"@@?"`
	FromStart   bool                 `parser:"'PATTERN' '(' @'^'?"`
	Pattern     Pattern              `parser:"@@"`
	ToEnd       bool                 `parser:"@'$'? ')'"`
	Within      *Expr                `parser:"('WITHIN' @@)?"`
	Subsets     []*Subset            `parser:"('SUBSET' @@ (',' @@)*)?"`
	Definitions []*PatternDefinition `parser:"'DEFINE' @@ (',' @@)* ')'"`
}

// Measure is a column of a match.
type Measure struct {
	Span
	Expr  *Expr `parser:"@@"`
	Alias Name  `parser:"'AS' @@"`
}

// Skip says where the search goes on after a match. Variable is set unless To is PAST LAST ROW or TO NEXT ROW.
type Skip struct {
	Span
	To       Words `parser:"'AFTER' 'MATCH' 'SKIP' (@('PAST' 'LAST' 'ROW') | (?= 'TO' 'NEXT') @('TO' 'NEXT' 'ROW')"`
	Side     Words `parser:"| 'TO' ((?= ('FIRST' | 'LAST') (Word | Quoted)) @('FIRST' | 'LAST'))?"`
	Variable *Name `parser:"@@)"`
}

// Pattern is a choice between sequences.
type Pattern struct {
	Span
	Choices []*PatternSequence `parser:"@@ ('|' @@)*"`
}

// PatternSequence is terms that follow each other.
type PatternSequence struct {
	Terms []*PatternTerm `parser:"@@ @@*"`
}

// PatternTerm is a variable or a group, with its quantifier.
type PatternTerm struct {
	Span
	Variable  *Name      `parser:"((?! '$') @@"`
	Group     *Pattern   `parser:"| '(' @@ ')'"`
	Excluded  *Pattern   `parser:"| '{' '-' @@ '-' '}'"`
	Permuted  []*Pattern `parser:"| 'PERMUTE' '(' @@ (',' @@)* ')')"`
	Sign      string     `parser:"((@('*' | '+' | '?')"`
	Least     *int       `parser:"| (?! '{' '-') '{' (?= Number | ',') @Number?"`
	Range     bool       `parser:"(@','"`
	Most      *int       `parser:"@Number?)? '}')"`
	Reluctant bool       `parser:"@'?'?)?"`
}

// Subset names a union of variables.
type Subset struct {
	Name      Name   `parser:"@@"`
	Variables []Name `parser:"'=' '(' @@ (',' @@)* ')'"`
}

// PatternDefinition is the condition of a variable.
type PatternDefinition struct {
	Span
	Variable  Name  `parser:"@@"`
	Condition *Expr `parser:"'AS' @@"`
}

// markPatternFunctions makes plain words of those that are functions or prefixes only inside MATCH_RECOGNIZE.
func markPatternFunctions(tokens []lexer.Token) {
	depth := 0
	for i := 1; i < len(tokens)-1; i++ {
		switch t := &tokens[i]; {
		case is(t, "(") && (depth > 0 || is(&tokens[i-1], "MATCH_RECOGNIZE")):
			depth++
		case depth == 0:
		case is(t, ")"):
			depth--
		case is(t, "CLASSIFIER", "MATCH_NUMBER", "PREV", "NEXT") && is(&tokens[i+1], "("):
			t.Type = wordToken
		case is(t, "RUNNING", "FINAL") && isCallee(&tokens[i+1]) && is(&tokens[i+2], "("):
			t.Type = semanticsToken
		}
	}
}
