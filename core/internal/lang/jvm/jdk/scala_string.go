package jdk

import (
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/grammar/source"
)

// declareStringOps declares what Scala adds to strings.
func declareStringOps(m *host.Members) {
	for _, n := range numerics {
		m.Method("to"+n.title+"() "+n.primitive, func(c *host.Call) (host.Value, error) {
			return parseNumber(c.Receiver, n.primitive)
		})
	}
	m.Method("toBoolean() boolean", func(c *host.Call) (host.Value, error) {
		if text := strings.ToLower(textOf(c.Receiver)); text == "true" || text == "false" {
			return text == "true", nil
		}
		return nil, illegalArgument(`For input string: "%s"`, textOf(c.Receiver))
	})
	m.Method("apply(int) char", charAt)
	m.Method("*(int) String", repeat)
	m.Method("format(Object...) String", func(c *host.Call) (host.Value, error) {
		return formatWritten(c, c.Receiver, c.Values(0))
	})
	ofText(m, "stripMargin(char...) String", stripMargin)
	ofText(m, "stripPrefix(String) String", func(s string, c *host.Call) host.Value { return strings.TrimPrefix(s, c.Text(0)) })
	ofText(m, "stripSuffix(String) String", func(s string, c *host.Call) host.Value { return strings.TrimSuffix(s, c.Text(0)) })
	ofText(m, "capitalize() String", func(s string, _ *host.Call) host.Value { return capitalized(s) })
	m.Method("split(char[]) String[]", func(c *host.Call) (host.Value, error) {
		delimiters, text := itemsOf(c.Arg(0)), textOf(c.Receiver)
		if len(delimiters) == 0 {
			return nil, diag.Unsupported("split(Array())")
		}
		for _, other := range delimiters[1:] {
			text = strings.ReplaceAll(text, host.ToString(other), host.ToString(delimiters[0]))
		}
		return splitPlain(text, host.ToString(delimiters[0]), 0), c.Allocate(int64(len(text)) * int64(len(delimiters)))
	})
	for _, op := range []string{"<", "<=", ">", ">="} {
		ofText(m, op+"(String) boolean", func(s string, c *host.Call) host.Value {
			return s == c.Text(0) && len(op) == 2 || s != c.Text(0) && s < c.Text(0) == (op[0] == '<')
		})
	}
	// A string is also a sequence of chars.
	m.Methods("nonEmpty() boolean; size() int; head() char; last() char; tail() String; init() String; reverse() String;"+
		"take(int) String; takeWhile(Function) String; dropWhile(Function) String; headOption() Option; lastOption() Option;"+
		"drop(int) String; takeRight(int) String; dropRight(int) String; slice(int, int) String; filter(Function) String;"+
		"filterNot(Function) String; forall(Function) boolean; exists(Function) boolean; count(Function) int; foreach(Function);"+
		"map(Function); toList(); mkString(String...) String", func(c *host.Call) (host.Value, error) {
		c.Receiver = &host.List{Class: host.SeqClass, Items: itemsOf(c.Receiver)}
		result, _, err := c.CallMethod(c)
		if list, ok := result.(*host.List); ok && c.Name != "toList" && list.Class != host.OptionClass {
			c.Receiver = ""
			result = like(c, list.Items)
		}
		return result, err
	})
}

func stripMargin(s string, c *host.Call) host.Value {
	margin := "|"
	if len(c.Args) > 0 {
		margin = host.ToString(c.Arg(0))
	}
	whole, _ := host.Mapped(c.Receiver)
	var lines []source.Mapped
	at := 0
	for line := range strings.Lines(s) {
		start := at
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t"), margin); ok {
			start += len(line) - len(rest)
		}
		at += len(line)
		lines = append(lines, whole.Slice(start, at))
	}
	return computed(c, source.Join(lines...))
}
