package scala

import (
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// statements cuts tokens into statements, and reads each on its own.
func (r reader) statements(tokens []syntax.Token) []jvm.Stmt {
	var list []jvm.Stmt
	for len(tokens) > 0 {
		if tokens[0].Word == ";" {
			tokens = tokens[1:]
			continue
		}
		length := statementLength(tokens)
		if lambdaArrow(tokens[:length]) > 0 {
			length = len(tokens) // in a block, a function's body is all the rest
		}
		stmts, err := r.isolated(tokens[:length])
		list = append(list, stmts...)
		if err != nil {
			spoilt, others := syntax.Resume(tokens[:length], err)
			list = append(list, r.bad(spoilt, err))
			for _, other := range others {
				if stmts, err = r.isolated(other); err != nil {
					stmts = []jvm.Stmt{r.bad(other, err)}
				}
				list = append(list, stmts...)
			}
		}
		tokens = tokens[length:]
	}
	return list
}

func (r reader) isolated(tokens []syntax.Token) (stmts []jvm.Stmt, err *source.SyntaxError) {
	known, outer := len(r.file.Errors), r.placeholders
	r.placeholders = nil
	err = r.Isolate(func() {
		if run := (syntax.Run{Tokens: tokens}); r.Descend(1, run.Range()) {
			stmts = r.statement(run)
			r.requireNoPlaceholder()
			r.Ascend(1)
		}
	})
	r.placeholders = outer
	if err != nil {
		r.file.Errors = r.file.Errors[:known]
		return nil, err
	}
	return stmts, nil
}

func (r reader) statement(run syntax.Run) []jvm.Stmt {
	switch first := &run.Tokens[0]; {
	case lambdaArrow(run.Tokens) > 0:
		return []jvm.Stmt{jvm.AsStmt(r.blockLambda(run))}
	case first.Word == "import":
		r.imports(run)
		return nil
	case first.Word == "package" && run.Index("object") != 1:
		return r.packaging(run.Tokens)
	case first.Kind == syntax.Modifier || first.Word == "@" || first.Word == "package" || defines(first.Word):
		return r.definition(run)
	}
	return []jvm.Stmt{jvm.AsStmt(r.single(run))}
}

func (r reader) bad(tokens []syntax.Token, err *source.SyntaxError) jvm.Stmt {
	run := syntax.Run{Tokens: tokens}
	bad := &jvm.Bad{At: at(run.Range()), Err: err}
	if i := run.Index("val", "var") + 1; i > 0 && i < len(tokens) && tokens[i].Kind == syntax.Ident {
		bad.Declares = identOf(&tokens[i])
	}
	r.file.Errors = append(r.file.Errors, err)
	return bad
}

// lambdaArrow returns the position of the arrow if a statement starts as x =>, x: T => or (x, y) =>, and else 0.
func lambdaArrow(tokens []syntax.Token) int {
	start := 0
	if tokens[0].Word == "implicit" {
		start = 1
	}
	if len(tokens) < start+2 || tokens[start].Kind != syntax.Ident && tokens[start].Kind != syntax.Parens && tokens[start].Word != "_" {
		return 0
	}
	if next := tokens[start+1].Word; next != "=>" && next != ":" {
		return 0
	}
	return max(0, syntax.Run{Tokens: tokens}.Index("=>"))
}

func defines(word string) bool {
	switch word {
	case "val", "var", "def", "type", "class", "trait", "object":
		return true
	}
	return false
}

// cutter follows a statement far enough to apply Scala's rules for newlines.
type cutter struct {
	modifiersOnly bool // annotations and modifiers have come, but not what they modify
	inHeader      bool // of a def or a class, where parameter lists may start a line
	afterOperand  bool
	afterInfix    bool
	afterHead     bool // of an if, a while or a for
	openDos       int
}

// statementLength returns the number of tokens in the first statement.
func statementLength(tokens []syntax.Token) int {
	c := cutter{modifiersOnly: tokens[0].Word == "@" || tokens[0].Kind == syntax.Modifier}
	for i := range tokens {
		t := &tokens[i]
		if t.Word == ";" && (i+1 == len(tokens) || !c.continuesWith(tokens[i+1].Word)) ||
			i > 0 && t.Breaks > 0 && canEnd(&tokens[i-1]) && c.endsBefore(t) {
			return max(i, 1)
		}
		previous := ""
		if i > 0 {
			previous = tokens[i-1].Word
		}
		c.pass(t, previous)
	}
	return len(tokens)
}

func (c *cutter) continuesWith(word string) bool {
	return word == "else" || word == "while" && c.openDos > 0
}

func (c *cutter) endsBefore(t *syntax.Token) bool {
	switch {
	case t.Problem != nil && !t.IsPair():
		return true
	case !canBegin(t) || c.modifiersOnly || c.afterHead || c.continuesWith(t.Word):
		return false
	case t.Breaks > 1:
		return true
	case t.Kind == syntax.Braces, t.Kind == syntax.Parens && c.inHeader:
		return false
	}
	return !c.afterInfix || t.Kind == syntax.Modifier || t.Kind == syntax.Keyword && t.Word != "new" && t.Word != "_"
}

func (c *cutter) pass(t *syntax.Token, previous string) {
	isName := t.Kind == syntax.Ident || t.Kind == syntax.Operator
	c.afterHead = t.IsPair() && (previous == "if" || previous == "for" || previous == "while" && c.openDos == 0)
	if previous == "while" && c.openDos > 0 {
		c.openDos--
	}
	c.afterInfix = isName && c.afterOperand
	isPrefix := t.Kind == syntax.Operator && previous != "."
	c.afterOperand = canEnd(t) && !c.afterInfix && !c.afterHead && !isPrefix && t.Word != "return" && (t.Word != "type" || previous == ".")
	switch {
	case t.Word == "do":
		c.openDos++
	case t.Word == "=" || t.Word == ":" || t.Kind == syntax.Braces:
		c.inHeader = false
	case defines(t.Word):
		c.modifiersOnly, c.inHeader = false, t.Word == "def" || t.Word == "class"
	}
}

func canEnd(t *syntax.Token) bool {
	return t.Kind != syntax.Keyword && t.Kind != syntax.Modifier || t.Word == "_" || t.Word == "return" || t.Word == "type"
}

func canBegin(t *syntax.Token) bool {
	switch t.Word {
	case "catch", "else", "extends", "finally", "forSome", "match", "with", "yield", ",", ".", ";", ":", "=", "=>", "<-", "<:", "<%", ">:", "#":
		return false
	}
	return t.Kind != syntax.Brackets
}
