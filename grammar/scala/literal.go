package scala

import (
	"strings"

	"tableplay/grammar/internal/scan"
	"tableplay/grammar/internal/syntax"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

func (r reader) literal(t *syntax.Token, negative bool) jvm.Expr {
	switch text := t.Text; {
	case text[0] == '\'' && !strings.HasSuffix(text, "'"):
		return &jvm.Symbol{At: at(t.Range), Name: text[1:]}
	case strings.HasPrefix(text, tripleQuote):
		return &jvm.String{At: at(t.Range), Value: scan.Verbatim(text[3:len(text)-3], t.Range.Start+3)}
	case text[0] != '"' && strings.HasSuffix(text, `"`):
		return r.interpolated(t)
	}
	x, err := scan.Literal(t, negative)
	r.Fail(err)
	return x
}

func (r reader) interpolated(t *syntax.Token) jvm.Expr {
	prefix, quotes := strings.IndexByte(t.Text, '"'), 1
	if strings.HasPrefix(t.Text[prefix:], tripleQuote) {
		quotes = 3
	}
	node := &jvm.Interpolated{At: at(t.Range), Prefix: t.Text[:prefix]}
	text, offset := t.Text[prefix+quotes:len(t.Text)-quotes], t.Range.Start+prefix+quotes
	var pieces []source.Mapped
	for r.Err == nil {
		plain, _, more := strings.Cut(text, "$")
		pieces = append(pieces, r.stringPart(node.Prefix, plain, offset))
		if !more {
			break
		}
		text, offset = text[len(plain):], offset+len(plain)
		length := 2
		if strings.HasPrefix(text, "$$") {
			pieces = append(pieces, source.Written("$", source.Range{End: length}.Shift(offset)))
		} else {
			var arg jvm.Expr
			arg, length = r.splice(text, offset)
			node.Parts, node.Args, pieces = append(node.Parts, source.Join(pieces...)), append(node.Args, arg), nil
		}
		text, offset = text[length:], offset+length
	}
	node.Parts = append(node.Parts, source.Join(pieces...))
	return node
}

// stringPart decodes escapes for the interpolators that do.
func (r reader) stringPart(prefix, text string, offset int) source.Mapped {
	if prefix != "s" && prefix != "f" && prefix != "$" {
		return scan.Verbatim(text, offset)
	}
	part, err := scan.Unescape(text, offset)
	r.Fail(err)
	return part
}

// splice reads the $name or ${block} that the text starts with.
func (r reader) splice(text string, offset int) (x jvm.Expr, length int) {
	if !strings.HasPrefix(text, "${") {
		name, _, _ := strings.Cut(text[1:], "$")
		name = name[:scan.NameLength(name)]
		span := source.Range{Start: 1, End: 1 + len(name)}.Shift(offset)
		if name == "" {
			r.Fail(&source.SyntaxError{
				Range: source.Range{End: 1}.Shift(offset), Found: "$", Expected: `"$$"`, Repair: []source.Edit{source.Insert(offset, "$")},
			})
		}
		return &jvm.Name{At: at(span), Name: name}, 1 + len(name)
	}
	length = spliceLength(text)
	span := source.Range{Start: 1, End: length}.Shift(offset)
	// Each level scans the text inside it again, so nesting is charged more dearly than elsewhere.
	const levels = syntax.MaxHeight / 16
	if !r.Descend(levels, span) {
		return &jvm.Literal{At: at(span)}, length
	}
	defer r.Ascend(levels)
	tokens, _ := tokenize(strings.TrimSuffix(text[2:length], "}"), offset+2)
	block := &jvm.Block{At: at(span), Stmts: r.statements(tokens)}
	if only := onlyExpression(block); only != nil {
		return only, length
	}
	return block, length
}
