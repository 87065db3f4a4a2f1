package syntax

import (
	"strconv"

	"tableplay/grammar/source"
)

// Folder gathers a scanner's tokens, and folds each pair of brackets into one. Brackets that do not match
// are closed where the indentation suggests, so that the statements after them can still be read.
type Folder struct {
	tokens  []Token
	open    []int // where each unclosed bracket stands in tokens
	skipped int   // unclosed brackets beyond source.MaxDepth, whose content is dropped
	arena   []Token
}

// Add appends a token that is not a bracket.
func (f *Folder) Add(t Token) {
	if f.skipped == 0 {
		f.tokens = append(f.tokens, t)
	}
}

// Open appends an opening bracket.
func (f *Folder) Open(t Token) {
	if f.skipped > 0 || len(f.open) == source.MaxDepth {
		t.Kind, t.Problem = Invalid, &source.SyntaxError{Range: t.Range, TooDeep: true}
		f.Add(t)
		f.skipped++
		return
	}
	f.open = append(f.open, len(f.tokens))
	f.Add(t)
}

// Close takes a closing bracket, whose Kind is that of its pair.
func (f *Folder) Close(t Token) {
	if f.skipped > 0 {
		f.skipped--
		return
	}
	for depth := len(f.open) - 1; depth >= 0; depth-- {
		kind := f.tokens[f.open[depth]].Kind
		if kind == t.Kind {
			for len(f.open) > depth+1 {
				f.Abandon(t.Text)
			}
			f.fold(len(f.tokens)).Range.End = t.Range.End
			return
		}
		if kind == Braces {
			break
		}
	}
	t.Kind = Invalid
	t.Problem = t.Unexpected("an opening bracket before it")
	t.Problem.Repair = []source.Edit{source.Replace(t.Range, "")}
	f.Add(t)
}

// Last returns the latest token, or nil.
func (f *Folder) Last() *Token {
	if len(f.tokens) == 0 || f.skipped > 0 {
		return nil
	}
	return &f.tokens[len(f.tokens)-1]
}

// Innermost returns the kind of the latest unclosed bracket, or 0, and the word before it.
func (f *Folder) Innermost() (kind Kind, after string) {
	if len(f.open) == 0 || f.skipped > 0 {
		return 0, ""
	}
	at := f.open[len(f.open)-1]
	if at > 0 {
		after = f.tokens[at-1].Word
	}
	return f.tokens[at].Kind, after
}

// Abandon closes the latest unclosed bracket with an error; found is what stood in its closer's place.
func (f *Folder) Abandon(found string) {
	at := f.open[len(f.open)-1]
	opener := f.tokens[at]
	end := len(f.tokens)
	for i := at + 1; i < end && opener.Kind != Braces; i++ {
		if t := &f.tokens[i]; t.Breaks > 0 && t.Indent <= opener.Indent && t.IsWordLike() {
			end, found = i, t.Text
		}
	}
	last := f.tokens[end-1]
	closer := Closer(opener.Kind)
	problem := &source.SyntaxError{Range: opener.Range, Found: found, Expected: strconv.Quote(closer)}
	switch {
	case opener.Kind == Braces:
		// The block's statements are sound, so only its missing end is marked.
		problem.Repair = []source.Edit{source.Insert(last.Range.End, "\n}")}
		nothing := source.Range{Start: last.Range.End, End: last.Range.End}
		f.Add(Token{Kind: Invalid, Breaks: 2, Range: nothing, Problem: problem})
		f.fold(end + 1).Range.End = last.Range.End
		return
	case last.Problem != nil && !last.IsPair():
		problem = last.Problem // an unclosed quote has swallowed the bracket
	case last.Problem != nil && last.Problem.Repair != nil:
		problem = last.Problem
		if last.Range.End == problem.Repair[0].Range.Start {
			problem.Repair = append(problem.Repair, source.Insert(last.Range.End, closer))
		}
	default:
		problem.Repair = []source.Edit{source.Insert(last.Range.End, closer)}
	}
	pair := f.fold(end)
	pair.Range.End, pair.Problem = last.Range.End, problem
}

// fold moves the tokens between the latest unclosed bracket and end inside that bracket.
func (f *Folder) fold(end int) *Token {
	at := f.open[len(f.open)-1]
	f.open = f.open[:len(f.open)-1]
	inner := f.tokens[at+1 : end]
	if len(inner) > cap(f.arena)-len(f.arena) {
		f.arena = make([]Token, 0, max(len(inner), 128))
	}
	start := len(f.arena)
	f.arena = append(f.arena, inner...)
	f.tokens[at].Inner = f.arena[start:len(f.arena):len(f.arena)]
	f.tokens = append(f.tokens[:at+1], f.tokens[end:]...)
	return &f.tokens[at]
}

// Finish returns the outermost tokens.
func (f *Folder) Finish() []Token {
	if f.skipped > 0 {
		return f.tokens[len(f.tokens)-1:] // nothing sound is left of brackets that only ever open
	}
	for len(f.open) > 0 {
		f.Abandon("")
	}
	return f.tokens
}

// Closer returns the closing bracket of a kind of pair.
func Closer(kind Kind) string {
	switch kind {
	case Brackets:
		return "]"
	case Braces:
		return "}"
	default:
		return ")"
	}
}
