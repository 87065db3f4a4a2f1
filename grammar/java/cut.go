package java

import (
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// statements cuts tokens into statements or members, and reads each on its own.
func (r reader) statements(tokens []syntax.Token) []jvm.Stmt {
	var list []jvm.Stmt
	for len(tokens) > 0 {
		length := statementLength(tokens)
		stmts, err := r.isolated(tokens[:length])
		list = append(list, stmts...)
		if err != nil {
			spoilt, others := syntax.Resume(tokens[:length], err)
			if len(others) > 0 && !err.TooDeep && err.Range.Start > others[0][0].Range.Start {
				// The parser ran on into the next statement, so the mistake is at the end of this one.
				if _, own := statementRule.Parse(syntax.Run{Tokens: spoilt}); own != nil {
					err = own
				}
			}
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
	known := len(r.file.Errors)
	err = r.Isolate(func() {
		run := syntax.Run{Tokens: tokens}
		if word := tokens[0].Word; word == "import" || word == "package" || word == "@" && run.Index("package") > 0 {
			r.directive(run)
		} else if word != ";" {
			stmts = r.statementIn(run)
		}
	})
	if err != nil {
		r.file.Errors = r.file.Errors[:known]
		return nil, err
	}
	return stmts, nil
}

func (r reader) bad(tokens []syntax.Token, err *source.SyntaxError) jvm.Stmt {
	run := syntax.Run{Tokens: tokens}
	bad := &jvm.Bad{At: at(run.Range()), Err: err}
	if i := run.Index("="); i >= 2 && tokens[i-1].Kind == syntax.Ident && tokens[i-2].Word != "." {
		bad.Declares = jvm.Ident{At: at(tokens[i-1].Range), Name: tokens[i-1].Text}
	}
	r.file.Errors = append(r.file.Errors, err)
	return bad
}

// statementLength returns the number of tokens in the first statement. It ends at a semicolon, or at braces
// that are no part of an expression, unless an else, catch, finally or a do's while follows.
func statementLength(tokens []syntax.Token) int {
	inExpression, openDos := false, 0
	for i := range tokens {
		switch t := &tokens[i]; {
		case t.Word == "do":
			openDos++
		case t.Kind == syntax.Operator && t.Word[len(t.Word)-1] == '=', t.Word == "->",
			t.Word == "default" && i > 0 && tokens[i-1].Kind == syntax.Parens,
			t.Word == "new", t.Word == "return", t.Word == "throw", t.Word == "yield", t.Word == "assert":
			inExpression = true
		case t.Word == ";" || t.Kind == syntax.Braces && !inExpression:
			if i+1 == len(tokens) {
				return i + 1
			}
			inExpression = false
			switch next := tokens[i+1].Word; {
			case next == "while" && openDos > 0:
				openDos--
			case next != "else" && next != "catch" && next != "finally":
				return i + 1
			}
		}
	}
	return len(tokens)
}
