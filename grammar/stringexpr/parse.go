package stringexpr

import (
	"slices"
	"strings"

	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/source"
)

// ParseList reads expressions separated by commas. With an error, it returns those that stand before it:
// Flink evaluates literals as it reads, so one of them may be what it reports.
func ParseList(text string) ([]*Node, *source.SyntaxError) {
	r := reader{Reading: new(syntax.NewReading(text))}
	nodes := r.list(syntax.Run{Tokens: tokenize(text)})
	return nodes, located(r.Err, text)
}

// Parse reads exactly one expression. With an error, the node is what stands before it, or nil.
func Parse(text string) (*Node, *source.SyntaxError) {
	r := reader{Reading: new(syntax.NewReading(text))}
	node := r.single(syntax.Run{Tokens: tokenize(text)})
	return node, located(r.Err, text)
}

func located(err *source.SyntaxError, text string) *source.SyntaxError {
	if err != nil && err.Range.IsZero() {
		err.Range.End = len(text)
	}
	if err != nil && err.Expected == syntax.EndOfStatement {
		err.Expected = "an operator, or the end of the expression"
	}
	return err
}

// reader lowers the productions that were parsed from one run.
type reader struct {
	*syntax.Reading
	run syntax.Run
}

// parse applies a rule to the run, or else to the longest part before the error that it fits.
func parse[T any](rule *syntax.Rule[rules, T], run syntax.Run) (*T, *source.SyntaxError) {
	production, err := rule.Parse(run)
	if err == nil || err.TooDeep {
		return production, err
	}
	end := slices.IndexFunc(run.Tokens, func(t syntax.Token) bool { return t.Range.End > err.Range.Start })
	if end < 0 || err.Found == "" {
		end = len(run.Tokens)
	}
	const longestUnfinishedOperation = 3
	for length := end; length > 0 && length >= end-longestUnfinishedOperation && production == nil; length-- {
		production, _ = rule.Parse(syntax.Run{Tokens: run.Tokens[:length]})
	}
	return production, err
}

func (r reader) list(run syntax.Run) []*Node {
	parsed, err := parse(&listRule, run)
	defer r.Fail(err)
	if parsed == nil {
		return nil
	}
	r.run = run
	nodes := make([]*Node, len(parsed.Items))
	for i, item := range parsed.Items {
		nodes[i] = r.expression(item)
	}
	return nodes
}

func (r reader) single(run syntax.Run) *Node {
	parsed, err := parse(&singleRule, run)
	defer r.Fail(err)
	if parsed == nil {
		return nil
	}
	r.run = run
	return r.expression(parsed)
}

func (r reader) leaf(kind Kind, token ref) *Node {
	t := r.run.At(token)
	return &Node{Kind: kind, Range: t.Range, Text: t.Text, TextRange: t.Range}
}

func (r reader) expression(e *expression) *Node {
	switch {
	case e.Span != nil && e.Span.Names != nil:
		from := e.Span.Names.From
		return binary(r.leaf(Name, from), r.after(from), "to", r.leaf(Name, e.Span.Names.To))
	case e.Span != nil:
		from := e.Span.Numbers.From
		return binary(r.number(from), r.after(from.Digits), "to", r.number(e.Span.Numbers.To))
	case e.Operated == nil:
		return r.leaf(Constant, e.Constant)
	}
	o := e.Operated
	if !r.Descend(1+len(o.Rest), r.run.Range()) {
		return &Node{Kind: Name, Range: r.run.Range()}
	}
	defer r.Ascend(1 + len(o.Rest))
	rest := o.Rest
	x := r.operate(r.unary(o.First), &rest, logic)
	if !syntax.Has(o.As) {
		return x
	}
	target := r.run.At(o.Names)
	alias := &Node{Kind: Alias, Range: x.Range.To(target.Range), Text: "as", TextRange: r.run.At(o.As).Range, X: x}
	if target.Kind != syntax.Parens {
		alias.Args = []*Node{r.leaf(Name, o.Names)}
		return alias
	}
	parsed, err := namesRule.Parse(target.Inside())
	r.Fail(err)
	if err == nil {
		r.run = target.Inside()
		for _, n := range parsed.Names {
			alias.Args = append(alias.Args, r.leaf(Name, n.Token))
		}
	}
	return alias
}

func (r reader) after(token ref) source.Range { return r.run.Tokens[token.Pos.Offset+1].Range }

func binary(left *Node, at source.Range, operator string, right *Node) *Node {
	return &Node{Kind: Binary, Range: left.Range.To(right.Range), Text: operator, TextRange: at, X: left, Args: []*Node{right}}
}

// The levels of precedence, loosest first. && and || share one.
const (
	logic = iota + 1
	comparison
	sum
	product
)

func precedence(operator string) int {
	switch operator {
	case "&&", "||":
		return logic
	case "=", "==", "===", "!=", "!==", "<>", "<", "<=", ">", ">=":
		return comparison
	case "+", "-":
		return sum
	case "*", "/", "%":
		return product
	}
	return 0
}

// operate applies the operations that bind at least as tightly as level.
func (r reader) operate(left *Node, rest *[]*infix, level int) *Node {
	for len(*rest) > 0 && precedence((*rest)[0].Operator.Value) >= level {
		next := (*rest)[0]
		*rest = (*rest)[1:]
		operator := r.run.At(next.Operator)
		own := precedence(operator.Text)
		if own == comparison && left.Kind == Binary && precedence(left.Text) == comparison {
			r.Fail(operator.Unexpected(`"&&" or "||" between two comparisons`))
		}
		left = binary(left, operator.Range, operator.Text, r.operate(r.unary(next.Operand), rest, own+1))
	}
	return left
}

func (r reader) unary(u *unary) *Node {
	if u.Plain != nil {
		return r.composite(u.Plain)
	}
	node := r.leaf(Unary, u.Sign)
	node.X = r.composite(u.Operand)
	node.Range = node.Range.To(node.X.Range)
	return node
}

func (r reader) number(n *number) *Node {
	node := r.leaf(Number, n.Digits)
	node.Text = strings.Join(strings.Fields(node.Text), "")
	if syntax.Has(n.Minus) {
		node.Text, node.Range.Start = "-"+node.Text, node.Range.Start-1
		if strings.ContainsAny(node.Text, "pP") {
			// Flink's pattern for decimals has no sign, so it reads a double and stops at the p.
			r.Fail(&source.SyntaxError{
				Range: source.Range{Start: node.Range.End - 1, End: node.Range.End}, Found: "p",
				Expected: "a space between the minus and a decimal", Repair: []source.Edit{source.Insert(node.Range.Start+1, " ")},
			})
		}
	}
	return node
}

func (r reader) composite(c *composite) *Node {
	if !r.Descend(len(c.Suffixes), r.run.Range()) {
		return &Node{Kind: Name, Range: r.run.Range()}
	}
	defer r.Ascend(len(c.Suffixes))
	x := r.atom(c)
	for _, s := range c.Suffixes {
		if syntax.Has(s.Over) {
			x = binary(x, r.run.At(s.Over).Range, "over", r.leaf(Name, s.Window))
			continue
		}
		receiver := x
		x = r.call(Suffix, s.Name, s.Args)
		x.X, x.Range.Start = receiver, receiver.Range.Start
	}
	return x
}

func (r reader) atom(c *composite) *Node {
	switch {
	case c.Number != nil:
		return r.number(c.Number)
	case c.Call != nil:
		return r.call(Call, c.Call.Name, c.Call.Args)
	}
	node := r.leaf(Name, c.Token)
	switch t := r.run.At(c.Token); t.Kind {
	case syntax.Literal:
		quote := t.Text[:1]
		node.Kind, node.Text = String, strings.ReplaceAll(t.Text[1:len(t.Text)-1], quote+quote, quote)
	case syntax.Parens:
		if node.X = r.single(t.Inside()); node.X != nil {
			node.Kind = Paren
		}
	default:
	}
	return node
}

func (r reader) call(kind Kind, name, args ref) *Node {
	node := r.leaf(kind, name)
	if syntax.Has(args) {
		t := r.run.At(args)
		node.Parens, node.Range.End = t.Range, t.Range.End
		if len(t.Inner) > 0 {
			node.Args = r.list(t.Inside())
		}
	}
	return node
}
