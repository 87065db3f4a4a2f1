package secrets

import (
	"strings"

	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// suspectValue is an expression whose value goes under a secret's name.
type suspectValue struct {
	x     jvm.Expr
	level suspicion
}

// mark queues an expression. A queue and not recursion, since variables can refer to each other without end.
func (c *code) mark(x jvm.Expr, level suspicion) {
	value := suspectValue{x, level}
	if x != nil && level != harmless && !c.seen[value] {
		c.seen[value] = true
		c.pending = append(c.pending, value)
	}
}

// follow marks the values of a variable, unless it holds the name of a setting: PASSWORD = "db.password".
func (c *code) follow(name string, level suspicion) {
	if level <= c.followed[name] {
		return
	}
	c.followed[name] = level
	for _, value := range c.values[name] {
		literal, ok := value.(*jvm.String)
		if ok && suspectKey(literal.Value.Text) != harmless && !looksRandom(literal.Value.Text) &&
			(c.keys[name] || strings.Contains(literal.Value.Text, ".")) {
			continue
		}
		c.mark(value, level)
	}
}

// blankValue blanks the literals from which an expression's value comes.
func (c *code) blankValue(x jvm.Expr, level suspicion) {
	switch x := x.(type) {
	case *jvm.String:
		c.blankWhole(x.Value, level)
	case *jvm.Interpolated:
		if x.Prefix == "$" {
			return
		}
		for _, part := range x.Parts {
			c.blankWhole(part, level)
		}
		c.markAll(x.Args, level)
	case *jvm.Literal:
		c.blankLiteral(x, level)
	case *jvm.Name:
		c.follow(x.Name, level)
	case *jvm.Select:
		c.blankResult(&jvm.Call{X: x.X, Name: x.Name}, level)
	case *jvm.Call:
		c.blankResult(x, level)
	case *jvm.New:
		if x.Type != nil && len(x.Args) > 0 && (x.Type.Name == "String" || suspect(x.Type.Name) != harmless && len(x.Args) == 1) {
			c.mark(x.Args[0], level)
		}
	case *jvm.NewArray:
		c.markAll(x.Elements, level)
	case *jvm.Binary:
		if x.Op.Name == "+" || x.Op.Name == "getOrElse" {
			c.markAll([]jvm.Expr{x.Left, x.Right}, level)
		} else if left, ok := x.Left.(*jvm.String); ok {
			// Java that lacks a semicolon can read as an infix call of Scala's.
			c.mark(left, level)
		}
	case *jvm.Assign:
		c.mark(x.Target, level)
	case *jvm.Conditional:
		c.markAll([]jvm.Expr{x.Then, x.Else}, level)
	case *jvm.Paren:
		c.mark(x.X, level)
	case *jvm.Cast:
		c.mark(x.X, level)
	case *jvm.NamedArg:
		c.mark(x.Value, level)
	case *jvm.Return:
		c.mark(x.X, level)
	case *jvm.If:
		c.markResults(level, x.Then)
		c.markResults(level, x.Else)
	case *jvm.Block:
		c.markResults(level, x.Stmts...)
	case *jvm.Switch:
		for _, arm := range x.Cases {
			c.markResults(level, arm.Body...)
		}
	}
}

func (c *code) markAll(xs []jvm.Expr, level suspicion) {
	for _, x := range xs {
		c.mark(x, level)
	}
}

// markResults marks what statements may return, and the value of the last.
func (c *code) markResults(level suspicion, stmts ...jvm.Stmt) {
	for i, stmt := range stmts {
		if last, ok := stmt.(*jvm.ExprStmt); ok && i == len(stmts)-1 {
			c.mark(last.X, level)
		} else if nested, ok := stmt.(jvm.Expr); ok {
			c.mark(nested, level)
		}
	}
}

func (c *code) blankWhole(value source.Mapped, level suspicion) {
	if level.covers(value.Text) {
		c.blankPart(value, source.Range{End: len(value.Text)}, true)
	}
}

func (c *code) blankLiteral(literal *jvm.Literal, level suspicion) {
	// A short number is a count or a flag: int pass = 1.
	const shortest = 4
	written := literal.Range.In(c.text)
	digits := strings.TrimRight(written, "lL")
	_, isChar := literal.Value.(jvm.Char)
	switch {
	case level != certain:
	case isChar:
		c.edits = append(c.edits, source.Replace(literal.Range, "'*'"))
	case isNumber(digits) && len(digits) >= shortest:
		c.edits = append(c.edits, source.Replace(literal.Range, "0"+written[len(digits):]))
	}
}

// blankResult follows a secret back through a call. The key by which one is looked up stays.
func (c *code) blankResult(call *jvm.Call, level suspicion) {
	switch name := call.Name.Name; {
	case oneOf(name, "toCharArray getBytes trim strip stripMargin toString"):
		c.mark(call.X, level)
	case oneOf(name, "orElse getOrElse defaultValue concat") && len(call.Args) == 1:
		c.mark(call.X, level)
		c.mark(call.Args[0], level)
	case len(call.Args) == 0:
		c.follow(name, level)
	case reads(name):
		c.markAll(call.Args[1:], level)
	case oneOf(name, "of ofNullable valueOf Some Option lit decode decrypt encode encodeToString encrypt"):
		c.mark(call.Args[0], level)
	}
}
