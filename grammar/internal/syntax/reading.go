package syntax

import (
	"slices"

	"tableplay/grammar/source"
)

// MaxHeight bounds the height of a tree. Chains such as a.b().c() and a + b + c nest without brackets.
const MaxHeight = 1000

// HasLongChain reports whether a run has so many operators in one expression that it is not worth parsing.
func HasLongChain(tokens []Token) bool {
	const most = 8 * MaxHeight // an operator may come with signs and type arguments
	operators := 0
	for i := 0; len(tokens) > most && i < len(tokens) && operators <= most; i++ {
		if t := &tokens[i]; t.Kind == Operator {
			operators++
		} else if t.Word == "," || t.Word == ";" || t.Word == "else" {
			operators = 0
		}
	}
	return operators > most
}

// Reading is the state of lowering one text. The first error in a statement is kept, and lowering goes on with
// stand-ins, so that no caller needs to check.
type Reading struct {
	Err    *source.SyntaxError
	height int
	// descents is how many more Descend allows. Recovery from an error lowers some text again, as Scala's val a, b = e
	// does, and nesting would make that exponential.
	descents int
}

// NewReading starts on a text.
func NewReading(text string) Reading { return Reading{descents: 4*len(text) + 100_000} }

// Fail records an error, unless there is one already.
func (r *Reading) Fail(err *source.SyntaxError) {
	if r.Err == nil {
		r.Err = err
	}
}

// Descend counts levels of the tree, and reports whether lowering may go on. Ascend must follow if it may.
func (r *Reading) Descend(levels int, at source.Range) bool {
	r.descents--
	if r.descents < 0 || r.height+levels > MaxHeight {
		r.Fail(&source.SyntaxError{Range: at, TooDeep: true})
	}
	if r.Err != nil {
		return false
	}
	r.height += levels
	return true
}

// Ascend undoes Descend.
func (r *Reading) Ascend(levels int) { r.height -= levels }

// Isolate runs lower, and returns its error without keeping it.
func (r *Reading) Isolate(lower func()) *source.SyntaxError {
	outer := r.Err
	r.Err = nil
	lower()
	inner := r.Err
	r.Err = outer
	return inner
}

// Resume cuts a run that failed to parse where new statements seem to begin: at lines, from that of the error on,
// that start with a word and are indented no further than the first. It returns the spoilt part and the others.
func Resume(tokens []Token, err *source.SyntaxError) (spoilt []Token, others [][]Token) {
	from := 1
	for i := 1; i < len(tokens) && tokens[i].Range.Start <= err.Range.Start; i++ {
		if tokens[i].Breaks > 0 {
			from = i
		}
	}
	var parts [][]Token
	start := 0
	for i := from; i < len(tokens); i++ {
		if t := &tokens[i]; t.Breaks > 0 && t.Indent <= tokens[0].Indent && t.IsWordLike() && !continues(t.Word) {
			parts, start = append(parts, tokens[start:i]), i
		}
	}
	parts = append(parts, tokens[start:])
	return parts[0], parts[1:]
}

func continues(word string) bool { return word == "else" || word == "catch" || word == "finally" }

// Each lowers the productions of a list.
func Each[P, N any](productions []P, lower func(P) N) []N {
	nodes := slices.Grow([]N(nil), len(productions))
	for _, production := range productions {
		nodes = append(nodes, lower(production))
	}
	return nodes
}
